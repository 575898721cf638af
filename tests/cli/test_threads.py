"""Levels are checked in parallel. `make sanitize` runs this under ThreadSanitizer."""

import shutil
import subprocess

from support.level import findings, node, stvalidate


def test_a_folder_is_reported_in_order_with_shared_faults_once(level):
    level.add(node("scene-carte"))
    level.mesh.write_text("junk")
    for i in range(150):
        shutil.copy(level.scene, level.scene.with_name(f"a{i:03}_scene.xml"))
        shutil.copy(level.info, level.info.with_name(f"a{i:03}_info.xml"))
        shutil.copy(level.icon, level.icon.with_name(f"a{i:03}.png"))
    found = findings("--ignore", "level-unlisted", level.media)
    assert [it["rule"] for it in found] == ["body-unknown"] * 151 + ["mesh-invalid"]
    assert [it["file"] for it in found] == sorted(it["file"] for it in found)
    subprocess.run("git init -q && git add -A", shell=True, cwd=level.media, check=True)
    assert (
        len({stvalidate(it, cwd=level.media).stdout for it in (".", ".", "--staged", "--staged")})
        == 1
    )
