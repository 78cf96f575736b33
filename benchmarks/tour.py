"""Every page of the site, and the forms that are sent most, as asked for in a simulated school."""

import json
import re
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Flask
from flask.testing import FlaskClient
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from app.accounts import access
from app.accounts import store as accounts
from app.classes import card_sessions
from app.lessons.seats import seats_of
from app.lessons.store import find_lesson
from app.marking.essays import essays_for
from app.notebook.saving import notebook_key
from app.notebook.store import Notebook
from benchmarks.simulated_school import DRAFT, HOMEWORK, ORDINARY, RUNNING, STUDY, TEACHER
from recommender.titles import article_path

# Each round takes the next, so that no cache of articles or searches flatters the times.
_TITLES = ("Tiger", "Ocean", "Music", "Rome", "Electricity", "Bird", "Chess", "Brazil", "Coal")
_LESSON = "/teacher/studies"
_OF_A_FINISHED_LESSON = "results results/report results/pages results.csv marking analytics"

# For each role, an address and any form. A role is a browser that `Tour` has signed in.
_STOPS = {
    "stranger": """
        / · /wiki/{title} · /wiki/ · /random · /subjects · /subjects/1 · /trail · /robots.txt
        /search?q=where+is+{title}+found · /api/v1/search?q=history+of+{title} · /api/v1/books
        /api/v1/completions?q={title:.3} · /api/v1/recommendations?title={title} · /healthz
        /api/v1/preview?title={title} · /static/core/logo.svg · /join · /join?code={code}
        /join/card · /teacher/sign-in · /teacher/setup?token={invitation}
    """,
    "pupil": f"""
        / · /wiki/{{title}} · /trail · /lesson/my-work · /notebook · /feedback/{ORDINARY}
        /feedback/{STUDY} · /join/card/presence active=1
    """,
    "pupil in class": """
        /lesson · /wiki/{title} · /search?q=why+is+{title}+important · /lesson/state
        /lesson/access · /lesson/leave · /lesson/writing/notes key={seat_key}&text={title}
        /lesson/quotations key={notebook_key}&book=main&title={title}&text=Kept&sequence=1
        /trail/dismiss title={title}&in_place=1
    """,
    "pupil at home": """
        /lesson · /lesson/answers/pretest key={test_key}&q0=1&sequence={round}
    """,
    "teacher": f"""
        /teacher/ · /teacher/account · /teacher/marking · {_LESSON}/new
        /teacher/add-to-lesson?title={{title}} · /teacher/hidden · /teacher/hidden?q={{title}}
        /teacher/hidden?like={{title}} · /teacher/classes · /teacher/classes/1
        /teacher/classes/1/cards · /teacher/classes/1/outputs · /teacher/classes/1/forecast
        /teacher/classes/1/delete · /teacher/pupils/{{pupil}}/export
        /teacher/pupils/{{pupil}}/export.html · /teacher/pupils/{{pupil}}/delete
        {_LESSON}/{DRAFT}/plan · {_LESSON}/{DRAFT}/plan/test · {_LESSON}/{DRAFT}/plan/hidden
        {_LESSON}/{DRAFT}/plan/test/suggested · {_LESSON}/{STUDY}/plan/questionnaire
        {_LESSON}/{DRAFT}/plan/handout · {_LESSON}/{DRAFT}/plan/reading-list?q={{title}}
        {_LESSON}/{DRAFT}/plan/hidden reviewed=1&ticked={{title}}
        {_LESSON}/{DRAFT}/plan/reading-list/add title=Granite
        {_LESSON}/{RUNNING}/live · {_LESSON}/{RUNNING}/screen · {_LESSON}/{RUNNING}/end
        {_LESSON}/{RUNNING}/live/{{seat}} · {_LESSON}/{RUNNING}/live/{{seat}}/free
        {" · ".join(f"{_LESSON}/{ORDINARY}/{tab}" for tab in _OF_A_FINISHED_LESSON.split())}
        {" · ".join(f"{_LESSON}/{STUDY}/{tab}" for tab in _OF_A_FINISHED_LESSON.split())}
        {_LESSON}/{ORDINARY}/marking/{{essay}} · {_LESSON}/{ORDINARY}/estimates
        {_LESSON}/{ORDINARY}/marking/{{essay}} criterion-0=3
        {_LESSON}/{ORDINARY}/results/writing/{{marked_seat}} · {_LESSON}/{ORDINARY}/delete
        /teacher/analytics · /teacher/analytics?from= · /api/v1/analytics?study={ORDINARY}
        /teacher/analytics/combine · /teacher/box · /teacher/box/health · /teacher/box/books
        /teacher/box/add · /teacher/box/remove?book=main · /teacher/box/reset?teacher=2
        /teacher/box/clock?now=4000000000 · /teacher/box/summary
    """,
}
# Any other page that sends the browser on has not been timed.
_REDIRECTS = {"/wiki/", "/random", "/teacher/classes/1/forecast"}
_SCHOOLS_COMBINED = 20


class Stop(NamedTuple):
    name: str
    method: str
    path: str
    headers: dict[str, str]
    body: bytes | None = None

    def check(self, status: int) -> None:
        may_redirect = self.method == "POST" or self.path in _REDIRECTS
        if status >= (400 if may_redirect else 300):
            raise SystemExit(f"{self.name} answered {status}.")


