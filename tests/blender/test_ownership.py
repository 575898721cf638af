"""A level is replaced only by the .blend file that it is from, and only while nobody has edited it."""

import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.blender import LAUNCHER, run_blender
from support.level import rules, stvalidate
from support.lock import LOCK
from support.ogre import Scene
from support.paths import EXAMPLES, STVALIDATE, files_in, snapshot


def build(kit, path=None):
    kit.level()
    kit.add("statue", kit.wedge("statue"))
    if path:
        kit.save(path)


def export(kit, options=None):
    return kit.export(**(options or {}))


def refused(kit, options=None):
    return kit.export(fails=True, **(options or {}))


def reopen(kit, path):
    kit.open(path)


def save(kit, path):
    kit.save(path)


def load(kit, path):
    return kit.load(path)


def reshape(kit):
    kit.objects["statue"].data.vertices[3].co.z += 1


def move(kit):
    kit.objects["statue"].location.x += 1


def test_a_shipped_level_is_not_replaced_unasked(blender, shipped):
    def new_level(kit):
        kit.bpy.ops.sion_tower.new_level()
        kit.scene.sion_tower.filepath = str(kit.media / "levels/level04")

    blender.reset(shipped)
    before = snapshot(shipped)
    blender(new_level)
    assert "overwrite=True" in blender(refused, {"filepath": "", "allow_errors": True})
    assert snapshot(shipped) == before
    blender(export, {"name": "level04", "overwrite": True})
    after = snapshot(shipped)
    assert [it for it in before if before[it] != after.get(it)] == ["levels/level04_scene.xml"]


@pytest.mark.parametrize("second", [None, "other.blend", "elsewhere/first.blend"])
def test_another_blend_files_level_is_not_replaced_unasked(blender, media, tmp_path, second):
    blender(build, tmp_path / "first.blend")
    blender(export)
    before = snapshot(media)
    blender.reset(media)
    blender(build, second and tmp_path / second)
    blender(reshape)
    assert "called first.blend" in blender(refused) and snapshot(media) == before
    blender(export, {"overwrite": True})
    assert Scene(media).file("statue") == "keep_statue_2.mesh"
    assert (media / "meshes/keep_statue.mesh").read_bytes() == before["meshes/keep_statue.mesh"]
    assert "0 written" in blender(export)
    blender(reopen, tmp_path / "first.blend")
    blender(refused)


def test_a_scene_that_was_edited_by_hand_is_not_replaced_unasked(blender, media, tmp_path):
    blender(build, tmp_path / "keep.blend")
    blender(export)
    scene = media / "levels/keep_scene.xml"
    scene.write_bytes(scene.read_bytes().replace(b"\n", b"\r\n"))
    blender(export)
    scene.write_text(scene.read_text().replace('x="7"', 'x="6"'))
    before = snapshot(media)
    blender(reshape)
    assert "has been edited" in blender(refused) and snapshot(media) == before
    blender(export, {"overwrite": True})
    assert snapshot(media).keys() == before.keys()


def test_a_blend_file_keeps_its_level_unsaved_renamed_and_cloned(blender, tmp_path):
    project, clone = tmp_path / "project", tmp_path / "a clone" / "deeper"
    blender.reset(project / "media")
    blender(build, project / "art/keep.blend")
    for _ in range(2):  # as a build script does, which never saves
        blender(reopen, project / "art/keep.blend")
        blender(move)
        blender(export)
        blender(reshape)
        blender(export)
    shutil.copytree(project, clone)
    blender.reset(clone / "media")
    blender(reopen, clone / "art/keep.blend")
    blender(export)
    blender(save, clone / "art/old/keep2.blend")
    blender(reopen, clone / "art/old/keep2.blend")
    blender(move)
    blender(export, {"filepath": ""})
    assert str(tmp_path).encode() not in (clone / "media/levels/keep_export.json").read_bytes()


def test_an_imported_level_is_its_own_until_another_changes_it(blender, media, tmp_path):
    blender(build, tmp_path / "first.blend")
    blender(export)
    blender(save, tmp_path / "first.blend")
    blender.reset(media)
    blender(load, media / "levels/keep_scene.xml")
    blender(save, tmp_path / "second.blend")
    blender(reopen, tmp_path / "second.blend")
    blender(reshape)
    blender(export)
    assert Scene(media).file("statue") == "keep_statue.mesh"
    blender(reopen, tmp_path / "first.blend")
    assert "second.blend" in blender(refused)


