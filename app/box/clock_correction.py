"""Corrects the site's time, and the records made since the system's clock last started or jumped.

Within such a run the clock is wrong by one amount. Earlier runs were wrong by other amounts, or
not at all, so their records stay as they are, even where their times overlap with this run's.
"""

import json
import math
from collections.abc import Iterator
from typing import NamedTuple

from app.core import clock
from app.core.database import Database
from app.tracking.redating import finish_redating, redate_later
from app.tracking.requests import Pool

# Events and requests are numbered, and found by that. These are not, or are changed in place.
RECORD_TIMES = {
    "visits": ("started_at", "last_at"),
    "attention": ("at",),
    "studies": (
        *("created_at", "started_at", "resumed_at", "ended_at"),
        *("deadline", "paused_at", "attended_at", "closed_at"),
    ),
    "seats": ("joined_at", "last_seen_at", "own_deadline"),
    "steps_reached": ("at",),
    "answers": ("saved_at",),
    "late_answers": ("saved_at",),
    "writings": ("saved_at",),
    "versions": ("saved_at",),
    "quotations": ("saved_at",),
    "submissions": ("at",),
    "marks": ("marked_at",),
}
# Moved as well, but not counted for the teacher.
HOUSEKEEPING_TIMES = {
    "teacher_sessions": ("started_at",),
    "devices": ("at",),
    "card_sessions": ("active_at",),
    "account_links": ("made_at",),
    "guesses": ("repaid_at",),
    "sent_forms": ("at",),
    "jobs": ("at",),
    "rewrites": ("tried_at",),
    "clock_readings": ("at",),
}
_TIMES = RECORD_TIMES | HOUSEKEEPING_TIMES
# What is running, even from before a power cut, keeps the time that it has left.
_TIMERS = {
    *(("studies", column) for column in ("deadline", "paused_at", "attended_at", "closed_at")),
    ("seats", "own_deadline"),
    ("teacher_sessions", "started_at"),
    ("devices", "at"),
    ("card_sessions", "active_at"),
}
_RUNNING_SECONDS = 12 * 60 * 60


class _Noted(NamedTuple):
    boot: str
    booted_at: float
    correction: float
    began_at: float
    marks: str
    follows_correction: bool


def note_run(database: Database) -> clock.Run:
    """If the clock has started or jumped since it was last noted, mark where the records stand."""
    noted = _noted(database)
    return clock.Run(noted.boot, noted.booted_at)


def stamp(database: Database) -> str:
    """Changes with any correction or jump, after which an earlier offer no longer holds."""
    noted = _noted(database)
    return f"{noted.booted_at} {noted.began_at} {noted.correction}"


def records_in_run(database: Database) -> int:
    noted = _noted(database)
    marks = json.loads(noted.marks)
    conditions = [
        ("events", f"seq > {marks['events']:d}"),
        *(("requests", f"pool = '{pool}' AND number > {marks[pool]:d}") for pool in Pool),
        *((table, " OR ".join(map(_in_run, times))) for table, times in RECORD_TIMES.items()),
    ]
    values = {"began": noted.began_at}
    counts = (
        database.connection.execute(f"SELECT count(*) FROM {table} WHERE {condition}", values)
        for table, condition in conditions
    )
    return sum(count for [(count,)] in counts)


def correct(database: Database, seconds: float) -> None:
    """Put the site's time forward by `seconds`, or back if they are negative.

    Reading that is over, of which there may be any amount, follows once this is committed.
    """
    finish_redating(database)
    with database.transaction() as connection:
        noted = _noted(database)
        values = {"by": seconds, "began": noted.began_at, "now": database.clock()}
        # Going back brings more of the earlier records into the run's span.
        _note_overlaps(database, noted.began_at + seconds, noted.began_at)
        visits = _long_over(database, "visits", "started_at", "last_at", values)
        seats = _long_over(database, "seats", "joined_at", "last_seen_at", values)
        redate_later(database, "visits", visits, seconds)
        redate_later(database, "attention", seats, seconds)
        marks = json.loads(noted.marks)
        for records, last in _marks(database).items():
            redate_later(database, records, range(marks[records] + 1, last + 1), seconds)
        database.after_commit(finish_redating)
        moved_now = {
            "visits": _outside(visits),
            "attention": f"reader IN (SELECT reader FROM seats WHERE {_outside(seats)})",
        }
        for table, column in _time_columns():
            condition = _in_run(column)
            # Timers that were set by a corrected clock are about to be right again as they are.
            if (table, column) in _TIMERS and not noted.follows_correction:
                condition += f" OR abs({column} - :now) < {_RUNNING_SECONDS}"
            condition = f"({condition}) AND {moved_now.get(table, 'TRUE')}"
            sql = f"UPDATE {table} SET {column} = {column} + :by WHERE {condition}"
            connection.execute(sql, values)
        sql = "UPDATE clock_run SET correction = correction + :by, began_at = began_at + :by"
        connection.execute(sql, values)


def _noted(database: Database) -> _Noted:
    if noted := _if_current(database):
        return noted
    finish_redating(database)
    with database.transaction():
        # Another process may have been quicker.
        return _if_current(database) or _begin_run(database)


def _if_current(database: Database) -> _Noted | None:
    rows = map(_Noted._make, database.query("SELECT * FROM clock_run"))
    return next((row for row in rows if clock.Run(row.boot, row.booted_at).is_current()), None)


def _begin_run(database: Database) -> _Noted:
    was_corrected = bool(database.query("SELECT 1 FROM clock_run WHERE correction"))
    database.execute("DELETE FROM clock_run")
    database.execute("DELETE FROM clock_overlaps")
    marks = json.dumps(_marks(database))
    noted = _Noted(*clock.current_run(), 0.0, database.clock(), marks, was_corrected)
    database.insert("clock_run", **noted._asdict())
    _note_overlaps(database, noted.began_at, math.inf)
    return noted


def _marks(database: Database) -> dict[str, int]:
    """The number of the latest event, and of the latest request in each pool."""
    latest_request = "SELECT ifnull(max(number), 0) FROM requests WHERE pool = ?"
    marks = {pool.value: database.query(latest_request, pool)[0][0] for pool in Pool}
    [(marks["events"],)] = database.query("SELECT ifnull(max(seq), 0) FROM events")
    return marks


def _note_overlaps(database: Database, start: float, end: float) -> None:
    if start >= end:
        return
    for table, column in _time_columns():
        found = f"SELECT {column} FROM {table} WHERE {column} >= ? AND {column} < ?"
        database.execute(f"INSERT OR IGNORE INTO clock_overlaps {found}", start, end)


def _time_columns() -> Iterator[tuple[str, str]]:
    return ((table, column) for table, columns in _TIMES.items() for column in columns)


def _long_over(
    database: Database, table: str, start: str, end: str, values: dict[str, float]
) -> range:
    """The ids from the first row that began in this run, up to the first that may still change."""
    [(first, last, running)] = database.connection.execute(
        f"SELECT min(id), max(id), min(id) FILTER (WHERE {end} > :now - {_RUNNING_SECONDS})"
        f" FROM {table} WHERE {_in_run(start)}",
        values,
    )
    return range(first, running or last + 1) if first else range(0)


def _outside(ids: range) -> str:
    return f"(id < {ids.start} OR id >= {ids.stop})"


def _in_run(column: str) -> str:
    return f"({column} >= :began AND {column} NOT IN clock_overlaps)"
