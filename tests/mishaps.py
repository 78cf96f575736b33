"""Builds that go wrong. Each is for a process of its own."""

import os
import resource
import signal
import sys
import time
from itertools import count

from indexer import build
from indexer.runtime import checkpoints, workers
from indexer.runtime.workspace import BuildStoppedError
from tests.builds import use_small_parts

REFUSED = 3


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def killed_in_stage(source, data_dir, name):
    """At the worst moment: the stage has written everything, and none of it is recorded."""
    all_stages = build._stages

    def stages(wiki, workspace, database, *others):
        database.execute("PRAGMA cache_size = 1")  # As in a large build, changes reach the file.
        found = all_stages(wiki, workspace, database, *others)
        return found | {name: lambda: die(found[name]())}

    build._stages = stages
    _build(source, data_dir)


def killed_in_reading(source, data_dir):
    commit, commits = checkpoints.Checkpoints._commit, count(1)
    checkpoints.Checkpoints._commit = lambda *given: commit(*given) if next(commits) < 3 else die()
    _build(source, data_dir)


def killed_in_parts(source, data_dir, label):
    """After two of the parts that carry this label."""
    original = workers.Workers.map

    def interrupted(self, name, work, tasks):
        for number, result in enumerate(original(self, name, work, tasks)):
            yield die() if (name, number) == (label, 2) else result

    workers.Workers.map = interrupted
    _build(source, data_dir)


def killed_in_publishing(source, data_dir):
    build.publish = die
    _build(source, data_dir)


def limited_in_file_size(source, data_dir, size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    short_of_room(source, data_dir)


def short_of_room(source, data_dir):
    """As if something else filled the disk after the build had checked it."""
    build.check_room_for_staged = lambda *_: None
    try:
        _build(source, data_dir)
    except BuildStoppedError as error:
        sys.exit(REFUSED if "disk is full" in str(error) else str(error))


def busy_with_workers(folder):
    with workers.local_workers(2, show_progress=False) as pool:
        list(pool.map("Waiting", _sign_in_and_wait, [folder, folder]))


def _sign_in_and_wait(folder):
    (folder / str(os.getpid())).touch()
    time.sleep(60)


def _build(source, data_dir):
    use_small_parts()
    build.build_library([source], data_dir)
