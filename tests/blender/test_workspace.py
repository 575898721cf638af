"""The sidebar's operators and fields."""

import json
import xml.etree.ElementTree as ET

import pytest
from support.level import findings, rules
from support.ogre import numbers
from support.paths import ROOT


def new_level(kit):
    kit.bpy.ops.sion_tower.new_level()


def export(kit):
    return kit.export()


def test_a_new_level_passes_in_any_media_folder(blender, media, level):
    blender(new_level)
    blender(export)
    assert rules(media) == ["game-asset-absent"]
    blender.reset(level.media)
    blender(new_level)
    blender(export)
    assert rules(level.media) == []


def test_the_games_bodies_can_be_added_to_a_new_level(blender, shipped):
    def furnish(kit):
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
        kit.scene.cursor.location = (3, 0, 0)
        kit.bpy.ops.sion_tower.add_body(kind="table")
        kit.bpy.ops.sion_tower.add_particle(kind="flame")
        return kit.export(), kit.objects["scene-table.001"].location.z

    blender.reset(shipped)
    catalog = (shipped / "levels/bodyCatalog.xml").read_bytes()
    blender(new_level)
    said, height = blender(furnish)
    assert "4 reused" in said and 0.3 < height < 0.6
    assert (
        findings(shipped / "levels/keep_scene.xml") == []
        and (shipped / "levels/bodyCatalog.xml").read_bytes() == catalog
    )


def test_names_follow_fields_and_no_role_is_stolen(blender):
    def edit(kit):
        obj, names = kit.add("Cube", kit.shape("big-crate.001")), []
        player = kit.add("player")
        for field, value in [
            ("role", "body"),
            ("role", "enemy"),
            ("subject", "golem"),
            ("seconds", 45),
            ("role", "player"),
            ("role", "particle"),
            ("role", "relic"),
        ]:
            setattr(obj.sion_tower, field, value)
            names.append(obj.name)
        kit.scene.cursor.location = (1, 2, 0)
        kit.bpy.ops.sion_tower.add_player()
        return names, player.name, list(player.location), len(kit.objects)

    names, player, location, count = blender(edit)
    assert names == [
        "scene-big_crate.001",
        "enemy.goblin.10.001",
        "enemy.golem.10.001",
        *["enemy.golem.45.001"] * 2,
        "particle.flame.001",
        "relic",
    ]
    assert (player, location, count) == ("player", pytest.approx([1, 2, 0.79]), 2)


def test_a_copy_keeps_its_time(blender):
    def copy(kit):
        kit.add("enemy.golem.20").select_set(True)
        kit.bpy.ops.object.duplicate()
        kit.bpy.context.view_layer.update()
        kit.bpy.ops.object.duplicate()
        return sorted(kit.objects.keys())

    assert blender(copy) == ["enemy.golem.20", "enemy.golem.20.001", "enemy.golem.20.002"]


def test_waves(blender):
    def edit(kit):
        operators = kit.bpy.ops.sion_tower
        for kind, seconds in (("goblin", 5), ("demon", 5), ("goblin", 30)):
            operators.add_enemy(kind=kind, seconds=seconds)
        operators.duplicate_wave(seconds=5, new_seconds=30)
        operators.retime_wave(seconds=5, new_seconds=1)
        operators.select_wave(seconds=30)
        return sorted((it.name[6:], it.select_get()) for it in kit.objects)

    assert blender(edit) == [
        ["demon.1.001", False],
        ["demon.30.001", True],
        ["goblin.1.001", False],
        ["goblin.30.001", True],
        ["goblin.30.002", True],
    ]


