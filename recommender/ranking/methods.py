"""The ranking methods: the learned `trail`, and `hard` and `crd` of Ismail et al. (2020).

`METHODS` is the one list of them. A method added there can be served, named in the API and on
the command line, given to a lesson's group, and measured by `wikitrail evaluate`.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recommender.errors import UnknownMethodError
from recommender.graph.weights import StructureModel, interest_model
from recommender.library.arrays import Array, SparseRows
from recommender.library.indices import Indices
from recommender.library.records import ArticleId
from recommender.ranking.base import Ranker, Scores, Trail, side_by_side
from recommender.ranking.model import Network, RankerModel
from recommender.ranking.signals import RecentPages, candidates_for, recent_pages

DEFAULT_METHOD = "trail"
# Given in place of a method to a site without suggestions, or to a control group.
NO_SUGGESTIONS = "none"

# An article is discounted by a power of the number of topics that list it, plus a few.
_HUB_PENALTY = 0.3
_HUB_SMOOTHING = 10
# A topic's best article counts 1, and the one this many places below it a half.
_HALVING_RANK = 20


class LearnedRanker:
    """Scores the neighbours of the latest pages by their chance of being what the reader wants."""

    def __init__(self, indices: Indices, network: Network) -> None:
        self.indices, self.network = indices, network
        # A class sets out from the same few pages.
        self._score_again = lru_cache(maxsize=128)(self._score)

    def __call__(self, trail: Trail) -> Scores:
        return self._score_again(recent_pages(trail, self.indices))

    def _score(self, recent: RecentPages) -> Scores:
        articles, features, support = candidates_for(recent, self.indices)
        scores = self.network(features)
        # Softmax, written out because scipy is slow to load on a Pi and refuses an empty list.
        odds = np.exp(scores - scores.max(initial=-np.inf))
        return Scores(articles, odds / odds.sum(), recent.titles, support)


@dataclass(frozen=True)
class TopicalRanker:
    """Equation 5: an article scores Σ W(topic) · Sim(topic, article) over the interest model."""

    topics: SparseRows
    structure: StructureModel
    # The paper sums the similarities as they are.
    normalised: bool = True

    def __call__(self, trail: Trail) -> Scores:
        interests = interest_model(self.structure(trail.graph))
        articles, similarity = side_by_side([self.similar(trail.ids[page]) for page in interests])
        support = np.fromiter(interests.values(), float)[:, None] * similarity
        return Scores(articles, support.sum(axis=0), list(interests), support)

    def similar(self, topic: ArticleId) -> tuple[Array, Array]:
        """A topic's articles, each valued by its reciprocal rank.

        Raw similarities are several times higher for some topics than for others, which would
        drown the pages' weights, and a few articles are similar to nearly everything.
        """
        articles, similarity = self.topics[topic]
        if not self.normalised:
            return articles, similarity
        discounted = similarity * (self._listings[articles] + _HUB_SMOOTHING) ** -_HUB_PENALTY
        ranks = np.argsort(np.argsort(-discounted, kind="stable"))
        return articles, _HALVING_RANK / (_HALVING_RANK + ranks)

    @cached_property
    def _listings(self) -> Array:
        # `bincount` would copy the whole index to 64 bits.
        counts = np.zeros(self.topics.columns.max(initial=0) + 1, np.int32)
        np.add.at(counts, self.topics.columns, np.int32(1))
        return counts


@dataclass(frozen=True)
class Method:
    # A proper name, which is the same in every language.
    title: str
    ranker: Callable[[Indices, RankerModel], Ranker]
    # How far "easier first" moves its scores. Chosen with `benchmarks.adaptation --tune`.
    difficulty_penalty: float


METHODS = {
    "trail": Method(
        title="Trail",
        ranker=lambda indices, model: LearnedRanker(indices, model.network),
        difficulty_penalty=0.4,
    ),
    "hard": Method(
        title="HARD",
        ranker=lambda indices, model: TopicalRanker(indices.topics, model.hard),
        difficulty_penalty=0.12,
    ),
    "crd": Method(
        title="CRD",
        ranker=lambda indices, model: TopicalRanker(indices.topics, model.crd),
        difficulty_penalty=0.12,
    ),
}

# What a lesson can compare, in the order shown: the control group first and the default last.
GROUPS = (NO_SUGGESTIONS, *sorted(METHODS, key=lambda name: name == DEFAULT_METHOD))


def check_method(name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise UnknownMethodError(
            f"There is no method called {name!r}. Choose from {', '.join(choices)}."
        )
