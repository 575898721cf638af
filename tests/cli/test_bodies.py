import xml.etree.ElementTree as ET

import numpy as np
import pytest
from support.level import rules, stvalidate
from support.meshes import block
from support.ogre import numbers, read_mesh


def test_a_body_is_added_and_replaced_only_when_asked(level):
    before = level.catalog.read_text()
    assert (
        "kept" in stvalidate("bodies", "--name", "crate", level.mesh).stdout
        and level.catalog.read_text() == before
    )
    said = stvalidate("bodies", level.mesh, level.mesh.with_name("moonwell_floor.mesh")).stdout
    assert "obstacle, box 1.1 x 1.1 x 1.1 m" in said and "floor, plane" in said
    assert (
        "replaced"
        in stvalidate("bodies", "--name=wall", "--shape=sphere", "--replace", level.mesh).stdout
    )
    assert [(it.get("name"), it[0].get("type")) for it in ET.parse(level.catalog).getroot()] == [
        ("floor", "plane"),
        ("crate", "aabb"),
        ("moonwell_crate", "obb"),
        ("moonwell_floor", "plane"),
        ("wall", "sphere"),
        ("ball", "sphere"),
    ]
    assert "Floors stop nothing" in level.catalog.read_text() and rules(level.catalog) == []


def test_bad_input_changes_nothing(level):
    before = level.catalog.read_text()
    assert (
        stvalidate("bodies", level.mesh, level.script).returncode == 2
        and level.catalog.read_text() == before
    )
    level.catalog.write_text(before[:200])
    assert (
        "well-formed" in stvalidate("bodies", level.mesh).stderr
        and level.catalog.read_text() == before[:200]
    )


@pytest.mark.parametrize("name", ["wall", "column", "woodenbox", "table", "staircase", "bed"])
def test_the_games_meshes_lie_inside_their_fitted_boxes(shipped, name):
    path = shipped / f"meshes/{name}.mesh"
    stvalidate("bodies", "--replace", path)
    centre, extent, axes = ET.parse(shipped / "levels/bodyCatalog.xml").find(
        f"body[@name='{name}']/shape"
    )
    points = np.array([numbers(it, "xyz") for it in read_mesh(path).iter("position")]) - numbers(
        centre, "xyz"
    )
    reach = np.abs(points @ numbers(axes, sorted(axes.attrib)).reshape(3, 3).T).max(axis=0)
    assert (reach <= numbers(extent, "xyz")).all() and reach == pytest.approx(
        numbers(extent, "xyz"), abs=1e-3
    )


@pytest.mark.parametrize(
    ("name", "height", "expected"),
    [
        ("background_crate", 2, "obstacle"),
        ("background", 0.5, "obstacle"),
        ("ground_crate", 2, "obstacle"),
        ("FloorLamp", 2, "obstacle"),
        ("consuelo", 2, "obstacle"),
        ("floor", 3, "obstacle"),
        ("floor", 2, "floor"),
        ("StoneFloor02", 2, "floor"),
        ("suelo_piedra", 2, "floor"),
        ("GROUND_tile", 0.5, "floor"),
        ("rug", 0.1, "floor"),
    ],
)
def test_a_floor_is_told_by_whole_words_and_by_its_shape(level, name, height, expected):
    level.mesh.write_bytes(block(2, height, 2))
    assert f": {expected}, " in stvalidate("bodies", "--replace", "--name", name, level.mesh).stdout


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_many_meshes_at_once_do_what_they_do_in_turn(level, options):
    meshes = level.mesh.parent
    for name, source in (("wall", "crate"), ("a.b", "floor"), ("a-b", "well"), ("crate", "well")):
        (meshes / f"{name}.mesh").write_bytes((meshes / f"moonwell_{source}.mesh").read_bytes())
    paths = [meshes / f"{it}.mesh" for it in ("a.b", "wall", "a-b", "moonwell_gate", "crate")]
    before = level.catalog.read_bytes()
    said = "".join(stvalidate("bodies", *options, it).stdout for it in paths)
    in_turn = level.catalog.read_bytes()
    level.catalog.write_bytes(before)
    assert stvalidate("bodies", *options, *paths).stdout == said
    assert level.catalog.read_bytes() == in_turn != before
    assert said.count("it is used by yard") == 2 * len(options)
