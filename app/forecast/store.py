"""Each class's own list of outputs, and its latest forecast. No model is stored."""

import hashlib
import json
from collections.abc import Iterable
from datetime import date, datetime, time
from typing import NamedTuple

from app.core.database import Database
from evaluation.models.forecast.results import KindForecast

# Those whose attention and work may be analysed. Work without its reading would mislead.
ANALYSED_SEATS = """
    SELECT seats.* FROM seats JOIN pupils ON pupils.id = pupil
    WHERE class = ?1 AND consent AND is_recorded AND NOT is_preview
"""
# Raised when forecasts are made differently, so that the page offers to renew stored ones.
_EDITION = 2
_FINGERPRINT = f"""
    WITH own AS ({ANALYSED_SEATS} AND joined_at < ?2) SELECT
        (SELECT sum(id) FROM own),
        (SELECT count(*) FROM own JOIN visits USING (reader) WHERE started_at < ?2),
        (SELECT count(*) FROM own JOIN attention USING (reader) WHERE at < ?2),
        (SELECT sum(revision) FROM own JOIN writings ON seat = id WHERE saved_at < ?2),
        (SELECT count(*) FROM own JOIN answers ON seat = id WHERE saved_at < ?2),
        (SELECT sum(id) FROM own JOIN exclusions ON seat = id),
        (SELECT id FROM output_lists WHERE class = ?1)
"""


class Listed(NamedTuple):
    day: date
    kind: str
    text: str
    number: int


class Forecast(NamedTuple):
    # The Monday of the week that it is for.
    week: date
    fingerprint: str
    kinds: list[KindForecast]


def replace_list(database: Database, class_id: int, rows: Iterable[Listed]) -> None:
    with database.transaction() as connection:
        delete_list(database, class_id)
        new = database.insert("output_lists", **{"class": class_id})
        connection.executemany(
            "INSERT INTO listed_outputs VALUES (?, ?, ?, ?, ?)",
            [(new, day.isoformat(), *rest) for day, *rest in rows],
        )


def delete_list(database: Database, class_id: int) -> None:
    with database.transaction():
        if database.execute("DELETE FROM output_lists WHERE class = ?", class_id):
            database.erase_deleted()


def list_of(database: Database, class_id: int) -> list[Listed]:
    """Earliest first."""
    rows = database.query(
        "SELECT day, kind, text, count FROM listed_outputs JOIN output_lists ON id = list"
        " WHERE class = ? ORDER BY day",
        class_id,
    )
    return [Listed(date.fromisoformat(day), *rest) for day, *rest in rows]


def midnight(day: date) -> float:
    """When the day begins, in this machine's time zone."""
    return datetime.combine(day, time()).timestamp()


def fingerprint_of(database: Database, class_id: int, week: date) -> str:
    """Changes with what a forecast for this week is made from: the record of earlier weeks."""
    rows = database.query(_FINGERPRINT, class_id, midnight(week))
    return hashlib.sha256(repr((_EDITION, week, rows)).encode()).hexdigest()


def save_forecast(database: Database, class_id: int, forecast: Forecast) -> None:
    """Saves nothing if the record changed while it was made, as when consent was withdrawn."""
    week, fingerprint, kinds = forecast
    sql = "REPLACE INTO forecasts SELECT id, ?, ?, ? FROM classes WHERE id = ?"
    # The fingerprint reads a class's whole record, which takes too long to do under the lock.
    deletions = database.deletions()
    while fingerprint == fingerprint_of(database, class_id, week):
        with database.transaction():
            if deletions == database.deletions():
                database.execute(sql, week.isoformat(), fingerprint, json.dumps(kinds), class_id)
                return
            deletions = database.deletions()


def forecast_of(database: Database, class_id: int) -> Forecast | None:
    sql = "SELECT week, fingerprint, kinds FROM forecasts WHERE class = ?"
    for week, fingerprint, kinds in database.query(sql, class_id):
        return Forecast(date.fromisoformat(week), fingerprint, json.loads(kinds))
    return None


def last_seen(database: Database, class_id: int) -> date | None:
    """The latest day on which a pupil with consent was in a lesson."""
    [(at,)] = database.query(f"SELECT max(last_seen_at) FROM ({ANALYSED_SEATS})", class_id)
    return None if at is None else date.fromtimestamp(at)
