import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from indexer.build import build_library
from recommender.library import Library
from recommender.search import Searcher
from recommender.search.edit_distance import slip_cost
from recommender.search.lookalikes import Lookalikes
from recommender.search.snippets import snippet
from recommender.search.sounds import Sounds, letters_of

WIKIS = {
    "el": {
        "Ηφαίστειο": "Το ηφαίστειο βγάζει λάβα. Τα ηφαίστεια είναι βουνά.",
        "Ωκεανός": "Ο ωκεανός έχει αλμυρό νερό και φάλαινες.",
    },
    "ja": {
        "富士山": "富士山は日本で最も高い火山である。",
        "コンピュータ": "コンピュータは計算をする機械である。",
    },
}


@pytest.fixture(scope="module")
def searcher(sample):
    return Searcher(sample)


@pytest.fixture(scope="module")
def searchers(tmp_path_factory):
    def build(language):
        folder = tmp_path_factory.mktemp(language)
        pages = "".join(
            f"<page><title>{title}</title><ns>0</ns>"
            f"<revision><text>{escape(text)}</text></revision></page>"
            for title, text in WIKIS[language].items()
        )
        dump = folder / "dump.xml"
        dump.write_text(f'<mediawiki xml:lang="{language}">{pages}</mediawiki>', encoding="utf-8")
        build_library([dump], folder)
        return Searcher(Library.open(folder))

    return {language: build(language) for language in WIKIS}


def marked(pieces):
    return [piece.text for piece in pieces if piece.is_match]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("RED PLANET", "Mars"),
        ("pómpeii", "Pompeii"),
        ("mummies", "Mummy"),
        ("how big is jupiter", "Jupiter"),
        ("why do volcanoes erupt?", "Volcano"),
        ("facts about sharks", "Shark"),
        ("blackhole", "Black hole"),
        ("earth quake", "Earthquake"),
        ('"hadrians wall*', "Hadrian's Wall"),
    ],
)
def test_right_spellings_come_first_uncorrected(searcher, query, title):
    hits, correction, _ = searcher.search(query)
    assert (hits[0].title, correction) == (title, None)


@pytest.mark.parametrize(
    ("query", "correction", "title"),
    [
        ("dollfinn", "dolphin", "Dolphin"),
        ("krokodial", "crocodile", "Crocodile"),
        ("Where do pengwins live?", "Where do penguins live?", "Penguin"),
        ("tuten karmoon", "Tutankhamun", "Tutankhamun"),
    ],
)
def test_misspellings_are_corrected(searcher, query, correction, title):
    results = searcher.search(query)
    assert (results.hits[0].title, results.correction) == (title, correction)
    assert searcher.search(query, correct=False).correction is None


@pytest.mark.parametrize(
    ("language", "query", "title"),
    [
        ("el", "ΗΦΑΙΣΤΕΙΟ", "Ηφαίστειο"),
        ("el", "ιφεστιο", "Ηφαίστειο"),
        ("el", "φαλενες", "Ωκεανός"),
        ("ja", "富士山の高さ", "富士山"),
        ("ja", "コンピューター", "コンピュータ"),
        ("ja", "こんぴゅーた", "コンピュータ"),
    ],
)
def test_other_languages(searchers, language, query, title):
    best = searchers[language].search(query).hits[0]
    assert best.title == title
    assert marked(best.pieces)


@pytest.mark.parametrize(
    ("typed", "title"),
    [("jup", "Jupiter"), ("caes", "Julius Caesar"), ("king t", "Tutankhamun"), ("sun", "Sun")],
)
def test_completion(searcher, typed, title):
    assert searcher.complete(typed)[0].title == title


@pytest.mark.parametrize("query", ["Dolphin", "dollfinn", "dolph", "facts about dolphins"])
def test_hidden_articles_are_never_offered(searcher, sample, query):
    def offered(hidden):
        hits = searcher.search(query, hidden=hidden).hits
        return {found.id for found in [*hits, *searcher.complete(query, hidden=hidden)]}

    dolphin = sample.require("Dolphin").id
    assert dolphin in offered(set())
    assert dolphin not in offered({dolphin})


def test_words_of_hidden_articles_are_no_corrections(searcher):
    users = {hit.id for hit in searcher.search("dolphin", limit=50).hits}
    assert searcher.search("dollfinn", hidden=users).correction != "dolphin"


def test_snippet_is_the_passage_with_most_of_the_words():
    prose = "Cafés sell tea. " + "Nothing here. " * 30 + "A CAFÉ sells cake, not cakewalks."
    pieces = snippet("Cafés sell tea.", prose, {"cafes": 1, "cafe": 1, "cake": 2})
    assert marked(pieces) == ["CAFÉ", "cake"]


@given(st.text(max_size=60) | st.text('sun "*()AND-:%_\\\0', max_size=20))
def test_anything_can_be_typed(searcher, query):
    hits = searcher.search(query, limit=5).hits
    assert len({hit.id for hit in hits}) == len(hits) <= 5
    assert len(searcher.complete(query, limit=5)) <= 5


@given(st.text("abceh", max_size=8), st.text("abceh", max_size=8))
def test_only_the_same_spelling_costs_nothing(typed, meant):
    assert (slip_cost(typed, meant) == 0) == (typed == meant)


@given(st.lists(st.text("aeghknwyc", max_size=6).map(letters_of)))
def test_a_key_does_not_depend_on_the_words_beside_it(words):
    sounds = Sounds("en")
    assert sounds.keys(words) == [sounds.keys([word])[0] for word in words]


def test_no_stored_key_within_one_edit_is_passed_over(sample):
    sounds = Sounds("en")
    lookalikes = Lookalikes(sample, sounds)
    words, stored = zip(*sample.query("SELECT word, sound FROM word_sounds"), strict=True)

    @given(
        st.sampled_from(words), st.integers(0, 9), st.integers(0, 2), st.text("abcst", max_size=2)
    )
    def check(word, at, dropped, added):
        typed = word[:at] + added + word[at + dropped :]
        [key] = sounds.keys([typed])
        near = {other for other in stored if Levenshtein.distance(key, other) <= 1}
        assert near <= set(json.loads(lookalikes.nearby_keys(typed, "word_sounds")))

    check()
