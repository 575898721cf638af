"""A scene as flat records, in Blender's axes and units. bridge/take_model.c reads them in order."""

from array import array
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

Numbers = Sequence[float]
if TYPE_CHECKING:
    Array = array[Any]
else:
    Array = array


def triples(values: Array) -> list[tuple[float, float, float]]:
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))


class Image(NamedTuple):
    name: str
    source: str
    is_held: bool
    is_copied: bool
    ending: str
    packed: bytes = b""
    width: int = 0
    height: int = 0
    pixels: Array | None = None
    is_linear: bool = False


class Material(NamedTuple):
    name: str
    diffuse: Numbers
    specular: Numbers
    emissive: Numbers
    roughness: float
    is_two_sided: bool
    is_blended: bool = False
    is_clipped: bool = False
    uses_vertex_colours: bool = False
    is_texture_clamped: bool = False
    image: int | None = None
    uv_transform: Numbers = (1, 0, 0, 0, 1, 0)
    problem: str | None = None


class Mesh(NamedTuple):
    name: str
    positions: Array
    corner_vertices: Array
    triangle_corners: Array
    corner_normals: Array | None = None
    corner_uvs: Array | None = None
    colours_are_on_vertices: bool = False
    colours: Array | None = None
    triangle_slots: Array | None = None
    slot_materials: Sequence[int | None] = ()
    is_imported: bool = False


LIGHT_TYPES = ("POINT", "SUN", "SPOT")


class Light(NamedTuple):
    type: int
    colour: Numbers
    power: float
    specular: float
    reach: float
    cone: float
    blend: float


class Camera(NamedTuple):
    is_orthographic: bool
    half_height: float
    aspect: float
    near: float
    far: float


class Kind(IntEnum):
    EMPTY = 0
    MESH = 1
    LIGHT = 2
    CAMERA = 3
    INSTANCER = 4


FIT_METHODS = ("BEST", "PLANE", "BOX", "ORIENTED", "SPHERE")


class Chunk(NamedTuple):
    origin: Sequence[int]
    size: Sequence[int]
    cells: bytes


class Body(NamedTuple):
    method: int = 0
    boxes: Sequence[Sequence[Numbers]] = ()
    is_chunk: bool = False


class Object(NamedTuple):
    name: str
    owner: str | None
    world: Sequence[Numbers]
    kind: Kind
    data: int = 0
    parent: int | None = None
    properties: Sequence[tuple[str, str, str]] = ()
    body: Body | None = None
    mesh_file: str | None = None


class Model(NamedTuple):
    images: list[Image]
    materials: list[Material]
    meshes: list[Mesh]
    lights: list[Light]
    cameras: list[Camera]
    objects: list[Object]
    world_colour: Numbers
    ambient: Numbers | None
    metres_per_unit: float


class BakeRecipe(NamedTuple):
    agent_radius: float
    agent_height: float
    cell_size: float
    sources: str = ""


class Past(IntEnum):
    NONE = 0
    ANY = 1
    NAMED = 2


class Blend(NamedTuple):
    name: str = ""
    place: str = ""
    stamps: Sequence[str] = ()
    past: int = Past.NONE
    imported_name: str = ""
    imported_description: str = ""
    files: Sequence[str] = ()
    images: Sequence[Image] = ()


class Options(NamedTuple):
    path: str | None
    is_ogre_dialect: bool = False
    has_classic_lighting: bool = False
    allows_errors: bool = False
    name: str = ""
    description: str = ""
    song: str = ""
    icon: Image | None = None
    bake: BakeRecipe | None = None
    blend: Blend = Blend()
    overwrites: bool = False


class Note(NamedTuple):
    """Something that was left out or changed on the way."""

    text: str
    object: str | None = None
