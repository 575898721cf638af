"""Rigged models as XML, and the binary files that Ogre's converter makes of them."""

import math
import random
import subprocess

from .needs import need

LENGTH = 2
ANIMATIONS = ("wave", 'say "ñ"')


def xyz(tag, values, more=""):
    return '<{} {}x="{}" y="{}" z="{}"/>\n'.format(tag, more, *values)


def turn(tag, angle, axis):
    unit = [it / math.hypot(*axis) for it in axis]
    return f'<{tag} angle="{angle}">{xyz("axis", unit)}</{tag}>'


def skeleton_xml(bones, animations, more=""):
    """A bone is its name, its parent's and its content. An animation maps bones to keys."""
    listed = "".join(
        f'<bone id="{number}" name="{name}">{content}</bone>\n'
        for number, (name, _, content) in enumerate(bones)
    )
    parents = "".join(f'<boneparent bone="{it}" parent="{up}"/>\n' for it, up, _ in bones if up)
    moves = "".join(
        f"<animation name='{name}' length='{LENGTH}'><tracks>\n"
        + "".join(f'<track bone="{it}">{keyframes(keys)}</track>\n' for it, keys in tracks.items())
        + "</tracks></animation>\n"
        for name, tracks in animations.items()
    )
    return (
        f"<skeleton>\n<bones>\n{listed}</bones>\n<bonehierarchy>\n{parents}</bonehierarchy>\n"
        f"<animations>\n{moves}</animations>{more}</skeleton>\n"
    )


def keyframes(keys):
    listed = "".join(f'<keyframe time="{time}">{content}</keyframe>\n' for time, content in keys)
    return f"<keyframes>\n{listed}</keyframes>"


def geometry(points, tag="geometry"):
    vertices = "".join(f"<vertex>{xyz('position', it)}</vertex>" for it in points)
    return (
        f'<{tag} vertexcount="{len(points)}"><vertexbuffer positions="true">\n'
        f"{vertices}</vertexbuffer></{tag}>\n"
    )


def faces(count):
    listed = "".join(f'<face v1="{i}" v2="{i + 1}" v3="{i + 2}"/>\n' for i in range(0, count, 3))
    return f'<faces count="{count // 3}">\n{listed}</faces>'


def weights(triples):
    listed = "".join(
        '<vertexboneassignment vertexindex="{}" boneindex="{}" weight="{}"/>\n'.format(*it)
        for it in triples
    )
    return f"<boneassignments>\n{listed}</boneassignments>"


def arm_xml(skeleton="arm.skeleton"):
    """A triangle for each of three bones, which stand one upon another."""
    points = [(x, y + up, 0) for y in range(3) for x, up in ((0, 0), (1, 0), (0, 1))]
    return (
        '<mesh>\n<submeshes>\n<submesh material="skin" usesharedvertices="false">\n'
        f"{faces(9)}{geometry(points)}{weights((i, i // 3, 1) for i in range(9))}"
        f'</submesh>\n</submeshes>\n<skeletonlink name="{skeleton}"/>\n</mesh>\n'
    )


def arm_skeleton_xml(animations=None, more=""):
    bones = [
        (name, parent, xyz("position", (0, bool(parent) * 1, 0)) + turn("rotation", 0, (1, 0, 0)))
        for name, parent in (("upper", None), ("lower", "upper"), ("hand", "lower"))
    ]
    wave = {"lower": [(0, ""), (LENGTH, turn("rotate", 1, (0, 0, 1)))]}
    return skeleton_xml(bones, {"wave": wave} if animations is None else animations, more)


