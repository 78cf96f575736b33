"""The server's memory once each of four workers has served every page, for `benchmarks.pages`."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from http.client import HTTPConnection
from itertools import product
from operator import eq
from pathlib import Path

from app.core.database import Database
from app.core.jobs import JobQueue
from app.estimates import JOB
from app.estimates.retraining import Retraining
from benchmarks.serving_tools import Browser, Server, serving
from benchmarks.tour import Tour

WORKERS = 4
ROUNDS = 2
_MOST_TRIES = 500
_QUIET_SECONDS = 5


def weigh_server(site: Path, tour: Tour) -> str:
    _stop_training(site)
    stops = [stop for number in range(ROUNDS) for stop in tour.stops(number)]
    teachers = [stop for stop in stops if stop.name.startswith("teacher")]
    parts = {"pupils' pages": [s for s in stops if s not in teachers], "teachers' too": teachers}
    with serving(site, "--workers", str(WORKERS)) as server:
        connections: dict[int, HTTPConnection] = {}
        while len(connections) < WORKERS:
            connections.update([_reach(server, lambda pid: pid not in connections)])
        figures = {"at the start": server.megabytes()[0]}
        for name, part in parts.items():
            for stop, worker in product(part, connections):
                if connections[worker].sock is None:
                    _, connections[worker] = _reach(server, partial(eq, worker))
                connections[worker].request(stop.method, stop.path, stop.body, stop.headers)
                response = connections[worker].getresponse()
                response.read()
                stop.check(response.status)
            figures[f"after {name}"] = server.megabytes()[0]
        for connection in connections.values():
            connection.close()
        time.sleep(_QUIET_SECONDS)
        figures["once the browsers have left"] = server.megabytes()[0]
    return ", ".join(f"{megabytes:.0f} MB {when}" for when, megabytes in figures.items())


def _stop_training(site: Path) -> None:
    """A job is a process of its own, and the server does not begin a stopped one again."""
    database = Database(site)
    Retraining(database).do_round()
    JobQueue(database).cancel(JOB)


def _reach(server: Server, is_wanted: Callable[[int], bool]) -> tuple[int, HTTPConnection]:
    """A worker whose process ID is wanted, and a connection to it."""
    with ExitStack() as others:
        for _ in range(_MOST_TRIES):
            connection = server.connect()
            Browser().get(connection, "/healthz")
            port = connection.sock.getsockname()[1]
            for process in server.processes():
                peers = {each.raddr.port for each in process.net_connections() if each.raddr}
                if port in peers and is_wanted(process.pid):
                    return process.pid, connection
            others.callback(connection.close)
    raise SystemExit("A worker could not be reached.")
