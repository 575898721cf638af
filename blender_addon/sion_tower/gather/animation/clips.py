"""Finds a model's animations among its actions and NLA tracks."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import bpy

from ...host import compat

TRANSFORMS = ("location", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "scale")
# What Blender calls a track that nobody has named.
_UNNAMED = ("NlaTrack", "[Action Stash]")
# In frames. Samples that are nearer than these tell nothing but rounding.
_SAME_KEY, _SAME_FRAME = 1 / 2048, 1 / 32
# Among a key's interpolations. Those after Bézier ease or bounce.
_BEZIER, _EASED = 2, 3


class Source(NamedTuple):
    """What an armature or a set of shape keys plays in a clip: an action, or else a track."""

    action: bpy.types.Action | None
    slot: Any = None
    track: bpy.types.NlaTrack | None = None

    def curves(self) -> list[bpy.types.FCurve]:
        if self.track is None:
            return compat.curves_of(self.action, self.slot)
        return [it for strip in _strips(self.track.strips) for it in _curves_in(strip)]

    def span(self) -> tuple[float, float]:
        if self.track is not None:
            return self.track.strips[0].frame_start, self.track.strips[-1].frame_end
        assert self.action is not None
        start, end = self.action.frame_range
        return start, end

    def is_smooth(self) -> bool:
        """Whether it turns corners only at its keys."""
        return not any(
            it.type != "CLIP"
            or it.modifiers
            or it.blend_in
            or it.blend_out
            or it.use_animated_time
            or it.use_animated_influence
            for it in (self.track.strips if self.track else ())
        ) and not any(
            it.modifiers
            or max(compat.read_array(it.keyframe_points, "interpolation", 1, "i"), default=_EASED)
            > _BEZIER
            for it in self.curves()
        )

    def key_frames(self) -> set[float]:
        if self.track is None:
            return _key_frames(self.curves())
        return {it for strip in _strips(self.track.strips) for it in _key_frames_in(strip)}


Clip = dict[bpy.types.ID, Source]
# The frames that are sampled first, and whether each is a key's.
Frames = dict[float, bool]


def _strips(strips: Iterable[bpy.types.NlaStrip]) -> Iterator[bpy.types.NlaStrip]:
    for strip in strips:
        yield from [strip] if strip.action else _strips(strip.strips)


def _curves_in(strip: bpy.types.NlaStrip) -> list[bpy.types.FCurve]:
    return compat.curves_of(strip.action, compat.slot_of(strip))


def _key_frames(curves: Iterable[bpy.types.FCurve]) -> set[float]:
    found: set[float] = set()
    for curve in curves:
        found.update(compat.read_array(curve.keyframe_points, "co", 2, "f")[::2])
    return found


def _key_frames_in(strip: bpy.types.NlaStrip) -> list[float]:
    start, end = strip.action_frame_start, strip.action_frame_end
    keys = [it for it in _key_frames(_curves_in(strip)) if start < it < end]
    passed = [0, *(end - it if strip.use_reverse else it - start for it in keys)]
    frames = (
        strip.frame_start + (turn * (end - start) + it) * strip.scale
        for turn in range(math.ceil(strip.repeat))
        for it in passed
    )
    return [*(it for it in frames if it < strip.frame_end), strip.frame_end]


def _frames(sources: Iterable[Source], start: float, end: float) -> Frames:
    """Those of their keys, and the whole ones between."""
    frames = {start: True}
    last = start
    for key in sorted(set().union(*(it.key_frames() for it in sources), [end])):
        if key == end > start or last + _SAME_KEY < key < end - _SAME_KEY:
            whole = range(math.ceil(last + _SAME_FRAME), math.ceil(key - _SAME_FRAME))
            frames |= dict.fromkeys(whole, False) | {key: True}
            last = key
    return frames


def frames_of(clip: Clip) -> Frames:
    starts, ends = zip(*(it.span() for it in clip.values()), strict=True)
    return _frames(clip.values(), min(starts), max(ends))


def active_source(owner: bpy.types.ID) -> Source | None:
    data = owner.animation_data
    return Source(data.action, compat.slot_of(data)) if data and data.action else None


def assigned_sources(owner: bpy.types.ID) -> list[Source]:
    """Its active action, and then its tracks from the top down."""
    tracks = owner.animation_data.nla_tracks.values()[::-1] if owner.animation_data else ()
    return [*filter(None, [active_source(owner)]), *(Source(None, track=it) for it in tracks)]


def timeline_of(scene: bpy.types.Scene, owners: Iterable[bpy.types.ID]) -> Frames:
    """The scene's frames, and those of active actions that go beyond them."""
    sources = [it for owner in owners for it in assigned_sources(owner)]
    spans = [it.span() for it in sources if it.action]
    start = min([scene.frame_start, *(it[0] for it in spans)])
    return _frames(sources, start, max([scene.frame_end, start + 1, *(it[1] for it in spans)]))


