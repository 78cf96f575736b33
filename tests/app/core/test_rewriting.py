"""A large store is rewritten in steps, between any two of which others write or the box dies."""

import random
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from app.box.backups import back_up, restore
from app.core import database as database_module
from app.core import rewriting, turns
from app.core.database import Database
from app.core.rewriting import rewrite
from app.core.store_files import check_sound, store_files
from app.privacy.pupil_export import stored_about
from app.privacy.routes import erase_pupil
from app.sample.example import add_example
from app.tracking.events import Search
from app.tracking.requests import record_request
from app.tracking.store import Activity


@pytest.fixture(autouse=True)
def _a_turn_for_each_step_of_a_large_store(monkeypatch):
    monkeypatch.setattr(database_module, "SMALL_BYTES", 0)
    monkeypatch.setattr(turns, "WORK_SECONDS", 0)


def contents(database):
    """Each table is read as it is stored, and then checked against its indexes."""
    check_sound(database.connection)
    schema = database.query("SELECT type, name, sql FROM sqlite_master ORDER BY name")
    tables = [name for kind, name, _ in schema if kind == "table" and name != "rewrites"]
    return schema, {table: database.query(f"SELECT * FROM {table} NOT INDEXED") for table in tables}


def in_files(database, text):
    return any(text in path.read_bytes() for path in store_files(database.path.parent))


def fill(database, rng, rows):
    for _ in range(rows):
        reader = f"reader-{rng.randrange(40):02}"
        Activity(database).record(reader, [Search(reader * rng.randrange(1, 30), 1, 100)])
        record_request(database, reader, "/", 200, 1, is_page=True)


def test_every_row_and_the_schema_are_as_they_were(data_dir):
    add_example(data_dir)
    database = Database(data_dir)
    roots = "SELECT name, rootpage FROM sqlite_master WHERE rootpage"
    before, old_roots = contents(database), database.query(roots)
    rewrite(database, lambda _: None)
    assert contents(Database(data_dir)) == before
    assert [name for name, _ in {*old_roots} & {*database.query(roots)}] == ["sqlite_sequence"]


@pytest.mark.parametrize("can_edit_schema", [True, False])
def test_copies_that_deleting_leaves_in_the_file_go(tmp_path, monkeypatch, can_edit_schema):
    if not can_edit_schema:
        monkeypatch.setattr(rewriting, "_can_edit_schema", lambda _: False)
    database = Database(tmp_path)
    fill(database, random.Random(0), 600)
    # Moving rows leaves such copies only now and then. This leaves them in every kind of page.
    database.query("PRAGMA secure_delete = OFF")
    Activity(database).forget("reader-07")
    database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    database.disconnect()
    assert in_files(database, b"reader-07")
    rewrite(database, lambda _: None)
    assert not in_files(database, b"reader-07")
    assert not database.owes_rewrite()


def test_what_others_change_meanwhile_is_kept(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(rewriting, "STEP_ROWS", 10)
    folder, twin = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("twin")
    fill(Database(folder, lambda: 0), random.Random(0), 40)
    shutil.copytree(folder, twin, dirs_exist_ok=True)
    # The first keeps its connection throughout, as another worker would.
    others, seeds = [Database(each, lambda: 0) for each in (folder, twin)], count()

    def change(_):
        seed = next(seeds)
        for other in others:
            rng = random.Random(seed)
            fill(other, rng, 1)
            Activity(other).forget(f"reader-{rng.randrange(120):02}")
            other.execute("UPDATE events SET bytes = ?1 WHERE seq % 7 = ?1 % 7", seed)
            other.execute("UPDATE OR IGNORE requests SET number = -number WHERE number = ?", seed)
            # Which deletes the earlier row without a trigger.
            other.execute("REPLACE INTO site_settings VALUES (?, ?)", f"n{seed % 25}", seed)

    for _ in range(25):
        change(0)
    rewrite(Database(folder), change)
    assert next(seeds) > 60
    assert contents(others[0]) == contents(others[1])
    assert others[0].owes_rewrite()


@pytest.mark.parametrize("is_traded", [False, True])
def test_a_kill_leaves_a_spare_that_harms_nothing(tmp_path_factory, monkeypatch, is_traded):
    folder, killed, restored = (tmp_path_factory.mktemp("site") for _ in range(3))
    database = Database(folder)
    fill(database, random.Random(0), 250)
    Activity(database).record("otter", [Search("moon", 1, 1)])
    class_id = database.insert(
        "classes", teacher=database.insert("teachers", name="Owl", password_hash=""), name="5"
    )
    database.insert("pupils", name="Ann", pseudonym="P", consent=1, **{"class": class_id})
    before, exported = contents(database), stored_about(database, 1)

    def copy_the_files(_):
        sql = "SELECT type FROM sqlite_master WHERE name GLOB '_spare_events*'"
        kinds = {kind for (kind,) in database.query(sql)}
        if kinds and ("trigger" not in kinds) == is_traded and not any(killed.iterdir()):
            shutil.copytree(folder, killed, dirs_exist_ok=True)

    rewrite(database, copy_the_files)
    database = Database(killed)
    assert stored_about(database, 1) == exported
    restore(back_up(killed, restored), restored)
    assert contents(Database(restored)) == before
    monkeypatch.setattr(database_module, "SMALL_BYTES", 10**9)
    Activity(database).forget("otter")
    erase_pupil(database, 1)
    assert database.owes_rewrite()
    rewrite(database, lambda _: None)
    assert contents(database)[0] == before[0]
    assert not in_files(database, b"otter")


def test_a_table_that_is_altered_meanwhile_keeps_its_pages(tmp_path):
    database = Database(tmp_path)
    fill(database, random.Random(0), 250)

    def alter(_):
        if database.query("SELECT 1 FROM sqlite_master WHERE name = '_spare_events_INSERT'"):
            with closing(sqlite3.connect(database.path)) as newer_version:
                newer_version.execute("CREATE INDEX IF NOT EXISTS new ON events (title)")

    with pytest.raises(sqlite3.OperationalError, match="altered"):
        rewrite(database, alter)
    assert len(contents(database)[1]["events"]) == 250


def test_only_one_process_rewrites_at_a_time(tmp_path):
    database = Database(tmp_path)
    fill(database, random.Random(0), 250)
    before = contents(database)
    rewrite(database, lambda _: rewrite(Database(tmp_path), pytest.fail))
    assert contents(database) == before
