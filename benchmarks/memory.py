"""The server's memory while each of four workers serves every page, for `benchmarks.pages`."""

import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil

from app.core.database import Database
from app.core.jobs import JobQueue
from app.estimates import JOB
from app.estimates.retraining import Retraining
from benchmarks.serving_tools import Browser, Server, serving
from benchmarks.tour import Tour

WORKERS = 4
ROUNDS = 2
_PATIENCE_SECONDS = 150


def weigh_server(site: Path, tour: Tour) -> str:
    _stop_training(site)
    stops = [stop for number in range(ROUNDS) for stop in tour.stops(number)]
    teachers = [stop for stop in stops if stop.name.startswith("teacher")]
    parts = {"pupils' pages": [s for s in stops if s not in teachers], "teachers' pages": teachers}
    with serving(site, "--workers", str(WORKERS)) as server:
        connections: dict[int, HTTPConnection] = {}
        _connect_to_all(server, connections)
        figures = [f"{_megabytes(server):.0f} MB at the start"]
        for name, part in parts.items():
            sizes = []
            for stop in part:
                _connect_to_all(server, connections)
                for connection in connections.values():
                    connection.request(stop.method, stop.path, stop.body, stop.headers)
                    response = connection.getresponse()
                    response.read()
                    stop.check(response.status)
                sizes.append(_megabytes(server))
            figures.append(f"at most {max(sizes):.0f} (median {median(sizes):.0f}) during {name}")
        for connection in connections.values():
            connection.close()
    return ", ".join(figures)


def _megabytes(server: Server) -> float:
    while True:
        # A worker may give way to a fresh one while it is being weighed.
        with suppress(OSError, ValueError, psutil.Error):
            return server.megabytes()[0]
        psutil.Process(server.pid)


def _stop_training(site: Path) -> None:
    """A job is a process of its own, and the server does not begin a stopped one again."""
    database = Database(site)
    Retraining(database).do_round()
    JobQueue(database).cancel(JOB)


def _connect_to_all(server: Server, connections: dict[int, HTTPConnection]) -> None:
    """Keeps one to each worker, by its process ID, even as workers are replaced."""
    for closed in [worker for worker, each in connections.items() if each.sock is None]:
        del connections[closed]
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while len(connections) < WORKERS:
        if time.monotonic() > deadline:
            raise SystemExit("A worker could not be reached.")
        Browser().get(connection := server.connect(), "/healthz")
        worker = _worker_behind(server, connection)
        if worker is None or connections.setdefault(worker, connection) is not connection:
            connection.close()
            time.sleep(0.02)


def _worker_behind(server: Server, connection: HTTPConnection) -> int | None:
    for process in server.processes() if connection.sock else ():
        with suppress(psutil.Error):
            if connection.sock.getsockname() in [each.raddr for each in process.net_connections()]:
                return process.pid
    return None
