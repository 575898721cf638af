"""Any material looks in Ogre as it does in Blender's render."""

import re
import shutil

import numpy as np
import pytest
from support.blender import run_blender
from support.level import rules
from support.ogre import Scene, numbers, picture, read_picture
from support.paths import ROOT, snapshot

SOURCE = (ROOT / "tests/support/swatches.py").read_text()
CASES = re.findall(r"@case\ndef (\w+)", SOURCE)
DIRECT = CASES[: SOURCE.partition("\nDIRECT")[0].count("@case")]


def build(kit, names, world=1):
    kit.swatches.build(kit, names, world)


def export(kit, options=None):
    return kit.export(**{"dialect": "OGRE", **(options or {})})


def count_bakes(kit, options=None):
    said = kit.export(**{"dialect": "OGRE", **(options or {})})
    return said.count("Baking map saved")


def square(image, name):
    """Less its edges, and in blocks of four pixels."""
    row, column = divmod(CASES.index(name), 8)
    top, left = 72 * row + 4, 32 + 72 * column + 4
    return image[top : top + 64, left : left + 64].reshape(16, 4, 16, 4, 3).mean(axis=(1, 3))


@pytest.fixture(scope="module", params=[1, 0], ids=["white world", "dark"])
def pictures(request, running_blender, tmp_path_factory):
    def render(kit, path):
        kit.render(path, samples=16)

    media = tmp_path_factory.mktemp("swatches") / "media"
    running_blender.reset(media)
    running_blender(build, CASES, request.param)
    said = running_blender(export)
    running_blender(render, media.parent / "blender.png")
    assert (
        "Warning" not in said and rules("--dialect", "ogre", media / "levels/keep_scene.xml") == []
    )
    return picture(media), read_picture(media.parent / "blender.png")


@pytest.mark.parametrize("name", CASES)
def test_ogre_draws_it_as_cycles_does(pictures, name):
    ours, theirs = (square(it, name) for it in pictures)
    # Ogre blends screen values, and Cycles blends light.
    is_blended = name in (
        "alpha_from_a_value",
        "faded_image_with_unused_holes",
        "soft_alpha_from_a_second_image",
    )
    assert np.abs(ours - theirs).mean() < (0.2 if is_blended else 0.035)
    if name == "alpha_from_a_value":
        assert ours[..., 1].mean() == pytest.approx(0.7 * pictures[0][-1, 0, 1], abs=0.01)


def test_lamps_that_are_dark_add_nothing(blender, media):
    def add_lamps(kit):
        for _ in range(3):
            kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN")).data.energy = 0

    blender(build, DIRECT, 0.1)
    blender(export)
    without = picture(media)
    blender(add_lamps)
    blender(export)
    assert np.abs(picture(media) - without).max() < 0.02


def test_what_passes_can_say_is_not_baked_and_comes_back_as_the_same_script(
    blender, media, tmp_path
):
    def go_round(kit, path):
        kit.reset(kit.media)
        kit.load(path)
        return kit.export(allow_errors=True)

    blender(build, DIRECT)
    assert blender(count_bakes, {"dialect": "SION_TOWER", "allow_errors": True}) == 0
    script, files = Scene(media).script(), snapshot(media).keys()
    assert "Baking" not in blender(go_round, media / "levels/keep_scene.xml")
    assert Scene(media).script() == script and snapshot(media).keys() == files


def test_only_what_changed_is_baked_and_that_gives_what_a_fresh_export_does(
    blender, media, tmp_path
):
    def edit(kit, what):
        if what == "ramp":
            nodes = kit.bpy.data.materials["noise_through_a_ramp"].node_tree.nodes
            next(it for it in nodes if it.type == "VALTORGB").color_ramp.elements[0].position = 0.1
        elif what == "pixels":
            kit.bpy.data.images["corners"].pixels[0] = 0.5
            kit.bpy.data.images["corners"].pack()
        elif what == "shape":
            kit.bpy.data.meshes["noise_through_a_ramp"].vertices[0].co.x -= 0.2
        elif what == "places":
            for obj in kit.objects:
                obj.location.y += 0.5
        kit.addon.baking.cache._kept.clear()

    blender(edit, "")
    blender(build, ["half_green", "noise_through_a_ramp", "world_position"])
    assert blender(count_bakes) == 3
    names = snapshot(media).keys()
    for what, count in {"": 0, "ramp": 1, "pixels": 1, "shape": 1, "places": 1}.items():
        blender(edit, what)
        assert blender(count_bakes) == count, what
    stepwise = snapshot(media)
    shutil.rmtree(media)
    blender(edit, "")
    assert blender(count_bakes) == 3 and snapshot(media) == stepwise and stepwise.keys() == names


