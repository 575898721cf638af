"""Levels, and a large level's parts, are checked in parallel. `make sanitize` runs this under ThreadSanitizer."""

import os
import random
import re
import shutil
import subprocess

import pytest
from support.level import findings, node, stvalidate


def test_a_folder_is_reported_in_order_with_shared_faults_once(level):
    level.add(node("scene-carte"))
    level.mesh.write_text("junk")
    for i in range(150):
        shutil.copy(level.scene, level.scene.with_name(f"a{i:03}_scene.xml"))
        shutil.copy(level.info, level.info.with_name(f"a{i:03}_info.xml"))
        shutil.copy(level.icon, level.icon.with_name(f"a{i:03}.png"))
    found = findings("--ignore", "level-unlisted", level.media)
    assert [it["rule"] for it in found] == ["body-unknown"] * 151 + ["mesh-invalid"]
    assert [it["file"] for it in found] == sorted(it["file"] for it in found)
    subprocess.run("git init -q && git add -A", shell=True, cwd=level.media, check=True)
    assert (
        len({stvalidate(it, cwd=level.media).stdout for it in (".", ".", "--staged", "--staged")})
        == 1
    )


def on_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def crowd(count):
    """With findings all the way down, but no flaw in how it is written."""
    chance = random.Random(count)
    for i in range(count):
        spot = f"{chance.uniform(-9, 9):.2f} 0 {chance.uniform(-9, 9):.2f}"
        if i % 40 == 0:
            yield node(f"enemy.goblin.{i // 40}.{i}", spot)
        elif i % 500 == 1:
            yield node(f"scene-t{i // 1000}.{i}", spot, f"m{i // 1500}.mesh")
        else:
            yield node(f"crate{i % (count - 9)}", spot)


def at(part, addition):
    def add(text):
        start = text.index("    <node ", int(len(text) * part))
        return text[:start] + addition + text[start:]

    return add


def with_environment_first(text):
    return re.sub(r"(  <nodes>.*</nodes>\n)(.*</environment>\n)", r"\2\1", text, flags=re.S)


WAYS_OF_WRITING = {
    "plain": lambda it: it,
    "windows": lambda it: "\ufeff" + it.replace("\n", "\r\n"),
    "one line": lambda it: it.replace("\n", ""),
    "environment first": with_environment_first,
    "the middle in a comment": lambda it: at(0.6, "-->\n")(at(0.4, "<!--\n")(it)),
    "the start in a comment": lambda it: at(0.8, "<!-- -->\n")(
        at(0, f"<!--\n{node('gone')}-->\n")(it)
    ),
    "a node on the list's line": lambda it: it.replace("<nodes>\n", "<nodes>"),
    "two lists": at(0.2, "</nodes><nodes>\n"),
    "an early flaw": at(0.1, node("early", "1,5 0 0")),
    "a late flaw": at(0.9, node("late", "1,5 0 0")),
    "a flaw after the nodes": lambda it: it.replace("</scene>", "<fog/></scene>"),
    "cut off": lambda it: it[:-200],
}


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux can take cores away")
@pytest.mark.parametrize("way", WAYS_OF_WRITING)
def test_a_large_scene_gets_the_same_report_on_one_core(level, way):
    level.add(*crowd(3500))
    level.replace('<colourAmbient r="0.1"', '<colourAmbient r="-1"')
    level.scene.write_bytes(WAYS_OF_WRITING[way](level.scene.read_text()).encode())
    command = ("--max-findings=1000", level.scene)
    report = stvalidate(*command).stdout
    assert report == stvalidate(*command, preexec_fn=on_one_core).stdout
    assert way == "cut off" or all(
        it in report for it in ("body-unknown", "spawn-stalls", "ambient")
    )
