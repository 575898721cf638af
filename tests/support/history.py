"""The steps of a history: what a designer, a colleague and the tools do to one project."""

import random
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from contextlib import contextmanager
from types import SimpleNamespace

from .blender import LAUNCHER
from .git import Repository
from .history_checks import (
    IDS,
    POST,
    Project,
    assert_same,
    check_change,
    check_merge,
    uses_what_is_removed,
)
from .level import stvalidate
from .loaded import as_loaded, pixels_of
from .paths import EXAMPLES, STVALIDATE, TRASH, snapshot

APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        \0\2" + bytes(56)
RELATIVE_PATH = re.compile(rb"(?<=//)(?:\.\./media|pictures)/[\w/.-]*")
OWN_TYPE = re.compile(r"\w+_\d+_")
CRATE = EXAMPLES / "media/meshes/moonwell_crate.mesh"
PICTURE = EXAMPLES / "media/textures/moonwell.png"
EDITS = ("solid", "hide", "hide", "delete", "reshape", "resize", "rename")
BAKED_EDITS = ("procedural", "bake light", "bake light", "lamp", "colour", "metal", "index")
KEPT_RESULTS = {  # by an edit that outdates each
    "index": "texture",
    "checker": "texture",
    "lamp": "light",
    "colour": "light",
    "metal": "light",
    "rename": "light",
    "resize": "collider",
    "turn": "collider",
}


def _step(kit, name, arguments):
    return getattr(kit.history, name)(kit, *arguments)


