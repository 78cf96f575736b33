"""The store as files: looking without changing, and keeping a restore apart from its users."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import sqlite_utils
from filelock import lock_descriptor, unlock_descriptor

from app.core.locks import is_locked, lock_file
from app.core.migrations import migrations
from recommender.errors import WikitrailError

FILE_NAME = "activity.sqlite3"
# It stays for good, so it also tells a folder that has lost its store from a new one.
LOCK_NAME = "activity.lock"
# There only while a new store is being made, which is the one time that it may be empty.
UNFINISHED_NAME = "activity.new"
PATIENCE_SECONDS = 15
# Begins the names of the tables, indexes and triggers that exist only during a rewrite.
SPARE_PREFIX = "_spare_"
_GATE_NAME = ".restore.lock"
_USER_NAME = ".user-{}.lock"
_SPARE_BYTES = 100 * 10**6
DISK_FAULTS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


class StoreError(WikitrailError):
    """The activity store cannot be opened."""


class NewerStoreError(StoreError):
    """The store has a schema that this version does not know."""


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def store_files(data_dir: Path) -> list[Path]:
    """Those that exist of the database and its companions."""
    paths = (data_dir / f"{FILE_NAME}{ending}" for ending in ("", "-wal", "-shm", "-journal"))
    return [path for path in paths if path.exists()]


def room_needed(store_bytes: int) -> int:
    """The free space to keep. Rewriting the store, or restoring it, takes room for two more."""
    return _SPARE_BYTES + 2 * store_bytes


@contextmanager
def inspecting(path: Path, *, salvaging: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the store as it finds it, even if a server is using it."""
    if path.exists() and not path.stat().st_size:
        # SQLite would take it for a new database, and delete its log.
        raise sqlite3.DatabaseError("the file is empty")
    # On closing, a writable one would fold the log that a crash left into the database.
    # If there is no log, a read-only one would make one, and could not remove it.
    connection = _connect(path, "mode=ro" if log_of(path).exists() else "mode=rw")
    try:
        if salvaging:
            # Otherwise SQLite reads nothing from a file that is cut short or has a bad schema.
            connection.execute("PRAGMA writable_schema = ON")
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        connection.close()
        connection = without_log(path, error)
    with closing(connection):
        try:
            yield connection
        except UnicodeDecodeError as error:
            # SQLite's complaint quotes the damaged bytes, which Python then cannot decode.
            raise sqlite3.DatabaseError("its schema is malformed") from error


def without_log(path: Path, error: sqlite3.Error) -> sqlite3.Connection:
    """A brief connection for reading, if `error` was a full or read-only disk refusing a log."""
    has_log = log_of(path).exists() and log_of(path).stat().st_size
    if has_log or primary_code(error) not in DISK_FAULTS:
        raise error
    return _connect(path, "mode=ro&immutable=1")


def _connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=PATIENCE_SECONDS)


def has_store(data_dir: Path) -> bool:
    """False for a new site. A used folder whose store is gone or emptied is an error."""
    store = data_dir / FILE_NAME
    # In this order, the answer is right even while another worker is making the store.
    was_used = (data_dir / LOCK_NAME).exists() or log_of(store).exists()
    if not store.exists():
        if was_used:
            raise _lost(store, "is missing, though the folder has been used")
        return False
    if (data_dir / UNFINISHED_NAME).exists() and not was_used:
        return False
    if not store.stat().st_size or not _has_key(store):
        raise _lost(store, "has been emptied")
    return True


def _has_key(store: Path) -> bool:
    with inspecting(store) as connection:
        keys = sqlite_utils.Database(connection, execute_plugins=False).table("secret_key")
        return keys.exists() and keys.count > 0


def _lost(store: Path, how: str) -> StoreError:
    return StoreError(
        f"{store} {how}. Run `wikitrail restore BACKUP`, or move {store.with_suffix('.*')} away "
        "to start again without accounts or pupils' work."
    )


def refuse_newer(connection: sqlite3.Connection, name: Path) -> None:
    known = {step.name for step in migrations.pending(sqlite_utils.Database(memory=True))}
    db = sqlite_utils.Database(connection, execute_plugins=False)
    if any(step.name not in known for step in migrations.applied(db)):
        raise NewerStoreError(
            f"{name} was written by a newer version of Wikitrail; upgrade to use it."
        )


def drop_spare_triggers(connection: sqlite3.Connection) -> bool:
    """Say whether there were any."""
    sql = f"SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{SPARE_PREFIX}*'"
    names = connection.execute(sql).fetchall()
    for (name,) in names:
        connection.execute(f"DROP TRIGGER {name}")
    return bool(names)


def check_sound(connection: sqlite3.Connection) -> None:
    """Read every page, and raise sqlite3.DatabaseError if any is damaged."""
    [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def hold_folder(data_dir: Path, *, alone: bool = False) -> ExitStack:
    """A lock that lasts until it is closed, or its process and their forks end.

    Users of the store share it, and wait for a restore. A restore needs it alone, or refuses.
    Each user locks a file of its own, after passing a gate that a restore keeps shut.
    """
    with ExitStack() as stack:
        if alone:
            gate = stack.enter_context(lock_file(data_dir / _GATE_NAME))
            users = data_dir.glob(_USER_NAME.format("*"))
            if not lock_descriptor(gate, blocking=False) or any(map(is_locked, users)):
                raise StoreError(
                    f"Wikitrail is using {data_dir}. Stop the server and any training, "
                    "then try again."
                )
        else:
            # A folder that cannot be written can still be read, and cannot be restored into.
            with suppress(OSError), lock_file(data_dir / _GATE_NAME) as gate:
                lock_descriptor(gate)
                paths = (data_dir / _USER_NAME.format(number) for number in count())
                free = next(path for path in paths if not is_locked(path))
                lock_descriptor(stack.enter_context(lock_file(free)))
                unlock_descriptor(gate)
        return stack.pop_all()
