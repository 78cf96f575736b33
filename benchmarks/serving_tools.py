"""Starts the site on loopback, and reads from it as a browser does."""

import gzip
import os
import re
import socket
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil

from benchmarks.processes import WIKITRAIL
from recommender.ranking.methods import DEFAULT_METHOD

HOST = "127.0.0.1"
_PATIENCE_SECONDS = 60
_PROJECT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    # What comes before an article's path, and before a query.
    prefix: str = ""
    search: str = "/search?q="

    def connect(self) -> HTTPConnection:
        return HTTPConnection(HOST, self.port, timeout=_PATIENCE_SECONDS)

    def processes(self) -> list[psutil.Process]:
        parent = psutil.Process(self.pid)
        return [parent, *parent.children(recursive=True)]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def megabytes(self) -> tuple[float, float]:
        """Memory apart from mapped files: with shared pages counted once, and in every process."""
        pattern = re.compile(r"^(?:Pss_Anon|Anonymous): +(\d+) kB", re.MULTILINE)
        reports = [Path(f"/proc/{it.pid}/smaps_rollup").read_text() for it in self.processes()]
        once, each = zip(*(map(int, pattern.findall(report)) for report in reports), strict=True)
        return sum(once) * 1024 / 1e6, sum(each) * 1024 / 1e6


@contextmanager
def scratch_site(data_dir: Path) -> Iterator[Path]:
    """A data folder that shares the library of another, but none of its readers' activity."""
    with TemporaryDirectory() as folder:
        (Path(folder) / "library").symlink_to((data_dir / "library").resolve())
        yield Path(folder)


@contextmanager
def serving(data_dir: Path, *options: str, method: str = DEFAULT_METHOD) -> Iterator[Server]:
    """`wikitrail serve`, which stops when the block ends."""
    command = [str(WIKITRAIL), "serve", "--host", HOST, "--port", "0", *options]
    environment = _environment(data_dir, method)
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stderr.readline()
            if not (address := re.search(rf"http://{re.escape(HOST)}:(\d+)/", announcement)):
                raise RuntimeError(f"The server did not start. {announcement}")
            threading.Thread(target=_pass_on, args=[process.stderr], daemon=True).start()
            yield _ready(Server(process.pid, int(address[1])))
        finally:
            process.terminate()
            process.wait()


@contextmanager
def wsgi_serving(data_dir: Path, command: str) -> Iterator[Server]:
    """`wsgi:app` under another server, whose command has `{address}`, or `{host}` and `{port}`."""
    port = free_port()
    arguments = command.format(address=f"{HOST}:{port}", host=HOST, port=port).split()
    # Gunicorn's control socket would go in the home folder.
    environment = _environment(data_dir, DEFAULT_METHOD) | {"HOME": str(data_dir)}
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-m", *arguments, "wsgi:app"],
        env=environment,
        cwd=_PROJECT,
        stdout=quiet,
        stderr=quiet,
    ) as process:
        try:
            wait_for(port)
            yield _ready(Server(process.pid, port))
        finally:
            process.terminate()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


@dataclass
class Browser:
    """One reader's cookie, and how many bytes of pages have crossed the network to them."""

    cookie: str = ""
    received: int = 0

    def get(self, server: HTTPConnection, path: str, coming_from: str | None = None) -> bytes:
        referrer = f"http://{server.host}:{server.port}{coming_from}"
        return self._ask(server, "GET", path, {"Referer": referrer} if coming_from else {})

    def post(self, server: HTTPConnection, path: str, **form: object) -> bytes:
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept": "application/json",
        }
        return self._ask(server, "POST", path, headers, urlencode(form).encode())

    def _ask(
        self,
        server: HTTPConnection,
        method: str,
        path: str,
        headers: dict[str, str],
        body: bytes | None = None,
    ) -> bytes:
        usual = {"Cookie": self.cookie, "User-Agent": "Mozilla/5.0 Firefox/128.0"}
        usual["Accept-Encoding"] = "gzip, deflate"
        server.request(method, path, body, usual | headers)
        response = server.getresponse()
        page = response.read()
        if response.status != 200 and (method, response.status) != ("POST", 303):
            raise RuntimeError(f"{path} answered {response.status}.")
        for header in response.headers.get_all("Set-Cookie", ()):
            if header.startswith("wikitrail="):
                self.cookie = header.partition(";")[0]
        self.received += len(page)
        return gzip.decompress(page) if response.headers["Content-Encoding"] == "gzip" else page


def ratio(above: list[float], below: list[float]) -> str:
    low, median, high = statistics.quantiles(a / b for a, b in zip(above, below, strict=True))
    return f"{median:.2f}× (quartiles {low:.2f} to {high:.2f})"


def _environment(data_dir: Path, method: str) -> dict[str, str]:
    settings = {"DATA": str(data_dir), "METHOD": method, "URL_PREFIX": ""}
    return os.environ | {f"WIKITRAIL_{name}": value for name, value in settings.items()}


def _ready(server: Server) -> Server:
    with closing(server.connect()) as connection:
        Browser().get(connection, "/healthz")
    return server


def _pass_on(log: Iterable[str]) -> None:
    sys.stderr.writelines(line for line in log if "/teacher/setup" not in line)
