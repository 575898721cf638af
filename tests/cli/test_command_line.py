import json
import os
import re
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ET

import jsonschema
import pytest
from support.git import Repository
from support.level import findings, node, rules, stvalidate
from support.paths import EXAMPLES, ROOT, STVALIDATE
from support.ports import IS_WINDOWS


def test_a_finding_reads_like_a_compilers(level):
    level.add(node("scene-carte.003"))
    done = stvalidate("levels/yard_scene.xml", cwd=level.media)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        'levels/yard_scene.xml:209:7: error: no body type "carte" in bodyCatalog.xml [body-unknown]',
        '  209 |       <entity name="scene-carte.003" meshFile="moonwell_crate.mesh"/>',
        "      = the game crashes while loading this level",
        '      = did you mean "crate"?',
        "      = --fix mends this",
        "1 can be mended with --fix",
        "1 error, 0 warnings",
    ]


def test_the_example_passes_and_its_broken_copy_has_six_slips():
    assert stvalidate("--strict", EXAMPLES / "media").returncode == 0
    assert len(rules("--media", EXAMPLES / "media", EXAMPLES / "broken")) == 6


def test_check_is_the_default_command(level):
    level.remove("relic")
    named, bare = stvalidate("check", "--strict", level.media), stvalidate("--strict", level.media)
    assert named.returncode == 1 and "relic-missing" in named.stdout and named.stdout == bare.stdout


def test_strict_fails_on_warnings(level):
    level.remove("Lamp")
    assert [stvalidate(*it, level.scene).returncode for it in ([], ["--strict"])] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "--help"),
        (["nowhere.xml"], "no such file"),
        (["meshes"], "no level files"),
        (["--strcit", "."], '"--strict"?'),
        (["--format", "jsn", "."], '"json"?'),
        (["--format"], "needs a value"),
        (["--strict=1", "."], "takes no value"),
        (["-x", "."], "unknown option -x"),
        (["--ignore", "relic-mising", "."], '"relic-missing"?'),
        (["--media", "nowhere", "."], "no folder"),
        (["explian"], '"explain"?'),
        (["explain", "body-unkown"], '"body-unknown"?'),
        (["info", "--strict"], "does not go with"),
        (["info", "levels/levels.xml"], "_scene.xml"),
    ],
)
def test_trouble_is_status_2(level, arguments, words):
    done = stvalidate(*arguments, cwd=level.media)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_help_version_and_explain():
    assert "Usage:" in stvalidate("--help").stdout
    assert (
        stvalidate("--version").stdout.split()[1]
        in (ROOT / "blender_addon/sion_tower/blender_manifest.toml").read_text()
    )
    assert "crashes" in stvalidate("explain", "body-unknown").stdout
    assert (
        stvalidate("explain", "--format", "markdown").stdout == (ROOT / "docs/rules.md").read_text()
    )


def test_a_lone_scene_says_what_was_skipped(level, tmp_path):
    level.add(node("scene-carte"), node("enemy.orc.1"))
    alone = shutil.copy(level.scene, tmp_path)
    assert rules(alone) == rules("-", input=level.scene.read_bytes()) == ["enemy-kind-unknown"]
    assert stvalidate(alone).stdout.count("skipped") == 1
    assert rules("--media", level.media, alone) == ["body-unknown", "enemy-kind-unknown"]
    assert rules("--media", level.media, "-", input=level.scene.read_bytes()) == [
        "body-unknown",
        "enemy-kind-unknown",
    ]
    assert rules("yard_scene.xml", cwd=level.scene.parent) == ["body-unknown", "enemy-kind-unknown"]


@pytest.mark.parametrize("file", ["info", "catalog", "index", "navmesh", "mesh", "script"])
def test_any_level_file_can_be_checked(level, file):
    path = getattr(level, file)
    assert findings(path) == []
    path.write_text("} junk")
    assert {it["file"] for it in findings(path)} == {str(path)}


