"""One search of several books.

Scores from different indexes cannot be compared. So the book that makes most sense of the query
leads: it alone gives the answer and the correction. Books in its language take turns with it.
A dictionary, or a book in another language, adds only what has every word of the query.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from app.books.hiding import hidden_articles, visible_library
from app.books.registry import OpenBook
from app.reading.books import language_of
from app.reading.levels import wants_easier
from recommender.library.records import Card
from recommender.search.alternatives import Alternative
from recommender.search.edit_distance import slip_cost
from recommender.search.matching import Questions
from recommender.search.passages import Passage
from recommender.search.searcher import Hit, Results
from recommender.search.sounds import letters_of
from recommender.text import Analyser

# How many of a book's first hits say how well it knows the query.
_JUDGED = 3


class Result(NamedTuple):
    book: OpenBook
    hit: Hit


class Completion(NamedTuple):
    book: OpenBook
    card: Card


@dataclass(frozen=True)
class _BookSearch:
    book: OpenBook
    query: str
    easier: bool
    results: Results

    @cached_property
    def is_named(self) -> bool:
        """Whether the query, as typed, is the name of the first hit."""
        if not self.results.hits:
            return False
        first, target = self.results.hits[0], visible_library(self.book.id).find(self.query)
        is_target = target is not None and target.title == first.title
        return is_target or letters_of(first.title) == letters_of(self.query)

    def coverage(self, hit: Hit) -> float:
        return self._share_in(f"{hit.title} {hit.snippet}")

    @cached_property
    def _wanted(self) -> set[str]:
        """The query's telling words, once corrected."""
        analyser, questions = _analysis(language_of(self.book))
        words = analyser.words(self.results.correction or self.query)
        # No looser than a plural: by its stem, a misspelt word is often one of another language.
        return {words[at].removesuffix("s") for at in questions.telling(words)}

    def _share_in(self, text: str) -> float:
        analyser, _ = _analysis(language_of(self.book))
        held = {word.removesuffix("s") for word in analyser.words(text)}
        return len(self._wanted & held) / (len(self._wanted) or 1)

    def sense(self) -> tuple[float, ...]:
        """How much sense the book makes of the query, the surest sign first."""
        hits, correction, answer = self.results
        is_encyclopedia = not self.book.library.site.is_dictionary
        # A text too short to be rated is a short read. Relative levels say nothing across books.
        level = hits[0].level if self.easier and hits else None
        ease = -level.score if level and not level.is_relative else 0
        if self.is_named:
            return (2, is_encyclopedia, ease)
        coverage = max(map(self.coverage, hits[:_JUDGED]), default=0)
        analyser, _ = _analysis(language_of(self.book))
        # "Why is the" says which language a question is in, whatever else is misspelt.
        stop_words = sum(word in analyser.stop_words for word in analyser.words(self.query))
        change = slip_cost(letters_of(self.query), letters_of(correction)) if correction else 0
        # A small book's answer may be a passing remark in an article about something else.
        is_on_topic = bool(hits and self._share_in(hits[0].title))
        is_understood = not correction and bool(
            answer or coverage == 1 or (stop_words and is_on_topic)
        )
        signs = (is_understood, stop_words, is_on_topic, bool(answer), coverage, -change)
        return (*signs, is_encyclopedia, ease)


class Findings(NamedTuple):
    results: list[Result]
    correction: str | None = None
    # From the first result.
    answer: Passage | None = None
    alternatives: tuple[Alternative, ...] = ()


def search(
    books: Sequence[OpenBook],
    query: str,
    queries: tuple[str, ...],
    *,
    limit: int = 10,
    correct: bool = True,
    explain: bool = False,
) -> Findings:
    """The earlier book wins a tie. `queries` are the visit's; `explain` adds other spellings."""

    def search_in(book: OpenBook, words: str, *, correct: bool) -> _BookSearch:
        easier = wants_easier(queries, book.id)
        results = book.searcher.search(
            words, limit=limit, correct=correct, hidden=hidden_articles(book.id), easier=easier
        )
        return _BookSearch(book, words, easier, results)

    def following(other: _BookSearch) -> _BookSearch:
        """A small book would otherwise correct every word that only the large one knows."""
        wanted = correction if language_of(other.book) == language_of(leader.book) else None
        if other.results.correction == wanted:
            return other
        return search_in(other.book, wanted or query, correct=False)

    searches = [search_in(book, query, correct=correct) for book in books]
    if not searches:
        return Findings([])
    if len(searches) > 1:
        searches.sort(key=_BookSearch.sense, reverse=True)
    leader, *others = searches
    hits, correction, answer = leader.results
    results = [Result(leader.book, hit) for hit in hits]
    if others:
        results[1:] = islice(_after_the_first(leader, list(map(following, others))), limit)
    alternatives: tuple[Alternative, ...] = ()
    if explain and correct and leader.easier and leader.book.is_built:
        hidden = hidden_articles(leader.book.id)
        alternatives = leader.book.searcher.alternatives(query, leader.results, hidden=hidden)
    return Findings(results[:limit], correction, answer, alternatives)


def _after_the_first(leader: _BookSearch, others: list[_BookSearch]) -> Iterator[Result]:
    """Every hit but the leader's first. Each book's own order is kept."""

    def placed(search: _BookSearch) -> Iterator[tuple[tuple[bool, bool, bool, int], Result]]:
        is_aside = search is not leader and (
            search.book.library.site.is_dictionary
            or language_of(search.book) != language_of(leader.book)
        )
        for rank, hit in enumerate(search.results.hits):
            is_named = rank == 0 and search.is_named
            is_whole = is_named or search.coverage(hit) == 1
            if (is_whole or not is_aside) and (rank or search is not leader):
                yield (not is_named, is_aside, not is_whole, rank), Result(search.book, hit)

    merged = heapq.merge(*map(placed, [leader, *others]), key=lambda pair: pair[0])
    return (result for _, result in merged)


def complete(books: Sequence[OpenBook], typed: str, limit: int) -> list[Completion]:
    """Exact titles, then each book in turn. Where a title begins as typed, guesses give way."""
    offers = [
        (rank, Completion(book, card))
        for book in books
        for rank, card in enumerate(
            book.searcher.complete(typed, limit=limit, hidden=hidden_articles(book.id))
        )
    ]
    if len(books) < 2:
        return [offer for _, offer in offers]
    letters = letters_of(typed)
    exact = {
        (book.id, target.title)
        for book in books
        if (target := visible_library(book.id).find(typed))
    }

    def is_exact(offer: Completion) -> bool:
        return (offer.book.id, offer.card.title) in exact or letters_of(offer.card.title) == letters

    sure = [o.book for _, o in offers if is_exact(o) or letters in letters_of(o.card.title)]
    languages = set(map(language_of, sure or [offer.book for _, offer in offers[:1]]))

    def place(ranked: tuple[int, Completion]) -> tuple[bool, bool, bool, int]:
        rank, offer = ranked
        is_guess = not any(offer.book is book for book in sure)
        return not is_exact(offer), is_guess, offer.book.library.site.is_dictionary, rank

    offers.sort(key=place)
    return [offer for _, offer in offers if language_of(offer.book) in languages][:limit]


@cache
def _analysis(language: str) -> tuple[Analyser, Questions]:
    analyser = Analyser(language)
    return analyser, Questions(analyser)
