"""Who is reading: a robot, a random name in a signed cookie, or a pupil by her seat or card."""

from flask import request, session

from app.books.catalogue import BookId
from app.books.registry import open_book
from app.core.addresses import requested_book
from app.core.services import database, per_request
from app.core.sessions import browser_name
from app.core.terms import reading_terms
from app.tracking.events import RECENT_QUERIES, Visit
from app.tracking.store import Activity, Reader
from evaluation.traffic.robots import is_crawler

_PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


@per_request
def is_person() -> bool:
    return request.method != "HEAD" and not is_crawler(request.user_agent.string[:500])


def is_prefetch() -> bool:
    """Whether the browser is fetching a page that the reader may never open."""
    headers = request.headers
    return any(headers.get(name, "").startswith("pre") for name in _PURPOSE_HEADERS)


def requested_path() -> str:
    """With the book's prefix, if the address had one."""
    book = requested_book()
    return f"/books/{book}{request.path}" if book else request.path


def known_reader() -> Reader | None:
    if not is_on_the_record():
        return None
    return reading_terms().reader or session.get("reader")


def is_on_the_record() -> bool:
    """In a lesson or with a card, only a pupil with consent is counted or logged."""
    return reading_terms().is_recorded


def current_reader() -> Reader | None:
    """The reader, who is given a name if new; None for a robot or an untracked pupil."""
    if not is_person():
        return None
    browser_name()
    return known_reader()


def current_activity(book: BookId | None = None) -> Activity:
    """In the request's book, unless another is named."""
    return Activity(database(), book or open_book().id, reading_terms().carried_readers)


def current_visit(book: BookId | None = None) -> Visit:
    reader = known_reader()
    return current_activity(book).visit(reader) if reader else Visit()


def current_queries(typed: str = "") -> tuple[str, ...]:
    """The visit's latest queries, ending with this one even if it is not recorded."""
    reader = known_reader()
    queries = Activity(database()).queries(reader) if reader else ()
    is_new = typed and (typed,) != queries[-1:]
    return (*queries, typed)[-RECENT_QUERIES:] if is_new else queries
