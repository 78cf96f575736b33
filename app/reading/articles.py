"""Article pages, and the reports of moves that only the browser can see."""

from urllib.parse import quote

from flask import Blueprint, abort, make_response, redirect, render_template, request
from markupsafe import Markup
from werkzeug import Response

from app.books.hiding import visible_library
from app.books.registry import book_root, open_book
from app.core import limits
from app.core.compression import sent_bytes
from app.reading.books import nearest_first
from app.reading.forms import MoveForm
from app.reading.highlighting import highlighted, passage_at
from app.reading.lead import with_lead_first
from app.reading.links import with_local_links
from app.reading.page_view import (
    Approach,
    PageView,
    asks_for_fresh_copy,
    current_approach,
    new_page_name,
    origin,
    picked_suggestion,
    result_rank,
)
from app.reading.searching import search
from app.reading.suggestions import without_hidden
from app.reading.versions import other_versions
from app.tracking.events import Arrival
from app.tracking.readers import (
    current_activity,
    current_queries,
    current_reader,
    current_visit,
    is_prefetch,
)
from app.tracking.requests import already_counted
from recommender.library.records import Article, Target
from recommender.titles import ARTICLE_PATH, Title, article_path, tidy

blueprint = Blueprint("articles", __name__)


@blueprint.get("/wiki/<title:title>")
def read(title: str) -> Response:
    library = visible_library()
    target = library.find(tidy(title))
    if target is None:
        return _missing(tidy(title)[: limits.QUERY_CHARACTERS])
    if tidy(title) != target.title:
        return _redirect_to(target)
    article = library.article(target.id)
    if not article.is_disambiguation:
        return _read_and_track(article)
    left = origin()
    return _render(article, origin=left, body=_body(article, left))


@blueprint.post("/moves")
def report_move() -> Response:
    """Record a move back, forward or to a prefetched page, and answer with a fresh panel."""
    reader = current_reader() or abort(403)
    form = MoveForm.checked()
    title = form.readable_title()
    activity = current_activity()
    if refetched := form.refetched.data:
        activity.relabel_as_reload(reader, refetched)
    approach = Approach(Arrival(form.arrival.data), form.source.data)
    page_view = PageView.plan(refetched or new_page_name(), title, approach, current_visit())
    response = make_response(
        render_template("reading/panel.html", page_view=page_view, reader=reader)
    )
    activity.record(reader, page_view.events(sent_bytes(response)))
    return response


def _read_and_track(article: Article) -> Response:
    reader = current_reader()
    approach = current_approach()
    visit = current_visit()
    page_view = PageView.plan(
        new_page_name(),
        article.title,
        approach,
        visit,
        reloaded=asks_for_fresh_copy(),
    )
    prefetched = is_prefetch()
    dismissed = request.args.get("dismissed")
    response = _render(
        article,
        origin=article.title,
        body=_body(article),
        page_view=page_view,
        reader=reader,
        prefetched=approach if prefetched else None,
        just_dismissed=dismissed
        if dismissed and dismissed in without_hidden(visit).dismissed
        else None,
    )
    if reader and not prefetched:
        events = page_view.events(sent_bytes(response), result_rank())
        if page_view.move and (click := picked_suggestion(article.title)):
            events.insert(0, click)
        current_activity().record(reader, events)
        already_counted()
    return response


def _body(article: Article, origin: Title | None = None) -> Markup:
    html = with_local_links(with_lead_first(article.html), origin)
    book, place = open_book(), request.args.get("passage")
    passage = passage_at(place, book.library.prose(article.id)) if place and book.is_built else None
    return highlighted(html, passage) if passage else html


def _render(article: Article, **context: object) -> Response:
    wiki = open_book().library.site.article_url
    original = wiki and wiki + article_path(article.title).removeprefix(ARTICLE_PATH)
    page = render_template(
        "reading/article.html",
        article=article,
        original=original,
        versions=other_versions(article),
        **context,
    )
    return make_response(page)


def _redirect_to(target: Target) -> Response:
    path, hash_sign, section = article_path(target.title, target.section).partition("#")
    query = "?" + quote(request.query_string, safe="%&=+") if request.query_string else ""
    return redirect(book_root() + path + query + hash_sign + section)


def _missing(title: str) -> Response:
    found = search(nearest_first(), title, current_queries())
    page = render_template(
        "reading/missing.html",
        query=title,
        results=found.results,
        correction=found.correction,
        origin=origin(),
    )
    return make_response(page, 404)
