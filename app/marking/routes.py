"""Marking essays, for a lesson's owner and its second marker."""

from flask import abort, flash, redirect, render_template, url_for
from werkzeug import Response

from app.accounts.access import current_teacher, signed_in_teacher, teachers_only
from app.accounts.store import all_teachers
from app.core.services import database
from app.lessons.store import Lesson, find_lesson
from app.lessons.teacher import own_lesson
from app.marking import store as marking_store
from app.marking.essays import Essay, built_books, essays_for
from app.marking.feedback import feedback_on
from app.marking.forms import COMMENT_CHARACTERS, MarksForm, SecondMarkerForm
from app.marking.rubric import CRITERIA
from app.translations import _
from evaluation.studies.agreement import FEWEST_ESSAYS, Agreement

blueprint = teachers_only("marking")
blueprint.record_once(lambda at: at.app.jinja_env.globals.update(comment_limit=COMMENT_CHARACTERS))


@blueprint.after_request
def free_memory(response: Response) -> Response:
    for book in built_books().values():
        book.copy_finder.forget_articles()
    return response


@blueprint.app_template_global()
def has_second_marking() -> bool:
    teacher = signed_in_teacher()
    return bool(teacher and marking_store.lessons_to_second_mark(database(), teacher.id))


@blueprint.get("/marking")
def requests() -> str:
    teacher = current_teacher().id
    lessons = map(_lesson_to_mark, marking_store.lessons_to_second_mark(database(), teacher))
    return render_template(
        "marking/requests.html",
        requests=[(lesson, essays_for(lesson, teacher)) for lesson in lessons],
    )


@blueprint.get("/studies/<int:lesson_id>/marking")
def overview(lesson_id: int) -> str:
    lesson, teacher = _lesson_to_mark(lesson_id), current_teacher().id
    essays = essays_for(lesson, teacher)
    excluded = marking_store.excluded_seats(database(), lesson.id)
    waiting = _waiting(lesson, essays)
    # Even a figure for agreement would give the other's marks away, one essay at a time.
    theirs = {} if waiting else _other_markers(lesson, essays)
    pairs = [
        (tuple(essay.levels.values()), theirs[essay.key])
        for essay in essays
        if essay.key in theirs and essay.seat_id not in excluded
    ]
    if teacher != lesson.teacher:
        # The owner's come first for both, so that not even rounding can differ.
        pairs = [(owners, own) for own, owners in pairs]
    return _page(
        "overview",
        lesson,
        essays=essays,
        waiting=waiting,
        theirs=theirs,
        agreement=pairs and Agreement.of(pairs),
        by_criterion=pairs and [Agreement.of(pairs, at) for at in range(len(CRITERIA))],
        fewest_essays=FEWEST_ESSAYS,
        second=marking_store.second_marker(database(), lesson.id),
        colleagues=[other for other in all_teachers(database()) if other.id != teacher],
    )


@blueprint.get("/studies/<int:lesson_id>/marking/<key>")
def essay(lesson_id: int, key: str) -> str:
    lesson = _lesson_to_mark(lesson_id)
    essays = essays_for(lesson, current_teacher().id)
    chosen = _with_key(essays, key)
    feedback = feedback_on(database(), chosen.seat_id)
    return _page(
        "essay", lesson, essay=chosen, feedback=feedback, left=len(_waiting(lesson, essays))
    )


@blueprint.post("/studies/<int:lesson_id>/marking/<key>")
def mark(lesson_id: int, key: str) -> Response:
    lesson, teacher = _lesson_to_mark(lesson_id), current_teacher().id
    essays = essays_for(lesson, teacher)
    marked = _with_key(essays, key)
    levels = _save(lesson, marked)
    if len(marked.levels | levels) < len(CRITERIA):
        flash(
            _("Saved so far. Choose a level for every criterion to finish this essay."), "problem"
        )
        return _go_to(lesson, marked)
    return _go_to(lesson, _next_after(marked, lesson, essays))


