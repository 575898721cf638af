"""What renders is exported, wherever the viewport shows something else."""

import numpy as np
import pytest
from support.ogre import Scene, picture, read_picture


def studio(kit):
    """A white world, a camera that looks down, and what these tests build with."""
    bpy, scene = kit.bpy, kit.scene
    scene.world = kit.addon.importing.build.world((1, 1, 1))
    scene.camera = kit.add("Camera", bpy.data.cameras.new("Camera"), (0, 0, 20))
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.render.resolution_x, scene.render.resolution_y = 160, 90
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 16, False, 1

    def painted(data, colour=(0.1, 0, 0)):
        shader = kit.material("Paint", data)[1]
        shader.inputs["Base Color"].default_value = (*colour, 1)
        kit.addon.host.compat.principled_input(shader, "Specular IOR Level").default_value = 0
        return data

    def cube(name, at=(0, 0, 0), size=1, **settings):
        return kit.add(name, painted(kit.shape(name, size=size)), at, **settings)

    def particles(name, at, source, **settings):
        emitter = kit.add(name, painted(kit.quad(name, 1.5), (0, 0, 0.1)), at)
        made = emitter.modifiers.new("Scatter", "PARTICLE_SYSTEM").particle_system.settings
        made.type, made.count, made.hair_length, made.particle_size = "HAIR", 12, 1, 0.5
        if isinstance(source, bpy.types.Collection):
            made.render_type, made.instance_collection = "COLLECTION", source
        else:
            made.render_type, made.instance_object = "OBJECT", source
        for key, value in settings.items():
            setattr(made, key, value)
        return emitter

    def nodes(obj, *types):
        """Returns a function that links, the group's input and output, and nodes of these types."""
        bpy.context.view_layer.objects.active = obj
        bpy.ops.node.new_geometry_nodes_modifier()
        tree = obj.modifiers[-1].node_group
        ends = tree.nodes["Group Input"].outputs[0], tree.nodes["Group Output"].inputs[0]
        return tree.links.new, *ends, *(tree.nodes.new(f"GeometryNode{it}") for it in types)

    kit.painted, kit.cube, kit.particles, kit.nodes = painted, cube, particles, nodes


@pytest.fixture
def blender(blender):
    blender(studio)
    return blender


@pytest.fixture
def compare(blender, media, tmp_path):
    """Exports, and holds Ogre's picture to Cycles'. Returns the report and the scene."""

    def export_and_render(kit, path):
        said = kit.export(dialect="OGRE")
        kit.scene.render.filepath = path
        kit.bpy.ops.render.render(write_still=True)
        return said

    def run(build):
        blender(build)
        said = blender(export_and_render, tmp_path / "cycles.png")
        theirs = read_picture(tmp_path / "cycles.png")
        light = picture(media).reshape(90, 4, 160, 4, 3) ** 2.2  # as Cycles averages a pixel
        error = np.abs(light.mean(axis=(1, 3)) ** (1 / 2.2) - theirs)
        wrong = (error.max(axis=2) > 0.35).sum()
        print(f"mean difference {error.mean():.4f}, {wrong} wrong pixels")
        assert theirs.std() > 0.1 and error.mean() < 0.01 and wrong < 30
        return said, Scene(media)

    return run


def drawn(scene, stem):
    return [it for it in scene.nodes if it.split("_")[0] == stem and scene.file(it)]


def faces(scene, name):
    return len(list(scene.mesh(name).iter("face")))


def test_modifiers_and_subdivision_are_a_renders(compare):
    def build(kit):
        row = kit.cube("row", (-5, 2.5, 0)).modifiers.new("Array", "ARRAY")
        row.count, row.show_viewport = 6, False
        draft = kit.cube("single", (-5, -2.5, 0)).modifiers.new("Array", "ARRAY")
        draft.count, draft.show_render = 4, False
        smooth = kit.cube("ball", (3, -1, 0), 3).modifiers.new("Subdivision", "SUBSURF")
        smooth.levels, smooth.render_levels = 0, 3

    _, scene = compare(build)
    assert [faces(scene, it) for it in ("row", "single", "ball")] == [72, 12, 768]


