"""Two names are the same only if they are spelt the same."""

import random

import pytest
from support.level import findings, node, rules

LIGHT = (
    '<light name="{}" type="point"><colourDiffuse r="1" g="1" b="1"/>'
    '<lightAttenuation range="9" constant="1" linear="0" quadratic="0"/></light>'
)


def light(name):
    return node(name, "0 3 0", content=LIGHT.format(name))


@pytest.mark.parametrize(
    "nodes",
    [[light(f"L0{i}") for i in (1, 2, 3)], [node(str(i)) for i in range(1, 300)]],
    ids=["lights", "props"],
)
def test_short_names_that_differ_are_no_duplicates(level, nodes):
    level.add(*nodes)
    assert rules(level.scene) == []


def test_the_duplicates_are_exactly_the_names_that_repeat(level):
    chance = random.Random(1)
    names = ["".join(chance.choices("0123xyz", k=chance.randint(1, 6))) for _ in range(3000)]
    level.add(*(node(it) for it in names))
    found = findings("--max-findings=9999", level.scene)
    assert {it["node"]: it["count"] + 1 for it in found if it["rule"] == "name-duplicate"} == {
        it: names.count(it) for it in names if names.count(it) > 1
    }
