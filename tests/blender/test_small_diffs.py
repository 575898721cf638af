"""An export changes only what was changed in Blender."""

import difflib
import re
import shutil
from xml.etree import ElementTree

import pytest
from support.level import findings, node
from support.paths import EXAMPLES, SHIPPED_IDS, snapshot, writable_copy


def load(kit, path, blend=None):
    kit.load(path)
    if blend:
        kit.save(blend)
        kit.open(blend)


def export(kit, name, options=None):
    return kit.export(name, **(options or {}))


def run(kit, code):
    exec(code, {"kit": kit, "objects": kit.objects, "bpy": kit.bpy})


def changed_files(folder, before):
    return sorted({name for name, _ in snapshot(folder).items() ^ before.items()})


def changed_lines(before, after):
    lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True), n=0)
    return [it for it in list(lines)[2:] if it[0] in "+-"]


@pytest.fixture
def yard(level, blender):
    blender.reset(level.media)
    return level


def edit(blender, level, code, **options):
    """The lines of the scene that an edit in Blender changes."""
    before = level.scene.read_bytes().decode()
    blender(run, code)
    blender(export, "yard", options)
    return changed_lines(before, level.scene.read_bytes().decode())


@pytest.mark.parametrize("name", SHIPPED_IDS)
def test_a_shipped_scene_keeps_its_bytes_and_a_move_changes_one_line(
    blender, shipped, tmp_path, name
):
    scene, before = shipped / f"levels/{name}_scene.xml", snapshot(shipped)
    options = {"allow_errors": name in ("level01", "level02", "level03")}  # they have no relic
    blender.reset(shipped)
    blender(load, scene, tmp_path / "imported.blend")
    blender(export, name, options)
    assert changed_files(shipped, before) == []
    text = scene.read_text()
    for kind in ("MESH", "LIGHT", "CAMERA"):
        blender(
            run,
            f"next(it for it in objects if it.type == '{kind}' and it.name != 'navMesh').location.x += 0.01",
        )
        blender(export, name, options)
        assert changed_files(shipped, before) == [f"levels/{name}_scene.xml"]
        _, added = changed_lines(text, text := scene.read_text())
        assert re.fullmatch(r'\+      <position( \w="-?\d+\.\d{6}"){3}/>\n', added)


def test_the_example_keeps_its_bytes_until_its_light_must_change(blender, tmp_path):
    media = writable_copy(EXAMPLES / "media", tmp_path / "media")
    before = snapshot(media)
    blender.reset(media)
    blender(load, media / "levels/moonwell_scene.xml", tmp_path / "imported.blend")
    blender(export, "moonwell")
    assert changed_files(media, before) == []
    blender(run, "objects['Moonbeam'].data.energy /= 2")
    blender(export, "moonwell")
    assert changed_files(media, before) == [
        "levels/moonwell_export.json",
        "levels/moonwell_scene.xml",
        "materials/moonwell_lit.material",
        "textures/moonwell_light.png",
    ]


STYLES = {
    "plain": lambda text: text.encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs and apostrophes": lambda text: (
        text.replace("  ", "\t").replace('"', "'").replace("/>", " />").encode()
    ),
    "one line": lambda text: re.sub(r"\n *", "", text).encode(),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_file_written_by_hand_is_changed_in_its_own_style(blender, yard, style):
    lamp = '<light type="point" name="otra"><colourDiffuse r=".5" g="1" b="0" a="1"/>\
<colourSpecular r="1" g="0" b="0"/>\
<lightAttenuation range="9" constant="2" linear="0" quadratic="1e-2"/></light>'
    yard.add(
        '    <!-- <node name="año"> -->\n',
        node("a", "1 0 1", content='<entity meshFile="moonwell_crate.mesh" name="box &amp; lid"/>'),
        node("b", "2 0 1", turn="0.5 -0.5 0.5 -0.5", scale="-1 -2 1"),
        node("c", "3 0 1", turn="0.000002 0.000001 0.707107 0.707106"),
        node("note", "4 0 1", content=""),
        node("enemy.goblin.10.001", "7 1.4 2", "none"),
        node("lamp", "0 4 1", content=lamp),
        node("eye", "0 9 9", content="<camera/>"),
    )
    yard.replace("<scene ", '<!DOCTYPE scene [<!-- \'<nodes> -->]>\n<scene author="me > you" ')
    text = yard.scene.read_text()
    yard.scene.write_bytes(STYLES[style](text))
    before = snapshot(yard.media)
    blender(load, yard.scene)
    blender(export, "yard")
    assert yard.scene.read_bytes() == STYLES[style](text)
    assert changed_files(yard.media, before) == []

    blender(run, "objects['box & lid'].location.x = 1.5; bpy.data.objects.remove(objects['c'])")
    blender(run, "kit.add('particle.embers.002', at=(1, -2, 3))")
    blender(export, "yard")
    added = node("particle.embers.002", "1 3 2", content='<entity name="particle.embers.002"/>')
    metadata = "".join(
        f'        <property name="{name}" type="{kind}" data="{value}"/>\n'
        for name, kind, value in (
            ("role", "str", "particle"),
            ("template", "str", "embers"),
            ("number", "int", 2),
        )
    )
    added = added.replace(
        "    </node>", f"      <userData>\n{metadata}      </userData>\n    </node>"
    )
    text = text.replace('x="1" y="0" z="1"', 'x="1.5" y="0" z="1"')
    text = re.sub(r'(?s)    <node name="c">.*?</node>\n', "", text)
    text = text.replace('    <node name="navMesh">', added + '    <node name="navMesh">')
    assert yard.scene.read_bytes() == STYLES[style](text)


