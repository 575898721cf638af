"""Two people's histories meet in real git, with and without the merge driver."""

import json
import random
import re
import shutil

import pytest
from support.git import Repository
from support.level import node, rules, stvalidate
from support.ports import IS_EMULATED

UNION = (
    "# Git keeps both people's new levels and bodies in a merge.\n"
    "/levels.xml merge=union\n/bodyCatalog.xml merge=union\n"
)
CONFLICT = object()
pytestmark = pytest.mark.skipif(IS_EMULATED, reason="git cannot run another system's driver")


def do(level, *arguments):
    done = stvalidate(*arguments, cwd=level.media)
    assert done.returncode == 0, done.stderr


def menu(level):
    return re.findall('<level id="(.*?)"', level.index.read_text())


def bodies(level):
    return re.findall('<body name="(.*?)"(.*?)</body>', level.catalog.read_text(), re.S)


def add_level(level, name, place):
    for path in (level.scene, level.info):
        shutil.copy(path, path.with_name(path.name.replace("yard", name)))
    do(level, "level", "move", name, str(place))


def fit(level, name, shape="box"):
    do(level, "bodies", "--replace", "--name", name, "--shape", shape, level.mesh)


def cut(path, pattern):
    path.write_text(re.sub(rf" *{pattern}[^\n]*\n", "", path.read_text(), count=1))


def start(level, has_driver):
    for place, name in enumerate("abcde", 2):
        add_level(level, name, place)
        fit(level, f"{name}1")
    repository = Repository(level.media.parent)
    repository.git("init", "-b", "main")
    save(repository)
    if has_driver:
        assert repository.install().returncode == 0
    return repository


def save(repository):
    repository.git("add", "--all")
    assert repository.commit("--no-verify") is None


def merges(repository, ours, theirs):
    for branch, work in (("theirs", theirs), ("ours", ours)):
        repository.git("checkout", "-f", "-B", branch, "main")
        work()
        save(repository)
    return not repository.run("git", "merge", "--no-verify", "theirs", check=False).returncode


def edit_at_random(level, chance):
    ids, types = menu(level), [name for name, _ in bodies(level) if name[-1].isdigit()]
    one, new = chance.choice([it for it in ids if it != "yard"]), chance.choice("xy")
    is_free = not level.scene.with_name(f"{new}_scene.xml").exists()
    action = chance.randrange(10)
    if action == 0 and is_free:
        add_level(level, new, chance.randint(1, len(ids) + 1))
    elif action == 1 and is_free:
        do(level, "level", "rename", one, new)
    elif action == 2:
        do(level, "level", "remove", one)
    elif action == 3:
        cut(level.index, f'<level id="{one}"')
    elif action in (4, 5):
        do(level, "level", "move", one, str(chance.randint(1, len(ids))))
    elif action == 6:
        cut(level.catalog, f'<body name="{chance.choice(types)}"')
    elif action == 7:
        level.add(node(f"vase{chance.randrange(999)}"))
    else:
        fit(level, chance.choice([*types, "b2", "b2", "z2"]), chance.choice(["box", "sphere"]))


def three_way(base, ours, theirs):
    return theirs if ours == base else ours if theirs in (base, ours) else CONFLICT


def facts(level):
    """Each body, each level, and for each two levels which comes first."""
    ids, types = menu(level), bodies(level)
    assert len(ids) == len(set(ids)) and len(types) == len(dict(types))
    pairs = {(a, b): ids.index(a) < ids.index(b) for a in ids for b in ids if a < b}
    return dict(types) | dict.fromkeys(ids, True), pairs


@pytest.mark.parametrize("has_driver", [False, True])
def test_a_clean_merge_is_the_merge_by_element(level, has_driver):
    repository, clean = start(level, has_driver), 0
    base = facts(level)
    for seed in range(30):
        chance, sides = random.Random(seed), []

        def work(chance=chance, sides=sides):
            for _ in range(chance.randint(1, 3)):
                edit_at_random(level, chance)
            sides.append(facts(level))

        if not merges(repository, work, work):
            continue
        clean += 1
        entries, pairs = facts(level)
        versions = [base, *sides]
        for key in set(entries).union(*(it for it, _ in versions)):
            assert entries.get(key) == three_way(*(it.get(key) for it, _ in versions)), seed
        for key, is_first in pairs.items():
            if all(key in it for _, it in versions):
                assert is_first == three_way(*(it[key] for _, it in versions)), seed
    assert clean >= 8


