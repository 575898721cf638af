"""The trash, and stvalidate undo."""

import json
import os
import shutil
import sys

import pytest
from support.git import Repository
from support.level import stvalidate
from support.paths import EXAMPLES, PORT, TRASH, snapshot, trashed, writable_copy

SCENE = "levels/moonwell_scene.xml"


@pytest.fixture
def media(tmp_path):
    media = writable_copy(EXAMPLES / "media", tmp_path / "mi juego ñ" / "media")
    (media / "textures/spare.png").write_bytes(b"the only copy")
    return media


def do(media, *words):
    done = stvalidate(*words, cwd=media)
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout


def refusal(media, *words):
    before = snapshot(media.parent)
    done = stvalidate(*words, cwd=media)
    assert done.returncode == 2 and snapshot(media.parent) == before
    return done.stderr


def misspell(media):
    scene = media / SCENE
    scene.write_bytes(scene.read_bytes().replace(b"enemy.goblin", b"enemy.gobiln"))


COMMANDS = [
    ("level", "remove", "moonwell"),
    ("level", "rename", "moonwell", "fort"),
    ("unused", "--remove"),
    ("--fix", "."),
    ("bodies", "meshes/moonwell_crate.mesh", "--name", "crate", "--shape", "sphere", "--replace"),
]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_a_command_is_undone_and_so_is_the_undo(media, command):
    misspell(media)
    before = snapshot(media)
    do(media, *command)
    after = snapshot(media)
    assert after != before
    assert "would undo" in do(media, "undo", "--dry-run") and snapshot(media) == after
    assert "undid the " in do(media / "levels", "undo")
    assert snapshot(media) == before
    assert "nothing to undo" in refusal(media, "undo")
    (line,) = do(media.parent, "undo", "--list").splitlines()
    assert "the undoing of" in line
    do(media.parent.parent, "undo", line.split()[0], "--media", media)
    assert snapshot(media) == after


def test_changes_are_undone_from_the_last_to_the_first(media):
    misspell(media)
    states = []
    for command in COMMANDS[:0:-1] + [("level", "remove", "fort")]:
        states.append(snapshot(media))
        do(media, *command)
    while states:
        do(media, "undo")
        assert snapshot(media) == states.pop()


def test_an_earlier_change_is_undone_by_its_number(media):
    do(media, "unused", "--remove")
    do(media, "level", "rename", "moonwell", "fort")
    renamed = snapshot(media)
    assert "spare.png" in do(media, "undo", "1")
    assert snapshot(media).keys() - renamed.keys() == {os.path.join("textures", "spare.png")}
    assert "no change 1" in refusal(media, "undo", "1")
    assert "one number" in refusal(media, "undo", "last")


@pytest.mark.parametrize(
    "newer", ["levels/levels.xml", "levels/fort_scene.xml", SCENE], ids=os.path.basename
)
def test_newer_work_is_not_overwritten_unless_forced(media, newer):
    before = snapshot(media)
    do(media, "level", "rename", "moonwell", "fort")
    (media / newer).write_text("an hour's work")
    assert f"overwrite newer work in {newer}," in refusal(media, "undo")
    do(media, "undo", "--force")
    assert snapshot(media) == before and b"an hour's work" in trashed(media)


def test_a_removal_that_is_made_again_outlasts_a_days_exports(media):
    do(media, "unused", "--remove")
    do(media, "undo")
    do(media, "undo", "2")
    for number in range(4, 40):
        (media / TRASH / f"{number}-9kB-routine").mkdir()
    do(media, "level", "rename", "moonwell", "fort")
    assert b"the only copy" in trashed(media)


def test_a_file_that_was_taken_out_of_the_trash_holds_up_no_others(media):
    before = snapshot(media)
    do(media, "level", "remove", "moonwell")
    next((media / TRASH).glob("*/*moonwell_scene.xml.kept")).rename(media / SCENE)
    assert f"no longer has the old {SCENE}" in refusal(media, "undo")
    do(media, "undo", "--force")
    assert snapshot(media) == before


def test_the_last_change_is_undone_from_a_folder_with_an_older_trash(media):
    docs = media.parent / "docs"
    docs.mkdir()
    (docs / "plan.svg").write_text("by hand")
    do(docs, "map", f"../media/{SCENE}", "-o", "plan.svg")
    before = snapshot(media)
    do(docs, "level", "remove", "moonwell")
    do(docs, "undo")
    assert snapshot(media) == before
    do(docs, "undo")
    assert (docs / "plan.svg").read_text() == "by hand"


