"""The yard's player stands at (-5, 0), and its goblin comes at (7, 0) after 10 s. Times that are not
worked out here were seen in the game."""

import shutil

import pytest
from support.level import YARD, node, square, stvalidate
from support.play import play
from support.play_slips import cell, enemy, partition, player_at
from support.slips import add, both, grid, walk


def test_one_goblin(level):
    results = play(level.scene)
    (goblin,) = results["enemies"]
    assert goblin == {
        "name": "enemy.goblin.10.001",
        "kind": "goblin",
        "due": 10,
        "spawns": pytest.approx(10, abs=0.02),
        "arrives": 15.967,
        "reached": True,
        "dies": pytest.approx(20.217 - 1.267, abs=0.04),
        "distance": pytest.approx(18, abs=0.1),
        "damage": 10,
        "obstacle": None,
        "stall": None,
    }
    assert results["idle"] == [{"from": 0, "to": goblin["spawns"]}]
    total = results["total"]
    assert (results["outcome"], total["cleared"], total["falls"], total["health"]) == (
        "won",
        20.217,
        None,
        90,
    )


def test_a_level_is_won_or_lost_and_never_both(level):
    player_at(1)(level)
    results, table = play(level.scene), stvalidate("playtest", level.scene).stdout
    assert (results["outcome"], results["total"]["cleared"]) == ("lost", None)
    assert results["total"]["falls"] == pytest.approx(49.5, abs=0.1)
    assert "is lost after 49.5 s" in table and "won" not in table


def test_an_enemy_killed_on_the_way_gets_the_time_that_it_needs_alone(level):
    both(walk(grid(10)), enemy("golem", "9 0 9"))(level)
    (alone,) = play(level.scene, "--player", "idle")["enemies"]
    (killed,) = play(level.scene, "--range", "30", "--spell", "blizzard")["enemies"]
    assert (alone["reached"], killed["reached"], killed["damage"]) == (True, False, 0)
    assert (killed["arrives"], killed["distance"]) == (alone["arrives"], alone["distance"])


def test_the_sixth_waits_for_the_first_corpse_to_go(level):
    level.remove("enemy.goblin.10.001")
    level.add(*(node(f"enemy.goblin.1.00{i}", f"7 0 {3 * i - 8}") for i in range(6)))
    enemies = play(level.scene, "--player", "kite")["enemies"]
    first_death = min(it["dies"] for it in enemies)
    assert [it["spawns"] for it in enemies] == pytest.approx(
        [1] * 5 + [first_death + 1.267], abs=0.04
    )
    idle = play(level.scene, "--player", "idle")
    assert [it["arrives"] is None for it in idle["enemies"]] == [False] * 5 + [True]
    assert (idle["outcome"], idle["total"]["health"], idle["total"]["casts"]) == (
        "undecided",
        100,
        0,
    )


def test_troubles_are_named(level):
    level.walk_on(YARD + square(20, 0))
    level.add(node("enemy.demon.3.001", "25 1 5"), node("enemy.goblin.4.001", "5 0 6"))
    level.add(*(node(f"scene-crate.{i}", f"-2 0 {i - 9}") for i in range(2, 19)))
    results = play(level.scene, "--player", "idle")
    demon, stalled, goblin = results["enemies"]
    assert (demon["arrives"], demon["stall"], stalled["arrives"]) == (None, None, None)
    assert stalled["stall"] == pytest.approx({"x": 4.9, "z": 5.9}, abs=0.1)
    assert goblin["obstacle"].startswith("scene-crate") and results["total"]["neverArrive"] == 2
    table = stvalidate("playtest", "--player", "idle", level.scene).stdout
    for words in (
        "enemy.demon.3.001 has no way",
        "stalls at x = 4.9, z = 5.9",
        "passes through scene-crate",
    ):
        assert words in table
    level.remove("player")
    assert "no player" in stvalidate("playtest", level.scene).stderr


OUT_OF_RANGE = [
    enemy("goblin", "5 0 6"),
    both(walk(square(-10, -10, 4, 20) + square(5, 5, 4, 4)), enemy("golem", "8 0 8")),
    both(
        partition(1),
        walk(square(-10, -10, 4, 20) + square(5, 5, 4, 4)),
        add("enemy.golem.1", "8 0 8"),
    ),
]


@pytest.mark.parametrize("change", OUT_OF_RANGE, ids=["stalled", "cut off", "behind a wall"])
def test_a_kiting_player_goes_after_enemies_that_do_not_come(level, change):
    change(level)
    assert [play(level.scene, "--player", it)["outcome"] for it in ("stand", "kite")] == [
        "undecided",
        "won",
    ]


def test_a_kiting_player_respects_walls(level):
    both(cell(0, 20), enemy("goblin", "0 0 20"), walk(YARD + square(-1, 19, 2, 2)))(level)
    results = play(level.scene, "--player", "kite", "--range", "50")
    assert (results["outcome"], results["total"]["casts"]) == ("undecided", 0)


def test_a_kiting_player_lets_mana_refill(level):
    level.walk_on(grid(10))
    level.add(*(node(f"enemy.golem.1.{i:03}", f"7 0 {i - 6}") for i in range(12)))
    stand, kite = (play(level.scene, "--player", it) for it in ("stand", "kite"))
    assert (stand["outcome"], kite["outcome"]) == ("lost", "won")
    # 125 health takes at least 187 mana. What the first 100 lack comes at 2 a second.
    assert kite["total"]["cleared"] > 87 / 2


def test_a_folder_is_ranked_by_difficulty(level):
    for name in ("siege", "credits", "broken"):
        shutil.copy(level.scene, level.scene.with_name(f"{name}_scene.xml"))
    siege = "".join(node(f"enemy.demon.1.{i:03}", f"7 0 {i - 9}") for i in range(18))
    for name, old, new in (
        ("siege", "</nodes>", f"{siege}</nodes>"),
        ("broken", '"player"', '"x"'),
    ):
        path = level.scene.with_name(f"{name}_scene.xml")
        path.write_text(path.read_text().replace(old, new))
    ranked = [(it["rank"], it["id"], it.get("outcome")) for it in play(level.media)["levels"]]
    assert ranked == [(1, "yard", "won"), (2, "siege", "lost"), (None, "broken", None)]
    rows = stvalidate("playtest", level.media).stdout.splitlines()[3:6]
    assert [it.split()[0] for it in rows] == [
        "1",
        "2",
        "-",
    ] and "broken: the level has no player" in rows[2]


@pytest.mark.parametrize(
    "change",
    [
        add("enemy.golem.99999999"),
        add("scene-crate.002", "-5 0 0"),
        walk(square(-1e30, -9, 2e30, 18)),
        enemy("golem", "1e30 0 0"),
        walk(square(-1e6, -1e6, 2e6, 2e6)),
        both(walk(square(-9e3, -9, 18e3, 18)), enemy("golem", "8e3 0 0")),
    ],
)
def test_any_level_is_played_in_bounded_time(level, change):
    change(level)
    assert play(level.scene, "--player", "idle")["outcome"] == "undecided"
    assert stvalidate("map", "--player=kite", level.scene).returncode == 0


def test_a_check_says_when_it_has_not_followed_every_enemy(level):
    level.add(*(node(f"enemy.goblin.1.{i:04}", f"-8 0 {i / 200}") for i in range(1001)))
    assert "only part of its play was checked" in stvalidate(level.scene).stdout
