"""Runs playtests."""

import csv
import json

from .level import node, stvalidate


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
