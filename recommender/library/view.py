"""Hiding articles: naming sets of them, and a library as it looks without them."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np
from rapidfuzz import process, utils

from recommender.library.arrays import Array
from recommender.library.library import Library
from recommender.library.media import MEDIA_PATH
from recommender.library.records import Article, ArticleId, Card, Subject, Target
from recommender.titles import Title, fold, tidy

_CATEGORY_NAMESPACE = 14
_LEAST_LIKENESS = 75
# UNION drops what it has met before, so a cycle of categories ends.
_IN_CATEGORY = """
    WITH RECURSIVE below (category) AS (
        VALUES (?) UNION SELECT child FROM subcategories JOIN below ON parent = category
    )
    SELECT article FROM below CROSS JOIN category_articles USING (category)
"""
_IN_SUBJECT = "FROM articles WHERE subject IN (SELECT id FROM subjects WHERE name = ?)"
_NAMED = "SELECT article FROM json_each(?) JOIN names ON name = value"
_CATEGORIES = (
    "SELECT DISTINCT category FROM category_articles UNION SELECT parent FROM subcategories"
)

_HIDDEN = """
    SELECT title, subject, is_disambiguation FROM json_each(?) JOIN articles ON articles.id = value
"""
_LISTED = "SELECT id FROM articles WHERE subject = ? AND NOT is_disambiguation ORDER BY"
_MEDIA = re.compile(f' src="({MEDIA_PATH}[^"]+)"')


class Kind(StrEnum):
    ARTICLE = "article"
    CATEGORY = "category"
    SUBJECT = "subject"
    # The titles of a category or subject of another library.
    TITLES = "titles"


class Selection(NamedTuple):
    kind: Kind
    name: str
    # A subject's titles as JSON, because another library may group its articles differently.
    members: str = "[]"

    def articles(self, library: Library) -> set[ArticleId]:
        if self.kind is Kind.ARTICLE:
            return {target.id} if (target := library.find(self.name)) else set()
        if self.kind is Kind.TITLES:
            return {target.id for target in map(library.find, json.loads(self.members)) if target}
        if self.kind is Kind.CATEGORY:
            rows = library.query(_IN_CATEGORY, self.name)
        else:
            rows = library.query(f"SELECT id {_IN_SUBJECT} UNION {_NAMED}", self.name, self.members)
        return {article for (article,) in rows}

    def titles(self, library: Library) -> list[Title]:
        return [card.title for card in library.cards(sorted(self.articles(library)))]


def select_titles(name: str, titles: list[Title]) -> Selection:
    return Selection(Kind.TITLES, name, json.dumps(titles, ensure_ascii=False))


def select_subject(library: Library, name: str) -> Selection:
    titles = [title for (title,) in library.query(f"SELECT title {_IN_SUBJECT}", name)]
    return Selection(Kind.SUBJECT, name, json.dumps(titles, ensure_ascii=False))


def categories_like(library: Library, typed: str, limit: int) -> list[str]:
    """The categories closest in name to this, with or without its "Category:" prefix."""
    prefix, _, rest = typed.partition(":")
    namespaces = {"category": _CATEGORY_NAMESPACE, **library.site.namespaces}
    name = tidy(rest if namespaces.get(prefix.lower()) == _CATEGORY_NAMESPACE else typed)
    matches = process.extract(
        name,
        [category for (category,) in library.query(_CATEGORIES)],
        processor=lambda text: utils.default_process(fold(text)),
        limit=limit,
        score_cutoff=_LEAST_LIKENESS,
    )
    return [category for category, _, _ in matches]


class View:
    """Answers as `Library` would if it lacked the hidden articles. Costly to make; keep it."""

    def __init__(self, library: Library, hidden: Iterable[ArticleId]) -> None:
        self._library = library
        self.hidden = frozenset(hidden)
        rows = library.query(_HIDDEN, json.dumps(list(self.hidden)))
        self.hidden_titles: frozenset[Title] = frozenset(title for title, _, _ in rows)
        self._losses = Counter(subject for _, subject, is_unlisted in rows if not is_unlisted)
        self._listed = cache(self._list)
        self._media_of = lru_cache(maxsize=64)(self._find_media)
        self._subjects = {subject.id: self._reduced(subject) for subject in library.subjects()}

    def __len__(self) -> int:
        return len(self._library) - len(self.hidden)

    def find(self, title: str) -> Target | None:
        target = self._library.find(title)
        return None if target is None or target.id in self.hidden else target

    def hides(self, title: str) -> bool:
        return bool(self.hidden and self._library.find(title) and not self.find(title))

    def hides_media(self, path: str, shown_in: str | None) -> bool:
        """Whether a hidden article has this picture or sound. A visible one may still show it."""
        if not self.hidden:
            return False
        # Asked first, since it reads one article and the other reads every hidden one.
        if shown_in and (target := self.find(shown_in)) and path in self._media_of(target.id):
            return False
        return path in self._hidden_media

    def article(self, article: ArticleId) -> Article:
        found = self._library.article(article)
        subject = self._subjects.get(found.subject.id, found.subject)
        if subject == found.subject:
            return found
        # An article was fitted to its subject's own name, not to one that stands in for it.
        fits = found.fits_subject and subject.name == found.subject.name
        return replace(found, subject=subject, fits_subject=fits)

    def subjects(self) -> list[Subject]:
        return [subject for subject in self._subjects.values() if subject.size]

    def subject_articles(self, subject: int, *, offset: int, limit: int) -> list[Card]:
        if subject not in self._losses:
            return self._library.subject_articles(subject, offset=offset, limit=limit)
        return self._library.cards(self._listed(subject, "sort_key")[offset : offset + limit])

    def highlights(self, subject: int, limit: int) -> list[Card]:
        if subject not in self._losses:
            return self._library.highlights(subject, limit)
        return self._library.cards(self._listed(subject, "prominence DESC")[:limit])

    def random_article(self, rng: random.Random) -> Card | None:
        """None if everything is hidden."""
        if not self.hidden:
            return self._library.random_article(rng)
        return self._library.cards([rng.choice(self._worth_reading)])[0] if len(self) else None

    @cached_property
    def _worth_reading(self) -> Array:
        visible = np.delete(np.arange(len(self._library)), list(self.hidden))
        suggestible: Array = visible[self._library.indices.suggestible[visible]]
        return suggestible if len(suggestible) else visible

    @cached_property
    def _hidden_media(self) -> frozenset[str]:
        return frozenset(path for article in self.hidden for path in self._find_media(article))

    def _find_media(self, article: ArticleId) -> frozenset[str]:
        return frozenset(map(unquote, _MEDIA.findall(self._library.article(article).html)))

    def _list(self, subject: int, order: str) -> Array:
        rows = self._library.query(f"{_LISTED} {order}", subject)
        return np.array([article for (article,) in rows if article not in self.hidden], np.int32)

    def _reduced(self, subject: Subject) -> Subject:
        name = subject.name
        # A cluster goes by an article's title, or in format 1 by two, which may be hidden.
        if subject.id in self._losses and name.endswith("…"):
            parts = name.removesuffix("…").split(", ")
            runs = (", ".join(run) for at in range(len(parts)) for run in (parts[:at], parts[at:]))
            if not self.hidden_titles.isdisjoint(runs):
                name = "".join(card.title for card in self.highlights(subject.id, 1)) + "…"
        return Subject(subject.id, name, subject.size - self._losses[subject.id])
