"""No long task holds the write lock for long. Work is counted in SQLite's instructions."""

import shutil
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from app.box.clock_correction import correct
from app.classes.store import find_pupil, has_events, update_pupils, withdraw_consent
from app.core import database as database_module
from app.core import turns
from app.core.database import Database
from app.core.locks import WriteLock
from app.tracking.retention import DAY, Upkeep, remove_expired
from app.tracking.store import Activity
from benchmarks.long_writes import TASKS, prepare

# SQLite reports after each of this many instructions.
TICK = 100
# Deleting or moving one event takes about a third of a tick.
MOST_TICKS = 800


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """5,400 events, of which 3,600 are those of a pupil who read a lot, in very long visits."""
    folder = tmp_path_factory.mktemp("store")
    prepare(folder, 300)
    database = Database(folder)
    [(reader,)] = database.query("SELECT reader FROM seats WHERE pupil = 2")
    database.execute("UPDATE visits SET reader = ? WHERE id <= 200", reader)
    database.execute("UPDATE events SET reader = ?, visit = 1 WHERE visit <= 200", reader)
    database.execute("UPDATE visits SET last_at = last_at + 5 * 86400 WHERE id > 290")
    database.disconnect()
    return folder


@pytest.fixture
def folder(original, tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "SMALL_BYTES", 0)
    monkeypatch.setattr(turns, "WORK_SECONDS", 0)
    # Syncing after each of so many turns would only slow the test.
    monkeypatch.setattr(Database, "checkpoint", lambda _: 0)
    return shutil.copytree(original, tmp_path / "site")


@pytest.fixture
def holds(monkeypatch):
    """The ticks of work done in each hold of the write lock."""
    ticks, holds, connect, held = [], [], Database._connect, WriteLock.held

    def counted(database):
        connection = connect(database)
        connection.set_progress_handler(lambda: ticks.append(1), TICK)
        return connection

    @contextmanager
    def measured(lock):
        with held(lock):
            ticks.clear()
            yield
            holds.append(len(ticks))

    monkeypatch.setattr(Database, "_connect", counted)
    monkeypatch.setattr(WriteLock, "held", measured)
    return holds


def forget(database):
    Activity(database).forget(database.query("SELECT reader FROM visits WHERE id = 1")[0][0])


WRITING = {name: task for name, task in TASKS.items() if name not in ("back-up", "check")}


@pytest.mark.parametrize("task", [*WRITING.values(), forget], ids=[*WRITING, "forget"])
def test_long_work_is_done_in_short_holds(folder, holds, task):
    task(Database(folder))
    assert max(holds) < min(MOST_TICKS, sum(holds) / 3)


@pytest.mark.parametrize("name", ["back-up", "check"])
def test_reading_the_whole_store_takes_no_write_lock(folder, holds, name):
    database = Database(folder)
    holds.clear()
    TASKS[name](database)
    assert holds == []


def killed_after_a_turn(task, folder):
    def die():
        raise Killed

    database = Database(folder)
    database.checkpoint = die
    with pytest.raises(Killed):
        task(database)
    return Database(folder)


@pytest.mark.parametrize("is_given_anew", [False, True])
def test_a_withdrawal_that_was_cut_short_is_finished(folder, is_given_anew):
    database = killed_after_a_turn(lambda database: withdraw_consent(database, 2), folder)
    pupil = find_pupil(database, 2)
    assert (pupil.consent, has_events(database, pupil)) == (False, True)
    if is_given_anew:
        update_pupils(database, 1, [replace(pupil, consent=True)])
    else:
        Upkeep(database, None).do_round()
    assert not has_events(database, pupil)
    assert database.query("SELECT count(*) FROM events") == [(1800 - 18,)]


def test_a_correction_that_was_cut_short_moves_each_record_once_and_expires_none(folder):
    times = """SELECT at FROM events UNION ALL SELECT at FROM requests
        UNION ALL SELECT at FROM attention
        UNION ALL SELECT started_at FROM visits UNION ALL SELECT last_at FROM visits"""
    before = Database(folder).query(times)
    database = killed_after_a_turn(lambda database: correct(database, 900 * DAY), folder)
    assert remove_expired(database, 1) == 0
    Upkeep(database, None).do_round()
    assert sorted(database.query(times)) == sorted((at + 900 * DAY,) for (at,) in before)


def test_turns_wait_for_a_long_read_so_that_the_log_stays_short(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "WORK_SECONDS", 0)
    database, report = Database(tmp_path), Database(tmp_path).connection
    report.execute("BEGIN")
    report.execute("SELECT * FROM events").fetchall()
    rows_at_pauses = []

    def pause(_):
        rows_at_pauses.append(database.query("SELECT count(*) FROM site_settings")[0][0])
        if len(rows_at_pauses) == 4:
            report.rollback()

    steps = (database.insert("site_settings", name=name, value="x" * 2 * 10**6) for name in "abc")
    turns.in_turns(database, steps, pause)
    assert rows_at_pauses == [1, 1, 1, 1, 2, 3, 3]


@pytest.mark.parametrize(("per_sync", "per_step"), [(0.01, 0.001), (0.01, 0.05), (0.4, 0.01)])
def test_turns_are_as_large_as_a_simulated_disk_allows(tmp_path, monkeypatch, per_sync, per_step):
    database, disk, lengths = Database(tmp_path), SimpleNamespace(now=0, unsynced=[]), []

    def checkpoint():
        disk.now += per_sync + per_step * len(disk.unsynced)
        disk.unsynced.clear()
        return 0

    database.checkpoint = checkpoint
    monkeypatch.setattr(turns, "time", SimpleNamespace(monotonic=lambda: disk.now))
    turns.in_turns(database, (disk.unsynced.append(n) for n in range(1000)), lengths.append)
    assert max(lengths) < per_sync + 0.5
    assert len(lengths) < 20 + 1000 * per_step / 0.15
