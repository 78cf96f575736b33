"""What the site says while it has no book, or the one asked for cannot be read."""

from flask import Blueprint, Response, jsonify, make_response, render_template, request

from app.books.registry import NoBookError, current_registry, open_books
from app.core.addresses import requested_book, requested_section

blueprint = Blueprint("waiting", __name__)

_RETRY_SECONDS = 10


@blueprint.before_app_request
def wait_for_book() -> None:
    """A book that is away for now is neither gone, nor stood in for by another."""
    if requested_book() or requested_section() in ("wiki", "media"):
        books, listed = open_books(), current_registry().listed()
        book = requested_book() or next(iter(listed), None)
        if book in listed and book not in books:
            raise NoBookError


@blueprint.app_errorhandler(NoBookError)
def explain(_error: NoBookError) -> Response:
    is_empty = not current_registry().listed()
    if request.path == "/healthz":
        response = jsonify(status="ok" if is_empty else "waiting", articles=0, library=None)
    elif request.path.startswith("/api/"):
        reason = "This site has no book yet." if is_empty else "The book cannot be read just now."
        response = jsonify(error=reason)
    else:
        page = render_template("books/waiting.html", is_empty=is_empty, closed=not open_books())
        response = make_response(page)
    response.cache_control.no_store = True
    # A new site is working as it should.
    if not (is_empty and request.path in ("/", "/healthz", "/teacher", "/teacher/")):
        response.status_code = 503
        response.headers["Retry-After"] = str(_RETRY_SECONDS)
    return response
