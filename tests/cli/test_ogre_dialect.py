"""With --dialect ogre, an error means that Ogre's loader fails or misreads."""

import shutil
import zipfile

import pytest
from support.level import findings, rules
from support.ogre_scenes import complaint, dotscene, holding, needs_ogre14
from support.skeletons import skeleton, skinned, skinned_xml

CRATE = '<entity name="e" meshFile="moonwell_crate.mesh"/>'
MODES = 'interpolationMode="linear" rotationInterpolationMode="linear"'
SPIN = f'<animations><animation name="spin" length="1" {MODES}><keyframe time="0"/></animation></animations>'
PLANE = '<plane name="p" width="1" height="1" xSegments="1" ySegments="1" material="BaseWhite">{}</plane>'
UP = '<normal x="0" y="1" z="0"/>'


def environment(content):
    return dotscene("", f"<environment>{content}</environment>")


def with_attributes(text):
    return holding(CRATE.replace("/>", f" {text}/>"))


SOUND = {
    "extras": dotscene(
        '<node name="a" visibility="hidden">text<game><sensors/></game>'
        '<entity name="e" meshFile="moonwell_crate.mesh" receiveShadows="True" mass="1,5">'
        '<subentities><subentity index="x" materialName="absent"/></subentities></entity>'
        '<userData><![CDATA[free text]]><property name="k" type="list" data="[]"/></userData></node>',
        '<environment><clipping near="0" far="9"/><skyDome material="absent"/></environment>'
        '<externals><item type="material"><file name="absent"/></item></externals><octree/>',
        'formatVersion="1.0.0" upAxis="y" ogreMaxVersion="2.6"',
    ),
    "rotations": dotscene(
        '<node><rotation x="0" y="0" z="0" w="1"/></node><node><rotation angleX="90"/></node>'
        '<node><rotation axisX="0" axisY="1" axisZ="0" angle="1"/></node>'
    ),
    "prefab": holding('<entity name="e" meshFile="Prefab_Cube" material="BaseWhiteNoLighting"/>'),
    "old particles": holding('<particleSystem name="p" file="embers"/>'),
    "animation": holding(SPIN),
    "plane": holding(PLANE.format(UP + '<upVector x="0" y="0" z="1"/>')),
    "earlier target": dotscene('<node name="a"/><node><trackTarget nodeName="a"/></node>'),
}
WARNED = {
    "near miss": holding('<postion x="1" y="2" z="3"/>'),
    "attribute": with_attributes('castshadows="false"'),
    "twice": holding('<scale x="1" y="1" z="1"/><scale x="no" y="1" z="1"/>'),
    "direction": holding(f'<light name="l" type="spot">{UP}</light>'),
    "translation": holding(
        SPIN.replace('"0"/>', '"0"><translation x="1" y="0" z="0"/></keyframe>')
    ),
}
FAILING = {
    "no version": (dotscene("", attributes=""), "dtd-missing"),
    "no mesh": (holding(CRATE.replace("moonwell_crate", "absent")), "mesh-missing"),
    "misspelt": (holding(CRATE.replace("meshFile", "meshfile")), "dtd-attribute"),
    "nameless": (holding(2 * CRATE.replace(' name="e"', "")), "name-duplicate"),
    "one animation": (dotscene(2 * f"<node>{SPIN}</node>"), "name-duplicate"),
    "camera's node": (dotscene('<node name="c"/>', '<camera name="c"/>'), "name-duplicate"),
    "static": (with_attributes('static="false"'), "ogre-fails"),
    "later target": (
        dotscene('<node><lookTarget nodeName="a"/></node><node name="a"/>'),
        "ogre-fails",
    ),
    "sky": (environment('<skyBox material="absent"/>'), "ogre-fails"),
    "plane": (holding(PLANE.format(UP)), "ogre-fails"),
    "clipping": (holding('<camera><clipping nearPlaneDist="1"/></camera>'), "dtd-missing"),
    "template": (holding('<particleSystem name="p" template="absent"/>'), "particle-unknown"),
}
MISREAD = {
    "quaternion": (holding('<quaternion x="1" y="0" z="0" w="0"/>'), "dtd-element"),
    "comma": (holding('<position x="1,5" y="0" z="0"/>'), "number-invalid"),
    "light": (holding('<light name="l" type="spotLight"/>'), "dtd-value"),
    "no qw": (holding('<rotation qx="1" qy="0" qz="0"/>'), "dtd-missing"),
}
SCENES = {
    **{name: (text, []) for name, text in SOUND.items()},
    **{name: (text, ["ogre-ignores"]) for name, text in WARNED.items()},
    **{f"bad {name}": (text, [rule]) for name, (text, rule) in (FAILING | MISREAD).items()},
}


