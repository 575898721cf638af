"""An exported level has a button in the menu, and its words come out as they were typed."""

import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from support.level import rules, stvalidate
from support.ogre import read_picture

LONG = "The goblins have found the cellar door and they are not going to knock before they come in"


def build(kit):
    kit.level()
    floor = kit.add("floor", kit.quad("floor", 10))
    kit.material("Grass", floor.data)[1].inputs["Base Color"].default_value = (0, 1, 0, 1)


def export(kit, name="keep", options=None):
    return kit.export(name, **(options or {}))


def export_again(kit):
    return kit.export(filepath="")


def move_enemy(kit):
    kit.objects["enemy.goblin.10"].location.y += 3


def imported_words(kit):
    path = kit.media / "levels/keep_scene.xml"
    kit.reset(kit.media)
    kit.bpy.ops.import_scene.sion_tower(filepath=str(path))
    return [kit.scene.sion_tower.level_name, kit.scene.sion_tower.level_description]


def written_words(media):
    return [it.text for it in ET.parse(media / "levels/keep_info.xml").getroot()][:2]


def share_of(icon, channel):
    others = np.delete(icon, channel, axis=2).max(axis=2)
    return (icon[:, :, channel] > others + 0.3).mean()


def test_the_icon_shows_the_level_without_its_roof(blender, media):
    def add_roof(kit):
        kit.add("roof", kit.quad("roof", 30), (0, 0, 4))

    blender(build)
    blender(add_roof)
    blender(export)
    icon = read_picture(media / "textures/keep.png")
    assert icon.shape == (160, 160, 3)
    assert share_of(icon, 1) > 0.3  # the floor
    assert 0 < share_of(icon, 0) < 0.01  # the enemy


def test_a_drawn_icon_follows_the_level_until_someone_makes_one(blender, media):
    icon = media / "textures/keep.png"
    blender(build)
    blender(export)
    first = icon.read_bytes()
    blender(move_enemy)
    blender(export)
    assert icon.read_bytes() != first
    icon.write_bytes(first)
    for _ in range(2):
        blender(move_enemy)
        assert "icon" not in blender(export) and icon.read_bytes() == first
    icon.unlink()
    blender(export)
    assert icon.exists()


@pytest.mark.parametrize("new_id", [None, "fort"])
def test_an_icon_that_a_material_uses_stays_only_until_that_ends(blender, media, new_id):
    icon, script = media / "textures/keep.png", media / "materials/poster.material"
    blender(build)
    blender(export)
    first = icon.read_bytes()
    script.write_text("material poster { technique { pass { texture_unit {\ntexture keep.png\n}}}}")
    blender(move_enemy)
    assert "keep.png was not drawn again" in blender(export) and icon.read_bytes() == first
    if new_id:
        assert stvalidate("level", "rename", "keep", new_id, "--media", media).returncode == 0
        icon = icon.with_stem(new_id)
    else:
        script.unlink()
    assert "icon" not in blender(export_again)
    assert icon.read_bytes() != first


def test_an_imported_level_s_icon_follows_an_edit_by_hand(blender, media):
    def export_again(kit, path):
        kit.reset(kit.media)
        kit.load(path)
        kit.export()

    icon, scene = media / "textures/keep.png", media / "levels/keep_scene.xml"
    blender(build)
    blender(export)
    first = icon.read_bytes()
    blender(export_again, scene)
    assert icon.read_bytes() == first
    scene.write_text(scene.read_text().replace('<position x="7"', '<position x="3"'))
    blender(export_again, scene)
    assert icon.read_bytes() != first


def test_a_backdrop_gets_no_icon(blender, media):
    blender(build)
    assert "Exported" in blender(export, "credits")
    assert not (media / "textures/credits.png").exists()


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["Room #1", "Press #{2}\\nthen run"], ["Room ##1", "Press ##{2}\\nthen run"]),
        (["It’s “late”", "Run — now…"], ['It\'s "late"', "Run - now..."]),
        (["Ñandú Ёж", LONG], ["Ñandú Ёж", LONG.replace("are not", "are \\nnot")]),
        (["Keep", "#" * 60], ["Keep", "##" * 49 + "\\n" + "##" * 11]),
    ],
)
def test_words_are_written_for_the_menu_and_come_back_as_typed(blender, media, typed, written):
    blender(build)
    blender(export, "keep", {"level_name": typed[0], "level_description": typed[1]})
    assert written_words(media) == written
    assert rules("--ignore", "game-asset-absent", media) == []
    assert blender(imported_words) == typed


def test_words_come_back_without_the_ledger_unless_export_would_change_them(blender, media):
    blender(build)
    blender(export, "keep", {"level_name": "Room #1", "level_description": LONG})
    (media / "levels/keep_export.json").unlink()
    assert blender(imported_words) == ["Room #1", LONG]
    info = media / "levels/keep_info.xml"
    info.write_text(info.read_text().replace("Room ##1", "#ff0000Red"))
    assert blender(imported_words) == ["", LONG]


def test_a_blank_description_is_made_up(blender, media):
    blender(build)
    blender(export, "keep", {"level_name": "No\\n#2", "level_description": " \\n "})
    assert written_words(media)[0] == "No ##2"
    assert written_words(media)[1].startswith("Defend the relic")


def test_what_the_first_release_wrote_is_mended_and_its_rendered_icon_kept(blender, media):
    blender(build)
    blender(export, "keep", {"level_name": "Room #1"})
    info, ledger = media / "levels/keep_info.xml", media / "levels/keep_export.json"
    info.write_text(info.read_text().replace("##", "#", 1))
    record = json.loads(ledger.read_text())
    ledger.write_text(json.dumps({"format": 1, "info": record["info"], "files": record["files"]}))
    icon = (media / "textures/keep.png").read_bytes()
    blender(move_enemy)
    blender(export)
    assert written_words(media)[0] == "Room ##1"
    assert (media / "textures/keep.png").read_bytes() == icon


def test_a_level_of_millions_of_triangles_is_drawn_with_boxes(blender, media):
    def add_balls(kit):
        ball = kit.shape("ball", "create_icosphere", subdivisions=6, radius=1)
        kit.material("Blue", ball)[1].inputs["Base Color"].default_value = (0, 0, 1, 1)
        for i in range(100):
            kit.add(f"ball{i}", ball, (i % 10 * 2 - 9, i // 10 * 2 - 9, 1))

    blender(build)
    blender(add_balls)
    blender(export)
    icon = read_picture(media / "textures/keep.png")
    # The balls leave gaps that the floor would show through; their boxes leave none.
    assert share_of(icon, 2) > 0.3 and share_of(icon, 1) < 0.01
