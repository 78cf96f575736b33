"""The peer for serving: a library's articles packed as a ZIM, and `kiwix-serve` on loopback."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from libzim.writer import Creator, Hint, Item, StringProvider

from benchmarks.serving_tools import HOST, Server, free_port, wait_for
from recommender.library import Library
from recommender.library.records import Article


class _Page(Item):
    def __init__(self, article: Article) -> None:
        super().__init__()
        self._article = article

    def get_path(self) -> str:
        return "wiki/" + self._article.title.replace(" ", "_")

    def get_title(self) -> str:
        return self._article.title

    def get_mimetype(self) -> str:
        return "text/html"

    def get_contentprovider(self) -> StringProvider:
        return StringProvider(f"<!doctype html><html><head></head><body>{self._article.html}")

    def get_hints(self) -> dict[Hint, int]:
        return {Hint.FRONT_ARTICLE: True}


def pack(library: Library, zim: Path) -> None:
    """With libzim's own compression and cluster size, and a full-text index."""
    with Creator(zim).config_indexing(True, "eng") as creator:
        creator.add_metadata("Language", "eng")
        for article in range(len(library)):
            creator.add_item(_Page(library.article(article)))


@contextmanager
def kiwix_serving(zim: Path) -> Iterator[Server]:
    program = shutil.which("kiwix-serve")
    if program is None:
        raise SystemExit("This needs kiwix-serve, from Debian's kiwix-tools.")
    port = free_port()
    command = [program, "--address", HOST, "--port", str(port), "--nosearchbar", str(zim)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            wait_for(port)
            yield Server(process.pid, port, f"/{zim.stem}", f"/search?content={zim.stem}&pattern=")
        finally:
            process.kill()
