"""Which language a page is in: the reader's choice, else the school's, else the main book's."""

from urllib.parse import quote, urlencode

from flask import Blueprint, g, redirect, request
from werkzeug import Response

from app import translations
from app.books.registry import open_books
from app.core.addresses import requested_book, requested_section
from app.core.services import database
from app.core.site_settings import LANGUAGE, site_setting
from app.translations.catalogues import language_for, language_names

blueprint = Blueprint("language", __name__)
blueprint.add_app_template_global(language_names)

# Apart from the session, which joining a lesson clears. It goes when the browser closes.
_COOKIE = "wikitrail_language"
_PARAMETER = "language"
# Files have no words, and programs are answered in English.
_WORDLESS = {"static", "media", "api", "healthz"}


@blueprint.before_app_request
def speak() -> Response | None:
    if requested_section() in _WORDLESS:
        return None
    if request.method == "GET" and request.args.get(_PARAMETER) in language_names():
        response = redirect(_this_page(), 303)
        path, secure = request.script_root or "/", request.is_secure
        code = request.args[_PARAMETER]
        response.set_cookie(_COOKIE, code, path=path, secure=secure, httponly=True, samesite="Lax")
        return response
    main_book = next((book.library.site.language for book in open_books().values()), None)
    language = language_for(
        request.cookies.get(_COOKIE), site_setting(database(), LANGUAGE), main_book
    )
    if language is not translations.ENGLISH:
        g.language_token = translations.current.set(language)
    return None


@blueprint.teardown_app_request
def stop_speaking(_: BaseException | None) -> None:
    if token := g.pop("language_token", None):
        translations.current.reset(token)


@blueprint.app_template_global()
def language_link() -> str:
    """This page's address, but for a language's code. A reply to a form cannot be asked again."""
    here = _this_page() if request.method == "GET" else f"{request.script_root}/"
    return f"{here}{'&' if '?' in here else '?'}{_PARAMETER}="


def _this_page() -> str:
    book = f"/books/{requested_book()}" if requested_book() else ""
    # With two slashes first, it would be another host's address.
    path = quote(f"{request.script_root}{book}/{request.path.lstrip('/')}")
    # An article's query tells how the reader came to it, which must not be counted again.
    if requested_section() == "wiki":
        return path
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != _PARAMETER])
    return f"{path}?{query}" if query else path
