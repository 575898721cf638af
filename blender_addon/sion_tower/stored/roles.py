"""An object's role, kind and time as fields. Each reads and writes the name, the one truth."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, get_args

import bpy
from bpy.app.handlers import persistent
from bpy.app.translations import pgettext_iface as translate
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from ..core import native
from ..core.naming import SINGLE_ROLES, holder, parse_name
from ..core.records import Role, WantedName
from . import settings

ROLES: tuple[Role, ...] = get_args(Role)
_ROLE_LABELS: dict[Role, tuple[str, str, str]] = {
    "prop": ("Prop", "Drawn, but not solid", "MESH_MONKEY"),
    "body": (
        "Solid Body",
        "A floor, or an obstacle that stops the player where it is drawn",
        "MESH_CUBE",
    ),
    "enemy": ("Enemy", "Where and when an enemy appears", "GHOST_ENABLED"),
    "player": ("Player", "Where the player starts", "USER"),
    "navMesh": ("Navmesh", "Where enemies can walk", "MESH_GRID"),
    "particle": ("Particle", "A particle system", "PARTICLES"),
    "relic": ("Relic", "What the player defends", "SOLO_ON"),
}
ROLE_ITEMS = tuple((it, *_ROLE_LABELS[it], number) for number, it in enumerate(ROLES))
FIT_ITEMS = (
    ("BEST", "Best Fit", "The smallest shape that the game keeps on the mesh", 0),
    ("PLANE", "Plane", "A floor, which stops nothing", 1),
    ("BOX", "Box", "Along the object's axes", 2),
    ("ORIENTED", "Oriented Box", "Turned to fit tightly", 3),
    ("SPHERE", "Sphere", "About the middle of the mesh", 4),
)
DEFAULT_SECONDS = 10


def find(scene: bpy.types.Scene, role: Role) -> bpy.types.Object | None:
    """A scene's player, relic or navmesh, whatever number Blender has given it."""
    name = holder(scene.objects.keys(), role)
    return scene.objects[name] if name else None


def _require_vacant(
    scenes: Iterable[bpy.types.Scene], role: Role, obj: bpy.types.Object | None = None
) -> None:
    if role in SINGLE_ROLES and any(find(it, role) not in (None, obj) for it in scenes):
        raise RuntimeError(translate("the level already has its {role}").format(role=role))


def free_name(role: Role, subject: str = "", seconds: int = 0) -> str:
    """For a new object of the present scene. Fails if that may have one of this role, and has."""
    _require_vacant([bpy.context.scene], role)
    return native.free_names([WantedName(role, subject, seconds)], bpy.data.objects.keys())[0]


def _is_named(obj: bpy.types.Object, name: WantedName) -> bool:
    return name == wish_of(obj) and not parse_name(obj.name).has_suffix_for_time


def rename_all(wanted: Mapping[bpy.types.Object, WantedName]) -> None:
    """For roles that a level may have many of. An object that is so named keeps its name."""
    changing = {obj: name for obj, name in wanted.items() if not _is_named(obj, name)}
    names = native.free_names(list(changing.values()), bpy.data.objects.keys())
    for obj, name in zip(changing, names, strict=True):
        obj.name = name


def wish_of(obj: bpy.types.Object) -> WantedName:
    name = parse_name(obj.name)
    return WantedName(name.role, name.subject, seconds_of(obj))


def _give_names(wanted: Mapping[bpy.types.Object, WantedName]) -> None:
    taken = bpy.data.objects.keys()
    # One alone may take its own name again. Of several, one might take another's too early.
    if len(wanted) == 1:
        own = next(iter(wanted)).name
        taken = [name for name in taken if name != own]
    for obj, name in zip(wanted, native.free_names(list(wanted.values()), taken), strict=True):
        obj.name = name


def rename(obj: bpy.types.Object, role: Role, subject: str = "", seconds: int = 0) -> None:
    if role in SINGLE_ROLES:
        _require_vacant(obj.users_scene, role, obj)
    _give_names({obj: WantedName(role, subject, seconds)})


def keep_node_names(names: Mapping[bpy.types.Object, str]) -> None:
    """An object that could not have its node's name is exported under it, until it is renamed."""
    others = {obj: name for obj, name in names.items() if obj.name != name}
    wanted = {}
    for obj, name in others.items():
        meant, said = parse_name(name), parse_name(obj.name)
        # Blender's number may have replaced a time, or made a role of a prop.
        if (meant.role, meant.subject, meant.seconds) != (said.role, said.subject, said.seconds):
            wish = WantedName(meant.role, meant.subject or "prop", _whole_seconds(meant.seconds))
            with suppress(RuntimeError):  # no name can say it
                native.free_names([wish], [])
                wanted[obj] = wish
    if wanted:
        _give_names(wanted)
    for obj, name in others.items():
        obj.sion_tower.node_name, obj.sion_tower.node_name_of = name, obj.name


def node_name(obj: bpy.types.Object) -> str | None:
    """None for an object that is exported under its own name."""
    fields = obj.sion_tower
    return str(fields.node_name) if fields.node_name_of == obj.name else None


def _whole_seconds(seconds: float | None) -> int:
    return int(min(seconds or 0, 2**31 - 1))


def seconds_of(obj: bpy.types.Object) -> int:
    return _whole_seconds(parse_name(obj.name).seconds)


def _default_subject(obj: bpy.types.Object, role: str) -> str:
    if role in ("body", "prop"):
        return str(obj.data.name if obj.data else "Empty")
    known = settings.words(bpy.context.scene, role)
    return "flame" if "flame" in known else next(iter(known), "")


