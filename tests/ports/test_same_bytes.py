"""Each port that can be run here says and writes what this machine's own build does."""

import pickle
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.level import stvalidate
from support.paths import BUILD, EXAMPLES, SHIPPED, snapshot, writable_copy
from support.ports import ARM, PYTHONS, WINDOWS, command_for, released


def outputs(media, **options):
    commands = [["--format", it, "--max-findings=999", "."] for it in ("text", "json", "sarif")]
    for scene in sorted(media.glob("levels/*_scene.xml")):
        name = scene.relative_to(media)
        commands += [
            ["playtest", "--format=json", "--player", it, name] for it in ("stand", "kite")
        ]
        commands.append(["map", "--animate", name])
    meshes = sorted(it.relative_to(media) for it in media.glob("meshes/*.mesh"))
    commands += [["bodies", "--replace", "--shape", it, *meshes] for it in ("oriented", "best")]
    for command in commands:
        done = stvalidate(*command, cwd=media, **options)
        yield command, done.returncode, done.stdout, done.stderr, snapshot(media / "levels")


@pytest.mark.parametrize("source", [EXAMPLES, SHIPPED], ids=["example", "game"])
@pytest.mark.parametrize("port", [WINDOWS, ARM, "linux-x64"])
def test_stvalidate_gives_the_same_bytes(wine, tmp_path, port, source):
    if not source.exists():
        pytest.skip("the game's own files are not beside the checkout")
    ours, theirs = (writable_copy(source / "media", tmp_path / it) for it in ("ours", "theirs"))
    ported = outputs(theirs, program=command_for(port, "stvalidate"))
    pairs = list(zip(outputs(ours), ported, strict=True))
    assert sum(len(own[2]) for own, _ in pairs) > 50_000
    for own, other in pairs:
        assert other == own


def work(kit, folder):
    """Bakes, exports and imports, and keeps every call to the extension in calls.pickle."""
    import pickle
    from array import array
    from pathlib import Path

    bpy, extension, calls = kit.bpy, kit.addon.core.extension, []

    def plain(value):
        if value is None or isinstance(value, str | bytes | int | float | array):
            return value
        if isinstance(value, bpy.types.ID):
            return None
        items = map(plain, value)
        return value._make(items) if hasattr(value, "_make") else tuple(items)

    def recorded(command, arguments, run=extension.run):
        calls.append(pickle.dumps((command, plain(arguments))))
        return run(command, arguments)

    media = Path(folder, "media")
    real, extension.run = extension.run, recorded
    try:
        for kind in ("rooms", "diagonal", "tower", "terrain"):
            kit.reset(media)
            kit.site(kind, 1)
            kit.said(bpy.ops.sion_tower.bake_navmesh)
            kit.export(kind, allow_errors=True)
        for scene in [
            *Path(folder).glob("game/levels/level0?_scene.xml"),
            media / "levels/moonwell_scene.xml",
        ]:
            kit.reset(media)
            kit.load(scene)
            kit.said(bpy.ops.sion_tower.bake_navmesh)
            kit.export(f"from_{scene.stem[:-6]}", allow_errors=True)
            kit.export(
                filepath=f"{folder}/ogre/{scene.stem}.scene", dialect="OGRE", allow_errors=True
            )
        kit.reset(media)
        bpy.ops.sion_tower.new_level()
        kit.material("Marble", kit.add("slab", kit.shape("slab")).data, "ShaderNodeTexNoise")
        kit.export("lit", baked_light="DRAFT")
    finally:
        extension.run = real
    Path(folder).with_name("calls.pickle").write_bytes(pickle.dumps(calls))


def start_afresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    writable_copy(EXAMPLES / "media", folder / "media")
    if SHIPPED.exists():
        writable_copy(SHIPPED / "media", folder / "game")


def replay(python, addons, folder):
    """Each call's command and result, and then the files."""
    start_afresh(folder)
    script, results = Path(__file__).with_name("replay.py"), folder.with_name("results.pickle")
    command = [*python, "-B", script, addons, folder.with_name("calls.pickle"), results]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=900)
    assert done.returncode == 0, done.stderr.decode()
    return pickle.loads(results.read_bytes()), snapshot(folder)


@pytest.fixture(scope="module")
def recording(running_blender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay") / "mis niveles ñ"
    start_afresh(folder)
    running_blender.reset(folder / "media")
    running_blender(work, folder)
    written = snapshot(folder)
    results, files = replay([sys.executable], BUILD / "addons", folder)
    assert files == written
    commands = "export make_navmesh import_file add_terrain finish_texture finish_lightmap"
    assert set(commands.split()) <= {it[0] for it in results}
    return folder, results, files


@pytest.mark.parametrize("port", PYTHONS)
def test_the_extension_returns_and_writes_the_same_bytes(wine, recording, tmp_path, port):
    folder, results, files = recording
    zipfile.ZipFile(released("sion_tower-*.zip")).extractall(tmp_path / "complementos ñ")
    ported_results, ported_files = replay(PYTHONS[port], tmp_path / "complementos ñ", folder)
    assert [
        own[0] for own, other in zip(results, ported_results, strict=True) if own != other
    ] == []
    assert [
        name for name in files | ported_files if files.get(name) != ported_files.get(name)
    ] == []
    print(
        f"{port}: {len(results)} calls, {sum(len(it[1]) for it in results)} bytes, {len(files)} files"
    )
