"""The lessons held on a box, and their test gains in groups too large to show any one pupil."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from app.core.database import Database
from app.lessons.store import find_lesson
from app.reports.summary import FEWEST_PUPILS, Gains
from app.results.outcomes import gains_of
from app.tracking.retention import DAY

# A lesson that its teacher never ended is taken to be over after this long without a pupil.
_ABANDONED_SECONDS = 14 * DAY

_HELD = """
    SELECT studies.id, coalesce(started_at, min(joined_at)),
           coalesce(ended_at, max(last_seen_at) + ?) AS over_at
    FROM classes CROSS JOIN studies ON classes.id = studies.class
    CROSS JOIN seats ON study = studies.id JOIN pupils ON pupils.id = pupil
    WHERE phase != 'waiting' AND NOT is_preview AND is_simulated = ?
        AND teacher = coalesce(?, teacher)
    GROUP BY studies.id ORDER BY over_at, studies.id
"""


class Held(NamedTuple):
    id: int
    started_at: float
    over_at: float


def lessons_held(
    database: Database, *, teacher: int | None = None, simulated: bool = False
) -> list[Held]:
    """Those that were started and had a pupil, in the order in which they end."""
    return [Held(*row) for row in database.query(_HELD, _ABANDONED_SECONDS, simulated, teacher)]


def gains_in(
    database: Database, lessons: Iterable[Held], start: float, end: float
) -> Iterator[tuple[date, Gains]]:
    """Each lesson's gains, on the day that it ended, so that a latecomer cannot be subtracted.

    Small lessons are pooled within a month until they have enough pupils. The pools do not
    depend on the period, so no two periods differ by fewer pupils than that.
    """
    end = min(end, database.clock() + 1)
    small: list[tuple[int, float]] = []
    month = None
    for held in lessons:
        if not max(start - 32 * DAY, 0) <= held.over_at < end:
            continue
        day = date.fromtimestamp(held.over_at)
        if month != day.replace(day=1):
            month, small = day.replace(day=1), []
        pool = _results(database, held.id)
        if len(pool) < FEWEST_PUPILS:
            small += pool
            if len({pupil for pupil, _ in small}) < FEWEST_PUPILS:
                continue
            pool, small = small, []
        if held.over_at >= start:
            yield day, sum((Gains(1, gain, gain**2) for _, gain in pool), Gains())


def _results(database: Database, lesson_id: int) -> list[tuple[int, float]]:
    """The pupil and the gain, for each pupil with consent who took both tests."""
    lesson = find_lesson(database, lesson_id)
    gains = gains_of(database, lesson) if lesson and lesson.plan.test else []
    return [(seat.pupil.id, gain) for seat, gain in gains]
