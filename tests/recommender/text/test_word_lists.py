from hypothesis import given
from hypothesis import strategies as st

from recommender.text.word_lists import membership_test, words_by_frequency

WORDS = st.text("abé火", max_size=2)


@given(st.lists(WORDS), WORDS)
def test_membership_is_that_of_a_set(words, word):
    assert membership_test(words)(word) is (word in words)


def test_the_commonest_word_comes_first_and_an_unlisted_language_has_none():
    assert next(filter(None, words_by_frequency("es"))) == ["de"]
    assert words_by_frequency("ltg") == []
