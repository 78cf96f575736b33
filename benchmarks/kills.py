"""Kills a server while it writes pupils' work: `python -m benchmarks.kills`.

The test suite does the same fifty times. With `--rewriting`, a process that is killed with the
server keeps rewriting the store as if it were large. A kill leaves the system's cache alone, so
this is no test of a power cut.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from app.core import database
from app.core.rewriting import rewrite
from app.sample import SAMPLE_DUMP
from indexer.build import build_library
from tests.app.kills import kill_during_saves, seat_pupils

# Long enough for a rewrite to reach any table.
REWRITE_SECONDS = 1.5


def keep_rewriting(folder: Path) -> None:
    database.SMALL_BYTES = 0
    store = database.Database(folder)
    while True:
        rewrite(store)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--rewriting", action="store_true")
    options = parser.parse_args()
    extras = (
        {"beside": keep_rewriting, "longest_wait": REWRITE_SECONDS} if options.rewriting else {}
    )
    with TemporaryDirectory() as name:
        site = Path(name)
        build_library([SAMPLE_DUMP], site)
        tally = kill_during_saves(site, seat_pupils(site), options.kills, **extras)
    print(
        f"{options.kills} kills: {tally.acknowledged} saves acknowledged, {tally.lost} lost; "
        f"{tally.kept_unanswered} more were kept though their answers never came"
    )
    sys.exit(tally.lost > 0)
