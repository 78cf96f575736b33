"""Makes training examples, and fits the network by Adam on a listwise softmax loss.

This is ListNet (Cao et al. 2007). scikit-learn's networks score rows one by one; ranking needs
each candidate weighed against the others of its own trail.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from evaluation.ranking.cases import PAGES_ON_SUBJECT, Case, ReadingList, StudyTrail
from recommender.graph.navigation import walk
from recommender.library import Library
from recommender.library.arrays import Array
from recommender.library.indices import TRAITS, Relation
from recommender.ranking.base import Trail
from recommender.ranking.model import Network
from recommender.ranking.signals import FEATURES, candidates_for, recent_pages

HIDDEN_UNITS = (48, 24)
_BATCH = 32
_FAMOUS_NAME_WORTH = 0.1
_BLANK_SHARE = 0.06
_SINCE_FORMAT_1 = {
    *(relation.name.lower() for relation in Relation if relation >= Relation.LINK_VOTES),
    *TRAITS[TRAITS.index("mentions") :],
}
_IN_FORMAT_1 = np.array([feature.split("/")[0] not in _SINCE_FORMAT_1 for feature in FEATURES])


class Example(NamedTuple):
    # Candidates × features, in half precision to save memory.
    features: Array
    # How much each candidate is wanted; zero for most.
    wanted: Array
    weight: float


def examples_from(cases: Iterable[Case], library: Library, weight: float = 1) -> Iterator[Example]:
    """Cases whose candidates hold nothing wanted have nothing to teach, and are left out."""
    for case in cases:
        trail = Trail.of(case.moves, library)
        if not trail.ids:
            continue
        candidates = candidates_for(recent_pages(trail, library.indices), library.indices)
        unread = ~np.isin(candidates.articles, list(trail.ids.values()))
        targets = [target.id for target in map(library.find, case.wanted) if target]
        wanted = np.isin(candidates.articles[unread], targets)
        if wanted.any():
            yield Example(candidates.features[unread].astype(np.float16), wanted, weight)


def thinned(examples: Iterable[Example], share: float, *, keep_wanted: bool) -> Iterator[Example]:
    """A random share of each list teaches nearly as much, in that share of the time."""
    rng = np.random.default_rng(0)
    for features, wanted, weight in examples:
        kept = (rng.random(len(wanted)) < share) | (keep_wanted & (wanted > 0))
        if wanted[kept].any():
            yield Example(features[kept], wanted[kept], weight)


def sometimes_blank(example: Example, rng: np.random.Generator) -> Example:
    """A library of format 1 has zeros for some evidence, and must still get good lists."""
    if rng.random() > _BLANK_SHARE:
        return example
    return example._replace(features=example.features * _IN_FORMAT_1)


def chapter_examples(
    chapters: Sequence[ReadingList], library: Library, weight: float
) -> Iterator[Example]:
    """Each title alone, and random pairs and triples. Short books count for more a chapter."""
    rng, sizes = random.Random(0), Counter(chapter.book for chapter in chapters)
    for chapter in chapters:
        titles = list(chapter.titles)
        trails = [[title] for title in titles] + [rng.sample(titles, n) for n in (2, 3) * 4]
        cases = (Case(tuple(walk(t)), frozenset(titles) - set(t), chapter.book) for t in trails)
        balance = (len(chapters) / len(sizes) / sizes[chapter.book]) ** 0.5
        for features, wanted, _ in examples_from(cases, library):
            worth = wanted * np.where(_is_famous_name(features), _FAMOUS_NAME_WORTH, 1)
            yield Example(features, worth, weight * balance * worth.sum() / wanted.sum())


def _is_famous_name(features: Array) -> Array:
    """Mostly countries, which history chapters name in passing."""
    fame, lower_case, loyalty = (
        features[:, FEATURES.index(f"{trait}/candidate")]
        for trait in ("links_in", "lower_case", "loyalty")
    )
    famous: Array = (fame > 1.5) & (lower_case < 0) & (loyalty < 0)
    return famous


def study_cases(trails: Sequence[StudyTrail], seed: int = 0) -> Iterator[Case]:
    """Study trails cut at many lengths, so that length alone cannot give a detour away."""
    rng = random.Random(seed)
    for trail in trails:
        yield trail.focused
        yield trail.after_detour
        yield trail.case(rng.choice([1, 2]), PAGES_ON_SUBJECT + 1)
        yield trail.case(0, rng.choice([1, 1, 2, 3, PAGES_ON_SUBJECT + 2]))
        # A real change of subject: the reader leaves another one, and stays on this.
        pages = [*rng.choice(trails).pages[:PAGES_ON_SUBJECT], *trail.pages[: rng.choice([2, 3])]]
        yield Case(tuple(walk(pages)), trail.subject_articles, trail.subject)


def untrained(examples: Sequence[Example], without: Collection[str] = (), seed: int = 0) -> Network:
    """A random network, standardised for these examples and blind to the features `without`."""
    rng = np.random.default_rng(seed)
    step = len(examples) // 2_000 + 1
    sample = np.concatenate([example.features for example in examples[::step]], dtype=np.float32)
    used = np.array([feature not in without for feature in FEATURES])
    shapes = list(pairwise([len(FEATURES), *HIDDEN_UNITS, 1]))
    return Network(
        centre=sample.mean(axis=0, dtype=float).astype(np.float32),
        scale=(used / sample.std(axis=0, dtype=float).clip(min=0.01)).astype(np.float32),
        weights=tuple(rng.normal(0, (2 / n) ** 0.5, (n, m)).astype(np.float32) for n, m in shapes),
        biases=tuple(np.zeros(m, np.float32) for _, m in shapes),
    )


def descend(
    start: Network,
    examples: Sequence[Example],
    *,
    epochs: int,
    rate: float,
    decay: float = 0.3,
    seed: int = 0,
) -> Network:
    network, rng = deepcopy(start), np.random.default_rng(seed)
    parameters = [*network.weights, *network.biases]
    means = [np.zeros_like(values) for values in parameters]
    squares = [np.zeros_like(values) for values in parameters]
    order = np.concatenate([rng.permutation(len(examples)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _BATCH + 1)
    for step, batch in enumerate(batches):
        slopes = gradients(network, [examples[at] for at in batch])
        pace = rate * (1 - step / len(batches))
        for values, mean, square, slope in zip(parameters, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            spread = np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8
            values -= pace * (mean / spread + decay * values)
    return network


def gradients(network: Network, batch: Sequence[Example]) -> list[Array]:
    """The slope of the mean loss, for the weights and then the biases."""
    *inputs, scores = network.activations(np.concatenate([example.features for example in batch]))
    lists = np.split(scores[:, 0], np.cumsum([len(example.wanted) for example in batch])[:-1])
    errors = [
        example.weight * (softmax(scores) - example.wanted / example.wanted.sum())
        for example, scores in zip(batch, lists, strict=True)
    ]
    error = np.concatenate(errors, dtype=np.float32)[:, None] / len(batch)
    for_weights: list[Array] = []
    for_biases: list[Array] = []
    for layer, weights in zip(reversed(inputs), reversed(network.weights), strict=True):
        for_weights.insert(0, layer.T @ error)
        for_biases.insert(0, error.sum(axis=0))
        if layer is not inputs[0]:
            error = error @ weights.T * (layer > 0)
    return [*for_weights, *for_biases]
