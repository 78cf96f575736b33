"""The staged pages, as renderers and later stages read them."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from indexer.pages import Kind, Markup, Page
from recommender.library.records import ArticleId, Site, Target
from recommender.titles import capitalised, tidy

_BATCH_CHARACTERS = 2_500_000
_BATCH_ARTICLES = 1_000


class Batch(NamedTuple):
    """The articles that one task handles: `start` up to, but without, `end`."""

    start: ArticleId
    end: ArticleId


class StagedWiki:
    def __init__(self, path: Path, site: Site) -> None:
        self.site = site
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        self._resolve = lru_cache(maxsize=50_000)(self._look_up)

    def close(self) -> None:
        self._database.close()

    def resolve(self, title: str) -> Target | None:
        return self._resolve(title)

    def _look_up(self, title: str) -> Target | None:
        title = tidy(title)
        for name in dict.fromkeys((title, capitalised(title))):
            if row := self._database.execute(
                "SELECT id, title, section FROM names JOIN articles ON id = article WHERE name = ?",
                (name,),
            ).fetchone():
                return Target(*row)
        return None

    def template(self, name: str) -> str | None:
        row = self._database.execute(
            "SELECT text FROM pages WHERE kind = 'template' AND title IN (?, ?)",
            (tidy(name), capitalised(tidy(name))),
        ).fetchone()
        return row[0] if row else None

    def articles(self, batch: Batch) -> Iterator[Page]:
        for title, text, markup, categories in self._database.execute(
            "SELECT articles.title, text, markup, categories "
            "FROM articles JOIN pages ON pages.rowid = page WHERE id >= ? AND id < ? ORDER BY id",
            batch,
        ):
            yield Page(Kind.ARTICLE, title, text, Markup(markup), tuple(categories.splitlines()))

    def archives(self) -> dict[str, Path]:
        return {key: Path(path) for key, path in self._database.execute("SELECT * FROM archives")}

    def categories(self) -> Iterator[Page]:
        sql = "SELECT title, text, categories FROM pages WHERE kind = 'category'"
        for title, text, categories in self._database.execute(sql):
            yield Page(Kind.CATEGORY, title, text, categories=tuple(categories.splitlines()))

    def names(self) -> Iterator[tuple[str, ArticleId, str]]:
        return self._database.execute("SELECT name, article, section FROM names")

    def batches(self) -> list[Batch]:
        """Runs of articles, each small enough to hold in memory."""
        batches, start, end, characters = [], 0, 0, 0
        for end, size in self._database.execute("SELECT id + 1, size FROM articles ORDER BY id"):
            characters += size
            if characters >= _BATCH_CHARACTERS or end - start >= _BATCH_ARTICLES:
                batches.append(Batch(start, end))
                start, characters = end, 0
        return [*batches, Batch(start, end)] if end > start else batches
