"""The features' scripts, styles and pictures, served from memory."""

import mimetypes
import zlib
from functools import cache

from deflate import gzip_compress
from flask import Flask, Response, abort, request

from app.core.compression import accepts_gzip
from app.core.templating import asset_names, asset_path

# What a reader's pages always need together goes as one file, to spare the Wi-Fi.
BUNDLES = {
    "all/frame.css": ("core/base.css", "core/frame.css", "reading/search.css"),
    "all/first.js": ("core/handover.js", "core/display.js"),
    "all/last.js": ("reading/completions.js", "reading/history.js"),
    "all/article.css": ("reading/article.css", "reading/suggestions.css", "reading/reading.css"),
    "all/article.js": ("reading/dismiss.js", "reading/article.js"),
}
# Python's own table, without the system's, which on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_GZIP_LEVEL = 9


def serve_files(app: Flask) -> None:
    app.add_template_global(asset_url)
    app.add_url_rule("/static/<feature>/<name>", "static", _send)


def asset_url(name: str) -> str:
    """An address that changes with the files, so that browsers can keep it for good."""
    return f"{request.script_root}/static/{name}?v={_version()}"


@cache
def content(name: str) -> bytes:
    return b"".join(asset_path(part).read_bytes() for part in BUNDLES.get(name, [name]))


def _send(feature: str, name: str) -> Response:
    name = f"{feature}/{name}"
    if name not in BUNDLES and name not in asset_names():
        abort(404)
    is_packed = accepts_gzip() and not request.range
    body = _packed(name) if is_packed else content(name)
    response = Response(body, mimetype=_TYPES.guess_type(name)[0])
    response.vary.add("Accept-Encoding")
    response.cache_control.no_cache = True
    if is_packed:
        response.content_encoding = "gzip"
    response.set_etag(_version() + "-gzip" * is_packed)
    response.make_conditional(request, accept_ranges=not is_packed, complete_length=len(body))
    return response


@cache
def _packed(name: str) -> bytes:
    return bytes(gzip_compress(content(name), _GZIP_LEVEL))


@cache
def _version() -> str:
    """One for all the files, since a page's different ones would not compress."""
    everything = repr(BUNDLES).encode() + b"".join(map(content, sorted(asset_names())))
    return f"{zlib.crc32(everything):x}"
