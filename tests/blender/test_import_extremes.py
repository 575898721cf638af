"""Meshes that Blender cannot take as they are, and scenes with very many of something."""

import math
import struct
import time

import numpy as np
import pytest
from support import model_files as files
from support.level import node
from support.model_files import RandomModel, arm_skeleton_xml, arm_xml, write
from support.ogre_scenes import dotscene

UP = (0, 1, 0)
WAYS_IN = ("model", "scene", "level", "palette")


def mesh_file(points, normals, triangles, submeshes=1):
    """Written by hand, as Ogre's converter takes seconds over a large one and mends a bad one."""

    def chunk(kind, *parts):
        return struct.pack("<HI", kind, 6 + sum(map(len, parts))) + b"".join(parts)

    elements = [chunk(0x5110, struct.pack("<5H", 0, 2, *it, 0)) for it in ((1, 0), (4, 12))]
    numbers = np.hstack([points, normals]).astype("<f4").tobytes()
    geometry = chunk(
        0x5000,
        struct.pack("<I", len(points)),
        chunk(0x5100, *elements),
        chunk(0x5200, struct.pack("<HH", 0, 24), chunk(0x5210, numbers)),
    )
    indices = (
        struct.pack("<?I?", True, 3 * len(triangles), True) + np.array(triangles, "<u4").tobytes()
    )
    submesh = chunk(0x4000, b"BaseWhite\n", indices)
    bounds = chunk(0x9000, struct.pack("<7f", *[-100] * 3, *[100] * 4))
    return b"\x00\x10[MeshSerializer_v1.41]\n" + chunk(
        0x3000, b"\0", geometry, submesh * submeshes, bounds
    )


def fan(count):
    angles = np.linspace(0, math.tau, count, endpoint=False)
    rim = 100 * np.stack([np.sin(angles), 0 * angles, np.cos(angles)], 1)
    triangles = [(0, 1 + i, 1 + (i + 1) % count) for i in range(count)]
    return np.vstack([(0, 0, 0), rim]), [UP] * (count + 1), triangles


def book(count):
    """All the triangles share one edge."""
    points = [(0, 0, 0), (0, 0, 1), *((1 + i / count, 0, 0) for i in range(count))]
    return points, [UP] * len(points), [(0, 1, 2 + i) for i in range(count)]


CORNERS = [(0, 0, 0), (0, 0, 1), (1, 0, 0)]
SLANTED = (0.6, 0.8, 0)
SHAPES = {
    "fan": lambda: fan(70_000),
    "book": lambda: book(70_000),
    "copies": lambda: (CORNERS, [UP] * 3, [(0, 1, 2)] * 70_000),
    "points": lambda: (CORNERS, [UP] * 3, [(0, 1, 2)] + [(0, 0, 0), (0, 1, 1)] * 20_000),
    "leaf": lambda: (CORNERS, [SLANTED] * 3, [(0, 1, 2), (2, 1, 0)]),
}


def bring(kit, way, media):
    if way != "palette":
        name = {"model": "meshes/odd.mesh", "scene": "a.scene", "level": "levels/a_scene.xml"}[way]
        return kit.load(f"{media}/{name}")
    kit.scene.sion_tower.filepath = f"{media}/levels/a_scene.xml"
    return kit.said(kit.bpy.ops.sion_tower.add_body, kind="odd")


def put(media, content):
    level = f'<scene formatVersion="1.0.0"><nodes>{node("a", mesh="odd.mesh")}</nodes></scene>'
    shape = '<shape type="aabb"><minPos x="0" y="0" z="0"/><maxPos x="1" y="1" z="1"/></shape>'
    body = f'<body name="odd" type="2">{shape}</body>'
    write(media / "levels", {"a_scene.xml": level, "bodyCatalog.xml": f"<bodies>{body}</bodies>"})
    write(media, {"a.scene": dotscene('<node name="a"><entity meshFile="odd.mesh"/></node>')})
    (media / "meshes").mkdir()
    (media / "meshes/odd.mesh").write_bytes(content)


