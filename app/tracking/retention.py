"""What a running site does for its store unasked: expiring old reading, and rewriting it."""

import logging
import os
import sqlite3
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterable

from app.core.database import Database
from app.core.rewriting import rewrite
from app.core.store_files import log_of
from app.core.turns import Pause
from app.tracking.erasing import remove, remove_without_consent
from app.tracking.redating import finish_redating

logger = logging.getLogger(__name__)

DAY = 24 * 60 * 60
READING_SECONDS = 60 * 60
# A longer gap between two readings of the clock may be a holiday, or may be a wrong clock.
LONGEST_GAP_SECONDS = 7 * DAY

# In this order: a table, and which of its rows have expired by the time `?1`. A visit goes whole.
_EXPIRED = {
    "visits": "last_at < ?1",
    # A pupil's last as long as any of her reading does.
    "dismissals": """
        NOT EXISTS (SELECT 1 FROM visits WHERE reader = dismissals.reader) AND reader NOT IN (
            SELECT reader FROM pupil_readers WHERE pupil IN (
                SELECT pupil FROM pupil_readers WHERE reader IN (SELECT reader FROM visits)
            )
        )""",
    "requests": "at < ?1",
    "attention": "at < ?1",
    "estimates": "reader IN (SELECT reader FROM seats WHERE last_seen_at < ?1)",
}
_CORRECTION = "SELECT total(correction) FROM clock_run"
# Records that a correction of the clock has moved since, or has yet to move, may only seem old.
_SAME_CLOCK = f"({_CORRECTION}) = ?2 AND NOT EXISTS (SELECT 1 FROM redatings)"

ROUND_SECONDS = 30
# Waits are counted in rounds, which no change of the clock disturbs.
QUIET_ROUNDS = 10
# A site that is never quiet, if only because a robot keeps calling, waits this long.
OVERDUE_ROUNDS = 720
_LESSON_SECONDS = 10 * 60

# A server that forks waits for a round to end or pause, so that no worker inherits its connection.
_in_round = threading.Lock()
if sys.platform != "win32":
    os.register_at_fork(
        before=_in_round.acquire,
        after_in_parent=_in_round.release,
        after_in_child=_in_round.release,
    )


def read_clock(database: Database) -> bool:
    """Note the time if it is an hour from the latest reading, and say whether it was."""
    sql = "SELECT abs(? - at) >= ? FROM clock_readings ORDER BY id DESC LIMIT 1"
    is_due = all(is_far for (is_far,) in database.query(sql, database.clock(), READING_SECONDS))
    if is_due:
        database.insert("clock_readings", at=database.clock())
    return is_due


def cutoff(now: float, latest_first: Iterable[float], period: float) -> float:
    """The time before which a row is `period` old by every reading of the clock since then.

    Going back through the readings uses up the period, and a gap counts for only a little of it.
    """
    longest_gap = min(LONGEST_GAP_SECONDS, period / 4)
    earliest, later, remaining = now - period, now, period
    for reading in latest_first:
        remaining -= min(max(later - reading, 0), longest_gap)
        if remaining <= 0:
            break
        earliest, later = min(earliest, reading - remaining), reading
    return earliest


def remove_expired(database: Database, days: int, pause: Pause = time.sleep) -> int:
    """Say how many rows went, not counting the visits' events."""
    [(correction,)] = database.query(_CORRECTION)
    readings = database.query("SELECT at FROM clock_readings ORDER BY id DESC")
    # By whole days, so that the file needs rewriting once a day at most.
    before = cutoff(database.clock(), (at for (at,) in readings), days * DAY) // DAY * DAY
    return sum(
        remove(database, table, f"{expired} AND {_SAME_CLOCK}", before, correction, pause=pause)
        for table, expired in _EXPIRED.items()
    )


class Upkeep:
    """Any number of processes may each have one."""

    def __init__(self, database: Database, retention_days: int | None) -> None:
        self._database = database
        self._retention_days = retention_days
        # Further work for each round.
        self.chores: list[Callable[[], None]] = []
        self._is_retention_due = True
        self._last_write: object = None
        self._quiet_rounds = self._owed_rounds = 0

    def start(self) -> None:
        """Do rounds in the background, for as long as anything refers to this object."""
        threading.Thread(target=_repeat, args=[weakref.ref(self)], daemon=True).start()

    def do_round(self) -> None:
        with _in_round:
            try:
                # What a request began, if its process was killed.
                finish_redating(self._database, self._pause)
                remove_without_consent(self._database, self._pause)
                self._apply_retention()
                self._rewrite_if_quiet()
                for chore in self.chores:
                    chore()
            except (sqlite3.Error, OSError) as error:
                logger.warning("The store's upkeep failed, and will be tried again: %s", error)
            finally:
                self._database.disconnect()

    def _pause(self, seconds: float) -> None:
        self._database.disconnect()
        _in_round.release()
        try:
            time.sleep(seconds)
        finally:
            _in_round.acquire()

    def _apply_retention(self) -> None:
        self._is_retention_due |= read_clock(self._database)
        if self._retention_days and self._is_retention_due:
            remove_expired(self._database, self._retention_days, self._pause)
        self._is_retention_due = False

    def _rewrite_if_quiet(self) -> None:
        """It holds up no save, but would slow a lesson, and wear the disk if done every time."""
        database = self._database
        is_owed = database.owes_rewrite() and not database.damage.is_known
        self._owed_rounds = self._owed_rounds + 1 if is_owed else 0
        last_write = self._latest_write()
        self._quiet_rounds = self._quiet_rounds + 1 if last_write == self._last_write else 0
        self._last_write = last_write
        is_overdue = self._owed_rounds > OVERDUE_ROUNDS and not self._is_lesson_on()
        if self._owed_rounds and (self._quiet_rounds >= QUIET_ROUNDS or is_overdue):
            self._quiet_rounds = self._owed_rounds = 0
            rewrite(database, self._pause)

    def _latest_write(self) -> object:
        """Changes whenever any process writes to the store."""
        path = self._database.path
        files = (path.stat(), log_of(path).stat())
        # An empty log is made anew whenever the store is opened.
        return [(file.st_mtime_ns, file.st_size) for file in files if file.st_size]

    def _is_lesson_on(self) -> bool:
        sql = "SELECT 1 FROM seats WHERE abs(? - last_seen_at) < ? LIMIT 1"
        return bool(self._database.query(sql, self._database.clock(), _LESSON_SECONDS))


def _repeat(reference: "weakref.ref[Upkeep]") -> None:
    while True:
        time.sleep(ROUND_SECONDS)
        if (upkeep := reference()) is None:
            return
        upkeep.do_round()
        del upkeep
