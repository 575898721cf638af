"""A memory stick on Linux: it forgives case, and has no hard links or permissions."""

import os
import subprocess

import pytest
from support.level import Level, stvalidate
from support.needs import need, needs_posix_program
from support.paths import snapshot

pytestmark = needs_posix_program


@pytest.fixture
def stick(tmp_path):
    """A level on an exFAT disk."""
    if not os.access("/dev/fuse", os.W_OK) or not os.access("/dev/loop-control", os.W_OK):
        pytest.skip("no disk can be mounted here")
    need("mkfs.exfat")
    image, folder = tmp_path / "stick.img", tmp_path / "stick"
    image.write_bytes(bytes(8 << 20))
    folder.mkdir()
    subprocess.run(["mkfs.exfat", image], check=True, capture_output=True)
    if subprocess.run(["mount", "-t", "exfat-fuse", "-o", "loop", image, folder]).returncode:
        pytest.skip("no disk can be mounted here")
    yield Level(folder / "media")
    subprocess.run(["umount", folder], check=True)


def capitalise(path):
    path.rename(path.with_name("x")).rename(path.with_name(path.name[0].upper() + path.name[1:]))


@pytest.mark.parametrize("file", ["mesh", "info", "catalog", "index", "navmesh", "icon", "folder"])
def test_a_name_in_the_wrong_case_is_as_wrong_as_on_any_disk(stick, level, file):
    reports = []
    for it in (stick, level):
        capitalise(it.mesh.parent if file == "folder" else getattr(it, file))
        reports.append(stvalidate("--strict", it.scene.relative_to(it.media), cwd=it.media))
    assert reports[1].returncode == 1 and reports[0].stdout == reports[1].stdout


def test_a_file_in_another_case_is_not_written_over(stick):
    capitalise(stick.catalog)
    before = snapshot(stick.media)
    done = stvalidate("bodies", "--name", "globe", stick.mesh)
    assert done.returncode == 2 and "BodyCatalog.xml, so rename" in done.stderr
    assert snapshot(stick.media) == before


def test_a_rename_and_a_removal_are_undone(stick):
    before = snapshot(stick.media)
    for command in ("level rename yard fort", "level remove fort"):
        assert stvalidate(*command.split(), cwd=stick.media).returncode == 0
    assert not list(stick.media.glob("levels/*_scene.xml"))
    for _ in range(2):
        assert stvalidate("undo", cwd=stick.media).returncode == 0
    assert snapshot(stick.media) == before