def test_only_the_elements_that_changed_are_written(blender, yard):
    yard.replace('<node name="relic">', '<node name="relic" layer="2"><tag/>')
    yard.configure({"rules": {"dtd-attribute": "off", "dtd-element": "off"}})
    blender(load, yard.scene)
    assert edit(blender, yard, "objects['relic'].scale.z = 2") == [
        '-      <scale x="1" y="1" z="1"/>\n',
        '+      <scale x="1" y="2" z="1"/>\n',
    ]
    assert edit(blender, yard, "objects['Lamp'].data.color.b = 0.5")[1:] == [
        '+        <colourDiffuse r="1" g="0.9" b="0.5"/>\n'
    ]
    assert edit(blender, yard, "objects['enemy.goblin.10.001'].name = 'enemy.demon.20'")[1::2] == [
        '+    <node name="enemy.demon.20">\n',
        '+      <entity name="enemy.demon.20"/>\n',
    ]
    assert edit(blender, yard, "objects['enemy.demon.20'].location.x = 6")[1:] == [
        '+      <position x="6" y="0" z="0"/>\n'
    ]
    assert edit(blender, yard, "kit.scene.world['ambient'] = [0.1, 0.2, 0.1]")[1:] == [
        '+    <colourAmbient r="0.1" g="0.2" b="0.1"/>\n'
    ]


def test_a_node_that_the_game_would_misread_is_written_anew_in_its_place(blender, yard):
    yard.replace('<position x="2" y="2"', '<position x="2,5" y="2"')
    blender(load, yard.scene)
    lines = edit(blender, yard, "objects['particle.embers.001'].location.x = 2.5")
    assert '+      <position x="2.5" y="2" z="2"/>\n' in lines and not any(
        "<node" in it for it in lines
    )


def test_the_smallest_moves_add_up(blender, yard):
    blender(load, yard.scene)
    for _ in range(10):
        blender(
            run, "objects['relic'].location.x += 3e-7; objects['relic'].rotation_euler.z += 2e-6"
        )
        blender(export, "yard")
    relic = yard.scene.read_text().split('"relic"')[1]
    assert float(re.search('<position x="(.*?)"', relic)[1]) == pytest.approx(3e-6, abs=1e-6)
    assert float(re.search('<quaternion x="0" y="(.*?)"', relic)[1]) == pytest.approx(
        1e-5, abs=3e-6
    )
    lines = edit(blender, yard, "objects['relic'].data.vertices[0].co.z += 0.001")
    assert 'meshFile="yard_moonwell_crystal.mesh"' in lines[1]


def test_an_imported_navmesh_is_changed_in_its_own_file(blender, yard, tmp_path):
    nudge = "min(objects['navMesh'].data.vertices, key=lambda it: it.co.x + it.co.y).co.x += 0.25"
    blender(load, yard.scene, tmp_path / "yard.blend")
    for x in ("-9.75", "-9.5"):
        before, text = snapshot(yard.media), yard.navmesh.read_text()
        assert edit(blender, yard, nudge) == []
        assert changed_files(yard.media, before) == ["yard.mesh.xml"]
        assert changed_lines(text, yard.navmesh.read_text())[1:] == [
            f'+<vertex><position x="{x}" y="0" z="10"/></vertex>\n'
        ]


@pytest.mark.parametrize("reason", ["edited", "shared"])
def test_an_imported_navmesh_stays_if_it_is_not_only_this_levels(blender, yard, reason):
    blender(load, yard.scene)
    if reason == "edited":
        yard.replace("<mesh>", "<mesh><!-- mine -->", "navmesh")
    else:
        shutil.copy(yard.scene, yard.scene.with_name("other_scene.xml"))
    before = yard.navmesh.read_bytes()
    assert "yard_navMesh.mesh" in edit(blender, yard, "objects['navMesh'].scale.x = 0.9")[1]
    assert yard.navmesh.read_bytes() == before


