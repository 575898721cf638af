"""The game of Play Here, without a window."""

import math
import sys

import pytest
from support.play import play, recorded_scene


def stand_and_cast(kit, spell):
    """Does by the controls what the playtest's standing player does."""
    native, controls = kit.addon.core.native, kit.addon.core.records.Controls
    stage = native.open_play(*kit.addon.live.live_check.gather_level(kit.bpy.context), None, 0)
    now = native.step_play(stage, 240, controls())
    while now.outcome == "undecided" and now.seconds < 300:
        me = now.player
        gap, mark = min(
            [
                (kit.math.dist(it.position, me.position), it.position)
                for it in now.enemies
                if it.health
            ],
            default=(99, None),
        )
        casts = gap < 8 and not (me.is_attacking or me.is_hurt)
        now = native.step_play(stage, 1, controls(spell=spell, cast_at=mark if casts else None))
    return now.outcome, now.seconds, now.player.health, now.killed


def assert_ends_as_its_playtest(blender, scene, spell):
    """tests/cli/test_recordings.py holds the playtest, in turn, to the real game."""

    def import_and_export(kit, path):
        kit.load(path)
        kit.export(filepath=path, allow_errors=True, overwrite=True)

    blender(import_and_export, scene)
    results = play(scene, "--spell", spell)
    total = results["total"]
    assert blender(stand_and_cast, spell) == [
        results["outcome"],
        pytest.approx(total["end"], abs=1 / 120),
        total["health"],
        total["killed"],
    ]


@pytest.mark.parametrize("spell", ["fire", "gea", "blizzard"])
@pytest.mark.parametrize("name", ["moonwell", "crowd"])
def test_the_same_casts_end_in_the_same_frame_as_in_a_playtest(blender, media, name, spell):
    assert_ends_as_its_playtest(blender, recorded_scene(media, name), spell)


def test_so_they_do_in_level04_and_its_camera_is_the_games(blender, shipped):
    def eye(kit):
        native = kit.addon.core.native
        stage = native.open_play(*kit.addon.live.live_check.gather_level(kit.bpy.context), None, 0)
        return [row[3] for row in native.restart_play(stage).camera.matrix]

    assert_ends_as_its_playtest(blender, shipped / "levels/level04_scene.xml", "fire")
    # As the real game reports it.
    assert blender(eye) == pytest.approx([-2.33592, -12.1486, 6.8844, 1], abs=1e-4)


def steps(kit, script, start=None, first_second=0):
    """The status after each (frames, controls) on the least level. None restarts."""
    native, controls = kit.addon.core.native, kit.addon.core.records.Controls
    if "player" not in kit.objects:
        kit.level()
    kit.bpy.context.view_layer.update()
    level = kit.addon.live.live_check.gather_level(kit.bpy.context)
    stage, seen = native.open_play(*level, start, first_second), []
    for step in script:
        now = (
            native.step_play(stage, step[0], controls(**step[1]))
            if step
            else native.restart_play(stage)
        )
        eye = [row[3] for row in now.camera.matrix[:3]]
        seen.append({**now._asdict(), **now.player._asdict(), "eye": eye})
    return seen


@pytest.mark.parametrize(
    ("keys", "drag", "moved"),
    [
        ("forward", 0, (0, 5)),
        ("back left", 0, (-(12.5**0.5), -(12.5**0.5))),
        ("forward back", 0, (0, 5)),
        ("left right", 0, (5, 0)),
        ("forward", 300 * math.pi, (-5, 0)),
    ],
)
def test_the_keys_walk_as_seen_from_the_camera(blender, keys, drag, moved):
    (now,) = blender(steps, [(60, {**dict.fromkeys(keys.split(), True), "drag": (drag, 0)})])
    assert now["position"] == pytest.approx([moved[0] - 5, moved[1], 0.09], abs=1e-3)


def test_the_camera_has_the_games_limits_and_trails_the_player(blender):
    script = [
        (0, {"drag": (0, -9999), "notches": 99}),
        (0, {"drag": (0, 9999), "notches": -99}),
        (24, {"right": True}),
        (7, {"right": True}),
        (600, {}),
    ]
    steep, flat, near, _, far = (it["eye"] for it in blender(steps, script))
    for eye, radius, pitch in ((steep, 6, 0.9), (flat, 20, 0.03)):
        wanted = [-5, -radius * math.cos(pitch), 2.09 + radius * math.sin(pitch)]
        assert eye == pytest.approx(wanted, abs=1e-3)
    assert near == flat and far[0] == pytest.approx(-5 + 2.58 - 0.31, abs=0.1)