def _sources_in(track: bpy.types.NlaTrack) -> list[tuple[str, Source]]:
    """A track that nobody has named goes by its action, or is only a shelf for several."""
    defaults = (*_UNNAMED, *map(bpy.app.translations.pgettext_data, _UNNAMED))
    if track.name.split(".")[0] not in defaults:
        return [(track.name, Source(None, track=track))]
    own = {it.action.name: Source(it.action, compat.slot_of(it)) for it in _strips(track.strips)}
    return list(own.items()) if len(own) > 1 else [(next(iter(own)), Source(None, track=track))]


def _actions_of(owner: bpy.types.ID) -> set[bpy.types.Action]:
    data = owner.animation_data
    strips = [it for track in data.nla_tracks for it in _strips(track.strips)] if data else []
    return {it.action for it in (data, *strips) if it and it.action}


def _resolves(owner: bpy.types.ID, path: str) -> bool:
    with suppress(ValueError):
        owner.path_resolve(path)
        return True
    return False


def _spare_sources(owner: bpy.types.ID) -> Iterator[Source]:
    """The actions that nothing plays, and that are mostly about this owner's bones or keys."""
    used = set().union(*map(_actions_of, (*bpy.data.objects, *bpy.data.shape_keys)))
    for action in (it for it in bpy.data.actions if it not in used and not it.asset_data):
        for slot in compat.slots_in(action):
            paths = {it.data_path for it in compat.curves_of(action, slot)}
            own = [it for it in paths if it.startswith(("pose.bones[", "key_blocks["))]
            if 2 * sum(_resolves(owner, it) for it in own) > len(own):
                yield Source(action, slot)
                break


def sources_of(owner: bpy.types.ID) -> Iterator[tuple[str, Source]]:
    data = owner.animation_data
    tracks = [it for it in data.nla_tracks if any(_strips(it.strips))] if data else []
    for track in tracks:
        yield from _sources_in(track)
    in_tracks = {strip.action for it in tracks for strip in _strips(it.strips)}
    if data and data.action and data.action not in in_tracks:
        yield data.action.name, Source(data.action, compat.slot_of(data))
    for source in _spare_sources(owner):
        assert source.action is not None
        yield source.action.name, source


def cut_short(owner: bpy.types.ID) -> dict[str, float]:
    """The actions that go on after every strip that plays them, with their last frames."""
    ends: dict[bpy.types.Action, float] = {}
    for track in owner.animation_data.nla_tracks if owner.animation_data else ():
        for strip in _strips(track.strips):
            ends[strip.action] = max(strip.action_frame_end, ends.get(strip.action, -math.inf))
    return {
        action.name: action.frame_range[1]
        for action, end in ends.items()
        if action.frame_range[1] > end + _SAME_FRAME
    }


def moves_the_object(curve: bpy.types.FCurve) -> bool:
    return curve.data_path.removeprefix("delta_") in TRANSFORMS


def find(owners: Iterable[bpy.types.ID], follows_objects: bool) -> dict[str, Clip]:
    """By name. What several owners have under one name is one clip."""
    clips: dict[str, Clip] = {}
    for owner in owners:
        for name, source in sources_of(owner):
            if any(follows_objects or not moves_the_object(it) for it in source.curves()):
                free, number = name, 0
                while owner in clips.setdefault(free, {}):
                    free = f"{name}.{(number := number + 1):03}"
                clips[free][owner] = source
    return dict(sorted(clips.items()))
