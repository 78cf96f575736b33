"""The processor time of the everyday commands, for `benchmarks.pages`."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import WIKITRAIL
from benchmarks.serving_tools import Browser, serving
from benchmarks.simulated_school import STUDY
from benchmarks.tour import Tour

ROUNDS = 2
_COMMANDS = (
    *("--help", "books list", "teacher list", "recommend Mars Moon", "doctor", "backup {folder}"),
    *("report", f"report --study {STUDY}", "report --summary", "report --combine {summaries}"),
)


def time_commands(
    sites: Mapping[str, Path], tours: Mapping[str, Tour]
) -> dict[str, dict[str, list[float]]]:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for name, site in sites.items():
            with TemporaryDirectory() as folder:
                summaries = " ".join(map(str, tours[name].write_summaries(Path(folder))))
                for command in _COMMANDS:
                    arguments = command.format(folder=folder, summaries=summaries).split()
                    times[command][name].append(_seconds_to_run(site, arguments))
            times["serve, until its first page"][name].append(_seconds_to_serve(site))
    return times


def _seconds_to_run(site: Path, arguments: list[str]) -> float:
    environment, before = os.environ | {"WIKITRAIL_DATA": str(site)}, sum(os.times()[2:4])
    result = subprocess.run(
        [WIKITRAIL, *arguments], env=environment, capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise SystemExit(f"`wikitrail {arguments[0]}` failed.\n{result.stdout}{result.stderr}")
    return sum(os.times()[2:4]) - before


def _seconds_to_serve(site: Path) -> float:
    with serving(site) as server, closing(server.connect()) as connection:
        Browser().get(connection, "/wiki/Mars")
        return server.cpu_seconds()
