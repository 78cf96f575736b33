"""Suggestions for a reader: rank, leave out what they have read, and say why."""

from collections.abc import Collection, Mapping, Sequence, Set
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from recommender.graph.navigation import Move
from recommender.graph.weights import Weights
from recommender.levels.model import ReadingLevel
from recommender.library import Library
from recommender.library.records import ArticleId
from recommender.ranking.base import Ranker, Scores, Trail
from recommender.ranking.influence import influence
from recommender.ranking.methods import DEFAULT_METHOD, METHODS, check_method
from recommender.ranking.model import RankerModel
from recommender.ranking.reasons import leading_pages, reasons
from recommender.ranking.reranking import choose, difficulties, penalise_difficulty
from recommender.ranking.signals import is_big_idea
from recommender.titles import Title

# Weak matches are replaced by the next best, from a list so many times as long.
_SEARCH_DEPTH = 5


class Kind(StrEnum):
    """What a suggestion is to the page that led to it."""

    BIG_IDEA = "big_idea"  # A concept that the page's subject rests on.
    FURTHER = "further"  # A case of that subject, or a neighbour.


class Suggestion(NamedTuple):
    title: Title
    summary: str
    score: float
    because: tuple[Title, ...]
    level: ReadingLevel | None
    kind: Kind
    picture: str | None


class Recommender:
    """Serves every method of `METHODS`, and any `more_rankers` such as a benchmark's baselines."""

    def __init__(
        self,
        library: Library,
        model: RankerModel | None = None,
        more_rankers: Mapping[str, Ranker] = {},
    ) -> None:
        self.library = library
        model = model or RankerModel.shipped()
        self._difficulty = difficulties(library.indices.levels)
        self.rankers = {
            name: method.ranker(library.indices, model) for name, method in METHODS.items()
        } | dict(more_rankers)

    def suggest(
        self,
        moves: Sequence[Move],
        *,
        method: str = DEFAULT_METHOD,
        count: int = 10,
        exclude: Collection[Title] = (),
        hidden: Set[ArticleId] = frozenset(),
        easier: bool = False,
    ) -> list[Suggestion]:
        """The best articles to read next, best first. Titles that the library lacks are ignored.

        Args:
            moves: What the reader has read, oldest first, each article with the one that led to
                it. `walk` makes these from a list of titles. None of them is suggested.
            method: How to rank: a key of `METHODS`, such as "hard".
            count: The most suggestions to give. There may be fewer, or none: a weak match is
                left out.
            exclude: More titles to leave out, along with their near duplicates, such as those
                that the reader has dismissed.
            hidden: The ids of articles that this reader may not see.
            easier: Whether to move articles that are easier to read up the list.

        Returns:
            Each suggestion has a score, comparable only within this list, and in `because` the
            one or two pages of the trail that speak most for it.

        Raises:
            UnknownMethodError: There is no such method.

        Example:
            recommender = Recommender(Library.open(Path("data")))
            moves = walk(["Sun", "Mars"])
            for item in recommender.suggest(moves, count=3, exclude=["Venus"], easier=True):
                print(item.title, "because you read", *item.because)
        """
        check_method(method, self.rankers)
        trail = Trail.of(moves, self.library)
        if not trail.ids:
            return []
        scores = self.rankers[method](trail)
        if easier:
            penalty = METHODS[method].difficulty_penalty
            scores = penalise_difficulty(scores, self._difficulty, penalty)
        others = {*exclude, *(title for title, _ in moves)}.difference(trail.ids)
        barred = [*trail.ids.values(), *(it.id for it in map(self.library.find, others) if it)]
        if method in METHODS:
            chosen = self._choose_related(scores, trail, barred, count, hidden)
        else:
            # A baseline is measured as it is.
            chosen = {
                at: leading_pages(scores.pages, scores.support[:, at].tolist())
                for at in choose(scores, self.library.indices, barred, count, hidden)
            }
        cards = self.library.cards(map(scores.articles.item, chosen))
        return [
            Suggestion(
                card.title,
                card.summary,
                scores.values.item(at),
                because,
                card.level,
                self._kind(card.id, trail.ids[because[0]]),
                card.picture,
            )
            for (at, because), card in zip(chosen.items(), cards, strict=True)
        ]

    def weights(self, moves: Sequence[Move], method: str = DEFAULT_METHOD) -> Weights:
        """How much each page read steers the suggestions."""
        check_method(method, self.rankers)
        trail = Trail.of(moves, self.library)
        return influence(self.rankers[method](trail), trail) if trail.ids else {}

    def _choose_related(
        self,
        scores: Scores,
        trail: Trail,
        barred: Sequence[ArticleId],
        count: int,
        hidden: Set[ArticleId],
    ) -> dict[int, tuple[Title, ...]]:
        """Positions in `scores`, best first, with their reasons. Weak matches give way."""
        indices = self.library.indices
        for depth in (count, count * _SEARCH_DEPTH):
            chosen = choose(scores, indices, barred, depth, hidden)
            found = zip(chosen, reasons(scores, chosen, trail, indices), strict=True)
            related = dict(islice(((at, because) for at, because in found if because), count))
            if len(related) == len(chosen):
                break
        return related

    def _kind(self, article: ArticleId, reason: ArticleId) -> Kind:
        return Kind.BIG_IDEA if is_big_idea(self.library.indices, reason, article) else Kind.FURTHER
