"""Buttons that work on many things at once do what they did for each."""

import pytest
from support.paths import EXAMPLES, writable_copy


def test_a_copied_wave_is_in_each_collection_of_its_source(blender):
    def duplicate(kit):
        kit.level()
        inner = kit.bpy.data.collections.new("inner")
        kit.scene.collection.children.link(inner)
        kit.add("enemy.golem.10", collection=inner).hide_set(True)
        inner.objects.link(kit.add("enemy.demon.10"))
        kit.bpy.ops.sion_tower.duplicate_wave(seconds=10, new_seconds=30)
        copies = {it.name: len(it.users_collection) for it in kit.bpy.context.selected_objects}
        kit.bpy.ops.sion_tower.select_wave(seconds=10)
        return copies, sorted(inner.objects.keys()), len(kit.bpy.context.selected_objects)

    copies, inner, selected = blender(duplicate)
    assert copies == {"enemy.demon.30.001": 2, "enemy.goblin.30.001": 1, "enemy.golem.30.001": 1}
    assert inner == ["enemy.demon.10", "enemy.demon.30.001", "enemy.golem.10", "enemy.golem.30.001"]
    assert selected == 3


def test_rigs_that_are_read_together_keep_their_unkeyed_poses(blender):
    def read(kit, path):
        import runpy

        gather, context = kit.addon.gather, kit.bpy.context
        arms = [runpy.run_path(path)["arm"](kit) for _ in range(3)]
        context.view_layer.update()

        def read_in(groups):
            for number, (rig, _) in enumerate(arms):
                rig.pose.bones[1].rotation_euler.x = number + 2
            table, rigs = gather.meshes.table.MeshTable(), []
            for group in groups:
                found = [gather.animation.rigs.RigReader([it], it, False) for _, it in group]
                rigs += gather.animation.rigs.read_rigs(context, found, table, 1)
            context.view_layer.update()
            return rigs, [rig.pose.bones[1].rotation_euler.x for rig, _ in arms]

        together, in_turn = read_in([arms]), read_in([[it] for it in arms])
        return together == in_turn, len(together[0]), together[1]

    rigs = __file__.replace("blender/test_many_at_once", "support/rigs")
    assert blender(read, rigs) == [True, 3, [2, 3, 4]]


def test_the_palette_draws_each_piece_once_and_again_when_it_changes(blender, tmp_path):
    def pictures_drawn(kit):
        import os
        from unittest.mock import patch

        package, native = kit.addon.palette, kit.addon.core.native
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
        counts = []
        for is_touched in (False, False, True):
            if is_touched:
                os.utime(kit.media / "meshes/moonwell_crate.mesh", (1, 1))
            with patch.object(native, "thumbnail", wraps=native.thumbnail) as counted:
                while package.shown_pieces.update(kit.scene):
                    pass
            counts.append(counted.call_count)
        return counts, len(package.shown_pieces.state.palette.pieces)

    blender.reset(writable_copy(EXAMPLES / "media", tmp_path / "example"))
    counts, pieces = blender(pictures_drawn)
    assert counts == [pieces, 0, 1] and pieces > 1


def test_a_body_of_a_level_with_baked_light_is_added_without_that_light(blender, tmp_path):
    def add(kit):
        kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")
        kit.bpy.ops.sion_tower.add_body(kind="crate")
        return kit.objects["scene-crate.001"].data.name

    blender.reset(writable_copy(EXAMPLES / "media", tmp_path / "example"))
    assert blender(add) == "moonwell_crate"


@pytest.mark.parametrize(("blend", "is_baked"), [("MIX", False), ("OVERLAY", True)])
def test_a_chain_of_nodes_may_be_longer_than_calls_can_nest(blender, blend, is_baked):
    def read(kit, blend):
        material, shader, _ = kit.material("layers")
        tree = material.node_tree
        first = tree.nodes.new("ShaderNodeRGB")
        last = first.outputs[0]
        for _ in range(400):
            mix = tree.nodes.new("ShaderNodeMixRGB")
            mix.blend_type = blend
            tree.links.new(last, mix.inputs[1])
            last = mix.outputs[0]
        tree.links.new(last, shader.inputs["Base Color"])
        before = kit.addon.gather.materials.shading.read_surface(material)
        seen = before.dependencies.fingerprint()
        first.outputs[0].default_value = (1, 0, 0, 1)
        after = kit.addon.gather.materials.shading.read_surface(material)
        return before.material.needs_baking, seen != after.dependencies.fingerprint()

    assert blender(read, blend) == [is_baked, True]


def test_a_model_may_hang_from_a_long_chain_of_parents(blender, media):
    def export(kit):
        root = parent = kit.add("root")
        for i in range(1100):
            parent = kit.add(f"link{i}", parent=parent)
        kit.add("tip", kit.wedge(), parent=parent)
        kit.bpy.context.view_layer.update()
        root.select_set(True)
        return kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=str(kit.media / "tip.mesh"))

    assert "Exported" in blender(export)
    assert (media / "tip.mesh").exists()


@pytest.mark.parametrize(("count", "words"), [(200, "Exported"), (201, '"deep" has over 200 Mix')])
def test_a_chain_of_shaders_has_a_stated_limit(blender, count, words):
    def export(kit, count):
        kit.level()
        material, shader, _ = kit.material("deep", kit.add("prop", kit.quad(), (3, 3, 0)).data)
        tree, last = material.node_tree, shader.outputs[0]
        for _ in range(count):
            mix = tree.nodes.new("ShaderNodeMixShader")
            tree.links.new(last, mix.inputs[1])
            tree.links.new(shader.outputs[0], mix.inputs[2])
            last = mix.outputs[0]
        tree.links.new(last, tree.nodes["Material Output"].inputs["Surface"])
        path = str(kit.media / "levels/keep_scene.xml")
        return kit.said(kit.bpy.ops.export_scene.sion_tower, filepath=path)

    assert words in blender(export, count)
