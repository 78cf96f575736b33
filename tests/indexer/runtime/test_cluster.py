import json
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

from indexer.build import build_library
from indexer.runtime import cluster
from indexer.runtime.workspace import BuildError, BuildStoppedError
from indexer.sources import zim
from indexer.stages import articles
from tests.archives import write_zim
from tests.builds import content_of

# Even without a dashboard, each process has an HTTP port, by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    """A real scheduler and workers, each in a process of its own."""

    def __init__(self, folder):
        self.folder, self.workers = folder, []
        listing = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", listing)
        while not (listing.exists() and listing.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(listing.read_text())["address"]

    def have_workers(self, count):
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder]
        while len(self.workers) < count:
            self.workers.append(self._start("worker", self.address, *options))
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=60)

    def _start(self, *arguments):
        command = [sys.executable, "-m", "tests.loopback_dask", *arguments, *LOOPBACK]
        return subprocess.Popen(command, cwd=Path(__file__).parents[2])


def kill(*processes):
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Holds the cluster that the tests share, as starting one is slow."""
    clusters = []
    yield clusters
    for dask in clusters:
        kill(*dask.workers, dask.scheduler)


@pytest.fixture
def dask(running, tmp_path_factory):
    if not running or running[-1].scheduler.poll() is not None:
        running.append(Dask(tmp_path_factory.mktemp("dask")))
    return running[-1]


def while_rendering(monkeypatch, mishap):
    store = articles.ArticleWriter._store

    def watched(writer, batch, rendered):
        if batch.start == 0:
            mishap()
        return store(writer, batch, rendered)

    monkeypatch.setattr(articles.ArticleWriter, "_store", watched)


def test_a_cluster_builds_the_same_library(dask, multistream, tmp_path, sample_folder):
    dask.have_workers(2)
    build_library([multistream], tmp_path, scheduler=dask.address)
    assert content_of(tmp_path) == content_of(sample_folder)
    with Client(dask.address) as client:
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert [tasks > 0 for tasks in done.values()] == [True, True]


def test_a_cluster_reads_an_archive_in_parts(dask, tmp_path, monkeypatch):
    pages = {f"P{n}": f'<p>A star like <a href="P{n // 2}">the sun</a>.</p>' for n in range(12)}
    archive = write_zim(tmp_path / "stars.zim", pages, [("Sun", "P3")], Language="eng")
    build_library([archive], tmp_path / "local")
    monkeypatch.setattr(zim, "_ENTRIES_PER_PART", 4)
    dask.have_workers(2)
    build_library([archive], tmp_path / "cluster", scheduler=dask.address)
    assert content_of(tmp_path / "cluster") == content_of(tmp_path / "local")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("_size", "must be shared, at the same paths"),
        ("code_version", "does not have this version"),
    ],
)
def test_unfit_workers_are_refused_up_front(dask, multistream, tmp_path, monkeypatch, name, cause):
    dask.have_workers(2)
    # Only this process is changed, so the workers no longer agree with it.
    monkeypatch.setattr(cluster, name, lambda *_: "other")
    with pytest.raises(BuildError, match=cause):
        build_library([multistream], tmp_path, scheduler=dask.address)
    assert not list((tmp_path / "library").iterdir())


def test_a_killed_worker_changes_nothing(dask, multistream, tmp_path, sample_folder, monkeypatch):
    dask.have_workers(2)
    while_rendering(monkeypatch, lambda: kill(dask.workers[0]))
    build_library([multistream], tmp_path, scheduler=dask.address)
    assert dask.workers[0].poll() is not None
    assert content_of(tmp_path) == content_of(sample_folder)


def test_losing_every_worker_stops_a_build_that_can_be_finished_locally(
    dask, multistream, tmp_path, sample_folder, monkeypatch, capsys
):
    dask.have_workers(1)
    monkeypatch.setattr(cluster, "_NO_WORKER_SECONDS", 0.5)
    while_rendering(monkeypatch, lambda: kill(*dask.workers))
    with pytest.raises(BuildStoppedError, match="no workers left"):
        build_library([multistream], tmp_path, scheduler=dask.address)
    build_library([multistream], tmp_path, show_progress=True)
    assert "Resuming" in capsys.readouterr().err
    assert content_of(tmp_path) == content_of(sample_folder)


def test_a_scheduler_without_workers_is_refused(dask, multistream, tmp_path, monkeypatch):
    kill(*dask.workers)
    monkeypatch.setattr(cluster, "_FIRST_WORKER_SECONDS", 0.2)
    with pytest.raises(BuildError, match="has no workers"):
        build_library([multistream], tmp_path, scheduler=dask.address)


@pytest.mark.parametrize("ending", ["SIGSTOP", "SIGKILL"])
def test_losing_the_scheduler_stops_the_build(dask, multistream, tmp_path, monkeypatch, ending):
    dask.have_workers(1)
    for name in ("_CONNECT_SECONDS", "_NO_ANSWER_SECONDS"):
        monkeypatch.setattr(cluster, name, 1)
    while_rendering(monkeypatch, lambda: dask.scheduler.send_signal(getattr(signal, ending)))
    with pytest.raises(BuildStoppedError, match="was lost"):
        build_library([multistream], tmp_path, scheduler=dask.address)
    dask.scheduler.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_address_where_no_scheduler_answers(multistream, tmp_path, monkeypatch, is_listening):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if is_listening:
            silent.listen()
        with pytest.raises(BuildError, match="No Dask scheduler answers"):
            build_library([multistream], tmp_path, scheduler=f"127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "8786", "two words"])
def test_what_is_not_an_address_is_refused(multistream, tmp_path, address):
    with pytest.raises(BuildError, match="not a scheduler's address"):
        build_library([multistream], tmp_path, scheduler=address)


def test_the_missing_extra_is_named(multistream, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BuildError, match=r"cluster extra: .*distributed"):
        build_library([multistream], tmp_path, scheduler="127.0.0.1:8786")