def test_another_blender_bakes_the_same_bytes(blender, media, tmp_path):
    def save(kit, path):
        kit.save(path)

    names = ["two_images_apart", "mixed_shaders", "noise_through_a_ramp", "two_uv_maps"]
    blender(build, names)
    blender(save, tmp_path / "swatches.blend")
    blender(export, {"baked_light": "DRAFT"})
    options = (
        f"filepath='{tmp_path}/again/levels/keep_scene.xml', dialect='OGRE', baked_light='DRAFT'"
    )
    script = f"import bpy; bpy.ops.export_scene.sion_tower({options})"
    run_blender(tmp_path / "swatches.blend", "--threads", "1", "--python-expr", script)
    assert snapshot(tmp_path / "again") == snapshot(media)


def test_a_bake_leaves_blender_as_it_was_and_the_live_check_bakes_nothing(blender):
    def run(kit):
        def state():
            data, scene = kit.bpy.data, kit.scene
            kinds = ("scenes", "objects", "meshes", "materials", "images", "node_groups")
            return [
                [getattr(data, it).keys() for it in kinds],
                [(it.uv_layers.keys(), [m.name for m in it.materials]) for it in data.meshes],
                [(len(it.node_tree.nodes), len(it.node_tree.links)) for it in data.materials],
                [it.name for it in kit.bpy.context.selected_objects],
                [
                    kit.bpy.context.object.name,
                    kit.bpy.context.mode,
                    scene.render.engine,
                    scene.cycles.samples,
                ],
            ]

        obj = kit.bpy.context.view_layer.objects.active = kit.objects["generated_with_no_uvs"]
        obj.select_set(True)
        kit.bpy.ops.object.mode_set(mode="EDIT")
        kit.addon.baking.cache._kept.clear()
        before = state()
        live = kit.said(lambda: kit.addon.live.live_check.refresh(kit.bpy.context))
        said = kit.export(dialect="OGRE", baked_light="DRAFT")
        return before == state(), live, said.count("Baking map saved")

    blender(build, ["generated_with_no_uvs", "baked_in_a_group"])
    assert blender(run) == [True, "", 3]


def test_a_procedural_globe_is_whole_from_every_side(blender, media):
    def globe(kit, path):
        kit.swatches.build(kit, [])
        for number in range(2):
            mesh = kit.shape("globe", "create_uvsphere", u_segments=32, v_segments=16, radius=2)
            kit.swatches.material("Land", kit.swatches.noise_through_a_ramp, mesh)
            obj = kit.add(
                "globe", mesh, (4.4 * number - 2.2, 0, 0), rotation_euler=(1, 3 * number, 0)
            )
            obj.visible_diffuse = obj.visible_shadow = False
            obj.modifiers.new("twist", "SIMPLE_DEFORM").angle = 1.5
        kit.export(dialect="OGRE")
        kit.render(path)

    blender(globe, media.parent / "blender.png")
    difference = np.abs(picture(media) - read_picture(media.parent / "blender.png"))
    assert difference.mean() < 0.015


def test_a_bake_reads_a_deformed_mesh_both_before_and_after_its_modifiers(blender, media):
    def sheet(kit, path):
        kit.swatches.build(kit, [])
        mesh = kit.quad(half=2)
        material, shader, mix = kit.material("Both", mesh, "ShaderNodeMixRGB")
        spaces = material.node_tree.nodes.new("ShaderNodeTexCoord").outputs
        material.node_tree.links.new(spaces["Generated"], mix.inputs[1])
        material.node_tree.links.new(spaces["Object"], mix.inputs[2])
        mix.inputs[0].default_value, mix.use_clamp = 0.1, True
        kit.addon.host.compat.principled_input(shader, "Specular IOR Level").default_value = 0
        shift = kit.add("sheet", mesh).modifiers.new("shift", "DISPLACE")
        shift.direction, shift.strength = "X", 4
        kit.export(dialect="OGRE")
        kit.render(path)
        return len(kit.bpy.data.shape_keys)

    assert blender(sheet, media.parent / "blender.png") == 0
    assert np.abs(picture(media) - read_picture(media.parent / "blender.png")).mean() < 0.005


