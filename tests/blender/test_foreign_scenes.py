"""Scenes from Ogre and other tools, brought into Blender and on into the game."""

import random
import shutil

import numpy as np
import pytest
from support.level import rules
from support.ogre import Scene, assert_same_triangles
from support.ogre_scenes import dotscene, holding, needs_ogre14, places
from support.ogre_triangles import drawn_by_ogre
from support.paths import EXAMPLES, snapshot
from support.skeletons import skeleton, skinned, skinned_xml

# Blender's axes to Ogre's.
UPRIGHT = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1.0]])
MODES = 'interpolationMode="linear" rotationInterpolationMode="linear"'


def entity(name, mesh="moonwell_crate", content="", attributes=""):
    return f'<entity name="{name}" meshFile="{mesh}.mesh" {attributes}>{content}</entity>'


def load(kit, path):
    return kit.addon.importing.files.import_file(kit.bpy.context, str(path)).warnings


def objects(kit, seconds=0):
    scene = kit.bpy.context.scene
    scene.frame_set(round(seconds * scene.render.fps))
    return {
        it.name: {
            "type": it.type,
            "parent": it.parent and it.parent.name,
            "world": [list(row) for row in it.matrix_world],
            "materials": [slot.name for slot in it.material_slots],
            "data": it.data and it.data.name,
            "hidden": it.hide_render,
            "own": {key: it[key] for key in it.keys() if key != "sion_tower"},  # noqa: SIM118
        }
        for it in scene.objects
    }


def export(kit, name, dialect="SION_TOWER"):
    return kit.export(name, allow_errors=True, dialect=dialect)


def in_ogre(found):
    return UPRIGHT @ found["world"] @ UPRIGHT.T


@pytest.fixture
def source(tmp_path):
    """Where another tool's scene goes, in a project with the example's meshes."""
    root = tmp_path / "otro proyecto"
    for kind, folder in (("meshes", "models"), ("materials", "materials/scripts")):
        shutil.copytree(EXAMPLES / "media" / kind, root / folder)
    shutil.copytree(EXAMPLES / "media/textures", root / "materials/textures")
    (root / "scenes").mkdir()
    return root / "scenes/town.scene"


def random_scene(dice):
    def values(names, low=-2, high=2):
        return " ".join(f'{it}="{dice.uniform(low, high):.4f}"' for it in names.split())

    def transform():
        forms = [values(it) for it in ("qw qx qy qz", "x y z w", "axisX axisY axisZ angle")]
        turn = dice.choice([*forms, values("angleX angleY angleZ", -180, 180)])
        scale = values("x y z", *dice.choice([(0.5, 1.5), (0.5, 1.5), (-1.5, -0.5)]))
        return f"<position {values('x y z')}/><rotation {turn}/><scale {scale}/>"

    def node(depth):
        names.append(name := f"n{len(names)}")
        content = transform()
        if dice.random() < 0.3:
            target = dice.choice(["", *names[:-1]])
            space = dice.choice(["local", "parent", "world"])
            content += f'<lookTarget nodeName="{target}" relativeTo="{space}">'
            content += f"<position {values('x y z')}/></lookTarget>"
        content += "".join(node(depth + 1) for _ in range(dice.randrange(3 if depth < 3 else 1)))
        return f'<node name="{name}">{content}</node>'

    names = []
    return dotscene("".join(node(0) for _ in range(12)) + transform())


@needs_ogre14
def test_nodes_are_where_ogre14_puts_them(blender, source):
    source.write_text(random_scene(random.Random(16)))
    assert blender(load, source) == []
    ours, theirs = blender(objects), places([], source)
    assert ours.keys() == theirs.keys() and len(ours) > 30
    for name, world in theirs.items():
        assert np.allclose(in_ogre(ours[name]), world, atol=2e-4), name


