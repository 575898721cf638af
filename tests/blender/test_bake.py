"""Bake Navmesh, judged by the game's model through stvalidate."""

import json
import re
import xml.etree.ElementTree as ET
from collections import Counter

import numpy as np
import pytest
from support.level import findings, rules
from support.ogre import numbers
from support.paths import ROOT, SHARED, snapshot

KINDS = ("rooms", "maze", "hall", "diagonal", "tower", "blocks", "terrain")


def new_level(kit):
    kit.bpy.ops.sion_tower.new_level()


def export(kit):
    return kit.export()


def trial_runs(scene):
    """The counts of support/trial_runs.py, and the rules that the level breaks."""
    found = findings(
        "--rules",
        ROOT / "tests/support/trial_runs.py",
        "--ignore=game-asset-absent,collider-mismatch,relic-missing",
        scene,
    )
    (counts,) = (json.loads(it["message"]) for it in found if it["rule"] == "test/trial-runs")
    return Counter(counts), {it["rule"] for it in found} - {"test/trial-runs"}


def assert_few_fail(counts):
    assert (
        counts["lost spawns"] == 0 and counts["lost"] + counts["crossed"] <= counts["pairs"] / 100
    )


def written_corners(media):
    mesh = ET.parse(media / "keep_navMesh.mesh.xml")
    points = np.array([numbers(it, "xyz") for it in mesh.iter("position")])
    return points[[numbers(it, ("v1", "v2", "v3")).astype(int) for it in mesh.iter("face")]]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", KINDS)
def test_enemies_get_from_anywhere_to_anywhere(blender, media, kind, seed):
    def bake(kit, kind, seed):
        kit.site(kind, seed)
        kit.bpy.ops.sion_tower.bake_navmesh()
        kit.export()

    blender(bake, kind, seed)
    counts, broken = trial_runs(media / "levels/keep_scene.xml")
    assert_few_fail(counts)
    assert broken == set()


@pytest.mark.parametrize("name", ["level01", "level02", "level03", "level04"])
def test_so_they_do_in_the_shipped_levels(blender, shipped, name):
    def rebake(kit, name):
        kit.bpy.ops.import_scene.sion_tower(filepath=str(kit.media / f"levels/{name}_scene.xml"))
        kit.said(kit.bpy.ops.sion_tower.bake_navmesh)
        kit.export(allow_errors=True)

    blender.reset(shipped)
    blender(rebake, name)
    counts, broken = trial_runs(shipped / "levels/keep_scene.xml")
    assert_few_fail(counts)
    # Four of the first level's goblins start behind shut doors.
    assert broken == (
        {"spawn-off-navmesh", "route-through-obstacle"} if name == "level01" else set()
    )


@pytest.mark.parametrize(("kind", "half_width"), [("goblin", 0.35), ("golem", 0.9)])
def test_the_widest_enemy_gets_room_and_a_narrow_door_stays_open(blender, media, kind, half_width):
    def bake(kit, kind):
        kit.objects["enemy.goblin.5.001"].name = f"enemy.{kind}.5.001"
        for x in (-6.5, -2.5, 2.5, 6.5):
            kit.add("scene-wall.100", kit.objects["scene-wall.001"].data, (x, 2, 1.4))
        kit.bpy.ops.sion_tower.bake_navmesh()
        kit.export()

    blender(new_level)
    blender(bake, kind)
    assert rules(media) == ["game-asset-absent"]
    assert half_width <= 8 - written_corners(media)[:, :, 0].max() <= half_width + 0.8


def move_a_wall(kit):
    kit.add("scene-wall.100", kit.objects["scene-wall.001"].data, (0, 2, 1.4))


def blenders_triangle_count(kit):
    return len(kit.objects["navMesh"].data.polygons)


def test_a_baked_navmesh_follows_the_level(blender, media):
    def live_rules(kit):
        kit.addon.live.live_check.refresh(kit.bpy.context)
        return [it.rule for it in kit.addon.live.live_check.state.result.found.problems]

    def bake(kit):
        kit.bpy.ops.sion_tower.bake_navmesh()

    def reopen(kit):
        kit.bpy.ops.wm.save_as_mainfile(filepath=str(kit.media.parent / "keep.blend"))
        kit.open(kit.media.parent / "keep.blend")

    blender(new_level)
    blender(export)
    before = len(written_corners(media))
    blender(reopen)
    blender(move_a_wall)
    assert (
        blender(live_rules) == ["game-asset-absent"] and blender(blenders_triangle_count) == before
    )
    assert "navmesh baked again" in blender(export) and rules(media) == ["game-asset-absent"]
    assert blender(blenders_triangle_count) == len(written_corners(media)) != before
    followed = snapshot(media)
    assert "baked again" not in blender(export) and snapshot(media) == followed
    blender(bake)
    blender(export)
    assert snapshot(media) == followed


@pytest.mark.parametrize("moved", ["scene-wall.100", "ground"])
def test_so_it_follows_a_body_without_a_mesh_and_props_under_a_ceiling(blender, media, moved):
    def build(kit):
        kit.bpy.ops.sion_tower.new_level(filepath=str(kit.media / "levels/keep_scene.xml"))
        kit.bpy.context.view_layer.objects.active = kit.objects["scene-wall.001"]
        kit.bpy.ops.sion_tower.fit_body(share=True)
        wall = kit.add("scene-wall.100", None, (0, 2, 1.4))
        wall.sion_tower.mesh_file = "keep_masonry.mesh"
        for obj in kit.objects:
            if obj.name.startswith("scene-floor"):
                obj.location.z = 3
        kit.add("ground", kit.quad("ground", 8))
        kit.bpy.ops.sion_tower.bake_navmesh()
        kit.export(allow_errors=True)

    def move(kit, name):
        kit.objects[name].location.x += 1
        return kit.export(allow_errors=True)

    def bake_and_export(kit):
        kit.bpy.ops.sion_tower.bake_navmesh()
        kit.export(allow_errors=True)

    blender(build)
    before = written_corners(media).tolist()
    assert "navmesh baked again" in blender(move, moved)
    followed = written_corners(media).tolist()
    blender(bake_and_export)
    assert before != followed == written_corners(media).tolist()