def test_scatters_have_all_instances_and_no_hidden_source_or_emitter(compare):
    def build(kit):
        rock = kit.cube("rock", (0, 3, 0), hide_render=True)
        lawn = kit.particles("lawn", (-4.5, 0, 0), rock, display_percentage=25)
        lawn.show_instancer_for_render = False
        kit.particles("gone", (0, -3, 0), rock).hide_render = True
        kit.particles("bed", (0, 0, 0), rock, count=2, child_type="SIMPLE", rendered_child_count=3)
        link, start, end, scatter, info = kit.nodes(
            kit.add("field", kit.quad(), (4.5, 0, 0)), "InstanceOnPoints", "ObjectInfo"
        )
        info.inputs["Object"].default_value = kit.cube("post", (4.5, 3, 0), hide_render=True)
        info.inputs["As Instance"].default_value = True
        link(start, scatter.inputs["Points"])
        link(info.outputs["Geometry"], scatter.inputs["Instance"])
        link(scatter.outputs[0], end)

    said, scene = compare(build)
    counts = [len(drawn(scene, it)) for it in ("rock", "post", "lawn", "gone", "bed")]
    assert counts == [12 + 6, 4, 0, 0, 1] and '"gone"' in said


def test_instancers_and_their_sources_show_as_in_a_render(compare):
    def build(kit):
        grid = kit.add("grid", kit.painted(kit.quad()), (-4, 0, 0), instance_type="VERTS")
        grid.show_instancer_for_render = False
        kit.cube("stud", parent=grid)
        hut, cutters = (kit.bpy.data.collections.new(it) for it in ("hut", "cutters"))
        hut.children.link(cutters)
        cutters.hide_render = True
        kit.cube("wall", collection=hut, hide_viewport=True)
        kit.cube("cutter", (0, 2, 0), collection=cutters)
        kit.add("enemy.golem.5", None, (1, 0, 0), cutters)
        kit.add("home", None, (3, 0, 0), instance_type="COLLECTION", instance_collection=hut)

    said, scene = compare(build)
    assert [len(drawn(scene, it)) for it in ("stud", "grid", "wall", "cutter")] == [4, 0, 1, 0]
    assert scene.world["enemy.golem.5"][0, 3] == 4 and '"cutter": left out' in said


KINDS = {
    "multires": 192,
    "simplify": 192,
    "screw": 4 * 5 * 2,
    "curve": 4 * 7 * 2,
    "is viewport": 12,
    "driver": 36,
    "edit mode": 24,
    "particle display": 2 + 12 * 12,
    "particle collection": 2 + 12 * 12,
    "hidden source": 2 + 12 * 12,
    "hidden emitter": 12 * 12,
    "emitter hidden in the viewport": 2 + 12 * 12,
}


@pytest.mark.parametrize(("kind", "triangles"), KINDS.items())
def test_each_difference_is_noticed_by_itself(blender, media, kind, triangles):
    def build(kit, kind):
        bpy = kit.bpy
        obj = bpy.context.view_layer.objects.active = kit.cube("thing")
        if kind == "multires":
            detail = obj.modifiers.new("Multires", "MULTIRES")
            for _ in range(2):
                bpy.ops.object.multires_subdivide(modifier="Multires")
            detail.levels = 0
        elif kind == "simplify":
            smooth = obj.modifiers.new("Subdivision", "SUBSURF")
            smooth.levels = smooth.render_levels = 3
            render = kit.scene.render
            render.use_simplify = True
            render.simplify_subdivision, render.simplify_subdivision_render = 0, 2
        elif kind == "screw":
            obj.data = kit.mesh("edge", [(1, 0, 0), (1, 0, 1)], [])
            obj.data.edges.add(1)
            obj.data.edges[0].vertices = (0, 1)
            obj.modifiers.new("Screw", "SCREW").render_steps = 20
        elif kind == "curve":
            obj.hide_render = True
            bpy.ops.curve.primitive_bezier_curve_add()
            curve = bpy.context.object.data
            curve.bevel_depth, curve.bevel_resolution, curve.render_resolution_u = 0.1, 0, 7
        elif kind == "is viewport":
            link, start, end, asks, delete = kit.nodes(obj, "IsViewport", "DeleteGeometry")
            link(start, delete.inputs["Geometry"])
            link(asks.outputs[0], delete.inputs["Selection"])
            link(delete.outputs[0], end)
        elif kind == "driver":
            bpy.context.preferences.filepaths.use_scripts_auto_execute = True
            driver = obj.modifiers.new("Array", "ARRAY").driver_add("count").driver
            driver.expression = "3 if depsgraph.mode == 'RENDER' else 1"
        elif kind == "edit mode":
            obj.modifiers.new("Array", "ARRAY").show_in_editmode = False
            bpy.ops.object.mode_set(mode="EDIT")
        elif kind == "particle collection":
            group = bpy.data.collections.new("group")
            kit.cube("member", collection=group, hide_viewport=True)
            kit.add("spare", kit.wedge(), collection=group, hide_render=True)
            obj.hide_render = True
            kit.particles("lawn", (0, 0, 0), group, use_collection_pick_random=True)
        else:
            obj.hide_render = True
            lawn = kit.particles("lawn", (0, 0, 0), obj)
            lawn.show_instancer_for_render = kind != "hidden emitter"
            lawn.show_instancer_for_viewport = kind != "emitter hidden in the viewport"
            if kind == "particle display":
                lawn.particle_systems[0].settings.display_method = "NONE"
        kit.export(dialect="OGRE")

    blender(build, kind)
    assert len(Scene(media).triangles()) == triangles