def test_a_stretched_parent_does_not_shear_its_child(blender, source):
    child = '<node name="b"><position x="1" y="0" z="0"/><rotation angleX="0" angleZ="90"/></node>'
    source.write_text(holding(f'<scale x="3" y="1" z="1"/>{child}'))
    blender(load, source)
    found = blender(objects)["b"]
    assert found["parent"] == "a"
    assert np.allclose(in_ogre(found)[:3], [[0, -1, 0, 3], [3, 0, 0, 0], [0, 0, 1, 0]], atol=1e-5)


def animated(move):
    keys = (
        f'<keyframe time="0"><{move} x="0" y="0" z="0"/></keyframe><keyframe time="1">'
        f'<{move} x="4" y="0" z="0"/><rotation angleX="80"/><scale x="3" y="1" z="1"/></keyframe>'
    )
    animation = f'<animation name="slide" length="1" enable="true" {MODES}>{keys}</animation>'
    node = '<node name="b"><position x="0" y="2" z="0"/><rotation angleX="0" angleY="30"/>'
    return holding(f'<rotation angleX="90"/>{node}<animations>{animation}</animations></node>')


@pytest.mark.parametrize(("move", "place"), [("position", [2, 0, 2]), ("translation", [2, 0, 0])])
def test_keys_are_changes_for_ogre_and_places_for_ogremax(blender, source, move, place):
    source.write_text(animated(move))
    blender(load, source)
    assert in_ogre(blender(objects, 0.5)["b"])[:3, 3] == pytest.approx(place, abs=1e-5)


@needs_ogre14
def test_a_node_moves_as_in_ogre14(blender, source):
    source.write_text(animated("position"))
    blender(load, source)
    theirs = places([], source, "posed")["slide"]
    assert np.allclose(in_ogre(blender(objects, 0.5)["b"]), theirs, atol=1e-4)


def swinging(times, length, modes=MODES, is_enabled=True, is_loop=False):
    poses = [(0, 0, 0), (2, 150, 0), (1, 100, 80), (0, 0, 0) if is_loop else (-1, 20, 60)]
    keys = ""
    for time, (x, *angles) in zip(times, poses, strict=False):
        (a, b), (c, d) = ((np.cos(it), np.sin(it)) for it in np.radians(angles) / 2)
        keys += (
            f'<keyframe time="{time}"><position x="{x}" y="{x * x}" z="0"/>'
            f'<rotation qw="{a * c}" qx="{a * d}" qy="{b * c}" qz="{-b * d}"/>'
            f'<scale x="{1 + x / 4}" y="1" z="1"/></keyframe>'
        )
    enable = str(is_enabled).lower()
    animation = (
        f'<animation name="swing" length="{length}" enable="{enable}" {modes}>{keys}</animation>'
    )
    return holding(f"<animations>{animation}</animations>{entity('crate')}")


@pytest.mark.parametrize(
    ("moves", "turns", "is_loop"),
    [("linear", "spherical", False), ("spline", "linear", False), ("spline", "spherical", True)],
)
def test_a_node_curves_between_its_keys_as_in_ogre(blender, media, moves, turns, is_loop):
    shutil.copytree(EXAMPLES / "media", media)
    modes = f'interpolationMode="{moves}" rotationInterpolationMode="{turns}"'
    path, moments = media / "swing.scene", (0.25, 0.625, 1.125, 1.875, 2.25)
    path.write_text(swinging((0, 1, 1.5, 2.5), 2.5, modes, False, is_loop))
    rest, *posed = drawn_by_ogre(media, path, [(["swing"], it) for it in moments]).positions
    path.write_text(swinging((0, 1, 1.5, 2.5), 2.5, modes, True, is_loop))
    blender(load, path)
    for seconds, theirs in zip(moments, posed, strict=True):
        ours = in_ogre(blender(objects, seconds)["a"])
        assert np.abs(rest @ ours[:3, :3].T + ours[:3, 3] - theirs).max() < 2e-3, seconds


