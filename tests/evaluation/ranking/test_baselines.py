from statistics import fmean

import pytest

from evaluation.ranking.baselines import BASELINES, recommender_for
from recommender.graph.navigation import walk
from recommender.ranking.model import RankerModel
from tests.dumps import library_from


def suggested(library, method, *titles):
    suggestions = recommender_for(library, RankerModel.shipped(), method).suggest(
        walk(titles), method=method
    )
    return [suggestion.title for suggestion in suggestions]


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    links = {"A": "HCB", "B": "H", "C": "H", "D": "ABEH", "E": "HC", "F": "CH", "H": ""}
    pages = {
        title: " ".join(f"[[{target}]]" for target in targets) + f" filler{title}" * 80
        for title, targets in links.items()
    }
    return library_from(tmp_path_factory.mktemp("linked"), pages)


@pytest.mark.parametrize("method", BASELINES)
def test_every_baseline_suggests_unread_articles_once(sample, method):
    titles = suggested(sample, method, "Sun", "Earth")
    assert len(set(titles)) == len(titles) > 0
    assert {"Sun", "Earth"}.isdisjoint(titles)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("first-links", "HCB"),
        ("rarest-links", "BCH"),
        ("most-linked", "HCBE"),
        ("cocitation", "BEH"),
    ],
)
def test_link_baselines_on_a_graph_worked_out_by_hand(linked, method, expected):
    assert suggested(linked, method, "A") == list(expected)


@pytest.mark.parametrize("method", ["morelikethis", "morelikethis-boosted", "tfidf", "lda"])
def test_text_baselines_follow_the_current_page_alone(sample, method):
    titles = suggested(sample, method, "Whale", "Mars")
    assert titles == suggested(sample, method, "Mars")
    assert {"Earth", "Venus", "Planet", "Solar System"}.intersection(titles)
    recommender = recommender_for(sample, RankerModel.shipped(), method)
    subjects = {each.title: each.subject for each in map(sample.article, range(len(sample)))}
    in_subject = [
        subjects[suggestion.title] == subject
        for title, subject in subjects.items()
        for suggestion in recommender.suggest(walk([title]), method=method)[:3]
    ]
    assert fmean(in_subject) > 0.4  # By chance it is a quarter.


def test_the_whole_trail_variant_remembers_earlier_pages(sample):
    assert "Shark" in suggested(sample, "tfidf-trail", "Whale", "Ocean", "Mars")


def test_more_like_this_ignores_a_term_that_the_page_uses_once(tmp_path):
    filler = "the of and it " * 40
    texts = {"A": "otter otter heron", "B": "otter", "C": "heron heron heron"}
    pages = {title: f"{text} {f'filler{title} ' * 60}{filler}" for title, text in texts.items()}
    assert suggested(library_from(tmp_path, pages), "morelikethis", "A") == ["B"]
