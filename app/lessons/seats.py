"""Seats: each is one pupil's place in one lesson."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.classes.store import Pupil, add_pupil
from app.core.database import Database, if_possible
from app.core.terms import LevelChoice
from app.lessons.plans import Phase
from app.lessons.store import Lesson, find_lesson
from app.tracking.store import PUPIL_PREFIX
from app.translations import _
from app.translations.collation import sort_key

SEAT_COLUMNS = """
    seats.id, study, reader, method, joined_at, last_seen_at, own_phase,
    reading_level, level_revision, own_deadline,
    pupils.id, class, name, pseudonym, consent, is_preview
"""
_SEATS = f"SELECT {SEAT_COLUMNS} FROM seats JOIN pupils ON pupils.id = pupil"
# Polls come more often than this, and most of them then write nothing.
_SEEN_SECONDS = 10


@dataclass(frozen=True)
class Seat:
    id: int
    lesson_id: int
    reader: str
    # The pupil's group; None in a lesson without groups.
    method: str | None
    joined_at: float
    last_seen_at: float
    own_phase: Phase | None
    # What the teacher set for this pupil alone, and how often.
    reading_level: LevelChoice | None
    level_revision: int
    # When a step that the teacher reopened closes.
    own_deadline: float | None
    pupil: Pupil


class Turnout(NamedTuple):
    joined: int = 0
    # Of those, how many have finished by themselves.
    finished: int = 0


def take_seat(database: Database, lesson: Lesson, pupil: Pupil) -> Seat:
    """The pupil's seat, made on first joining. Its group never changes."""
    with database.transaction():
        if not _select(database, "study = ? AND pupil = ?", lesson.id, pupil.id):
            group = _draw_group(lesson, seats_of(database, lesson.id), pupil)
            own_phase = Phase.PRETEST if _is_past_pretest(lesson) else None
            _add_seat(database, lesson, pupil.id, group, own_phase)
        return _select(database, "study = ? AND pupil = ?", lesson.id, pupil.id)[0]


def catch_up(database: Database, seat_id: int) -> None:
    """Open the pre-test for a returning pupil who missed it and is known not to have read."""
    seat = find_seat(database, seat_id)
    lesson = find_lesson(database, seat.lesson_id) if seat else None
    if seat and lesson and seat.pupil.consent and not seat.own_phase and _is_past_pretest(lesson):
        database.execute(
            "UPDATE seats SET own_phase = 'pretest', own_deadline = NULL WHERE id = ?1"
            " AND NOT EXISTS (SELECT 1 FROM steps_reached WHERE seat = ?1 AND phase != 'waiting')"
            " AND NOT EXISTS (SELECT 1 FROM visits WHERE reader = seats.reader)",
            seat.id,
        )


def mark_seen(database: Database, seat: Seat) -> None:
    now = database.clock()
    if abs(now - seat.last_seen_at) >= _SEEN_SECONDS:
        with if_possible(), database.transaction(durable=False):
            database.execute("UPDATE seats SET last_seen_at = ? WHERE id = ?", now, seat.id)


def set_reading_level(database: Database, seat: Seat, level: LevelChoice | None) -> None:
    sql = "UPDATE seats SET reading_level = ?, level_revision = level_revision + 1 WHERE id = ?"
    database.execute(sql, level, seat.id)


def start_preview(database: Database, lesson: Lesson, method: str | None) -> Seat:
    """A fresh seat for the teacher, whose `own_phase` is the step being previewed."""
    end_preview(database, lesson)
    pupil = add_pupil(database, lesson.class_id, _("Preview"), consent=False, is_preview=True)
    seat = _add_seat(database, lesson, pupil, method, Phase.WAITING)
    return _select(database, "seats.id = ?", seat)[0]


def move_preview(database: Database, seat: Seat, phase: Phase) -> None:
    """The preview's clock runs from `joined_at`, so each step starts it again."""
    sql = "UPDATE seats SET own_phase = ?, joined_at = ? WHERE id = ?"
    database.execute(sql, phase, database.clock(), seat.id)


def end_preview(database: Database, lesson: Lesson) -> None:
    sql = "DELETE FROM pupils WHERE is_preview AND id IN (SELECT pupil FROM seats WHERE study = ?)"
    database.execute(sql, lesson.id)


def find_seat(database: Database, seat: int) -> Seat | None:
    return next(iter(_select(database, "seats.id = ?", seat)), None)


def seats_of(database: Database, lesson: int) -> list[Seat]:
    """The pupils who have joined, by name, without the teacher's preview."""
    seats = _select(database, "study = ? AND NOT is_preview", lesson)
    return sorted(seats, key=lambda seat: sort_key(seat.pupil.name))


def turnouts_of(database: Database, teacher: int) -> defaultdict[int, Turnout]:
    """For each of the teacher's lessons."""
    rows = database.query(
        """SELECT study, count(*), count(*) FILTER (WHERE own_phase = 'ended')
           FROM classes CROSS JOIN pupils ON class = classes.id
           CROSS JOIN seats ON pupil = pupils.id
           WHERE teacher = ? AND NOT is_preview GROUP BY study""",
        teacher,
    )
    return defaultdict(Turnout, {lesson: Turnout(*counts) for lesson, *counts in rows})


def unrecorded_seats(database: Database, lesson_id: int) -> set[int]:
    """Those with a gap in their reading: consent came after it began, or it has been deleted."""
    sql = "SELECT id FROM seats WHERE study = ? AND NOT is_recorded"
    return {seat for (seat,) in database.query(sql, lesson_id)}


def seat_from_row(row: Sequence[Any]) -> Seat:
    phase, level = row[6] and Phase(row[6]), row[7] and LevelChoice(row[7])
    fields: list[Any] = [*row[:6], phase, level, *row[8:10], Pupil(*row[10:])]
    return Seat(*fields)


def _select(database: Database, condition: str, *values: object) -> list[Seat]:
    rows = database.query(f"{_SEATS} WHERE {condition}", *values)
    return [seat_from_row(row) for row in rows]


def _add_seat(
    database: Database, lesson: Lesson, pupil: int, method: str | None, own_phase: Phase | None
) -> int:
    return database.insert(
        "seats",
        study=lesson.id,
        pupil=pupil,
        reader=PUPIL_PREFIX + secrets.token_hex(12),
        method=method,
        joined_at=database.clock(),
        last_seen_at=database.clock(),
        own_phase=own_phase,
    )


def _is_past_pretest(lesson: Lesson) -> bool:
    return Phase.PRETEST in lesson.plan.steps and lesson.phase in (Phase.READING, Phase.ESSAY)


def _draw_group(lesson: Lesson, seats: list[Seat], pupil: Pupil) -> str | None:
    """Any of the smallest groups. Only pupils who consent are analysed, so they balance apart."""
    if not lesson.plan.groups:
        return None
    sizes = Counter(seat.method for seat in seats if seat.pupil.consent == pupil.consent)
    fewest = min(sizes[group] for group in lesson.plan.groups)
    return secrets.choice([group for group in lesson.plan.groups if sizes[group] == fewest])
