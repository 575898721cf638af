"""Times the add-on's operators inside one running Blender."""

from support.blender import Blender
from support.paths import ROOT, SHIPPED

from .command_line import real_level
from .tables import row, table

BLEND = SHIPPED / "blend/level04.blend"
NAME = "level04" if SHIPPED.exists() else "moonwell"
EXTRAS = {
    "": "",
    "copies": " + 5,000 linked copies",
    "meshes": " + 300 meshes of 960 triangles",
    "large": " + a mesh of 262,000 triangles",
}
CHARACTER = "A character of 10,000 triangles, 60 bones and 6 animations"
NORMAL_MAPPED = "A mesh of 180,000 triangles with a normal map, in Ogre's dialect"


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


def build_normal_mapped(kit):
    kit.bpy.ops.mesh.primitive_grid_add(x_subdivisions=300, y_subdivisions=300)
    mesh = kit.bpy.context.object.data
    for vertex in mesh.vertices:
        vertex.co.z = kit.math.sin(15 * vertex.co.x) * kit.math.cos(10 * vertex.co.y) / 15
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    kit.swatches.material(
        "bumpy", lambda t, _: t("BsdfPrincipled", Normal=t("NormalMap", 1, t.image("data"))), mesh
    )


def time_exports(kit, is_model=False, dialect="SION_TOWER"):
    """Medians in milliseconds. The exporters take turns, each on a file that was just opened."""
    import statistics

    import addon_utils
    import numpy

    numpy.bool = bool  # which Debian 12's glTF exporter still uses
    addon_utils.enable("io_scene_gltf2", default_set=True)
    operators, saved = kit.bpy.ops, kit.media / "saved.blend"
    kit.save(saved)

    def ours(run):
        operator, path = (
            (operators.export_mesh.sion_tower, "meshes/imp.mesh")
            if is_model
            else (operators.export_scene.sion_tower, "levels/keep_scene.xml")
        )
        file = str(kit.media / f"{run}/{path}")
        said = kit.said(operator, filepath=file, dialect=dialect, allow_errors=True)
        assert "Exported" in said, said

    def gltf(run):
        kit.said(operators.export_scene.gltf, filepath=str(kit.media / f"{run}.glb"))

    def obj(run):
        kit.said(operators.wm.obj_export, filepath=str(kit.media / f"{run}.obj"))

    def first_and_again(export, run):
        kit.open(saved)
        first = kit.timed(lambda i: export(run), 1)
        moved = min((it for it in kit.objects if it.type == "MESH"), key=lambda it: it.name)
        moved.location.x += 0.01
        kit.bpy.context.view_layer.update()
        return first, kit.timed(lambda i: export(run), 1)

    exporters = [ours, gltf] if is_model else [ours, gltf, obj]  # OBJ has no rigs
    runs = [[first_and_again(it, run) for it in exporters] for run in range(5)]
    assert (kit.media / "0.glb").exists() and (is_model or (kit.media / "0.obj").exists())
    return [
        [
            statistics.median(run[exporter][which] for run in runs)
            for exporter in range(len(runs[0]))
        ]
        for which in range(2)
    ]


def export_row(title, first, again):
    def against(ours, theirs):
        return f"{theirs:.0f} ms, {theirs / ours:.1f}x"

    row(
        title,
        f"{first[0]:.1f} ms",
        against(first[0], first[1]),
        against(first[0], first[2]) if first[2:] else "No rigs",
        f"{again[0]:.1f} ms",
        against(again[0], again[1]),
    )


def compare(folder):
    table("Export", "First after opening", "glTF", "OBJ", "After moving one object", "glTF again")
    with Blender() as blender:
        for extra, title in EXTRAS.items():
            blender.reset(folder / f"out{extra}")
            blender(build, BLEND if BLEND.exists() else None, extra)
            export_row(NAME + title, *blender(time_exports))
        blender.reset(folder / "character")
        blender(build_character, ROOT / "tests/support/rigs.py")
        export_row(CHARACTER, *blender(time_exports, True))
        blender.reset(folder / "mapped")
        blender(build_normal_mapped)
        export_row(NORMAL_MAPPED, *blender(time_exports, False, "OGRE"))


def time_live_check(kit):
    """The whole check after one object has moved, and its longest hold on Blender's thread."""
    import statistics
    import time

    bpy, live = kit.bpy, kit.addon.live.live_check

    def check():
        kit.objects["player"].location.x += 0.001
        bpy.context.view_layer.update()
        live.state.edited_at -= live.QUIET_SECONDS
        start, holds = time.perf_counter(), []
        while not holds or live.state.gathering or live.state.running or live.state.spent:
            holds.append(kit.timed(lambda i: live._tick(), 1))
            if live.state.running:
                time.sleep(0.0005)
        return (time.perf_counter() - start) * 1000, max(holds)

    return [statistics.median(it) for it in zip(*(check() for _ in range(9)), strict=True)]


def time_workspace(kit, scene):
    bpy, operators = kit.bpy, kit.bpy.ops.sion_tower

    def load(i):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        kit.said(bpy.ops.import_scene.sion_tower, filepath=scene)

    bake, playtest = (
        kit.timed(lambda i, it=it: kit.said(it), 3)
        for it in (operators.bake_navmesh, operators.playtest)
    )
    return bake, playtest, kit.timed(load, 3)


def export_level(kit, scene):
    kit.export(filepath=scene, allow_errors=True)


def time_terrain(kit, side):
    def generate(i):
        kit.scene.cursor.location.x = 1000 * i
        kit.said(kit.bpy.ops.sion_tower.generate_terrain, size=(side,) * 3)

    return kit.timed(generate, 3)


def workspace(folder):
    table("In Blender", "Live check", "Longest hold on Blender", "Bake", "Playtest", "Import")
    with Blender() as blender:
        for extra, title in EXTRAS.items():
            scene = real_level(folder / f"game{extra}")[0].with_name("keep_scene.xml")
            blender.reset(folder)
            blender(build, BLEND if BLEND.exists() else None, extra)
            blender(export_level, scene)
            times = blender(time_live_check) + blender(time_workspace, scene)
            row(NAME + title, *(f"{it:.1f} ms" for it in times))
        blender.reset(folder)
        print(
            "\nGenerate Terrain: "
            + ", ".join(f"{side} a side {blender(time_terrain, side):.0f} ms" for side in (16, 64))
        )
