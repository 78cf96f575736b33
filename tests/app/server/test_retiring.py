"""A real server on loopback, whose workers are overgrown as soon as they have answered."""

import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux tells a process's size."
)

SERVER = """
import atexit, os, socket, sys, time
from app import server
from app.server import retiring

def site(environ, start):
    time.sleep(float(environ["QUERY_STRING"] or 0))
    body = b"%d" % os.getpid()
    start("200 OK", [("Content-Length", str(len(body)))])
    return [body]

retiring._SHORTEST_LIFE_SECONDS = retiring._LOOK_SECONDS = 0.05
retiring._WORKERS_BYTES = float(sys.argv[2])
server.STOPPING_SECONDS = 0.1
atexit.register(lambda: print(os.getpid(), flush=True))
server.run(socket.socket(fileno=int(sys.argv[1])), site, 1)
"""


@contextmanager
def port_of_server(most_bytes):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVER, str(listener.fileno()), str(most_bytes)]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.terminate()


def workers_met(port, most, address="/", pause=0.01):
    """Asks up to so many times, or until it has met three. It never tries a request again."""
    met = set()
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for _ in range(most):
            connection.request("POST", address, b"notes")
            met.add(int(connection.getresponse().read()))
            if len(met) == 3:
                break
            time.sleep(pause)
    return met


def test_an_overgrown_worker_is_replaced_and_no_request_is_lost():
    with port_of_server(1) as port, ThreadPoolExecutor() as pool:
        slow = pool.submit(workers_met, port, 1, "/?0.6")
        readers = list(pool.map(workers_met, [port] * 3, [2000] * 3))
        assert len(slow.result()) == 1
    assert [len(met) for met in readers] == [3, 3, 3]


def test_a_replaced_worker_skips_the_clean_up_that_would_enlarge_it(capfd):
    with port_of_server(1) as port:
        met = workers_met(port, 2000)
    cleaned_up = set(map(int, capfd.readouterr().out.split()))
    assert cleaned_up
    assert len(met - cleaned_up) >= 2


def test_a_worker_within_its_share_stays():
    with port_of_server(10**9) as port:
        assert len(workers_met(port, 10, pause=0.05)) == 1
