"""A file that git has not merged, or has not fetched, is said to be so."""

import subprocess

import pytest
from support.level import LFS_POINTER, findings, stvalidate

TEXT_FILES = [
    "levels/yard_scene.xml",
    "levels/yard_info.xml",
    "levels/bodyCatalog.xml",
    "levels/levels.xml",
    "yard.mesh.xml",
    "materials/moonwell.material",
    "particles/embers.particle",
]
BINARY_FILES = [
    "meshes/moonwell_crate.mesh",
    "textures/moonwell_stone.png",
    "textures/yard.png",
    "music/moonwell.ogg",
]


def conflict(path, index, ending="\n"):
    """Has git merge two changes to one line. Returns the line of its first marker."""
    lines = path.read_text().splitlines()
    sides = [path, path.with_name("base"), path.with_name("theirs")]
    for side, spaces in zip(sides, (" ", "", "  "), strict=True):
        changed = [*lines[:index], lines[index] + spaces, *lines[index + 1 :]]
        side.write_bytes("".join(it + ending for it in changed).encode())
    assert subprocess.run(["git", "merge-file", *sides]).returncode == 1
    return index + 1


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", TEXT_FILES)
def test_a_conflict_on_any_line_is_named(level, name, ending):
    path = level.media / name
    whole = path.read_text()
    count = len(whole.splitlines())
    for index in {*range(min(count, 8)), *range(0, count, 13), count - 1}:
        path.write_text(whole)
        line = conflict(path, index, ending)
        found = [(it["file"], it["line"], it["message"]) for it in findings(level.scene)]
        assert found == [(str(path), line, "the file holds a merge conflict")]


@pytest.mark.parametrize("name", TEXT_FILES + BINARY_FILES)
def test_a_pointer_is_named_and_so_is_a_conflict_in_one(level, name):
    path = level.media / name
    path.write_text(LFS_POINTER)
    assert "Git LFS pointer" in stvalidate(level.scene).stdout
    conflict(path, 1)
    said = stvalidate(level.scene).stdout
    assert "merge conflict" in said and "Git LFS" not in said


def test_the_same_of_a_config(level):
    config = level.media / "stvalidate.json"
    config.write_text('{\n"rules": {}\n}\n')
    conflict(config, 1)
    assert "stvalidate.json:2: the file holds a merge conflict" in stvalidate(level.scene).stderr
    config.write_text(LFS_POINTER)
    assert "git lfs pull" in stvalidate(level.scene).stderr
