"""The palette, its asset library, and the drawing of rooms."""

import math
import os
import random
import xml.etree.ElementTree as ET

import pytest
from support.blender import run_blender
from support.level import findings, stvalidate
from support.pieces import stock
from support.screen import Screen


@pytest.fixture
def stocked(blender, level):
    media = stock(blender, level)
    template = (media / "particles/embers.particle").read_text()
    name = template.split("particle_system ")[1].split()[0]
    flame = template.replace(f"particle_system {name}", "particle_system flame")
    (media / "particles/flame.particle").write_text(flame)
    return media


def start(kit):
    kit.bpy.ops.sion_tower.new_level(filepath=str(kit.media / "levels/keep"))


def add(kit, piece, x, y):
    kit.scene.cursor.location = (x, y, 5)
    kit.bpy.ops.sion_tower.add_piece(piece=piece)
    obj = kit.bpy.context.view_layer.objects.active
    turn = round(kit.math.degrees(obj.rotation_euler.z)) % 360
    return [obj.name, *(round(it, 2) for it in obj.location), turn]


def export(kit):
    return kit.export()


def entities(media):
    nodes = ET.parse(media / "levels/keep_scene.xml").iter("node")
    return {it.get("name"): it for it in nodes}


def own_meshes(media):
    return sorted(it.name for it in media.glob("meshes/keep_*"))


def position(node):
    return [float(node.find("position").get(it)) for it in "xyz"]


def offered(kit):
    package = kit.addon.palette
    palette = package.media_pieces.palette(kit.scene, str(kit.media / "levels/keep_scene.xml"))
    return {it.name: [it.role, it.subject] for it in palette.pieces}


def test_the_palette_has_what_can_be_placed_and_follows_the_folder(blender, stocked):
    (stocked / "meshes/broken.mesh").write_text("not a mesh")
    pieces = blender(offered)
    assert list(pieces)[:2] == ["Lit Torch", "Doorway"] and "Lit Candle" not in pieces
    assert pieces["wall"] == pieces["moonwell_wall"] == ["body", "wall"]
    assert pieces["torch"] == ["prop", "torch"] and pieces["player"] == ["prop", "player_prop"]
    assert not [it for it in pieces if "_lit_" in it or it == "broken"]
    (stocked / "meshes/torch.mesh").rename(stocked / "meshes/antorcha ñ.mesh")
    assert set(blender(offered)) ^ set(pieces) == {"torch", "Lit Torch", "antorcha ñ"}


def test_so_it_does_a_file_of_the_same_size_and_date(blender, stocked):
    torch = stocked / "meshes/torch.mesh"
    assert "torch" in blender(offered)
    old = torch.stat()
    torch.write_bytes(bytes(old.st_size))
    os.utime(torch, ns=(old.st_atime_ns, old.st_mtime_ns))
    assert "torch" not in blender(offered)


def test_a_change_on_disk_has_the_level_checked_and_listed_again(blender, stocked):
    def look(kit):
        addon, path = kit.addon, str(kit.media / "levels/keep_scene.xml")
        addon.live.live_check.refresh(kit.bpy.context)
        while addon.palette.shown_pieces.update(kit.scene):
            pass
        listed = addon.ui.levels_panel._levels(path, addon.core.versions.of_levels(path))
        is_asked_for = addon.live.live_check.state.edited_at is not None
        return [is_asked_for, [it.id for it in listed if it.is_backdrop]]

    blender(start)
    blender(export)
    blender(look)
    assert blender(look) == [False, []]
    catalog = stocked / "levels/bodyCatalog.xml"
    catalog.write_bytes(catalog.read_bytes() + b"\n")
    assert blender(look) == [True, []]
    (stocked.parent / "stvalidate.json").write_text('{"backdrops": ["keep"]}')
    assert blender(look) == [True, ["keep"]]


