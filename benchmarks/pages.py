"""Times every page and the everyday commands in a simulated school, and weighs the server.

DATA holds the schools library as its main book, and other books beside it, one with pictures.
A school of the usual size and one of ten times that are each tried with one book and with all.
Times are the processor's. Under `--scratch`, the simulated year is kept for the next run.
"""

import argparse
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask

from app.books.catalogue import books_in, later_books_folder
from app.box.memory import prepare_to_fork
from app.box.site import prepare_process
from app.core.database import Database
from app.core.settings import Settings
from app.core.store_files import FILE_NAME
from app.factory import create_app
from benchmarks.commands import time_commands
from benchmarks.memory import weigh_server
from benchmarks.serving_tools import scratch_site
from benchmarks.simulated_school import USUAL_CLASSES, copy_class, simulate_class
from benchmarks.tour import Tour
from recommender.search.meaning import model_folder

ROUNDS = 4
PARTS = ("pages", "commands", "memory")

# By name, and then by school, the seconds of each round.
Times = dict[str, dict[str, list[float]]]


@contextmanager
def school(data_dir: Path, played: Path, classes: int, has_all_books: bool) -> Iterator[Path]:
    with scratch_site(data_dir) as site:
        shutil.copy(played / FILE_NAME, site)
        copy_class(site, classes)
        if has_all_books:
            later_books_folder(site).symlink_to(later_books_folder(data_dir).resolve())
        yield site


def _as_served(site: Path) -> Flask:
    prepare_to_fork(app := create_app(Settings(site)))
    return app


def time_pages(sites: Mapping[str, Path], tours: Mapping[str, Tour]) -> Times:
    """The schools take turns at each page, so that a busy machine slows them alike."""
    times: Times = defaultdict(lambda: defaultdict(list))
    clients = {name: tour.app.test_client(use_cookies=False) for name, tour in tours.items()}
    for number in range(ROUNDS):
        stops = [(stop, name) for name in sites for stop in tours[name].stops(number)]
        for stop, name in sorted(stops, key=lambda each: each[0].name):
            start = time.thread_time()
            response = clients[name].open(
                stop.path, method=stop.method, headers=stop.headers, data=stop.body, buffered=True
            )
            times[stop.name][name].append(time.thread_time() - start)
            stop.check(response.status_code)
    return times


def show(times: Times, schools: list[str]) -> None:
    """In ms, slowest first: the first round's slowest, then each school's median of the rest."""
    print("\t".join(["first", *schools, "× for the books", "× for the size"]))
    medians = {
        name: [statistics.median(each[s][1:]) if s in each else None for s in schools]
        for name, each in times.items()
    }
    for name, row in sorted(medians.items(), key=lambda each: -each[1][-1]):
        first = max(seconds[0] for seconds in times[name].values())
        cells = [f"{1000 * seconds:.0f}" if seconds else "" for seconds in (first, *row)]
        one_book, all_books, _, largest = row
        ratios = [f"{all_books / one_book:.1f}" if one_book else "", f"{largest / all_books:.1f}"]
        print("\t".join([*cells, *ratios, name]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--scratch", type=Path)
    parser.add_argument("--meaning", type=Path, help="a data folder with the sentence model")
    options = parser.parse_args()
    parts, books = [options.only] if options.only else PARTS, len(books_in(options.data))
    with ExitStack() as stack:
        played = options.scratch or Path(stack.enter_context(TemporaryDirectory()))
        if not (played / FILE_NAME).exists():
            played.mkdir(parents=True, exist_ok=True)
            (played / "library").symlink_to((options.data / "library").resolve())
            simulate_class(played)
        sites = {
            f"{classes} classes, {count} book{'s' * (count > 1)}": stack.enter_context(
                school(options.data, played, classes, count > 1)
            )
            for classes in (USUAL_CLASSES, 10 * USUAL_CLASSES)
            for count in (1, books)
        }
        prepare_process(Settings(options.data))
        tours = {name: Tour(_as_served(site)) for name, site in sites.items()}
        for name, tour in tours.items():
            [(events,)] = Database(sites[name]).query("SELECT count(*) FROM events")
            print(f"{name}: {events:,} events, {len(tour.stops(0))} requests")
        if left_out := set.intersection(*(tour.routes_left_out() for tour in tours.values())):
            raise SystemExit(f"benchmarks/tour.py never asks for {', '.join(sorted(left_out))}.")
        if "pages" in parts:
            show(time_pages(sites, tours), list(sites))
        if "commands" in parts:
            show(time_commands(sites, tours), list(sites))
        for name in list(sites)[1::2] if "memory" in parts else ():
            print(f"{name}: {weigh_server(sites[name], tours[name])}")
            if options.meaning:
                model_folder(sites[name]).symlink_to(model_folder(options.meaning).resolve())
                print(f"{name}, sentence model: {weigh_server(sites[name], tours[name])}")


if __name__ == "__main__":
    main()
