"""Plays clips in a scene of its own, which holds no more than is needed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...host import compat
from ..render import rendered
from . import clips
from .dependencies import active_scene_readers, drivers_of, frame_readers
from .finder import Finder
from .properties import KeyedProperty, keyed_by


def change(undo: ExitStack, owner: Any, field: str, value: object) -> None:
    """Sets a field until `undo` is closed."""
    if (old := getattr(owner, field)) != value:
        setattr(owner, field, value)
        undo.callback(setattr, owner, field, old)


def _assign(undo: ExitStack, data: bpy.types.AnimData, source: clips.Source) -> None:
    undo.callback(compat.assign_action, data, data.action, compat.slot_of(data))
    compat.assign_action(data, source.action, source.slot)


class Player:
    def __init__(self, context: bpy.types.Context, undo: ExitStack, finder: Finder) -> None:
        """The designer's file is as it was once `undo` is closed."""
        self._layer, self._undo = context.view_layer, undo
        self._original = context.scene
        self._keyed: dict[bpy.types.ID, list[KeyedProperty]] = {}
        self._shaped: dict[bpy.types.Key | None, list[bpy.types.Object]] = defaultdict(list)
        self._now = context.scene.frame_current, context.scene.frame_subframe
        self.finder = finder
        rendered.leave_edit_mode(self._layer, undo)
        rendered.leave_brush_mode(self._layer, undo)
        undo.callback(self._put_back)
        self.scene = rendered.empty_scene_like(context.scene, undo)

    def _put_back(self) -> None:
        """After another action has played, Blender's next update drops changes without a key."""
        if keyed := list(chain.from_iterable(self._keyed.values())):
            for _ in range(2):
                for it in keyed:
                    it.put(it.value)
                self._layer.update()

    @property
    def depsgraph(self) -> bpy.types.Depsgraph:
        return self.scene.view_layers[0].depsgraph

    def update(self) -> bpy.types.Depsgraph:
        """Not ViewLayer.update, after which Blender would write what it plays into the file."""
        self.depsgraph.update()
        return self.depsgraph

    def go_to(self, frame: float) -> None:
        whole = math.floor(frame)
        self.scene.frame_set(whole, subframe=frame - whole)

    def show(self, undo: ExitStack, objects: Iterable[bpy.types.Object]) -> bpy.types.Collection:
        """They are evaluated until `undo` is closed."""
        shown = bpy.data.collections.new(self.scene.name)
        undo.callback(bpy.data.collections.remove, shown)
        for obj in objects:
            change(undo, obj, "hide_viewport", False)
            shown.objects.link(obj)
        self.scene.collection.children.link(shown)
        return shown

    def _adopt(self, owner: bpy.types.ID) -> None:
        keyed = {it.path: it for it in keyed_by(owner, self.finder.sources_of(owner))}
        # Blender does not move an object while it is hidden.
        if hiding := keyed.pop("hide_viewport", None):
            for curve in hiding.curves:
                change(self._undo, curve, "mute", True)
        self._keyed[owner] = list(keyed.values())
        for target in (it for it in frame_readers(owner) if isinstance(it.id, bpy.types.Scene)):
            change(self._undo, target, "id", self.scene)
        for variable in active_scene_readers(owner):
            change(self._undo, variable, "type", "SINGLE_PROP")
            change(self._undo, variable.targets[0], "id_type", "SCENE")
            change(self._undo, variable.targets[0], "id", self._original)
        # Blender plays another scene's keys and drivers only if that is the background.
        if owner == self._original and (keyed or drivers_of(owner)):
            self.scene.background_set = owner
        if isinstance(owner, bpy.types.Object):
            self._shaped[getattr(owner.data, "shape_keys", None)].append(owner)

    def keep(self, owners: Iterable[bpy.types.ID]) -> list[KeyedProperty]:
        """All that their actions key. It gets its value back in the end."""
        found = []
        for owner in owners:
            if owner not in self._keyed:
                self._adopt(owner)
            found += self._keyed[owner]
        return found

    def rest(
        self, undo: ExitStack, owners: Sequence[bpy.types.ID], keeps_places: bool, stops: bool
    ) -> list[KeyedProperty]:
        """Until `undo` is closed, all that their actions key is at rest, at the first frame.

        The owners must be shown, or be what those that are shown depend on.
        """
        keyed = self.keep(owners)
        undo.callback(self.scene.frame_set, self._now[0], subframe=self._now[1])
        self.scene.frame_set(self.scene.frame_start)
        values = [it.rest_value(self.depsgraph, keeps_places) for it in keyed]
        for it in keyed:
            undo.callback(it.put, it.value)
        if stops:
            self._stop(undo, owners)
        for it, value in zip(keyed, values, strict=True):
            it.put(value)
        return keyed

    def refresh(self, owners: Iterable[bpy.types.ID]) -> None:
        """After a change of settings, which leaves an object with its original's matrix."""
        for owner in owners:
            if isinstance(owner, bpy.types.Object):
                owner.update_tag()
        self.scene.frame_set(self.scene.frame_current, subframe=self.scene.frame_subframe)

    def _tag(self, owner: bpy.types.ID) -> None:
        """When shape keys change, Blender gives their objects the originals' stale matrices."""
        for it in (owner, *self._shaped.get(owner, ())):
            it.update_tag()

    def _stop(self, undo: ExitStack, owners: Iterable[bpy.types.ID]) -> None:
        """They play nothing until `undo` is closed."""
        for data in (it.animation_data for it in owners if it.animation_data):
            self._tag(data.id_data)
            if data.use_tweak_mode:
                raise RuntimeError(
                    translate("an NLA strip is being tweaked: press Tab there first")
                )
            if data.action:
                _assign(undo, data, clips.Source(None))
            change(undo, data, "use_nla", False)
            change(undo, data, "action_influence", 1)
            for track in data.nla_tracks:
                change(undo, track, "is_solo", False)
                # Blender 5 finds what a track moves only if it is not muted at that time.
                change(undo, track, "mute", False)
                if all(it.mute for it in track.strips):
                    for strip in track.strips:
                        change(undo, strip, "mute", False)

    def play(self, undo: ExitStack, clip: clips.Clip) -> None:
        """Its owners, which have been stopped, play it until `undo` is closed."""
        for owner, source in clip.items():
            # Its evaluated copy keeps what was played, until it is copied anew.
            undo.callback(self._tag, owner)
            self._tag(owner)
            if owner.animation_data is None:
                owner.animation_data_create()
                undo.callback(owner.animation_data_clear)
            if source.track:
                change(undo, owner.animation_data, "use_nla", True)
                change(undo, source.track, "is_solo", True)
            else:
                _assign(undo, owner.animation_data, source)
