"""The pre-commit hook, in real repositories."""

import os
import shutil
import subprocess

import pytest
from support.level import LFS_POINTER, node, rules, stvalidate
from support.paths import BUILD, ROOT

GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{
        f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    },
}


class Repository:
    def __init__(self, top):
        self.top, self.env = top, {**os.environ, **GIT}
        self.hook = top / ".git/hooks/pre-commit"

    def run(self, *command, check=True):
        return subprocess.run(
            command, cwd=self.top, env=self.env, capture_output=True, text=True, check=check
        )

    def git(self, *arguments):
        return self.run("git", *arguments)

    def commit(self, *options):
        """What the hook said against it, or None."""
        done = self.run("git", "commit", "--allow-empty", "-m", "change", *options, check=False)
        return done.stderr if done.returncode else None

    def install(self, *options):
        return stvalidate("hook", "install", *options, cwd=self.top / "media/levels", env=GIT)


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
    stvalidate("hook", "uninstall", cwd=repo.top, env=GIT)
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


def test_the_pre_commit_program(level, repo, tmp_path):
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
    repo.env.update(PRE_COMMIT_HOME=str(tmp_path / "cache"), PATH=f"{BUILD}:/usr/bin:/bin")
    repo.run("pre-commit", "install")
    repo.git("add", "-A")
    assert repo.commit() is None
    repo.git("rm", "media/meshes/moonwell_crate.mesh")
    assert "mesh-missing" in repo.commit()
    repo.git("reset", "--hard")
    level.add(node("scene-carte"))
    repo.commit("--all", "--no-verify")
    assert "body-unknown" in repo.run("pre-commit", "run", "--all-files", check=False).stdout
