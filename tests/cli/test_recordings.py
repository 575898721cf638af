"""The model against runs of the real game."""

import pytest
from support.paths import SHARED
from support.play import RECORDINGS, lone_run, play, read_table, recorded_scene

FRAME = 1 / 60


def assert_arrivals_match(level, table, navmeshes):
    rows = read_table(table)
    assert {row["seconds"] == "never" for row in rows} == {True, False}
    for row in rows:
        enemy = lone_run(level, navmeshes / f"{row['navmesh']}.mesh.xml", row)
        if row["seconds"] == "never":
            assert enemy["arrives"] is None and enemy["stall"], row
        else:
            recorded = float(row["seconds"]), float(row["metres"])
            assert (enemy["arrives"], enemy["distance"]) == pytest.approx(recorded, abs=0.01), row


def test_lone_enemies_arrive_or_stall_as_recorded(level):
    assert_arrivals_match(level, RECORDINGS / "arrivals.tsv", RECORDINGS)


def test_so_do_those_on_the_games_own_navmeshes(level, shipped):
    assert_arrivals_match(level, SHARED / "play/arrivals.tsv", SHARED / "play/navmeshes")


@pytest.mark.parametrize(
    "row", read_table(RECORDINGS / "fights.tsv"), ids=lambda it: f"{it['scene']}-{it['spell']}"
)
def test_fights_go_as_recorded(tmp_path, row):
    def times(text):
        return pytest.approx(
            [None if it == "-" else float(it) for it in text.split()], abs=FRAME / 2
        )

    results = play(recorded_scene(tmp_path / "media", row["scene"]), "--spell", row["spell"])
    came = [it for it in results["enemies"] if it["spawns"] is not None]
    assert (results["outcome"], results["total"]["health"]) == (row["outcome"], int(row["health"]))
    assert [results["total"]["end"]] == times(row["seconds"])
    assert [it["spawns"] for it in came] == times(row["spawns"])
    assert [it["arrives"] if it["reached"] else None for it in came] == times(row["arrivals"])


# In the game, to the blow that takes the last health.
@pytest.mark.parametrize(
    ("name", "outcome", "seconds"),
    [
        ("level01", "won", 116.1),
        ("level02", "lost", 50.4),
        ("level03", "lost", 41.1),
        ("level04", "lost", 52.1),
    ],
)
def test_a_standing_player_fares_as_in_the_game_and_a_kiting_one_wins(
    shipped, name, outcome, seconds
):
    scene = shipped / f"levels/{name}_scene.xml"
    results = play(scene)
    assert (results["outcome"], results["total"]["end"]) == (
        outcome,
        pytest.approx(seconds, abs=0.1),
    )
    assert play(scene, "--player", "kite")["outcome"] == "won"