def test_a_thumbnail_shows_the_texture_and_follows_it(blender, stocked):
    def middle_and_corner(kit, repaint):
        package, path = kit.addon.palette, str(kit.media / "levels/keep_scene.xml")
        piece = package.media_pieces.find(kit.scene, path, "floor8x8")
        if repaint:
            kit.picture(next(it for it in piece.files if it.endswith(".png")), (0, 0, 1))
        pixels, side = package.thumbnails.draw(path, piece), package.thumbnails.SIDE
        return [round(it) for it in (*pixels[2 * side * (side + 1) :][:4], *pixels[:4])]

    assert blender(middle_and_corner, False) == [1, 0, 0, 1, 0, 0, 0, 0]
    assert blender(middle_and_corner, True)[:4] == [0, 0, 1, 1]


def test_pieces_are_named_stood_snapped_and_hung(blender, stocked):
    def copy_and_move(kit, x):
        kit.bpy.ops.object.duplicate()
        kit.bpy.context.view_layer.objects.active.location.x += x
        kit.bpy.ops.sion_tower.snap_pieces()

    blender(start)
    assert blender(add, "torch", 7, 1) == ["torch_001", 7.71, 1, 0.97, 270]
    assert blender(add, "wall", 4.3, 1)[1:] == [4, 2, 1.4, 90]
    assert blender(add, "floor4x4", 9, 1)[1:] == [10, 2, 0, 0]
    assert blender(add, "player", -3, 1) == ["player_prop_001", -3, 1, 0.3, 0]
    assert blender(add, "Lit Torch", -5, 7)[1:] == [-5, 7.71, 0.97, 0]
    blender(copy_and_move, 2)
    blender(export)
    nodes = entities(stocked)
    flames = sorted(position(it) for name, it in nodes.items() if name.startswith("particle.flame"))
    assert flames == [pytest.approx([x, 1.86, -7.53], abs=1e-3) for x in (-5, -3)]
    assert sum(it.find("light") is not None for it in nodes.values()) == 3
    assert own_meshes(stocked) == ["keep_gem.mesh"]
    assert findings(stocked / "levels/keep_scene.xml") == []


def test_a_door_replaces_a_wall_and_its_torch_moves_aside(blender, stocked):
    def walls_and_torch(kit):
        walls = sum(it.name.startswith("scene-wall") for it in kit.objects)
        return walls, round(kit.objects["torch_001"].location.y, 2)

    blender(start)
    blender(add, "torch", 7, 1.5)
    assert blender(add, "Doorway", 7, 3) == ["scene-doorway.001", 8, 2, 1.85, 90]
    assert blender(walls_and_torch) == [15, 0.7]


def test_copies_share_a_mesh_until_it_is_edited(blender, stocked):
    def three(kit):
        meshes = []
        for number in range(3):
            kit.bpy.ops.sion_tower.add_piece(piece="torch")
            meshes.append(kit.bpy.context.view_layer.objects.active.data)
            if number == 1:
                meshes[0].vertices[0].co.x += 1
        return meshes[0] == meshes[1], meshes[1] == meshes[2]

    blender(start)
    assert blender(three) == [True, False]


def test_stand_ins_give_way_unless_they_were_edited(blender, stocked):
    def choose_late(kit):
        kit.bpy.ops.sion_tower.new_level()
        kit.bpy.ops.sion_tower.draw_room(points="8,0 12,8")
        kit.bpy.data.meshes["small_tiles"].vertices[0].co.z -= 0.01
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
        kit.export()
        return [it.location.z for it in kit.objects if it.name.startswith("scene-doorway")]

    assert blender(choose_late) == [pytest.approx(1.85)]
    assert own_meshes(stocked) == ["keep_gem.mesh", "keep_small_tiles.mesh"]


