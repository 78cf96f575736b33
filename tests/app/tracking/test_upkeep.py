import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core import database as database_module
from app.core import turns
from app.core.database import Database
from app.core.rewriting import rewrite
from app.core.settings import Settings, SettingsError
from app.factory import create_app
from app.sample.example import add_example
from app.tracking import retention as upkeep_module
from app.tracking.erasing import READER_TABLES
from app.tracking.events import Search
from app.tracking.retention import DAY, QUIET_ROUNDS, Upkeep, cutoff
from app.tracking.store import Activity

YEAR = 365 * DAY


class Site:
    def __init__(self, folder, days=None):
        self.now = time.time()
        self.database = Database(folder, lambda: self.now)
        self.activity = Activity(self.database)
        self.upkeep = Upkeep(self.database, days)

    def search(self, reader):
        self.activity.record(reader, [Search(f"{reader}'s secret", 1, 100)])

    def run_for(self, days):
        for _ in range(days):
            self.now += DAY
            self.upkeep.do_round()

    def readers(self):
        return {reader for (reader,) in self.database.query("SELECT reader FROM events")}

    def files_hold(self, text):
        return any(text in path.read_bytes() for path in self.database.path.parent.glob("activ*"))

    def counts(self):
        tables = self.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {t: self.database.query(f"SELECT count(*) FROM {t}")[0][0] for (t,) in tables}


def test_retention_removes_all_behaviour_and_nothing_else(data_dir):
    add_example(data_dir)
    site = Site(data_dir, days=8)
    [(reader,)] = site.database.query("SELECT reader FROM seats LIMIT 1")
    site.activity.dismiss(reader, "Mars")
    site.database.execute("REPLACE INTO estimates VALUES (?, 'pre', 'low')", reader)
    site.database.execute(
        "REPLACE INTO requests VALUES ('pupils', 1, ?, ?, '/', 200, 1, 1)", site.now, reader
    )
    before = site.counts()
    assert all(before[table] for table in (*READER_TABLES, "answers", "writings", "marks"))
    site.run_for(10)
    expected = before | dict.fromkeys((*READER_TABLES, "events"), 0)
    assert site.counts() == expected | {"clock_readings": 11}


@pytest.mark.parametrize(("days", "left"), [(None, {"old", "new"}), (8, {"new"})])
def test_only_what_is_older_than_a_chosen_period_goes(tmp_path, days, left):
    site = Site(tmp_path, days)
    site.search("old")
    site.run_for(3)
    site.search("new")
    site.activity.dismiss("new", "Mars")
    site.run_for(7)
    assert site.readers() == left
    assert site.activity.visit("new").dismissed == {"Mars"}


def test_retention_goes_on_in_a_store_without_clock_readings(tmp_path):
    site = Site(tmp_path, days=2)
    site.database.execute("DELETE FROM clock_readings")
    site.search("old")
    site.run_for(5)
    assert site.readers() == set()


def test_a_clock_that_jumps_ahead_wipes_nothing_and_retention_goes_on(tmp_path):
    site = Site(tmp_path, days=12)
    site.search("before")
    site.now += 10 * YEAR
    site.run_for(7)
    site.search("after")
    assert site.readers() == {"before", "after"}
    site.run_for(7)
    assert site.readers() == {"after"}
    site.run_for(7)
    assert site.readers() == set()


def test_what_was_recorded_while_the_clock_was_behind_is_not_taken_for_old(tmp_path):
    site = Site(tmp_path, days=12)
    site.now -= 10 * YEAR
    site.run_for(1)
    site.search("today")
    site.now += 10 * YEAR
    site.run_for(2)
    assert site.readers() == {"today"}


@given(st.lists(st.floats(0, 100 * YEAR), min_size=1, max_size=4), st.integers(1, 3650))
def test_no_three_jumps_of_the_clock_expire_what_was_just_recorded(readings, days):
    now, *earlier = readings
    assert cutoff(now, earlier, days * DAY) < min(readings)


def test_a_running_site_applies_retention_by_itself(data_dir, monkeypatch):
    site = Site(data_dir)
    site.now -= 40 * DAY
    site.search("old")
    monkeypatch.setattr(upkeep_module, "ROUND_SECONDS", 0.01)
    monkeypatch.setenv("WIKITRAIL_DATA", str(data_dir))
    monkeypatch.setenv("WIKITRAIL_RETENTION_DAYS", " 30 ")
    app = create_app(Settings.from_environment())
    deadline = time.monotonic() + 20
    while site.readers() and time.monotonic() < deadline:
        time.sleep(0.01)
    del app.extensions["upkeep"]
    assert site.readers() == set()


@pytest.mark.parametrize("value", ["-1", "1.5", "a year", "yes", "9" * 20])
def test_a_period_that_is_not_a_number_of_days_is_refused(monkeypatch, value):
    monkeypatch.setenv("WIKITRAIL_RETENTION_DAYS", value)
    with pytest.raises(SettingsError, match="number of days"):
        Settings.from_environment()


@pytest.fixture
def forgotten(tmp_path, monkeypatch):
    """A store that counts as large, with a reader who has just been forgotten."""
    monkeypatch.setattr(database_module, "SMALL_BYTES", 0)
    site = Site(tmp_path)
    site.search("otter")
    site.activity.forget("otter")
    return site


def test_a_large_store_is_rewritten_when_quiet_even_after_a_restart(forgotten, tmp_path):
    assert forgotten.readers() == set()
    site = Site(tmp_path)
    for _ in range(2 * QUIET_ROUNDS):
        site.search("heron")
        site.upkeep.do_round()
    assert site.database.owes_rewrite()
    assert site.files_hold(b"otter")
    for _ in range(QUIET_ROUNDS + 1):
        site.upkeep.do_round()
    assert not site.database.owes_rewrite()
    assert not site.files_hold(b"otter")


def test_a_site_that_is_never_quiet_is_rewritten_in_the_end(forgotten, monkeypatch):
    monkeypatch.setattr(upkeep_module, "OVERDUE_ROUNDS", 3)
    for _ in range(4):
        forgotten.search("heron")
        forgotten.upkeep.do_round()
    assert not forgotten.database.owes_rewrite()


def test_a_rewrite_stays_owed_while_a_long_read_holds_the_old_pages(forgotten, monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.25)
    report = Database(forgotten.database.path.parent).connection
    report.execute("BEGIN")
    report.execute("SELECT * FROM events").fetchall()
    rewrite(forgotten.database, pause=lambda _: None)
    assert forgotten.database.owes_rewrite()


def test_forgetting_again_and_again_rewrites_a_small_store_once_a_minute(tmp_path):
    site, owed = Site(tmp_path), []
    for pause in (0, 1, 1, 60):
        site.now += pause
        site.search("otter")
        site.activity.forget("otter")
        owed.append(site.database.owes_rewrite())
    assert owed == [False, True, True, False]
