"""`wikitrail index` on the schools dump, and on larger simulated dumps in the same run."""

import time
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import SCHOOLS_DUMP, WIKITRAIL, Usage, measure
from benchmarks.simulated_dumps import write_long, write_short
from indexer.runtime.room import bytes_in, room_to_build
from recommender.library import Library

_DUMPS = {
    "ten-times": partial(write_long, times=10),
    "short": partial(write_short, articles=250_000),
}


class DiskGauge:
    """The most that a folder has held, judged once a second."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._due = folder, 0.0
        self.peak = self.staged = 0

    def __call__(self) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 1
            with suppress(FileNotFoundError):
                self.peak = max(self.peak, bytes_in(self._folder))
                for path in self._folder.rglob("pages.sqlite"):
                    self.staged = path.stat().st_size


def report(name: str, dump: Path, data_dir: Path, base: Usage | None = None) -> Usage:
    disk = DiskGauge(data_dir)
    usage = measure([WIKITRAIL, "index", dump, "--data", data_dir], disk)
    base, manifest = base or usage, Library.open(data_dir).manifest
    foreseen = disk.staged + room_to_build(manifest.articles, disk.staged)
    print(
        f"{name}: {manifest.articles:,} articles, {manifest.terms:,} terms\n"
        f"  time    {usage.seconds:6.1f} s  {usage.seconds / base.seconds:.1f}×\n"
        f"  CPU     {usage.cpu_seconds:6.1f} s  {usage.cpu_seconds / base.cpu_seconds:.1f}×\n"
        f"  memory  {usage.peak_megabytes:6.0f} MB, "
        f"{usage.peak_unmapped_megabytes:.0f} without mapped files\n"
        f"  disk    {disk.peak / 1e6:6.0f} MB at most, {foreseen / 1e6:.0f} foreseen, "
        f"{bytes_in(data_dir) / 1e6:.0f} at the end",
        flush=True,
    )
    return usage


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the simulated dumps are made and kept")
    parser.add_argument("--only", choices=_DUMPS)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the libraries")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    names = [options.only] if options.only else _DUMPS
    dumps = {name: options.folder / f"{name}.xml.bz2" for name in names}
    for name, dump in dumps.items():
        if not dump.exists():
            _DUMPS[name](dump)
    with TemporaryDirectory() as temporary:
        libraries = options.keep or Path(temporary)
        base = report("schools", SCHOOLS_DUMP, libraries / "schools")
        for name, dump in dumps.items():
            report(name, dump, libraries / name, base)


if __name__ == "__main__":
    main()
