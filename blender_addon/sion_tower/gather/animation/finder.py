"""Finds the animations of some objects among their NLA tracks and the file's actions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate

from ...core.records import Note
from ...host import compat
from .clips import Clip, Source, active_source, strips_in

# What Blender calls a track that nobody has named.
_UNNAMED = ("NlaTrack", "[Action Stash]")
# The starts of paths that say whose an action is: bones and shape keys, and less surely the others.
_SURE_PATHS, _LIKELY_PATHS = ("pose.bones[", "key_blocks["), ('["', "eval_time")


def _is_named(track: bpy.types.NlaTrack) -> bool:
    defaults = (*_UNNAMED, *map(bpy.app.translations.pgettext_data, _UNNAMED))
    return track.name.split(".")[0] not in defaults


def _tracks_of(owner: bpy.types.ID) -> list[bpy.types.NlaTrack]:
    tracks = owner.animation_data.nla_tracks if owner.animation_data else ()
    return [it for it in tracks if any(strips_in(it.strips))]


def _sources_in(track: bpy.types.NlaTrack) -> list[tuple[str, Source]]:
    """A track that nobody has named goes by its action, or only stores several."""
    if _is_named(track):
        return [(track.name, Source(None, track=track))]
    own = {it.action.name: Source(it.action, compat.slot_of(it)) for it in strips_in(track.strips)}
    return list(own.items()) if len(own) > 1 else [(next(iter(own)), Source(None, track=track))]


def _used_by(owner: bpy.types.ID) -> set[Source]:
    strips = (it for track in _tracks_of(owner) for it in strips_in(track.strips))
    in_tracks = (Source(it.action, compat.slot_of(it)) for it in strips)
    return {*in_tracks, *filter(None, [active_source(owner)])}


def _plays(owner: bpy.types.ID, source: Source) -> bool:
    """Whether the scene plays it, as it does not a stashed action or a spare one."""
    return not source.track.mute if source.track else source in _used_by(owner)


def _in_constraints(obj: bpy.types.Object) -> Iterator[Source]:
    for holder in (obj, *(obj.pose.bones if obj.pose else ())):
        for it in holder.constraints:
            if it.type == "ACTION" and it.action:
                yield Source(it.action, compat.slot_of(it))


def _resolves(owner: bpy.types.ID, path: str) -> bool:
    with suppress(ValueError):
        owner.path_resolve(path)
        return True
    return False


def _is_kept_motion(source: Source) -> bool:
    """Whether it has a fake user, and keys for an object's place alone."""
    is_kept = source.action and source.action.use_fake_user
    return bool(is_kept and source.curves() and source.only_moves_the_object())


class _Spare(NamedTuple):
    """An action, or a slot of one, that nothing plays."""

    source: Source
    label: str  # the name of what it was made for, if that is known
    paths: Collection[str]  # those that say whose it is, or else all

    def fit(self, owner: bpy.types.ID) -> tuple[bool, float]:
        """Whether it was made for the owner, and how much of it is about the owner."""
        slot = self.source.slot
        if slot and slot.target_id_type not in (owner.id_type, "UNSPECIFIED"):
            return False, 0
        found = sum(_resolves(owner, it) for it in self.paths)
        return self.label == owner.name, found / max(len(self.paths), 1)


