"""No edit in Blender goes astray: the export, the live check and the files all follow it."""

import shutil

import pytest
from support.blender import run_blender
from support.level import findings, stvalidate
from support.ogre import Scene
from support.paths import EXAMPLES, SHIPPED, snapshot


def export(kit, options=None):
    return kit.export(**{"filepath": "", **(options or {})})


def furnish(kit, blend=None):
    kit.bpy.ops.sion_tower.new_level()
    if blend:
        kit.save(blend)
    kit.scene.sion_tower.filepath = str(kit.media / "levels/keep")
    kit.scene.cursor.location = (3, 0, 0)
    kit.bpy.ops.sion_tower.add_body(kind="table")


def edit_piece(kit, name, how):
    mesh = kit.objects[name].data
    material = mesh.materials[0]
    nodes = {it.type: it for it in material.node_tree.nodes} if material.node_tree else {}
    if how == "tint":
        nodes["MIX_RGB"].inputs[2].default_value = (1, 0, 0, 1)
    elif how == "unplug":
        material.node_tree.nodes.remove(nodes["TEX_IMAGE"])
    elif how == "material":
        mesh.materials[0] = kit.material("Plain")[0]
    elif how == "no material":
        mesh.materials.clear()
    elif how == "paint":
        nodes["TEX_IMAGE"].image.pixels[:4] = (1, 0, 0, 1)
    elif how == "glow":
        emission = kit.addon.host.compat.principled_input(
            nodes["BSDF_PRINCIPLED"], "Emission Color"
        )
        emission.default_value = (0, 0, 1, 1)
    elif how == "uvs":
        for corner in mesh.uv_layers[0].data:
            corner.uv *= 2
    elif how == "normals":
        mesh.normals_split_custom_set([(0, 0, 1)] * len(mesh.loops))
    elif how in ("flip", "edge", "smoothing"):
        import bmesh

        edited = bmesh.new()
        edited.from_mesh(mesh)
        if how == "flip":
            bmesh.ops.reverse_faces(edited, faces=edited.faces[:4])
        elif how == "edge":
            flat = [it for it in edited.edges if it.is_manifold and it.calc_face_angle() < 0.01]
            assert bmesh.ops.rotate_edges(edited, edges=flat[:1])["edges"]
        else:
            for face in edited.faces:
                face.smooth = not face.smooth
        edited.to_mesh(mesh)
    elif how == "one normal":
        normals = kit.addon.core.arrays.triples(kit.addon.host.compat.corner_normals(mesh))
        x, y, z = normals[0]
        mesh.normals_split_custom_set([(x + 0.1, y + 0.1, z + 0.1), *normals[1:]])
    elif how == "one uv":
        mesh.uv_layers[0].data[0].uv.x += 0.001
    elif how == "blending":
        material.blend_method = "BLEND"
    elif how == "sides":
        material.use_backface_culling = not material.use_backface_culling
    elif how.startswith("specular"):
        material.specular_intensity = level = float(how.split()[1])
        if shader := nodes.get("BSDF_PRINCIPLED"):
            kit.addon.host.compat.principled_input(
                shader, "Specular IOR Level"
            ).default_value = level
    elif how == "colour":
        material.diffuse_color = (1, 0, 0, 1)
        if "BSDF_PRINCIPLED" in nodes:
            nodes["BSDF_PRINCIPLED"].inputs["Base Color"].default_value = (1, 0, 0, 1)
    mesh.update()


@pytest.fixture
def game(level):
    """A media folder whose table stands for one of the game's pieces."""
    for folder in ("meshes", "materials", "textures"):
        shutil.copytree(EXAMPLES / "media" / folder, level.media / folder, dirs_exist_ok=True)
    shutil.copy(level.media / "meshes/moonwell_crate.mesh", level.media / "meshes/table.mesh")
    stvalidate("bodies", "--replace", level.media / "meshes/table.mesh")
    return level.media


@pytest.mark.parametrize(
    "how", ["tint", "unplug", "material", "no material", "paint", "glow", "uvs", "normals"]
)
def test_only_an_unchanged_piece_uses_the_games_file(blender, game, how):
    blender.reset(game)
    blender(furnish)
    blender(export)
    before = snapshot(game)
    assert Scene(game).file("scene-table.001") == "table.mesh"
    blender(edit_piece, "scene-table.001", how)
    blender(export)
    assert Scene(game).file("scene-table.001") == "keep_table.mesh"
    assert (game / "meshes/table.mesh").read_bytes() == before["meshes/table.mesh"]


