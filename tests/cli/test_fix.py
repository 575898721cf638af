"""--fix and --diff make the mends that have one right answer, and change no other byte."""

import base64
import json
import os
import random
import re
import subprocess
from urllib.parse import unquote

import jsonschema
import pytest
from support.git import GIT, Repository
from support.level import WALL, node, rules, stvalidate
from support.lock import take_lock
from support.paths import ROOT, STVALIDATE, snapshot
from support.ports import IS_WINDOWS
from support.slips import (
    add,
    both,
    delete,
    drop,
    listed,
    other_level,
    particles,
    swap,
    system,
    write,
)

SCHEMA = json.loads((ROOT / "schemas/report.schema.json").read_text())


def contents(folder):
    return {folder / name: data for name, data in snapshot(folder).items()}


def raw(*arguments, **options):
    return subprocess.run([STVALIDATE, *arguments], capture_output=True, timeout=120, **options)


def with_json_edits(files, folder, *arguments):
    report = json.loads(stvalidate("--format", "json", *arguments, cwd=folder).stdout)
    jsonschema.validate(report, SCHEMA)
    edits = [edit for it in report["diagnostics"] for edit in it.get("edits", ())]
    files = dict(files)
    for edit in sorted(edits, key=lambda it: it["offset"])[::-1]:
        path, start = folder / edit["file"], edit["offset"]
        assert (path not in files) == edit.get("createsFile", False)
        old, new = files.get(path, b""), edit["text"].encode(edit["encoding"])
        files[path] = old[:start] + new + old[start + edit["length"] :]
    return files


def replaced(data, replacements):
    if "byteOffset" in replacements[0]["deletedRegion"]:
        for it in reversed(replacements):
            start, size = it["deletedRegion"]["byteOffset"], it["deletedRegion"]["byteLength"]
            data = (
                data[:start]
                + base64.b64decode(it["insertedContent"]["binary"])
                + data[start + size :]
            )
        return data
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(data[:2], "utf-8")
    text = data.decode(encoding)
    lines = [int(text.startswith("\ufeff")), *(it.end() for it in re.finditer("\n", text))]

    def offset(replacement, side):
        region = replacement["deletedRegion"]
        return lines[region[f"{side}Line"] - 1] + region[f"{side}Column"] - 1

    for it in sorted(replacements, key=lambda it: offset(it, "start"))[::-1]:
        text = (
            text[: offset(it, "start")] + it["insertedContent"]["text"] + text[offset(it, "end") :]
        )
    return text.encode(encoding)


def with_sarif_fixes(files, folder, *arguments):
    report, changes = json.loads(stvalidate("--format", "sarif", *arguments, cwd=folder).stdout), {}
    for result in report["runs"][0]["results"]:
        for change in (it for fix in result.get("fixes", ()) for it in fix["artifactChanges"]):
            path = folder / unquote(change["artifactLocation"]["uri"])
            changes.setdefault(path, []).extend(change["replacements"])
    return files | {path: replaced(files.get(path, b""), it) for path, it in changes.items()}


def fix(level):
    """Returns whether anything changed, having seen that the other ways give the same bytes."""
    top, before = level.media.parent, contents(level.media)
    scene = level.scene.relative_to(top)
    edited = [it(before, top, scene) for it in (with_json_edits, with_sarif_fixes)]
    shown = raw("--diff", scene, cwd=top)
    assert contents(level.media) == before
    stvalidate("--fix", scene, cwd=top)
    after = contents(level.media)
    assert edited == [after, after]
    assert shown.returncode == bool(shown.stdout) == (after != before)
    if after != before:
        stvalidate("--fix", scene, cwd=top)
        assert contents(level.media) == after
    return after != before


def in_mesh(old, new):
    return swap(old + "\n", new + "\n", "mesh")


def in_particle_script(old, new):
    def step(level):
        path = level.media / "particles/embers.particle"
        path.write_text(path.read_text().replace(old, new))

    return step


