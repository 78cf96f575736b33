"""Long changes to the store, made in short transactions so that nobody's save waits for them."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import count

from app.core.database import Database
from app.core.store_files import PATIENCE_SECONDS

# About how many rows one step should touch.
STEP_ROWS = 50
# A turn works for at most this long, and for less if the disk is slow to take what it wrote.
WORK_SECONDS = 0.05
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
    work_seconds = WORK_SECONDS / 64
    for turn in count():
        with database.transaction(durable=False):
            started = time.monotonic()
            is_over = not any(time.monotonic() - started >= work_seconds for _ in steps)
        if is_over and not turn:
            return
        # Otherwise some pupil's commit would have to copy these pages out of the log.
        backlog = database.checkpoint()
        taken = time.monotonic() - started
        scale = _TURN_SECONDS / max(taken, _TURN_SECONDS / 2)
        work_seconds = min(work_seconds * scale, WORK_SECONDS)
        pause(taken)
        if is_over:
            return
        if backlog > _BACKLOG_PAGES:
            outwait_readers(lambda: database.checkpoint() <= _BACKLOG_PAGES, pause)


def outwait_readers(attempt: Callable[[], bool], pause: Pause) -> None:
    """Repeat a checkpoint that a backup or a long report is holding up, but not for ever."""
    for _ in range(int(PATIENCE_SECONDS / _RETRY_SECONDS)):
        if attempt():
            return
        pause(_RETRY_SECONDS)
