"""Two people's levels and bodies meet in git, with and without the merge driver."""

import re
import shutil

import pytest
from support.git import Repository
from support.level import findings


def start(top, has_driver=True):
    repository = Repository(top)
    repository.git("init", "-b", "main")
    save(repository)
    if has_driver:
        assert repository.install().returncode == 0
    return repository


def save(repository):
    repository.git("add", "--all")
    assert repository.commit() is None


def work_apart(repository, work, names, joining="merge"):
    """Each does the work on a branch, and main takes both."""
    for name in names:
        repository.git("checkout", "-B", name, "main")
        work(name)
        save(repository)
    repository.git(joining, names[0])
    repository.git("checkout", "-B", "main")


def make_level(kit, media, name, turn):
    kit.reset(media)
    if (path := kit.media / f"levels/{name}_scene.xml").exists():
        kit.load(path)
        wall = next(it for it in kit.objects if it.name.startswith("scene-wall"))
        wall.rotation_euler.z = kit.math.radians(turn)
    else:
        kit.level()
        mesh = kit.boxes("wall", ((-1, -0.2, 0), (1, 0.2, 2)))
        kit.solid(f"wall{name}", mesh, (0, -6, 0), turn)
    kit.export(name)


def serious(media):
    return [
        it["rule"] for it in findings(media) if it["severity"] == "error" or "dupl" in it["rule"]
    ]


@pytest.mark.parametrize(
    ("has_levels", "joining"), [(True, "merge"), (True, "rebase"), (False, "merge")]
)
def test_two_people_each_export_a_level_with_bodies(blender, level, has_levels, joining):
    if not has_levels:
        shutil.rmtree(level.media / "levels")
        (level.media / "levels").mkdir()
    repository, names = start(level.media.parent), ["level05", "level06"]
    for turn in (20, 40):  # the second time, each changes a body that is next to the other's
        work_apart(
            repository,
            lambda it, turn=turn: blender(make_level, level.media, it, turn),
            names,
            joining,
        )
        listed = re.findall('id="(.*?)"', level.index.read_text())
        assert listed[:-2] == ["yard"] * has_levels and sorted(listed[-2:]) == names
        bodies = re.findall(r'<body name="(\w*level0\w*)"', level.catalog.read_text())
        assert len(bodies) == len(set(bodies)) == 2
        assert serious(level.media) == []


CUBES = {"attic": (2, 0.3, 1), "tower": (0.3, 2, 1)}


def make_bare_level(kit, media, name):
    kit.reset(media)
    kit.level()
    kit.save(kit.media.parent / f"{name}.blend")
    kit.export(name)
    kit.save(kit.media.parent / f"{name}.blend")


def add_solid_cube(kit, blend, half, by):
    kit.open(blend)
    cube = kit.add("Cube", kit.boxes("Cube", ([-it for it in half], half)), (0, -14, 1))
    kit.bpy.context.view_layer.objects.active = cube
    if by == "role":
        cube.sion_tower.role = "body"
    else:
        kit.bpy.ops.sion_tower.fit_body()
    kit.export(filepath="")
    kit.save(blend)


def export_and_walk(kit, blend):
    kit.open(blend)
    return kit.export(filepath=""), kit.walkable((1.8, -14), (0, -12.2))


@pytest.mark.parametrize(("has_driver", "by"), [(False, "role"), (True, "role"), (True, "fit")])
def test_two_people_each_make_their_own_cube_solid(blender, level, has_driver, by):
    blends = {name: level.media.parent / f"{name}.blend" for name in CUBES}
    for name in CUBES:
        blender(make_bare_level, level.media, name)
    repository = start(level.media.parent, has_driver)
    work_apart(repository, lambda it: blender(add_solid_cube, blends[it], CUBES[it], by), [*CUBES])
    assert serious(level.media) == []
    assert sorted(re.findall(r'name="(\w*Cube)"', level.catalog.read_text())) == [
        "attic_1_Cube",
        "tower_1_Cube",
    ]
    for name, walkable in (("attic", [False, True]), ("tower", [True, False])):
        said, found = blender(export_and_walk, blends[name])
        assert " 0 written" in said and found == walkable


def edit_yard(kit, media, moved):
    kit.reset(media)
    if (path := kit.media / "levels/keep_scene.xml").exists():
        kit.load(path)
    else:
        kit.level()
        for name, x in (("barrel", -5), ("box", 0), ("crate", 5)):
            kit.add(name, kit.shape(name), (x, -7, 0.5))
    if moved:
        kit.objects[moved].location.y += 2
    kit.export()


@pytest.mark.parametrize("side", ["--ours", "--theirs"])
@pytest.mark.parametrize("has_driver", [False, True])
def test_the_icon_follows_a_level_that_two_people_changed(blender, level, has_driver, side):
    blender(edit_yard, level.media, "")
    repository = start(level.media.parent, has_driver)
    for name in ("barrel", "crate"):
        repository.git("checkout", "-B", name, "main")
        blender(edit_yard, level.media, name)
        save(repository)
    assert repository.run("git", "merge", "barrel", check=False).returncode
    icon, manifest = level.media / "textures/keep.png", level.media / "levels/keep_export.json"
    repository.git("checkout", side, icon)
    text, count = re.subn(r"(?m)^[<=>]{7}.*\n", "", manifest.read_text())
    assert bool(count) != has_driver
    manifest.write_text(re.sub(r'(_scene.xml":.*)\n.*_scene.xml":.*', r"\1", text))
    blender(edit_yard, level.media, "")
    merged = icon.read_bytes()
    icon.unlink()
    blender(edit_yard, level.media, "")
    assert icon.read_bytes() == merged and manifest.read_text().count('"keep.png"') == 1