@pytest.mark.parametrize("is_enabled", [True, False])
@pytest.mark.parametrize(
    ("times", "length"), [((0, 0.02), 0.02), ((0, 0.002), 0.002), ((0.5, 1), 2), ((0, 3), 1)]
)
def test_a_node_s_animation_keeps_its_length(blender, source, media, times, length, is_enabled):
    source.write_text(swinging(times, length, is_enabled=is_enabled))
    blender(load, source)
    blender(export, "keep", "OGRE")
    lengths = [float(it.get("length")) for it in Scene(media).root.iter("animation")]
    assert lengths == [pytest.approx(length, rel=1e-3)]


TOWN = dotscene(
    '<node name="yard"><position x="1" y="0" z="0"/>'
    + entity("plain")
    + entity(
        "hot", content='<subentities><subentity index="0" materialName="embers"/></subentities>'
    )
    + entity("unseen", attributes='material="embers" visible="false"')
    + '<particleSystem name="fire" template="embers"/><billboardSet material="x"/>'
    '<userData><property name="hp" type="2" data="7"/><property name="on" type="bool" data="True"/>'
    '<property name="sion_tower" data="x"/><![CDATA[free text]]></userData></node>'
    '<node name="sun"><position x="0" y="9" z="0"/><light name="sun" type="directional">'
    '<position x="0" y="9" z="0"/><directionVector x="0" y="-1" z="0"/></light></node>'
    '<node name="lamp"><light name="l" type="spot" powerScale="50" castShadows="false"/></node>'
    '<node name="ground"><plane name="p" width="4" height="2" xSegments="1" ySegments="1" '
    'material="moonwell/Wood"><normal x="0" y="1" z="0"/><upVector x="0" y="0" z="1"/></plane></node>'
    f'<node name="lost">{entity("lost", "absent")}</node>',
    '<environment><colourAmbient r="0.5" g="0.25" b="0"/><fog mode="linear"/><clipping/>'
    '<camera name="view" fov="60"><position x="0" y="1" z="5"/></camera></environment><terrain/><resourceLocations/>',
    'formatVersion="1.0.0" generator="Ogitor"',
)


def test_all_that_a_scene_holds_comes_in_or_is_named(blender, source):
    def settings(kit):
        scene, lamp = kit.bpy.context.scene, kit.bpy.data.lights["lamp"]
        return [*scene.world["ambient"], scene.camera.data.angle_y, lamp.energy, lamp.use_shadow]

    source.write_bytes(TOWN.encode("utf-16"))
    warnings, found = blender(load, source), blender(objects)
    named = ['"embers"', "absent.mesh", "<billboardSet>", "<fog>", "<terrain>", '"sion_tower"']
    assert len(warnings) == len(named), warnings
    assert all(word in warning for word, warning in zip(named, warnings, strict=True))
    assert found["yard"]["own"] == {"hp": 7, "on": True, "userData": "free text"}
    children = {name for name, it in found.items() if it["parent"] == "yard"}
    assert children == {"plain", "hot", "unseen", "particle.embers_001"}
    assert found["plain"]["materials"] == ["moonwell/Wood"]
    assert found["hot"]["materials"] == ["embers"]
    assert found["unseen"]["hidden"] and found["unseen"]["data"] == found["hot"]["data"]
    (sun,) = (np.array(it["world"]) for it in found.values() if it["parent"] == "sun")
    assert np.allclose(sun[:3, 2:], [[0, 0], [0, 0], [1, 9]], atol=1e-5)
    assert np.array(found["view"]["world"])[:3, 3] == pytest.approx([0, -5, 1])
    assert blender(settings) == pytest.approx([0.5, 0.25, 0, np.pi / 3, 500, False])


def test_an_export_brings_it_into_the_game_and_leaves_the_source(blender, source, media):
    def finish(kit):
        kit.bpy.data.objects.remove(kit.bpy.data.objects["lost"])
        kit.bpy.data.objects.remove(kit.bpy.data.objects["particle.embers_001"])
        return kit.bpy.context.scene.sion_tower.filepath

    source.write_text(TOWN)
    before = snapshot(source.parents[1])
    blender(load, source)
    assert not blender(finish)
    blender(export, "town")
    town = Scene(media, "town")
    left = {"player-missing", "relic-missing", "enemy-missing", "navmesh-missing"}
    assert set(rules(media / "levels/town_scene.xml")) - {"game-asset-absent"} == left
    assert town.file("plain") != town.file("hot") and "unseen" not in town.nodes
    assert town.world["hot"][:3, 3] == pytest.approx([1, 0, 0])
    assert snapshot(source.parents[1]) == before


