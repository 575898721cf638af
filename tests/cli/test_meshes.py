"""Meshes that Ogre loads are valid, whatever sizes their chunks state."""

import struct
import subprocess

import pytest
from support.level import findings, rules, square, stvalidate
from support.meshes import MATERIALS, converted, submesh
from support.needs import need
from support.paths import SHARED
from support.skeletons import skeleton, skinned

VERSIONS = ("1.0", "1.4", "1.7", "1.8", "1.10")
LODS, EDGE_LISTS, POSES, ANIMATIONS = 0x8000, 0xB000, 0xC000, 0xD000
SIDE = 6
FLAT = [it for x in range(SIDE) for z in range(SIDE) for it in square(x, z, 1, 1)]
SURFACE = (
    f"<submeshes>{submesh(MATERIALS[0], FLAT)}{submesh(MATERIALS[1], square(9, 9))}</submeshes>"
)
MORPH = '<keyframe time="{}">' + '<position x="1" y="2" z="3"/>' * 4 + "</keyframe>"
MOTION = f"""
<poses><pose target="submesh" index="0" name="bent">
  <poseoffset index="1" x="0" y="1" z="0"/><poseoffset index="2" x="0" y="2" z="0"/>
</pose></poses>
<animations><animation name="wave" length="1"><tracks>
  <track target="submesh" index="0" type="pose"><keyframes>
    <keyframe time="0"><poseref poseindex="0" influence="1"/></keyframe>
  </keyframes></track>
  <track target="submesh" index="1" type="morph"><keyframes>
    {MORPH.format(0)}{MORPH.format(1)}
  </keyframes></track>
</tracks></animation></animations>"""
MANUAL = """<levelofdetail strategy="distance_sphere" numlevels="2" manual="true">
<lodmanual value="50" meshname="far.mesh"/></levelofdetail>"""


def chunk(kind, *parts):
    content = b"".join(parts)
    return struct.pack("<HI", kind, 6 + len(content)) + content


def triangle(version, geometry):
    faces = struct.pack("<?I?3H", False, 3, False, 0, 1, 2)
    surface = chunk(0x4000, f"{MATERIALS[0]}\n".encode(), faces, geometry)
    bounds = chunk(0x9000, struct.pack("<7f", 0, 0, 0, 1, 2, 3, 4))
    header = struct.pack("<H", 0x1000) + f"[MeshSerializer_v{version}]\n".encode()
    return header + chunk(0x3000, b"\0", surface, bounds)


def start_of(kind, data):
    """Levels of detail are found by the sizes before them; the rest, by their first child."""
    if kind == LODS:
        at = data.index(b"\n") + 1 + 7
        while struct.unpack_from("<H", data, at)[0] != LODS:
            at += struct.unpack_from("<I", data, at + 2)[0]
        return at
    return next(
        at
        for at in range(len(data) - 8)
        if struct.unpack_from("<H4xH", data, at) == (kind, kind + 0x100)
    )


def with_size(data, kind, size):
    at = start_of(kind, data) + 2
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def assert_valid(level, data):
    level.mesh.write_bytes(data)
    need("OgreXMLConverter")
    command = ["OgreXMLConverter", "-q", level.mesh, "read.mesh.xml"]
    subprocess.run(command, cwd=level.media.parent, check=True, capture_output=True)
    assert rules("--ignore=mesh-too-new,mesh-no-shadow", level.mesh) == []


# Ogre's tool leaves manual levels out of the oldest versions.
@pytest.mark.parametrize(
    ("detail", "version"),
    [("generated", it) for it in VERSIONS] + [("manual", it) for it in VERSIONS[2:]],
)
def test_levels_of_detail_and_edge_lists_are_read_by_their_content(level, version, detail):
    if detail == "manual":
        data = converted(SURFACE + MANUAL, version, "-e")
    else:
        data = converted(SURFACE, version, "-l", "2", "-d", "50", "-p", "30")
    assert_valid(level, data)
    for kind in (LODS, EDGE_LISTS) if detail == "generated" else (LODS,):
        for size in (0, 9, len(data)):
            assert_valid(level, with_size(data, kind, size))
    level.mesh.write_bytes(data[: start_of(LODS, data) + 20])
    assert "cut off" in findings(level.mesh)[0]["message"]


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_poses_and_animations_are_read_by_their_content(level, version):
    data = converted(SURFACE + MOTION, version)
    assert_valid(level, data)
    for kind in (POSES, ANIMATIONS):
        for size in (0, 9, len(data)):
            assert_valid(level, with_size(data, kind, size))
    level.mesh.write_bytes(data[:-5])
    assert "cut off" in findings(level.mesh)[0]["message"]


