"""Files as people save them, and files that are no levels at all."""

import os
import random
import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from support.level import findings, node, rules, stvalidate
from support.needs import need, needs_posix
from support.paths import ROOT
from support.ports import IS_EMULATED

SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "utf-16, declared as utf-8": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-8, declared as utf-16": lambda text: text.replace("UTF-8", "UTF-16").encode(),
    "single quotes": lambda text: text.replace('"', "'").encode(),
    "doctype": lambda text: text.replace(
        "?>", '?><!DOCTYPE scene SYSTEM "no.dtd"><!-- hi -->'
    ).encode(),
}


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


# A sanitizer, an emulator or macOS reserves far more address space than it uses.
CAN_CAP = sys.platform == "linux" and "ASAN_OPTIONS" not in os.environ and not IS_EMULATED
MEMORY_CAP = {"preexec_fn": cap_memory} if CAN_CAP else {}


@pytest.mark.parametrize("saving", SAVINGS)
def test_any_way_of_saving_gives_the_same_report(level, saving):
    level.add(node("scene-baño.1"), node("enemy.golem.002"))
    clean = findings(level.scene), stvalidate(level.scene).stdout
    for file in (level.scene, level.info, level.catalog, level.index, level.navmesh):
        file.write_bytes(SAVINGS[saving](file.read_text()))
    assert len(clean[0]) == 2 and findings(level.scene) == clean[0]
    assert stvalidate(level.scene).stdout.replace("'", '"') == clean[1].replace("'", '"')


def test_a_decimal_comma_locale_changes_nothing(level, comma_locale):
    level.add(node("enemy.golem.5", "0.25 1.5e0 30.5"))
    (found,) = findings("--ignore=spawn-stalls", level.scene, env=comma_locale)
    assert "(0.25, 1.5, 30.5)" in found["message"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b" \n", "empty"),
        (lambda data: data[:700], "cut off"),
        (lambda data: data[: data.index(b"</nodes>")], "cut off"),
        (lambda data: b"Dear diary", "not an XML file"),
        (lambda data: b"\x89PNG" + random.Random(1).randbytes(50000), "not an XML file"),
        (lambda data: data.replace(b"Lamp", b"L\xe1mpara"), "UTF-8"),
        (
            lambda data: data.replace(b"UTF-8", b"ISO-8859-1").replace(b"Lamp", b"L\xe1mpara"),
            "UTF-8",
        ),
        (lambda data: data.replace(b'"Lamp"', "“Lamp”".encode()), "curly quotes"),
        (lambda data: b"<scene>" + b"<a>" * 1_000_000, "nesting"),
        (
            lambda data: b"<scene " + b" ".join(b'a%d=""' % i for i in range(500_000)) + b"/>",
            "one tag",
        ),
        (
            lambda data: b"<scene>" + b"".join(b"<a%d/>" % i for i in range(500_000)),
            "different tags",
        ),
    ],
)
def test_a_broken_file_gets_one_message(level, change, words):
    level.scene.write_bytes(change(level.scene.read_bytes()))
    (found,) = findings(level.scene, **MEMORY_CAP)
    assert words in found["message"]


def test_a_huge_file_is_refused_unread(level):
    os.truncate(level.scene, 3 << 30)
    assert "512 MB" in stvalidate(level.scene, **MEMORY_CAP).stdout


LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))


@pytest.mark.parametrize(
    ("doctype", "expected"),
    [
        (f'[<!ENTITY e0 "ha">{LAUGHS}<!ENTITY name "&e12;">]', ["xml-syntax"]),
        ('[<!ENTITY name SYSTEM "{pipe}">]', ["xml-syntax"]),
        ('[<!ENTITY % outside SYSTEM "{pipe}"> %outside;]', ["xml-syntax"]),
        ('SYSTEM "{pipe}"', ["xml-syntax"]),
    ],
)
@needs_posix
def test_entities_expand_nothing_and_open_nothing(level, tmp_path, doctype, expected):
    os.mkfifo(tmp_path / "pipe")  # opening it would hang
    level.replace("<scene ", f"<!DOCTYPE scene {doctype.format(pipe=tmp_path / 'pipe')}><scene ")
    level.replace("<nodes>", "<nodes>&name;")
    assert rules(level.scene, **MEMORY_CAP) == expected


