"""The signals that the learned ranker weighs: a trail's candidates, and the features of each.

Every feature is a chance, a share of the best in a row, or a ratio to the library's average, so
that it means the same in any library. None is a word, a title or a category.

To add a signal, name it in `FEATURES` and compute its column, at the same place, in
`candidates_for`. One that must be worked out for the whole library is a new `Relation` or trait,
which `indexer.stages.neighbours` stores. Then fit `ranker.json` again with `wikitrail train ranker
FOLDER`. A site's own model that was fitted on other features gives way to the shipped one.
"""

import operator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from recommender.library.arrays import Array
from recommender.library.indices import FULL_STRENGTH, TRAITS, Indices, Relation
from recommender.ranking.base import Trail, side_by_side
from recommender.titles import Title

RECENT_PAGES = 6
# The two latest pages bring all their neighbours.
_NEIGHBOURS_OF_EARLIER_PAGES = 50
_FADING = 0.8
# Below this closeness, a page has nothing to do with another.
_UNRELATED = 0.3
# So many pages, all so close to each other, are a new subject and no longer a detour.
_PAGES_TO_LEAVE = 3
_SAME_SUBJECT = 0.7
# A big idea has so many votes, and so many for each that it gives back.
_FEWEST_VOTES = 0.2
_LEAST_VOTE_RATIO = 0.5
# How much each relation makes a page the reason for a suggestion.
_AS_REASON = np.array([0.1 * (kind <= Relation.MENTION_VOTES) for kind in Relation], np.float32)
_NEWNESS = 0.9 ** np.arange(RECENT_PAGES)[:, None]
_LINKS_IN, _LOWER_CASE = TRAITS.index("links_in"), TRAITS.index("lower_case")
_VOTES_AND_BACK = (
    (Relation.LINK_VOTES, Relation.MENTION_VOTES),
    (Relation.LINK_VOTES_BACK, Relation.MENTION_VOTES_BACK),
)

# Each view is a way of averaging over the trail's pages.
_VIEWS = ("current", "previous", "earlier")
_EVIDENCE = (*(relation.name.lower() for relation in Relation), "meaning")
FEATURES = (
    *(f"{evidence}/{view}" for view in _VIEWS for evidence in _EVIDENCE),
    "meaning/median",
    *(f"{trait}/candidate" for trait in TRAITS),
    *(f"{trait}/{view}" for view in ("current", "earlier") for trait in TRAITS),
    *(f"{sign}/context" for sign in ("fit", "step", "step_before", "run", "mean", "least", "size")),
    "last_linked/context",
    "linked/context",
)


class Candidates(NamedTuple):
    articles: Array
    # Articles × FEATURES.
    features: Array
    # How closely each of the recent pages is related to each article.
    support: Array


@dataclass(frozen=True)
class RecentPages:
    """All of a trail that its features depend on: its pages since a fresh start, newest first."""

    titles: tuple[Title, ...]
    ids: tuple[int, ...]
    # For each but the oldest, whether an earlier page links to it.
    linked: tuple[bool, ...]
    # How close each is to each.
    between: list[list[float]] = field(compare=False)


def recent_pages(trail: Trail, indices: Indices) -> RecentPages:
    titles = trail.latest_first[:RECENT_PAGES]
    ids = [trail.ids[title] for title in titles]
    # On arrays this small, numpy's cost is in the calls. So they are few, and `take` is quickest.
    vectors, radii = indices.lsa_vectors.take(ids, 0), indices.radii.take(ids)[:, None]
    between = (vectors @ vectors.T / np.sqrt(radii * radii.T)).tolist()
    linked = _were_linked(ids, indices)
    count = _pages_since_fresh_start(between, linked)
    between = [row[:count] for row in between[:count]]
    return RecentPages(
        tuple(titles[:count]), tuple(ids[:count]), tuple(linked[: count - 1]), between
    )


