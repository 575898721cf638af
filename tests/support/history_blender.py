"""Runs inside Blender: the steps of a history that are made there. Each returns what was reported.

Every scene has a sign, whose place is new whenever a person means a new level. So two levels with
their signs in one place are one level and a spare copy of it.
"""

import sys
from pathlib import Path

import addon_utils
import bpy


def _named(kit, start):
    found = (it for it in kit.scene.objects if it.name.startswith(start))
    return sorted(found, key=lambda it: it.name)


def _one_of(things, number):
    return things[number % len(things)] if things else None


def _mean_a_new_level(kit, number):
    for sign in _named(kit, "sign") or [kit.add("sign", kit.quad("sign", 0.1))]:
        sign.location = (number / 10000, -6, 0.25)


def _furnish(kit, number):
    _mean_a_new_level(kit, number)
    post = kit.add("post", kit.wedge("post"), (0, -8, 0))
    kit.material("paint", post.data)
    kit.add("ground", kit.quad("ground", 3), (2, 2, -0.1))
    kit.solid("Cube", kit.shape("Cube", size=1 + number % 7 / 4), (-4, 12, 0.5))
    _named(kit, "Lamp")[0].data.energy = 300


def start(kit, media, number):
    kit.reset(media)
    kit.level()
    _furnish(kit, number)


def save(kit, blend):
    Path(blend).parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=blend, compress=False)
    bpy.ops.file.make_paths_relative()
    bpy.ops.wm.save_mainfile(compress=False)


def open_file(kit, blend):
    kit.open(blend)


def load(kit, path):
    kit.reset(kit.media)
    return kit.load(path)


def level_file(kit):
    return kit.addon.stored.level_file.usable_path(kit.scene)


def is_imported(kit):
    return bool(kit.scene.sion_tower.imported_name)


def export(kit):
    return kit.said(bpy.ops.export_scene.sion_tower)


def export_as(kit, path, number, overwrite):
    _mean_a_new_level(kit, number)
    return kit.said(bpy.ops.export_scene.sion_tower, filepath=path, overwrite=overwrite)


def export_model(kit, path, number):
    kit.reset(kit.media)
    imp = kit.add("imp", kit.shape("imp", size=1 + number / 60000))
    kit.material("skin", imp.data)[1].inputs["Base Color"].default_value[0] = number / 60000
    imp.select_set(True)
    return kit.said(bpy.ops.export_mesh.sion_tower, filepath=path)


def press(kit, button, options):
    return kit.said(getattr(bpy.ops.sion_tower, button), **options)


def press_fix(kit):
    live = kit.addon.live.live_check
    live.refresh(bpy.context)
    problems = live.state.result.found.problems if live.state.result else []
    mendable = [index for index, it in enumerate(problems) if it.file_to_mend]
    return press(kit, "fix_problem", {"index": mendable[0]}) if mendable else ""


def fit_body(kit, number, share):
    obj = _one_of(_named(kit, "scene-Cube") + _named(kit, "scene-rock"), number)
    if obj is None:
        return ""
    bpy.context.view_layer.objects.active = obj
    obj.select_set(True)
    return press(kit, "fit_body", {"share": share, "replace": share and bool(number % 3)})


