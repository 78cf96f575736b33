"""Runs the WSGI site for an ASGI server, and leaves all waiting for the network to the event loop.

The ready-made adapters keep a thread for as long as an upload or a download stalls, which on a
classroom's Wi-Fi would soon be every thread.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, cast
from urllib.parse import unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import FileWrapper

from app.core.addresses import section_of
from app.core.limits import LARGEST_BODY_BYTES
from app.server.connections import IDLE_SECONDS, Connection

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_THREADS = 4
_TURN_SECONDS = 0.05
_PIECE_BYTES = 64 * 1024
_LINGER_SECONDS = 5
# These are so quick that handing them to a thread would take a good share of their time.
_QUICK_SECTIONS = {"wiki", "static"}


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    first: bytes
    # None if `first` is the whole body.
    rest: Iterator[bytes] | None


class TakingTurns:
    """Runs one request at a time, unless that one is slow.

    Threads that run together hand over the interpreter lock at every query and array operation,
    which costs more than it gains.
    """

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._turn_ends = 0.0

    def __call__(self, work: Callable[..., Any], *arguments: object) -> Any:
        turns = (max(0, self._turn_ends - time.monotonic()) for _ in range(_THREADS))
        if not any(self._turn.acquire(timeout=left) for left in turns):
            return work(*arguments)
        try:
            self._turn_ends = time.monotonic() + _TURN_SECONDS
            return work(*arguments)
        finally:
            self._turn.release()


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(_THREADS)
        self._in_turn = TakingTurns()
        self.keeps_alive = True

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        connection: Connection = scope["state"]["connection"]
        environ = _environ(scope)
        try:
            with ExitStack() as cleanup:
                is_whole = await _read_body(environ, receive, cleanup)
                if environ["REQUEST_METHOD"] == "GET" and _is_quick(environ["PATH_INFO"]):
                    answer = self._begin(environ, cleanup)
                else:
                    answer = await self._run(connection, self._begin, environ, cleanup)
                await self._send(answer, connection, send, lingers=not is_whole)
            if not is_whole:
                await _linger(receive, send)
        except (TimeoutError, ConnectionError):
            connection.abort()
            # Returning any sooner would be logged as a missing answer.
            while (await receive())["type"] != "http.disconnect":
                pass

    async def _run(self, connection: Connection, *call: Any) -> Any:
        connection.is_running = True
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._in_turn, *call
            )
        finally:
            connection.is_running = False

    def _begin(self, environ: WSGIEnvironment, cleanup: ExitStack) -> _Answer:
        started: list[Any] = []
        start = cast(StartResponse, lambda *given: started.extend(given))
        body = self._application(environ, start)
        cleanup.callback(getattr(body, "close", lambda: None))
        pieces = iter(body)
        first = next(pieces, b"")
        status, headers = started[:2]
        is_all = not first or ("Content-Length", str(len(first))) in headers
        return _Answer(int(status[:3]), headers, first, None if is_all else pieces)

    async def _send(
        self, answer: _Answer, connection: Connection, send: Send, *, lingers: bool
    ) -> None:
        headers = [(name.encode(), value.encode("latin-1")) for name, value in answer.headers]
        headers += [(b"Connection", b"close")] * (lingers or not self.keeps_alive)
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        piece: bytes | None = answer.first
        while answer.rest and piece is not None:
            async with asyncio.timeout(IDLE_SECONDS):
                await send(_body(piece, has_more=True))
            if not connection.is_open:
                raise ConnectionResetError
            connection.note_progress()
            piece = await self._run(connection, next, answer.rest, None)
        await send(_body(piece or b"", has_more=lingers))
        connection.note_progress()


def _is_quick(path: str) -> bool:
    return section_of(path) in _QUICK_SECTIONS


def _body(piece: bytes, *, has_more: bool) -> Message:
    return {"type": "http.response.body", "body": piece, "more_body": has_more}


def _environ(scope: Message) -> WSGIEnvironment:
    """Without the reader's address, which nothing may use."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"].decode(), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "wsgi.file_wrapper": lambda file, _=None: FileWrapper(file, _PIECE_BYTES),
    }
    for name, value in scope["headers"]:
        # With an underscore, one could pass for a header that a proxy has set.
        if b"_" not in name:
            key, text = name.decode().upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


async def _read_body(environ: WSGIEnvironment, receive: Receive, cleanup: ExitStack) -> bool:
    """False if it is too large. The site then sees only its size, and says what the limit is."""
    declared = int(environ.get("CONTENT_LENGTH", 0))
    if not (environ.pop("HTTP_TRANSFER_ENCODING", None) or 0 < declared <= LARGEST_BODY_BYTES):
        return not declared
    body: IO[bytes] = cleanup.enter_context(SpooledTemporaryFile(4 * _PIECE_BYTES))  # noqa: SIM115
    has_more = True
    while has_more and body.tell() <= LARGEST_BODY_BYTES:
        async with asyncio.timeout(IDLE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionResetError
        body.write(message["body"])
        has_more = message["more_body"]
    environ.update({"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body})
    body.seek(0)
    return not has_more


async def _linger(receive: Receive, send: Send) -> None:
    """A browser reads the refusal only once it has sent everything."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send(_body(b"", has_more=False))
