"""A name is mended only if it cannot be a name of its own whose type, script or file is missing."""

import shutil

import pytest
from support.level import rules, stvalidate
from support.paths import snapshot
from support.slips import add, both, other_level, particles, swap, system, write


def typed(name):
    return swap('name="crate"', f'name="{name}"', "catalog")


def drawn(name, mesh):
    def copy(level):
        shutil.copy(level.mesh, level.mesh.with_name(mesh))

    return both(copy, add(name, "8 0 -15", mesh))


GUESSES = {
    "another level's type": both(
        typed("cave__a_1_rock"), drawn("scene-cave__b_1_rock", "cave_b_rock.mesh")
    ),
    "a level's with a like id": both(
        typed("cave__ab_1_rock"), drawn("scene-cave__ba_1_rock", "cave_ba_rock.mesh")
    ),
    "a stable": both(typed("table"), drawn("scene-stable", "stable.mesh")),
    "a stable of any mesh": both(typed("table"), drawn("scene-stable", "Cube.mesh")),
    "a stable's table": both(typed("table"), drawn("scene-stable", "stable_table.mesh")),
    "a well": drawn("scene-well", "keep_Cylinder.mesh"),
    "a type in its mesh's case": drawn("scene-Crate.7", "Crate.mesh"),
    "a door": both(typed("doorway"), drawn("scene-door", "Cube.mesh")),
    "a scone": add("scone_crate", "8 0 -15"),
    "steam": both(particles(system(name="stream")), add("particle.steam.7")),
    "a kind that adds to one": add("enemy.goblinB.3.007", "5 0 5"),
    "a kind with a mesh": both(write("meshes/golum.mesh", ""), add("enemy.golum.3.007", "5 0 5")),
    "a lemon": add("enemy.lemon.3.007", "5 0 5"),
    "a prayer": swap('"player"', '"prayer"'),
    "relics": swap('"relic"', '"relics"'),
    "a joint": particles(system("emitter Joint {}")),
    "another level": both(
        other_level("cave_a"), swap("</levels>", '<level id="cave_b"/></levels>', "index")
    ),
}


@pytest.mark.parametrize("slip", GUESSES.values(), ids=GUESSES)
def test_a_near_name_that_may_be_meant_is_left(level, slip):
    slip(level)
    before = snapshot(level.media)
    assert rules(level.scene)
    stvalidate("--fix", level.scene)
    assert snapshot(level.media) == before


SLIPS = [
    ("scene-crate", "scene-crat"),
    ("scene-wall", "scene-wsll"),
    ("goblin", "gobln"),
    ("goblin", "gobblin"),
    ("embers", "emebrs"),
]


@pytest.mark.parametrize(("right", "wrong"), SLIPS)
def test_a_slip_with_one_answer_is_mended(level, right, wrong):
    before = snapshot(level.media)
    level.replace(right, wrong)
    stvalidate("--fix", level.scene)
    assert snapshot(level.media) == before
