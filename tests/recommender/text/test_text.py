from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.text import Analyser
from recommender.titles import article_path, fold


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "The Solar System's (eight) planets.", ["solar", "system", "eight", "planets"]),
        ("en", "Zürich, ŁÓDŹ", ["zurich", "lodz"]),
        ("el", "και η Ελλάδα", ["ελλαδα"]),
        ("hi", "हिन्दी भाषा", ["हिंदी", "भाषा"]),
        ("ja", "りんごのガス惑星", ["リンゴ", "ガス", "惑", "惑星", "星"]),
        ("th", "ช้างกินน้อยของอะไร", ["ช้าง", "กิน", "น้อย"]),
        ("fr", "Mais où est le maïs", ["maïs"]),
        ("de", "Wann leben Menschen", ["leben", "menschen"]),
        ("ru", "Что такое жизнь", ["жизнь"]),
        ("tr", "İzmir'in NASIL İÇİN", ["izmir"]),
        ("ro", "și şi Timp", ["timp"]),
        ("vi", "đá đã là gì", ["đá"]),
    ],
)
def test_content_words(language, text, words):
    assert Analyser(language).content_words(text) == words


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "volcanoes", "volcano"),
        ("de", "planeten", "planet"),
        ("el", "πλανητης", "πλανητων"),
        ("nb", "hestene", "hest"),
    ],
)
def test_forms_of_a_word_share_a_stem(language, one, other):
    assert Analyser(language).stem(one) == Analyser(language).stem(other)


def test_words_of_other_meanings_keep_their_own_stems():
    words = ["organ", "organism", "organization", "universe", "university"]
    assert len(set(map(Analyser("en").stem, words))) == len(words)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("長城", "长城"),
        ("مـدرسـة", "مدرسه"),
        ("مستشفى ١٢", "مستشفي 12"),
        ("हिन्दी चाँद जहाज़", "हिंदी चांद जहाज"),
        ("りんご", "リンゴ"),
    ],
)
def test_ordinary_spellings_fold_alike(one, other):
    assert fold(one) == fold(other)


def test_an_outdated_library_keeps_its_words():
    assert Analyser("ja", outdated=True).words("太陽系のガス") == ["太陽", "陽系", "ガス"]
    assert Analyser("de", outdated=True).content_words("Menschen") == []


@given(st.sampled_from(["en", "fr", "tr", "zh"]), st.text())
def test_counting_agrees_with_splitting(language, text):
    analyser = Analyser(language)
    assert analyser.count(text) == Counter(analyser.content_words(text))


def test_marks_that_make_another_word_are_kept():
    assert fold("ガス") != fold("カス")


@pytest.mark.parametrize(
    ("title", "path"),
    [("AC/DC", "AC/DC"), ("100%", "100%25"), ("Why?", "Why%3F"), ("/dev/null", "%2Fdev%2Fnull")],
)
def test_article_paths(title, path):
    assert article_path(title) == f"/wiki/{path}"
