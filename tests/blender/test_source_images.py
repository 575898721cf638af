"""`stvalidate unused` keeps the pictures that only a .blend file reads."""

import pytest
from support.level import stvalidate


@pytest.mark.parametrize("is_compressed", [False, True])
def test_a_picture_that_a_blend_file_reads_is_used(blender, level, is_compressed):
    def save(kit, textures, blend, is_compressed):
        kit.textured("sketch", textures + "/sketch.png")
        kit.add("ball", kit.shape("ball", "create_icosphere", subdivisions=7, radius=1))
        kit.bpy.ops.wm.save_as_mainfile(filepath=blend, compress=is_compressed)

    (level.media / "textures/sketch.png").write_bytes(level.icon.read_bytes())
    assert "sketch.png" in stvalidate("unused", cwd=level.media).stdout
    blender(save, str(level.media / "textures"), str(level.media.parent / "a.blend"), is_compressed)
    done = stvalidate("unused", cwd=level.media)
    assert done.returncode == 0 and "sketch.png" not in done.stdout
