"""An object's role, kind and time as fields. Each reads and writes the name, the one truth."""

from contextlib import suppress
from typing import get_args

import bpy
from bpy.app.handlers import persistent
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from ..core import native
from ..core.naming import parse_name
from ..core.records import Role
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


def free_name(role: Role, subject: str = "", seconds: int = 0) -> str:
    return native.free_name(role, subject, seconds, bpy.data.objects.keys())


def rename(obj: bpy.types.Object, role: Role, subject: str = "", seconds: int = 0) -> None:
    taken = [name for name in bpy.data.objects.keys() if name != obj.name]  # noqa: SIM118
    obj.name = native.free_name(role, subject, seconds, taken)


def seconds_of(obj: bpy.types.Object) -> int:
    return int(min(parse_name(obj.name).seconds or 0, 2**31 - 1))


def default_subject(obj: bpy.types.Object | None, role: str) -> str:
    if role in ("body", "prop") and obj:
        return str(obj.data.name if obj.data else "Empty")
    known = settings.words(bpy.context.scene, role)
    return "flame" if "flame" in known else next(iter(known), "")


def _set_role(fields: bpy.types.PropertyGroup, number: int) -> None:
    obj, role = fields.id_data, ROLES[number]
    if role == parse_name(obj.name).role:
        return
    # A role that another object holds stays with that object.
    with suppress(RuntimeError):
        rename(obj, role, default_subject(obj, role), DEFAULT_SECONDS)
        # A type that was picked for the designer is no slip, so its body may be made.
        fields.own_body = parse_name(obj.name).subject if role == "body" else ""


def _set_subject(fields: bpy.types.PropertyGroup, subject: str) -> None:
    with suppress(RuntimeError):
        rename(fields.id_data, fields.role, subject, fields.seconds)


def _set_seconds(fields: bpy.types.PropertyGroup, seconds: int) -> None:
    rename(fields.id_data, fields.role, fields.subject, seconds)


class ObjectSettings(bpy.types.PropertyGroup):
    role: EnumProperty(
        name="Role",
        items=ROLE_ITEMS,
        get=lambda self: ROLES.index(parse_name(self.id_data.name).role),
        set=_set_role,
    )
    subject: StringProperty(
        name="Kind",
        get=lambda self: parse_name(self.id_data.name).subject,
        set=_set_subject,
        search=lambda self, context, text: settings.words(context.scene, self.role),
    )
    seconds: IntProperty(
        name="Seconds",
        description="When it appears",
        min=0,
        get=lambda self: seconds_of(self.id_data),
        set=_set_seconds,
    )
    # While the object is of this type, an export adds its body to a catalog that lacks it.
    own_body: StringProperty()
    fit_method: EnumProperty(name="Shape", items=FIT_ITEMS)
    has_boxes: BoolProperty()
    is_collider: BoolProperty()
    # Imported: it has the mesh of a chunk, but not the blocks.
    was_chunk: BoolProperty()
    # Imported: an empty that stands for a mesh which could not be read.
    mesh_file: StringProperty()


@persistent
def _mend_copies(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Blender calls a copy of enemy.golem.20 enemy.golem.001. A new copy is where its source is."""
    for update in depsgraph.updates:
        copy = update.id.original
        if (
            not isinstance(copy, bpy.types.Object)
            or not parse_name(copy.name).has_suffix_for_time
            or not copy.select_get()
        ):
            continue
        for source in scene.objects:
            name = parse_name(source.name)
            is_twin = (
                source.name.rpartition(".")[0] == copy.name.rpartition(".")[0]
                and source.location == copy.location
            )
            if is_twin and not name.has_suffix_for_time and not copy.library:
                rename(copy, "enemy", name.subject, seconds_of(source))
                break


CLASSES = (ObjectSettings,)
HANDLERS = ((bpy.app.handlers.depsgraph_update_post, _mend_copies),)


def register() -> None:
    bpy.types.Object.sion_tower = PointerProperty(type=ObjectSettings)


def unregister() -> None:
    del bpy.types.Object.sion_tower
