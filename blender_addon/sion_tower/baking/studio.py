"""A scene of its own to bake in, so that the designer's is never touched."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TypeVar

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import native, records
from ..gather.materials.reach import digest, pixels_of

# Steps that say what they are about to do, and how much of the whole is done.
Progress = tuple[str, float]
Steps = Iterator[Progress]
Made = TypeVar("Made")

MOST_KEPT_BYTES = 200 << 20

# For an export that was cancelled or refused. What was written is found in the level's own files.
_kept: dict[str, bytes] = {}


def key_of(*sources: object) -> str:
    return digest(bpy.app.version, *sources)


def baked_before(options: records.Options, key: str) -> bytes:
    return _kept.get(key) or native.baked_before(options, key)


def keep(key: str, png: bytes) -> None:
    _kept[key] = png
    while sum(map(len, _kept.values())) > MOST_KEPT_BYTES:
        del _kept[next(iter(_kept))]


class Studio(ExitStack):
    """All that it is handed is removed when it closes."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = self.own(bpy.data.scenes.new("Sion Tower Bake"))
        self.scene.frame_current = bpy.context.scene.frame_current
        try:
            self.scene.render.engine = "CYCLES"
        except TypeError:
            self.close()
            raise RuntimeError(
                translate("this level has to be baked: switch on the Cycles add-on in Preferences")
            ) from None
        cycles = self.scene.cycles
        cycles.use_denoising = cycles.use_adaptive_sampling = False

    def own(self, made: Made) -> Made:
        self.callback(bpy.data.batch_remove, [made])
        return made

    def place(self, name: str, mesh: bpy.types.Mesh) -> bpy.types.Object:
        obj = self.own(bpy.data.objects.new(name, mesh))
        self.scene.collection.objects.link(obj)
        return obj

    def bake(
        self,
        obj: bpy.types.Object,
        material: bpy.types.Material,
        size: tuple[int, int],
        samples: int,
        **options: object,
    ) -> records.Image:
        """Onto the mesh's active UV map. The material is the studio's own."""
        image = bpy.data.images.new("Sion Tower Bake", *size, alpha=True, float_buffer=True)
        try:
            image.generated_color = (0, 0, 0, 0)
            nodes = material.node_tree.nodes
            target = nodes.new("ShaderNodeTexImage")
            target.image, target.select, nodes.active = image, True, target
            for slot in range(len(obj.data.materials)):
                obj.data.materials[slot] = material
            if not obj.data.materials:
                obj.data.materials.append(material)
            self.scene.cycles.samples = samples
            self._run(obj, options)
            return records.Image(width=size[0], height=size[1], pixels=pixels_of(image))
        finally:
            bpy.data.images.remove(image)

    def _run(self, obj: bpy.types.Object, options: dict[str, object]) -> None:
        layer = self.scene.view_layers[0]
        layer.update()
        chosen = {
            "object": obj,
            "active_object": obj,
            "selected_objects": [obj],
            "selected_editable_objects": [obj],
        }
        with bpy.context.temp_override(scene=self.scene, view_layer=layer, **chosen):
            outcome = bpy.ops.object.bake(margin=0, use_clear=False, **options)
        if "FINISHED" not in outcome:
            raise RuntimeError(translate("the bake was stopped"))