@pytest.mark.parametrize(
    "how", ["", "flip", "edge", "one normal", "one uv", "sides", "specular 0.5"]
)
def test_the_least_edit_of_the_games_table_is_written(blender, shipped, how):
    blender.reset(shipped)
    blender(furnish)
    blender(edit_piece, "scene-table.001", how)
    blender(export)
    assert Scene(shipped).file("scene-table.001") == ("keep_table.mesh" if how else "table.mesh")


@pytest.mark.parametrize("how", ["", "colour", "uvs", "flip", "smoothing", "sides", "specular 0.9"])
def test_a_piece_of_a_shipped_blend_file_can_be_edited_too(blender, shipped, how):
    def find_table(kit, path):
        kit.open(path)
        return next(it.name for it in kit.objects if it.data and it.data.name == "table")

    blender.reset(shipped)
    name = blender(find_table, SHIPPED / "blend/level01.blend")
    blender(edit_piece, name, how)
    blender(export, {"filepath": shipped / "levels/keep_scene.xml", "allow_errors": True})
    assert Scene(shipped).file(name) == ("keep_table.mesh" if how else "table.mesh")


@pytest.mark.parametrize("how", ["", "smoothing", "all flat", "all smooth"])
@pytest.mark.parametrize(("level", "piece"), [("level02", "bed"), ("level03", "candle")])
def test_a_shipped_piece_that_is_partly_smooth(blender, shipped, level, piece, how):
    def shade(kit, path, piece, how):
        kit.open(path)
        for face in kit.bpy.data.meshes[piece].polygons if how else ():
            face.use_smooth = not face.use_smooth if how == "smoothing" else how == "all smooth"

    blender.reset(shipped)
    blender(shade, SHIPPED / f"blend/{level}.blend", piece, how)
    blender(export, {"filepath": shipped / "levels/keep_scene.xml", "allow_errors": True})
    assert (shipped / f"meshes/keep_{piece}.mesh").exists() == bool(how)


@pytest.mark.parametrize("how", ["", "one normal", "blending"])
def test_a_new_piece_does_not_take_the_mesh_of_an_edited_one(blender, shipped, how):
    def add_table(kit):
        kit.bpy.ops.sion_tower.add_piece(piece="table")
        return kit.bpy.context.object.name, kit.bpy.context.object.data.name

    blender.reset(shipped)
    blender(furnish)
    first, mesh = blender(add_table)
    blender(edit_piece, first, how)
    assert (blender(add_table)[1] == mesh) == (not how)


@pytest.mark.parametrize("version", [1, 2])
def test_only_an_import_by_release_1_0_has_no_specular_level(blender, shipped, tmp_path, version):
    def date_the_import(kit, version, blend):
        kit.objects["scene-table.001"].data["sion_tower_imported"] = version
        kit.save(blend)
        kit.scene.sion_tower.past = "named"

    blender.reset(shipped)
    blender(furnish)
    blender(edit_piece, "scene-table.001", "specular 0.5")
    blender(date_the_import, version, tmp_path / "keep.blend")
    blender(export)
    assert (Scene(shipped).file("scene-table.001") == "table.mesh") == (version == 1)


@pytest.mark.parametrize("is_saved_first", [True, False])
def test_a_blend_file_works_in_any_clone(blender, game, tmp_path, is_saved_first):
    def save(kit, blend):
        kit.save(blend)

    def open_clone(kit, blend):
        kit.open(blend)
        return [list(it.size) for it in kit.bpy.data.images if it.source == "FILE"], kit.export(
            filepath=""
        )

    blender.reset(game)
    blender(furnish, is_saved_first and game.parent / "art/keep.blend")
    blender(edit_piece, "scene-table.001", "tint")
    blender(save, game.parent / "art/keep.blend")
    clone = shutil.move(game.parent, tmp_path / "another clone")
    sizes, said = blender(open_clone, clone / "art/keep.blend")
    assert sizes and all(all(it) for it in sizes) and "cannot read" not in said
    assert "moonwell_planks.png" in (clone / "media/materials/keep.material").read_text()
    assert not game.exists()


@pytest.mark.parametrize("typed", ["//media/levels/keep_scene.xml", "media/levels/keep"])
@pytest.mark.parametrize("is_a_copy", [False, True])
def test_the_level_file_means_the_same_after_save_as(blender, tmp_path, typed, is_a_copy):
    def save_elsewhere(kit, project, typed, is_a_copy):
        kit.bpy.ops.sion_tower.new_level()
        kit.save(f"{project}/keep.blend")
        kit.scene.sion_tower.filepath = typed
        first = kit.export(filepath="")
        kit.bpy.ops.wm.save_as_mainfile(filepath=f"{project}/old/keep.blend", copy=is_a_copy)
        return first, kit.export(filepath=""), len(kit.bpy.data.texts)

    project = tmp_path / "project"
    (project / "old").mkdir(parents=True)
    first, second, texts = blender(save_elsewhere, project, typed, is_a_copy)
    assert (
        f"{project}/media/levels does not exist" in first
        and "does not exist" not in second
        and not texts
    )
    clone = shutil.move(project, tmp_path / "clone")
    script = "import bpy; bpy.ops.export_scene.sion_tower()"
    assert run_blender(clone / "old/keep.blend", "--python-expr", script).returncode == 0
    assert list(tmp_path.rglob("keep_scene.xml")) == [clone / "media/levels/keep_scene.xml"]


