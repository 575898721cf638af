"""The hooks that guard commits and merges, in real repositories."""

import os
import shutil

import pytest
from support.git import Repository
from support.level import LFS_POINTER, findings, node, rules, stvalidate
from support.needs import needs_posix
from support.paths import ROOT, STVALIDATE
from support.ports import IS_WINDOWS


@pytest.fixture
def repo(level):
    made = Repository(level.media.parent)
    made.git("init")
    made.git("add", "-A")
    return made


@pytest.fixture
def hooked(repo):
    assert repo.install().returncode == 0 and repo.commit() is None
    return repo


def test_another_listed_levels_broken_info_is_found_among_many(level, repo):
    for i in range(120):
        level.info.with_name(f"a{i}_info.xml").write_text(
            "<basicInfo>" if i == 99 else level.info.read_text()
        )
        shutil.copy(level.scene, level.scene.with_name(f"a{i}_scene.xml"))
        level.replace("</levels>", f'<level id="a{i}"/></levels>', "index")
    repo.git("add", "-A")
    assert repo.commit() is None
    level.add(node("vase"))
    repo.git("add", "-A")
    said = stvalidate("--staged", cwd=repo.top).stdout
    assert "a99_info.xml" in said and "1 error, 0 warnings" in said


def test_the_index_is_judged_not_the_working_tree(level, hooked):
    level.replace("scene-crate", "scene-carte")
    hooked.git("add", "-A")
    level.replace("scene-carte", "scene-crate")
    assert 'name="scene-carte.001"' in hooked.commit()
    level.add(node("vase"))
    hooked.git("add", "-A")
    level.scene.write_text("junk")
    level.mesh.unlink()
    assert hooked.commit() is None
    assert "xml-syntax" in hooked.commit("--all")


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("meshes/moonwell_crate.mesh", "mesh-missing"),
        ("yard.mesh.xml", "navmesh-file-missing"),
        ("textures/yard.png", "icon-missing"),
        ("music/moonwell.ogg", "song-missing"),
        ("particles/embers.particle", "particle-unknown"),
        ("textures/moonwell_stone.png", "texture-missing"),
        ("materials/moonwell.material", "material-missing"),
        ("levels/yard_info.xml", "info-missing"),
        ("levels/yard_scene.xml", "scene-missing"),
        ("levels/bodyCatalog.xml", "catalog-missing"),
        ("levels/levels.xml", "index-missing"),
    ],
)
def test_deleting_what_a_level_uses_is_refused(repo, path, rule):
    repo.install("--strict")
    assert repo.commit() is None
    repo.git("rm", "--cached", f"media/{path}")
    assert f"[{rule}]" in repo.commit()


def test_a_level_that_is_not_touched_is_not_checked(level, hooked):
    level.remove("relic")
    assert hooked.commit("--all", "--no-verify") is None
    (hooked.top / "notes.txt").write_text("hello")
    (level.media / "textures/cursor.png").write_text("not used by any level")
    hooked.git("add", "-A")
    done = stvalidate("--staged", cwd=level.media)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert rules("--staged", ".", cwd=level.media) == ["relic-missing"]


def test_the_config_is_the_staged_one(level, hooked):
    level.remove("relic")
    level.configure({"rules": {"relic-missing": "off"}})
    assert "relic-missing" in hooked.commit("--all")
    hooked.git("add", "-A")
    assert hooked.commit() is None
    hooked.git("rm", "--cached", "media/stvalidate.json")
    assert "relic-missing" in hooked.commit()


def test_an_lfs_pointer_stands_for_the_file_in_the_working_tree(level, hooked):
    real = level.mesh.read_bytes()
    level.mesh.write_text(LFS_POINTER)
    hooked.git("add", "-A")
    assert "git lfs pull" in hooked.commit()
    level.mesh.write_bytes(real)
    assert hooked.commit() is None


def test_a_linked_folder_is_followed(level, hooked):
    shutil.move(level.media / "meshes", hooked.top / "art")
    (level.media / "meshes").symlink_to("../art")
    hooked.git("add", "-A")
    assert hooked.commit() is None