class History:
    """The designer's Blender stays open. The other one is for everybody else."""

    def __init__(self, blender, other_blender, folder, seed):
        self.blender, self.other_blender, self.folder = blender, other_blender, folder
        self.chance = random.Random(seed)
        self.project = Project(folder / "ours")
        self.clone = self.project.clone_at(folder / "theirs")
        self.media, self.repository = self.project.media, Repository(self.project.folder)
        self.blends = [self.project.folder / f"art/{it}.blend" for it in ("first", "second")]
        self.numbers = iter(self.chance.sample(range(60000), 2000))
        self.undo_steps = []  # of the open file
        self.has_shared = False
        self.needed = set()  # the files that people's scripts name
        self.have_failed = set()
        self.base = None  # what the colleague started from
        self.project.folder.mkdir(parents=True)
        for blend in self.blends:
            self.run("start", self.media, self.number())
            self.run("save", blend)
        self.repository.git("init", "-b", "main")
        (self.project.folder / ".gitignore").write_text("art/\n._*\n")
        self.open(self.blends[-1])
        self.export_as()
        if seed % 2:
            assert self.repository.install().returncode == 0

    def number(self):
        return next(self.numbers)

    def sometimes(self, share=0.5):
        return self.chance.random() < share

    def any_scene(self):
        return self.project.scene(self.chance.choice(IDS))

    def any_level(self):
        return self.chance.choice(self.project.ids() or IDS)

    def pick(self, *patterns):
        found = sorted(it for pattern in patterns for it in self.project.folder.glob(pattern))
        broken = self.project.broken()
        whole = [it for it in found if it not in broken and it.name[0] != "."]
        return self.chance.choice(whole) if whole else None

    def note(self, step, said):
        print(f"{' '.join(map(str, step))}: {said or ''}".replace(str(self.folder), ""))
        assert "Traceback" not in str(said)
        assert not re.search(r"(?<![\w.])\._\w", str(said)), "a file of macOS was read"
        return said

    def run(self, name, *arguments, elsewhere=False):
        blender = self.other_blender if elsewhere else self.blender
        step = ["elsewhere"] * elsewhere + [name, *arguments]
        return self.note(step, blender(_step, name, arguments))

    def act(self, name, *arguments):
        """One step of Blender's Undo."""
        said = self.run(name, *arguments)
        self.blender(_step, "end_step", [])
        self.undo_steps.append(name)
        return said

    def command(self, *arguments, project=None):
        done = stvalidate(*arguments, "--media", (project or self.project).media)
        self.note(["stvalidate", *arguments], done.stdout + done.stderr)
        return done

    @contextmanager
    def change(self, changed=(), excused=(), can_be_undone=True):
        """Checks what the tools do meanwhile. Now and then it is undone at once, and done again."""
        before = self.project.state()
        self.have_failed |= before.levels.keys() - before.passing
        change = SimpleNamespace(before=before, changed=changed, renamed=None, stays=True)
        yield change
        change.after = after = self.project.state()
        check_change(before, after, change.changed, excused, change.renamed)
        # A change that only adds files starts no trash.
        can_be_undone &= (self.media / TRASH).exists() or bool(
            before.files.items() - after.files.items()
        )
        if can_be_undone and before.files != after.files and self.sometimes(0.25):
            self._undo_files()
            assert snapshot(self.media) == before.files, "an undo gave other bytes"
            change.stays = self.sometimes()
            if change.stays:
                self.command("undo", self.command("undo", "--list").stdout.split()[0])
                assert snapshot(self.media) == after.files, "undoing an undo gave other bytes"

    def _undo_files(self):
        if self.sometimes() and self.run("level_file"):
            self.run("press", "undo_change", {})
        else:
            self.command("undo")

    # The open .blend file

    def open(self, blend):
        self.blend = blend
        self.undo_steps.clear()
        self.act("open_file", blend)

    def reopen(self):
        """Work is saved only now and then, as in real life."""
        if self.sometimes(0.7):
            self.run("save", self.blend)
        self.open(self.chance.choice(self.blends))

    def save_on_windows(self):
        self.run("save", self.blend)
        data = self.blend.read_bytes()
        self.blend.write_bytes(RELATIVE_PATH.sub(lambda it: it[0].replace(b"/", b"\\"), data))
        self.open(self.blend)

    def load(self):
        with self.change():
            if "Imported" in self.run("load", self.project.scene(self.any_level())):
                self.run("save", self.blend)
            self.open(self.blend)

    def edit(self):
        self.act("edit", self.chance.choice(EDITS), self.number())

    def edit_what_is_baked(self):
        self.act("edit", self.chance.choice(BAKED_EDITS), self.number())

    def add_picture(self):
        number = self.number()
        path = self.project.folder / f"art/pictures/{number}/wool.png"
        self.act("add_picture", path, number)
        self.project.made.add(path.read_bytes())

    def change_scenes(self):
        new = (self.any_scene(), self.number())
        steps = [("copy_scene", *new), ("new_level", *new), ("delete_scene",)]
        steps += [("switch_scene", self.number())] * 2
        steps += [("press", "open_level", {"level": self.any_level()})]
        with self.change():
            self.act(*self.chance.choice(steps))

    def fit_body(self):
        shares = self.sometimes(0.7)
        with self.change(IDS if shares else ()):
            self.act("fit_body", self.number(), shares)
        self.has_shared |= shares

    def undo_in_blender(self):
        if len(self.undo_steps) > 1:
            is_fit = self.undo_steps.pop() == "fit_body"
            with self.change(IDS, self.have_failed, can_be_undone=False) as change:
                self.run("undo")
            assert is_fit or change.before.files == change.after.files, "Undo changed files"

    # Exports

    def _export(self, *step, overwrites=False):
        with self.change() as change:
            is_written = "Exported" in self.act(*step)
            path = self.run("level_file")
            change.changed = [
                it for it in IDS if is_written and str(self.project.scene(it)) == path
            ]
        assert overwrites or change.before.in_place <= change.after.in_place, "work was replaced"
        return change.changed[0] if change.changed and change.stays else None

    def export(self):
        return self._export("export")

    def export_as(self, overwrites=False):
        step = ("export_as", self.any_scene(), self.number(), overwrites)
        return self._export(*step, overwrites=overwrites)

    def overwrite(self):
        return self.export_as(overwrites=True)

    def compare_with_a_fresh_export(self):
        self.project.mend()
        level, copy = self.export() or self.overwrite(), self.blend.with_name("copy.blend")
        if not level or not self.run("save_copy", copy):
            return
        fresh = Project(self.folder / f"fresh{self.number()}")
        fresh.catalog.parent.mkdir(parents=True)
        shutil.copy(self.project.folder / "stvalidate.json", fresh.folder)
        if self.has_shared:  # the shared types are then people's work, like the .blend file
            bodies = ET.parse(self.project.catalog).getroot()
            bodies[:] = [it for it in bodies if not OWN_TYPE.match(it.get("name"))]
            ET.ElementTree(bodies).write(fresh.catalog)
        assert "Exported" in self.run("export_afresh", copy, fresh.scene(level), elsewhere=True)
        kept, made = (as_loaded(it.scene(level)) for it in (self.project, fresh))
        if icon := self.project.drawn_icon(level):
            kept["icon"], made["icon"] = pixels_of(icon), pixels_of(fresh.drawn_icon(level))
        assert_same(
            kept, made, f"{level} is not as a fresh export makes it", self.run("is_imported")
        )

    def edit_between_exports(self):
        """Where a kept result is most likely to be stale."""
        action, needs = self.chance.choice(list(KEPT_RESULTS.items()))
        self.act("provide", needs, self.number())
        self.export()
        self.act("edit", action, self.number())
        self.compare_with_a_fresh_export()

    def export_an_unsaved_file(self):
        level = self.chance.choice(IDS)
        with self.change([level]) as change:
            self.run("start", self.media, self.number(), elsewhere=True)
            if self.sometimes():
                self.run(
                    "export_as", self.project.scene(level), self.number(), True, elsewhere=True
                )
            else:
                self.run(
                    "export_model", self.media / "meshes/imp.mesh", self.number(), elsewhere=True
                )
        self.project.unsaved |= {
            data
            for name, data in change.after.files.items()
            if name.endswith(("imp.mesh", "_scene.xml")) and data != change.before.files.get(name)
        }

    def export_beside_other_processes(self):
        scene, third = self.any_scene(), self.blend.with_name("third.blend")
        script = (
            "import bpy\n"
            "for it in bpy.context.scene.objects: it.location.x += it.name.startswith('sign') / 3\n"
            f"bpy.ops.export_scene.sion_tower(filepath=r'{scene}')"
        )
        shutil.copy(self.chance.choice(self.blends), third)
        name = f"crate{self.number()}"
        commands = [
            ["sh", LAUNCHER, "-b", third, "--python-expr", script],
            [STVALIDATE, "bodies", "--media", self.media, "--name", name, CRATE],
        ]
        with self.change(IDS, can_be_undone=False) as change:
            running = [
                subprocess.Popen(it, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                for it in commands
            ]
            self.act("export")
            if [it.wait() for it in running][1] == 0:
                self.project.typed.add(name.encode())
                assert name in self.project.catalog.read_text()
        assert change.before.in_place <= change.after.in_place, "work was replaced"

    # Commands, and their buttons

    def _level_command(self, verb, level, **options):
        if self.sometimes():
            self.command("level", verb, level, *map(str, options.values()))
        else:
            self.act("press", f"{verb}_level", {"level": level, **options})

    def _rename(self, old, new):
        with self.change() as change:
            self._level_command("rename", old, new_id=new)
            change.renamed = {} if old in self.project.ids() else {old: new}
        assert change.after.menu == [change.renamed.get(it, it) for it in change.before.menu]

    def rename(self):
        old = self.any_level()
        new = self.chance.choice([it for it in IDS if it not in self.project.ids()] or IDS)
        self._rename(old, new)
        if self.sometimes():
            self.export()
            self._rename(new, old)
            self.export()

    def move(self):
        with self.change() as change:
            self._level_command("move", self.any_level(), place=self.chance.randint(1, 2))
        assert set(change.before.menu) <= set(change.after.menu)

    def remove(self):
        level = self.any_level()
        with self.change([level]):
            self._level_command("remove", level)

    def remove_unused(self):
        with self.change() as change:
            self.command("unused", "--remove")
        assert self.needed & change.before.files.keys() <= change.after.files.keys()

    def undo_files(self):
        with self.change(IDS, self.have_failed, can_be_undone=False):
            self._undo_files()

    def slip_and_fix(self):
        """A mend gives back the level that was meant, or leaves the mistake to be seen."""
        self.project.mend()
        meant, level = self.project.state(), self.any_level()
        scene, catalog = self.project.scene(level), self.project.catalog
        path, pattern, slip = self.chance.choice(
            [
                (scene, r'(<position x="-?\d+)\.', r"\1,"),
                (scene, r'(meshFile="\w+)\.mesh', r"\1.Mesh"),
                (catalog, r'(<extent x="\d+)\.', r"\1,"),
                (catalog, rf'<body name="{level.replace("_", "__")}_.*?</body>', ""),
            ]
        )
        if level not in meant.passing or not path.exists():
            return
        whole = path.read_text()
        path.write_text(slipped := re.sub(pattern, slip, whole, count=1))
        with self.change(IDS, can_be_undone=False) as change:
            if self.sometimes(0.7):
                self.command("--fix", self.media)
            else:
                self.act("press_fix")
        self.have_failed |= set(IDS)
        if path.read_text() == slipped:
            path.write_text(whole)
        else:
            for it in meant.passing:  # an undo may have brought back an earlier slip in the others
                assert_same(meant.levels[it], change.after.levels[it], f"a mend changed {it}")

    # By hand

    def edit_by_hand(self):
        word, project = f"hand{self.number():05}", self.project
        path = self.pick("media/levels/*.xml", "media/materials/*", "media/textures/*")
        if path is None:
            return
        print(f"by hand: {path.name}")
        if path.name.endswith("_scene.xml"):
            place = str(self.chance.randrange(1, 800) / 8 + 0.0625)
            path.write_text(POST.sub(rf"\g<1>{place}", path.read_text()))
            project.moved.add(place)
        elif path.suffix in (".xml", ".material"):
            comment = f"<!-- {word} -->" if path.suffix == ".xml" else f"\n// {word}\n"
            path.write_text(path.read_text() + comment)
            project.typed.add(word.encode())
        else:
            path.write_bytes(path.read_bytes() + f"\n// {word}\n".encode())
            project.made.add(path.read_bytes())

    def write_a_script(self):
        name, texture = f"mine{self.number()}", self.pick("media/textures/*_*.png")
        if texture is None:
            return
        frames = [self.media / f"textures/{name}_{it}.png" for it in range(2)]
        for frame in frames:
            frame.write_bytes(PICTURE.read_bytes() + frame.name.encode())
        units = "".join(
            f"texture_unit {{\n{it}\n}}\n"
            for it in (f"texture {texture.name}", f"anim_texture {name}.png 2 1.0")
        )
        path = self.media / f"materials/{name}.material"
        path.write_text(f"material {name} {{ technique {{ pass {{ {units} }} }} }}\n")
        print(f"by hand: {path.name}, with {texture.name}")
        for it in (path, texture, *frames):
            self.project.made.add(it.read_bytes())
            self.needed.add(str(it.relative_to(self.media)))

    def break_a_file(self):
        path = self.pick(*["art/*/*/*.png"] * 2, "media/meshes/*.mesh", "media/levels/*_scene.xml")
        print(f"broken: {path and path.name}")
        if path and path.suffix == ".png" and self.sometimes():
            path.unlink()
        elif path:
            self.project.make_a_pointer(path)

    def mend_files(self):
        print("mended")
        self.project.mend()

    def copy_from_a_mac(self):
        for path in self.media.glob("*/[!.]*.*"):
            if path.parent.name[0] != ".":
                path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)

    # A colleague

    def _commit(self, repository):
        repository.git("add", "--all")
        assert repository.commit("--no-verify") is None

    def colleague_works(self):
        if self.base is None:
            self.project.mend()
            self._commit(self.repository)
            shutil.rmtree(self.clone.folder, ignore_errors=True)
            self.repository.git("clone", ".", self.clone.folder)
            self.base = self.clone.state()
        clone, level = self.clone, self.chance.choice(self.clone.ids() or IDS)
        free = self.chance.choice([it for it in IDS if it not in clone.ids()] or IDS)
        action = self.chance.choice(["add", "add", "edit", "move", "remove", "rename", "body"])
        if action == "add":
            self.run("start", clone.media, self.number(), elsewhere=True)
            self.run("export_as", clone.scene(free), self.number(), False, elsewhere=True)
        elif action == "edit":
            self.run("load", clone.scene(level), elsewhere=True)
            self.run("edit", self.chance.choice(EDITS), self.number(), elsewhere=True)
            self.run("export", elsewhere=True)
        elif action == "body":
            self.command("bodies", "--name", f"crate{self.number()}", CRATE, project=clone)
        else:
            more = {"move": ["1"], "rename": [free], "remove": []}[action]
            self.command("level", action, level, *more, project=clone)
        self._commit(Repository(clone.folder))

    def merge(self):
        """Git or the hook may stop, but if they do not, the result is right."""
        if self.base is None:
            self.colleague_works()
            self.chance.choice([self.export_as, self.move, self.remove, self.rename])()
        self.project.mend()
        self._commit(self.repository)
        base, ours, self.base = self.base, self.project.state(), None
        pull = ("git", "pull", "--no-rebase", "--no-edit", self.clone.folder, "main")
        done = self.repository.run(*pull, check=False)
        self.note(pull[:2], done.stdout + done.stderr)
        if done.returncode:
            self.repository.git("merge", "--abort")
            return
        theirs = self.clone.state()
        if uses_what_is_removed(base, ours, theirs) or uses_what_is_removed(base, theirs, ours):
            self.repository.git("reset", "--soft", "ORIG_HEAD")
            assert "-missing]" in stvalidate("--staged", cwd=self.project.folder).stdout
            self.repository.git("reset", "--hard")
        else:
            check_merge(base, ours, theirs, self.project.state())
