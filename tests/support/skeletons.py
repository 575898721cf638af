"""Small skeletons and skinned meshes, as Ogre's own tools write them."""

import struct
from functools import cache

from .level import square
from .meshes import MATERIALS, converted, submesh

SIX = ("idle", "run", "attack", "damaged", "win", "die")


def _chunk(kind, content):
    return struct.pack("<HI", kind, 6 + len(content)) + content


def skeleton(animations=SIX, bones=2, version="1.10", link=None):
    parts = [b"\x00\x10[Serializer_v%s]\n" % version.encode()]
    for handle in range(bones):
        rest = struct.pack("<H7f", handle, 0, handle, 0, 0, 0, 0, 1)
        # The size of a bone's chunk leaves out its name.
        parts.append(_chunk(0x2000, rest).replace(rest, b"bone%d\n" % handle + rest))
    parts += [_chunk(0x4000, it.encode() + b"\n" + struct.pack("<f", 1)) for it in animations]
    if link:
        parts.append(_chunk(0x5000, link.encode() + b"\n" + struct.pack("<f", 1)))
    return b"".join(parts)


def skinned_xml(name):
    """The content of a <mesh> that needs two bones."""
    weights = "".join(
        f'<vertexboneassignment vertexindex="{i}" boneindex="{i % 2}" weight="1"/>'
        for i in range(4)
    )
    part = submesh(MATERIALS[0], square(0, 0, 1, 1)).replace(
        "</submesh>", f"<boneassignments>{weights}</boneassignments></submesh>"
    )
    return f'<submeshes>{part}</submeshes><skeletonlink name="{name}"/>'


@cache
def skinned(name="rig.skeleton", version="1.7"):
    return converted(skinned_xml(name), version)
