"""Whatever changes a bake changes its fingerprint, and little else does."""

import pytest
from support.paths import ROOT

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


LIGHT_EDITS = """metallic instancer_shadow world_volume world_rays cycles_output ies_text ies_file
    light_linking shadow_linking vertex_paint object_colour object_property random_by_name
    pass_index image_file packed_image painted_image image_sequence udim_tile render_only_modifier
    hidden_lamp object_material"""
TEXTURE_EDITS = """vertex_paint object_colour object_property random_by_name pass_index image_file
    packed_image painted_image image_sequence udim_tile"""


@pytest.mark.parametrize(
    ("kind", "name"),
    [("light", it) for it in LIGHT_EDITS.split()]
    + [("texture", it) for it in TEXTURE_EDITS.split()],
)
def test_an_edit_that_changes_a_bake_changes_its_fingerprint(blender, kind, name):
    def version(kit):
        return kit.bpy.app.version

    if "linking" in name and blender(version) < [4, 0, 0]:
        pytest.skip("this Blender has no light linking")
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
