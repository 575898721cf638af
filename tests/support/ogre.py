"""Reads exports back with Ogre's own tools."""

import json
import os
import subprocess
import tempfile
import xml.etree.ElementTree as ET
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from .needs import need
from .paths import BUILD


def numbers(element, keys):
    return np.array([float(element.get(key)) for key in keys])


@cache
def _convert(data):
    need("OgreXMLConverter")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.mesh").write_bytes(data)
        subprocess.run(
            ["OgreXMLConverter", "-q", "in.mesh", "out.xml"],
            cwd=folder,
            check=True,
            capture_output=True,
        )
        return ET.parse(Path(folder, "out.xml")).getroot()


def read_mesh(path):
    return _convert(path.read_bytes())


def matrix(node):
    turn = node.find("quaternion")
    x, y, z, w = (
        numbers(node.find("rotation"), ("qx", "qy", "qz", "qw"))
        if turn is None
        else numbers(turn, "xyzw")
    )
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    made = np.identity(4)
    made[:3, :3] = (np.identity(3) + 2 * w * cross + 2 * cross @ cross) * numbers(
        node.find("scale"), "xyz"
    )
    made[:3, 3] = numbers(node.find("position"), "xyz")
    return made


class Scene:
    def __init__(self, media, name="keep"):
        self.media = media
        self.path = media / f"levels/{name}_scene.xml"
        self.root = ET.parse(self.path).getroot()
        self.nodes, self.world = {}, {}
        self._walk(self.root.find("nodes"), np.identity(4))

    def _walk(self, parent, above):
        for node in parent.findall("node"):
            name = node.get("name")
            assert name not in self.nodes
            self.nodes[name], self.world[name] = node, above @ matrix(node)
            self._walk(node, self.world[name])

    def save(self):
        ET.ElementTree(self.root).write(self.path)

    def grounded(self):
        """Each node's matrix as an export gives it: in a playable level, enemies are at y = 0."""
        world = {name: it.copy() for name, it in self.world.items()}
        for name in world if "player" in world and "navMesh" in world else ():
            if name.startswith("enemy."):
                world[name][1, 3] = 0
        return world

    def file(self, name):
        entity = self.nodes[name].find("entity")
        return None if entity is None else entity.get("meshFile")

    def mesh(self, name):
        return read_mesh(self.media / "meshes" / self.file(name))

    def properties(self, name):
        return {
            it.get("name"): it.get("data") for it in self.nodes[name].findall("userData/property")
        }

    def script(self):
        return "".join(it.read_text() for it in (self.media / "materials").glob("keep*.material"))

    def triangles(self):
        """As support.kit.Kit.triangles gives them."""
        found = []
        for name, world in self.world.items():
            for submesh in (
                self.mesh(name).iter("submesh") if self.file(name) and name != "navMesh" else ()
            ):
                points = (
                    np.array([numbers(it, "xyz") for it in submesh.iter("position")])
                    @ world[:3, :3].T
                    + world[:3, 3]
                )
                normals = np.array(
                    [numbers(it, "xyz") for it in submesh.iter("normal")]
                ) @ np.linalg.inv(world[:3, :3])
                corners = np.hstack(
                    [points, normals / np.linalg.norm(normals, axis=1, keepdims=True)]
                )
                found += [
                    corners[numbers(face, ("v1", "v2", "v3")).astype(int)]
                    for face in submesh.iter("face")
                ]
        return np.array(found)


def assert_same_triangles(exported, drawn):
    drawn = np.array(drawn)
    assert exported.shape == drawn.shape and len(drawn)
    turns = np.stack([np.roll(drawn, i, axis=1) for i in range(3)])
    unmatched = np.ones(len(drawn), bool)
    for triangle in exported:
        error = np.where(unmatched, np.abs(turns - triangle).max(axis=(2, 3)).min(axis=0), np.inf)
        assert error.min() < 5e-3, triangle
        unmatched[error.argmin()] = False


def picture(media, name="keep"):
    """What real Ogre draws through its DotScene plugin, from 0 to 1."""
    need(BUILD / "ogre-view")
    path = media.parent / "ogre.png"
    fov = Scene(media, name).root.find(".//camera").get("fov")
    command = ["xvfb-run", "-a", BUILD / "ogre-view", media, f"{name}_scene.xml", path]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "FOV": fov})
    # This viewer has no shader generator, so Ogre names those blocks and passes over them.
    said = [it for it in (done.stdout + done.stderr).splitlines() if "rtshader_system" not in it]
    assert done.returncode == 0 and not any("rror" in it for it in said), said
    return read_picture(path)


def in_ogre14(media, name="keep", times=(), keys=(), tracks=()):
    """What Ogre 14 makes of a scene: see ogre_report.cpp. `keys` are the userData to ask for."""
    if not os.environ.get("OGRE14"):
        pytest.skip("OGRE14 does not name a folder with Ogre 14")
    need(BUILD / "ogre14-report")
    command = [BUILD / "ogre14-report", media, f"{name}_scene.xml", *map(str, times)]
    environment = {**os.environ, "KEYS": ",".join(keys), "TRACKS": ",".join(tracks)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    harmless = ("No supported language", "uses an old format")  # no render system; version 1.41
    assert [it for it in report["complaints"] if not any(part in it for part in harmless)] == []
    return report


def read_picture(path):
    return np.asarray(Image.open(path).convert("RGB")) / 255
