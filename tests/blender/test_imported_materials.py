"""Material scripts of other tools: Blender shows what Ogre draws, and an export draws it again."""

import shutil

import numpy as np
import pytest
from PIL import Image
from support.level import rules
from support.meshes import converted
from support.ogre import picture, read_picture

BASES = """
abstract texture_unit Turned { rotate 90 }
abstract pass Textured { texture_unit main { texture $map } }
material Plain { receive_shadows off }
abstract material Base : Plain { technique { pass first { texture_unit main { texture_alias skin } } } }
"""
GREY = "ambient 0.4 0.4 0.4\ndiffuse 0.4 0.4 0.4\n"


def unit(*lines, texture="corners.png", name=""):
    return f"texture_unit {name}\n{{\ntexture {texture}\n" + "\n".join(lines) + "\n}\n"


def technique(*passes, lines=""):
    return (
        "technique\n{\n" + lines + "\n" + "".join(f"pass\n{{\n{it}\n}}\n" for it in passes) + "}\n"
    )


def drawn(*passes):
    return ": Plain\n{\n" + technique(*passes) + "}"


def second(*lines, texture="stripes.png"):
    return drawn(unit() + unit(*lines, texture=texture))


def over(blend, *lines, texture="stripes.png"):
    return drawn(unit(), "\n".join([f"scene_blend {blend}", *lines, unit(texture=texture)]))


BLENDED = "scene_blend alpha_blend\ndepth_write off\n"
SMALL = "scale 0.5 0.5"
CASES = {
    "alias": ": Base { set_texture_alias skin corners.png }",
    "heir": ": alias { technique { pass first { texture_unit main { scroll 0.5 0 } } } }",
    "first_alias_wins": ": alias { set_texture_alias skin stripes.png }",
    "variable": ': Plain {\nset $map "corners.png"\ntechnique { pass : Textured { } } }',
    "nearer_variable": ": Plain {\nset $map corners.png\n"
    "technique { pass : Textured {\nset $map stripes.png\n} } }",
    "several_words": ': Plain {\nset $tint "0.9 0.5 0.1"\n'
    + technique("ambient $tint\ndiffuse $tint")
    + "}",
    "wildcard": ": alias { technique * { pass f* { texture_unit * { scale 0.5 1 } } } }",
    "inherited_unit": drawn(unit(name=": Turned")),
    "by_position": ": inherited_unit {\n" + technique(unit(texture="stripes.png")) + "}",
    "counted_frames": drawn("texture_unit { anim_texture frame.png 2 0 }"),
    "listed_frames": drawn("texture_unit { anim_texture stripes.png corners.png 0 }"),
    "other_scheme_first": ": Plain {\n"
    + technique(unit(texture="stripes.png"), lines="scheme depth")
    + technique(unit())
    + "}",
    "all_transforms": drawn(unit("rotate 30", "scroll 0.2 0.1", "scale 2 0.7")),
    "shear": drawn(unit("transform 1 0.6 0 0.1 0 1 0 0.2 0 0 1 0 0 0 0 1")),
    "second_uvs": drawn(unit("tex_coord_set 1")),
    "replace": drawn(GREY + unit("colour_op replace")),
    "add": drawn(GREY + unit("colour_op add")),
    "unlit": drawn("lighting off\n" + unit()),
    "two_units": second(),
    "named_lightmap": drawn(
        unit() + unit("tex_coord_set 1", texture="stripes.png", name="lightmap")
    ),
    "detail": second("scale 0.5 0.5", "colour_op_ex modulate_x2 src_texture src_current"),
    "added_unit": second("colour_op add"),
    "decal": second("colour_op alpha_blend", texture="holes.png"),
    "signed": second("colour_op_ex add_signed src_texture src_current"),
    "subtracted": second("colour_op_ex subtract src_current src_texture"),
    "half_and_half": second("colour_op_ex blend_manual src_texture src_current 0.3"),
    "manual": drawn(unit("colour_op_ex modulate src_texture src_manual 1 0.5 0.2")),
    "three_units": drawn(
        unit() + unit(texture="stripes.png") + unit("colour_op alpha_blend", texture="holes.png")
    ),
    "added_pass": over("add", "lighting off"),
    "lit_added_pass": over("add"),
    "modulating_pass": over("modulate", "lighting off"),
    "blended_pass": over("alpha_blend", texture="holes.png"),
    "last_pass_covers": drawn(unit(texture="stripes.png"), GREY + unit()),
    "unlit_and_blended": drawn(
        "lighting off\nscene_blend alpha_blend\ndepth_write off\n" + unit(texture="holes.png")
    ),
    "unlit_cut_out": drawn(
        "lighting off\nalpha_rejection greater_equal 128\n" + unit(texture="holes.png")
    ),
    "blended_units": drawn(
        "scene_blend alpha_blend\ndepth_write off\n" + unit(texture="holes.png") + unit()
    ),
    "blended_glow": drawn(
        "scene_blend alpha_blend\ndepth_write off\n"
        + GREY
        + unit(texture="holes.png")
        + unit("colour_op add")
    ),
    "painted_and_unlit": drawn("lighting off\n" + unit()),
    "cut_out": drawn(
        "alpha_rejection greater 128\n" + unit(texture="holes.png") + unit(texture="stripes.png")
    ),
}
# One picture holds 40.
MORE = {
    "clear_texels": drawn(unit(texture="clear.png")),
    "mirror": drawn(unit("scale 0.4 0.4", "tex_address_mode mirror")),
    "wrap_and_clamp": drawn(unit(SMALL, "tex_address_mode wrap clamp")),
    "border": drawn(unit(SMALL, "tex_address_mode border", "tex_border_colour 1 0.5 0")),
    "border_and_mirror": drawn(unit(SMALL, "tex_address_mode border mirror")),
    "solid_border": drawn(BLENDED + unit(SMALL, "tex_address_mode border")),
    "white_border": second(SMALL, "tex_address_mode border", "tex_border_colour 1 1 1 1"),
    "back_pass": drawn(unit(), "cull_hardware anticlockwise\n" + GREY),
    "missing_uv_set": drawn(unit("tex_coord_set 3")),
    "no_vertex_colours": drawn("ambient vertexcolour\ndiffuse vertexcolour\n" + unit()),
}
PICTURES = {
    "clear": lambda x, y: (30, 200, 200, 255 * (x < 12)),
    "corners": lambda x, y: [(200, 30, 30), (30, 180, 30), (40, 40, 200), (140, 100, 60)][
        y // 16 * 2 + x // 16
    ],
    "stripes": lambda x, y: (60, 60, 60) if y // 8 % 2 else (150, 150, 150),
    "holes": lambda x, y: (230, 200, 40, 255 * (x < 12 or y < 8)),
}


