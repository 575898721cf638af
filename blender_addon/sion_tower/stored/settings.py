"""What a .blend file remembers of its level."""

from types import SimpleNamespace
from typing import Any, get_args

import bpy
from bpy.app.handlers import persistent
from bpy.props import (
    BoolProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ..core import native, records
from ..core.naming import has_single
from ..core.records import Info, Options
from ..host import compat
from . import level_file, migration

DIALECTS = (
    ("SION_TOWER", "Sion Tower", "A level for the game, checked against its rules", 0),
    ("OGRE", "Ogre DotScene 1.1", "A scene with its hierarchy, for Ogre's own loader", 1),
)
SCENE_TARGETS: dict[str, records.TargetName] = {"SION_TOWER": "level", "OGRE": "ogre_scene"}
SCOPES = (
    ("SCENE", "Whole Scene", "Everything that renders, and every marker", 0),
    ("SELECTION", "Selection", "Only the selected objects", 1),
    ("COLLECTION", "Collection", "Only one collection, by default the active one", 2),
)
LIGHTINGS = (
    ("AUTO", "Automatic", "Classic for files from before Blender 2.80, else as in Blender", 0),
    ("BLENDER", "As in Blender", "Match what Blender shows in the Standard view", 1),
    ("CLASSIC", "Classic", "Convert lights and colours as the game's own levels were", 2),
)
BAKED_LIGHTS = (
    ("NONE", "None", "The game lights the corners of faces, and casts hard shadows", 0),
    ("DRAFT", "Draft", "Bake Blender's light coarsely, in a few seconds", 1),
    ("FINAL", "Final", "Bake Blender's light with its soft shadows and bounce", 2),
)
PLAYERS = (
    ("STAND", "Stands and Casts", "Stays at the start, and casts Fire at the nearest enemy", 0),
    ("KITE", "Keeps Its Distance", "Runs, picks spells and lets its mana refill", 1),
    ("IDLE", "Does Nothing", "Never moves, casts or dies", 2),
)


def _changed(settings: Any, context: bpy.types.Context) -> None:
    if isinstance(settings, LevelSettings):
        settings.id_data.update_tag()  # which the live check hears of


def detail_levels() -> Any:
    return IntProperty(
        name="Levels of Detail",
        description="How many simpler versions of each mesh to add, for when it is far away",
        min=0,
        max=8,
    )


class ExportProperties:
    """The export dialog and the scene have the same ones."""

    level_name: StringProperty(
        name="Name",
        description="Shown in the level menu. Leave it empty to keep the info file's",
        update=_changed,
    )
    level_description: StringProperty(
        name="Description",
        description="Shown in the level menu; \\n breaks the line",
        update=_changed,
    )
    song: StringProperty(
        name="Song",
        description="An .ogg file in the game's music folder",
        search=lambda self, context, text: words(context.scene, "song"),
        update=_changed,
    )
    lighting: EnumProperty(name="Lighting", items=LIGHTINGS)
    baked_light: EnumProperty(name="Baked Light", items=BAKED_LIGHTS, update=_changed)
    detail_levels: detail_levels()  # type: ignore[valid-type]
    dialect: EnumProperty(name="Dialect", items=DIALECTS)
    scope: EnumProperty(name="Include", items=SCOPES)
    collection: StringProperty(name="Collection")
    use_icon: BoolProperty(
        name="Render Icon", description="Render the level's icon from the scene's camera"
    )


DIALOG_FIELDS = tuple(ExportProperties.__annotations__)
# These belong to the level, so scripts get them too.
LEVEL_FIELDS = (
    "level_name",
    "level_description",
    "song",
    "lighting",
    "baked_light",
    "detail_levels",
)


def _pointed_elsewhere(settings: bpy.types.PropertyGroup, context: bpy.types.Context) -> None:
    migration.note_new_level_file(settings)
    _changed(settings, context)


class LevelSettings(bpy.types.PropertyGroup, ExportProperties):
    filepath: StringProperty(
        name="Level File",
        description="The game's media/levels/<id>_scene.xml",
        subtype="FILE_PATH",
        options=compat.RELATIVE_PATH_OPTIONS,
        update=_pointed_elsewhere,
    )
    # For level_file.py: the Level File's folder while the file is being saved, and what it was.
    anchor: PointerProperty(type=bpy.types.Text)
    anchored: StringProperty()
    # For stamps.py, migration.py and exporting/ownership.py.
    stamps: StringProperty()
    past: EnumProperty(items=[(it, "", "") for it in get_args(records.Past)], default="named")
    imported_name: StringProperty()
    imported_description: StringProperty()
    # For catalog_undo.py.
    catalog_edits: StringProperty()
    is_live: BoolProperty(
        name="Live Check",
        description="Check the level shortly after each edit",
        default=True,
        update=_changed,
    )
    player: EnumProperty(name="Player", items=PLAYERS)
    reach: FloatProperty(
        name="Range",
        description="The player casts at enemies this near, in metres",
        default=8,
        min=0,
    )
    block_size: FloatProperty(
        name="Block Size", description="Of new chunks, in metres", default=2, min=0.1, max=100
    )
    tiles: PointerProperty(
        name="Tiles",
        description="Meshes named by mask, such as LR0U0F, in place of the built-in tiles",
        type=bpy.types.Collection,
    )
    shows_overlay: BoolProperty(
        name="Overlay",
        description="Draw colliders where the game puts them, the navmesh and the spawn times",
        default=True,
    )


# An undo or a save gives the open file this Blender's version, so its own is kept here.
_opened = SimpleNamespace(was_old=False)


def _is_old_file() -> bool:
    return tuple(bpy.data.version) < (2, 80)


def has_classic_lighting(lighting: str) -> bool:
    return lighting == "CLASSIC" or (lighting == "AUTO" and (_opened.was_old or _is_old_file()))


@persistent
def _note_age(*unused: object) -> None:
    _opened.was_old = _is_old_file()


@persistent
def _keep_classic_lighting(*unused: object) -> None:
    """The file that is about to be saved will not be an old one."""
    for scene in bpy.data.scenes:
        if not scene.library and has_classic_lighting(scene.sion_tower.lighting):
            scene.sion_tower.lighting = "CLASSIC"


def is_level(scene: bpy.types.Scene) -> bool:
    """Files that have nothing to do with the game pay nothing."""
    return bool(scene.sion_tower.filepath) or has_single(scene.objects.keys())


def options(source: Any, path: str | None) -> Options:
    """From the scene's settings, or the export operator's."""
    return Options(
        path,
        has_classic_lighting=has_classic_lighting(source.lighting),
        info=Info(source.level_name, source.level_description, source.song),
        detail_levels=source.detail_levels,
    )


def words(scene: bpy.types.Scene, kind: str) -> list[str]:
    """What to offer in a list. A broken config is reported by the live check, not here."""
    try:
        return list(getattr(native.vocabulary(level_file.path_of(scene)), kind, ()))
    except RuntimeError:
        return []


CLASSES = (LevelSettings,)
HANDLERS = (
    (bpy.app.handlers.load_post, _note_age),
    (bpy.app.handlers.save_pre, _keep_classic_lighting),
)
PROPERTIES = ((bpy.types.Scene, "sion_tower", PointerProperty(type=LevelSettings)),)
