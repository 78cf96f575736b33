"""Long changes to the store, made in short transactions so that nobody's save waits for them."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from app.core.database import Database
from app.core.store_files import PATIENCE_SECONDS

# About how many rows one step should touch.
STEP_ROWS = 50
# A turn works for at most this long.
WORK_SECONDS = 0.05
# It works for less, if the disk would otherwise take longer than this over what it wrote.
_TURN_SECONDS = 0.2
_BACKLOG_PAGES = 250
_RETRY_SECONDS = 0.25

Pause = Callable[[float], None]


def in_turns(database: Database, steps: Iterable[object], pause: Pause = time.sleep) -> None:
    """Run `steps`, which may be committed, or killed, wherever they yield.

    They must hold no cursor across a yield. Inside a transaction they simply join it.
    """
    steps = iter(steps)
    if database.connection.in_transaction:
        deque(steps, maxlen=0)
        return
    # It starts small, since nothing is yet known about the disk or how scattered the rows are.
    allowed, quickest = 2, math.inf
    for turn in count():
        with database.transaction(durable=False):
            started = time.monotonic()
            done = _advance(steps, allowed, started + WORK_SECONDS)
        if done is None and not turn:
            return
        # Otherwise some pupil's commit would have to copy these pages out of the log.
        backlog = database.checkpoint()
        taken = time.monotonic() - started
        pause(taken)
        if done is None:
            return
        # Some disks are slow to sync however little was written, and smaller turns would not help.
        quickest = min(quickest, taken)
        aim = quickest + _TURN_SECONDS
        allowed = math.ceil(done * aim / max(taken, aim / 2))
        if backlog > _BACKLOG_PAGES:
            outwait_readers(lambda: database.checkpoint() <= _BACKLOG_PAGES, pause)


def _advance(steps: Iterator[object], allowed: int, deadline: float) -> int | None:
    """How many steps were taken, which is at least one, or None if they have run out."""
    for done, _ in enumerate(steps, 1):
        if done >= allowed or time.monotonic() >= deadline:
            return done
    return None


def outwait_readers(attempt: Callable[[], bool], pause: Pause) -> None:
    """Repeat a checkpoint that a backup or a long report is holding up, but not for ever."""
    for _ in range(int(PATIENCE_SECONDS / _RETRY_SECONDS)):
        if attempt():
            return
        pause(_RETRY_SECONDS)
