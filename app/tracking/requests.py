"""A bounded record of the requests that leave no event: other pages, files, refusals and robots."""

import logging
import sqlite3
from enum import StrEnum

from flask import Blueprint, Flask, Response, g, request, request_finished
from flask.blueprints import BlueprintSetupState

from app.core.addresses import belongs_to, requested_section
from app.core.database import Database
from app.core.services import database
from app.tracking.readers import (
    current_reader,
    is_on_the_record,
    is_person,
    is_prefetch,
    known_reader,
    requested_path,
)
from app.tracking.store import PUPIL_PREFIX, Reader, may_record

logger = logging.getLogger(__name__)
blueprint = Blueprint("counting", __name__)

ADDRESS_CHARACTERS = 150
_UNCOUNTED = {"api", "favicon.ico", "healthz", "join", "lesson", "teacher"}


class Pool(StrEnum):
    PUPILS = "pupils"
    PUBLIC = "public"
    REFUSED = "refused"
    ROBOTS = "robots"


ROWS_KEPT = {Pool.PUPILS: 200_000, Pool.PUBLIC: 200_000, Pool.REFUSED: 20_000, Pool.ROBOTS: 100_000}


def record_request(
    database: Database,
    reader: Reader | None,
    address: str,
    status: int,
    size: int,
    *,
    is_page: bool,
) -> None:
    """A robot has no name. Only an address that a report could list is kept."""
    if reader is None:
        pool = Pool.ROBOTS
    elif status >= 400:
        pool = Pool.REFUSED
    else:
        pool = Pool.PUPILS if reader.startswith(PUPIL_PREFIX) else Pool.PUBLIC
    is_listed = reader is not None and (status == 404 or (is_page and status < 400))
    kept = address[:ADDRESS_CHARACTERS] if is_listed else ""
    with database.transaction(durable=False) as connection:
        if reader and not may_record(database, reader):
            return
        [(number,)] = connection.execute(
            "SELECT coalesce(max(number), 0) + 1 FROM requests WHERE pool = ?", [pool]
        )
        connection.execute(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [pool, number, database.clock(), reader, kept, status, size, is_page],
        )
        connection.execute(
            "DELETE FROM requests WHERE pool = ? AND number <= ?", [pool, number - ROWS_KEPT[pool]]
        )


def already_counted() -> None:
    """Say that this request has left an event of its own."""
    g.is_counted = True


@blueprint.after_app_request
def name_the_reader(response: Response) -> Response:
    """A visit may begin on any page, and its requests must share one name."""
    if _counts() and _is_page(response):
        current_reader()
    return response


@blueprint.record_once
def listen(state: BlueprintSetupState) -> None:
    # After the cookie is saved: reading it any earlier would make cached files vary with it.
    request_finished.connect(_record, state.app)


def _record(_: Flask, response: Response) -> None:
    if not _counts():
        return
    try:
        if not is_on_the_record():
            return
        reader = known_reader() if is_person() else None
        if reader or not is_person():
            record_request(
                database(),
                reader,
                requested_path(),
                response.status_code,
                0 if response.status_code == 304 else response.content_length or 0,
                is_page=_is_page(response),
            )
    except sqlite3.Error as error:
        logger.warning("A request was served but not counted: %s", error)


def _counts() -> bool:
    if request.method != "GET" or "is_counted" in g or is_prefetch():
        return False
    return not belongs_to(_UNCOUNTED)


def _is_page(response: Response) -> bool:
    return response.mimetype == "text/html" and requested_section() not in ("static", "media")
