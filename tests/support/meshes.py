"""Dense meshes, with the edge lists that Ogre's own tools give them."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from .level import square
from .needs import need

# The converter refuses to meet a material twice.
MATERIALS = ("moonwell/Wood", "embers")


def submesh(material, triangles):
    numbers = {}
    faces = "".join(
        '<face v1="{}" v2="{}" v3="{}"/>'.format(*(numbers.setdefault(p, len(numbers)) for p in it))
        for it in triangles
    )
    vertices = "".join(
        f'<vertex><position x="{x}" y="{y}" z="{z}"/></vertex>' for x, y, z in numbers
    )
    return (
        f'<submesh material="{material}" usesharedvertices="false">'
        f'<faces count="{len(triangles)}">{faces}</faces><geometry vertexcount="{len(numbers)}">'
        f'<vertexbuffer positions="true">{vertices}</vertexbuffer></geometry></submesh>'
    )


def converted(content, version, *options):
    """The bytes that an Ogre of this version has for a <mesh> with this content."""
    need("OgreXMLConverter")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.mesh.xml").write_text(f"<mesh>{content}</mesh>")
        for command in (
            ["OgreXMLConverter", "-q", "in.mesh.xml", "new.mesh"],
            ["OgreMeshUpgrader", *options, "-V", version, "new.mesh", "old.mesh"],
        ):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return Path(folder, "old.mesh").read_bytes()


@cache
def ground(side, submeshes=1, version="1.7", has_edge_list=True):
    """The bytes of a flat mesh of side x side squares, which faces up."""
    triangles = [it for x in range(side) for z in range(side) for it in square(x, z, 1, 1)]
    size = len(triangles) // submeshes
    parts = "".join(
        submesh(MATERIALS[i], triangles[i * size : (i + 1) * size]) for i in range(submeshes)
    )
    return converted(f"<submeshes>{parts}</submeshes>", version, *([] if has_edge_list else ["-e"]))


def block(width, height, depth):
    """The bytes of a mesh with a box's top and bottom."""
    bottom = square(0, 0, width, depth)
    top = [[(x, height, z) for x, _, z in it] for it in bottom]
    return converted(f"<submeshes>{submesh(MATERIALS[0], bottom + top)}</submeshes>", "1.7")
