"""The folders show the design, and what is generated is up to date."""

import ast
import re
import subprocess

import pytest
from support.paths import BUILD, ROOT

ADDON = ROOT / "blender_addon"
TREES = ("validator", "blender_addon/native", "blender_addon/sion_tower")


def stated_rows(tree):
    """For each folder, its row in development.md's table."""
    manual = (ROOT / "docs/development.md").read_text()
    rows = manual.split(f"| `{tree}/` | Job |\n")[1].split("\n\n")[0].splitlines()[1:]
    return {
        folder: number
        for number, row in enumerate(rows)
        for folder in re.findall(r"`([\w/]+)`", row.split("|")[1])
    }


def used_by_c(file, tree):
    prefix = "native/" if tree.endswith("native") else ""
    return re.findall(rf'^#include "{prefix}(\w+/[\w/.]+)"', file.read_text(), re.M)


def used_by_python(file, tree):
    package = file.relative_to(ROOT / tree).parts[:-1]
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            start = [*package[: len(package) + 1 - node.level], *(node.module or "").split(".")]
            yield from ("/".join(filter(None, [*start, it.name])) for it in node.names)


@pytest.mark.parametrize("tree", TREES)
def test_a_folder_uses_only_those_in_rows_above_it(tree):
    rows, used_by = stated_rows(tree), used_by_python if "sion_tower" in tree else used_by_c

    def folder_of(path):
        stated = [it for it in rows if f"{path}/".startswith(f"{it}/")]
        assert stated, f"development.md does not list the folder of {tree}/{path}"
        return max(stated, key=len)

    uses = set()
    for file in (ROOT / tree).glob("*/**/*"):
        if file.suffix in ((".py",) if used_by is used_by_python else (".c", ".h", ".cpp", ".def")):
            found = list(used_by(file, tree))
            if found:
                own = folder_of(file.relative_to(ROOT / tree).as_posix())
                uses |= {(own, folder_of(it), file.name) for it in found}
    assert len(uses) > 50 and all((ROOT / tree / it).is_dir() for it in rows)
    assert {it for it in uses if it[0] != it[1] and rows[it[0]] <= rows[it[1]]} == set()


def test_the_core_knows_nothing_of_blender():
    sources = "".join(it.read_text() for it in (ADDON / "sion_tower/core").glob("*.py"))
    imported = set(re.findall(r"^(?:import|from) (\w+)", sources, re.M))
    assert "array" in imported and not imported & {"bpy", "bmesh", "mathutils"}


def test_no_initialiser_mixes_fields_by_place_and_by_name():
    not_code = re.compile(r"""//.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])+'|^#(?:.*\\\n)*.*""", re.M)
    mixed, named = [], 0
    for file in (it for tree in TREES[:2] for it in (ROOT / tree).rglob("*.[ch]")):
        code, opened = not_code.sub("0", file.read_text()), []
        for mark in re.finditer(r"([{(,])(?=\s*(\.[a-z_]|[A-Z_]+\(|[^\s]))|[})]", code):
            if mark[0] in "{(":
                opened.append([])
            if mark[1] and opened and mark[2] != "}" and not mark[2].endswith("("):
                opened[-1].append(mark[2].startswith(".") and len(mark[2]) > 1)
            elif mark[0] in "})" and opened:
                items = opened.pop()
                named += any(items)
                if mark[0] == "}" and any(items) and not all(items):
                    mixed.append(f"{file.name}: {code[mark.start() - 40 : mark.end()]}")
    assert named > 300 and mixed == []


@pytest.mark.parametrize(("part", "file"), [("records", "records.py"), ("commands", "native.py")])
def test_the_python_side_of_the_records_is_current(part, file):
    written = subprocess.check_output([BUILD / "write-records", part], text=True)
    assert written == (ADDON / "sion_tower/core" / file).read_text(), "run `make records`"