def test_spells_wait_for_the_clock_and_cost_mana_and_a_restart_forgets_all(blender):
    def cast(spell, **more):
        return 90, {"spell": spell, "cast_at": (0, 9, 0), **more}

    script = [None, cast("fire"), cast("fire", is_ready=True), cast("gea"), cast("blizzard"), None]
    seen = blender(steps, script)
    assert [it["mana"] for it in seen] == [100, 100, 97, 91, 83, 100]
    assert (seen[0]["countdown"], seen[0]["to_next_wave"]) == (4, 14) and seen[-1] == seen[0]


def test_a_cast_cuts_a_stun_short_and_the_fallen_do_nothing(blender):
    waits = blender(steps, [(10, {})] * 200)
    struck = next(number for number, it in enumerate(waits, 1) if it["is_hurt"])
    acts = {"cast_at": (0, 9, 0), "forward": True}
    _, cast, lost, later = blender(steps, [(10 * struck, {}), (1, acts), (9000, {}), (1, acts)])
    assert cast["is_attacking"] and cast["mana"] == 97
    assert lost["outcome"] == "lost" and lost["health"] == 0 and lost["seconds"] < 100
    assert (later["mana"], later["seconds"]) == (lost["mana"], lost["seconds"])


def test_it_starts_from_a_point_and_a_wave(blender):
    def build(kit):
        kit.level()
        for number in range(7):
            kit.add(f"enemy.golem.40.00{number}", at=(2 * number - 6, 8, 0))
        kit.add("enemy.demon.70", at=(7, 0, 0))

    blender(build)
    (now,) = blender(steps, [(1, {"is_ready": True})], (3, -4, 17), 40)
    assert now["position"] == pytest.approx([3, -4, 0.09], abs=1e-5)
    assert [now[it] for it in ("seconds", "total", "queued", "to_next_wave")] == [40, 8, 2, 30]
    assert len(now["enemies"]) == 5


@pytest.mark.parametrize(
    ("without", "start", "reason"),
    [
        ("player", None, "has no player"),
        ("navMesh", None, "Bake Navmesh"),
        (None, (500, 0, 0), "the 3D cursor is outside the level"),
        (None, "scene-wall.001", 'stuck in "scene-wall.001"'),
    ],
)
def test_it_says_why_a_level_cannot_be_played(blender, without, start, reason):
    def attempt(kit, without, start):
        kit.bpy.ops.sion_tower.new_level()
        if without:
            kit.objects.remove(kit.objects[without])
        start = kit.objects[start].location if isinstance(start, str) else start
        level = kit.addon.live.live_check.gather_level(kit.bpy.context)
        try:
            kit.addon.core.native.open_play(*level, start, 0)
        except RuntimeError as error:
            return str(error)

    assert reason in blender(attempt, without, start)


def test_the_chosen_wave_stays_chosen_while_it_exists(blender):
    def choose(kit):
        kit.level()
        last, settings = kit.add("enemy.demon.70"), kit.bpy.context.window_manager.sion_tower_play
        settings.wave = "2"
        kit.add("enemy.demon.30")
        chosen = [settings.wave, settings.seconds]
        kit.objects.remove(last)
        return [*chosen, settings.wave]

    assert blender(choose) == ["3", 70, "1"]


def test_only_a_game_is_taken_for_one(blender):
    def mistreat(kit):
        kit.level()
        core, refused = kit.addon.core, 0
        level = kit.addon.live.live_check.gather_level(kit.bpy.context)
        check = core.extension.RunningCheck(*level)
        check.result()
        for wrong in (None, 7, object(), check._job):
            try:
                core.native.draw_play(wrong, "fire", None)
            except RuntimeError:
                refused += 1
        return refused

    assert blender(mistreat) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_games_and_restarts_leave_no_memory_behind(blender):
    def measure(kit):
        from pathlib import Path

        def pages():
            return int(Path("/proc/self/statm").read_text().split()[1])

        kit.level()
        native, controls = kit.addon.core.native, kit.addon.core.records.Controls
        level = kit.addon.live.live_check.gather_level(kit.bpy.context)

        def play():
            stage = native.open_play(*level, None, 0)
            native.step_play(stage, 700, controls(is_ready=True, cast_at=(0, 0, 0)))
            native.draw_play(stage, "gea", (0, 0, 0))
            return stage

        kept, before = play(), pages()
        for _ in range(500):
            play()
        for _ in range(10000):
            native.restart_play(kept)
        after = pages()
        held = [play() for _ in range(500)]
        return after - before, pages() - after, len(held)

    growth, growth_if_held, _ = blender(measure)
    assert growth < 500 < growth_if_held