def candidates_for(recent: RecentPages, indices: Indices) -> Candidates:
    ids, count = np.array(recent.ids), len(recent.ids)
    articles, evidence = _evidence(ids, indices)
    views = _views(count)
    seen = np.dot(views, evidence.reshape(count, -1)).reshape(len(views), *evidence.shape[1:])
    traits = indices.traits.take(ids, 0)
    followed = recent.linked or [False]
    coherence = _coherence(recent.between, views[-1].tolist())
    signs = [*coherence, followed[0], sum(followed) / len(followed)]
    context = np.concatenate([traits[0], views[-1] @ traits, signs], dtype=np.float32)
    meanings = evidence[:, :, -1:]
    columns = [
        *seen,
        np.sort(meanings, axis=0)[count // 2] if count > 1 else meanings[0],
        indices.traits.take(articles, 0),
        context[None].repeat(len(articles), 0),
    ]
    return Candidates(articles, np.concatenate(columns, axis=1), _support(evidence))


def is_big_idea(indices: Indices, page: int, article: int) -> bool:
    """Whether it is a concept that the page's subject rests on, rather than a case of it."""
    trait = indices.traits.item
    links_in = trait(article, _LINKS_IN)
    if links_in <= 0 or (trait(article, _LOWER_CASE) < 0 and links_in <= trait(page, _LINKS_IN)):
        return False
    neighbours, strengths = indices.neighbours[page]
    for row in strengths[neighbours == article].tolist():
        votes, back = (
            sum((row[kind] / FULL_STRENGTH) ** 2 for kind in kinds) for kinds in _VOTES_AND_BACK
        )
        return bool(votes >= max(_FEWEST_VOTES, _LEAST_VOTE_RATIO * back))
    return False


def _were_linked(ids: list[int], indices: Indices) -> list[bool]:
    """For each page but the oldest, whether an earlier one links to it."""
    links = [indices.links[page][0].tolist() for page in ids[1:]]
    return [any(page in row for row in links[at:]) for at, page in enumerate(ids[:-1])]


def _pages_since_fresh_start(between: list[list[float]], linked: list[bool]) -> int:
    """A stray click follows a link. An unrelated page that no link offered was sought out.

    Settling on another subject is a fresh start too, however the reader came to it.
    """
    for count, was_linked in enumerate(linked, start=1):
        if not was_linked and max(between[count - 1][count:]) < _UNRELATED:
            return count
        latest = between[:count]
        if count >= _PAGES_TO_LEAVE and min(min(row[:count]) for row in latest) > _SAME_SUBJECT:
            across = [closeness for row in latest for closeness in row[count:]]
            if sum(across) / len(across) < _UNRELATED:
                return count
    return len(between)


def _evidence(ids: Array, indices: Indices) -> tuple[Array, Array]:
    """The pages' neighbours, and a table of pages × neighbours × kinds of evidence."""
    rows = [indices.neighbours[page] for page in ids.tolist()]
    best = slice(_NEIGHBOURS_OF_EARLIER_PAGES)
    rows[2:] = [(articles[best], strengths[best]) for articles, strengths in rows[2:]]
    articles, strengths = side_by_side(rows)
    strengths /= FULL_STRENGTH
    vectors = indices.lsa_vectors
    meaning = vectors.take(ids, 0) / indices.radii.take(ids)[:, None] @ vectors.take(articles, 0).T
    return articles, np.concatenate([strengths, meaning[:, :, None]], axis=2)


@cache
def _views(count: int) -> Array:
    views = np.zeros((len(_VIEWS), count), np.float32)
    previous = min(1, count - 1)
    views[0, 0] = views[1, previous] = 1
    views[2, previous:] = _FADING ** np.arange(count - previous)
    views[2] /= views[2].sum()
    return views


def _coherence(between: list[list[float]], earlier: list[float]) -> list[float]:
    """What tells a stray click from a new subject: how settled the reading was before it."""
    count = len(between)
    steps = [*(between[at][at + 1] for at in range(count - 1)), 0, 0]
    pairs = [closeness for at in range(1, count) for closeness in between[at][at + 1 :]] or [0]
    return [
        sum(map(operator.mul, earlier, between[0])),
        steps[0],
        steps[1],
        sum(steps[1:]) / (RECENT_PAGES - 2),
        sum(pairs) / len(pairs),
        min(pairs),
        min(count, 4) / 4,
    ]


def _support(evidence: Array) -> Array:
    """A page can be the reason only for its own neighbours; newer pages win close calls."""
    direct = evidence[:, :, :-1] @ _AS_REASON
    closeness = (direct > 0) * (2 * direct + np.maximum(evidence[:, :, -1], 0))
    support: Array = closeness * _NEWNESS[: len(evidence)]
    return support
