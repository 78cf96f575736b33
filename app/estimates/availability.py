"""Why a lesson has no estimates, in one line."""

from app.core.database import Database
from app.estimates import has_extra, missing_extra
from app.estimates.sessions import sessions_of
from app.estimates.store import (
    accuracies_of,
    has_enough_tests,
    has_estimates,
    is_estimated,
    some_tested_seats,
)
from app.lessons.store import Lesson, find_lesson
from app.translations import _, number
from evaluation.models.knowledge.sessions import MIN_SESSIONS


def what_is_missing(database: Database, lesson: Lesson) -> list[str]:
    """A sentence or two, or none if the lesson has estimates."""
    if has_estimates(database, lesson):
        return []
    seats = some_tested_seats(database, bool(lesson.is_simulated))
    if has_enough_tests(seats):
        if not has_extra():
            return [missing_extra()]
        reason = _despite_tests(database, lesson)
    else:
        tested = (find_lesson(database, each) for each in {s.lesson for s in seats})
        sessions = sessions_of(database, filter(None, tested)).values()
        before = sum(session.pre is not None for session in sessions)
        reason = _too_few(max(before, sum(session.post is not None for session in sessions)))
    return [reason, _("Under a minute’s reading does not count.")]


def _too_few(count: int) -> str:
    return _(
        "Estimates need %(needed)s quiz results from pupils with consent, and have %(count)s.",
        needed=number(MIN_SESSIONS),
        count=number(count),
    )


def _despite_tests(database: Database, lesson: Lesson) -> str:
    if not is_estimated(database, lesson):
        return _("Estimates are worked out in the background, once pupils have finished.")
    accuracies = accuracies_of(database, bool(lesson.is_simulated)).values()
    if (most := max((each.sessions for each in accuracies), default=0)) < MIN_SESSIONS:
        return _too_few(most)
    if not any(each.beats_chance for each in accuracies):
        return _("Estimates need more quiz results to do clearly better than guessing.")
    return _("Estimates are for pupils with consent who read and have no quiz score.")
