import bz2
import random

import pytest

from indexer.sources.files import SourceError, TruncatedSourceError, read_chunks

CONTENT = random.Random(0).randbytes(1_200_000)
# In blocks of 100 kB, and large enough for the quicker reader.
PACKED = bz2.compress(CONTENT, 1)


def unpacked(path, packed, into):
    path.write_bytes(packed)
    for chunk, _ in read_chunks(path):
        into += chunk
    return into


def test_a_large_bzip2_file_is_read_through_every_stream(tmp_path):
    packed = PACKED + bz2.compress(b"more")
    assert unpacked(tmp_path / "a.bz2", packed, bytearray()) == CONTENT + b"more"


@pytest.mark.parametrize("packed", [PACKED[:-50_000], PACKED[:-3], PACKED + b"BZh9"])
def test_one_that_is_cut_gives_its_whole_blocks_and_says_so(tmp_path, packed):
    found = bytearray()
    with pytest.raises(TruncatedSourceError):
        unpacked(tmp_path / "a.bz2", packed, found)
    assert CONTENT.startswith(found)
    assert len(found) > 1_090_000


def test_one_that_is_damaged_is_not_taken_for_cut(tmp_path):
    packed = PACKED[:500_000] + b"damage" + PACKED[500_006:]
    with pytest.raises(SourceError, match="corrupt"):
        unpacked(tmp_path / "a.bz2", packed, bytearray())
