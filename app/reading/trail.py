"""The reader's own page: their progress, their graph, and their say over what is kept."""

from datetime import timedelta
from typing import Any

from babel.dates import format_timedelta
from flask import Blueprint, g, redirect, render_template, request
from werkzeug import Response

from app.books.hiding import visible_library
from app.books.registry import open_book
from app.core import limits
from app.core.services import database
from app.core.sessions import browser_name, start_afresh
from app.core.terms import LevelChoice, reading_terms
from app.reading.books import book_url
from app.reading.drawing import draw
from app.reading.forms import LevelForm, RetractForm, ReturnForm
from app.reading.levels import choose_level
from app.reading.suggestions import current_suggester, without_hidden
from app.tracking.readers import (
    current_activity,
    current_visit,
    is_on_the_record,
    is_person,
    known_reader,
)
from app.tracking.store import Reader, retract_since
from app.translations import current
from evaluation.kpis.learning import Progress, progress
from recommender.graph.navigation import navigation_graph
from recommender.ranking.relevance import Topic
from recommender.titles import Title

blueprint = Blueprint("trail", __name__, url_prefix="/trail")

_EARLIER_VISITS = 10


@blueprint.get("")
def show() -> str:
    reader = known_reader()
    visit = without_hidden(current_visit())
    is_resting = not visit.moves
    if reader and is_resting:
        # What the home page carries on from.
        visit = without_hidden(current_activity().history(reader))
    graph = navigation_graph(visit.moves)
    weights = current_suggester().weights(visit)
    return render_template(
        "reading/trail.html",
        reader=reader,
        is_pupil=reading_terms().reader is not None,
        visit=visit,
        is_resting=is_resting,
        earlier=_earlier_visits(reader) if reader else [],
        progress=_progress(visit.read),
        drawing=draw(graph, weights),
        done=request.args.get("done"),
    )


@blueprint.post("/level")
def set_level() -> Response:
    choose_level(LevelChoice(LevelForm.checked().level.data))
    # With a name, the reader is offered "Start afresh", which undoes the choice.
    browser_name()
    if request.args.get("q"):
        kept: dict[str, Any] = {name: request.args.get(name) for name in ("exact", "from")}
        return redirect(book_url("browsing.search", q=limits.search_query(), **kept), 303)
    return redirect(book_url("trail.show", _anchor="wt-level"), 303)


@blueprint.post("/afresh")
def afresh() -> Response:
    start_afresh()
    return redirect(
        book_url("home.show" if ReturnForm().home.data else "trail.show", done="afresh"), 303
    )


@blueprint.post("/forget")
def forget() -> Response:
    if reader := known_reader():
        current_activity().forget(reader)
    start_afresh()
    return redirect(book_url("trail.show", done="forget"), 303)


@blueprint.post("/retract")
def retract() -> Response:
    """The back button has fetched a page of the previous reader's, which was taken for a visit."""
    since = RetractForm.checked().since.data
    if reader := known_reader():
        retract_since(database(), reader, since)
    return Response(status=204)


def _progress(read: frozenset[Title]) -> Progress | None:
    book, terms = open_book(), reading_terms()
    if not book.is_built:
        return None
    topic = Topic(book.library, terms.topic if terms.topic_book == book.id else ())
    return progress(book.library, topic, read)


def _earlier_visits(reader: Reader) -> list[tuple[str, list[Title]]]:
    """How long ago each was, in words, and those of its pages that can still be opened."""
    library, now, locale = visible_library(), database().clock(), current.get().locale
    visits = []
    for at, titles in current_activity().earlier_visits(reader, _EARLIER_VISITS):
        if pages := list(filter(library.find, titles)):
            since = timedelta(seconds=-abs(now - at))
            visits.append((format_timedelta(since, add_direction=True, locale=locale), pages))
    return visits


@blueprint.app_context_processor
def handover_context() -> dict[str, Any]:
    # A page is rendered before anything is recorded about it.
    return {
        "may_be_recorded": is_person() and is_on_the_record(),
        "new_turn": g.get("new_turn"),
        "rendered_at": str(database().clock()),
        "has_lost_seat": reading_terms().has_lost_seat,
    }
