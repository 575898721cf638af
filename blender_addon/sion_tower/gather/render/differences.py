"""Whether a render could hold other objects or shapes than the viewport does.

A needless yes only costs time, since Blender itself then says what it renders.
"""

from operator import attrgetter

import bpy

from ...host import compat
from . import visibility

# The settings that come in pairs: the viewport's, then the render's.
_MODIFIER_PAIRS = {
    "SUBSURF": ("levels", "render_levels"),
    "MULTIRES": ("levels", "render_levels"),
    "SCREW": ("steps", "render_steps"),
    "OCEAN": ("viewport_resolution", "resolution"),
}
_SIMPLIFY_PAIRS = (
    ("simplify_subdivision", "simplify_subdivision_render"),
    ("simplify_child_particles", "simplify_child_particles_render"),
)


def _pair_differs(owner: bpy.types.bpy_struct, viewport: str, render: str) -> bool:
    return bool(getattr(owner, viewport) != getattr(owner, render))


def _simplify_differs(settings: bpy.types.RenderSettings) -> bool:
    return bool(settings.use_simplify) and (
        any(_pair_differs(settings, *pair) for pair in _SIMPLIFY_PAIRS)
        or settings.simplify_volumes < 1
        or compat.simplifies_normals(settings)
    )


def _particles_differ(particles: bpy.types.ParticleSettings) -> bool:
    return bool(
        particles.display_percentage < 100
        or particles.display_method != "RENDER"
        or (
            particles.child_type != "NONE"
            and compat.viewport_children(particles) != particles.rendered_child_count
        )
        # Children's instances stand on paths, which have this many steps.
        or (
            particles.type == "HAIR"
            and particles.child_type != "NONE"
            and particles.display_step != particles.render_step
        )
    )


def _modifier_differs(modifier: bpy.types.Modifier) -> bool:
    if modifier.show_viewport != modifier.show_render:
        return True
    if modifier.type == "PARTICLE_SYSTEM":
        return _particles_differ(modifier.particle_system.settings)
    pair = _MODIFIER_PAIRS.get(modifier.type)
    return pair is not None and _pair_differs(modifier, *pair)


def as_rendered(modifier: bpy.types.Modifier) -> dict[str, object]:
    """The viewport's settings that make it do what it does in a render."""
    pairs = [("show_viewport", "show_render"), *filter(None, [_MODIFIER_PAIRS.get(modifier.type)])]
    return {viewport: getattr(modifier, render) for viewport, render in pairs}


def _object_differs(obj: bpy.types.Object) -> bool:
    return (
        # Only the viewport draws the child that these repeat.
        obj.instance_type in ("VERTS", "FACES")
        or (
            obj.type != "EMPTY" and obj.show_instancer_for_viewport != obj.show_instancer_for_render
        )
        # Editing, sculpting and painting each skip some modifiers.
        or obj.mode not in ("OBJECT", "POSE")
        or any(map(_modifier_differs, obj.modifiers))
    )


def _curve_differs(curve: bpy.types.Curve) -> bool:
    """A render resolution overrides each spline's own, unless it is 0."""
    across, along = curve.render_resolution_u, curve.render_resolution_v
    return bool(across or along) and any(
        across not in (0, it.resolution_u) or along not in (0, it.resolution_v)
        for it in (curve, *curve.splines)
    )


def _asks_for_viewport(tree: bpy.types.NodeTree) -> bool:
    return tree.type == "GEOMETRY" and any(it.type == "IS_VIEWPORT" for it in tree.nodes)


def _has_driver_on_mode(owner: bpy.types.ID) -> bool:
    """An expression can read `depsgraph.mode`."""
    animation = owner.animation_data
    return animation is not None and any(
        "depsgraph" in it.driver.expression for it in animation.drivers
    )


def _has_disabled_parts(collections: list[bpy.types.Collection]) -> bool:
    sources = visibility.collections_in(collections)
    return any(
        it.hide_render or it.hide_viewport for it in (*sources, *visibility.objects_in(sources))
    )


def render_may_differ(scene: bpy.types.Scene, sources: list[bpy.types.Collection]) -> bool:
    """Looks at the whole file, since a modifier or an instance may draw on any part of it.

    The sources are the collections that are instanced or scattered.
    """
    data, objects = bpy.data, bpy.data.objects.values()
    return (
        _simplify_differs(scene.render)
        or any(_object_differs(it) for it in objects if it.modifiers or it.is_instancer)
        or any(map(_has_driver_on_mode, filter(attrgetter("animation_data"), objects)))
        or any(_curve_differs(it) for it in data.curves if it.users)
        # Metaballs have two resolutions, and melt into whichever others are shown.
        or any(it.users for it in data.metaballs)
        or any(_asks_for_viewport(it) for it in data.node_groups if it.users)
        or any(map(_has_driver_on_mode, (*data.node_groups, *data.shape_keys, *data.curves)))
        or _has_disabled_parts(sources)
    )
