import os
import shutil
import socket
import time
from ipaddress import ip_address

import pytest

from app.box.clock_correction import correct
from app.core import network
from app.core.database import Database
from app.core.store_files import FILE_NAME


@pytest.fixture
def doctor(run, data_dir, monkeypatch):
    """Gives the exit code, and each topic's line."""
    Database(data_dir)
    monkeypatch.setattr(network, "classroom_addresses", lambda: ["192.168.4.1"])

    def examine(*options):
        result = run("doctor", "--data", data_dir, *options)
        return result.exit_code, {line.split()[1]: line for line in result.stdout.splitlines()}

    return examine


def test_a_healthy_site_passes_unchanged_and_gives_its_address(doctor, data_dir, monkeypatch):
    monkeypatch.setattr(network, "listeners", lambda _: [ip_address("0.0.0.0")])
    monkeypatch.setenv("WIKITRAIL_URL_PREFIX", "library")
    before = {path: path.is_file() and path.read_bytes() for path in data_dir.rglob("*")}
    code, lines = doctor()
    assert code == 0
    assert all(line.startswith("ok") for line in lines.values())
    assert lines["Address"].endswith("http://192.168.4.1:8000/library/")
    assert {path: path.is_file() and path.read_bytes() for path in data_dir.rglob("*")} == before


def test_a_server_that_pupils_cannot_reach_is_pointed_out(doctor):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert "this computer only" in doctor("--port", port)[1]["Address"]
    assert "No server was found" in doctor("--port", port)[1]["Address"]


def scribble_on(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 8192 * 4096)
        file.write(b"\xff" * 8192)


def fill_disk(folder, patch):
    usage = shutil.disk_usage(folder)._replace(free=10**6)
    patch.setattr(shutil, "disk_usage", lambda _: usage)


def lose_the_book(folder, _):
    Database(folder).insert("visits", reader="somebody", started_at=0, last_at=0)
    shutil.rmtree(folder / "library")


def make_read_only(_, patch):
    patch.setattr(os, "access", lambda _, mode: not mode & os.W_OK)


@pytest.mark.parametrize(
    ("topic", "harm", "cure"),
    [
        ("Library", lose_the_book, "wikitrail index"),
        ("Library", lambda at, _: scribble_on(next(at.rglob("articles.sqlite"))), "index the dump"),
        ("Activity", lambda at, _: scribble_on(at / FILE_NAME), "wikitrail restore"),
        ("Disk", fill_disk, "Move old backups"),
        ("Permissions", lambda at, _: (at / FILE_NAME).chmod(0o644), "chmod 600"),
        ("Permissions", make_read_only, "chown"),
        ("Clock", lambda _, patch: patch.setattr(time, "time", lambda: 1e9), "date -s"),
        ("Clock", lambda at, _: Database(at).insert("clock_readings", at=4e9), "date -s"),
    ],
)
def test_each_fault_is_found_and_has_a_cure(doctor, data_dir, monkeypatch, topic, harm, cure):
    harm(data_dir, monkeypatch)
    code, lines = doctor()
    assert code == 1
    assert [name for name, line in lines.items() if line.startswith("FAULT")] == [topic]
    assert cure in lines[topic]


def test_a_new_box_without_a_book_is_not_at_fault(doctor, data_dir):
    shutil.rmtree(data_dir / "library")
    code, lines = doctor()
    assert code == 0
    assert lines["Library"].startswith("note")
    assert "Add one" in lines["Library"]


def test_a_clock_that_was_corrected_on_the_site_is_judged_as_corrected(
    doctor, data_dir, monkeypatch
):
    real, lag = time.time, 20 * 365 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: real() - lag)
    assert doctor()[1]["Clock"].startswith("FAULT")
    correct(Database(data_dir), lag)
    line = doctor()[1]["Clock"]
    assert line.startswith("ok")
    assert f"As corrected on the site, it says {time.localtime(real()).tm_year}" in line


def test_a_ranker_that_cannot_be_used_is_noted(doctor, data_dir):
    (data_dir / "ranker.json").write_text("{")
    code, lines = doctor()
    assert code == 0
    assert "wikitrail train ranker" in lines["Ranker"]


def test_a_clock_that_has_jumped_ahead_is_noted(doctor, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 4e9)
    assert "after a jump" in doctor()[1]["Clock"]


def test_a_mistyped_folder_is_not_made(refusal, tmp_path):
    assert "no site" in refusal("doctor", "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


def test_a_zeroed_array_in_a_later_book_is_found(doctor, data_dir):
    second = shutil.copytree(data_dir / "library", data_dir / "books" / "second" / "library")
    array = next(second.rglob("lengths.npy"))
    array.write_bytes(array.read_bytes()[:128].ljust(array.stat().st_size, b"\0"))
    code, lines = doctor()
    assert code == 1
    assert "second: " in lines["Library"]
    assert "lengths.npy is altered" in lines["Library"]
