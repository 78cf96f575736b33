"""How long work on a large store holds up a pupil's save: `python -m benchmarks.long_writes`.

Each task gets a fresh copy of a simulated store of 1.8 million events. Meanwhile another process
saves an essay durably every 20 ms. Name tasks to run only those.
"""

import shutil
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from app.box import clock_correction
from app.box.backups import back_up
from app.classes.store import add_class, add_pupil, pupils_of, update_pupils
from app.core.database import Database
from app.core.locks import StoreBusyError
from app.core.rewriting import rewrite
from app.estimates.store import save_estimates
from app.privacy.routes import erase_class, erase_lesson, erase_pupil
from app.tracking.retention import DAY, remove_expired
from benchmarks.large_store import START, VISITS, simulate
from recommender.files import sync

_ATTENTION = """
    INSERT INTO attention
    SELECT reader, page, at, 'article', title, 60, 50, 0, 0.5, 3, 2, 1, book FROM events
    WHERE kind = 'view' AND reader IN (SELECT reader FROM seats) ORDER BY reader, page
"""
# The clock has been wrong since before the first record.
_ONE_RUN = f"""
    UPDATE clock_run SET began_at = {START}, marks = json_object(
        'events', 0, 'pupils', 0, 'public', 0, 'refused', 0, 'robots', 0
    )
"""


def prepare(folder: Path, visits: int) -> None:
    """The simulated store with its pupils' attention, and a pupil who is writing an essay."""
    simulate(folder, visits)
    database = Database(folder)
    with database.transaction():
        database.execute("UPDATE seats SET joined_at = ?1, last_seen_at = ?1", START)
        database.execute(_ATTENTION)
        other = add_class(database, 1, "Other class")
        pupil = add_pupil(database, other, "Writer", consent=True)
        lesson = database.insert("studies", code="W", plan="{}", created_at=0, **{"class": other})
        times = {"joined_at": 0, "last_seen_at": 0}
        seat = database.insert("seats", study=lesson, pupil=pupil, reader="pupil-writer", **times)
        database.insert("writings", seat=seat, kind="essay", text="", saved_at=0)
        clock_correction.note_run(database)
        database.execute("DELETE FROM clock_overlaps")
        database.execute(_ONE_RUN)
    database.disconnect()


def _withdraw(database: Database) -> None:
    update_pupils(database, 1, [replace(pupil, consent=False) for pupil in pupils_of(database, 1)])


def _expire(database: Database) -> None:
    """The older half."""
    [(middle,)] = database.query("SELECT (min(last_at) + max(last_at)) / 2 + ? FROM visits", DAY)
    database.execute("DELETE FROM clock_readings")
    remove_expired(Database(database.path.parent, lambda: middle + DAY), 1)


def _estimate(database: Database) -> None:
    readers = database.query("SELECT reader FROM seats")
    estimates = [(name, target, "low") for (name,) in readers for target in ("pre", "post", "gain")]
    save_estimates(database, False, [], {}, estimates)


TASKS: dict[str, Callable[[Database], object]] = {
    "rewrite": rewrite,
    "delete-pupil": lambda database: erase_pupil(database, 2),
    "delete-lesson": lambda database: erase_lesson(database, 1),
    "delete-class": lambda database: erase_class(database, 1),
    "withdraw-consent": _withdraw,
    "expire": _expire,
    "correct-clock": lambda database: clock_correction.correct(database, 3 * DAY),
    "save-estimates": _estimate,
    "back-up": lambda database: back_up(database.path.parent, database.path.parent),
    "check": lambda database: database.damage.check(),
}


def _do(task: str, folder: Path) -> float:
    database, started = Database(folder), time.perf_counter()
    TASKS[task](database)
    return time.perf_counter() - started


def measure(task: str, folder: Path) -> str:
    database, saves, failures = Database(folder), [], 0
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        doing = pool.submit(_do, task, folder)
        while not doing.done():
            time.sleep(0.02)
            started = time.perf_counter()
            try:
                database.execute("UPDATE writings SET text = ?", f"Draft {len(saves)}. " * 300)
            except StoreBusyError:
                failures += 1
            saves.append(time.perf_counter() - started)
    database.disconnect()
    return (
        f"{task}: took {doing.result():.1f} s; longest of {len(saves)} saves {max(saves):.2f} s, "
        f"median {statistics.median(saves):.3f} s, {failures} failed; "
        f"the file has {database.path.stat().st_size / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as original:
        prepare(Path(original), VISITS)
        for name in sys.argv[1:] or TASKS:
            with TemporaryDirectory() as copy:
                shutil.copytree(original, copy, dirs_exist_ok=True)
                for path in Path(copy).iterdir():
                    sync(path)
                print(measure(name, Path(copy)), flush=True)
