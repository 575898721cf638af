"""What a .blend file remembers of the exports that are its own. ledger/ownership.h judges it."""

import os
from contextlib import suppress

import bpy
from bpy.app.handlers import persistent
from bpy.app.translations import pgettext_iface as translate

from ..core import native
from ..core.records import Blend, Info
from ..gather.meshes import reading
from ..stored import level_file, migration, settings, stamps


def _identity(scene: bpy.types.Scene, path: str) -> Blend:
    past = migration.past_of(scene.sion_tower, level_file.is_at(scene, path))
    return stamps.identity(scene, path, past)


def objection_to(scene: bpy.types.Scene, path: str) -> str | None:
    """What only the .blend file as a whole can know against writing this scene there."""
    file = os.path.basename(path)
    if os.path.exists(path):
        owner = level_file.scene_of(path, scene)
        if owner is None or owner == scene:
            return None
        said = translate('{file} is the level of another scene, called "{scene}"')
        return str(said.format(file=file, scene=owner.name))
    renamed = None if level_file.is_at(scene, path) else level_file.find_renamed(scene, path)
    if renamed is None:
        return None
    said = translate("{file} has been renamed to {new}")
    return str(said.format(file=file, new=os.path.basename(renamed.path)))


def describe(scene: bpy.types.Scene, path: str) -> Blend:
    level_file.catch_up()
    return _identity(scene, path)._replace(
        imported=Info(scene.sion_tower.imported_name, scene.sion_tower.imported_description),
        files=bpy.utils.blend_paths(absolute=True, packed=True),
        images=[reading.describe_image(it) for it in bpy.data.images],
    )


@persistent
def _before_saving(*unused: object) -> None:
    """The file may be about to get another path, by which no manifest knows it."""
    for scene in bpy.data.scenes:
        stamps.store(scene)
        if scene.library or not settings.is_level(scene):
            continue
        if not bpy.data.filepath:
            migration.note_new_scene(scene.sion_tower)
        with suppress(RuntimeError):
            path = level_file.path_of(scene)
            if path and (stamp := native.own_stamp(path, _identity(scene, path))):
                stamps.keep(scene, stamp)


HANDLERS = ((bpy.app.handlers.save_pre, _before_saving), (bpy.app.handlers.load_pre, stamps.forget))
