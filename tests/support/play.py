"""Runs playtests."""

import csv
import json
import shutil

from .level import node, stvalidate
from .paths import ROOT

RECORDINGS = ROOT / "tests/recordings"


def play(scene, *options):
    done = stvalidate("playtest", "--format", "json", *options, scene)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read_table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def lone_run(level, navmesh, row):
    """A row of recorded arrivals, played on a bare navmesh. Returns the enemy's record."""
    level.navmesh.write_bytes(navmesh.read_bytes())
    nodes = (
        node("navMesh", mesh="yard.mesh")
        + node("player", " ".join(row[f"player_{axis}"] for axis in "xyz"))
        + node(f"enemy.{row['kind']}.0", " ".join(row[axis] for axis in "xyz"))
    )
    level.scene.write_text(f"<scene><nodes>{nodes}</nodes></scene>")
    (enemy,) = play(level.scene, "--player", "idle")["enemies"]
    return enemy


def recorded_scene(folder, name):
    """The example as it was when it was recorded, or "crowd": that with 30 more enemies."""
    scene = shutil.copytree(RECORDINGS, folder) / "levels/moonwell_scene.xml"
    kinds = ("goblin", "goblin", "demon", "goblin", "golem")
    crowd = "".join(
        node(
            f"enemy.{kinds[i % 5]}.{i * 7 % 4 * 9}.{i + 100}",
            f"{i % 7 * 2 - 6} {i % 2} {-8 + i % 3 / 2}",
        )
        for i in range(30 if name == "crowd" else 0)
    )
    scene.write_text(scene.read_text().replace("</nodes>", f"{crowd}</nodes>"))
    return scene
