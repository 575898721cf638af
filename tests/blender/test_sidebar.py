"""What the sidebar says and does, apart from how it is drawn."""

import re
import shutil

import pytest
from support.blender import Blender
from support.paths import ROOT

ENGLISH = re.compile(r"\b(the|is|are|of|and|to|it|its|has|with|this|so|not|in|on)\b")


def spoil_a_level(kit, language):
    """Returns all that the check, the playtest and a refused export then say."""
    bpy, tools = kit.bpy, kit.bpy.ops.sion_tower
    tools.new_level(filepath=str(kit.media / "levels/keep_scene.xml"))
    scene, live = bpy.context.scene, kit.addon.live.live_check
    wall = kit.objects["scene-wall.001"]
    kit.objects["scene-wall.002"].hide_render = True
    kit.objects["enemy.goblin.5.001"].location = wall.location
    kit.objects["enemy.goblin.5.002"].name = "enemy.gobiln.9000.002"
    kit.objects["relic"].name = "Relic"
    kit.objects["Sun"].data.type = "AREA"
    kit.add("scene-rock.001", kit.wedge("rock")).location = kit.objects["player"].location
    kit.add("particle.smoke.001", None)
    scene.sion_tower.song, scene.sion_tower.level_name = "none.ogg", "long " * 30
    view = bpy.context.preferences.view
    view.language, view.use_translate_interface = language, True
    try:
        tools.playtest()
        found, playtest = live.state.result.found, live.state.playtest
        said = [
            it
            for each in found.problems
            for it in (each.place, each.message, each.effect, each.help)
        ]
        said += [it.text for it in (*live.state.notes, *found.notes, *playtest.troubles)]
        return [*said, *playtest.summary, kit.said(bpy.ops.export_scene.sion_tower)]
    finally:
        view.language = "en_US"


def test_messages_are_whole_in_spanish_and_name_no_line(blender, media):
    english = blender(spoil_a_level, "en_US")
    blender.reset(media)
    spanish = blender(spoil_a_level, "es")
    assert len(english) == len(spanish) > 25
    assert [it for it in english if re.search(r"line \d", it)] == []
    path_or_rule = re.compile(re.escape(str(media)) + r"|\[[a-z-]+\]")
    assert [it for it in spanish if ENGLISH.search(path_or_rule.sub("", it))] == []


def test_a_new_blenders_first_message_is_in_its_language(media):
    def load(kit, path):
        return kit.load(path)

    with Blender() as blender:
        blender.reset(media)
        assert "absent.mesh: no such file" in blender(load, media / "absent.mesh")


def test_spanish_changes_no_byte_of_an_export(blender, media):
    def export(kit, language):
        view = kit.bpy.context.preferences.view
        view.language, view.use_translate_interface = language, True
        view.use_translate_new_dataname = False
        try:
            kit.bpy.ops.sion_tower.new_level()
            kit.bpy.ops.export_scene.sion_tower(filepath=str(kit.media / "levels/keep"))
        finally:
            view.language = "en_US"

    written = []
    for language in ("en_US", "es"):
        blender.reset(media)
        blender(export, language)
        written.append({it: it.read_bytes() for it in media.rglob("*.*") if it.is_file()})
        shutil.rmtree(media)
    assert written[0] == written[1] != {}


def test_a_marker_under_the_floor_is_said_to_be_below_it(blender):
    def sink(kit):
        kit.bpy.ops.sion_tower.new_level()
        kit.objects["navMesh"].location.z = 1
        kit.addon.live.live_check.refresh(kit.bpy.context)
        return [it.message for it in kit.addon.live.live_check.state.result.found.problems]

    assert "the player's marker is 0.21 m below the navmesh" in blender(sink)


def test_kind_and_seconds_change_the_selected_objects_of_that_role(blender):
    def change(kit):
        kit.bpy.ops.sion_tower.new_level()
        kit.add("enemy.demon.9.001", None)
        chosen = ["enemy.goblin.5.001", "enemy.goblin.5.002", "player", "scene-wall.001"]
        objects = [kit.objects[it] for it in chosen]
        kit.addon.importing.build.select(kit.bpy.context, objects)
        objects[0].sion_tower.selection_subject = "demon"
        objects[0].sion_tower.selection_seconds = 9
        return [it.name for it in objects]

    assert blender(change) == ["enemy.demon.9.002", "enemy.demon.9.003", "player", "scene-wall.001"]


def test_the_playtest_lists_its_waves_and_leads_to_an_enemy_in_trouble(blender):
    def play(kit):
        tools, context = kit.bpy.ops.sion_tower, kit.bpy.context
        tools.new_level()
        tools.duplicate_wave(seconds=5, new_seconds=20)
        kit.objects["navMesh"].location.x = 0.01  # so that it no longer follows the level
        screen = kit.objects["scene-wall.001"].copy()
        context.collection.objects.link(screen)
        screen.location, screen.rotation_euler = (-3, 3, 1.4), (0, 0, 0)
        tools.playtest()
        playtest = kit.addon.live.live_check.state.playtest
        tools.show_object(object_name=playtest.troubles[0].object)
        return playtest.waves, playtest.troubles[0], [it.name for it in context.selected_objects]

    waves, trouble, selected = blender(play)
    assert [it[0] for it in waves] == [5, 20] and all(it[1] > 1 and it[2] >= 2 for it in waves)
    assert trouble[0].startswith("passes through scene-wall") and selected == [trouble[1]]


def test_the_level_panel_finds_the_icon_that_the_game_shows(blender):
    def icons(kit, folder):
        return [
            kit.addon.core.native.icon_path(f"{folder}/{it}_scene.xml")
            for it in ("moonwell", "new")
        ]

    example, new = blender(icons, ROOT / "examples/media/levels")
    assert example.endswith("textures/moonwell.png") and new == ""


@pytest.mark.parametrize("spread", [5, 100, 600])
def test_labels_never_overprint(blender, spread):
    def lay_out(kit, spread):
        import random

        labels, chance = kit.addon.core.labels, random.Random(spread)
        wanted = [
            labels.Label(
                chance.uniform(0, spread), chance.uniform(0, spread), "x" * chance.randint(3, 20)
            )
            for _ in range(60)
        ]
        return labels.lay_out(wanted, lambda text: 6 * len(text), 16)

    placed = blender(lay_out, spread)
    assert sum(1 if text[0] == "x" else int(text) for _, _, text in placed) == 60
    for number, (x, y, text) in enumerate(placed):
        for other_x, other_y, other in placed[:number]:
            is_beside = x >= other_x + 6 * len(other) or other_x >= x + 6 * len(text)
            assert is_beside or abs(y - other_y) > 15.99
