"""Simulated pupils join lessons, then read, search and autosave at once.

Afterwards the store must hold exactly what each was told had been done: every view and search in
order, and the last notes.
Without `--pause` they never rest, which shows the most that a server can answer.
"""

import argparse
import json
import random
import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from app.classes.store import add_class, add_pupil
from app.core.database import Database
from app.lessons import progress, work
from app.lessons.plans import Plan
from app.lessons.store import add_lesson, find_lesson
from benchmarks.serving_tools import Browser, Server, scratch_site, serving
from recommender.library import Library
from recommender.titles import Title, article_path

CLASS_SIZE = 30
# As often as a lesson's page asks for its state.
POLL_SECONDS = 5


@dataclass
class Pupil:
    id: int
    code: str
    browser: Browser = field(default_factory=Browser)
    # Each title read and query typed, in order.
    done: list[str] = field(default_factory=list)
    notes: str = ""
    waits: list[float] = field(default_factory=list)
    save_waits: list[float] = field(default_factory=list)

    def take_part(
        self, server: Server, titles: list[Title], seconds: float, pause: float = 0
    ) -> None:
        rng = random.Random(self.id)
        time.sleep(rng.uniform(0, pause))
        with closing(server.connect()) as connection:
            form = self._join(connection)
            get = partial(self._timed, self.browser.get, connection)
            save = partial(self._timed, self.browser.post, connection, "/lesson/writing/notes")
            previous, revision, deadline = None, 0, time.monotonic() + seconds
            for number, title in enumerate(rng.sample(titles, len(titles)), start=1):
                get(article_path(title), previous)
                previous = article_path(title)
                self.done.append(title)
                get("/lesson/state")
                if number % 3 == 1:
                    query = f"what is {title.lower()}"
                    get(f"/api/v1/completions?{urlencode({'q': title[:4]})}")
                    get(f"/search?{urlencode({'q': query})}", previous)
                    self.done.append(query)
                self.notes += f"I read about {title}. "
                revision = json.loads(save(text=self.notes, revision=revision, **form))["revision"]
                self.save_waits.append(self.waits[-1])
                for _ in range(round(rng.uniform(0.5, 1.5) * pause / POLL_SECONDS)):
                    connection.close()  # Unlike a browser, it would not survive the server's close.
                    time.sleep(POLL_SECONDS)
                    get("/lesson/state")
                if time.monotonic() > deadline:
                    return

    def is_stored(self, database: Database) -> bool:
        [(seat, reader)] = database.query("SELECT id, reader FROM seats WHERE pupil = ?", self.id)
        events = database.query(
            "SELECT coalesce(title, query) FROM events JOIN visits ON visits.id = visit"
            " WHERE visits.reader = ? AND kind IN ('view', 'search') ORDER BY seq",
            reader,
        )
        notes = work.draft_of(database, seat, "notes").text
        return ([event for (event,) in events], notes) == (self.done, self.notes)

    def _join(self, connection: HTTPConnection) -> dict[str, str]:
        """Gives the hidden fields that saving needs."""
        token = _field(self.browser.get(connection, f"/join?code={self.code}"), "csrf_token")
        self.browser.post(connection, "/join", code=self.code, pupil=self.id, csrf_token=token)
        page = self.browser.get(connection, "/lesson")
        return {"key": _field(page, "key")}

    def _timed(self, request: Callable[..., bytes], *arguments: Any, **form: Any) -> bytes:
        start = time.perf_counter()
        page = request(*arguments, **form)
        self.waits.append(time.perf_counter() - start)
        return page


def enrol(database: Database, count: int, topic: Title) -> list[Pupil]:
    """Classes of pupils with consent, each class in the reading step of a lesson."""
    pupils = []
    with database.transaction():
        teacher = database.insert("teachers", name="Simulated teacher", password_hash="")
        for first in range(0, count, CLASS_SIZE):
            group = add_class(database, teacher, f"Simulated class {first}")
            plan = Plan(title="Simulated lesson", topic=(topic,))
            lesson = find_lesson(database, add_lesson(database, group, plan))
            progress.advance(database, lesson)
            pupils += [
                Pupil(add_pupil(database, group, f"Pupil {n}", consent=True), lesson.code)
                for n in range(first, min(count, first + CLASS_SIZE))
            ]
    return pupils


def hold_lessons(
    site: Path, server: Server, count: int, seconds: float, pause: float = 0
) -> list[Pupil]:
    """Raises if any request fails."""
    rows = Library.open(site).query("SELECT title FROM articles WHERE NOT is_disambiguation")
    titles = [title for (title,) in random.Random(0).sample(rows, min(len(rows), 1000))]
    pupils = enrol(Database(site), count, titles[0])
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda pupil: pupil.take_part(server, titles, seconds, pause), pupils))
    return pupils


def _field(page: bytes, name: str) -> str:
    return re.search(f'name="{name}" value="([^"]+)"', page.decode())[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with a library")
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--pause", type=float, default=0, help="mean seconds on an article")
    parser.add_argument("--workers", default="4")
    options = parser.parse_args()
    with scratch_site(options.data) as site, serving(site, "--workers", options.workers) as server:
        began = time.perf_counter()
        pupils = hold_lessons(site, server, options.pupils, options.seconds, options.pause)
        seconds = time.perf_counter() - began
        memory, counted_in_each = server.megabytes()
        database = Database(site)
        if lost := sum(not pupil.is_stored(database) for pupil in pupils):
            raise SystemExit(f"The store differs from what {lost} pupils did.")
    waits = [wait for pupil in pupils for wait in pupil.waits]
    saves = [wait for pupil in pupils for wait in pupil.save_waits]
    print(
        f"{len(waits):,} requests, {len(waits) / seconds:.0f} a second, none failed; "
        f"all {sum(len(pupil.done) for pupil in pupils):,} views and searches stored\n"
        f"  waits: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s; "
        f"99 saves in 100 within {statistics.quantiles(saves, n=100)[-1]:.2f} s; "
        f"{memory:.0f} MB ({counted_in_each:.0f} MB with shared pages counted in each process)"
    )


if __name__ == "__main__":
    main()