def test_new_level_takes_a_waiting_level_file_and_no_level_that_exists(blender, stocked):
    def begin(kit):
        said = kit.said(
            kit.bpy.ops.sion_tower.new_level, filepath=str(kit.media / "levels/yard_scene.xml")
        )
        count = len(kit.objects)
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
        kit.bpy.ops.sion_tower.new_level()
        return said, count, kit.objects["scene-wall.001"].data.name

    said, count, mesh = blender(begin)
    assert "exists already" in said and count == 0 and mesh == "wall"


def test_a_second_level_has_a_player_and_a_relic_of_its_own(blender):
    def again(kit):
        kit.bpy.ops.sion_tower.new_level()
        with kit.bpy.context.temp_override(scene=kit.bpy.data.scenes.new("Other")):
            for _ in range(2):
                kit.bpy.ops.sion_tower.add_player()
                kit.bpy.ops.sion_tower.add_relic()
            return sorted(it.sion_tower.role for it in kit.scene.objects)

    assert blender(again) == ["player", "relic"]


def three_rooms(kit):
    operators = kit.bpy.ops.sion_tower
    operators.draw_room(points="8,-4 20,8")
    operators.draw_room(points="-8,8 8,8 8,20 0,20 -8,12")
    for at in ((16, 0, 0), (3, 17, 0)):
        kit.scene.cursor.location = at
        operators.add_enemy(kind="golem", seconds=9)
    return kit.walkable((16, 0), (3, 17), (-7, 19))


@pytest.mark.parametrize("folder", ["stocked", "shipped", "bare"])
def test_three_rooms_pass_and_can_be_walked_through(blender, request, folder):
    if folder == "bare":
        media = request.getfixturevalue("level").media
    else:
        media = request.getfixturevalue(folder)
    blender.reset(media)
    blender(start)
    assert blender(three_rooms) == [True, True, False]
    if folder != "bare":
        blender(add, "Lit Torch", -3, 15)
    blender(export)
    assert stvalidate("--strict", media / "levels/keep_scene.xml").returncode == 0
    assert sum(it.startswith("scene-doorway") for it in entities(media)) == 2
    assert folder != "shipped" or own_meshes(media) == []


def test_a_doorway_can_be_shut_and_opened_in_a_diagonal_wall(blender, stocked):
    def toggle_twice(kit):
        kit.bpy.ops.sion_tower.draw_wall(points="-8,-4 4,8")
        wall = min(kit.bpy.context.selected_objects, key=lambda it: it.location.length)
        kit.addon.importing.build.select(kit.bpy.context, [wall])
        found = kit.walkable((-6, 6))
        for _ in range(2):
            kit.bpy.ops.sion_tower.toggle_doorway()
            found += kit.walkable((-6, 6))
        return found

    blender(start)
    assert blender(toggle_twice) == [False, True, False]


def test_a_room_opens_into_each_neighbour_once(blender):
    def draw(kit):
        counts = []
        for points in ("0,0 8,8", "8,0 16,8", "0,8 16,16", "0,8 16,16"):
            kit.bpy.ops.sion_tower.draw_room(points=points)
            counts.append([len(kit.objects), sum("doorway" in it.name for it in kit.objects)])
        return counts

    assert blender(draw) == [[9, 0], [16, 1], [26, 3], [26, 3]]


