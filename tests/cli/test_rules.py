"""Every rule has slips that it alone flags, once, and look-alikes that nothing flags."""

import re
import shutil

import pytest
from support import play_slips
from support.level import (
    LFS_POINTER,
    QUARTER_TURN,
    WALL,
    YARD,
    findings,
    node,
    rules,
    square,
    stvalidate,
)
from support.meshes import ground
from support.ogre_scenes import holding
from support.paths import snapshot
from support.ports import IS_EMULATED
from support.skeletons import SIX, skeleton
from support.slips import (
    EIGHTH_TURN,
    add,
    both,
    cut,
    delete,
    drop,
    grid,
    listed,
    other_level,
    particles,
    rigged,
    swap,
    system,
    walk,
    write,
)

ORB = (
    '<body name="orb" type="2"><shape type="sphere">'
    '<center x="0" y="0" z="0"/><radius value="1"/></shape></body>'
)
CAMERA = '<camera name="view"><clipping nearPlaneDist="0.1" farPlaneDist="90"/></camera>'


def accent_song(level):
    (level.media / "music/moonwell.ogg").rename(level.media / "music/ñ.ogg")


def spot(cone):
    return both(swap('"point"', '"spotLight"'), swap("<lightAtt", f"{cone}<lightAtt"))


def meta(key, value):
    tag = '<entity name="enemy.goblin.10.001"'
    return swap(tag, f'<userData><property name="{key}" data="{value}"/></userData>{tag}')


def copy_scene(name):
    def step(level):
        level.scene = shutil.copy(level.scene, level.scene.with_name(name))

    return step


def make_folder(level):
    level.catalog.unlink()
    level.catalog.mkdir()


def used_but_unread(script):
    """The script's own warning is switched off, to leave the error where it is used."""
    return both(
        script,
        add("particle.sparks.1"),
        lambda level: level.configure({"rules": {"script-syntax": "off"}}),
    )


def song(name, change):
    def step(level):
        vorbis = (level.media / "music/moonwell.ogg").read_bytes()
        (level.media / "music" / name).write_bytes(change(vorbis))
        level.replace("moonwell.ogg", name, "info")

    return step


def field(*shape, turn="0 0 0 1", **options):
    """A dense mesh under the lamp."""

    def step(level):
        (level.media / "meshes/field.mesh").write_bytes(ground(*shape, **options))
        level.add(node("field", "-50 -1 -50", "field.mesh", turn))

    return step


def sun(turn):
    return add("Sun", turn=turn, content=SUN.format("Sun"))


def named(node_name, entity_name):
    return add(node_name, content=f'<entity name="{entity_name}" meshFile="{WALL}"/>')


def title(text):
    return swap("Pequeño Yard", text, "info")


def description(text):
    return swap("Two lines\\nof text", text, "info")


SUN = '<light name="{}" type="directional"><colourDiffuse r="1" g="1" b="1"/></light>'
UPSIDE_DOWN, SHINING_UP, SHINING_DOWN = "1 0 0 0", "-0.707107 0 0 0.707107", "0.707107 0 0 0.707107"
WAV = b"RIFF\x24\0\0\0WAVEfmt "
BACKDROPS = [
    other_level(it) for it in ("mainmenu", "levelselection", "profileselection", "victory")
]
NO_MUSIC = both(
    delete("music/moonwell.ogg"), swap("moonwell.ogg", "Sion tower - 03 Nivel 01.ogg", "info")
)
SPLIT = square(-10, -10, 10, 20) + square(0, -10, 10, 10) + square(0, 0, 10, 10)
RING = [*square(-10, -10), *square(0, -10), *square(-10, 0), *square(0, 0)[:1]]

