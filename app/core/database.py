"""Connections to the activity database, for any number of threads and processes.

SQLite before 3.51.3 can lose commits if one connection restarts the log while another begins a
checkpoint (its "WAL-reset bug"), and its own locks allow that. So every write goes through
`transaction`, under a lock of ours that is the same on every system. An automatic checkpoint runs
inside its commit, and so under that lock, as do `rewrite` and migrations. The checkpoint on closing
needs none: SQLite makes it only while it has the file to itself, as a restore has.
"""

import logging
import shutil
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlite_utils

from app.core.clock import correction_in
from app.core.damage import Damage, is_damage
from app.core.locks import WriteLock
from app.core.migrations import migrations
from app.core.store_files import (
    DISK_FAULTS,
    FILE_NAME,
    LOCK_NAME,
    PATIENCE_SECONDS,
    UNFINISHED_NAME,
    StoreError,
    has_store,
    hold_folder,
    inspecting,
    primary_code,
    refuse_newer,
    without_log,
)
from recommender.files import sync

logger = logging.getLogger(__name__)

# Up to this size a rewrite is too quick to notice, even on an SD card.
SMALL_BYTES = 4 * 10**6
_REWRITE_GAP_SECONDS = 60


def is_unavailable(error: sqlite3.Error) -> bool:
    """Whether the disk, damage or a lock is to blame, and not the statement."""
    return is_damage(error) or primary_code(error) in (*DISK_FAULTS, sqlite3.SQLITE_BUSY)


@contextmanager
def if_possible() -> Iterator[None]:
    """For writes that must never cost a reader the page, as on a full disk."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_unavailable(error):
            raise
        logger.warning("The store cannot be written: %s. Run `wikitrail doctor`.", error)


class Database:
    def __init__(self, data_dir: Path, clock: Callable[[], float] = time.time) -> None:
        self._system_clock = clock
        self.path = data_dir.absolute() / FILE_NAME
        self.damage = Damage(self.path)
        self._local = threading.local()
        self._write_lock = WriteLock(self.path.with_name(LOCK_NAME), PATIENCE_SECONDS)
        try:
            with hold_folder(data_dir) as hold:
                if has_store(data_dir):
                    self._upgrade()
                    if self.damage.is_known:
                        self.damage.check()
                else:
                    self._create()
                    self.damage.forget()
                weakref.finalize(self, hold.pop_all().close)
            self.secret_key: str = self.query("SELECT * FROM secret_key")[0][0]
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the activity store {self.path}: {error}.") from error
        finally:
            # So that a server which forks inherits no connection.
            self.disconnect()

    def clock(self) -> float:
        """The site's time: the system's, with any correction made since it started or jumped."""
        # Read each time, so that no process dates a record by a correction that has been replaced.
        return self._system_clock() + correction_in(self.connection)

    @property
    def connection(self) -> sqlite3.Connection:
        """This thread's connection or, while the disk allows none, one that can only read."""
        try:
            return self._writable_connection()
        except sqlite3.OperationalError as error:
            return without_log(self.path, error)

    def _writable_connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self._local.connection = self._connect()
        return connection

    def disconnect(self) -> None:
        """Close this thread's connection; the next use opens another."""
        if connection := getattr(self._local, "connection", None):
            connection.close()
        self._local.connection = None

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """Joins the thread's open transaction, if any. A durable one outlasts a power cut."""
        connection = self._writable_connection()
        if connection.in_transaction:
            with self._watching():
                yield connection
            return
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self._local.is_erasing, self._local.failure = False, None
        with self._watching(), self._write_lock.held(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            # An inner `if_possible` may have hidden an error that undid the whole transaction.
            if self._local.failure and not connection.in_transaction:
                raise self._local.failure
        if self._local.is_erasing:
            self._rewrite_if_small()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            # Without its traceback, which would keep cursors open.
            self._local.failure = sqlite3.OperationalError(str(error))
            self._local.failure.sqlite_errorcode = primary_code(error)
            self.damage.explains(error)
            raise

    def query(self, sql: str, *values: object) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()

    def execute(self, sql: str, *values: object) -> int:
        """Change rows durably, and say how many."""
        with self.transaction() as connection:
            return connection.execute(sql, values).rowcount

    def insert(self, table: str, /, **columns: object) -> int:
        """Add a row durably, and give its id."""
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self.transaction() as connection:
            return connection.execute(sql, list(columns.values())).lastrowid or 0

    def erase_deleted(self) -> None:
        """Leave no copy of deleted rows in the files: on commit if quick, or else by upkeep.

        Call it inside the transaction that deletes, so that no kill can come between the two.
        """
        with self.transaction():
            self.owe_rewrite()
            self._local.is_erasing = True

    def _rewrite_if_small(self) -> None:
        [(size,)] = self.query(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if size <= SMALL_BYTES:
            with if_possible():
                self.rewrite()

    def owe_rewrite(self) -> None:
        self.execute("UPDATE rewrites SET deletions = deletions + 1")

    def owes_rewrite(self) -> bool:
        return bool(self.query("SELECT 1 FROM rewrites WHERE erased < deletions"))

    def rewrite(self) -> None:
        """Writers wait while this runs, so of all processes only one a minute gets to."""
        # A rewrite that ran out of room would leave none for pupils' work.
        if shutil.disk_usage(self.path).free < 2 * self.path.stat().st_size:
            return
        now = self.clock()
        claim = "UPDATE rewrites SET tried_at = ? WHERE tried_at ISNULL OR abs(? - tried_at) >= ?"
        if not self.execute(claim, now, now, _REWRITE_GAP_SECONDS):
            return
        [(deletions,)] = self.query("SELECT deletions FROM rewrites")
        with self._watching(), self._write_lock.held(), closing(self._connect()) as connection:
            # secure_delete misses the copies left behind when SQLite moved a row between pages.
            connection.execute("VACUUM")
            # A long read keeps the old pages alive. Rather than wait for it, try another time.
            connection.execute("PRAGMA busy_timeout = 500")
            [(is_blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if not is_blocked:
            self.execute("UPDATE rewrites SET erased = ?", deletions)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=PATIENCE_SECONDS, isolation_level=None)
        # The last one opens the log, so a disk that refuses it does so here.
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "schema_version"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _create(self) -> None:
        unfinished = self.path.with_name(UNFINISHED_NAME)
        unfinished.touch()
        sync(self.path.parent)
        self.path.touch(mode=0o600)
        # No write lock is needed, since there is no log until the tables are made.
        self._migrate(self._writable_connection())
        self.path.with_name(LOCK_NAME).touch(mode=0o600)
        unfinished.unlink(missing_ok=True)

    def _upgrade(self) -> None:
        with inspecting(self.path) as connection:
            refuse_newer(connection, self.path)
            is_current = not migrations.pending(_tables(connection))
        with if_possible() if is_current else nullcontext(), self._write_lock.held():
            self._migrate(self._writable_connection())

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            # Workers that start together take turns; only the first finds anything to do.
            connection.execute("BEGIN IMMEDIATE")
            migrations.apply(_tables(connection))
        _enable_write_ahead_log(connection)


def _tables(connection: sqlite3.Connection) -> sqlite_utils.Database:
    return sqlite_utils.Database(connection, execute_plugins=False, recursive_triggers=False)


def _enable_write_ahead_log(connection: sqlite3.Connection) -> None:
    # Unlike other statements, this one can fail at once while another worker holds a lock.
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return
