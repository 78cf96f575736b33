"""Pictures and sounds from the library's archives."""

import re
import threading
from typing import IO, TYPE_CHECKING, cast
from urllib.parse import unquote

from flask import Blueprint, Response, abort, request
from werkzeug.wsgi import wrap_file

from app.books.catalogue import BookId
from app.books.hiding import visible_library
from app.books.referrers import referring_path
from app.books.registry import book_root, open_book
from recommender.library import Library
from recommender.library.library import library_cache
from recommender.library.media import MEDIA_PATH, Media, MediaFile, MediaReader
from recommender.titles import ARTICLE_PATH

if TYPE_CHECKING:
    from app.books.archive import ArchiveLibrary

blueprint = Blueprint("media", __name__)

# What a player gets when it asks for all the rest. It asks again when it needs more.
_OPEN_RANGE_BYTES = 2 * 1024 * 1024

_opening = threading.Lock()


@blueprint.get(f"{MEDIA_PATH}<key>/<title:entry>")
def file(key: str, entry: str) -> Response:
    found = _media().read(key, entry) or abort(404)
    path = referring_path()
    shown_in = unquote(path).removeprefix(ARTICLE_PATH) if path else None
    if visible_library().hides_media(request.path, shown_in):
        abort(404)
    # The key differs between editions, so what an address holds never changes.
    return _send(found, etag=key)


def _send(found: MediaFile, etag: str) -> Response:
    """The whole file, the range that a player asks for, or word that the browser's copy is good."""
    response = Response(content_type=found.mimetype, direct_passthrough=True)
    response.set_etag(etag)
    response.make_conditional(request, accept_ranges=True, complete_length=found.size)
    start, stop = 0, found.size
    if request.range and response.status_code == 206:
        start, stop = request.range.range_for_length(found.size) or abort(416)
        first, last = request.range.ranges[0]
        if first >= 0 and last is None:
            stop = min(stop, start + _OPEN_RANGE_BYTES)
        response.content_range.set(start, stop, found.size)
    elif response.status_code != 200:
        return response
    try:
        reader = MediaReader(found, start, stop)
    except RuntimeError:  # libzim's error for a damaged archive.
        abort(404)
    # The server reads a wrapped file as the network takes it, with no thread or buffer waiting.
    response.response = wrap_file(request.environ, cast(IO[bytes], reader))
    response.content_length = stop - start
    return response


def without_missing_media(html: str) -> str:
    """Stored article HTML without the pictures, and their captions, that cannot be served."""
    for key in _media().missing:
        element = f'<(?:img|audio) src="{MEDIA_PATH}{key}/[^>]*>(?:</audio>)?'
        html = re.sub(f"(?s)<figure>{element}.*?</figure>|{element}", "", html)
    return html


def picture_url(path: str | None, book: BookId | None = None) -> str | None:
    """The address of a card's picture, unless it has none or a list could not be served it."""
    if not path or path.removeprefix(MEDIA_PATH).partition("/")[0] in _media(book).missing:
        return None
    is_hidden = visible_library(book).hides_media(unquote(path), None)
    return None if is_hidden else book_root(book) + path


def _media(book: BookId | None = None) -> Media:
    opened = open_book(book)
    if not opened.is_built:
        return cast("ArchiveLibrary", opened.library).media
    with _opening:
        return _open_media(opened.library)


@library_cache(maxsize=1)
def _open_media(library: Library) -> Media:
    return Media(library.folder)
