"""The teacher's side of feedback: each pupil's page, the comment on it, and handing it back."""

from functools import partial
from itertools import pairwise

from flask import flash, redirect, render_template, url_for
from werkzeug import Response

from app.accounts.access import teachers_only
from app.core.charts import short_decimal
from app.core.services import database
from app.lessons.seats import seats_of
from app.lessons.store import Lesson
from app.lessons.teacher import own_lesson, own_seat
from app.marking.feedback import set_handed_back
from app.marking.store import awaiting_blind_marks
from app.results.forms import SheetForm
from app.results.sheets import Sheet, still_testing
from app.translations import _, ngettext

blueprint = teachers_only("sheets")
blueprint.add_app_template_filter(partial(short_decimal, most_places=1), "mark")


@blueprint.get("/studies/<int:lesson_id>/results/writing/<int:seat_id>")
def show(lesson_id: int, seat_id: int) -> str:
    lesson = own_lesson(lesson_id)
    seat = own_seat(lesson, seat_id)
    seats = seats_of(database(), lesson.id)
    return render_template(
        "results/teacher_sheet.html",
        lesson=lesson,
        sheet=Sheet.for_teacher(database(), lesson, seat),
        following=next((b for a, b in pairwise(seats) if a.id == seat.id), None),
        is_blind=bool(awaiting_blind_marks(database(), lesson)),
        still_testing=still_testing(database(), lesson),
    )


@blueprint.post("/studies/<int:lesson_id>/results/writing/<int:seat_id>")
def save(lesson_id: int, seat_id: int) -> Response:
    lesson = own_lesson(lesson_id)
    seat, form = own_seat(lesson, seat_id), SheetForm.checked()
    form.save_comment(seat.id)
    if form.action.data == "take_back":
        set_handed_back(database(), [seat.id], False)
        flash(_("Taken back. The pupil no longer sees the marks or your comment."))
    elif form.action.data == "hand_back":
        _hand_back(lesson, [seat.id])
    else:
        flash(_("Your comment is saved."))
    return redirect(url_for(".show", lesson_id=lesson.id, seat_id=seat.id), 303)


@blueprint.get("/studies/<int:lesson_id>/results/pages")
def show_all(lesson_id: int) -> Response | str:
    """To print and give out, so each is as the pupil may have it."""
    lesson = own_lesson(lesson_id)
    if awaiting_blind_marks(database(), lesson):
        flash(_("Finish marking, or stop marking blind, before you print the pages."), "problem")
        return redirect(url_for("results.show", lesson_id=lesson.id), 303)
    sheets = Sheet.all_for_home(database(), lesson, seats_of(database(), lesson.id))
    return render_template("results/all_sheets.html", lesson=lesson, sheets=sheets)


@blueprint.post("/studies/<int:lesson_id>/results/hand-back")
def hand_back_all(lesson_id: int) -> Response:
    lesson = own_lesson(lesson_id)
    _hand_back(lesson, [seat.id for seat in seats_of(database(), lesson.id)])
    return redirect(url_for("results.show", lesson_id=lesson.id), 303)


def _hand_back(lesson: Lesson, seats: list[int]) -> None:
    if awaiting_blind_marks(database(), lesson):
        flash(_("Finish marking, or stop marking blind, before you hand work back."), "problem")
        return
    set_handed_back(database(), seats, True)
    flash(ngettext("Handed back to %(num)s pupil.", "Handed back to %(num)s pupils.", len(seats)))
