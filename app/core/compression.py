"""Compresses pages with gzip, since browsers offer nothing better over plain HTTP.

A compressed page is shorter when a guess written into it matches one of its secrets (BREACH).
So a page that may repeat what it was sent is compressed only if one of our own pages asked for
it, and its length is blurred.
"""

import secrets
import time
from functools import lru_cache

from deflate import gzip_compress
from flask import request
from werkzeug import Response
from werkzeug.http import parse_accept_header

from app.core.addresses import own_referrer

_PAGES = {"text/html", "application/json"}
# An article's page holds nothing from the request but titles that the library has.
_REPEAT_NOTHING = {"articles.read"}
_SMALLEST_BYTES = 1000
_PADDING_BYTES = 100
# The next level saves 0.4% of the bytes, for 15% more time.
_LEVEL = 5
# Half the time, for 4% more bytes.
_QUICK_LEVEL = 1
_BUSY_SHARE = 0.5
# From RFC 1952: the fixed header, its byte of flags, and the flag for a file name after it.
_HEADER_BYTES, _FLAGS, _HAS_NAME = 10, 3, 0x08


class Effort:
    """Spares the network, except while this process is short of processor time."""

    def __init__(self) -> None:
        self._marks = time.process_time(), time.perf_counter()

    def level(self) -> int:
        """Judged by the time since the previous page."""
        (worked, began), self._marks = self._marks, (time.process_time(), time.perf_counter())
        is_busy = self._marks[0] - worked > _BUSY_SHARE * (self._marks[1] - began)
        return _QUICK_LEVEL if is_busy else _LEVEL


_effort = Effort()


def compress(response: Response) -> None:
    headers = response.headers
    if "Content-Encoding" in headers or response.mimetype not in _PAGES or not response.is_sequence:
        return
    # Pages are never stored, so no cache needs to know that the referrer matters too.
    headers["Vary"] = "Accept-Encoding"
    page = response.get_data()
    if response.status_code != 200 or len(page) < _SMALLEST_BYTES or not accepts_gzip():
        return
    repeats_nothing = request.endpoint in _REPEAT_NOTHING
    if repeats_nothing or _is_our_own_request():
        packed = gzip_compress(page, _effort.level())
        response.set_data(bytes(packed) if repeats_nothing else _padded(packed))
        headers["Content-Encoding"] = "gzip"


def sent_bytes(response: Response) -> int:
    """The size that a finished page will have on the network. This compresses it early."""
    compress(response)
    return len(response.get_data())


def accepts_gzip() -> bool:
    return _offers_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", "")[:200])


@lru_cache(maxsize=32)
def _offers_gzip(header: str) -> bool:
    return parse_accept_header(header)["gzip"] > 0


def _is_our_own_request() -> bool:
    """Another site can hide the referrer but cannot forge it, so none counts as foreign."""
    referrer = own_referrer()
    if referrer is None or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return False
    # A page that reloads itself repeats a query which another site may have chosen.
    return not referrer.query or referrer.query.encode() != request.query_string


def _padded(packed: bytearray) -> bytes:
    """With a file name of random length, which browsers skip."""
    packed[_FLAGS] |= _HAS_NAME
    packed[_HEADER_BYTES:_HEADER_BYTES] = b"x" * secrets.randbelow(_PADDING_BYTES) + b"\0"
    return bytes(packed)