def test_markers_that_do_not_render_join_what_does(blender, media):
    def build(kit):
        kit.level()
        for name in ("navMesh", "player", "relic"):
            kit.objects[name].hide_render = kit.objects[name].hide_viewport = True
        kit.objects["navMesh"].modifiers.new("Array", "ARRAY")
        kit.cube("row", (0, -5, 0)).modifiers.new("Array", "ARRAY").show_viewport = False
        kit.particles("fur", (0, 8, 0), None, render_type="PATH")
        return kit.export()

    said, scene = blender(build), Scene(media)
    assert scene.world["player"][0, 3] == -5 and scene.file("relic") and faces(scene, "row") == 24
    assert 'x="30"' in (media / "keep_navMesh.mesh.xml").read_text()
    assert '"fur": its hair is left out' in said


def test_only_a_scene_that_differs_is_rendered_and_never_by_the_live_check(blender):
    def count(kit):
        bpy, live, renders, counts = kit.bpy, kit.addon.live.live_check, [], []
        kit.level()
        kit.objects["navMesh"].hide_render = True
        smooth = kit.solid("rock", kit.shape("rock")).modifiers.new("Subdivision", "SUBSURF")
        bpy.app.handlers.render_init.append(lambda *unused: renders.append(1))
        for levels in (1, 2):
            smooth.levels, smooth.render_levels = 1, levels
            for work in (kit.export, lambda: live.refresh(bpy.context)):
                work()
                counts.append(len(renders))
        bpy.app.handlers.render_init.pop()
        return counts

    assert blender(count) == [0, 0, 1, 1]


def test_the_tools_see_what_an_export_does(blender):
    def build(kit):
        kit.level()
        wall = kit.solid("wall", kit.shape("wall"), (0, 0, 0.5))
        wall.modifiers.new("Array", "ARRAY").show_viewport = False
        kit.bpy.context.view_layer.objects.active = wall
        model, _ = kit.addon.live.live_check.gather_level(kit.bpy.context)
        record = next(it for it in model.objects if it.name == wall.name)
        return max(model.meshes[record.data].positions)

    assert blender(build) == 1.5


