"""Every exported triangle, read back by Ogre and placed by its node, lies where Blender has it."""

import numpy as np
import pytest
from support.level import rules
from support.ogre import Scene, assert_same_triangles, numbers


def finish(kit, dialect):
    drawn = kit.triangles()
    kit.export(allow_errors=True, dialect=dialect)
    return drawn


@pytest.fixture(params=["SION_TOWER", "OGRE"])
def export(request, blender, media):
    def build_and_compare(build, *arguments):
        blender(build, *arguments)
        drawn = blender(finish, request.param)
        scene = Scene(media)
        assert_same_triangles(scene.triangles(), drawn)
        return scene

    return build_and_compare


def test_a_parent_and_its_children_are_each_converted_once(export):
    def build(kit):
        parent = kit.add("parent", kit.wedge(), (1, 2, 3), rotation_euler=(0.3, 0.5, 1))
        kit.add("child", kit.wedge(), (0, 0, 2), parent=parent)
        kit.add("Lamp", kit.bpy.data.lights.new("Lamp", "POINT"), (0, 0, 2), parent=parent)

    scene = export(build)
    assert scene.world["Lamp"][:3, 3] == pytest.approx(scene.world["child"][:3, 3], abs=1e-4)


def test_mirrors_face_outward_with_a_positive_scale(export):
    def build(kit):
        wedge = kit.wedge()
        for i, scale in enumerate([(-1, 1, 1), (1, -2, 1), (-1, -1, 1), (1, 1, 1)]):
            kit.add(f"scene-wedge.{i}", wedge, (4 * i, 0, 0), scale=scale)

    scene = export(build)
    assert all((numbers(it, "xyz") > 0).all() for it in scene.root.iter("scale"))
    assert len({scene.file(it) for it in scene.nodes}) == 2


def test_shear_is_baked_into_a_mesh_of_its_own(export):
    def build(kit):
        wedge = kit.wedge()
        kit.add(
            "child",
            wedge,
            (1, 0, 0),
            rotation_euler=(0, 0, 0.7),
            parent=kit.add("parent", scale=(3, 1, 1)),
        )
        kit.add("plain", wedge)
        kit.add("tiny", kit.shape("big", size=3000), scale=(0.000123,) * 3)

    scene = export(build)
    assert scene.file("child") != scene.file("plain")


def test_modifiers_are_applied_and_equal_geometry_shares_a_file(export, blender):
    def build(kit):
        wedge = kit.wedge()
        kit.add("mirrored", wedge).modifiers.new("Mirror", "MIRROR").use_axis = (False, False, True)
        kit.add("linked", wedge, (5, 0, 0))
        kit.add("copied", wedge.copy(), (9, 0, 0))

    def modifiers(kit):
        return len(kit.objects["mirrored"].modifiers), len(kit.objects["mirrored"].data.polygons)

    scene = export(build)
    assert scene.file("linked") == scene.file("copied") != scene.file("mirrored")
    assert blender(modifiers) == [1, 4]


def test_nested_collection_instances_keep_roles_under_unique_names(export):
    def build(kit):
        inner, outer = kit.bpy.data.collections.new("inner"), kit.bpy.data.collections.new("outer")
        inner.instance_offset = (1, 0, 0.5)
        kit.add("scene-wedge", kit.wedge(), (2, 1, 0), inner)
        kit.add("enemy.golem.20", None, (0, 3, 0), inner)
        for i in range(2):
            kit.add(
                "in",
                None,
                (i * 4, 0, 0),
                outer,
                instance_type="COLLECTION",
                instance_collection=inner,
                rotation_euler=(0, 0, 1),
            )
            kit.add(
                "out",
                None,
                (0, i * 9, 0),
                instance_type="COLLECTION",
                instance_collection=outer,
                scale=(2, 1, 1),
            )

    scene = export(build)
    found = [
        (it.get("role"), it.get("type") or it.get("time"))
        for it in map(scene.properties, scene.nodes)
        if it
    ]
    assert sorted(found) == [("body", "wedge")] * 4 + [("enemy", "20")] * 4


