"""What is handed to the extension, and what comes back.

`make records` writes this file from native/records/*.def, which explains each field.
"""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    Array = array[Any]
else:
    Array = array
Numbers = Sequence[float]
Kind = Literal["empty", "mesh", "light", "camera", "instancer"]
Past = Literal["none", "any", "named"]
Dialect = Literal["sion-tower", "ogre"]
NodeOperation = Literal["constant", "image", "image_alpha", "image_border", "vertex_colour", "vertex_alpha", "add", "subtract", "multiply", "divide", "mix", "above", "brightest", "to_screen", "to_linear"]
Role = Literal["prop", "body", "enemy", "player", "navMesh", "particle", "relic"]
LightType = Literal["point", "directional", "spotLight"]
FitMethod = Literal["best", "plane", "box", "oriented", "sphere"]
Player = Literal["idle", "stand", "kite"]
AlphaUse = Literal["opaque", "blended", "clipped"]
AddressMode = Literal["wrap", "clamp", "border", "mirror"]
TargetName = Literal["level", "ogre_scene", "model", "ogre_model"]


class Target(NamedTuple):
    ending: str = ""
    is_level: bool = False
    is_one_mesh: bool = False
    dialect: Dialect = "sion-tower"
    has_hierarchy: bool = False
    has_animation: bool = False
    has_maps: bool = False
    has_shadow_limits: bool = False
    has_shadowless_lights: bool = False
    has_reversed_beams: bool = False


class Maps(NamedTuple):
    normal_image: int | None = None
    gloss_image: int | None = None
    metallic: float = 0


class RigidBody(NamedTuple):
    shape: str = ""
    mass: float = 0
    friction: float = 0
    restitution: float = 0
    is_kinematic: bool = False


class Motion(NamedTuple):
    rig: int = 0
    bone: int = 0
    name: str = ""
    least_frames: float = 0


class RigBone(NamedTuple):
    name: str = ""
    parent: int | None = None
    rest: Sequence[Numbers] = ((0,) * 4,) * 4
    deforms: bool = False
    is_segment: bool = False


class RigClip(NamedTuple):
    name: str = ""
    frames_per_second: float = 0
    frames: Array = array("f")
    are_keys: Array = array("i")
    matrices: Array = array("f")
    values: Array = array("f")


class Rig(NamedTuple):
    bones: Sequence[RigBone] = ()
    channel_count: int = 0
    clips: Sequence[RigClip] = ()


class RigShape(NamedTuple):
    name: str = ""
    shape: Array = array("f")
    basis: Array = array("f")
    channel: int | None = None


class RigSkin(NamedTuple):
    rig: int = 0
    weight_counts: Array | None = None
    groups: Array | None = None
    weights: Array | None = None
    group_bones: Sequence[int | None] = ()
    own_bone: int = 0
    shapes: Sequence[RigShape] = ()
    preserves_volume: bool = False


class RigReach(NamedTuple):
    bones: Sequence[float | None] = ()
    channels: Sequence[float | None] = ()
    metres: float = 0


class UvMap(NamedTuple):
    name: str = ""
    uvs: Array = array("f")
    is_on_vertices: bool = False


class ColourLayer(NamedTuple):
    colours: Array = array("f")
    is_on_vertices: bool = False


class Mesh(NamedTuple):
    name: str = ""
    positions: Array = array("f")
    corner_vertices: Array = array("i")
    triangle_corners: Array = array("i")
    corner_normals: Array | None = None
    flat_faces: bytes = b""
    uv_maps: Sequence[UvMap] = ()
    corner_colours: Array | None = None
    colour_layers: Sequence[ColourLayer] = ()
    triangle_slots: Array | None = None
    slot_materials: Sequence[int | None] = ()
    slot_uv_maps: Sequence[int | None] = ()
    slot_colour_layers: Sequence[int | None] = ()
    is_imported: bool = False
    may_lack_specular: bool = False
    skin: RigSkin | None = None


class Image(NamedTuple):
    name: str = ""
    source: str = ""
    is_held: bool = False
    is_copied: bool = False
    ending: str = ""
    packed: bytes = b""
    width: int = 0
    height: int = 0
    pixels: Array | None = None
    is_linear: bool = False
    bake_key: str = ""


class ColourNode(NamedTuple):
    operation: NodeOperation = "constant"
    first: int = 0
    second: int = 0
    factor: int = 0
    constant: Numbers = (0,) * 3
    image: int | None = None
    uv_map: str | None = None
    address_mode: AddressMode = "wrap"
    v_address_mode: AddressMode = "wrap"
    is_pixelated: bool = False
    uv_transform: Numbers | None = None


class ColourGraph(NamedTuple):
    nodes: Sequence[ColourNode] = ()
    colour: int = 0
    emission: int = 0
    alpha: int = 0


