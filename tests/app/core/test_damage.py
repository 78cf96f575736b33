import sqlite3
from contextlib import closing

import pytest

from app.core.database import Database, if_possible
from app.core.locks import is_locked
from app.core.store_files import LOCK_NAME
from app.lessons.devices import pending_claims
from app.lessons.plans import TRUE_OR_FALSE, Question
from app.tracking.erasing import READER_TABLES
from tests.app.browser import Browser
from tests.app.school import make_lesson, sign_in

TRACKING = {*READER_TABLES, "events"}
PAGES = ("/wiki/Moon", "/search?q=moon", "/", "/trail")


def roots(database):
    return database.query("SELECT name, tbl_name, rootpage FROM sqlite_master WHERE rootpage")


def snapshot(database):
    database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    database.disconnect()
    return database.path.read_bytes()


def install(database, sound, zeroed=None):
    snapshot(database)
    content, size = bytearray(sound), int.from_bytes(sound[16:18], "big")
    if zeroed:
        content[(zeroed - 1) * size : zeroed * size] = bytes(size)
    database.path.write_bytes(content)


@pytest.fixture
def database(app):
    return app.extensions["wikitrail"].database


def test_any_damaged_root_page_leaves_pages_readable_or_clearly_refused(database, browser):
    client, other_worker = browser.client, Database(database.path.parent)
    assert {client.get(page).status_code for page in PAGES} == {200}
    every_root, sound = roots(database), snapshot(database)
    refusing, noticed = set(), set()
    for name, table, root in every_root:
        install(database, sound, root)
        for page in PAGES:
            response = client.get(page)
            if response.status_code != 200:
                assert response.status_code == 503, (name, page)
                assert "The records cannot be read" in response.text
                refusing.add(table)
        if other_worker.damage.is_known:
            health = client.get("/healthz")
            assert (health.status_code, health.json["status"]) == (503, "damaged")
            noticed.add(table)
            install(database, sound)
            Database(database.path.parent)
        assert client.get("/healthz").json["status"] == "ok", name
    assert not refusing & TRACKING
    assert any("hidden" in table for table in refusing)
    assert noticed >= refusing | {"visits", "events", "requests", "dismissals"}


def test_a_save_into_a_damaged_table_is_refused(database, browser):
    page = browser.read("Moon")
    [root] = [root for name, _, root in roots(database) if name == "events"]
    install(database, snapshot(database), root)
    token = page.html.css_first("[name=csrf_token]").attributes["value"]
    form = next(f for f in browser.open("/trail").html.css("form") if "forget" in f.html.lower())
    response = browser.client.post(form.attributes["action"], data={"csrf_token": token})
    assert response.status_code == 503
    assert database.query("SELECT count(*) FROM visits") == [(1,)]


def test_a_hidden_failure_that_undid_the_transaction_is_not_taken_for_a_save(tmp_path):
    database = Database(tmp_path)
    database.query("PRAGMA max_page_count = 1")

    def save():
        with database.transaction():
            database.insert("site_settings", name="work", value="precious")
            with if_possible():
                database.insert("site_settings", name="extra", value="x" * 10**6)

    with pytest.raises(sqlite3.OperationalError, match="full"):
        save()


def test_nothing_is_written_without_the_write_lock(tmp_path):
    database = Database(tmp_path)
    (tmp_path / LOCK_NAME).unlink()
    (tmp_path / LOCK_NAME).mkdir()
    with pytest.raises(sqlite3.OperationalError, match="write lock"):
        database.insert("site_settings", name="a", value="b")
    with closing(sqlite3.connect(database.path)) as connection:
        assert not connection.execute("SELECT * FROM site_settings").fetchall()


def test_a_lesson_reads_on_and_the_keeper_is_told(app, database, browser):
    lesson = make_lesson(app, sign_in(app, browser), topic=("Earth",))
    database.execute("UPDATE studies SET phase = 'reading'")
    pupil = Browser(app)
    pupil.open(f"/join?code={lesson.code}").press("Otter")
    pupil.read("Earth")
    assert database.query("SELECT 1 FROM visits WHERE reader LIKE 'pupil-%'")
    assert "cannot be read" not in browser.open("/teacher/box").response.text
    every_root, sound = roots(database), snapshot(database)
    for name, table, root in every_root:
        if table in TRACKING:
            install(database, sound, root)
            for page in ("/wiki/Moon", "/search?q=moon", "/lesson/state"):
                assert pupil.client.get(page).status_code == 200, (name, page)
            live = browser.client.get(f"/teacher/studies/{lesson.id}/live")
            assert live.status_code == 200, name
    assert "The records cannot be read" in browser.open("/teacher/box").texts("[role=alert]")[0]


def damage(database, table):
    """Its indexes too, since a query may read only those."""
    for _, owner, root in roots(database):
        if owner == table:
            install(database, snapshot(database), root)


def test_reports_on_damaged_records_are_refused_in_each_format(app, database, browser):
    lesson = make_lesson(app, sign_in(app, browser), topic=("Earth",))
    database.execute("UPDATE studies SET phase = 'reading', started_at = created_at")
    pupil = Browser(app)
    pupil.open(f"/join?code={lesson.code}").press("Otter")
    pupil.read("Earth")
    pages = [
        *(f"/teacher/analytics?format={name}" for name in ("", "csv", "json", "html")),
        *(f"/teacher/studies/{lesson.id}/{page}" for page in ("analytics", "results")),
        *("/teacher/box/summary", "/api/v1/analytics"),
    ]
    assert {browser.client.get(page).status_code for page in pages} == {200}
    damage(database, "events")
    for page in pages:
        response = browser.client.get(page)
        assert response.status_code == 503, page
        assert "The records cannot be read" in response.text
        assert response.is_json == page.startswith("/api/")


def test_a_catch_up_that_cannot_tell_who_has_read_is_refused_whole(app, database, browser):
    test = (Question("Mars is red.", TRUE_OR_FALSE, 0),)
    lesson = make_lesson(app, sign_in(app, browser), test=test, has_pretest=True)
    for _ in range(2):
        Browser(app).open(f"/join?code={lesson.code}").press("Otter")
    database.execute("UPDATE studies SET phase = 'reading'")
    app.config["WTF_CSRF_ENABLED"] = False
    [claim] = pending_claims(database, lesson.id)
    approval = f"/teacher/studies/{lesson.id}/claims/{claim.id}/approve"
    sound = snapshot(database)
    damage(database, "visits")
    response = browser.client.post(approval)
    assert response.status_code == 503
    assert "The records cannot be read" in response.text
    assert pending_claims(database, lesson.id) == [claim]
    install(database, sound)
    assert browser.client.post(approval).status_code == 303
    assert database.query("SELECT own_phase FROM seats") == [("pretest",)]


def test_damage_that_a_write_meets_is_looked_into_without_the_write_lock(database, monkeypatch):
    damage(database, "site_settings")
    locked = []
    lock = database.path.with_name(LOCK_NAME)
    monkeypatch.setattr(database.damage, "check", lambda: locked.append(is_locked(lock)))
    with pytest.raises(sqlite3.DatabaseError), database.transaction():
        database.insert("site_settings", name="a", value="b")
    assert locked == [False]
