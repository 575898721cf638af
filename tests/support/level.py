"""Runs stvalidate, and makes levels for it."""

import json
import os
import shutil
import subprocess

from .paths import EXAMPLES, ROOT, STVALIDATE

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 2092\n"
WALL, QUARTER_TURN = "moonwell_wall.mesh", "0 0.707107 0 0.707107"


def stvalidate(*arguments, program=(STVALIDATE,), env=None, **options):
    done = subprocess.run(
        [*program, *arguments],
        capture_output=True,
        env={**os.environ, **(env or {})},
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode in (0, 1, 2) and "Sanitizer" not in done.stderr, done.stderr
    return done


def findings(*arguments, **options):
    done = stvalidate("--format", "json", *arguments, **options)
    assert done.returncode != 2, done.stderr
    report = json.loads(done.stdout)
    assert done.returncode == bool(report["summary"]["errors"])
    return report["diagnostics"]


def rules(*arguments, **options):
    return [it["rule"] for it in findings(*arguments, **options)]


def node(name, at="0 0 0", mesh="moonwell_crate.mesh", turn="0 0 0 1", scale="1 1 1", content=None):
    def element(tag, letters, values):
        pairs = " ".join(
            f'{key}="{value}"' for key, value in zip(letters, values.split(), strict=True)
        )
        return f"      <{tag} {pairs}/>\n"

    content = f'<entity name="{name}" meshFile="{mesh}"/>' if content is None else content
    transform = (
        element("position", "xyz", at)
        + element("quaternion", "xyzw", turn)
        + element("scale", "xyz", scale)
    )
    return f'    <node name="{name}">\n{transform}      {content}\n    </node>\n'


def square(x, z, width=10, depth=10):
    """Two triangles that face up."""
    a, b, c, d = (x, 0, z), (x, 0, z + depth), (x + width, 0, z + depth), (x + width, 0, z)
    return [(a, b, c), (a, c, d)]


YARD = square(-10, -10, 10, 20) + square(0, -10, 10, 20)


def navmesh_xml(triangles):
    faces = "".join(
        f'<face v1="{3 * i}" v2="{3 * i + 1}" v3="{3 * i + 2}"/>\n' for i in range(len(triangles))
    )
    vertices = "".join(
        f'<vertex><position x="{x}" y="{y}" z="{z}"/></vertex>\n'
        for it in triangles
        for x, y, z in it
    )
    geometry = f"<geometry><vertexbuffer>\n{vertices}</vertexbuffer></geometry>"
    return f"<mesh><submeshes><submesh><faces>\n{faces}</faces>{geometry}</submesh></submeshes></mesh>\n"


def outer_walls():
    """Each is named by its side and its place along it, such as scene-wall.east2."""
    for along in range(-10, 11, 4):
        for side, out in (("north", -12), ("south", 12)):
            yield node(f"scene-wall.{side}{along}", f"{along} 0 {out}", WALL)
        for side, out in (("west", -12), ("east", 12)):
            yield node(f"scene-wall.{side}{along}", f"{out} 0 {along}", WALL, QUARTER_TURN)


class Level:
    """The level "yard": tests/fixtures, with the example's meshes and walls all round."""

    def __init__(self, media):
        shutil.copytree(EXAMPLES / "media", media, ignore=shutil.ignore_patterns("levels", "*.xml"))
        shutil.copytree(ROOT / "tests/fixtures/levels", media / "levels")
        self.media = media
        self.scene, self.info = media / "levels/yard_scene.xml", media / "levels/yard_info.xml"
        self.catalog, self.index = media / "levels/bodyCatalog.xml", media / "levels/levels.xml"
        self.navmesh, self.mesh = media / "yard.mesh.xml", media / "meshes/moonwell_crate.mesh"
        self.script = media / "materials/moonwell.material"
        self.icon = (media / "textures/moonwell.png").rename(media / "textures/yard.png")
        self.walk_on(YARD)
        self.add(*outer_walls())

    def replace(self, old, new, file="scene"):
        path = getattr(self, file)
        assert old.encode() in path.read_bytes(), old
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    def add(self, *nodes):
        self.replace("  </nodes>", "".join(nodes) + "  </nodes>")

    def remove(self, name):
        text = self.scene.read_text()
        start = text.index(f'    <node name="{name}"')
        self.scene.write_text(text[:start] + text[text.index("</node>\n", start) + 8 :])

    def walk_on(self, triangles):
        self.navmesh.write_text(navmesh_xml(triangles))

    def configure(self, config):
        (self.media / "stvalidate.json").write_text(json.dumps(config))
