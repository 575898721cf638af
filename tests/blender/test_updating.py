"""One build's zip installed over another's, in a Blender that stays open."""

import zipfile

import pytest
from support.blender import run_blender
from support.paths import ADDON_ZIP

SCRIPT = """
import bpy
for archive in {archives}:
    {install}
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.sion_tower.new_level()
    bpy.ops.export_scene.sion_tower(filepath=archive + "-media/levels/keep_scene.xml")
    bpy.context.view_layer.objects.active = bpy.data.objects["scene-wall.001"]
    try:
        bpy.ops.sion_tower.fit_body(share=True)
        bpy.ops.sion_tower.fit_body(share=True)
    except RuntimeError as error:
        print(error)
"""
INSTALLS = {
    "legacy": "bpy.ops.preferences.addon_install(filepath=archive); "
    "bpy.ops.preferences.addon_enable(module='sion_tower')",
    "extension": "bpy.ops.extensions.package_install_files("
    "filepath=archive, repo='user_default', enable_on_install=True)",
}


def older_build(path):
    """Its Python and its extension each word one message otherwise."""
    with zipfile.ZipFile(ADDON_ZIP) as new, zipfile.ZipFile(path, "w") as old:
        for name in new.namelist():
            data = new.read(name)
            if "/_native." in name:
                name, data = (
                    name.replace("/_native.", "/_native.0"),
                    data.replace(b"or tick", b"or TICK"),
                )
            old.writestr(name, data.replace(b"{count} written", b"{count} WRITTEN"))
    return path


@pytest.mark.parametrize("way", INSTALLS)
def test_an_update_runs_the_new_python_with_the_new_extension(blender, tmp_path, way):
    def is_new(kit):
        return kit.bpy.app.version >= (4, 2)

    if way == "extension" and not blender(is_new):
        pytest.skip("extensions came with Blender 4.2")
    new = tmp_path / "new.zip"
    new.write_bytes(ADDON_ZIP.read_bytes())
    script = SCRIPT.format(
        archives=[str(older_build(tmp_path / "old.zip")), str(new)], install=INSTALLS[way]
    )
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "APPDATA"), str(tmp_path / "home"))
    done = run_blender("--python-expr", script, env=home, bare=True)
    said = done.stdout + done.stderr
    assert done.returncode == 0 and "Traceback" not in said, said
    for words in ("WRITTEN", "or TICK Replace", " written", "or tick Replace"):
        assert words in said, said


def test_one_version_unpacked_over_another_does_not_run(tmp_path):
    for path in older_build(tmp_path / "old.zip"), ADDON_ZIP:
        with zipfile.ZipFile(path) as archive:
            archive.extractall(tmp_path)
    script = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import sion_tower"
    done = run_blender("--python-expr", script, bare=True)
    assert done.returncode and "parts of two versions" in done.stdout + done.stderr
