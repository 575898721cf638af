"""A level's own mesh has a type of its own, unless somebody shares it."""

import xml.etree.ElementTree as ET

import pytest
from support.level import findings, stvalidate
from support.ogre import Scene
from support.paths import snapshot

WALL, FLOOR = (2, 0.3, 1), (12, 12, 0.05)


def begin(kit, name="keep"):
    kit.level()
    kit.scene.sion_tower.filepath = str(kit.media / f"levels/{name}_scene.xml")


def add_cube(kit, scale, at=(0, -14, 1)):
    mesh = kit.bpy.data.meshes.get("Cube") or kit.shape("Cube", size=2)
    cube = kit.add("Cube", mesh, at, scale=scale)
    cube.sion_tower.role = "body"
    kit.bpy.context.view_layer.objects.active = cube
    return cube.name


def export(kit):
    return kit.export(filepath="")


def fit(kit, options, selected=()):
    for name in selected:
        kit.objects[name].select_set(True)
    kit.bpy.ops.ed.undo_push()
    kit.bpy.ops.sion_tower.fit_body(**options)
    kit.bpy.ops.ed.undo_push()


def activate(kit, name):
    kit.bpy.context.view_layer.objects.active = kit.objects[name]


def load(kit, name):
    kit.reset(kit.media)
    kit.load(kit.media / f"levels/{name}_scene.xml")


def cubes(media):
    bodies = ET.parse(media / "levels/bodyCatalog.xml").getroot()
    return {it.get("name"): it for it in bodies if it.get("name").endswith("Cube")}


def type_of(media, name, level="keep"):
    entity = Scene(media, level).nodes[name].find("entity")
    return entity.get("name").removeprefix("scene-").split(".")[0]


def errors(media):
    return [it for it in findings(media) if it["severity"] == "error" or "collider" in it["rule"]]


@pytest.fixture
def room(blender):
    """One cube, as a floor and as two walls."""
    blender(begin)
    floor = blender(add_cube, FLOOR, (0, 0, -0.05))
    walls = [blender(add_cube, WALL, (x, -11, 1)) for x in (-5, 5)]
    blender(export)
    return floor, *walls


def test_one_cube_is_a_floor_and_a_wall_also_after_an_import(blender, media, room):
    def bake(kit):
        kit.bpy.ops.sion_tower.bake_navmesh()
        corners = [it.co for it in kit.objects["navMesh"].data.vertices]
        return max(it.x for it in corners), kit.walkable((5, -11), (0, -11))

    floor, wall, copy = (type_of(media, it) for it in room)
    assert wall == copy and cubes(media).keys() == {floor, wall}
    assert [cubes(media)[it].get("type") for it in (floor, wall)] == ["1", "2"]
    before = snapshot(media)
    blender(load, "keep")
    blender(export)
    assert [it for it, data in snapshot(media).items() if data != before[it]] in (
        [],
        ["levels/keep_export.json"],
    )
    reach, walkable = blender(bake)
    assert reach > 11 and walkable == [False, True] and not errors(media)


def test_a_floor_of_its_own_is_baked_on_at_any_height(blender):
    def bake(kit):
        kit.bpy.ops.sion_tower.bake_navmesh()
        return max(it.co.x for it in kit.objects["navMesh"].data.vertices)

    blender(begin)
    blender(add_cube, FLOOR, (0, 0, -0.7))
    assert blender(bake) > 11


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_type_that_somebody_else_shares_is_not_taken(blender, media, room, is_imported):
    before = {it: type_of(media, it) for it in room}
    mesh = next(media.glob("meshes/keep_Cube*.mesh"))
    assert stvalidate("bodies", "--name", "Cube", "--shape", "plane", mesh).returncode == 0
    if is_imported:
        blender(load, "keep")
    blender(export)
    assert {it: type_of(media, it) for it in room} == before


def test_sharing_is_asked_for_and_can_be_undone(blender, media, room):
    def undo(kit):
        kit.bpy.ops.ed.undo()

    before = [type_of(media, it) for it in room]
    blender(fit, {"share": True}, [room[1]])
    blender(export)
    assert [type_of(media, it) == "Cube" for it in room] == [False, True, True]
    assert cubes(media)["Cube"].get("type") == "2" and len(cubes(media)) == 2
    assert not errors(media)
    blender(undo)
    blender(export)
    assert [type_of(media, it) for it in room] == before and not errors(media)


@pytest.mark.parametrize("field", ["subject", "selection_subject"])
def test_only_shared_types_are_offered_and_one_that_is_picked_is_used(blender, media, room, field):
    def pick(kit, name, field):
        setattr(kit.objects[name].sion_tower, field, "Cube")
        return kit.addon.stored.settings.words(kit.scene, "body"), kit.objects[name].name

    blender(fit, {"share": True})
    blender(export)
    assert type_of(media, room[1]) != "Cube"
    assert blender(pick, room[1], field) == [["Cube"], room[1]]
    blender(export)
    assert type_of(media, room[1]) == "Cube"


def test_a_picked_shape_is_the_levels_own(blender, media):
    def make_round(kit):
        kit.bpy.context.object.data = kit.shape(
            "ball", "create_icosphere", subdivisions=3, radius=1
        )

    blender(begin)
    name = blender(add_cube, (1, 1, 1))
    blender(make_round)
    for method, shape in (("BEST", "sphere"), ("BOX", "obb")):
        blender(fit, {"method": method})
        for _ in range(2):
            blender(export)
            assert [it[0].get("type") for it in cubes(media).values()] == [shape]
            assert type_of(media, name) == "keep_1_Cube"
            blender(load, "keep")
        blender(activate, name)


def test_the_games_mesh_keeps_the_games_type_until_a_shape_is_picked(blender, shipped):
    def add_table(kit, media):
        kit.reset(media)
        kit.level()
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
        kit.bpy.ops.sion_tower.add_piece(piece="table")
        table = next(it for it in kit.objects if it.name.startswith("scene-table"))
        table.location.xy, table.sion_tower.role = (0, -14), "prop"
        table.sion_tower.role = "body"
        kit.bpy.context.view_layer.objects.active = table
        return table.name

    name = blender(add_table, shipped)
    blender(export)
    assert type_of(shipped, name) == "table"
    blender(fit, {"method": "SPHERE"})
    blender(export)
    assert type_of(shipped, name) == "keep_1_table"


def test_own_types_follow_a_copy_a_rename_and_a_removal(blender, media, room):
    def copy_scene(kit):
        kit.bpy.ops.scene.new(type="FULL_COPY")
        kit.export("yard")

    def run(*words):
        assert stvalidate("level", *words, "--media", media).returncode == 0
        assert not errors(media)
        return sorted(it.split("_")[0] for it in cubes(media))

    blender(copy_scene)
    assert run("list") == ["keep", "keep", "yard", "yard"]
    assert run("rename", "yard", "fort") == ["fort", "fort", "keep", "keep"]
    renamed = cubes(media).keys()
    blender(export)
    assert cubes(media).keys() == renamed
    assert run("remove", "fort") == ["keep", "keep"]