def textured(*uses):
    units = "".join(f"texture_unit\n{{\ntexture {it}\n}}\n" for it in uses)
    return (
        f"material a\n{{\nset $map moonwell_light.png\ntechnique\n{{\npass\n{{\n{units}}}\n}}\n}}\n"
    )


SCRIPTS = {
    "one use": (textured("$map gamma", "moonwell_light.png 2d gamma"), []),
    "two gammas": (textured("moonwell_light.png", "$map gamma"), ["ogre-fails"]),
    "two types": (textured("$map 1d", "moonwell_light.png"), ["ogre-fails"]),
    "lines in CR": ("material a\r{\r technique\r {\r }\r}\r", []),
    "own plug-in": ("material a\n{\n}\n// emitter Mine\n", []),
    "never closed": ("material a\n{\n technique\n {\n}\n", ["script-invalid"]),
    "closes nothing": ("material a\n{\n}\n}\n", ["script-invalid"]),
    "mark": ("\ufeffmaterial a\n{\n}\n", ["script-invalid"]),
    "twice": (2 * "material a\n{\n}\n", ["ogre-fails"]),
}


def judged(path, text=None):
    if text is not None:
        path.write_bytes(text.encode())
    return rules("--dialect", "ogre", path)


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_gets_its_verdict(level, name):
    assert judged(level.media / "a.scene", SCENES[name][0]) == SCENES[name][1]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_gets_its_verdict(level, name):
    assert judged(level.media / "materials/a.material", SCRIPTS[name][0]) == SCRIPTS[name][1]


@needs_ogre14
def test_ogre14_gives_the_same_verdicts(level):
    scripts = [level.media / f"materials/{it}.material" for it in ("moonwell", "embers")]
    scripts += level.media.glob("*/*.particle")
    folders, scene, script = [level.media / "meshes"], level.media / "a.scene", level.media / "a.os"
    for name, text in [*SOUND.items(), *WARNED.items()]:
        scene.write_text(text)
        assert not complaint(folders, *scripts, scene), name
    for name, (text, _) in FAILING.items():
        scene.write_text(text)
        assert complaint(folders, *scripts, scene), name
    for name, (text, found) in SCRIPTS.items():
        script.write_bytes(text.encode())
        assert bool(complaint(folders, script)) == bool(found), name


@pytest.fixture
def project(level, tmp_path):
    """Laid out like Ogre's samples. Returns its scene."""
    root = tmp_path / "proyecto ñ"
    for kind, folder in (("meshes", "models/props"), ("materials", "materials/scripts")):
        shutil.copytree(level.media / kind, root / folder)
    shutil.copytree(level.media / "textures", root / "materials/textures")
    (root / "scenes").mkdir()
    (root / "scenes/a.scene").write_text(holding(CRATE))
    return root / "scenes/a.scene"


