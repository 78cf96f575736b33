"""The teacher's home, and making a lesson: afresh or as a copy."""

from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from app.accounts.access import current_teacher, teachers_only
from app.classes.store import add_class, classes_of
from app.core.limits import body_limit
from app.core.services import database
from app.lessons.planning import PlanError, copy_lesson
from app.lessons.plans import Phase, Plan
from app.lessons.seats import turnouts_of
from app.lessons.store import Lesson, add_lesson, lessons_of
from app.lessons.teacher import own_lesson
from app.lessons.teacher.forms import ClassForm, NewLessonForm
from app.translations import _

blueprint = teachers_only("lessons")


@blueprint.get("/")
def home() -> str:
    lessons = lessons_of(database(), current_teacher().id)
    by_state = {
        state: [lesson for lesson in lessons if _state(lesson) == state]
        for state in ("running", "adjourned", "set", "waiting", "ended")
    }
    by_state["ended"].sort(key=lambda lesson: lesson.ended_at or 0, reverse=True)
    return render_template(
        "lessons/teacher/home.html",
        by_state=by_state,
        turnouts=turnouts_of(database(), current_teacher().id),
        now=database().clock(),
    )


def _state(lesson: Lesson) -> str:
    if lesson.is_adjourned:
        return "adjourned"
    if lesson.phase in (Phase.WAITING, Phase.ENDED):
        return lesson.phase
    return "set" if lesson.is_set else "running"


@blueprint.get("/studies/new")
def new() -> str:
    given = {name: request.args.get(name) for name in ("topic", "book")}
    class_id = request.args.get("class", type=int)
    return _page(NewLessonForm(data=given, nicknames=True, class_id=class_id))


@blueprint.post("/studies/new")
@body_limit(64 * 1024)
def create() -> Response | tuple[str, int]:
    form = NewLessonForm()
    try:
        fields = form.plan_fields()
        # A new class has no list, so nicknames are the only way in.
        fields["nicknames"] |= not form.class_id.data
        plan = Plan(**fields)
        with database().transaction():
            lesson = add_lesson(database(), _chosen_class(form), plan)
    except PlanError as problem:
        return _page(form, problem), 400
    tab = "plan" if form.more.data else "live"
    return redirect(f"{url_for('.home')}studies/{lesson}/{tab}", 303)


@blueprint.post("/studies/<int:lesson_id>/copy")
def copy(lesson_id: int) -> Response:
    lesson = own_lesson(lesson_id)
    with database().transaction():
        copied = copy_lesson(database(), lesson, _chosen_class(ClassForm()))
    flash(_("This is the copy, with a code of its own and no pupils’ work."))
    return redirect(url_for("plan.show", lesson_id=copied), 303)


def _chosen_class(form: ClassForm) -> int:
    """One of the teacher's classes, or a new one."""
    teacher = current_teacher().id
    theirs = {found.id: found.name for found in classes_of(database(), teacher)}
    if class_id := form.class_id.data:
        return int(class_id) if class_id in theirs else abort(404)
    taken = set(theirs.values())
    names = (_("My class"), *(_("My class %(number)s", number=n + 2) for n in range(len(taken))))
    return add_class(database(), teacher, next(name for name in names if name not in taken))


def _page(form: NewLessonForm, problem: PlanError | None = None) -> str:
    classes = classes_of(database(), current_teacher().id)
    return render_template(
        "lessons/teacher/new_lesson.html", form=form, problem=problem, classes=classes
    )
