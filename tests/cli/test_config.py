import json
import shutil

import jsonschema
import pytest
from support.level import findings, node, rules, stvalidate
from support.paths import ROOT

SCHEMA = json.loads((ROOT / "schemas/config.schema.json").read_text())
BOTH = ["relic-missing", "enemy-kind-unknown"]


@pytest.mark.parametrize(
    ("config", "left"),
    [
        ({"$schema": "anything"}, BOTH),
        ({"rules": {"relic-missing": "off", "team/own": "error"}}, BOTH[1:]),
        ({"enemyKinds": ["orc"]}, BOTH[:1]),
        ({"backdrops": ["yard"]}, BOTH[1:]),
        ({"ignore": [{"nodes": ["enemy.orc.*"], "reason": "from a mod"}]}, BOTH[:1]),
        ({"ignore": [{"nodes": ["enemy.orc.*"], "rules": ["body-unknown"]}]}, BOTH),
        *[
            ({"ignore": [{"paths": [it], "rules": BOTH[:1]}]}, BOTH[1:])
            for it in ("levels/y*", "./levels/", "yard_scene.xml", "**/y*.xml")
        ],
        ({"ignore": [{"paths": ["levels/old_*"]}]}, BOTH),
    ],
)
def test_settings(level, config, left):
    level.remove("relic")
    level.add(node("enemy.orc.5"))
    level.configure(config)
    jsonschema.validate(config, SCHEMA)
    assert rules(level.scene) == rules("yard_scene.xml", cwd=level.scene.parent) == left


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_nearest_config_sets_severities(level, encoding):
    level.remove("relic")
    level.remove("Lamp")
    level.configure({"rules": {"relic-missing": "warning", "light-missing": "error"}})
    shutil.move(level.media / "stvalidate.json", level.scene.parent)
    level.configure({"rules": {"relic-missing": "off"}})
    path = level.scene.with_name("stvalidate.json")
    path.write_text(path.read_text(), encoding)
    assert {it["rule"]: it["severity"] for it in findings(level.scene)} == {
        "relic-missing": "warning",
        "light-missing": "error",
    }


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"rule": {}}, '"rules"?'),
        ({"rules": {"relic-mising": "off"}}, '"relic-missing"?'),
        ({"rules": {"relic-missing": "warn"}}, '"warning"?'),
        ({"rules": {"relic-missing": False}}, '"off"'),
        ({"ignore": [{"path": ["a"]}]}, '"paths"?'),
        ({"ignore": [{}]}, '"nodes"'),
        ({"ignore": [{"nodes": [], "rules": ["relic-missing"]}]}, "empty"),
        ({"enemyKinds": "orc"}, "list of strings"),
        ({"pythonRules": ["run_me.py"]}, "unknown key"),
        ([], "object"),
    ],
)
def test_mistakes_stop_the_check(level, config, words):
    level.configure(config)
    done = stvalidate(level.scene)
    assert done.returncode == 2 and words in done.stderr and "stvalidate.json" in done.stderr


def test_bad_json_is_told_with_its_line(level):
    (level.media / "stvalidate.json").write_text('{\n"rules": {},\n“x”}')
    assert "stvalidate.json:3:" in stvalidate(level.scene).stderr