def test_json_follows_its_schema(level):
    level.add(node("scene-carte"), node("scene-carte.1"))
    level.mesh.write_text("junk")
    report = json.loads(stvalidate("--format=json", level.scene).stdout)
    jsonschema.validate(report, json.loads((ROOT / "schemas/report.schema.json").read_text()))
    assert report["summary"] == {"errors": 2, "warnings": 0, "omitted": 0}


def test_sarif_and_github(level):
    level.add(node("scene-100%,x"))
    folder = level.media.parents[1]
    path = level.scene.relative_to(folder)
    (run,) = json.loads(stvalidate("--format=sarif", path, cwd=folder).stdout)["runs"]
    (result,) = run["results"]
    assert result["ruleId"] in [it["id"] for it in run["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "mi%20nivel%20%C3%B1/media/levels/yard_scene.xml"},
        "region": {"startLine": 209, "startColumn": 7},
    }
    (line,) = stvalidate("--format=github", path, cwd=folder).stdout.splitlines()
    assert line.startswith(
        f'::error file={path},line=209,col=7,title=body-unknown::no body type "100%25,x"'
    )


@pytest.mark.parametrize("way", ["from a subfolder", "from above", "through a link", "staged"])
def test_sarif_and_github_name_files_from_the_repositorys_root(level, tmp_path, way):
    level.add(node("scene-carte"))
    repo = Repository(level.media.parent)
    repo.git("init")
    repo.git("add", "-A")
    (tmp_path / "link").symlink_to(repo.top)
    argument, folder = {
        "from a subfolder": ("../levels", level.mesh.parent),
        "from above": (level.scene.relative_to(tmp_path), tmp_path),
        "through a link": (tmp_path / "link/media", level.media),
        "staged": ("--staged", level.media),
    }[way]
    (run,) = json.loads(stvalidate("--format=sarif", argument, cwd=folder).stdout)["runs"]
    (place,) = run["results"][0]["locations"]
    assert place["physicalLocation"]["artifactLocation"]["uri"] == "media/levels/yard_scene.xml"
    said = stvalidate("--format=github", argument, cwd=folder).stdout
    assert said.startswith("::error file=media/levels/yard_scene.xml,")


def test_sarif_messages_have_no_placeholders(level):
    level.add(node("scene-{0}"))
    report = stvalidate("--format=sarif", level.scene).stdout
    texts = [json.loads(it) for it in re.findall(r'"text":\s*(".*")', report)]
    assert len(texts) > 100 and any('no body type "{0}"' in it for it in map(str.format, texts))


def test_names_cannot_drive_a_terminal(level):
    level.add(node("scene-a&#10;::error::\u009b2J\u202e"))
    name = (
        "\u009b2J_scene.xml"
        if IS_WINDOWS or sys.platform == "darwin"
        else "\x1b[2J\udcff_scene.xml"
    )
    path = level.scene.rename(level.scene.with_name(name))
    for name in ("text", "github"):
        shown = stvalidate("--format", name, path).stdout
        assert not set(shown) & set("\x1b\u009b\u202e") and "\n::error::" not in shown
    assert "body-unknown" in rules(path)


@pytest.mark.skipif(IS_WINDOWS, reason="tests/ports tries Windows' console instead")
@pytest.mark.parametrize(("no_colour", "is_coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals(level, no_colour, is_coloured):
    level.remove("relic")
    screen, program = os.openpty()
    subprocess.run(
        [STVALIDATE, level.scene],
        stdout=program,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour},
    )
    assert (b"\x1b[1;31merror" in os.read(screen, 9999)) == is_coloured


def test_info_writes_only_what_is_missing(level):
    before = level.info.read_bytes()
    scene = shutil.copy(level.scene, level.scene.with_name("dark_keep&co2_scene.xml"))
    assert stvalidate("info", level.scene, scene).returncode == 0
    written = scene.with_name("dark_keep&co2_info.xml")
    root = ET.parse(written).getroot()
    assert (root.find("name").text, root.find("song").get("name")) == (
        "Dark Keep&co 2",
        "moonwell.ogg",
    )
    assert level.info.read_bytes() == before and findings(written) == []
