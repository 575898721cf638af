"""Times the add-on on scenes of awkward shapes. Each is built, and then worked on once."""

import inspect
import shutil
import textwrap

from support.blender import Blender
from support.paths import ROOT

from .tables import growth_row, table


def mix_layers(kit, count):
    prop = kit.add("prop", kit.quad(), (3, 3, 0))
    material, shader, image = kit.material("layers", prop.data, "ShaderNodeTexImage")
    image.image, tree = kit.bpy.data.images.new("image", 4, 4), material.node_tree
    last = image.outputs["Color"]
    for _ in range(count):
        mix = tree.nodes.new("ShaderNodeMixRGB")
        mix.blend_type = "OVERLAY"
        tree.links.new(last, mix.inputs[1])
        tree.links.new(last, mix.inputs[2])
        last = mix.outputs[0]
    tree.links.new(last, shader.inputs["Base Color"])


def tiffs(kit, count):
    for i in range(count):
        image, path = kit.bpy.data.images.new("made", 4096, 4096), kit.media.parent / f"{i}.tif"
        image.generated_color = (i / count, 0.5, 0.5, 1)
        image.filepath_raw, image.file_format = str(path), "TIFF"
        image.save()
        kit.bpy.data.images.remove(image)
        kit.textured(f"prop{i}", path)


def floor(kit, count):
    kit.solid("floor", kit.quad("floor", 10))