def test_files_are_found_in_nested_folders(project):
    root = project.parents[1]
    (root / "old").mkdir()
    (root / "old/moonwell.material").write_text("material moonwell/Wood\n{\n")
    assert judged(project) == judged(root / "models/props/moonwell_crate.mesh") == []
    shutil.rmtree(root / "materials/textures")
    assert set(judged(project)) == {"texture-missing"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_resources_cfg_says_where_to_look(project, encoding):
    root = project.parents[1]
    (root / "bin").mkdir()
    shutil.move(root / "materials", root.parent / "shared")
    lines = ["[General]", "FileSystem = ..\\scenes", "FileSystem=../../shared/scripts"]
    lines += ["FileSystem=../../shared/textures", "#FileSystem=../models/props"]
    (root / "bin/resources.cfg").write_bytes("\r\n".join(lines).encode(encoding))
    assert judged(project) == ["mesh-missing"]
    (root / "bin/resources.cfg").write_bytes("\r\n".join(lines).replace("#", "").encode(encoding))
    assert judged(project) == []


def test_a_folder_with_the_scene_s_name_is_that_scene_s_own(project):
    root, other = project.parents[1], project.with_name("b.scene")
    (root / "resources.cfg").write_text("FileSystem=scenes\n")
    for folder in ("models", "materials"):
        shutil.move(root / folder, root / "scenes/A" / folder)
    shutil.copy(project, other)
    (found,) = findings("--dialect", "ogre", project, other)
    assert found["rule"] == "mesh-missing" and found["file"].endswith("b.scene")


def test_what_is_in_a_listed_zip_is_there(project):
    root = project.parents[1]
    (root / "resources.cfg").write_text("Zip=pack.zip\nZip=absent.zip\n")
    with zipfile.ZipFile(root / "pack.zip", "w", zipfile.ZIP_DEFLATED) as pack:
        pack.write(root / "models/props/moonwell_crate.mesh", "props/moonwell_crate.mesh")
        pack.write(root / "materials/scripts/moonwell.material", "moonwell.material")
    assert judged(project, with_attributes('material="moonwell/Wood"')) == []
    assert judged(project, holding(CRATE.replace("crate", "gate"))) == ["mesh-missing"]
    whole = (root / "pack.zip").read_bytes()
    for size in (0, 21, len(whole) - 30, len(whole) - 1):
        (root / "pack.zip").write_bytes(whole[:size])
        assert judged(project, holding(CRATE)) == ["mesh-missing"]


@pytest.mark.parametrize("dialect", ["ogre", "sion-tower"])
def test_a_mesh_in_xml_is_no_navmesh_unless_a_level_walks_on_it(level, dialect):
    model = level.media / "imp.mesh.xml"
    model.write_text(f"<mesh>{skinned_xml('imp.skeleton')}</mesh>")
    assert rules("--dialect", dialect, model) == ["skeleton-missing"]
    bone = '<bone id="{0}" name="b{0}"><position x="0" y="0" z="0"/>'
    bone += '<rotation angle="0"><axis x="1" y="0" z="0"/></rotation></bone>'
    for count, found in ((1, ["bone-missing"]), (2, [])):
        bones = "".join(bone.format(i) for i in range(count))
        (level.media / "imp.skeleton.xml").write_text(
            f"<skeleton><bones>{bones}</bones><bonehierarchy/></skeleton>"
        )
        assert rules("--dialect", dialect, model, level.media / "imp.skeleton.xml") == found
    level.walk_on([])
    assert ("navmesh-invalid" in rules("--dialect", dialect, level.navmesh)) == (dialect != "ogre")


def test_a_scene_needs_its_mesh_converted(level):
    (level.media / "meshes/imp.mesh.xml").write_text("<mesh/>")
    level.scene.write_text(holding(CRATE.replace("moonwell_crate", "imp")))
    (found,) = findings("--dialect", "ogre", level.scene)
    assert found["rule"] == "mesh-missing" and "OgreXMLConverter" in found["help"]


def test_a_new_skeleton_suits_ogre_and_a_damaged_one_does_not(level):
    folder = level.media / "meshes"
    (folder / "goblin.mesh").write_bytes(skinned())
    (folder / "rig.skeleton").write_bytes(skeleton((), version="1.80"))
    assert judged(folder) == []
    (folder / "rig.skeleton").write_bytes(skeleton()[:40])
    (found,) = findings("--dialect", "ogre", folder / "goblin.mesh")
    assert found["rule"] == "skeleton-invalid" and found["file"].endswith("rig.skeleton")