@pytest.mark.parametrize("has_driver", [False, True])
def test_git_stops_where_the_sides_disagree(level, has_driver):
    def move(name, place):
        return lambda: do(level, "level", "move", name, place)

    def rename(old, new):
        return lambda: do(level, "level", "rename", old, new)

    repository = start(level, has_driver)
    for ours, theirs in (
        (rename("b", "x"), lambda: cut(level.index, '<level id="b"')),
        (rename("c", "y"), rename("b", "x")),
        (lambda: add_level(level, "y", 4), rename("b", "x")),
        (move("b", "1"), move("b", "6")),
        (move("b", "6"), lambda: cut(level.index, '<level id="b"')),
        (lambda: add_level(level, "x", 1), lambda: add_level(level, "x", 7)),
        (lambda: fit(level, "b2"), lambda: (fit(level, "a2"), fit(level, "b2", "sphere"))),
    ):
        assert not merges(repository, ours, theirs)
        assert "\n<<<<<<< " in level.index.read_text() + level.catalog.read_text()
    assert merges(repository, lambda: fit(level, "a2"), lambda: fit(level, "d2"))
    assert merges(repository, rename("b", "x"), rename("d", "y"))
    assert menu(level) == ["yard", *"axcye"]


def test_the_hook_refuses_what_hand_edits_leave_twice(level):
    repository = start(level, has_driver=False)
    level.replace("</levels>", '<level id="a"/></levels>', "index")
    level.replace('"ball"', '"crate"', "catalog")
    repository.install()
    said = repository.commit("--all")
    assert "[level-duplicate]" in said and "[body-conflict]" in said


def test_the_driver_keeps_bytes_and_gives_way_to_git(level):
    def work(name):
        entry = f"  <!-- {name} -->\r\n  <level id='{name}' /> <!-- new -->\r\n"
        return lambda: level.replace("</levels>", f"{entry}</levels>", "index")

    level.index.write_bytes(b'\xef\xbb\xbf<levels>\r\n  <level id="yard"/>\r\n</levels>\r\n')
    repository = start(level, has_driver=True)
    work("x")(), work("y")()
    both = level.index.read_bytes()
    assert merges(repository, work("x"), work("y")) and level.index.read_bytes() == both
    driver = repository.git("config", "merge.stvalidate.driver").stdout.strip()
    gone = re.sub(r"[=/]stvalidate\b", lambda it: it[0][0] + "./gone", driver)
    repository.git("config", "merge.stvalidate.driver", gone)
    assert merges(repository, lambda: fit(level, "a2"), lambda: fit(level, "d2"))
    assert not merges(repository, work("x"), work("y")) and "<<<<<<<" in level.index.read_text()
    assert repository.uninstall().returncode == 0
    assert "stvalidate" not in (repository.top / ".git/config").read_text()
    assert not (repository.top / ".git/info/attributes").exists()


def test_the_driver_keeps_both_sides_of_a_manifest(level):
    path = level.scene.with_name("yard_export.json")

    def write(name):
        colliders = {name: {"boxes": [], "shape": "box"}}
        sections = {"main_files": {"yard_scene.xml": name}, "files": {name: "1"}}
        sections |= {"baked": {name: "yard_moss.png"}, "light": {"key": name}}
        path.write_text(json.dumps({"format": 2, **sections, "colliders": colliders}))

    write("old")
    assert merges(start(level, has_driver=True), lambda: write("one"), lambda: write("two"))
    merged = json.loads(path.read_text())
    assert list(merged["files"]) == list(merged["colliders"]) == ["one", "two"]
    assert "baked" not in merged and merged["light"] == {"key": "one"}


@pytest.mark.parametrize("others", ["", "*.png binary\r\n", "# Ours\n/notes.txt merge=union\n"])
@pytest.mark.parametrize("command", [("--fix", "."), ("level", "rename", "yard", "keep")])
def test_the_union_lines_of_an_earlier_release_go(level, others, command):
    path = level.media / "levels/.gitattributes"
    path.write_bytes((others + UNION).encode())
    assert rules(level.media) == ["merge-union"]
    do(level, *command)
    assert path.read_bytes() == others.encode() if others else not path.exists()
    do(level, "undo")
    assert path.read_bytes() == (others + UNION).encode()
