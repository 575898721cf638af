"""A public C name has one meaning, so that a search finds it and any two headers can meet."""

import re
from collections import defaultdict
from functools import cache

from support.paths import ROOT

FOLDERS = [ROOT / "validator", ROOT / "blender_addon/native"]
# Only one of these is built, and each defines the same functions.
SYSTEMS = re.compile(r"^validator/os/(linux|macos|posix|windows)/.*")
# Other libraries' switches, and the notation of the records, which all.def undefines.
NOT_OURS = {"Py_LIMITED_API", "CGLM_ALL_UNALIGNED", "WIN32_LEAN_AND_MEAN"}
NOTATION = ROOT / "blender_addon/native/records/all.def"
NOT_CODE = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S)
DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|[^\n])*", re.M)
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)|ST_PRINTF\([^)]*\)")
DEFINITIONS = [
    r"\b(?:struct|union|enum)\s+(\w+)\s*@",
    r"\btypedef\s+(?!(?:struct|union)\s+(?P<tag>\w+)\s+(?P=tag);)[^;]*?\b(\w+)\s*(?:\[[^;]*\])?;",
    r"\btypedef\s[^;(@]*\(\*(\w+)\)\s*\(",
    r"\btypedef\s[^;(@]*?\b(?!ST_LIST)(\w+)\((?!\*)",
    r"\b(\w+)\((?:[^;@()]|\((?:[^()]|\([^()]*\))*\))*\)\s*@",
    r"\b(\w+)(?:\[[^;=]*\])?\s*=",
]


def defined_in(source):
    """The macros, types, enum values, functions and variables that C source defines."""
    code = NOT_CODE.sub(" ", source)
    names = set(re.findall(r"^[ \t]*#\s*define\s+(\w+)", code, re.M))
    names -= set(re.findall(r"^[ \t]*#\s*undef\s+(\w+)", code, re.M))
    outside, depth = "", 0  # with an @ for each pair of braces
    for part in re.split(r"([{}])", ATTRIBUTE.sub("", DIRECTIVE.sub("", code))):
        if depth == 1 and re.search(r"\benum(\s+\w+)?\s*@$", outside[-80:]):
            names.update(re.findall(r"(?:^|,)\s*(\w+)\s*(?=[,=]|$)", re.sub(r"\(.*?\)", "", part)))
        if not depth:
            outside += "@" if part == "{" else part
        depth += (part == "{") - (part == "}")
    for pattern in DEFINITIONS:
        names.update(found.groups()[-1] for found in re.finditer(pattern, outside))
    return names


def generated_by(table):
    """The names that records.h and rules/table.h make of the rows of a .def file."""
    rows = re.findall(r"^\s*(CHOICE|WORD|RECORD|COMMAND|RULE)\((\w+)", table, re.M)
    forms = {"COMMAND": ["st_{}_call"], "RULE": ["ST_{}"]}
    return {form.format(name) for macro, name in rows for form in forms.get(macro, ["{}"])}


@cache
def definitions():
    """For each name, the files that define it."""
    files = defaultdict(set)
    for path in sorted(path for folder in FOLDERS for path in folder.rglob("*")):
        if path.suffix in (".c", ".cpp", ".h", ".def"):
            scan = generated_by if path.suffix == ".def" else defined_in
            for name in scan(path.read_text()):
                files[name].add(path.relative_to(ROOT).as_posix())
    return files


def is_prefixed(name):
    return name.startswith(("st_", "ST_", "siontower_", "SIONTOWER_"))


def test_every_kind_of_definition_is_found():
    source = """
        #define MACRO(x) { x }
        typedef struct declared declared;
        typedef struct tag { int field; struct { int inner; } in; } type;
        typedef ST_LIST(type) list;
        typedef void (*pointer)(int parameter);
        typedef const char *callback(void *context);
        enum { FIRST = MACRO(1), SECOND, /* COMMENT, */ THIRD };
        extern const int only_declared[];
        const char *const variable[] = {"{", NULL};
        int prototype(void (*work)(void *), int count) __attribute__((pure));
        static inline int function(void (*work)(void *)) { int local = call(1); return local; }
    """
    wanted = "MACRO tag type list pointer callback FIRST SECOND THIRD variable function"
    assert defined_in(source) == set(wanted.split())
    for name in ("st_span", "st_snapshot", "st_export_call", "ST_MESH_INVALID", "ST_OBJECT_MESH"):
        assert len(definitions()[name]) == 1, name


def test_no_public_name_is_defined_twice():
    twice = {
        name: files
        for name, files in definitions().items()
        if is_prefixed(name) and len({SYSTEMS.sub("", it) for it in files}) > 1
    }
    assert twice == {}


def test_all_that_a_header_defines_has_the_prefix():
    allowed = NOT_OURS | set(re.findall(r"#undef (\w+)", NOTATION.read_text()))
    bare = {
        name: files
        for name, files in definitions().items()
        if not is_prefixed(name) and name not in allowed and any(it.endswith(".h") for it in files)
    }
    assert bare == {}
