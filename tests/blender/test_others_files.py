"""What else is in the media folder decides which of its old files an export may replace."""

import shutil

from support.paths import files_in


def build(kit):
    kit.level()
    kit.add("statue", kit.wedge("statue"))
    kit.export()


def reshape(kit):
    kit.scene.objects["statue"].data.vertices[0].co.z -= 0.1
    kit.export()


def test_only_another_scene_keeps_an_old_mesh(blender, media):
    blender(build)
    (scene,), (mesh,) = media.glob("levels/*_scene.xml"), media.glob("meshes/*statue.mesh")
    scene.with_name("._level01_scene.xml").write_bytes(b"\0\5\x16\7")
    shutil.copy(scene, f"{scene}.old")
    (media / "main.lua").write_text(f'load("{mesh.name}")')
    names, first = files_in(media), mesh.read_bytes()
    blender(reshape)
    second = mesh.read_bytes()
    assert files_in(media) == names and second != first
    (media / "levels/wip").mkdir()
    shutil.copy(scene, media / "levels/wip/draft_scene.xml")
    blender(reshape)
    assert mesh.read_bytes() == second and len(list(media.glob("meshes/*statue*.mesh"))) == 2