def _set_role(fields: bpy.types.PropertyGroup, number: int) -> None:
    obj, role = fields.id_data, ROLES[number]
    if role == parse_name(obj.name).role:
        return
    # A role that another object holds stays with that object.
    with suppress(RuntimeError):
        rename(obj, role, _default_subject(obj, role), DEFAULT_SECONDS)
        # A type that was picked for the designer is no slip, and no wish to share one.
        fields.own_body = fields.own_type = parse_name(obj.name).subject if role == "body" else ""


def _set_subject(fields: bpy.types.PropertyGroup, subject: str) -> None:
    with suppress(RuntimeError):
        rename(fields.id_data, fields.role, subject, fields.seconds)
        fields.own_type = ""  # whoever names a type means the shared one, if there is one


def _set_seconds(fields: bpy.types.PropertyGroup, seconds: int) -> None:
    rename(fields.id_data, fields.role, fields.subject, seconds)


def _change_selection(fields: bpy.types.PropertyGroup, **change: Any) -> None:
    """Of the selected objects, those with this one's role."""
    chosen = dict.fromkeys([fields.id_data, *bpy.context.view_layer.objects.selected])
    wishes = {obj: wish_of(obj) for obj in chosen if not obj.library}
    with suppress(RuntimeError):
        wishes = {
            obj: it._replace(**change) for obj, it in wishes.items() if it.role == fields.role
        }
        rename_all(wishes)
        for obj in wishes if "subject" in change else ():
            obj.sion_tower.own_type = ""


def _subject_field(change: Callable[[Any, str], None]) -> Any:
    return StringProperty(
        name="Kind",
        get=lambda self: parse_name(self.id_data.name).subject,
        set=change,
        search=lambda self, context, text: settings.words(context.scene, self.role),
    )


def _seconds_field(change: Callable[[Any, int], None]) -> Any:
    return IntProperty(
        name="Seconds",
        description="When it appears",
        min=0,
        get=lambda self: seconds_of(self.id_data),
        set=change,
    )


class ObjectSettings(bpy.types.PropertyGroup):
    role: EnumProperty(
        name="Role",
        items=ROLE_ITEMS,
        get=lambda self: ROLES.index(parse_name(self.id_data.name).role),
        set=_set_role,
    )
    subject: _subject_field(_set_subject)
    seconds: _seconds_field(_set_seconds)
    # The sidebar's.
    selection_subject: _subject_field(lambda self, it: _change_selection(self, subject=it))
    selection_seconds: _seconds_field(lambda self, it: _change_selection(self, seconds=it))
    # While the object is of this type, it gets one of the level's own if the catalog lacks it.
    own_body: StringProperty()
    # While it is of this type too, it gets one even if the catalog has someone else's of the name.
    own_type: StringProperty()
    fit_method: EnumProperty(name="Shape", items=FIT_ITEMS)
    has_boxes: BoolProperty()
    is_collider: BoolProperty()
    # Imported: it has the mesh of a chunk, but not the blocks.
    was_chunk: BoolProperty()
    # Imported: an empty that stands for a mesh which could not be read.
    mesh_file: StringProperty()
    # See keep_node_names: the node's name, and the object's own at the time.
    node_name: StringProperty()
    node_name_of: StringProperty()


def _spot(obj: bpy.types.Object) -> tuple[object, ...]:
    return (obj.name.rpartition(".")[0], *obj.location)


def _may_be_enemies(objects: Iterable[bpy.types.ID]) -> list[bpy.types.ID]:
    return [it for it in objects if "enemy" in it.name]


def _timed_enemies(objects: Iterable[bpy.types.Object]) -> dict[object, list[bpy.types.Object]]:
    found: dict[object, list[bpy.types.Object]] = {}
    for obj in _may_be_enemies(objects):
        name = parse_name(obj.name)
        if name.role == "enemy" and not name.has_suffix_for_time:
            found.setdefault(_spot(obj), []).append(obj)
    return found


def _has_lost_its_time(obj: bpy.types.Object) -> bool:
    return parse_name(obj.name).has_suffix_for_time and not obj.library and not node_name(obj)


def mend_scene_copy(scene: bpy.types.Scene) -> None:
    """Gives the enemies of a full copy their times back. No handler hears of such a copy."""
    enemies = _may_be_enemies(scene.objects.values()) if len(bpy.data.scenes) > 1 else []
    copies = list(filter(_has_lost_its_time, enemies))
    if not copies:
        return
    own = set(scene.objects)
    others = [
        _timed_enemies(it for it in each.objects if it not in own) for each in bpy.data.scenes
    ]
    spots: Counter[object] = Counter(map(_spot, copies))
    sources = max(others, key=lambda found: sum(spots[it] for it in found))
    # Several enemies may share a spot, so each gives its time once.
    keep_node_names({it: twins.pop(0).name for it in copies if (twins := sources.get(_spot(it)))})


@persistent
def _mend_copies(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Blender calls a copy of enemy.golem.20 enemy.golem.001. A new copy is where its source is."""
    copies = [
        copy
        for copy in _may_be_enemies(update.id.original for update in depsgraph.updates)
        if isinstance(copy, bpy.types.Object) and _has_lost_its_time(copy) and copy.select_get()
    ]
    if copies:
        sources = _timed_enemies(scene.objects)
        rename_all({it: wish_of(twins[0]) for it in copies if (twins := sources.get(_spot(it)))})


CLASSES = (ObjectSettings,)
HANDLERS = ((bpy.app.handlers.depsgraph_update_post, _mend_copies),)
PROPERTIES = ((bpy.types.Object, "sion_tower", PointerProperty(type=ObjectSettings)),)
