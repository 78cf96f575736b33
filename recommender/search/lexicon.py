"""What the library knows of its own words."""

import json
from collections.abc import Iterable, Set
from typing import NamedTuple

from recommender.library import Library
from recommender.library.records import ArticleId
from recommender.text.languages import respellings, stemmer_for
from recommender.titles import fold

_SHORTEST_GUESSED_STEM = 6
# Other languages have more endings, so a shorter stem will do if little follows it.
_SHORTEST_INFLECTED_STEM = 4
_LONGEST_ENDING = 3
_ENGLISH_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("", "s"))
_ENGLISH_IRREGULARS = (("men", "man"), ("mice", "mouse"), ("eese", "oose"), ("eeth", "ooth"))
_ROMAN_NUMERALS = dict(
    zip("12345678", ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"), strict=True)
)


class Word(NamedTuple):
    term: int
    articles: int


class Lexicon:
    def __init__(self, library: Library, language: str) -> None:
        self._library = library
        self._endings = _ENGLISH_ENDINGS + _ENGLISH_IRREGULARS if language == "en" else ()
        self._language = language
        self._stem = None if language == "en" else stemmer_for(language)

    def known(self, words: Iterable[str]) -> dict[str, Word]:
        rows = self._library.query(
            "SELECT word, term, articles FROM json_each(?) JOIN words ON word = value",
            json.dumps(list(words)),
        )
        return {word: Word(term, articles) for word, term, articles in rows}

    def term(self, word: str) -> int | None:
        """A word that no article uses takes the term of its singular, or of its stem."""
        spellings = [word, *self._other_numbers(word)]
        if known := self.known(spellings):
            return known[min(known, key=spellings.index)].term
        rows = self._library.query(
            "SELECT terms.id FROM json_each(?) JOIN terms ON stem = value ORDER BY key",
            json.dumps(self._likely_stems(word)),
        )
        return rows[0][0] if rows else None

    def forms(self, term: int) -> list[str]:
        sql = "SELECT word FROM words WHERE term = ? ORDER BY articles DESC LIMIT 20"
        return [word for (word,) in self._library.query(sql, term)]

    def inflections(self, word: str) -> list[str]:
        """The word itself, then the forms that it might take in a title."""
        if word in _ROMAN_NUMERALS:
            return [word, _ROMAN_NUMERALS[word]]
        if self._endings:
            return [word, *self._other_numbers(word)]
        term = self.term(word)
        forms = [word, *([] if term is None else self.forms(term)[:5])]
        return list(dict.fromkeys(forms + [fold(form) for form in forms]))

    def is_visible(self, term: int, hidden: Set[ArticleId]) -> bool:
        articles, _ = self._library.indices.postings[term]
        return any(int(article) not in hidden for article in articles)

    def _likely_stems(self, word: str) -> list[str]:
        stems, shortest = [], _SHORTEST_GUESSED_STEM
        if self._stem and not word[:1].isdigit():
            stems = [fold(self._stem(spelt)) for spelt in respellings(word, self._language)]
            shortest = min(shortest, max(_SHORTEST_INFLECTED_STEM, len(word) - _LONGEST_ENDING))
        return stems + [word[:end] for end in range(len(word), shortest - 1, -1)]

    def _other_numbers(self, word: str) -> list[str]:
        return [
            word.removesuffix(ending) + other
            for ending, other in self._endings
            if word.endswith(ending) and len(word) > 2
        ]
