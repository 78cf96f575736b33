"""Pictures and sounds, which stay inside the ZIM archives that a library was built from."""

import io
import json
import logging
import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from glob import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from recommender.errors import install_command

MEDIA_PATH = "/media/"

_LISTING = "archives.json"
_SAFE_TYPES = {
    *(f"image/{kind}" for kind in ("apng", "avif", "gif", "jpeg", "png", "svg+xml", "webp")),
    *(f"audio/{kind}" for kind in ("flac", "mp4", "mpeg", "ogg", "wav", "webm", "x-wav")),
    "application/ogg",
}

logger = logging.getLogger(__name__)


class MediaFile:
    """An entry of an archive, which is mapped into memory when first read and is never copied."""

    def __init__(self, archive: Any, item: Any, mimetype: str) -> None:
        self._archive, self._item, self._stamp = archive, item, _stamp(archive)
        self.mimetype = mimetype
        self.size: int = item.size

    @cached_property
    def content(self) -> memoryview:
        return memoryview(self._item.content).cast("B")

    @property
    def is_overwritten(self) -> bool:
        return _stamp(self._archive) not in (self._stamp, None)


class MediaReader(io.RawIOBase):
    """The bytes of `file` from `start` up to `stop`, as a file of their own."""

    def __init__(self, file: MediaFile, start: int, stop: int) -> None:
        self._file, self._part, self._position = file, file.content[start:stop], 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, len(self._part))[whence]
        return self._position

    def read(self, size: int = -1) -> bytes:
        # Touching a mapped page of a file that has been cut short would kill the process.
        if self._file.is_overwritten:
            raise OSError("The archive was overwritten while one of its files was being sent.")
        piece = self._part[self._position : None if size < 0 else self._position + size]
        self._position += len(piece)
        return bytes(piece)


# libzim maps an entry anew for each caller, so those who read one at the same time share it.
_in_use: WeakValueDictionary[tuple[int, str], MediaFile] = WeakValueDictionary()


def open_archive(path: Path) -> Any:
    """Raises `ImportError` without the zim extra, and `RuntimeError` for an unreadable file."""
    from libzim.reader import Archive

    return Archive(path)


def article_count(archive: Any) -> int:
    """libzim's own count takes in redirects, of which Wikipedia has two for each article."""
    counter = archive.get_metadata("Counter") if "Counter" in archive.metadata_keys else b""
    pages = re.search(rb"text/html=(\d+)", counter)
    return int(pages[1] if pages else archive.article_count)


def archive_key(archive: Any) -> str:
    """Differs between editions of an archive, so an address that holds it can be cached."""
    return str(archive.uuid.hex)


def media_path(key: str, entry: str) -> str:
    return f"{MEDIA_PATH}{key}/{quote(entry, safe='')}"


def safe_type(item: Any) -> str | None:
    mimetype: str = item.mimetype.partition(";")[0].strip().lower()
    return mimetype if mimetype in _SAFE_TYPES else None


def attach_archives(folder: Path, archives: Mapping[str, Path]) -> None:
    """Record the archives in a library's folder, with a hard link to each where the disk allows."""
    for key, path in archives.items():
        is_split = path.suffix == ".zimaa"
        for part in path.parent.glob(f"{escape(path.stem)}.zim??") if is_split else [path]:
            with suppress(OSError):
                os.link(part.resolve(), folder / f"{key}{part.suffix if is_split else '.zim'}")
    _add_to_listing(folder, {key: path.absolute().as_posix() for key, path in archives.items()})


def inherit_archives(folder: Path, older: Path) -> None:
    """Take over an older library's archives. Those inside its folder may be the only copies."""
    for archive in older.glob("*.zim*"):
        (own := folder / archive.name).unlink(missing_ok=True)
        try:
            os.link(archive, own)
        except OSError:
            shutil.copyfile(archive, own)
    _add_to_listing(folder, _listing(older))


def _listing(folder: Path) -> dict[str, str]:
    path = folder / _LISTING
    return json.loads(path.read_bytes()) if path.exists() else {}


def _add_to_listing(folder: Path, paths: dict[str, str]) -> None:
    if paths:
        listing = json.dumps(_listing(folder) | paths, indent=1)
        (folder / _LISTING).write_text(listing, encoding="utf-8")


class Media:
    """The archives of the library in `folder`. Each one that is missing is reported once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._originals = {key: Path(path) for key, path in _listing(folder).items()}
        self._archives: dict[str, tuple[Any, object]] = {}
        for key in self._originals:
            self._open(key)

    @property
    def missing(self) -> set[str]:
        return self._originals.keys() - self._archives.keys()

    @property
    def missing_files(self) -> list[str]:
        return sorted(self._originals[key].name for key in self.missing)

    def read(self, key: str, entry: str) -> MediaFile | None:
        try:
            archive, stamp = self._archives[key]
            # Copying a new edition over the old name rewrites the file behind the hard link.
            if _stamp(archive) not in (stamp, None):
                self._open(key)
                archive = self._archives[key][0]
            item = archive.get_entry_by_path(entry).get_item()
            if not (mimetype := safe_type(item)):
                return None
            return _in_use.setdefault((id(archive), entry), MediaFile(archive, item, mimetype))
        except (KeyError, RuntimeError):
            return None

    def _open(self, key: str) -> None:
        if archive := _find(key, self._originals[key], self._folder):
            self._archives[key] = archive, _stamp(archive)
        else:
            self._archives.pop(key, None)


def _stamp(archive: Any) -> tuple[int, int] | None:
    """None for a file that has lost its name, which nothing can write to any more."""
    with suppress(OSError):
        found = Path(archive.filename).stat()
        return found.st_size, found.st_mtime_ns
    return None


def _find(key: str, original: Path, folder: Path) -> Any:
    data_dir = folder.parent.parent
    # A later book lives in `books/<id>/` of the data folder.
    data_dir = data_dir.parent.parent if data_dir.parent.name == "books" else data_dir
    downloads = (each / original.name for each in data_dir.glob("downloads/*"))
    links = (folder / f"{key}.zim", folder / f"{key}.zimaa")
    for path in (*links, data_dir / original.name, *downloads, original):
        try:
            if archive_key(archive := open_archive(path)) == key:
                return archive
        except RuntimeError:
            continue
        except ImportError:
            logger.warning("Pictures need the zim extra: %s", install_command("zim"))
            return None
    logger.warning(
        "Pictures are left out: put %s in %s and restart. If a new edition was copied over it, "
        "add that with `wikitrail books add`.",
        *(original.name, data_dir),
    )
    return None