def square_xml(number, name):
    row, column = divmod(number, 8)
    is_painted = name.startswith("painted")
    colour = '<colour_diffuse value="0.4 1 0.4 1"/>' * is_painted
    corners = "".join(
        f'<vertex><position x="{column - 4 + u}" y="0" z="{row - 2.5 + v}"/>'
        f'<normal x="0" y="1" z="0"/><texcoord u="{u}" v="{v}"/><texcoord u="{v}" v="{u / 2}"/>'
        f"{colour}</vertex>"
        for u, v in ((0, 0), (0, 1), (1, 1), (1, 0))
    )
    return (
        f'<submesh material="{name}" usesharedvertices="false"><faces count="2">'
        '<face v1="0" v2="1" v3="2"/><face v1="0" v2="2" v3="3"/></faces>'
        '<geometry vertexcount="4"><vertexbuffer positions="true" normals="true" '
        f'colours_diffuse="{str(is_painted).lower()}" texture_coords="2">{corners}</vertexbuffer></geometry></submesh>'
    )


def write_wall(media, cases):
    """One mesh, with a square for each material where swatches.py would put it."""
    for folder in ("meshes", "materials", "textures"):
        (media / folder).mkdir(parents=True)
    for name, paint in {
        **PICTURES,
        "frame_0": PICTURES["corners"],
        "frame_1": PICTURES["stripes"],
    }.items():
        texels = [[paint(x, y) for x in range(32)] for y in range(32)]
        Image.fromarray(np.array(texels, np.uint8)).save(media / f"textures/{name}.png")
    (media / "materials/bases.material").write_text(BASES)
    script = "".join(f"material {name} {text}\n" for name, text in cases.items())
    (media / "materials/wall.material").write_text('import * from "bases.material"\n' + script)
    squares = "".join(square_xml(*it) for it in enumerate(cases))
    (media / "meshes/wall.mesh").write_bytes(converted(f"<submeshes>{squares}</submeshes>", "1.7"))


def bring_in(kit, world=1):
    said = kit.said(
        kit.bpy.ops.import_scene.sion_tower, filepath=str(kit.media / "meshes/wall.mesh")
    )
    kit.swatches.build(kit, [], world)
    return said


