"""The same site under `wikitrail serve`, gunicorn's own workers and granian.

Each has four workers, as on a Raspberry Pi. Readers fetch random articles as in `serving`. Then
connections stall half-way through a request, as on weak Wi-Fi, until a reader is kept waiting.
"""

import argparse
import random
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from benchmarks.serving import PAGES_IN_A_VISIT, article_paths, read_at_once
from benchmarks.serving_tools import HOST, Server, ratio, scratch_site, serving, wsgi_serving
from recommender.library import Library

_OURS = "wikitrail serve"
_GUNICORN = "gunicorn --preload --workers 4 --bind {address}"
_GRANIAN = "granian --interface wsgi --workers 4 --host {host} --port {port}"
_OTHERS = {
    "gunicorn, sync": _GUNICORN,
    "gunicorn, 4 threads": f"{_GUNICORN} --threads 4",
    "granian, 1 thread": f"{_GRANIAN} --blocking-threads 1",
    "granian, 4 threads": f"{_GRANIAN} --blocking-threads 4",
}
_READERS = 8
_STALLS = (4, 16, 64, 1000, 4000)
_HALF_SENT = (
    b"POST /moves HTTP/1.1\r\nHost: box\r\nContent-Length: 99\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\ntitle="
)


def stalls_borne(server: Server, path: str) -> int:
    """The most of `_STALLS` under which ten readers in a row get a page within two seconds."""
    borne = 0
    with ExitStack() as stalled:
        for count in _STALLS:
            try:
                for _ in range(count - borne):
                    connection = socket.create_connection((HOST, server.port), timeout=2)
                    stalled.enter_context(connection).sendall(_HALF_SENT)
                time.sleep(0.5)
                for _ in range(10):
                    with closing(HTTPConnection(HOST, server.port, timeout=2)) as reader:
                        reader.request("GET", path)
                        if reader.getresponse().status != 200:
                            return borne
            except OSError:
                return borne
            borne = count
    return borne


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with a library")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    rng, paths = random.Random(0), article_paths(Library.open(options.data))
    with ExitStack() as stack:
        sites = [stack.enter_context(scratch_site(options.data)) for _ in range(1 + len(_OTHERS))]
        servers = {_OURS: stack.enter_context(serving(sites.pop(), "--workers", "4"))}
        for name, command in _OTHERS.items():
            servers[name] = stack.enter_context(wsgi_serving(sites.pop(), command))
        rates: dict[str, list[float]] = {name: [] for name in servers}
        for _ in range(1 + options.rounds):
            visits = [rng.sample(paths, PAGES_IN_A_VISIT) for _ in range(2 * _READERS)]
            for name in rng.sample(list(servers), len(servers)):
                rates[name].append(read_at_once(servers[name], visits, _READERS).pages_a_second)
        for name, server in servers.items():
            # The first round only warms the servers up.
            own, ours = rates[name][1:], rates[_OURS][1:]
            print(
                f"{name:20} {median(own):4.0f} pages/s, {ratio(own, ours)};"
                f" {server.megabytes()[0]:.0f} MB; bears {stalls_borne(server, paths[0])} stalls"
            )


if __name__ == "__main__":
    main()
