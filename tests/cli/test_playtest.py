"""Times worked out on paper. The player stands at (-5, 0)."""

import json
import math
import xml.etree.ElementTree as ET

import pytest
from support.level import YARD, node, square, stvalidate
from support.ogre import Scene

SPEEDS = {"goblin": 5, "demon": 4.5, "golem": 2}
SVG = "{http://www.w3.org/2000/svg}"


def play(scene, *options):
    done = stvalidate("playtest", "--format", "json", *options, scene)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def column(results, key):
    return pytest.approx([it[key] for it in results["enemies"]], abs=0.0015)


def test_one_goblin(level):
    # 12 m away at 5 m/s: within 8 m at 10.8, within 2 m at 12; 5 health at 1 a second lasts to 15.8.
    results = play(level.scene, "--damage", "1")
    assert results["enemies"] == [
        {
            "name": "enemy.goblin.10.001",
            "kind": "goblin",
            "due": 10,
            "spawns": 10,
            "arrives": 12,
            "dies": 15.8,
            "distance": 10,
            "damage": 20,
            "obstacle": None,
        }
    ]
    assert results["idle"] == [{"from": 0, "to": 10}] and results["total"]["cleared"] == 15.8


def test_an_enemy_killed_on_the_way_still_has_an_arrival(level):
    (goblin,) = play(level.scene, "--damage", "10")["enemies"]
    assert (goblin["dies"], goblin["arrives"], goblin["damage"]) == (11.3, 12, 0)


def test_the_sixth_waits_for_the_first_death(level):
    level.remove("enemy.goblin.10.001")
    level.add(*(node(f"enemy.golem.1.00{i}", "7 1.4 0") for i in range(7)))
    # Within 8 m at 3. Each takes 10/3 s to kill, and 5 s to walk 10 m.
    results = play(level.scene)
    deaths = [3 + 10 / 3 * (i + 1) for i in range(7)]
    assert deaths == column(results, "dies") and [1] * 5 + deaths[:2] == column(results, "spawns")
    assert [6] * 5 + [it + 5 for it in deaths[:2]] == column(results, "arrives")
    assert column(results, "damage") == [20, 20, 40, 60, 60, 60, 60]
    (wave,) = results["waves"]
    assert (wave["queueDelay"], wave["mostAlive"], results["total"]["falls"]) == (8.667, 5, 6)


def test_the_way_round_a_gap(level):
    level.walk_on(
        [
            it
            for x, width in ((-10, 9), (4, 6))
            for it in square(x, -10, width, 18) + square(x, 8, width, 2)
        ]
        + square(-1, 8, 5, 2)
    )
    assert column(play(level.scene), "arrives") == [10 + (73**0.5 + 5 + 80**0.5 - 2) / 5]


def test_the_relic_as_target(level):
    results = play(level.scene, "--target", "relic", "--range", "1")
    assert (
        column(results, "arrives") == [10 + (58**0.5 - 2) / 5]
        and results["total"]["cleared"] is None
    )


def test_troubles_are_named(level):
    level.walk_on(YARD + square(20, 0))
    level.add(node("enemy.demon.3.001", "25 1 5"), node("scene-crate.002", "2 0 0"))
    results = play(level.scene)
    assert [(it["arrives"], it["obstacle"]) for it in results["enemies"]] == [
        (None, None),
        (12, "scene-crate.002"),
    ]
    table = stvalidate("playtest", level.scene).stdout
    assert all(
        it in table
        for it in ("never won", "enemy.demon.3.001 has no way", "passes through scene-crate.002")
    )
    level.remove("player")
    assert "no player" in stvalidate("playtest", level.scene).stderr


def test_every_shipped_enemy_arrives_no_sooner_than_a_straight_run(shipped):
    count = 0
    for name in ("level01", "level02", "level03", "level04"):
        path, world = shipped / f"levels/{name}_scene.xml", Scene(shipped, name).world
        results = play(path)
        assert results == play(path)
        for enemy in results["enemies"]:
            straight = math.dist(world[enemy["name"]][[0, 2], 3], world["player"][[0, 2], 3]) - 2
            assert (
                straight - 0.01
                <= (enemy["arrives"] - enemy["spawns"]) * SPEEDS[enemy["kind"]]
                < straight * 1.2
            )
            count += 1
    assert count == 92


def test_a_map_shows_the_level_and_keeps_text_as_text(level, tmp_path):
    level.replace("Pequeño Yard", "&lt;script&gt;ñ", "info")
    level.add(node("scene-&lt;b&gt;", "1 0 1"), node("enemy.golem.5.001", "7 1 8"))
    still, moving = tmp_path / "maps/still.svg", tmp_path / "moving.svg"
    assert (
        stvalidate("map", level.scene, "-o", still).returncode
        == stvalidate("map", "--animate", level.scene, "-o", moving).returncode
        == 0
    )
    root = ET.parse(still).getroot()
    texts, classes = (
        [it.text for it in root.iter(f"{SVG}text")],
        [it.get("class") for it in root.iter()],
    )
    assert "<script>ñ" in texts and any('"<b>"' in it for it in texts) and "5 s" in texts
    assert (classes.count("route golem"), classes.count("obstacle"), classes.count("error")) == (
        1,
        3,
        2,
    )
    assert [len(list(ET.parse(it).iter(f"{SVG}animateMotion"))) for it in (still, moving)] == [0, 3]
    assert stvalidate("map", level.scene).stdout == still.read_text()


def test_a_broken_level_still_has_a_map_and_is_never_drawn_over(level):
    level.remove("player")
    level.navmesh.unlink()
    assert "cannot be played" in "".join(
        ET.fromstring(stvalidate("map", level.scene).stdout).itertext()
    )
    assert stvalidate("map", level.scene, "-o", level.scene).returncode == 2
