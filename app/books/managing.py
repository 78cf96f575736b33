"""Adds, updates and removes books. The slow part, building a library, is left to a job."""

import re
import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from app.books.catalogue import (
    DESCRIPTION,
    FIRST,
    Book,
    BookId,
    book_at,
    books_in,
    find_book,
    later_books_folder,
)
from app.books.identity import Wiki, checked_archive, is_archive, wiki_of_archive, wiki_of_book
from app.core.database import Database
from app.core.jobs import Job, JobQueue, Progress, State, unwatched
from app.core.store_files import FILE_NAME
from indexer.runtime.room import MARGIN_BYTES, bytes_in, room_in, room_to_build
from recommender.errors import WikitrailError
from recommender.files import sync
from recommender.library import layout
from recommender.library.media import article_count

# In the order in which they happen to a book.
_JOBS = ("copy", "build", "upgrade")
# Even from a slow stick, this much is copied in about two seconds.
_COPIED_AT_ONCE_BYTES = 40_000_000
_CHUNK_BYTES = 1 << 22
# A source's text, against its file. An archive may be mostly pictures, so it has a limit too.
_UNPACKED, _ARTICLE_TEXT_BYTES = 2, 20_000
_STOPPING_SECONDS = 10
_LONGEST_ID = 48


class BookError(WikitrailError):
    """A book cannot be added or removed, and nothing has changed."""


class NoRoomError(BookError):
    def __init__(self, needed: int, free: int) -> None:
        super().__init__(
            f"This book needs {needed / 10**6:,.0f} MB, and only {free / 10**6:,.0f} MB is free. "
            "Free some, or remove another book."
        )
        self.needed, self.free = needed, free


class OlderEditionError(BookError):
    def __init__(self, book: BookId, held: str, offered: str) -> None:
        super().__init__(
            f"The book {book!r} is the edition of {held}, and this one is older ({offered}). "
            f"To go back to it, run `wikitrail books remove {book}` first."
        )


def add_book(data_dir: Path, paths: Sequence[Path], wiki: Wiki | None = None) -> Book:
    """Add the files of one wiki, or update its book, and queue the build.

    A Kiwix archive can be read when this returns. Only the indexer can tell which `wiki` a dump
    holds, so a page adds one by submitting the job "add", with `paths`.
    """
    if wiki is None:
        wikis = [wiki_of_archive(path) for path in paths]
        if len({each.wiki for each in wikis}) != 1:
            raise BookError("These archives hold different wikis. Add them one at a time.")
        wiki = max(wikis, key=lambda each: each.date)
    book = enter_book(data_dir, paths, wiki)
    queue = JobQueue(Database(data_dir), detached=True)
    if sum(file.stat().st_size for file in _files_of(paths)) <= _COPIED_AT_ONCE_BYTES:
        copy_sources(data_dir, book)
    else:
        # Apart from the build, which may wait for hours behind another book's.
        queue.submit("copy", book=book.id)
    queue.submit("build", book=book.id)
    return book


def enter_book(data_dir: Path, paths: Sequence[Path], wiki: Wiki, *, copying: bool = True) -> Book:
    """Find or make the wiki's book, and note the files from which it is to be built."""
    with _catalogue_lock(data_dir):
        book, number = _place_for(data_dir, wiki)
        held = wiki_of_book(book)
        if held and wiki.date and wiki.date < held.date:
            raise OlderEditionError(book.id, held.date, wiki.date)
        _check_room(data_dir, book, paths, copying)
        stop_work(data_dir, book.id)
        sources = [str(path.absolute()) for path in paths]
        archive = sources[0] if is_archive(paths[0]) else None
        # The date is that of the edition that readers get.
        known = wiki._replace(date=held.date) if held and book.has_library else wiki
        book.describe(number=number, **known._asdict(), sources=sources, archive=archive)
    return book


def remove_book(data_dir: Path, book_id: BookId) -> None:
    """Delete its files. Its records stay, and its id is kept for the same wiki's return."""
    book = find_book(data_dir, book_id)
    with _catalogue_lock(data_dir):
        stop_work(data_dir, book.id)
        wiki = wiki_of_book(book) or Wiki("")
        _removed(data_dir, book.id).describe(wiki=wiki.wiki)
        discard(book)


def discard(book: Book) -> None:
    # These first, so that a server lets go of the book and never sees half of one.
    layout.pointer_file(book.folder).unlink(missing_ok=True)
    (book.folder / DESCRIPTION).unlink(missing_ok=True)
    own = (layout.libraries_folder(book.folder), copies_folder(book))
    for folder in own if book.id == FIRST else (book.folder,):
        shutil.rmtree(folder, ignore_errors=True)


def work_on(database: Database, book: BookId) -> Job | None:
    """The job that is preparing a book, or else the last one that was asked to."""
    queue = JobQueue(database, detached=True)
    jobs = [job for kind in _JOBS if (job := queue.latest(kind, book=book))]
    under_way = (job for job in jobs if job.is_under_way)
    return next(under_way, None) or max(jobs, key=lambda job: job.id, default=None)


