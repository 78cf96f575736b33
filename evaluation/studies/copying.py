"""Finds the passages of an essay that were copied from the library.

The term index names a few likely articles for each stretch of the essay. Runs of three words
that the essay shares with one of them are then chained, across small edits, into passages.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

import numpy as np
import regex
from numpy.lib.stride_tricks import sliding_window_view

from recommender.library import Library
from recommender.library.arrays import Array, largest
from recommender.library.records import ArticleId
from recommender.search.bm25 import idf, saturation
from recommender.text import Analyser
from recommender.text.words import LETTER_OR_DIGIT, SPACELESS
from recommender.titles import Title, fold

# A word; or, in a script without spaces, one character, which counts as half a word.
_TOKEN = regex.compile(rf"(?V1)({SPACELESS}\p{{M}}*)|[\p{{L}}\p{{M}}\p{{N}}--{SPACELESS}]+")
# Short enough that a position means something in text without spaces.
_CHUNK = regex.compile(rf"{LETTER_OR_DIGIT}{{1,20}}")
_APOSTROPHES = regex.compile("['’]")

_RUN = 3
# The most tokens that may be changed, added or dropped between two runs of one passage.
_WIDEST_GAP = 4
# Fewer words than this in common may be a stock phrase, or a fact with one natural wording.
_FEWEST_WORDS = 10
_STRETCH_TERMS = 8
_SOURCES_PER_STRETCH = 3
# A run that recurs more often than this in one article adds only work.
_MOST_PLACES = 8
# Lower case for letters, and a space for any other ASCII but the apostrophe.
_PLAIN_ASCII = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "'" else ord(" ")
    for byte in range(256)
).lower()
# Large and odd, so that every token and its position sway all of a run's hash.
_MIXERS = np.array([0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D], np.uint32)


class Passage(NamedTuple):
    """`text[start:end]` comes from the article `source`."""

    start: int
    end: int
    source: Title


class Copying(NamedTuple):
    passages: tuple[Passage, ...]
    # The share of the essay's words that lie in those passages.
    share: float


class _Chain(NamedTuple):
    """Tokens `start` to `end` of the essay, of which `words` words' worth match the article."""

    words: float
    start: int
    end: int
    article_end: int


class CopyFinder:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._analyser = Analyser(library.site.language, outdated=library.is_outdated)
        # A class reads much the same articles, and its essays are shown many times.
        self._article_runs = lru_cache(maxsize=192)(self._read_article)
        self.find = lru_cache(maxsize=256)(self._find)

    def forget_articles(self) -> None:
        """Frees some megabytes, once a class's essays are done. What was found in them stays."""
        self._article_runs.cache_clear()

    def _find(self, text: str) -> Copying:
        found = words_of(text)
        matches, tokens = [match for match, _ in found], [token for _, token in found]
        worth = [0.5 if match[1] else 1.0 for match in matches]
        chains = self._all_chains(text, [match.start() for match in matches], tokens, worth)
        free = [True] * len(tokens)
        passages, copied = [], 0.0
        for chain, article in sorted(chains, reverse=True):
            # Where chains overlap, the stronger keeps the words.
            rest = dropwhile(lambda at: not free[at], range(chain.start, chain.end))
            left = list(takewhile(free.__getitem__, rest))
            if (words := sum(worth[at] for at in left)) >= _FEWEST_WORDS / 2:
                free[left[0] : left[-1] + 1] = [False] * len(left)
                copied += words
                [card] = self._library.cards([article])
                start, end = matches[left[0]].start(), matches[left[-1]].end()
                passages.append(Passage(start, end, card.title))
        return Copying(tuple(sorted(passages)), copied / sum(worth) if copied else 0.0)

    def _read_article(self, article: ArticleId) -> Array:
        return _hashed_runs(_tokens_of(self._library.prose(article)))

    def _all_chains(
        self, text: str, starts: list[int], tokens: list[str], worth: list[float]
    ) -> list[tuple[_Chain, ArticleId]]:
        found: dict[ArticleId, list[_Chain]] = {}
        explained: set[int] = set()
        runs = _hashed_runs([token.encode() for token in tokens])
        # Stretches overlap, so each term is wanted twice running.
        weigh = lru_cache(4 * _STRETCH_TERMS)(self._weights)
        for stretch in self._stretches(text):
            first, last = (bisect_right(starts, stretch[at][0]) - 1 for at in (0, -1))
            # A pasted article would otherwise name hundreds more, all to be read in vain.
            if explained.issuperset(range(first, last + 1)):
                continue
            for article in self._holders(map(weigh, {term for _, term in stretch})):
                if article not in found:
                    found[article] = _chains(runs, worth, self._article_runs(article))
                    explained.update(*(range(chain.start, chain.end) for chain in found[article]))
        return [(chain, article) for article, chains in found.items() for chain in chains]

    def _stretches(self, text: str) -> Iterator[list[tuple[int, int]]]:
        """Overlapping stretches of the text's terms, each term with about where it stands."""
        words = [
            (chunk.start(), word)
            for chunk in _CHUNK.finditer(text)
            for word in self._analyser.content_words(chunk[0])
        ]
        known = self._library.terms({word for _, word in words})
        terms = [(start, known[word]) for start, word in words if word in known]
        step = _STRETCH_TERMS // 2
        for start in range(0, max(len(terms) - step, min(len(terms), 1)), step):
            yield terms[start : start + _STRETCH_TERMS]

    def _weights(self, term: int) -> tuple[Array, Array]:
        """The articles that hold it, and its weight in each. Repeats only settle ties."""
        library = self._library
        articles, counts = library.indices.postings[term]
        lengths = library.indices.lengths[articles] / library.manifest.mean_length
        return articles, idf(len(articles), len(library)) * (1 + 0.1 * saturation(counts, lengths))

    def _holders(self, terms: Iterable[tuple[Array, Array]]) -> list[ArticleId]:
        """The articles that hold most of these terms."""
        scores = np.zeros(len(self._library), np.float32)
        for articles, weights in terms:
            scores[articles] += weights
        return [int(best) for best in largest(scores, _SOURCES_PER_STRETCH) if scores[best]]