def test_an_export_does_not_replace_a_source_with_a_level_s_name(blender, media):
    source = media / "levels/town_scene.xml"
    source.parent.mkdir(parents=True)
    source.write_text(text := holding('<rotation qw="1"/><light name="l"/>'))
    blender(load, source)
    with pytest.raises(Exception, match=r"town_scene\.xml"):
        blender(export, "town")
    assert source.read_text() == text


def test_rigged_entities_get_armatures_and_xml_stands_in_for_a_mesh(blender, source):
    models = source.parents[1] / "models"
    (models / "imp.mesh").write_bytes(skinned())
    (models / "elf.mesh.xml").write_text(f"<mesh>{skinned_xml('rig.skeleton')}</mesh>")
    (models / "rig.skeleton").write_bytes(skeleton())
    place = '<position x="5" y="0" z="0"/>'
    source.write_text(
        dotscene(
            "".join(f'<node name="{it}">{place}{entity(it, it)}</node>' for it in ("imp", "elf"))
        )
    )
    assert blender(load, source) == []
    found = blender(objects)
    for name in ("imp", "elf"):
        assert found[found[name]["parent"]]["type"] == "ARMATURE"
        assert found[name]["world"][0][3] == 5


@pytest.mark.parametrize("lighting", ["BLENDER", "CLASSIC"])
def test_our_own_dialect_goes_there_and_back(blender, media, lighting):
    def prepare(kit, path, lighting):
        kit.bpy.ops.import_scene.sion_tower(filepath=str(path))
        level, named = kit.bpy.context.scene.sion_tower, kit.bpy.data.objects
        level.lighting, level.baked_light = lighting, "NONE"
        # Comparing triangles takes the square of their number.
        for it in [it for it in named if it.type == "MESH"]:
            if not it.name.startswith(("scene-crate", "relic", "navMesh")):
                named.remove(it)
        named["relic"].parent = named["scene-crate.001"]
        named["relic"]["worth"] = 2.5

    def numbers_and_words(scene):
        for element in scene.root.iter():
            for key, value in element.attrib.items():
                try:
                    yield float(value)
                except ValueError:
                    yield key if key == "meshFile" or value.endswith(".mesh") else value

    shutil.copytree(EXAMPLES / "media", media)
    blender(prepare, media / "levels/moonwell_scene.xml", lighting)
    blender(export, "first", "OGRE")
    blender.reset(media)
    assert blender(load, media / "levels/first_scene.xml") == []
    blender(export, "again", "OGRE")
    first, again = Scene(media, "first"), Scene(media, "again")
    assert list(numbers_and_words(again)) == pytest.approx(list(numbers_and_words(first)), abs=1e-3)
    assert_same_triangles(again.triangles(), first.triangles())


def test_files_are_found_in_any_case_and_first_in_the_scene_s_own_folder(blender, source):
    root = source.parents[1]
    (root / "resources.cfg").write_text("FileSystem=scenes\n")
    (root / "scenes/Town").mkdir()
    shutil.copy(root / "models/moonwell_crate.mesh", root / "scenes/Town/box.mesh")
    (root / "models/box.mesh").write_text("another scene's")
    source.write_text(holding(entity("a", "box") + entity("b", "MOONWELL_Crate")))
    assert blender(load, source) == []
    meshes = [it for it in blender(objects).values() if it["type"] == "MESH"]
    assert [it["materials"] for it in meshes] == 2 * [["moonwell/Wood"]]


def test_the_import_menu_opens_it(blender, source):
    def choose(kit, path):
        return list(kit.bpy.ops.import_scene.sion_tower(filepath=str(path)))

    source.write_text(holding(f'<node name="b">{entity("e")}</node>'))
    assert blender(choose, source) == ["FINISHED"]
    assert blender(objects)["b"]["parent"] == "a"


