"""Gets at the scene as Blender evaluates it for a render.

Only a render engine is handed that, so one that draws nothing renders a stand-in scene with the
same objects. The designer's own settings and last render stay as they are.
"""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any, TypeVar

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

Result = TypeVar("Result")

_ENGINE = "SION_TOWER_READER"
SIMPLIFY_FIELDS = ("use_simplify", "simplify_subdivision_render", "simplify_child_particles_render")
# What modifiers, physics and geometry nodes read of a scene.
_SCENE_FIELDS = ("camera", "frame_start", "frame_end", "gravity", "use_gravity")
_RENDER_FIELDS = (
    "fps",
    "fps_base",
    "frame_map_old",
    "frame_map_new",
    "resolution_x",
    "resolution_y",
    "pixel_aspect_x",
    "pixel_aspect_y",
    *SIMPLIFY_FIELDS,
)


def _select(view_layer: bpy.types.ViewLayer, objects: Iterable[bpy.types.Object]) -> None:
    for obj in set(view_layer.objects.selected) ^ set(objects):
        obj.select_set(not obj.select_get())


def leave_brush_mode(view_layer: bpy.types.ViewLayer, undo: ExitStack) -> None:
    """Blender crashes if a second scene evaluates a mesh that is being painted or sculpted."""
    obj = view_layer.objects.active
    if obj and obj.mode not in ("OBJECT", "EDIT", "POSE"):
        undo.callback(bpy.ops.object.mode_set, mode=obj.mode)
        bpy.ops.object.mode_set(mode="OBJECT")


def leave_edit_mode(view_layer: bpy.types.ViewLayer, undo: ExitStack) -> None:
    edited = [it for it in view_layer.objects if it.mode == "EDIT"]
    if edited:
        bpy.ops.object.mode_set(mode="OBJECT")
        undo.callback(_select, view_layer, list(view_layer.objects.selected))
        undo.callback(bpy.ops.object.mode_set, mode="EDIT")
        undo.callback(_select, view_layer, edited)


def use_render_modifiers(view_layer: bpy.types.ViewLayer, undo: ExitStack) -> None:
    """Even in a render, an object that is being edited has the viewport's modifiers."""
    if any(it.mode == "EDIT" and it.modifiers for it in view_layer.objects):
        leave_edit_mode(view_layer, undo)


def _render_results() -> list[bpy.types.Image]:
    return [it for it in bpy.data.images if it.type == "RENDER_RESULT"]


def _new_scene(like: bpy.types.Scene, undo: ExitStack) -> bpy.types.Scene:
    """Empty, and at the same frame. Only frame_set takes a negative one."""
    scene = bpy.data.scenes.new(_ENGINE)
    undo.callback(bpy.data.scenes.remove, scene)
    scene.frame_set(like.frame_current, subframe=like.frame_subframe)
    return scene


def _exclude_alike(ours: bpy.types.LayerCollection, theirs: bpy.types.LayerCollection) -> None:
    for child, other in zip(ours.children, theirs.children, strict=True):
        if child.exclude != other.exclude:
            child.exclude = other.exclude
        _exclude_alike(child, other)


def copy_custom_properties(source: Any, target: Any) -> None:
    """For drivers and Attribute nodes."""
    for key, value in source.items():
        if key not in source.bl_rna.properties:
            target[key] = value


def empty_scene_like(scene: bpy.types.Scene, undo: ExitStack) -> bpy.types.Scene:
    """An object that is put in it is evaluated as it is in the other."""
    made = _new_scene(scene, undo)
    for ours, theirs, fields in (
        (made, scene, _SCENE_FIELDS),
        (made.render, scene.render, _RENDER_FIELDS),
        (made.unit_settings, scene.unit_settings, ("system", "scale_length")),
    ):
        for field in fields:
            setattr(ours, field, getattr(theirs, field))
    copy_custom_properties(scene, made)
    return made


