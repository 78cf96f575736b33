"""Keeps the newest usable library of each book open."""

import gc
import logging
import os
import sqlite3
import threading
import time
import weakref
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self, cast

from flask import abort, current_app, g, request
from werkzeug.exceptions import ServiceUnavailable

from app.books.catalogue import (
    DESCRIPTION,
    FIRST,
    Book,
    BookId,
    books_in,
    find_book,
    later_books_folder,
    places_in,
)
from app.books.meaning import SharedModel
from app.books.watching import Watch
from app.core.addresses import requested_book
from app.core.services import per_request
from evaluation.studies.copying import CopyFinder
from recommender.errors import WikitrailError
from recommender.library import Library, current_version, layout
from recommender.ranking.model import RankerModel
from recommender.ranking.recommender import Recommender
from recommender.search import Searcher

logger = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 2
# A busy server looks at a library's many files no more often than this.
_FILES_EVERY_SECONDS = 0.05
# A copy goes from file to file, so a library that looks whole may be about to lose the next.
_SETTLING_SECONDS = 1
# What opening half-copied or damaged files may raise.
_UNOPENABLE = (WikitrailError, OSError, EOFError, ValueError, KeyError, TypeError, sqlite3.Error)


class NoBookError(ServiceUnavailable):
    """The page needs a book that cannot be read just now, or there is none."""


class Problem(StrEnum):
    # Its published library cannot be opened, and an earlier one is being served.
    PREVIOUS = "previous"
    # Its files were written to while open. It returns once they are whole and left alone.
    OVERWRITTEN = "overwritten"
    UNOPENABLE = "unopenable"


@dataclass(frozen=True)
class OpenBook:
    """One version of a book's library, with the tools that read it."""

    id: BookId
    library: Library
    recommender: Recommender
    searcher: Searcher
    copy_finder: CopyFinder
    title: str
    # False while its Kiwix archive is read directly, without subjects or suggestions.
    is_built: bool = True

    @classmethod
    def open(
        cls,
        data_dir: Path,
        meaning: SharedModel | None = None,
        book: Book | None = None,
        version: Path | None = None,
    ) -> Self:
        """The main book in its published version, unless others are named."""
        book = book or find_book(data_dir)
        description = book.description()
        title = description.get("title")
        if not (version or book.has_library) and (archive := description.get("archive")):
            from app.books.archive_tools import open_unbuilt

            tools = open_unbuilt(Path(archive), book.folder)
            return cls(book.id, *tools, title or tools[0].site.name, is_built=False)
        library = Library(version) if version else Library.open(book.folder)
        recommender = Recommender(library, RankerModel.for_site(data_dir))
        if meaning and library.site.is_english:
            meaning.load()
        searcher = Searcher(library, meaning if library.site.is_english else None)
        title = title or library.site.name
        return cls(book.id, library, recommender, searcher, CopyFinder(library), title)


class _Place:
    """Follows one book's files, and holds whichever version of it can safely be read."""

    def __init__(self, data_dir: Path, meaning: SharedModel, book: Book) -> None:
        self._data_dir, self._meaning, self._book = data_dir, meaning, book
        self.open: OpenBook | None = None
        self.problem: Problem | None = None
        # The library's folder, or the archive, that is open.
        self._source: Path | None = None
        self._open_files = self._wanted_files = Watch(())

    def needs_refreshing(self) -> bool:
        if self.problem is Problem.OVERWRITTEN:
            return True
        return self._open_files.is_overwritten() or (
            self.problem is not None and self._wanted_files.has_changed()
        )

    def refresh(self) -> None:
        wanted = self._wanted()
        if self._open_files.is_overwritten():
            # Reading a mapped file beyond its new end would kill the process.
            logger.warning("The book %s is closed while its files are copied over.", self._book.id)
            self.open, self._source, self.problem = None, None, Problem.OVERWRITTEN
            self._open_files, self._wanted_files = Watch(()), _watch_over(wanted)
        elif self.problem is Problem.OVERWRITTEN and self._wanted_files.has_changed():
            self._wanted_files = _watch_over(wanted)
        elif self.problem is Problem.OVERWRITTEN and self._wanted_files.age < _SETTLING_SECONDS:
            pass
        elif wanted is None or wanted == self._source:
            self.problem = None
        else:
            self._open(wanted)

    def _wanted(self) -> Path | None:
        if (version := current_version(self._book.folder)) is not None:
            return layout.libraries_folder(self._book.folder) / (version or "none")
        archive = self._book.description().get("archive")
        return Path(archive) if archive else None

    def _open(self, wanted: Path) -> None:
        self._wanted_files = _watch_over(wanted)
        try:
            self._take(wanted)
        except _UNOPENABLE as error:
            # After a restart too, `current` may name a folder that has not arrived yet.
            for other in layout.libraries_folder(self._book.folder).glob(
                f"[!.]*/{layout.MANIFEST}"
            ):
                if self.open is None and other.parent != wanted:
                    with suppress(*_UNOPENABLE):
                        self._take(other.parent, version=other.parent)
            problem = Problem.PREVIOUS if self.open else Problem.UNOPENABLE
            if problem is not self.problem:
                outcome = "keeps its previous library" if self.open else "cannot be read"
                logger.warning("The book %s %s. %s", self._book.id, outcome, error)
            self.problem = problem
        else:
            self.problem = None

    def _take(self, source: Path, version: Path | None = None) -> None:
        # Archives beside a library are watched by `Media`, and lose it only its pictures.
        files = Watch([source] if source.is_file() else source.glob("*.[!z]*"))
        self.open = OpenBook.open(self._data_dir, self._meaning, self._book, version)
        self._source, self._open_files = source, files


