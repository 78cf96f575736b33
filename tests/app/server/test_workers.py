"""Real server processes, on loopback."""

import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from app.books.hiding import hide
from app.core.database import Database
from benchmarks.classroom import enrol, hold_lessons
from benchmarks.serving_tools import Browser, serving, wsgi_serving
from recommender.library import current_version
from recommender.library.view import Kind, Selection
from tests.dumps import library_from

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These look into /proc.")

SERVERS = {
    "serve": lambda site: serving(site, "--workers", "2"),
    "gunicorn": lambda site: wsgi_serving(site, "gunicorn --workers 2 --bind {address}"),
}


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def workers_of(server):
    eventually(lambda: len(server.processes()) == 3)
    return server.processes()[1:]


def get(server, path, browser=None):
    with closing(server.connect()) as connection:
        return (browser or Browser()).get(connection, path).decode()


def holds(process, version):
    with suppress(psutil.NoSuchProcess):
        return any(version in mapped.path for mapped in process.memory_maps())
    return False


@pytest.mark.parametrize("start", SERVERS.values(), ids=SERVERS)
def test_pupils_at_once_lose_nothing(data_dir, start):
    with start(data_dir) as server:
        pupils = hold_lessons(data_dir, server, count=32, seconds=0.5)
    database = Database(data_dir)
    assert all(pupil.done and pupil.is_stored(database) for pupil in pupils)


def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_parent(data_dir):
    with serving(data_dir, "--workers", "2") as server:
        first = workers_of(server)
        for worker in first:
            worker.kill()
        eventually(lambda: not any(worker.is_running() for worker in first))
        assert "Read next" in get(server, "/wiki/Mars")
        second = workers_of(server)
        psutil.Process(server.pid).kill()
        eventually(lambda: all(map(has_ended, second)))


@pytest.mark.parametrize(
    ("workers", "number"), [(2, signal.SIGINT), (2, signal.SIGTERM), (1, signal.SIGTERM)]
)
def test_stopping_is_clean(data_dir, capsys, workers, number):
    with serving(data_dir, "--workers", str(workers)) as server:
        family = [psutil.Process(server.pid), *(workers_of(server) if workers > 1 else [])]
        # A terminal sends Ctrl+C to every process.
        for process in reversed(family) if number == signal.SIGINT else family[:1]:
            process.send_signal(number)
        assert family[0].wait(30) == 0
        assert all(map(has_ended, family))
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("start", SERVERS.values(), ids=SERVERS)
def test_every_process_moves_to_a_new_library_and_activity_carries_over(data_dir, start):
    old, database = current_version(data_dir), Database(data_dir)
    hide(database, None, Selection(Kind.ARTICLE, "Venus"))
    [pupil] = enrol(database, 1, topic="Mars")
    with start(data_dir) as server:
        pupil.take_part(server, ["Mars"], seconds=0)
        eventually(lambda: all(holds(worker, old) for worker in workers_of(server)))

        texts = {"Apple": "A fruit.", "Venus": "A planet.", "Mars": "It is not [[Venus]]."}
        library_from(data_dir, texts)
        # With no request to prompt them.
        eventually(lambda: not any(holds(process, old) for process in server.processes()))
        assert all(holds(worker, current_version(data_dir)) for worker in workers_of(server))
        assert not [
            file for it in server.processes() for file in open_files(it) if old in str(file)
        ]

        assert "Mars" in get(server, "/trail", pupil.browser)
        page = get(server, "/wiki/Mars", pupil.browser)
        assert "It is not Venus." in page
        assert pupil.notes in page
        with pytest.raises(RuntimeError, match="404"):
            get(server, "/wiki/Venus")


def open_files(process):
    """Unlike psutil's, these include deleted ones."""
    for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            yield descriptor.readlink()