def test_jmonkeyengine_s_name_for_a_mesh_in_xml(blender, source):
    source.with_name("elf.mesh.xml").write_text(f"<mesh>{skinned_xml('rig.skeleton')}</mesh>")
    source.write_text(holding('<entity name="e" meshFile="elf.meshxml"/>'))
    blender(load, source)
    assert blender(objects)["a"]["type"] == "MESH"


def test_a_file_that_is_cut_off_changes_nothing(blender, source):
    source.write_text(TOWN[:400])
    with pytest.raises(Exception, match=r"town\.scene"):
        blender(load, source)
    assert blender(objects) == {}


def turning_under(parent_scale, last_scale="1 1 1", parent_keys=""):
    def scale(numbers):
        return '<scale x="{}" y="{}" z="{}"/>'.format(*numbers.split())

    def animations(keys):
        return f'<animations><animation name="turn" length="1" enable="true" {MODES}>{keys}</animation></animations>'

    keys = (
        '<keyframe time="0"/><keyframe time="1"><position x="2" y="0" z="0"/>'
        f'<rotation angleX="0" angleZ="90"/>{scale(last_scale)}</keyframe>'
    )
    child = f'<node name="b">{animations(keys)}</node>'
    return holding(scale(parent_scale) + child + (parent_keys and animations(parent_keys)))


@pytest.mark.parametrize(
    ("parent", "last"),
    [("3 1 1", "1 1 1"), ("-1 1 1", "1 2 3"), ("2 2 2", "0 0 0"), ("1 1 1", "-3 1 1")],
)
def test_a_node_that_turns_is_never_sheared_and_may_shrink_to_nothing(
    blender, source, parent, last
):
    source.write_text(turning_under(parent, last))
    assert blender(load, source) == []
    above, end = np.array([parent.split(), last.split()], float)
    half = np.sqrt(0.5)
    wanted = np.array([[half, -half, 0], [half, half, 0], [0, 0, 1]]) * above * (1 + end) / 2
    found = in_ogre(blender(objects, 0.5)["b"])
    assert np.allclose(found[:3, :3], wanted, atol=1e-5) and found[0, 3] == pytest.approx(above[0])


@pytest.mark.parametrize("parent", ["1 1 1", "2 1 3", "-1 1 1", "-1 -2 1"])
def test_a_parent_that_an_animation_stretches_shears_no_child(blender, source, parent):
    keys = '<keyframe time="0"/><keyframe time="1"><scale x="3" y="1" z="1"/></keyframe>'
    source.write_text(turning_under(parent, parent_keys=keys))
    assert blender(load, source) == []
    above, half = np.array(parent.split(), float) * (2, 1, 1), np.sqrt(0.5)
    wanted = np.array([[half, -half, 0], [half, half, 0], [0, 0, 1]]) * above
    found = in_ogre(blender(objects, 0.5)["b"])
    assert np.allclose(found[:3, :3], wanted, atol=1e-5) and found[0, 3] == pytest.approx(above[0])


def test_rounds_of_export_and_import_add_no_node_and_rename_no_animation(blender, source, media):
    def tracks(kit):
        return [it.name for it in kit.objects["b"].animation_data.nla_tracks]

    models = source.parents[1] / "models"
    (models / "imp.mesh").write_bytes(skinned())
    (models / "rig.skeleton").write_bytes(skeleton())
    imp = f'<node name="imp"><position x="5" y="0" z="0"/>{entity("imp", "imp")}</node></nodes>'
    source.write_text(animated("position").replace("</nodes>", imp))
    blender(load, source)
    first = blender(objects, 0.5)
    for name in ("second", "third"):
        blender(export, name, "OGRE")
        blender.reset(media)
        blender(load, media / f"levels/{name}_scene.xml")
        again = blender(objects, 0.5)
        assert again.keys() == first.keys() and blender(tracks) == ["slide"]
        for key, it in again.items():
            assert np.allclose(it["world"], first[key]["world"], atol=2e-3), key