class Material(NamedTuple):
    name: str = ""
    diffuse: Numbers = (0,) * 4
    specular: Numbers = (0,) * 3
    emissive: Numbers = (0,) * 3
    roughness: float = 0
    is_two_sided: bool = False
    alpha: AlphaUse = "opaque"
    alpha_threshold: float = 0
    uses_vertex_colours: bool = False
    emits_vertex_colours: bool = False
    uses_vertex_alpha: bool = False
    image: int | None = None
    uses_image_alpha: bool = False
    has_own_glow: bool = False
    glow_image: int | None = None
    address_mode: AddressMode = "wrap"
    is_pixelated: bool = False
    uv_transform: Numbers | None = None
    needs_baking: bool = False
    problem: str | None = None
    maps: Maps | None = None
    graph: ColourGraph | None = None
    graph_key: str | None = None


class Light(NamedTuple):
    type: LightType = "point"
    colour: Numbers = (0,) * 3
    power: float = 0
    specular: float = 0
    reach: float = 0
    cone: float = 0
    blend: float = 0
    range: float | None = None
    is_shadowless: bool = False


class Camera(NamedTuple):
    is_orthographic: bool = False
    half_height: float = 0
    aspect: float = 0
    clip_start: float = 0
    clip_end: float = 0
    is_shifted: bool = False
    is_panoramic: bool = False


class Body(NamedTuple):
    method: FitMethod = "best"
    boxes: Sequence[Sequence[Numbers]] = ()
    is_chunk: bool = False
    has_own_type: bool = False


class Property(NamedTuple):
    key: str = ""
    type: str = ""
    value: str = ""


class Object(NamedTuple):
    name: str = ""
    owner: str | None = None
    world: Sequence[Numbers] = ((0,) * 4,) * 4
    kind: Kind = "empty"
    data: int = 0
    parent: int | None = None
    properties: Sequence[Property] = ()
    body: Body | None = None
    mesh_file: str | None = None
    node_name: str | None = None
    rigid_body: RigidBody | None = None
    motions: Sequence[Motion] = ()
    source: Any = None
    instancer: Any = None


class Snapshot(NamedTuple):
    images: Sequence[Image] = ()
    materials: Sequence[Material] = ()
    meshes: Sequence[Mesh] = ()
    lights: Sequence[Light] = ()
    cameras: Sequence[Camera] = ()
    objects: Sequence[Object] = ()
    world_colour: Numbers = (0,) * 3
    ambient: Numbers | None = None
    metres_per_unit: float = 0
    rigs: Sequence[Rig] = ()


class NavmeshRecipe(NamedTuple):
    agent_radius: float = 0
    agent_height: float = 0
    cell_size: float = 0
    sources: str = ""


class BakedLight(NamedTuple):
    quality: str = ""
    sources: str = ""
    density: float = 0
    lightmap: Image = Image()
    is_imported: bool = False


class Info(NamedTuple):
    name: str = ""
    description: str = ""
    song: str = ""


class Blend(NamedTuple):
    name: str = ""
    place: str = ""
    stamps: Sequence[str] = ()
    past: Past = "none"
    imported: Info = Info()
    files: Sequence[str] = ()
    images: Sequence[Image] = ()
    decomposed_place: str = ""


class Options(NamedTuple):
    path: str | None = None
    target: TargetName = "level"
    has_classic_lighting: bool = False
    allows_errors: bool = False
    overwrites: bool = False
    info: Info = Info()
    icon: Image | None = None
    navmesh_recipe: NavmeshRecipe | None = None
    blend: Blend = Blend()
    light: BakedLight | None = None
    detail_levels: int = 0


class Note(NamedTuple):
    text: str = ""
    object: str | None = None


class Rename(NamedTuple):
    old: str = ""
    new: str = ""


class Problem(NamedTuple):
    place: str = ""
    rule: str = ""
    is_error: bool = False
    message: str = ""
    effect: str = ""
    help: str = ""
    objects: Sequence[str] = ()
    renames: Sequence[Rename] = ()
    position: Numbers | None = None
    file_to_mend: str | None = None


class Feedback(NamedTuple):
    problems: Sequence[Problem] = ()
    notes: Sequence[Note] = ()


class Navmesh(NamedTuple):
    mesh: Mesh = Mesh()
    sources: str = ""
    notes: Sequence[Note] = ()


class Export(NamedTuple):
    found: Feedback = Feedback()
    nodes: int = 0
    path: str = ""
    is_written: bool = False
    objection: str | None = None
    stamp: str = ""
    unchanged: int = 0
    written: Sequence[str] = ()
    removed: Sequence[str] = ()
    reused: Sequence[str] = ()
    navmesh: Navmesh | None = None