@pytest.mark.parametrize("seed", range(4))
def test_no_wall_or_floor_is_doubled_and_none_is_missing(blender, seed):
    def draw(kit, rooms):
        kit.solid("floor4x4", kit.quad("askew", 2), (1, 1, 0))
        for room in rooms:
            kit.bpy.ops.sion_tower.draw_room(points="{},{} {},{}".format(*room))
        kit.bpy.context.view_layer.update()
        return [(it.name, *it.location.xy, *it.dimensions.xy) for it in kit.objects]

    chance, rooms = random.Random(seed), []
    for _ in range(5):
        (west, east), (south, north) = (sorted(chance.sample(range(-12, 13, 4), 2)) for _ in "xy")
        rooms.append((west, south, east, north))
    pieces = blender(draw, rooms)
    walls = [(round(x), round(y)) for name, x, y, *_ in pieces if "floor" not in name]
    wanted = {(x, y) for w, s, e, n in rooms for x in range(w + 2, e, 4) for y in (s, n)}
    wanted |= {(x, y) for w, s, e, n in rooms for y in range(s + 2, n, 4) for x in (w, e)}
    assert sorted(walls) == sorted(wanted)
    floors = [it[1:] for it in pieces if "floor" in it[0]]
    for x, y in ((x + 0.5, y + 0.5) for x in range(-12, 12) for y in range(-12, 12)):
        layers = sum(abs(x - a) < wide / 2 and abs(y - b) < deep / 2 for a, b, wide, deep in floors)
        is_inside = any(w < x < e and s < y < n for w, s, e, n in [*rooms, (-1, -1, 3, 3)])
        assert layers == is_inside, (x, y)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ("here", "such as"),
        ("nan,0 4,4", "such as"),
        ("0,0 1,1", "two corners"),
        ("0,0 8,0", "no area"),
        ("0,0 900,8", "across at most"),
        ("1e5,0 100008,8", "from the origin"),
    ],
)
def test_bad_corners_make_nothing(blender, points, words):
    def draw(kit, points):
        return kit.said(kit.bpy.ops.sion_tower.draw_room, points=points), len(kit.objects)

    said, count = blender(draw, points)
    assert words in said and count == 0


DRAG_TWICE = """
import bpy, pathlib, sion_tower, sys
level = sys.argv[-1]
bpy.ops.sion_tower.new_level(filepath=level)
bpy.ops.sion_tower.open_asset_library()
folder = pathlib.Path(bpy.context.preferences.filepaths.asset_libraries[-1].path)
catalogs = folder / "blender_assets.cats.txt"
catalogs.write_text(catalogs.read_text() + "# mine")
meshes = pathlib.Path(level).parents[1] / "meshes"
(meshes / "candle.mesh").rename(meshes / "vela.mesh")
while sion_tower.palette.shown_pieces.update(bpy.context.scene):
    pass
assert "# mine" in catalogs.read_text()
for x in (-2, 2):
    with bpy.data.libraries.load(str(folder / "pieces.blend"), assets_only=True) as (held, taken):
        assert "candle" not in held.objects
        taken.objects = ["vela"]
    (asset,) = taken.objects
    assert asset.asset_data.catalog_id in catalogs.read_text() and any(asset.preview.image_pixels)
    asset.location = (x, 1, 2)
    bpy.context.collection.objects.link(asset)
    bpy.context.view_layer.update()
bpy.ops.export_scene.sion_tower(filepath=level)
"""


@pytest.fixture
def private_data(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    monkeypatch.setenv("BLENDER_USER_DATAFILES", str(tmp_path / "data"))


def test_the_asset_library_follows_the_folder_and_its_assets_become_pieces(stocked, private_data):
    level = stocked / "levels/keep_scene.xml"
    done = run_blender("--python-expr", DRAG_TWICE, "--", level)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    added = [it for name, it in entities(stocked).items() if name.startswith("vela_")]
    assert [position(it) for it in added] == [pytest.approx([x, 0.3, -1]) for x in (-2, 2)]
    assert {it.find("entity").get("meshFile") for it in added} == {"vela.mesh"}
    assert not list(stocked.parent.rglob("*.blend*"))


def test_drawing_and_dragging_in_a_window(stocked, private_data, tmp_path):
    seen = Screen(tmp_path, 1300, 900).run("palette_window.py")
    assert seen["mesh"] == "wall" and seen["walls"] == [16, 16, 22, 22]
    assert seen["doorways"] == [2, 1]
    first, second = seen["dropped"]
    assert (first[0], second[0]) == ("candle_001", "candle_002")
    assert math.dist(first[1:3], (-3, -3)) < 1 and math.dist(second[1:3], (-3, 2)) < 1
