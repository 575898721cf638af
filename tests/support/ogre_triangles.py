"""The triangles that real Ogre draws for an export: see ogre_triangles.cpp."""

import json
import subprocess
import xml.etree.ElementTree as ET

import numpy as np

from .needs import need
from .ogre import numbers, read_picture
from .paths import BUILD
from .triangles import SAMPLE_POINTS, joined, placed, texels_at


def _node_animations(scene):
    words = []
    for node in ET.parse(scene).iter("node"):
        for animation in node.findall("animations/animation"):
            words += [json.dumps(it.get("name")) for it in (node, animation)]
            is_spherical = animation.get("rotationInterpolationMode") == "spherical"
            is_spline = animation.get("interpolationMode") == "spline"
            words += [animation.get("length"), int(is_spline), int(is_spherical), len(animation)]
            for key in animation:
                words += [key.get("time"), *numbers(key.find("position"), "xyz")]
                words += [*numbers(key.find("rotation"), ("qw", "qx", "qy", "qz"))]
                words += [*numbers(key.find("scale"), "xyz")]
    return " ".join(map(str, words))


def _pass_colours(media, part, indices, drawn_pass):
    colours = np.broadcast_to(drawn_pass["diffuse"], (*indices.shape, 3))
    if drawn_pass["tracks"]:
        colours = SAMPLE_POINTS @ np.reshape(part["colours"], (-1, 3))[indices]
    for unit in drawn_pass["textures"]:
        uvs = SAMPLE_POINTS @ np.reshape(part["uvs"][unit["set"]], (-1, 2))[indices]
        transform = np.reshape(unit["transform"], (4, 4))
        u, v = np.moveaxis(uvs @ transform[:2, :2].T + transform[:2, 3], 2, 0)
        pixels = read_picture(next(media.rglob(unit["file"])))
        colours = colours * texels_at(pixels, u, v, unit["repeats"])
    return colours


def _colours(media, part, indices):
    """Under a white lamp that shines straight at each face, with no highlight."""
    colours = 0
    for it in part["passes"]:
        own = _pass_colours(media, part, indices, it)
        colours = {"replace": own, "add": colours + own, "modulate": colours * own}[it["blend"]]
    return colours


def drawn_by_ogre(media, path, moments=(), ogre="ogre"):
    """Each moment is the names of the clips that play, and a time in seconds."""
    need(program := BUILD / f"{ogre}-triangles")
    if path.suffix == ".xml":  # the game's loader has its own name for one element
        text = path.read_text().replace("<quaternion ", "<rotation ")
        (path := media / "level.scene").write_text(text)
    words = [it for clips, seconds in moments for it in (str(seconds), ",".join(clips))]
    keys = _node_animations(path) if path.suffix == ".scene" else ""
    command = [program, media, path.name, *words]
    done = subprocess.run(command, input=keys, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    parts = []
    for part in json.loads(done.stdout):
        indices = np.reshape(part["indices"], (-1, 3))
        # A shadow's stand-in keeps its vertices in triangles that have no area.
        indices = indices[(indices != np.roll(indices, 1, axis=1)).all(axis=1)]
        if len(indices):
            worlds = np.reshape(part["worlds"], (-1, 4, 4))
            corners = np.reshape(part["positions"], (len(worlds), -1, 3))[:, indices]
            normals = np.reshape(part["normals"], (-1, 3))[indices]
            parts.append(
                placed(part["node"], worlds, corners, normals, _colours(media, part, indices))
            )
    return joined(parts)
