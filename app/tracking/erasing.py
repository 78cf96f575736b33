"""Deleting any amount of reading without holding up a save."""

import time
from collections.abc import Iterator, Sequence

from app.core.database import Database
from app.core.turns import STEP_ROWS, Pause, in_turns

# Deleting a reader's rows from these deletes all there is: events go with their visits.
READER_TABLES = ("visits", "dismissals", "requests", "attention", "estimates")

# Enough to tell a row from one that takes its place after it was found.
_KEYS = {
    "visits": "id",
    "dismissals": "reader, book, title",
    "requests": "pool, number, at",
    "attention": "reader, stretch",
    "estimates": "reader, target",
    "seats": "id",
    "pupils": "id",
}
_FOUND_AT_ONCE = 20_000
_SOME_EVENTS = f"SELECT seq FROM events WHERE visit = ? LIMIT {STEP_ROWS}"
_WITHOUT_CONSENT = """
    SELECT reader FROM pupil_readers WHERE pupil IN (SELECT id FROM pupils WHERE NOT consent)
"""


def remove(
    database: Database, table: str, condition: str, *values: object, pause: Pause = time.sleep
) -> int:
    """Delete the rows that fit, in turns unless a transaction is open, and say how many went."""
    # The search holds no lock. In the order of storage, each turn has few pages to write.
    key = _KEYS[table]
    find = f"SELECT {key} FROM {table} WHERE {condition} ORDER BY {key} LIMIT {_FOUND_AT_ONCE}"
    removed = 0
    while keys := database.query(find, *values):
        in_turns(database, _deleting(database, table, keys), pause)
        removed += len(keys)
    return removed


def remove_reading(
    database: Database, readers: str, *values: object, pause: Pause = time.sleep
) -> int:
    """`readers` is a query for their names."""
    condition = f"reader IN ({readers})"
    return sum(remove(database, table, condition, *values, pause=pause) for table in READER_TABLES)


def remove_without_consent(database: Database, pause: Pause = time.sleep) -> int:
    """Follows a withdrawal of consent. If that is cut short, upkeep calls it again."""
    return remove_reading(database, _WITHOUT_CONSENT, pause=pause)


def _deleting(database: Database, table: str, keys: Sequence[tuple[object, ...]]) -> Iterator[None]:
    delete = f"DELETE FROM {table} WHERE ({_KEYS[table]}) = ({', '.join('?' * len(keys[0]))})"
    # One of these takes many other rows with it.
    size = 1 if table in ("visits", "seats", "pupils") else STEP_ROWS
    for start in range(0, len(keys), size):
        if table == "visits":
            yield from _shortening(database, *keys[start])
        database.connection.executemany(delete, keys[start : start + size])
        database.owe_rewrite()
        yield


def _shortening(database: Database, visit: object) -> Iterator[None]:
    """Nothing limits how many events a visit has."""
    while database.execute(f"DELETE FROM events WHERE seq IN ({_SOME_EVENTS})", visit) == STEP_ROWS:
        database.owe_rewrite()
        yield
