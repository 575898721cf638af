"""stvalidate level, and stvalidate unused."""

import json
import os
import shutil
import subprocess
import time

import pytest
from support.level import LFS_POINTER, node, rules, stvalidate
from support.lock import take_lock
from support.meshes import converted
from support.needs import need, needs_posix_program
from support.paths import EXAMPLES, ROOT, STVALIDATE, snapshot, writable_copy
from support.skeletons import skeleton, skinned_xml


@pytest.fixture
def example(tmp_path):
    return writable_copy(EXAMPLES / "media", tmp_path / "mi juego ñ" / "media")


@pytest.fixture
def first_release(tmp_path):
    return writable_copy(ROOT / "tests/fixtures/release-1.0", tmp_path / "old") / "media"


def do(media, *words):
    done = stvalidate("level", *words, "--media", media)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(media, *words):
    before = snapshot(media)
    done = stvalidate(*words, "--media", media)
    assert done.returncode == 2 and snapshot(media) == before
    return done.stderr


def listed(media):
    return json.loads(do(media, "list", "--format", "json"))["levels"]


def menu(media):
    return [it["id"] for it in listed(media) if it["place"]]


def unused(media, *options):
    done = stvalidate("unused", "--format", "json", *options, cwd=media)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["unused"]


def copy_level(media, old, new):
    for ending in ("_scene.xml", "_info.xml"):
        shutil.copy(media / f"levels/{old}{ending}", media / f"levels/{new}{ending}")


def test_the_list_is_found_from_the_working_folder(level):
    for name in ("cellar", "victory"):
        copy_level(level.media, "yard", name)
    level.replace("</levels>", '<level id="lost"/></levels>', "index")
    seen = [
        (it["id"], it["place"], it["backdrop"], bool(it["scene"])) for it in listed(level.media)
    ]
    assert seen == [
        ("yard", 1, False, True),
        ("lost", 2, False, False),
        ("cellar", None, False, True),
        ("victory", None, True, True),
    ]
    for folder in (level.media, level.media.parent, level.media / "levels", level.media / "meshes"):
        lines = stvalidate("level", "list", cwd=folder).stdout.splitlines()
        assert lines[0].split()[:2] == ["1", "yard"] and "not in the menu" in lines[2]
    assert "--media" in stvalidate("level", "list", cwd=level.media.parent.parent).stderr


@pytest.mark.parametrize("new", ["w", "the_deep-well.2"])
def test_a_rename_takes_everything_and_can_be_undone(example, new):
    before, found = snapshot(example), rules(example)
    assert "would rename" in do(example, "rename", "moonwell", new, "--dry-run")
    assert snapshot(example) == before
    do(example, "rename", "moonwell", new)
    after = snapshot(example)
    left = {name for name, data in after.items() if "moonwell" in name or b"moonwell" in data}
    # The song is a person's, and the record says what the level was called.
    assert left == {"music/moonwell.ogg", f"levels/{new}_info.xml", f"levels/{new}_export.json"}
    assert len(after) == len(before) and rules(example) == found and unused(example) == []
    do(example, "rename", new, "moonwell")
    assert snapshot(example) == before


def test_a_level_of_the_first_release_is_renamed_and_removed(first_release):
    before, found = snapshot(first_release), rules(first_release)
    do(first_release, "rename", "cistern", "tank")
    after = snapshot(first_release)
    assert [it for it in after if b"cistern" in after[it]] == ["levels/tank_export.json"]
    assert rules(first_release) == found
    do(first_release, "rename", "tank", "cistern")
    assert snapshot(first_release) == before
    do(first_release, "remove", "cistern")
    left = snapshot(first_release)
    assert set(left) == {"levels/bodyCatalog.xml", "levels/levels.xml"}
    assert b"cistern" not in b"".join(left.values()) and b'"pump"' in left["levels/bodyCatalog.xml"]