def describe(kit):
    """The number of faces, the first two faces' normals, and whether Blender finds the mesh valid."""
    (mesh,) = kit.bpy.data.meshes
    compat = kit.addon.host.compat
    normals = compat.corner_normals(mesh)
    is_finite = all(map(kit.math.isfinite, [*normals, *compat.positions(mesh)]))
    return len(mesh.polygons), list(normals[:18]), is_finite and not mesh.validate()


def counts(kit):
    kinds = ("objects", "meshes", "armatures", "actions", "materials")
    return {kind: len(getattr(kit.bpy.data, kind)) for kind in kinds}


@pytest.mark.parametrize(
    ("shape", "way"),
    [*(("fan", it) for it in WAYS_IN), *((it, "model") for it in SHAPES if it != "fan")],
)
def test_triangles_that_crowd_a_vertex_or_each_other_all_come_in(blender, media, shape, way):
    points, normals, triangles = SHAPES[shape]()
    put(media, mesh_file(points, normals, triangles))
    blender(bring, way, media)
    faces, found, is_valid = blender(describe)
    assert faces == len(triangles) and is_valid
    corners = 3 if shape == "points" else 6
    x, y, z = normals[0]
    assert found[: 3 * corners] == pytest.approx([x, -z, y] * corners, abs=0.01)


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize("number", [math.nan, math.inf, 3e38])
def test_a_bad_number_never_reaches_blender(blender, media, way, number):
    bad = (number, -number, 0)
    put(media, mesh_file(CORNERS, [bad, UP, UP], [(0, 1, 2)]))
    blender(bring, way, media)
    assert blender(describe)[2]
    blender.reset(media)
    (media / "meshes/odd.mesh").write_bytes(mesh_file([bad, *CORNERS[1:]], [UP] * 3, [(0, 1, 2)]))
    assert "odd.mesh" in blender(bring, way, media)
    assert not blender(counts)["meshes"]


@pytest.mark.parametrize("way", WAYS_IN)
def test_too_many_materials_are_refused_by_name(blender, media, way):
    put(media, mesh_file(CORNERS, [UP] * 3, [(0, 1, 2)], submeshes=40_000))
    assert "odd.mesh is past the limit of 5000 submeshes" in blender(bring, way, media)
    assert not blender(counts)["meshes"]


def entities(meshes, material="m{}"):
    return dotscene(
        "".join(
            f'<node name="n{i}"><entity meshFile="{it}" material="{material.format(i)}"/></node>'
            for i, it in enumerate(meshes)
        )
    )


def load(kit, path):
    return kit.load(path)


def test_entities_with_their_own_materials_share_all_the_rest(blender, media):
    def looks(kit):
        return [[it.name for it in kit.objects[f"n{i}"].material_slots] for i in range(200)]

    model = RandomModel(1, "even")
    write(media, {"imp.mesh.xml": model.mesh(), "imp.skeleton.xml": model.skeleton()})
    start = time.monotonic()
    blender(load, write(media, {"a.scene": entities(["imp.mesh", "IMP.mesh"] * 100)}))
    assert time.monotonic() - start < 10
    assert blender(counts) == {
        "objects": 400,
        "meshes": 1,
        "armatures": 1,
        "actions": 4,
        "materials": 200,
    }
    assert blender(looks) == [[f"m{i}"] * 2 for i in range(200)]


def test_meshes_share_their_skeletons_and_each_moves_by_its_own(blender, media):
    def hands(kit):
        kit.scene.frame_set(48)
        graph = kit.bpy.context.evaluated_depsgraph_get()
        return [kit.objects[f"n{i}"].evaluated_get(graph).data.vertices[-1].co.x for i in range(30)]

    for i in range(30):
        lift = {"hand": [(0, ""), (files.LENGTH, files.xyz("translate", (i % 3, 0, 0)))]}
        write(media, {f"{i}.mesh.xml": arm_xml(f"{i % 3}.skeleton")})
        write(media, {f"{i % 3}.skeleton.xml": arm_skeleton_xml({"lift": lift})})
    blender(load, write(media, {"a.scene": entities([f"{i}.mesh" for i in range(30)], "m")}))
    assert blender(counts) == {
        "objects": 60,
        "meshes": 30,
        "armatures": 3,
        "actions": 3,
        "materials": 1,
    }
    assert blender(hands) == pytest.approx([0, 1, 2] * 10, abs=1e-4)
