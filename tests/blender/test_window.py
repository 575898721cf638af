"""The interface, in a real window."""

import json
import subprocess

import numpy as np
from support.blender import LAUNCHER
from support.needs import need
from support.paths import ROOT


def read_screen(path):
    pixels = np.frombuffer(path.read_bytes()[-4 * 1000 * 1400 :], np.uint8)
    return pixels.reshape(1400, 1000, 4)[..., 2::-1] / 255


def test_panels_overlay_live_check_modal_tools_and_dialogs(tmp_path):
    need("xvfb-run")
    screen = ["xvfb-run", "-a", "-s", f"-screen 0 1000x1400x24 -fbdir {tmp_path}"]
    window = ["--enable-event-simulate", "--window-geometry", "0", "0", "1000", "1400"]
    script = ["-P", ROOT / "tests/support/window.py", "--", tmp_path]
    done = subprocess.run(
        [*screen, LAUNCHER, *window, *script], capture_output=True, text=True, timeout=300
    )
    assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert "failure" not in seen, seen["failure"]
    assert set(seen["drawn"]) == {*seen["panels"], "FitBody", "ExportScene", "ReplaceLevel"}
    assert seen["rules"] == ["game-asset-absent"]
    assert seen["blocks"] == [1, 2, 1, 1] and seen["is_edit_kept"] == [True, False]
    assert seen["is_lit"] == [False, True]
    bare, overlay = (read_screen(tmp_path / f"{it}.xwd") for it in ("bare", "overlay"))
    is_collider_yellow = [
        (np.abs(it - (1, 0.8, 0.3)) < 0.17).all(axis=2).sum() for it in (bare, overlay)
    ]
    assert is_collider_yellow[1] > is_collider_yellow[0] + 500
