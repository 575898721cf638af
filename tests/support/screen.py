"""Runs a script of this folder in a Blender with a real window. driving.py is its other half."""

import json
import subprocess

import numpy as np

from .blender import LAUNCHER
from .needs import need
from .paths import ROOT


class Screen:
    def __init__(self, folder, width, height):
        self.folder, self.width, self.height = folder, width, height

    def run(self, script):
        """Returns what the script has seen."""
        need("xvfb-run")
        size, here = [str(self.width), str(self.height)], ROOT / "tests/support"
        screen = ["xvfb-run", "-a", "-s", f"-screen 0 {'x'.join(size)}x24 -fbdir {self.folder}"]
        window = ["--enable-event-simulate", "--window-geometry", "0", "0", *size]
        finds_driving = ["--python-expr", f"import sys; sys.path.append({str(here)!r})"]
        done = subprocess.run(
            [*screen, LAUNCHER, *window, *finds_driving, "-P", here / script, "--", self.folder],
            capture_output=True,
            text=True,
            timeout=300,
        )
        said = done.stdout + done.stderr
        assert "Traceback" not in said and (self.folder / "seen.json").exists(), said
        seen = json.loads((self.folder / "seen.json").read_text())
        assert "failure" not in seen, seen["failure"]
        return seen

    def picture(self, name):
        data = (self.folder / f"{name}.xwd").read_bytes()[-4 * self.width * self.height :]
        return np.frombuffer(data, np.uint8).reshape(self.height, self.width, 4)[..., 2::-1] / 255
