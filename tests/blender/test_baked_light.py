"""Baked light looks as Cycles renders it, and follows the level."""

import re
import shutil

import numpy as np
import pytest
from support.level import findings, rules
from support.ogre import Scene, picture, read_picture
from support.paths import snapshot


def export(kit, options=None):
    return kit.export(**(options or {}))


def render(kit, path):
    kit.render(path, (160, 90), 32)


def small(image):
    return image.reshape(90, 4, 160, 4, 3).mean(axis=(1, 3))


def torchlit_room(kit):
    kit.bpy.ops.sion_tower.new_level()
    kit.scene.sion_tower.baked_light = "DRAFT"
    kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
    kit.add("torch", kit.bpy.data.lights.new("torch", "POINT"), (2, 2, 1)).data.energy = 150


def test_the_example_is_three_times_nearer_to_cycles(blender, media):
    def build(kit):
        kit.example()

    blender(build)
    blender(render, media.parent / "blender.png")
    errors = []
    for quality in ("NONE", "DRAFT"):
        blender(export, {"dialect": "OGRE", "baked_light": quality})
        errors.append(
            np.abs(small(picture(media)) - read_picture(media.parent / "blender.png")).mean()
        )
    assert errors[1] < errors[0] / 3
    # Ogre 14 logs an error if one texture is declared in two ways.
    script = (media / "materials/keep-ogre_lit.material").read_text()
    assert set(re.findall(r"texture \S+_light.png(.*)", script)) == {" 2d 0"}


def test_lamps_add_nothing_to_it_but_a_characters_shadow_falls_on_it(blender, media):
    def export_with_a_character(kit, path):
        kit.export()
        kit.render(path, (160, 90), 32)
        kit.add("hero", kit.shape("hero", size=3), (-3, 0, 1.5))
        kit.export("other", dialect="OGRE", baked_light="NONE")

    blender(torchlit_room)
    blender(export_with_a_character, media.parent / "blender.png")
    # The game's own meshes and materials, in a scene that this Ogre can load.
    level, other = Scene(media), Scene(media, "other")
    pictures = []
    for hero_height in ("1.5", "-50"):
        for name, node in other.nodes.items():
            if name in level.nodes and other.file(name):
                node.find("entity").set("meshFile", level.file(name))
        other.nodes["hero"].find("position").set("y", hero_height)
        other.save()
        pictures.append(small(picture(media, "other")))
    with_hero, without = pictures
    assert np.abs(without - read_picture(media.parent / "blender.png")).mean() < 0.025
    is_shaded = (with_hero.sum(axis=2) < 0.8 * without.sum(axis=2))[:, 72:]
    assert 10 < is_shaded.sum() < 300


def test_it_says_when_it_is_out_of_date_and_is_baked_only_then(blender, media):
    def after(kit, what):
        objects, live = kit.objects, kit.addon.live.live_check
        edits = {
            "nothing": lambda: None,
            "enemy": lambda: setattr(objects["enemy.goblin.5.001"], "location", (0, 5, 0)),
            "relic": lambda: setattr(objects["relic"], "location", (1, -5, 1)),
            "size": lambda: setattr(objects["torch"].data, "shadow_soft_size", 1),
            "world": lambda: setattr(
                kit.scene.world.node_tree.nodes["Background"].inputs[1], "default_value", 2
            ),
            "paint": lambda: setattr(
                kit.bpy.data.materials["tiles"].node_tree.nodes["Principled BSDF"].inputs[0],
                "default_value",
                (1, 0, 0, 1),
            ),
        }
        edits[what]()
        kit.addon.baking.cache._kept.clear()
        kit.bpy.context.view_layer.update()
        live.refresh(kit.bpy.context)
        was_stale, said = live.state.is_light_stale, kit.export()
        live.refresh(kit.bpy.context)
        return was_stale, "Baking map" in said, live.state.is_light_stale

    blender(torchlit_room)
    assert blender(after, "nothing") == [True, True, False] and rules(media) == [
        "game-asset-absent"
    ]
    names = snapshot(media).keys()
    for what in ("nothing", "enemy"):
        assert blender(after, what) == [False, False, False], what
    for what in ("relic", "size", "world", "paint"):
        assert blender(after, what) == [True, True, False], what
    stepwise = snapshot(media)
    shutil.rmtree(media)
    blender(after, "nothing")
    assert snapshot(media) == stepwise and stepwise.keys() == names
    blender(export, {"baked_light": "NONE"})
    assert not [it for it in snapshot(media) if "lit" in it or "light" in it]


def test_an_import_gets_the_unlit_pieces_and_the_setting(blender, media):
    def load(kit, path):
        kit.reset(kit.media)
        kit.load(path)
        return kit.scene.sion_tower.baked_light, sorted(kit.bpy.data.meshes.keys())

    blender(torchlit_room)
    blender(export)
    quality, meshes = blender(load, media / "levels/keep_scene.xml")
    assert (quality, meshes) == ("DRAFT", ["keep_gem", "keep_masonry", "keep_tiles", "navMesh"])


