"""Whatever people do, in any order, the tools lose nothing that a person made and break no level."""

import os
import random
import re
import subprocess

import pytest
from support.blender import LAUNCHER
from support.level import findings
from support.paths import EXAMPLES, STVALIDATE, snapshot

SEEDS = int(os.environ.get("SEEDS", 10))
STEPS = 45
IDS = ("keep", "yard")
POINTER = b"version https://git-lfs.github.com/spec/v1\n"
POST = re.compile(r'(<node name="post">\s*<position x=")([^"]*)')
LOST = ("mesh-missing", "material-missing", "texture-missing", "navmesh-missing")


def start(kit, blend):
    kit.reset(kit.media)
    kit.level()
    kit.add("post", kit.wedge("post"), (0, -8, 0))
    kit.save(blend)


def work(kit, blend, action, number, path):
    """One step in a .blend file. An export is saved only now and then, as in real life."""
    kit.open(blend)
    props = sorted((it for it in kit.objects if it.name.startswith("rug")), key=lambda it: it.name)
    prop = props[number % len(props)] if props else None
    said = ""
    if action == "export":
        said = kit.said(kit.bpy.ops.export_scene.sion_tower, filepath=path)
    elif action == "import":
        kit.reset(kit.media)
        if "Imported" not in kit.load(path):
            return ""
    elif action == "add":
        kit.picture(path, (number % 251 / 255, number // 251 % 251 / 255, 0))
        kit.textured(f"rug{number % 3}", path, (number % 5, 3, 0))
    elif action == "solid":
        kit.solid(f"rock{number % 2}", kit.wedge("rock"), (number % 7, 12, 0), number)
    elif prop and action == "hide":
        prop.hide_render = not prop.hide_render
    elif prop and action == "delete":
        kit.objects.remove(prop)
    elif prop and prop.data and action == "reshape":
        prop.data.vertices[0].co.z += 0.1
    if action != "export" or number % 2:
        kit.save(blend)
    return said


class Studio:
    def __init__(self, blender, folder, seed):
        self.blender, self.folder, self.media = blender, folder, folder / "media"
        self.chance = random.Random(seed)
        self.blends = [folder / "art/first.blend", folder / "art/second.blend"]
        self.made = set()  # whole files
        self.typed = set()  # words in files that the tools change too
        self.moved = set()  # places of the post
        self.broken = {}
        self.exports = 0
        for blend in self.blends:
            blender(start, blend)

    def scene(self):
        return self.media / f"levels/{self.chance.choice(IDS)}_scene.xml"

    def pick(self, *patterns):
        found = sorted(it for pattern in patterns for it in self.folder.glob(pattern))
        whole = [it for it in found if it not in self.broken]
        return self.chance.choice(whole) if whole else None

    def in_blender(self, action, path=None):
        number = self.chance.randrange(60000)
        if action == "add":
            path = self.folder / f"art/{number}/wool.png"
        said = self.blender(work, self.chance.choice(self.blends), action, number, path)
        assert "Traceback" not in said
        self.exports += "Exported" in said
        if action == "add":
            self.made.add(path.read_bytes())

    def export(self):
        self.in_blender("export", self.scene())

    def load(self):
        self.in_blender("import", self.scene())

    def edit_in_blender(self):
        self.in_blender(
            self.chance.choice(["add", "add", "solid", "hide", "hide", "delete", "reshape"])
        )

    def export_beside_other_processes(self):
        script = f"import bpy; bpy.ops.export_scene.sion_tower(filepath=r'{self.scene()}')"
        other = self.chance.choice(self.blends).read_bytes()
        (self.folder / "art/third.blend").write_bytes(other)
        name = f"crate{self.chance.randrange(1000)}"
        mesh = EXAMPLES / "media/meshes/moonwell_crate.mesh"
        commands = [
            ["sh", LAUNCHER, "-b", self.folder / "art/third.blend", "--python-expr", script],
            [STVALIDATE, "bodies", "--media", self.media, "--name", name, mesh],
        ]
        running = [
            subprocess.Popen(it, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            for it in commands
        ]
        self.export()
        if [it.wait() for it in running][1] == 0:
            self.typed.add(name.encode())
            assert name in (self.media / "levels/bodyCatalog.xml").read_text()

    def edit_by_hand(self):
        word = f"hand{self.chance.randrange(10**9)}"
        path = self.pick("media/levels/*.xml", "media/materials/*", "media/textures/*")
        if path is None:
            return
        if path.name.endswith("_scene.xml"):
            place = str(self.chance.randrange(1, 800) / 8 + 0.0625)
            path.write_text(POST.sub(rf"\g<1>{place}", path.read_text()))
            self.moved.add(place)
        elif path.suffix == ".xml":
            path.write_text(f"{path.read_text()}<!-- {word} -->")
            self.typed.add(word.encode())
        else:
            path.write_bytes(path.read_bytes() + f"\n// {word}\n".encode())
            self.made.add(path.read_bytes())

    def write_a_script(self):
        texture = self.pick("media/textures/*_*.png")
        if texture:
            name = f"mine{self.chance.randrange(10**9)}"
            unit = f"texture_unit {{\ntexture {texture.name}\n}}"
            path = self.media / f"materials/{name}.material"
            path.write_text(f"material {name} {{ technique {{ pass {{ {unit} }} }} }}\n")
            self.made |= {path.read_bytes(), texture.read_bytes()}

    def break_a_file(self):
        path = self.pick("art/*/*.png", "art/*/*.png", "media/meshes/*", "media/levels/*_scene.xml")
        if path and path.suffix == ".png" and self.chance.random() < 0.5:
            path.unlink()
        elif path:
            self.broken[path] = path.read_bytes()
            path.write_bytes(POINTER)

    def mend_files(self):
        for path, whole in self.broken.items():
            assert path.read_bytes() == POINTER
            path.write_bytes(whole)
        self.broken.clear()

    def survivors(self):
        files = {name: data for name, data in snapshot(self.folder).items() if ".blend" not in name}
        texts = {name: data for name, data in files.items() if name.endswith(".xml")}
        return (
            self.made.intersection(files.values())
            | {it for it in self.typed if any(it in text for text in texts.values())}
            | {
                (name, it[1])
                for name, text in texts.items()
                for it in POST.findall(text.decode())
                if it[1] in self.moved
            }
        )

    def passing(self):
        """As they will be once what is broken has been pulled."""
        for path, whole in self.broken.items():
            path.write_bytes(whole)
        scenes = list(self.media.glob("levels/*_scene.xml"))
        passed = {
            it.name
            for it in scenes
            if not any(
                found["severity"] == "error" or found["rule"] in LOST for found in findings(it)
            )
        }
        for path in self.broken:
            path.write_bytes(POINTER)
        return passed


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_sequence_loses_work_or_breaks_a_level(blender, media, seed):
    studio = Studio(blender, media.parent / "studio", seed)
    (studio.folder / "stvalidate.json").write_text('{"rules": {"level-open": "off"}}')
    by_tools = [studio.export] * 14 + [studio.load] * 5
    by_people = [studio.edit_in_blender] * 14 + [studio.edit_by_hand, studio.break_a_file] * 3
    by_people += [studio.mend_files, studio.mend_files, studio.write_a_script]
    steps = studio.chance.choices(by_tools + by_people, k=STEPS)
    steps.insert(STEPS // 2, studio.export_beside_other_processes)
    for number, step in enumerate([studio.export, *steps]):
        if step in by_people:
            step()
            continue
        survivors, passing = studio.survivors(), studio.passing()
        step()
        assert survivors <= studio.survivors(), f"step {number}, {step.__name__}"
        assert all(it.read_bytes() == POINTER for it in studio.broken)
        assert passing <= studio.passing(), f"step {number}, {step.__name__}"
    assert studio.exports >= 2
