"""Neighbourhood votes: an idea that a subject rests on is one that its articles keep referring to.

An article's voters are its nearest articles. They vote by linking to an article, and by using
the words of its title.
"""

import sqlite3
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from indexer.runtime.workers import Workers, article_ranges
from indexer.runtime.workspace import Workspace
from indexer.stages.sparse import (
    column_sizes,
    normalised,
    pattern,
    pruned_product,
    row_blocks,
    transposed,
    with_values,
    without_own_column,
)
from indexer.stages.traits import write_traits
from recommender.library.arrays import Array, SparseRows, largest, map_array, save_array, save_rows
from recommender.library.indices import FULL_STRENGTH, LSA_VECTORS, Relation

_VOTERS = 30
# These bound the work for each article, whatever the size of the library.
_MENTIONS = 150
_VOTED_FOR = 250
_TERMS_PER_STEP = 100_000
# How much of a title's weight a text must hold to mention it.
_WHOLE_TITLE = 0.9
# The share of an article's neighbours that its voters choose.
_ELECTED = 0.25

_BALLOTS = {
    "links": (Relation.LINK_VOTES, Relation.LINK_SHARE, Relation.LINK_VOTES_BACK),
    "mentions": (Relation.MENTION_VOTES, Relation.MENTION_SHARE, Relation.MENTION_VOTES_BACK),
}


def write_mentions(workspace: Workspace, total: int) -> None:
    """Articles × the articles whose titles are among their weightiest terms."""
    titles = SparseRows.open(workspace.parts, "title-holders").matrix(total)
    titles = with_values(titles, titles.data**2)
    texts = SparseRows.open(workspace.scratch, "text").matrix(titles.shape[0])

    def blocks() -> Iterator[SparseRows]:
        for _, block in row_blocks(texts, _TERMS_PER_STEP):
            held = pruned_product(pattern(block), titles, _MENTIONS)
            yield SparseRows.of(with_values(held, held.data >= _WHOLE_TITLE))

    save_rows(workspace.scratch, "mentions", blocks())


def write_votes(database: sqlite3.Connection, workspace: Workspace, workers: Workers) -> None:
    """From the scratch rows `close`: the same number of neighbours, some of them now elected."""
    total = len(map_array(workspace.library, "lengths"))
    links, mentions = (_ballots(workspace, total, name) for name in ("links", "mentions"))
    tasks = article_ranges(total)
    voters = workers.results(partial(_voters, workspace, total), tasks)
    save_rows(workspace.parts, "voters", voters)
    for name, ballots in {"links": links, "mentions": mentions}.items():
        tallies = workers.results(partial(_tally, workspace, total, name), tasks)
        save_rows(workspace.parts, f"{name}-votes", tallies)
        votes = SparseRows.open(workspace.parts, f"{name}-votes").matrix(total)
        transposed(votes, workspace.parts, f"{name}-votes-back")
        save_array(workspace.parts, f"{name}-received", column_sizes(ballots))
    blocks = workers.map("Votes", partial(_voted_rows, workspace, total), tasks)
    save_rows(workspace.library, "neighbours", blocks, np.uint8)
    write_traits(database, workspace.library, links, mentions)


def _ballots(workspace: Workspace, total: int, name: str) -> csr_array:
    folder = workspace.library if name == "links" else workspace.scratch
    return SparseRows.open(folder, name).matrix(total)


def _voter_count(total: int) -> int:
    # In a small library the thirtieth closest article is already on another subject.
    return min(_VOTERS, total // 16 + 2)


def _voters(workspace: Workspace, total: int, articles: Array) -> SparseRows:
    close = SparseRows.open(workspace.scratch, "close")
    lsa_vectors = map_array(workspace.library, LSA_VECTORS)
    rows = []
    for article in articles:
        others, strengths = close[article]
        shared_terms = (strengths[:, Relation.TEXT] / FULL_STRENGTH) ** 2
        nearness = lsa_vectors[others] @ lsa_vectors[article] + shared_terms
        rows.append(others[largest(nearness, _voter_count(total))])
    columns = np.concatenate(rows)
    return SparseRows(np.cumsum([0, *map(len, rows)]), columns, np.ones(len(columns)))


def _tally(workspace: Workspace, total: int, name: str, articles: Array) -> SparseRows:
    voters = SparseRows.open(workspace.parts, "voters").matrix(total)[articles]
    ballots = _ballots(workspace, total, name)
    used = np.unique(voters.indices)
    votes = pruned_product(normalised(voters[:, used], 1), pattern(ballots[used]), _VOTED_FOR)
    return SparseRows.of(without_own_column(votes, articles))


def _votes(workspace: Workspace, total: int, articles: Array) -> dict[Relation, csr_array]:
    found = {}
    for name, (votes, share, back) in _BALLOTS.items():
        found[votes], found[back] = (
            SparseRows.open(workspace.parts, f"{name}-{part}").matrix(total)[articles]
            for part in ("votes", "votes-back")
        )
        received = map_array(workspace.parts, f"{name}-received")[found[votes].indices]
        shares = found[votes].data * _voter_count(total) / (received + 1)
        found[share] = with_values(found[votes], shares.clip(max=1))
    return {relation: matrix.sorted_indices() for relation, matrix in found.items()}


def _voted_rows(workspace: Workspace, total: int, articles: Array) -> SparseRows:
    close = SparseRows.open(workspace.scratch, "close")
    suggestible = map_array(workspace.library, "suggestible")
    votes = _votes(workspace, total, articles)
    # Countries and other hubs get votes everywhere, so few of theirs come from any one place.
    first, *rest = (votes[kind] * votes[share].sqrt() for kind, share, _ in _BALLOTS.values())
    merit = sum(rest, first)
    merits = SparseRows.of(with_values(merit, merit.data * suggestible[merit.indices]))
    rows, tables = [], []
    for row, article in enumerate(articles):
        others, strengths = close[article]
        standing, worth = merits[row]
        elected = standing[largest(worth, int(_ELECTED * len(others)))]
        is_elected = np.isin(others, elected, kind="sort")
        newcomers = np.setdiff1d(elected, others, assume_unique=True)
        kept = np.sort(np.argsort(~is_elected, kind="stable")[: len(others) - len(newcomers)])
        rows.append(np.concatenate([others[kept], newcomers]))
        tables += [strengths[kept], np.zeros((len(newcomers), len(Relation)), np.uint8)]
    starts, columns = np.cumsum([0, *map(len, rows)]), np.concatenate(rows)
    owners, table = np.repeat(np.arange(len(rows)), np.diff(starts)), np.concatenate(tables)
    for relation, matrix in votes.items() if len(columns) else ():
        table[:, relation] = (np.sqrt(matrix[owners, columns]) * FULL_STRENGTH).round()
    return SparseRows(starts, columns, table)
