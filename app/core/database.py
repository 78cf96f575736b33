"""Connections to the activity database, for any number of threads and processes.

SQLite before 3.51.3 can lose commits (its "WAL-reset bug"; see `walCheckpoint` in its src/wal.c,
and its test/walrestart.test). A checkpoint reads the log's length, a writer restarts the log, and
the checkpoint then marks frames of the new log as copied, so that none ever copies them. SQLite's
own locks allow that on every system, because a passive checkpoint does not shut out writers.

So every write and every checkpoint here is made under one lock of ours. An automatic checkpoint
runs inside its commit. The one on closing needs no lock: SQLite makes it only while it has the
file to itself, as a restore has. Other programs must not write to a store that is in use.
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
    SPARE_PREFIX,
    UNFINISHED_NAME,
    StoreError,
    drop_spare_triggers,
    has_store,
    hold_folder,
    inspecting,
    primary_code,
    refuse_newer,
    without_log,
)
from recommender.files import sync

logger = logging.getLogger(__name__)

# Up to this size VACUUM is too quick to notice, even on an SD card.
SMALL_BYTES = 4 * 10**6
_VACUUM_GAP_SECONDS = 60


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
            with self._noting_failure():
                yield connection
            return
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        sequels = self._local.sequels = []
        with self._writing(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            # An inner `if_possible` may have hidden an error that undid the whole transaction.
            if self._local.failure and not connection.in_transaction:
                raise self._local.failure
        for sequel in dict.fromkeys(sequels):
            sequel(self)

    def after_commit(self, sequel: Callable[["Database"], None]) -> None:
        """Once, when the open transaction has let go of the lock. A kill may come between."""
        self._local.sequels.append(sequel)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._local.failure = None
        try:
            with self._noting_failure(), self._write_lock.held():
                yield
        finally:
            # Only now, because this may read the whole store.
            self.damage.explains(self._local.failure)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            # Without its traceback, which would keep cursors open.
            self._local.failure = sqlite3.OperationalError(str(error))
            self._local.failure.sqlite_errorcode = primary_code(error)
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
            self.after_commit(_vacuum_if_small)

    def owe_rewrite(self) -> None:
        self.execute("UPDATE rewrites SET deletions = deletions + 1")

    def owes_rewrite(self) -> bool:
        return bool(self.query("SELECT 1 FROM rewrites WHERE erased < deletions"))

    def deletions(self) -> int:
        """Grows whenever something about a person is deleted."""
        return int(self.query("SELECT deletions FROM rewrites")[0][0])

    def is_small(self) -> bool:
        return self._used_bytes() <= SMALL_BYTES

    def has_room_to_rewrite(self) -> bool:
        """A rewrite that ran out of room would leave none for pupils' work."""
        used = self._used_bytes()
        return shutil.disk_usage(self.path).free + self.path.stat().st_size - used >= 2 * used

    def _used_bytes(self) -> int:
        [(used,)] = self.query(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(used)

    def vacuum(self) -> None:
        """Rewrite the file in one go. Writers wait, so of all processes one a minute gets to."""
        if not self.has_room_to_rewrite():
            return
        now = self.clock()
        claim = "UPDATE rewrites SET tried_at = ? WHERE tried_at ISNULL OR abs(? - tried_at) >= ?"
        if not self.execute(claim, now, now, _VACUUM_GAP_SECONDS):
            return
        deletions = self.deletions()
        with self._writing(), closing(self._connect()) as connection:
            # A spare table may still hold deleted rows, and VACUUM would keep them.
            if self.query("SELECT 1 FROM sqlite_master WHERE name GLOB ?", f"{SPARE_PREFIX}*"):
                return
            connection.execute("VACUUM")
        self.finish_rewrite(deletions)

    def finish_rewrite(self, deletions: int) -> bool:
        """Empty the log of old pages, unless a long read is keeping them alive."""
        with self._writing(), closing(self._connect()) as connection:
            connection.execute("PRAGMA busy_timeout = 200")
            [(is_blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if not is_blocked:
            self.execute("UPDATE rewrites SET erased = max(erased, ?)", deletions)
        return not is_blocked

    def checkpoint(self) -> int:
        """Copy the log into the file, and say how many pages a long read has kept back."""
        with self._writing():
            [(_, logged, copied)] = self.query("PRAGMA wal_checkpoint(PASSIVE)")
        return int(logged - copied)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=PATIENCE_SECONDS, isolation_level=None)
        # The last one opens the log, so a disk that refuses it does so here.
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "schema_version"):
            connection.execute(f"PRAGMA {pragma}")
        # In kB, for each thread of each process. The system caches the file once for them all.
        connection.execute("PRAGMA cache_size = -512")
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
            if migrations.pending(_tables(connection)):
                drop_spare_triggers(connection)
            migrations.apply(_tables(connection))
        _enable_write_ahead_log(connection)


def _vacuum_if_small(database: Database) -> None:
    if database.is_small():
        with if_possible():
            database.vacuum()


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
