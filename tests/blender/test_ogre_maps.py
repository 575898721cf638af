"""In Ogre's dialect, normals, roughness and metal become maps for Ogre's shader generator."""

import re

import numpy as np
import pytest
from PIL import Image
from support.level import rules
from support.ogre import Scene, in_ogre14, numbers, picture
from support.paths import snapshot

NORMALS, METAL = "NormalMap", "CookTorranceLighting"
STAGES = {
    "plain": [],
    "normals": [NORMALS],
    "weak": [NORMALS],
    "tiled": [NORMALS],
    "turned": [NORMALS],
    "bump": [NORMALS],
    "metal": [METAL],
    "packed": [METAL],
    "separate": [METAL],
    "noisy": [METAL],
    "mixed": [METAL],
    "ember": [METAL],
    "clamped": [METAL, NORMALS],
    "all": [METAL, "FFP_Texturing", NORMALS],
}


def build(kit, names):
    """Squares as in swatches.py, under a low sun."""
    bpy, swatches = kit.bpy, kit.swatches

    def data(t, name, pixel, vector=None, **settings):
        if name not in bpy.data.images:
            image = bpy.data.images.new(name, 16, 16, is_data=True)
            image.pixels = [it for y in range(16) for x in range(16) for it in (*pixel(x, y), 1)]
            image.filepath_raw, image.file_format = str(kit.media.parent / f"{name}.png"), "PNG"
            image.save()
            bpy.data.images.remove(image)
            image = bpy.data.images.load(str(kit.media.parent / f"{name}.png"))
            image.name, image.colorspace_settings.name = name, "Non-Color"
        return t("TexImage", vector, image=bpy.data.images[name], **settings)

    def slopes(t, strength=1, vector=None, **settings):
        def pixel(x, y):
            return (0.3 if x < 8 else 0.7, 0.3 if y < 8 else 0.7, 0.91)

        return t("NormalMap", strength, data(t, "slopes", pixel, vector, **settings))

    def packed(t, **settings):
        image = data(t, "orm", lambda x, y: (1, 0.4 if x < 8 else 0.8, y >= 8), **settings)
        split = t("SeparateColor", image).node.outputs
        return {"Roughness": split[1], "Metallic": split[2]}

    def paint(t, glow=None, **inputs):
        shader = t("BsdfPrincipled", **{"Base_Color": (0.6, 0.3, 0.1, 1), **inputs})
        if glow:
            sockets = shader.node.inputs
            t.feed(sockets.get("Emission Color") or sockets["Emission"], glow)
            sockets["Emission Strength"].default_value = 1
        return shader

    def turned(t):
        return t("Mapping", t("TexCoord", out="UV"), Rotation=(0, 0, kit.math.pi / 2))

    cases = {
        "plain": paint,
        "normals": lambda t: paint(t, Normal=slopes(t)),
        "weak": lambda t: paint(t, Normal=slopes(t, 0.5)),
        "tiled": lambda t: paint(
            t, Base_Color=t.image(vector=t.tiled()), Normal=slopes(t, vector=t.tiled())
        ),
        "turned": lambda t: paint(t, Normal=slopes(t, vector=turned(t))),
        "bump": lambda t: paint(
            t, Normal=t("Bump", Distance=0.1, Height=t("TexNoise", Scale=3, Detail=0))
        ),
        "metal": lambda t: paint(t, Metallic=1, Roughness=0.6),
        "packed": lambda t: paint(t, **packed(t)),
        "separate": lambda t: paint(
            t,
            Roughness=data(t, "rough", lambda x, y: (0.4 if x < 8 else 0.8,) * 3),
            Metallic=data(t, "metallic", lambda x, y: (y >= 8,) * 3),
        ),
        "noisy": lambda t: paint(t, Roughness=t("TexNoise")),
        "mixed": lambda t: t(
            "MixShader",
            data(t, "mask", lambda x, y: (y >= 8,) * 3),
            paint(t, Roughness=0.8),
            paint(t, Roughness=0.4, Metallic=1),
        ),
        "ember": lambda t: paint(t, (0, 0.1, 0.4, 1), Metallic=0.1),
        "clamped": lambda t: paint(
            t,
            Normal=slopes(t, extension="EXTEND", interpolation="Closest"),
            **packed(t, extension="EXTEND", interpolation="Closest"),
        ),
        "all": lambda t: paint(t, t.image(), Normal=slopes(t), **packed(t)),
    }
    swatches.CASES.update({f"{name}.": lambda t, _, it=it: it(t) for name, it in cases.items()})
    swatches.build(kit, [f"{it}." for it in names], 0.05)
    for it in (*bpy.data.materials, *bpy.data.objects):
        it.name = it.name.rstrip(".")
    kit.add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.4, 0.7, 0)).data.energy = 3