def chunks(kit, count):
    kit.scene.cursor.location = (20, 0, 0)
    kit.bpy.ops.sion_tower.fill_blocks(size=(2, 2, 2))
    first = kit.bpy.context.object
    for i in range(1, count):
        at = (20 + i % 45 * 2, i // 45 * 2, 0)
        kit.add(f"scene-blocks.{i + 1:03}", first.data.copy(), at).sion_tower.own_body = "blocks"


def scatter(kit, count):
    parent, mesh = kit.add("parent", scale=(1.2, 1, 1)), kit.wedge()
    for i in range(count):
        at = (20 + i % 100, i // 100, 0)
        kit.add(f"rock{i}", mesh, at, parent=parent, rotation_euler=(0, 0, i))


def boxed_bodies(kit, count):
    mesh = kit.shape("post")
    for i in range(count):
        post = kit.add(f"scene-post.{i + 1:03}", mesh, (20 + i % 60 * 3, i // 60 * 3, 0))
        post.sion_tower.own_body = "post"
        kit.addon.importing.build.collider_box(post, kit.scene.collection)


def wave(kit, count):
    for i in range(count):
        kit.add(f"enemy.goblin.20.{i + 1:03}", at=(i % 19 - 9, i % 17 - 8, 0))


def walls(kit, count):
    kit.bpy.ops.sion_tower.draw_wall(points="0,0 4,0")
    first = kit.bpy.context.object
    for i in range(1, count):
        at = (22 + i % 70 * 4, i // 70 * 8, first.location.z)
        kit.add(f"scene-wall.{i + 1:03}", first.data, at).select_set(True)


def exported(kit, count):
    kit.export(allow_errors=True)


def arms(kit, count):
    rig, body = kit.rigs.arm(kit)
    for i in range(1, count):
        own_rig, own_body = rig.copy(), body.copy()
        own_body.parent = own_body.modifiers[0].object = own_rig
        own_rig.location.x = i
        kit.scene.collection.objects.link(own_rig)
        kit.scene.collection.objects.link(own_body)


def clips(kit, count):
    kit.rigs.character(kit, 12, 10, count, 10)


def pieces(kit, count):
    (kit.media / "meshes").mkdir(parents=True)
    crate = (kit.root / "examples/media/meshes/moonwell_crate.mesh").read_bytes()
    for i in range(count):
        (kit.media / f"meshes/piece{i}.mesh").write_bytes(crate)
    kit.scene.sion_tower.filepath = str(kit.media / "levels/keep_scene.xml")


def draw_palette(kit):
    while kit.addon.palette.shown_pieces.update(kit.scene):
        pass


def import_level(kit):
    assert "Imported" in kit.load(kit.media / "levels/keep_scene.xml")


def export_for_ogre(kit):
    kit.export(filepath=str(kit.media / "keep.scene"), dialect="OGRE", allow_errors=True)


def export_model(kit):
    path = str(kit.media / "meshes/imp.mesh")
    assert "Exported" in kit.said(kit.bpy.ops.export_mesh.sion_tower, filepath=path)


def live_check(kit):
    live = kit.addon.live.live_check
    live.refresh(kit.bpy.context)
    assert live.state.result, live.state.failure


def export(kit):
    kit.export(allow_errors=True)


def press(kit, name, options):
    assert getattr(kit.bpy.ops.sion_tower, name)(**options) == {"FINISHED"}


def button(name, **options):
    return press, name, options


# A title, the full size, what builds the scene, and the work with its arguments.
SHAPES = [
    ("Live check: Mix nodes that feed both inputs of the next", 170, [mix_layers], [live_check]),
    ("Export: the same", 170, [mix_layers], [export]),
    ("Export: 4K TIFF textures, from one", 4, [tiffs], [export]),
    ("Bake Navmesh: the same", 4, [floor, tiffs], button("bake_navmesh")),
    ("Export: block chunks", 2_000, [chunks], [export]),
    ("Live check: block chunks", 2_000, [chunks], [live_check]),
    ("Rebuild Blocks: chunks", 2_000, [chunks], button("rebuild_blocks")),
    ("Export: a turned scatter under a stretched parent", 10_000, [scatter], [export]),
    ("Live check: bodies with collider boxes", 3_000, [boxed_bodies], [live_check]),
    ("Retime Wave: enemies", 3_000, [wave], button("retime_wave", seconds=20, new_seconds=30)),
    (
        "Duplicate Wave: enemies",
        3_000,
        [wave],
        button("duplicate_wave", seconds=20, new_seconds=30),
    ),
    ("Doorway: selected walls", 2_000, [walls], button("toggle_doorway")),
    ("Import: enemies whose names are all taken", 2_000, [wave, exported], [import_level]),
    ("Export for Ogre: rigged objects", 100, [arms], [export_for_ogre]),
    ("Export Model: animations", 200, [clips], [export_model]),
    ("Palette: pictures of pieces", 1_000, [pieces], [draw_palette]),
]


def start(kit, root):
    import runpy
    from pathlib import Path
    from types import SimpleNamespace

    kit.root = Path(root)
    kit.rigs = SimpleNamespace(**runpy.run_path(f"{root}/tests/support/rigs.py"))
    kit.level()


def timed(kit, source, name, arguments):
    """Milliseconds of all the processors, and the most megabytes that the work added."""
    import time
    from pathlib import Path

    def megabytes(field):
        return int(Path("/proc/self/status").read_text().split(field)[1].split()[0]) / 1024

    names = {}
    exec(source, names)
    kit.bpy.context.view_layer.update()
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before, began = megabytes("VmRSS:"), time.process_time()
    names[name](kit, *arguments)
    return (time.process_time() - began) * 1000, megabytes("VmHWM:") - before


def measure(folder, count, builders, work, *arguments):
    """In a Blender of its own, since one that has freed memory does not ask for it again."""
    shutil.rmtree(folder / "game", ignore_errors=True)
    with Blender() as blender:
        blender.reset(folder / "game/media")
        blender(start, ROOT)
        for builder in builders:
            blender(builder, count)
        return blender(timed, textwrap.dedent(inspect.getsource(work)), work.__name__, arguments)


def grow(folder, shapes=SHAPES):
    table("Work in Blender", "Size", "A tenth of it", "All of it", "Time grows", "Memory added")
    for title, size, builders, work in shapes:
        (small, _), (large, peak) = (
            measure(folder, count, builders, *work) for count in (max(size // 10, 1), size)
        )
        growth_row(title, size, small, large, peak)