class Spawn(NamedTuple):
    seconds: float = 0
    kind: str = ""
    position: Numbers = (0,) * 3


class Check(NamedTuple):
    found: Feedback = Feedback()
    colliders: Array = array("f")
    idle_colliders: Array = array("f")
    walkable: Array = array("f")
    joined: Array = array("f")
    cut_off: Array = array("f")
    outline: Array = array("f")
    cracks: Array = array("f")
    spawns: Sequence[Spawn] = ()


class Routes(NamedTuple):
    kind: str = ""
    lines: Array = array("f")


class Wave(NamedTuple):
    due: int = 0
    longest_travel: float | None = None
    most_alive: int = 0
    damage: int = 0
    cleared: float | None = None


class Playtest(NamedTuple):
    summary: Sequence[str] = ()
    waves: Sequence[Wave] = ()
    troubles: Sequence[Note] = ()
    arrivals: Sequence[float | None] = ()
    routes: Sequence[Routes] = ()
    stalls: Array = array("f")


class BodyChange(NamedTuple):
    type: str = ""
    before: str = ""
    after: str = ""


class Fit(NamedTuple):
    description: str = ""
    users: str | None = None
    changes: Sequence[BodyChange] = ()


class Name(NamedTuple):
    role: Role = "prop"
    subject: str = ""
    seconds: float | None = None
    is_drawn: bool = False
    has_suffix_for_time: bool = False


class Vocabulary(NamedTuple):
    enemy: Sequence[str] = ()
    body: Sequence[str] = ()
    particle: Sequence[str] = ()
    song: Sequence[str] = ()


class WantedName(NamedTuple):
    role: Role = "prop"
    subject: str = ""
    seconds: int = 0


class BakeLayout(NamedTuple):
    mesh: Mesh = Mesh()
    width: int = 0
    height: int = 0


class Chunk(NamedTuple):
    origin: Sequence[int] = (0, 0, 0)
    size: Sequence[int] = (0, 0, 0)
    cells: bytes = b""
    is_terrain: bool = False


class TerrainOptions(NamedTuple):
    seed: int = 0
    scale: float = 0
    threshold: float = 0
    has_floor: bool = False


class ChunkUpdate(NamedTuple):
    number: int = 0
    chunk: Chunk = Chunk()
    neighbours: Sequence[int] = ()


class BlockEdit(NamedTuple):
    updates: Sequence[ChunkUpdate] = ()
    filled: int | None = None
    least_size: str | None = None


class Blocks(NamedTuple):
    mesh: Mesh = Mesh()
    built_in: Sequence[str] = ()


class ListedLevel(NamedTuple):
    id: str = ""
    path: str = ""
    place: int = 0
    has_scene: bool = False
    is_backdrop: bool = False


class LevelList(NamedTuple):
    levels: Sequence[ListedLevel] = ()


class RenamedLevel(NamedTuple):
    path: str = ""
    files: Sequence[Rename] = ()
    materials: Sequence[Rename] = ()
    old_stamp: str = ""
    new_stamp: str = ""
    notes: Sequence[str] = ()
    is_ousted: bool = False


class RemovedLevel(NamedTuple):
    files: Sequence[str] = ()
    notes: Sequence[str] = ()


class LevelSignatures(NamedTuple):
    levels: Sequence[str] = ()


class LastChange(NamedTuple):
    title: str = ""
    number: int = 0
    time: int = 0
    files: Sequence[str] = ()
Shelf = Literal["groups", "building", "solids", "props", "characters"]
PieceShape = Literal["free", "wall", "floor"]


class Fire(NamedTuple):
    particle: str = ""
    flame_at: Numbers = (0,) * 3
    light: Light = Light()
    light_at: Numbers = (0,) * 3


class Piece(NamedTuple):
    name: str = ""
    mesh: str = ""
    role: Role = "prop"
    subject: str = ""
    shelf: Shelf = "groups"
    low: Numbers = (0,) * 3
    high: Numbers = (0,) * 3
    hangs_at: float | None = None
    fire: Fire | None = None
    files: Sequence[str] = ()


class Palette(NamedTuple):
    pieces: Sequence[Piece] = ()
    media: str = ""


class MediaSources(NamedTuple):
    folders: Sequence[str] = ()
    configs: Sequence[str] = ()


class SolidPiece(NamedTuple):
    world: Sequence[Numbers] = ((0,) * 4,) * 4
    low: Numbers = (0,) * 3
    high: Numbers = (0,) * 3
    has_door: bool = False
    is_open: bool = False


class PiecePlace(NamedTuple):
    piece: str = ""
    at: Numbers = (0,) * 2
    heading: float = 0
    stretch: Numbers = (0,) * 2


