"""What a clip plays, and at which frames it is sampled first."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import bpy

from ...host import compat

TRANSFORMS = ("location", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "scale")
# In frames. Samples that are nearer than these tell nothing but rounding.
_SAME_KEY, _SAME_FRAME = 1 / 2048, 1 / 32
# Among a key's interpolations. Those after Bézier ease or bounce.
_BEZIER, _EASED = 2, 3


class Source(NamedTuple):
    """What one object, or other owner of animation, plays in a clip: an action, or else a track."""

    action: bpy.types.Action | None
    slot: Any = None
    track: bpy.types.NlaTrack | None = None

    def curves(self) -> list[bpy.types.FCurve]:
        if self.track is None:
            return compat.curves_of(self.action, self.slot)
        return [it for strip in strips_in(self.track.strips) for it in _curves_in(strip)]

    def span(self) -> tuple[float, float]:
        if self.track is not None:
            return self.track.strips[0].frame_start, self.track.strips[-1].frame_end
        assert self.action is not None
        start, end = self.action.frame_range
        return start, end

    def only_moves_the_object(self) -> bool:
        return all(map(moves_the_object, self.curves()))

    def keys_a_custom_property(self) -> bool:
        return any(it.data_path.startswith('["') for it in self.curves())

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
        return {it for strip in strips_in(self.track.strips) for it in _key_frames_in(strip)}


Clip = dict[bpy.types.ID, Source]
# The frames that are sampled first, and whether each is a key's.
Frames = dict[float, bool]


def strips_in(strips: Iterable[bpy.types.NlaStrip]) -> Iterator[bpy.types.NlaStrip]:
    for strip in strips:
        yield from [strip] if strip.action else strips_in(strip.strips)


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


def is_active(owner: bpy.types.ID, source: Source) -> bool:
    """Whether it is the active action, or a track that only holds that."""
    strips = source.track.strips if source.track else ()
    held = Source(strips[0].action, compat.slot_of(strips[0])) if len(strips) == 1 else source
    return held == active_source(owner)


def assigned_sources(owner: bpy.types.ID) -> list[Source]:
    """Its active action and its tracks."""
    tracks = owner.animation_data.nla_tracks if owner.animation_data else ()
    return [*filter(None, [active_source(owner)]), *(Source(None, track=it) for it in tracks)]


def timeline_of(scene: bpy.types.Scene, owners: Iterable[bpy.types.ID]) -> Frames:
    """The scene's frames, and those of active actions that go beyond them."""
    sources = [it for owner in owners for it in assigned_sources(owner)]
    spans = [it.span() for it in sources if it.action]
    start = min([scene.frame_start, *(it[0] for it in spans)])
    return _frames(sources, start, max([scene.frame_end, start + 1, *(it[1] for it in spans)]))


def cut_short(owner: bpy.types.ID) -> dict[str, float]:
    """The actions that go on after every strip that plays them, with their last frames."""
    ends: dict[Source, float] = {}
    for track in owner.animation_data.nla_tracks if owner.animation_data else ():
        for strip in strips_in(track.strips):
            source = Source(strip.action, compat.slot_of(strip))
            ends[source] = max(strip.action_frame_end, ends.get(source, -math.inf))
    found = {}
    for source, end in ends.items():
        # An action's range takes in the keys of its other slots.
        last = min(source.span()[1], max(source.key_frames(), default=end))
        if source.action and last > end + _SAME_FRAME:
            found[source.action.name] = last
    return found


def moves_the_object(curve: bpy.types.FCurve) -> bool:
    return curve.data_path.removeprefix("delta_") in TRANSFORMS
