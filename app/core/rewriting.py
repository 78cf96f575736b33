"""Ridding a large store's file of every trace of deleted rows, while others go on writing.

`secure_delete` zeroes a deleted row and a freed page, but not the copies that stayed behind when
SQLite moved that row between pages. VACUUM drops those, but holds up all writers until it has
written the whole file twice. So each table in turn is

1. copied into a spare table, a few rows at a time, while triggers repeat every change there;
2. made to trade pages with the spare, in one small transaction;
3. rid of its old pages, which are zeroed as the spare is emptied.

The table is whole at every commit. A spare that a kill leaves is thrown away, never used.
"""

import re
import sqlite3
import time
from collections.abc import Iterator
from typing import NamedTuple

from filelock import lock_descriptor, unlock_descriptor

from app.core.database import Database
from app.core.locks import lock_file
from app.core.store_files import SPARE_PREFIX, drop_spare_triggers
from app.core.turns import STEP_ROWS, Pause, in_turns, outwait_readers

_LOCK_NAME = ".rewrite.lock"
_FOREIGN_KEY = re.compile(r"\bREFERENCES \w+( \(\w+\))? ON DELETE CASCADE")


class _Tree(NamedTuple):
    """A table or one of its indexes, each of which has pages of its own."""

    name: str
    root: int
    # None for the index behind a key or a UNIQUE.
    sql: str | None


def rewrite(database: Database, pause: Pause = time.sleep) -> None:
    """Does nothing if another process is already at it."""
    with lock_file(database.path.with_name(_LOCK_NAME)) as file:
        if not lock_descriptor(file, blocking=False):
            return
        try:
            _discard_spares(database, pause)
            if database.is_small() or not _can_edit_schema(database):
                database.vacuum()
            elif database.has_room_to_rewrite():
                deletions = database.deletions()
                for table in _tables(database, f"NOT GLOB '{SPARE_PREFIX}*'"):
                    _renew(database, table, pause)
                outwait_readers(lambda: database.finish_rewrite(deletions), pause)
        finally:
            unlock_descriptor(file)


def _renew(database: Database, table: str, pause: Pause) -> None:
    spare = SPARE_PREFIX + table
    with database.transaction(durable=False):
        trees = _trees(database, table)
        for statement in _spare_schema(database, table, trees):
            database.execute(statement)
    try:
        in_turns(database, _copying(database, table), pause)
        counts = f"SELECT (SELECT count(*) FROM {table}) = (SELECT count(*) FROM {spare})"
        if database.query(counts) != [(1,)]:
            raise sqlite3.OperationalError(f"the copy of {table} is not whole")
        _trade_pages(database, table, trees)
    finally:
        _discard_spares(database, pause)


def _spare_schema(database: Database, table: str, trees: list[_Tree]) -> Iterator[str]:
    """The same layout on disk. Without foreign keys, so that no other table depends on it."""
    spare = SPARE_PREFIX + table
    definition = (trees[0].sql or "").partition("(")[2]
    yield f"CREATE TABLE {spare} ({_FOREIGN_KEY.sub('', definition)}"
    for name, _, sql in trees[1:]:
        if sql:
            head, _, definition = sql.partition("(")
            kind = "UNIQUE INDEX" if "UNIQUE" in head else "INDEX"
            yield f"CREATE {kind} {SPARE_PREFIX}{name} ON {spare} ({definition}"
    key, columns = _key(database, table), _columns(database, table)
    remove = f"DELETE FROM {spare} WHERE ({_listed(key)}) = ({_listed(key, 'old.')});"
    # From the table and not from `new`, because another trigger may have changed the row since.
    add = (
        f"REPLACE INTO {spare} ({_listed(columns)}) SELECT {_listed(columns)} FROM {table}"
        f" WHERE ({_listed(key)}) = ({_listed(key, 'new.')});"
    )
    for change, body in (("INSERT", add), ("UPDATE", remove + add), ("DELETE", remove)):
        yield f"CREATE TRIGGER {spare}_{change} AFTER {change} ON {table} BEGIN {body} END"


def _copying(database: Database, table: str) -> Iterator[None]:
    key, columns = _key(database, table), _listed(_columns(database, table))
    after: tuple[object, ...] = ()
    while True:
        rest = f"WHERE ({_listed(key)}) > ({', '.join('?' * len(key))})" if after else ""
        rows = f"FROM {table} {rest} ORDER BY {_listed(key)} LIMIT"
        database.execute(
            f"REPLACE INTO {SPARE_PREFIX}{table} ({columns}) SELECT {columns} {rows} {STEP_ROWS}",
            *after,
        )
        last = database.query(f"SELECT {_listed(key)} {rows} 1 OFFSET {STEP_ROWS - 1}", *after)
        if not last:
            return
        [after] = last
        yield


def _trade_pages(database: Database, table: str, trees: list[_Tree]) -> None:
    """Renaming the spare would not do: an index cannot be renamed, and triggers would follow."""
    try:
        with database.transaction() as connection:
            # This also makes every other connection read the schema again.
            if not drop_spare_triggers(connection) or _trees(database, table) != trees:
                raise sqlite3.OperationalError(f"{table} was altered while it was being copied")
            pairs = list(zip(trees, _trees(database, SPARE_PREFIX + table), strict=True))
            connection.execute("PRAGMA writable_schema = ON")
            connection.executemany(
                "UPDATE sqlite_master SET rootpage = ? WHERE name = ? AND type != 'trigger'",
                [(a.root, b.name) for pair in pairs for a, b in (pair, pair[::-1])],
            )
    finally:
        # This one still has the old pages in mind.
        database.disconnect()


def _discard_spares(database: Database, pause: Pause) -> None:
    for spare in _tables(database, f"GLOB '{SPARE_PREFIX}*'"):
        in_turns(database, _discarding(database, spare), pause)


def _discarding(database: Database, spare: str) -> Iterator[None]:
    drop_spare_triggers(database.connection)
    key = _listed(_key(database, spare))
    some = f"SELECT {key} FROM {spare} ORDER BY {key} LIMIT {STEP_ROWS}"
    while database.execute(f"DELETE FROM {spare} WHERE ({key}) IN ({some})"):
        yield
    database.execute(f"DROP TABLE {spare}")


def _can_edit_schema(database: Database) -> bool:
    """Not if SQLite was built to be defensive."""
    try:
        database.query("PRAGMA writable_schema = ON")
        database.query("EXPLAIN UPDATE sqlite_master SET rootpage = rootpage")
    except sqlite3.OperationalError:
        return False
    finally:
        database.disconnect()
    return True


def _tables(database: Database, matching: str) -> list[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in database.query(f"{sql} AND name {matching}")]


def _trees(database: Database, table: str) -> list[_Tree]:
    """The table first. A table and its spare list their indexes in the same order."""
    sql = "SELECT name, rootpage, sql FROM sqlite_master WHERE tbl_name = ? AND rootpage"
    order = "ORDER BY type != 'table', sql ISNULL, name"
    return list(map(_Tree._make, database.query(f"{sql} {order}", table)))


def _key(database: Database, table: str) -> list[str]:
    """What the table's rows are stored in order of. Only one WITHOUT ROWID is also an index."""
    sql = "SELECT name FROM pragma_index_info(?) ORDER BY seqno"
    return [name for (name,) in database.query(sql, table)] or ["rowid"]


def _columns(database: Database, table: str) -> list[str]:
    names = [name for (name,) in database.query("SELECT name FROM pragma_table_info(?)", table)]
    return list(dict.fromkeys([*_key(database, table), *names]))


def _listed(columns: list[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{column}"' for column in columns)
