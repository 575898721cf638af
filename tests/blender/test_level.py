"""The whole path: export, check, and the files beside the scene."""

import shutil
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from support.blender import run_blender
from support.level import findings, rules
from support.ogre import Scene, numbers, read_mesh
from support.paths import EXAMPLES, SHIPPED, SHIPPED_IDS, snapshot


def test_the_example_exports_to_its_committed_media(blender, media):
    def build(kit):
        kit.example()
        return kit.export("moonwell")

    shutil.copytree(EXAMPLES / "media", media)
    (media / "levels/moonwell_scene.xml").unlink()
    assert "Exported 76 nodes" in blender(build) and findings(media) == []
    ours, committed = Scene(media, "moonwell"), Scene(EXAMPLES / "media", "moonwell")
    assert np.allclose(list(ours.world.values()), list(committed.world.values()), atol=1e-4)


def test_an_empty_folder_gets_all_that_a_level_needs(blender, media):
    def build(kit):
        kit.level()
        kit.add("scene-floor.001", kit.quad("floor", 10))
        kit.add("scene-table-7", kit.shape("table", size=2), (3, 13, 1))
        kit.add("enemy.demon.25.002", kit.wedge(), (2, 8, 0))
        kit.add("Helper")
        kit.export("dark_keep")

    blender(build)
    scene = Scene(media, "dark_keep")
    assert rules(media) == ["game-asset-absent"] and "Helper" not in scene.nodes
    assert scene.properties("scene-table-7") == {"role": "body", "type": "table", "number": "7"}
    assert scene.properties("enemy.demon.25.002") == {
        "role": "enemy",
        "kind": "demon",
        "time": "25",
        "number": "2",
    }
    assert sorted(it.name for it in (media / "meshes").iterdir()) == [
        f"dark_keep_{it}.mesh" for it in ("floor", "gem", "table")
    ]
    assert ET.parse(media / "levels/dark_keep_info.xml").find("name").text == "Dark Keep"
    assert [it.get("id") for it in ET.parse(media / "levels/levels.xml").getroot()] == ["dark_keep"]
    floor, table = ET.parse(media / "levels/bodyCatalog.xml").getroot()
    assert (floor.get("type"), floor[0].get("type"), table.get("type")) == ("1", "plane", "2")
    assert numbers(table.find(".//extent"), "xyz") == pytest.approx([1] * 3, abs=1e-3)


def test_the_navmesh_is_welded_in_world_space_and_faces_up(blender, media):
    def build(kit):
        kit.level()
        left = [(-5, -5, 0), (0, -5, 0), (0, 5, 0), (-5, 5, 0)]
        right = [(0.0001, -5, 0), (0.0001, 5, 0), (5, 5, 0), (5, -5, 0)]
        navmesh = kit.objects["navMesh"]
        navmesh.data = kit.mesh("nav", left + right, [(0, 1, 2, 3), (4, 5, 6, 7)])
        navmesh.scale, navmesh.location = (2, -2, 1), (1, 0, 0)
        kit.export()

    blender(build)
    mesh = ET.parse(media / "keep_navMesh.mesh.xml")
    points = np.array([numbers(it, "xyz") for it in mesh.iter("position")])
    corners = points[[numbers(it, ("v1", "v2", "v3")).astype(int) for it in mesh.iter("face")]]
    assert len(points) == 6 and (points[:, 0].min(), points[:, 0].max()) == (-9, 11)
    assert (
        np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] > 0
    ).tolist() == [True] * 4


@pytest.mark.parametrize(
    ("name", "has_mesh", "words"),
    [
        ("scene-tabel", True, '"table"?'),
        ("Player", False, "already has"),
        ("enemy.orc.5", False, "orc"),
        ("scene-table.1", False, "no mesh"),
    ],
)
def test_with_errors_nothing_changes(blender, media, name, has_mesh, words):
    def build(kit):
        kit.level()
        kit.add("scene-table", kit.shape("table"))
        kit.export()

    def spoil(kit, name, has_mesh):
        kit.add(name, kit.wedge() if has_mesh else None, (3, 3, 0))
        return kit.export(fails=True)

    def insist(kit):
        return kit.export(allow_errors=True)

    blender(build)
    before = snapshot(media)
    said = blender(spoil, name, has_mesh)
    assert "nothing was exported" in said and words in said and snapshot(media) == before
    assert "Exported" in blender(insist) and name in Scene(media).nodes


def test_a_relic_may_be_an_empty(blender, media):
    def build(kit):
        kit.level()
        kit.objects.remove(kit.objects["relic"])
        kit.add("relic")
        return kit.export()

    assert "plain gem" in blender(build)
    assert len(list(Scene(media).mesh("relic").iter("face"))) == 8


@pytest.mark.parametrize(("call", "status"), [("{}", 1), ("try: {}\nexcept RuntimeError: pass", 0)])
def test_a_headless_run_fails_unless_the_script_catches_it(media, call, status):
    export = f"bpy.ops.export_scene.sion_tower(filepath=r'{media}/levels/a_scene.xml')"
    done = run_blender("--python-expr", "import bpy\n" + call.format(export))
    assert done.returncode == status and not media.exists()


def export_shipped(kit, folder, level_id, new_id):
    kit.open(f"{folder}/{level_id.replace('mainmenu', 'mainmenu-scene')}.blend")
    return kit.export(new_id, allow_errors=True)


def test_the_shipped_blend_files_give_the_shipped_nodes(blender, media, shipped):
    differing, count = [], 0
    for level_id in SHIPPED_IDS:
        blender(export_shipped, SHIPPED / "blend", level_id, level_id)
        ours, theirs = Scene(media, level_id), Scene(shipped, level_id)
        count += len(theirs.nodes)
        for name, node in theirs.nodes.items():
            if name != "navMesh" and not np.allclose(
                ours.world[name], theirs.grounded()[name], atol=1e-4
            ):
                differing.append((level_id, name))
            elif node.find("light") is not None:
                assert numbers(ours.nodes[name].find(".//colourDiffuse"), "rgb") == pytest.approx(
                    numbers(node.find(".//colourDiffuse"), "rgb"), abs=1e-4
                )
    assert (count, differing) == (731, [("credits", "Lamp.002")])
    assert all(read_mesh(it).find(".//face") is not None for it in media.glob("meshes/*"))


def test_shipped_levels_under_new_ids_use_the_games_files(blender, shipped):
    blender.reset(shipped)
    before = snapshot(shipped)
    for level_id in SHIPPED_IDS:
        blender(export_shipped, SHIPPED / "blend", level_id, f"new_{level_id}")
    after = snapshot(shipped)
    assert [it for it in before if before[it] != after[it]] == ["levels/levels.xml"]
    assert [it for it in after.keys() - before.keys() if it.startswith("meshes")] == []
    assert not [
        it for it in findings(shipped / "levels/new_level04_scene.xml") if it["severity"] == "error"
    ]