@pytest.mark.parametrize("version", ["1.10", "1.20"])
def test_vertices_from_before_declarations_are_read(level, version):
    geometry = chunk(
        0x5000,
        struct.pack("<I9f", 3, 0, 0, 0, 0, 2, 3, 1, 0, 0),
        chunk(0x5100, struct.pack("<9f", *[0, 1, 0] * 3)),
        chunk(0x5200, bytes(12)),
        chunk(0x5300, struct.pack("<H6f", 2, 0, 0, 0, 1, 1, 0)),
    )
    assert_valid(level, triangle(version, geometry))
    assert "1 x 2 x 3 m" in stvalidate("bodies", "--shape=box", level.mesh).stdout


def test_positions_may_be_half_floats(level):
    half3, position = 38, 1
    points = struct.pack("<9e", 0, 0, 0, 0, 2.5, 3, -1.25, 0, 0)
    geometry = chunk(
        0x5000,
        struct.pack("<I", 3),
        chunk(0x5100, chunk(0x5110, struct.pack("<5H", 0, half3, position, 0, 0))),
        chunk(0x5200, struct.pack("<2H", 0, 6), chunk(0x5210, points)),
    )
    level.mesh.write_bytes(triangle("1.100", geometry))
    assert "1.25 x 2.5 x 3 m" in stvalidate("bodies", "--shape=box", level.mesh).stdout


def test_ogres_own_knot_is_valid():
    knot = SHARED / "dotscene/ogre-knot.mesh"
    if not knot.exists():
        pytest.skip("Ogre's sample is not beside the checkout")
    assert rules("--ignore=material-missing", knot) == []


def of_version(data, version):
    """A mesh or a skeleton with another version in its first line."""
    return data[: data.index(b"_v") + 2] + version.encode() + data[data.index(b"]\n") :]


UNKNOWN = ["1.00", "1.15", "1.35", "1.4", "1.42", "1.9", "1.80", "1.101", "1.41_o", "3.0", "abc"]
NEXT = ["2.1", "2.1 R0", "2.1 R1", "2.1 R2", "2.1 R0 LEGACYV1"]


@pytest.mark.parametrize("dialect", ["sion-tower", "ogre"])
@pytest.mark.parametrize("version", UNKNOWN + NEXT)
def test_a_version_that_ogre_does_not_know_is_named(level, version, dialect):
    level.mesh.write_bytes(of_version(level.mesh.read_bytes(), version))
    (finding,) = findings(f"--dialect={dialect}", level.mesh)
    assert (finding["rule"], finding["severity"]) == ("mesh-invalid", "error")
    assert f"format version {version}, " in finding["message"]
    assert ("OgreMeshTool" if version in NEXT else "save version 1.41") in finding["help"]


@pytest.mark.parametrize("version", ["1.35", "1.9", "2.1 R0 LEGACYV1"])
def test_ogre_and_the_other_commands_refuse_such_a_mesh_too(level, version):
    level.mesh.write_bytes(of_version(level.mesh.read_bytes(), version))
    (finding,) = findings(level.mesh)
    refusal = stvalidate("bodies", level.mesh).stderr
    assert f"format version {version}, " in refusal and finding["help"] in refusal
    need("OgreXMLConverter")
    command = ["OgreXMLConverter", level.mesh, "read.mesh.xml"]
    ogre = subprocess.run(command, cwd=level.media.parent, capture_output=True, text=True)
    assert "Cannot find serializer implementation" in ogre.stdout + ogre.stderr


def test_a_first_line_without_its_bracket_is_no_version(level):
    level.mesh.write_bytes(level.mesh.read_bytes().replace(b"1.41]\n", b"1.41\n"))
    assert "format version [MeshSerializer_v1.41, " in findings(level.mesh)[0]["message"]


@pytest.mark.parametrize("dialect", ["sion-tower", "ogre"])
@pytest.mark.parametrize("version", ["1.00", "1.8", "1.100", "2.1"])
def test_a_skeleton_of_an_unknown_version_is_named(level, version, dialect):
    level.mesh.write_bytes(skinned())
    (level.mesh.parent / "rig.skeleton").write_bytes(skeleton(version=version))
    (finding,) = findings(f"--dialect={dialect}", "--ignore=mesh-no-shadow", level.mesh)
    assert (finding["rule"], finding["severity"]) == ("skeleton-invalid", "error")
    assert f"format version {version}, " in finding["message"]
    assert "save version 1.10" in finding["help"]
