"""What each kind of request costs from a larger library, against a smaller one in the same run.

One tracked reader asks each server, one request at a time. Titles and queries are drawn at random
from the server's own library, and never repeated on purpose, so that caches flatter neither.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from benchmarks.serving_tools import Browser, ratio, scratch_site, serving
from recommender.library import Library
from recommender.titles import article_path

REQUESTS = 30


class Addresses:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._rng = random.Random(0)

    def kinds(self) -> dict[str, Callable[[], str]]:
        return {
            "Article": lambda: article_path(self._title()),
            "Search for a title": lambda: f"/search?q={quote(self._title().lower())}",
            "Search for words": lambda: f"/search?q={quote(self._words())}",
            "Misspelt search": lambda: f"/search?q={quote(self._misspelt())}",
            "Completions": lambda: f"/api/v1/completions?q={quote(self._beginning())}",
            "Home page": lambda: "/",
            "Subject page": self._subject_page,
        }

    def _title(self) -> str:
        return self._library.random_article(self._rng).title

    def _words(self) -> str:
        words = self._library.prose(self._library.random_article(self._rng).id).split()
        words = words or self._title().split()
        start = self._rng.randrange(len(words))
        return " ".join(words[start : start + 4])[:100]

    def _misspelt(self) -> str:
        title = self._title().lower()
        at = self._rng.randrange(len(title))
        return title[:at] + self._rng.choice("aeiou") + title[at + 1 :]

    def _beginning(self) -> str:
        return self._title()[: self._rng.randint(2, 6)]

    def _subject_page(self) -> str:
        subject = self._rng.choice(self._library.subjects())
        return f"/subjects/{subject.id}?page={self._rng.randint(1, subject.size // 60 or 1)}"


def seconds_each(browser: Browser, connection: HTTPConnection, paths: list[str]) -> float:
    start = time.perf_counter()
    for path in paths:
        browser.get(connection, path)
    return (time.perf_counter() - start) / len(paths)


def measure(folders: list[Path], rounds: int) -> dict[str, list[list[float]]]:
    """For each kind of request and each folder, the seconds in each round."""
    seconds: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in folders])
    kinds = [Addresses(Library.open(folder)).kinds() for folder in folders]
    with ExitStack() as stack:
        sites = [stack.enter_context(scratch_site(folder)) for folder in folders]
        servers = [stack.enter_context(serving(site)) for site in sites]
        connections = [stack.enter_context(closing(server.connect())) for server in servers]
        for _ in range(1 + rounds):
            browsers = [Browser() for _ in folders]
            for kind in kinds[0]:
                for at, connection in enumerate(connections):
                    paths = [kinds[at][kind]() for _ in range(REQUESTS)]
                    seconds[kind][at].append(seconds_each(browsers[at], connection, paths))
    # The first round only warms the servers up.
    return {kind: [times[1:] for times in by_folder] for kind, by_folder in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("smaller", type=Path, help="a folder with a library")
    parser.add_argument("larger", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    seconds = measure([options.smaller, *options.larger], options.rounds)
    for at, folder in enumerate(options.larger, start=1):
        sizes = len(Library.open(folder)), len(Library.open(options.smaller))
        print("{:,} articles against {:,}".format(*sizes))
        for kind, times in seconds.items():
            small, large = (1000 * statistics.median(times[which]) for which in (0, at))
            print(f"  {kind:20} {large:6.2f} ms, {small:6.2f} ms  {ratio(times[at], times[0])}")


if __name__ == "__main__":
    main()
