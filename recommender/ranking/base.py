"""What every ranker is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np

from recommender.graph.navigation import Move, NavigationGraph, navigation_graph
from recommender.library import Library
from recommender.library.arrays import Array
from recommender.library.records import ArticleId
from recommender.titles import Title

# Older moves have decayed to nothing, and leaving them out keeps a long visit as quick as a short.
REMEMBERED_MOVES = 40


@dataclass(frozen=True)
class Trail:
    """A reader's recent moves, matched to a library."""

    moves: Sequence[Move]
    ids: dict[Title, ArticleId]

    @classmethod
    def of(cls, moves: Sequence[Move], library: Library) -> Self:
        """Redirects are followed, and titles that the library lacks are left out."""
        known, ids = [], {}
        for move in moves[-REMEMBERED_MOVES:]:
            title, source = move
            if target := library.find(title):
                origin = library.find(source) if source and source not in ids else None
                found = (target.title, source if source in ids else origin and origin.title)
                known.append(move if move == found else Move(*found))
                ids[target.title] = target.id
        return cls(known, ids)

    @cached_property
    def graph(self) -> NavigationGraph:
        return navigation_graph(self.moves)

    @cached_property
    def latest_first(self) -> list[Title]:
        return list({title: None for title, _ in reversed(self.moves)})

    @property
    def current(self) -> ArticleId:
        return self.ids[self.latest_first[0]]


class Scores(NamedTuple):
    articles: Array
    values: Array
    # `support[p, a]` is how strongly `pages[p]`, a page of the trail, speaks for `articles[a]`.
    pages: Sequence[Title]
    support: Array


class Ranker(Protocol):
    def __call__(self, trail: Trail) -> Scores:
        """Score candidates for a trail of at least one page. They may include pages read."""


def side_by_side(rows: Sequence[tuple[Array, Array]]) -> tuple[Array, Array]:
    """The articles in any of these sparse rows, and a dense rows × articles table of values."""
    if len(rows) == 1:
        [(columns, values)] = rows
        order = columns.argsort()
        return columns.take(order), values.take(order, 0).astype(np.float32)[None]
    # Several times as quick as `np.unique`, on so few.
    articles = np.concatenate([columns for columns, _ in rows])
    articles.sort()
    is_first = np.ones(len(articles), bool)
    is_first[1:] = articles[1:] != articles[:-1]
    articles = articles[is_first]
    table = np.zeros((len(rows), len(articles), *rows[0][1].shape[1:]), np.float32)
    for line, (columns, values) in zip(table, rows, strict=True):
        line[articles.searchsorted(columns)] = values
    return articles, table
