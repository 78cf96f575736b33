"""The methods that Wikitrail's own are measured against.

Each one's parameters are those with the best destination hit@10 on the training split.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.preprocessing import normalize

from recommender.graph.weights import Crd, Hard
from recommender.library import Library
from recommender.library.arrays import Array, largest
from recommender.library.records import ArticleId
from recommender.ranking.base import Ranker, Scores, Trail
from recommender.ranking.methods import METHODS, TopicalRanker, check_method
from recommender.ranking.model import RankerModel
from recommender.ranking.recommender import Recommender
from recommender.search.bm25 import bm25

# Every article's score for a reader of this page; zero for those that are not to be suggested.
Relatedness = Callable[[ArticleId], Array]

_CANDIDATES = 200
_CACHED_SCORES = 25_000_000

_GAP_FALLOFF = 0.7
_CO_CITATION_HUB_PENALTY = 0.6

_QUERY_TERMS = 25
_COUNT_DAMPING = 0.75
_LDA_TOPICS = 200
_LDA_BATCH = 256
# The model improves once a batch, so a small library needs more passes than a large one.
_LDA_UPDATES = 32

YARDSTICK = "morelikethis"


class PageRanker:
    """Ranks by relatedness to the current page, or by its sum over the whole trail."""

    def __init__(
        self, library: Library, relatedness: Relatedness, *, whole_trail: bool = False
    ) -> None:
        @lru_cache(maxsize=_CACHED_SCORES // len(library))
        def row(page: ArticleId) -> Array:
            return (relatedness(page) * library.indices.suggestible).astype(np.float32)

        self._row = row
        self._whole_trail = whole_trail

    def __call__(self, trail: Trail) -> Scores:
        pages = trail.latest_first if self._whole_trail else trail.latest_first[:1]
        support = np.stack([self._row(trail.ids[page]) for page in pages])
        totals = support.sum(axis=0)
        related = np.flatnonzero(totals > 0)
        best = related[largest(totals[related], _CANDIDATES)]
        return Scores(best, totals[best], pages, support[:, best])


def most_linked(library: Library) -> Relatedness:
    """The same for every page: how many articles link to each."""
    incoming = _incoming(library)
    return lambda page: incoming


def page_links(library: Library, hub_penalty: float) -> Relatedness:
    """The page's own links: 1 / (place among the links × incoming links ^ `hub_penalty`)."""
    incoming = _incoming(library)

    def relatedness(page: ArticleId) -> Array:
        targets, places = library.indices.links[page]
        scores = np.zeros(len(library))
        scores[targets] = 1 / (places * incoming[targets] ** hub_penalty)
        return scores

    return relatedness


def co_citation(library: Library) -> Relatedness:
    """Co-citation proximity: Σ gap^(−falloff) over the articles that link to both.

    The gap is counted in links. The sum is divided by a power of the incoming links, or else
    countries and years would be close to everything.
    """
    links = library.indices.links.matrix(len(library))
    citing = links.T.tocsr()
    discount = np.maximum(_incoming(library), 1) ** -_CO_CITATION_HUB_PENALTY

    def relatedness(page: ArticleId) -> Array:
        own = slice(citing.indptr[page], citing.indptr[page + 1])
        others = links[citing.indices[own]]
        gaps = np.abs(others.data - np.repeat(citing.data[own], np.diff(others.indptr)))
        closeness = np.maximum(gaps, 1) ** -_GAP_FALLOFF
        scores: Array = np.bincount(others.indices, closeness, len(library)) * discount
        return scores

    return relatedness


def more_like_this(library: Library, *, boosted: bool = False) -> Relatedness:
    """The page's 25 best terms by tf-idf, as a BM25 query, which is what Wikipedia uses.

    A term must occur twice in the page, and in two articles. If boosted, it is weighted in the
    query by its tf-idf.
    """
    counts = _term_counts(library)

    def relatedness(page: ArticleId) -> Array:
        row = slice(counts.indptr[page], counts.indptr[page + 1])
        terms, times = counts.indices[row], counts.data[row]
        weights = times * (times >= 2) * library.indices.idf[terms]
        best = [at for at in largest(weights, _QUERY_TERMS) if weights[at]]
        return bm25(library, {terms[at]: weights[at] if boosted else 1.0 for at in best})

    return relatedness


