import xml.etree.ElementTree as ET
from collections import Counter

from support.level import node, stvalidate
from support.play_slips import enemy, wall

SVG = "{http://www.w3.org/2000/svg}"


def marks(svg):
    """How many there are of each class on the ground plan."""
    (plan,) = (it for it in ET.fromstring(svg) if it.get("clip-path"))
    return Counter(it.get("class") for it in plan.iter())


def test_a_map_shows_the_level_and_keeps_text_as_text(level, tmp_path):
    level.replace("Pequeño Yard", "&lt;script&gt;ñ", "info")
    level.add(node("scene-&lt;b&gt;", "1 0 1"), node("enemy.golem.5.001", "7 0 -8"))
    still, moving = tmp_path / "maps/still.svg", tmp_path / "moving.svg"
    assert stvalidate("map", level.scene, "-o", still).returncode == 0
    assert (
        stvalidate("map", "--animate", "--player=kite", level.scene, "-o", moving).returncode == 0
    )
    texts = [it.text for it in ET.parse(still).iter(f"{SVG}text")]
    assert "<script>ñ" in texts and any('"<b>"' in it for it in texts) and "5 s" in texts
    drawn = marks(still.read_text())
    assert [drawn[it] for it in ("route golem", "obstacle", "walkable", "error")] == [1, 26, 1, 1]
    # Two enemies, the player, and the timeline's cursor.
    assert [len(list(ET.parse(it).iter(f"{SVG}animateMotion"))) for it in (still, moving)] == [0, 4]
    assert stvalidate("map", level.scene).stdout == still.read_text()


def test_stalls_and_idle_colliders_are_drawn(level):
    before = marks(stvalidate("map", level.scene).stdout)
    enemy("goblin", "5 0 6")(level)
    wall(0, 20, length=13.6)(level)
    level.add(node("scene-crate.002", "3 4 3"))
    after = marks(stvalidate("map", level.scene).stdout)
    # The long wall is drawn idle, and again as far as it acts; the crate is overhead.
    assert [after[it] - before[it] for it in ("stall", "idle", "obstacle")] == [1, 2, 1]


def test_a_broken_level_still_has_a_map_and_is_never_drawn_over(level):
    level.remove("player")
    level.navmesh.unlink()
    assert "cannot be played" in "".join(
        ET.fromstring(stvalidate("map", level.scene).stdout).itertext()
    )
    assert stvalidate("map", level.scene, "-o", level.scene).returncode == 2
