import random

import numpy as np
import pytest
from support.level import findings
from support.ogre import Scene, assert_same_triangles, numbers
from support.paths import EXAMPLES, SHIPPED_IDS, snapshot


def load(kit, path):
    return kit.said(kit.bpy.ops.import_scene.sion_tower, filepath=path)


def export(kit, name):
    return kit.export(name, allow_errors=True)


def assert_same_level(ours, theirs):
    assert ours.nodes.keys() == theirs.nodes.keys()
    for a, b in zip(ours.root.find("environment"), theirs.root.find("environment"), strict=True):
        assert numbers(a, "rgb") == pytest.approx(numbers(b, "rgb"), abs=1e-4)
    for name, node in theirs.nodes.items():
        assert name == "navMesh" or np.allclose(
            ours.world[name], theirs.grounded()[name], atol=1e-4
        ), name
        for tag, keys in (
            ("colourDiffuse", "rgb"),
            ("lightAttenuation", ["linear"]),
            ("lightRange", ["inner", "outer"]),
            ("camera", ["fov"]),
        ):
            for element in node.iter(tag):
                assert numbers(next(ours.nodes[name].iter(tag)), keys) == pytest.approx(
                    numbers(element, keys), abs=1e-3
                )


def test_the_shipped_levels_go_there_and_back(blender, shipped):
    def textures(kit):
        return [it.name for it in kit.bpy.data.images if it.size[0]]

    before, count = snapshot(shipped), 0
    for name in SHIPPED_IDS:
        blender.reset(shipped)
        assert "Warning" not in blender(load, shipped / f"levels/{name}_scene.xml")
        assert blender(textures)
        blender(export, f"again_{name}")
        assert_same_level(Scene(shipped, f"again_{name}"), Scene(shipped, name))
        count += len(Scene(shipped, name).nodes)
    icons = {f"textures/again_{it}.png" for it in SHIPPED_IDS}
    assert count == 731 and not [
        it
        for it in snapshot(shipped).keys() - before.keys()
        if it.startswith(("meshes", "textures")) and it not in icons
    ]


def test_the_example_goes_there_and_back_into_an_empty_folder(blender, media):
    blender(load, EXAMPLES / "media/levels/moonwell_scene.xml")
    blender(export, "moonwell")
    ours, theirs = Scene(media, "moonwell"), Scene(EXAMPLES / "media", "moonwell")
    assert_same_level(ours, theirs)
    textures = snapshot(media / "textures").items() ^ snapshot(EXAMPLES / "media/textures").items()
    assert {name for name, _ in textures} <= {"moonwell_light.png"}
    assert [it["rule"] for it in findings(media) if it["severity"] == "error"] == [
        "particle-unknown"
    ]
    for scene in (ours, theirs):
        scene.world = {"scene-pillar.001": scene.world["scene-pillar.001"]}
    assert_same_triangles(ours.triangles(), theirs.triangles())


def test_damaged_files_give_messages(blender, level):
    whole, chance = level.mesh.read_bytes(), random.Random(5)
    level.mesh.write_bytes(whole[:300])
    assert "moonwell_crate.mesh: this mesh of version 1.41 cannot be read" in blender(
        load, level.scene
    )
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(6):
            damaged[chance.randrange(25, 1100)] = chance.choice([0, 1, 127, 255])
        level.mesh.write_bytes(damaged)
        blender.reset(level.media)
        assert "Imported 33 nodes" in blender(load, level.scene)
    level.scene.write_text("<scene>")
    assert "yard_scene.xml: the file is cut off" in blender(load, level.scene)
