from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.sample.pupils import IDEAS
from evaluation.studies import copying
from evaluation.studies.copying import CopyFinder
from tests.dumps import library_from

OWN = "My rocket would be purple and I would bring my hamster."


def words_of(library, title):
    return library.prose(library.require(title).id).split()[10:40]


def test_each_passage_has_its_place_and_source(sample):
    mars, whale = (" ".join(words_of(sample, title)) for title in ("Mars", "Whale"))
    text = f"{OWN} {mars} {OWN} {whale}"
    found = CopyFinder(sample).find(text)
    assert [(text[start:end], source) for start, end, source in found.passages] == [
        (mars.strip(".,"), "Mars"),
        (whale.strip(".,"), "Whale"),
    ]
    assert found.share == pytest.approx(60 / 82, abs=0.03)


def test_small_disguises_do_not_help(sample):
    words = words_of(sample, "Saturn")
    words[6], words[13], words[20] = "banana", "", f"very {words[20]}"
    text = " ".join(words).upper().replace(",", "").replace(".", "!")
    assert CopyFinder(sample).find(text).share > 0.9


def test_the_same_facts_in_other_words_are_no_copy(sample):
    text = " ".join(sentence for ideas in IDEAS.values() for sentence in ideas)
    assert CopyFinder(sample).find(text) == ((), 0)


def test_text_without_spaces(tmp_path):
    mars = "火星是太阳系中第四颗行星，表面覆盖着红色的氧化铁尘土，拥有两颗很小的天然卫星。"
    library = library_from(tmp_path, {"火星": mars, "鲸": "鲸是生活在海洋中的大型哺乳动物。"})
    text = "我想坐飞船出去玩。" + mars.replace("，", "").replace("红色", "橙色")
    [passage] = CopyFinder(library).find(text).passages
    assert (passage.start, passage.end, passage.source) == (9, len(text) - 1, "火星")


@given(st.data())
def test_passages_never_overlap(sample, data):
    words = words_of(sample, "Moon")
    stretches = st.integers(0, 20).map(lambda at: " ".join(words[at : at + 14]))
    text = " ".join(data.draw(st.lists(stretches | st.text(max_size=8), max_size=5)))
    passages, share = CopyFinder(sample).find(text)
    assert 0 <= share <= 1
    assert all(first.end <= second.start for first, second in pairwise(passages))


@given(st.text(st.sampled_from("aZ9 '’_-.\nÉßİ½火\u0301\u00a0")) | st.text())
def test_an_article_is_split_into_the_same_words_as_an_essay(text):
    assert copying._tokens_of(text) == [word.encode() for _, word in copying.words_of(text)]