# (rule, slip, words in its message or help)
SLIPS = [
    *play_slips.SLIPS,
    ("skeleton-missing", both(add("flag", mesh="flag.mesh"), rigged("flag", None)), "rig.skeleton"),
    ("skeleton-missing", rigged("goblin", skeleton((), link="moves.skeleton")), "moves"),
    ("skeleton-invalid", rigged("goblin", skeleton()[:40]), "rig.skeleton"),
    (
        "skeleton-too-new",
        both(add("flag", mesh="flag.mesh"), rigged("flag", skeleton(version="1.80"))),
        "1.80",
    ),
    ("bone-missing", rigged("goblin", skeleton(bones=1)), "needs 2 bones"),
    ("character-incomplete", rigged("goblin", skeleton(SIX[:4])), "win and die"),
    (
        "character-incomplete",
        lambda level: shutil.copy(level.mesh, level.mesh.with_name("goblin.mesh")),
        "no skeleton",
    ),
    ("character-too-new", rigged("goblin", skeleton(version="1.80")), "1.80"),
    ("character-too-new", rigged("goblin", skeleton(), "1.8"), "mesh"),
    ("file-unreadable", make_folder, "cannot read"),
    ("limit-exceeded", add("n" * 2000), "1024 bytes"),
    ("xml-syntax", swap("</nodes>", "</node>"), "malformed"),
    ("xml-syntax", swap("Yard", "A & B", "info"), "&amp;"),
    ("xml-syntax", swap("  <nodes>", "<<<<<<< HEAD\n  <nodes>"), "merge conflict"),
    ("xml-syntax", write("yard.mesh.xml", LFS_POINTER), "git lfs pull"),
    ("dtd-root", swap("basicInfo", "basicinfo", "info"), "<basicInfo>"),
    ("dtd-root", write("levels/yard_scene.xml", "<html><p>Hello</p></html>"), "not <scene>"),
    ("dtd-element", swap("colourDiffuse", "colourdiffuse"), "<colourDiffuse>"),
    ("dtd-element", swap("lightAttenuation", "lightattenuation"), "<lightAttenuation>"),
    ("dtd-element", swap("colourAmbient", "colorAmbient"), "<colourAmbient>"),
    (
        "dtd-element",
        swap('<position x="6"', '<scale x="2" y="2" z="2"/><position x="6"'),
        "more than one",
    ),
    ("dtd-element", swap("<nodes>", "<nodes>oops"), "stray text"),
    ("dtd-attribute", swap("meshFile", "meshfile"), '"meshFile"'),
    ("dtd-value", swap('"point"', '"spot"'), '"spotLight"'),
    ("dtd-value", swap('"sphere"', '"capsule"', "catalog"), "plane, sphere, aabb or obb"),
    ("dtd-value", swap('type="1"', 'type="3"', "catalog"), "1 or 2"),
    ("dtd-missing", cut(rb"<environment>.*</environment>"), "<environment>"),
    ("dtd-missing", cut(rb"<nodes>.*</nodes>"), "<nodes>"),
    ("dtd-missing", cut(rb"<scale[^>]*>"), "<scale>"),
    ("dtd-missing", cut(rb"<quaternion[^>]*>"), "<quaternion>"),
    ("dtd-missing", cut(rb"<song[^>]*>", "info"), "<song>"),
    ("dtd-missing", swap(' y="0.79"', ""), "attribute y"),
    ("number-invalid", swap('"0.', '"0,'), "dot"),
    *[
        ("number-invalid", swap('x="6"', f'x="{it}"'), it)
        for it in ("nan", "inf", "1e39", "6m", "0x6", "")
    ],
    ("number-invalid", swap('x="-5"', 'x="−5"'), "hyphen"),
    (
        "scene-dialect",
        both(cut(rb' [xyz]="[0-9.]+"(?=[^>]*w=)'), swap("<quaternion w", "<rotation qw")),
        "--dialect ogre",
    ),
    ("scene-file-name", copy_scene("yard.xml"), "_scene.xml"),
    ("node-nested", add("outer", content=node("inner")), "<nodes>"),
    (
        "node-rotation",
        both(add("a", turn="1 0 0 0"), swap('<quaternion x="1"', '<rotation x="1"')),
        "quaternion",
    ),
    (
        "node-extra-content",
        swap('<entity name="relic"', CAMERA + '<entity name="relic"'),
        "<camera>",
    ),
    ("node-role-ignored", swap('entity name="scene-crate.001"', 'entity name="Cube"'), "body"),
    ("quaternion-zero", add("scene-crate.002", turn="0 0 0 0"), 'w="1"'),
    ("quaternion-length", add("vase", turn="0 90 0 1"), "angles"),
    ("scale-zero", add("scene-crate.002", scale="1 0 1"), "(1, 0, 1)"),
    ("scale-negative", add("scene-crate.002", scale="-1 1 1"), "mirror"),
    ("position-far", add("vase", "1500000 0 0"), "decimal"),
    *[
        ("metadata-mismatch", meta(*it), it[1])
        for it in (("kind", "golem"), ("time", "12"), ("role", "prop"))
    ],
    ("name-duplicate", add("scene-crate.001", "8 0 15"), "line 10"),
    (
        "name-duplicate",
        add(
            "other", "8 0 15", content='<entity name="scene-floor" meshFile="moonwell_floor.mesh"/>'
        ),
        "entity",
    ),
    (
        "name-duplicate",
        add(
            "other",
            content='<light name="Lamp" type="directional"><colourDiffuse r="1" g="1" b="1"/></light>',
        ),
        "light",
    ),
    ("name-duplicate", both(named("", "a"), named("", "b")), "node's name is empty"),
    ("name-duplicate", both(named("a", ""), named("b", "")), "entity's name is empty"),
    ("name-duplicate", both(*(add(it, content=SUN.format("")) for it in "ab")), "light's name"),
    ("name-duplicate", both(*(named(it, "particle.embers.9") for it in "ab")), "particle name"),
    *[
        ("name-near-miss", swap('"player"', f'"{it}"'), '"player"?')
        for it in ("player.001", "Player", "player ")
    ],
    ("name-near-miss", add("player.001"), "already has"),
    ("name-near-miss", swap('"navMesh"', '"navmesh"'), '"navMesh"?'),
    ("name-near-miss", swap('"relic"', '"Relic"'), '"relic"?'),
    *[
        ("name-near-miss", add(it, mesh="none"), "<kind>")
        for it in ("enemy.golem", "enemy.golem.2.5.001")
    ],
    *[
        ("name-near-miss", add(it), "enemy.golem.5")
        for it in ("Enemy.Golem.5", "enemy_golem_5", "enmy.golem.5")
    ],
    ("name-near-miss", add("particle.embers", mesh="none"), "particle.embers.001"),
    *[
        ("body-near-miss", add(it), '"scene-crate')
        for it in ("Scene-crate", "scene_crate_01", "scene – crate – 1", "scnee-crate")
    ],
    ("player-missing", drop("player"), '"player"'),
    ("player-missing", both(swap('"player"', '"palyer"'), swap('"none"', f'"{WALL}"')), "palyer"),
    ("player-duplicate", add("player", "1 0.79 1"), "line 32"),
    *[
        ("player-in-obstacle", add(f"scene-{it}.9", "-5.7 0 0"), f"scene-{it}.9")
        for it in ("crate", "ball")
    ],
    ("player-in-obstacle", add("scene-wall.9", "-5 0 1.9", WALL, QUARTER_TURN), "scene-wall.9"),
    ("player-off-navmesh", swap('x="-5"', 'x="-11"'), "(-11, 0.79, 0)"),
    ("player-height", swap('y="0.79"', 'y="0"'), "0.79"),
    ("relic-missing", drop("relic"), "--ignore relic-missing"),
    ("relic-duplicate", add("relic"), "keep one"),
    ("enemy-missing", drop("enemy.goblin.10.001"), "enemy.goblin.10"),
    ("enemy-kind-unknown", add("enemy.gobiln.5"), '"goblin"?'),
    ("enemy-kind-unknown", add("enemy.orc.5"), "goblin, demon or golem"),
    *[("enemy-kind-stand-in", add(f"enemy.{it}.5"), it) for it in ("spider", "player")],
    *[("enemy-time-invalid", add(f"enemy.golem.{it}"), it) for it in ("soon", "10s", "2,5", "nan")],
    ("enemy-time-suffix", add("enemy.golem.002"), "after 2 s"),
    ("enemy-time-fraction", add("enemy.golem.2.5"), "not 2.5"),
    ("wave-late", add("enemy.golem.3000"), "3000"),
    ("spawn-off-navmesh", add("enemy.golem.5", "-5 0 11"), "(-5, 0, 11)"),
    (
        "spawn-unreachable",
        walk(square(-10, -10, 10, 20) + square(0.0001, -10, 10, 20)),
        "gap of 0.0001 m",
    ),
    ("spawn-unreachable", walk(SPLIT), "T-junction at (0, 0, 0)"),
    ("catalog-missing", delete("levels/bodyCatalog.xml"), "bodyCatalog.xml"),
    ("body-unknown", add("scene-carte.003"), '"crate"?'),
    ("body-unknown", add("scene-statue"), "floor, crate, wall or ball"),
    ("collider-displaced", add("scene-wall.002", "4 0 -15", WALL, EIGHTH_TURN), "opposite way"),
    ("collider-displaced", add("scene-crate.002", "4 0 -15", scale="1.2 1 1.2"), "world's origin"),
    ("collider-displaced", add("scene-wall.002", "4 0 -15", WALL, scale="1 3 1"), "offset"),
    ("collider-mismatch", add("scene-wall.002", "4 0 -15"), "moonwell_crate.mesh"),
    ("body-conflict", swap('"ball"', '"crate"', "catalog"), "crate"),
    ("body-duplicate", swap("</bodies>", 2 * ORB + "</bodies>", "catalog"), "orb"),
    ("merge-union", write("levels/.gitattributes", "/levels.xml merge=union\n"), "union"),
    ("body-unusable", swap('"ball"', '"big-ball"', "catalog"), "big-ball"),
    ("body-unusable", cut(rb'<shape type="sphere">.*?</shape>', "catalog"), "no shapes"),
    ("shape-incomplete", cut(rb"<axes[^>]*>", "catalog"), "<axes>"),
    ("shape-invalid", swap('value="0.6"', 'value="-0.6"', "catalog"), "negative"),
    ("shape-invalid", swap('a00="1"', 'a00="0"', "catalog"), "right angles"),
    ("navmesh-missing", drop("navMesh"), "Bake"),
    ("navmesh-duplicate", add("navMesh", mesh="yard.mesh"), "join"),
    ("navmesh-file-missing", delete("yard.mesh.xml"), "yard.mesh.xml"),
    (
        "navmesh-file-missing",
        lambda it: it.navmesh.rename(it.media / "meshes/yard.mesh.xml"),
        "move",
    ),
    ("navmesh-file-missing", swap('"yard.mesh"', '"../media/yard.mesh"'), "bare name"),
    ("navmesh-invalid", walk([]), "no faces"),
    ("navmesh-invalid", swap('v3="11"', 'v3="12"', "navmesh"), "12 vertices"),
    (
        "navmesh-invalid",
        both(
            cut(rb"<geometry>.*</geometry>", "navmesh"),
            swap("<mesh>", "<mesh><sharedgeometry/>", "navmesh"),
        ),
        "sharedgeometry",
    ),
    *[
        ("navmesh-stray", swap(end, end + stray, "navmesh"), words)
        for end, words in (('v3="5"/>', "<face>"), ("</vertex>", "<vertex>"))
        for stray in ("oops", "<note/>", "<position/>", "<![CDATA[ ]]>")
    ],
    ("navmesh-submeshes", swap("</submeshes>", "<submesh/></submeshes>", "navmesh"), "submesh"),
    (
        "navmesh-crack",
        both(
            walk([*RING, ((0, 0, 0), (10, 0, 10), (10, 0, 0.001))]),
            swap('y="1.4" z="0"', 'y="0" z="-3"'),
        ),
        "gap of 0.001 m at (10, 0, 0",
    ),
    ("navmesh-island", walk(YARD + square(20, 0)), "2 triangles"),
    ("navmesh-flipped", walk([*YARD[:3], YARD[3][::-1]]), "faces down"),
    ("navmesh-degenerate", walk([*YARD, ((20, 0, 0), (21, 0, 0), (22, 0, 0))]), "(21, 0, 0)"),
    ("navmesh-overlap", walk(YARD + YARD[:1]), "doubled"),
    ("navmesh-large", walk(grid(16)), "512"),
    ("light-missing", drop("Lamp"), "no light"),
    ("light-dark", cut(rb"<lightAttenuation[^>]*>"), "<lightAttenuation>"),
    ("light-dark", swap('r="1" g="0.9" b="0.8"', 'r="0" g="0" b="0"'), "black"),
    ("light-cone", spot(""), "<lightRange>"),
    ("light-cone", spot('<lightRange inner="30" outer="45" falloff="1"/>'), "radians"),
    ("colour-range", swap('b="0.2"', 'b="51"'), "0 to 1"),
    ("camera-duplicate", both(add("a", content=CAMERA), add("b", content=CAMERA)), "camera"),
    ("file-case", swap("moonwell_crate", "Moonwell_crate"), '"moonwell_crate.mesh"?'),
    ("file-case", swap("moonwell_stone", "Moonwell_stone", "script"), '"moonwell_stone.png"?'),
    ("file-case", swap("moonwell.ogg", "moonwell.OGG", "info"), '"moonwell.ogg"?'),
    ("file-case", swap("yard.mesh", "Yard.mesh"), '"yard.mesh.xml"?'),
    ("file-name", both(accent_song, swap("moonwell.ogg", "ñ.ogg", "info")), "ASCII"),
    ("mesh-missing", delete("meshes/moonwell_crystal.mesh"), "moonwell_crystal.mesh"),
    ("mesh-missing", add("vase", mesh="meshes/moonwell_crate.mesh"), "bare name"),
    ("mesh-missing", add("vase", content='<entity name="vase"/>'), "no mesh"),
    ("mesh-invalid", write("meshes/moonwell_crate.mesh", LFS_POINTER), "Git LFS"),
    ("mesh-invalid", write("meshes/moonwell_crate.mesh", "<mesh/>"), "not an Ogre"),
    ("mesh-invalid", cut(rb".{40}\Z", "mesh"), "cut off"),
    *[("mesh-too-new", swap("v1.41", f"v{it}", "mesh"), it) for it in ("1.8", "1.100")],
    ("mesh-no-shadow", cut(rb"\x00\xb0.{4}\x00\xb1.*", "mesh"), "edge list"),
    # 3 indexes for each triangle, and 9 for each edge of the rim.
    ("shadow-overflow", field(90), "51840 indexes"),
    ("shadow-overflow", field(90, version="1.0"), "51840 indexes"),
    # With several submeshes, 6 for each of either.
    ("shadow-overflow", field(66, 2), "53856 indexes"),
    ("shadow-overflow", both(field(90, turn=UPSIDE_DOWN), sun(SHINING_UP)), '"Sun"'),
    ("shadow-overflow", field(181, turn=UPSIDE_DOWN), "33124 vertices"),
    ("material-missing", swap("moonwell/Wood", "moonwell/Woods", "script"), "moonwell/Woods"),
    ("material-missing", delete("materials/embers.material"), "embers"),
    ("texture-missing", delete("textures/moonwell_planks.png"), "moonwell_planks.png"),
    ("texture-missing", write("textures/moonwell_planks.png", LFS_POINTER), "Git LFS"),
    ("particle-unknown", add("particle.ember.2"), '"embers"?'),
    ("script-hidden", write("materials/.old.material", "material old\n{\n}\n"), "on Windows"),
    ("script-syntax", write("materials/new.material", "material new\n{\n"), "never closed"),
    ("script-syntax", write("materials/new.material", "\ufeffmaterial new {}"), "byte order mark"),
    ("script-syntax", write("materials/new.material", "// A\rmaterial new {}"), "CR alone"),
    (
        "definition-duplicate",
        write("materials/new.material", 'material "embers" {}'),
        "embers.material:1",
    ),
    ("script-syntax", particles(system().encode("utf-16")), "UTF-16"),
    ("script-syntax", particles(system("emitter Nowhere\n{")), "never closed"),
    ("script-invalid", particles(system(name='"sparks')), "quote"),
    ("script-invalid", particles(system(name='"sparks\\"')), "quote"),
    ("script-invalid", write("materials/new.program", '"'), "quote"),
    ("script-invalid", particles(system(name="sparks :")), "colon"),
    ("script-invalid", particles("import *\n"), "from"),
    ("script-invalid", particles("set size 1\n"), "$name"),
    ("definition-unread", used_but_unread(particles(system().encode("utf-16"))), "UTF-16"),
    ("definition-unread", used_but_unread(particles("\ufeff" + system())), "byte order mark"),
    ("definition-unread", used_but_unread(particles(system()[:-2])), "never closed"),
    ("definition-unread", used_but_unread(particles(system("{", "a") + system())), "missing }"),
    (
        "definition-unread",
        both(used_but_unread(particles(system())), cut(rb"}\s*\Z", "script")),
        "moonwell.material",
    ),
    ("particle-part-unknown", particles(system("emitter point\n{\n}")), '"Point"?'),
    ("particle-part-unknown", particles(system("emitter Box// wide\n{\n}")), "Box//"),
    ("particle-part-unknown", particles(system("affector Wind {}")), "LinearForce"),
    ("particle-part-unknown", particles(system("renderer ribbon")), "billboard"),
    (
        "particle-part-unknown",
        particles("abstract " + system("emitter Cone {}", "a") + system(name="b : a")),
        "Cone",
    ),
    ("particle-duplicate", particles(system(name="embers")), "embers.particle:2"),
    ("song-invalid", song("a.ogg", lambda ogg: b"<html>Not found</html>"), "not Ogg Vorbis"),
    ("song-invalid", song("a.ogg", lambda ogg: ogg.replace(b"\1vorbis", b"OpusHea")), "Opus"),
    ("song-invalid", song("a.ogg", lambda ogg: ogg[:200]), "cut off"),
    ("song-invalid", song("a.ogg", lambda ogg: WAV), "end its name in .wav"),
    ("song-invalid", song("a.wav", lambda ogg: ogg), "end its name in .ogg"),
    ("song-missing", delete("music/moonwell.ogg"), "moonwell.ogg"),
    ("song-missing", write("music/moonwell.ogg", ""), "empty"),
    ("game-asset-absent", NO_MUSIC, "Nivel"),
    (
        "game-asset-absent",
        both(delete("particles/embers.particle"), swap("embers", "flame")),
        "flame",
    ),
    ("info-missing", delete("levels/yard_info.xml"), "stvalidate info"),
    ("info-name-empty", swap("Pequeño Yard", " ", "info"), "<name>"),
    ("info-description-empty", description(""), "<description>"),
    ("info-missing", both(other_level("b"), listed("b"), delete("levels/b_info.xml")), "b_info"),
    ("xml-syntax", both(other_level("b", "<basicInfo>"), listed("b")), ""),
    ("dtd-root", both(other_level("b", "<html/>"), listed("b")), "<basicInfo>"),
    ("dtd-element", swap("</levels>", "oops</levels>", "index"), "stray text"),
    ("menu-text-garbled", title("Room #1 of the keep"), '"#1 of t"'),
    ("menu-text-garbled", title("Room #{one}"), "##"),
    ("menu-text-garbled", title("Two\\nlines"), "only a description"),
    ("menu-text-garbled", description("It’s late"), '"’" (U+2019)'),
    ("menu-text-garbled", description("Room #{open"), "##"),
    ("menu-text-cut-off", title("W" * 24 + "ay"), 'cuts "ay" off'),
    ("menu-text-cut-off", title("\n  Yard\n"), "2 lines"),
    ("menu-text-cut-off", description("a\\n" + "n" * 43 + "X"), 'cuts "X" off'),
    ("menu-text-cut-off", description("a\\nb\nc\\nd\\ne"), "5 lines"),
    ("icon-missing", delete("textures/yard.png"), "textures/yard.png"),
    ("icon-missing", write("textures/yard.png", LFS_POINTER), "Git LFS"),
    ("icon-missing", lambda it: it.icon.rename(it.icon.with_name("Yard.png")), "rename Yard.png"),
    ("backdrop-listed", both(other_level("credits"), listed("credits")), "credits"),
    ("backdrop-missing", both(*BACKDROPS), "credits_scene.xml"),
    (
        "backdrop-missing",
        both(*BACKDROPS, other_level("credits"), delete("levels/credits_info.xml")),
        "credits_info.xml",
    ),
    ("index-missing", delete("levels/levels.xml"), "levels.xml"),
    ("level-unlisted", write("levels/levels.xml", "<levels/>"), '<level id="yard"/>'),
    ("level-duplicate", swap("</levels>", '<level id="yard"/></levels>', "index"), "twice"),
    ("scene-missing", swap("</levels>", '<level id="yrad"/></levels>', "index"), '"yard"?'),
]

