"""Search and completion. A query is only ever words, so nothing typed can be a syntax error."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple, Self

from recommender.levels.model import ReadingLevel
from recommender.library import Library
from recommender.library.arrays import Array
from recommender.library.records import ArticleId, Card
from recommender.ranking.reranking import difficulties
from recommender.search.alternatives import Alternative, Explainer
from recommender.search.asking import Wanted, asks_for_particulars, is_question, wanted_by
from recommender.search.edit_distance import slip_cost
from recommender.search.lexicon import Lexicon
from recommender.search.lookalikes import Lookalikes
from recommender.search.matching import Matcher, Matches, Questions
from recommender.search.names import Guess, Names
from recommender.search.passages import (
    ARTICLES_READ,
    Candidates,
    Found,
    Passage,
    PassageFinder,
    Reranker,
)
from recommender.search.snippets import Piece, marked, snippet
from recommender.search.sounds import Sounds, letters_of
from recommender.search.spelling import Speller
from recommender.text import Analyser
from recommender.titles import Title

_GUESSES = 4
# A guess is dropped if it costs this much more than the best.
_GUESS_MARGIN = 1.0
# A title this close is offered even when the query is made of everyday words.
_CLOSE = 0.9
_REACH_PER_LETTER = 0.14
_SHORTEST_GUESSED_BEGINNING = 4
_NO_MATCHES = Matches([], {}, [])
# Each term's spellings.
_Forms = dict[int, list[str]]


class Hit(NamedTuple):
    id: ArticleId
    title: Title
    pieces: tuple[Piece, ...]
    level: ReadingLevel | None
    picture: str | None = None
    # The anchor of the section that the query names through a redirect.
    section: str = ""

    @property
    def snippet(self) -> str:
        return "".join(piece.text for piece in self.pieces)


class Results(NamedTuple):
    hits: list[Hit]
    # What was searched for as well as the query, if that seemed misspelt.
    correction: str | None = None
    # The first hit's snippet, if that is good enough to be shown as the answer.
    answer: Passage | None = None


class _Findings(NamedTuple):
    as_typed: Matches
    guesses: tuple[Guess, ...] = ()
    correction: str | None = None
    corrected: Matches = _NO_MATCHES

    @property
    def best(self) -> Matches:
        return self.corrected if self.corrected.terms else self.as_typed

    def eased(self, difficulty: Array) -> Self:
        return self._replace(
            as_typed=self.as_typed.eased(difficulty), corrected=self.corrected.eased(difficulty)
        )


class Searcher:
    """No result, completion or correction comes from an article in `hidden`."""

    def __init__(self, library: Library, reranker: Reranker | None = None) -> None:
        self._library = library
        self._analyser = analyser = Analyser(library.site.language, outdated=library.is_outdated)
        sounds = Sounds(analyser.language)
        lookalikes = Lookalikes(library, sounds)
        self._questions = Questions(analyser)
        self._lexicon = Lexicon(library, analyser.language)
        self._names = Names(library, sounds, lookalikes)
        self._matcher = Matcher(library, analyser, self._lexicon, self._names)
        self._speller = Speller(library, analyser, self._lexicon, lookalikes, self._names)
        self._explainer = Explainer(library, self._lexicon, self._matcher)
        self._passages = PassageFinder(library, reranker)
        self._difficulty = difficulties(library.indices.levels)

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        correct: bool = True,
        hidden: Set[ArticleId] = frozenset(),
        easier: bool = False,
    ) -> Results:
        """`easier` changes the order of the results, never which they are or the answer."""
        findings = self._find(query, hidden, correct=correct)
        forms = self._forms(findings)
        found = self._found(query, findings, forms, hidden)
        first = [passage.id for passage in found[:1]]
        articles = _distinct(first + _in_order(findings))[:limit]
        if easier:
            articles.sort(key=(first + _in_order(findings.eased(self._difficulty))).index)
        terms = {form: term for term, spellings in forms.items() for form in spellings}
        texts = {passage.id: passage.text for passage in found}
        sections = {**findings.corrected.sections, **findings.as_typed.sections}

        def hit(card: Card) -> Hit:
            # Reading is slow, so the articles not read for a question show their summaries.
            pieces = (
                marked(texts.get(card.id, card.summary), terms)
                if found
                else snippet(card.summary, self._library.prose(card.id), terms)
            )
            section = sections.get(card.id, "")
            return Hit(card.id, card.title, pieces, card.level, card.picture, section)

        hits = [hit(card) for card in self._library.cards(articles)]
        if not (hits and found and found[0].is_good):
            return Results(hits, findings.correction)
        best = hits[0]
        heading = self._passages.section(best.id, best.snippet)
        answer = Passage(best.id, best.title, heading.text, heading.anchor, best.pieces)
        return Results(hits, findings.correction, answer)

    def candidates(self, question: str) -> Candidates | None:
        """The passages that a search chooses among, for fitting the network that chooses."""
        findings = self._find(question, frozenset(), correct=True)
        return self._candidates(question, findings, self._forms(findings), frozenset())

    def alternatives(
        self, query: str, results: Results, *, hidden: Set[ArticleId] = frozenset()
    ) -> tuple[Alternative, ...]:
        """What else a query may have meant, even if it was not corrected. A title meant itself."""
        if self._matcher.is_named(query, hidden):
            return ()
        readings = (
            reading
            for reading in self._speller.readings(query, self._telling(query), hidden)
            if not self._matcher.names_only_hidden(reading, hidden)
        )
        return self._explainer.alternatives(readings, [query, results.correction or query], hidden)

    def complete(
        self, typed: str, *, limit: int = 8, hidden: Set[ArticleId] = frozenset()
    ) -> list[Card]:
        """Articles to offer for an unfinished query."""
        exact = self._library.find(typed)
        articles = [exact.id] if exact and exact.id not in hidden else []
        articles += self._names.beginning(typed, hidden)
        subject = self._subject(typed)
        articles = articles or self._names.beginning(subject, hidden)
        if not articles and len(subject) >= _SHORTEST_GUESSED_BEGINNING:
            articles = [guess.article for guess in self._guesses(subject, hidden)]
        sections = self._names.sections_begun(typed)
        cards = self._library.cards(_distinct(articles)[:limit])
        return [card._replace(section=sections.get(card.id, "")) for card in cards]

    def _find(self, query: str, hidden: Set[ArticleId], *, correct: bool) -> _Findings:
        as_typed = self._matcher.match(query, hidden)
        if correct and not as_typed.is_named:
            return self._with_corrections(query, as_typed, hidden)
        return _Findings(as_typed)

    def _forms(self, findings: _Findings) -> _Forms:
        return {term: self._lexicon.forms(term) for term in findings.best.terms}

    def _found(
        self, query: str, findings: _Findings, forms: _Forms, hidden: Set[ArticleId]
    ) -> list[Found]:
        """Passages for a question, best first. Other queries have none."""
        words = self._analyser.words(query)
        if not is_question(query, words):
            return []
        if findings.best.is_named:
            # "Who Framed Roger Rabbit" asks nothing.
            if self._library.find(findings.correction or query):
                return []
            if not asks_for_particulars(query):
                return self._passages.opening(findings.best.named[0])
        candidates = self._candidates(query, findings, forms, hidden)
        if not candidates:
            return []
        # Short strings are often no words at all, but pairs of Chinese characters.
        telling = {word for word in self._telling(findings.correction or query) if len(word) > 2}
        unknown = [word for word in telling if self._lexicon.term(word) is None]
        return self._passages.best(query, candidates, len(unknown))

    def _candidates(
        self, query: str, findings: _Findings, forms: _Forms, hidden: Set[ArticleId]
    ) -> Candidates | None:
        best, question = findings.best, findings.correction or query
        wanted = wanted_by(question) if self._library.site.is_english else Wanted()
        forms = {
            term: [*spellings, *self._equivalents(spellings, wanted)]
            for term, spellings in forms.items()
            if set(spellings).isdisjoint(wanted.asking)
        }
        holders = self._record_holders(question, wanted, hidden)
        likely = [*holders, *findings.as_typed.articles[:2], *best.articles[:ARTICLES_READ]]
        articles = best.named[:1] or _distinct(likely)[:ARTICLES_READ]
        if not (articles and forms):
            return None
        scores = findings.as_typed.scores | best.scores
        scores |= dict.fromkeys(holders, max(scores.values(), default=1))
        return self._passages.candidates(query, wanted, forms, articles, scores)

    def _equivalents(self, spellings: list[str], wanted: Wanted) -> Sequence[str]:
        if spellings and spellings[0].isdigit():
            return self._lexicon.inflections(spellings[0])
        return () if set(spellings).isdisjoint(wanted.synonyms) else wanted.synonyms

    def _record_holders(
        self, question: str, wanted: Wanted, hidden: Set[ArticleId]
    ) -> list[ArticleId]:
        """Everest says "highest" once, in its summary, so BM25 alone would never read it."""
        if not (wanted.synonyms and (statement := wanted.statement)):
            return []
        matches = self._matcher.match(" ".join([question, *wanted.synonyms]), hidden)
        cards = self._library.cards(matches.articles)
        return [card.id for card in cards if statement.search(card.summary)][:2]

    def _with_corrections(self, query: str, as_typed: Matches, hidden: Set[ArticleId]) -> _Findings:
        telling = self._telling(query)
        if not telling:
            return _Findings(as_typed)
        subject = self._subject(query)
        guesses = self._guesses(subject, hidden)
        if not self._speller.doubtful(telling, query):
            return _Findings(as_typed, tuple(guess for guess in guesses if guess.cost <= _CLOSE))
        correction = self._speller.correct(query, telling, hidden)
        if self._matcher.names_only_hidden(correction, hidden):
            correction = query
        corrected = as_typed if correction == query else self._matcher.match(correction, hidden)
        # A name is a better reading than words put right one by one, which may not go together.
        word_by_word = slip_cost(subject, self._subject(correction))
        reach = max(word_by_word + _CLOSE, _REACH_PER_LETTER * len(subject))
        is_phrase = len(telling) > 1 and not corrected.is_named
        if guesses and (not corrected.articles or (is_phrase and guesses[0].cost <= reach)):
            correction = guesses[0].name
            corrected = self._matcher.match(correction, hidden)
        if correction == query or not corrected.articles:
            return _Findings(as_typed, guesses)
        return _Findings(as_typed, guesses, correction, corrected)

    def _guesses(self, letters: str, hidden: Set[ArticleId]) -> tuple[Guess, ...]:
        if len(letters) < 2:
            return ()
        # Apollo 12 is no misspelling of Apollo 11.
        guesses = [
            guess
            for guess in self._names.resembling(letters, hidden)
            if _digits(guess.name) == _digits(letters)
        ][:_GUESSES]
        return tuple(guess for guess in guesses if guess.cost <= guesses[0].cost + _GUESS_MARGIN)

    def _telling(self, query: str) -> list[str]:
        words = self._analyser.words(query)
        return [words[at] for at in self._questions.telling(words)]

    def _subject(self, query: str) -> str:
        """The letters of what the query asks about."""
        chunks = [letters for chunk in query.split() if (letters := letters_of(chunk))]
        return "".join(self._questions.subject(chunks))


def _in_order(findings: _Findings) -> list[ArticleId]:
    """The best article for each reading of the query comes before the rest for any."""
    typed, corrected = findings.as_typed.articles, findings.corrected.articles
    guessed = [guess.article for guess in findings.guesses]
    if findings.correction is None:
        return _distinct([*typed[:2], *guessed[:3], *typed])
    return _distinct([*corrected[:1], *guessed[:3], *typed[:1], *guessed, *corrected, *typed])


def _distinct(articles: Iterable[ArticleId]) -> list[ArticleId]:
    return list(dict.fromkeys(articles))


def _digits(text: str) -> list[str]:
    return [character for character in text if character.isdigit()]