def test_an_earlier_hook_is_kept_and_still_runs(level, repo):
    earlier = "#!/bin/sh\n! test -e veto\n"
    repo.hook.write_text(earlier)
    repo.hook.chmod(0o755)
    assert repo.install().returncode == repo.install().returncode == 0 and repo.commit() is None
    (repo.top / "veto").touch()
    assert repo.commit() is not None
    repo.uninstall()
    assert repo.hook.read_text() == earlier


def test_a_hook_managers_file_is_left_alone(repo):
    repo.hook.write_text('#!/bin/sh\nexec manager "$(basename "$0")"\n')
    done = repo.install()
    assert done.returncode == 2 and "--staged" in done.stderr and "manager" in repo.hook.read_text()


@pytest.mark.parametrize("hooks_path", [None, "team's hooks"])
def test_worktrees_and_hooks_path(repo, tmp_path, hooks_path):
    repo.commit()
    repo.git("worktree", "add", tmp_path / "other")
    other = Repository(tmp_path / "other")
    if hooks_path:
        other.git("config", "core.hooksPath", hooks_path)
    assert other.install().returncode == 0 and repo.hook.exists() == (not hooks_path)
    other.git("rm", "media/yard.mesh.xml")
    assert "navmesh-file-missing" in other.commit()


@pytest.fixture
def managed(repo, tmp_path):
    """A repository whose hooks the pre-commit program runs."""
    source = Repository(tmp_path / "source")
    (source.top / "tools").mkdir(parents=True)
    for name in (".pre-commit-hooks.yaml", "tools/pre-commit-hook"):
        shutil.copy(ROOT / name, source.top / name)
    source.git("init")
    source.git("add", "-A")
    source.commit()
    revision = source.git("rev-parse", "HEAD").stdout.strip()
    config = f"repos:\n- repo: {source.top}\n  rev: '{revision}'\n  hooks:\n  - id: stvalidate\n"
    (repo.top / ".pre-commit-config.yaml").write_text(config)
    repo.env.update(
        PRE_COMMIT_HOME=str(tmp_path / "cache"),
        PATH=os.pathsep.join([str(STVALIDATE.parent), "/usr/bin", os.environ["PATH"]]),
    )
    repo.run("pre-commit", "install", "-t", "pre-commit", "-t", "pre-merge-commit")
    repo.git("add", "-A")
    assert repo.commit() is None
    return repo


def test_the_pre_commit_program(level, managed):
    managed.git("rm", "media/meshes/moonwell_crate.mesh")
    assert "mesh-missing" in managed.commit()
    managed.git("reset", "--hard")
    level.add(node("scene-carte"))
    managed.commit("--all", "--no-verify")
    assert "body-unknown" in managed.run("pre-commit", "run", "--all-files", check=False).stdout


@needs_posix
def test_the_pre_commit_hook_says_what_to_install_where_it_cannot_build(managed, tmp_path):
    (tmp_path / "bare").mkdir()
    for program in ("sh", "dirname"):
        (tmp_path / "bare" / program).symlink_to(shutil.which(program))
    managed.env["PATH"] = str(tmp_path / "bare")
    done = managed.run(tmp_path / "source/tools/pre-commit-hook", check=False)
    assert done.returncode == 2 and "add its folder to PATH" in done.stderr


@pytest.fixture(params=["hooked", "managed"])
def guarded(request):
    return request.getfixturevalue(request.param)


def on_a_branch(repo, change):
    repo.git("switch", "-c", "theirs")
    change()
    repo.git("add", "-A")
    assert repo.commit("--no-verify") is None
    repo.git("switch", "-")


@pytest.mark.parametrize(
    "command",
    [
        ("merge", "theirs"),
        ("pull", "--no-rebase", ".", "theirs"),
        ("merge", "--no-commit", "theirs"),
    ],
    ids=" ".join,
)
def test_a_merge_that_leaves_a_mesh_missing_is_refused(level, guarded, command):
    spare = shutil.copy(level.mesh, level.mesh.with_name("spare.mesh"))
    guarded.git("add", "-A")
    assert guarded.commit() is None
    on_a_branch(guarded, spare.unlink)
    level.add(node("vase", mesh="spare.mesh"))
    assert guarded.commit("--all") is None
    before = guarded.git("rev-parse", "HEAD").stdout
    done = guarded.run("git", *command, check=False)
    assert "--no-commit" in command or (done.returncode and "[mesh-missing]" in done.stderr)
    assert "[mesh-missing]" in guarded.commit()
    assert guarded.git("rev-parse", "HEAD").stdout == before
    guarded.git("checkout", "HEAD", "--", spare)
    assert guarded.commit() is None


