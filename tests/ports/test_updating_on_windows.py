"""Before 4.2, Blender updates an add-on by removing its folder while the extension is loaded."""

import subprocess
import zipfile

from support.ports import PYTHONS, WINDOWS, released

SCRIPT = """
import importlib, shutil, sys, types
package = sys.modules["sion_tower"] = types.ModuleType("sion_tower")  # the real one needs bpy
package.__path__ = [sys.argv[1]]
native = importlib.import_module("sion_tower.core.native")
shutil.rmtree(sys.argv[1])
assert native.target("level").is_level
"""


def test_the_folder_can_be_removed_while_the_extension_is_loaded(wine, tmp_path):
    for folder in (tmp_path / "first ñ", tmp_path / "second"):  # which finds the first's copy
        zipfile.ZipFile(released("sion_tower-*.zip")).extractall(folder)
        command = [*PYTHONS[WINDOWS], "-B", "-c", SCRIPT, folder / "sion_tower"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
        assert done.returncode == 0, done.stderr
        assert not any(folder.iterdir())