def test_a_doctype_cannot_supply_what_the_game_would_lack(level):
    level.replace("<scene ", '<!DOCTYPE scene [<!ATTLIST position y CDATA "0.79">]><scene ')
    level.replace(' y="0.79"', "")
    assert rules(level.scene) == ["dtd-missing"]


def test_places_are_right_past_line_65535(level):
    level.add(*(node(f"vase{i}") for i in range(12000)), node("scene-carte"))
    level.replace('<entity name="scene-carte"', '<!-- ñ --><entity\n name="scene-carte"')
    line = level.scene.read_text().split("<!-- ñ")[0].count("\n") + 1
    (found,) = findings(level.scene)
    assert line > 72000 and (found["line"], found["column"]) == (line, 17)


def test_columns_are_right_on_one_long_line(level):
    level.add(*(node(f"niño{i}") for i in range(200)), node("scene-carte"))
    text = re.sub(r"\n *", "", level.scene.read_text())
    level.scene.write_text(text)
    (found,) = findings(level.scene)
    assert (found["line"], found["column"]) == (1, text.index('<entity name="scene-carte') + 1)
    assert (
        max(map(len, stvalidate(level.scene.name, cwd=level.scene.parent).stdout.splitlines()))
        < 170
    )


def mutate(root, chance):
    elements = list(root.iter())
    parent = chance.choice([it for it in elements if len(it)])
    child, other = chance.choice(parent), chance.choice(elements)
    key = chance.choice([*child.attrib, "id"])
    steps = [
        lambda: parent.remove(child),
        lambda: parent.append(ET.fromstring(ET.tostring(child))),
        lambda: parent.insert(0, ET.fromstring(ET.tostring(other))),
        lambda: (parent.remove(child), parent.insert(0, child)),
        lambda: setattr(
            child, "tag", chance.choice([child.tag.upper(), other.tag, "extra", "rotation"])
        ),
        lambda: setattr(child, "text", chance.choice([" ", "words"])),
        lambda: child.attrib.pop(key, None),
        lambda: child.set(
            chance.choice([key, key.upper(), "type", "xml:lang"]),
            chance.choice(["1", "point", "obb"]),
        ),
    ]
    chance.choice(steps)()


@pytest.mark.parametrize(
    ("file", "dtd"),
    [("scene", "scene"), ("info", "info"), ("catalog", "bodyCatalog"), ("index", "levels")],
)
def test_the_dtd_verdict_is_xmllints(level, tmp_path, file, dtd):
    need("xmllint")
    chance, original = random.Random(dtd), getattr(level, file)
    paths = [
        tmp_path / f"mutants/{i}/{original.name}" for i in range(500 if file == "scene" else 100)
    ]
    for path in paths:
        root = ET.parse(original).getroot()
        for _ in range(chance.randint(1, 2)):
            if len(root):
                mutate(root, chance)
        path.parent.mkdir(parents=True)
        path.write_bytes(ET.tostring(root))
    said = subprocess.run(
        ["xmllint", "--noout", "--dtdvalid", ROOT / f"schemas/{dtd}.dtd", *paths],
        capture_output=True,
        text=True,
    )
    theirs = set(re.findall(r"^Document (\S+) does not validate", said.stderr, re.M))
    ours = {
        it["file"]
        for first in range(0, len(paths), 100)  # Windows limits the length of a command
        for it in findings(*paths[first : first + 100])
        if re.match("dtd-|node-(nested|rotation)|scene-dialect", it["rule"])
    }
    assert ours == theirs and 0.1 < len(theirs) / len(paths) < 0.9
