"""Times the add-on's operators inside one running Blender."""

from support.blender import Blender
from support.paths import ROOT, SHIPPED

from .command_line import real_level

BLEND = SHIPPED / "blend/level04.blend"
NAME = "level04" if SHIPPED.exists() else "moonwell"
EXTRAS = {
    "": "",
    "copies": " + 5,000 linked copies",
    "meshes": " + 300 meshes of 960 triangles",
    "large": " + a mesh of 262,000 triangles",
}
CHARACTER = "A character of 10,000 triangles, 60 bones and 6 animations"


def build(kit, blend, extra):
    import statistics
    import time

    def timed(work, runs=5):
        times = []
        for i in range(runs):
            start = time.perf_counter()
            work(i)
            times.append((time.perf_counter() - start) * 1000)
        return statistics.median(times)

    def ball(segments, rings, radius):
        mesh = kit.shape(
            "ball", "create_uvsphere", u_segments=segments, v_segments=rings, radius=radius
        )
        mesh.uv_layers.new()
        return mesh

    kit.timed = timed
    kit.open(blend) if blend else kit.example()
    for i in range(5000 if extra == "copies" else 0):
        kit.add(
            f"scene-wall.{i + 1000}",
            kit.objects["scene-wall.001"].data,
            (40 + i % 70 * 4, i // 70 * 4, 1.4),
        )
    for i in range(300 if extra == "meshes" else 0):
        kit.add(f"ball{i}", ball(32, 16, 1 + i / 100), (40 + i, 0, 0))
    if extra == "large":
        kit.add("ball", ball(512, 257, 9), (60, 0, 0))
    kit.bpy.context.view_layer.update()


def build_character(kit, rigs):
    import runpy

    runpy.run_path(rigs)["character"](kit)


def time_exports(kit, is_model=False):
    import addon_utils
    import numpy

    numpy.bool = bool  # which Debian 12's glTF exporter still uses
    addon_utils.enable("io_scene_gltf2", default_set=True)
    kit.media.mkdir(parents=True)

    def ours(folder):
        operator, path = (
            (kit.bpy.ops.export_mesh.sion_tower, "meshes/imp.mesh")
            if is_model
            else (kit.bpy.ops.export_scene.sion_tower, "levels/keep_scene.xml")
        )
        said = kit.said(operator, filepath=str(kit.media / f"{folder}/{path}"), allow_errors=True)
        assert "Exported" in said, said

    theirs = kit.timed(
        lambda i: kit.said(kit.bpy.ops.export_scene.gltf, filepath=str(kit.media / f"{i}.glb"))
    )
    assert (kit.media / "0.glb").exists()
    return kit.timed(ours), theirs, kit.timed(lambda i: ours(0))


def print_export(title, ours, theirs, again):
    print(
        f"| {title} | {ours:.1f} ms | {theirs:.0f} ms | {theirs / ours:.1f} | 4 | {again:.1f} ms |",
        flush=True,
    )


def compare(folder):
    print(
        "| Export | Into an empty folder | glTF | Times faster | Goal | Again, unchanged |\n|---|---|---|---|---|---|"
    )
    with Blender() as blender:
        for extra, title in EXTRAS.items():
            blender.reset(folder / f"out{extra}")
            blender(build, BLEND if BLEND.exists() else None, extra)
            print_export(NAME + title, *blender(time_exports))
        blender.reset(folder / "character")
        blender(build_character, ROOT / "tests/support/rigs.py")
        print_export(CHARACTER, *blender(time_exports, True))


def time_workspace(kit, scene):
    import time

    bpy, live = kit.bpy, kit.addon.workspace.live
    operators = bpy.ops.sion_tower
    kit.export(filepath=scene, allow_errors=True)

    def move(i):
        kit.objects["player"].location.x += 0.001
        bpy.context.view_layer.update()

    def stall(i):
        move(i)
        start = time.perf_counter()
        live._start(bpy.context)
        stalls.append((time.perf_counter() - start) * 1000)
        live.state.running.result()

    def load(i):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        kit.said(bpy.ops.import_scene.sion_tower, filepath=scene)

    stalls = []
    check = kit.timed(stall, 9)
    bake, playtest = (
        kit.timed(lambda i, it=it: kit.said(it), 3)
        for it in (operators.bake_navmesh, operators.playtest)
    )
    return check, sorted(stalls)[4], bake, playtest, kit.timed(load, 3)


def time_terrain(kit, side):
    def generate(i):
        kit.scene.cursor.location.x = 1000 * i
        kit.said(kit.bpy.ops.sion_tower.generate_terrain, size=(side,) * 3)

    return kit.timed(generate, 3)


def workspace(folder):
    print(
        "| In Blender | Live check | Of that, in Blender's thread | Bake | Playtest | Import |\n|---|---|---|---|---|---|"
    )
    with Blender() as blender:
        for extra, title in EXTRAS.items():
            scene = real_level(folder / f"game{extra}")[0]
            blender.reset(folder)
            blender(build, BLEND if BLEND.exists() else None, extra)
            times = blender(time_workspace, scene.with_name("keep_scene.xml"))
            print(
                f"| {NAME}{title} | " + " | ".join(f"{it:.1f} ms" for it in times) + " |",
                flush=True,
            )
        blender.reset(folder)
        print(
            "\nGenerate Terrain: "
            + ", ".join(f"{side} a side {blender(time_terrain, side):.0f} ms" for side in (16, 64))
        )
