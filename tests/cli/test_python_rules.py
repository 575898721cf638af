import json
import os
import re
import venv

import pytest
from support.level import findings, node, rules, square, stvalidate
from support.paths import EXAMPLES
from support.ports import IS_WINDOWS

TEAM = ("--rules", EXAMPLES / "team_rules.py")


def rule_file(folder, body):
    path = folder / "reglas ñ.py"
    path.write_text(f"from stvalidate import *\n@rule('a/b')\ndef check(level):\n    {body}\n")
    return path


def test_custom_findings_are_like_any_other(level):
    level.add(node("enemy.golem.1", "-5 1 3"))
    assert rules(*TEAM, EXAMPLES / "media") == []
    found = findings(*TEAM, level.media)
    assert [(it["rule"], it["severity"], it["line"]) for it in found] == [
        ("moonwell/fair-spawn", "error", 205),
        ("moonwell/gentle-start", "warning", 205),
    ]
    for name in ("text", "sarif", "github"):
        assert "3.0 m from the player" in stvalidate(*TEAM, "--format", name, level.scene).stdout
    level.configure({"rules": {"moonwell/gentle-start": "off"}})
    assert rules(*TEAM, level.scene) == ["moonwell/fair-spawn"]
    assert rules(*TEAM, "--ignore", "moonwell/fair-spawn", level.scene) == []


def test_the_view_of_a_level(level, tmp_path):
    # A U, round which the shortest way from (7, 0) to (-5, 0) is 22.5 m. The game goes by the
    # middles of triangles.
    level.walk_on(
        [
            it
            for x, width in ((-10, 9), (4, 6))
            for it in square(x, -10, width, 18) + square(x, 8, width, 2)
        ]
        + square(-1, 8, 5, 2)
    )
    facts = "level.id, level.relic.name, level.waves[0].time, level.bodies[1].colliders[0].high.x, level.nodes[8].role"
    body = f"print('noise'); import json; yield Finding(json.dumps([{facts}, level.distance(level.waves[0].enemies[0], level.player)]))"
    (found,) = findings("--ignore=spawn-stalls", "--rules", rule_file(tmp_path, body), level.scene)
    assert json.loads(found["message"]) == [
        "yard",
        "relic",
        10,
        pytest.approx(6.55),
        "light",
        pytest.approx(30.8, abs=0.1),
    ]


def test_a_rule_can_ask_how_the_level_plays(level, tmp_path):
    level.add(node("enemy.goblin.11", "5 0 6"))
    runs = "[level.journey(it.enemies[0]) for it in level.waves]"
    places = "[level.is_walkable(Vector(x, 0, 11)) for x in (4, 6, 14)]"
    body = f"import json; yield Finding(json.dumps([{runs}, {places}]))"
    (found,) = findings("--ignore=spawn-stalls", "--rules", rule_file(tmp_path, body), level.scene)
    (arrived, stalled), walkable = json.loads(found["message"])
    assert arrived == [pytest.approx(5.967, abs=0.001), pytest.approx(18, abs=0.1), None, None]
    assert stalled[0] is None and stalled[2] == pytest.approx([4.9, 0, 5.9], abs=0.1)
    assert walkable == [True, False, False]


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("level.nodes[0].name = 'x'", "AttributeError"),
        ("import sys; sys.exit(0)", "may not exit"),
        ("(", "SyntaxError"),
    ],
)
def test_an_exception_is_a_traceback_and_status_2(level, tmp_path, body, error):
    done = stvalidate("--rules", rule_file(tmp_path, body), level.scene)
    assert (
        (done.returncode, done.stdout) == (2, "")
        and error in done.stderr
        and 'reglas ñ.py", line 4' in done.stderr
    )


def test_python_is_needed_only_when_asked_for(level):
    without = {"STVALIDATE_PYTHON": "no-such-pythón"}
    assert stvalidate(level.scene, env=without).returncode == 0
    done = stvalidate(*TEAM, level.scene, env=without)
    assert done.returncode == 2 and re.search("STVALIDATE_PYTHON: .*no-such-pythón", done.stderr)


@pytest.mark.skipif(IS_WINDOWS, reason="the environment is made by this machine's Python")
def test_rules_run_in_the_users_own_python(level, tmp_path):
    venv.create(tmp_path / "entorno ñ")
    programs = tmp_path / "entorno ñ/bin"
    (next(programs.parent.glob("lib/*/site-packages")) / "ours.py").write_text("WORD = 'found'")
    rule = rule_file(tmp_path, "import ours; yield Finding(ours.WORD)")
    on_path = {"PATH": f"{programs}:{os.environ['PATH']}"}
    for env in (on_path, {"STVALIDATE_PYTHON": str(programs / "python")}):
        assert [it["message"] for it in findings("--rules", rule, level.scene, env=env)] == [
            "found"
        ]
    assert "No module named 'ours'" in stvalidate("--rules", rule, level.scene).stderr


def test_a_file_in_the_current_folder_is_not_taken_for_a_module(level):
    (level.media / "typing.py").write_text("raise SystemExit('imported')")
    assert rules(*TEAM, level.scene, cwd=level.media) == []


def test_a_rule_cannot_disturb_the_check_through_its_streams(level, tmp_path):
    body = "import os, sys; os.write(1, b'noise'); yield Finding(repr(sys.stdin.read()))"
    (found,) = findings("--rules", rule_file(tmp_path, body), level.scene)
    assert found["message"] == "''"
