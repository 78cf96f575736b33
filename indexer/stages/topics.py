"""Each corpus's fuzzy thesaurus (Ogawa et al. 1991), and the inverted topic index."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, vstack

from indexer.runtime.workers import Workers, article_ranges
from indexer.runtime.workspace import Workspace
from indexer.stages.sparse import (
    best_per_row,
    narrowed,
    normalised,
    pattern,
    pruned_product,
    row_blocks,
    row_numbers,
    transposed,
    with_values,
    without_own_column,
)
from recommender.library.arrays import Array, SparseRows, map_array, save_array, save_rows

RELATED_TERMS = 32
# A pair seen in one article only is chance.
FEWEST_SHARED_ARTICLES = 2
# Each use of a term pairs it with the other key terms of one article.
_USES_PER_STEP = 50_000

TOPIC_TERMS = 25
ARTICLES_PER_TOPIC = 100
# These two bound the work for each topic, whatever the size of the library.
ARTICLES_PER_TERM = 400
MEMBERS_PER_TERM = 400
_USES_WORTH_SHARING = 3
_SENSES_PER_TASK = 2_000

# Cf = 1 has no logarithm; this is as close as single precision can tell.
_ALMOST_ONE = 1 - 1e-7


def correlation(together: Array, first: Array, second: Array) -> Array:
    """Cf(i, j) = n_ij / (n_i + n_j − n_ij), where each n counts articles."""
    factor: Array = together / (first + second - together)
    return factor


def fuzzy_thesaurus(key_terms: csr_array) -> tuple[Array, csr_array]:
    """The terms that a corpus's articles use, and a row of Cf values for each.

    Cf(t, t) is always 1, and is not stored.
    """
    terms, holds = narrowed(pattern(key_terms))
    if not len(terms):
        return terms, csr_array((0, key_terms.shape[1]), dtype=np.float32)
    articles_with = np.bincount(holds.indices).astype(float)
    blocks = []
    for first, held_by in row_blocks(holds.T.tocsr(), _USES_PER_STEP):
        some = np.arange(first, first + held_by.shape[0])
        together = without_own_column(held_by @ holds, some)
        factors = correlation(
            together.data,
            articles_with[some[row_numbers(together)]],
            articles_with[together.indices],
        )
        trusted = with_values(together, factors * (together.data >= FEWEST_SHARED_ARTICLES))
        blocks.append(best_per_row(trusted, RELATED_TERMS))
    rows = vstack(blocks, format="csr")
    return terms, SparseRows(rows.indptr, terms[rows.indices], rows.data).matrix(key_terms.shape[1])


def membership(related: csr_array, holders: csr_array) -> csr_array:
    """Equation 1, μ(t, d) = 1 − Π (1 − Cf(t, w)) over the terms w of d, as terms × articles.

    `related` holds Cf(t, w); `holders` has a 1 for each term w and article d that holds it.
    """
    strength = with_values(related, -np.log1p(-related.data.astype(float).clip(max=_ALMOST_ONE)))
    total = pruned_product(strength, holders, MEMBERS_PER_TERM)
    return with_values(total, -np.expm1(-total.data))


def similarity(topics: csr_array, memberships: csr_array) -> csr_array:
    """Equation 2: the weighted mean of μ over each topic's terms, as topics × articles."""
    # One more than is kept, as a topic's best match is its own article.
    return pruned_product(normalised(topics, 1), memberships, ARTICLES_PER_TOPIC + 1)


def write_thesauri(workspace: Workspace, term_count: int, workers: Workers) -> None:
    corpora = np.unique(map_array(workspace.library, "corpora")).tolist()
    keys = []

    def thesauri() -> Iterator[SparseRows]:
        work = partial(_thesaurus_of, workspace.library, term_count)
        results = workers.map("Thesauri", work, corpora)
        for corpus, (terms, rows) in zip(corpora, results, strict=True):
            keys.append(corpus * term_count + terms.astype(np.int64))
            yield SparseRows.of(rows)

    save_rows(workspace.library, "thesauri", thesauri())
    save_array(workspace.library, "thesaurus_keys", np.concatenate(keys))


