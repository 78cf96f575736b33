from string import ascii_lowercase

import pytest

from evaluation.kpis import typed_topic
from evaluation.kpis.contents import PHRASES, contents_of
from tests.dumps import library_from


def extracted(folder, text, language="en"):
    """A term must be in two articles to be a keyword, so the text is in two."""
    library = library_from(folder, {"One": text, "Two": text, "Three": "Zebra."}, language)
    contents = contents_of(library, library.require("One").id)
    return [{found.text: found.times for found in level} for level in contents]


def test_forms_of_a_word_count_together_under_the_commonest(tmp_path):
    keywords, phrases = extracted(tmp_path, "Black holes, black holes and a black-hole.")
    assert keywords == {"black": 3, "holes": 3}
    assert {text.lower(): times for text, times in phrases.items()} == {"black holes": 3}


def test_no_phrase_crosses_punctuation_a_stop_word_or_a_paragraph(tmp_path):
    text = "Red. Planet, red of planet, red\n\nplanet; " * 3 + "dwarf star"
    assert extracted(tmp_path, text)[1] == {"dwarf star": 1}


@pytest.mark.parametrize(
    ("language", "text", "keyword", "phrase"),
    [
        ("fr", "L'étoile géante. ", "étoile", "étoile géante"),
        ("ru", "Красный карлик. ", "Красный", "Красный карлик"),
        ("hi", "सौर मंडल। ", "मंडल", "सौर मंडल"),
        ("zh", "太阳黑子。", "黑子", "太阳黑子"),
        ("ja", "太陽エネルギーは、", "太陽", "太陽エネルギー"),
    ],
)
def test_words_keep_their_spelling_in_any_language(tmp_path, language, text, keyword, phrase):
    keywords, phrases = extracted(tmp_path, text * 3, language)
    assert keywords[keyword] == 3
    assert phrases == {phrase: 3}


def test_phrases_that_tie_for_the_last_place_go_by_their_order(tmp_path):
    tied = [f"left{letter}x right{letter}x" for letter in ascii_lowercase]
    phrases = extracted(tmp_path, ". ".join(tied * 2 + ["dwarf star"] * 3))[1]
    assert list(phrases) == ["dwarf star", *tied[: PHRASES - 1]]


def test_a_typed_title_may_hold_a_comma(tmp_path):
    titles = ("Paris, Texas", "Paris", "Texas")
    library = library_from(tmp_path, dict.fromkeys(titles, "A place."))
    assert typed_topic(library, "paris, texas, Paris").seeds == ("Paris, Texas", "Paris")
