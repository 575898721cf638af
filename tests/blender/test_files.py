"""An export loses nothing, and changes no other level."""

import json
import shutil
import xml.etree.ElementTree as ET
import zipfile

import pytest
from support.blender import run_blender
from support.level import rules
from support.needs import needs_posix
from support.ogre import Scene, read_picture
from support.paths import ADDON_ZIP, snapshot


def build(kit):
    kit.level()
    statue = kit.add("statue", kit.wedge("statue"))
    kit.material("Stone", statue.data, "ShaderNodeTexImage")[2].image = kit.bpy.data.images.new(
        "stone", 2, 2
    )
    statue.data.uv_layers.new()


def restyle(kit):
    kit.objects["statue"].data.vertices[3].co.z += 1
    kit.bpy.data.images["stone"].generated_color = (1, 0, 0, 1)
    kit.bpy.data.materials["Stone"].use_backface_culling = True


def export(kit, name="keep", options=None):
    return kit.export(name, **(options or {}))


@pytest.fixture
def exported(blender, media):
    blender(build)
    blender(export)
    return snapshot(media)


def changed(before, media):
    after = snapshot(media)
    return sorted(it for it in before if before[it] != after.get(it))


def test_the_same_scene_gives_the_same_bytes_and_rewrites_nothing(
    blender, media, exported, tmp_path
):
    times = [it.stat().st_mtime_ns for it in sorted(media.rglob("*"))]
    assert "Files: 0 written, 8 unchanged" in blender(export)
    assert times == [it.stat().st_mtime_ns for it in sorted(media.rglob("*"))]
    blender.reset(tmp_path / "again")
    blender(build)
    blender(export)
    assert snapshot(tmp_path / "again") == exported


def test_a_new_export_updates_and_tidies_the_levels_own_files(blender, media, exported):
    def remove_statue(kit):
        kit.objects.remove(kit.objects["statue"])

    script = media / "materials/keep.material"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    blender(restyle)
    blender(export)
    assert changed(exported, media) == [
        "levels/keep_export.json",
        "materials/keep.material",
        "meshes/keep_statue.mesh",
        "textures/keep.png",
        "textures/keep_stone.png",
    ]
    assert snapshot(media).keys() == exported.keys()
    blender(remove_statue)
    assert "2 removed" in blender(export) and rules(media) == ["game-asset-absent"]


@pytest.mark.parametrize("how", ["edited", "ledger lost", "used by another level"])
def test_files_that_are_not_the_levels_own_are_never_replaced(blender, media, exported, how):
    theirs = ["materials/keep.material", "meshes/keep_statue.mesh", "textures/keep_stone.png"]
    if how == "edited":
        for name, old, new in zip(
            theirs, (b"Exported", b"v1.41", b"IEND"), (b"Tuned", b"v1.40", b"IEND "), strict=True
        ):
            (media / name).write_bytes(exported[name].replace(old, new))
    elif how == "ledger lost":
        (media / "levels/keep_export.json").unlink()
    else:
        shutil.copy(media / "levels/keep_scene.xml", media / "levels/other_scene.xml")
    before = snapshot(media)
    blender(restyle)
    blender(export)
    assert not set(changed(before, media)) & set(theirs)
    assert Scene(media).file("statue") == "keep_statue_2.mesh" and rules(
        media / "levels/keep_scene.xml"
    ) == ["game-asset-absent"]
    assert "0 written" in blender(export)


