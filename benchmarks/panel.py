"""What the panel costs: a tracked article page with it, without it, and after a very long trail.

Simulated readers follow random links. Each timed request is a reader's 20th or 1,000th distinct
page, and is then taken out of the store again, so trails never grow. All three cases ask for the
same articles, one request at a time, and take turns within every round.
"""

import argparse
import random
import re
import statistics
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import unquote

from app.core.database import Database
from app.tracking.events import Arrival, View
from app.tracking.store import Activity
from benchmarks.serving_tools import Browser, ratio, scratch_site, serving
from recommender.graph.navigation import walk
from recommender.library import Library
from recommender.ranking.methods import DEFAULT_METHOD, METHODS, NO_SUGGESTIONS
from recommender.titles import ARTICLE_PATH, Title, article_path

SHORT, LONG = 20, 1000
READERS = 20
ROUNDS = 30

_LINK = re.compile(f'<a href="{ARTICLE_PATH}([^"#]+)')


@dataclass(frozen=True)
class Reader:
    browser: Browser
    previous: Title
    following: Title


@dataclass(frozen=True)
class Case:
    name: str
    server: HTTPConnection
    readers: list[Reader]
    has_panel: bool


def random_trails(library: Library, rng: random.Random) -> list[list[Title]]:
    """Walks that never return to a page, and jump anywhere from a dead end."""
    ids = [article for article in range(len(library)) if library.indices.suggestible[article]]
    titles = [card.title for article in ids for card in library.cards([article])]
    if len(titles) < LONG:
        raise SystemExit(f"The library needs at least {LONG:,} articles that can be suggested.")

    @cache
    def links(title: Title) -> set[Title]:
        paths = _LINK.findall(library.article(library.require(title).id).html)
        return {unquote(path).replace("_", " ") for path in paths}

    def wander() -> list[Title]:
        trail, unread = [rng.choice(titles)], set(titles)
        while len(trail) < LONG:
            unread.remove(trail[-1])
            trail.append(rng.choice(sorted(links(trail[-1]) & unread or unread)))
        return trail

    return [wander() for _ in range(READERS)]


def reader_before_last_page(
    trail: list[Title], server: HTTPConnection, database: Database
) -> Reader:
    """The first page earns a cookie; the others go straight into the store, which is quicker."""
    browser = Browser()
    browser.get(server, article_path(trail[0]))
    (name,) = database.connection.execute("SELECT reader FROM visits ORDER BY id DESC").fetchone()
    views = [View("", move.title, Arrival.LINK, move.source, 0) for move in walk(trail)[1:-1]]
    Activity(database).record(name, views)
    return Reader(browser, *trail[-2:])


def seconds_per_page(case: Case, database: Database) -> float:
    (mark,) = database.connection.execute("SELECT max(seq) FROM events").fetchone()
    start = time.perf_counter()
    pages = [
        reader.browser.get(
            case.server, article_path(reader.following), article_path(reader.previous)
        )
        for reader in case.readers
    ]
    seconds = time.perf_counter() - start
    with database.transaction() as connection:
        added = connection.execute(
            "DELETE FROM events WHERE seq > ? RETURNING kind, source", [mark]
        ).fetchall()
    edges = sum(kind == "view" and source is not None for kind, source in added)
    panels = sum(b'class="because"' in page for page in pages)
    if edges != len(pages) or panels != case.has_panel * len(pages):
        raise SystemExit(f"{case.name}: {len(pages)} pages had {edges} edges and {panels} panels.")
    return seconds / len(pages)


def measure(data_dir: Path, method: str) -> dict[str, list[float]]:
    rng = random.Random(0)
    trails = random_trails(Library.open(data_dir), rng)
    with (
        scratch_site(data_dir) as site,
        serving(site, method=NO_SUGGESTIONS) as plain_server,
        serving(site, method=method) as suggesting_server,
        closing(plain_server.connect()) as plain,
        closing(suggesting_server.connect()) as suggesting,
    ):
        database = Database(site)
        short = [reader_before_last_page(trail[-SHORT:], plain, database) for trail in trails]
        long = [reader_before_last_page(trail, plain, database) for trail in trails]
        cases = [
            Case(f"No panel, {SHORT} pages", plain, short, has_panel=False),
            Case(f"Panel, {SHORT} pages", suggesting, short, has_panel=True),
            Case(f"Panel, {LONG:,} pages", suggesting, long, has_panel=True),
        ]
        rounds: dict[str, list[float]] = {case.name: [] for case in cases}
        for _ in range(1 + ROUNDS):
            for case in rng.sample(cases, len(cases)):
                rounds[case.name].append(seconds_per_page(case, database))
    # The first round only warms the servers up.
    return {name: seconds[1:] for name, seconds in rounds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with a library")
    parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)
    options = parser.parse_args()
    rounds = measure(options.data, options.method)
    print(f"Method {options.method}, medians of {ROUNDS} rounds of {READERS} readers")
    for name, seconds in rounds.items():
        median = statistics.median(seconds)
        print(f"{name:20} {1000 * median:6.2f} ms {1 / median:6.0f} pages/s")
    plain, short, long = rounds.values()
    print(f"Rate with the panel, against without  {ratio(plain, short)}")
    print(f"Cost at {LONG:,} pages, against {SHORT}       {ratio(long, short)}")


if __name__ == "__main__":
    main()
