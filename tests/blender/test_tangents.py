"""Exported tangents are Blender's own, which normal maps are baked against."""

import numpy as np
import pytest
from support.ogre import numbers, read_mesh

SHAPES = ("smooth", "flat", "mirrored", "triangles", "folded", "unmapped", "pinched", "tiny")


def build(kit, shape):
    """Returns each corner's position, normal, UV and tangent, as Ogre should have them."""
    import random

    bpy, chance = kit.bpy, random.Random(1)
    bpy.ops.mesh.primitive_monkey_add()  # with quads, triangles and seams
    obj = bpy.context.object
    mesh = obj.data
    made = kit.bmesh.new()
    made.from_mesh(mesh)
    if shape == "triangles":
        kit.bmesh.ops.triangulate(made, faces=made.faces)
    layer = made.loops.layers.uv.active
    for vertex in made.verts:
        shift = kit.mathutils.Vector((chance.uniform(-0.02, 0.02), chance.uniform(-0.02, 0.02)))
        for corner in vertex.link_loops:
            if shape == "mirrored":
                corner[layer].uv = abs(vertex.co.x), vertex.co.z + vertex.co.y / 3
            elif shape == "folded":
                corner[layer].uv += shift
        vertex.co *= 0.01 if shape == "tiny" else 1
    for face in chance.sample(list(made.faces), 12):
        if shape == "pinched":
            face.verts[0].co = face.verts[1].co
        for corner in face.loops if shape == "unmapped" else ():
            corner[layer].uv = face.loops[0][layer].uv
    for face in made.faces:
        face.smooth = shape != "flat"
    made.to_mesh(mesh)

    t = kit.swatches.Tree(kit.material("bumpy", mesh)[0].node_tree)
    t.feed(t.tree.nodes["Principled BSDF"].inputs["Normal"], t("NormalMap", 1, t.image("data")))
    path = str(kit.media / "meshes/head.mesh")
    said = kit.said(bpy.ops.export_mesh.sion_tower, filepath=path, dialect="OGRE")
    assert "Exported" in said, said
    kit.export(dialect="OGRE")

    def turned(vector):
        return vector.x, vector.z, -vector.y

    mesh.calc_tangents()
    return [
        [
            *turned(mesh.vertices[it.vertex_index].co),
            *turned(it.normal),
            *(uv.uv.x, 1 - uv.uv.y),
            *turned(it.tangent),
            it.bitangent_sign,
        ]
        for it, uv in zip(mesh.loops, mesh.uv_layers[0].data, strict=True)
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_tangents_are_blenders(blender, media, shape):
    wanted = np.array(blender(build, shape))
    files = list(media.glob("meshes/*.mesh"))
    assert len(files) == 2
    for file in files:
        mesh = read_mesh(file)
        parts = (("position", "xyz"), ("normal", "xyz"), ("texcoord", "uv"), ("tangent", "xyzw"))
        found = np.hstack([[numbers(it, keys) for it in mesh.iter(tag)] for tag, keys in parts])
        misses = np.abs(wanted[:, None] - found[None]).max(axis=2).min(axis=1)
        assert misses.max() < 2e-3, f"{(misses >= 2e-3).sum()} of {len(wanted)} corners"
