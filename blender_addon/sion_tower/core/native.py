"""Calls into the extension. Each raises RuntimeError, with a message for the designer.

`make records` writes this file from native/records/*.def, which explains each field.
"""

from collections.abc import Sequence

from . import extension, records


def target(
    name: records.TargetName,
) -> records.Target:
    """What a target can do."""
    return extension.run("target", (name,))


def mend_file(
    file: str,
    rule: str,
    message: str,
) -> bool:
    """Mends a problem in its file, as --fix does, and says whether it could."""
    return extension.run("mend_file", (file, rule, message))


def export(
    snapshot: records.Snapshot,
    options: records.Options,
) -> records.Export:
    """Checks the level, and writes it if it passes."""
    return extension.run("export", (snapshot, options))


def own_stamp(
    path: str,
    blend: records.Blend,
) -> str | None:
    """Of a level as this .blend file exported it, unless another has since."""
    return extension.run("own_stamp", (path, blend))


def check(
    snapshot: records.Snapshot,
    options: records.Options,
) -> records.Check:
    """Exports in memory alone."""
    return extension.run("check", (snapshot, options))


def playtest(
    snapshot: records.Snapshot,
    options: records.Options,
    player: records.Player,
    reach: float,
) -> records.Playtest:
    """Plays the level as it would be exported."""
    return extension.run("playtest", (snapshot, options, player, reach))


def make_navmesh(
    snapshot: records.Snapshot,
    options: records.Options,
    recipe: records.NavmeshRecipe,
) -> records.Navmesh:
    """Makes a navmesh."""
    return extension.run("make_navmesh", (snapshot, options, recipe))


def floor_height(
    snapshot: records.Snapshot,
    options: records.Options,
) -> float:
    """Under the player, in metres."""
    return extension.run("floor_height", (snapshot, options))


def fit_body(
    snapshot: records.Snapshot,
    options: records.Options,
    name: str,
    replaces: bool,
) -> records.Fit:
    """Writes the object's body into the catalog, if the level has a file."""
    return extension.run("fit_body", (snapshot, options, name, replaces))


def change_bodies(
    path: str,
    changes: Sequence[records.BodyChange],
) -> bool:
    """Makes the changes that still apply, and says whether any did."""
    return extension.run("change_bodies", (path, changes))


def body_users(
    path: str | None,
    body_type: str,
) -> str | None:
    """The levels that have a body of this type."""
    return extension.run("body_users", (path, body_type))


def parse_name(
    name: str,
) -> records.Name:
    """What an object's name says."""
    return extension.run("parse_name", (name,))


def free_names(
    wanted: Sequence[records.WantedName],
    taken: Sequence[str],
) -> Sequence[str]:
    """Names that none has, and that differ from each other."""
    return extension.run("free_names", (wanted, taken))


def vet_new_level(
    path: str,
) -> bool:
    """Fails unless a level can have this file on every system."""
    return extension.run("vet_new_level", (path,))


def icon_path(
    path: str | None,
) -> str:
    """Of the picture that the game's menu shows for a level, or empty."""
    return extension.run("icon_path", (path,))


def vocabulary(
    path: str | None,
) -> records.Vocabulary:
    """For the lists of the sidebar."""
    return extension.run("vocabulary", (path,))


def unwrap(
    mesh: records.Mesh,
    slot: int,
    metres: records.Numbers,
    least_side: int,
) -> records.BakeLayout:
    """Lays out the faces of one slot, for a texture of at least this side."""
    return extension.run("unwrap", (mesh, slot, metres, least_side))


def lay_out_light(
    snapshot: records.Snapshot,
    options: records.Options,
    density: float,
) -> records.BakeLayout:
    """All that is drawn, as one mesh just above it, in metres."""
    return extension.run("lay_out_light", (snapshot, options, density))


def fits_old_light(
    snapshot: records.Snapshot,
    options: records.Options,
    density: float,
) -> bool:
    """Whether a level draws the very triangles that its files have light for."""
    return extension.run("fits_old_light", (snapshot, options, density))


