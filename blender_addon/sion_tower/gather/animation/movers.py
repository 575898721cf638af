"""Finds what moves some meshes: their armatures, shape keys and moving objects, and their clips."""

from collections.abc import Sequence

import bpy

from . import dependencies, shapes, skins
from .clips import Clip, moves_the_object
from .dependencies import closure, lineage
from .finder import Finder, join_takes


class Movers:
    """What the meshes only follow, such as an IK target with one action, plays in every clip."""

    def __init__(
        self, finder: Finder, drawn: Sequence[bpy.types.Object], is_model: bool, scene_name: str
    ) -> None:
        """Unless they are a model's, there is one mesh, which has a node in a scene."""
        self._finder = finder
        self.keys = list(dict.fromkeys(it for it in map(shapes.shape_keys_of, drawn) if it))
        deformers = [it for it in map(skins.deformer_of, drawn) if it]
        above = closure([*drawn, *deformers], lambda it: filter(None, [it.parent]))
        self.armatures = sorted(
            {*deformers, *(it for it in above if it.pose and is_model)},
            key=lambda it: (len(list(lineage(it))), it.name_full),
        )
        self.involved = dependencies.can_be_animated(closure(above, dependencies.dependencies_of))
        moving = {it for it in above if dependencies.moves_by_itself(it, finder.sources_of(it))}
        # In a scene, nodes play what moves both the mesh and its armature.
        self._on_nodes = set() if is_model else set(lineage(drawn[0]))
        for armature in self.armatures:
            self._on_nodes.intersection_update(lineage(armature))
        self._on_nodes.update([it for it in map(shapes.shape_keys_of, self._on_nodes) if it])
        keyed = [it for it in self.involved if is_model and it in above and self._has_clips(it)]
        # A clip in which nothing moves needs a skeleton too, and so one bone.
        if not (moving or self.armatures):
            moving.update(keyed[:1])
        self._own = {*self.armatures, *self.keys, *keyed, *(moving - self._on_nodes)}
        self.owners: list[bpy.types.ID] = []  # that play some clips, and rest in the others
        self.clips = self._find_clips(scene_name) if self._own else {}
        self.objects = moving if self.clips else set()

    def _has_clips(self, obj: bpy.types.Object) -> bool:
        """For its place. An action with Blender's default name may hold only a stray key."""
        return any(
            not name.startswith(f"{obj.name}Action") and any(map(moves_the_object, it.curves()))
            for name, it in self._finder.named_sources(obj)
        )

    def _changes_the_mesh(self, clip: Clip) -> bool:
        return any(
            owner not in self._on_nodes
            or it.keys_a_custom_property()
            or (owner in self._own and not it.only_moves_the_object())
            for owner, it in clip.items()
        )

    def _clips_of(self, owners: list[bpy.types.ID]) -> dict[str, Clip]:
        found = self._finder.clips_of(owners, self.armatures)
        return {name: it for name, it in found.items() if self._changes_the_mesh(it)}

    def _find_clips(self, scene_name: str) -> dict[str, Clip]:
        """A clip with no sources is the timeline, for drivers that read the frame."""
        own = self._clips_of([it for it in self.involved if it in self._own])
        self.owners = [
            it
            for it in self.involved
            if it in self._own or not own or self._finder.takes_part(it, own)
        ]
        if found := join_takes(self._clips_of(self.owners), self.armatures):
            return found
        driven = (it for it in self.involved if it in self._own or it not in self._on_nodes)
        return {scene_name: {}} if any(map(dependencies.follows_time, driven)) else {}

    def are_only_keyed_bones(self) -> bool:
        posed = (it for it in self.involved if isinstance(it, bpy.types.Object) and it.pose)
        return not (
            self.objects
            or any(map(dependencies.drivers_of, self.involved))
            or any(bone.constraints for it in posed for bone in it.pose.bones)
        )