@pytest.mark.parametrize("fails", [False, True])
def test_blender_is_left_as_it_was(blender, fails):
    def check(kit, fails):
        bpy, scene = kit.bpy, kit.scene
        kit.level()
        bpy.data.objects.remove(scene.camera)
        scene.keyframe_insert("gravity")
        scene.collection.children.link(bpy.data.collections.new("shelf"))
        row = bpy.context.view_layer.objects.active = kit.cube("row", (0, -5, 0))
        row.modifiers.new("Array", "ARRAY").show_viewport = False
        row.keyframe_insert("location")
        row.select_set(True)
        bpy.ops.object.mode_set(mode="EDIT")
        row.location.x = 3  # unkeyed, so playing the frame anew would drop it
        if fails:
            kit.objects["Lamp"].data["reach"] = "far"

        def state():
            blocks = {it: getattr(bpy.data, it) for it in dir(bpy.data)}
            return (
                *(
                    (kind, [(it.name, it.users) for it in found])
                    for kind, found in blocks.items()
                    if isinstance(found, bpy.types.bpy_prop_collection)
                ),
                [
                    getattr(scene.render, it.identifier)
                    for it in scene.render.bl_rna.properties
                    if it.type in ("BOOLEAN", "INT", "ENUM", "STRING")
                ],
                [it.__name__ for it in bpy.types.RenderEngine.__subclasses__() if it.is_registered],
                (bpy.context.scene, bpy.context.mode, bpy.context.selected_objects, scene.camera),
                (row.location.x, row.matrix_world.translation.x),
            )

        bpy.context.view_layer.update()
        before, said = state(), kit.export(fails=fails)
        bpy.context.view_layer.update()
        assert state() == before, [it for it in zip(before, state(), strict=True) if it[0] != it[1]]
        return said

    assert ('"reach" of "Lamp"' in blender(check, fails)) == fails


def test_the_last_render_is_kept(blender, tmp_path):
    def check(kit, folder):
        kit.cube("row").modifiers.new("Array", "ARRAY").show_viewport = False
        kit.bpy.ops.render.render()
        result = kit.bpy.data.images["Render Result"]
        result.save_render(f"{folder}/before.png")
        slots = len(result.render_slots), result.render_slots.active_index
        kit.export(dialect="OGRE")
        result.save_render(f"{folder}/after.png")
        return slots == (len(result.render_slots), result.render_slots.active_index)

    assert blender(check, tmp_path)
    before, after = (read_picture(tmp_path / f"{it}.png") for it in ("before", "after"))
    assert before.std() > 0.05 and (before == after).all()


def test_a_simulation_and_the_view_layer_are_the_designers(blender, media):
    def build(kit):
        bpy, shelf = kit.bpy, kit.bpy.data.collections.new("shelf")
        kit.scene.collection.children.link(shelf)
        bpy.context.view_layer.layer_collection.children["shelf"].exclude = True
        layer = kit.scene.view_layers.new("Level")
        layer.layer_collection.children["shelf"].exclude = layer.use = False
        crate = kit.cube("crate", collection=shelf)
        crate.modifiers.new("Array", "ARRAY").show_viewport = False
        bpy.context.window.view_layer = layer
        layer.objects.active = crate
        bpy.ops.rigidbody.object_add()
        bpy.context.view_layer.update()
        for frame in range(1, 20):
            kit.scene.frame_set(frame)
        height = crate.matrix_world.translation.z
        kit.export(dialect="OGRE")
        return height

    height, scene = blender(build), Scene(media)
    assert height < -2 and scene.world["crate"][1, 3] == pytest.approx(height, abs=1e-4)
    assert faces(scene, "crate") == 24


def test_the_frame_is_the_designers(blender, media):
    def build(kit):
        row = kit.cube("row").modifiers.new("Array", "ARRAY")
        row.show_viewport = False
        for count in (1, 5):
            row.count = count
            row.keyframe_insert("count", frame=-10 * count)
        kit.scene.frame_set(-50)
        kit.export(dialect="OGRE")

    blender(build)
    assert faces(Scene(media), "row") == 60


def test_emitted_particles_are_where_a_render_has_them(compare):
    def build(kit):
        kit.scene.gravity = (4, 0, 0)
        spark = kit.cube("spark", hide_render=True)
        kit.particles(
            "fountain", (-4, 0, 0), spark, type="EMITTER", frame_end=30, display_percentage=50
        )
        for frame in range(1, 41):
            kit.scene.frame_set(frame)

    assert len(drawn(compare(build)[1], "spark")) == 12


def test_a_baked_material_lies_on_the_rendered_shape(compare):
    def build(kit):
        row = kit.add("row", kit.quad(), (-4, 0, 0))
        _, shader, checker = kit.material("Checks", row.data, "ShaderNodeTexChecker")
        checker.inputs["Scale"].default_value = 2
        kit.addon.host.compat.principled_input(shader, "Specular IOR Level").default_value = 0
        array = row.modifiers.new("Array", "ARRAY")
        array.count, array.show_viewport = 4, False

    _, scene = compare(build)
    assert faces(scene, "row") == 8 and "texture " in scene.script()