def png_of(
    image: records.Image,
) -> bytes:
    """Of an image's pixels."""
    return extension.run("png_of", (image,))


def finish_texture(
    colours: records.Image,
    transparency: records.Image | None,
    glow: records.Image | None,
) -> bytes:
    """A PNG of baked colours, which a baked transparency has dimmed."""
    return extension.run("finish_texture", (colours, transparency, glow))


def finish_map(
    numbers: records.Image,
) -> bytes:
    """A PNG of baked numbers, which are not colours."""
    return extension.run("finish_map", (numbers,))


def finish_lightmap(
    rounds: Sequence[records.Image],
) -> bytes:
    """A PNG of the mean of several bakes of light."""
    return extension.run("finish_lightmap", (rounds,))


def alpha_use(
    png: bytes,
) -> records.AlphaUse:
    """What suits a baked PNG."""
    return extension.run("alpha_use", (png,))


def baked_before(
    options: records.Options,
    key: str,
) -> bytes:
    """The PNG that the last export had for this key, or no bytes."""
    return extension.run("baked_before", (options, key))


def light_sources(
    options: records.Options,
) -> str:
    """Of the baked light in the last export, or empty."""
    return extension.run("light_sources", (options,))


def light_key(
    options: records.Options,
) -> str:
    """Of the last export's lightmap, or empty if its files have changed."""
    return extension.run("light_key", (options,))


def fill_blocks(
    chunks: Sequence[records.Chunk],
    active: int | None,
    origin: Sequence[int],
    size: Sequence[int],
    is_solid: bool,
) -> records.BlockEdit:
    """Fills or empties a box, preferring the active chunk."""
    return extension.run("fill_blocks", (chunks, active, origin, size, is_solid))


def add_terrain(
    chunks: Sequence[records.Chunk],
    middle: Sequence[int],
    size: Sequence[int],
    options: records.TerrainOptions,
) -> records.BlockEdit:
    """Makes a chunk that goes on from the terrain beside it."""
    return extension.run("add_terrain", (chunks, middle, size, options))


def rebuild_blocks(
    chunks: Sequence[records.Chunk],
) -> records.BlockEdit:
    """Updates every chunk."""
    return extension.run("rebuild_blocks", (chunks,))


def mesh_blocks(
    chunk: records.Chunk,
    others: Sequence[records.Chunk],
    block_size: float,
    tiles: Sequence[records.Mesh],
) -> records.Blocks:
    """Draws a chunk. Tiles are named by their masks."""
    return extension.run("mesh_blocks", (chunk, others, block_size, tiles))


def speak_spanish(
    is_spanish: bool,
) -> bool:
    """Or else English. Gives back which it now speaks."""
    return extension.run("speak_spanish", (is_spanish,))


def list_levels(
    path: str,
) -> records.LevelList:
    """Of the media folder that a scene's path is in."""
    return extension.run("list_levels", (path,))


def rename_level(
    path: str,
    new_id: str,
) -> records.RenamedLevel:
    """With all its own files."""
    return extension.run("rename_level", (path, new_id))


def move_level(
    path: str,
    place: int,
) -> bool:
    """To a place in the menu. Says whether that changed anything."""
    return extension.run("move_level", (path, place))


def remove_level(
    path: str,
    spared: Sequence[str],
    is_dry_run: bool,
) -> records.RemovedLevel:
    """With all its own files, but for the spared paths."""
    return extension.run("remove_level", (path, spared, is_dry_run))


def level_signatures(
    path: str,
) -> records.LevelSignatures:
    """Of the levels beside a scene, by which find_renamed tells what has changed."""
    return extension.run("level_signatures", (path,))


def find_renamed(
    path: str,
    blend: records.Blend,
    was_there: bool,
    neighbours: Sequence[str],
) -> records.RenamedLevel:
    """What this .blend file's level is called now. No path if none is known."""
    return extension.run("find_renamed", (path, blend, was_there, neighbours))


