"""wordfreq's lists of common words, without the megabytes that it keeps of each one it has read."""

from collections.abc import Callable, Iterable

import numpy as np


def words_by_frequency(language: str) -> list[list[str]]:
    """The nth list has the words that are n centibels rarer than certain. Empty if not listed."""
    # Imported here so that commands which need no list do not pay for it.
    from wordfreq import available_languages, read_cBpack

    path = available_languages("small").get(language)
    return read_cBpack(path) if path else []


def membership_test(words: Iterable[str]) -> Callable[[str], bool]:
    """As a set's, in a tenth of the memory. It keeps only 64-bit hashes."""
    hashes = np.sort(np.fromiter(map(hash, words), np.int64))

    def has(word: str) -> bool:
        at = hashes.searchsorted(wanted := hash(word))
        return bool(at < len(hashes) and hashes[at] == wanted)

    return has
