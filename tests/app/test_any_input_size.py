"""Requests that are too large, and more of them than the disk can hold."""

import io
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from app.core import limits
from app.core.store_files import room_needed
from app.lessons.store import find_lesson
from app.quizzes.questions import MOST_QUESTIONS
from tests.app.browser import Browser
from tests.app.school import database_of, make_lesson, sign_in

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def lesson(app, browser):
    app.config["WTF_CSRF_ENABLED"] = False
    return make_lesson(app, sign_in(app, browser))


def test_every_form_refuses_a_large_body_unread(app, browser):
    class Unreadable(io.BytesIO):
        def read(self, *_):
            raise AssertionError("The body was read.")

        readinto = read

    values = {"action": "exclude", "step": "pretest", "kind": "essay"}
    for rule in app.url_map.iter_rules():
        if "POST" in rule.methods:
            _, address = rule.build({name: values.get(name, 1) for name in rule.arguments})
            body = Unreadable(bytes(limits.LARGEST_BODY_BYTES + 1))
            response = browser.client.post(address, input_stream=body, content_type=FORM)
            assert response.status_code == 413, rule
            assert re.search(r"the limit is \d+ [KM]B", response.text), rule


@pytest.mark.parametrize("kind", [FORM, "multipart/form-data"])
def test_too_many_fields_are_refused(browser, lesson, kind):
    def send(count):
        address = f"/teacher/studies/{lesson.id}/plan/test"
        return browser.client.post(address, data={"text": [" "] * count}, content_type=kind)

    assert send(limits.FORM_FIELDS).status_code == 303
    refusal = send(limits.FORM_FIELDS + 1)
    assert refusal.status_code == 413
    assert "at most 2,000 fields" in refusal.text


def test_the_longest_questionnaire_fits(app, browser, lesson):
    form = {"text": [f"Question {at}?" for at in range(MOST_QUESTIONS)]}
    for at in range(MOST_QUESTIONS):
        form |= {f"options-{at}": list("abcd"), f"about-{at}": "yes"}
    browser.client.post(f"/teacher/studies/{lesson.id}/plan/questionnaire", data=form)
    assert len(find_lesson(database_of(app), lesson.id).plan.questionnaire) == MOST_QUESTIONS


def test_the_server_refuses_without_waiting_for_the_body(data_dir):
    command = [sys.executable, "-c", "from app.cli import main; main()", "serve", "--port", "0"]
    command += ["--workers", "1", "--data", data_dir]

    def answer(method, address, length=0):
        with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
            connection.request(method, address, headers={"Content-Length": length})
            response = connection.getresponse()
            return f"{response.status} {response.read().decode()}"

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            ports = (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in server.stderr)
            port = int(next(filter(None, ports))[1])
            assert re.match("(?s)413.*the limit is 16 KB", answer("POST", "/moves", 10**10))
            for status, size in {414: limits.ADDRESS_BYTES, 431: 256 * 1024}.items():
                refusal = answer("GET", "/" + "a" * size)
                assert re.match(f"(?s){status}.*An address can have at most", refusal)
            assert answer("GET", "/wiki/Mars").startswith("200")
        finally:
            server.terminate()


def test_the_last_of_the_disk_is_kept_for_lessons(app, lesson, monkeypatch):
    database, pupil, stranger = database_of(app), Browser(app), Browser(app)
    database.execute("UPDATE studies SET phase = 'reading', started_at = created_at")
    pupil.open(f"/join?code={lesson.code}").press("Otter")
    stranger.read("Mars")
    usage = shutil.disk_usage(database.path)._replace(free=room_needed(0))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)

    assert stranger.read("Sun").title == Browser(app).read("Sun").title == "Sun"
    assert stranger.client.post("/trail/dismiss", data={"title": "Sun"}).status_code == 503
    pupil.read("Earth")
    views = database.query("SELECT title FROM events WHERE kind = 'view' ORDER BY seq")
    assert views == [("Mars",), ("Earth",)]
    assert database.query("SELECT count(*) FROM visits") == [(2,)]