def last_change(
    path: str,
) -> records.LastChange:
    """The one that an undo would take back."""
    return extension.run("last_change", (path,))


def undo_change(
    path: str,
    number: int,
) -> str:
    """Puts back what it removed or replaced, and gives its title."""
    return extension.run("undo_change", (path, number))


def media_sources(
    path: str,
) -> records.MediaSources:
    """Where all is that a level's palette and check depend on."""
    return extension.run("media_sources", (path,))


def palette(
    path: str | None,
    has_classic_lighting: bool,
) -> records.Palette:
    """What the level's media folder has to place."""
    return extension.run("palette", (path, has_classic_lighting))


def thumbnail(
    path: str | None,
    piece: records.Piece,
    side: int,
) -> records.Image:
    """A piece on a clear background."""
    return extension.run("thumbnail", (path, piece, side))


def grid_point(
    point: records.Numbers,
) -> records.Numbers:
    """The nearest corner of the game's grid."""
    return extension.run("grid_point", (point,))


def piece_shape(
    low: records.Numbers,
    high: records.Numbers,
) -> records.PieceShape:
    """What a mesh with these bounds is for."""
    return extension.run("piece_shape", (low, high))


def takes_a_door(
    piece: records.SolidPiece,
) -> bool:
    """Whether it is a wall of about a door's length."""
    return extension.run("takes_a_door", (piece,))


def fit_piece(
    piece: records.SolidPiece,
    hangs: bool,
    is_new: bool,
    others: Sequence[records.SolidPiece],
) -> records.Fitting:
    """Puts a wall or a floor on the grid, or a torch on a wall."""
    return extension.run("fit_piece", (piece, hangs, is_new, others))


def lay_out_walls(
    points: Sequence[records.Numbers],
    is_room: bool,
    opens_doorways: bool,
    others: Sequence[records.SolidPiece],
) -> records.Building:
    """A run of wall, or a room. Two points make a rectangular room."""
    return extension.run("lay_out_walls", (points, is_room, opens_doorways, others))


def open_play(
    snapshot: records.Snapshot,
    options: records.Options,
    start: records.Numbers | None,
    first_second: float,
) -> object:
    """A game on the level as it would be exported, or why there can be none."""
    return extension.run("open_play", (snapshot, options, start, first_second))


def restart_play(
    session: object,
) -> records.PlayStatus:
    """Starts the game anew."""
    return extension.run("restart_play", (session,))


def step_play(
    session: object,
    frames: int,
    controls: records.Controls,
) -> records.PlayStatus:
    """Plays so many sixtieths of a second."""
    return extension.run("step_play", (session, frames, controls))


def draw_play(
    session: object,
    spell: records.Spell,
    aim: records.Numbers | None,
) -> records.PlayPicture:
    """The characters and spells, and the point that is aimed at."""
    return extension.run("draw_play", (session, spell, aim))


def rig_reach(
    snapshot: records.Snapshot,
) -> records.RigReach:
    """Of a model's first rig."""
    return extension.run("rig_reach", (snapshot,))


def bone_matrices(
    bones: records.BoneFactors,
) -> bytes:
    """Each bone's in each sample, as floats."""
    return extension.run("bone_matrices", (bones,))


def more_samples(
    rig: records.Rig,
    reach: records.RigReach,
    is_smooth: bool,
) -> records.MoreSamples:
    """For the rig's first clip."""
    return extension.run("more_samples", (rig, reach, is_smooth))


def import_file(
    path: str | None,
    has_classic_lighting: bool,
    units: records.SceneUnits,
    own_units: records.SceneUnits | None,
    body_type: str | None,
) -> records.Import:
    """Reads a level, a DotScene or a model, for the present scene."""
    return extension.run("import_file", (path, has_classic_lighting, units, own_units, body_type))