def test_geometry_nodes_curves_text_constraints_and_particles(export):
    def build(kit):
        bpy = kit.bpy
        wedge = kit.add("wedge", kit.wedge(), (0, 9, 0))
        kit.add("follower", wedge.data).constraints.new("COPY_LOCATION").target = kit.add(
            "target", None, (7, 7, 7)
        )
        bpy.ops.mesh.primitive_plane_add(size=8)
        bpy.ops.node.new_geometry_nodes_modifier()
        tree = bpy.context.object.modifiers[0].node_group
        scatter, cube = (
            tree.nodes.new("GeometryNodeInstanceOnPoints"),
            tree.nodes.new("GeometryNodeMeshCube"),
        )
        tree.links.new(tree.nodes["Group Input"].outputs[0], scatter.inputs["Points"])
        tree.links.new(cube.outputs["Mesh"], scatter.inputs["Instance"])
        tree.links.new(scatter.outputs[0], tree.nodes["Group Output"].inputs[0])
        bpy.ops.curve.primitive_bezier_curve_add(location=(0, -9, 0))
        bpy.context.object.data.bevel_depth, bpy.context.object.data.bevel_resolution = 0.1, 0
        bpy.ops.object.text_add(location=(9, 0, 0))
        bpy.context.object.data.body, bpy.context.object.name = "T", "scene-sign"
        emitter = kit.add("emitter", kit.quad(), (-9, 0, 0))
        hair = emitter.modifiers.new("Hair", "PARTICLE_SYSTEM").particle_system.settings
        hair.type, hair.count, hair.render_type, hair.instance_object = "HAIR", 3, "OBJECT", wedge

    scene = export(build)
    assert "scene-sign" in {it.removesuffix(".001") for it in scene.nodes if scene.file(it)}


def test_linked_libraries(export, tmp_path):
    def build(kit, library):
        kit.bpy.data.libraries.write(library, {kit.add("wedge", kit.wedge(), (3, 0, 0))})
        kit.objects["wedge"].location.x = -3
        with kit.bpy.data.libraries.load(library, link=True) as (_, wanted):
            wanted.objects = ["wedge"]
        kit.scene.collection.objects.link(wanted.objects[0])

    assert len(export(build, tmp_path / "library.blend").nodes) == 2


def test_corner_normals_are_blenders(export):
    def build(kit):
        for i in range(3):
            mesh = kit.shape("ball", "create_icosphere", subdivisions=1, radius=1)
            mesh.polygons.foreach_set("use_smooth", [it % 4 > 0 for it in range(20)])
            if hasattr(mesh, "use_auto_smooth"):
                mesh.use_auto_smooth, mesh.auto_smooth_angle = True, 3
            mesh.edges[3].use_edge_sharp = mesh.edges[4].use_edge_sharp = i == 1
            if i == 2:
                mesh.normals_split_custom_set_from_vertices(
                    [(it.co * 3 + it.co.yzx).normalized() for it in mesh.vertices]
                )
            kit.add("ball", mesh, (3 * i, 0, 0), scale=(1, 2, 3))

    export(build)


@pytest.mark.parametrize("seed", range(4))
def test_random_hierarchies(export, seed):
    def build(kit, seed):
        import random

        chance, wedge, objects = random.Random(seed), kit.wedge(), []
        group = kit.bpy.data.collections.new("group")
        kit.add("member", wedge, (1, 2, 3), group, scale=(1, -1, 2))
        for i in range(14):
            is_instance = chance.random() < 0.25
            obj = kit.add(
                f"o{i}",
                None if is_instance or chance.random() < 0.2 else wedge,
                [chance.uniform(-3, 3) for _ in "xyz"],
            )
            obj.rotation_euler = [chance.choice([0, chance.uniform(-3, 3)]) for _ in "xyz"]
            obj.scale = [chance.choice([1, 1, -1, chance.uniform(0.6, 1.6)]) for _ in "xyz"]
            obj.parent = chance.choice([None, *objects[-3:]])
            if is_instance:
                obj.instance_type, obj.instance_collection = "COLLECTION", group
            objects.append(obj)

    export(build, seed)


def test_units_become_metres_once(blender, media):
    def build(kit):
        kit.scene.unit_settings.scale_length = 0.01
        kit.add(
            "cube",
            kit.shape("cube", size=100),
            (300, 0, 0),
            parent=kit.add("parent", at=(0, 0, 100)),
        )
        kit.export(allow_errors=True)

    blender(build)
    points = Scene(media).triangles()[:, :, :3].reshape(-1, 3)
    assert np.allclose([points.min(0), points.max(0)], [(2.5, 0.5, -0.5), (3.5, 1.5, 0.5)])


