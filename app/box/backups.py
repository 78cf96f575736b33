"""A site's backup: one zip file of everything that cannot be rebuilt from the dump."""

import json
import os
import shutil
import sqlite3
import sys
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp
from typing import BinaryIO

from app.box.restoring import Carried, carry_over
from app.core import store_files
from app.core.database import Database
from recommender.errors import WikitrailError
from recommender.files import sync

SCRATCH_PREFIX = ".wikitrail-"
FORMAT_VERSION = 1
MANIFEST = "wikitrail-backup.json"
# What a data folder may hold beside the store, the library and caches.
EXTRAS = ("ranker.json", "knowledge/ages.json")

_STAGING = "unfinished-restore"
_UNFINISHED = ".unfinished-backup"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class BackupError(WikitrailError):
    """A backup cannot be made or used."""


def back_up(data_dir: Path, target: Path) -> Path:
    """Write the file `target`, or a dated one if that is a folder. The site may be running."""
    store = data_dir / store_files.FILE_NAME
    try:
        if not store_files.has_store(data_dir):
            raise BackupError(
                f"There is no activity in {data_dir}. Name the site's folder with --data."
            )
        target = _file_for(target)
        _remove_unfinished(target.parent)
        with store_files.hold_folder(data_dir):
            with store_files.inspecting(store) as connection:
                store_files.refuse_newer(connection, store)
            # Beside the target: the site's own disk may be the full one.
            with snapshot(store, target.parent) as rows, _whole_or_absent(target) as file:
                _pack(rows, data_dir, file)
    except sqlite3.Error as error:
        raise BackupError(f"No backup was made of {store}: {error}.") from error
    return target


def nameless_backup(data_dir: Path) -> BinaryIO:
    """For a download: the file is gone from the disk once it is closed, or the server stops."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile(dir=data_dir))
        with snapshot(data_dir / store_files.FILE_NAME, data_dir) as rows:
            _pack(rows, data_dir, file)
        file.seek(0)
        on_failure.pop_all()
    return file


def dated_name() -> str:
    return f"wikitrail-{_stamp()}.zip"


def restore(backup: Path, data_dir: Path) -> tuple[Path | None, Carried]:
    """Also give the folder that keeps what was replaced. There is always one whole store."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with store_files.hold_folder(data_dir, alone=True), _staging(data_dir) as staging:
        store = data_dir / store_files.FILE_NAME
        with suppress(sqlite3.Error), store_files.inspecting(store) as connection:
            # Damage can look like a newer version.
            store_files.check_sound(connection)
            store_files.refuse_newer(connection, store)
        _unpack(backup, staging)
        restored = Database(staging)
        carried = carry_over(store, restored)
        # Closing folds the log into the one file that is installed.
        restored.disconnect()
        (staging / store_files.LOCK_NAME).touch()
        kept = _keep_present_files(data_dir)
        _retire_log(store)
        for name in (*EXTRAS, store_files.FILE_NAME, store_files.LOCK_NAME):
            _install(staging / name, data_dir / name, data_dir)
    return kept, carried


@contextmanager
def snapshot(store: Path, folder: Path) -> Iterator[BinaryIO]:
    """One moment's rows, taken without making writers wait and without traces of deleted ones."""
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder))
        path = Path(scratch, store_files.FILE_NAME)
        file = stack.enter_context(path.open("w+b"))
        with closing(sqlite3.connect(path)) as copy, store_files.inspecting(store) as source:
            for pragma in ("journal_mode = OFF", "synchronous = OFF", "secure_delete = ON"):
                copy.execute(f"PRAGMA {pragma}")
            # Both handles outlive the name. Only Windows refuses, and removes it at the end.
            shutil.rmtree(scratch, ignore_errors=True)
            source.execute("BEGIN")
            store_files.check_sound(source)
            _copy(source, copy)
        yield file


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """`VACUUM INTO` needs a named file, and the backup API copies deleted rows with their pages."""
    schema = source.execute(
        "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
        f" AND name NOT GLOB '{store_files.SPARE_PREFIX}*'"
        # Triggers must not fire on the copied rows.
        " ORDER BY type != 'table', rowid"
    ).fetchall()
    with copy:
        copy.execute("BEGIN")
        for kind, name, sql in schema:
            copy.execute(sql)
            if kind == "table":
                _copy_rows(source, copy, name)
        copy.execute("DELETE FROM sqlite_sequence")
        _copy_rows(source, copy, "sqlite_sequence")
        copy.execute(f"DELETE FROM sqlite_sequence WHERE name GLOB '{store_files.SPARE_PREFIX}*'")


def _copy_rows(source: sqlite3.Connection, copy: sqlite3.Connection, table: str) -> None:
    rows = source.execute(f'SELECT * FROM "{table}"')
    places = ", ".join("?" * len(rows.description))
    copy.executemany(f'INSERT INTO "{table}" VALUES ({places})', rows)


