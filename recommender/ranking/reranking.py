"""From scores to a list that is worth showing: easier articles first if asked, and no repeats."""

from collections.abc import Sequence, Set

import numpy as np

from recommender.library.arrays import Array
from recommender.library.indices import Indices
from recommender.library.records import ArticleId
from recommender.ranking.base import Scores

MOST_OF_A_SERIES = 2
# Lists and formulas can be rated far too high or low, and must not gain or lose much by it.
_FURTHEST = 1.5


def difficulties(levels: Array) -> Array:
    """How much harder each article is than the library's median. Zero if it is not rated."""
    rated = levels[~np.isnan(levels)]
    median = np.median(rated) if len(rated) else 0.0
    return np.asarray(np.nan_to_num(levels - median).clip(-_FURTHEST, _FURTHEST))


def penalise_difficulty(scores: Scores, difficulty: Array, penalty: float) -> Scores:
    """Each step of difficulty, about one band, divides a score by e to the power of `penalty`."""
    return scores._replace(values=scores.values * np.exp(-penalty * difficulty[scores.articles]))


def choose(
    scores: Scores,
    indices: Indices,
    barred: Sequence[ArticleId],
    count: int,
    hidden: Set[ArticleId] = frozenset(),
) -> list[int]:
    """Positions in `scores`, best first, with no near copy of a barred or a chosen article."""
    seen = set(indices.originals.take(barred).tolist()) if barred else set()
    in_series: dict[int, int] = {}
    chosen: list[int] = []
    for at in (-scores.values).argsort(kind="stable").tolist():
        article = scores.articles.item(at)
        if article in hidden or not indices.suggestible.item(article):
            continue
        original, series = indices.originals.item(article), indices.series.item(article)
        if original in seen or (series and in_series.get(series) == MOST_OF_A_SERIES):
            continue
        seen.add(original)
        in_series[series] = in_series.get(series, 0) + 1
        chosen.append(at)
        if len(chosen) == count:
            break
    return chosen
