"""Tells whether the system's clock has run on undisturbed, and so is as wrong as it was."""

import sqlite3
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

# Before any version of Wikitrail: 1 January 2026.
EARLIEST_TIME = 1_767_225_600
# A smaller step is a time server's adjustment, or a process that was kept waiting.
_JUMP_SECONDS = 30


class Run(NamedTuple):
    """A period without a restart or a jump. Setting the clock moves `booted_at`."""

    # A box without a battery may start at the same time every day, so that alone is not enough.
    boot: str
    booted_at: float

    def is_current(self) -> bool:
        now = current_run()
        return self.boot == now.boot and abs(self.booted_at - now.booted_at) < _JUMP_SECONDS


def current_run() -> Run:
    if sys.platform == "linux":
        # Unlike the monotonic clock, this one counts the time that a laptop sleeps.
        return Run(_boot_id(), time.time() - time.clock_gettime(time.CLOCK_BOOTTIME))
    return Run("", time.time() - time.monotonic())


def correction_in(store: sqlite3.Connection) -> float:
    """What the site adds to the system's clock, until that starts afresh or jumps."""
    rows = store.execute("SELECT boot, booted_at, correction FROM clock_run WHERE correction")
    return float(sum(seconds for boot, at, seconds in rows if Run(boot, at).is_current()))


@cache
def _boot_id() -> str:
    path = Path("/proc/sys/kernel/random/boot_id")
    return path.read_text("ascii").strip() if path.exists() else ""
