"""A media folder with pieces of the game's names and sizes, made without the game's files."""

import shutil

MESHES = ("wall", "door2", "floor8x8", "floor4x4", "torch", "candle", "player")


def export_pieces(kit, names):
    kit.level()
    kit.picture(kit.media.parent / "red.png", (1, 0, 0))
    posts = [((x, -0.2, -1.85), (x + 1, 0.2, 0.95)) for x in (-2, 1)]
    meshes = {
        "wall": kit.boxes("wall", ((-2, -0.2, -1.4), (2, 0.2, 1.4))),
        "door2": kit.boxes("door2", *posts, ((-1, -0.2, 0.7), (1, 0.2, 0.95))),
        "floor8x8": kit.quad("floor8x8", 4),
        "floor4x4": kit.quad("floor4x4", 2),
    }
    for number, name in enumerate(names):
        # Meshes that are alike would share a file.
        mesh = meshes.get(name) or kit.boxes(name, ((-0.1, -0.1, -0.3), (0.1, 0.1, number / 9)))
        kit.add(f"a_{name}", mesh, (0, 0, 9))
    image = kit.bpy.data.images.load(str(kit.media.parent / "red.png"))
    kit.material("red", meshes["floor8x8"], "ShaderNodeTexImage")[2].image = image
    kit.export("kit")


def stock(blender, level):
    """Returns the media folder. Its meshes belong to no level."""
    media = level.media
    blender.reset(media)
    blender(export_pieces, MESHES)
    for name in MESHES:
        shutil.copy(media / f"meshes/kit_{name}.mesh", media / f"meshes/{name}.mesh")
    for file in (*media.glob("meshes/kit_*"), *media.glob("levels/kit_*")):
        file.unlink()
    index = media / "levels/levels.xml"
    index.write_text("".join(it for it in index.read_text().splitlines(True) if '"kit"' not in it))
    level.replace('<center x="0" y="1.7" z="0"/>', '<center x="0" y="0" z="0"/>', "catalog")
    level.replace('<extent x="2" y="1.7" z="0.4"/>', '<extent x="2" y="1.4" z="0.4"/>', "catalog")
    (media.parent / "stvalidate.json").unlink()
    blender.reset(media)
    return media
