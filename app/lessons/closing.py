"""What lessons keep from browsers that are not signed in, so that a private window is no help."""

from enum import IntEnum

from flask import g

from app.accounts.access import signed_in_teacher
from app.core.database import Database
from app.core.services import database
from app.lessons.lesson_context import current_context
from app.lessons.plans import CONTROL_GROUP, Phase
from app.lessons.store import Lesson, find_lesson

LAPSE_SECONDS = 60 * 60
_OVERTIME_SECONDS = 15 * 60
# A clock that is put right by a few seconds must not open the site.
_DRIFT_SECONDS = 60
_PRESENT_SECONDS = 5 * 60
_TESTS = (Phase.PRETEST, Phase.POSTTEST)

# Spares every page the plans of the lessons for which `called_for` can only be none.
_MAY_CLOSE = """(
    phase IN ('pretest', 'posttest') OR json_array_length(plan, '$.groups') OR EXISTS (
        SELECT 1 FROM seats WHERE study = studies.id AND own_phase IN ('pretest', 'posttest')
    )
) AND NOT ifnull(json_extract(plan, '$.is_self_paced'), FALSE)"""
# Bounded on both sides, so that a clock which is put back cannot keep the site closed.
_IN_FORCE = f"""
    SELECT id FROM (
        SELECT id, deadline,
               coalesce(closed_at, 0) AS asked, coalesce(resumed_at, created_at) AS resumed
        FROM studies WHERE phase NOT IN ('waiting', 'ended')
        AND NOT (leaves_open OR is_adjourned) AND {_MAY_CLOSE}
    ) AS under_way
    WHERE ?1 - asked BETWEEN -{_DRIFT_SECONDS} AND {LAPSE_SECONDS}
       OR ?1 BETWEEN resumed - {_DRIFT_SECONDS}
             AND max(resumed + {LAPSE_SECONDS}, coalesce(deadline, 0) + {_OVERTIME_SECONDS})
       OR id IN (
           SELECT study FROM seats WHERE study = under_way.id
           AND own_phase IN ('pretest', 'posttest')
           AND own_deadline - ?1 BETWEEN 0 AND {LAPSE_SECONDS}
       )
"""
_SITS_TEST_ALONE = f"""
    SELECT 1 FROM seats JOIN pupils ON pupils.id = pupil
    WHERE study = ? AND own_phase IN (?, ?) AND NOT is_preview
      AND abs(? - last_seen_at) < {_PRESENT_SECONDS}
"""


class Closure(IntEnum):
    """Each keeps back more than the one before."""

    NONE = 0
    SUGGESTIONS = 1
    SITE = 2


def closures(database: Database) -> dict[int, Closure]:
    """By lesson, perhaps without those that close nothing."""
    rows = database.query(_IN_FORCE, database.clock())
    lessons = (find_lesson(database, lesson) for (lesson,) in rows)
    return {lesson.id: called_for(database, lesson) for lesson in lessons if lesson}


def called_for(database: Database, lesson: Lesson) -> Closure:
    """What the present step needs, even if that is turned off or has lapsed."""
    if lesson.plan.is_self_paced or lesson.is_adjourned:
        return Closure.NONE
    if lesson.phase in _TESTS or database.query(
        _SITS_TEST_ALONE, lesson.id, *_TESTS, database.clock()
    ):
        return Closure.SITE
    if CONTROL_GROUP in lesson.plan.groups and lesson.phase in (Phase.READING, Phase.ESSAY):
        return Closure.SUGGESTIONS
    return Closure.NONE


def sits_test(database: Database, class_id: int) -> bool:
    """Whether one of this class's own lessons has closed the site."""
    closed = (lesson for lesson, closure in closures(database).items() if closure is Closure.SITE)
    lessons = (find_lesson(database, lesson) for lesson in closed)
    return any(lesson and lesson.class_id == class_id for lesson in lessons)


def can_close(lesson: Lesson) -> bool:
    if lesson.plan.is_self_paced or lesson.is_adjourned:
        return False
    return CONTROL_GROUP in lesson.plan.groups or any(test in lesson.plan.steps for test in _TESTS)


def leaves_open(database: Database, lesson: Lesson) -> bool:
    return bool(database.query("SELECT 1 FROM studies WHERE id = ? AND leaves_open", lesson.id))


def choose(database: Database, lesson: Lesson, *, leave_open: bool) -> None:
    """Choosing to close also renews a closure that has lapsed."""
    sql = "UPDATE studies SET leaves_open = ?, closed_at = ? WHERE id = ?"
    database.execute(sql, leave_open, database.clock(), lesson.id)


def current_closure() -> Closure:
    """Teachers are exempt, and a seated pupil follows the rules of their own lesson."""
    if "closure" not in g:
        found = Closure.NONE
        if not current_context():
            found = max(closures(database()).values(), default=found)
        g.closure = Closure.NONE if found and signed_in_teacher() else found
    closure: Closure = g.closure
    return closure
