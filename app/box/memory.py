"""Keeps several workers small: what they all need is loaded once, and what they free goes back."""

import ctypes
import platform
import time
from importlib import import_module
from urllib.parse import urlencode

from flask import Flask, g

from evaluation.traffic.robots import is_crawler

_BROWSER = "Mozilla/5.0 (X11; Linux) Unheard-of/1.0"
# It is long enough to be a sentence, and no library knows its last word.
_MISSPELT_QUESTION = "where do the largest of all the zqxjkvw live"
# From glibc's malloc.h.
_M_ARENA_MAX = -8
# A request that takes this long has probably used, and freed, some megabytes.
_HEAVY_SECONDS = 0.05


def preload() -> None:
    """What does not depend on the application. Each worker would otherwise load its own copy."""
    is_crawler(_BROWSER)
    # For the intervals in results and reports.
    import_module("scipy.special")


def prepare_to_fork(app: Flask) -> None:
    """Call this before the first request."""
    if platform.libc_ver()[0] == "glibc":
        _give_back_freed_memory(app, ctypes.CDLL(None))
    _warm_up(app)


def _warm_up(app: Flask) -> None:
    """Loads what pages would on first use, such as word lists. Nothing is recorded or logged."""
    for name in app.jinja_env.list_templates(["html"]):
        app.jinja_env.get_template(name)
    client = app.test_client(use_cookies=False)
    for book in app.extensions["registry"].books():
        for page in ("/", "/random", f"/search?{urlencode({'q': _MISSPELT_QUESTION})}"):
            headers = {"Sec-Purpose": "prefetch"}
            client.head(f"/books/{book}{page}", headers=headers, follow_redirects=True)


def _give_back_freed_memory(app: Flask, libc: ctypes.CDLL) -> None:
    # Otherwise each thread has a heap of its own, as large as its largest request.
    libc.mallopt(_M_ARENA_MAX, 1)

    @app.before_request
    def note_start() -> None:
        g.began = time.monotonic()

    @app.teardown_request
    def trim(_error: BaseException | None) -> None:
        if "began" in g and time.monotonic() - g.began > _HEAVY_SECONDS:
            libc.malloc_trim(0)
