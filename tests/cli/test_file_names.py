"""One rule says which names work on every system, and a level with another id can be renamed."""

import pytest
from support.level import rules, stvalidate
from support.ports import IS_WINDOWS

pytestmark = pytest.mark.skipif(IS_WINDOWS, reason="Windows cannot make most of these files")


def rename(level, file, name, named_in):
    (path,) = level.media.rglob(file)
    path.rename(path.with_name(name))
    level.replace(file, name, named_in)


def give_id(level, new):
    for path in level.scene, level.info, level.icon:
        path.rename(path.with_name(path.name.replace("yard", new)))
    level.replace('"yard"', f'"{new}"', "index")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("canción.ogg", "ASCII"),
        ("Battle [loop].ogg", "pattern"),
        ("AUX.ogg", "device"),
        ("com1 .old.ogg", "device"),
        ("why?.ogg", "cannot hold"),
        ("a\\b.ogg", "cannot hold"),
        ("a.ogg.", "end with"),
        ("a" * 157 + ".ogg", "too long"),
    ],
)
def test_a_song_whose_name_fails_somewhere(level, name, words):
    rename(level, "moonwell.ogg", name, "info")
    done = stvalidate(level.scene)
    assert done.returncode == 1 and "[file-name]" in done.stdout and words in done.stdout


@pytest.mark.parametrize("name", ["Battle (loop) + more.ogg", "auxiliary.ogg", "a.con.ogg"])
def test_a_song_whose_name_only_looks_odd(level, name):
    rename(level, "moonwell.ogg", name, "info")
    assert rules(level.media) == []


@pytest.mark.parametrize(
    ("file", "named_in"), [("moonwell_crate.mesh", "scene"), ("moonwell_stone.png", "script")]
)
@pytest.mark.parametrize(("stem", "found"), [("ñu", ["file-name"]), ("a[1]", [])])
def test_other_files_are_no_patterns(level, file, named_in, stem, found):
    rename(level, file, stem + file[file.index(".") :], named_in)
    assert rules(level.scene) == found


def test_a_navmesh_is_opened_by_its_name(level):
    level.navmesh.rename(level.navmesh.with_name("salón.mesh.xml"))
    level.replace("yard.mesh", "salón.mesh")
    assert rules(level.scene) == ["file-name"]


@pytest.mark.parametrize(
    ("name", "is_imported", "found"),
    [("ñu", False, []), ("ñu", True, ["file-name"]), ("con", False, ["file-name"])],
)
def test_only_a_script_that_is_imported_is_opened_by_name(level, name, is_imported, found):
    (level.media / f"materials/{name}.material").write_text("material base\n{\n}\n")
    if is_imported:
        script = f'import * from "{name}.material"\nmaterial heir : base\n{{\n}}\n'
        (level.media / "materials/heir.material").write_text(script)
    assert rules(level.scene) == found


def test_files_that_differ_only_in_case(level):
    level.mesh.with_name("Moonwell_Crate.mesh").write_bytes(level.mesh.read_bytes())
    assert rules(level.scene) == ["file-name"]
    assert "and Moonwell_Crate.mesh for one file" in stvalidate(level.scene).stdout


def test_ids_that_differ_only_in_case(level):
    level.scene.with_name("Yard_scene.xml").write_bytes(level.scene.read_bytes())
    assert rules(level.scene) == ["file-name"]


@pytest.mark.parametrize("bad", ["salón", "aux", "nul.2", "a:b"])
def test_an_id_is_flagged_once_and_renamed(level, bad):
    give_id(level, bad)
    assert rules(level.media) == ["file-name"]
    assert "stvalidate level rename" in stvalidate(level.media).stdout
    assert stvalidate("level", "rename", bad, "hall", cwd=level.media).returncode == 0
    assert rules(level.media) == []
    assert stvalidate("level", "rename", "hall", bad, cwd=level.media).returncode == 2


@pytest.mark.parametrize(("name", "found"), [("ñu.mesh", []), ("con.mesh", ["file-name"])])
def test_todays_ogre_takes_accents(level, name, found):
    level.mesh.rename(level.mesh.with_name(name))
    scene, entity = level.media / "a.scene", f'<entity name="a" meshFile="{name}"/>'
    scene.write_text(f'<scene formatVersion="1.1"><nodes><node>{entity}</node></nodes></scene>')
    assert rules("--dialect", "ogre", scene) == found