def _stand_in(context: bpy.types.Context, undo: ExitStack) -> bpy.types.Scene:
    """Not Scene.copy(): in 3.4 that leaves every object with one user too many."""
    scene, made = context.scene, empty_scene_like(context.scene, undo)
    for child in scene.collection.children:
        made.collection.children.link(child)
    for obj in scene.collection.objects:
        made.collection.objects.link(obj)
    # The active one is the root, and asking for that brings the layer up to date.
    _exclude_alike(made.view_layers[0].active_layer_collection, context.view_layer.layer_collection)
    return made


def _render(scene: bpy.types.Scene, undo: ExitStack) -> None:
    undo.callback(setattr, scene.render, "engine", scene.render.engine)
    scene.render.engine = _ENGINE
    if scene.camera is None:
        scene.camera = bpy.data.objects.new(_ENGINE, None)
        undo.callback(bpy.data.objects.remove, scene.camera)
    if not _render_results():
        undo.callback(lambda: bpy.data.batch_remove(_render_results()))
    # A render ends by playing the context's scene anew, which drops changes that have no key yet.
    empty = _new_scene(scene, undo)
    with bpy.context.temp_override(scene=empty, view_layer=empty.view_layers[0]):
        bpy.ops.render.render(scene=scene.name)


def read_scratch(scene: bpy.types.Scene, read: Callable[[bpy.types.Depsgraph], Result]) -> Result:
    """Of a scene of our own. Calls `read` on this thread, with a depsgraph that lasts no longer."""
    if bpy.app.is_job_running("RENDER"):
        raise RuntimeError(translate("Blender is rendering: wait for it, or stop it"))
    outcome: Result | BaseException = RuntimeError(
        translate("Blender did not evaluate the scene for a render")
    )

    class Reader(bpy.types.RenderEngine):
        bl_idname = bl_label = _ENGINE

        def render(self, depsgraph: bpy.types.Depsgraph) -> None:
            nonlocal outcome
            try:
                outcome = read(depsgraph)
            except BaseException as error:  # which Blender would only print
                outcome = error

    with ExitStack() as undo:
        # Only for now, or it would be offered among the render engines.
        bpy.utils.register_class(Reader)
        undo.callback(bpy.utils.unregister_class, Reader)
        _render(scene, undo)
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome


def visit(
    context: bpy.types.Context, read: Callable[[bpy.types.Depsgraph, bpy.types.Depsgraph], None]
) -> None:
    """Calls `read` with the render's depsgraph and the viewport's."""
    scene, view_layer = context.scene, context.view_layer

    def read_both(depsgraph: bpy.types.Depsgraph) -> None:
        with context.temp_override(scene=scene, view_layer=view_layer):
            read(depsgraph, viewport)

    with ExitStack() as undo:
        use_render_modifiers(view_layer, undo)
        viewport = context.evaluated_depsgraph_get()
        read_scratch(_stand_in(context, undo), read_both)


def _is_simulated(obj: bpy.types.Object, known: dict[bpy.types.Object | None, bool]) -> bool:
    """Whether it is a rigid body or hangs from one. Remembers the answers on the way."""
    below = []
    while obj not in known and obj.rigid_body is None:
        below.append(obj)
        obj = obj.parent
    is_simulated = known.get(obj, True)
    known.update(dict.fromkeys(below, is_simulated))
    return is_simulated


def simulated_moves(
    objects: Iterable[bpy.types.Object], render: bpy.types.Depsgraph, viewport: bpy.types.Depsgraph
) -> dict[bpy.types.Object, Matrix]:
    """What takes each rigid body to where it has fallen. The stand-in does not simulate."""
    known: dict[bpy.types.Object | None, bool] = {None: False}
    return {
        obj: obj.evaluated_get(viewport).matrix_world
        @ obj.evaluated_get(render).matrix_world.inverted_safe()
        for obj in (objects if viewport.scene.rigidbody_world else ())
        if _is_simulated(obj, known)
    }
