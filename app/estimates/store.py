"""What the latest training measured and estimated. No model is stored."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from app.core.database import Database
from app.core.turns import in_turns
from app.lessons.store import Lesson
from app.tracking.store import Reader
from evaluation.models.knowledge.sessions import MIN_SESSIONS, Level, Target

_SEATS = "FROM seats JOIN pupils ON pupils.id = pupil JOIN classes ON classes.id = pupils.class"
_FINISHED = f"""
    SELECT seats.id, study,
        (SELECT max(saved_at) FROM answers WHERE seat = seats.id AND phase = 'pretest') AS before,
        (SELECT max(saved_at) FROM answers WHERE seat = seats.id AND phase = 'posttest') AS later
    {_SEATS} JOIN studies ON studies.id = study
    WHERE is_simulated = ? AND consent AND is_recorded AND NOT is_preview
        AND 'ended' IN (studies.phase, own_phase)
"""
# Going by the answers, it passes over the lessons that had no test.
_TESTED = f"""
    SELECT finished.* FROM (SELECT DISTINCT seat FROM answers) CROSS JOIN ({_FINISHED}) AS finished
    ON finished.id = seat WHERE coalesce(before, later) NOTNULL LIMIT ?
"""

_Estimate = tuple[Reader, Target, Level]


class FinishedSeat(NamedTuple):
    id: int
    lesson: int
    # When each test was last answered.
    pretest_at: float | None
    posttest_at: float | None


@dataclass(frozen=True)
class Measured:
    """Shares of held-out sessions that were classed rightly, and how they were held out."""

    right: float
    low: float
    high: float
    by_guessing: float
    by_commonest_level: float
    on_unseen_topics: bool


@dataclass(frozen=True)
class Accuracy:
    """`measured` is None if there was too little to measure on."""

    sessions: int
    beats_chance: bool
    more_sessions: int
    measured: Measured | None
    # Of all that the measurement rests on. While it stays the same, there is no need to repeat it.
    fingerprint: str


def finished_seats(database: Database, is_simulated: bool) -> list[FinishedSeat]:
    """Those that may make a session. This is quick, because it does not look at their reading."""
    rows = database.query(f"{_FINISHED} ORDER BY seats.id", is_simulated)
    return list(map(FinishedSeat._make, rows))


def some_tested_seats(database: Database, is_simulated: bool) -> list[FinishedSeat]:
    """All the finished seats with a test, or else so many that `has_enough_tests` holds."""
    return list(map(FinishedSeat._make, database.query(_TESTED, is_simulated, 2 * MIN_SESSIONS)))


def has_enough_tests(seats: Sequence[FinishedSeat]) -> bool:
    """Whether there could be enough of either test to learn from."""
    before = sum(seat.pretest_at is not None for seat in seats)
    return max(before, sum(seat.posttest_at is not None for seat in seats)) >= MIN_SESSIONS


def save_estimates(
    database: Database,
    is_simulated: bool,
    lessons: Iterable[int],
    accuracies: Mapping[Target, Accuracy],
    estimates: Iterable[_Estimate],
) -> None:
    """Replace them, leaving out what was deleted or withdrawn during the training."""
    earlier = database.query(
        f"SELECT DISTINCT reader FROM estimates WHERE reader IN (SELECT reader {_SEATS}"
        " WHERE is_simulated = ?)",
        is_simulated,
    )
    by_reader: dict[Reader, list[_Estimate]] = {reader: [] for (reader,) in earlier}
    for estimate in estimates:
        by_reader.setdefault(estimate[0], []).append(estimate)
    in_turns(database, _replacing(database, by_reader))
    # Last, so that a training that is cut short is still due.
    with database.transaction() as connection:
        connection.executemany(
            "REPLACE INTO estimated_studies SELECT id FROM studies WHERE id = ?", zip(lessons)
        )
        connection.executemany(
            "REPLACE INTO accuracies VALUES (?, ?, ?)",
            [(is_simulated, target, json.dumps(asdict(a))) for target, a in accuracies.items()],
        )


def _replacing(database: Database, by_reader: Mapping[Reader, list[_Estimate]]) -> Iterator[None]:
    for reader, estimates in by_reader.items():
        database.execute("DELETE FROM estimates WHERE reader = ?", reader)
        database.connection.executemany(
            f"INSERT INTO estimates SELECT reader, ?2, ?3 {_SEATS} WHERE reader = ?1 AND consent"
            " AND EXISTS (SELECT 1 FROM visits WHERE reader = ?1)",
            estimates,
        )
        yield


def accuracies_of(database: Database, is_simulated: bool) -> dict[Target, Accuracy]:
    sql = "SELECT target, accuracy FROM accuracies WHERE is_simulated = ?"
    return {target: _read(text) for target, text in database.query(sql, is_simulated)}


def estimates_of(database: Database, lesson: Lesson) -> dict[tuple[Reader, Target], Level]:
    sql = "SELECT reader, target, level FROM estimates JOIN seats USING (reader) WHERE study = ?"
    rows = []
    with database.damage.tolerated():
        rows = database.query(sql, lesson.id)
    return {(reader, target): level for reader, target, level in rows}


def has_estimates(database: Database, lesson: Lesson) -> bool:
    return bool(estimates_of(database, lesson))


def is_estimated(database: Database, lesson: Lesson) -> bool:
    return bool(database.query("SELECT 1 FROM estimated_studies WHERE study = ?", lesson.id))


def _read(text: str) -> Accuracy:
    fields = json.loads(text)
    return Accuracy(**fields | {"measured": fields["measured"] and Measured(**fields["measured"])})
