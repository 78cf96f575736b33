"""Handing over a pupil's data, and deleting a pupil, a lesson or a class for good."""

from io import BytesIO

from flask import abort, flash, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from app.accounts.access import current_teacher, teachers_only
from app.classes.routes import own_class
from app.classes.store import Pupil, find_pupil, pupils_of
from app.core.database import Database
from app.core.services import database
from app.lessons.seats import seats_of
from app.lessons.store import lessons_of
from app.lessons.teacher import own_lesson
from app.privacy.pupil_export import pupil_html, pupil_json
from app.tracking.erasing import remove, remove_reading
from app.translations import _

blueprint = teachers_only("erasing")


@blueprint.get("/pupils/<int:pupil_id>/export")
def export_pupil(pupil_id: int) -> Response:
    pupil = _own_pupil(pupil_id)
    content = BytesIO(pupil_json(database(), pupil, current_teacher().id))
    name = f"pupil-{pupil.id}.json"
    return send_file(content, "application/json", as_attachment=True, download_name=name)


@blueprint.get("/pupils/<int:pupil_id>/export.html")
def export_readable(pupil_id: int) -> Response:
    pupil = _own_pupil(pupil_id)
    content = BytesIO(pupil_html(database(), pupil, current_teacher().id))
    name = f"pupil-{pupil.id}.html"
    return send_file(content, "text/html", as_attachment=True, download_name=name)


@blueprint.route("/pupils/<int:pupil_id>/delete", methods=["GET", "POST"])
def delete_pupil(pupil_id: int) -> Response | str:
    pupil = _own_pupil(pupil_id)
    back = _page(f"classes/{pupil.class_id}")
    if request.method != "POST":
        return _ask("pupil", pupil.name, back, pupil=pupil)
    erase_pupil(database(), pupil.id)
    return _deleted(_("The pupil has been deleted."), back)


@blueprint.route("/studies/<int:lesson_id>/delete", methods=["GET", "POST"])
def delete_lesson(lesson_id: int) -> Response | str:
    lesson = own_lesson(lesson_id)
    if request.method != "POST":
        back = url_for("results.show", lesson_id=lesson.id)
        return _ask("lesson", lesson.plan.title, back, pupils=len(seats_of(database(), lesson.id)))
    erase_lesson(database(), lesson.id)
    return _deleted(_("The lesson has been deleted."), _page(""))


@blueprint.route("/classes/<int:class_id>/delete", methods=["GET", "POST"])
def delete_class(class_id: int) -> Response | str:
    found = own_class(class_id)
    if request.method != "POST":
        lessons = [
            each for each in lessons_of(database(), found.teacher) if each.class_id == found.id
        ]
        pupils = len(pupils_of(database(), found.id))
        return _ask(
            "class", found.name, _page(f"classes/{found.id}"), pupils=pupils, lessons=lessons
        )
    erase_class(database(), found.id)
    return _deleted(_("The class has been deleted."), _page("classes"))


def erase_pupil(database: Database, pupil: int) -> None:
    remove_reading(database, "SELECT reader FROM pupil_readers WHERE pupil = ?", pupil)
    remove(database, "seats", "pupil = ?", pupil)
    _erase(database, "pupils", pupil)


def erase_lesson(database: Database, lesson: int) -> None:
    """The class list stays."""
    remove_reading(database, "SELECT reader FROM seats WHERE study = ?", lesson)
    remove(database, "seats", "study = ?", lesson)
    _erase(database, "studies", lesson)


def erase_class(database: Database, class_id: int) -> None:
    in_class = "pupil IN (SELECT id FROM pupils WHERE class = ?)"
    remove_reading(database, f"SELECT reader FROM pupil_readers WHERE {in_class}", class_id)
    remove(database, "seats", in_class, class_id)
    remove(database, "pupils", "class = ?", class_id)
    _erase(database, "classes", class_id)


def _erase(database: Database, table: str, row: int) -> None:
    """This alone would delete everything, but in one long transaction.

    It comes last, so that after a kill the teacher still has something to delete again.
    """
    with database.transaction():
        database.execute(f"DELETE FROM {table} WHERE id = ?", row)
        database.erase_deleted()


def _own_pupil(pupil_id: int) -> Pupil:
    pupil = find_pupil(database(), pupil_id) or abort(404)
    own_class(pupil.class_id)
    return pupil


def _page(path: str) -> str:
    return f"{request.script_root}/teacher/{path}"


def _ask(kind: str, name: str, back: str, **context: object) -> str:
    return render_template("privacy/delete.html", kind=kind, name=name, back=back, **context)


def _deleted(message: str, onward: str) -> Response:
    # No name, which would live on in the cookie.
    flash(message)
    return redirect(onward, 303)
