"""Pupils who save their work to a real server, which is killed while it writes."""

import json
import os
import random
import re
import resource
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode

from app.cli import wikitrail
from app.core.locks import is_locked
from app.core.settings import Settings
from app.core.store_files import FILE_NAME, LOCK_NAME, check_sound, inspecting
from app.factory import create_app
from app.lessons.plans import TRUE_OR_FALSE, Question
from app.lessons.seats import find_seat
from app.notebook.saving import notebook_key
from app.notebook.store import Notebook
from tests.app.browser import Browser
from tests.app.school import database_of, make_lesson, sign_in

# The answers to the test spell a number in binary, so that every save can be told apart.
BITS = 20


def essay(number):
    return f"Draft {number}. " * 500 if number else ""


class Pupil:
    """Counts the saves that the server has acknowledged."""

    def __init__(self, app, lesson, name):
        browser = Browser(app)
        page = browser.open(f"/join?code={lesson.code}").press(name)
        inputs = (node.attributes for node in page.html.css("main form [type=hidden]"))
        self.form = {field["name"]: field["value"] for field in inputs}
        self.cookie = f"wikitrail={browser.client.get_cookie('wikitrail').value}"
        self.answers = self.essays = self.quotations = 0
        with app.app_context():
            seat = find_seat(database_of(app), int(self.form["seat"]))
            self.notebook_key = notebook_key(Notebook(seat.pupil.id, seat.id))

    @property
    def told(self):
        return self.answers, self.essays, self.quotations

    def ask(self, port, address, accept="application/json", **fields):
        headers = {"Cookie": self.cookie, "Accept": accept, "User-Agent": "Mozilla/5.0 Firefox/140"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = urlencode(self.form | fields) if fields else None
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("POST" if fields else "GET", address, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def save_answers(self, port):
        choices = {f"q{bit}": (self.answers + 1) >> bit & 1 for bit in range(BITS)}
        status, _ = self.ask(port, "/lesson/answers/pretest", **choices)
        self.answers += status == 200
        return status

    def save_essay(self, port):
        text = essay(self.essays + 1)
        status, body = self.ask(port, "/lesson/writing/essay", text=text, revision=self.essays)
        if status == 200:
            self.essays = json.loads(body)["revision"]
        return status

    def save_quotation(self, port):
        """Keeps one passage and removes it, by turns."""
        number = self.quotations + 1
        fields = {"key": self.notebook_key, "book": "main", "title": "Mars", "text": "It is red."}
        fields |= {"sequence": number, "removed": "" if number % 2 else "1"}
        status, _ = self.ask(port, "/lesson/quotations", **fields)
        self.quotations += status == 200
        return status

    def stored(self, connection):
        seat = [self.form["seat"]]
        [(answers,)] = connection.execute(
            "SELECT total(choice << question) FROM late_answers WHERE seat = ?", seat
        )
        rows = connection.execute("SELECT revision, text FROM writings WHERE seat = ?", seat)
        essays, text = rows.fetchone() or (0, "")
        assert text == essay(essays)
        rows = connection.execute("SELECT sequence, text FROM quotations WHERE seat = ?", seat)
        quotations, text = rows.fetchone() or (0, None)
        assert text == ("It is red." if quotations % 2 else None)
        return int(answers), essays, quotations


def seat_pupils(data_dir):
    """They have reached the essay, so their answers to the test are kept as late."""
    app, names = create_app(Settings(data_dir)), ("Otter", "Heron", "Badger")
    test = tuple(Question(f"Bit {bit}?", TRUE_OR_FALSE, 0) for bit in range(BITS))
    plan = {"topic": ("Earth",), "test": test, "has_pretest": True, "has_essay": True}
    lesson = make_lesson(app, sign_in(app, Browser(app)), names, **plan)
    database = database_of(app)
    database.execute("UPDATE studies SET phase = 'pretest'")
    pupils = [Pupil(app, lesson, name) for name in names]
    database.execute("UPDATE studies SET phase = 'essay'")
    database.disconnect()
    return pupils


@contextmanager
def serving(data_dir, largest_file=resource.RLIM_INFINITY, beside=None):
    """`wikitrail serve` and `beside(data_dir)`, in a process group that gets SIGKILL at the end."""
    reading, writing = os.pipe()
    if (leader := os.fork()) == 0:
        try:
            os.setsid()
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))
            sys.stderr = os.fdopen(writing, "w", buffering=1)
            if beside and os.fork() == 0:
                beside(data_dir)
            wikitrail(["serve", "--host", "127.0.0.1", "--port", "0", "--data", str(data_dir)])
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as messages:
        try:
            ports = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in messages)
            yield leader, int(next(filter(None, ports))[1])
        finally:
            os.killpg(leader, signal.SIGKILL)
            os.waitpid(leader, 0)
            # The pipe closes when the last worker has gone.
            messages.read()


def keep_saving(pupil, port, has_saved):
    with suppress(OSError, HTTPException):
        while True:
            assert (pupil.save_answers(port), pupil.save_essay(port)) == (200, 200)
            assert pupil.save_quotation(port) == 200
            has_saved.set()


@dataclass
class Tally:
    acknowledged: int = 0
    lost: int = 0
    # A save may reach the disk, and the kill come before its answer is sent.
    kept_unanswered: int = 0


def kill_during_saves(data_dir, pupils, kills, longest_wait=0.03, beside=None):
    """Start the server, kill it and compare the store with what each pupil was told, many times."""
    rng, tally = random.Random(0), Tally()
    for _ in range(kills):
        has_saved = threading.Event()
        tally.acknowledged -= sum(sum(pupil.told) for pupil in pupils)
        with (
            ThreadPoolExecutor(len(pupils)) as pool,
            serving(data_dir, beside=beside) as (leader, port),
        ):
            savers = [pool.submit(keep_saving, pupil, port, has_saved) for pupil in pupils]
            assert has_saved.wait(30)
            time.sleep(rng.uniform(0, longest_wait))
            stop_in_a_write(leader, data_dir / LOCK_NAME, rng)
        for saver in savers:
            saver.result()
        with inspecting(data_dir / FILE_NAME) as connection:
            check_sound(connection)
            for pupil in pupils:
                stored = pupil.stored(connection)
                ahead = [kept - told for kept, told in zip(stored, pupil.told, strict=True)]
                assert max(ahead) <= 1
                tally.acknowledged += sum(pupil.told)
                tally.lost -= sum(min(each, 0) for each in ahead)
                tally.kept_unanswered += ahead.count(1)
                pupil.answers, pupil.essays, pupil.quotations = stored
    return tally


def stop_in_a_write(leader, lock, rng):
    """Freeze the server at random moments, until one finds it holding the write lock."""
    for _ in range(10_000):
        os.killpg(leader, signal.SIGSTOP)
        # The signal takes a moment to reach every thread.
        time.sleep(0.001)
        if is_locked(lock):
            return
        os.killpg(leader, signal.SIGCONT)
        time.sleep(rng.uniform(0, 0.002))
    raise AssertionError("The server has stopped writing.")
