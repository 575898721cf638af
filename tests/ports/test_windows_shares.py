"""A media folder at \\\\server\\share, which Wine maps to a folder of this machine."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from support.level import stvalidate
from support.paths import snapshot
from support.ports import PYTHONS, WINDOWS, WINE, command_for, released

SHARE = "\\\\server\\share"
SCENE = SHARE + "\\media\\levels\\yard_scene.xml"
# Blender for Windows is not at hand, so its own path module stands for it.
SCRIPT = """
import importlib, json, runpy, sys, types
addon, path_module, blend, scene = sys.argv[1:]
def module(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)
    return sys.modules[name]
bpy = module("bpy", data=types.SimpleNamespace(filepath=blend))
bpy.types = types.SimpleNamespace(Library=object)
module("bpy.app.translations", pgettext_iface=str)
module("_bpy_path", extensions_audio=(), extensions_movie=(), extensions_image=())
bpy.path = types.SimpleNamespace(**runpy.run_path(path_module))
module("sion_tower", __path__=[addon])
native = importlib.import_module("sion_tower.core.native")
paths = importlib.import_module("sion_tower.host.paths")
renamed = native.rename_level(paths.resolve(scene), "fort").path
given = renamed, native.list_levels(renamed).levels[0].path, native.icon_path(renamed)
print(json.dumps([(paths.portable(it), paths.resolve(paths.portable(it))) for it in given]))
"""


@pytest.fixture
def shared(wine, level):
    link = Path(WINE["WINEPREFIX"], "dosdevices/unc/server/share")
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(level.media.parent)
    yield level
    link.unlink()


@pytest.mark.parametrize("share", [SHARE, "//server/share", "\\\\?\\UNC\\server\\share"])
def test_a_change_on_a_share_is_undone(shared, share):
    before, program = snapshot(shared.media), command_for(WINDOWS, "stvalidate")
    for words in ("level", "rename", "yard", "fort"), ("undo",):
        done = stvalidate(*words, "--media", share + "\\media", program=program)
        assert done.returncode == 0, done.stderr
        assert (snapshot(shared.media) == before) == (words == ("undo",))


@pytest.mark.parametrize(
    ("blend", "start"),
    [
        ("", SHARE + "\\"),
        ("C:\\art\\yard.blend", SHARE + "\\"),
        ("\\\\server\\other\\yard.blend", SHARE + "\\"),
        (SHARE + "\\art\\yard.blend", "//..\\"),
    ],
)
def test_a_share_comes_back_to_blender_as_the_same_place(shared, tmp_path, blend, start):
    zipfile.ZipFile(released("sion_tower-*.zip")).extractall(tmp_path)
    path_module = "/usr/share/blender/scripts/modules/bpy/path.py"
    arguments = tmp_path / "sion_tower", path_module, blend, SCENE
    command = [*PYTHONS[WINDOWS], "-B", "-c", SCRIPT, *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    scene, icon = (
        str(it.relative_to(shared.media.parent)).replace("yard", "fort").replace(os.sep, "\\")
        for it in (shared.scene, shared.icon)
    )
    assert json.loads(done.stdout) == [
        [start + it, f"{SHARE}\\{it}"] for it in (scene, scene, icon)
    ]