def test_a_light_that_casts_no_shadow(compare, blender, media):
    def build(kit):
        kit.scene.world = kit.addon.importing.build.world((0, 0, 0))
        kit.add("floor", kit.painted(kit.quad("floor", 3), (0.5, 0.5, 0.5)))
        kit.add("roof", kit.painted(kit.shape("roof"), (0, 0, 0)), (1, 0, 4))
        sun = kit.add("Sun", kit.bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0, 0.2, 0)).data
        sun.energy, sun.use_shadow = kit.math.pi, False
        if hasattr(sun.cycles, "cast_shadow"):
            sun.cycles.cast_shadow = False

    def export_for_the_game(kit):
        return kit.export(allow_errors=True, overwrite=True)

    said, scene = compare(build)
    assert scene.nodes["Sun"].find("light").get("castShadows") == "false" and "Sun" not in said
    assert '"Sun": it casts shadows in the game' in blender(export_for_the_game)
    assert "castShadows" not in Scene(media).nodes["Sun"].find("light").attrib


@pytest.mark.parametrize("unit", [1, 0.5])
def test_a_lights_range_is_its_custom_distance_and_comes_back(blender, media, unit):
    """Cycles has no Custom Distance, so its picture cannot tell."""

    def build(kit, unit):
        kit.scene.unit_settings.scale_length = unit
        for name in ("Torch", "Lamp"):
            light = kit.add(name, kit.bpy.data.lights.new(name, "POINT")).data
            light.use_custom_distance, light.cutoff_distance = name == "Torch", 3 / unit
        kit.export(allow_errors=True)

    def load(kit):
        kit.load(kit.media / "levels/keep_scene.xml")
        kit.export(allow_errors=True)
        torch, lamp = kit.objects["Torch"].data, kit.objects["Lamp"].data
        return torch.use_custom_distance, torch.cutoff_distance, lamp.use_custom_distance

    def ranges():
        nodes = Scene(media).nodes
        return [nodes[it].find(".//lightAttenuation").get("range") for it in ("Torch", "Lamp")]

    blender(build, unit)
    assert ranges() == ["3", "5000"]
    blender.reset(media)
    assert blender(load) == [True, 3, False] and ranges() == ["3", "5000"]


@pytest.mark.parametrize("dialect", ["SION_TOWER", "OGRE"])
def test_what_a_camera_loses_is_named(blender, media, dialect):
    def export(kit, dialect, settings):
        camera = kit.scene.camera.data = kit.bpy.data.cameras.new("Camera")
        for key, value in settings.items():
            setattr(camera, key, value)
        said = kit.export(dialect=dialect, allow_errors=True)
        return "".join(it for it in said.splitlines() if '"Camera"' in it)

    assert blender(export, dialect, {}) == ""
    plain = Scene(media).root.find(".//camera").get("fov")
    assert "shift is left out" in blender(export, dialect, {"shift_y": 0.2})
    assert float(Scene(media).root.find(".//camera").get("fov")) == pytest.approx(float(plain))
    assert "no panoramas" in blender(export, dialect, {"type": "PANO"})
    assert "9 m high" in blender(export, dialect, {"type": "ORTHO", "ortho_scale": 16})
    assert Scene(media).root.find(".//camera").get("projectionType") == "orthographic"


def test_an_orthographic_size_comes_back(blender, media):
    def build(kit):
        kit.scene.unit_settings.scale_length = 0.5
        kit.scene.camera.data.type, kit.scene.camera.data.ortho_scale = "ORTHO", 32
        kit.export(allow_errors=True)

    def load(kit):
        kit.load(kit.media / "levels/keep_scene.xml")
        camera = kit.objects["Camera"].data
        return camera.type, camera.sensor_fit, camera.ortho_scale

    blender(build)
    blender.reset(media)
    assert blender(load) == ["ORTHO", "VERTICAL", pytest.approx(9, abs=1e-3)]
