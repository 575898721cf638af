"""The properties that a fingerprint leaves out. All others count, even those of a later Blender.

tests/blender/test_fingerprints.py changes each of these, and finds that a bake stays the same.
"""

import re
from fnmatch import translate

import bpy

# By the type that has them. Cycles gets evaluated data, so what only leads to that is not needed.
_PATTERNS = {
    "ID": """name use_fake_user use_extra_user tag is_runtime_data original library*
        override_library asset_data preview animation_data""",
    "Object": """location rotation_* scale delta_* dimensions matrix_* parent* constraints pose*
        track_axis up_axis rigid_body* motion_path animation_visualization lock_* active_*
        hide_select hide_viewport display* empty_* *_empty_* image_user show_[!i]* show_in_front
        *_for_viewport field collision soft_body lineart vertex_groups face_maps use_mesh_mirror_*
        data material_slots""",
    "Modifier": "name show_expanded show_in_editmode show_on_cage is_active open_* panels",
    "ParticleSystem": "particles child_particles",
    "ParticleSettings": "trail_count",  # the viewport's, and changed by opening the file
    "PointCache": "*",
    "Mesh": "*remesh* use_mirror_* use_paint_* uv_layer_* shape_keys",
    "Curve": "shape_keys edit_format",
    "Collection": "all_objects color_tag hide_select hide_viewport lineart_* *exporter*",
    "Material": "paint_* texture_paint_* preview_* use_preview_* line* grease_pencil",
    "Image": """pixels filepath* file_format packed_file* render_slots resolution display_aspect
        stereo_3d_format""",
    "ImageUser": "frame_current",
    "UDIMTiles": "active*",
    "Text": "current_* select_* filepath",
    "NodeTree": """nodes links inputs outputs interface active_* view_center grease_pencil
        annotation description color_tag default_group_node_width bl_*""",
    "Node": """name label location* width* height hide show_* color use_custom_color parent inputs
        outputs internal_links panel_states warning_propagation bl_*""",
    "NodeSocket": "name description hide* show_* display_shape pin_gizmo link_limit node bl_*",
    "RenderSettings": """engine filepath threads* ffmpeg image_settings fps* resolution_*
        pixel_aspect_*""",
    "BakeSettings": "filepath image_settings",
    "CyclesRenderSettings": "*denois* preview_*",
}
_EVERYWHERE = "rna_type select select_*"


def _matcher(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


_MATCHERS = {name: _matcher(it) for name, it in _PATTERNS.items()}
_EVERYWHERE_MATCHER = _matcher(_EVERYWHERE)


def counted(struct: bpy.types.bpy_struct) -> list[bpy.types.Property]:
    kind, matchers = struct.bl_rna, [_EVERYWHERE_MATCHER]
    while kind:
        matchers += filter(None, [_MATCHERS.get(kind.identifier)])
        kind = kind.base
    is_block = isinstance(struct, bpy.types.ID)
    return [
        it
        for it in struct.bl_rna.properties
        # A value that cannot be set follows from others, or is the state of this run.
        if (it.type in ("POINTER", "COLLECTION") or not it.is_readonly)
        # Other add-ons' settings are nothing to Cycles, nor to the next designer's Blender.
        and not (is_block and it.is_runtime and not it.identifier.startswith("cycles"))
        and not any(matcher.match(it.identifier) for matcher in matchers)
    ]
