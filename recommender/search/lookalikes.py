"""The words and titles that a spelling might stand for, found by looking up nearby sound keys."""

import json
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Prefix

from recommender.library import Library
from recommender.search.edit_distance import slip_cost
from recommender.search.sounds import Sounds

_LONGEST = 40
_SHORTLIST = 40
# Keys this short may also have lost their ending.
_SHORT_KEY = 6
# The limit on a slip's cost: this much, and more for each letter typed.
_TOLERANCE, _TOLERANCE_PER_LETTER = 0.7, 0.25
# The most that it costs to sound right but look wrong, as hiragana does beside katakana.
_SOUND_ALONE = 0.8


class Lookalikes:
    def __init__(self, library: Library, sounds: Sounds) -> None:
        self._library = library
        self._sounds = sounds
        self._alphabet = [letter for (letter,) in library.query("SELECT letter FROM sound_letters")]

    def nearby_keys(self, typed: str, table: str, *, cut_short: bool = False) -> str:
        """As a JSON list: the spelling's key, and those one edit from it that `table` may have."""
        if len(typed) > _LONGEST:
            return "[]"
        # Two letters typed in the wrong order can hide a sound such as "th".
        key, *transposed = self._sounds.keys([typed, *_transpositions(typed)])
        keys = {key, *_transpositions(key)}
        for at in range(self._known_beginning(key, table) + 1):
            head, tails = key[:at], (key[at:], key[at + 1 :])
            keys |= {head + letter + tail for letter in ("", *self._alphabet) for tail in tails}
        if cut_short and len(key) <= _SHORT_KEY and typed.isascii():
            keys |= {near + end for near in keys for end in self._alphabet if near[:1] == key[:1]}
        return json.dumps(sorted(keys.union(transposed)))

    def _known_beginning(self, key: str, table: str) -> int:
        """How many of its first letters some stored key shares. A later edit can reach none."""
        [neighbours] = self._library.query(
            f"SELECT (SELECT max(sound) FROM {table} WHERE sound <= ?1),"
            f" (SELECT min(sound) FROM {table} WHERE sound >= ?1)",
            key,
        )
        return max(Prefix.similarity(key, other or "") for other in neighbours)

    def costs(self, typed: str, spellings: Iterable[str]) -> dict[str, float]:
        """The spellings within reach of what was typed, each with the cost of the slip."""
        candidates = sorted(set(spellings))
        said, *respelt = self._sounds.respell([typed, *candidates])
        shortlist = _closest(typed, candidates) | _closest(said, respelt)
        costs = {}
        for at in sorted(shortlist):
            low, high = sorted((slip_cost(typed, candidates[at]), slip_cost(said, respelt[at])))
            cost = low + min(0.3 * (high - low), _SOUND_ALONE)
            if cost <= _TOLERANCE + _TOLERANCE_PER_LETTER * min(len(typed), 8):
                costs[candidates[at]] = cost
        return costs


def _closest(typed: str, spellings: list[str]) -> set[int]:
    return {at for *_, at in process.extract(typed, spellings, scorer=fuzz.ratio, limit=_SHORTLIST)}


def _transpositions(word: str) -> list[str]:
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
