"""A file is unused only if nothing may mean it, and the system's files are nobody's."""

import gzip
import json
import os
import shutil
import subprocess
import zipfile

import pytest
from support.git import Repository
from support.level import WALL, node, rules, stvalidate
from support.needs import need, needs_posix_program
from support.paths import EXAMPLES, STVALIDATE, snapshot, writable_copy
from support.skeletons import skeleton

SIDES, AXES = ("fr", "bk", "lf", "rt", "up", "dn"), ("px", "nx", "py", "ny", "pz", "nz")
# The start of what macOS writes beside a file on a disk that cannot hold its attributes.
APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        \0\2\0\0\0\x09\0\0\0\x32".ljust(4096, b"\0")


@pytest.fixture
def example(tmp_path):
    return writable_copy(EXAMPLES / "media", tmp_path / "mi juego ñ" / "media")


def put(media, files):
    for name, data in files.items():
        (media / name).parent.mkdir(parents=True, exist_ok=True)
        (media / name).write_bytes(data.encode() if isinstance(data, str) else data)


def unused(media):
    done = stvalidate("unused", "--format", "json", cwd=media)
    assert done.returncode == 0, done.stderr
    return set(json.loads(done.stdout)["unused"])


def material(line, opening="material m"):
    return f"{opening}\n{{\ntechnique\n{{\npass\n{{\ntexture_unit\n{{\n{line}\n}}\n}}\n}}\n}}\n"


def pictures(stem, parts):
    return [f"textures/{stem}_{it}.png" for it in parts]


LINES = [
    ("anim_texture flame.png 2 1.0", pictures("flame", "01")),
    ("anim_texture Flame.PNG 2 1.0", pictures("flame", "01")),
    ("anim_texture a_x.png a_y.png 1.0", pictures("a", "xy")),
    ("cubic_texture sky.png separateUV", pictures("sky", SIDES)),
    ("cubic_texture sky.png combinedUVW", pictures("sky", SIDES)),
    (
        f"cubic_texture {' '.join(f's_{it}.png' for it in 'abcdef')} separateUV",
        pictures("s", "abcdef"),
    ),
    ("texture sky.png cubic", pictures("sky", SIDES)),
    ("texture sky.png cubic", pictures("sky", AXES)),
    ("texture fog.dds 3d", ["textures/fog.dds"]),
    ('texture "old wall (1).png"', ["textures/old wall (1).png"]),
    ("texture textures\\Brick.png", ["textures/brick.png"]),
]


@pytest.mark.parametrize(("line", "wanted"), LINES, ids=[it[0] for it in LINES])
def test_a_texture_is_used_however_a_script_names_it(level, line, wanted):
    put(level.media, dict.fromkeys(wanted, "data"))
    assert unused(level.media) >= set(wanted)
    for path, text in [
        ("materials/m.material", material(line)),
        ("materials/m.material", material(line, "abstract material m")),
        ("materials/m.material.old", material(line)),
        ("materials/m.material~", material(line).encode("utf-16")),
        ("materials/later/m.material", material(line)),
    ]:
        put(level.media, {path: text})
        assert not unused(level.media) & set(wanted), path
        (level.media / path).unlink()


TEXTS = {
    "materials/f.fontdef": "font f\n{\ntype image\nsource a.png\n}",
    "materials/c.compositor": "compositor c { technique { texture_ref x a.png } }",
    "particles/p.particle": "particle_system p\n{\naffector ColourImage\n{\nimage a.png\n}\n}",
    "layouts/skin.xml": "<Skin texture='a.png'/>",
    "layouts/skins/b.skin": "<Texture>a.png</Texture>",
    "terrain.cfg": "WorldTexture=a.png",
    "scripts/intro.lua": "show(a.png, 3)",
    "scenes/far/down/x.scene": '<userData><property data="../../textures/A.png"/></userData>',
    "../art/keep.blend": b"BLENDER-v304\0\0//..\\media\\textures\\a.png\0\0",
    "../art/levels/act 1/keep.blend": b"BLENDER-v304\0\0//../../../media/textures/a.png\0",
    "../art/old.blend": gzip.compress(b"BLENDER-v249\0\0//../media/textures/a.png\0\0"),
    "../art/long.blend": b"BLENDER-v304".ljust((1 << 17) - 3, b"\0") + b"/a.png\0",
}


