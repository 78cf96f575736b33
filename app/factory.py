"""Assembles the Flask application."""

import re
from collections.abc import Callable, MutableMapping
from datetime import timedelta
from importlib import import_module
from typing import Any

from babel.support import LazyProxy
from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask.templating import Environment
from flask_wtf import CSRFProtect
from werkzeug.routing import IntegerConverter, PathConverter

from app.books.media import picture_url
from app.books.registry import Registry, open_book, open_books
from app.core import addresses, limits
from app.core.database import Database
from app.core.jobs import JobQueue
from app.core.services import Services
from app.core.sessions import ReaderSessions, csrf_token
from app.core.settings import Settings
from app.core.static_files import serve_files
from app.core.templating import prepare
from app.core.terms import LevelChoice, set_terms_with
from app.lessons.pupil.carrying import carry_over
from app.lessons.pupil.gate import decide_terms
from app.reading import language, links
from app.reading.fragments import Fragments, contents_list, in_language
from app.reading.levels import can_adapt, level_choice
from app.reading.suggestions import Suggester, current_suggester
from app.reports.routes import api as reports_api
from app.tracking.access_log import AccessLog
from app.tracking.retention import Upkeep
from recommender.ranking.methods import DEFAULT_METHOD

# A lapsed card is dropped first. Then the gate has its word on requests, and the last on caching.
_ROUTES = """
    my_work.presence
    lessons.pupil.gate lessons.pupil.attention lessons.pupil.joining lessons.teacher.preview
    lessons.pupil.saving lessons.pupil.steps
    tracking.requests core.errors core.headers books.waiting books.media
    reading.api reading.articles reading.browsing reading.dismissing reading.home reading.trail
    accounts.auth accounts.routes classes.routes classes.enrolling privacy.routes
    lessons.teacher.controls lessons.teacher.hidden lessons.teacher.home lessons.teacher.live
    lessons.teacher.plan quizzes.routes marking.routes results.routes reports.routes
    reports.combine_routes
    lessons.teacher.handout lessons.teacher.reading_list
    results.handing_back results.own_sheet
    estimates.routes forecast.routes forecast.outputs
    notebook.routes notebook.saving
    classes.card_routes my_work.sign_in my_work.routes
    box.routes box.book_routes box.clock_routes box.summary_routes
"""


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of maps would be walked key by key at every include and import.
        return {**self.globals, **d} if d else self.globals

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation only lengthens a page. One space stays, since a tag swallows its newline."""
        return super().preprocess(re.sub(r"(?m)^ +", " ", source), name, filename)


class Site(Flask):
    jinja_environment = Templates
    # Every template is kept, in a plain dictionary.
    jinja_options = {"cache_size": -1}  # noqa: RUF012

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, and Flask would inspect every hook on every request."""
        return func


class JsonProvider(DefaultJSONProvider):
    """Lets a `lazy_gettext` message go into a reply, a script's data or a flash."""

    @staticmethod
    def default(value: object) -> object:
        return str(value) if isinstance(value, LazyProxy) else DefaultJSONProvider.default(value)


class TitleConverter(PathConverter):
    """Any title at all, even one that begins with a slash."""

    regex = ".+"
    part_isolating = False


class IdConverter(IntegerConverter):
    """A number that SQLite can hold."""

    regex = "[0-9]{1,18}"


def create_app(settings: Settings) -> Flask:
    suggester = Suggester(settings.method or DEFAULT_METHOD)
    registry = Registry(settings.data_dir)
    database = Database(settings.data_dir)

    app = Site("app", static_folder=None)
    app.json = JsonProvider(app)
    app.config.update(
        SECRET_KEY=database.secret_key,
        MAX_CONTENT_LENGTH=limits.BODY_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=180),
        SESSION_COOKIE_NAME="wikitrail",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # A page left open over lunch must still work; the token dies with the reader's cookie.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
        WTF_I18N_ENABLED=False,
    )
    app.extensions["wikitrail"] = Services(settings, database, suggester.method)
    app.extensions["registry"] = registry
    set_terms_with(app, lambda: carry_over(decide_terms()))
    app.session_interface = ReaderSessions()
    app.url_map.converters["title"] = TitleConverter
    app.url_map.converters["int"] = IdConverter
    app.url_map.merge_slashes = False
    app.before_request(limits.refuse_bad_address)
    # Before anything that may refuse the request, so that it does so in the reader's language.
    app.register_blueprint(language.blueprint)
    # Before the CSRF check, which reads the form.
    app.before_request(limits.refuse_large_body)
    CSRFProtect(app)
    for module in _ROUTES.split():
        app.register_blueprint(import_module(f"app.{module}").blueprint)
    app.register_blueprint(reports_api)
    _prepare_templates(app)
    if settings.access_log:
        AccessLog(settings.access_log).attach(app)
    addresses.mount(app, settings)
    JobQueue(database).resume()
    upkeep = app.extensions["upkeep"] = Upkeep(database, settings.retention_days)
    upkeep.start()
    return app


def _prepare_templates(app: Flask) -> None:
    prepare(app.jinja_env)
    serve_files(app)
    reading = Fragments(app.jinja_env, "reading/fragments.html")
    app.jinja_env.globals.update(
        frame=Fragments(app.jinja_env, "core/frame.html"),
        reading=reading,
        level_badge=lambda it: reading.level_badge(it.band, it.is_relative) if it else "",
        csrf_token=csrf_token,
        in_language=in_language,
        contents_list=contents_list,
        article_url=links.article_url,
        result_url=links.result_url,
        with_urls=links.with_urls,
        can_adapt=can_adapt,
        level_choice=level_choice,
        level_choices=tuple(LevelChoice),
        picture_url=picture_url,
        query_limit=limits.QUERY_CHARACTERS,
    )
    app.context_processor(
        lambda: {
            "csrf_token": csrf_token,
            "site": open_book().library.site if open_books() else None,
            "suggesting": current_suggester().suggests,
        }
    )
