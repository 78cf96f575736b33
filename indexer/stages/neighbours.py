"""Each article's closest articles, with every kind of evidence that the ranker weighs."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from indexer.runtime.workers import Workers, article_ranges
from indexer.runtime.workspace import Workspace
from indexer.stages.sparse import (
    best_of_rows,
    best_per_row,
    normalised,
    pruned_product,
    row_blocks,
    row_numbers,
    transposed,
    with_values,
    without_own_column,
)
from indexer.stages.votes import write_mentions
from recommender.library.arrays import Array, SparseRows, largest, map_array, save_array, save_rows
from recommender.library.indices import FULL_STRENGTH, LSA_VECTORS, Relation

_LINKS_OUT = 100
_LINKS_IN = 100
_LINKS_PER_STEP = 10_000
# How strongly readers prefer a link to a page on the same subject.
_PULL_OF_MEANING = 3

NEIGHBOURS = 180
# These bound the work for each article, whatever the size of the library.
_HOLDERS = 300
_PER_RELATION = 100
_PEERS = 20

# These relations are cosines: an article's row in one matrix against every row of another.
_PRODUCTS = {
    Relation.TEXT: ("text", "text"),
    Relation.MENTIONS: ("text", "title"),
    Relation.MENTIONED_BY: ("title", "text"),
    Relation.COCITED: ("inward", "inward"),
}
# Only for deciding which neighbours to keep; the ranker learns its own weights.
_WORTH = {
    Relation.FUZZY: 1.0,
    Relation.TEXT: 2.5,
    Relation.MENTIONS: 0.5,
    Relation.MENTIONED_BY: 0.5,
    Relation.LINKS_TO: 0.2,
    Relation.LINKED_FROM: 0.4,
    Relation.COCITED: 0.5,
    Relation.ONE_STEP: 2.0,
    Relation.TWO_STEPS: 2.0,
    Relation.THREE_STEPS: 2.0,
}
_WORTH_OF_MEANING = 2.0


def write_link_vectors(workspace: Workspace, links: csr_array) -> None:
    def save(name: str, most: int, blocks: Iterable[csr_array]) -> None:
        best = (SparseRows.of(best_per_row(block, most)) for block in blocks)
        save_rows(workspace.parts, name, best)

    def by_place(matrix: csr_array) -> Iterator[csr_array]:
        """A link near the top of a page is likelier to be about its subject."""
        return (with_values(block, block.data**-0.5) for _, block in row_blocks(matrix))

    backlinks = transposed(links, workspace.parts, "backlinks")
    save("forward", _LINKS_OUT, by_place(links))
    save("backward", _LINKS_IN, by_place(backlinks))
    # Being linked from a page that links to everything says little.
    worth = 1 / np.log(2 + np.diff(links.indptr))
    inward = (with_values(block, worth[block.indices]) for _, block in row_blocks(backlinks))
    save("inward", _LINKS_IN, (normalised(block, 2) for block in inward))
    save("step", _LINKS_OUT, _chances_of_arriving(links, map_array(workspace.library, LSA_VECTORS)))


def write_neighbours(workspace: Workspace, term_count: int, workers: Workers) -> None:
    """Leaves the scratch rows `close` and `mentions` for the votes."""
    articles = len(map_array(workspace.library, "lengths"))
    links = SparseRows.open(workspace.library, "links").matrix(articles)
    write_link_vectors(workspace, links)
    for name in {right for _, right in _PRODUCTS.values()}:
        width = articles if name == "inward" else term_count
        held_by = transposed(_vectors(workspace, name, width), workspace.parts, f"{name}-held-by")
        save_rows(workspace.parts, f"{name}-holders", best_of_rows(held_by, _HOLDERS))

    radii = []

    def blocks() -> Iterator[SparseRows]:
        work = partial(_neighbour_rows, workspace, articles)
        for rows, radius in workers.map("Neighbours", work, article_ranges(articles)):
            radii.append(radius)
            yield rows

    save_rows(workspace.scratch, "close", blocks(), np.uint8)
    save_array(workspace.library, "radii", np.concatenate(radii))
    write_mentions(workspace, articles)


def _chances_of_arriving(links: csr_array, lsa_vectors: Array) -> Iterator[csr_array]:
    """For each link, the chance that a reader who reaches its target came by it."""

    def pulls() -> Iterator[tuple[csr_array, Array]]:
        for first, block in row_blocks(links, _LINKS_PER_STEP):
            cosines = np.vecdot(lsa_vectors[first + row_numbers(block)], lsa_vectors[block.indices])
            yield block, np.exp(_PULL_OF_MEANING * cosines).astype(float)

    totals = np.zeros(links.shape[1])
    for block, pull in pulls():
        np.add.at(totals, block.indices, pull)
    return (with_values(block, pull / totals[block.indices]) for block, pull in pulls())


def _vectors(workspace: Workspace, name: str, width: int) -> csr_array:
    is_from_earlier_stage = name in ("text", "title")
    folder = workspace.scratch if is_from_earlier_stage else workspace.parts
    return SparseRows.open(folder, name).matrix(width)


def _relations(workspace: Workspace, total: int, articles: Array) -> list[csr_array]:
    found = {
        Relation.FUZZY: SparseRows.open(workspace.library, "topics").matrix(total)[articles],
        Relation.LINKS_TO: _vectors(workspace, "forward", total)[articles],
        Relation.LINKED_FROM: _vectors(workspace, "backward", total)[articles],
    }
    for relation, (left, right) in _PRODUCTS.items():
        holders = _vectors(workspace, f"{right}-holders", total)
        vectors = _vectors(workspace, left, holders.shape[0])[articles]
        product = pruned_product(vectors, holders, _PER_RELATION + 1)
        found[relation] = without_own_column(product, articles)
    found = {relation: _relative_to_best(matrix) for relation, matrix in found.items()}
    step = _vectors(workspace, "step", total)
    chances = step[articles]
    for relation in (Relation.ONE_STEP, Relation.TWO_STEPS, Relation.THREE_STEPS):
        if relation is not Relation.ONE_STEP:
            chances = pruned_product(chances, step, 2 * _PER_RELATION)
        found[relation] = without_own_column(chances, articles).sqrt()
    # Sorted rows are added by merging, at a cost that does not grow with the library.
    return [found[relation].sorted_indices() for relation in _WORTH]


def _relative_to_best(matrix: csr_array) -> csr_array:
    """Strengths as shares of each row's best mean the same in a library of any size."""
    best = matrix.max(axis=1).toarray()
    return with_values(matrix, matrix.data / best[row_numbers(matrix)])