def test_a_level_file_that_leads_nowhere_is_said_to(blender, tmp_path):
    def check(kit, blend):
        live = kit.addon.live.live_check
        kit.bpy.ops.sion_tower.new_level()
        kit.scene.sion_tower.filepath = "media/levels/keep"
        live.refresh(kit.bpy.context)
        unsaved = live.state.failure, kit.export(filepath="", fails=True)
        kit.save(blend)
        live.refresh(kit.bpy.context)
        return unsaved, live.state.notes[0].text

    unsaved, note = blender(check, tmp_path / "keep.blend")
    assert all("save that first" in it for it in unsaved)
    assert f"{tmp_path}/media/levels does not exist" in note


def test_an_import_into_the_start_up_file_gets_a_scene_of_its_own(blender, media):
    def run(kit, path):
        kit.bpy.ops.wm.read_homefile(use_factory_startup=True)
        kit.load(path)
        kit.export(filepath="")
        return sorted(kit.bpy.data.scenes["Scene"].objects.keys())

    shutil.copytree(EXAMPLES / "media", media)
    assert blender(run, media / "levels/moonwell_scene.xml") == ["Camera", "Cube", "Light"]
    nodes = Scene(media, "moonwell").nodes.keys()
    assert nodes == Scene(EXAMPLES / "media", "moonwell").nodes.keys()


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("bpy.context.scene.world['ambient'] = 0.5", '"ambient" of "World" must be an array of 3'),
        ("bpy.data.lights['Sun']['reach'] = 'far'", '"reach" of "Sun" must be a number'),
        ("bpy.data.objects['player'].name = 'hero'", "player-missing"),
    ],
)
def test_any_failure_of_a_headless_export_is_clear_and_exits_1(media, slip, words):
    script = f"""import bpy, sys
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.sion_tower.new_level(); {slip}
try: bpy.ops.export_scene.sion_tower(filepath=r'{media}/levels/keep_scene.xml')
finally: print('hook is kept:', sys.excepthook is sys.__excepthook__)"""
    done = run_blender("--python-expr", script)
    said = done.stdout + done.stderr
    assert done.returncode == 1 and words in said and not media.exists()
    assert "export_operator.py" not in said and "hook is kept: True" in said


def test_a_playtest_goes_when_its_level_changes(blender):
    def run(kit):
        live, kept = kit.addon.live.live_check, []
        kit.bpy.ops.sion_tower.new_level()
        for edit in ("select", "move", "range"):
            kit.bpy.ops.sion_tower.playtest()
            kit.objects["player"].select_set(True)
            kit.objects["player"].location.x += edit == "move"
            kit.scene.sion_tower.reach += edit == "range"
            kit.bpy.context.view_layer.update()
            live.refresh(kit.bpy.context)
            kept.append(live.state.playtest is not None)
        return kept

    assert blender(run) == [True, False, False]


def test_the_live_check_has_the_exports_scope(blender):
    def run(kit):
        live, level = kit.addon.live.live_check, kit.bpy.data.collections.new("level")
        kit.scene.collection.children.link(level)
        layers = kit.bpy.context.view_layer.layer_collection.children
        kit.bpy.context.view_layer.active_layer_collection = layers["level"]
        kit.bpy.ops.sion_tower.new_level()
        kit.add("enemy.orc.5")
        found = []
        for options in ({"fails": True}, {"scope": "COLLECTION"}):
            kit.export(**options)
            live.refresh(kit.bpy.context)
            found.append([it.rule for it in live.state.result.found.problems if it.is_error])
        return found

    assert blender(run) == [["enemy-kind-unknown"], []]


def test_the_live_check_runs_on_no_thread_of_pythons(blender):
    def run(kit):
        import threading

        kit.bpy.ops.sion_tower.new_level()
        checks = [
            kit.addon.core.extension.RunningCheck(
                *kit.addon.live.live_check.gather_level(kit.bpy.context)
            )
            for _ in range(3)
        ]
        count = threading.active_count()
        del checks[0]  # while it may still be running
        return count, checks[0].result() == checks[1].result(), checks[0].is_done()

    assert blender(run) == [1, True, True]


