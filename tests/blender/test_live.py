"""The live check works a little at each tick, whatever the designer does in between."""

import pytest


@pytest.mark.parametrize("seed", [1, 2])
def test_the_live_result_is_a_fresh_one_after_any_edits(blender, seed):
    def run(kit, seed):
        import random
        from unittest.mock import patch

        bpy, addon, chance = kit.bpy, kit.addon, random.Random(seed)
        live, gather = addon.live.live_check, addon.gather

        def spot():
            return chance.uniform(-9, 9), chance.uniform(-9, 9), 0

        def name():
            return chance.choice(["rock", "scene-post.001", "enemy.goblin.20", "-enemy.orc.5.1"])

        def group():
            return bpy.data.collections[chance.choice(["shown", "excluded", "source"])]

        def flip(owner, field):
            setattr(owner, field, not getattr(owner, field))

        def reshape(obj):
            if obj.type == "MESH":
                obj.data.vertices[0].co.x = chance.choice([-1, -2, -3, float("nan")])
                obj.data.update()

        def dress(obj):
            if obj.material_slots:
                obj.material_slots[0].link = "OBJECT"
                obj.material_slots[0].material = kit.material("own", None, "ShaderNodeTexNoise")[0]

        def undo(obj):
            bpy.ops.ed.undo_push()
            kit.objects.remove(obj)
            bpy.ops.ed.undo_push()
            live._tick()
            bpy.ops.ed.undo()

        edits = [
            lambda obj: kit.add(name(), obj.data, spot(), group()),
            lambda obj: kit.add(name(), kit.wedge(), spot(), group()),
            lambda obj: kit.solid("post", kit.shape("post"), spot()),
            lambda obj: kit.add(
                "copies", at=spot(), instance_type="COLLECTION", instance_collection=group()
            ),
            lambda obj: kit.add("lamp", bpy.data.lights.new("lamp", "AREA"), spot()),
            lambda obj: kit.objects.remove(obj),
            lambda obj: setattr(obj, "location", spot()),
            lambda obj: setattr(obj, "name", name()),
            lambda obj: setattr(obj, "parent", kit.objects["player"]),
            lambda obj: flip(obj, "hide_render"),
            lambda obj: flip(obj, "hide_viewport"),
            lambda obj: flip(group(), "hide_render"),
            lambda obj: flip(bpy.context.view_layer.layer_collection.children[1], "exclude"),
            lambda obj: obj.type == "MESH" and obj.modifiers.new("row", "ARRAY"),
            lambda obj: kit.scene.frame_set(chance.randrange(9)),
            reshape,
            dress,
            undo,
        ]

        def fresh():
            try:
                scope, table = live.export_scope(bpy.context), gather.meshes.table.MeshTable()
                steps = gather.scene.walk.Walk(bpy.context, table).quickly(scope)
                model, notes = kit.addon.core.steps.finish(steps)
                one_by_one = model._replace(objects=list(model.objects))
                return addon.core.native.check(one_by_one, live._options(kit.scene)), notes
            except RuntimeError:
                return None, None

        kit.level()
        for each in ("shown", "excluded"):
            kit.scene.collection.children.link(bpy.data.collections.new(each))
        bpy.data.collections.new("source").use_fake_user = True
        mesh = kit.quad()
        kit.material("paint", mesh)
        for _ in range(30):
            kit.add(name(), mesh, spot(), group())
        live.request()
        wrong, interrupted, checked = [], 0, 0
        with (
            patch.multiple(live, QUIET_SECONDS=0, TICK_SECONDS=0, STEP_SECONDS=0),
            patch.object(gather.scene.walk, "_OBJECTS_IN_A_STEP", 4),
        ):
            for turn in range(60):
                for _ in range(chance.randint(1, 3)):
                    for _ in range(chance.randrange(25)):
                        live._tick()
                    interrupted += live.state.gathering is not None
                    others = [it for it in kit.objects if it.name not in ("player", "navMesh")]
                    chance.choice(edits)(chance.choice(others))
                    # As in a window, a tick may come before Blender tells of the edit.
                    live._tick()
                    bpy.context.view_layer.update()
                while live._tick() is not None:
                    pass
                result = live.state.result
                wrong += [turn] * ((result, result and live.state.notes) != fresh())
                checked += result is not None
                if result is None:
                    broken = [it for it in bpy.data.meshes if kit.math.isnan(it.vertices[0].co.x)]
                    for obj in [it for it in kit.objects if it.data in broken]:
                        obj.hide_render = True
        return wrong, interrupted, checked

    wrong, interrupted, checked = blender(run, seed)
    assert wrong == [] and interrupted > 20 and checked > 20


def test_no_step_reads_more_of_a_larger_scene(blender):
    def run(kit):
        walk, mesh, most = kit.addon.gather.scene.walk, kit.quad(), []
        source = kit.bpy.data.collections.new("source")
        kit.add("leaf", mesh, collection=source)
        kit.add("tree", instance_type="COLLECTION", instance_collection=source)
        for _ in range(2):
            for i in range(600):
                kit.add("rock", mesh, hide_viewport=i % 10 == 0)
            work = walk.Walk(
                kit.bpy.context, kit.addon.gather.meshes.table.MeshTable(), step_seconds=0
            )
            steps = work.quickly(kit.addon.live.live_check.export_scope(kit.bpy.context))
            counts = [len(work._gatherer.objects) for _ in steps]
            most.append(max(b - a for a, b in zip(counts, counts[1:], strict=False)))
        return most, len(work._gatherer.objects)

    most, count = blender(run)
    assert max(most) <= 256 and count == 1202


