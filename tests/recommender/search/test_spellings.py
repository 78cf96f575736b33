"""Ordinary spellings find their article. The sample texts are model-written."""

import json
from functools import cache
from xml.sax.saxutils import escape

import pytest

from indexer.build import build_library
from recommender.library import Library
from recommender.search import Searcher
from tests.shared_data import SHARED

SHARED_CASES = SHARED.parent / "cases" / "search.jsonl"
WIKIS = {
    "ar": {
        "مكتبة": "المكتبة بيت للكتب.",
        "مكتب": "المكتب طاولة للكتابة.",
        "جمل": "الجمل يعيش في الصحراء.",
    },
    "da": {"Ål": "En ål er en lang fisk.", "Al": "Al er et hårdt lag i jorden."},
    "de": {
        "Löwe": "Der Löwe jagt Zebras und Büffel.",
        "Love": "Love heißt eine Band.",
        "Feuerlöscher": "Ein Feuerlöscher erstickt Flammen.",
        "Poet": "Ein Poet schreibt Gedichte.",
        "Pot": "Der Pot ist der Einsatz beim Poker.",
    },
    "en": {
        "World War II": "A war that ended in 1945.",
        "World War I": "A war that ended in 1918.",
        "Louis XIV of France": "A king who built Versailles.",
        "Louis XV of France": "The king after [[Louis XIV of France|the Sun King]].",
        "Louis Braille": "Louis made an alphabet of dots at 14 or 15.",
        "Volcano": "Volcanoes erupt. An eruption of a volcano is loud.\n== Vents ==\nGas escapes.",
        "Fumarole": "#REDIRECT [[Volcano#Vents]]",
        "Cat": "A cat has fur. Its milk is pure.",
    },
    "es": {
        "Sábana": "Tela que cubre la cama.",
        "Sabana": "Llanura con pocos árboles.",
        "Cebra": "Vive en la [[Sabana|llanura]], donde corre.",
        "Jirafa": "Come hojas en la [[Sabana|llanura]].",
    },
    "fr": {"Thé": "Le thé est une boisson.", "Dé": "Le dé a six faces.", "Jeu": "Un jeu de dés."},
    "hi": {"बन्दर": "बन्दर पेड़ पर रहता है।", "बादल": "बादल से वर्षा होती है।"},
    "nl": {"Eik": "Eiken zijn grote bomen.", "Kanon": "Een kanon schiet een bom af."},
    "tr": {"Kelebek": "Kelebek bir böcektir.", "Kemik": "Kemik serttir."},
    "zh": {"飛機": "飛機在天上飛行。", "綿羊": "綿羊喜歡吃草。", "机器": "机器帮助人们工作。"},
}


def searcher_of(folder, language, articles):
    def page(title, text):
        is_redirect = text.startswith("#REDIRECT")
        target = text.partition("[[")[2].partition("#")[0]
        redirect = f'<redirect title="{target}"/>' if is_redirect else ""
        revision = f"<revision><text>{escape(text)}</text></revision>"
        return f"<page><title>{title}</title><ns>0</ns>{redirect}{revision}</page>"

    pages = "".join(page(*article) for article in articles.items())
    dump = folder / "dump.xml"
    dump.write_text(f'<mediawiki xml:lang="{language}">{pages}</mediawiki>', encoding="utf-8")
    build_library([dump], folder)
    return Searcher(Library.open(folder))


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return cache(lambda code: searcher_of(tmp_path_factory.mktemp(code), code, WIKIS[code]))


@pytest.mark.parametrize(
    ("language", "query", "title"),
    [
        ("ar", "مكتبه", "مكتبة"),
        ("ar", "جـمـل", "جمل"),
        ("da", "aal", "Ål"),
        ("de", "Loewe", "Löwe"),
        ("de", "Feuerloescher", "Feuerlöscher"),
        ("de", "Wer jagt Bueffel?", "Löwe"),
        ("de", "poet", "Poet"),
        ("en", "ww2", "World War II"),
        ("en", "WWI", "World War I"),
        ("en", "when did ww2 end", "World War II"),
        ("en", "when did ww1 end", "World War I"),
        ("en", "louis 14", "Louis XIV of France"),
        ("en", "Louis the 15th", "Louis XV of France"),
        ("en", "the sun king", "Louis XIV of France"),
        ("es", "la sábana", "Sábana"),
        ("es", "SÁBANA", "Sábana"),
        ("es", "la sabana", "Sabana"),
        ("fr", "le dé", "Dé"),
        ("hi", "बंदर", "बन्दर"),
        ("nl", "wat is een boom", "Eik"),
        ("nl", "waar zijn de bommen", "Kanon"),
        ("tr", "kelebekler", "Kelebek"),
        ("zh", "飞机", "飛機"),
        ("zh", "草", "綿羊"),
    ],
)
def test_an_ordinary_spelling_comes_first_uncorrected(wiki, language, query, title):
    results = wiki(language).search(query)
    assert (results.hits[0].title, results.correction) == (title, None)


@pytest.mark.parametrize(
    ("language", "query"),
    [
        ("en", "why do volcanos erupt"),
        ("en", "volcanos erupting"),
        ("en", "is a cat far from a volcano"),
        ("es", "¿Qué cebra corrió a la casa?"),
        ("de", "Wer schreibt die Gerichte auf?"),
    ],
)
def test_right_spellings_get_no_did_you_mean(wiki, language, query):
    results = wiki(language).search(query)
    assert results.hits
    assert (results.correction, wiki(language).alternatives(query, results)) == (None, ())


@pytest.mark.parametrize(
    ("language", "query", "correction"),
    [
        ("en", "why does a volcaino erupt", "why does a volcano erupt"),
        ("es", "donde vive la girrafa", "donde vive la jirafa"),
    ],
)
def test_a_misspelling_in_a_question_is_still_corrected(wiki, language, query, correction):
    assert wiki(language).search(query).correction == correction


def test_a_redirect_keeps_its_section(wiki):
    searcher = wiki("en")
    for query in ("fumarole", "what are fumaroles", "fumerole"):
        assert searcher.search(query).hits[0].section == "Vents"
    assert searcher.complete("fuma")[0].section == "Vents"
    assert searcher.search("volcano").hits[0].section == searcher.complete("vol")[0].section == ""


def test_an_alias_does_not_lead_to_a_hidden_article(wiki):
    war = wiki("en").search("ww2").hits[0].id
    for query in ("ww2", "when did ww2 end"):
        assert war not in [hit.id for hit in wiki("en").search(query, hidden={war}).hits]


@pytest.mark.skipif(not SHARED_CASES.exists(), reason="needs ../shared")
def test_the_shared_cases(tmp_path_factory):
    cases = [json.loads(line) for line in SHARED_CASES.read_text(encoding="utf-8").splitlines()]
    found = {}
    for case in cases:
        searcher = searcher_of(tmp_path_factory.mktemp("case"), case["lang"], case["articles"])
        found[case["name"]] = [hit.title for hit in searcher.search(case["query"], limit=1).hits]
    assert cases
    assert found == {case["name"]: [case["first"]] for case in cases}