# Each is undone to the very byte.
UNDONE = [
    ("dtd-root", swap("basicInfo", "basicinfo", "info")),
    ("dtd-element", swap("node", "Node")),
    ("dtd-element", swap("minPos", "minpos", "catalog")),
    ("dtd-attribute", swap("meshFile", "meshfile")),
    ("dtd-value", swap('"sphere"', '"Sphere"', "catalog")),
    ("number-invalid", swap('"0.79"', '"0,79"')),
    ("number-invalid", swap('"0.707107"', '"0,707107"')),
    ("number-invalid", swap('"-1', '"−1', "navmesh")),
    ("node-rotation", swap('<quaternion x="0" y="0" z="0"', '<rotation x="0" y="0" z="0"')),
    ("name-near-miss", swap('"navMesh"', '"nav_mesh"')),
    ("name-near-miss", swap("enemy.goblin.10.001", "Enemy_Goblin_10_001")),
    ("body-near-miss", swap("scene-crate.001", "scene_Crate_001")),
    ("player-missing", swap('"player"', '"palyer"')),
    ("relic-missing", swap('"relic"', '"relci"')),
    ("navmesh-missing", swap('"navMesh"', '"navMseh"')),
    ("enemy-kind-unknown", swap("goblin", "gobiln")),
    ("body-unknown", swap("scene-wall", "scene-Wall")),
    ("navmesh-file-missing", swap('"yard.mesh"', '"../media/yard.mesh"')),
    ("file-case", swap("yard.mesh", "Yard.mesh")),
    ("file-case", swap("moonwell_stone", "Moonwell_stone", "script")),
    ("mesh-missing", swap(WALL, f"meshes\\{WALL}")),
    ("material-missing", in_mesh("moonwell/Wood", "Moonwell/wood")),
    ("material-missing", in_particle_script("material embers", "material Embers")),
    ("texture-missing", swap("moonwell_stone", "textures/moonwell_stone", "script")),
    ("particle-unknown", swap("embers", "Embers")),
    ("particle-part-unknown", in_particle_script("Point", "Piont")),
    ("song-missing", swap("moonwell.ogg", "music/moonwell.ogg", "info")),
    ("scene-missing", swap("yard", "yrad", "index")),
    ("backdrop-listed", swap("</levels>", '  <level id="credits"/>\n</levels>', "index")),
]
ADDED = [
    ("info-missing", delete("levels/yard_info.xml")),
    ("index-missing", delete("levels/levels.xml")),
    ("level-unlisted", write("levels/levels.xml", "<levels/>")),
    ("merge-union", write("levels/.gitattributes", "*.png binary\n/levels.xml merge=union\n")),
]


@pytest.mark.parametrize(("rule", "slip"), UNDONE, ids=[it[0] for it in UNDONE])
def test_a_mend_restores_the_very_bytes(level, rule, slip):
    good = contents(level.media)
    slip(level)
    assert rule in rules(level.scene)
    assert fix(level) and contents(level.media) == good


@pytest.mark.parametrize(("rule", "slip"), ADDED, ids=[it[0] for it in ADDED])
def test_what_the_menu_lacks_is_added(level, rule, slip):
    slip(level)
    assert rules(level.scene) == [rule]
    assert fix(level) and rules(level.media) == []


def test_explain_marks_the_rules_that_are_mended():
    marked = re.findall(r"^  (\S+) .*\[--fix\]$", stvalidate("explain").stdout, re.M)
    assert {it[0] for it in UNDONE + ADDED} == set(marked)
    assert "--fix writes the file." in stvalidate("explain", "info-missing").stdout
    assert "--fix" not in stvalidate("explain", "light-dark").stdout


