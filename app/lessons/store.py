"""Lessons: a plan, how far the class has got through it, and the code to join by."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import lru_cache
from typing import Any

from app.accounts.throttle import CODES
from app.classes.store import Pupil
from app.core.database import Database, if_possible
from app.core.sessions import SESSION_SECONDS
from app.lessons.plans import Phase, Plan

CODE_LENGTH = 6
# What guesses at a code are counted against.
TARGET = "codes"
LONG_CODE_LENGTH = CODE_LENGTH + 6
# The Live view polls more often than this, and most polls then write nothing.
_ATTENDED_SECONDS = 60
# A code shows the class's names, so that of a forgotten task must not work for ever.
_LATE_SECONDS = 14 * 24 * 3600
# No vowels, so no words; and no characters that look alike on a projector.
_CODE_CHARACTERS = "CDFHJKMNPRTWX3479"

_LESSONS = """
    SELECT studies.id, class, teacher, name, is_simulated, code, plan, phase,
           deadline, paused_at, created_at, started_at, ended_at, is_adjourned, last_signed_out
    FROM studies JOIN classes ON classes.id = class
"""
_read_plan = lru_cache(maxsize=256)(Plan.from_json)


@dataclass(frozen=True)
class Lesson:
    id: int
    class_id: int
    teacher: int
    class_name: str
    is_simulated: bool
    code: str
    plan: Plan
    phase: Phase
    # When the present step's time runs out. Resuming moves it on by the length of the pause.
    deadline: float | None
    paused_at: float | None
    created_at: float
    started_at: float | None
    ended_at: float | None
    # It waits, paused, to be continued on another day.
    is_adjourned: bool = False
    # The devices with ids up to this one belong to earlier days.
    last_signed_out: int = 0

    @property
    def is_set(self) -> bool:
        """Whether it is a self-paced task that pupils can work on."""
        return self.plan.is_self_paced and self.phase not in (Phase.WAITING, Phase.ENDED)

    def seconds_until_due(self, now: float) -> float | None:
        """Until the end of the due date, in the server's time zone."""
        if (due := self.plan.due_date) is None:
            return None
        return (datetime.combine(due, time.max) - datetime.fromtimestamp(now)).total_seconds()

    def is_overdue(self, now: float) -> bool:
        return (self.seconds_until_due(now) or 0) < 0

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else self.deadline - (self.paused_at or now)


def add_lesson(database: Database, class_id: int, plan: Plan) -> int:
    with database.transaction():
        while lesson_with_code(database, code := _new_code()):
            pass
        columns = {"class": class_id, "code": code, "plan": plan.to_json()}
        return database.insert("studies", created_at=database.clock(), **columns)


def find_lesson(database: Database, lesson: int) -> Lesson | None:
    return next(iter(_select(database, "studies.id = ?", lesson)), None)


def lesson_with_code(database: Database, code: str) -> Lesson | None:
    return next(iter(_select(database, "code = ?", code)), None)


def lessons_of(database: Database, teacher: int) -> list[Lesson]:
    """Newest first."""
    return _select(database, "teacher = ? ORDER BY studies.id DESC", teacher)


def all_lessons(database: Database) -> list[Lesson]:
    """Newest first."""
    return _select(database, "TRUE ORDER BY studies.id DESC")


def lessons_not_ended(database: Database) -> list[Lesson]:
    """Newest first."""
    return _select(database, "phase != 'ended' ORDER BY studies.id DESC")


def tasks_for(database: Database, pupil: Pupil) -> list[Lesson]:
    """The lessons that this pupil can open now, newest first."""
    condition = """class = ? AND phase != 'ended'
        AND studies.id NOT IN (SELECT study FROM seats WHERE pupil = ? AND own_phase = 'ended')
        ORDER BY studies.id DESC"""
    return [
        lesson
        for lesson in _select(database, condition, pupil.class_id, pupil.id)
        if (lesson.is_set if lesson.plan.is_self_paced else is_attended(database, lesson))
    ]


def long_code(database: Database, code: str) -> str:
    """The code, and digits that only this server can work out from it."""
    digits = LONG_CODE_LENGTH - CODE_LENGTH
    mac = hmac.digest(database.secret_key.encode(), f"long code:{code}".encode(), "sha256")
    return f"{code}{int.from_bytes(mac) % 10**digits:0{digits}}"


def code_to_show(database: Database, code: str) -> str:
    """The long form, from well before a guesser has used up the tries that everyone shares."""
    if not CODES.is_half_spent(database, TARGET):
        return code
    return f"{code} {long_code(database, code)[CODE_LENGTH:]}"


def lesson_for(database: Database, typed: str) -> Lesson | None:
    """The lesson with this code, in either form."""
    code = typed[:CODE_LENGTH]
    is_whole = hmac.compare_digest(typed.encode(), long_code(database, code).encode())
    return lesson_with_code(database, code) if is_whole or typed == code else None


def is_attended(database: Database, lesson: Lesson) -> bool:
    """Whether the teacher has made, moved or watched the lesson within a school day.

    A self-paced task needs none of that until it is long overdue.
    """
    if lesson.is_adjourned:
        return False
    if lesson.is_set and (lesson.seconds_until_due(database.clock()) or 0) > -_LATE_SECONDS:
        return True
    sql = "SELECT created_at, resumed_at, attended_at FROM studies WHERE id = ?"
    moments = [at for row in database.query(sql, lesson.id) for at in row if at is not None]
    return any(abs(database.clock() - at) < SESSION_SECONDS for at in moments)


def attend(database: Database, lesson_id: int) -> None:
    now = database.clock()
    recent = "SELECT 1 FROM studies WHERE id = ? AND abs(? - attended_at) < ?"
    if not database.query(recent, lesson_id, now, _ATTENDED_SECONDS):
        with if_possible(), database.transaction(durable=False):
            database.execute("UPDATE studies SET attended_at = ? WHERE id = ?", now, lesson_id)


def _select(database: Database, condition: str, *values: object) -> list[Lesson]:
    rows = database.query(f"{_LESSONS} WHERE {condition}", *values)
    return list(map(_from_row, rows))


def _from_row(row: Sequence[Any]) -> Lesson:
    fields: list[Any] = [*row[:6], _read_plan(row[6]), Phase(row[7]), *row[8:]]
    return Lesson(*fields)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(CODE_LENGTH))