def test_the_icon_is_framed_round_the_navmesh_that_is_written(blender, media):
    def narrow(kit):
        for obj in kit.objects:
            if obj.name.startswith("scene-"):
                obj.location.x *= 0.8
        return kit.export(allow_errors=True)

    def export_anyway(kit):
        kit.export(allow_errors=True)

    blender(new_level)
    blender(export)
    assert "navmesh baked again" in blender(narrow)
    followed = snapshot(media)
    blender(export_anyway)
    assert snapshot(media) == followed


@pytest.mark.parametrize("edit", ["vertex", "object", "modifier"])
def test_an_edited_navmesh_is_left_alone(blender, media, edit):
    def change(kit, edit):
        navmesh = kit.objects["navMesh"]
        if edit == "vertex":
            navmesh.data.vertices[0].co.x += 0.01
        elif edit == "object":
            navmesh.location.x += 0.01
        else:
            navmesh.modifiers.new("Weld", "WELD")

    blender(new_level)
    before = blender(blenders_triangle_count)
    blender(change, edit)
    blender(move_a_wall)
    assert "navmesh-through-obstacle" in blender(export)
    assert blender(blenders_triangle_count) == len(written_corners(media)) == before


def test_a_navmesh_that_can_no_longer_be_baked_is_kept(blender, media):
    def remove_floor(kit):
        for obj in [it for it in kit.objects if it.name.startswith("scene-floor")]:
            kit.objects.remove(obj)

    blender(new_level)
    blender(remove_floor)
    assert "there is no floor" in blender(export) and len(written_corners(media)) > 50


def test_a_floor_that_is_not_at_0_is_named_and_can_be_moved_there(blender, media):
    def lift(kit):
        for obj in kit.objects:
            obj.location.z += 2.5
        return kit.said(kit.bpy.ops.sion_tower.bake_navmesh), kit.export(fails=True)

    def lower(kit):
        kit.bpy.ops.sion_tower.ground_level()
        return (
            kit.export(),
            kit.objects["player"].location.z,
            kit.objects["scene-wall.001"].location.z,
        )

    blender(new_level)
    baked, refused = blender(lift)
    assert (
        "2.5 m" in baked and "Move Level to the Ground" in baked and "height-unplayable" in refused
    )
    assert blender(lower)[1:] == pytest.approx([0.79, 1.4]) and rules(media) == [
        "game-asset-absent"
    ]
    assert not written_corners(media)[:, :, 1].any()


@pytest.mark.parametrize("up", [1, -1])
def test_a_drawn_navmesh_keeps_the_way_that_it_faces(blender, media, up):
    def build(kit, up):
        kit.level()
        corners = [(x, y, 0) for x in (-10, 0, 10, 20) for y in (-10, 10)]
        faces = [(0, 2, 3, 1)[::up], (2, 4, 5, 3)[::up], (4, 6, 7, 5)[::-up]]
        kit.objects["navMesh"].data = kit.mesh("nav", corners, faces)
        kit.export()

    blender(build, up)
    corners = written_corners(media)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert np.sign(normals[:, 1]).tolist() == [up] * 6


def test_enemies_of_a_file_from_release_1_0_are_written_on_the_ground(blender, media, shipped):
    def reexport(kit, blend):
        kit.open(blend)
        return kit.export(), [it.location.z for it in kit.objects if it.name.startswith("enemy")]

    (blend,) = (SHARED / "released-1.0").rglob("*.blend")
    heights = blender(reexport, blend)[1]
    nodes = ET.parse(media / "levels/keep_scene.xml").iter("node")
    written = [it.find("position").get("y") for it in nodes if it.get("name").startswith("enemy")]
    assert min(heights) > 1 and written == ["0"] * len(heights)


def test_a_bake_names_the_spawns_that_it_fails(blender, media):
    def wall_off(kit):
        for x in (-6, -2, 2, 6):
            kit.add("scene-wall.100", kit.objects["scene-wall.001"].data, (x, 0, 1.4))
        kit.add("enemy.goblin.9.001", at=(30, -2, 1))
        return kit.said(kit.bpy.ops.sion_tower.bake_navmesh)

    blender(new_level)
    said = blender(wall_off)
    assert '"enemy.goblin.5.001", "enemy.goblin.5.002": cut off' in said
    assert '"enemy.goblin.9.001": off the navmesh' in said


def test_a_bake_needs_a_floor_and_says_when_it_is_large(blender):
    def forest(kit):
        said = kit.said(kit.bpy.ops.sion_tower.bake_navmesh)
        kit.add("scene-floor", kit.quad("floor", 30))
        post = kit.shape("post")
        for i in range(196):
            kit.add("scene-post", post, (i % 14 * 4 - 26, i // 14 * 4 - 26, 0.5))
        return said, kit.said(kit.bpy.ops.sion_tower.bake_navmesh)

    empty, large = blender(forest)
    assert "no floor" in empty and "load slowly" in large
    assert int(re.search(r"Baked (\d+)", large)[1]) <= 1500
