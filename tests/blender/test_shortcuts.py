"""What an export does to be quick changes none of its bytes, or changes them by what it says."""

import json
import re

import numpy as np
import pytest
from support.ogre import Scene, read_picture
from support.paths import snapshot


def furnish(kit):
    """Enough for every part of an export to share its work among threads."""
    kit.level()
    for i in range(12):
        ball = kit.shape(f"ball{i}", "create_icosphere", subdivisions=4, radius=0.3 + i / 50)
        kit.material(f"paint{i}", ball)
        kit.add(f"prop{i}", ball, (i - 6, -6, 0))
    for i in range(3):
        kit.solid(f"rock{i}", kit.wedge(f"rock{i}"), (3 * i, 14, 0), 20 + i)


def edit(kit, seed):
    import random

    chance = random.Random(seed)
    props = sorted((it for it in kit.objects if it.name.startswith("prop")), key=lambda it: it.name)
    for prop in chance.sample(props, 2):
        action = chance.choice(("move", "turn", "mirror", "reshape", "paint", "copy", "remove"))
        if action == "move":
            prop.location[chance.randrange(3)] += chance.uniform(0.01, 1)
        elif action == "turn":
            prop.rotation_euler[chance.randrange(3)] += chance.uniform(0.1, 3)
        elif action == "mirror":
            prop.scale.x *= -1
        elif action == "reshape":  # the file keeps its size
            prop.data.vertices[chance.randrange(600)].co.z += 0.01
        elif action == "paint":
            shader = prop.data.materials[0].node_tree.nodes["Principled BSDF"]
            shader.inputs["Base Color"].default_value[0] = chance.random()
        elif action == "copy":
            kit.add(f"prop{seed}_{prop.name}", prop.data, (chance.uniform(-5, 5), -3, 0))
        else:
            kit.objects.remove(prop)


def export_to(kit, media, has_one_core=False):
    import os

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)} if has_one_core else cores)
    try:
        return kit.export(filepath=f"{media}/levels/keep_scene.xml")
    finally:
        os.sched_setaffinity(0, cores)


@pytest.mark.parametrize("seed", range(3))
def test_a_repeated_export_has_the_bytes_of_a_fresh_one(blender, media, seed):
    blender(furnish)
    blender(export_to, media)
    for step in range(8):
        fresh = media.with_name(f"fresh{step}")
        blender(edit, 100 * seed + step)
        blender(export_to, media)
        blender(export_to, fresh)
        assert snapshot(media) == snapshot(fresh)


def test_one_core_writes_what_all_of_them_do(blender, media):
    def add_dense(kit):
        kit.add("dense", kit.shape("dense", "create_icosphere", subdivisions=7, radius=1))

    blender(furnish)
    blender(add_dense)
    blender(export_to, media)
    blender(export_to, media.with_name("alone"), True)
    assert snapshot(media) == snapshot(media.with_name("alone"))


def test_a_file_that_only_has_the_recorded_hash_is_not_taken_for_the_same(blender, media):
    blender(furnish)
    blender(export_to, media)
    path = media / "meshes" / Scene(media).file("prop0")
    whole = path.read_bytes()
    path.write_bytes(whole[:-2] + bytes([whole[-2] ^ 1, whole[-1]]))
    assert path.name in json.loads((media / "levels/keep_export.json").read_text())["files"]
    blender(export_to, media)
    assert (media / "meshes" / Scene(media).file("prop0")).read_bytes() == whole


def scatter(kit, count, size, dialect):
    parent, mesh = kit.add("parent", scale=(1.2, 1, 1)), kit.wedge()
    mesh.transform(kit.mathutils.Matrix.Scale(size, 4))
    for i in range(count):
        kit.add(f"rock{i:03}", mesh, (i % 20, i // 20, 0), parent=parent, rotation_euler=(0, 0, i))
    return kit.triangles(), kit.export(allow_errors=True, dialect=dialect)


@pytest.mark.parametrize(
    ("dialect", "count", "size", "most_files"),
    [
        ("SION_TOWER", 60, 1, 60),
        ("SION_TOWER", 300, 0.2, 64),
        ("OGRE", 300, 0.2, 64),
        ("SION_TOWER", 300, 4, 299),  # too large to share much
    ],
)
def test_many_sheared_copies_share_files_and_move_no_further_than_is_said(
    blender, media, dialect, count, size, most_files
):
    drawn, said = blender(scatter, count, size, dialect)
    scene = Scene(media)
    assert len(list(media.glob("meshes/*"))) <= most_files
    allowed = re.search(r"no vertex by more than (\d+) mm", said)
    assert bool(allowed) == (count > 64)
    metres = int(allowed[1]) / 1000 if allowed else 0
    exported, drawn = scene.triangles()[..., :3], np.array(drawn)[..., :3]
    assert exported.shape == drawn.shape and metres <= 0.01
    assert np.linalg.norm(exported - drawn, axis=2).max() < metres + 1e-3


def test_a_converted_image_leaves_no_pixels_in_memory(blender, media):
    def export_tiff(kit, path):
        kit.level()
        image = kit.bpy.data.images.new("made", 2, 2)
        image.pixels = [1, 0.4, 0, 1] * 4
        image.filepath_raw, image.file_format = path, "TIFF"
        image.save()
        kit.bpy.data.images.remove(image)
        kit.textured("rug", path)
        (image,) = kit.bpy.data.images
        record = kit.addon.gather.meshes.reading.read_image(image)
        left = [record.pixels is not None, image.has_data]
        kit.export()
        return left

    assert blender(export_tiff, media.with_name("wool.tif")) == [False, False]
    (picture,) = map(read_picture, media.glob("textures/keep_wool*.png"))
    assert np.allclose(picture[..., :3], (1, 0.4, 0), atol=0.002)
