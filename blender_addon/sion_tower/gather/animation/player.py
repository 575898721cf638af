"""Plays clips in a scene of its own, which holds no more than is needed."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...host import compat
from ..render import rendered
from . import clips


def change(undo: ExitStack, owner: Any, field: str, value: object) -> None:
    """Sets a field until `undo` is closed."""
    if (old := getattr(owner, field)) != value:
        setattr(owner, field, value)
        undo.callback(setattr, owner, field, old)


def _assign(undo: ExitStack, data: bpy.types.AnimData, source: clips.Source) -> None:
    undo.callback(compat.assign_action, data, data.action, compat.slot_of(data))
    compat.assign_action(data, source.action, source.slot)


def _put(holder: Any, field: str, value: object) -> None:
    if field.startswith("["):
        holder[bpy.utils.unescape_identifier(field[2:-2])] = value
    else:
        setattr(holder, field, value)


class KeyedProperty(NamedTuple):
    """A property that some clip animates, with the value that the designer left it at."""

    holder: Any
    field: str
    value: Any
    indices: set[int]

    def restore(self) -> None:
        _put(self.holder, self.field, self.value)

    def rest(self) -> None:
        """As in Blender's NLA, a clip that has no key for it has it at rest."""
        if isinstance(self.holder, bpy.types.ShapeKey) and self.field == "value":
            self.holder.value = 0
        elif isinstance(self.holder, bpy.types.PoseBone) and self.field in clips.TRANSFORMS:
            defaults = enumerate(self.holder.bl_rna.properties[self.field].default_array)
            rest = [it if i in self.indices else self.value[i] for i, it in defaults]
            setattr(self.holder, self.field, rest)


def _keyed_properties(owner: bpy.types.ID) -> list[KeyedProperty]:
    """All that the owner's animations key."""
    paths: dict[str, set[int]] = {}
    for _, source in clips.sources_of(owner):
        for curve in source.curves():
            paths.setdefault(curve.data_path, set()).add(curve.array_index)
    found = []
    for path, indices in paths.items():
        cut = path.rfind('["') if path.endswith('"]') else path.rfind(".")
        with suppress(ValueError):  # of a bone that is gone
            value = owner.path_resolve(path)
            holder = owner.path_resolve(path[:cut]) if cut > 0 else owner
            kept = (
                tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value
            )
            found.append(KeyedProperty(holder, path[max(cut, 0) :].lstrip("."), kept, indices))
    return found


class Player:
    def __init__(self, context: bpy.types.Context, undo: ExitStack) -> None:
        """The designer's file is as it was once `undo` is closed."""
        self._layer = context.view_layer
        self._keyed: list[KeyedProperty] = []
        rendered.leave_edit_mode(self._layer, undo)
        rendered.leave_brush_mode(self._layer, undo)
        undo.callback(self._put_back)
        self.scene = rendered.empty_scene_like(context.scene, undo)

    def _put_back(self) -> None:
        """After another action has played, Blender's next update drops changes without a key."""
        if self._keyed:
            self._layer.update()
            for it in reversed(self._keyed):
                it.restore()
            self._layer.update()

    @property
    def depsgraph(self) -> bpy.types.Depsgraph:
        return self.scene.view_layers[0].depsgraph

    def update(self) -> bpy.types.Depsgraph:
        self.scene.view_layers[0].update()
        return self.depsgraph

    def show(self, undo: ExitStack, objects: Iterable[bpy.types.Object]) -> bpy.types.Collection:
        """They are evaluated until `undo` is closed."""
        shown = bpy.data.collections.new(self.scene.name)
        undo.callback(bpy.data.collections.remove, shown)
        for obj in objects:
            change(undo, obj, "hide_viewport", False)
            shown.objects.link(obj)
        self.scene.collection.children.link(shown)
        return shown

    def keep(self, undo: ExitStack, owners: Iterable[bpy.types.ID]) -> list[KeyedProperty]:
        """All that their animations key, which has its value again once `undo` is closed."""
        keyed = [it for owner in owners for it in _keyed_properties(owner)]
        self._keyed += keyed
        for it in keyed:
            undo.callback(it.restore)
        return keyed

    def stop(self, undo: ExitStack, owners: Iterable[bpy.types.ID]) -> None:
        """They play nothing until `undo` is closed."""
        for data in filter(None, (it.animation_data for it in owners)):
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
                change(undo, track, "mute", True)

    def play(self, undo: ExitStack, clip: clips.Clip) -> None:
        """Its owners, which have been stopped, play it until `undo` is closed."""
        for owner, source in clip.items():
            if owner.animation_data is None:
                owner.animation_data_create()
                undo.callback(owner.animation_data_clear)
            if source.track:
                change(undo, owner.animation_data, "use_nla", True)
                change(undo, source.track, "mute", False)
            else:
                _assign(undo, owner.animation_data, source)
