"""Every message that Blender can show has its Spanish, which takes the same arguments."""

import ast
import json
import re
from string import Formatter

from support.paths import ROOT

C_WORDS = json.loads((ROOT / "blender_addon/native/commands/es.json").read_text())
PYTHON_WORDS = json.loads((ROOT / "blender_addon/sion_tower/locale/es.json").read_text())

# The command line is in English, and so are the files that we write and a programmer's mistakes.
ENGLISH = re.compile(
    r"validator/(cli|git|python|api|include)/|report/(?!playtest\.c)|native/(module|bridge)/|_write\.c|/main\.c"
)
STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"//.*|'(?:\\.|[^'\\])+'|#include.*|((?:{STRING}\s*|ST_[A-Z_]+\s+(?=\"))+(?:ST_[A-Z_]+)?)"
)
# These translate their own format, which is the argument at this place.
SPEAKERS = {
    "st_words": 0,
    "ST_WORDS": 0,
    "st_fail": 0,
    "st_import_warn": 1,
    "st_help": 2,
    "st_add_note": 2,
    "st_skeleton_refuse": 2,
    "st_flag": 3,
    "st_document_refuse": 4,
    "st_xml_flag": 4,
}
PROSE = re.compile(
    r"\b(the|is|are|not|no|has|have|it|its|cannot|was|so|and|or) | (the|is|of|to) ", re.I
)
CONVERSION = re.compile(r"%[-0-9.*]*z?[a-zA-Z%]|\f")


def sources():
    found = [*ROOT.glob("validator/**/*.[ch]"), *ROOT.glob("blender_addon/native/**/*.[ch]")]
    return [it for it in sorted(found) if not ENGLISH.search(it.as_posix())]


def enclosing_call(code, end):
    """The function's name, and which of its arguments is at `end`."""
    depth = commas = 0
    for at in range(end - 1, -1, -1):
        depth += (code[at] in ")}") - (code[at] in "({")
        commas += code[at] == "," and depth == 0
        if depth < 0:
            return re.search(r"(\w*)$", code[max(at - 40, 0) : at])[1], commas
        if code[at] == ";" and depth == 0:
            break
    return "", 0


def c_literals():
    """Each one's file, span, text, and whether it is translated."""
    texts = {it: it.read_text() for it in sources()}
    macros = dict(
        re.findall(rf"#define (ST_\w+) (?:ST_WORDS\()?({STRING})", "".join(texts.values()))
    )
    for path, text in texts.items():
        code = TOKEN.sub(lambda it: " " * len(it[0]), text)
        for found in (it for it in TOKEN.finditer(text) if it[1]):
            parts = re.findall(rf"{STRING}|\w+", found[1])
            value = "".join(
                ast.literal_eval(macros.get(it, '""') if it[0] == "S" else it) for it in parts
            )
            call, place = enclosing_call(code, found.start())
            if call != "static_assert":
                yield path, found.span(), value, SPEAKERS.get(call) == place


def c_messages():
    table = (ROOT / "validator/rules/table.def").read_text()
    advice = re.findall(rf"({STRING}),\s*({STRING})\)", table)
    spoken = {value for _, _, value, is_translated in c_literals() if is_translated}
    spoken |= {ast.literal_eval(it) for pair in advice for it in pair}
    spoken |= {"and", "or"}  # which st_strings_join translates
    return {it for it in spoken if re.search("[a-z]{2}", CONVERSION.sub("", it))}


def python_messages():
    """What is translated by name, and the texts that Blender translates by itself."""
    for path in ROOT.glob("blender_addon/sion_tower/**/*.py"):
        for call in (
            it for it in ast.walk(ast.parse(path.read_text())) if isinstance(it, ast.Call)
        ):
            named = {it.arg: it.value for it in call.keywords}
            given = call.args[:1] if ast.unparse(call.func) == "translate" else []
            given += [named["text"]] if "text" in named and "translate" not in named else []
            for text in given:
                choices = (text.body, text.orelse) if isinstance(text, ast.IfExp) else (text,)
                yield from (it.value for it in choices if isinstance(it, ast.Constant) and it.value)


def test_the_c_codes_messages_are_those_of_its_catalog():
    assert c_messages() ^ C_WORDS.keys() == set()


def test_no_sentence_of_the_c_code_is_left_out():
    # The playtest's table is the command line's, and two texts go into files.
    kept_english = re.compile(
        r"The player (does|stands|keeps)|Times are|Waves that|  and %zu|Defend the|Exported from|Git keeps|end of|^(%zu| ?%s)? ?(of|to) (%s)?$"
    )
    left = [
        (path.name, value)
        for path, _, value, is_translated in c_literals()
        if not is_translated and PROSE.search(value) and not kept_english.search(value)
    ]
    assert left == []


def test_a_translated_format_takes_the_same_arguments():
    for english, spanish in C_WORDS.items():
        assert CONVERSION.findall(english) == CONVERSION.findall(spanish), english
    for english, spanish in PYTHON_WORDS.items():
        fields = [{it[1] for it in Formatter().parse(text)} - {None} for text in (english, spanish)]
        assert fields[0] == fields[1], english


def test_the_python_codes_messages_are_in_its_catalog():
    assert set(python_messages()) - PYTHON_WORDS.keys() == set()
