"""UVs and colours that a material reads from attributes look in Ogre as they do in Cycles."""

import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from support.ogre import Scene, picture, read_picture
from support.paths import ROOT

SOURCE = ROOT / "tests/support/attribute_swatches.py"
AS_THEY_ARE, BAKED = (
    re.findall(r'^    "(\w+)": \(', it, re.M) for it in SOURCE.read_text().split("\nBAKED = ")
)
CASES = AS_THEY_ARE + BAKED
TARGETS = [(kind, it) for kind in ("scene", "model") for it in ("SION_TOWER", "OGRE")]


def build(kit, source, names):
    import runpy

    runpy.run_path(source)["build"](kit, names)


def export(kit, kind, dialect):
    if kind == "scene":
        return kit.export(dialect=dialect, allow_errors=True)
    squares = [it for it in kit.objects if it.type == "MESH"]
    kit.add("origin", kit.mesh("origin", [], []))
    for obj in kit.objects:
        obj.select_set(obj.type == "MESH")
    kit.bpy.context.view_layer.objects.active = kit.objects["origin"]
    path = str(kit.media / "meshes/squares.mesh")
    said = kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=path, dialect=dialect)
    kit.bpy.data.batch_remove([*squares, kit.objects["origin"]])
    kit.export(dialect="OGRE")
    return said


def render(kit, path):
    kit.render(path, samples=8)


def drawn(blender, media, kind, dialect):
    """A model is shown in a scene that has only the camera."""
    said = blender(export, kind, dialect)
    assert "Exported" in said, said
    scene = Scene(media)
    if (kind, dialect) == (
        "scene",
        "SION_TOWER",
    ):  # whose camera and rotations this Ogre cannot read
        camera = scene.root.find(".//camera")
        camera.attrib |= {"fov": str(np.radians(float(camera.get("fov")))), "aspectRatio": "1.7778"}
        camera.find("clipping").attrib = {"near": "0.1", "far": "100"}
        for turn in scene.root.iter("quaternion"):
            turn.tag, turn.attrib = "rotation", {f"q{it}": turn.get(it) for it in "wxyz"}
    if kind == "model":
        node = ET.SubElement(scene.root.find("nodes"), "node", name="squares")
        ET.SubElement(node, "entity", name="squares", meshFile="squares.mesh")
        for tag, values in (("position", "000"), ("scale", "111"), ("quaternion", "0001")):
            ET.SubElement(node, tag, dict(zip("xyzw", values, strict=False)))
    scene.save()
    return picture(media)


def differences(ours, theirs, names):
    """For each square that differs, less its edges, by how much."""
    found = {}
    for number, name in enumerate(names):
        row, column = divmod(number, 8)
        area = np.s_[72 * row + 4 : 72 * row + 68, 72 * column + 36 : 72 * column + 100]
        found[name] = round(np.abs(ours[area] - theirs[area]).mean(), 3)
    return {name: it for name, it in found.items() if it > 0.035}


@pytest.mark.parametrize(("kind", "dialect"), TARGETS)
def test_ogre_draws_them_as_cycles_does(blender, media, kind, dialect):
    blender(build, SOURCE, CASES)
    blender(render, media.parent / "blender.png")
    ours = drawn(blender, media, kind, dialect)
    assert differences(ours, read_picture(media.parent / "blender.png"), CASES) == {}


def test_uvs_and_colours_on_points_or_corners_need_no_bake(blender, media):
    blender(build, SOURCE, AS_THEY_ARE)
    blender(export, "scene", "OGRE")
    assert [it.name for it in media.glob("textures/*")] == ["keep-ogre_corners.png"]


def test_a_bake_is_done_again_when_its_attribute_changes(blender, media):
    def shift(kit):
        kit.objects["points_with_noise"].data.attributes["st"].data[0].vector.x += 0.5
        kit.objects["points_with_noise"].data.update()

    blender(build, SOURCE, ["points_with_noise"])
    blender(export, "scene", "OGRE")
    assert "Baking" not in blender(export, "scene", "OGRE")
    blender(shift)
    assert "Baking" in blender(export, "scene", "OGRE")


def test_a_colour_attribute_node_may_name_a_vector(blender, media):
    def plug(kit):
        node = kit.material("Moss", kit.add("slab", kit.quad()).data, "ShaderNodeVertexColor")[2]
        node.layer_name = "UVMap"

    blender(plug)
    blender(export, "scene", "OGRE")
    texels = read_picture(next(media.glob("textures/*")))
    assert texels.max(axis=(0, 1)) == pytest.approx([1, 1, 0], abs=0.02)


def test_an_attribute_of_the_instancer_is_named(blender):
    def scatter(kit, source):
        import runpy

        cases = runpy.run_path(source)
        obj = kit.add("slab", kit.quad())
        node = kit.material("Moss", obj.data, "ShaderNodeAttribute")[2]
        node.attribute_type, node.attribute_name = "INSTANCER", "tint"
        alone = kit.export(dialect="OGRE")
        cases["geometry_nodes"](obj, lambda node, it: node("GeometryNodeGeometryToInstance", it))
        return alone, kit.export(dialect="OGRE")

    alone, instanced = blender(scatter, SOURCE)
    assert "Warning" not in alone and "cannot read its instancer's attribute" in instanced


@pytest.mark.parametrize(("kind", "dialect"), TARGETS)
def test_linked_and_local_data_of_one_name_stay_apart(blender, media, kind, dialect):
    def twins(kit, folder):
        """Three pairs: with an image, with a tile baked from it, and with a bake on the mesh."""
        import os

        def squares(colour, image_folder):
            kit.picture(f"{folder}/{image_folder}/skin.png", colour)
            image = kit.bpy.data.images.load(f"{folder}/{image_folder}/skin.png")
            cases = {
                "plain": lambda t: t("TexImage", image=image),
                "tile": lambda t: t("Invert", 1, t("TexImage", image=image)),
                "noise": lambda t: t("MixRGB", 0.2, t("TexImage", image=image), t("TexNoise")),
            }
            kit.swatches.CASES.update(
                {name: lambda t, _, it=it: t.matte(it(t)) for name, it in cases.items()}
            )
            kit.swatches.build(kit, list(cases))
            return list(cases)

        names = squares((1, 0, 0), "library")
        for name in names:
            kit.objects[name].location.x += 3
        kit.save(os.path.join(folder, "library.blend"))
        kit.reset(kit.media)
        squares((0, 0, 1), "local")
        with kit.bpy.data.libraries.load(f"{folder}/library.blend", link=True) as (_, wanted):
            wanted.objects = list(names)
        for obj in wanted.objects:
            kit.scene.collection.objects.link(obj)

    blender(twins, media.parent)
    blender(render, media.parent / "blender.png")
    theirs = read_picture(media.parent / "blender.png")
    assert theirs[36, 68].argmax() == 2 and theirs[36, 68 + 3 * 72].argmax() == 0
    assert differences(drawn(blender, media, kind, dialect), theirs, range(6)) == {}