class Tour:
    """Its requests carry their own cookies, so they suit any server of the application's store."""

    def __init__(self, app: Flask) -> None:
        self.app, self._database = app, app.extensions["wikitrail"].database
        seats = [seat for seat in seats_of(self._database, RUNNING) if seat.pupil.consent]
        browsers = {role: app.test_client() for role in _STOPS}
        with browsers["teacher"].session_transaction() as session:
            session[access.SESSION_KEY] = accounts.open_session(self._database, TEACHER)
        for role, seat in zip(("pupil", "pupil in class", "pupil at home"), seats, strict=False):
            with browsers[role].session_transaction() as session:
                session[card_sessions.SESSION_KEY] = card_sessions.open_session(
                    self._database, seat.pupil
                )
        # Watching the lesson keeps its code working.
        browsers["teacher"].get(f"{_LESSON}/{RUNNING}/live")
        with app.test_request_context():
            essay, *_ = essays_for(find_lesson(self._database, ORDINARY), TEACHER.id)
            notebook = notebook_key(Notebook(seats[1].pupil.id, seats[1].id))
        self._values = {
            "code": find_lesson(self._database, RUNNING).code,
            "invitation": accounts.invite(self._database),
            "pupil": seats[0].pupil.id,
            "seat": seats[0].id,
            "marked_seat": essay.seat_id,
            "essay": essay.key,
            "seat_key": _sit(browsers["pupil in class"], RUNNING),
            "test_key": _sit(browsers["pupil at home"], HOMEWORK),
            "notebook_key": notebook,
        }
        self._summary = browsers["teacher"].get("/teacher/box/summary").get_json()
        self._headers = {role: _headers(browser) for role, browser in browsers.items()}

    def stops(self, round_number: int) -> list[Stop]:
        values = self._values | {
            "title": _TITLES[round_number % len(_TITLES)],
            "round": round_number,
        }
        stops = [
            self._stop(role, each.strip(), values)
            for role, listed in _STOPS.items()
            for each in re.split("[·\n]", listed.strip())
        ]
        return [*stops, self._combining(), *self._other_books(round_number)]

    def routes_left_out(self) -> set[str]:
        urls = self.app.url_map
        visited = {
            urls.bind("")
            .match(re.sub(r"^/books/[^/]+|\?.*", "", stop.path), return_rule=True)[0]
            .rule
            for stop in self.stops(0)
            if stop.method == "GET"
        }
        return {rule.rule for rule in urls.iter_rules() if "GET" in rule.methods} - visited

    def write_summaries(self, folder: Path) -> list[Path]:
        paths = [folder / f"{number}.json" for number in range(_SCHOOLS_COMBINED)]
        for path, summary in zip(paths, self._summaries(), strict=True):
            path.write_bytes(summary)
        return paths

    def _stop(self, role: str, listed: str, values: dict[str, object]) -> Stop:
        path, _, form = listed.format_map(values).partition(" ")
        name = f"{role}: {'POST ' if form else ''}{listed.partition(' ')[0]}"
        if not form:
            return Stop(name, "GET", path, self._headers[role])
        sent = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
        return Stop(name, "POST", path, self._headers[role] | sent, form.encode())

    def _summaries(self) -> list[bytes]:
        return [
            json.dumps(self._summary | {"box": f"{number:016x}"}).encode()
            for number in range(_SCHOOLS_COMBINED)
        ]

    def _combining(self) -> Stop:
        files = [("files", FileStorage(BytesIO(each), "a.json")) for each in self._summaries()]
        boundary, body = encode_multipart(MultiDict(files))
        sent = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        path = "/teacher/analytics/combine"
        return Stop(f"teacher: POST {path}", "POST", path, self._headers["teacher"] | sent, body)

    def _other_books(self, round_number: int) -> list[Stop]:
        """Each one's home page, an article, a search in its language and any picture."""
        stops = []
        for book in list(self.app.extensions["registry"].books().values())[1:]:
            article = book.library.article(round_number % len(book.library))
            paths = {
                "/": "/",
                "/wiki/{title}": article_path(article.title),
                "/search": f"/search?{urlencode({'q': article.summary[:40]})}",
            }
            cards = book.library.cards(range(min(len(book.library), 100)))
            if picture := next((card.picture for card in cards if card.picture), None):
                paths["/media/{picture}"] = picture
            root, headers = f"/books/{book.id}", self._headers["stranger"]
            stops += [
                Stop(f"stranger: {root}{name}", "GET", root + path, headers)
                for name, path in paths.items()
            ]
        return stops


def _sit(browser: FlaskClient, lesson: int) -> str:
    """Gives the key with which the pupil saves."""
    token = _field(browser.get("/lesson/my-work").text, "csrf_token")
    browser.post(f"/lesson/my-work/{lesson}", data={"csrf_token": token})
    return _field(browser.get("/lesson").text, "key")


def _headers(browser: FlaskClient) -> dict[str, str]:
    usual = {"User-Agent": "Mozilla/5.0 Firefox/128.0", "Accept": "text/html"}
    browser.get("/", headers=usual, follow_redirects=True)
    token = _field(browser.get("/teacher/sign-in", headers=usual).text, "csrf_token")
    cookie = f"wikitrail={browser.get_cookie('wikitrail').value}"
    return usual | {"Accept-Encoding": "gzip", "Cookie": cookie, "X-CSRFToken": token}


def _field(page: str, name: str) -> str:
    return re.search(f'name="{name}" value="([^"]+)"', page)[1]
