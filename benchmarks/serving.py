"""Tracked pages with suggestions, beside `kiwix-serve` sending the same articles bare.

Simulated readers, each with a cookie and a keep-alive connection, go from one page to another as
fast as they are answered: over the whole library, all on the same forty articles, and asking real
questions, none of them twice. They accept gzip, as browsers do. The servers take turns within
every round, on the same pages.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import quote_plus

from app.core.database import Database
from benchmarks.kiwix import kiwix_serving, pack
from benchmarks.processes import SHARED_DATA
from benchmarks.serving_tools import Browser, Server, ratio, scratch_site, serving
from recommender.library import Library
from recommender.titles import article_path

PAGES_IN_A_VISIT = 40
_QUESTIONS = SHARED_DATA / "questions" / "schools.jsonl"


class Round(NamedTuple):
    pages_a_second: float
    cpu_seconds_a_page: float
    bytes_a_page: float
    panels: int


def visit(server: Server, pages: list[str]) -> tuple[int, int]:
    """Each is an article's path or a question. Says how many had suggestions, and their bytes."""
    paths = [
        server.prefix + page if page.startswith("/") else server.search + quote_plus(page)
        for page in pages
    ]
    browser = Browser()
    with closing(server.connect()) as connection:
        panels = sum(
            b'class="because"' in browser.get(connection, path, previous)
            for previous, path in zip(["/", *paths], paths, strict=False)
        )
    return panels, browser.received


def article_paths(library: Library) -> list[str]:
    articles = library.query("SELECT title FROM articles WHERE NOT is_disambiguation")
    return [article_path(title) for (title,) in articles]


def read_at_once(server: Server, visits: list[list[str]], readers: int) -> Round:
    cpu, start = server.cpu_seconds(), time.perf_counter()
    with ThreadPoolExecutor(readers) as pool:
        panels, sizes = zip(*pool.map(partial(visit, server), visits), strict=True)
    pages = sum(map(len, visits))
    seconds = time.perf_counter() - start
    cpu = server.cpu_seconds() - cpu
    return Round(pages / seconds, cpu / pages, sum(sizes) / pages, sum(panels))


def report(case: str, ours: list[Round], peer: list[Round]) -> None:
    print(case)
    rates, sizes = [], []
    for name, results in (("Wikitrail", ours), ("kiwix-serve", peer)):
        rate, cpu, size, _ = map(list, zip(*results, strict=True))
        print(
            f"  {name:12} {median(rate):6.0f} pages/s {1000 * median(cpu):6.2f} ms of CPU"
            f" and {median(size):6.0f} bytes a page"
        )
        rates.append(rate)
        sizes.append(size)
    print(f"  Rate against kiwix-serve   {ratio(*rates)}")
    print(f"  Bytes against kiwix-serve  {ratio(*sizes)}")


def compare(data_dir: Path, zim: Path | None, readers: int, rounds: int) -> None:
    rng, library = random.Random(0), Library.open(data_dir)
    paths = article_paths(library)
    forty = rng.sample(paths, PAGES_IN_A_VISIT)
    # Both servers remember their latest searches, so each is asked once.
    unasked = [json.loads(line)["question"] for line in _QUESTIONS.read_bytes().splitlines()]
    rng.shuffle(unasked)
    each = len(unasked) // (1 + rounds) // readers
    cases = {
        "Random articles": lambda: rng.sample(paths, PAGES_IN_A_VISIT),
        "A class on forty": lambda: rng.sample(forty, PAGES_IN_A_VISIT),
        "Questions": lambda: [unasked.pop() for _ in range(each)],
    }
    results: dict[tuple[str, Server], list[Round]] = defaultdict(list)
    asked: Counter[str] = Counter()
    with scratch_site(data_dir) as site:
        zim = zim or site / "peer.zim"
        if not zim.exists():
            pack(library, zim)
        with serving(site) as ours, kiwix_serving(zim) as peer:
            for case, _ in product(cases, range(1 + rounds)):
                visits = [cases[case]() for _ in range(readers * (1 if case == "Questions" else 2))]
                asked["search" if case == "Questions" else "view"] += sum(map(len, visits))
                for server in rng.sample([ours, peer], 2):
                    results[case, server].append(read_at_once(server, visits, readers))
        sql = "SELECT kind, count(*) FROM events WHERE kind IN ('view', 'search') GROUP BY kind"
        stored = dict(Database(site).query(sql))
    panels = sum(result.panels for case in cases for result in results[case, ours])
    if stored != asked or panels < 0.99 * asked["view"]:
        raise SystemExit(f"{dict(asked)} left {stored}, and had {panels} panels.")
    print(f"{readers} readers at once, medians of {rounds} rounds")
    for case in cases:
        # The first round only warms the servers up.
        report(case, results[case, ours][1:], results[case, peer][1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a folder with a library")
    parser.add_argument("--zim", type=Path, help="where to keep the packed library between runs")
    parser.add_argument("--readers", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    compare(options.data, options.zim, options.readers, options.rounds)


if __name__ == "__main__":
    main()