def tf_idf_cosine(library: Library) -> Relatedness:
    """The cosine between vectors of damped count × idf."""
    vectors = _term_counts(library)
    vectors.data = vectors.data**_COUNT_DAMPING * library.indices.idf[vectors.indices]
    vectors.eliminate_zeros()
    vectors = normalize(vectors)
    by_term = vectors.T.tocsr()

    def relatedness(page: ArticleId) -> Array:
        row = slice(vectors.indptr[page], vectors.indptr[page + 1])
        cosines: Array = vectors.data[row] @ by_term[vectors.indices[row]]
        return cosines

    return relatedness


def lda(library: Library) -> Relatedness:
    """The overlap (Bhattacharyya coefficient) of two articles' mixtures of LDA topics."""
    counts, is_small = _term_counts(library), len(library) <= _LDA_BATCH
    # Without passing mentions and the rarest and commonest terms, fitting takes seconds.
    # A small library needs every mention, and a flat prior, or its topics are mere chance.
    counts.data[counts.data < (1 if is_small else 2)] = 0
    counts.eliminate_zeros()
    holders = np.diff(library.indices.postings.starts)
    telling = (holders >= min(10, len(library) // 400)) & (holders < len(library) / 5)
    terms = np.flatnonzero(telling & (library.indices.idf > 0))
    if not len(terms):
        return lambda page: np.zeros(len(library))
    model = LatentDirichletAllocation(
        n_components=min(_LDA_TOPICS, len(library) // 5),
        doc_topic_prior=1.0 if is_small else None,
        learning_method="online",
        learning_offset=1.0,
        batch_size=_LDA_BATCH,
        max_iter=max(2, _LDA_UPDATES * _LDA_BATCH // max(len(library), _LDA_BATCH)),
        max_doc_update_iter=20,
        random_state=0,
    )
    roots: Array = np.sqrt(model.fit_transform(counts[:, terms]))
    return lambda page: roots @ roots[page]


BASELINES: dict[str, Callable[[Library], Ranker]] = {
    "hard-printed": lambda library: TopicalRanker(library.indices.topics, Hard(), normalised=False),
    "crd-printed": lambda library: TopicalRanker(library.indices.topics, Crd(), normalised=False),
    YARDSTICK: lambda library: PageRanker(library, more_like_this(library)),
    "morelikethis-boosted": lambda library: PageRanker(
        library, more_like_this(library, boosted=True)
    ),
    "tfidf": lambda library: PageRanker(library, tf_idf_cosine(library)),
    "tfidf-trail": lambda library: PageRanker(library, tf_idf_cosine(library), whole_trail=True),
    "lda": lambda library: PageRanker(library, lda(library)),
    "cocitation": lambda library: PageRanker(library, co_citation(library)),
    "first-links": lambda library: PageRanker(library, page_links(library, hub_penalty=0)),
    "rarest-links": lambda library: PageRanker(library, page_links(library, hub_penalty=4)),
    "most-linked": lambda library: PageRanker(library, most_linked(library)),
}


def choose_methods(names: Sequence[str]) -> list[str]:
    """The methods named, in any letter case, or all if none is."""
    known = [*METHODS, *BASELINES]
    for name in names:
        check_method(name.lower(), known)
    return list(dict.fromkeys(name.lower() for name in names)) or known


def recommender_for(library: Library, model: RankerModel, method: str) -> Recommender:
    """A recommender that knows this method. Baselines are built only when asked for."""
    more_rankers = {method: BASELINES[method](library)} if method in BASELINES else {}
    return Recommender(library, model, more_rankers)


def _incoming(library: Library) -> Array:
    return np.bincount(library.indices.links.columns, minlength=len(library)).astype(float)


def _term_counts(library: Library) -> csr_array:
    """Articles × terms."""
    return library.indices.postings.matrix(len(library)).T.tocsr().astype(np.float32)
