"""The folders show the design, and what is generated is up to date."""

import re
import subprocess
from graphlib import TopologicalSorter

import pytest
from support.paths import BUILD, ROOT

ADDON = ROOT / "blender_addon"


def needs(root, pattern, mention):
    """For each folder, the other folders that its files name."""
    found = {}
    for file in root.glob(pattern):
        named = set(re.findall(mention, file.read_text(), re.M)) - {file.parent.name}
        found.setdefault(file.parent.name, set()).update(named)
    return found


@pytest.mark.parametrize(
    ("root", "pattern", "mention"),
    [
        (ROOT / "validator", "*/*.[chd]*", r'^#include "(\w+)/'),
        (ADDON / "native", "*/*.[chd]*", r'^#include "native/(\w+)/'),
        (ADDON / "sion_tower", "*/*.py", r"^from \.\.(\w+)"),
    ],
)
def test_no_folders_need_each_other(root, pattern, mention):
    graph = needs(root, pattern, mention)
    assert len(list(TopologicalSorter(graph).static_order())) > 5


def test_the_validator_knows_nothing_of_blender_nor_the_core_of_bpy():
    assert "native" not in set().union(*needs(ROOT / "validator", "*/*.[ch]", r'"(\w+)/').values())
    core = needs(ADDON / "sion_tower", "core/*.py", r"^(?:import |from \.{0,2})(\w+)")["core"]
    assert "records" in core and not core & {"bpy", "mathutils", "host", "stored", "gather"}


@pytest.mark.parametrize(("part", "file"), [("records", "records.py"), ("commands", "native.py")])
def test_the_python_side_of_the_records_is_current(part, file):
    written = subprocess.check_output([BUILD / "write-records", part], text=True)
    assert written == (ADDON / "sion_tower/core" / file).read_text(), "run `make records`"
