"""The properties that actions key, and their values in a clip that has no key for them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, NamedTuple

import bpy

from . import clips


def _copied(value: Any) -> Any:
    return tuple(value) if hasattr(value, "__len__") and not isinstance(value, str) else value


class KeyedProperty(NamedTuple):
    owner: bpy.types.ID
    path: str
    holder: Any
    field: str  # in brackets for a custom property
    value: Any  # as the designer left it
    curves: list[bpy.types.FCurve]

    @property
    def _custom_name(self) -> str | None:
        is_custom = self.field.startswith("[")
        return bpy.utils.unescape_identifier(self.field[2:-2]) if is_custom else None

    def put(self, value: Any) -> None:
        if _copied(self.owner.path_resolve(self.path)) == value:
            return
        if (name := self._custom_name) is None:
            setattr(self.holder, self.field, value)
        elif isinstance(value, tuple):
            self.holder[name][:] = value
        else:
            self.holder[name] = value
        self.owner.update_tag()

    def _motions(self) -> list[list[float]]:
        """The keys' values, of each curve that changes."""
        keys = ([it.co.y for it in curve.keyframe_points] for curve in self.curves)
        return [it for it in keys if len(set(it)) > 1]

    def _before_playing(self, value: Any) -> Any:
        """A value at which a motion ends, and none starts, is what that motion left behind."""
        motions = self._motions() if isinstance(value, int | float) else []
        if any(it[0] == value for it in motions):
            return value
        return next((type(value)(it[0]) for it in motions if it[-1] == value), value)

    def _default(self) -> Any:
        """None where Blender's default is no rest, as for an object's place."""
        if isinstance(self.holder, bpy.types.ShapeKey) and self.field == "value":
            return 0
        if isinstance(self.holder, bpy.types.PoseBone) and self.field in clips.TRANSFORMS:
            return self.holder.bl_rna.properties[self.field].default_array
        if isinstance(self.holder, bpy.types.PoseBone) and self.field.startswith("bbone_"):
            return int(self.field.startswith("bbone_scale"))
        if (name := self._custom_name) is None or isinstance(self.holder, bpy.types.Modifier):
            return None
        # Few designers set a default, so a value from which a motion starts is trusted more.
        if any(it[0] == self.value for it in self._motions()):
            return self.value
        return self.holder.id_properties_ui(name).as_dict().get("default")

    def rest_value(self, start: bpy.types.Depsgraph, keeps_places: bool) -> Any:
        """`start` has the scene at its first frame. With `keeps_places`, objects rest as now."""
        if keeps_places and clips.moves_the_object(self.curves[0]):
            return self.value
        if (default := self._default()) is None:
            first = self.owner.evaluated_get(start).path_resolve(self.path)
            return self._before_playing(_copied(first))
        if not isinstance(self.value, tuple):
            return type(self.value)(default)
        keyed = {it.array_index for it in self.curves}
        # Blender 3.4 gives no numbers for an array whose default was never set.
        defaults = chain(default, repeat(0)) if hasattr(default, "__len__") else repeat(default)
        pairs = enumerate(zip(self.value, defaults, strict=False))
        return tuple(type(now)(it) if index in keyed else now for index, (now, it) in pairs)


def keyed_by(owner: bpy.types.ID, sources: Iterable[clips.Source]) -> Iterator[KeyedProperty]:
    by_path = defaultdict(list)
    for source in sources:
        for curve in source.curves():
            by_path[curve.data_path].append(curve)
    for path, curves in by_path.items():
        cut = path.rfind('["') if path.endswith('"]') else path.rfind(".")
        with suppress(ValueError):  # of a bone that is gone
            value = _copied(owner.path_resolve(path))
            holder = owner.path_resolve(path[:cut]) if cut > 0 else owner
            yield KeyedProperty(owner, path, holder, path[max(cut, 0) :].lstrip("."), value, curves)
