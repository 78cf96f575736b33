"""Ranks articles for a query taken as it is spelt, by their text and their names."""

import json
import re
from collections.abc import Mapping, Set
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np

from recommender.library import Library
from recommender.library.arrays import Array, largest
from recommender.library.records import ArticleId
from recommender.search.bm25 import bm25, idf
from recommender.search.lexicon import Lexicon
from recommender.search.names import Name, Names
from recommender.text import Analyser

_ENGLISH_ASKING = """
    fact facts info information tell please explain define definition meaning mean picture pictures
    kids fun interesting cool find know want learn whats whos wheres hows dont doesnt
"""
_ENGLISH_MEASURES = "big small large long tall high deep far fast old hot cold heavy wide come"


class Questions:
    def __init__(self, analyser: Analyser) -> None:
        english = analyser.language == "en"
        self._stop_words = analyser.stop_words
        self._asking = frozenset(_ENGLISH_ASKING.split() if english else ())
        self._measures = frozenset(_ENGLISH_MEASURES.split() if english else ())

    def telling(self, words: list[str]) -> list[int]:
        """The places of the words that say what the query is about."""
        content = [at for at, word in enumerate(words) if word not in self._stop_words]
        return [at for at in content if not self._only_asks(words, at)] or content

    def subject(self, words: list[str]) -> list[str]:
        """The words from the first telling one to the last."""
        places = self.telling(words)
        return words[places[0] : places[-1] + 1] if places else words

    def _only_asks(self, words: list[str], at: int) -> bool:
        after_how = words[at - 1 : at] == ["how"]
        return words[at] in self._asking or (after_how and words[at] in self._measures)


_CONTENDERS = 100
_LONGEST_NAME = 6
_TITLES_REMEMBERED = 5000
# Beside a text score of at most one.
_NAMED_IN_QUERY = 0.8
# An alias counts for more than a title, because the article's text and title earn nothing by it.
_ALIAS = 2.0
_TITLE_OVERLAP = 0.5
_FAME = 0.02
# What a step of difficulty costs when easier articles are wanted first.
_DIFFICULTY = 0.05


class Matches(NamedTuple):
    # The articles that the query, or all that it asks about, is the name of.
    named: list[ArticleId]
    scores: dict[ArticleId, float]
    terms: list[int]
    # For the articles that are named through a redirect to one of their sections.
    sections: Mapping[ArticleId, str] = MappingProxyType({})

    @property
    def is_named(self) -> bool:
        return bool(self.named)

    @property
    def articles(self) -> list[ArticleId]:
        ranked = sorted(self.scores, key=self.scores.__getitem__, reverse=True)
        return list(dict.fromkeys(self.named + ranked))

    def eased(self, difficulty: Array) -> Self:
        scores = {
            at: score - _DIFFICULTY * difficulty.item(at) for at, score in self.scores.items()
        }
        return self._replace(scores=scores)