HARMLESS = [
    *play_slips.HARMLESS,
    both(),
    *[
        add(it, "8 0 -15")
        for it in (
            "scene-crate",
            "scene.crate.7",
            "scene--crate-1-2-3",
            "scenery",
            "player_statue",
            "enemy_banner",
            "particle_board",
            "relics",
            "A &amp; B",
        )
    ],
    *[
        add(it, mesh="none")
        for it in ("enemy.demon.200", "enemy-golem-0-1", "enemy.golem.020.001", "particle-embers-x")
    ],
    both(add("enemy.golem.2.4"), add("enemy.golem.2.5")),
    add("scene-wall.002", "4 0 -15", WALL, QUARTER_TURN),
    both(add("scene-wall.002", "-5 0 10.7", WALL), swap('y="0.79" z="0"', 'y="0.79" z="9.9"')),
    add("scene-floor.002", "-5 0 0", "moonwell_floor.mesh"),
    add("vase", scale="-1 1 1"),
    add("Empty", content=""),
    add("view", content=CAMERA),
    both(drop("relic"), add("scene-reliq", "8 0 -15"), swap('"ball"', '"reliq"', "catalog")),
    spot('<lightRange inner="0.5" outer="0.8" falloff="1"/>'),
    both(meta("time", "10.0"), meta("number", "1"), meta("author", "me")),
    *[swap('x="6"', f'x="{it}"') for it in ("+6", " 6 ", "6.", ".6e1", "6.0000000000000000001")],
    swap('meshFile="none"/>', ">\n</entity>"),
    both(cut(rb"<scale[^>]*>"), swap("<position", '<scale z="1" y="1" x="1"/><position')),
    swap("v1.41", "v1.40", "mesh"),
    walk([it[::-1] for it in YARD]),
    walk(square(-10, -10, 10, 20) + square(-0.0, -10, 10, 20)),
    walk(grid(10)),
    both(named("", "a"), named("b", "")),
    both(named("a", "Lamp"), add("b", content=SUN.format("relic"))),
    both(add("enemy.goblin.5", "7 0 0"), add("enemy.goblin.5", "1 0 7")),
    both(named("a", "particle.embers.8"), named("a", "particle.embers.9"), named("a", "vase")),
    both(add("vase"), add("vase", content=CAMERA), add("vase", content="")),
    swap("<faces>", "<faces>before the first <note/>", "navmesh"),
    swap("</vertex>", "<normal/>text</vertex><!-- a comment -->", "navmesh"),
    field(89),
    field(64, 2),
    field(90, has_edge_list=False),
    both(field(90, turn=UPSIDE_DOWN), sun(SHINING_DOWN)),
    particles('// "\n' + system(name='a"b') + system(name='"c \\" d"')),
    both(particles("\ufeff// Sparks\n" + system()), add("particle.sparks.1")),
    particles(system("emitter Ring // wide\n{\n}\naffector ColourFader2 {}\nemitter unused")),
    particles("abstract " + system("emitter Cone {}") + system("emitter $kind {}", "b :\nembers")),
    particles('import * from "embers.particle"\nset $size 1\n'),
    song("a.OGG", lambda ogg: ogg),
    song("a.dat", lambda ogg: ogg),
    song("a.wav", lambda ogg: WAV),
    song("a.mp3", lambda ogg: b"\xff\xfb\x90\0"),
    title("Room ##1, Ёж №2"),
    title("i" * 80),
    description("n" * 42 + "X   \\nA #{tag}\\n\\nfour\n  "),
    both(*BACKDROPS[:2]),
    both(*BACKDROPS, other_level("credits")),
    write(
        "materials/new.material", "// material embers {\n/* } */ abstract material embers { $a }"
    ),
]


