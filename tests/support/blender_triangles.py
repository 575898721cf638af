"""Runs inside Blender: the triangles that it draws, read without any of the add-on's code."""

from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Euler, Matrix

from .triangles import SAMPLE_POINTS, joined, placed, texels_at

TO_OGRE = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
NO_MATERIAL = 0.8


def read(items, field, width, kind=np.float32):
    found = np.empty(len(items) * width, kind)
    items.foreach_get(field, found)
    return found.reshape(-1, width) if width > 1 else found


def to_screen(colour):
    return np.where(colour < 0.0031308, 12.92 * colour, 1.055 * colour.clip(0) ** (1 / 2.4) - 0.055)


def to_linear(colour):
    return np.where(colour < 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)


class Surface:
    """Works out shader nodes, as Cycles does, at the sample points of some of a mesh's triangles."""

    def __init__(self, mesh, loops):
        self.mesh, self.loops = mesh, loops
        self.vertices = read(mesh.loops, "vertex_index", 1, np.int32)[loops]

    def uvs(self, name):
        mesh = self.mesh
        name = name or next((it.name for it in mesh.uv_layers if it.active_render), "")
        found = np.zeros((*self.loops.shape, 3))
        if name in mesh.uv_layers:
            found[..., :2] = read(mesh.uv_layers[name].data, "uv", 2)[self.loops]
        elif name in mesh.attributes:
            found[..., :2] = read(mesh.attributes[name].data, "vector", 2)[self.loops]
        return SAMPLE_POINTS @ found

    def value(self, socket):
        if socket.is_linked:
            link = socket.links[0]
            return getattr(self, link.from_node.type.lower())(link.from_node, link.from_socket.name)
        value = socket.default_value
        return np.broadcast_to(
            value if socket.type == "VALUE" else value[:3], (*self.loops.shape, 3)
        )

    def tex_coord(self, node, output):
        if output == "UV":
            return self.uvs("")
        assert output == "Object"
        return SAMPLE_POINTS @ read(self.mesh.vertices, "co", 3)[self.vertices]

    def uvmap(self, node, output):
        return self.uvs(node.uv_map)

    def attribute(self, node, output):
        return self.uvs(node.attribute_name)

    def mapping(self, node, output):
        move, turn, scale = (
            node.inputs[it].default_value for it in ("Location", "Rotation", "Scale")
        )
        matrix = Matrix.LocRotScale(move, Euler(turn), scale)
        matrix = np.array({"POINT": matrix, "TEXTURE": matrix.inverted()}[node.vector_type])
        return self.value(node.inputs["Vector"]) @ matrix[:3, :3].T + matrix[:3, 3]

    def tex_image(self, node, output):
        at = self.value(node.inputs["Vector"]) if node.inputs["Vector"].is_linked else self.uvs("")
        width, height = node.image.size
        node.image.pixels.foreach_get(pixels := np.empty(width * height * 4, np.float32))
        pixels = pixels.reshape(height, width, 4)
        return to_linear(texels_at(pixels, at[..., 0], at[..., 1], node.extension == "REPEAT"))

    def tex_gradient(self, node, output):
        return self.value(node.inputs["Vector"])[..., :1].clip(0, 1)

    def vertex_color(self, node, output):
        layers = self.mesh.color_attributes
        layer = layers[node.layer_name or max(layers.render_color_index, 0)]
        places = self.loops if layer.domain == "CORNER" else self.vertices
        return SAMPLE_POINTS @ read(layer.data, "color", 4)[places, :3]

    def mix_rgb(self, node, output):
        share, first, second = map(self.value, node.inputs)
        return first + share * (
            {"MIX": second, "MULTIPLY": first * second}[node.blend_type] - first
        )


def colours_of(obj, loops):
    mesh, found = obj.data, np.full((*loops.shape, 3), NO_MATERIAL)
    slots = read(mesh.loop_triangles, "material_index", 1, np.int32)
    for number, slot in enumerate(obj.material_slots):
        if slot.material and (own := slots == number).any():
            nodes = slot.material.original.node_tree.nodes
            shader = next(it for it in nodes if it.type == "BSDF_PRINCIPLED")
            found[own] = Surface(mesh, loops[own]).value(shader.inputs["Base Color"])
    return to_screen(found)


