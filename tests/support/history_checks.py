"""What must hold for a project's files, whatever the tools have just done to them."""

import re
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .level import findings
from .loaded import as_loaded, differences
from .paths import files_in, snapshot, trashed

IDS = ("keep", "fort", "cave_a", "cave_b")
POINTER = b"version https://git-lfs.github.com/spec/v1\n"
POST = re.compile(r'(<node name="post[.\d]*">\s*<position x=")([^"]*)')
SIGN = re.compile(r'<node name="sign[.\d]*">\s*<position x="([^"]*)')
LOST = ("mesh-missing", "material-missing", "texture-missing", "navmesh-missing")


class State(NamedTuple):
    files: dict
    in_place: set  # of people's work
    kept: set  # the same, in place or in the trash
    levels: dict  # by id, as the game would load them
    passing: set
    menu: list


def assert_same(ours, theirs, what, allows_noise=False):
    found = list(differences(ours, theirs, allows_noise))
    assert not found, "\n".join([what, *found[:6]])


class Project:
    """A folder with `media` and `art`, and all in it that people have made."""

    def __init__(self, folder):
        self.folder, self.media = folder, folder / "media"
        self.catalog = self.media / "levels/bodyCatalog.xml"
        self.made = set()  # whole files
        self.unsaved = set()  # whole files, from .blend files that are gone
        self.typed = set()  # words in files that the tools change too
        self.moved = set()  # places of the post
        self.pointers = {}  # of Git LFS, each with what its file will hold once it has been pulled
        self._seen = None, None

    def clone_at(self, folder):
        clone = Project(folder)
        clone.made, clone.unsaved = self.made, self.unsaved
        clone.typed, clone.moved = self.typed, self.moved
        return clone

    def scene(self, level):
        return self.media / f"levels/{level}_scene.xml"

    def ids(self):
        scenes = self.media.glob("levels/[!.]*_scene.xml")
        return sorted(it.name.removesuffix("_scene.xml") for it in scenes)

    def names_in(self, file, attribute):
        texts = (it.read_text() for it in self.media.glob(f"levels/{file}"))
        return re.findall(f'<{attribute}="(.*?)"', "".join(texts))

    def drawn_icon(self, level):
        """None if a person has had a hand in it, or uses it as a texture."""
        data = (self.media / f"textures/{level}.png").read_bytes()
        scripts = (it.read_text() for it in self.media.glob("materials/mine*.material"))
        is_used = any(f"texture {level}.png" in it for it in scripts)
        return None if is_used or data in self.made else data

    def make_a_pointer(self, path):
        pointer = POINTER + f"oid sha256:{len(self.pointers):064}\n".encode()
        self.pointers[pointer] = path.read_bytes()
        self.made.add(pointer)
        path.write_bytes(pointer)

    def _files(self):
        return [*files_in(self.media), *self.folder.glob("art/**/*.png")]

    def broken(self):
        return {it: data for it in self._files() if (data := it.read_bytes()) in self.pointers}

    def mend(self):
        for path, pointer in self.broken().items():
            path.write_bytes(self.pointers[pointer])

    @contextmanager
    def _mended(self):
        broken = self.broken()
        self.mend()
        yield
        for path, pointer in broken.items():
            path.write_bytes(pointer)

    def _work_in(self, contents):
        text = b"".join(it for it in contents if it.startswith((b"<", b"//", b"material")))
        places = {it[1] for it in POST.findall(text.decode())}
        words = {it for it in self.typed if it in text}
        return self.made.intersection(contents) | words | self.moved & places

    def _passes(self, level):
        found = findings(self.scene(level))
        return not any(it["severity"] == "error" or it["rule"] in LOST for it in found)

    def state(self):
        files = snapshot(self.media)
        contents = [it.read_bytes() for it in self._files()]
        everything = contents + trashed(self.media)
        kept = self._work_in(everything) | self.unsaved.intersection(everything)
        if files != self._seen[0]:
            with self._mended():
                self._check_levels()
                levels = {it: as_loaded(self.scene(it)) for it in self.ids()}
                self._seen = files, (levels, set(filter(self._passes, levels)))
        menu = self.names_in("levels.xml", "level id")
        return State(files, self._work_in(contents), kept, *self._seen[1], menu)

    def _check_levels(self):
        scenes = {*files_in(self.media, "[!.]*.xml"), *files_in(self.folder / "art", "*.xml")}
        strays = {it for it in scenes if it.name.endswith("_scene.xml")} - set(map(self.scene, IDS))
        assert not strays, "a level that nobody named"
        signs = [it for level in self.ids() for it in SIGN.findall(self.scene(level).read_text())]
        assert len(signs) == len(set(signs)), f"a spare level among {self.ids()}"
        menu = self.names_in("levels.xml", "level id")
        assert len(menu) == len(set(menu)), f"a level is listed twice in {menu}"
        assert set(menu) <= set(self.ids()), f"a level of {menu} is missing"
        types = self.names_in("bodyCatalog.xml", "body name")
        assert len(types) == len(set(types)), f"a type is there twice in {types}"


def check_change(before, after, changed=(), excused=(), renamed=None):
    """Only the `changed` levels may load differently or go, and only the `excused` ones fail."""
    assert before.kept <= after.kept, "somebody's work is gone"
    for old, loaded in before.levels.items():
        new = (renamed or {}).get(old, old)
        if old not in changed:
            assert_same(loaded, after.levels.get(new), f"{old} has changed")
        if old in before.passing and new in after.levels and old not in excused:
            assert new in after.passing, f"{new} is broken"


def uses_what_is_removed(base, one, other):
    """Whether a scene on one side has come to name a mesh that the other side took away."""
    removed = [it for it in base.files.keys() - other.files.keys() if it in one.files]
    names = [f'"{Path(it).name}"'.encode() for it in removed if it.endswith(".mesh")]
    return any(
        name in data and name not in base.files.get(path, b"")
        for path, data in one.files.items()
        for name in names
        if path.endswith("_scene.xml")
    )


def check_merge(base, ours, theirs, merged):
    """What only one side has done is there, and what both left passing still passes."""
    assert ours.kept <= merged.kept | theirs.kept, "somebody's work is gone"
    for level in IDS:
        was, *sides = (level in it.menu for it in (base, ours, theirs))
        is_listed = all(sides) if was else any(sides)
        assert (level in merged.menu) == is_listed, f"{level} in the merged menu"
        for one, other in ((ours, theirs), (theirs, ours)):
            if not any(differences(base.levels.get(level), other.levels.get(level))):
                assert_same(one.levels.get(level), merged.levels.get(level), f"merged {level}")
        if all(level in it.passing or level not in it.levels for it in (ours, theirs)):
            assert level in merged.passing or level not in merged.levels, f"{level} is broken"
