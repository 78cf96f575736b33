"""A short dense vector for each article, by latent semantic analysis (Deerwester et al. 1990)."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.linalg import qr, svd
from scipy.sparse import csc_array, csr_array, vstack
from threadpoolctl import threadpool_limits

from indexer.runtime.workspace import create_array
from indexer.stages.sparse import best_per_row, normalised, unit_rows, with_values
from indexer.stages.terms import CountReader
from recommender.library.arrays import Array, SparseRows, largest, map_array
from recommender.library.indices import LSA_VECTORS

DIMENSIONS = 112
# The space is fitted on a sample and on the commoner terms, so its cost has a ceiling.
_SAMPLE_ARTICLES = 24_000
_TERMS = 25_000
_TERMS_PER_ARTICLE = 400
# The opening lines say what kind of thing an article is about.
_LEAD_WEIGHT = 0.6
_SPARE_DIMENSIONS, _POWER_ITERATIONS = 10, 2


def write_lsa(read_counts: CountReader, folder: Path) -> None:
    articles = len(map_array(folder, "lengths"))
    idf = map_array(folder, "idf")
    articles_per_term = np.diff(map_array(folder, "postings.starts"))
    terms = np.sort(largest(articles_per_term * (idf > 0), _TERMS))
    # The square root keeps everyday words such as "king" or "river", which tell subjects apart.
    weights = np.zeros_like(idf)
    weights[terms] = np.sqrt(idf[terms])
    places = np.zeros(len(idf), np.int32)
    places[terms] = np.arange(len(terms))

    def weighted(field: csr_array) -> csr_array:
        field = with_values(field, (1 + np.log(field.data)) * weights[field.indices])
        field = SparseRows(field.indptr, places[field.indices], field.data).matrix(len(terms))
        return normalised(best_per_row(field, _TERMS_PER_ARTICLE), 2)

    def gists(stride: int) -> Iterator[csr_array]:
        first = 0
        for counts in read_counts():
            rows = slice(-first % stride, None, stride)
            text, lead = weighted(counts.text[rows]), weighted(counts.lead[rows])
            yield normalised(text + _LEAD_WEIGHT * lead, 2)
            first += counts.text.shape[0]

    stride = -(-articles // _SAMPLE_ARTICLES)
    sample = list(gists(stride))
    projection = _fit_projection(vstack(sample, format="csr"))

    shape = (articles, projection.shape[1])
    lsa_vectors, first = create_array(folder, LSA_VECTORS, np.float32, shape), 0
    for gist in sample if stride == 1 else gists(1):
        lsa_vectors[first : first + gist.shape[0]] = unit_rows(gist @ projection)
        first += gist.shape[0]


def _fit_projection(sample: csr_array) -> Array:
    # With nearly as many dimensions as articles, nothing would be generalised.
    dimensions = min(DIMENSIONS, sample.shape[0] // 6 + 1)
    # The rounding depends on the number of threads, and the library must not.
    with threadpool_limits(1):
        directions, strengths = _strongest_directions(sample.T, dimensions)
    # Damping the strongest directions stops the broadest themes from drowning the rest.
    return np.ascontiguousarray(directions / np.sqrt(strengths.clip(min=1e-3)), np.float32)


def _strongest_directions(matrix: csc_array, count: int) -> tuple[Array, Array]:
    """Left singular vectors and values, by randomised SVD (Halko, Martinsson and Tropp 2011).

    scikit-learn has it too, but takes longer to load than this takes to run.
    """
    shape = (matrix.shape[1], count + _SPARE_DIMENSIONS)
    span = matrix @ np.random.RandomState(0).normal(size=shape).astype(matrix.dtype)
    for _ in range(_POWER_ITERATIONS):
        span = matrix @ (matrix.T @ span)
    basis, _ = qr(span, mode="economic")
    rotation, strengths, _ = svd(basis.T @ matrix, full_matrices=False)
    return basis @ rotation[:, :count], strengths[:count]