@pytest.mark.parametrize("path", TEXTS)
def test_a_mention_in_any_kind_of_file_keeps_a_picture(level, path):
    put(level.media, {"textures/a.png": "data", "credits.txt": "a.png", "r.json": '["a.png"]'})
    assert "textures/a.png" in unused(level.media)
    put(level.media, {path: TEXTS[path]})
    assert "textures/a.png" not in unused(level.media)


@pytest.mark.parametrize(
    "data",
    [
        b"version https://git-lfs.github.com/spec/v1\n",
        gzip.compress(b"BLENDER" * 99)[:-9],
        b"\x28\xb5\x2f\xfd\0\0",
    ],
    ids=["LFS pointer", "cut gzip", "cut zstd"],
)
def test_a_blend_file_that_cannot_be_read_stops_the_list(level, data):
    put(level.media, {"../art/keep.blend": data})
    done = stvalidate("unused", cwd=level.media)
    assert done.returncode == 2 and "keep.blend cannot be read" in done.stderr


@pytest.mark.parametrize(
    "path", ["levels/wip/a_scene.xml", "levels/a_scene.xml.old", "a_scene.xml~", "old/a.scene"]
)
def test_a_scene_that_is_put_aside_keeps_what_it_draws(example, path):
    scene = example / "levels/moonwell_scene.xml"
    text = scene.read_bytes()
    put(example, {path: text})
    assert stvalidate("level", "remove", "moonwell", cwd=example).returncode == 0
    for name in ("meshes/moonwell_lit_relic.mesh", "textures/moonwell_light.png"):
        assert (example / name).exists() and name not in unused(example)
    put(example, {"levels/moonwell_scene.xml": text})
    assert not {"body-unknown", "navmesh-file-missing", "mesh-missing"} & set(rules(scene))


def test_a_copy_of_a_mesh_keeps_its_material_and_skeleton(example):
    wall = (example / "meshes" / WALL).read_bytes() + b"\0\x60\x13\0\0\0a b.skeleton\n"
    (example / "levels/moonwell_scene.xml").unlink()
    put(example, {"meshes/a b.skeleton": skeleton()})
    wanted = {"materials/moonwell.material", "textures/moonwell_stone.png", "meshes/a b.skeleton"}
    assert unused(example) >= wanted
    put(example, {"meshes/imp.mesh.old": wall})
    assert not unused(example) & wanted


def test_a_meshs_source_goes_with_it(level):
    put(level.media, dict.fromkeys([f"meshes/{WALL}.xml", "meshes/gone.mesh.xml"], "<mesh/>"))
    assert [it for it in unused(level.media) if it.endswith(".xml")] == ["meshes/gone.mesh.xml"]


def test_an_enemy_that_the_config_adds_keeps_its_files(level):
    wall = (level.media / "meshes" / WALL).read_bytes()
    wanted = {"meshes/orc.mesh": wall + b"\0\x60\x11\0\0\0o.skeleton\n"}
    wanted |= {"meshes/o.skeleton": "data", "sound/orcAttack.wav": "data"}
    put(level.media, wanted | {"textures/orchard.png": "data"})
    before = unused(level.media)
    level.configure({"enemyKinds": ["orc"]})
    assert before - unused(level.media) == wanted.keys()


def test_a_rename_keeps_the_frames_that_its_script_finds(level):
    picture = (level.media / "textures/moonwell_light.png").read_bytes()
    files = dict.fromkeys(pictures("yard_flame", "01"), picture)
    files["materials/yard.material"] = material(
        "anim_texture yard_flame.png 2 1", "material yard/Wood_old"
    )
    put(level.media, files)
    mesh = level.mesh.read_bytes().replace(b"moonwell/Wood\n", b"yard/Wood_old\n")
    put(level.media, {"meshes/yard_fire.mesh": mesh})
    level.add(node("fire", "8 0 -15", "yard_fire.mesh"))
    before = rules(level.media)
    assert stvalidate("level", "rename", "yard", "court", cwd=level.media).returncode == 0
    assert (level.media / "materials/court.material").exists() and rules(level.media) == before


