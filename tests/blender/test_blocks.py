import json
import xml.etree.ElementTree as ET

import pytest
from support.level import rules, stvalidate
from support.ogre import Scene, numbers


def covered_area(media, name):
    """Of the catalog's bodies that are a level's own, once for each node that has one."""
    types = [
        it.get("name").removeprefix("scene-").split(".")[0]
        for it in Scene(media, name).root.iter("entity")
    ]
    bodies = ET.parse(media / "levels/bodyCatalog.xml").getroot()
    own = [it for it in bodies if it.get("name").startswith(name)]
    assert {it.get("name") for it in own} <= set(types)
    return sum(
        4 * numbers(extent, "xz").prod() * types.count(body.get("name"))
        for body in own
        for extent in body.iter("extent")
    )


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
        return kit.addon.live.live_check.state.playtest.arrivals, len(
            dict(kit.addon.live.live_check.state.playtest.routes)["goblin"]
        )

    blender(build_room)
    assert rules(media) == ["game-asset-absent"]
    assert Scene(media).file("scene-blocks.001") == "keep_blocks.mesh"
    assert covered_area(media, "keep") == pytest.approx(38 * 4, abs=0.1)
    (goblin,) = json.loads(
        stvalidate("playtest", "--format=json", media / "levels/keep_scene.xml").stdout
    )["enemies"]
    assert goblin["obstacle"] is None and 9.5 < goblin["distance"] < 17
    arrivals, floats = blender(playtest)
    assert arrivals == pytest.approx([goblin["arrives"]], abs=1e-3) and floats >= 18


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
    areas = [covered_area(media, name) for name in ("keep", "other")]
    assert areas == pytest.approx([36 * 4, 38 * 4], abs=0.1)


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


def build_terrain(kit, cursors, options):
    """The relic and the enemies stand as far from the cursor as the floor goes."""
    operators, spots = kit.bpy.ops.sion_tower, []
    for cursor in cursors:
        kit.scene.cursor.location = cursor
        operators.generate_terrain(**options)
    for obj in kit.objects:
        tops = [obj.matrix_world @ it.center for it in obj.data.polygons if it.normal.z > 0.99]
        spots += [it for it in tops if it.z < 1]
    assert {round(it.z, 4) for it in spots} == {0}
    kit.scene.cursor.location = (*cursors[0][:2], 0)
    operators.add_player()
    for add, choose in ((operators.add_relic, min), (operators.add_enemy, max)):
        x, y, _ = choose(spots, key=lambda it: it.x + it.y)
        kit.scene.cursor.location = (x // 2 * 2 + 1, y // 2 * 2 + 1, 0)
        add()
    kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN"))
    said = kit.said(operators.bake_navmesh) + kit.export()
    return said, len(spots) * 2


TROUBLE = ("collider-", "level-open", "player-", "spawn-unreachable", "floor-", "navmesh-through")


@pytest.mark.parametrize(
    ("cursors", "options", "least_area"),
    [
        *(([(0, 0, 0)], {"seed": seed}, 250) for seed in range(4)),
        ([(7.3, -41, 5)], {"size": (5, 4, 2), "threshold": -1}, 24),
        ([(0, 0, 0)], {"size": (48, 48, 4)}, 4000),
        ([(0, 0, 0), (32, 0, 0), (32, 32, 0)], {"seed": 3}, 1000),
    ],
)
def test_terrain_is_playable(blender, media, cursors, options, least_area):
    said, area = blender(build_terrain, cursors, options)
    assert "Exported" in said and "cut off" not in said and area >= least_area, said
    assert [it for it in rules(media) if it.startswith(TROUBLE)] == []