def export(kit, options=None):
    return kit.export(**{"dialect": "OGRE", **(options or {})})


@pytest.fixture(scope="module")
def exported(running_blender, tmp_path_factory):
    media = tmp_path_factory.mktemp("maps") / "media"
    running_blender.reset(media)
    running_blender(build, list(STAGES))
    assert "Warning" not in running_blender(export)
    assert rules("--dialect", "ogre", media / "levels/keep_scene.xml") == []
    return media


def definition(media, name):
    return re.search(rf'^material "?keep-ogre/{name}\b.*?^}}', Scene(media).script(), re.M | re.S)[
        0
    ]


def map_of(media, name, stage):
    return media / "textures" / re.search(rf"{stage} (\S+)", definition(media, name))[1]


def quarters(path):
    """The middle of each: bottom left, bottom right, top left, top right."""
    texels = np.asarray(Image.open(path).convert("RGB")) / 255
    return texels[[12, 12, 4, 4], [4, 12, 4, 12]]


def test_ogre14_reads_each_script_into_its_stages(exported):
    report = in_ogre14(exported)
    found = {it: sorted(report["stages"][report["nodes"][it]["material"]]) for it in STAGES}
    assert found == STAGES


def test_images_that_are_as_ogre_wants_them_are_copied(exported):
    for name, stage, file in (
        ("normals", "normal_map", "slopes.png"),
        ("tiled", "normal_map", "slopes.png"),
        ("packed", "metal_roughness texture", "orm.png"),
    ):
        assert map_of(exported, name, stage).read_bytes() == (exported.parent / file).read_bytes()


def test_the_rest_is_baked_as_numbers(exported):
    def gloss(name):
        return quarters(map_of(exported, name, "metal_roughness texture"))[:, 1:]

    assert np.abs(gloss("separate") - [[0.4, 0], [0.8, 0], [0.4, 1], [0.8, 1]]).max() < 0.01
    assert np.abs(gloss("mixed") - [[0.8, 0], [0.8, 0], [0.4, 1], [0.4, 1]]).max() < 0.01
    weak = quarters(map_of(exported, "weak", "normal_map"))[:, :2]
    assert np.abs(weak - [[0.4, 0.4], [0.6, 0.4], [0.4, 0.6], [0.6, 0.6]]).max() < 0.02
    assert np.asarray(Image.open(map_of(exported, "bump", "normal_map")))[..., 0].std() > 5


def test_a_mapping_node_goes_into_the_uvs(exported):
    uvs = [numbers(it, "uv") for it in Scene(exported).mesh("tiled").iter("texcoord")]
    assert np.ptp(uvs, axis=0) == pytest.approx([2, 2])
    assert "transform" not in definition(exported, "tiled")


def test_without_the_generator_it_looks_as_it_would_with_no_maps(exported):
    drawn = picture(exported)

    def square(name):
        row, column = divmod(list(STAGES).index(name), 8)
        return drawn[72 * row + 8 : 72 * row + 64, 72 * column + 40 : 72 * column + 96]

    assert square("plain").mean() > 0.3
    for name in ("normals", "bump", "packed", "separate", "clamped"):
        assert np.abs(square(name) - square("plain")).max() < 0.05, name


