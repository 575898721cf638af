"""Changes to the level "yard", each as a function of it."""

import re
import shutil

from .level import node, square
from .skeletons import skinned

EIGHTH_TURN = "0 0.382683 0 0.92388"


def swap(old, new, file="scene"):
    return lambda level: level.replace(old, new, file)


def add(*arguments, **options):
    return lambda level: level.add(node(*arguments, **options))


def drop(name):
    return lambda level: level.remove(name)


def delete(path):
    return lambda level: (level.media / path).unlink()


def write(path, text):
    data = text if isinstance(text, bytes) else text.encode()
    return lambda level: (level.media / path).write_bytes(data)


def walk(triangles):
    return lambda level: level.walk_on(triangles)


def both(*steps):
    return lambda level: [step(level) for step in steps]


def cut(pattern, file="scene"):
    def step(level):
        path = getattr(level, file)
        path.write_bytes(re.sub(pattern, b"", path.read_bytes(), flags=re.S))

    return step


def grid(count, holes=()):
    """The yard's navmesh as `count` squares a side, less those whose corners are in `holes`."""
    lines = [round(20 * i / count - 10, 4) for i in range(count + 1)]
    return [
        [(lines[x], 0, lines[z]) for x, _, z in triangle]
        for column in range(count)
        for row in range(count)
        if (lines[column], lines[row]) not in holes
        for triangle in square(column, row, 1, 1)
    ]


def particles(text):
    return write("particles/new.particle", text)


def system(inside="", name="sparks"):
    return f"particle_system {name}\n{{\n{inside}\n}}\n"


def other_level(id, info=None):
    def step(level):
        shutil.copy(level.scene, level.scene.with_name(f"{id}_scene.xml"))
        level.info.with_name(f"{id}_info.xml").write_text(info or level.info.read_text())

    return step


def listed(id):
    return swap("</levels>", f'<level id="{id}"/></levels>', "index")


def rigged(name, skeleton, version="1.7"):
    """The mesh of this name gets weights, and the bytes of its skeleton unless they are None."""

    def step(level):
        (level.media / f"meshes/{name}.mesh").write_bytes(skinned(version=version))
        if skeleton:
            (level.media / "meshes/rig.skeleton").write_bytes(skeleton)

    return step
