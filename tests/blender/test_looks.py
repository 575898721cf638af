"""Materials, lights and cameras, down to what real Ogre draws."""

import math
import subprocess

import numpy as np
import pytest
from support.blender import run_blender
from support.level import findings, rules
from support.ogre import Scene, numbers, picture, read_picture
from support.paths import SHARED


def test_lights_shine_where_they_do_in_blender(blender, media):
    def build(kit, dialect):
        kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN"))
        kit.add(
            "Spot", kit.bpy.data.lights.new("Spot", "SPOT"), scale=(-1, 1, 1)
        ).data.spot_size = kit.math.radians(45)
        kit.scene.camera = kit.add("Camera", kit.bpy.data.cameras.new("Camera"))
        kit.export(allow_errors=True, overwrite=True, dialect=dialect)

    for dialect, forward, spot in (("OGRE", -1, "spot"), ("SION_TOWER", 1, "spotLight")):
        blender.reset(media)
        blender(build, dialect)
        scene = Scene(media)
        for name in ("Sun", "Spot"):
            assert scene.world[name][:3, 2] * forward == pytest.approx([0, -1, 0], abs=1e-5)
        assert scene.nodes["Spot"].find("light").get("type") == spot
        assert float(scene.root.find(".//lightRange").get("outer")) == pytest.approx(
            math.pi / 4, abs=1e-5
        )
    assert float(scene.root.find(".//camera").get("fov")) == pytest.approx(22.9, abs=0.01)


def test_slots_become_submeshes_with_a_default_for_empty_ones(blender, media):
    def build(kit):
        mesh = kit.wedge()
        kit.material("A", mesh)
        mesh.materials.append(None)
        kit.material("B", mesh)
        kit.material("unused", mesh)
        mesh.polygons.foreach_set("material_index", [2, 1, 0, 2])
        kit.add("wedge", mesh)
        slot = kit.add("repainted", mesh).material_slots[0]
        slot.link, slot.material = "OBJECT", kit.bpy.data.materials["B"]
        kit.export(allow_errors=True)

    blender(build)
    scene = Scene(media)
    parts = [
        [(it.get("material"), len(it.find("faces"))) for it in scene.mesh(name).iter("submesh")]
        for name in ("wedge", "repainted")
    ]
    assert parts == [
        [("keep/A", 1), ("keep/default", 1), ("keep/B", 2)],
        [("keep/B", 3), ("keep/default", 1)],
    ]
    assert not any(it in scene.script() for it in ("unused", "scene_blend", "depth_write"))


def test_alpha_emission_sides_and_plain_colours(blender, media):
    def build(kit):
        glass, shader, _ = kit.material("Glass", kit.add("a", kit.quad()).data)
        shader.inputs["Alpha"].default_value, glass.use_backface_culling = 0.25, True
        _, shader, _ = kit.material("Lava", kit.add("b", kit.quad()).data)
        kit.addon.host.compat.principled_input(shader, "Emission Color").default_value = (
            0.2140,
            0,
            0,
            1,
        )
        shader.inputs["Emission Strength"].default_value = 1
        old, shader, _ = kit.material("Old", kit.add("c", kit.quad()).data)
        old.diffuse_color = shader.inputs["Base Color"].default_value = (0, 1, 0, 1)
        old.use_nodes = False
        kit.export(allow_errors=True)

    blender(build)
    glass, lava, old = Scene(media).script().split("\nmaterial ")[1:]
    assert (
        " 0.25\n" in glass
        and "alpha_blend" in glass
        and "depth_write off" in glass
        and "cull" not in glass
    )
    assert "emissive 0.4999" in lava and "cull_hardware none" in lava
    assert "diffuse 0 1 0 1" in old


def test_an_image_that_was_never_there_is_named(blender):
    def build(kit):
        node = kit.material("Marble", kit.add("slab", kit.quad()).data, "ShaderNodeTexImage")[2]
        node.image = kit.bpy.data.images.new("marble", 2, 2)
        node.image.source, node.image.filepath = "FILE", "/nowhere/marble.png"
        return kit.export(dialect="OGRE")

    assert 'Warning: material "Marble"' in blender(build)


@pytest.mark.parametrize("source", ["generated", "packed", "file", "mapped", "vertex colours"])
def test_colours_are_upright_in_ogre(blender, media, tmp_path, source):
    def build(kit, source, folder):
        bpy, mesh = kit.bpy, kit.quad()
        corners = [
            (1, 0, 0, 1),
            (0, 1, 0, 1),
            (0, 0, 1, 1),
            (1, 1, 1, 1),
        ]  # from the bottom left, by rows
        is_painted = source == "vertex colours"
        material, _, node = kit.material(
            'Wall/Stone "$ {ñ}',
            mesh,
            "ShaderNodeVertexColor" if is_painted else "ShaderNodeTexImage",
        )
        if is_painted:
            layer = mesh.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
            layer.data.foreach_set("color", [it for i in (0, 1, 3, 2) for it in corners[i]])
        else:
            image = node.image = bpy.data.images.new("../corners", 8, 8)
            image.pixels = [
                it for y in range(8) for x in range(8) for it in corners[y // 4 * 2 + x // 4]
            ]
        if source == "packed":
            image.pack()
        if source == "file":
            image.filepath_raw = f"{folder}/my image.png"
            image.save()
        if source == "mapped":
            mesh.uv_layers[0].data.foreach_set("uv", [0, 0, 0, -0.5, 0.5, -0.5, 0.5, 0])
            tree = material.node_tree
            mapping = tree.nodes.new("ShaderNodeMapping")
            mapping.inputs["Scale"].default_value, mapping.inputs["Rotation"].default_value = (
                (2, 2, 1),
                (0, 0, kit.math.pi / 2),
            )
            tree.links.new(
                tree.nodes.new("ShaderNodeTexCoord").outputs["UV"], mapping.inputs["Vector"]
            )
            tree.links.new(mapping.outputs[0], node.inputs["Vector"])
        kit.add("picture", mesh)
        kit.add("Sun", bpy.data.lights.new("Sun", "SUN")).data.energy = 3
        kit.objects["Sun"].data.specular_factor = 0
        kit.add("Camera", bpy.data.cameras.new("Camera"), (0, 0, 4.94))
        return kit.export(dialect="OGRE")

    assert "Warning" not in blender(build, source, tmp_path)
    seen = picture(media)[[330, 330, 30, 30], [170, 470, 170, 470]]
    assert np.abs(seen - [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)]).max() < 0.25