class Shown(NamedTuple):
    """A mesh that Blender draws at one moment."""

    obj: bpy.types.Object
    top: bpy.types.Object  # the scene's own object that it is, or is an instance of
    world: np.ndarray
    corners: np.ndarray  # by loop, which modifiers that merge vertices leave alone
    surface: tuple | None  # its triangles' loops, normals and colours


def shown(with_surfaces=False):
    """By a key that is the same at every moment."""
    found = {}
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        obj, surface = instance.object, None
        if obj.type != "MESH" or not instance.show_self or not obj.data.polygons:
            continue
        mesh, top = obj.data, (instance.parent if instance.is_instance else obj).original
        if with_surfaces:
            mesh.calc_loop_triangles()
            if hasattr(mesh, "calc_normals_split"):
                mesh.calc_normals_split()
            loops = read(mesh.loop_triangles, "loops", 3, np.int32)
            normals = read(mesh.loop_triangles, "split_normals", 9).reshape(-1, 3, 3)
            surface = loops, normals, colours_of(obj, loops)
        corners = read(mesh.vertices, "co", 3)[read(mesh.loops, "vertex_index", 1, np.int32)]
        key = top, obj.original, tuple(instance.persistent_id)
        found[key] = Shown(obj.original, top, np.array(instance.matrix_world), corners, surface)
    return found


def label_of(it):
    return it.obj.name_full + ("" if it.top == it.obj else f" in {it.top.name_full}")


def triangles(moments, origin=(0, 0, 0)):
    """Each moment is what `shown` gave, and the first has the surfaces."""
    metres = Matrix.Scale(bpy.context.scene.unit_settings.scale_length, 4)
    space = TO_OGRE @ np.array(metres @ Matrix.Translation(origin).inverted())
    parts = []
    for key, first in moments[0].items():
        loops, normals, colours = first.surface
        worlds = [space @ it[key].world for it in moments]
        corners = [it[key].corners[loops] for it in moments]
        parts.append(placed(label_of(first), worlds, corners, normals, colours))
    return joined(parts)


class Player:
    """Plays actions and tracks, each time from rest.

    At rest, bones are unposed, and their custom properties and all shape keys but "fixed" are 0.
    Objects and absolute shape keys have no rest of their own, so they are as at the first frame.
    """

    TRANSFORM = ("location", "rotation_euler", "rotation_quaternion", "scale")

    def __init__(self):
        self.rigs = [it for it in bpy.data.objects if it.pose]
        self.bones = {
            bone: (rig, dict(bone.items())) for rig in self.rigs for bone in rig.pose.bones
        }
        self.present = self._transforms([*bpy.data.objects, *self.bones])
        self.go_to(bpy.context.scene.frame_start)
        self.first = self._transforms(bpy.data.objects)
        self.times = [(it, "eval_time", it.eval_time) for it in bpy.data.shape_keys]
        self.owners = [it for it in (*bpy.data.objects, *bpy.data.shape_keys) if it.animation_data]

    def _transforms(self, holders):
        return [
            (it, field, getattr(it, field).copy()) for it in holders for field in self.TRANSFORM
        ]

    def rest(self, keeps_places=False, still_posed=()):
        """With `keeps_places`, objects are where they were when the player was made."""
        for owner in self.owners:
            owner.animation_data.action, owner.animation_data.use_nla = None, False
        for holder, field, value in [*self.present, *self.first * (not keeps_places), *self.times]:
            setattr(holder, field, value)
        for bone, (rig, properties) in self.bones.items():
            if rig not in still_posed:
                bone.matrix_basis = Matrix()
            if "bend" in properties:
                bone["bend"] = properties["bend"] if rig in still_posed else 0.0
        for keys in bpy.data.shape_keys:
            for block in keys.key_blocks:
                block.value = block.value if block.name == "fixed" else 0

    @staticmethod
    def play_tracks(owner, names):
        owner.animation_data.use_nla = True
        for track in owner.animation_data.nla_tracks:
            track.mute = track.name not in names

    @staticmethod
    def play_action(owner, action, slot):
        owner.animation_data.action = action
        if slot:
            owner.animation_data.action_slot = slot

    @staticmethod
    def go_to(frame):
        bpy.context.scene.frame_set(int(frame // 1), subframe=frame % 1)