def test_live_problems_are_shown_and_fixed_without_writing(blender, media):
    def run(kit):
        live, operators = kit.addon.live.live_check, kit.bpy.ops.sion_tower
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
        kit.objects["enemy.goblin.5.002"].name = "enemy.gobiln.5.001"
        live.refresh(kit.bpy.context)
        index = [it.rule for it in live.state.result.found.problems].index("enemy-kind-unknown")
        operators.show_problem(index=index)
        shown = [it.name for it in kit.bpy.context.selected_objects]
        operators.fix_problem(index=index)
        result = live.state.result
        return (
            shown,
            [it.rule for it in result.found.problems],
            [it[:2] for it in result.spawns],
            len(result.colliders),
        )

    blender(new_level)
    assert blender(run) == [
        ["enemy.gobiln.5.001"],
        ["game-asset-absent"],
        [[5, "goblin"]] * 2,
        16 * 12 * 2 * 3,
    ]
    assert not media.exists()


def test_the_overlay_has_colliders_where_the_game_puts_them(blender, level):
    def run(kit, path):
        kit.bpy.ops.import_scene.sion_tower(filepath=path)
        wall = kit.objects["scene-wall.001"]
        for other in [it for it in kit.objects if it.name.startswith("scene-") and it != wall]:
            kit.objects.remove(other)
        wall.location, wall.rotation_euler.z = (0, 0, 0), kit.math.radians(45)
        kit.addon.live.live_check.refresh(kit.bpy.context)
        return max(kit.addon.core.arrays.triples(kit.addon.live.live_check.state.result.colliders))

    x, y, _ = blender(run, level.scene)
    assert x > 1.5 and y > 1  # as it is drawn, though the game turns a box the other way


def test_fit_body_adds_an_entry_and_replaces_one_only_when_asked(blender, level):
    def fit(kit, path, options):
        kit.scene.sion_tower.filepath = path
        if "scene-rock.001" not in kit.objects:
            kit.bpy.context.view_layer.objects.active = kit.add(
                "Ball", kit.shape("rock", "create_icosphere", subdivisions=3, radius=2)
            )
        return kit.said(kit.bpy.ops.sion_tower.fit_body, share=True, **options)

    def add_boxes(kit):
        kit.objects["scene-rock.001"].rotation_euler.z = 1
        for x in (-1, 1):
            kit.bpy.ops.sion_tower.add_collider_box()
            kit.bpy.context.object.location, kit.bpy.context.object.scale = (x, 0.5, 0), (0.5, 1, 2)

    before = level.catalog.read_text().splitlines()
    assert "rock: obstacle, sphere of radius 2 m" in blender(fit, level.scene, {})
    assert "Replace" in blender(fit, level.scene, {"method": "BOX"})
    blender(add_boxes)
    assert "2 shapes" in blender(fit, level.scene, {"replace": True})
    assert [it for it in level.catalog.read_text().splitlines() if "rock" not in it] == before
    assert rules(level.media) == []
    box = ET.parse(level.catalog).find("body[@name='rock']/shape")
    assert [*numbers(box[0], "xyz"), *numbers(box[1], "xyz")] == pytest.approx(
        [-1, 0, -0.5, 0.5, 2, 1], abs=1e-4
    )


def test_every_label_is_in_spanish(blender):
    def labels(kit):
        found = {text for page in kit.addon.ui.sidebar.PAGES for text in page[1:3]}
        for cls in (it for module in kit.addon.MODULES for it in getattr(module, "CLASSES", ())):
            found |= {getattr(cls, "bl_label", ""), (cls.__doc__ or "") * hasattr(cls, "bl_label")}
            for base in cls.__mro__:
                for declared in (
                    vars(base).get("__annotations__", {}).values()
                    if "bpy_extras" not in base.__module__
                    else ()
                ):
                    words = getattr(declared, "keywords", {})
                    found |= {words.get("name", ""), words.get("description", "")}
                    found |= (
                        {text for it in words["items"] for text in it[1:3]}
                        if isinstance(words.get("items"), tuple)
                        else set()
                    )
        view = kit.bpy.context.preferences.view
        view.language, view.use_translate_interface = "es", True
        shown = kit.bpy.app.translations.pgettext_iface("Bake Navmesh", "Operator")
        view.language = "en_US"
        return found - {""}, shown

    words = json.loads((ROOT / "blender_addon/sion_tower/locale/es.json").read_text())
    found, shown = blender(labels)
    assert sorted(set(found) - words.keys()) == [] and shown == words["Bake Navmesh"]
