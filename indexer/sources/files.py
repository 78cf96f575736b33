"""The bytes of a source file that may be compressed, and what can be wrong with them."""

import bz2
import gzip
import lzma
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from io import BufferedIOBase, BufferedReader, RawIOBase
from pathlib import Path
from typing import Any

import indexed_bzip2

from recommender.errors import WikitrailError

_CHUNK_BYTES = 1 << 18
_CHUNKS_AHEAD = 16
_HEAD_BYTES = 512
_LARGE_BYTES = 1 << 20
_PIECE_BYTES = 1 << 12
_DECOMPRESSORS: dict[bytes, Callable[[BufferedReader], BufferedIOBase]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b\x08": gzip.open,
    b"\xfd7z": lzma.open,
}

# Content piece by piece, each with the position reached in the file.
Chunks = Generator[tuple[bytes, int], None, None]


class SourceError(WikitrailError):
    """The file cannot be read as a wiki."""


class MultistreamIndexError(SourceError):
    """The file is the list of offsets that is published beside a multistream dump."""


class TruncatedSourceError(SourceError):
    """The file ends early. Every whole page before that point has been yielded."""


def one_chunk(content: bytes) -> Chunks:
    yield content, 0


def read_chunks(path: Path, start: int = 0) -> Chunks:
    with _open(path) as file:
        if start:
            file.seek(start)
        magic = file.peek(3)[:3]
        if not magic:
            raise SourceError(f"{path} is empty.")
        is_large_bzip2 = magic == b"BZh" and not start and path.stat().st_size > _LARGE_BYTES
        try:
            for chunk in _large_bzip2(file) if is_large_bzip2 else _unpacked(file, magic):
                if chunk:
                    yield chunk, file.tell()
        except EOFError:
            raise TruncatedSourceError(f"{path} ends early, as if a download was cut.") from None
        except (OSError, zlib.error, lzma.LZMAError) as error:
            raise SourceError(f"{path} is corrupt and cannot be unpacked ({error}).") from None


def _unpacked(file: BufferedReader, magic: bytes) -> Iterator[bytes]:
    stream = _DECOMPRESSORS[magic](file) if magic in _DECOMPRESSORS else file
    # Unlike read, read1 hands over all that precedes an early end.
    return iter(partial(stream.read1, _CHUNK_BYTES), b"")


def _large_bzip2(file: BufferedReader) -> Iterator[bytes]:
    """Several times as quick as `bz2`. A read that fails gives nothing, so each is small."""
    chunk = bytearray()
    try:
        with indexed_bzip2.open(file, parallelization=1) as stream:
            while piece := stream.read1(_PIECE_BYTES):
                chunk += piece
                if len(chunk) >= _CHUNK_BYTES:
                    yield bytes(chunk)
                    chunk.clear()
    except (RuntimeError, ValueError) as error:
        if "End of file" not in str(error) and "Truncated" not in str(error):
            raise OSError(error) from None
        yield bytes(chunk)
        raise EOFError from None
    yield bytes(chunk)


def read_ahead(chunks: Chunks) -> Chunks:
    """The same chunks, unpacked on another core while the caller works on earlier ones."""
    with closing(chunks), ThreadPoolExecutor(1) as thread:
        waiting = deque(thread.submit(next, chunks, None) for _ in range(_CHUNKS_AHEAD))
        while chunk := waiting.popleft().result():
            waiting.append(thread.submit(next, chunks, None))
            yield chunk


def head(path: Path) -> bytes:
    """Enough of the content to tell its format."""
    start = b""
    with closing(read_chunks(path)) as chunks, suppress(TruncatedSourceError):
        for chunk, _ in chunks:
            if len(start := start + chunk) >= _HEAD_BYTES:
                break
    return start[:_HEAD_BYTES]


class Unpacked(RawIOBase):
    """The content as a file to read from."""

    def __init__(self, path: Path) -> None:
        self.position = 0
        self._chunks = read_chunks(path)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            chunk, self.position = next(self._chunks, (b"", self.position))
            self._rest = memoryview(chunk)
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count

    def close(self) -> None:
        self._chunks.close()
        super().close()


def _open(path: Path) -> BufferedReader:
    if path.is_dir():
        raise SourceError(f"{path} is a folder, not a dump file.")
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise SourceError(f"{path} does not exist.") from None
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}.") from None
