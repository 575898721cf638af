"""Where real Ogre puts a model's vertices. ogre_pose.cpp says what the answer holds."""

import json
import math
import os
import random
import subprocess
from bisect import bisect

import pytest

from .needs import need
from .paths import BUILD

MILLIMETRE = 0.001
NEAR = 10 * MILLIMETRE

OGRES = [
    "ogre",
    pytest.param(
        "ogre14",
        marks=pytest.mark.skipif(not os.environ.get("OGRE14"), reason="OGRE14 is not set"),
    ),
]


def points(numbers):
    return list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))


def posed(mesh, moments=(), ogre="ogre"):
    """`moments` are pairs of an animation's name and a time in seconds."""
    program = BUILD / f"{ogre}-pose"
    need(program)
    words = [str(it) for moment in moments for it in moment]
    done = subprocess.run([program, mesh, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    return found | {"rest": points(found["rest"]), "frames": list(map(points, found["frames"]))}


def worst_error(ours, theirs):
    """Each vertex must follow one of the other's through all the frames, and the other way round."""

    def paths_of(frames):
        return sorted({tuple(map(tuple, it)) for it in zip(*frames, strict=True)})

    def one_way(frames, others):
        paths = paths_of(others)
        starts = [it[0][0] for it in paths]

        def error(path):
            low, high = (bisect(starts, path[0][0] + it) for it in (-NEAR, NEAR))
            near = (it for it in paths[low:high] if math.dist(path[0], it[0]) < NEAR)
            return min((max(map(math.dist, path, it)) for it in near), default=1)

        return max(map(error, paths_of(frames)))

    return max(one_way(ours, theirs), one_way(theirs, ours))


def drawn(found):
    """Each frame without the vertices of a shadow's stand-in, which are in no whole triangle."""
    corners = points(found["triangles"])
    used = sorted({it for triangle in corners if len(set(triangle)) == 3 for it in triangle})
    return [[frame[it] for it in used] for frame in found["frames"]]


def moments_of(*names, seconds=0.5):
    chance = random.Random(1)
    times = [0, seconds, *(chance.uniform(0, seconds) for _ in range(10))]
    return [(name, it) for name in names for it in times]