@pytest.mark.parametrize(("squares", "is_wide"), [(127, "false"), (130, "true")])
def test_index_width_is_chosen_after_splitting(blender, media, squares, is_wide):
    def build(kit, squares):
        mesh = kit.shape("grid", "create_grid", x_segments=squares, y_segments=squares, size=9)
        mesh.uv_layers.new()  # the whole image on each square
        kit.add("grid", mesh)
        kit.export(allow_errors=True)

    blender(build, squares)
    submesh = Scene(media).mesh("grid").find(".//submesh")
    assert submesh.get("use32bitindexes") == is_wide
    assert (
        max(int(it.get(key)) for it in submesh.iter("face") for key in it.attrib)
        == 4 * squares**2 - 1
    )


def test_an_export_sees_edit_mode_and_leaves_blender_as_it_was(blender, media):
    def build(kit):
        bpy = kit.bpy
        kit.level()
        bpy.ops.mesh.primitive_cube_add()
        kit.add("hidden", kit.wedge()).hide_set(True)
        kit.add("disabled", kit.wedge(), hide_viewport=True)
        bpy.ops.object.mode_set(mode="EDIT")
        for vertex in kit.bmesh.from_edit_mesh(bpy.context.object.data).verts:
            vertex.co.z += 10

        def state():
            objects = [
                (it.name, it.select_get(), it.hide_get(), it.hide_viewport) for it in kit.objects
            ]
            return (
                bpy.context.mode,
                bpy.context.object.name,
                objects,
                len(bpy.data.meshes),
                len(bpy.data.scenes),
            )

        before = state()
        kit.export()
        return state() == before

    assert blender(build)
    assert {it.get("y") for it in Scene(media).mesh("Cube").iter("position")} == {"9", "11"}
    assert rules(media) == ["game-asset-absent"]


def test_what_renders_is_exported_and_the_rest_is_named(blender, media):
    def build(kit):
        kit.level()
        kit.objects["navMesh"].hide_render = kit.objects["player"].hide_viewport = True
        kit.objects["enemy.goblin.10"].hide_set(True)
        folded, shelved = (
            kit.bpy.data.collections.new("folded"),
            kit.bpy.data.collections.new("shelved"),
        )
        for collection in (folded, shelved):
            kit.scene.collection.children.link(collection)
        kit.add("roof", kit.wedge(), (0, 0, 4), folded).modifiers.new("Array", "ARRAY")
        kit.add("enemy.golem.5", None, (0, 0, 0), shelved)
        folded.hide_viewport = kit.bpy.context.view_layer.layer_collection.children[
            "shelved"
        ].exclude = True
        kit.add("cutter", kit.wedge(), hide_render=True)
        kit.add("wire", kit.mesh("wire", [(0, 0, 0)], []))
        kit.add("speaker", kit.bpy.data.speakers.new("speaker"))
        kit.add("path", kit.bpy.data.curves.new("path", "CURVE"))
        kit.add("panel", kit.bpy.data.lights.new("panel", "AREA"))
        for name in ("first", "second"):
            kit.add(name, kit.bpy.data.cameras.new(name))
        return kit.export()

    said, scene = blender(build), Scene(media)
    assert set(scene.nodes) == {
        "player",
        "relic",
        "enemy.goblin.10",
        "navMesh",
        "Lamp",
        "roof",
        "panel",
        "first",
    }
    assert scene.world["player"][0, 3] == -5 and len(list(scene.mesh("roof").iter("face"))) == 8
    assert all(
        f'"{it}"' in said
        for it in ("enemy.golem.5", "cutter", "wire", "speaker", "path", "panel", "second")
    )


def test_hidden_members_of_an_instance_follow_the_same_rule(blender, media):
    def build(kit):
        group = kit.bpy.data.collections.new("group")
        kit.add("enemy.golem.5.001", None, collection=group, hide_render=True)
        roof = kit.add("roof", kit.wedge(), collection=group, hide_viewport=True)
        kit.add("cutter", kit.wedge(), collection=group, hide_render=True)
        kit.add("speaker", kit.bpy.data.speakers.new("speaker"), collection=group)
        kit.add("hut", instance_type="COLLECTION", instance_collection=group)
        return kit.export(allow_errors=True), roof.hide_viewport

    said, is_hidden_again = blender(build)
    assert set(Scene(media).nodes) == {"enemy.golem.5.001", "roof"} and is_hidden_again
    assert '"cutter": left out' in said and '"speaker": left out' in said
