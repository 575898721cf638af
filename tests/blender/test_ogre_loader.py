"""Ogre 14's own loader makes of an export what Blender has."""

import math

import numpy as np
import pytest
from support.level import rules
from support.ogre import Scene, in_ogre14


def test_ogre14_keeps_the_hierarchy_lights_camera_and_user_data(blender, media):
    def build(kit):
        data = kit.bpy.data
        top = kit.add("top", kit.wedge(), (1, 2, 3), rotation_euler=(0.3, 0.5, 1), scale=(3, 1, 1))
        arm = kit.add("arm ñ", None, (0, 1, 2), parent=top, rotation_euler=(0, 0.4, 0.7))
        kit.add("mirrored", kit.wedge(), (2, 0, 0), parent=arm, scale=(-1, 2, 1))
        spot = kit.add("Spot", data.lights.new("Spot", "SPOT"), (0, 0, 2), parent=arm)
        spot.data.spot_size = kit.math.radians(45)
        kit.add("Sun", data.lights.new("Sun", "SUN"), rotation_euler=(1, 0, 0.5))
        kit.add("Lamp", data.lights.new("Lamp", "POINT"), (0, 0, 5))
        kit.scene.camera = kit.add("Camera", data.cameras.new("Camera"), (4, 0, 0), parent=top)
        kit.scene.camera.data.clip_start, kit.scene.camera.data.clip_end = 0.5, 80
        kit.add("enemy.goblin.10", at=(7, 0, 0))
        top["hits"], top["speed"], top["motto"] = 3, 1.5, '<a & "b">'
        kit.export(dialect="OGRE")
        worlds = {it.name: it.matrix_world for it in kit.objects}
        return {
            name: [[x, z, -y] for x, y, z in (it.translation, -it.col[2].xyz.normalized())]
            for name, it in worlds.items()
        }

    expected = blender(build)
    nodes = in_ogre14(media, keys=["hits", "speed", "motto", "role"])["nodes"]
    assert nodes.keys() == expected.keys()
    for name, (position, direction) in expected.items():
        world = np.reshape(nodes[name]["world"], (4, 4))
        assert world[:3, 3] == pytest.approx(position, abs=1e-4)
        assert np.abs(world - Scene(media).world[name]).max() < 1e-4
        if name in ("Spot", "Sun", "Camera"):
            aimed = nodes[name].get("light") or nodes[name]["camera"]
            assert aimed["direction"] == pytest.approx(direction, abs=1e-4)
    assert [nodes[it]["parent"] for it in ("arm ñ", "mirrored")] == ["top", "arm ñ"]
    assert [nodes[it]["light"]["type"] for it in ("Lamp", "Sun", "Spot")] == [0, 1, 2]
    assert nodes["Spot"]["light"]["cone"] == pytest.approx(math.pi / 4, abs=1e-5)
    camera = nodes["Camera"]["camera"]
    assert [camera[it] for it in ("near", "far", "aspect")] == pytest.approx([0.5, 80, 16 / 9])
    assert nodes["top"]["data"] == {"hits": 3, "speed": 1.5, "motto": '<a & "b">'}
    assert "material" not in nodes["enemy.goblin.10"] and nodes["enemy.goblin.10"]["data"]


def test_ogre14_loads_the_example(blender, media):
    def build(kit):
        kit.example()
        kit.export(dialect="OGRE", baked_light="NONE")

    blender(build)
    nodes, scene = in_ogre14(media)["nodes"], Scene(media)
    assert nodes.keys() == scene.nodes.keys()
    assert {it for it in nodes if "material" in nodes[it]} == set(filter(scene.file, scene.nodes))


def add_bodies(kit):
    def body(name, shape, size=(1, 1, 2), **settings):
        mesh = kit.boxes(name, ([-it / 2 for it in size], [it / 2 for it in size]))
        kit.bpy.context.view_layer.objects.active = obj = kit.add(name, mesh)
        kit.bpy.ops.rigidbody.object_add()
        for key, value in {"collision_shape": shape, **settings}.items():
            setattr(obj.rigid_body, key, value)
        return obj

    body("crate", "BOX", mass=20, friction=0.25, restitution=0.5)
    body("ball", "SPHERE")
    body("pillar", "CYLINDER", type="PASSIVE")
    body("coin", "CYLINDER", (1, 1, 0.1))
    body("pill", "CAPSULE")
    body("cone", "CONE")
    body("lift", "CONVEX_HULL", kinematic=True)
    body("ground", "MESH", type="PASSIVE")
    body("own", "BOX")["mass"] = 7.0
    kit.solid("wall", kit.wedge()).name = "scene-wall.001"
    kit.add("prop", kit.wedge())
    kit.export(dialect="OGRE")


def test_rigid_bodies_and_solid_objects_say_how_they_collide(blender, media):
    blender(add_bodies)
    scene = Scene(media)
    found = {it: scene.properties(it) for it in scene.nodes}
    assert {
        name: (it.get("collider"), float(it.get("mass", -1))) for name, it in found.items()
    } == {
        "crate": ("box", 20),
        "ball": ("sphere", 1),
        "pillar": ("cylinder", 0),
        "coin": ("hull", 1),
        "pill": ("capsule", 1),
        "cone": ("hull", 1),
        "lift": ("hull", 0),
        "ground": ("trimesh", 0),
        "own": ("box", 7),
        "scene-wall.001": ("trimesh", 0),
        "prop": (None, -1),
    }
    assert [float(found["crate"][it]) for it in ("friction", "restitution")] == [0.25, 0.5]
    assert [it for it in found if "kinematic" in found[it]] == ["lift"]
    assert rules("--dialect", "ogre", scene.path) == []


def test_ogre14_makes_bullet_bodies_of_them(blender, media):
    blender(add_bodies)
    bodies = {name: it["body"] for name, it in in_ogre14(media)["nodes"].items()}
    names = ("crate", "ball", "pillar", "pill", "coin", "ground", "scene-wall.001")
    shapes = ["Box", "SPHERE", "CylinderY", "CapsuleShape", "Convex", *["BVHTRIANGLEMESH"] * 2]
    assert [bodies[it]["shape"] for it in names] == shapes
    assert bodies["crate"]["mass"] == pytest.approx(20) and bodies["prop"] is None
    assert bodies["crate"]["size"] == pytest.approx([1, 2, 1], abs=0.05)
