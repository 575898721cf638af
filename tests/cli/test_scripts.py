"""What a material gets by inheritance, variables, aliases and frames is checked like its own."""

import time

import pytest
from support.level import findings, rules, stvalidate


def units(*lines):
    return (
        "technique\n{\npass\n{\n"
        + "".join(f"texture_unit\n{{\n{it}\n}}\n" for it in lines)
        + "}\n}\n"
    )


def write(level, **scripts):
    for name, text in scripts.items():
        (level.media / f"materials/{name}.material").write_text(text)
    return level.media / "materials/a.material"


def missing(path, *options):
    found = findings(*options, path)
    assert {it["rule"] for it in found} <= {"texture-missing"}
    return sorted(it["message"].split('"')[1] for it in found)


BASE = "abstract material base\n{\n" + units("texture base.png") + "}\n"
OPEN = "abstract material base\n{\n" + units("texture $map") + "}\n"
NAMED = "abstract material base { technique { pass { texture_unit one { texture base.png } } } }\n"
FACES = [f"sky_{it}.png" for it in ("bk", "dn", "fr", "lf", "rt", "up")]
TEXTURES = {
    "inherited by two": (BASE + "material a : base { }\nmaterial b : base { }", ["base.png"]),
    "never inherited": (BASE, []),
    "overridden": (BASE + "material a : base\n{\n" + units("texture own.png") + "}", ["own.png"]),
    "base comes later": ("material a : base { }\n" + BASE, ["base.png"]),
    "each other's base": (
        "material a : b { }\nmaterial b : a\n{\n" + units("texture b.png") + "}",
        ["b.png"],
    ),
    "another name": (
        NAMED + "material a : base { technique { pass { texture_unit two { texture own.png } } } }",
        ["base.png", "own.png"],
    ),
    "variable": (OPEN + 'material a : base { set $map "set.png" }', ["set.png"]),
    "global": (
        "set $map first.png\nset $map last.png\n" + OPEN + "material a : base { }",
        ["first.png"],
    ),
    "variable not set": (OPEN + "material a : base { }", []),
    "alias by name": (NAMED + "material a : base { set_texture_alias one own.png }", ["own.png"]),
    "frames": (
        "material a\n{\n" + units("anim_texture f.png 2 1", "anim_texture x.png y.png 1") + "}",
        ["f_0.png", "f_1.png", "x.png", "y.png"],
    ),
    "faces": ("material a\n{\n" + units("cubic_texture sky.png separateUV") + "}", FACES),
    "whole cube": (
        "material a\n{\n" + units("cubic_texture sky.dds combinedUVW") + "}",
        ["sky.dds"],
    ),
    "shadow map": ("material a\n{\n" + units("texture x.png\ncontent_type shadow") + "}", []),
}


@pytest.mark.parametrize("name", TEXTURES)
def test_the_textures_that_ogre_would_load_are_checked(level, name):
    assert missing(write(level, a=TEXTURES[name][0])) == TEXTURES[name][1]


def test_only_the_game_s_ogre_lets_a_named_unit_override_an_unnamed_one(level):
    own = "material a : base { technique { pass { texture_unit one { texture own.png } } } }"
    path = write(level, a=BASE + own)
    assert missing(path) == ["own.png"]
    assert missing(path, "--dialect", "ogre") == ["base.png", "own.png"]


def test_a_base_comes_through_imports_and_is_flagged_where_it_is_written(level):
    path = write(
        level,
        a='import * from "b.material"\nmaterial a : base { }',
        b='import base from "c.material"',
        c=BASE,
    )
    (found,) = findings(path)
    assert found["file"].endswith("c.material") and found["line"] == 9


@pytest.mark.parametrize(
    ("scripts", "rule", "words"),
    [
        ({"a": "material a : base { }", "b": BASE}, "script-syntax", "neither defines nor imports"),
        (
            {"a": 'import other from "b.material"\nmaterial a : base { }', "b": BASE},
            "script-syntax",
            '"base"',
        ),
        (
            {"a": 'import * from "b.material"\nmaterial a : base { }'},
            "script-invalid",
            '"b.material"',
        ),
        (
            {"a": 'import * from "b.material"', "b": 'import * from "a.material"'},
            "script-invalid",
            "itself",
        ),
    ],
)
def test_a_base_or_an_import_that_ogre_cannot_follow_is_named(level, scripts, rule, words):
    found = findings(write(level, **scripts))
    assert found and all(it["rule"] == rule and words in it["message"] for it in found)


def chain(link, count):
    return "".join(link.format(it + 1, it) + "\n" for it in range(count))


HOSTILE = {
    "blocks double": "pass p0 { }\n"
    + chain("pass p{0} {{ x a : p{1} {{ }}\nx b : p{1} {{ }} }}", 90),
    "properties double": "pass p0 { a b }\n" + chain("pass p{0} : p{1} p{1} {{ }}", 90),
    "variables double": "set $v0 a\n"
    + chain('set $v{0} "$v{1} $v{1}"', 90)
    + "material a { b $v90 }",
    "a variable holds itself": 'set $v "$v"\nmaterial a { b $v }',
    "ever deeper": "pass p0 { }\n" + chain("pass p{0} {{ x : p{1} {{ }} }}", 300),
    "braces": "a {\n" * 100_000,
    "frames": "material a\n{\n" + units("anim_texture f.png 4000000000 1") + "}",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_script_that_grows_without_end_is_refused_at_once(level, name):
    path, start = write(level, a=HOSTILE[name]), time.monotonic()
    found = findings(path)
    assert len(found) == 1 and "limit" in found[0]["message"]
    assert time.monotonic() - start < 10


def test_a_long_chain_of_heirs_is_read(level):
    script = BASE + "material m0 : base { }\n" + chain("material m{0} : m{1} {{ }}", 20_000)
    assert missing(write(level, a=script)) == ["base.png"]


def test_fix_mends_a_name_in_a_variable_or_an_alias(level):
    heirs = 'material a : base { set $map "Moonwell_light.png" }\n'
    heirs += (
        "material b { set_texture_alias one MOONWELL_light.png\n" + units("texture_alias one") + "}"
    )
    path = write(level, a=OPEN + heirs)
    stvalidate("--fix", path)
    assert path.read_text().count("moonwell_light.png") == 2 and rules(path) == []


def test_the_frames_of_a_material_are_not_unused(level):
    picture = (level.media / "textures/moonwell_light.png").read_bytes()
    for number in range(3):
        (level.media / f"textures/flame_{number}.png").write_bytes(picture)
    base = "abstract material base\n{\n" + units("anim_texture $map 2 1") + "}\n"
    write(level, a='import * from "b.material"\nmaterial a : base { set $map flame.png }', b=base)
    listed = stvalidate("unused", "--media", level.media).stdout
    assert [f"flame_{it}.png" in listed for it in range(3)] == [False, False, True]


def test_today_s_ogre_takes_a_cube_from_whichever_files_are_there(level):
    (level.media / "textures/sky_fr.dds").write_bytes(b"DDS ")
    path = write(level, a="material a\n{\n" + units("texture sky.dds cubic") + "}")
    assert missing(path) == ["sky.dds"]
    assert len(missing(path, "--dialect", "ogre")) == 5
