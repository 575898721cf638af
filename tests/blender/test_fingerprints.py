"""Whatever changes a bake changes its fingerprint, and little else does."""

import shutil

import pytest
from support.blender import run_blender
from support.paths import ROOT, snapshot

SCRIPT = ROOT / "tests/support/properties.py"
PROP = ["D.objects['prop']", "D.meshes['prop']"]
MATERIAL = ["D.materials['prop']", "D.node_groups['group']", "D.images['image']"]
LAMPS = [f"D.lights['{it}']" for it in ("lamp", "SUN", "SPOT", "AREA")]
SWEEPS = {
    "light-object": PROP,
    "light-instancer": ["D.objects['instancer']", "D.collections['parts']"],
    "light-material": MATERIAL,
    "light-lamps": ["D.objects['lamp']", *LAMPS],
    "light-scene": ["D.worlds['sky']", "D.scenes[0].cycles", "D.scenes[0].render"],
    "texture-object": PROP,
    "texture-material": MATERIAL,
}


@pytest.mark.parametrize("name", SWEEPS)
def test_no_property_changes_a_bake_and_not_its_fingerprint(blender, name):
    def sweep(kit, script, kind, roots):
        from runpy import run_path

        return run_path(script)["Sweep"](kit, kind).run(roots)

    found = blender(sweep, SCRIPT, name.partition("-")[0], SWEEPS[name])
    print(name, found)
    assert found["stale"] == [] and found["changed"] > found["ignored"] > 20


def case(kit, script, kind, name):
    """Whether the edit changes a fresh bake, and whether it changes each fingerprint."""
    from runpy import run_path

    results = run_path(script)["results"]
    cases = run_path(script.replace("properties", "bake_edits"))
    edit = cases[name](cases["Room"](kit, run_path(script)))
    next(edit)
    before = results(kit, kind, True)
    next(edit, None)
    after = results(kit, kind, True)
    return before[1] != after[1], [it != after[0][key] for key, it in before[0].items()]


TEXTURE_EDITS = """vertex_paint object_colour object_property random_by_name pass_index image_file
    packed_image painted_image image_sequence udim_tile object_pass_index world_property
    scene_property layer_property property_by_path working_space repeat_zone"""
LIGHT_EDITS = f"""{TEXTURE_EDITS} metallic instancer_shadow world_volume world_rays cycles_output
    ies_text ies_file light_linking shadow_linking render_only_modifier hidden_lamp object_material
    transmission negative_frame"""
SINCE = {"light_linking": 4, "shadow_linking": 4, "working_space": 5, "repeat_zone": 5}


@pytest.mark.parametrize(
    ("kind", "name"),
    [("light", it) for it in LIGHT_EDITS.split()]
    + [("texture", it) for it in TEXTURE_EDITS.split()],
)
def test_an_edit_that_changes_a_bake_changes_its_fingerprint(blender, kind, name):
    def version(kit):
        return kit.bpy.app.version

    if blender(version)[0] < SINCE.get(name, 0):
        pytest.skip("this Blender does not have that")
    is_changed, prints = blender(case, SCRIPT, kind, name)
    assert is_changed and all(prints)


