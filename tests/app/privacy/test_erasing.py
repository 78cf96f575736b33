"""A teacher erases a pupil while another worker is answering that pupil's request."""

from dataclasses import replace

import pytest

from app.classes.store import update_pupils
from app.lessons import progress, seats
from app.lessons.lesson_context import remembered_context
from app.privacy.routes import erase_lesson, erase_pupil
from app.tracking.erasing import READER_TABLES
from tests.app.browser import Browser
from tests.app.school import database_of, make_lesson, sign_in

ERASURES = {
    "consent": lambda database, seat: update_pupils(
        database, seat.pupil.class_id, [replace(seat.pupil, consent=False)]
    ),
    "pupil": lambda database, seat: erase_pupil(database, seat.pupil.id),
    "lesson": lambda database, seat: erase_lesson(database, seat.lesson_id),
}
REQUESTS = {
    "article": lambda client: client.get("/wiki/Mars"),
    "other page": lambda client: client.get("/subjects"),
    "dismissal": lambda client: client.post("/trail/dismiss", data={"title": "Mars"}),
}


@pytest.mark.parametrize("erase", ERASURES.values(), ids=ERASURES)
@pytest.mark.parametrize("ask", REQUESTS.values(), ids=REQUESTS)
def test_a_request_under_way_leaves_nothing(app, browser, erase, ask):
    database, doomed = database_of(app), []

    @app.before_request
    def erase_once_the_pupil_is_known():
        if doomed:
            assert remembered_context().is_tracked
            erase(database, doomed.pop())

    def tables_holding(reader):
        sql = "SELECT 1 FROM {} WHERE reader = ?"
        return [table for table in READER_TABLES if database.query(sql.format(table), reader)]

    lesson = make_lesson(app, sign_in(app, Browser(app)), ["Otter"])
    browser.open(f"/join?code={lesson.code}").press("Otter")
    progress.advance(database, lesson)
    [seat] = seats.seats_of(database, lesson.id)
    app.config["WTF_CSRF_ENABLED"] = False
    ask(browser.client)
    assert tables_holding(seat.reader)
    doomed.append(seat)
    assert ask(browser.client).status_code < 400
    assert tables_holding(seat.reader) == []
