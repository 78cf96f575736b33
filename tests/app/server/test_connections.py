"""One process's serving, with small applications in place of the site."""

import multiprocessing
import os
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from werkzeug import Request, Response

from app.core.limits import ADDRESS_BYTES, LARGEST_BODY_BYTES
from app.server import CAN_FORK, serve_on
from app.server.gateway import TakingTurns

HALF_SENT = [b"", b"GET / HTTP/1.1\r\nHo", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf"]


@contextmanager
def serving(view):
    """Gives a function that opens a connection."""
    if not CAN_FORK:
        pytest.skip("The server is started by forking.")
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        context = multiprocessing.get_context("fork")
        server = context.Process(target=serve_on, args=[Request.application(view), listener])
        server.start()
        stack.callback(server.kill)

        def connect():
            connection = HTTPConnection(*listener.getsockname(), timeout=20)
            connection.connect()
            return stack.enter_context(closing(connection))

        yield connect


def ask(connection, method="GET", path="/", body=None, **headers):
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def echo(request):
    if (request.content_length or 0) > LARGEST_BODY_BYTES:
        return Response("too much", 413)
    return Response(request.get_data() or "ok")


def test_a_slow_request_does_not_hold_up_the_next():
    started, overtaken, in_turn = threading.Event(), threading.Event(), TakingTurns()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(in_turn, lambda: started.set() or overtaken.wait(20))
        started.wait()
        in_turn(overtaken.set)
        assert slow.result()


def test_a_failed_request_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr("app.server.gateway._TURN_SECONDS", 20)
    in_turn = TakingTurns()
    with pytest.raises(KeyError):
        in_turn({}.pop, "answer")
    with ThreadPoolExecutor() as pool:
        assert pool.submit(in_turn, str.upper, "ok").result(10) == "OK"


@pytest.mark.parametrize("path", ["/wiki/", "/media/"])
def test_the_site_gets_the_request_as_sent_but_not_the_readers_address(path):
    def view(request):
        seen = [request.path, request.args["q"], request.remote_addr, request.headers.get("X-Via")]
        return Response(repr(seen))

    with serving(view) as connect:
        _, seen = ask(connect(), path=f"{path}%C3%89%2F%25?q=%C3%A9+1", X_Via="forged")
    assert seen.decode() == repr([f"{path}É/%", "é 1", None, None])


def test_bodies_arrive_whole_with_or_without_a_length():
    body = os.urandom(LARGEST_BODY_BYTES)
    with serving(echo) as connect:
        connection = connect()
        for sent in (body, iter([body[:9], body[9:]]), body):
            assert ask(connection, "POST", body=sent) == (200, body)


def test_a_browser_that_sends_too_much_still_reads_the_refusal():
    body = bytes(10 * LARGEST_BODY_BYTES)
    with serving(echo) as connect:
        for sent in (body, iter([body])):
            assert ask(connect(), "POST", body=sent) == (413, b"too much")
        status, reason = ask(connect(), Cookie="x" * 40 * ADDRESS_BYTES)
    assert status == 431
    assert b"too long" in reason


def test_an_answer_larger_than_every_buffer_arrives_whole():
    pieces = [bytes([number]) * 2**20 for number in range(40)]
    with serving(lambda _: Response(iter(pieces))) as connect:
        connection = connect()
        for _ in range(2):
            assert ask(connection) == (200, b"".join(pieces))


@pytest.mark.parametrize("sent", HALF_SENT)
def test_unfinished_requests_make_way_but_a_running_one_is_kept(monkeypatch, capfd, sent):
    monkeypatch.setattr("app.server.connections._MOST", 10)
    started, may_end = multiprocessing.Event(), multiprocessing.Event()

    def view(request):
        if request.path == "/slow":
            started.set()
            may_end.wait(20)
        return echo(request)

    with serving(view) as connect:
        (slow := connect()).request("GET", "/slow")
        assert started.wait(20)
        stalled = [connect().sock for _ in range(30)]
        for connection in stalled:
            with suppress(ConnectionError):
                connection.sendall(sent)
        assert ask(connect()) == (200, b"ok")
        with suppress(ConnectionResetError):
            assert stalled[0].recv(1) == b""
        may_end.set()
        assert slow.getresponse().read() == b"ok"
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("ending", ["closed", "timed out"])
def test_stalled_downloads_hold_no_thread_and_little_memory_and_are_let_go(monkeypatch, ending):
    monkeypatch.setattr("app.server.gateway.IDLE_SECONDS", 100 if ending == "closed" else 0.5)
    made, ended = multiprocessing.Value("q"), multiprocessing.Semaphore(0)

    def endless():
        try:
            while True:
                made.value += 2**16
                yield bytes(2**16)
        finally:
            ended.release()

    with serving(lambda it: Response(endless()) if it.path == "/endless" else echo(it)) as connect:
        players = [connect() for _ in range(8)]
        for player in players:
            # The second request waits behind the first.
            player.sock.sendall(b"GET /endless HTTP/1.1\r\n\r\nGET / HTTP/1.1\r\n\r\n")
            player.sock.recv(1)
        time.sleep(0.2)
        assert ask(connect()) == (200, b"ok")
        for player in players * (ending == "closed"):
            player.close()
        assert all(ended.acquire(timeout=20) for _ in players)
    # The system's own buffers take a few megabytes of each.
    assert made.value < len(players) * 16 * 2**20