@pytest.mark.parametrize("degrees", [60, 85, 150])
def test_a_folded_quad_is_laid_flat_for_a_bake(blender, media, degrees):
    def fold(kit, angle):
        tip = (0, -kit.math.cos(angle), kit.math.sin(angle))
        mesh = kit.mesh("fold", [(-0.2, 0, 0), (0, -0.9, 0), (0.2, 0, 0), tip], [(0, 1, 2, 3)])
        kit.material("Noise", mesh, "ShaderNodeTexNoise")
        kit.add("fold", mesh)
        kit.export(dialect="OGRE")

    blender(fold, np.radians(180 - degrees))
    mesh = Scene(media).mesh("fold")
    points = np.array([numbers(it, "xyz") for it in mesh.iter("position")])
    uvs = np.array([numbers(it, "uv") for it in mesh.iter("texcoord")])
    texels = read_picture(next(media.glob("textures/*Noise*"))).shape[1::-1]
    densities = []
    for face in mesh.iter("face"):
        a, *others = numbers(face, ("v1", "v2", "v3")).astype(int)
        area = np.linalg.norm(np.cross(*points[others] - points[a]))
        densities.append(np.linalg.det((uvs[others] - uvs[a]) * texels) / area)
    assert densities[0] == pytest.approx(densities[1], rel=0.01)


def test_a_baked_texture_is_kept_while_an_image_of_it_is_missing(blender, media, tmp_path):
    def use_file(kit, path):
        kit.picture(path, (1, 0, 0))
        nodes = kit.bpy.data.materials["half_green"].node_tree.nodes
        next(it for it in nodes if it.type == "TEX_IMAGE").image = kit.bpy.data.images.load(path)

    def reload(kit):
        kit.bpy.data.images["red.png"].reload()

    blender(build, ["half_green"])
    blender(use_file, tmp_path / "red.png")
    blender(export)
    before = snapshot(media / "textures")
    (tmp_path / "red.png").unlink()
    blender(reload)
    assert "so it keeps" in blender(export) and snapshot(media / "textures") == before


@pytest.mark.parametrize(
    ("socket", "words"),
    [
        ("Normal", "its Normal"),
        ("Roughness", "its Roughness"),
        ("Metallic", "its Metallic"),
        ("Base Color", "changes with the view"),
    ],
)
def test_what_cannot_be_shown_is_named(blender, socket, words):
    def plug(kit, socket):
        material, shader, _ = kit.material("Marble", kit.add("slab", kit.quad()).data)
        kind = "ShaderNodeFresnel" if socket == "Base Color" else "ShaderNodeTexNoise"
        material.node_tree.links.new(
            material.node_tree.nodes.new(kind).outputs[0], shader.inputs[socket]
        )
        return kit.export(allow_errors=True)

    assert re.search(f'material "Marble.*": the game cannot show.*{words}', blender(plug, socket))


@pytest.mark.parametrize("dialect", ["SION_TOWER", "OGRE"])
def test_nodes_that_leave_the_normal_as_it_is_are_not_named_or_baked(blender, media, dialect):
    def plug(kit):
        normals = (
            lambda t: t("NormalMap"),
            lambda t: t("NormalMap", 0, t.image("data")),
            lambda t: t("Bump", Normal=t("NormalMap")),
            lambda t: t("NewGeometry", out="Normal"),
        )
        for it in normals:
            mesh = kit.add("slab", kit.quad()).data
            kit.swatches.material("flat", lambda t, _, it=it: t("BsdfDiffuse", Normal=it(t)), mesh)

    blender(plug)
    assert "cannot show" not in blender(export, {"dialect": dialect, "allow_errors": True})
    assert "normal_map" not in Scene(media).script()


def test_layers_that_feed_both_inputs_of_the_next_are_read_once(blender):
    def stack(kit):
        def layers(t, mesh):
            colour = t.image()
            for _ in range(60):
                colour = t("MixRGB", 0.5, colour, colour, blend_type="OVERLAY")
            return t.matte(colour)

        kit.swatches.material("deep", layers, kit.add("slab", kit.quad()).data)
        return kit.export(dialect="OGRE")

    assert "Warning" not in blender(stack)
