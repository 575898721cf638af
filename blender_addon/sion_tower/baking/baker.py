"""A scene of its own to bake in, so that the designer's is never touched."""

from contextlib import ExitStack
from typing import TypeVar

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core import records
from ..gather.animation import unsaved
from ..gather.materials.fingerprints import pixels_of
from ..gather.render import rendered

# What a bake is about to do, and how much of the whole is done.
Progress = tuple[str, float]
Made = TypeVar("Made")


class Baker(ExitStack):
    """Has Cycles bake in a temporary scene. All that it owns is removed when it closes."""

    def __init__(self) -> None:
        super().__init__()
        self.scene = rendered.empty_scene_like(bpy.context.scene, self)
        self.scene.name = "Sion Tower Bake"
        self.scene.camera = None  # a bake is for every view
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
        """Onto the mesh's active UV map. The material is a copy, and gets a node."""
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
            with unsaved.kept():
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
