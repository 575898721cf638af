"""What the game would load for a level, without what an export is free to choose.

That is the names of files, materials and types, and where each face lies in the lightmap.
"""

import copy
import io
import re
import xml.etree.ElementTree as ET
from functools import cache

import numpy as np
from PIL import Image

from .ogre import numbers, read_mesh
from .triangles import texels_at

FOLDERS = (".", "materials", "meshes", "textures")
MATERIAL = re.compile(r'^material "?(.*?)"?\n(\{.*?^\})', re.M | re.S)
LIGHTMAP = re.compile(r"(texture_unit lightmap\s*\{)\s*texture (\S+).*")
SAMPLE_POINTS = np.array([(a + 1, b + 1, 7 - a - b) for a in range(7) for b in range(7 - a)]) / 9
MOST_MEAN_NOISE = 0.02
MOST_ERROR = 1e-4
MOST_PIXEL_ERROR = 1.5 / 255
FEW_PIXELS = 8


def _value(word):
    try:
        return float(word)
    except ValueError:
        return word


@cache
def pixels_of(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA")) / 255


class _Loader:
    """Each name gives way to what it names, or to None if that is missing."""

    def __init__(self, media):
        self.media, self.materials, self.bodies = media, {}, {}
        for script in sorted(media.glob("materials/[!.]*.material")):
            for name, text in MATERIAL.findall(script.read_text()):
                self.materials.setdefault(name, text)
        for catalog in media.glob("levels/bodyCatalog.xml"):
            self.bodies = {it.get("name"): it for it in ET.parse(catalog).iter("body")}

    def find(self, name):
        return next((path for it in FOLDERS if (path := self.media / it / name).exists()), None)

    def tree(self, element, without=()):
        """Less those attributes, at every depth."""
        made = {key: _value(it) for key, it in element.items() if key not in without}
        for number, child in enumerate(element):
            made[f"{child.tag} {number}"] = self.tree(child, without)
        if "material" in made:
            made["material"] = self.material(made["material"])
        return made

    def material(self, name):
        if name not in self.materials:
            return None
        lines = [it.split() for it in LIGHTMAP.sub(r"\1", self.materials[name]).splitlines()]
        made = {}
        for number, (keyword, *words) in enumerate(filter(None, lines)):
            values = dict(enumerate(map(_value, words)))
            if keyword == "texture":
                path = self.find(words[0])
                values[0] = path and pixels_of(path.read_bytes())
            made[f"{keyword} {number}"] = values
        return made

    def mesh(self, name, is_navmesh):
        path = self.find(name + ".xml" * is_navmesh)
        if path is None:
            return None
        root = ET.parse(path).getroot() if is_navmesh else read_mesh(path)
        root = copy.deepcopy(root)
        light = {number: self.take_light(it) for number, it in enumerate(root.iter("submesh"))}
        parts = {it.tag: self.tree(it) for it in root if it.tag != "submeshnames"}
        return {**parts, "light": light}

    def take_light(self, submesh):
        """The baked light at points all over each triangle. The UVs that say where it is go."""
        found = LIGHTMAP.search(self.materials.get(submesh.get("material"), ""))
        path, uvs = found and self.find(found[2]), []
        # The copy that characters' shadows fall on has those UVs too.
        for vertex in (
            submesh.iter("vertex") if path or "/(shade" in submesh.get("material") else ()
        ):
            for place in vertex.findall("texcoord")[1:]:
                uvs.append(numbers(place, "uv"))
                vertex.remove(place)
        if not path:
            return None
        faces = np.array([numbers(it, ("v1", "v2", "v3")) for it in submesh.iter("face")], int)
        u, v = np.moveaxis(SAMPLE_POINTS @ np.array(uvs)[faces], 2, 0)
        return texels_at(pixels_of(path.read_bytes()), u, v, repeats=False)

    def node(self, node):
        made = {it.tag: self.tree(it) for it in node if it.tag != "entity"}
        for entity in node.findall("entity"):
            made["entity"] = self.tree(entity, ("name", "meshFile"))
            role, *parts = re.split("[-.]", entity.get("name"))
            if role == "scene":
                body = self.bodies.get(parts[0])
                made["body"] = None if body is None else self.tree(body, ("name",))
            else:
                made["name"] = entity.get("name")
            if file := entity.get("meshFile"):
                made["mesh"] = self.mesh(file, role == "navMesh")
        return made


def as_loaded(scene):
    """Dictionaries in dictionaries, down to words, numbers and the pixels of textures."""
    loader, root = _Loader(scene.parents[1]), ET.parse(scene).getroot()
    nodes = {it.get("name"): loader.node(it) for it in root.iter("node")}
    return {"nodes": nodes, "environment": loader.tree(root.find("environment"))}


def differences(ours, theirs, allows_noise=False, place=""):
    """A line for each. After an import, light has other noise, and the icon other rounding."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        if ours.keys() != theirs.keys():
            yield f"{place}: only one has {sorted(map(str, ours.keys() ^ theirs.keys()))[:4]}"
        else:
            for key in ours:
                yield from differences(ours[key], theirs[key], allows_noise, f"{place}/{key}")
    elif isinstance(ours, np.ndarray) and isinstance(theirs, np.ndarray):
        if ours.shape != theirs.shape:
            yield f"{place}: pictures of {ours.shape} and {theirs.shape}"
        elif allows_noise and "/light/" in place:
            if (error := np.abs(ours - theirs).mean()) > MOST_MEAN_NOISE:
                yield f"{place}: pixels differ by {error:.3f} on average"
        elif allows_noise and place == "/icon":
            if (count := (np.abs(ours - theirs).max(2) > MOST_PIXEL_ERROR).sum()) > FEW_PIXELS:
                yield f"{place}: {count} pixels differ"
        elif (error := np.abs(ours - theirs).max()) > MOST_PIXEL_ERROR:
            yield f"{place}: pixels differ by up to {error:.3f}"
    elif isinstance(ours, float) and isinstance(theirs, float):
        if abs(ours - theirs) > MOST_ERROR:
            yield f"{place}: {ours} and {theirs}"
    elif type(ours) is not type(theirs) or ours != theirs:
        yield f"{place}: {ours!s:.40} and {theirs!s:.40}"