def test_a_level_that_only_lent_its_pieces_is_not_its_own(blender, media):
    shutil.copytree(EXAMPLES / "media", media)
    blender(build)
    blender(load, media / "levels/moonwell_scene.xml")
    assert "overwrite=True" in blender(refused, {"name": "moonwell", "allow_errors": True})


def test_an_info_file_that_was_edited_after_an_import_stays(blender, media):
    shutil.copytree(EXAMPLES / "media", media)
    blender(load, media / "levels/moonwell_scene.xml")
    info = media / "levels/moonwell_info.xml"
    info.write_text(info.read_text().replace("Moonwell", "Sunwell"))
    for _ in range(2):
        blender(export, {"name": "moonwell"})
        assert "<name>Sunwell" in info.read_text()
    for name in ("Starwell", "Moonwell"):
        blender(export, {"name": "moonwell", "level_name": name})
        assert f"<name>{name}" in info.read_text()


@pytest.mark.parametrize("filepath", ["", "keep_scene.xml"])
def test_ogres_dialect_never_goes_over_a_level(blender, media, filepath):
    def name_in_dialog(kit):
        return kit.addon.stored.level_file.own_name("levels/keep_scene.xml", ".scene")

    blender(build)
    blender(export)
    before = snapshot(media)
    path = filepath and str(media / "levels" / filepath)
    blender(export, {"filepath": path, "dialect": "OGRE", "overwrite": True})
    assert before.items() <= snapshot(media).items()
    assert rules("--dialect", "ogre", media / "levels/keep.scene") == []
    assert blender(name_in_dialog) == "levels/keep.scene"


EXPORT_TEN = """
import bpy, sys
media, who = sys.argv[-2:]
bpy.ops.sion_tower.new_level()
bpy.data.objects["scene-wall.001"].rotation_euler.z = 0.1
for number in range(10):
    bpy.ops.export_scene.sion_tower(filepath=f"{media}/levels/{who}{number}_scene.xml")
"""


def test_exports_at_once_all_finish_and_lose_nothing(media, tmp_path):
    def add_bodies():
        for number in range(40):
            mesh = EXAMPLES / "media/meshes/moonwell_crate.mesh"
            yield stvalidate("bodies", "--media", media, "--name", f"crate{number}", mesh)

    def run(who):
        if who:
            return [run_blender("--python-expr", EXPORT_TEN, "--", media, who)]
        while not (media / "levels/levels.xml").exists() and not all(it.done() for it in exports):
            time.sleep(0.01)
        return list(add_bodies())

    with ThreadPoolExecutor(3) as pool:
        exports = [pool.submit(run, who) for who in "ab"]
        done = [it for job in [*exports, pool.submit(run, "")] for it in job.result()]
    assert [it.stderr for it in done if it.returncode] == []
    assert (media / "levels/levels.xml").read_text().count("<level ") == 20
    assert (media / "levels/bodyCatalog.xml").read_text().count('name="crate') == 40
    assert not {"body-unknown", "level-unlisted"} & set(rules(media))
    assert not files_in(media, ".*")


def test_a_crash_leaves_no_lock(media):
    shutil.copytree(EXAMPLES / "media", media)
    before = snapshot(media)
    script = (
        "import bpy; bpy.ops.sion_tower.new_level();"
        "bpy.ops.sion_tower.generate_terrain(size=(48, 48, 4))\n"
        "while True:\n"
        f" try: bpy.ops.export_scene.sion_tower(filepath=r'{media}/levels/moonwell_scene.xml')\n"
        " except RuntimeError: print('refused', flush=True)"
    )
    command = [LAUNCHER, "-b", "--python-expr", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as busy:
        assert "refused\n" in iter(busy.stdout.readline, "")
        while not (media / LOCK).exists():
            pass
        os.killpg(busy.pid, signal.SIGKILL)
    mesh = media / "meshes/moonwell_crate.mesh"
    assert (
        subprocess.run([STVALIDATE, "bodies", "--name", "crate", mesh], timeout=10).returncode == 0
    )
    assert snapshot(media) == before