def square(image, name):
    """Less its edges, and in blocks of eight pixels."""
    row, column = divmod(list(CASES if name in CASES else MORE).index(name), 8)
    top, left = 72 * row + 4, 32 + 72 * column + 4
    return image[top : top + 64, left : left + 64].reshape(8, 8, 8, 8, 3).mean(axis=(1, 3))


def pictures_of(cases, world, running_blender, tmp_path_factory):
    def export(kit, folder, light):
        path = f"{folder}/levels/keep_scene.xml"
        kit.export(filepath=path, dialect="OGRE", baked_light=light, overwrite=True)

    def export_model(kit, folder):
        kit.objects["wall"].select_set(True)
        kit.bpy.ops.export_mesh.sion_tower(filepath=f"{folder}/meshes/wall.mesh")

    def render(kit, path):
        kit.render(path, samples=4)

    media, copy, lit, model = (
        tmp_path_factory.mktemp(it) / "media" for it in ("own", "copy", "lit", "model")
    )
    write_wall(media, cases)
    running_blender.reset(media)
    running_blender(bring_in, world)
    running_blender(render, media.parent / "blender.png")
    for folder, light in ((media, "NONE"), (copy, "NONE"), (lit, "DRAFT")):
        running_blender(export, folder, light)
    running_blender(export_model, model)
    shutil.copytree(media / "levels", model / "levels")
    assert [it.name for it in (media / "meshes").iterdir()] == ["wall.mesh"]
    made = {"Blender": read_picture(media.parent / "blender.png"), "export": picture(copy)}
    return picture(media), {**made, "baked light": picture(lit), "model": picture(model)}


@pytest.fixture(scope="module", params=[1, 0], ids=["white world", "dark"])
def pictures(request, running_blender, tmp_path_factory):
    return pictures_of(CASES, request.param, running_blender, tmp_path_factory)


@pytest.fixture(scope="module")
def more_pictures(running_blender, tmp_path_factory):
    return pictures_of(MORE, 1, running_blender, tmp_path_factory)


def assert_all_alike(pictures, name):
    original, others = pictures
    assert square(original, name).min() < 0.7
    gaps = {
        key: np.abs(square(it, name) - square(original, name)).mean() for key, it in others.items()
    }
    assert max(gaps.values()) < 0.04, gaps


@pytest.mark.parametrize("name", CASES)
def test_it_looks_as_ogre_drew_it(pictures, name):
    assert_all_alike(pictures, name)


@pytest.mark.parametrize("name", MORE)
def test_borders_and_address_modes_look_as_ogre_drew_them(more_pictures, name):
    assert_all_alike(more_pictures, name)


@pytest.mark.parametrize("file", ["wall.mesh", "wall.mesh.xml"])
def test_aliases_in_a_mesh_replace_its_textures(blender, media, file):
    def images(kit, file):
        kit.load(kit.media / "meshes" / file)
        trees = [it.node_tree for it in kit.objects["wall"].data.materials]
        kit.swatches.build(kit, [])
        return [[it.image.name for it in tree.nodes if it.type == "TEX_IMAGE"] for tree in trees]

    def export(kit, light):
        kit.export(dialect="OGRE", baked_light=light)

    write_wall(media, {it: CASES[it] for it in ("alias", "heir")})
    textures = '<textures><texture alias="{}" name="stripes.png"/></textures></submesh>'
    squares = "".join(
        square_xml(number, name).replace("</submesh>", textures.format(alias))
        for number, name, alias in ((0, "alias", "skin"), (1, "heir", "unused"))
    )
    content = f"<submeshes>{squares}</submeshes>"
    (media / "meshes/wall.mesh.xml").write_text(f"<mesh>{content}</mesh>")
    (media / "meshes/wall.mesh").write_bytes(converted(content, "1.7"))
    assert blender(images, file) == [["stripes.png"], ["corners.png"]]
    blender(export, "NONE")
    assert [it.name for it in (media / "meshes").glob("*.mesh")] == ["wall.mesh"]
    unlit = picture(media)
    blender(export, "DRAFT")
    assert np.ptp(square(unlit, "alias"), axis=2).max() < 0.02
    assert np.abs(square(picture(media), "alias") - square(unlit, "alias")).mean() < 0.04


@pytest.mark.parametrize("start", ["", "// A comment\n"])
def test_a_level_s_import_says_that_a_script_s_lines_end_in_cr(blender, media, start):
    def make(kit):
        kit.level()
        kit.export(allow_errors=True)
        kit.reset(kit.media)

    def load(kit):
        return kit.load(kit.media / "levels/keep_scene.xml")

    write_wall(media, FEW)
    blender(bring_in)
    blender(make)
    script = f"{start}material alias\n{{\n// Its look\n{technique(unit())}}}"
    (media / "materials/wall.material").write_bytes(script.replace("\n", "\r").encode() + b"\n")
    assert "wall.material: the script's lines end in CR alone" in blender(load)