def linking_mesh(id, version, byte_order):
    """Ogre's own bytes for a mesh that names a material, a texture, a skeleton and a mesh."""
    content = skinned_xml(f"{id}_door.skeleton").replace("moonwell/Wood", f"{id}/Oak")
    alias = f'<textures><texture alias="wood" name="{id}_oak.png"/></textures>'
    far = f"""<levelofdetail strategy="distance_sphere" numlevels="2" manual="true">
        <lodmanual value="50" meshname="{id}_far.mesh"/></levelofdetail>"""
    return converted(content.replace("<faces", alias + "<faces") + far, version, "-e", *byte_order)


@pytest.mark.parametrize("new", ["y", "outer_court"])
@pytest.mark.parametrize(("version", "order"), [("1.7", ()), ("1.7", ("-E", "big")), ("1.10", ())])
def test_a_rename_follows_every_link_of_a_mesh_and_a_skeleton(level, version, order, new):
    meshes = level.mesh.parent
    (meshes / "yard_door.mesh").write_bytes(linking_mesh("yard", version, order))
    (meshes / "yard_door.skeleton").write_bytes(skeleton(link="yard_swing.skeleton"))
    (meshes / "yard_swing.skeleton").write_bytes(skeleton())
    shutil.copy(level.mesh, meshes / "yard_far.mesh")
    shutil.copy(level.icon, level.icon.with_name("yard_oak.png"))
    level.script.with_name("yard.material").write_text("material yard/Oak\n{\n}\n")
    level.add(node("door", "0 9 0", "yard_door.mesh"))
    found = rules(level.media)
    do(level.media, "rename", "yard", new)
    assert (meshes / f"{new}_door.mesh").read_bytes() == linking_mesh(new, version, order)
    assert (meshes / f"{new}_door.skeleton").read_bytes() == skeleton(link=f"{new}_swing.skeleton")
    assert not [it for it in snapshot(level.media) if "yard" in it] and rules(level.media) == found


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_keep_the_way_that_they_were_saved(level, encoding):
    def saved(text):
        text = text.replace('"', "'").replace("\n", "\r\n")
        return text.replace("UTF-8", "UTF-16" if encoding == "utf-16" else "UTF-8").encode(encoding)

    level.replace("<nodes>", '<nodes><!-- meshFile="yard.mesh" -->')
    scene, index = level.scene.read_text(), level.index.read_text()
    level.scene.write_bytes(saved(scene))
    level.index.write_bytes(saved(index))
    found = rules(level.media)
    do(level.media, "rename", "yard", "court")
    wanted = scene.replace('"yard.mesh"/', '"court.mesh"/')
    assert wanted != scene and (level.media / "levels/court_scene.xml").read_bytes() == saved(
        wanted
    )
    assert level.index.read_bytes() == saved(index.replace("yard", "court"))
    assert rules(level.media) == found
    assert not [it for it in snapshot(level.media) if "yard" in it]
    before = snapshot(level.media)
    do(level.media, "remove", "court")
    assert set(before) - set(snapshot(level.media)) == {it for it in before if "court" in it}


@pytest.mark.parametrize("words", [("rename", "moonwell", "pool"), ("remove", "moonwell")])
def test_what_another_level_uses_stays(example, words):
    copy_level(example, "moonwell", "twin")
    twin = example / "levels/twin_scene.xml"
    found = rules(twin)
    assert "something else uses it" in do(example, *words)
    assert rules(twin) == found
    assert words[0] == "remove" or rules(example / "levels/pool_scene.xml") == rules(
        EXAMPLES / "media/levels/moonwell_scene.xml"
    )


