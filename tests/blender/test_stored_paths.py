"""A path that was stored on one system means the same level on another, or is refused."""

import json
import unicodedata

import pytest
from support.paths import files_in, snapshot


def start(kit, blend):
    kit.level()
    kit.add("statue", kit.wedge("statue"))
    kit.save(blend)
    kit.export()


def reopen_with(kit, blend, level_file, anchor):
    """As if it had been saved on Windows, where the anchor too has backslashes."""
    level = kit.scene.sion_tower
    level.filepath = level_file
    if anchor:
        level.anchor, level.anchored = kit.bpy.data.texts.new("anchor"), level_file
        level.anchor.filepath = anchor
    handlers = kit.bpy.app.handlers.save_pre
    ours = handlers[:] if anchor else []
    for handler in ours:
        handlers.remove(handler)
    kit.save(blend)
    handlers.extend(ours)
    kit.open(blend)
    kit.objects["statue"].location.x += 1


def export(kit, fails=False, path=""):
    return kit.export(filepath=path, fails=fails)


@pytest.mark.parametrize(
    ("level_file", "anchor"),
    [
        ("//{}\\levels\\keep_scene.xml", "//{}\\levels\\"),
        ("//{}\\levels\\keep_scene.xml", ""),
        ("{}\\levels\\keep", ""),
        ("//{}\\Levels\\KEEP_scene.xml", ""),
        ("C:\\game\\{}\\levels\\keep_scene.xml", "//{}\\levels\\"),
    ],
)
def test_a_level_file_from_windows_is_the_same_level(blender, media, level_file, anchor):
    blend = media.parent / "keep.blend"
    blender(start, blend)
    before, scene = set(files_in(media.parent)), (media / "levels/keep_scene.xml").read_bytes()
    blender(reopen_with, blend, level_file.format(media.name), anchor.format(media.name))
    blender(export)
    assert (media / "levels/keep_scene.xml").read_bytes() != scene
    assert set(files_in(media.parent)) - {blend.with_suffix(".blend1")} == before


@pytest.mark.parametrize(
    ("folder", "has_anchor"),
    [
        ("D:\\game\\levels\\", True),
        ("D:/game/levels/", False),
        ("\\game\\levels\\", False),
        ("\\\\server\\share\\levels\\", True),
        ("\\\\server\\share\\levels\\", False),
        ("/Volumes of a Mac/game/levels/", False),
    ],
)
def test_a_whole_path_of_another_system_is_refused(blender, media, folder, has_anchor):
    blend, path = media.parent / "keep.blend", folder + "keep_scene.xml"
    blender(start, blend)
    blender(reopen_with, blend, path, folder * has_anchor)
    before = snapshot(media.parent)
    for said in blender(export, True), blender(export, True, path):
        assert f'"{path}" is a path on another computer' in said
    assert snapshot(media.parent) == before


@pytest.mark.parametrize("is_from_a_release", [False, True])
def test_decomposed_accents_are_the_same_blend_file(blender, media, is_from_a_release):
    def export_from(kit, blend):
        kit.open(blend)
        kit.objects["statue"].location.x += 1
        kit.export()

    def export_as_a_release(kit):
        from unittest import mock

        with mock.patch("unicodedata.normalize", lambda form, text: text):
            kit.objects["statue"].location.y += 1
            kit.export()

    composed = media.parent / "salón.blend"
    decomposed = composed.with_name(unicodedata.normalize("NFD", composed.name))
    blender(start, decomposed)
    if is_from_a_release:
        blender(export_as_a_release)
    blender(export_from, decomposed.rename(composed))
    assert (
        json.loads((media / "levels/keep_export.json").read_text())["blend"]["name"]
        == composed.name
    )


def test_a_folder_from_windows_is_no_level(blender, media):
    blend = media.parent / "keep.blend"
    blender(start, blend)
    said = []
    for folder in f"//{media.name}/levels/", f"//{media.name}\\levels\\":
        blender(reopen_with, blend, folder, "")
        said.append(blender(export, True))
    assert said[0] == said[1]
