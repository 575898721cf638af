"""Scenes for Ogre's own loader, and what Ogre 14 makes of them."""

import os
import subprocess

import numpy as np
import pytest

from .paths import ROOT

needs_ogre14 = pytest.mark.skipif(not os.environ.get("OGRE14"), reason="OGRE14 is not set")


def dotscene(nodes, rest="", attributes='formatVersion="1.1"'):
    return f"<scene {attributes}><nodes>{nodes}</nodes>{rest}</scene>"


def holding(content, name="a"):
    return dotscene(f'<node name="{name}">{content}</node>')


def _answers(folders, files):
    done = subprocess.run(
        [ROOT / "build/ogre14-verdict", *folders, "--", *files], capture_output=True, check=True
    )
    for line in done.stdout.decode().splitlines():
        what, _, rest = line.partition(" ")
        yield what, *rest.split("\t", 1)


def complaint(folders, *files):
    """Ogre's first error over these files, or an empty string."""
    return next((why for what, _, why in _answers(folders, files) if what == "fails"), "")


def places(folders, scene, kind="node"):
    """Each node's matrix in the world, or with "posed" each animation's after half a second."""
    return {
        name: np.array([*map(float, numbers.split()), 0, 0, 0, 1]).reshape(4, 4)
        for what, name, numbers in _answers(folders, [scene])
        if what == kind
    }
