"""What `make install` and the .deb put on a system, used from outside the checkout."""

import os
import subprocess

import pytest
from support.paths import BUILD, ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(params=["install", "deb"])
def prefix(request, tmp_path):
    if request.param == "install":
        run("make", "-C", ROOT, "install", f"DESTDIR={tmp_path}/a b", "PREFIX=/opt/st")
        return tmp_path / "a b/opt/st"
    run("make", "-C", ROOT, "deb")
    package = max(BUILD.glob("dist/*.deb"), key=os.path.getmtime)
    assert "libc6" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, tmp_path)
    return tmp_path / "usr"


def test_an_installed_copy_is_whole(prefix, tmp_path):
    share, (library,) = prefix / "share", prefix.rglob("libsiontower.so")
    examples = share / "doc/sion-tower-tools/examples"
    checked = run(
        prefix / "bin/stvalidate",
        "--rules",
        examples / "team_rules.py",
        examples / "media",
        cwd=tmp_path,
    )
    assert checked == "0 errors, 0 warnings\n"
    run(
        "xmllint",
        "--noout",
        "--dtdvalid",
        "scene.dtd",
        examples / "media/levels/moonwell_scene.xml",
        cwd=share / "siontower/schemas",
    )
    assert (
        "\\-\\-staged" in (share / "man/man1/stvalidate.1").read_text()
        and (share / "siontower/sion_tower.zip").exists()
    )

    env = {
        **os.environ,
        "PKG_CONFIG_PATH": str(library.parent / "pkgconfig"),
        "LD_LIBRARY_PATH": str(library.parent),
    }
    assert "-lsiontower" in run("pkg-config", "--libs", "siontower", env=env)
    run(
        "cc", examples / "list_levels.c", "-I", prefix / "include", library, "-o", tmp_path / "list"
    )
    assert (
        run(tmp_path / "list", examples / "media", env=env)
        == "moonwell: Moonwell\nmoonwell has 76 nodes, 9 enemies and 0 errors\n"
    )
    assert {
        it.split()[-1].split("_")[0]
        for it in run("nm", "-D", "--defined-only", library).splitlines()
    } == {"siontower"}

    script = 'source "$1"; COMP_WORDS=(stvalidate --ignore relic-m); COMP_CWORD=2; _stvalidate "$2"; echo "${COMPREPLY[@]}"'
    assert (
        run(
            "bash",
            "-c",
            script,
            "-",
            share / "bash-completion/completions/stvalidate",
            prefix / "bin/stvalidate",
        )
        == "relic-missing\n"
    )
