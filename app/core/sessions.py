"""The signed cookie that names a browser, and handing the browser to the next person."""

import secrets
import time
from copy import deepcopy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, current_app, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadSignature

# Holds the token of a laptop that is in a lesson.
SESSION_KEY = "lesson"
# Names one reader's turn at the browser, for handover.js. A pupil's expires after a school day.
TURN_COOKIE = "wikitrail_turn"
# A school day, as laptops are shared.
SESSION_SECONDS = 8 * 3600
_REMEMBERED_READERS = 512


class ReaderSessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        # A reader sends the same cookie page after page. Only a genuine one is remembered.
        self._values_in = lru_cache(_REMEMBERED_READERS)(self._verify)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        try:
            values = self._values_in(app, request.cookies.get(self.get_cookie_name(app), ""))
        except BadSignature:
            values = {}
        return self.session_class(deepcopy(values))

    def _verify(self, app: Flask, cookie: str) -> dict[str, Any]:
        serializer = self.get_signing_serializer(app)
        assert serializer is not None
        # Flask would check the signature's age, and drop the cookie if the clock went back.
        return dict(serializer.loads(cookie))

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        path = self.get_cookie_path(app)
        if "new_turn" in g:
            lifetime = app.permanent_session_lifetime if session.permanent else None
            response.set_cookie(
                TURN_COOKIE,
                g.new_turn,
                max_age=SESSION_SECONDS if SESSION_KEY in session else lifetime,
                path=path,
                secure=self.get_cookie_secure(app),
                samesite="Lax",
            )
        elif response.mimetype == "text/html" and _turn_outlived_session():
            response.delete_cookie(TURN_COOKIE, path)
        # Otherwise Flask would only add "Vary: Cookie", which a page never stored can spare.
        if session.modified or "no-store" not in response.headers.get("Cache-Control", ""):
            super().save_session(app, session, response)

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def _turn_outlived_session() -> bool:
    """Closing the browser signs a pupil out, but leaves the cookie of the turn."""
    return TURN_COOKIE in request.cookies and "turn" not in session


def csrf_token() -> str:
    """Signed at most once a minute, which is soon enough that compression cannot give it away."""
    if secret := session.get("csrf_token"):
        return _signed(current_app.secret_key, secret, int(time.monotonic() // 60))
    return str(generate_csrf())


@lru_cache(_REMEMBERED_READERS)
def _signed(*_: object) -> str:
    return str(generate_csrf())


def browser_name() -> str:
    """The name in the cookie, whoever is at the keyboard."""
    if "reader" not in session:
        session.permanent = True
        session["reader"] = secrets.token_hex(12)
    return str(session["reader"])


def start_afresh() -> None:
    """Become a new reader. The forms on the previous reader's pages stop working."""
    session.clear()
    browser_name()
    begin_turn()


def begin_turn() -> None:
    """Have the browser take away every page that it has shown so far."""
    g.new_turn = session["turn"] = secrets.token_hex(8)
