"""The colliders that an export makes by itself."""

import shutil
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from support.level import findings, rules
from support.ogre import Scene, numbers
from support.paths import snapshot


def export(kit, name="keep", options=None):
    return kit.export(name, **(options or {}))


def load(kit, path):
    kit.bpy.ops.import_scene.sion_tower(filepath=path)
    return sorted(it.name for it in kit.objects)


def catalog(media):
    return {it.get("name"): it for it in ET.parse(media / "levels/bodyCatalog.xml").getroot()}


def type_of(scene, name):
    return scene.nodes[name].find("entity").get("name").removeprefix("scene-").split(".")[0]


def yard(kit):
    """A solid of each kind, clear of the navmesh."""
    kit.level()
    kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
    wall = kit.boxes("wall", ((-2, -0.4, 0), (2, 0.4, 3)))
    kit.solid("wall", wall, (0, 14, 0))
    kit.solid("wall", wall, (14, 0, 0), 30)
    kit.solid("wall", wall, (14, 6, 0), 30)
    kit.solid("wall", wall, (0, -14, 0), scale=(5, 1, 1))
    kit.solid("tower", kit.tower(), (-16, 0, 0), 20)
    arch = [((-2, -0.3, 0), (-0.5, 0.3, 2)), ((0.5, -0.3, 0), (2, 0.3, 2))]
    kit.solid("arch", kit.boxes("arch", *arch, ((-2, -0.3, 2), (2, 0.3, 3))), (-16, 12, 0))
    ell = kit.boxes("ell", ((6, 0, 0), (12, 1, 2)), ((6, 0, 0), (7, 5, 2)))
    kit.solid("ell", ell, (-8, 20, 0), scale=(-1, 1, 1))
    kit.scene.cursor.location = (4, 20, 0)
    kit.bpy.ops.sion_tower.fill_blocks(size=(8, 1, 1))
    by_hand = kit.solid("fence", wall, (24, -10, 0), 40, scale=(4, 1, 1))
    kit.bpy.context.view_layer.objects.active = by_hand
    kit.bpy.ops.sion_tower.add_collider_box()
    kit.bpy.context.object.location.x, kit.bpy.context.object.scale.x = 0.5, 1.5


def test_solids_block_where_they_are_drawn(blender, media):
    def walk(kit, spots):
        return kit.walkable(*spots)

    blocked = [(15.6, 0.9), (-9.9, -14), (9.9, -14), (-18.7, 0), (-17, 12), (-19.5, 20.5), (19, 21)]
    free = [(15.6, -0.9), (10.7, -14), (-16, 0), (-16, 12), (-17, 23), (19, 19.4)]
    blender(yard)
    assert blender(walk, [*blocked, (29.7, -5.2)]) == [False] * 8
    assert blender(walk, [*free, (18.6, -14.5)]) == [True] * 7
    blender(export)
    assert rules(media) == ["game-asset-absent"]
    scene, bodies = Scene(media), catalog(media)
    assert type_of(scene, "scene-wall.001") == "keep_1_wall"
    assert type_of(scene, "scene-wall.002") == type_of(scene, "scene-wall.003") != "keep_1_wall"
    counts = [len(bodies[type_of(scene, f"scene-{it}")]) for it in ("wall.002", "arch.001")]
    assert counts == [1, 2] and len(bodies[type_of(scene, "scene-tower.001")]) <= 20
    assert len([it for it in scene.nodes if it.endswith("scene-wall.004")]) == 3
    assert not numbers(
        next(scene.mesh("collider 1 of scene-wall.004").iter("position")), "xyz"
    ).any()


