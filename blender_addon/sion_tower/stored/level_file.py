"""Where a scene's level is: the same file in any clone, and wherever the .blend file is saved."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import lru_cache

import bpy
from bpy.app.handlers import persistent
from bpy.app.translations import pgettext_iface as translate
from bpy.props import PointerProperty, StringProperty

from ..core import native, versions
from ..core.records import Blend, Note, RenamedLevel
from ..host import paths
from . import migration, stamps

SCENE_SUFFIX = "_scene.xml"


def proper_path(path: str, ending: str = SCENE_SUFFIX) -> str:
    """Gives a typed scene file's name its target's ending. Only a level cannot be any .xml file."""
    others = () if ending == SCENE_SUFFIX else (".xml",)
    if not path or path.endswith((ending, *others, "/", "\\")):
        return path
    return path.removesuffix(".xml").removesuffix(".scene").removesuffix("_scene") + ending


def own_name(path: str, ending: str) -> str:
    """The same, but only a level gets the name of a level."""
    return proper_path(path if ending == SCENE_SUFFIX else path.removesuffix(SCENE_SUFFIX), ending)


def _as_blender_takes_it(path: str) -> str:
    is_whole = os.path.isabs(path) or paths.is_foreign(path)
    return path if path.startswith("//") or is_whole else "//" + path


def _typed(scene: bpy.types.Scene) -> str:
    level = scene.sion_tower
    if not level.anchor or level.anchored != level.filepath:
        return str(level.filepath)
    name = bpy.path.basename(level.filepath.replace("\\", "/"))
    moved = os.path.join(level.anchor.filepath, name)
    # Blender turns an anchor's slashes on loading, which makes a Windows share look relative.
    is_unmoved = moved.replace("\\", "/") == level.filepath.replace("\\", "/")
    return str(level.filepath if is_unmoved else moved)


def _named(scene: bpy.types.Scene) -> str | None:
    typed = proper_path(_typed(scene))
    if not typed:
        return None
    typed = _as_blender_takes_it(typed)
    if typed.startswith("//") and not bpy.data.filepath:
        raise RuntimeError(
            translate(
                'the Level File "{path}" starts from the folder of the .blend file: save that '
                "first, or give the whole path"
            ).format(path=scene.sion_tower.filepath)
        )
    return paths.resolve(typed, scene.library)


def _names(scene: bpy.types.Scene, path: str) -> bool:
    with suppress(RuntimeError):
        own = _named(scene)
        return own is not None and paths.is_same(own, path)
    return False


@lru_cache(maxsize=16)
def _search(path: str, blend: Blend, was_there: bool, others: str, state: object) -> RenamedLevel:
    with suppress(RuntimeError):  # whoever reads the folder reports that
        return native.find_renamed(path, blend, was_there, others.split("/"))
    return RenamedLevel()


def _fate(scene: bpy.types.Scene, path: str) -> RenamedLevel:
    blend, seen = stamps.identity(scene, path, scene.sion_tower.past), scene.sion_tower_seen
    was_there = seen.file == os.path.basename(path)
    beside = versions.of_folder(os.path.dirname(path))
    return _search(path, blend, was_there, seen.neighbours, beside)


def find_renamed(scene: bpy.types.Scene, path: str) -> RenamedLevel | None:
    """Where this scene's level has gone from that path, which another level may have taken."""
    found = _fate(scene, path)
    return found if found.path else None


def _is_settled_at(scene: bpy.types.Scene, path: str) -> bool:
    if scene.sion_tower_seen.file != os.path.basename(path) or not _names(scene, path):
        return False
    fate = _fate(scene, path)
    return not fate.path and not fate.is_ousted


def _renamed(scene: bpy.types.Scene, path: str | None) -> RenamedLevel | None:
    found = find_renamed(scene, path) if path and path.endswith(SCENE_SUFFIX) else None
    if found is None:
        return None
    # Whoever knows of the new name, and types the old one, means a new level.
    is_known = scene.sion_tower_seen.file == os.path.basename(found.path) or any(
        _is_settled_at(it, found.path) for it in bpy.data.scenes
    )
    return None if is_known else found


def path_of(scene: bpy.types.Scene) -> str | None:
    """It follows a level that `stvalidate level rename` has given another id."""
    path = _named(scene)
    renamed = _renamed(scene, path)
    return os.path.normpath(renamed.path) if renamed else path


def usable_path(scene: bpy.types.Scene) -> str | None:
    """A Level File that cannot be used is for the live check to report."""
    with suppress(RuntimeError):
        return path_of(scene)
    return None


def is_at(scene: bpy.types.Scene, path: str) -> bool:
    own = usable_path(scene)
    return own is not None and paths.is_same(own, path)


def scene_of(path: str, likeliest: bpy.types.Scene) -> bpy.types.Scene | None:
    """A copy of a scene has the same Level File, but the level stays with the original."""

    def claim(scene: bpy.types.Scene) -> tuple[bool, ...]:
        seen = scene.sion_tower_seen
        knows_it = seen.file == os.path.basename(path)
        return (knows_it, knows_it and seen.scene == scene.name, scene == likeliest)

    return max((it for it in bpy.data.scenes if _names(it, path)), key=claim, default=None)