class Finder:
    """It looks through the file once, so it must be asked before any action is changed."""

    def __init__(self) -> None:
        self._sources: dict[bpy.types.ID, list[tuple[str, Source]]] = {}

    @cached_property
    def _used(self) -> set[Source]:
        data = bpy.data
        owners = (*data.objects, *data.shape_keys, *data.armatures, *data.scenes)
        return set().union(*map(_used_by, owners), *map(_in_constraints, data.objects))

    @cached_property
    def _names(self) -> set[str]:
        return set(bpy.data.objects.keys())

    def _label_of(self, action: bpy.types.Action, slot: Any) -> str:
        if slot:
            is_renamed = slot.target_id_type == "OBJECT" and slot.name_display not in self._names
            return "" if is_renamed else str(slot.name_display)
        # Blender's FBX importer calls an action "object|take", and a first key "objectAction".
        if "|" in action.name:
            return str(action.name.split("|")[0])
        name = action.name.rpartition("Action")[0]
        return name if name in self._names and _is_kept_motion(Source(action)) else ""

    def _unused(self) -> Iterator[tuple[bpy.types.Action, Source, str]]:
        """Each with its label."""
        for action in (it for it in bpy.data.actions if not it.asset_data):
            for source in (Source(action, it) for it in compat.slots_in(action)):
                if source not in self._used:
                    yield action, source, self._label_of(action, source.slot)

    @cached_property
    def _spares(self) -> dict[str | None, list[_Spare]]:
        """By label, if any. Those for bones or shape keys may fit any owner, and are under None."""
        in_use, found = {it.action for it in self._used}, defaultdict(list)
        for action, source, label in self._unused():
            paths = {it.data_path for it in source.curves()}
            own = [it for it in paths if it.startswith(_SURE_PATHS)]
            fits_any = own and not (action in in_use and label in self._names)
            if not own and not label:
                paths = {it for it in paths if it.startswith(_LIKELY_PATHS)}
            # An object's action that has no user has been thrown away.
            if fits_any or (paths and (action.users if label else action.use_fake_user)):
                found[None if fits_any else label].append(_Spare(source, label, own or paths))
        return found

    def notes(self, subject: str) -> list[Note]:
        """About the unused actions that would fit any object."""
        said = translate(
            'the unused action "{name}" is left out, since it does not say which object it '
            "moves: give it to that object, and press Stash in the Action Editor"
        )
        lost = {
            action.name
            for action, source, label in self._unused()
            if label not in self._names and _is_kept_motion(source)
        }
        return [Note(said.format(name=it), subject) for it in sorted(lost)]

    def _spare_sources(self, owner: bpy.types.ID) -> Iterator[tuple[str, Source]]:
        """Of each action that the owner does not use, the slot that fits it best."""
        has_paths = isinstance(owner, bpy.types.Key) or getattr(owner, "pose", None)
        labels = (owner.name, "", None) if has_paths else (owner.name, "")
        spares = [it for label in labels for it in self._spares[label]]
        taken = {it.action for it in _used_by(owner)} if spares else set()
        fits = ((it.fit(owner), it.source) for it in spares if it.source.action not in taken)
        for (_, part), source in sorted(fits, key=lambda it: it[0], reverse=True):
            if part > 0.5 and source.action and source.action not in taken:
                taken.add(source.action)
                yield source.action.name, source

    def named_sources(self, owner: bpy.types.ID) -> list[tuple[str, Source]]:
        if owner not in self._sources:
            tracks, active = _tracks_of(owner), active_source(owner)
            found = [it for track in tracks for it in _sources_in(track)]
            in_tracks = {strip.action for it in tracks for strip in strips_in(it.strips)}
            if active and active.action and active.action not in in_tracks:
                found.append((active.action.name, active))
            self._sources[owner] = [*found, *self._spare_sources(owner)]
        return self._sources[owner]

    def sources_of(self, owner: bpy.types.ID) -> list[Source]:
        return [it for _, it in self.named_sources(owner)]

    def takes_part(self, owner: bpy.types.ID, clips: dict[str, Clip]) -> bool:
        """Whether what a rig follows has animations, and not just a motion in the scene."""
        return any(map(_is_named, _tracks_of(owner))) or any(
            name in clips or it.keys_a_custom_property() or not _plays(owner, it)
            for name, it in self.named_sources(owner)
        )

    def clips_of(
        self, owners: Iterable[bpy.types.ID], armatures: Sequence[bpy.types.Object] = ()
    ) -> dict[str, Clip]:
        """By name. What several owners have under one name is one clip.

        `armatures` are one model's. A spare action is for one of them, even if their bones' names
        are alike.
        """
        rivals = {it.source: it for it in self._spares[None]} if len(armatures) > 1 else {}
        clips: dict[str, Clip] = {}
        for owner in owners:
            for name, source in self.named_sources(owner):
                is_rival = source in rivals and owner in armatures
                if is_rival and max(armatures, key=rivals[source].fit) != owner:
                    continue
                if source.curves():
                    free, number = name, 0
                    while owner in clips.setdefault(free, {}):
                        free = f"{name}.{(number := number + 1):03}"
                    clips[free][owner] = source
        return dict(sorted(clips.items()))


def join_takes(clips: dict[str, Clip], armatures: Sequence[bpy.types.Object]) -> dict[str, Clip]:
    """Blender's FBX importer splits a take into an action for each owner, called "owner|take".

    These become one clip again, which keeps the name of the armature's action.
    """
    takes: dict[str, dict[str, bpy.types.ID]] = defaultdict(dict)
    for name, clip in clips.items():
        for owner in (it for it in clip if name.startswith(f"{it.name}|")):
            takes[name.removeprefix(owner.name)][name] = owner
    joined = dict(clips)
    for owners in takes.values():
        _, first = min((owner not in armatures, name) for name, owner in owners.items())
        whole = {owner: it for name in owners for owner, it in joined.pop(name, {}).items()}
        # Shape keys with the same names fit each other's actions too.
        joined[first] = whole | {owner: clips[name][owner] for name, owner in owners.items()}
    return dict(sorted(joined.items()))
