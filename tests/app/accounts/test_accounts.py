import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.accounts.store import add_teacher, find_link, invite, reset, setup_token
from app.cli import wikitrail
from tests.app.browser import Browser
from tests.app.school import PASSWORD, database_of, sign_in

NEW = "three unrelated words"


def post(browser, page, address=None, **fields):
    token = browser.open(page).html.css_first("[name=csrf_token]").attributes["value"]
    return browser.client.post(address or page, data={"csrf_token": token, **fields})


def enter(browser, password=PASSWORD, name="Owl"):
    return post(browser, "/teacher/sign-in", name=name, password=password).status_code


def follow(browser, link, name="Owl", password=NEW):
    return post(browser, link, name=name, password=password, again=password).status_code


def is_in(browser):
    return browser.client.get("/teacher/account").status_code == 200


@pytest.fixture
def owl(app):
    return add_teacher(database_of(app), "Owl", PASSWORD)


@pytest.fixture
def command(data_dir):
    return lambda *words: CliRunner().invoke(wikitrail, ["teacher", *words, "--data", data_dir])


def test_every_worker_prints_the_same_link_which_works_once(app, browser, data_dir, request):
    printed = subprocess.run(
        [sys.executable, "-c", "import wsgi"],
        env={**os.environ, "WIKITRAIL_DATA": str(data_dir)},
        cwd=request.config.rootpath,
        capture_output=True,
        text=True,
    ).stderr
    link = f"/teacher/setup?token={setup_token(database_of(app))}"
    assert link in printed
    assert browser.client.get("/teacher/setup?token=é").status_code == 410
    assert follow(browser, link, password="short") == 400
    assert follow(browser, link) == 303
    assert is_in(browser)
    assert Browser(app).client.get(link).status_code == 410


def test_signing_in_starts_afresh_and_signing_out_kills_a_copied_cookie(app, browser, owl):
    browser.read("Mars")
    assert enter(browser, name=" OWL ") == 303
    assert "Mars" not in browser.open("/trail").texts("main")[0]
    browser.read("Earth")
    copy = Browser(app)
    copy.client.set_cookie("wikitrail", browser.client.get_cookie("wikitrail").value)
    assert is_in(copy)
    browser.open("/teacher/account").press("Sign out")
    assert not is_in(browser)
    assert not is_in(copy)


@pytest.mark.parametrize("address", ["/trail/afresh", "/trail/forget"])
def test_the_next_child_does_not_inherit_the_session(browser, owl, address):
    enter(browser)
    assert browser.client.get_cookie("wikitrail").expires is None
    post(browser, "/teacher/account", address)
    assert not is_in(browser)


def test_a_guesser_without_cookies_is_stopped_but_the_teacher_is_not(app, browser, owl):
    database_of(app).clock = lambda: 1000.0
    enter(browser)
    browser.open("/teacher/account").press("Sign out")
    assert [enter(Browser(app), "wrong") for _ in range(16)] == [400] * 15 + [429]
    assert enter(Browser(app)) == 429
    assert enter(browser) == 303
    database_of(app).clock = lambda: 1060.0
    assert enter(Browser(app)) == 303


def test_a_made_up_name_costs_and_is_refused_as_a_teachers_is(app, costly_hash, monkeypatch):
    monkeypatch.setattr("app.accounts.store.generate_password_hash", costly_hash)
    add_teacher(database_of(app), "Owl", PASSWORD)
    database_of(app).clock = lambda: 1000.0
    reset(database_of(app), add_teacher(database_of(app), "Shut", PASSWORD))
    hashes = []
    monkeypatch.setattr("hashlib.scrypt", lambda *_, **cost: hashes.append(cost["n"]) or b"x")

    def attempts(name):
        hashes.clear()
        browser = Browser(app)
        spellings = [name, name.upper(), f" {name} "] * 2
        return [enter(browser, "wrong", spelling) for spelling in spellings], list(hashes)

    statuses, costs = attempts("Owl")
    assert (statuses, costs) == ([400] * 5 + [429], [2**15] * 5)
    assert attempts("Nobody") == attempts("Shut") == (statuses, costs)
    browser = Browser(app)
    assert [enter(browser, "wrong", f"Name {n}") for n in range(21)] == [400] * 20 + [429]


def test_changing_the_password_needs_the_old_one_and_ends_other_sessions(app, browser, owl):
    sign_in(app, other := Browser(app), "Owl")
    enter(browser)
    for current, changed in (("wrong", False), (PASSWORD, True)):
        fields = {"current": current, "password": NEW, "again": NEW}
        post(browser, "/teacher/account", "/teacher/account/password", **fields)
        assert (is_in(browser), is_in(other)) == (True, not changed)
    assert (enter(other), enter(other, NEW)) == (400, 303)


def test_an_invitation_works_once_and_cannot_take_a_name(app, browser, owl):
    enter(browser)
    page = browser.open("/teacher/account").press("Make an invitation link")
    link = page.html.css_first("input[readonly]").attributes["value"]
    assert [follow(Browser(app), link, name) for name in ("owl", "Wren")] == [400, 303]
    assert Browser(app).client.get(link).status_code == 410


def test_the_command_line_adds_lists_and_resets(app, browser, owl, command):
    assert follow(Browser(app), command("add", "Wren").stdout.strip(), "Wren") == 303
    assert command("list").stdout == "Owl\nWren\n"
    assert "No teacher is called Lark" in command("reset", "Lark").stderr
    enter(browser)
    link = command("reset", "owl").stdout.strip()
    assert not is_in(browser)
    assert enter(browser) == 400
    assert follow(Browser(app), link) == 303
    assert enter(browser, NEW) == 303


def test_links_expire(app):
    database = database_of(app)
    token, now = invite(database), database.clock()
    assert find_link(database, token)
    database.clock = lambda: now + 8 * 24 * 3600
    assert find_link(database, token) is None
