"""How much of the disk a build takes at its peak, so that one that cannot finish never begins."""

import shutil
from contextlib import suppress
from pathlib import Path

from indexer.runtime.workspace import BuildStoppedError, Workspace, unfinished_builds

# Every article has as many neighbours and votes, however short it is.
_ARTICLE_BYTES = 22_000
# The rendered pages, their words and the search tables, against the text.
_GROWTH_OF_TEXT = 1.5
# Asked for on top of an estimate that is made before the source has been read.
MARGIN_BYTES = 50_000_000


def room_to_build(articles: int, text_bytes: int) -> int:
    """For the library and the stages' files. `benchmarks.scaling` sets it against real builds."""
    return articles * _ARTICLE_BYTES + int(_GROWTH_OF_TEXT * text_bytes)


def bytes_in(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # A build may be at work there.
            total += path.stat().st_size
    return total


def room_in(libraries: Path) -> int:
    """What an interrupted build holds counts as free, since it is either used or freed."""
    existing = next(folder for folder in (libraries, *libraries.parents) if folder.exists())
    return shutil.disk_usage(existing).free + bytes_in(unfinished_builds(libraries))


def check_room_for_staged(workspace: Workspace, articles: int) -> None:
    """A dump does not say how many articles it has until it has been read."""
    staged = workspace.staged_pages.stat().st_size
    missing = staged + room_to_build(articles, staged) - room_in(workspace.root.parent.parent)
    if missing > 0:
        raise BuildStoppedError(
            f"The disk is too full to index {articles:,} articles. "
            f"Free another {missing // 10**6 + 1:,} MB."
        )
