"""What counts as a word, and how common an English word is.

`split_words` is for measuring prose and `query_words` for measuring queries; shipped models were
fitted on each. The terms that a library indexes come from `Analyser`.
"""

import re
from functools import cache

import regex

from recommender.text.word_lists import words_by_frequency

# Character classes for the `regex` module.
LETTER_OR_DIGIT = r"[\p{L}\p{M}\p{N}]"
SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
# On the Zipf scale, 6 is once in a thousand words. The short list of wordfreq ends at 3.
UNLISTED_ZIPF = 2.5

_ENGLISH_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_QUERY_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# Beyond this it is a pasted text, and the rest would only cost time.
_LONGEST_QUERY = 200


def split_words(text: str, language: str = "en") -> list[str]:
    """The words of a text, as written. Numbers are left out, and a hyphen parts two words.

    So does an apostrophe, except in English.
    """
    if language != "en":
        return list(_WORD.findall(text))
    words = []
    for token in text.split():
        # Most tokens are plain words, and passing them by the pattern halves the time.
        if token.isalpha():
            words.append(token)
        else:
            words += _ENGLISH_WORD.findall(token)
    return words


def has_word(text: str) -> bool:
    return bool(_ENGLISH_WORD.search(text))


def query_words(query: str) -> list[str]:
    """Words and numbers, in lower case and without apostrophes, which many people leave out."""
    plain = query[:_LONGEST_QUERY].lower().replace("’", "'")
    return [word.replace("'", "") for word in _QUERY_WORD.findall(plain)]


def zipf(word: str) -> float:
    """Of an English word in lower case and without apostrophes."""
    return listed_zipfs().get(word, UNLISTED_ZIPF)


@cache
def listed_zipfs() -> dict[str, float]:
    # Imported here so that a site in another language does not pay for it.
    from wordfreq import cB_to_zipf

    zipfs: dict[str, float] = {}
    for centibels, words in enumerate(words_by_frequency("en")):
        frequency = cB_to_zipf(-centibels)
        for word in words:
            zipfs.setdefault(word.replace("'", ""), frequency)
    return zipfs