class Building(NamedTuple):
    added: Sequence[PiecePlace] = ()
    opened: Sequence[int] = ()
    preview: Array = array("f")


class Fitting(NamedTuple):
    place: PiecePlace = PiecePlace()
    is_fitted: bool = False
    replaced: int | None = None
Spell = Literal["fire", "gea", "blizzard"]
Outcome = Literal["undecided", "won", "lost"]


class Controls(NamedTuple):
    forward: bool = False
    back: bool = False
    left: bool = False
    right: bool = False
    spell: Spell = "fire"
    cast_at: Numbers | None = None
    drag: Numbers = (0,) * 2
    notches: float = 0
    is_ready: bool = False


class PlayCamera(NamedTuple):
    matrix: Sequence[Numbers] = ((0,) * 4,) * 4
    distance: float = 0
    field_of_view: float = 0
    clip_start: float = 0
    clip_end: float = 0


class Fighter(NamedTuple):
    position: Numbers = (0,) * 3
    health: int = 0
    full_health: int = 0
    is_attacking: bool = False
    is_hurt: bool = False


class SpellCard(NamedTuple):
    spell: Spell = "fire"
    mana: int = 0
    colour: Numbers = (0,) * 3


class PlayStatus(NamedTuple):
    outcome: Outcome = "undecided"
    countdown: float = 0
    seconds: float = 0
    player: Fighter = Fighter()
    mana: int = 0
    full_mana: int = 0
    spells: Sequence[SpellCard] = ()
    enemies: Sequence[Fighter] = ()
    killed: int = 0
    total: int = 0
    queued: int = 0
    to_next_wave: float | None = None
    errors: int = 0
    camera: PlayCamera = PlayCamera()


class PlayLayer(NamedTuple):
    corners: Array = array("f")
    colours: Array = array("f")


class PlayPicture(NamedTuple):
    solid: PlayLayer = PlayLayer()
    sheer: PlayLayer = PlayLayer()


class BoneFactors(NamedTuple):
    samples: Array = array("f")
    matrix_count: int = 0
    factors: Array = array("i")


class MoreSamples(NamedTuple):
    wanted: bytes = b""
    frames: bytes = b""
    matrices: bytes = b""
    values: bytes = b""


class SceneUnits(NamedTuple):
    units_per_metre: float = 0
    frames_per_second: float = 0


class ImportedBone(NamedTuple):
    name: str = ""
    parent: int | None = None
    rest: Sequence[Numbers] = ((0,) * 4,) * 4
    length: float = 0
    inherits_scale: bool = False


class ImportedGroup(NamedTuple):
    vertices: Array = array("i")
    run_ends: Array = array("i")
    weights: Array = array("f")


class ImportedShape(NamedTuple):
    name: str = ""
    positions: Array = array("f")
    lowest: float = 0
    highest: float = 0


class ImportedCurve(NamedTuple):
    owner: int = 0
    property: str = ""
    component: int = 0
    keys: Array = array("f")


class ImportedAction(NamedTuple):
    name: str = ""
    last_frame: float = 0
    curves: Sequence[ImportedCurve] = ()


class ImportedArmature(NamedTuple):
    name: str = ""
    bones: Sequence[ImportedBone] = ()
    actions: Sequence[ImportedAction] = ()


class ImportedRig(NamedTuple):
    mesh: int = 0
    armature: int | None = None
    groups: Sequence[ImportedGroup] = ()
    shapes: Sequence[ImportedShape] = ()
    shape_actions: Sequence[ImportedAction] = ()


class NodeKey(NamedTuple):
    frame: float = 0
    unscaled: Sequence[Numbers] = ((0,) * 4,) * 4
    scale: Numbers = (0,) * 3


class NodeAction(NamedTuple):
    name: str = ""
    is_enabled: bool = False
    keys: Sequence[NodeKey] = ()


class ImportedObject(NamedTuple):
    name: str = ""
    world: Sequence[Numbers] = ((0,) * 4,) * 4
    kind: Kind = "empty"
    data: int = 0
    parent: int | None = None
    would_shear: bool = False
    is_hidden: bool = False
    slot_materials: Sequence[int] = ()
    properties: Sequence[Property] = ()
    actions: Sequence[NodeAction] = ()
    body: Body | None = None
    mesh_file: str | None = None


class Import(NamedTuple):
    target: Target = Target()
    snapshot: Snapshot = Snapshot()
    objects: Sequence[ImportedObject] = ()
    rigs: Sequence[ImportedRig] = ()
    armatures: Sequence[ImportedArmature] = ()
    has_classic_lighting: bool = False
    properties: Sequence[Property] = ()
    warnings: Sequence[str] = ()
    stamp: str = ""
    info: Info = Info()
    light_quality: str = ""