def _file_for(target: Path) -> Path:
    if target.is_dir():
        target /= dated_name()
    _refuse_existing(target)
    if not target.suffix:
        raise BackupError(
            f"There is no folder {target}. Is the disk plugged in? To name a file, end it in .zip."
        )
    if not target.parent.is_dir():
        raise BackupError(f"There is no folder {target.parent}.")
    return target


def _remove_unfinished(folder: Path) -> None:
    for draft in folder.glob(f"*{_UNFINISHED}"):
        with suppress(OSError):
            draft.unlink()
    for copy in list(folder.glob(f"{SCRATCH_PREFIX}*/{store_files.FILE_NAME}")):
        shutil.rmtree(copy.parent, ignore_errors=True)


@contextmanager
def _whole_or_absent(target: Path) -> Iterator[BinaryIO]:
    """The file has no name until it is whole or, where the disk needs one, a name that says so."""
    draft = target.with_name(f"{target.name}.{os.getpid()}{_UNFINISHED}")
    nameless = _nameless_file(target.parent)
    try:
        if nameless is None:
            draft.touch(mode=0o600)
        with draft.open("wb") if nameless is None else os.fdopen(nameless, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            _refuse_existing(target)
            if nameless is not None:
                # Given a `dir_fd`, which an absolute path ignores, Python follows this link.
                os.link(f"/proc/self/fd/{nameless}", target, src_dir_fd=nameless)
        if nameless is None:
            draft.rename(target)
        sync(target.parent)
    finally:
        draft.unlink(missing_ok=True)


def _nameless_file(folder: Path) -> int | None:
    """Only Linux can name such a file later, and not on the FAT of most sticks."""
    if sys.platform == "linux":
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
    return None


def _pack(store: BinaryIO, data_dir: Path, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT_VERSION}))
        with archive.open(store_files.FILE_NAME, "w", force_zip64=True) as member:
            shutil.copyfileobj(store, member)
        for path in _extras_in(data_dir):
            archive.write(path, path.relative_to(data_dir))


def _unpack(backup: Path, staging: Path) -> None:
    try:
        with zipfile.ZipFile(backup) as archive:
            wanted = (MANIFEST, store_files.FILE_NAME, *EXTRAS)
            members = [member for member in archive.infolist() if member.filename in wanted]
            if sum(member.file_size for member in members) > shutil.disk_usage(staging).free:
                raise BackupError(f"The disk of {staging.parent} has no room for {backup}.")
            archive.extractall(staging, members)
        if json.loads((staging / MANIFEST).read_bytes())["format"] > FORMAT_VERSION:
            raise BackupError(f"{backup} is from a newer version of Wikitrail; upgrade to use it.")
        with store_files.inspecting(staging / store_files.FILE_NAME) as connection:
            store_files.refuse_newer(connection, backup)
            store_files.check_sound(connection)
            if not connection.execute("SELECT value FROM secret_key").fetchall():
                raise ValueError("its store has been emptied")
    except (*_UNREADABLE, FileNotFoundError, KeyError, TypeError, sqlite3.Error) as error:
        cause = "a part is missing" if isinstance(error, FileNotFoundError) else error
        raise BackupError(
            f"{backup} is damaged, or is not a Wikitrail backup ({cause}). Nothing was changed."
        ) from error


def _keep_present_files(data_dir: Path) -> Path | None:
    """Byte for byte, because a damaged store may still hold work that can be rescued."""
    present = [*store_files.store_files(data_dir), *_extras_in(data_dir)]
    if not present:
        return None
    draft = Path(mkdtemp(dir=data_dir / _STAGING))
    for path in present:
        copy = draft / path.relative_to(data_dir)
        copy.parent.mkdir(exist_ok=True)
        sync(shutil.copyfile(path, copy))
        sync(copy.parent)
    sync(draft)
    kept = draft.rename(data_dir / f"replaced-{_stamp()}-{draft.name[-4:]}")
    sync(data_dir)
    return kept


def _retire_log(store: Path) -> None:
    """SQLite would apply the old log to the new store, so it goes into the old one first."""
    if store.exists():
        with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(store)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for path in store_files.store_files(store.parent):
        if path != store:
            path.unlink()
    sync(store.parent)


def _install(source: Path, target: Path, data_dir: Path) -> None:
    if source.exists():
        target.parent.mkdir(mode=0o700, exist_ok=True)
        source.chmod(0o600)
        if sys.platform != "win32" and os.geteuid() == 0:
            # After `sudo wikitrail restore`, the server's own account must still get in.
            for path in (source, target.parent):
                os.chown(path, data_dir.stat().st_uid, data_dir.stat().st_gid)
        sync(source)
        source.replace(target)
        sync(target.parent)
    else:
        target.unlink(missing_ok=True)


@contextmanager
def _staging(data_dir: Path) -> Iterator[Path]:
    folder = data_dir / _STAGING
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def _extras_in(data_dir: Path) -> list[Path]:
    return [data_dir / name for name in EXTRAS if (data_dir / name).exists()]


def _refuse_existing(target: Path) -> None:
    if target.exists():
        raise BackupError(f"{target} already exists. Choose another name, or delete it first.")


def _stamp() -> str:
    return time.strftime("%Y-%m-%d-%H%M%S")