@blueprint.post("/studies/<int:lesson_id>/marking/<key>/<any(exclude, restore):action>")
def exclude_or_restore(lesson_id: int, key: str, action: str) -> Response:
    lesson = own_lesson(lesson_id)
    essays = essays_for(lesson, lesson.teacher)
    chosen = _with_key(essays, key)
    _save(lesson, chosen)
    if action == "restore":
        marking_store.restore(database(), chosen.seat_id)
        flash(
            _("The essay counts again.")
            if chosen.name
            else _("Essay %(number)s counts again.", number=chosen.number)
        )
        return _go_to(lesson, chosen)
    marking_store.exclude(database(), chosen.seat_id)
    flash(
        _(
            "Essay %(number)s is excluded from the results. Open it again to restore it.",
            number=chosen.number,
        )
    )
    return _go_to(lesson, _next_after(chosen, lesson, essays))


@blueprint.post("/studies/<int:lesson_id>/marking/second-marker")
def choose_second_marker(lesson_id: int) -> Response:
    lesson = own_lesson(lesson_id)
    colleagues = {
        str(other.id): other for other in all_teachers(database()) if other.id != lesson.teacher
    }
    choice = SecondMarkerForm.checked().teacher.data
    if choice and choice not in colleagues:
        abort(400, _("The second marker must be another teacher on this site."))
    if choice and not lesson.plan.is_study:
        abort(400, _("Only a lesson that is run as a study has a second marker."))
    chosen = colleagues.get(choice)
    marking_store.choose_second_marker(database(), lesson.id, chosen.id if chosen else None)
    if chosen:
        flash(_("%(name)s will find the essays under Marking.", name=chosen.name))
    else:
        flash(_("You mark alone."))
    return _go_to(lesson, None)


def _save(lesson: Lesson, essay: Essay) -> dict[int, int]:
    """The levels that were sent. Only the owner comments."""
    form, teacher = MarksForm.checked(), current_teacher().id
    with database().transaction():
        marking_store.save_marks(database(), essay.seat_id, teacher, form.levels)
        if teacher == lesson.teacher:
            form.save_comment(essay.seat_id)
    return form.levels


def _lesson_to_mark(lesson_id: int) -> Lesson:
    if lesson_id in marking_store.lessons_to_second_mark(database(), current_teacher().id):
        return find_lesson(database(), lesson_id) or abort(404)
    return own_lesson(lesson_id)


def _with_key(essays: list[Essay], key: str) -> Essay:
    return next((essay for essay in essays if essay.key == key), None) or abort(404)


def _waiting(lesson: Lesson, essays: list[Essay]) -> list[Essay]:
    excluded = marking_store.excluded_seats(database(), lesson.id)
    return [essay for essay in essays if not essay.is_marked and essay.seat_id not in excluded]


def _next_after(done: Essay, lesson: Lesson, essays: list[Essay]) -> Essay | None:
    others = [essay for essay in _waiting(lesson, essays) if essay is not done]
    return min(others, key=lambda essay: (essay.number < done.number, essay.number), default=None)


def _other_markers(lesson: Lesson, essays: list[Essay]) -> dict[str, tuple[int, ...]]:
    """The other marker's levels, by key, for the essays that both may see and have marked."""
    given = marking_store.marks_of(database(), lesson.id)
    return {
        essay.key: levels
        for essay in essays
        for teacher, levels in given.get(essay.seat_id, {}).items()
        if essay.is_marked and essay.is_shared and teacher != current_teacher().id
    }


def _go_to(lesson: Lesson, essay: Essay | None) -> Response:
    if essay is None:
        return redirect(url_for(".overview", lesson_id=lesson.id), 303)
    return redirect(url_for(".essay", lesson_id=lesson.id, key=essay.key), 303)


def _page(name: str, lesson: Lesson, **values: object) -> str:
    return render_template(
        f"marking/{name}.html",
        lesson=lesson,
        tab="marking",
        is_owner=lesson.teacher == current_teacher().id,
        excluded=marking_store.excluded_seats(database(), lesson.id),
        criteria=CRITERIA,
        **values,
    )
