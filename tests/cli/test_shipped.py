"""The released game's levels, and DotScenes from other tools."""

from pathlib import Path

import pytest
from support.level import findings
from support.paths import SHARED


def test_only_the_first_three_levels_fail_for_their_relics(shipped):
    errors = [
        (Path(it["file"]).name, it["rule"]) for it in findings(shipped) if it["severity"] == "error"
    ]
    assert errors == [(f"level0{i}_scene.xml", "relic-missing") for i in (1, 2, 3)]


def test_warnings_are_the_true_ones(shipped):
    found = findings("--ignore", "relic-missing", shipped)
    assert [
        (Path(it["file"]).name[:7], it["rule"], (it["node"] or "").split(".")[0], it["count"])
        for it in found
    ] == [
        # Its navmesh goes up the stairs, and through the two doors that enemies come by.
        ("level01", "navmesh-through-obstacle", "scene-staircase", 9),
        ("level01", "player-shut-out", "navMesh", 1),
        # The catalog has the depth and height of these two the wrong way round.
        ("level02", "collider-mismatch", "scene-shelves", 15),
        ("level02", "collider-mismatch", "scene-bed", 12),
        ("level03", "collider-mismatch", "scene-column", 24),
        ("level03", "collider-mismatch", "scene-shelves", 4),
        # In the game, neither moves a metre in two minutes.
        ("level04", "spawn-stalls", "enemy", 1),
        ("level04", "spawn-stalls", "enemy", 1),
        ("level04", "collider-mismatch", "scene-shelves", 4),
        ("navMesh", "navmesh-flipped", "", 2),
    ]


def test_the_games_folder_needs_every_backdrop(shipped):
    for id in ("credits", "victory", "levelselection", "profileselection"):
        (shipped / f"levels/{id}_scene.xml").unlink()
    found = findings(shipped / "levels/levels.xml")
    assert [it["rule"] for it in found] == ["backdrop-missing"] * 4


@pytest.mark.parametrize(
    ("file", "tool"),
    [
        ("ogitor-samplescene3-a", "Ogitor"),
        ("ogremax-playermdl", "OgreMax"),
        ("ogre-example", "DotScene 1.1"),
    ],
)
def test_a_foreign_scene_gets_one_finding(shipped, file, tool):
    (found,) = findings(SHARED / f"dotscene/{file}.scene")
    assert found["rule"] == "scene-dialect" and tool in found["message"]
