"""Every target goes through one pipeline, so what works on one works on all."""

import re

import numpy as np
import pytest
from support.ogre import Scene, read_picture
from support.paths import snapshot

TARGETS = {
    "level": ("export_scene", "levels/keep_scene.xml", "SION_TOWER"),
    "Ogre scene": ("export_scene", "levels/keep.scene", "OGRE"),
    "model": ("export_mesh", "meshes/keep.mesh", "SION_TOWER"),
    "Ogre model": ("export_mesh", "meshes/keep.mesh", "OGRE"),
}
every_target = pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)


def export(kit, target, allow_errors=True):
    kind, file, dialect = target
    for folder in ("levels", "meshes", "materials", "textures"):
        (kit.media / folder).mkdir(parents=True, exist_ok=True)
    kit.bpy.context.view_layer.update()
    for obj in kit.scene.objects:
        obj.select_set(True)
    operator = getattr(kit.bpy.ops, kind).sion_tower
    return kit.said(
        operator, filepath=str(kit.media / file), dialect=dialect, allow_errors=allow_errors
    )


def noisy_cube(kit):
    kit.bpy.ops.mesh.primitive_cube_add()
    kit.material("noise", kit.bpy.context.object.data, "ShaderNodeTexNoise")


@every_target
def test_a_procedural_material_is_baked_and_then_found_again(blender, media, target):
    def forbid_bakes(kit):
        kit.addon.baking.cache._kept.clear()
        kit.bakes = []
        kit.bpy.app.handlers.object_bake_pre.append(lambda *unused: kit.bakes.append(1))

    def bakes(kit):
        return kit.bakes

    blender(noisy_cube)
    assert "Exported" in blender(export, target)
    (texture,) = media.glob("textures/*noise*.png")
    assert read_picture(texture).std() > 0.02
    assert texture.name in next(media.glob("materials/keep*.material")).read_text()
    before = snapshot(media)
    blender(forbid_bakes)
    assert "0 written" in blender(export, target)
    assert snapshot(media) == before and blender(bakes) == []


@pytest.mark.parametrize(
    "target", [TARGETS["level"], ("export_mesh", "meshes/goblin.mesh", "SION_TOWER")]
)
def test_a_long_refusal_says_how_much_it_leaves_out(blender, target):
    def build(kit):
        for number in range(20):
            kit.picture(kit.media.parent / f"{number}.png", (1, 0, 0))
            kit.textured(f"prop {number}", kit.media.parent / f"{number}.png", (number, 0, 0))
            (kit.media.parent / f"{number}.png").unlink()

    blender(build)
    said = blender(export, target, False)
    assert "nothing was exported" in said and re.search(r"^and \d+ more$", said, re.M)


@pytest.mark.parametrize("name", ["player", "enemy.goblin.5", "navMesh"])
def test_a_model_may_have_a_marker_s_name(blender, media, name):
    def build(kit, name):
        kit.add(name, kit.wedge())

    blender(build, name)
    assert "Exported" in blender(export, ("export_mesh", f"meshes/{name}.mesh", "SION_TOWER"))
    assert (media / f"meshes/{name}.mesh").stat().st_size > 300


def test_a_linked_namesake_keeps_its_own_mass_and_motion(blender, media):
    def build(kit):
        bpy, library = kit.bpy, kit.media.parent / "library.blend"

        def cube(x, mass, rise):
            obj = kit.add("Cube", kit.wedge(), (x, 0, 0))
            bpy.context.view_layer.objects.active = obj
            bpy.ops.rigidbody.object_add()
            obj.rigid_body.mass, obj.rigid_body.kinematic = mass, bool(rise)
            obj.rigid_body.friction = mass / 10
            for frame in (1, 11) if rise else ():
                obj.location.z = rise * (frame > 1)
                obj.keyframe_insert("location", frame=frame)

        cube(5, 7, 0)
        kit.save(library)
        kit.reset(kit.media)
        cube(-5, 2, 3)
        with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
            wanted.objects = ["Cube"]
        kit.scene.collection.objects.link(wanted.objects[0])
        kit.scene.frame_set(1)
        kit.export(dialect="OGRE")

    blender(build)
    scene = Scene(media)
    local, linked = sorted(scene.nodes, key=lambda it: scene.world[it][0, 3])
    assert (scene.properties(local)["friction"], scene.properties(linked)["mass"]) == ("0.2", "7")
    assert scene.nodes[local].find("animations") is not None
    assert scene.nodes[linked].find("animations") is None


def test_the_icon_is_the_same_whatever_the_designer_s_renders_make(blender, media):
    def build(kit):
        kit.level()
        kit.scene.camera = kit.add("Camera", kit.bpy.data.cameras.new("Camera"), (0, 5, 4))
        kit.objects["Lamp"].location, kit.objects["Lamp"].data.energy = (1, 4, 4), 300
        kit.material("red", kit.objects["relic"].data)[1].inputs[0].default_value = (1, 0, 0, 1)
        kit.export(use_icon=True)

    def as_a_film(kit):
        render, editor = kit.scene.render, kit.scene.sequence_editor_create()
        if hasattr(render.image_settings, "media_type"):
            render.image_settings.media_type = "VIDEO"
        render.image_settings.file_format, render.image_settings.color_mode = "FFMPEG", "BW"
        render.use_multiview = render.use_stamp = render.use_border = True
        render.pixel_aspect_x, render.border_max_x = 2, 0.5
        if hasattr(editor, "sequences"):
            editor.sequences.new_effect("title", "COLOR", 1, 1, frame_end=9)
        else:
            editor.strips.new_effect("title", "COLOR", 1, 1, length=9)
        (kit.media / "textures/keep.png").unlink()
        kit.export(use_icon=True)
        return render.image_settings.file_format, len(kit.bpy.data.scenes)

    blender(build)
    plain = read_picture(media / "textures/keep.png")
    assert blender(as_a_film) == ["FFMPEG", 1]
    assert plain.std() > 0.05
    assert np.abs(read_picture(media / "textures/keep.png") - plain).max() < 0.02
