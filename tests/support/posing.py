"""Where real Ogre puts a model's vertices. ogre_pose.cpp says what the answer holds."""

import json
import os
import subprocess

import pytest

from .needs import need
from .paths import BUILD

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