FEW = {it: CASES[it] for it in ("alias", "second_uvs", "named_lightmap", "added_unit", "replace")}


def test_a_level_keeps_an_imported_mesh_until_it_is_edited(blender, media):
    def make(kit):
        kit.level()
        kit.export(allow_errors=True)

    def again(kit, edit=None):
        kit.reset(kit.media)
        kit.bpy.ops.import_scene.sion_tower(filepath=str(kit.media / "levels/keep_scene.xml"))
        kit.save(kit.media.parent / "again.blend")
        kit.load(kit.media.parent / "again.blend")
        if edit == "uvs":
            kit.bpy.data.meshes["wall"].uv_layers[1].data[7].uv[0] += 0.2
        elif edit == "nodes":
            nodes = kit.bpy.data.materials["named_lightmap"].node_tree.nodes
            next(it for it in nodes if it.type == "MIX_RGB").blend_type = "SCREEN"
        light = "DRAFT" if edit == "light" else "NONE"
        kit.export(f"{edit or 'keep'}", allow_errors=True, baked_light=light)

    def files():
        return {
            it: it.read_bytes()
            for it in media.rglob("*.*")
            if it.suffix in (".xml", ".mesh", ".png", ".material") and it.name != "keep.png"
        }

    write_wall(media, FEW)
    blender(bring_in)
    blender(make)
    before = files()
    assert b'"wall.mesh"' in before[media / "levels/keep_scene.xml"]
    blender(again)
    assert files() == before
    for edit in ("uvs", "nodes", "light"):
        blender(again, edit)
        assert (media / f"meshes/{edit}_wall.mesh").exists()
        assert "texture-missing" not in rules(media / f"levels/{edit}_scene.xml")


def test_a_material_of_several_units_that_is_made_metal_is_exported_anew(blender, media):
    def edit(kit):
        nodes = kit.bpy.data.materials["added_unit"].node_tree.nodes
        nodes["Principled BSDF"].inputs["Metallic"].default_value = 1
        kit.export(dialect="OGRE")

    write_wall(media, FEW)
    blender(bring_in)
    blender(edit)
    assert '"wall.mesh"' not in (media / "levels/keep_scene.xml").read_text()


def test_materials_share_the_image_of_a_missing_texture(blender, media):
    def images(kit):
        return kit.bpy.data.images.keys()

    write_wall(media, {it: drawn(unit(texture="gone.png")) for it in "abc"})
    blender(bring_in)
    assert blender(images) == ["gone.png"]


def test_what_blender_cannot_show_is_named(blender, media):
    lost = {
        "moving texture": drawn(unit("scroll_anim 0.1 0")),
        "environment map": second("env_map spherical"),
        "shaders": drawn("fragment_program_ref fancy { }\n" + unit()),
        "behind": drawn("scene_blend add\n" + unit()),
        "ambient light": drawn("ambient 1 0 0\n" + unit()),
        "neither defines": ": Nowhere { }",
        "cannot show": second("colour_op_ex dotproduct src_texture src_current"),
    }
    write_wall(media, {**FEW, **{f"m{number}": it for number, it in enumerate(lost.values())}})
    warnings = [it for it in blender(bring_in).splitlines() if "the material" in it]
    assert len(warnings) == len(lost)
    for number, words in enumerate(lost):
        assert any(f'"m{number}"' in it and words in it for it in warnings), warnings


def test_in_the_game_s_folder_it_looks_as_under_the_game_s_shadows(blender, media):
    def show(kit):
        kit.export(dialect="OGRE")
        kit.render(kit.media.parent / "blender.png", samples=4)

    shadowed = {name: text.replace(": Plain\n", "") for name, text in CASES.items()}
    write_wall(media, shadowed)
    (media / "levels").mkdir()
    (media / "levels/bodyCatalog.xml").write_text("<bodyCatalog/>")
    blender(bring_in)
    blender(show)
    assert [it.name for it in (media / "meshes").iterdir()] == ["wall.mesh"]
    ogre, ours = picture(media), read_picture(media.parent / "blender.png")
    gaps = {it: np.abs(square(ours, it) - square(ogre, it)).mean() for it in CASES}
    assert {name: gap for name, gap in gaps.items() if gap > 0.04} == {}
    assert square(ogre, "replace").max() < 0.4
