"""A Kiwix archive read as it is, in place of the library that is still being built from it.

Nothing here scans the archive. An article's id is the number of its entry.
"""

import random
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from app.books.archive_entries import Entries
from indexer.html.picture import lead_picture
from indexer.html.plain import plain_text
from indexer.html.published import ArchiveLinks, render_html
from indexer.pages import Document, Kind, Page
from indexer.sources.zim import ZimArchive
from recommender.library import Library, layout
from recommender.library.media import Media, article_count
from recommender.library.records import Article, ArticleId, Card, Site, Subject, Target
from recommender.titles import fold, tidy

_NO_SUBJECT = Subject(0, "", 0)
_MOST_REDIRECTS = 5
_LONGEST_TITLE = 255
_DRAWS = 50
# Lists render only this much of an article, or its whole lead if that is longer.
_OPENING_CHARACTERS = 20_000


class ArchiveLibrary(Library):
    """Has articles and titles. Its tables are empty, and it has no `indices` or `manifest`."""

    def __init__(self, path: Path, folder: Path) -> None:
        self._source = ZimArchive(path)
        self.entries = Entries(self._source.path)
        self._articles = article_count(self.entries.archive)
        self.folder = folder
        self.version = f"archive-{self._source.key}"
        self.site = self._source.site
        self.media = _Media(folder, self._source.key, path)
        self.is_outdated = False
        self.caches = {}
        self._subjects = []
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.executescript(layout.SCHEMA)
        self._lock = threading.Lock()
        self._find_again = lru_cache(maxsize=10_000)(self._find)
        self._page = lru_cache(maxsize=10_000)(self._read_page)
        self._document = lru_cache(maxsize=32)(self._render)
        self.opening = lru_cache(maxsize=256)(self._render_opening)

    def __len__(self) -> int:
        return self._articles

    def _find(self, title: str) -> Target | None:
        title = tidy(title.encode(errors="replace").decode())
        if not 0 < len(title) <= _LONGEST_TITLE:
            return None
        alike = (
            entry.number for entry in self.entries.suggested(title) if entry.is_called(fold(title))
        )
        numbers = chain(self.entries.spelled_like(title), alike)
        return next(filter(None, map(self.target, numbers)), None)

    def target(self, entry: int) -> Target | None:
        """The article that an entry is or redirects to, if any."""
        section = ""
        for _ in range(_MOST_REDIRECTS):
            page = self._page(entry)
            if page and page.kind is Kind.ARTICLE:
                return Target(entry, page.title, section)
            if not page or page.kind is not Kind.REDIRECT:
                break
            section = section or page.section
            if (following := self._titled(page.text)) is None:
                break
            entry = following
        return None

    def article(self, article: ArticleId) -> Article:
        document = self._document(article)
        return Article(
            id=article,
            title=self._article_page(article).title,
            summary=document.summary,
            html=document.html,
            contents=document.contents,
            subject=_NO_SUBJECT,
            is_disambiguation=document.is_disambiguation,
            level=None,
            fits_subject=False,
        )

    def prose(self, article: ArticleId) -> str:
        return self._document(article).prose

    def cards(self, articles: Iterable[ArticleId]) -> list[Card]:
        return [
            Card(article, self.title(article), opening.summary, None, lead_picture(opening.html))
            for article in articles
            for opening in [self.opening(article)]
        ]

    def title(self, article: ArticleId) -> str:
        return self._article_page(article).title

    def random_article(self, rng: random.Random) -> Card:
        return self.cards([next(self.drawn(rng))])[0]

    def drawn(self, rng: random.Random) -> Iterator[ArticleId]:
        """Some articles at random, with those that only point to others last."""
        pointers = []
        for target in filter(None, map(self.target, self.entries.drawn(rng, _DRAWS))):
            if self.opening(target.id).is_disambiguation:
                pointers.append(target.id)
            else:
                yield target.id
        yield from pointers

    def _linked(self, title: str) -> Target | None:
        """By the directory alone where it can: unpacking every linked page would take seconds."""
        if not (entry := self.entries.linked(title)):
            return None
        if ":" in title:  # Only its text tells a portal or a category from an article.
            return self.target(entry.number)
        return Target(entry.number, self._source.linked_title("", quote(entry.path)) or title)

    def _titled(self, title: str) -> int | None:
        """The entry that the indexer would give exactly this title."""
        pages = ((entry, self._page(entry)) for entry in self.entries.spelled(title))
        return next((entry for entry, page in pages if page and page.title == title), None)

    def _read_page(self, entry: int) -> Page | None:
        pages = self._source.part(range(entry, entry + 1))
        return next((page for page in pages if page.kind in (Kind.ARTICLE, Kind.REDIRECT)), None)

    def _article_page(self, article: ArticleId) -> Page:
        if not (page := self._page(article)):
            raise KeyError(article)
        return page

    def _render_opening(self, article: ArticleId) -> Document:
        return self._render(article, whole=False)

    def _render(self, article: ArticleId, *, whole: bool = True) -> Document:
        page = self._article_page(article)
        entry = page.text.partition("/")[2]
        html = self._source.html(entry)
        if not whole and (end := html.find("<h2", _OPENING_CHARACTERS)) > 0:
            html = html[:end]
        wiki = _Wiki(self.site, self._linked if whole else lambda _: None)
        links = ArchiveLinks(wiki, self._source, entry)
        is_index = self._source.is_main_page(entry)
        page = page._replace(text=html)
        # As in a build, whatever goes wrong with one page costs only its layout.
        with suppress(Exception):
            return render_html(page, links, is_index=is_index)
        return plain_text(page)


@dataclass(frozen=True)
class _Wiki:
    site: Site
    resolver: Callable[[str], Target | None]

    def resolve(self, title: str) -> Target | None:
        return self.resolver(title)

    def template(self, name: str) -> None:
        """An archive's pages are already expanded."""


class _Media(Media):
    """Serves from one archive, which no library lists yet."""

    def __init__(self, folder: Path, key: str, archive: Path) -> None:
        self._folder, self._originals, self._archives = folder, {key: archive}, {}
        self._open(key)