def add_picture(kit, path, number):
    kit.picture(path, (number % 251 / 255, number // 251 % 251 / 255, 0))
    kit.textured(f"rug{number % 3}", path, (number % 5, 3, 0))


def edit(kit, action, number):
    prop, share = _one_of(_named(kit, "rug") + _named(kit, "slab"), number), number % 97 / 97
    lamp = _one_of([it for it in _named(kit, "") if it.type == "LIGHT"], number)
    shown = [it for it in (prop, *_named(kit, "post")) if it and it.active_material]
    material = shown and _one_of(shown, number // 7).active_material
    shader = material and material.node_tree and material.node_tree.nodes.get("Principled BSDF")
    if action == "solid":
        kit.solid(f"rock{number % 2}", kit.wedge("rock"), (number % 7, 12, 0), number)
    elif action == "procedural":
        slab = kit.add("slab", kit.quad("slab", 0.1), (number % 5, 1, 0.2 + share))
        material, _, checker = kit.material("veins", slab.data, "ShaderNodeTexChecker")
        tree = material.node_tree
        index = tree.nodes.new("ShaderNodeObjectInfo").outputs["Object Index"]
        tree.links.new(index, checker.inputs["Color2"])
    elif action == "bake light":
        level = kit.scene.sion_tower
        level.baked_light = "NONE" if level.baked_light == "DRAFT" and number % 2 else "DRAFT"
    elif action == "lamp" and lamp:
        lamp.location.x, lamp.data.color[1] = 3 * share, share
    elif action == "colour" and shader:
        shader.inputs["Base Color"].default_value[number % 3] = share
    elif action == "metal" and shader:
        shader.inputs["Metallic"].default_value = 1 - shader.inputs["Metallic"].default_value
    elif action == "index":
        for slab in _named(kit, "slab"):
            slab.pass_index = 1 - slab.pass_index
    elif action == "checker":
        for material in bpy.data.materials:
            if node := material.node_tree and material.node_tree.nodes.get("Checker Texture"):
                node.inputs["Scale"].default_value = 2 + number % 7
    elif action == "turn":
        for solid in _named(kit, "scene-"):
            solid.rotation_euler.z = share
    elif action == "resize":
        for solid in (it for it in _named(kit, "scene-Cube") if it.data):
            for vertex in solid.data.vertices:
                vertex.co.x *= 0.7 + share
    elif action == "rename":
        for ground in _named(kit, "ground") + _named(kit, "turf"):
            ground.name = "turf" if ground.name.startswith("ground") else "ground"
    elif action == "hide" and prop:
        prop.hide_render = not prop.hide_render
    elif action == "delete" and prop:
        kit.objects.remove(prop)
    elif action == "reshape" and prop and prop.data:
        prop.data.vertices[0].co.z += 0.1


def provide(kit, result, number):
    """Gives the scene something that an export keeps such a result for."""
    if result == "texture":
        edit(kit, "procedural", number)
    elif result == "light":
        kit.scene.sion_tower.baked_light = "DRAFT"
    else:
        edit(kit, "turn", number)


def copy_scene(kit, path, number):
    bpy.ops.scene.new(type="FULL_COPY")
    _mean_a_new_level(kit, number)
    kit.scene.sion_tower.filepath = path


def new_level(kit, path, number):
    scene, said = kit.scene, press(kit, "new_level", {"filepath": path})
    if kit.scene != scene:
        _mean_a_new_level(kit, number)
    return said


def switch_scene(kit, number):
    bpy.context.window.scene = _one_of(list(bpy.data.scenes), number)


def delete_scene(kit):
    if len(bpy.data.scenes) > 1:
        bpy.ops.scene.delete()


def end_step(kit):
    """A window does this after each operator."""
    bpy.context.view_layer.update()
    bpy.ops.ed.undo_push()


def undo(kit):
    bpy.ops.ed.undo()


def save_copy(kit, path):
    """False if an image is gone or a mesh was not imported: only the level's files hold those."""
    bpy.ops.wm.save_as_mainfile(filepath=path, copy=True)
    images = (it for it in bpy.data.images if it.users and it.filepath and not it.packed_file)
    has_meshes = not any(it.sion_tower.mesh_file and not it.data for it in kit.scene.objects)
    return has_meshes and all(Path(bpy.path.abspath(it.filepath)).exists() for it in images)


def export_afresh(kit, blend, path):
    """With the add-on's modules loaded anew, so that it remembers nothing."""
    kit.reset(kit.media)
    addon_utils.disable("sion_tower", default_set=True)
    for name in [it for it in sys.modules if it.partition(".")[0] == "sion_tower"]:
        del sys.modules[name]
    kit.addon = addon_utils.enable("sion_tower", default_set=True)
    kit.open(blend)
    return kit.said(bpy.ops.export_scene.sion_tower, filepath=path)
