import errno
import os
import shutil
import subprocess

import numpy as np
import pytest

from indexer.build import build_library
from indexer.runtime.workspace import BuildStoppedError, create_array
from recommender.library.arrays import save_array
from tests.builds import content_of, exit_code_of

mishaps = pytest.importorskip("tests.mishaps", reason="needs Unix's limits")


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small disk is not allowed here")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def leave_free(disk, size):
    (filler := disk / "filler").write_bytes(b"")
    filler.write_bytes(bytes(shutil.disk_usage(disk).free - size))


def test_a_disk_that_fills_at_any_point_stops_the_build_until_there_is_room(
    small_disk, multistream, old_site, sample_folder
):
    site = shutil.copytree(old_site, small_disk / "site")
    stops = 0
    leave_free(small_disk, 0)
    while (code := exit_code_of(mishaps.short_of_room, multistream, site)) == mishaps.REFUSED:
        assert content_of(site) == content_of(old_site)
        stops += 1
        os.truncate(small_disk / "filler", (small_disk / "filler").stat().st_size - 200_000)
    assert (code, stops > 5) == (0, True)
    assert content_of(site) == content_of(sample_folder)


def test_a_dump_that_cannot_fit_stops_once_it_is_read_and_goes_on_later(
    multistream, old_site, sample_folder, monkeypatch, capsys
):
    before, stages = content_of(old_site), set()
    usage = shutil.disk_usage(old_site)._replace(free=500_000)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: usage)
        with pytest.raises(BuildStoppedError, match=r"Free another \d MB"):
            build_library([multistream], old_site, report=lambda stage, *_: stages.add(stage))
    assert (stages, content_of(old_site)) == ({"Reading"}, before)
    build_library([multistream], old_site, show_progress=True)
    assert "Resuming" in capsys.readouterr().err
    assert content_of(old_site) == content_of(sample_folder)


@pytest.mark.parametrize("size", [1_000, 50_000, 400_000])
def test_a_limit_on_file_size_counts_as_a_full_disk(size, multistream, old_site, sample_folder):
    before = content_of(old_site)
    code = exit_code_of(mishaps.limited_in_file_size, multistream, old_site, size)
    assert (code, content_of(old_site)) == (mishaps.REFUSED, before)
    build_library([multistream], old_site)
    assert content_of(old_site) == content_of(sample_folder)


@pytest.mark.parametrize(
    "write",
    [
        lambda disk: create_array(disk, "mapped", np.int32, (100_000,)),
        lambda disk: save_array(disk, "saved", np.ones(100_000)),
    ],
)
def test_an_array_that_does_not_fit_says_why_at_once(small_disk, write):
    leave_free(small_disk, 20_000)
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        write(small_disk)
