"""A media folder on a share, which cannot lock a folder and may lack hard links and fsync."""

import os
import re
import subprocess

import pytest
from support.git import Repository
from support.level import stvalidate
from support.lock import LOCK
from support.needs import need
from support.paths import STVALIDATE, snapshot
from support.ports import IS_EMULATED, IS_WINDOWS

pytestmark = pytest.mark.skipif(IS_EMULATED or IS_WINDOWS, reason="strace must see its own calls")
RENAME = ("level", "rename", "yard", "fort")


def traced(level, options, *words):
    need("strace")
    return subprocess.run(
        ["strace", "-f", *options, STVALIDATE, *words],
        cwd=level.media,
        env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"},  # that check fails under strace
        capture_output=True,
        text=True,
    )


def failing(*faults):
    return ["-o", os.devnull, *(f"-einject={it}" for it in faults)]


def test_only_a_file_that_is_open_for_writing_is_locked(level):
    calls = traced(level, ["-y", "-etrace=openat,flock"], *RENAME).stderr
    (locked,) = re.findall(r"flock\((\d+<[^>]*>), LOCK_EX", calls)
    assert re.search(r"O_RDWR.* = " + re.escape(locked), calls)
    assert not (level.media / LOCK).parent.exists()


@pytest.mark.parametrize("error", ["EINVAL", "EOPNOTSUPP"])
def test_a_change_is_undone_without_hard_links_or_fsync(level, error):
    before, share = snapshot(level.media), failing("linkat:error=EPERM", f"fsync:error={error}")
    assert traced(level, share, *RENAME).returncode == 0 and not level.scene.exists()
    assert traced(level, share, "undo").returncode == 0 and snapshot(level.media) == before


def test_a_link_and_permissions_come_back_without_hard_links(level):
    link, spare = level.media / "textures/link.png", level.media / "textures/spare.png"
    (level.media.parent / "art.png").write_text("art")
    link.symlink_to("../../art.png")
    spare.write_text("the whole team's")
    spare.chmod(0o666)
    share = failing("linkat:error=EPERM")
    assert traced(level, share, "unused", "--remove").returncode == 0
    assert not link.is_symlink() and not spare.exists()
    assert traced(level, share, "undo").returncode == 0
    assert os.readlink(link) == "../../art.png" and spare.stat().st_mode & 0o777 == 0o666


@pytest.mark.parametrize("fault", ["fsync:error=EIO", "flock:error=ENOLCK"])
def test_a_share_that_fails_changes_nothing(level, fault):
    before = snapshot(level.media)
    done = traced(level, failing(fault), *RENAME)
    assert done.returncode == 2 and "cannot" in done.stderr and snapshot(level.media) == before


def test_git_does_not_see_the_lock_that_a_crash_left(level):
    repo = Repository(level.media.parent)
    repo.git("init")
    traced(level, failing("rename,renameat,renameat2:signal=KILL"), *RENAME)
    assert (level.media / LOCK).exists()
    repo.git("add", ".")
    assert b"stvalidate-lock" not in (level.media.parent / ".git/index").read_bytes()
    assert stvalidate(*RENAME, cwd=level.media).returncode == 0
    assert not (level.media / LOCK).parent.exists()


def test_writers_take_turns(level):
    names = [f"globe{i}" for i in range(30)]
    writers = [subprocess.Popen([STVALIDATE, "bodies", "--name", it, level.mesh]) for it in names]
    assert {it.wait(60) for it in writers} == {0}
    assert all(f'"{it}"' in level.catalog.read_text() for it in names)
    assert not (level.media / LOCK).parent.exists()