class Matcher:
    def __init__(
        self, library: Library, analyser: Analyser, lexicon: Lexicon, names: Names
    ) -> None:
        self._library = library
        self._analyser = analyser
        self._questions = Questions(analyser)
        self._lexicon = lexicon
        self._names = names
        self._title_terms: dict[ArticleId, tuple[int, ...]] = {}

    def match(self, query: str, hidden: Set[ArticleId]) -> Matches:
        typed = self._analyser.words(query)
        words = self._in_full(typed, hidden)
        found = {at: self._term(words[at]) for at in self._questions.telling(words)}
        terms = {at: term for at, term in found.items() if term is not None}
        rarity = {term: self._rarity(term) for term in terms.values()}
        scores = bm25(self._library, dict.fromkeys(rarity, 1.0))
        scores /= scores.max() or 1
        shares = {at: rarity[term] / sum(rarity.values()) for at, term in terms.items()}
        for article, share in self._named_within(query, words, shares).items():
            scores[article] += _NAMED_IN_QUERY * share
        scores[_as_array(frozenset(hidden))] = 0
        matching = np.flatnonzero(scores > 0)
        rescored = self._rescore(matching[largest(scores[matching], _CONTENDERS)], scores, rarity)
        named = {at: to for at, to in self._named(query, typed).items() if at not in hidden}
        sections = {article: section for article, section in named.items() if section}
        return Matches(list(named), rescored, list(rarity), sections)

    def is_named(self, query: str, hidden: Set[ArticleId]) -> bool:
        return any(at not in hidden for at in self._named(query, self._analyser.words(query)))

    def names_only_hidden(self, query: str, hidden: Set[ArticleId]) -> bool:
        named = self._named(query, self._analyser.words(query)) if hidden else {}
        return bool(named) and all(article in hidden for article in named)

    def _in_full(self, words: list[str], hidden: Set[ArticleId]) -> list[str]:
        """With the title in place of a short form such as "ww2", which few passages use."""
        short = [word for word in words if word[0].isalpha() and word[-1].isdigit()]
        titles = {
            # The numeral I would be taken for a stop word.
            alias.letters: self._analyser.words(re.sub(" I$", " 1", card.title))
            for alias in (self._names.aliases(short) if short else ())
            if alias.article not in hidden
            for card in self._library.cards([alias.article])
        }
        return [each for word in words for each in titles.get(word, [word])]

    def _term(self, word: str) -> int | None:
        if contractions := self._names.digraphs.contractions(word):
            known = self._lexicon.known(spellings := [word, *contractions])
            word = next((spelling for spelling in spellings if spelling in known), word)
        return self._lexicon.term(word)

    def _named(self, query: str, words: list[str]) -> dict[ArticleId, str]:
        """What the whole query names, then what its subject names: articles, with sections."""
        spellings = [
            self._names.letters(query),
            *self._spellings(words),
            *self._spellings(self._questions.subject(words)),
        ]
        found = self._names.spelt(spellings) or self._names.aliases(spellings)
        exact = self._library.find(query)

        def order(name: Name) -> tuple[int, bool, bool, float]:
            is_exact = exact is not None and name.article == exact.id
            fame = self._names.fame[name.article]
            return spellings.index(name.letters), not name.is_written_in(query), not is_exact, -fame

        named = {}
        # A title with a qualifier is among the names only without it.
        if exact and not any(n.article == exact.id and n.letters == spellings[0] for n in found):
            named[exact.id] = exact.section
        for name in sorted(found, key=order):
            is_exact = exact is not None and name.article == exact.id
            named.setdefault(name.article, exact.section if exact and is_exact else name.section)
        return named

    def _named_within(
        self, query: str, words: list[str], shares: dict[int, float]
    ) -> dict[ArticleId, float]:
        """Articles named by a run of the words, with that run's share of the query."""
        runs = {
            start + self._names.letters(ending): sum(
                shares.get(at, 0) for at in range(first, last + 1)
            )
            for last in shares
            for endings in [self._lexicon.inflections(words[last])]
            for first in shares
            if 0 <= last - first < _LONGEST_NAME
            for start in [self._start(words[first : last + 1])]
            for ending in endings
        }
        found = self._names.spelt(list(runs))
        if not query.isascii():
            as_written = [name for name in found if name.is_written_in(query)]
            taken = {name.letters for name in as_written}
            found = as_written + [name for name in found if name.letters not in taken]
        credit = [(runs[name.letters], name.article) for name in found]
        # Of aliases, only those with a number are sure enough to be picked out of a sentence.
        if numbered := [run for run in runs if any(map(str.isdigit, run))]:
            aliases = self._names.aliases(numbered)
            credit += [(_ALIAS * runs[name.letters], name.article) for name in aliases]
        return {article: share for share, article in sorted(credit)}

    def _spellings(self, words: list[str]) -> list[str]:
        endings = self._lexicon.inflections(words[-1]) if words else []
        return [self._start(words) + self._names.letters(ending) for ending in endings]

    def _start(self, words: list[str]) -> str:
        """The letters before the last word. Chinese has a pair between each two characters."""
        return self._names.letters(
            "".join(
                word
                for at, word in enumerate(words[:-1])
                if not at or word != words[at - 1] + words[at + 1]
            )
        )

    def _rescore(
        self, articles: Array, scores: Array, rarity: dict[int, float]
    ) -> dict[ArticleId, float]:
        """Favour the titles that hold much of the query and little else."""
        titles, total = self._terms_of_titles(articles.tolist()), sum(rarity.values())
        overlaps = [
            sum(rarity[term] for term in shared) / total * len(shared) / len(terms) if shared else 0
            for terms in titles
            for shared in [rarity.keys() & terms]
        ]
        rescored = (
            scores[articles]
            + _TITLE_OVERLAP * np.array(overlaps, np.float32)
            + _FAME * self._names.fame[articles]
        )
        return dict(zip(articles.tolist(), rescored.tolist(), strict=True))

    def _terms_of_titles(self, articles: list[ArticleId]) -> list[tuple[int, ...]]:
        """Well-known articles contend for many queries, so their titles are remembered."""
        remembered = self._title_terms
        if missing := [article for article in articles if article not in remembered]:
            sql = "SELECT articles.id, title FROM json_each(?) JOIN articles ON articles.id = value"
            rows = self._library.query(sql, json.dumps(missing))
            titles = {article: self._analyser.content_words(title) for article, title in rows}
            known = self._lexicon.known({word for words in titles.values() for word in words})
            for article, words in titles.items():
                remembered[article] = tuple({known[word].term for word in words if word in known})
        if len(remembered) > _TITLES_REMEMBERED:
            self._title_terms = {}
        return [remembered[article] for article in articles]

    def _rarity(self, term: int) -> float:
        return idf(len(self._library.indices.postings[term][0]), len(self._library))


# The same articles, perhaps a whole subject of them, are hidden from one search after another.
@lru_cache(maxsize=8)
def _as_array(articles: frozenset[ArticleId]) -> Array:
    return np.fromiter(articles, np.intp, len(articles))