def test_the_games_mesh_is_used_only_for_the_same_name_and_shape(blender, media, exported):
    def nudge(kit):  # inside the same bounds
        kit.objects["statue"].data.vertices[3].co.x += 0.3

    shutil.copy(media / "meshes/keep_statue.mesh", media / "meshes/statue.mesh")
    assert "1 reused" in blender(export, "second")
    assert Scene(media, "second").file("statue") == "statue.mesh"
    blender(nudge)
    blender(export, "second")
    assert Scene(media, "second").file("statue") == "second_statue.mesh"
    assert changed(exported, media) == ["levels/levels.xml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_shared_files_keep_every_other_byte(blender, level, encoding):
    for file in (level.index, level.info):
        file.write_text(
            file.read_text().replace("<song", "<!-- ñ --><song"), encoding, newline="\r\n"
        )
    index, info, catalog = (it.read_bytes() for it in (level.index, level.info, level.catalog))
    blender.reset(level.media)
    blender(build)
    blender(export, "keep")
    blender(export, "yard", {"level_name": "A <b> & c", "overwrite": True})
    assert level.index.read_bytes().decode(encoding) == index.decode(encoding).replace(
        "</levels>", '    <level id="keep"/>\r\n</levels>'
    )
    assert level.info.read_bytes().decode(encoding) == info.decode(encoding).replace(
        "Pequeño Yard", "A &lt;b&gt; &amp; c"
    )
    assert level.catalog.read_bytes() == catalog and rules(level.media) == []


def test_settings_are_remembered_but_do_not_undo_edits_by_hand(blender, media, tmp_path):
    def reopen(kit, path):
        kit.bpy.ops.wm.save_as_mainfile(filepath=path)
        kit.open(path)
        return kit.scene.sion_tower.level_name

    blender(build)
    blender(export, "keep", {"level_name": "First", "level_description": "Hold on"})
    info = media / "levels/keep_info.xml"
    info.write_text(info.read_text().replace("First", "By hand"))
    assert blender(reopen, tmp_path / "level.blend") == "First"
    assert "Exported" in blender(export, "keep", {"filepath": "", "level_description": "Run"})
    assert [it.text for it in ET.parse(info).getroot()][:2] == ["By hand", "Run"]


def test_a_ledger_names_nothing_outside_and_nothing_from_the_future(blender, media, exported):
    ledger = media / "levels/keep_export.json"
    record = json.loads(ledger.read_text())
    victim = shutil.copy(media / "meshes/keep_gem.mesh", media.parent / "victim.mesh")
    record["files"]["../victim.mesh"] = record["files"]["keep_gem.mesh"]
    ledger.write_text(json.dumps(record))
    assert "Exported" in blender(export) and victim.exists()
    ledger.write_text(json.dumps({**record, "format": 3}))
    assert "update the add-on" in blender(export, "keep", {"fails": True})


@needs_posix
def test_a_full_disk_leaves_the_old_level(blender, media, exported):
    def export_without_room(kit):
        import resource
        import signal

        kit.add("ball", kit.shape("ball", "create_icosphere", subdivisions=5, radius=1))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
        try:
            return kit.export(fails=True)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    blender(restyle)
    assert "cannot write" in blender(export_without_room) and snapshot(media) == exported


def test_selection_collection_and_collection_exporter(blender, media):
    def run(kit):
        bpy, props = kit.bpy, kit.bpy.data.collections.new("props")
        kit.scene.collection.children.link(props)
        kit.add("inside", kit.wedge(), collection=props)
        kit.add("picked", kit.wedge()).select_set(True)
        kit.export("a", scope="SELECTION", dialect="OGRE")
        kit.export("b", scope="COLLECTION", collection="props", dialect="OGRE")
        if bpy.app.version < (4, 2):
            return "ab"
        bpy.context.view_layer.active_layer_collection = (
            bpy.context.view_layer.layer_collection.children["props"]
        )
        bpy.ops.collection.exporter_add(name="SIONTOWER_FH_scene")
        options = props.exporters[0].export_properties
        options.filepath, options.dialect = str(kit.media / "levels/c_scene.xml"), "OGRE"
        bpy.ops.collection.export_all()
        return "abc"

    names = blender(run)
    assert [list(Scene(media, it).nodes) for it in names] == [["picked"], ["inside"], ["inside"]][
        : len(names)
    ]


def test_the_icon_is_square_and_outlasts_later_exports(blender, media):
    def add_camera(kit):
        kit.scene.camera = kit.add("Camera", kit.bpy.data.cameras.new("Camera"), (0, 1, 9))

    blender(build)
    assert "camera" in blender(export, "keep", {"use_icon": True, "fails": True})
    blender(add_camera)
    blender(export, "keep", {"use_icon": True})
    blender(export)
    icon = read_picture(media / "textures/keep.png")
    assert icon.shape == (420, 420, 3) and icon.max() > 0.05


def test_the_zip_installs_and_exports(blender, media, tmp_path):
    def is_new(kit):
        return kit.bpy.app.version >= (4, 2)

    archive = shutil.copy(ADDON_ZIP, tmp_path)
    assert {it.split("/")[0] for it in zipfile.ZipFile(archive).namelist()} == {"sion_tower"}
    ways = [
        f"bpy.ops.preferences.addon_install(filepath=r'{archive}'); bpy.ops.preferences.addon_enable(module='sion_tower')"
    ]
    if blender(is_new):
        ways.append(
            f"bpy.ops.extensions.package_install_files(filepath=r'{archive}', repo='user_default', enable_on_install=True)"
        )
        assert (
            "Success"
            in run_blender("--command", "extension", "validate", archive, bare=True).stdout
        )
    for i, install in enumerate(ways):
        script = f"import bpy; {install}; bpy.ops.export_scene.sion_tower(filepath=r'{media}/{i}.scene', dialect='OGRE')"
        done = run_blender(
            "--python-expr",
            script,
            env=dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(tmp_path / str(i))),
            bare=True,
        )
        assert done.returncode == 0 and rules("--dialect", "ogre", media / f"{i}.scene") == [], (
            done.stderr
        )
