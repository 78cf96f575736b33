"""Where a request is for and where it came from, under any sub-path and behind a reverse proxy."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import SplitResult, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.middleware.proxy_fix import ProxyFix

from app.core.services import forget_answers, per_request
from app.core.settings import Settings

# Other books than the main one have the reading pages again, under /books/<id>.
_BOOK = re.compile(r"/books/([\w.-]+)(?=/?$|/(?:wiki|subjects|search|random|trail|moves|media)\b)")
_BOOK_KEY = "wikitrail.book"


def split_book(path: str) -> tuple[str | None, str]:
    """The book that a path names, if any, and the path within it."""
    found = _BOOK.match(path)
    return (found[1], path[found.end() :] or "/") if found else (None, path)


@per_request
def requested_book() -> str | None:
    """None for the main book's addresses. `request.path` never has the book's prefix."""
    book: str | None = request.environ.get(_BOOK_KEY)
    return book


def turn_to(book: str) -> None:
    """For a request that names its book otherwise than by the prefix."""
    request.environ[_BOOK_KEY] = book
    forget_answers()


def section_of(path: str) -> str:
    return split_book(path)[1].lstrip("/").partition("/")[0].lower()


@per_request
def requested_section() -> str:
    return section_of(request.path)


@per_request
def own_referrer() -> SplitResult | None:
    """The referring page if it is this site's. Its path is still quoted, and lacks the prefix."""
    try:
        url = urlsplit(request.referrer or "")
    except ValueError:
        return None
    # A proxy may hide the public host name; then the browser's word is taken for it.
    same_site = url.netloc == request.host or request.headers.get("Sec-Fetch-Site") == "same-origin"
    if not (url.netloc and same_site and f"{url.path}/".startswith(f"{request.script_root}/")):
        return None
    return url._replace(path=url.path.removeprefix(request.script_root) or "/")


def belongs_to(sections: set[str]) -> bool:
    """Whether the request is for one of these sections, or for a static file of their pages."""
    referrer = own_referrer() if request.endpoint == "static" else None
    return section_of(referrer.path if referrer else request.path) in sections


@dataclass(frozen=True)
class UnderPrefix:
    """Serves an application under a prefix, whether or not the proxy has removed it."""

    application: WSGIApplication
    prefix: str

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not environ.get("SCRIPT_NAME"):
            environ["SCRIPT_NAME"] = self.prefix
            path = environ.get("PATH_INFO", "")
            if f"{path}/".startswith(f"{self.prefix}/"):
                environ["PATH_INFO"] = path.removeprefix(self.prefix) or "/"
        return self.application(environ, start)


@dataclass(frozen=True)
class WithBooks:
    """Takes a book's prefix off the path, so that one set of routes serves every book."""

    application: WSGIApplication

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ[_BOOK_KEY], environ["PATH_INFO"] = split_book(environ.get("PATH_INFO", ""))
        return self.application(environ, start)


def mount(app: Flask, settings: Settings) -> None:
    application: WSGIApplication = WithBooks(app.wsgi_app)
    if settings.url_prefix:
        application = UnderPrefix(application, settings.url_prefix)
    if settings.trust_proxy:
        # Nothing here has a use for the reader's address, so X-Forwarded-For is not read.
        application = ProxyFix(application, x_for=0, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = application  # type: ignore[method-assign, assignment]