def test_the_live_checks_meshes_are_what_a_fresh_walk_gives(blender):
    def run(kit):
        live, context = kit.addon.live.live_check, kit.bpy.context
        kit.bpy.ops.sion_tower.new_level()
        wall, stale = kit.objects["scene-wall.001"], []
        array = wall.modifiers.new("row", "ARRAY")
        for frame in (1, 9):
            array.count = frame
            array.keyframe_insert("count", frame=frame)
        edits = {
            "move": lambda: setattr(wall, "location", (0, 1, 2)),
            "rename": lambda: setattr(kit.bpy.data.meshes["tiles"], "name", "floor8x8"),
            "material": lambda: setattr(wall.data.materials[0], "use_backface_culling", False),
            "frame": lambda: kit.scene.frame_set(5),
            "data": lambda: setattr(wall, "data", kit.wedge()),
        }
        for name, edit in edits.items():
            live.refresh(context)
            edit()
            context.view_layer.update()
            live.refresh(context)
            stale += [name] * (live.state.checked[0] != live.gather_level(context)[0])
        return stale

    assert blender(run) == []


def test_undo_takes_back_what_fit_body_wrote(blender, level):
    def run(kit, path, catalog):
        from pathlib import Path

        operators, texts = kit.bpy.ops, []
        kit.scene.sion_tower.filepath = path
        for name, replace in (("scene-wall.001", True), ("scene-rock.001", False)):
            kit.bpy.context.view_layer.objects.active = kit.add(name, kit.shape("a", size=6))
            operators.ed.undo_push()
            refusal = kit.said(operators.sion_tower.fit_body, share=True) if replace else ""
            said = kit.said(operators.sion_tower.fit_body, share=True, replace=replace)
            operators.ed.undo_push()
            texts.append([refusal, said])
            for step in (operators.ed.undo, operators.ed.redo, operators.ed.undo):
                step()
                texts[-1].append(Path(catalog).read_bytes().decode())
        return texts

    level.catalog.write_text(level.catalog.read_text(), newline="\r\n")
    before = level.catalog.read_bytes().decode()
    replaced, added = blender(run, level.scene, level.catalog)
    assert "used by yard" in replaced[0] and "this changes yard" in replaced[1]
    for undone, redone, undone_again in (replaced[2:], added[2:]):
        assert undone == undone_again == before != redone
    assert findings(level.media) == []
    assert "used by yard" in stvalidate("bodies", "--replace", "--name", "wall", level.mesh).stdout


def test_a_tint_of_vertex_colours_is_written(blender, media):
    def paint(kit):
        kit.level()
        mesh = kit.shape("rug")
        mesh.color_attributes.new("paint", "FLOAT_COLOR", "CORNER")
        material = kit.material("wool", mesh)[0]
        tree = material.node_tree
        shader = next(it for it in tree.nodes if it.type == "BSDF_PRINCIPLED")
        tree.links.new(tree.nodes.new("ShaderNodeVertexColor").outputs[0], shader.inputs[0])
        kit.add("rug", mesh, (3, 3, 0))
        kit.export("first")

    def export_imported(kit, tints):
        kit.reset(kit.media)
        kit.load(kit.media / "levels/first_scene.xml")
        tree = kit.objects["rug"].data.materials[0].node_tree
        if tints:
            shader = next(it for it in tree.nodes if it.type == "BSDF_PRINCIPLED")
            mix = tree.nodes.new("ShaderNodeMixRGB")
            mix.blend_type, mix.inputs[0].default_value = "MULTIPLY", 1
            mix.inputs[2].default_value = (1, 0, 0, 1)
            tree.links.new(shader.inputs[0].links[0].from_socket, mix.inputs[1])
            tree.links.new(mix.outputs[0], shader.inputs[0])
        kit.export(overwrite=True)

    blender(paint)
    blender(export_imported, False)
    assert Scene(media).file("rug") == "first_rug.mesh"
    blender(export_imported, True)
    assert Scene(media).file("rug") != "first_rug.mesh"


def test_an_imported_mesh_loses_its_levels_of_detail_with_the_setting(blender, media):
    def build(kit):
        kit.level()
        ball = kit.shape("ball", "create_icosphere", subdivisions=4, radius=1)
        kit.add("ball", ball, (3, 3, 1))
        kit.export(detail_levels=2)

    def export_imported(kit):
        kit.reset(kit.media)
        kit.load(kit.media / "levels/keep_scene.xml")
        kit.export(detail_levels=0)

    blender(build)
    with_levels = (media / "meshes/keep_ball.mesh").read_bytes()
    blender(export_imported)
    assert b"Distance" in with_levels
    assert b"Distance" not in (media / "meshes/keep_ball.mesh").read_bytes()
