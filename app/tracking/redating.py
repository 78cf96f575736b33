"""Moving the times of any amount of reading, once each, however often the server is killed."""

import time
from collections.abc import Iterator

from app.core.database import Database
from app.core.turns import STEP_ROWS, Pause, in_turns
from app.tracking.requests import Pool

_MOVE = "SET at = at + ?1 WHERE"
_SPAN = "BETWEEN ?2 AND ?3"
# Attention is numbered by its seat, and requests are numbered within their pool.
_UPDATES = {
    "visits": f"visits SET started_at = started_at + ?1, last_at = last_at + ?1 WHERE id {_SPAN}",
    "attention": f"attention {_MOVE} reader IN (SELECT reader FROM seats WHERE id {_SPAN})",
    "events": f"events {_MOVE} seq {_SPAN}",
    **{pool.value: f"requests {_MOVE} pool = '{pool}' AND number {_SPAN}" for pool in Pool},
}
_NEXT = "SELECT id, records, first, last, seconds FROM redatings ORDER BY id LIMIT 1"


def redate_later(database: Database, records: str, numbers: range, seconds: float) -> None:
    if numbers:
        span = {"first": numbers[0], "last": numbers[-1]}
        database.insert("redatings", records=records, seconds=seconds, **span)


def finish_redating(database: Database, pause: Pause = time.sleep) -> None:
    if database.query(_NEXT):
        in_turns(database, _redating(database), pause)


def _redating(database: Database) -> Iterator[None]:
    """The latest first, since those are the ones that readers and teachers are looking at."""
    while rows := database.query(_NEXT):
        [(row, records, first, last, seconds)] = rows
        start = last if records == "attention" else max(first, last - STEP_ROWS + 1)
        database.execute(f"UPDATE {_UPDATES[records]}", seconds, start, last)
        database.execute("UPDATE redatings SET last = ? WHERE id = ?", start - 1, row)
        database.execute("DELETE FROM redatings WHERE last < first")
        yield