GUESSES = [
    *[swap('x="6"', f'x="{it}"') for it in ("1,234", "-12,500", "1,2,3", "1.234,5", "6,", "1,5m")],
    add("scene-tall.1", "8 0 -15"),
    add("scene-crate2.1", "8 0 -15"),
    add("scene-grate.1", "8 0 -15", "grate.mesh"),
    add("Scene-crate.001", "8 0 -15"),
    add("scene-carte.001", "8 0 -15"),
    both(add("scene-carte.7", "8 0 -15"), add("scene-Crate.7", "6 0 -15")),
    both(drop("player"), add("Player", "-5 0.79 0"), add("player.001", "-4 0.79 0")),
    swap('"player"', '"layer"'),
    add("scene_crate_lid", "8 0 -15"),
    add("particle.smoke"),
    add("enemy_goblin_001"),
    add("Scene-crate.9", "-5 0 0"),
    swap("moonwell_crate", "moonwell_crat"),
    swap("moonwell_crate", "old/moonwell_crate"),
    both(write("meshes/Moonwell_crate.mesh", ""), swap("moonwell_crate", "MOONWELL_crate")),
    swap('<position x="6"', '<Scale x="2" y="2" z="2"/><position x="6"'),
    swap('<position x="6"', '<x:position x="6"'),
    swap('<quaternion x="0" y="0.707107" z="0" w', '<rotation axisX="0" axisY="1" axisZ="0" angle'),
    both(other_level("keep"), delete("levels/levels.xml")),
    both(write("levels/levels.xml", "<levels/>"), write("levels/yard_info.xml", "<basicInfo>")),
    lambda it: it.info.rename(it.info.with_name("Yard_info.xml")),
    listed("yrad"),
    particles(system("emitter Cone {}")),
]


@pytest.mark.parametrize("slip", GUESSES)
def test_a_guess_is_left(level, slip):
    slip(level)
    before, said = contents(level.media), stvalidate(level.scene).stdout
    assert "0 errors, 0 warnings" not in said and "--fix" not in said
    assert stvalidate("--fix", level.scene).stdout == said and contents(level.media) == before


STYLES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "quotes": lambda text: text.replace('="', " = '").replace('"', "'").encode(),
    "one line": lambda text: re.sub(r"\n *", "<!-- ñ <b> 🏰 -->", text.strip()).encode(),
    "one line in utf-16": lambda text: re.sub(r"\n *", "<!--🏰-->", text).encode("utf-16"),
    "tall tags": lambda text: text.replace('" ', '"\n\t').encode(),
}
MANY = both(
    swap("colourDiffuse", "colourdiffuse"),
    swap("light ", "Light "),
    swap("/light>", "/Light>"),
    swap('"0.', '"0,'),
    swap("scene-wall", "scene-wlal"),
    swap('"player"', '"Player"'),
    swap("_crystal", "_Crystal"),
    swap("radius", "Radius", "catalog"),
    swap(".ogg", ".OGG", "info"),
    swap('id="yard"', 'id="Yard"', "index"),
)


def restyled(level, style):
    return {it: style(it.read_text()) for it in level.scene.parent.iterdir()}


def put(files):
    for path, data in files.items():
        path.write_bytes(data)


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_file_stays_as_it_was_saved(level, style):
    good = restyled(level, style)
    MANY(level)
    slipped = restyled(level, style)
    put(slipped)
    patch = raw("--diff", "media", cwd=level.media.parent).stdout
    assert fix(level) and contents(level.scene.parent) == good
    put(slipped)
    subprocess.run(["git", "apply"], input=patch, cwd=level.media.parent, check=True)
    assert contents(level.scene.parent) == good


@pytest.mark.parametrize("tool", [("git", "apply"), ("patch", "-p1")], ids=["git", "patch"])
def test_mends_that_uncover_others_are_in_one_patch(level, tmp_path, tool):
    level.replace("meshFile", "meshfile")
    level.replace("moonwell_crate", "Moonwell_crate")
    level.replace("moonwell/Wood\n", "moonwell/wood\n", "mesh")
    level.info.unlink()
    level.index.write_text("<levels>\n</levels>")
    shown = raw("--diff", level.media, cwd=tmp_path)
    before = contents(level.media)
    assert stvalidate("--fix", level.media).stdout.endswith("\n0 errors, 0 warnings\n")
    after = contents(level.media)
    level.info.unlink()
    put(before)
    subprocess.run(tool, input=shown.stdout, cwd=tmp_path, check=True)
    assert shown.returncode == 1 and contents(level.media) == after != before