def test_an_undo_that_was_cut_short_goes_on(media):
    before = snapshot(media)
    do(media, "level", "rename", "moonwell", "fort")
    (media / SCENE).write_bytes(before[os.path.normpath(SCENE)])
    (media / "levels/fort_info.xml").unlink()
    do(media, "undo")
    assert snapshot(media) == before


def test_adding_files_starts_no_trash_but_counts_as_a_change(media):
    info = media / "levels/moonwell_info.xml"
    info.unlink()
    do(media, "info", SCENE)
    assert not (media / TRASH).exists()
    do(media, "unused", "--remove")
    info.unlink()
    do(media, "info", SCENE)
    do(media, "undo")
    assert not info.exists() and not (media / "textures/spare.png").exists()


def test_neither_git_nor_a_search_for_the_games_files_sees_the_trash(media):
    repo = Repository(media.parent)
    repo.git("init")
    (media / TRASH).mkdir()
    (media / TRASH / ".gitignore").touch()  # as a full disk leaves it
    do(media, "level", "remove", "moonwell")
    repo.git("add", "-A")
    assert TRASH not in repo.git("ls-files").stdout + repo.git("status", "--porcelain").stdout
    assert {it.suffix for it in (media / TRASH).glob("*/*")} == {".kept", ".json"}


def test_the_trash_is_bounded_and_routine_changes_push_out_no_others(media):
    do(media, "unused", "--remove")
    (first,) = (media / TRASH).glob("1-*")
    for number in range(2, 40):
        (media / TRASH / f"{number}-9kB-routine").mkdir()
    do(media, "level", "rename", "moonwell", "fort")
    assert len(list((media / TRASH).glob("*-routine"))) == 20 and first.exists()
    for number in range(41, 300):
        (media / TRASH / f"{number}-9kB").mkdir()
    do(media, "level", "rename", "fort", "keep")
    assert len(list((media / TRASH).glob("*kB"))) == 200 and not first.exists()
    (media / TRASH / "301-2000000kB").mkdir()
    do(media, "level", "rename", "keep", "fort")
    assert [it.name.split("-")[0] for it in (media / TRASH).glob("*kB")] == ["302"]


@pytest.mark.parametrize("path", ["../outside", "levels/../../outside", ".git/hooks/x", "/outside"])
def test_a_record_reaches_no_further_than_its_folder(media, path):
    do(media, "unused", "--remove")
    (file,) = (media / TRASH).glob("*/change.json")
    record = json.loads(file.read_text())
    record["files"][0]["path"] = path
    file.write_text(json.dumps(record))
    assert "nothing to undo" in refusal(media, "undo")


def test_the_trash_moves_with_its_folder(media, tmp_path):
    before = snapshot(media)
    do(media, "level", "remove", "moonwell")
    moved = shutil.move(media, tmp_path / "elsewhere")
    do(moved, "undo")
    assert snapshot(moved) == before


@pytest.mark.skipif(sys.platform != "linux" or "windows" in (PORT or ""), reason="Linux's own")
def test_links_permissions_and_any_name_come_back(media, tmp_path):
    textures = media / "textures"
    (tmp_path / "art.png").write_text("art")
    (textures / "link.png").symlink_to("../../../art.png")
    os.link(tmp_path / "art.png", textures / "twin.png")
    (textures / os.fsdecode(b"ca\xf1a.png")).write_text("Latin-1")
    (textures / ("long" * 62 + ".png")).write_text("nothing can be added to its name")
    (textures / "spare.png").chmod(0o400)
    before = snapshot(media)
    do(media, "unused", "--remove")
    (tmp_path / "art.png").write_text("art, painted over")
    do(media, "undo")
    assert snapshot(media) == {**before, "textures/link.png": b"art, painted over"}
    assert (textures / "spare.png").stat().st_mode & 0o777 == 0o400
    assert len(list((media / TRASH).glob("*kB*"))) == 1


def test_a_map_is_drawn_over_a_map_but_any_other_picture_is_kept(media):
    draw = ("map", f"media/{SCENE}", "-o", "plan.svg")
    do(media.parent, *draw)
    do(media.parent, *draw, "--animate")
    assert not (media.parent / TRASH).exists()
    edited = (media.parent / "plan.svg").read_bytes().replace(b"nodes", b"notes")
    (media.parent / "plan.svg").write_bytes(edited)
    do(media.parent, *draw)
    do(media.parent, "undo")
    assert (media.parent / "plan.svg").read_bytes() == edited
