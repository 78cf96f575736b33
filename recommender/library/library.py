"""Read-only access to a published library."""

import json
import random
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial, wraps
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from cachetools import LRUCache, cached

from recommender.errors import LibraryError, UnknownTitleError
from recommender.levels.model import ReadingLevel, relative_level, shipped_model
from recommender.library import layout, migrations
from recommender.library.indices import Indices
from recommender.library.integrity import check_sizes
from recommender.library.records import Article, ArticleId, Card, Heading, Subject, Target
from recommender.titles import Title, capitalised, fold, fold_accents, tidy

_LONGEST_REMEMBERED = 255
_MAPPED_BYTES = 2**31
_CARDS = "SELECT id, title, summary, picture FROM articles"
_CARDS_OF_SUBJECT = f"{_CARDS} WHERE subject = ? AND NOT is_disambiguation"
_TARGETS = "SELECT id, title, section FROM names JOIN articles ON id = article"
# A class reads the same articles. For all libraries together, and counted in characters.
_LATELY_READ: LRUCache[object, Article] = LRUCache(2_000_000, lambda it: 1000 + len(it.html))

Function = TypeVar("Function", bound=Callable[..., Any])


class Library:
    """Articles and their indices. One instance may be shared between threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.version = folder.name
        self.manifest = layout.Manifest.load(folder)
        self.site = self.manifest.site
        check_sizes(folder, self.manifest)
        self.indices = Indices.open(folder)
        # One connection, opened now, goes on working after a newer library replaces these files.
        uri = f"{(folder / layout.DATABASE).resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        # In kB. The system caches the file once for all processes, so each needs little of its own.
        self._database.execute("PRAGMA cache_size = -256")
        # Mapped, so that workers share its pages, and need no system call to read one.
        self._database.execute(f"PRAGMA mmap_size = {_MAPPED_BYTES}")
        self.is_outdated = self.manifest.format < layout.FORMAT_VERSION
        self._unpack_html, self._unpack_prose = layout.unpack_html, layout.unpack_prose
        if self.is_outdated:
            self._unpack_html, self._unpack_prose = migrations.unpack_html, migrations.unpack_prose
            migrations.present_tables(self._database)
            self.indices = migrations.present_indices(self.indices)
        self._lock = threading.Lock()
        self._identity = object()
        self._subjects = [Subject(*row) for row in self.query("SELECT * FROM subjects ORDER BY id")]
        self._find_again = lru_cache(maxsize=10_000)(self._find)
        # Filled by `library_cache`.
        self.caches: dict[object, Callable[..., Any]] = {}

    @classmethod
    def open(cls, data_dir: Path) -> Self:
        version = layout.current_version(data_dir)
        if version is None:
            raise LibraryError(
                f"There is no library in {data_dir} yet. Build one with `wikitrail index DUMP`, "
                "or try `wikitrail demo`."
            )
        try:
            return cls(layout.libraries_folder(data_dir) / version)
        except (OSError, EOFError, ValueError, KeyError, sqlite3.DatabaseError) as error:
            raise LibraryError(
                f"The library in {data_dir} is damaged or was not copied whole ({error}). "
                "Copy it or index the dump again."
            ) from error

    def __len__(self) -> int:
        return self.manifest.articles

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._database.execute(sql, parameters).fetchall()

    def stream(self, sql: str) -> Iterator[Any]:
        """As `query`, for more rows than would fit in memory."""
        with self._lock:
            cursor = self._database.execute(sql)
        while True:
            with self._lock:
                rows = cursor.fetchmany(1000)
            if not rows:
                return
            yield from rows

    def find(self, title: str) -> Target | None:
        """Follow a title to its article, preferring the spelling closest to the one given."""
        # Anything can be typed as an address, and long ones must not fill the memory.
        return self._find_again(title) if len(title) <= _LONGEST_REMEMBERED else self._find(title)

    def _find(self, title: str) -> Target | None:
        # A lone surrogate, which a command line can hold, is not text that SQLite accepts.
        title = tidy(title.encode(errors="replace").decode())
        rows = self.query(
            f"{_TARGETS} WHERE folded IN (?, ?) "
            "ORDER BY name = ? DESC, name = ? DESC, name = title DESC, prominence DESC LIMIT 1",
            fold(title),
            fold_accents(title),  # as format 1 has it
            title,
            capitalised(title),
        )
        return Target(*rows[0]) if rows else None

    def require(self, title: str) -> Target:
        if (target := self.find(title)) is None:
            raise UnknownTitleError(title)
        return target

    def article(self, article: ArticleId) -> Article:
        return self._read(article)

    @cached(
        _LATELY_READ, key=lambda self, article: (self._identity, article), lock=threading.Lock()
    )
    def _read(self, article: ArticleId) -> Article:
        [(title, summary, subject, fits, is_disambiguation, contents, *texts)] = self.query(
            "SELECT title, summary, subject, fits_subject, is_disambiguation, contents, html, "
            "prose FROM articles JOIN texts ON article = id WHERE id = ?",
            article,
        )
        return Article(
            id=article,
            title=title,
            summary=summary,
            html=self._unpack_html(*texts),
            contents=tuple(Heading(*heading) for heading in json.loads(contents)),
            subject=self._subjects[subject],
            is_disambiguation=bool(is_disambiguation),
            level=self._level(article),
            fits_subject=bool(fits),
        )

    def prose(self, article: ArticleId) -> str:
        [(prose,)] = self.query("SELECT prose FROM texts WHERE article = ?", article)
        return self._unpack_prose(prose)

    def terms(self, words: Iterable[str]) -> dict[str, int]:
        """The term of each folded word that an article uses."""
        sql = "SELECT word, term FROM json_each(?) JOIN words ON word = value"
        return dict(self.query(sql, json.dumps(sorted(words))))

    def cards(self, articles: Iterable[ArticleId]) -> list[Card]:
        """Cards in the order asked for."""
        rows = self.query(
            "SELECT articles.id, title, summary, picture FROM json_each(?) "
            "JOIN articles ON articles.id = value ORDER BY key",
            json.dumps([int(article) for article in articles]),
        )
        return [self._card(*row) for row in rows]

    def subjects(self) -> list[Subject]:
        return [subject for subject in self._subjects if subject.size]

    def subject_articles(self, subject: int, *, offset: int, limit: int) -> list[Card]:
        sql = f"{_CARDS_OF_SUBJECT} ORDER BY sort_key LIMIT ? OFFSET ?"
        return [self._card(*row) for row in self.query(sql, subject, limit, offset)]

    def highlights(self, subject: int, limit: int) -> list[Card]:
        """Good places to start on a subject."""
        sql = f"{_CARDS_OF_SUBJECT} ORDER BY prominence DESC LIMIT ?"
        return [self._card(*row) for row in self.query(sql, subject, limit)]

    def random_article(self, rng: random.Random) -> Card:
        draws = [rng.randrange(len(self)) for _ in range(50)]
        worth_reading = (article for article in draws if self.indices.suggestible[article])
        return self.cards([next(worth_reading, draws[0])])[0]

    def _card(self, article: ArticleId, title: Title, summary: str, picture: str | None) -> Card:
        return Card(article, title, summary, self._level(article), picture)

    def _level(self, article: ArticleId) -> ReadingLevel | None:
        score = self.indices.levels.item(article)
        return shipped_model().level(score) if self.site.is_english else relative_level(score)


def library_cache(maxsize: int) -> Callable[[Function], Function]:
    """As `lru_cache`, for a function whose first argument is a library, which holds the cache."""

    def decorate(function: Function) -> Function:
        @wraps(function)
        def remembered(library: Library, *arguments: object) -> Any:
            if function not in library.caches:
                library.caches[function] = lru_cache(maxsize)(partial(function, library))
            return library.caches[function](*arguments)

        return cast(Function, remembered)

    return decorate