@pytest.mark.parametrize("kind", ["light", "texture"])
def test_it_is_the_same_after_what_changes_nothing(blender, media, kind):
    def changed_by(kit, script, kind):
        import shutil
        from runpy import run_path

        support, bpy, home = run_path(script), kit.bpy, kit.media.parent
        kit.picture(home / "kept.png", (1, 1, 1))
        kit.picture(home / "art/image.png", (1, 0, 1))
        support["furnished_room"](kit)
        kit.save(home / "art/room.blend")
        bpy.data.images["image"].source = "FILE"
        bpy.data.images["image"].filepath = "//image.png"

        def select():
            bpy.context.view_layer.objects.active = kit.objects["prop"]
            kit.objects["prop"].select_set(True)

        def undo():
            bpy.ops.ed.undo_push()
            kit.objects["prop"].location.x += 1
            bpy.ops.ed.undo_push()
            bpy.ops.ed.undo()

        def reopen():
            kit.save(home / "art/room.blend")
            kit.open(home / "art/room.blend")

        def clone():
            kit.open(shutil.copytree(home / "art", home / "a clone") / "room.blend")

        steps = {
            "select": select,
            "enter Edit Mode": lambda: bpy.ops.object.mode_set(mode="EDIT"),
            "select faces": lambda: bpy.ops.mesh.select_all(action="INVERT"),
            "leave Edit Mode": lambda: bpy.ops.object.mode_set(mode="OBJECT"),
            "undo": undo,
            "reopen": reopen,
            "clone": clone,
            "frame": lambda: kit.scene.frame_set(7),
            "hide": lambda: kit.objects["lamp"].hide_set(True),
            "camera": lambda: kit.add("camera", bpy.data.cameras.new("camera")),
            "spare node": lambda: bpy.data.materials["prop"].node_tree.nodes.new("ShaderNodeRGB"),
        }
        found, before = [], support["results"](kit, kind, False)[0]
        for name, step in steps.items():
            step()
            after = support["results"](kit, kind, False)[0]
            found += [(name, it) for it in after if after[it] != before[it]]
            before = after
        return found

    assert blender(changed_by, SCRIPT, kind) == []


def baked_level(kit):
    kit.level()
    kit.scene.sion_tower.baked_light = "DRAFT"
    floor = kit.add("floor", kit.quad("floor", 2))
    kit.material("noise", floor.data, "ShaderNodeTexNoise")


def count_bakes(kit, fails=False):
    from unittest import mock

    baker = kit.addon.baking.baker.Baker
    with mock.patch.object(baker, "bake", autospec=True, side_effect=baker.bake) as counted:
        kit.export(fails=fails)
    return counted.call_count


@pytest.mark.parametrize("picture", ["keep_light.png", "keep_noise_on_floor.png"])
def test_a_deleted_picture_is_baked_again_and_not_taken_from_memory(blender, media, picture):
    blender(baked_level)
    assert [blender(count_bakes), blender(count_bakes)] == [2, 0]
    before = snapshot(media)
    (media / "textures" / picture).unlink()
    assert blender(count_bakes) == 1 and snapshot(media) == before


def test_a_refused_export_leaves_its_bakes_for_the_next(blender):
    def name_player(kit, old, new):
        kit.objects[old].name = new

    blender(baked_level)
    blender(name_player, "player", "hero")
    assert blender(count_bakes, True) == 2
    blender(name_player, "hero", "player")
    assert blender(count_bakes) == 0


def test_a_texture_baked_from_keys_is_not_kept_once_they_are_gone(blender, media):
    def animate(kit):
        scale = kit.bpy.data.materials["noise"].node_tree.nodes["Noise Texture"].inputs["Scale"]
        scale.keyframe_insert("default_value")
        scale.default_value = 1

    def clear(kit):
        kit.bpy.data.materials["noise"].node_tree.animation_data_clear()

    blender(baked_level)
    for step in (animate, count_bakes, clear, count_bakes):
        blender(step)
    stepwise = snapshot(media)
    shutil.rmtree(media)
    assert blender(count_bakes) == 2 and snapshot(media) == stepwise


def test_a_texture_follows_a_new_key_of_the_object_that_places_it(blender, media):
    def move(kit):
        tree = kit.bpy.data.materials["noise"].node_tree
        place, handle = tree.nodes.new("ShaderNodeTexCoord"), kit.add("handle")
        place.object = kit.add("anchor", parent=handle)
        tree.links.new(place.outputs["Object"], tree.nodes["Noise Texture"].inputs["Vector"])
        handle.keyframe_insert("location")
        handle.location.x = 0.5

    def key(kit):
        kit.objects["handle"].keyframe_insert("location")

    for step in (baked_level, move, count_bakes, key, count_bakes):
        blender(step)
    stepwise = snapshot(media)
    shutil.rmtree(media)
    assert blender(count_bakes) == 2 and snapshot(media) == stepwise


