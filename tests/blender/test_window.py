"""The interface, in a real window."""

import numpy as np
from support.screen import Screen


def test_panels_overlay_live_check_modal_tools_and_dialogs(tmp_path):
    screen = Screen(tmp_path, 1000, 1400)
    seen = screen.run("window.py")
    assert set(seen["drawn"]) == {*seen["panels"], "FitBody", "ExportScene", "ReplaceLevel"}
    assert seen["rules"] == ["game-asset-absent"]
    assert seen["blocks"] == [1, 2, 1, 1] and seen["is_edit_kept"] == [True, False, False, True]
    assert seen["is_exported_at_once"]
    assert seen["is_lit"] == [False, True]
    bare, overlay = (screen.picture(it) for it in ("bare", "overlay"))
    is_collider_yellow = [
        (np.abs(it - (1, 0.8, 0.3)) < 0.17).all(axis=2).sum() for it in (bare, overlay)
    ]
    assert is_collider_yellow[1] > is_collider_yellow[0] + 500