def test_a_new_solid_object_leaves_the_others_colliders_alone(blender, media):
    def build(kit):
        kit.level()
        mesh = kit.boxes("wall", ((-1, -0.2, 0), (1, 0.2, 2)))
        for number, turn in enumerate((20, 40, 20)):
            kit.solid("wall", mesh, (3 * number - 3, -6, 0), turn).name = f"scene-wall.1{number}"
        kit.solid("long", kit.boxes("long", ((-7, -0.2, 0), (7, 0.2, 2))), (0, -9, 0), 3)
        kit.export()

    blender(build)
    files = [media / "levels/keep_scene.xml", media / "levels/bodyCatalog.xml"]
    before = snapshot(media)
    blender.reset(media)
    blender(load, files[0])
    blender(export, "keep")
    assert changed_files(media, before) == []
    texts = [it.read_text() for it in files]
    for x, turn in ((-4, 40), (4, 60)):
        blender(run, f"kit.solid('wall', objects['scene-wall.10'].data, ({x}, 8, 0), {turn})")
    blender(export, "keep")
    for text, file in zip(texts, files, strict=True):
        assert {it[0] for it in changed_lines(text, file.read_text())} == {"+"}


def meaning(media):
    """All that the game reads of the nodes and the environment."""
    root, said = ElementTree.parse(media / "levels/yard_scene.xml").getroot(), {}
    for part in (*root.find("nodes"), root.find("environment")):
        name = part.get("name", "")
        for element in part.iter():
            values = dict(element.attrib)
            if name.startswith(("enemy", "player", "particle", "navMesh")):
                values.pop("meshFile", None)
            if name.startswith("enemy") and element.tag == "position":
                del values["y"]
            for key, value in values.items() if element.tag != "property" else ():
                is_number = re.fullmatch(r"-?[\d.]+", value)
                said[name, element.tag, key] = float(value) if is_number else value
    return said


@pytest.mark.parametrize("seed", range(3))
def test_an_export_onto_a_level_means_the_same_as_a_fresh_one(blender, yard, tmp_path, seed):
    def change(kit, seed):
        import random

        chance = random.Random(seed)
        for _ in range(8):
            obj = chance.choice(sorted(kit.objects, key=lambda it: it.name))
            step, axis = chance.choice((1, -1)) * 10 ** chance.uniform(-6, 0), chance.randrange(3)
            action = chance.choice(("move", "turn", "scale", "copy", "remove", "rename", "light"))
            if obj.name in ("navMesh", "player", "Lamp") or action == "light":
                lamp = kit.objects["Lamp"].data
                lamp.type = chance.choice(("POINT", "POINT", "SPOT", "SUN"))
                lamp.energy *= 1 + step / 2
                lamp.specular_factor = chance.choice((0, 0.5))
            elif action == "move":
                obj.location[axis] += step
            elif action == "turn":
                obj.rotation_euler[axis] += step
            elif action == "scale":
                obj.scale[axis] *= 1 + step / 2
            elif action == "copy":
                kit.scene.collection.objects.link(obj.copy())
            elif action == "remove":
                kit.objects.remove(obj)
            else:
                obj.name = chance.choice(
                    ("thing", "it's <odd>", "particle.embers.7", "scene-floor.9")
                )

    def export_anew(kit, media):
        path = f"{media}/levels/yard_scene.xml"
        kit.export(filepath=path, allow_errors=True)

    def colliders(media):
        """With each body in place of its number."""
        catalog, said = (media / "levels/bodyCatalog.xml").read_text(), meaning(media)
        for (name, tag, key), value in list(said.items()):
            if own := tag == "entity" and re.match(r"scene-(yard_\d+_\w+)", value):
                body = re.search(f'<body name="{own[1]}"(.*?)</body>', catalog)[1]
                del said[name, tag, key]
                for place, number in enumerate(re.findall(r'"(-?[\d.]+)"', body)):
                    said[name, "body", place] = float(number)
        return said

    bare = shutil.copytree(yard.media, tmp_path / "bare")
    (bare / "levels/yard_scene.xml").unlink()
    blender(load, yard.scene)
    for turn in range(5):
        blender(change, 100 * seed + turn)
        blender(export, "yard", {"allow_errors": True})
        fresh = shutil.copytree(bare, tmp_path / f"fresh{turn}")
        blender(export_anew, fresh)
        ours, theirs = colliders(yard.media), colliders(fresh)
        for key in ours.keys() | theirs.keys():  # the game reads what is left out as 0
            assert ours.get(key, 0) == pytest.approx(theirs.get(key, 0), abs=5e-6, rel=5e-6), key
        assert not [it for it in findings(yard.media) if it["rule"].startswith(("dtd", "xml"))]
