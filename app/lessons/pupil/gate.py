"""Keeps the encyclopedia shut while a pupil should not be reading, in whatever browser.

New routes are shut too.
"""

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from app.books import hiding
from app.books.hiding import readable_books, visible_library
from app.books.registry import book_root, open_books
from app.core.addresses import requested_book, requested_section
from app.core.services import database
from app.core.terms import ReadingTerms, reading_terms
from app.lessons.closing import Closure, current_closure, sits_test
from app.lessons.lesson_context import current_context, has_lost_seat, remembered_context
from app.lessons.plans import CONTROL_GROUP, Phase
from app.reading.books import book_name
from app.translations import _

blueprint = Blueprint("gate", __name__)

_ALWAYS_OPEN = {"static", "join", "lesson", "teacher", "healthz", "favicon.ico", "robots.txt"}
_NOT_PAGES = {"api", "media", "moves"}
# What these show of a book that the lesson leaves out, they can show of another.
_IN_ANY_BOOK = {"", "search", "random", "trail"}
_OF_ONE_BOOK = {"wiki", "subjects", *_NOT_PAGES}
_ACROSS_BOOKS = {"/api/v1/books", "/api/v1/search", "/api/v1/completions"}
_CHANGES_OF_READER = {"trail.afresh", "trail.forget"}


@blueprint.before_app_request
def guard() -> Response | None:
    section = requested_section()
    if section in _ALWAYS_OPEN:
        return None
    context = remembered_context()
    if context is None or context.is_over:
        return _guard_against_strangers()
    if request.endpoint in _CHANGES_OF_READER:
        return redirect(url_for("joining.confirm_leaving"), 303)
    if context.may_read:
        # Homework in a second window is no way round a test.
        if context.lesson.is_set and sits_test(database(), context.lesson.class_id):
            return _closed_for_test()
        return _guard_books(section) if context.lesson.plan.books else None
    if section in _NOT_PAGES:
        abort(403, _("The encyclopedia is closed for this part of the lesson."))
    return redirect(url_for("steps.show"), 303)


def _guard_books(section: str) -> Response | None:
    readable, named = readable_books(), request.args.get("book")
    here = requested_book() or next(iter(open_books()), None)
    if section == "api":
        is_across = request.path in _ACROSS_BOOKS and not named
        is_allowed = bool(readable) if is_across else (named or here) in readable
    else:
        is_allowed = here in readable or section not in _IN_ANY_BOOK | _OF_ONE_BOOK
    if is_allowed:
        return None
    if section in _NOT_PAGES:
        abort(403, _("This book is not part of your lesson."))
    if readable and section in _IN_ANY_BOOK:
        return redirect(book_root(next(iter(readable))) + request.full_path.rstrip("?"), 307)
    allowed = [(f"{book_root(name)}/", book_name(book)) for name, book in readable.items()]
    return make_response(render_template("lessons/pupil/barred.html", allowed=allowed), 403)


def _guard_against_strangers() -> Response | None:
    if current_closure() is not Closure.SITE or request.endpoint in _CHANGES_OF_READER:
        return None
    return _closed_for_test()


def _closed_for_test() -> Response:
    if requested_section() in _NOT_PAGES:
        abort(403, _("The encyclopedia is closed while a class takes a test."))
    return make_response(render_template("lessons/pupil/closed.html"), 403)


@blueprint.get("/lesson/access")
def access() -> dict[str, str]:
    """What an open page compares with the values that it was made under."""
    return _access(request.args.get("article"), request.args.get("book"))


@blueprint.app_template_global()
def access_to_watch() -> dict[str, str] | None:
    """None for a page that shows nothing of the encyclopedia, or cannot be loaded again."""
    context = current_context()
    lists_topic = request.endpoint == "steps.show" and context and context.screen == Phase.READING
    shows_articles = lists_topic or requested_section() not in _ALWAYS_OPEN
    return _access(None) if shows_articles and request.method == "GET" else None


def _access(article: str | None, book: str | None = None) -> dict[str, str]:
    context = remembered_context()
    rights = "lesson" if context and not context.is_over else current_closure().name.lower()
    book = book or next(iter(open_books()), None)
    if article and (book not in readable_books() or visible_library(book).hides(article)):
        rights = "hidden"
    lesson = context.lesson.id if context and context.is_seated else None
    stamp = " ".join([hiding.stamp(database(), lesson), *reading_terms().books])
    return {"rights": rights, "hiding": stamp}


@blueprint.app_template_global()
def book_of_page() -> str | None:
    """For an address that has no book's prefix to carry it. None for the main book."""
    return requested_book()


@blueprint.after_app_request
def keep_media_out_of_cache(response: Response) -> Response:
    if request.endpoint == "media.file" and current_context():
        response.headers["Cache-Control"] = "private, no-cache"
    return response


def decide_terms() -> ReadingTerms:
    context = remembered_context()
    if context is None or not context.is_seated:
        is_lost = has_lost_seat()
        return ReadingTerms(
            is_recorded=context.is_over if context else not is_lost,
            has_lost_seat=is_lost,
            method=CONTROL_GROUP if current_closure() else None,
        )
    seat, plan = context.seat, context.lesson.plan
    return ReadingTerms(
        is_recorded=context.is_tracked,
        lesson_id=context.lesson.id,
        reader=seat.reader,
        method=context.method,
        topic=plan.topic,
        topic_book=plan.book,
        books=plan.books,
        level=seat.reading_level or plan.reading_level,
        level_stamp=f"{seat.id}.{seat.level_revision}",
        may_guess_level=seat.method != CONTROL_GROUP,
    )