@pytest.mark.parametrize(("rule", "slip", "words"), SLIPS, ids=[it[0] for it in SLIPS])
def test_one_slip_is_one_finding(level, rule, slip, words):
    slip(level)
    found = findings(level.scene)
    assert [it["rule"] for it in found] == [rule]
    assert words in found[0]["message"] + found[0]["help"]
    assert found[0]["effect"] and found[0]["help"]
    assert rules("--ignore", rule, level.scene) == []


not_emulated = pytest.mark.skipif(IS_EMULATED, reason="slow here, and the same on every system")


@not_emulated
@pytest.mark.parametrize(("rule", "slip"), [it[:2] for it in SLIPS], ids=[it[0] for it in SLIPS])
def test_a_scene_with_no_folder_gets_no_other_finding(level, rule, slip):
    slip(level)
    assert rules("-", input=level.scene.read_bytes()) in ([], [rule])
    findings("--dialect", "ogre", "-", input=level.scene.read_bytes())


@not_emulated
@pytest.mark.parametrize(("rule", "slip"), [it[:2] for it in SLIPS], ids=[it[0] for it in SLIPS])
def test_each_slip_is_mended_or_left_untouched(level, rule, slip):
    slip(level)
    before, is_offered = snapshot(level.media), "edits" in findings(level.scene)[0]
    left = rules("--fix", level.scene)
    after = snapshot(level.media)
    assert (after != before) == is_offered
    if not is_offered:
        assert left == [rule]
    else:
        # A light that is now a spot has no cone, and a crate that is now solid is on the navmesh.
        assert set(left) <= {"light-cone", "navmesh-through-obstacle"}
        assert stvalidate(level.scene).returncode == 0
        assert "--fix" in stvalidate("explain", rule).stdout
        assert rules("--fix", level.scene) == left and snapshot(level.media) == after


