"""Two people's levels and bodies meet in plain git."""

import re
import shutil

import pytest
from support.git import Repository
from support.level import findings, stvalidate


def start(top):
    repository = Repository(top)
    repository.git("init", "-b", "main")
    save(repository)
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
        assert len(bodies) == len(set(bodies)) == 4
        assert serious(level.media) == []


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_two_people_each_add_a_body_and_an_info_file_by_command(level, line_end):
    def work(name):
        assert stvalidate("bodies", "--name", name, level.mesh).returncode == 0
        scene = shutil.copy(level.scene, level.scene.with_name(f"{name}_scene.xml"))
        assert stvalidate("info", scene).returncode == 0
        entry = f'    <level id="{name}"/>'.encode() + line_end
        level.index.write_bytes(
            level.index.read_bytes().replace(b"</levels>", entry + b"</levels>")
        )

    for path in (level.catalog, level.index):
        path.write_bytes(path.read_bytes().replace(b"\n", line_end))
    attributes = level.media / "levels/.gitattributes"
    attributes.write_text("*.png binary")
    work_apart(start(level.media.parent), work, ["box1", "box2"])
    assert level.catalog.read_text().count('<body name="box') == 2
    assert level.index.read_text().count('<level id="box') == 2
    assert attributes.read_text().startswith("*.png binary\n#") and serious(level.media) == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_one_body_changed_in_two_ways_is_an_error(level, by_hand):
    def work(name):
        if by_hand:
            level.replace('<radius value="1"/>', f'<radius value="{len(name)}"/>', "catalog")
        else:
            mesh = level.mesh.with_name(f"moonwell_{name}.mesh")
            assert stvalidate("bodies", "--replace", "--name", "ball", mesh).returncode == 0

    shape = '<shape type="sphere">\n<center x="0" y="0" z="0"/>\n<radius value="1"/>\n</shape>'
    level.replace(
        "</bodies>", f'<body name="ball" type="2">\n{shape}\n</body>\n</bodies>', "catalog"
    )
    repository = start(level.media.parent)
    stvalidate("bodies", "--name", "first", level.mesh)
    save(repository)
    work_apart(repository, work, ["well", "pillar"])
    (error,) = [it for it in findings(level.media) if it["severity"] == "error"]
    assert "if a merge left both" in error["help"]


def test_no_attributes_are_written_outside_git_or_over_a_teams_own(level):
    attributes = level.media / "levels/.gitattributes"
    stvalidate("bodies", "--name", "one", level.mesh)
    assert not attributes.exists()
    start(level.media.parent)
    attributes.write_text("levels.xml merge\nbodyCatalog.xml merge\n")
    stvalidate("bodies", "--name", "two", level.mesh)
    assert "union" not in attributes.read_text() and '"two"' in level.catalog.read_text()
