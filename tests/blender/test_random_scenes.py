"""Random scenes look and move in real Ogre as they do in Blender, and again after an import.

SEEDS=100-199 tries those seeds in place of the usual ones, and SEEDS=7,42 those two.
"""

import math
import re

import pytest
from support.ogre_triangles import drawn_by_ogre
from support.paths import ROOT
from support.posing import OGRES
from support.seeds import seeds
from support.triangles import MOST_METRES, Triangles, differences

MODEL = "imp"
FILES = {
    "level": "levels/keep_scene.xml",
    "ogre_scene": "keep.scene",
    "model": f"meshes/{MODEL}.mesh",
    "ogre_model": f"meshes/{MODEL}.mesh",
}
# What Ogre cannot do: the words of the warning, and what must be true of the object.
CAUSES = {
    "a node cannot shear": "scaled unevenly",
    "can stretch a bone only": "scaled unevenly",
    "one animation at a time": "scaled unevenly, in two clips at once",
    "Preserve Volume": "preserves volume",
    "above the Armature": "modifier after armature",
}


def call(kit, tests, name, *arguments):
    import importlib
    import sys

    sys.path += [tests] * (tests not in sys.path)
    return getattr(importlib.import_module("support.random_exports"), name)(kit, *arguments)


def excuses_for(difference, report, about, moments):
    """The true causes that warnings give for a wrong motion, naming the object, a carrier or the model.

    Where they say how far off it is, that must not be less than the truth.
    """
    if difference.kind != "position" or difference.moment == 0:
        return set()
    names, facts = about[difference.owner].values()
    names = [*names, MODEL]
    if len(moments[difference.moment - 1][0]) > 1 and "scaled unevenly" in facts:
        facts = [*facts, "scaled unevenly, in two clips at once"]
    causes, metres = set(), MOST_METRES
    for line in report.splitlines():
        given = {fact for words, fact in CAUSES.items() if words in line and fact in facts}
        if given and any(re.search(rf'["(]{re.escape(it)}[") ]', line) for it in names):
            causes |= given
            figure = re.search(r"up to ([\d.]+) mm", line)
            metres += float(figure[1]) / 1000 if figure else math.inf
    return causes if difference.size <= metres else set()


def from_all(right_results, drawn):
    """Where an object at some moment is like none of the right results."""
    first, *others = ({it[:3]: it for it in differences(each, drawn)} for each in right_results)
    every = [first, *others]
    common = (key for key in first if all(key in other for other in others))
    return [min(it[key] for it in every) for key in common]


def in_words(where, listed, moments):
    """A line for each object, kind of difference and clip."""
    worst = {}
    for it in sorted(listed, key=lambda it: it.size):
        clips, seconds = moments[it.moment - 1] if it.moment else (["rest"], 0)
        size = f"{it.size * 1000:.1f} mm" if it.kind == "position" else f"{it.size:.3g}"
        worst[f'{where}: "{it.owner}" in {"+".join(clips)}: {it.kind}'] = (
            f"{size} at {seconds:.3f} s"
        )
    return [f"{what} {size}" for what, size in sorted(worst.items())]


@pytest.mark.parametrize("ogre", OGRES)
@pytest.mark.parametrize("seed", seeds("0-14"))
def test_a_random_scene_is_the_same_in_ogre_and_after_an_import(
    blender, tmp_path, record_property, seed, ogre
):
    def saved(name):
        return Triangles.load(tmp_path / f"{name}.npz")

    paths = {target: tmp_path / target / file for target, file in FILES.items()}
    reports, moments, about = blender(
        call, ROOT / "tests", "export_everywhere", seed, tmp_path, paths
    )
    faults = in_words("Blender after the exports", differences(saved("before"), saved("after")), [])
    for target, path in paths.items():
        report, count = reports[target], len(faults)
        if "Exported " not in report:
            faults.append(f"{target}: {report}")
            continue
        drawn = drawn_by_ogre(tmp_path / target, path, moments[target], ogre)
        right_results = map(Triangles.load, sorted(tmp_path.glob(f"{target}.*.npz")))
        excuses = {
            it: excuses_for(it, report, about, moments[target])
            for it in from_all(right_results, drawn)
        }
        for cause in set().union(*excuses.values()):
            record_property("excused", f"{target}: {cause}")
        faults += in_words(target, [it for it in excuses if not excuses[it]], moments[target])
        faults += [f"{target} said: {report}"] * (len(faults) > count)
        blender(call, ROOT / "tests", "import_again", path, moments[target], tmp_path / "imported")
        faults += in_words(
            f"import of {target}", differences(drawn, saved("imported")), moments[target]
        )
    if faults:
        pytest.fail("\n".join(f"seed {seed}, {it.strip()}" for it in faults), pytrace=False)
