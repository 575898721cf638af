"""What only Windows has: drives, backslashes, long paths, a forgiving disk and open files."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import termios
import time
import xml.etree.ElementTree as ET

import pytest
from support.git import GIT, Repository
from support.level import node, stvalidate
from support.lock import LOCK
from support.paths import snapshot
from support.ports import PYTHONS, WINDOWS, command_for, on_drive


@pytest.fixture
def windows(wine):
    def run(*arguments, **options):
        return stvalidate(*arguments, program=command_for(WINDOWS, "stvalidate"), **options)

    return run


def backslashed(path):
    return on_drive(path).replace("/", "\\")


def add_body(level, name="globe"):
    return "bodies", "--name", name, level.mesh


def bodies_in(level):
    return {it.get("name") for it in ET.parse(level.catalog).getroot()}


@pytest.mark.parametrize("prefix", ["", "\\\\?\\"])
def test_a_path_may_have_a_drive_and_backslashes(windows, level, prefix):
    level.add(node("scene-carte"))
    said = windows(prefix + backslashed(level.media)).stdout
    assert said == stvalidate(level.media).stdout.replace(str(level.scene), on_drive(level.scene))
    (run,) = json.loads(windows("--format=sarif", backslashed(level.scene)).stdout)["runs"]
    place = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]
    assert place["uri"] == level.scene.as_uri().replace("file://", "file:///Z:")


@pytest.mark.parametrize(
    "typed", ["levels\\yard_scene.xml", "LEVELS\\Yard_Scene.XML", "levels\\*_scene.xml"]
)
def test_a_path_is_taken_as_people_type_it(windows, level, typed):
    level.add(node("scene-carte"))
    meant = stvalidate("levels/yard_scene.xml", cwd=level.media).stdout
    assert "[body-unknown]" in meant and windows(typed, cwd=level.media).stdout == meant


def test_a_long_path_is_read_and_written(windows, level, tmp_path):
    deep = tmp_path.joinpath(*["城の地下 " * 10 + "ñ"] * 7)
    shutil.copytree(level.media, deep)
    assert len(str(deep)) > 350
    assert windows("bodies", "--name=globe", deep / "meshes/moonwell_crate.mesh").returncode == 0
    assert 'name="globe"' in (deep / "levels/bodyCatalog.xml").read_text()
    assert windows("--strict", backslashed(deep)).stdout == "0 errors, 0 warnings\n"


@pytest.mark.parametrize("file", ["mesh", "info", "catalog", "index", "navmesh", "icon", "folder"])
def test_a_name_in_the_wrong_case_is_as_wrong_as_on_linux(windows, level, file):
    path = level.mesh.parent if file == "folder" else getattr(level, file)
    path.rename(path.with_name(path.name[0].upper() + path.name[1:]))
    on_linux = stvalidate("--strict", level.scene)
    assert on_linux.returncode == 1 and windows("--strict", level.scene).stdout == on_linux.stdout


def test_a_file_in_another_case_is_not_written_over(windows, level):
    level.info.rename(level.info.with_name("Yard_info.xml"))
    level.catalog.rename(level.catalog.with_name("bodycatalog.xml"))
    before = snapshot(level.media)
    done = windows(*add_body(level))
    assert done.returncode == 2 and "bodycatalog.xml, so rename" in done.stderr
    windows("info", level.scene)
    assert snapshot(level.media) == before


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("con.svg", "device"),
        ("LPT1.svg", "device"),
        ("aux/a.svg", "device"),
        ("a|b.svg", "cannot hold"),
    ],
)
def test_a_name_that_windows_cannot_have_is_refused(windows, level, name, words):
    before = snapshot(level.media)
    done = windows("map", level.scene, "-o", name, cwd=level.media)
    assert done.returncode == 2 and words in done.stderr and snapshot(level.media) == before


@contextlib.contextmanager
def held_open(path, is_shared, access="GENERIC_READ"):
    """By a Windows program, which lets others replace the file or does not."""
    script = (
        "import _winapi as w, sys\n"
        f"w.CreateFile(sys.argv[1], w.{access}, {7 if is_shared else 1}, 0, w.OPEN_EXISTING, 0, 0)\n"
        "print('open', flush=True); sys.stdin.read()"
    )
    # That function takes only ASCII.
    command = [*PYTHONS[WINDOWS], "-c", script, path.name]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=path.parent, **pipes) as holder:
        assert holder.stdout.readline().strip() == b"open"
        yield


def test_a_file_that_is_being_read_is_replaced(windows, level):
    before = snapshot(level.media)
    with held_open(level.catalog, is_shared=True):
        assert windows(*add_body(level)).returncode == 0
    assert "globe" in bodies_in(level) and snapshot(level.media).keys() == before.keys()


def test_a_file_that_a_program_keeps_to_itself_stops_the_change(windows, level):
    before = snapshot(level.media)
    with held_open(level.catalog, is_shared=False):
        done = windows(*add_body(level))
    assert done.returncode == 2 and "another program has it open" in done.stderr
    assert snapshot(level.media) == before


@pytest.mark.parametrize("file", ["levels/levels.xml", "levels/fort_scene.xml"])
def test_an_undo_that_an_open_file_stops_goes_on_later(windows, level, file):
    before = snapshot(level.media)
    assert windows("level", "rename", "yard", "fort", cwd=level.media).returncode == 0
    with held_open(level.media / file, is_shared=False):
        done = windows("undo", cwd=level.media)
    assert done.returncode == 2 and file in done.stderr
    assert windows("undo", cwd=level.media).returncode == 0 and snapshot(level.media) == before


def test_a_read_only_file_is_removed_and_comes_back(windows, level):
    level.scene.chmod(0o444)
    before = snapshot(level.media)
    assert windows("level", "rename", "yard", "fort", cwd=level.media).returncode == 0
    assert not level.scene.exists()
    assert windows("undo", cwd=level.media).returncode == 0 and snapshot(level.media) == before


def test_writers_take_turns(wine, level):
    names = {f"globe{i}" for i in range(12)}
    program = command_for(WINDOWS, "stvalidate")
    writers = [subprocess.Popen([*program, *add_body(level, it)]) for it in names]
    assert not any(it.wait(120) for it in writers) and names <= bodies_in(level)


def test_a_writer_waits_while_another_system_has_the_lock_open(wine, level):
    """A share's server treats a Mac's open file as Windows treats a local one."""
    lock = level.media / LOCK
    lock.parent.mkdir()
    lock.write_text("*\n")
    with held_open(lock, is_shared=True, access="GENERIC_WRITE"):
        waiting = subprocess.Popen([*command_for(WINDOWS, "stvalidate"), *add_body(level)])
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(3)
    assert waiting.wait(30) == 0 and "globe" in bodies_in(level) and not lock.parent.exists()


def test_a_crash_leaves_no_lock(windows, level):
    before = snapshot(level.media)
    # It has the lock all the while that it waits for the catalog.
    with held_open(level.catalog, is_shared=False):
        crashing = subprocess.Popen([*command_for(WINDOWS, "stvalidate"), *add_body(level)])
        time.sleep(0.5)
        crashing.kill()
        assert crashing.wait() < 0
    assert snapshot(level.media) == before
    assert windows(*add_body(level)).returncode == 0 and "globe" in bodies_in(level)


def test_the_hook_is_one_that_git_for_windows_can_run(windows, level):
    repo = Repository(level.media.parent)
    repo.git("init")
    rules = shutil.copy(level.info, level.media / "rules.py")
    assert (
        windows(
            "hook", "install", "--rules", backslashed(rules), cwd=level.media, env=GIT
        ).returncode
        == 0
    )
    script = repo.hook.read_bytes().decode()
    assert script.startswith("#!/bin/sh\n") and "\r" not in script and "\\" not in script
    assert f"program='{on_drive(command_for(WINDOWS, 'stvalidate')[-1])}'\n" in script
    assert "--rules 'media/rules.py'" in script


@pytest.mark.parametrize(("no_colour", "is_coloured"), [("", True), ("1", False)])
def test_a_console_gets_accents_and_colour(wine, level, no_colour, is_coloured):
    level.add(node("scene-baño"))
    screen, console = os.openpty()
    termios.tcsetwinsize(console, (50, 400))
    running = subprocess.Popen(
        [*command_for(WINDOWS, "stvalidate"), level.scene],
        env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour},
        **dict.fromkeys(("stdin", "stdout", "stderr"), console),
    )
    shown = b""
    while b"warnings" not in shown and select.select([screen], [], [], 30)[0]:
        shown += os.read(screen, 9999)
    assert running.wait(30) == 1 and "baño".encode() in shown
    assert (b"\x1b[1;31merror" in shown) == is_coloured