def test_ogre_draws_the_example_as_blender_does(blender, media, tmp_path):
    def build(kit, path):
        kit.example()
        kit.export(dialect="OGRE")
        render = kit.scene.render
        render.engine, render.resolution_x, render.resolution_y, render.filepath = (
            "CYCLES",
            160,
            90,
            path,
        )
        kit.scene.cycles.samples, kit.scene.cycles.use_denoising = 32, False
        kit.bpy.ops.render.render(write_still=True)

    blender(build, tmp_path / "blender.png")
    ours, theirs = (
        picture(media).reshape(90, 4, 160, 4, 3).mean(axis=(1, 3)),
        read_picture(tmp_path / "blender.png"),
    )
    assert (
        np.abs(ours - theirs).mean() < 0.06
        and np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.9
    )
    # The moon casts the west wall's shadow over the floor.
    assert ours[53, 20].sum() < ours[62, 50].sum() * 0.7


def test_the_ogre_dialect_keeps_hierarchy_and_properties(blender, media):
    def build(kit):
        kit.level()
        tower = kit.add("tower", kit.wedge())
        tower["height"], tower["weight"], tower["motto"], tower["sizes"] = 3, 1.5, "<up>", [1, 2]
        kit.add("enemy.orc.5", kit.wedge(), parent=tower)
        kit.add("Camera", kit.bpy.data.cameras.new("Camera"))
        return kit.export(dialect="OGRE")

    assert "Warning" not in blender(build)
    scene, path = Scene(media), media / "levels/keep_scene.xml"
    assert [it.get("type") for it in scene.nodes["tower"].findall("userData/")] == [
        "int",
        "str",
        "str",
        "float",
    ]
    assert scene.properties("tower") == {
        "height": "3",
        "motto": "<up>",
        "sizes": "[1, 2]",
        "weight": "1.5",
    }
    assert (
        scene.nodes["tower"].find("node").get("name") == "enemy.orc.5"
        and scene.file("enemy.orc.5") is None
    )
    assert scene.properties("enemy.orc.5") == {"role": "enemy", "kind": "orc", "time": "5"}
    assert not (media / "levels/levels.xml").exists()
    assert (rules("--dialect", "ogre", path), rules(path)) == ([], ["scene-dialect"])
    if SHARED.exists():
        subprocess.run(
            ["xmllint", "--noout", "--dtdvalid", SHARED / "dotscene/ogre-dotscene-1.1.dtd", path],
            check=True,
        )
    path.write_text(
        path.read_text()
        .replace('near="0.1"', 'near="0"')
        .replace("_gem", "_gme")
        .replace('"spot"', "")
        .replace('"point"', '"spotLight"')
    )
    assert sorted(rules("--dialect", "ogre", path)) == [
        "dtd-value",
        "mesh-missing",
        "number-invalid",
    ]


def test_names_survive_and_files_stay_in_the_media_folder(blender, media):
    def build(kit):
        kit.level()
        mesh = kit.wedge("../../塔/CON: ?")
        kit.material("Wall/Stone", mesh)
        kit.add('Baño塔 <&">', mesh)
        kit.export("mi nivel & otro")

    blender(build)
    scene = Scene(media, "mi nivel & otro")
    assert (
        scene.mesh('Baño塔 <&">').find(".//submesh").get("material") == "mi nivel & otro/Wall/Stone"
    )
    assert rules(media) == ["game-asset-absent"] and sorted(
        it.name for it in media.parent.iterdir()
    ) == [media.name, "stvalidate.json"]


def test_a_decimal_comma_locale_changes_nothing(media, comma_locale):
    script = f"""
import bpy, locale
locale.setlocale(locale.LC_ALL, "")
bpy.data.objects["Cube"].location.x = 1.5
bpy.ops.export_scene.sion_tower(filepath="{media}/levels/keep_scene.xml", allow_errors=True)
assert locale.localeconv()["decimal_point"] == ","
"""
    done = run_blender("--python-expr", script, env=comma_locale)
    assert done.returncode == 0, done.stderr
    scene = Scene(media)
    assert (
        numbers(scene.nodes["Cube"].find("position"), "x") == 1.5
        and "diffuse 0.906" in scene.script()
    )
    assert all(it["rule"].endswith(("-missing", "-absent")) for it in findings(media))
