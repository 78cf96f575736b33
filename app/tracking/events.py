"""What can happen in a visit, and what a reader has read so far. An event's fields are its columns.

`page` is a random name for one view of a page. It ties a view to the suggestions shown
beside it, and those to the clicks on them.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from recommender.graph.navigation import Move
from recommender.titles import Title

IDLE_SECONDS = 30 * 60
# Only this many of the latest moves form the graph, so a long visit costs no more to serve.
RECENT_MOVES = 100
# The home page continues from this many visits.
RECENT_VISITS = 3
# This many pages of a pupil's previous visit may steer a new one, for its first few moves.
CARRIED_PAGES = 10
CARRIED_MOVES = 3
# Only this many of the latest queries say how the reader searches.
RECENT_QUERIES = 10


class Arrival(StrEnum):
    """How a reader came to an article."""

    DIRECT = "direct"
    LINK = "link"
    SUGGESTION = "suggestion"
    SEARCH = "search"
    INDEX = "index"
    RANDOM = "random"
    TRAIL = "trail"
    BACK = "back"
    FORWARD = "forward"


@dataclass(frozen=True)
class View:
    """A move to an article: a vertex of the navigation graph and, given a source, an edge."""

    kind: ClassVar[str] = "view"
    page: str
    title: Title
    arrival: Arrival
    source: Title | None
    bytes: int
    # Of the search result that led here, from 1.
    position: int | None = None


@dataclass(frozen=True)
class Reload:
    """An article sent again without a move."""

    kind: ClassVar[str] = "reload"
    page: str
    title: Title
    bytes: int


@dataclass(frozen=True)
class Shown:
    """The suggestions beside the article `title`, or on the home page if None, best first."""

    kind: ClassVar[str] = "shown"
    page: str
    title: Title | None
    method: str
    suggestions: tuple[Title, ...]


@dataclass(frozen=True)
class Click:
    """The suggestion `title` was chosen on `page`. Positions count from 1."""

    kind: ClassVar[str] = "click"
    page: str
    title: Title
    position: int


@dataclass(frozen=True)
class Search:
    kind: ClassVar[str] = "search"
    query: str
    results: int
    bytes: int


Event = View | Reload | Shown | Click | Search


@dataclass(frozen=True)
class Visit:
    # The latest moves, oldest first.
    moves: tuple[Move, ...] = ()
    # Every article of the visit, however long ago.
    read: frozenset[Title] = frozenset()
    # What the reader is not interested in. This outlasts the visit.
    dismissed: frozenset[Title] = frozenset()
    # The latest searches of the visit in progress, oldest first.
    queries: tuple[str, ...] = ()
    # The last pages of a pupil's previous visit, latest first. They may steer, but are not drawn.
    carried: tuple[Title, ...] = ()

    @property
    def unwanted(self) -> frozenset[Title]:
        """What must not be suggested."""
        return self.read | self.dismissed

    def after(self, move: Move) -> Self:
        return replace(self, moves=(*self.moves, move), read=self.read | {move.title})

    def steering_moves(self) -> list[Move]:
        """The moves without dismissed pages: A → dismissed → B counts as A → B."""
        if not self.dismissed:
            return [Move(move.title) if move.source == move.title else move for move in self.moves]
        bypass: dict[Title | None, Title | None] = dict.fromkeys(self.dismissed)
        moves = []
        for move in self.moves:
            source = bypass.get(move.source, move.source)
            if move.title in self.dismissed:
                bypass[move.title] = source
            else:
                moves.append(Move(move.title, None if source == move.title else source))
        return moves
