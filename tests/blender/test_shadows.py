"""No exported mesh can overflow the game's shadow buffer, and dense ones still cast shadows."""

import struct

import numpy as np
import pytest
from support.level import rules
from support.meshes import ground
from support.ogre import Scene

BUFFER_INDEXES = 51200
EDGE_LISTS = b"\x00\xb0"


def shadow_of(media):
    """The planes of the triangles in the prop's edge list, or None if it has none."""
    data = (media / "meshes" / Scene(media).file("prop")).read_bytes()
    at = data.index(b"\n") + 8
    while at < len(data) and data[at : at + 2] != EDGE_LISTS:
        at += struct.unpack_from("<I", data, at + 2)[0]
    if at == len(data):
        return None
    (count,) = struct.unpack_from("<I", data, at + 16)
    return np.frombuffer(data, "<f4", 12 * count, at + 24).reshape(count, 12)[:, 8:]


def export_ball(kit, subdivisions):
    kit.level()
    kit.add("prop", kit.shape("ball", "create_icosphere", subdivisions=subdivisions, radius=2))
    return kit.export()


def export_leaves(kit, count):
    kit.level()
    corners = [(0, 0, 0), (0.05, 0, 0), (0, 0.05, 0)]
    points = [(i % 100 / 9 + x, i // 100 / 9 + y, z) for i in range(count) for x, y, z in corners]
    # Every other leaf faces away from the lamp.
    faces = [(3 * i, 3 * i + 1, 3 * i + 2)[:: 1 if i % 2 else -1] for i in range(count)]
    kit.add("prop", kit.mesh("leaves", points, faces))
    return kit.export()


def test_an_ordinary_prop_casts_its_own_shadow(blender, media):
    blender(export_ball, 4)
    assert len(shadow_of(media)) == 1280


@pytest.mark.parametrize("subdivisions", [5, 7])
def test_a_dense_prop_casts_a_simpler_shadow_from_just_inside_it(blender, media, subdivisions):
    def count_imported(kit):
        kit.reset(kit.media)
        kit.bpy.ops.import_scene.sion_tower(filepath=str(kit.media / "levels/keep_scene.xml"))
        return len(kit.objects["prop"].data.polygons), len(kit.objects["prop"].data.materials)

    assert "shadow" not in blender(export_ball, subdivisions)
    planes = shadow_of(media)
    assert 9 * 1.5 * len(planes) + 3 * len(planes) <= BUFFER_INDEXES
    distances = -planes[:, 3] / np.linalg.norm(planes[:, :3], axis=1)
    # A few slivers may stand on edge.
    assert np.quantile(distances, 0.02) > 1.9 and distances.max() < 2
    assert rules("--ignore", "game-asset-absent", media) == []
    assert blender(count_imported) == [5 * 4**subdivisions, 1]


def test_what_cannot_be_simplified_keeps_its_shadow_if_the_levels_lights_allow(blender, media):
    assert "shadow" not in blender(export_leaves, 3400)
    assert len(shadow_of(media)) == 3400


def test_the_designer_is_told_of_a_lost_shadow(blender, media):
    said = blender(export_leaves, 3500)
    assert "Exported" in said and '"leaves" casts no shadow' in said
    assert shadow_of(media) is None
    assert rules("--ignore", "game-asset-absent", media) == []


def test_a_mesh_of_the_games_that_would_overflow_is_not_reused(blender, media):
    def run(kit):
        kit.level()
        mesh = kit.shape("field", "create_grid", x_segments=100, y_segments=100, size=50)
        mesh.transform(kit.mathutils.Matrix.Translation((50, -50, 0)))
        kit.add("prop", mesh)
        return kit.export()

    (media / "meshes").mkdir(parents=True)
    (media / "meshes/field.mesh").write_bytes(ground(100))
    assert "Exported" in blender(run)
    assert Scene(media).file("prop") == "keep_field.mesh"


def test_the_two_sides_of_a_dense_thin_wall_are_not_merged_in_its_shadow(blender, media):
    def export_shell(kit):
        kit.level()
        ball = kit.shape("ball", "create_icosphere", subdivisions=7, radius=2)
        kit.add("prop", ball).modifiers.new("Wall", "SOLIDIFY").thickness = 0.06
        kit.export()

    blender(export_shell)
    planes = shadow_of(media)
    distances = -planes[:, 3] / np.linalg.norm(planes[:, :3], axis=1)
    outer, inner = distances[distances > 0], -distances[distances < 0]
    assert 0.8 < len(outer) / len(inner) < 1.25
    assert np.median(inner) > 1.93 and np.median(outer) < 2