class RandomModel:
    """`scaling` is "none", "even", "uneven" or "mirrored"."""

    BONES, VERTICES = 7, 18

    def __init__(self, seed, scaling):
        self.dice, self.scaling = random.Random(seed), scaling

    def vector(self, low=-0.5, high=0.5):
        return [round(self.dice.uniform(low, high), 5) for _ in range(3)]

    def turn(self, tag):
        return turn(tag, self.dice.uniform(-6, 6), self.vector())

    def times(self):
        return [0, *sorted(self.dice.sample(range(1, 20 * LENGTH), 2)), 20 * LENGTH]

    def scale(self, signs=(1, 1, 1)):
        if self.scaling == "none" or (self.dice.random() < 0.5 and min(signs) > 0):
            return ""
        sizes = self.vector(0.6, 1.5)
        sizes = sizes[:1] * 3 if self.scaling == "even" else sizes
        return xyz("scale", [it * sign for it, sign in zip(sizes, signs, strict=True)])

    def keys(self):
        signs = [self.dice.choice((1, 1, -1)) if self.scaling == "mirrored" else 1 for _ in "xyz"]
        return [
            (it / 20, xyz("translate", self.vector()) + self.turn("rotate") + self.scale(signs))
            for it in self.times()
        ]

    def skeleton(self):
        names = [f"bone.{i}" for i in range(self.BONES)]
        bones = [
            (
                name,
                self.dice.choice(names[max(i - 2, 0) : i]) if i > 1 else None,
                xyz("position", self.vector()) + self.turn("rotation") + self.scale(),
            )
            for i, name in enumerate(names)
        ]
        self.dice.shuffle(bones)
        return skeleton_xml(
            bones,
            {name: {it: self.keys() for it in self.dice.sample(names, 5)} for name in ANIMATIONS},
        )

    def points(self):
        """Some are in one place, and yet move apart."""
        points = [self.vector(-1, 1) for _ in range(self.VERTICES - 3)]
        return points + points[::5]

    def weights(self):
        return weights(
            (vertex, bone, self.dice.uniform(0.1, 1))
            for vertex in range(self.VERTICES)
            for bone in self.dice.sample(range(self.BONES), self.dice.randint(1, 6))
        )

    def pose(self, name):
        moved = self.dice.sample(range(self.VERTICES), 6)
        offsets = "".join(xyz("poseoffset", self.vector(), f'index="{it}" ') for it in moved)
        return f'<pose target="mesh" name="{name}">{offsets}</pose>'

    def tracks(self):
        def uses():
            return "".join(
                f'<poseref poseindex="{it}" influence="{self.dice.uniform(-0.5, 1.5)}"/>'
                for it in self.dice.sample(range(3), self.dice.randint(1, 2))
            )

        def morph():
            return "".join(xyz("position", it) for it in self.points())

        return (
            f'<track target="mesh" type="pose">{keyframes((t / 20, uses()) for t in self.times())}'
            '</track><track target="submesh" index="1" type="morph">'
            f"{keyframes((t / 20, morph()) for t in self.times())}</track>"
        )

    def mesh(self):
        moves = "".join(
            f"<animation name='{it}' length='{LENGTH}'><tracks>{self.tracks()}</tracks></animation>"
            for it in ANIMATIONS
        )
        return (
            f"<mesh>{geometry(self.points(), 'sharedgeometry')}<submeshes>"
            f'<submesh material="a" usesharedvertices="true">{faces(self.VERTICES)}</submesh>'
            f'<submesh material="b" usesharedvertices="false">{faces(self.VERTICES)}'
            f"{geometry(self.points())}{self.weights()}</submesh></submeshes>"
            f'<skeletonlink name="imp.skeleton"/>{self.weights()}'
            f"<poses>{''.join(map(self.pose, 'xyz'))}</poses><animations>{moves}</animations></mesh>"
        )


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def convert(path, *options):
    """Returns the binary file, which is beside the XML."""
    need("OgreXMLConverter")
    command = ["OgreXMLConverter", "-q", *options, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.with_suffix("")


def downgrade(path):
    """Makes a binary file one that the game reads."""
    if path.suffix == ".mesh":
        need("OgreMeshUpgrader")
        command = ["OgreMeshUpgrader", "-V", "1.7", path.name]
        subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    else:
        header, _, rest = path.read_bytes().partition(b"\n")
        blend_mode_bytes = 8
        path.write_bytes(header.replace(b"1.80", b"1.10") + b"\n" + rest[blend_mode_bytes:])
