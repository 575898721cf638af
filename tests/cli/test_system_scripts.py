"""On Windows, the game reads a system's file whose name ends like a script's."""

import pytest
from support.git import Repository
from support.level import rules, stvalidate


def apple_double(attribute):
    """What macOS writes beside a file, with one extended attribute."""
    start = b"\0\5\x16\7\0\2\0\0Mac OS X        \0\2\0\0\0\x09\0\0\0\x32ATTR"
    return (start + len(attribute).to_bytes(4, "big") + attribute).ljust(4096, b"\0")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("materials/._a.material", apple_double(b'for the 2 " tiles'), "quote is never closed"),
        ("particles/.old.particle", b"particle_system sparks\n{\n}\n", 'defines "sparks"'),
        ("~$a.material", b"ana :", "no name follows"),
    ],
)
def test_one_that_does_harm_is_named(level, name, content, words):
    (level.media / name).parent.mkdir(exist_ok=True)
    (level.media / name).write_bytes(content)
    said = stvalidate(level.media)
    assert rules(level.media) == ["script-hidden"] and said.returncode == 0
    assert name in said.stdout and words in said.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("materials/._a.material", apple_double(b"com.apple.metadata:kMDItemWhereFroms")),
        ("materials/._a.material", apple_double(b"x" * ord('"'))),
        ("materials/._a.material", apple_double(b"ends with:")),
        ("materials/.a.material.swp", b'"'),
        ("levels/._a.material", b'"'),
    ],
)
def test_one_that_ogre_passes_over_is_not(level, name, content):
    (level.media / name).write_bytes(content)
    assert rules(level.media) == []


def test_committing_one_is_noticed(level):
    repo = Repository(level.media.parent)
    repo.git("init")
    repo.git("add", "-A")
    repo.git("commit", "-m", "Start")
    (level.media / "materials/._a.material").write_bytes(apple_double(b' "'))
    assert "script-hidden" not in stvalidate("--staged", cwd=level.media.parent).stdout
    repo.git("add", "-A")
    assert "script-hidden" in stvalidate("--staged", cwd=level.media.parent).stdout
