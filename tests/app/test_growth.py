"""A class's pages must not cost more because other classes use the box."""

import pytest

from app.classes.store import pupils_of
from app.lessons import closing
from app.lessons.plans import Plan
from app.lessons.seats import take_seat
from app.lessons.store import add_lesson
from app.sample.example import add_example
from benchmarks.simulated_school import copy_class
from tests.app.browser import Browser
from tests.app.cards import sign_in_pupil
from tests.app.school import database_of, make_lesson, sign_in

LESSON = "/teacher/studies/1"
TEACHERS_PAGES = (
    *(
        "/teacher/",
        "/teacher/classes/1",
        "/teacher/pupils/1/export",
        "/teacher/pupils/1/export.html",
    ),
    *(f"{LESSON}/{tab}" for tab in ("live", "results", "results/pages", "results/writing/1")),
    *(f"{LESSON}/{tab}" for tab in ("marking", "estimates", "analytics", "analytics?format=json")),
)
PUPILS_PAGES = ("/lesson/my-work", "/notebook", "/feedback/1", "/wiki/Mars", "/trail")


@pytest.fixture
def database(app):
    return database_of(app)


def work_for(database, browser, address):
    """SQLite's steps, in tens, and the number of statements."""
    steps, statements = [], []
    database.connection.set_progress_handler(lambda: steps.append(1), 10)
    database.connection.set_trace_callback(statements.append)
    assert browser.client.get(address).status_code == 200
    database.connection.set_progress_handler(None, 0)
    database.connection.set_trace_callback(None)
    return len(steps), len(statements)


def test_other_classes_past_lessons_cost_a_class_nothing(app, browser, database, data_dir):
    add_example(data_dir)
    database.execute("UPDATE classes SET is_simulated = 0")
    database.execute("UPDATE studies SET is_unblinded = 1")
    copy_class(data_dir, 30)
    sign_in(app, browser, "demo")
    pupil = sign_in_pupil(app, Browser(app), pupils_of(database, 1)[0])
    pages = dict.fromkeys(TEACHERS_PAGES, browser) | dict.fromkeys(PUPILS_PAGES, pupil)

    def steps():
        return {address: work_for(database, who, address)[0] for address, who in pages.items()}

    steps()  # The first time, some pages store something.
    crowded = steps()
    # Those that stay have enough results for estimates, so the pages say the same of them.
    database.execute("DELETE FROM classes WHERE id NOT IN (SELECT id FROM classes LIMIT 4)")
    quiet = steps()
    assert [address for address in pages if crowded[address] > 1.1 * quiet[address] + 30] == []


def test_a_teachers_report_on_the_site_sifts_other_classes_only_once(
    app, browser, database, data_dir
):
    add_example(data_dir)
    database.execute("UPDATE classes SET is_simulated = 0")
    sign_in(app, browser, "demo")
    alone, _ = work_for(database, browser, "/teacher/analytics")
    copy_class(data_dir, 5)
    crowded, _ = work_for(database, browser, "/teacher/analytics")
    [(others,)] = database.query("SELECT count(*) * 4 / 5 FROM events")
    assert 10 * (crowded - alone) < 25 * others


@pytest.mark.parametrize("address", ["/teacher/", "/wiki/Mars"])
def test_more_lessons_under_way_take_no_more_queries(app, browser, database, address):
    lesson = make_lesson(app, sign_in(app, browser))
    work_for(database, browser, address)
    _, before = work_for(database, browser, address)
    for _ in range(10):
        add_lesson(database, lesson.class_id, Plan("Another"))
    database.execute("UPDATE studies SET phase = 'reading'")
    assert not any(closing.closures(database).values())
    assert work_for(database, browser, address)[1] == before


def test_printing_a_classs_pages_reads_its_answers_once(app, browser, database):
    lesson = make_lesson(app, sign_in(app, browser))
    for pupil in pupils_of(database, lesson.class_id):
        take_seat(database, lesson, pupil)
    statements = []
    database.connection.set_trace_callback(statements.append)
    assert "Badger" in browser.client.get(f"{LESSON}/results/pages").text
    assert sum("choice FROM answers" in sql for sql in statements) == 1