def folder_notes(path: str | None) -> list[Note]:
    if path is None or os.path.isdir(folder := os.path.dirname(path)):
        return []
    return [
        Note(
            translate(
                "the folder {folder} does not exist yet, so it has none of the game's files"
            ).format(folder=folder)
        )
    ]


def _note_seen(scene: bpy.types.Scene, path: str) -> None:
    seen = scene.sion_tower_seen
    seen.file = os.path.basename(path)
    seen.neighbours = "/".join(native.level_signatures(path).levels)


def _disown_others(path: str, owners: Container[bpy.types.Scene]) -> None:
    for other in _scenes_with_one():
        if other not in owners and _names(other, path):
            other.sion_tower_seen.scene = ""


def remember(scene: bpy.types.Scene, path: str) -> None:
    if not _names(scene, path):
        # By its key, or Blender would evaluate every object again.
        scene.sion_tower["filepath"] = paths.portable(os.path.abspath(path))
        migration.note_new_level_file(scene.sion_tower)
    if not os.path.exists(path):
        return
    _disown_others(path, {scene})
    scene.sion_tower_seen.scene = scene.name
    _note_seen(scene, os.path.abspath(path))


def _rename_all(names: dict[bpy.types.ID, str]) -> None:
    """In two steps, since one may want the name that another is leaving."""
    for number, block in enumerate(names):
        block.name = f".Sion Tower {number}"
    for block, name in names.items():
        block.name = name


def _follow_assets(renames: dict[bpy.types.Scene, RenamedLevel]) -> None:
    """What an import has made is named after the level's files, and reads its textures."""
    moved = {os.path.realpath(old): new for it in renames.values() for old, new in it.files}
    files = {os.path.basename(old): os.path.basename(new) for old, new in moved.items()}
    names: dict[bpy.types.ID, str] = {}
    for image in bpy.data.images:
        source = os.path.realpath(paths.absolute(image.filepath))
        if source in moved and not image.library:
            image.filepath_raw = paths.portable(moved[source])
            names[image] = files.get(image.name, image.name)
    for old, new in (pair for it in renames.values() for pair in it.materials):
        if material := bpy.data.materials.get((old, None)):
            names[material] = new
    for obj in {obj for scene in renames for obj in scene.objects}:
        if not obj.library and (file := obj.sion_tower.mesh_file):
            navmesh = files.get(file + ".xml", "").removesuffix(".xml")
            obj.sion_tower.mesh_file = files.get(file) or navmesh or file
        if obj.type == "MESH" and not obj.data.library and obj.data.name + ".mesh" in files:
            names[obj.data] = files[obj.data.name + ".mesh"].removesuffix(".mesh")
    _rename_all(names)


def follow(renames: dict[bpy.types.Scene, RenamedLevel]) -> None:
    """All at once, since two levels may have swapped their ids."""
    for scene, renamed in renames.items():
        migration.respell_level_file(scene.sion_tower, paths.portable(renamed.path))
        _disown_others(renamed.path, renames)
        _note_seen(scene, renamed.path)
        if renamed.old_stamp in stamps.of(scene):
            stamps.keep(scene, renamed.new_stamp)
    _follow_assets(renames)


@persistent
def catch_up(*unused: object) -> None:
    """With the renames that were made outside this .blend file, or undone."""
    renames = {}
    for scene in _scenes_with_one():
        with suppress(RuntimeError):  # which whoever needs the path reports
            if renamed := _renamed(scene, _named(scene)):
                renames[scene] = renamed
    if renames:
        follow(renames)


def _scenes_with_one() -> Iterator[bpy.types.Scene]:
    return (it for it in bpy.data.scenes if it.sion_tower.filepath and not it.library)


@persistent
def _take_up_anchors(*unused: object) -> None:
    for scene in _scenes_with_one():
        level = scene.sion_tower
        if level.anchor:
            migration.respell_level_file(level, _typed(scene))
            bpy.data.texts.remove(level.anchor)


@persistent
def _drop_anchors(*unused: object) -> None:
    """Saving adjusts only Blender's own paths to the new place, so a text carries ours along."""
    _take_up_anchors()
    for scene in _scenes_with_one():
        level = scene.sion_tower
        typed = paths.with_slashes(_as_blender_takes_it(level.filepath))
        if paths.is_foreign(typed):
            continue
        folder = typed.removesuffix(bpy.path.basename(typed))
        level.anchor, level.anchored = bpy.data.texts.new(".Sion Tower Level File"), level.filepath
        level.anchor.filepath = folder if folder.startswith("//") else paths.portable(folder)


class SeenLevel(bpy.types.PropertyGroup):
    """The scene file that a scene last exported or imported, and how things were at the time."""

    file: StringProperty()
    scene: StringProperty()
    neighbours: StringProperty()


CLASSES = (SeenLevel,)
HANDLERS = (
    (bpy.app.handlers.save_pre, _drop_anchors),
    (bpy.app.handlers.save_post, _take_up_anchors),
    (bpy.app.handlers.load_post, _take_up_anchors),
    (bpy.app.handlers.load_post, catch_up),
)
PROPERTIES = ((bpy.types.Scene, "sion_tower_seen", PointerProperty(type=SeenLevel)),)
