"""An article's keywords and two-word phrases, picked by tf-idf."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import regex

from recommender.library import Library
from recommender.library.arrays import Array
from recommender.library.library import library_cache
from recommender.library.records import ArticleId
from recommender.text.analyser import Analyser
from recommender.text.scripts import character_pairs
from recommender.text.words import LETTER_OR_DIGIT, SPACELESS

PHRASES = 20
# Two words that meet only once are neighbours by chance, unless both are keywords.
FEWEST_OCCURRENCES = 2
# More than a class opens in a lesson. Each process keeps its own.
_ARTICLES_REMEMBERED = 300

_LETTER = LETTER_OR_DIGIT
_KANA = r"[\p{Hiragana}\p{Katakana}ー]"
# The analyser's runs of letters, and whatever else parts two words. A hyphen does not.
_PIECES = regex.compile(
    rf"(?V1)[\p{{Katakana}}ー]+|[{SPACELESS}&&{_LETTER}--{_KANA}]+|[{_LETTER}--{SPACELESS}]+|[^\-]"
)
_SPACELESS = regex.compile(SPACELESS)
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_HAN = regex.compile(r"\p{Han}")
_GAP = "."

Terms = tuple[int, ...]


class Expression(NamedTuple):
    """A keyword or phrase: its terms, its commonest spelling in the article, and its count."""

    terms: Terms
    text: str
    times: int


class Contents(NamedTuple):
    keywords: tuple[Expression, ...]
    phrases: tuple[Expression, ...]


@library_cache(maxsize=_ARTICLES_REMEMBERED)
def contents_of(library: Library, article: ArticleId) -> Contents:
    analyser = _analyser(library.site.language, library.is_outdated)
    words = _words_of(analyser, library.prose(article))
    counts = Counter(words)
    folded = {word: word.lower() if word.isascii() else _folded(analyser, word) for word in counts}
    known = library.terms(set(folded.values()) - analyser.stop_words)
    term_of = {word: known[plain] for word, plain in folded.items() if plain in known}

    key_terms = set(library.indices.key_terms[article][0].tolist())
    keywords = _merged(
        Expression((term,), word, counts[word])
        for word, term in term_of.items()
        if term in key_terms
    )
    pairs = [pair for pair in pairwise(words) if pair[0] in term_of and pair[1] in term_of]
    terms = [(term_of[first], term_of[second]) for first, second in pairs]
    weights = _best_phrases(Counter(terms), key_terms, library.indices.idf)
    spellings = Counter(each for each in zip(terms, pairs, strict=True) if each[0] in weights)
    phrases = _merged(
        Expression(phrase, _joined(*pair), times) for (phrase, pair), times in spellings.items()
    )
    return Contents(tuple(keywords), tuple(nlargest(PHRASES, phrases, lambda p: weights[p.terms])))


def _best_phrases(counts: Counter[Terms], key_terms: set[int], idf: Array) -> dict[Terms, float]:
    """Their weights, with any that tie for the last place.

    The library does not count phrases, so a phrase's idf is the sum of its words'.
    """
    weights = {
        (first, second): times * (idf[first] + idf[second])
        for (first, second), times in counts.items()
        if times >= FEWEST_OCCURRENCES or (first in key_terms and second in key_terms)
        if first != second and idf[first] and idf[second]
    }
    least = min(nlargest(PHRASES, weights.values()), default=0)
    return {terms: weight for terms, weight in weights.items() if weight >= least}


def _merged(spellings: Iterable[Expression]) -> list[Expression]:
    """One expression for all that share their terms, spelt as the commonest of them."""
    merged: dict[Terms, Expression] = {}
    for spelling in sorted(spellings, key=attrgetter("times"), reverse=True):
        first = merged.setdefault(spelling.terms, spelling)
        if first is not spelling:
            merged[first.terms] = first._replace(times=first.times + spelling.times)
    return list(merged.values())


def _words_of(analyser: Analyser, prose: str) -> list[str]:
    """The analyser's words as they are spelt, with a gap where no phrase can reach across."""
    for mark in ".,\n":
        prose = prose.replace(mark, f" {_GAP} ")
    words = []
    for chunk in prose.split():
        if chunk == _GAP or (chunk.isascii() and chunk.isalnum()):
            words.append(chunk)
        else:
            words += _words_in(analyser, chunk)
    return words


def _folded(analyser: Analyser, word: str) -> str:
    # The longest, because a pair of Han characters also gives each character.
    return max(analyser.words(word), key=len, default=_GAP)


def _words_in(analyser: Analyser, chunk: str) -> list[str]:
    words: list[str] = []
    for piece in _PIECES.findall(chunk):
        parts = analyser.words(piece) if _SPACELESS.match(piece) else []
        if len(parts) > 1 and (_HAN.match(piece) or analyser.is_simple):
            pairs = character_pairs(piece)
            # Pairs of characters overlap, so the one that follows a pair is the next but one.
            words += [*pairs[::2], _GAP, *pairs[1::2], _GAP] if len(pairs) > 1 else pairs
        elif len(parts) > 1:
            words += parts
        else:
            words.append(_GAP if _HIRAGANA.match(piece) else piece)
    return words


def _joined(first: str, second: str) -> str:
    return first + second if _SPACELESS.match(second) else f"{first} {second}"


@cache
def _analyser(language: str, outdated: bool) -> Analyser:
    return Analyser(language, outdated=outdated)
