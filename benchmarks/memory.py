"""The server's memory once each of four workers has served every page, for `benchmarks.pages`."""

from contextlib import ExitStack
from http.client import HTTPConnection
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


def weigh_server(site: Path, tour: Tour) -> str:
    _stop_training(site)
    with serving(site, "--workers", str(WORKERS)) as server:
        at_first, _ = server.megabytes()
        stops = [stop for number in range(ROUNDS) for stop in tour.stops(number)]
        untoured = {process.pid for process in server.processes()}
        for _ in range(WORKERS):
            worker, connection = _reach(server, untoured)
            untoured.remove(worker)
            for stop in stops:
                if connection.sock is None:
                    _, connection = _reach(server, {worker})
                connection.request(stop.method, stop.path, stop.body, stop.headers)
                response = connection.getresponse()
                response.read()
                stop.check(response.status)
            connection.close()
        return f"{server.megabytes()[0]:.0f} MB, from {at_first:.0f} MB at the start"


def _stop_training(site: Path) -> None:
    """A job is a process of its own, and the server does not begin a stopped one again."""
    database = Database(site)
    Retraining(database).do_round()
    JobQueue(database).cancel(JOB)


def _reach(server: Server, workers: set[int]) -> tuple[int, HTTPConnection]:
    """One of these workers, and a connection to it."""
    with ExitStack() as others:
        for _ in range(_MOST_TRIES):
            connection = server.connect()
            Browser().get(connection, "/healthz")
            port = connection.sock.getsockname()[1]
            for process in server.processes():
                peers = {each.raddr.port for each in process.net_connections() if each.raddr}
                if port in peers and process.pid in workers:
                    return process.pid, connection
            others.callback(connection.close)
    raise SystemExit("A worker could not be reached.")
