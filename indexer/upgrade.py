"""Rebuilds a library in today's format from its own contents."""

from pathlib import Path

from indexer.build import BuildSummary, build_library
from indexer.runtime.room import MARGIN_BYTES, room_in, room_to_build
from indexer.runtime.workers import Report, unreported
from indexer.runtime.workspace import BuildError
from recommender.library import Library, current_version, layout


def upgrade_library(
    data_dir: Path,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    show_progress: bool = False,
    report: Report = unreported,
) -> BuildSummary | None:
    """None if there was nothing to do. The old library can be read until the new one is whole."""
    library = Library.open(data_dir)
    if not library.is_outdated:
        return None
    check_room(library)

    def report_unless_replaced(stage: str, done: int, total: int) -> None:
        if current_version(data_dir) != library.version:
            raise BuildError("Another library has been put in place, so the upgrade was dropped.")
        report(stage, done, total)

    return build_library(
        [library.folder / layout.DATABASE],
        data_dir,
        workers=workers,
        scheduler=scheduler,
        show_progress=show_progress,
        report=report_unless_replaced,
    )


def check_room(library: Library) -> None:
    """Archives of pictures are not counted, since the new library links to the same files."""
    text = (library.folder / layout.DATABASE).stat().st_size
    needed = room_to_build(len(library), text) + MARGIN_BYTES
    if (free := room_in(library.folder.parent)) < needed:
        raise BuildError(
            f"Upgrading the library needs {needed / 10**6:,.0f} MB, and only {free / 10**6:,.0f} "
            "MB is free. Free some, then restart the server or run `wikitrail index --upgrade`. "
            "The library can still be read."
        )
