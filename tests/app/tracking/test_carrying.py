"""A pupil's reading, from one week to the next."""

import math

import pytest

from app.classes.store import pupils_of, withdraw_consent
from app.core.sessions import SESSION_KEY
from app.lessons import progress
from app.lessons.devices import add_device, approve, device_with_token
from app.lessons.plans import Plan
from app.lessons.seats import take_seat
from app.lessons.store import add_lesson, find_lesson
from app.privacy.pupil_export import stored_about
from app.tracking.erasing import READER_TABLES
from app.tracking.records import Records, pupils_by_reader
from app.tracking.retention import DAY, remove_expired
from app.tracking.store import Activity, own_reader, readers_of
from tests.app.browser import Browser
from tests.app.cards import sign_in_pupil
from tests.app.school import database_of, make_lesson, sign_in


class Term:
    def __init__(self, app):
        self.app, self.database = app, database_of(app)
        self.now = 1_000_000.0
        self.database.clock = lambda: self.now
        self.teacher = sign_in(app, Browser(app))
        self.lesson = make_lesson(app, self.teacher)
        *_, self.heron, self.otter = pupils_of(self.database, self.lesson.class_id)

    def with_card(self, pupil=None):
        sign_in_pupil(self.app, browser := Browser(self.app), pupil or self.otter)
        return browser

    def next_week(self, **plan):
        progress.end(self.database, self.lesson)
        self.now += 7 * DAY
        lesson = add_lesson(self.database, self.lesson.class_id, Plan("Next", **plan))
        self.lesson = find_lesson(self.database, lesson)
        progress.advance(self.database, self.lesson)

    def join(self, browser):
        token = add_device(self.database, take_seat(self.database, self.lesson, self.otter))
        approve(self.database, self.lesson.id, device_with_token(self.database, token).id)
        with browser.client.session_transaction() as session:
            session[SESSION_KEY] = token
        return browser

    def rows(self):
        return [row for t in READER_TABLES for row in self.database.query(f"SELECT * FROM {t}")]


@pytest.fixture
def term(app):
    return Term(app)


def left_off(browser):
    return browser.open("/").texts(".left-off a")


def test_a_card_joins_up_lessons_and_the_reading_between_them(term):
    term.next_week()
    term.join(Browser(term.app)).read("Mars", "Moon")
    term.next_week()
    at_home = term.with_card()
    assert left_off(at_home) == ["Moon"]
    at_home.read("Earth")
    term.next_week()
    in_class = term.join(term.with_card())
    assert left_off(in_class) == ["Earth"]
    in_class.read("Sun")
    assert in_class.open("/trail").texts(".earlier a") == ["Earth", "Mars", "Moon"]
    assert left_off(term.with_card(term.heron)) == []


def test_earlier_pages_steer_only_the_start_of_a_visit(term):
    unsteered = Browser(term.app).read("Earth").suggestions
    term.with_card().read("Sun", "Mars", "Moon")
    term.next_week()
    browser = term.with_card()
    activity = Activity(term.database, carried=readers_of(term.database, term.otter.id))
    assert activity.visit(own_reader(term.otter.id)).carried == ("Moon", "Mars", "Sun")
    assert browser.read("Earth").suggestions != unsteered
    browser.read("Sun", "Mars")
    assert activity.visit(own_reader(term.otter.id)).carried == ()


def test_an_unrelated_earlier_visit_steers_nothing(term):
    term.with_card().read("Mars", "Moon")
    term.next_week()
    unsteered = Browser(term.app).read("Shark").suggestions
    assert unsteered
    assert term.with_card().read("Shark").suggestions == unsteered


@pytest.mark.parametrize("has_card", [True, False])
def test_nothing_carries_into_a_study_or_to_a_name_that_was_only_picked(term, has_card):
    fresh = Browser(term.app).read("Earth").suggestions
    term.with_card().read("Mars", "Earth")
    Activity(term.database).dismiss(own_reader(term.otter.id), fresh[0])
    term.next_week(is_study=has_card)
    browser = term.join(term.with_card() if has_card else Browser(term.app))
    assert left_off(browser) == []
    assert browser.read("Earth").suggestions == fresh
    assert browser.open("/trail").texts(".earlier a") == []


def test_not_interested_carries_over_and_can_be_undone_anywhere(term):
    page = term.with_card().read("Earth")
    unwanted = page.suggestions[0]
    page.press(f"Not interested in {unwanted}")
    term.next_week()
    browser = term.join(term.with_card())
    assert unwanted not in browser.read("Earth").suggestions
    browser.open("/trail").press(f"Undo for {unwanted}")
    assert not term.database.query("SELECT * FROM dismissals")


def test_without_consent_nothing_is_recorded(term):
    withdraw_consent(term.database, term.otter.id)
    browser = term.with_card()
    browser.read("Mars").go("/search?q=moon")
    assert "is not recorded" in browser.open("/trail").response.text
    assert term.rows() == []


def test_her_own_reading_is_for_her_teacher_alone(term):
    term.with_card().read("Mars")
    other = sign_in(term.app, Browser(term.app), "other")

    def seen_by(teacher):
        records = Records.of_site(term.database, teacher.id, 0, math.inf)
        return [row[1] for row in records.articles()]

    assert seen_by(term.teacher) == [own_reader(term.otter.id)]
    assert own_reader(term.otter.id) in pupils_by_reader(term.database)
    assert seen_by(other) == []
    exported = stored_about(term.database, term.otter.id)["events"]
    assert "Mars" in [event["title"] for event in exported]


@pytest.mark.parametrize("how", ["withdrawal", "pupils", "classes", "retention"])
def test_her_own_reading_is_erased(term, how):
    page = term.with_card().read("Earth")
    page.press(f"Not interested in {page.suggestions[0]}").go("/trail")
    assert len(term.rows()) >= 3
    if how == "withdrawal":
        withdraw_consent(term.database, term.otter.id)
    elif how == "retention":
        term.database.execute("DELETE FROM clock_readings")
        term.now += 10 * DAY
        remove_expired(term.database, 2)
    else:
        term.database.execute(f"DELETE FROM {how}")
    assert term.rows() == []