def words_of(text: str) -> list[tuple[regex.Match[str], str]]:
    """Each word's place and normal form. Group 1 is set in a script without spaces."""
    # As a letter, an apostrophe keeps its word whole without moving any position.
    matches = _TOKEN.finditer(_APOSTROPHES.sub("ʼ", text))
    return [(match, _normal(match[0])) for match in matches]


def _tokens_of(text: str) -> list[bytes]:
    """The normal forms of `words_of`, which only the runs that are not plain ASCII need."""
    tokens = []
    for chunk in text.encode(errors="replace").translate(_PLAIN_ASCII).split():
        if chunk.isalnum():
            tokens.append(chunk)
        else:
            tokens += [token.encode() for _, token in words_of(chunk.decode())]
    return tokens


@lru_cache(maxsize=5000)
def _normal(token: str) -> str:
    return fold(token.replace("ʼ", ""))


def runs_of(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(tokens[skip:] for skip in range(_RUN)), strict=False)


def _hashed_runs(tokens: list[bytes]) -> Array:
    """A hash of each of `runs_of`. Two may agree by chance, but hardly within a chain."""
    if len(tokens) < _RUN:
        return np.zeros(0, np.uint32)
    hashes = np.fromiter(map(hash, tokens), np.int64, len(tokens)).astype(np.uint32)
    runs: Array = sliding_window_view(hashes, _RUN) @ _MIXERS
    return runs


def _chains(essay: Array, worth: list[float], article: Array) -> list[_Chain]:
    """The chains of shared runs that are long enough to be copies."""
    shared = np.flatnonzero(np.isin(article, essay))
    places = defaultdict(list)
    for place, run in zip(shared.tolist(), article[shared].tolist(), strict=True):
        places[run].append(place)
    longest: dict[int, _Chain] = {}
    growing: list[_Chain] = []
    for at, run in enumerate(essay.tolist() if places else ()):
        if run not in places:
            continue
        end = at + _RUN
        growing = [chain for chain in growing if at - chain.end <= _WIDEST_GAP]
        for place in places[run][:_MOST_PLACES]:
            best = _Chain(sum(worth[at:end]), at, end, place + _RUN)
            for chain in growing:
                if chain.end < end and -_RUN < place - chain.article_end <= _WIDEST_GAP:
                    words = chain.words + sum(worth[max(at, chain.end) : end])
                    best = max(best, _Chain(words, chain.start, end, place + _RUN))
            growing.append(best)
            if best.words >= _FEWEST_WORDS:
                longest[best.start] = max(best, longest.get(best.start, best))
    return list(longest.values())
