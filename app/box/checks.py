"""What `wikitrail doctor` looks at. No check changes a file or sends a packet."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

from app.books.catalogue import Book, books_in
from app.books.identity import wiki_of_book
from app.core import network
from app.core import store_files as files
from app.core.clock import EARLIEST_TIME, correction_in
from app.core.settings import Settings
from app.tracking.retention import DAY
from recommender.errors import WikitrailError
from recommender.library import Library, integrity
from recommender.ranking.model import FILE_NAME as RANKER_FILE
from recommender.ranking.model import RankerFileError, RankerModel
from recommender.search.meaning import REPOSITORY, SentenceModel, installed_at

_Found = TypeVar("_Found")

_SLACK_SECONDS = 60 * 60
_LONGEST_HOLIDAY_SECONDS = 180 * DAY
_SET_THE_CLOCK = "set it with `sudo date -s 'YYYY-MM-DD HH:MM'`"


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    # For whoever has a terminal.
    text: str
    # With these, `wording` says it to a teacher.
    code: str
    subject: str = ""


def examine(settings: Settings, port: int) -> Iterator[tuple[str, Finding]]:
    folder = settings.data_dir
    if not folder.is_dir():
        raise WikitrailError(f"There is no site in {folder}. Name its folder with --data.")
    books = books_in(folder)
    if not books:
        yield "Library", _no_book(folder)
    for book in books:
        title = (wiki.title if (wiki := wiki_of_book(book)) else "") or book.id
        finding = _attempt(partial(_library, book), "book_damaged")
        text = f"{book.id}: {finding.text}" if len(books) > 1 else finding.text
        yield "Library", finding._replace(text=text, subject=title)
    checks: dict[str, Callable[[Path], Finding]] = {
        "Ranker": _ranker,
        "Meaning": _meaning,
        "Activity": _activity,
        "Disk": _disk,
        "Permissions": _permissions,
        "Clock": _clock,
    }
    for topic, check in checks.items():
        yield topic, _attempt(partial(check, folder), f"{topic.lower()}_failed")
    yield "Address", _address(settings, port)


def _attempt(check: Callable[[], Finding], code: str) -> Finding:
    try:
        return check()
    except WikitrailError as error:
        return Finding(Verdict.FAULT, str(error), code)
    except OSError as error:
        return Finding(Verdict.FAULT, f"{error}. Run this as the server's user.", code)


def _no_book(folder: Path) -> Finding:
    """That is how every box begins, so it is a fault only once a book has been read."""
    advice = 'Add one on the page "This box", or with `wikitrail index DUMP`.'
    if _from_store(folder, lambda store: store.execute("SELECT 1 FROM visits").fetchone()):
        return Finding(Verdict.FAULT, f"There is no book any more. {advice}", "no_book")
    return Finding(Verdict.NOTE, f"No book yet. {advice}", "no_book")


def _library(book: Book) -> Finding:
    if not book.has_library:
        return _unbuilt(book)
    library = Library.open(book.folder)
    problems = integrity.problems(library.folder)
    if archives := [problem.file for problem in problems if problem.code == "archive"]:
        return Finding(
            Verdict.FAULT,
            f"{', '.join(archives)} has gone or was copied over. Put the old file back in the "
            "data folder, or add the new edition with `wikitrail books add`.",
            "archive_damaged",
        )
    with suppress(sqlite3.Error):
        if not problems and library.query("PRAGMA quick_check(1)") == [("ok",)]:
            contents = f"{library.site.name}, {len(library):,} articles."
            if library.is_outdated:
                advice = _upgrade_advice(library)
                return Finding(Verdict.NOTE, f"{contents} {advice}", "book_outdated")
            return Finding(Verdict.OK, contents, "book_sound")
    which = "".join(f" {problem.file} is {problem.code}." for problem in problems)
    return Finding(
        Verdict.FAULT,
        f"{library.folder} is damaged.{which} Copy it or index the dump again.",
        "book_damaged",
    )


def _unbuilt(book: Book) -> Finding:
    sources = book.description().get("sources", ())
    if sources and all(Path(source).exists() for source in sources):
        text = "Its library is not built yet. `wikitrail books` shows how far it is."
        return Finding(Verdict.NOTE, text, "book_unbuilt")
    return Finding(
        Verdict.FAULT,
        "It has no library, and its source has gone. Add it again with `wikitrail index DUMP`.",
        "archive_damaged",
    )


def _upgrade_advice(library: Library) -> str:
    from indexer.runtime.workspace import BuildError
    from indexer.upgrade import check_room

    try:
        check_room(library)
    except BuildError as error:
        return str(error)
    return (
        "An older version built it. The server upgrades it in the background, "
        "and `wikitrail index --upgrade` does so more quickly."
    )


def _ranker(folder: Path) -> Finding:
    if not (path := folder / RANKER_FILE).exists():
        return Finding(Verdict.OK, "The shipped one.", "ranker_sound")
    try:
        RankerModel.load(path)
    except RankerFileError:
        return Finding(
            Verdict.NOTE,
            f"This version cannot use {path}, so the shipped ranker serves instead. "
            "Refit it with `wikitrail train ranker`, then restart the server.",
            "ranker_unusable",
        )
    return Finding(Verdict.OK, "The site's own.", "ranker_sound")


def _meaning(folder: Path) -> Finding:
    if installed_at(folder) is None:
        return Finding(
            Verdict.OK, "The optional sentence model is not installed.", "meaning_absent"
        )
    SentenceModel(folder)
    return Finding(Verdict.OK, f"{REPOSITORY}, used if the library is in English.", "meaning_sound")


def _activity(folder: Path) -> Finding:
    store = folder / files.FILE_NAME
    try:
        if not files.has_store(folder):
            return Finding(
                Verdict.NOTE,
                "None yet. The server makes the store at its first start.",
                "activity_sound",
            )
        with files.inspecting(store) as connection:
            files.refuse_newer(connection, store)
            files.check_sound(connection)
    except sqlite3.Error as error:
        # Unlike damage, this kind comes from the store's surroundings.
        is_outside = isinstance(error, sqlite3.OperationalError)
        cure = "Check the disk and permissions" if is_outside else "Run `wikitrail restore BACKUP`"
        return Finding(
            Verdict.FAULT, f"{store} cannot be read ({error}). {cure}.", "activity_failed"
        )
    return Finding(Verdict.OK, f"Sound, {_megabytes(store.stat().st_size)}.", "activity_sound")


def _disk(folder: Path) -> Finding:
    free = shutil.disk_usage(folder).free
    needed = files.room_needed(sum(path.stat().st_size for path in files.store_files(folder)))
    if free < needed:
        return Finding(
            Verdict.FAULT,
            f"Only {_megabytes(free)} free, and {_megabytes(needed)} is needed. "
            "Move old backups and dumps off this disk.",
            "disk_full",
        )
    return Finding(Verdict.OK, f"{_megabytes(free)} free.", "disk_sound")


def _permissions(folder: Path) -> Finding:
    store_files = files.store_files(folder)
    for path in (folder, *store_files):
        if not os.access(path, os.R_OK | os.W_OK):
            return Finding(
                Verdict.FAULT,
                f"{path} cannot be written. Run this as the server's user, give that user the "
                "folder with `chown -R`, and check that the disk is not read-only.",
                "unwritable",
            )
    for path in store_files if sys.platform != "win32" else ():
        if path.stat().st_mode & 0o007:
            return Finding(
                Verdict.FAULT,
                f"Every user of this computer can open {path}. `chmod 600` it.",
                "exposed",
            )
    return Finding(
        Verdict.OK, "The folder can be written, and the store is private.", "permissions_sound"
    )


def _clock(folder: Path) -> Finding:
    correction = _from_store(folder, correction_in) or 0
    now, readings = time.time() + correction, _from_store(folder, _latest_readings) or []
    shown = f"{'As corrected on the site, it' if correction else 'It'} says {_date(now)}"
    if now < (known := max([EARLIEST_TIME, *readings[:1]])) - _SLACK_SECONDS:
        return Finding(
            Verdict.FAULT,
            f"{shown}, but it has already been {_date(known)}: {_SET_THE_CLOCK}.",
            "clock_behind",
            _date(now),
        )
    for later, earlier in pairwise([now, *readings]):
        if abs(later - earlier) > _LONGEST_HOLIDAY_SECONDS:
            return Finding(
                Verdict.NOTE,
                f"{shown}, after a jump from {_date(earlier)}. If that is wrong, {_SET_THE_CLOCK}.",
                "clock_jumped",
                _date(now),
            )
    return Finding(Verdict.OK, f"{shown}. Compare that with your watch.", "clock_sound", _date(now))


def _latest_readings(store: sqlite3.Connection) -> list[float]:
    sql = "SELECT at FROM clock_readings ORDER BY id DESC LIMIT 100"
    return [at for (at,) in store.execute(sql)]


def _from_store(folder: Path, read: Callable[[sqlite3.Connection], _Found]) -> _Found | None:
    """None if the store cannot be read, which has a check of its own."""
    with suppress(sqlite3.Error, OSError), files.inspecting(folder / files.FILE_NAME) as store:
        return read(store)
    return None


def _address(settings: Settings, port: int) -> Finding:
    listening = network.listeners(port)
    if listening and all(host.is_loopback for host in listening):
        return Finding(
            Verdict.NOTE,
            f"Port {port} is open to this computer only (loopback). Pupils type your proxy's "
            "address; if there is none, serve with --host 0.0.0.0.",
            "loopback",
        )
    chosen = [host for host in listening if not host.is_unspecified and not host.is_loopback]
    hosts = [f"[{host}]" if host.version == 6 else str(host) for host in chosen]
    hosts = hosts or network.classroom_addresses()
    if not hosts:
        return Finding(
            Verdict.NOTE, "This computer is on no network. Connect it to the class's.", "no_network"
        )
    addresses = " or ".join(f"http://{host}:{port}{settings.url_prefix}/" for host in hosts)
    if not listening:
        return Finding(
            Verdict.NOTE,
            f"No server was found on port {port}. Serve with --host 0.0.0.0, "
            f"and pupils type {addresses}",
            "no_server",
        )
    return Finding(Verdict.OK, f"Pupils type {addresses}", "address", addresses)


def _megabytes(size: int) -> str:
    return f"{size / 10**6:,.1f} MB"


def _date(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(moment))