@pytest.mark.parametrize("command", ["merge", "pull --no-rebase .", "merge --no-commit"])
def test_a_merge_does_not_answer_for_what_a_level_had_before(level, guarded, command):
    level.remove("relic")
    assert guarded.commit("--all", "--no-verify") is None
    on_a_branch(guarded, lambda: level.add(node("vase")))
    assert guarded.commit() is None
    guarded.git(*command.split(), "theirs")
    assert guarded.commit() is None and "vase" in level.scene.read_text()


def test_nor_for_a_level_whose_conflict_was_settled_by_keeping_ours(level, guarded):
    on_a_branch(guarded, lambda: level.add(node("vase")))
    level.add(node("urn"))
    level.remove("relic")
    assert guarded.commit("--all", "--no-verify") is None
    assert guarded.run("git", "merge", "theirs", check=False).returncode
    guarded.git("checkout", "HEAD", "--", level.scene)
    assert guarded.commit() is None


def test_a_file_that_is_not_merged_yet_is_said_to_be_so(level, hooked):
    on_a_branch(hooked, lambda: level.add(node("vase")))
    level.add(node("urn"))
    assert hooked.commit("--all") is None
    assert hooked.run("git", "merge", "theirs", check=False).returncode
    assert "merge conflict" in stvalidate("--staged", cwd=hooked.top).stdout
    assert "merge conflict" in hooked.commit("--all")


@pytest.mark.parametrize("is_first_commit", [True, False])
def test_a_file_that_is_only_meant_to_be_added_is_not_in_the_commit(level, repo, is_first_commit):
    repo.install()
    assert is_first_commit or repo.commit() is None
    scene = shutil.copy(level.scene, level.scene.with_name("keep_scene.xml"))
    shutil.copy(level.info, level.info.with_name("keep_info.xml"))
    shutil.copy(level.icon, level.icon.with_name("keep.png"))
    level.replace("</levels>", '<level id="keep"/></levels>', "index")
    repo.git("add", ".", ":!*keep_scene.xml")
    repo.git("add", "-N", scene)
    assert "[scene-missing]" in repo.commit()
    assert repo.commit("--all") is None


BALL = '<body name="{}" type="2"><shape type="sphere"><center x="0" y="0" z="0"/><radius value="1"/></shape></body>\n'


def add_body(level, name):
    level.replace("<bodies>", f"<bodies>\n{BALL.format(name)}", "catalog")


def test_a_level_that_is_not_touched_answers_only_for_new_findings(level, guarded):
    level.remove("relic")
    level.add(*(node(f"scene-unknown{i}") for i in range(30)))
    add_body(level, "twice")
    add_body(level, "twice")
    assert guarded.commit("--all", "--no-verify") is None
    add_body(level, "globe")  # which moves the lines that an old finding names
    guarded.git("add", "-A")
    assert findings("--staged", cwd=guarded.top) == [] and guarded.commit() is None
    level.replace('name="crate"', 'name="chest"', "catalog")
    guarded.git("add", "-A")
    (found,) = findings("--staged", cwd=guarded.top)
    assert '"crate"' in found["message"] and "[body-unknown]" in guarded.commit()
    guarded.git("reset", "--hard")
    level.add(node("vase"))
    assert "[relic-missing]" in guarded.commit("--all")


def test_one_more_of_an_old_finding_is_new(level, hooked):
    twice = '<level id="yard"/></levels>'
    level.replace("</levels>", twice, "index")
    assert hooked.commit("--all", "--no-verify") is None
    level.replace("</levels>", twice, "index")
    hooked.git("add", "-A")
    assert [(it["rule"], it["count"]) for it in findings("--staged", cwd=hooked.top)] == [
        ("level-duplicate", 1)
    ]