@pytest.mark.parametrize("change", HARMLESS)
def test_no_false_alarm(level, change):
    change(level)
    assert findings(level.media) == []


OGRE_SLIPS = {
    "ogre-fails": ('<lookTarget nodeName="tower"/>', "tower"),
    "ogre-ignores": ('<postion x="0" y="0" z="0"/>', "<position>"),
}


@pytest.mark.parametrize("rule", OGRE_SLIPS)
def test_one_slip_in_ogre_s_dialect_is_one_finding(level, rule):
    content, words = OGRE_SLIPS[rule]
    level.scene.write_text(holding(content))
    (found,) = findings("--dialect", "ogre", level.scene)
    assert found["rule"] == rule and words in found["message"] + found["help"]


def test_a_character_may_have_its_animations_from_a_linked_skeleton(level):
    rigged("goblin", skeleton(SIX[:1], link="moves.skeleton"))(level)
    write("meshes/moves.skeleton", skeleton(SIX[1:]))(level)
    # No level has a golem.
    shutil.copy(level.mesh, level.mesh.with_name("golem.mesh"))
    assert findings(level.media) == []
    assert rules(level.mesh.with_name("golem.mesh")) == ["character-incomplete"]
    write("meshes/spare.skeleton", skeleton())(level)
    assert re.findall(r"\w+\.skeleton", stvalidate("unused", level.media).stdout) == [
        "spare.skeleton"
    ]


def test_every_rule_has_a_slip():
    listed = re.findall(r"^  (\S+) +(?:error|warning)", stvalidate("explain").stdout, re.M)
    assert set(listed) == {it[0] for it in SLIPS} | OGRE_SLIPS.keys()


def test_backdrops_need_no_player_and_may_pose_one(level):
    for name in ("player", "relic", "navMesh", "enemy.goblin.10.001"):
        level.remove(name)
    level.add(node("enemy.player.001"))
    shutil.copy(level.info, level.info.with_name("credits_info.xml"))
    assert rules(shutil.copy(level.scene, level.scene.with_name("credits_scene.xml"))) == []
    assert "player-missing" in rules(level.scene)


def test_repeats_are_grouped_and_the_rest_counted(level):
    level.add(
        *(node(f"scene-carte.{i}") for i in range(300)), *(node(f"scene-x{i}") for i in range(50))
    )
    found = findings(level.scene)
    assert (len(found), found[0]["count"], found[0]["others"][0]["node"]) == (
        20,
        300,
        "scene-carte.1",
    )
    assert stvalidate(level.scene).stdout.endswith(
        "51 errors, 0 warnings (31 not shown: raise --max-findings)\n"
    )
    assert len(findings("--max-findings", "99", level.scene)) == 51
