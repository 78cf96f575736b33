"""Counts the words of many texts, and numbers the words and terms of all batches as one."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count

import numpy as np
from scipy.sparse import csr_array

from recommender.library.arrays import Array, SparseRows
from recommender.text import Analyser


def count_words(texts: Iterable[str], analyser: Analyser) -> tuple[list[str], csr_array]:
    """The content words in order of first use, and a texts × words matrix of counts.

    A word that had accents is followed by a space and that spelling, which a stemmer needs.
    """
    chunks: defaultdict[str, int] = defaultdict(count().__next__)
    rows = [np.fromiter(map(chunks.__getitem__, analyser.chunks(text)), np.int32) for text in texts]
    uses = _tally(np.concatenate(rows), np.cumsum([0, *map(len, rows)]), len(chunks))
    found: list[str] = []
    spellings: dict[str, str] = {}
    starts = [0]
    for chunk in chunks:
        its_words = analyser.content_words_in(chunk)
        found += its_words
        if not chunk.isascii():
            for word, spelling in analyser.spellings_in(chunk, its_words):
                spellings.setdefault(word, spelling)
        starts.append(len(found))
    words: defaultdict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(words.__getitem__, found), np.int32, len(found))
    spelt = [f"{word} {spellings[word]}" if word in spellings else word for word in words]
    return spelt, uses @ _tally(columns, np.array(starts), len(words))


def _tally(columns: Array, starts: Array, width: int) -> csr_array:
    """A one for each mention of a column. A product adds up those that are repeated."""
    return SparseRows(starts, columns, np.ones(len(columns), np.float32)).matrix(width)


class Vocabulary:
    def __init__(self, language: str) -> None:
        self._analyser = Analyser(language)
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._stems: defaultdict[str, int] = defaultdict(count().__next__)
        self._term_of_word = array("i")

    @property
    def term_of_word(self) -> Array:
        return np.asarray(self._term_of_word)

    @property
    def word_count(self) -> int:
        return len(self._numbers)

    @property
    def term_count(self) -> int:
        return len(self._stems)

    @property
    def is_number(self) -> Array:
        return np.fromiter((stem[:1].isdigit() for stem in self._stems), bool)

    def number(self, words: list[str]) -> Array:
        """Of the words from `count_words`. Each is stemmed once, when it is first seen."""
        known = self.word_count
        folded = [word.partition(" ")[0] if " " in word else word for word in words]
        numbers = np.fromiter(map(self._numbers.__getitem__, folded), np.int32, len(words))
        new = compress(words, (numbers >= known).tolist())
        stems = (self._analyser.stem(word.rpartition(" ")[2]) for word in new)
        self._term_of_word.extend(map(self._stems.__getitem__, stems))
        return numbers

    def save(self, database: sqlite3.Connection, articles_per_word: Array) -> None:
        words = list(self._numbers)
        uses = articles_per_word.tolist()
        in_order = sorted(range(len(words)), key=words.__getitem__)
        rows = ((words[word], self._term_of_word[word], uses[word]) for word in in_order)
        database.executemany("INSERT INTO words VALUES (?, ?, ?)", rows)
        common_first = np.argsort(-articles_per_word, kind="stable")
        _, firsts = np.unique(self.term_of_word[common_first], return_index=True)
        commonest = (words[word] for word in common_first[firsts].tolist())
        database.executemany(
            "INSERT INTO terms VALUES (?, ?, ?)", zip(count(), self._stems, commonest, strict=False)
        )
