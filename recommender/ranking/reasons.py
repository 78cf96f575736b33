"""Which pages of a trail can honestly be given as the reason for a suggestion.

A ranker only orders candidates, and in a small library even the best may be about something else.
"""

import math
from collections.abc import Iterator, Sequence

from recommender.library.indices import Indices
from recommender.library.records import ArticleId
from recommender.ranking.base import Scores, Trail
from recommender.titles import Title

# A second page is named as a reason only if it counts for this share of the first.
_SECOND_REASON_SHARE = 0.6
# The cosine of random directions has a spread of 1/√dimensions. A match is so many spreads out.
_BEYOND_CHANCE = 3.3
# The smallest libraries have so few dimensions that no cosine would be beyond chance.
_SURELY_CLOSE = 0.9


def leading_pages(pages: Sequence[Title], support: Sequence[float]) -> tuple[Title, ...]:
    """The one or two pages that speak most for an article, whether or not they are related."""
    order = sorted(range(len(pages)), key=support.__getitem__, reverse=True)
    least = _SECOND_REASON_SHARE * support[order[0]]
    return (pages[order[0]], *(pages[at] for at in order[1:2] if support[at] > least))


def reasons(
    scores: Scores, chosen: list[int], trail: Trail, indices: Indices
) -> Iterator[tuple[Title, ...]]:
    """For each chosen position in `scores`, one or two related pages. A weak match has none."""
    pages = [trail.ids[page] for page in scores.pages]
    articles, vectors = scores.articles.take(chosen), indices.lsa_vectors
    close = min(_BEYOND_CHANCE / math.sqrt(vectors.shape[1] or 1), _SURELY_CLOSE)
    are_close = (vectors.take(articles, 0) @ vectors.take(pages, 0).T >= close).tolist()
    supports = scores.support.take(chosen, 1).T.tolist()
    for article, is_close, support in zip(articles.tolist(), are_close, supports, strict=True):
        named: list[int] = []
        least = 0.0
        for at in sorted(range(len(pages)), key=support.__getitem__, reverse=True):
            if support[at] <= least or len(named) == 2:
                break
            if is_close[at] or _are_linked(pages[at], article, indices):
                named.append(at)
                least = _SECOND_REASON_SHARE * support[at]
        yield tuple(scores.pages[at] for at in named)


def _are_linked(page: ArticleId, article: ArticleId, indices: Indices) -> bool:
    return article in indices.links[page][0] or page in indices.links[article][0]
