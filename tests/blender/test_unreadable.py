"""What cannot be read, or made again, is never lost."""

import shutil

import pytest
from support.level import findings, rules
from support.ogre import Scene
from support.paths import EXAMPLES, snapshot

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"


def build(kit, source):
    kit.level()
    kit.picture(source, (1, 0, 0))
    kit.textured("rug", source)


def export(kit, options=None):
    return kit.export(**(options or {}))


def load(kit, path):
    return kit.load(path)


def hide(kit, word, is_hidden=True):
    for obj in kit.objects:
        if any(word in slot.name.lower() for slot in obj.material_slots):
            obj.hide_render = is_hidden


def in_conflict(text):
    head, line, rest = text.split("\n", 2)
    return f"{head}\n<<<<<<< HEAD\n{line}\n=======\n{line}\n>>>>>>> theirs\n{rest}"


def errors(path):
    return [it["rule"] for it in findings(path) if it["severity"] == "error"]


@pytest.fixture
def source(blender, tmp_path):
    """The image of an exported level's rug."""
    blender(build, tmp_path / "art/wool.png")
    blender(export)
    return tmp_path / "art/wool.png"


@pytest.fixture(scope="module")
def unlit_example(running_blender, tmp_path_factory):
    def without_baked_light(kit, path):
        kit.load(path)
        kit.export("moonwell", baked_light="NONE")

    media = shutil.copytree(EXAMPLES / "media", tmp_path_factory.mktemp("example") / "media")
    running_blender.reset(media)
    running_blender(without_baked_light, media / "levels/moonwell_scene.xml")
    return media


@pytest.fixture
def example(unlit_example, blender, media):
    blender.reset(media)
    return shutil.copytree(unlit_example, media) / "levels/moonwell_scene.xml"


def test_a_file_that_the_blend_refers_to_is_neither_removed_nor_replaced(blender, media, example):
    def paint(kit):
        kit.bpy.data.images["moonwell_stone.png"].pixels[0] = 0.123

    textures = snapshot(media / "textures")
    del textures["moonwell.png"]
    blender(load, example)
    blender(hide, "wood")
    blender(paint)
    blender(export, {"name": "moonwell", "allow_errors": True})
    script = (media / "materials/moonwell.material").read_text()
    assert "planks.png" not in script and "moonwell_stone_2.png" in script
    assert textures.items() <= snapshot(media / "textures").items()


@pytest.mark.parametrize("damage", [None, b"", POINTER, b"not a picture at all"])
def test_a_texture_is_kept_while_its_source_cannot_be_read(blender, media, source, damage):
    before, picture = snapshot(media), source.read_bytes()
    source.unlink() if damage is None else source.write_bytes(damage)
    assert "so it keeps keep_wool.png" in blender(export) and snapshot(media) == before
    blender(hide, "rug")
    blender(export)
    assert (media / "textures/keep_wool.png").read_bytes() == picture
    blender(hide, "rug", False)
    blender(export)
    assert snapshot(media) == before
    source.write_bytes(picture)
    blender(hide, "rug")
    assert "2 removed" in blender(export)


def test_a_texture_whose_image_has_left_the_blend_is_kept(blender, media, source):
    def replace_rug(kit, source):
        kit.objects.remove(kit.objects["rug"])
        kit.bpy.data.images.remove(kit.bpy.data.images["wool.png"])
        said = kit.export()
        kit.picture(source, (0, 1, 0))
        kit.textured("mat", source)
        return said + kit.export()

    picture = source.read_bytes()
    assert "may be the last copy" in blender(replace_rug, source)
    assert (media / "textures/keep_wool.png").read_bytes() == picture


@pytest.mark.parametrize(
    "file",
    [
        "meshes/moonwell_crate.mesh",
        "meshes/moonwell_gate.mesh",
        "materials/moonwell.material",
        "textures/moonwell_planks.png",
        "moonwell_navMesh.mesh.xml",
    ],
)
@pytest.mark.parametrize("damage", [POINTER, None])
@pytest.mark.parametrize("is_exported_meanwhile", [False, True])
def test_what_an_import_could_not_read_is_kept(
    blender, media, example, file, damage, is_exported_meanwhile
):
    whole, before = (media / file).read_bytes(), Scene(media, "moonwell")
    names = snapshot(media).keys()
    entities = [it.attrib for it in before.root.iter("entity")]
    (media / file).unlink() if damage is None else (media / file).write_bytes(damage)
    blender(load, example)
    if is_exported_meanwhile:
        blender(export, {"name": "moonwell", "allow_errors": True})
    (media / file).write_bytes(whole)
    blender(export, {"name": "moonwell"})
    assert [it.attrib for it in Scene(media, "moonwell").root.iter("entity")] == entities
    assert (media / file).read_bytes() == whole and findings(media) == []
    assert is_exported_meanwhile or snapshot(media).keys() == names


