"""Play Here, with a mouse and keys in a real window."""

import math

import pytest
from support.screen import Screen


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    return Screen(tmp_path_factory.mktemp("play"), 900, 600)


@pytest.fixture(scope="module")
def seen(screen):
    return screen.run("play_window.py")


def test_it_starts_at_the_cursor_with_the_games_camera_in_any_units(seen):
    x, y, z = seen["start"]
    assert (x, y) == pytest.approx((3, 1)) and seen["has_buttons"]
    eye = x, y - 10 * math.cos(0.5), z + 2 + 10 * math.sin(0.5)
    assert seen["eye"] == pytest.approx(eye, abs=1e-3)
    assert seen["field_of_view"] == pytest.approx(45, abs=0.01)
    assert seen["turned"] == pytest.approx((0.3, 9.6), abs=1e-3)


def test_the_player_walks_casts_and_wins_in_real_time(seen):
    end = seen["end"]
    assert (end["outcome"], end["killed"], end["total"]) == ("won", 1, 1)
    assert end["mana"] <= 100 - 2 * 8 and end["player"][0][0] < 2
    assert abs(seen["lag"]) < 2 and seen["is_paused"]
    assert seen["restarted"] == ["undecided", 100]


def test_the_characters_are_drawn_until_it_is_left(screen, seen):
    def robe_and_goblin(name):
        red, green, blue = screen.picture(name).transpose(2, 0, 1)
        return [
            ((blue > 1.8 * red) & (red > 1.1 * green) & (blue > 0.4)).sum() > 200,
            ((green > 1.5 * red) & (red > 1.4 * blue) & (green > 0.4)).sum() > 30,
        ]

    assert robe_and_goblin("start") == [True, False] and robe_and_goblin("fight")[1]
    assert not robe_and_goblin("left")[0]


@pytest.mark.parametrize(
    "way",
    ["fight", "fail", "change_editor", "locked_camera", "save", "load", "close_area", "disable"],
)
def test_every_way_out_leaves_all_as_it_was(seen, way):
    before, after, is_playing = seen["left"][way]
    assert after == before and not is_playing
    assert (seen["is_dirty"], seen["can_redo"]) == (False, True) and seen["is_top_view"]


def test_an_error_is_told(seen):
    assert "cannot read" in seen["error"]