def test_a_removal_keeps_what_people_made_and_all_that_it_needs(example):
    with open(example / "textures/moonwell_light.png", "ab") as texture:
        texture.write(b"retouched")
    shutil.copy(example / "meshes/moonwell_wall.mesh", example / "meshes/moonwell_mine.mesh")
    catalog = example / "levels/bodyCatalog.xml"
    catalog.write_text(catalog.read_text().replace('"moonwell_1_well"', '"moonwell_1_well" '))
    assert "kept moonwell_light.png" in do(example, "remove", "moonwell")
    left = {os.path.basename(it) for it in snapshot(example)}
    assert {"moonwell_light.png", "moonwell_mine.mesh", "moonwell.material", "moonwell.ogg"} < left
    assert "moonwell_stone.png" in left
    assert not left & {"moonwell_wall.mesh", "moonwell_lit.material", "moonwell.png"}
    assert catalog.read_text().count("moonwell") == 1 and listed(example) == []


def test_an_icon_that_is_also_a_texture_is_copied(level):
    (level.media / "layouts").mkdir()
    (level.media / "layouts/menu.layout").write_text('<Property value="yard.png"/>')
    do(level.media, "rename", "yard", "court")
    assert (level.media / "textures/court.png").read_bytes() == level.icon.read_bytes()


@pytest.mark.parametrize(
    "new",
    ["", "a b", "../up", "año", "a__b", "x" * 61, "nul", "Moonwell", "TWIN", "twin", "victory"],
)
def test_bad_and_taken_ids_are_refused(example, new):
    copy_level(example, "moonwell", "twin")
    assert f'"{new}"' in refusal(example, "level", "rename", "moonwell", new)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("meshes/pool_wall.mesh", "mine"),
        ("Pool.PNG", "mine"),
        ("levels/pool_info.xml", "mine"),
        ("materials/mine.material", "material pool/Stone\n{\n}\n"),
        ("levels/other_scene.xml", LFS_POINTER),
    ],
)
def test_a_file_in_the_way_stops_a_rename(example, file, text):
    (example / file).write_text(text)
    assert os.path.basename(file) in refusal(example, "level", "rename", "moonwell", "pool")


def test_other_refusals(level):
    copy_level(level.media, "yard", "victory")
    for words, why in [
        (("remove", "yrad"), "yard"),
        (("remove", "../levels/yard"), "no level"),
        (("remove", "victory"), "behind a menu"),
        (("rename", "victory", "won"), "behind a menu"),
        (("move", "victory", "1"), "backdrop"),
        (("move", "yard", "2"), "from 1 to 1"),
        (("move", "yard", "up"), "a number"),
        (("rename", "yard"), "ID NEW"),
        (("lsit",), "list"),
    ]:
        assert why in refusal(level.media, "level", *words)


def test_a_rename_says_when_the_settings_no_longer_match(level):
    level.configure({"ignore": [{"paths": ["levels/yard_*"], "nodes": ["x"]}]})
    assert "levels/yard_*" in do(level.media, "rename", "yard", "court")


def test_moving_changes_only_the_order(level):
    def index(ids):
        lines = "".join(f"\t<level id='{it}' ></level>\r\n" for it in ids)
        return f"<levels>\r\n<!-- easy first -->\r\n{lines}</levels>".encode()

    for start in range(4):
        for end in range(4):
            ids = list("abcd")
            level.index.write_bytes(index(ids))
            do(level.media, "move", ids[start], str(end + 1))
            ids.insert(end, ids.pop(start))
            assert level.index.read_bytes().replace(b" <!-- move 1 -->", b"") == index(ids)
    do(level.media, "move", "yard", "2")
    assert menu(level.media) == ["a", "yard", "b", "c", "d"]