def test_copies_of_a_mesh_keep_what_is_their_own(blender):
    def run(kit):
        mesh = kit.quad()
        kit.material("shared", mesh)
        for i in range(600):
            kit.add(f"rock{i:03}", mesh, (i, 0, 0))
        own, emptied, solid, left_out = (kit.objects[f"rock{i}"] for i in range(400, 404))
        own.material_slots[0].link = emptied.material_slots[0].link = "OBJECT"
        own.material_slots[0].material = kit.material("own")[0]
        solid.name, solid.sion_tower.own_body = "scene-post.001", "post"
        left_out.hide_render = True
        kit.add(".enemy.goblin.20", mesh, (-1, 0, 0))
        model, _ = kit.addon.live.live_check.gather_level(kit.bpy.context)
        depsgraph, odd = kit.bpy.context.evaluated_depsgraph_get(), []
        for record in model.objects:
            obj = kit.objects[record.name].evaluated_get(depsgraph)
            assert record.world == obj.matrix_world
            if record.kind == "mesh":
                material = model.materials[model.meshes[record.data].slot_materials[0]]
                assert material.name == obj.material_slots[0].material.name
            odd += [record.name] * (record.kind != "mesh" or record.body is not None)
        return len(model.objects), len(model.meshes), sorted(odd)

    assert blender(run) == [600, 2, [".enemy.goblin.20", "scene-post.001"]]


def test_spoilt_columns_are_refused(blender):
    def run(kit):
        kit.level()
        spoilers = [
            lambda it: it.names.pop(),
            lambda it: it.worlds.pop(),
            lambda it: it.data.append(0),
            lambda it: it.kinds.__setitem__(0, "blob"),
            lambda it: it.rare["owner"].update({len(it): "past the end"}),
            lambda it: it.rare["parent"].update({0: 99}),
            lambda it: it.rare.pop("body"),
            lambda it: it.worlds.__setitem__(16 * it.names.index("relic"), float("nan")),
        ]
        said = []
        for spoil in spoilers:
            model, options = kit.addon.live.live_check.gather_level(kit.bpy.context)
            spoil(model.objects)
            said.append(kit.said(kit.addon.core.native.check, snapshot=model, options=options))
        return said

    said = blender(run)
    assert all(said) and 'object "relic": a number is NaN' in said[-1]


@pytest.mark.parametrize("way", ["hidden", "disabled", "collection hidden", "collection disabled"])
def test_hiding_changes_nothing_that_is_gathered(blender, way):
    def run(kit, way):
        bpy = kit.bpy
        group, source = (bpy.data.collections.new(it) for it in ("group", "source"))
        kit.scene.collection.children.link(group)
        kit.add("leaf", kit.wedge("leaf"), collection=source)
        library = kit.media.parent / "library.blend"
        bpy.data.libraries.write(str(library), {kit.add("linked", kit.wedge(), (1, 2, 3), source)})
        with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
            wanted.objects = ["linked"]
        group.objects.link(wanted.objects[0])
        row = kit.add("row", kit.wedge("row"), collection=group)
        row.modifiers.new("row", "ARRAY")
        kit.add("lamp", bpy.data.lights.new("lamp", "POINT"), collection=group, parent=row)

        def gathered():
            model, _ = kit.addon.live.live_check.gather_level(bpy.context)
            return sorted(
                (it.name, it.kind, *it.world.translation)
                + ((len(model.meshes[it.data].positions),) if it.kind == "mesh" else ())
                for it in model.objects
            )

        def hide(is_hidden):
            bpy.context.view_layer.update()
            layer = bpy.context.view_layer.layer_collection.children["group"]
            layer.hide_viewport = is_hidden and way == "collection hidden"
            group.hide_viewport = is_hidden and way == "collection disabled"
            for obj in group.objects:
                obj.hide_set(is_hidden and way == "hidden")
                obj.hide_viewport = is_hidden and way == "disabled"
            bpy.context.view_layer.update()

        found = []
        for _ in ("plain objects", "and an instancer"):
            hide(True)
            row.modifiers[0].count += 1
            row.location.x += 1
            drawn = bpy.context.evaluated_depsgraph_get().objects.keys()
            hidden, is_shown = gathered(), any(it.visible_get() for it in group.objects)
            is_shown |= drawn != bpy.context.evaluated_depsgraph_get().objects.keys()
            hide(False)
            found.append([hidden == gathered(), is_shown, len(hidden)])
            kit.add("tree", None, (5, 0, 0), group, instance_type="COLLECTION")
            kit.objects["tree"].instance_collection = source
        return found

    assert blender(run, way) == [[True, False, 3], [True, False, 6]]


def test_an_export_has_blender_evaluate_nothing_again(blender):
    def run(kit):
        kit.level()
        kit.bpy.context.view_layer.update()
        handlers, updates = kit.bpy.app.handlers.depsgraph_update_post, []
        handlers.append(lambda scene, depsgraph: updates.extend(depsgraph.updates))
        try:
            kit.export()
            kit.bpy.context.view_layer.update()
        finally:
            handlers.pop()
        return len(updates), kit.scene.sion_tower.filepath.endswith("keep_scene.xml")

    assert blender(run) == [0, True]