def write_topic_index(workspace: Workspace, term_count: int, workers: Workers) -> None:
    key_terms = SparseRows.open(workspace.library, "key_terms").matrix(term_count)
    held_by = transposed(key_terms, workspace.parts, "held-by")
    holders = (pattern(best_per_row(block, ARTICLES_PER_TERM)) for _, block in row_blocks(held_by))
    save_rows(workspace.parts, "holders", map(SparseRows.of, holders))
    _write_shared_memberships(workspace, term_count, workers)
    tasks = article_ranges(key_terms.shape[0])
    blocks = workers.map("Topic index", partial(_topic_rows, workspace, term_count), tasks)
    save_rows(workspace.library, "topics", map(SparseRows.of, blocks))


def _thesaurus_of(folder: Path, term_count: int, corpus: int) -> tuple[Array, csr_array]:
    members = np.flatnonzero(map_array(folder, "corpora") == corpus)
    return fuzzy_thesaurus(SparseRows.open(folder, "key_terms").matrix(term_count)[members])


def _write_shared_memberships(workspace: Workspace, term_count: int, workers: Workers) -> None:
    """Common senses cost the most, and nearly every task would work them out again."""
    folder = workspace.library
    uses = np.zeros(len(map_array(folder, "thesaurus_keys")), np.int32)
    for articles in article_ranges(len(map_array(folder, "corpora"))):
        np.add.at(uses, _topics(folder, term_count, articles).indices, np.int32(1))
    shared = np.flatnonzero(uses >= _USES_WORTH_SHARING)
    save_array(workspace.parts, "shared_senses", shared)
    tasks = np.array_split(shared, len(shared) // _SENSES_PER_TASK + 1)
    blocks = workers.map("Memberships", partial(_memberships, workspace, term_count), tasks)
    save_rows(workspace.parts, "memberships", map(SparseRows.of, blocks))


def _topics(folder: Path, term_count: int, articles: Array) -> csr_array:
    """Articles × senses. A sense is a term as one corpus uses it: a row of the thesauri."""
    key_terms = SparseRows.open(folder, "key_terms").matrix(term_count)
    topics = best_per_row(key_terms[articles], TOPIC_TERMS)
    corpora = map_array(folder, "corpora")[articles].astype(np.int64)
    keys = map_array(folder, "thesaurus_keys")
    senses = np.searchsorted(keys, corpora[row_numbers(topics)] * term_count + topics.indices)
    return SparseRows(topics.indptr, senses, topics.data).matrix(len(keys))


def _memberships(workspace: Workspace, term_count: int, senses: Array) -> csr_array:
    """Each sense is read with its own corpus's thesaurus, and matched against every corpus."""
    folder, count = workspace.library, len(senses)
    own_terms = map_array(folder, "thesaurus_keys")[senses] % term_count
    itself = SparseRows(np.arange(count + 1), own_terms, np.ones(count, np.float32))
    others = SparseRows.open(folder, "thesauri").matrix(term_count)[senses]
    terms, both = narrowed(vstack([others, itself.matrix(term_count)], format="csr"))
    articles = len(map_array(folder, "corpora"))
    holders = SparseRows.open(workspace.parts, "holders").matrix(articles)
    return membership(both[:count] + both[count:], holders[terms])


def _topic_rows(workspace: Workspace, term_count: int, articles: Array) -> csr_array:
    senses, topics = narrowed(_topics(workspace.library, term_count, articles))
    shared = map_array(workspace.parts, "shared_senses")
    places = np.searchsorted(shared, senses)
    is_shared = places < np.searchsorted(shared, senses, side="right")
    rare = _memberships(workspace, term_count, senses[~is_shared])
    common = SparseRows.open(workspace.parts, "memberships").matrix(rare.shape[1])
    memberships = vstack([rare, common[places[is_shared]]], format="csr")
    in_same_order = topics[:, np.argsort(is_shared, kind="stable")]
    return without_own_column(similarity(in_same_order, memberships), articles)