@pytest.mark.parametrize("folder", [".", "levels", "meshes"])
def test_a_file_is_one_file_however_its_path_is_spelt(level, folder):
    level.info.unlink()
    level.index.unlink()
    scene = os.path.relpath(level.scene, level.media / folder)
    assert rules("--fix", "--media", level.media, scene, cwd=level.media / folder) == []
    assert rules(level.media) == []


@pytest.mark.parametrize("seed", range(12))
def test_slips_of_the_keys_at_random_settle_in_one_run(level, seed):
    chance = random.Random(seed)
    for path in (level.scene, level.catalog, level.info, level.index):
        head, end, text = path.read_text().rpartition("?>")
        for word in chance.sample(sorted(set(re.findall("[A-Za-z]{4,}", text))), 2):
            slip = chance.choice([word.upper(), word.title(), word[:-1], word + word[-1]])
            text = re.sub(rf"\b{word}\b", slip, text)
        path.write_bytes(chance.choice(list(STYLES.values()))(head + end + text))
    left = rules("--fix", level.media)
    after = contents(level.media)
    assert not {"xml-syntax", "name-duplicate"} & set(left)
    assert rules("--fix", level.media) == left and contents(level.media) == after


def test_many_levels_are_listed_in_the_order_of_their_names(level):
    for name in "cab":
        other_level(name)(level)
    edited = with_json_edits(contents(level.media), level.media, ".")
    stvalidate("--fix", level.media)
    assert re.findall('id="(.*)"', level.index.read_text()) == ["yard", "a", "b", "c"]
    assert contents(level.media) == edited


def test_a_renamed_entity_takes_its_metadata_along(level):
    def named(name, role, kind):
        data = f'<property name="role" data="{role}"/><property name="kind" data="{kind}"/>'
        return node(name, "5 0 5", content=f'<entity name="{name}"/><userData>{data}</userData>')

    good = level.scene.read_text()
    level.add(named("enemy.gobiln.5", "enemy", "gobiln"), named("Enemy.golem.7", "prop", "golem"))
    assert fix(level)
    added = named("enemy.goblin.5", "enemy", "goblin") + named("enemy.golem.7", "enemy", "golem")
    assert level.scene.read_text() == good.replace("  </nodes>", added + "  </nodes>")


def test_names_stay_text(level):
    (level.media / "meshes/it's <a> & b.mesh").write_bytes(level.mesh.read_bytes())
    entity = "<entity name='scene-{}.R&amp;D' meshFile='{}&apos;s &lt;a&gt; &amp; b.mesh'/>"
    level.add(node("a", "8 0 -15", content=entity.format("carte", "IT")))
    assert fix(level) and entity.format("crate", "it") in level.scene.read_text()


def test_the_report_counts_what_can_be_mended_and_what_was(level):
    level.add(*(node(f"Scene-crate.{i}", f"{i} 0 -15") for i in range(5)), node("enemy.orc.5"))
    said = stvalidate("--max-findings", "2", level.scene).stdout
    assert "\n5 can be mended with --fix\n" in said and said.count("--fix mends this") == 2
    done = stvalidate("--fix", "--max-findings", "2", level.scene)
    assert done.returncode == 1 and "enemy-kind-unknown" in done.stdout
    assert done.stdout.endswith("mended 5 places [body-near-miss]\n1 error, 0 warnings\n")
    level.replace("0.79", "0,79")
    report = json.loads(stvalidate("--fix", "--format", "json", level.scene).stdout)
    jsonschema.validate(report, SCHEMA)
    assert [(it["rule"], it["count"]) for it in report["mended"]] == [("number-invalid", 1)]


def test_what_is_ignored_is_not_mended(level):
    level.add(node("enemy.gobiln.5"), node("enemy.gobiln.6"), node("vase", "0,5 0 -15"))
    level.configure({"ignore": [{"nodes": ["*.5"]}]})
    assert rules("--fix", "--ignore", "number-invalid", level.scene) == []
    assert all(it in level.scene.read_text() for it in ("gobiln.5", "goblin.6", "0,5"))