def test_an_imported_lightmap_keeps_its_uvs_whatever_the_rounding_and_the_names(blender, media):
    def add_crates(kit):
        for number in range(1, 7):
            crate = kit.add(f"crate{number}", kit.shape("crate"), (number - 4, -3, 2))
            crate.scale, crate.rotation_euler.z = (1.2, 0.6, 0.6), number / 2

    def import_and_export(kit, path, name):
        kit.reset(kit.media)
        kit.load(path)
        kit.objects["crate1"].name = name
        assert "Baking" not in kit.export()

    blender(torchlit_room)
    blender(add_crates)
    blender(export)
    before = snapshot(media / "meshes")
    for name in ("crate1", "last"):
        blender(import_and_export, media / "levels/keep_scene.xml", name)
        after = snapshot(media / "meshes")
        assert after == {it.replace("crate1", name): data for it, data in before.items()}


def stack_crates(kit):
    mesh = kit.shape("crate")
    for number in range(3):
        kit.add(f"crate{number}", mesh, (-3, -3, 1 + 2 * number))
    kit.export()


def edit_imported(kit, how):
    kit.reset(kit.media)
    if how == "second scene":
        kit.bpy.ops.sion_tower.new_level()
        kit.bpy.context.window.scene = kit.bpy.data.scenes.new("second")
    kit.load(kit.media / "levels/keep_scene.xml")
    low, middle, high = (kit.objects[f"crate{number}"] for number in range(3))
    if how == "swap names":
        low.name, high.name, low.name = "spare", "crate0", "crate2"
    elif how == "swap places":
        low.location.z, high.location.z = high.location.z, low.location.z
    elif how in ("rename", "second scene"):
        low.name, middle.name = "z", "a"
    elif how == "delete":
        kit.bpy.data.objects.remove(middle)
    elif how == "duplicate":
        kit.scene.collection.objects.link(middle.copy())
    elif how == "move":
        middle.location.x += 0.01
    elif how == "mesh":
        middle.data.vertices[0].co.z += 0.1
        middle.data.update()
    elif how == "render only":
        middle.modifiers.new("smooth", "SUBSURF").show_viewport = False
    elif how == "material":
        middle.data.materials[0].node_tree.nodes["Principled BSDF"].inputs[0].default_value[0] = 0
    elif how == "lamp":
        kit.objects["torch"].data.energy *= 2
    return "Baking" in kit.export()


def lit_meshes_by_place(media):
    scene = Scene(media)
    return {
        tuple(np.round(scene.world[name], 3).flat): (media / "meshes" / file).read_bytes()
        for name in scene.nodes
        if "_lit_" in (file := scene.file(name) or "")
    }


def test_imported_light_stays_where_it_was_whatever_the_names(blender, media):
    blender(torchlit_room)
    blender(stack_crates)
    before, files = lit_meshes_by_place(media), shutil.copytree(media, media.parent / "files")
    for how in ("rename", "swap names", "swap places", "second scene"):
        assert not blender(edit_imported, how), how
        assert lit_meshes_by_place(media) == before, how
        shutil.rmtree(media)
        shutil.copytree(files, media)


@pytest.mark.parametrize(
    "how", ["delete", "duplicate", "move", "mesh", "render only", "material", "lamp", "script"]
)
def test_imported_light_is_baked_again_after_a_change(blender, media, how):
    blender(torchlit_room)
    blender(stack_crates)
    if how == "script":
        script = media / "materials/keep.material"
        script.write_text(re.sub(r"diffuse [\d.]+", "diffuse 0", script.read_text()))
    assert blender(edit_imported, how)


def test_with_a_damaged_record_an_import_keeps_the_lit_files_and_says_so(blender, media):
    def load(kit, path):
        kit.reset(kit.media)
        return kit.load(path), kit.objects["relic"].sion_tower.mesh_file

    blender(torchlit_room)
    blender(export)
    (media / "levels/keep_export.json").write_text("{")
    said, file = blender(load, media / "levels/keep_scene.xml")
    assert "keep_export.json cannot be read" in said and file == "keep_lit_relic.mesh"


def test_the_games_own_pieces_take_it_with_their_textures_and_bodies(blender, shipped):
    def load(kit, path):
        kit.load(path)

    blender.reset(shipped)
    before = snapshot(shipped)
    blender(load, shipped / "levels/level04_scene.xml")
    blender(export, {"baked_light": "DRAFT"})
    after, script = snapshot(shipped), (shipped / "materials/keep_lit.material").read_text()
    assert [it for it in before if before[it] != after[it]] == ["levels/levels.xml"]
    assert "texture floor8x8.png" in script and "texture keep_light.png" in script
    found = findings(shipped / "levels/keep_scene.xml")
    assert not [it for it in found if it["severity"] == "error" or it["rule"].startswith("mesh")]
