"""Limits on a process's connections, so that stalled ones never keep a reader out."""

import asyncio
from typing import Any, ClassVar, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.core.limits import ADDRESS_BYTES

IDLE_SECONDS = 120
# With the store's and the books' files, under the usual limit of 1,024 to a process.
_MOST = 800
_HEAD_BYTES = 2 * ADDRESS_BYTES
_PIECE_BYTES = 4096
_TOO_LONG = (
    "HTTP/1.1 431 Request Header Fields Too Large\r\n"
    "Content-Type: text/plain\r\nConnection: close\r\n\r\n"
    f"The address or a header is too long. An address can have at most {ADDRESS_BYTES} bytes.\n"
).encode()


class _HeadWithBody:
    """A transport that sends an answer's head along with its body, which saves a packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200 "):
            self._head = data
            # There may be no body.
            asyncio.get_running_loop().call_soon(self._send, b"")
        else:
            self._send(data)

    def close(self) -> None:
        self._send(b"")
        self._transport.close()

    def _send(self, data: bytes) -> None:
        data, self._head = self._head + data, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)


class Connection(HttpToolsProtocol):
    """When connections run short, each new one closes the one that has stalled longest.

    It overrides only the callbacks that asyncio and httptools document.
    """

    # In the order of their last progress. Sending part of a request, which could go on, is none.
    _open: ClassVar[dict["Connection", None]] = {}

    def __init__(self, **options: Any) -> None:
        options["app_state"] = {"connection": self}
        super().__init__(**options)
        # Whether the site is working on its request.
        self.is_running = False
        # None while a body is arriving.
        self._head_bytes: int | None = 0
        self._is_refused = False

    @property
    def is_open(self) -> bool:
        return self in self._open

    def note_progress(self) -> None:
        if self.is_open:
            self._open[self] = self._open.pop(self)

    def abort(self) -> None:
        self._open.pop(self, None)
        self.transport.abort()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _HeadWithBody(transport)))
        if len(self._open) >= _MOST:
            next((other for other in self._open if not other.is_running), self).abort()
        self._open[self] = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._open.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # In pieces, so that no head is parsed far beyond the limit.
        for at in range(0, len(data), _PIECE_BYTES):
            if self._is_refused or self.transport.is_closing():
                return
            piece = data[at : at + _PIECE_BYTES]
            if self._head_bytes is not None:
                self._head_bytes += len(piece)
            if (self._head_bytes or 0) < _HEAD_BYTES:
                super().data_received(piece)
            else:
                self._refuse()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _refuse(self) -> None:
        # Closing with the rest unread would reset the connection, and lose the answer.
        self._is_refused = True
        self.transport.write(_TOO_LONG)
        self.transport.write_eof()
        asyncio.get_running_loop().call_later(1, self.transport.close)