@pytest.mark.skipif(IS_WINDOWS, reason="it has no such links or permissions")
def test_links_and_permissions_stay(level, tmp_path):
    good, alias = level.scene.read_bytes(), level.scene.with_name("copy_scene.xml")
    level.replace('"player"', '"Player"')
    real = level.scene.rename(tmp_path / "real.xml")
    real.chmod(0o640)
    level.scene.symlink_to(real)
    alias.symlink_to(real)
    assert stvalidate("--diff", level.media, cwd=tmp_path).stdout.count("+++ b/real.xml\n") == 1
    assert stvalidate("--fix", level.media).returncode == 0
    assert level.scene.is_symlink() and alias.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (good, 0o640)


@pytest.mark.skipif(IS_WINDOWS, reason="its lock is of another kind")
def test_a_fix_reads_only_once_it_has_the_media_folder(level):
    good, folder = level.scene.read_bytes(), take_lock(level.media)
    with subprocess.Popen([STVALIDATE, "--fix", level.scene], stdout=subprocess.DEVNULL) as run:
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(0.3)
            level.replace("0.79", "0,79")
        finally:
            os.close(folder)
    assert run.returncode == 0 and level.scene.read_bytes() == good


def test_a_scene_for_ogre_is_mended_too(level):
    scene, entity = level.media / "a.scene", '<entity name="a" meshFile="moonwell_crate.mesh"/>'
    content = f'<position x="0.5" y="0" z="0"/>{entity}<particleSystem name="b" template="embers"/>'
    good = f'<scene formatVersion="1.1"><nodes><node name="a">{content}</node></nodes></scene>'
    scene.write_text(good.replace("0.5", "0,5").replace("moon", "Moon").replace("emb", "Emb"))
    assert rules("--fix", "--dialect", "ogre", scene) == [] and scene.read_text() == good


def test_standard_input_is_mended_to_standard_output(level):
    good = level.scene.read_text()
    level.replace("radius", "Radius", "catalog")
    before = contents(level.media)
    done = stvalidate(
        "--fix", "--media", level.media, "-", input=good.replace("0.79", "0,79").encode()
    )
    assert (done.stdout, done.returncode) == (good, 1) and "mended 1 place" in done.stderr
    assert contents(level.media) == before


def test_the_index_of_git_can_be_shown_but_not_fixed(level):
    repository, good = Repository(level.media.parent), level.scene.read_bytes()
    level.replace("0.79", "0,79")
    repository.git("init")
    repository.git("add", ".")
    refused = stvalidate("--fix", "--staged", cwd=repository.top, env=GIT)
    assert refused.returncode == 2 and "git add" in refused.stderr
    assert stvalidate("--diff", "--format", "json", level.scene).returncode == 2
    patch = stvalidate("--diff", "--staged", cwd=level.media, env=GIT).stdout
    subprocess.run(
        ["git", "apply", "--index"], input=patch.encode(), cwd=repository.top, check=True
    )
    assert level.scene.read_bytes() == good
    assert stvalidate("--staged", cwd=repository.top, env=GIT).returncode == 0


def test_a_hundred_thousand_mends_take_linear_time(level):
    def seconds_for(count):
        nodes = (node(f"enemy.gobiln.{i % 9}.{i:03}0", "0,5 0,25 1,5") for i in range(count // 4))
        level.scene.write_text(good.replace("  </nodes>", "".join(nodes) + "  </nodes>"))
        mended = re.sub(r"(\d),", r"\1.", level.scene.read_text().replace("gobiln", "goblin"))
        before = os.times().children_user + os.times().children_system
        stvalidate("--fix", level.scene)
        spent = os.times().children_user + os.times().children_system - before
        assert level.scene.read_text() == mended
        return spent

    good = level.scene.read_text()
    assert seconds_for(100_000) < 30 * max(seconds_for(10_000), 0.05)
