"""Stop words and stemmers, by language code."""

from collections.abc import Callable, Set
from functools import cache
from itertools import chain, islice
from threading import Lock

import Stemmer

from recommender.text.function_words import STOP_WORDS
from recommender.text.stop_words import ASKING_WORDS, COMMON_NOUNS
from recommender.text.word_lists import words_by_frequency

# Snowball has one stemmer for both written forms of Norwegian.
_SNOWBALL = {"nb": "no", "nn": "no"}
_UNINFLECTED = {"bo", "ja", "km", "lo", "my", "th", "vi", "zh"}
_PREFIX_LENGTH = 6
_TURKISH_VOWELS = (str.maketrans("ou", "öü"), str.maketrans("i", "ı"))
# Published stop words count only if they are among this many of a language's commonest words.
# The longer reach takes in the question words, where we have no list of them.
_COMMONEST = 60
_COMMONEST_WITH_ASKING_WORDS = 200


def stop_words_for(language: str) -> Set[str]:
    if language == "en":
        return STOP_WORDS
    import stopwordsiso

    return set(stopwordsiso.stopwords(language))


@cache
def unindexed_words_for(language: str) -> Set[str]:
    """Fewer than `stop_words_for`, whose lists run on into words such as "world" and "life"."""
    if language == "en":
        return STOP_WORDS
    words = stop_words_for(language)
    if listed := words_by_frequency(language):
        reach = _COMMONEST if language in ASKING_WORDS else _COMMONEST_WITH_ASKING_WORDS
        commonest = set(islice(chain.from_iterable(listed), reach))
        words = {word for word in words if word.casefold() in commonest and not word.isdigit()}
    return (words - COMMON_NOUNS) | set(ASKING_WORDS.get(language, "").split())


def stemmer_for(language: str) -> Callable[[str], str]:
    """For words in lower case, with their accents."""
    if language in _UNINFLECTED:
        return str
    try:
        stemmer = Stemmer.Stemmer(_SNOWBALL.get(language, language), 0)
    except KeyError:
        return _prefix
    lock = Lock()

    def stem(word: str) -> str:
        with lock:
            return str(stemmer.stemWord(word))

    # The Turkish stemmer knows the endings of nouns, but leaves most of those of verbs.
    return (lambda word: _prefix(stem(word))) if language == "tr" else stem


def respellings(folded: str, language: str) -> list[str]:
    """What to stem when the accents are not known. Turkish endings must agree in their vowels."""
    others = _TURKISH_VOWELS if language == "tr" else ()
    return [folded, *map(folded.translate, others)]


def _prefix(word: str) -> str:
    """Most languages inflect at the end, so a word's beginning makes a fair stem."""
    return word[:_PREFIX_LENGTH]