def test_a_config_answers_for_the_errors_that_it_makes_and_can_be_mended(level, hooked):
    level.remove("Lamp")
    assert hooked.commit("--all") is None
    level.configure({"rules": {"light-missing": "error"}})
    hooked.git("add", "-A")
    assert "[light-missing]" in hooked.commit()
    level.configure({"rules": 1})
    assert hooked.commit("--all", "--no-verify") is None
    level.configure({})
    assert hooked.commit("--all") is None


def test_a_changed_lfs_file_is_not_taken_for_what_it_was(level, hooked):
    level.mesh.write_text(LFS_POINTER)
    assert hooked.commit("--all", "--no-verify") is None
    level.mesh.write_text(LFS_POINTER.replace("2092", "4"))
    hooked.git("add", "-A")
    level.mesh.write_text("junk")
    assert "[mesh-invalid]" in hooked.commit()


def test_a_body_can_be_added_to_the_games_catalog(shipped):
    repo = Repository(shipped.parent)
    repo.git("init")
    repo.git("add", "-A")
    assert repo.commit() is None and repo.install("--strict").returncode == 0
    assert "added" in stvalidate("bodies", "--name=ball", shipped / "meshes/table.mesh").stdout
    assert repo.git("commit", "--all", "-m", "Add a body").stderr == ""


RELEASED_HOOK = """#!/bin/sh
# Written by `stvalidate hook install`.
if [ -x "$0.before-stvalidate" ]; then "$0.before-stvalidate" "$@" || exit; fi
program='/opt/team'\\''s/stvalidate'
[ -x "$program" ] || program=stvalidate
exec "$program" --staged --strict --ignore 'light-missing'
"""


@pytest.mark.parametrize("is_from_release", [False, True])
@pytest.mark.parametrize("line", range(1, 7))
def test_a_line_that_was_added_to_the_hook_is_kept(level, hooked, line, is_from_release):
    added = "echo ran >> log\n"
    lines = (RELEASED_HOOK if is_from_release else hooked.hook.read_text()).splitlines(True)
    hooked.hook.write_text("".join([*lines[:line], added, *lines[line:]]))
    assert hooked.install("--ignore", "relic-missing").returncode == 0
    assert hooked.hook.read_text().splitlines(True).index(added) == line
    level.remove("relic")
    assert hooked.commit("--all") is None and (hooked.top / "log").read_text() == "ran\n"
    level.add(node("scene-carte"))
    assert "[body-unknown]" in hooked.commit("--all")
    assert hooked.uninstall().returncode == 0
    assert hooked.hook.read_text() == f"#!/bin/sh\n{added}"
    assert not hooked.hook.with_name("pre-merge-commit").exists()


def test_an_earlier_hook_and_an_added_line_both_outlast_ours(repo):
    repo.hook.write_text("#!/bin/sh\necho earlier >> log\n")
    repo.hook.chmod(0o755)
    repo.install()
    repo.hook.write_text(repo.hook.read_text() + "echo added >> log\n")
    for step, is_installed in [(repo.uninstall, False), (repo.install, True)] * 2:
        assert step().returncode == 0 and repo.commit() is None
        assert ("--staged" in repo.hook.read_text()) == is_installed
    assert (repo.top / "log").read_text() == "earlier\nadded\n" * 4


def test_a_hook_whose_own_lines_were_changed_is_left_alone(hooked):
    changed = hooked.hook.read_text().replace("--staged", "--staged --max-findings 3")
    hooked.hook.write_text(changed)
    for done in (hooked.install(), hooked.uninstall()):
        assert done.returncode == 2 and "by hand" in done.stderr
    assert hooked.hook.read_text() == changed


def test_awkward_options_stay_text_in_the_hook(level, repo):
    team = level.media / ("it's $(touch x)" + "\n" * (not IS_WINDOWS) + "'rules'.py")
    team.write_text("import stvalidate\nstvalidate.rule('team/none', 'error')(lambda level: ())")
    assert repo.install("--rules", team).returncode == 0
    first = repo.hook.read_text()
    assert repo.install("--rules", team).returncode == 0 and repo.hook.read_text() == first
    assert repo.commit() is None and not (repo.top / "x").exists()
    assert repo.uninstall().returncode == 0 and not repo.hook.exists()