@pytest.mark.parametrize("how", ["instance", "collection", "object", "mesh", "material"])
@pytest.mark.parametrize("loss", ["moved", "renamed"])
def test_a_missing_library_stops_the_export(blender, media, tmp_path, how, loss):
    def write_library(kit, path, name):
        kit.reset(kit.media)
        crates = kit.bpy.data.collections.new(name)
        kit.material(name, kit.add(name, kit.shape(name), collection=crates).data)
        kit.bpy.data.libraries.write(path, {crates})

    def link(kit, path, how, blend):
        kit.reset(kit.media)
        kit.level()
        kind = {"instance": "collections", "mesh": "meshes"}.get(how, how + "s")
        with kit.bpy.data.libraries.load(path, link=True) as (_, wanted):
            setattr(wanted, kind, ["crate"])
        (linked,) = getattr(wanted, kind)
        if how == "instance":
            kit.add("crates", instance_type="COLLECTION", instance_collection=linked)
        elif how == "collection":
            kit.scene.collection.children.link(linked)
        elif how == "object":
            kit.scene.collection.objects.link(linked)
        elif how == "mesh":
            kit.add("crates", linked)
        else:
            kit.add("crates", kit.wedge()).data.materials.append(linked)
        kit.save(blend)
        kit.export()

    def export_again(kit, blend):
        kit.open(blend)
        said = kit.export(fails=True, allow_errors=True)
        kit.objects["relic"].select_set(True)
        kit.export("part", scope="SELECTION", dialect="OGRE", filepath=f"{blend}.scene")
        return said

    library, blend = tmp_path / "props.blend", tmp_path / "keep.blend"
    blender(write_library, library, "crate")
    blender(link, library, how, blend)
    before = snapshot(media)
    library.unlink() if loss == "moved" else blender(write_library, library, "box")
    assert "props.blend" in blender(export_again, blend) and snapshot(media) == before


@pytest.mark.parametrize("damage", ["conflict", "pointer"])
def test_a_level_that_cannot_be_read_may_use_anything(blender, media, source, damage):
    before = snapshot(media)
    text, other = (media / "levels/keep_scene.xml").read_text(), media / "levels/other_scene.xml"
    other.write_text(in_conflict(text) if damage == "conflict" else POINTER.decode())
    blender(hide, "rug")
    assert "other_scene.xml cannot be read" in blender(export)
    other.write_text(text)
    assert errors(other) == ["info-missing"]
    other.unlink()
    blender(export)
    assert before.keys() - snapshot(media).keys() == {
        "meshes/keep_rug.mesh",
        "textures/keep_wool.png",
    }
    assert snapshot(media).keys() <= before.keys()


@pytest.mark.parametrize(
    ("file", "text", "kept"),
    [
        ("materials/mine.material", "material a { technique { pass { texture_unit {\ntexture keep_wool.png\n} } } }", "textures/keep_wool.png"),
        ("materials/mine.material", "material a : b {\nset_texture_alias c keep_wool.png\n}", "textures/keep_wool.png"),
        ("materials/mine.material", 'import * from "keep.material"\nmaterial a : keep/rug {}', "materials/keep.material"),
        ("particles/mine.particle", "particle_system dust {\nmaterial keep/rug\n}", "textures/keep_wool.png"),
        ("layouts/mine.layout", '<Property key="ImageTexture" value="keep_wool.png"/>', "textures/keep_wool.png"),
        ("levels/mine.scene", '<scene><entity meshFile="keep_rug.mesh"/></scene>', "materials/keep.material"),
    ],
)  # fmt: skip
def test_scripts_and_other_scenes_count_as_users(blender, media, source, file, text, kept):
    before = snapshot(media)
    (media / file).parent.mkdir(exist_ok=True)
    (media / file).write_text(text)
    blender(hide, "rug")
    blender(export)
    assert (media / kept).read_bytes() == before[kept]


def test_an_edited_file_that_the_level_leaves_behind_is_named(blender, media, source):
    script = media / "materials/keep.material"
    script.write_text(script.read_text().replace("trilinear", "none"))
    assert "keep.material was edited" in blender(export) and "none" in script.read_text()
    assert rules(media) == ["game-asset-absent"]


@pytest.mark.parametrize(
    "file", ["levels.xml", "bodyCatalog.xml", "keep_info.xml", "keep_export.json"]
)
def test_a_shared_file_in_a_merge_conflict_is_named(blender, media, source, file):
    path = media / "levels" / file
    path.write_text(in_conflict(path.read_text()))
    before, said = snapshot(media), blender(export, {"fails": True})
    assert file in said and "export again" not in said and snapshot(media) == before