def test_a_doorway_that_the_player_fits_stays_open_at_any_angle(blender):
    def towers(kit):
        kit.level()
        spots = [(8 * (i % 6) - 20, 8 * (i // 6) + 14) for i in range(18)]
        for i, spot in enumerate(spots):
            mesh = kit.tower(radius=1.6 + i / 12, door=0.9)
            mesh.transform(kit.mathutils.Matrix.Rotation(i * 0.37, 4, "Z"))
            kit.solid("tower", mesh, (*spot, 0))
        return kit.walkable(*spots)

    assert blender(towers) == [True] * 18


def test_only_what_is_at_the_players_height_counts(blender, media):
    def build(kit):
        kit.level()
        kit.solid("slab", kit.boxes("slab", ((-9, -9, -3), (9, 9, 0))))
        kit.solid("roof", kit.boxes("roof", ((-9, -9, 2), (9, 9, 4)), ((8, 11, 0), (9, 12, 4))))
        kit.solid("bench", kit.boxes("bench", ((-2, -1, 0), (2, 1, 0.6))), (0, 14, 0), 30)
        kit.solid("kerb", kit.boxes("kerb", ((-2, -0.1, 0), (2, 0.1, 0.2))), (8, 16, 0), 30)
        hut = kit.boxes("hut", ((-2, -2, 0), (2, 2, 3)))
        faces = [tuple(it.vertices) for it in hut.polygons if it.normal.x < 0.9]
        kit.solid("hut", kit.mesh("hut", [it.co for it in hut.vertices], faces), (-14, 0, 0))
        kit.export()
        return kit.walkable((0, 0), (-14, 0), (0, 14), (8, 16), (8.5, 11.5))

    assert blender(build) == [True, True, False, False, False]
    (bench,) = catalog(media)[type_of(Scene(media), "scene-bench.001")]
    assert float(bench.find("center").get("y")) + float(bench.find("extent").get("y")) < 0.79
    assert rules(media) == ["game-asset-absent"]


@pytest.mark.parametrize("change", ["none", "no bottom", "inside out"])
def test_a_closed_solids_inside_is_no_room_and_findings_lead_to_it(blender, change):
    def build(kit, change):
        kit.level()
        kit.objects["navMesh"].scale = (3, 3, 1)
        cube = kit.boxes("rock", ((-7, -7, 0), (7, 7, 3)))
        faces = [
            tuple(it.vertices)[:: -1 if change == "inside out" else 1]
            for it in cube.polygons
            if change != "no bottom" or it.normal.z > -0.9
        ]
        kit.solid("rock", kit.mesh("rock", [it.co for it in cube.vertices], faces), (0, 18, 0), 20)
        kit.addon.live.live_check.refresh(kit.bpy.context)
        return {
            it.rule: sorted(set(it.objects))
            for it in kit.addon.live.live_check.state.result.found.problems
        }

    found = blender(build, change)
    assert "player-shut-out" not in found
    assert found["navmesh-through-obstacle"] == ["scene-rock.001"]


def test_an_instance_has_its_boxes_where_it_is(blender):
    def build(kit):
        kit.level()
        post = kit.solid("post", kit.boxes("post", ((-3, -0.3, 0), (3, 0.3, 2))), (0, 1, 0))
        kit.bpy.context.view_layer.objects.active = post
        kit.bpy.ops.sion_tower.add_collider_box()
        box, group = kit.bpy.context.object, kit.bpy.data.collections.new("group")
        box.location.x, box.scale.x = 2, 1
        for obj in (post, box):
            group.objects.link(obj)
            kit.scene.collection.objects.unlink(obj)
        copy = kit.add("copy", at=(20, 0, 0), instance_type="COLLECTION", instance_collection=group)
        copy.rotation_euler.z = kit.math.pi / 2
        return kit.walkable((19, 2), (19, -2), (2, 1))

    assert blender(build) == [False, True, True]


def test_a_picked_shape_stands_for_its_mesh_turned_and_mirrored(blender):
    def build(kit):
        kit.level()
        ell = kit.boxes("ell", ((2, 0, 0), (8, 1, 2)), ((2, 0, 0), (3, 5, 2)))
        obj = kit.solid("ell", ell, (0, 20, 0), 90, scale=(-1, 1, 1))
        obj.sion_tower.fit_method = "BOX"
        kit.solid("post", kit.shape("post"), (0, 32, 0.5))  # the check looks no further than this
        return kit.walkable((-4, 13), (-4, 27), (-4, 19))

    assert blender(build) == [False, True, True]


def test_a_marker_on_the_floor_does_not_make_the_floor_solid(blender, media):
    def build(kit):
        kit.level()
        kit.objects["player"].location.z = 0
        kit.scene.cursor.location = (-10, -10, -2)
        kit.bpy.ops.sion_tower.fill_blocks(size=(10, 10, 1))
        kit.export()

    blender(build)
    assert rules(media) == ["game-asset-absent", "player-height"]


def test_a_level_goes_there_and_back_unchanged(blender, media):
    def names(kit):
        return sorted(it.name for it in kit.objects)

    def numbers_of(body):
        return [float(it) for part in body.findall("shape/*") for it in part.attrib.values()]

    blender(yard)
    blender(export)
    designed, first, first_bodies = blender(names), Scene(media), catalog(media)
    for _ in range(2):
        blender.reset(media)
        assert blender(load, media / "levels/keep_scene.xml") == designed
        assert "Exported" in blender(export)
        again, bodies = Scene(media), catalog(media)
        assert again.nodes.keys() == first.nodes.keys() and bodies.keys() == first_bodies.keys()
        for name in first.nodes.keys() - {"Lamp"}:
            assert np.allclose(again.world[name], first.world[name], atol=1e-3), name
            assert type_of(again, name) == type_of(first, name)
        for name, body in bodies.items():
            assert numbers_of(body) == pytest.approx(numbers_of(first_bodies[name]), abs=1e-3)


def turn_wall(kit, degrees):
    if "player" not in kit.objects:
        kit.level()
        # Typed, so that a new catalog gets the shared type.
        kit.add("scene-wall.001", kit.boxes("wall", ((-2, -0.4, 0), (2, 0.4, 3))), (0, 14, 0))
    kit.objects["scene-wall.001"].rotation_euler.z = kit.math.radians(degrees)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_own_bodies_go_and_leave_every_other_byte(blender, media, encoding):
    path = media / "levels/bodyCatalog.xml"
    blender(turn_wall, 0)
    blender(export)
    text = path.read_text().replace("<bodies>", "<bodies><!-- ñ -->").replace("\n", "\r\n")
    path.write_bytes(text.replace("UTF-8", encoding.upper()).encode(encoding))
    before = snapshot(media)
    for degrees in (30, 40):
        blender(turn_wall, degrees)
        blender(export)
        assert list(catalog(media)) == ["keep_1_wall", "wall"]
    blender(turn_wall, 0)
    blender(export)
    assert snapshot(media) == before


def test_own_bodies_stay_if_edited_or_used_and_no_two_levels_share_a_name(blender, media):
    path, levels = media / "levels/bodyCatalog.xml", media / "levels"
    blender(turn_wall, 30)
    for name in ("act1-2", "act1_2"):
        blender(export, name)
    assert list(catalog(media)) == ["act1__2_1_wall", "act1_h2_1_wall", "wall"]
    path.write_text(path.read_text().replace('h2_1_wall" type="2">', 'h2_1_wall" type="2"> '))
    shutil.copy(levels / "act1_2_scene.xml", levels / "copy_scene.xml")
    before = set(path.read_text().splitlines())
    for degrees in (50, 0):
        blender(turn_wall, degrees)
        for name in ("act1-2", "act1_2"):
            assert "Exported" in blender(export, name)
        assert before <= set(path.read_text().splitlines())
        assert len(catalog(media)) == 3 + 2 * bool(degrees)
    (levels / "copy_scene.xml").unlink()
    blender(export, "act1_2")
    assert list(catalog(media)) == ["act1_h2_1_wall", "wall"]


def test_the_games_pieces_get_their_own_only_when_used_in_a_new_way(blender, shipped):
    def change(kit):
        walls = [it for it in kit.objects if it.name.startswith("scene-wall")]
        relic = next(it for it in kit.objects if it.name.startswith("scene-reliq"))
        walls[0].rotation_euler.z += 0.5
        walls[1].scale.x, relic.scale.x = 3.4, 1.5
        relic.rotation_euler.z = 0.8
        return sorted(it.name for it in (*walls[:2], relic))

    blender.reset(shipped)
    blender(load, shipped / "levels/level04_scene.xml")
    changed = blender(change)
    blender(export, "keep", {"allow_errors": True})
    scene = Scene(shipped)
    own = [it for it in scene.nodes if it.startswith("scene") and "keep" in type_of(scene, it)]
    assert sorted(own) == changed
    found = {it["rule"] for it in findings(shipped / "levels/keep_scene.xml")}
    assert not found & {"relic-missing", "collider-displaced", "collider-too-long"}


def test_shipped_levels_keep_their_entities(blender, shipped):
    for name in ("level01", "level02", "level03", "level04"):
        blender.reset(shipped)
        blender(load, shipped / f"levels/{name}_scene.xml")
        blender(export, f"new_{name}", {"allow_errors": True})
        ours, theirs = (
            sorted(it.get("name") for it in Scene(shipped, level).root.iter("entity"))
            for level in (f"new_{name}", name)
        )
        assert ours == theirs


def test_thousands_of_turned_copies_share_bodies(blender, media):
    def build(kit):
        kit.level()
        ell = kit.boxes("ell", ((-1, -1, 0), (1, -0.6, 2)), ((-1, -1, 0), (-0.6, 1, 2)))
        for i in range(2000):
            at = (20 + i % 50 * 4, i // 50 * 4, 0)
            kit.add(f"scene-ell.{i}", ell, at, rotation_euler=(0, 0, i))
        return kit.export()

    assert "Exported 2005 nodes" in blender(build)
    assert 100 < len(catalog(media)) < 500 and rules(media) == ["game-asset-absent"]


@pytest.mark.parametrize("scale", [(1e6, 1, 1), (400, 2000, 1)])
def test_an_absurd_size_is_refused(blender, media, scale):
    def stretch(kit, scale):
        kit.objects["scene-wall.001"].scale = scale
        return kit.export(fails=True)

    blender(turn_wall, 10)
    assert '"scene-wall.001" is too large to be solid' in blender(stretch, scale)
    assert not media.exists()


def test_ogres_dialect_has_no_colliders(blender, media):
    blender(yard)
    blender(export, "keep", {"dialect": "OGRE"})
    scene = Scene(media)
    assert not (media / "levels/bodyCatalog.xml").exists()
    assert not [it for it in scene.nodes if " of " in it]
    assert type_of(scene, "scene-wall.002") == "wall"