def test_the_game_gets_no_maps_and_is_told_so(blender, media):
    blender(build, ["normals", "separate", "metal"])
    said = blender(export, {"dialect": "SION_TOWER", "allow_errors": True})
    assert "cannot show its Normal" in said and "its Roughness" in said and "Baking" not in said
    assert "rtshader" not in Scene(media).script() and not list(media.glob("textures/keep_*"))


def test_maps_are_baked_once_and_outlast_a_missing_image(blender, media):
    def forget(kit):
        kit.addon.baking.cache._kept.clear()
        for image in kit.bpy.data.images:
            image.reload()

    blender(forget)
    blender(build, ["normals", "separate"])
    assert blender(export).count("Baking map saved") == 1
    blender(forget)
    assert "Baking" not in blender(export)
    before = snapshot(media / "textures"), Scene(media).script()
    for name in ("slopes.png", "rough.png"):
        (media.parent / name).unlink()
    blender(forget)
    assert blender(export).count("it keeps") == 2
    assert (snapshot(media / "textures"), Scene(media).script()) == before


def test_only_meshes_with_a_normal_map_get_tangents(exported):
    scene = Scene(exported)
    tangents = {it: [numbers(t, "xyz") for t in scene.mesh(it).iter("tangent")] for it in STAGES}
    assert {it for it in STAGES if tangents[it]} == {it for it in STAGES if NORMALS in STAGES[it]}
    assert np.abs(np.subtract(tangents["normals"], (1, 0, 0))).max() < 1e-4


def test_a_normal_map_whose_tangents_go_by_another_uv_map_is_baked(blender, media):
    def turn(kit):
        for corner in kit.objects["normals"].data.uv_layers.new(name="turned").data:
            corner.uv = (1 - corner.uv[1], corner.uv[0])
        t = kit.swatches.Tree(kit.bpy.data.materials["normals"].node_tree)
        image = next(it for it in t.tree.nodes if it.type == "TEX_IMAGE")
        t.feed(image.inputs["Vector"], t("UVMap", uv_map="turned"))
        # Tilted towards the u of the default map, which is +x.
        image.image = kit.bpy.data.images.new("tilt", 1, 1, is_data=True)
        image.image.pixels = (0.8, 0.5, 0.9, 1)
        image.image.pack()

    blender(build, ["normals"])
    blender(turn)
    blender(export)
    mesh = Scene(media).mesh("normals")
    tangent, normal = numbers(next(mesh.iter("tangent")), "xyzw"), np.array([0, 1, 0])
    texels = np.asarray(Image.open(next(media.glob("textures/*_normal.png"))).convert("RGB"))
    x, y, z = np.median(texels, axis=(0, 1)) / 127.5 - 1
    bent = x * tangent[:3] + y * tangent[3] * np.cross(normal, tangent[:3]) + z * normal
    assert bent == pytest.approx([0.6, 0.8, 0], abs=0.03)


def test_maps_outlast_an_import_and_an_export(blender, media):
    def again(kit):
        kit.bpy.data.batch_remove([*kit.objects, *kit.bpy.data.materials, *kit.bpy.data.images])
        kit.load(kit.media / "levels/keep_scene.xml")
        for material in kit.bpy.data.materials:
            material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (0, 1, 0, 1)
        kit.export("again", dialect="OGRE")

    def stages(name):
        script = (media / f"materials/{name}-ogre.material").read_text()
        return sorted(re.findall(r"lighting_stage \w+(?: texture)?", script))

    blender(build, ["normals", "packed", "metal"])
    blender(export)
    blender(again)
    assert stages("again") == stages("keep") and len(stages("keep")) == 3