def test_todays_ogre_takes_a_cubes_sides_by_their_axes(level):
    put(level.media, dict.fromkeys(pictures("sky", AXES), "data"))
    put(level.media, {"materials/m.material": material("texture sky.png cubic")})
    script = level.media / "materials/m.material"
    assert "texture-missing" in rules(script) and rules("--dialect", "ogre", script) == []


def litter(media):
    files = {it.with_name("._" + it.name): APPLE_DOUBLE for it in media.rglob("*")}
    for name in (".DS_Store", "Thumbs.db", "desktop.ini", "#a_scene.xml#", "~$a_scene.xml"):
        files |= {media / "levels" / name: APPLE_DOUBLE, media / "textures" / name: APPLE_DOUBLE}
    put(media, files | {"__MACOSX/levels/a_scene.xml": APPLE_DOUBLE})


@pytest.mark.parametrize(
    "command",
    ["level list", "level rename moonwell fort", "level remove moonwell", "unused", ".", "--fix ."],
)
def test_the_systems_files_change_nothing(example, tmp_path, command):
    clean = shutil.copytree(example, tmp_path / "clean/media")
    litter(example)
    strays = {name: data for name, data in snapshot(example).items() if data == APPLE_DOUBLE}
    said = [stvalidate(*command.split(), cwd=it) for it in (clean, example)]
    assert [(it.returncode, it.stdout) for it in said] == [(0, said[0].stdout)] * 2
    assert snapshot(example) == snapshot(clean) | strays


def test_the_systems_files_may_be_committed(example):
    repo = Repository(example.parent)
    repo.git("init")
    litter(example)
    put(example, {".old/levels/a_scene.xml": "half a scene"})
    repo.git("add", "-A")
    done = stvalidate("--staged", cwd=example.parent)
    assert done.returncode == 0 and "._" not in done.stdout


def test_the_systems_files_in_a_zip_are_no_scripts(level):
    level.replace("moonwell/Wood\n", "moonwell/Gone\n", "mesh")
    put(level.media, {"resources.cfg": "[General]\nFileSystem=.\nZip=a.zip\n"})
    put(level.media, {"materials/a.material": 'import * from "gone.material"\n'})
    said = []
    for name in ("a.png", "__MACOSX/._a.material"):
        with zipfile.ZipFile(level.media / "a.zip", "w") as archive:
            archive.writestr(name, APPLE_DOUBLE)
        said.append(rules("--dialect", "ogre", level.scene))
    assert said[0] and said[0] == said[1]


@needs_posix_program
def test_undo_takes_back_a_rename_that_was_cut_short(level, tmp_path):
    need("strace")
    traceable = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}  # that check fails under strace
    before, undone = snapshot(level.media), 0
    for calls in ("?rename,?renameat,?renameat2", "?unlink,?unlinkat"):
        for count in range(1, 99):
            media = shutil.copytree(level.media, tmp_path / f"{calls[1]}{count}/media")
            cut = ["strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL:when={count}"]
            command = [*cut, STVALIDATE, "level", "rename", "yard", "court", "--media", media]
            if subprocess.run(command, capture_output=True, env=traceable).returncode == 0:
                break
            undone += stvalidate("undo", cwd=media).returncode == 0
            assert snapshot(media) == before
    assert undone > 3


@needs_posix_program
def test_an_undo_that_is_cut_short_brings_no_scene_back_before_its_files(example):
    need("strace")
    assert stvalidate("level", "remove", "moonwell", cwd=example).returncode == 0
    calls, traceable = (
        "?rename,?renameat,?renameat2",
        {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"},
    )
    cut = ["strace", "-o", os.devnull, "-e", f"inject={calls}:signal=KILL:when=20"]
    while (
        subprocess.run(
            [*cut, STVALIDATE, "undo"], cwd=example, capture_output=True, env=traceable
        ).returncode
        < 0
    ):
        assert "mesh-missing" not in rules(example)
    assert rules(example) == []
