"""Corrects a query word by word: the likeliest word is a common one that is a small slip away."""

import math
from collections.abc import Callable, Iterator, Set
from functools import cache
from itertools import chain

import regex

from recommender.library import Library
from recommender.library.records import ArticleId
from recommender.search.lexicon import Lexicon
from recommender.search.lookalikes import Lookalikes
from recommender.search.names import Names
from recommender.text import Analyser
from recommender.text.languages import stemmer_for
from recommender.text.word_lists import membership_test, words_by_frequency
from recommender.text.words import SPACELESS
from recommender.titles import fold

# Scores are natural logarithms of odds.
_PER_SLIP = 5.0
_BEING_A_TITLE = 2.5
_BEING_AS_TYPED = 3.0
_SPLIT_COST = 1.0
# A runner-up that is this much less likely than the correction is not worth offering.
_FURTHEST_BEHIND = 4.0
# A word in this many articles is taken to be spelt as it was meant.
_TRUSTED_ARTICLES = 20
_MOST_CORRECTIONS = 6
# From this many words a query is a sentence, in which any real word is taken as it was meant.
_SENTENCE = 3
_SPACELESS = regex.compile(rf"(?V1)[{SPACELESS}--[\p{{Katakana}}ー]]")
_WORD = regex.compile(r"[\p{Katakana}ー]+|(?:(?![\p{Han}\p{Hiragana}\p{Katakana}])[\w'’])+")


class Speller:
    def __init__(
        self,
        library: Library,
        analyser: Analyser,
        lexicon: Lexicon,
        lookalikes: Lookalikes,
        names: Names,
    ) -> None:
        self._library = library
        self._analyser = analyser
        self._lexicon = lexicon
        self._lookalikes = lookalikes
        self._names = names

    def doubtful(self, words: list[str], query: str = "") -> list[str]:
        """Those of a query's words that few articles use, or none."""
        known = self._lexicon.known(words)
        rare = [w for w in words if w not in known or known[w].articles < _TRUSTED_ARTICLES]
        if len(self._analyser.words(query)) < _SENTENCE:
            return rare
        return [word for word in rare if word not in known and not self._is_word(word)]

    def correct(self, query: str, words: list[str], hidden: Set[ArticleId]) -> str:
        """The query with any of these words put right, and the rest as typed."""
        return next(self.readings(query, words, hidden))

    def readings(self, query: str, words: list[str], hidden: Set[ArticleId]) -> Iterator[str]:
        """The correction, then those that differ from it in one word, likeliest first."""
        suspects = [
            word for word in self.doubtful(words, query) if len(word) > 2 and word.isalpha()
        ]
        odds = {word: self._candidates(word, hidden) for word in suspects[:_MOST_CORRECTIONS]}
        meant = {word: max(its, key=its.__getitem__, default=word) for word, its in odds.items()}
        yield self._respelt(query, meant)
        runners_up = sorted(
            (scores[meant[word]] - score, word, other)
            for word, scores in odds.items()
            for other, score in scores.items()
            if other not in (word, meant[word]) and " " not in other
        )
        for behind, word, other in runners_up:
            if behind <= _FURTHEST_BEHIND:
                yield self._respelt(query, meant | {word: other})

    def _is_word(self, word: str) -> bool:
        """For one that no article uses."""
        return (
            bool(_SPACELESS.match(word))
            or self._has_other_form(word)
            or _everyday_test(self._analyser.language)(word)
        )

    def _has_other_form(self, word: str) -> bool:
        forms = [*self._lexicon.inflections(word), *self._names.digraphs.contractions(word)]
        return bool(self._lexicon.known(forms))

    def _without_other_forms(self, typed: str, scores: dict[str, float]) -> dict[str, float]:
        """Forms of a word find the same articles, so the likeliest stands for them all."""
        known = self._lexicon.known(scores)
        own = self._lexicon.term(typed) if self._has_other_form(typed) else None
        best: dict[int | str, tuple[str, float]] = {}
        for word, score in sorted(scores.items(), key=lambda scored: -scored[1]):
            term = known[word].term if word in known else word
            best.setdefault(term, (typed if term == own else word, score))
        kept = dict(reversed(best.values()))
        return {word: kept[word] for word in [*scores, typed] if word in kept}

    def _respelt(self, query: str, meant: dict[str, str]) -> str:
        def put_right(typed: regex.Match[str]) -> str:
            word = "".join(self._analyser.words(typed[0]))
            # Folding makes every Greek sigma medial.
            return typed[0] if meant.get(word, word) == word else _with_final_sigma(meant[word])

        return str(_WORD.sub(put_right, query))

    def _candidates(self, typed: str, hidden: Set[ArticleId]) -> dict[str, float]:
        rows = self._library.query(
            "SELECT word FROM json_each(?) JOIN word_sounds ON sound = value",
            self._lookalikes.nearby_keys(typed, "word_sounds"),
        )
        costs = self._lookalikes.costs(typed, [typed, *(word for (word,) in rows)])
        names = self._names.spelt(list(costs))
        titles = {name.letters for name in names if name.article not in hidden}
        # Other articles may use a hidden one's name, but it is never offered.
        barred = {name.letters for name in names} - titles - {typed}
        scores = self._splits(typed, hidden)
        for word, articles in self._usage([w for w in costs if w not in barred], hidden).items():
            bonus = _BEING_A_TITLE * (word in titles) + _BEING_AS_TYPED * (word == typed)
            scores[word] = math.log(articles) + bonus - _PER_SLIP * costs[word]
        for word, cost in costs.items():
            if word in self._analyser.stop_words:
                scores[word] = math.log(len(self._library)) - _PER_SLIP * cost
        return self._without_other_forms(typed, scores)

    def _splits(self, typed: str, hidden: Set[ArticleId]) -> dict[str, float]:
        """Scores for reading the word as two that were run together."""
        pairs = [(typed[:at], typed[at:]) for at in range(2, len(typed) - 2)]
        halves = [half for pair in pairs for half in pair]
        usage = {half: n for half, n in self._usage(halves, hidden).items() if len(half) > 2}
        usage |= dict.fromkeys(self._analyser.stop_words.intersection(halves), len(self._library))
        return {
            f"{first} {second}": math.log(usage[first] * usage[second] / len(self._library))
            - _PER_SLIP * _SPLIT_COST
            for first, second in pairs
            if first in usage and second in usage
        }

    def _usage(self, words: list[str], hidden: Set[ArticleId]) -> dict[str, int]:
        return {
            spelling: word.articles
            for spelling, word in self._lexicon.known(words).items()
            if word.articles and self._lexicon.is_visible(word.term, hidden)
        }


@cache
def _everyday_test(language: str) -> Callable[[str], bool]:
    """Whether a word is a form of a common one. Questions use words that a small library lacks."""
    words = chain.from_iterable(words_by_frequency(language))
    # The English list has room for every form.
    stem = str if language == "en" else stemmer_for(language)
    is_listed = membership_test(stem(fold(word)) for word in words)
    return lambda word: is_listed(stem(fold(word)))


def _with_final_sigma(word: str) -> str:
    return str(regex.sub(r"σ\b", "ς", word))
