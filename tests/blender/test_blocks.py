import json
import xml.etree.ElementTree as ET

import pytest
from support.level import rules, stvalidate
from support.ogre import Scene, numbers


def build_room(kit):
    operators = kit.bpy.ops.sion_tower

    def at(x, y, z):
        kit.scene.cursor.location = (x, y, z)
        return operators

    at(-10, -10, -2).fill_blocks(size=(10, 10, 3))
    at(-7.3, -7.9, 0.4).fill_blocks(size=(8, 8, 2), remove=True)
    at(-2, 0, 0).fill_blocks(size=(2, 1, 1))
    at(0, -5, 0).add_player()
    at(4, -5, 0).add_relic()
    at(0, 6, 0).add_enemy(kind="goblin", seconds=1)
    kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN"))
    operators.bake_navmesh()
    return kit.export()


def test_a_level_of_blocks_bakes_exports_passes_and_plays(blender, media):
    def playtest(kit):
        kit.bpy.ops.sion_tower.playtest()
        return kit.addon.live.state.playtest.arrivals, len(
            kit.addon.live.state.playtest.routes["goblin"]
        )

    blender(build_room)
    assert (
        rules(media) == ["game-asset-absent", "level-open", "collider-too-long"]
        and Scene(media).file("scene-keep_blocks001") == "keep_blocks.mesh"
    )
    (body,) = ET.parse(media / "levels/bodyCatalog.xml").getroot()
    assert len(body) == 5 and sum(
        8 * numbers(it, "xyz").prod() for it in body.iter("extent")
    ) == pytest.approx(38 * 8)
    (goblin,) = json.loads(
        stvalidate("playtest", "--format=json", media / "levels/keep_scene.xml").stdout
    )["enemies"]
    assert goblin["obstacle"] is None and 9.5 < goblin["distance"] < 17
    arrivals, floats = blender(playtest)
    assert arrivals == [goblin["arrives"]] and floats >= 18


def test_a_chunks_body_follows_its_blocks_and_spares_other_levels(blender, media, tmp_path):
    def change(kit, path):
        kit.export("other")
        kit.bpy.ops.wm.save_as_mainfile(filepath=path)
        kit.open(path)
        kit.scene.cursor.location = (-2, 0, 0)
        kit.bpy.ops.sion_tower.fill_blocks(size=(2, 1, 1), remove=True)
        kit.export()

    blender(build_room)
    blender(change, tmp_path / "room.blend")
    bodies = ET.parse(media / "levels/bodyCatalog.xml").getroot()
    assert {it.get("name"): len(it) for it in bodies} == {"keep_blocks001": 4, "other_blocks001": 5}


def test_the_designers_tiles_are_used_and_missing_ones_named(blender):
    def build(kit):
        tiles = kit.scene.sion_tower.tiles = kit.bpy.data.collections.new("tiles")
        kit.material("Moss", kit.add("LR0000.001", kit.wedge(), collection=tiles).data)
        said = kit.said(kit.bpy.ops.sion_tower.fill_blocks, size=(4, 1, 1))
        mesh = kit.bpy.context.object.data
        return said, [mesh.materials[it.material_index].name for it in mesh.polygons].count("Moss")

    said, faces = blender(build)
    assert "the tiles lack 0R0000, L00000" in said and faces == 8


def test_terrain_joins_its_neighbour_and_snaps_back(blender):
    def build(kit):
        operators = kit.bpy.ops.sion_tower

        def faces_on_the_border():
            mesh = kit.objects["scene-blocks.001"].data
            return sum(it.center.x == 8 and it.normal.x > 0.99 for it in mesh.polygons)

        operators.generate_terrain(size=(4, 3, 2), threshold=-1)
        alone = faces_on_the_border()
        kit.scene.cursor.location.x = 8
        operators.generate_terrain(size=(4, 3, 2), threshold=-1)
        joined = faces_on_the_border()
        kit.objects["scene-blocks.002"].location.x = 12.7
        operators.rebuild_blocks()
        too_large = kit.said(operators.generate_terrain, size=(256, 256, 256))
        return (
            alone,
            joined,
            faces_on_the_border(),
            kit.objects["scene-blocks.002"].location.x,
            "start another" in too_large,
        )

    assert blender(build) == [12, 0, 12, 12, True]