def test_a_converted_texture_follows_its_file_and_outlasts_it(blender, media):
    def textures(kit):
        def paint(colour):
            image = kit.bpy.data.images.new("paint", 2, 2)
            image.generated_color, image.filepath_raw, image.file_format = colour, str(path), "TIFF"
            image.save()

        def export():
            kit.export()
            return list((kit.media / "textures/keep_moss.tif.png").read_bytes())

        path = kit.media.parent / "moss.tif"
        kit.level()
        paint((1, 0, 0, 1))
        kit.textured("statue", path)
        shown = kit.bpy.data.images["moss.tif"]
        assert shown.size[0]  # as when the viewport has drawn it
        old = export()
        paint((0, 1, 0, 1))
        new = export()
        shown.reload()
        fresh = export()
        assert shown.size[0]
        path.unlink()
        return old, new, fresh, export()

    old, new, fresh, left = blender(textures)
    assert old != new == fresh == left


@pytest.mark.parametrize("unknown", ["hair", "volume"])
def test_light_is_baked_each_time_if_python_is_not_shown_all_of_it(blender, unknown):
    def bakes(kit, unknown):
        kit.level()
        kit.scene.sion_tower.baked_light = "DRAFT"
        if unknown == "hair":
            hair = kit.objects["relic"].modifiers.new("hair", "PARTICLE_SYSTEM").particle_system
            hair.settings.type, hair.settings.count = "HAIR", 3
        else:
            kit.add("fog", kit.bpy.data.volumes.new("fog"))
        return ["Baking" in kit.export() for _ in range(2)]

    assert blender(bakes, unknown) == [True, True]


def test_every_kind_of_object_keeps_its_light_in_another_run_of_blender(blender, media):
    def build(kit, blend):
        bpy = kit.bpy
        kit.level()
        kit.scene.sion_tower.baked_light = "DRAFT"
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
        for add in (bpy.ops.object.text_add, bpy.ops.object.metaball_add):
            add(location=(0, 0, 3))
        bpy.ops.curve.primitive_bezier_circle_add(location=(3, 0, 2))
        bpy.context.object.data.bevel_depth = 0.1
        bpy.ops.mesh.primitive_plane_add(location=(0, -4, 0))
        bpy.ops.node.new_geometry_nodes_modifier()
        tree = bpy.context.object.modifiers[0].node_group
        kinds = "InstanceOnPoints", "ObjectInfo"
        scatter, source = (tree.nodes.new(f"GeometryNode{it}") for it in kinds)
        stone = source.inputs[0].default_value = kit.add("stone", kit.shape("stone"), (0, 0, 4))
        tree.links.new(tree.nodes["Group Input"].outputs[0], scatter.inputs["Points"])
        tree.links.new(source.outputs["Geometry"], scatter.inputs["Instance"])
        tree.links.new(scatter.outputs[0], tree.nodes["Group Output"].inputs[0])
        field = kit.add("field", kit.quad("field"), (4, 4, 0))
        field.modifiers.new("smooth", "SUBSURF")
        stones = field.modifiers.new("stones", "PARTICLE_SYSTEM").particle_system.settings
        stones.type, stones.count, stones.render_type = "HAIR", 3, "OBJECT"
        stones.instance_object = stone
        bent = kit.add("bent", kit.wedge(), (-3, 3, 0))
        kit.material("noise", bent.data, "ShaderNodeTexNoise")
        bent.shape_key_add()
        bent.shape_key_add().value = 0.5
        kit.save(blend)
        said = kit.export()
        kit.save(blend)
        return said

    blend = media.parent / "keep.blend"
    assert "Baking" in blender(build, blend)
    before = snapshot(media)
    script = "import bpy; bpy.ops.export_scene.sion_tower()"
    said = run_blender(blend, "--python-expr", script).stdout
    assert "Exported" in said and "Baking" not in said and snapshot(media) == before