def _watch_over(source: Path | None) -> Watch:
    return Watch([source, *source.glob("*")] if source else ())


class Registry:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir.absolute()
        # A new site starts with no book.
        data_dir.mkdir(parents=True, exist_ok=True)
        self._meaning = SharedModel(data_dir)
        self._places: dict[BookId, _Place] = {}
        self._books: dict[BookId, OpenBook] = {}
        self._retired: weakref.WeakSet[Library] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._files_seen_at = 0.0
        self._refresh()

    def books(self) -> dict[BookId, OpenBook]:
        """Those that can be read, in their order."""
        if self._catalogue.has_changed() or self._files_need_attention():
            with self._lock:
                self._files_seen_at = 0
                if self._catalogue.has_changed() or self._files_need_attention():
                    self._refresh()
        return self._books

    def newest(self) -> OpenBook:
        """The main book."""
        return next(iter(self.books().values()))

    def listed(self) -> list[BookId]:
        """Every book, readable or not, the main one first."""
        return list(self._places)

    def problems(self) -> dict[BookId, Problem]:
        self.books()
        return {book: place.problem for book, place in self._places.items() if place.problem}

    def keep_fresh(self) -> None:
        """Let go of a replaced library even while nobody reads, in this process and its forks."""
        self._start_watching()
        if hasattr(os, "register_at_fork"):
            release = self._lock.release
            os.register_at_fork(
                before=self._lock.acquire, after_in_parent=release, after_in_child=release
            )
            os.register_at_fork(after_in_child=self._start_watching)

    def _start_watching(self) -> None:
        threading.Thread(target=self._watch, name="registry", daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)
            with suppress(OSError):
                self.books()
            if self._retired:
                # A library and its caches refer to each other, so only a collection frees them.
                with self._lock:
                    # `begin_serving` froze it, along with everything else.
                    gc.unfreeze()
                    gc.collect()
                    gc.freeze()

    def _files_need_attention(self) -> bool:
        if (now := time.monotonic()) - self._files_seen_at < _FILES_EVERY_SECONDS:
            return False
        if any(place.needs_refreshing() for place in self._places.values()):
            return True
        self._files_seen_at = now
        return False

    def _refresh(self) -> None:
        # Before reading anything, so that a change made meanwhile is noticed next time.
        catalogue = Watch(
            [later_books_folder(self._data_dir)]
            + [
                path
                for book in places_in(self._data_dir)
                for path in (layout.pointer_file(book.folder), book.folder / DESCRIPTION)
            ]
        )
        places = {
            book.id: self._places.get(book.id) or _Place(self._data_dir, self._meaning, book)
            for book in books_in(self._data_dir)
        }
        for place in places.values():
            place.refresh()
        books = {book: place.open for book, place in places.items() if place.open}
        self._retired.update(
            old.library for book, old in self._books.items() if books.get(book) is not old
        )
        self._places, self._books, self._catalogue = places, books, catalogue


def current_registry() -> Registry:
    return cast(Registry, current_app.extensions["registry"])


@per_request
def open_books() -> dict[BookId, OpenBook]:
    """Main book first. The same versions throughout a request, whatever is published meanwhile."""
    if "books" not in g:
        g.books = current_registry().books()
    return cast(dict[BookId, OpenBook], g.books)


@per_request
def open_book(book: BookId | None = None) -> OpenBook:
    """The book named here, else the one that the address names, else the main book."""
    books = open_books()
    if found := books.get(book or requested_book() or ""):
        return found
    if not books or book in current_registry().listed():
        raise NoBookError
    return abort(404) if book else next(iter(books.values()))


@per_request
def book_root(book: BookId | None = None) -> str:
    """What a book's addresses begin with, the site's sub-path included."""
    main = next(iter(current_registry().listed()), FIRST)
    book = book or (open_book().id if open_books() else main)
    return request.script_root + ("" if book == main else f"/books/{book}")