@needs_posix_program
@pytest.mark.parametrize("words", [("rename", "cistern", "tank"), ("remove", "cistern")])
def test_the_menu_loads_wherever_a_change_is_cut_short(first_release, tmp_path, words):
    need("strace")
    traceable = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}  # that check fails under strace
    found, cuts = set(rules(first_release)), 0
    for calls in ("?rename,?renameat,?renameat2", "?unlink,?unlinkat"):
        for count in range(1, 99):
            media = writable_copy(first_release.parent, tmp_path / f"cut{cuts}") / "media"
            cuts += 1
            cut = ["strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL:when={count}"]
            command = [*cut, STVALIDATE, "level", *words, "--media", media]
            if subprocess.run(command, capture_output=True, env=traceable).returncode == 0:
                break
            assert len(menu(media)) == 1 or words[0] == "remove"
            for name in menu(media):
                assert set(rules(media / f"levels/{name}_scene.xml")) <= found
            is_done = not any("cistern" in it for it in snapshot(media))  # but for its lock
            if not is_done and not (media / "levels/tank_scene.xml").exists():
                do(media, *words)
                assert not [it for it in snapshot(media) if "cistern" in it]
    assert cuts > 12


@needs_posix_program
def test_a_change_waits_for_the_folder(level):
    folder = take_lock(level.media)
    command = [STVALIDATE, "level", "remove", "yard", "--media", level.media]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as waiting:
        time.sleep(0.3)
        was_there = level.scene.exists()
        os.close(folder)
    assert was_there and waiting.returncode == 0 and not level.scene.exists()


def test_unused_files_are_listed_and_removed_only_when_asked(example):
    wall = (example / "meshes/moonwell_wall.mesh").read_bytes()
    spare = ["levels/gone_info.xml", "meshes/a.mesh", "meshes/a.skeleton"]
    spare += ["meshes/a_model.json", "textures/a.png"]
    wanted = ["textures/hud.png", "textures/sky.png", "sound/fireCast.wav", "meshes/g.skeleton"]
    wanted += [
        "notes.txt",
        "MyGUI_Media/skin.png",
        "textures/Wrong.png",
        "meshes/goblin_model.json",
    ]
    files = dict.fromkeys(spare + wanted, b"data") | {
        "meshes/a.mesh": wall + b"\0\x60\x11\0\0\0a.skeleton\n",
        "meshes/goblin.mesh": wall + b"\0\x60\x11\0\0\0g.skeleton\n",
        "layouts/game.layout": b'<Property key="ImageTexture" value="hud.png"/>',
        "materials/sky.material": b"material sky { technique { pass {\n"
        b"texture_unit { texture sky.png }\ntexture_unit { texture wrong.png }\n} } }\n",
    }
    for name, data in files.items():
        (example / name).parent.mkdir(exist_ok=True)
        (example / name).write_bytes(data)
    before = snapshot(example)
    assert unused(example) == spare and snapshot(example) == before
    assert stvalidate("unused", cwd=example).stdout.splitlines() == spare
    assert unused(example, "--remove") == spare
    assert set(before) - set(snapshot(example)) == set(spare) and unused(example) == []


def test_all_of_a_deleted_scene_is_unused(example):
    (example / "levels/moonwell_scene.xml").unlink()
    (example / "levels/levels.xml").write_text("<levels/>")
    unused(example, "--remove")
    assert not [it for it in snapshot(example) if "moonwell" in it]


def test_nothing_is_called_unused_while_a_user_cannot_be_read(level):
    level.add(node("statue", mesh="statue.mesh"))
    (level.media / "meshes/statue.mesh").write_text(LFS_POINTER)
    assert "statue.mesh cannot be read" in refusal(level.media, "unused", "--remove")


def test_the_games_own_levels(shipped):
    before, found = snapshot(shipped), rules(shipped)
    do(shipped, "rename", "level04", "summit")
    assert sorted(rules(shipped)) == sorted(found)
    do(shipped, "rename", "summit", "level04")
    assert snapshot(shipped) == before
    do(shipped, "remove", "level01")
    own = {"levels/level01_scene.xml", "levels/level01_info.xml", "navMesh.mesh.xml"}
    assert set(before) - set(snapshot(shipped)) == own | ({"textures/level01.png"} & set(before))
    found = rules(shipped)
    unused(shipped, "--remove")
    assert rules(shipped) == found
