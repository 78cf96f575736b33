"""Worker processes under gunicorn. They are forked from the loaded site, and share its memory."""

import os
import signal
import socket
from collections.abc import Callable
from pathlib import Path

from gunicorn.app.base import BaseApplication
from gunicorn.workers.base import Worker

# Given the listener, and a question to ask every second.
Work = Callable[[socket.socket, Callable[[], bool]], None]

# Each worker touches a file every second, which should not wear an SD card.
_IN_MEMORY = Path("/dev/shm")
_HUNG_SECONDS = 120
_STOPPING_SECONDS = 10


class Workers(BaseApplication):  # type: ignore[misc]
    """One that dies or hangs is replaced, and none outlives its parent."""

    def __init__(self, listener: socket.socket, work: Work, count: int) -> None:
        self._listener, self._work, self._count = listener, work, count
        super().__init__()

    def load_config(self) -> None:
        on_hang_up = signal.getsignal(signal.SIGHUP)
        settings = {
            "bind": f"fd://{self._listener.detach()}",
            "workers": self._count,
            "worker_class": _Worker,
            "worker_tmp_dir": str(_IN_MEMORY) if os.access(_IN_MEMORY, os.W_OK) else None,
            "timeout": _HUNG_SECONDS,
            "graceful_timeout": _STOPPING_SECONDS,
            "loglevel": "warning",
            "control_socket_disable": True,
            # Closing the terminal stops the server, where gunicorn would only reload it.
            "when_ready": lambda _: signal.signal(signal.SIGHUP, on_hang_up),
        }
        for name, value in settings.items():
            self.cfg.set(name, value)

    def load(self) -> Work:
        return self._work


class _Worker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        self.app.wsgi()(self.sockets[0].sock, self._goes_on)
        if self._goes_on():
            # It has retired. Python's clean-up would first copy every page that it shares.
            os._exit(0)

    def handle_quit(self, *_: object) -> None:
        """Ctrl+C, too, lets running requests finish."""
        self.alive = False

    def _goes_on(self) -> bool:
        self.notify()
        return bool(self.alive and os.getppid() == self.ppid)