def stop_work(data_dir: Path, book: BookId) -> None:
    """Cancel a book's jobs, and wait for them to end. Whatever could be read still can."""
    if (data_dir / FILE_NAME).exists():
        queue = JobQueue(Database(data_dir), detached=True)
        jobs = [job for kind in _JOBS if (job := queue.latest(kind, book=book))]
        was_running = any(job.state is State.RUNNING for job in jobs)
        for job in jobs:
            queue.update(job, State.CANCELLED)
    else:
        was_running = False
    libraries = layout.libraries_folder(book_at(data_dir, book).folder)
    try:
        for lock in libraries.glob(".*lock"):
            with FileLock(lock, timeout=_STOPPING_SECONDS if was_running else 1):
                pass
    except Timeout:
        raise BookError(f"Another build is running in {libraries.parent}.") from None


def copies_folder(book: Book) -> Path:
    return book.folder / ".sources"


def copy_sources(data_dir: Path, book: Book, progress: Progress = unwatched) -> list[Path]:
    """Bring a book's sources into its folder, so that it outlives the stick that they came on."""
    with FileLock(layout.libraries_folder(book.folder) / ".copy-lock"):
        description = book.description()
        sources = [Path(source) for source in description.get("sources", ())]
        folder = copies_folder(book).absolute()
        downloads = data_dir.absolute() / "downloads"
        if all(source.parent.parent in (folder, downloads) for source in sources):
            return sources
        files = _files_of(sources)
        copies = {file: _place_of_copy(folder, source, file) for file, source in files.items()}
        done, total = 0, sum(file.stat().st_size for file in files)
        for file, copy in copies.items():
            if copy.exists():
                continue
            copy.parent.mkdir(parents=True, exist_ok=True)
            unfinished = folder / "unfinished"
            with file.open("rb") as reading, unfinished.open("wb") as writing:
                while chunk := reading.read(_CHUNK_BYTES):
                    done += writing.write(chunk)
                    progress("copying", done=done, total=total)
            sync(unfinished)
            unfinished.replace(copy)
        sources = [copies[source] for source in sources]
        archive = str(sources[0]) if "archive" in description else None
        book.describe(sources=list(map(str, sources)), archive=archive)
        return sources


def copy(database: Database, progress: Progress, book: BookId) -> None:
    """The job. Its code is "copying", with `done` of `total` bytes."""
    copy_sources(database.path.parent, find_book(database.path.parent, book), progress)


def _place_of_copy(folder: Path, source: Path, file: Path) -> Path:
    """The same for the same file, so that adding it again resumes its build."""
    status = source.stat()
    return folder / f"{status.st_size}-{status.st_mtime_ns}" / file.name


def _files_of(sources: Sequence[Path]) -> dict[Path, Path]:
    """Each file with its source. A split archive, NAME.zimaa, goes on in NAME.zimab and so on."""
    return {
        file: source
        for source in sources
        for file in (
            sorted(each for each in source.parent.glob("*.zim??") if each.stem == source.stem)
            if source.suffix == ".zimaa"
            else [source]
        )
    }


def _check_room(data_dir: Path, book: Book, paths: Sequence[Path], copying: bool) -> None:
    """For a dump this is the least that it may need. The build checks again after reading it."""
    needed = MARGIN_BYTES
    for path in paths:
        size = sum(file.stat().st_size for file in _files_of([path]))
        articles, text = 0, _UNPACKED * size
        if is_archive(path):
            articles = article_count(checked_archive(path))
            text = min(text, _ARTICLE_TEXT_BYTES * articles)
        needed += room_to_build(articles, text) + (size if copying else 0)
    free = room_in(layout.libraries_folder(book.folder)) + bytes_in(copies_folder(book))
    if free < needed:
        raise NoRoomError(needed, free)


def _place_for(data_dir: Path, wiki: Wiki) -> tuple[Book, int]:
    """The book that is or was this wiki's, or else a new one, and its number."""
    books = books_in(data_dir)
    last = max((book.description().get("number", 0) for book in books), default=-1)
    removed = [_removed(data_dir, path.name) for path in _removed(data_dir, "").folder.glob("*")]
    owners = {book.id: held.wiki for book in (*removed, *books) if (held := wiki_of_book(book))}
    stem = re.sub(r"[^a-z0-9]+", "-", re.sub(r"-(org|dump)\b", "", wiki.wiki))[:_LONGEST_ID].strip(
        "-"
    )
    stem = stem or "book"
    if not (name := next((name for name, key in owners.items() if wiki.is_edition_of(key)), None)):
        # A library too damaged to be recognised is replaced only if it is the only one.
        taken = owners.keys() | ({book.id for book in books} if len(books) > 1 else set())
        names = (FIRST if n == 0 else stem if n == 1 else f"{stem}-{n}" for n in count())
        name = next(name for name in names if name not in taken)
    book = book_at(data_dir, name)
    return book, book.description().get("number", 0 if name == FIRST else last + 1)


def _removed(data_dir: Path, book: BookId) -> Book:
    return Book(book, later_books_folder(data_dir) / ".removed" / book)


def _catalogue_lock(data_dir: Path) -> BaseFileLock:
    return FileLock(data_dir / ".books.lock")
