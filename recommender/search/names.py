"""Finds articles by their titles and redirects: spelt right, spelt wrong or only begun."""

import json
import re
import unicodedata
from collections.abc import Set
from typing import NamedTuple

from recommender.library import Library
from recommender.library.indices import TRAITS
from recommender.library.records import ArticleId
from recommender.search.digraphs import Digraphs
from recommender.search.lookalikes import Lookalikes
from recommender.search.sounds import Sounds, letters_of
from recommender.titles import fold, fold_accents, tidy

# Beginnings are filed in tiers by fame, so that a few rows of each hold the best completions.
TIERS = 8
_ROWS_PER_TIER = 60
_LAST_CHARACTER = "\U0010ffff"
# What one unit of fame is worth, in slips.
_FAME = 0.1
_BY_SOUND = "SELECT letters, name, article FROM json_each(?) JOIN name_sounds ON sound = value"
_SPELT = """
    SELECT letters, name_sounds.name, name_sounds.article, coalesce(section, '')
    FROM json_each(?) JOIN name_sounds ON sound = value
    LEFT JOIN names ON names.name = name_sounds.name AND names.article = name_sounds.article
"""
_MOST_NAMES_BEGUN = 200
_ORDINAL = re.compile(r"(?:the)?(\d+)(?:st|nd|rd|th)")


class Name(NamedTuple):
    letters: str
    # As the wiki writes it. Empty for an alias.
    text: str
    article: ArticleId
    section: str = ""

    def is_written_in(self, query: str) -> bool:
        """Whether the query has this name accent for accent."""
        return letters_of(self.text, _lower) in letters_of(query, _lower)


class Guess(NamedTuple):
    article: ArticleId
    name: str
    cost: float


class Names:
    def __init__(self, library: Library, sounds: Sounds, lookalikes: Lookalikes) -> None:
        self._library = library
        self._sounds = sounds
        self._lookalikes = lookalikes
        self._fold = fold_accents if library.is_outdated else fold
        self.digraphs = Digraphs(library.site.language.split("-")[0])
        self.fame = library.indices.traits[:, TRAITS.index("links_in")]

    def letters(self, text: str) -> str:
        """As this library stores a name."""
        return letters_of(text, self._fold)

    def spelt(self, spellings: list[str]) -> list[Name]:
        """The names with these letters, whatever their spaces or punctuation."""
        wanted = set(spellings)
        contracted = {short for each in wanted for short in self.digraphs.contractions(each)}
        keys = set(self._sounds.keys([*wanted, *contracted]))
        names = [Name(*row) for row in self._library.query(_SPELT, json.dumps(list(keys)))]
        spelt_out = [
            name._replace(letters=self.letters(self.digraphs.spell_out(name.text)))
            for name in names
            if name.letters in contracted
        ]
        return [name for name in names + spelt_out if name.letters in wanted]

    def aliases(self, spellings: list[str]) -> list[Name]:
        """The link texts and short forms with these letters. "Henry the 8th" is "Henry 8"."""
        typed = {_ORDINAL.sub(r"\1", each): each for each in spellings}
        typed |= {each: each for each in spellings}
        rows = self._library.query(
            "SELECT letters, article FROM json_each(?) JOIN aliases ON letters = value",
            json.dumps(list(typed)),
        )
        return [Name(typed[letters], "", article) for letters, article in rows]

    def sections_begun(self, typed: str) -> dict[ArticleId, str]:
        """Where each article's shortest name that begins so leads: to a section, or to the top."""
        start = self._fold(tidy(typed.encode(errors="replace").decode()))
        rows = self._library.query(
            "SELECT name, article, section FROM names WHERE folded BETWEEN ? AND ? LIMIT ?",
            *(start, start + _LAST_CHARACTER, _MOST_NAMES_BEGUN),
        )
        rows.sort(key=lambda row: -len(row[0]))
        return {article: section for _, article, section in rows}

    def resembling(self, typed: str, hidden: Set[ArticleId]) -> list[Guess]:
        """The articles whose names these letters may be a misspelling of, likeliest first."""
        keys = self._lookalikes.nearby_keys(typed, "name_sounds", cut_short=True)
        rows = [row for row in self._library.query(_BY_SOUND, keys) if row[2] not in hidden]
        costs = self._lookalikes.costs(typed, (letters for letters, _, _ in rows))
        guesses = [
            Guess(article, name, costs[letters])
            for letters, name, article in rows
            if letters in costs
        ]
        return sorted(guesses, key=lambda guess: guess.cost - _FAME * self.fame[guess.article])

    def beginning(self, typed: str, hidden: Set[ArticleId]) -> list[ArticleId]:
        """The articles with a name, or a word in a name, that begins so; best first."""
        if not (start := self.letters(typed)):
            return []
        rows = [
            row
            for tier in range(TIERS)
            for row in self._library.query(
                "SELECT article, letters, is_inside FROM name_beginnings "
                "WHERE tier = ? AND letters BETWEEN ? AND ? LIMIT ?",
                *(tier, start, start + _LAST_CHARACTER, _ROWS_PER_TIER),
            )
        ]
        scored = [
            (self.fame[article] + 2 * (letters == start) - 2.5 * is_inside, article)
            for article, letters, is_inside in rows
            if article not in hidden
        ]
        return [article for _, article in sorted(scored, reverse=True)]


def _lower(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