def _neighbour_rows(workspace: Workspace, total: int, articles: Array) -> tuple[SparseRows, Array]:
    lsa_vectors = map_array(workspace.library, LSA_VECTORS)
    suggestible = map_array(workspace.library, "suggestible")
    relations = _relations(workspace, total, articles)
    worth = SparseRows.of(sum(_WORTH[kind] * relations[kind] for kind in _WORTH))
    # In a small library the twentieth closest article is already on another subject.
    kept, peers = min(NEIGHBOURS, total // 8 + 14), min(_PEERS, total // 20 + 1)
    rows, radii = [], np.ones(len(articles), np.float32)
    for row, article in enumerate(articles):
        others, evidence = worth[row]
        others, evidence = others[suggestible[others]], evidence[suggestible[others]]
        closeness = lsa_vectors[others] @ lsa_vectors[article]
        rows.append(others[largest(evidence + _WORTH_OF_MEANING * closeness, kept)])
        if len(others):
            radii[row] = max(np.sort(closeness)[-peers:].mean(), 0.1)
    starts, columns = np.cumsum([0, *map(len, rows)]), np.concatenate(rows)
    owners = np.repeat(np.arange(len(rows)), np.diff(starts))
    strengths = np.zeros((len(columns), len(Relation)))
    for kind, relation in enumerate(relations if len(columns) else ()):
        strengths[:, kind] = relation[owners, columns]
    table = (np.sqrt(strengths) * FULL_STRENGTH).round().astype(np.uint8)
    return SparseRows(starts, columns, table), radii
