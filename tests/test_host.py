"""The shared library, loaded and unloaded by a program that uses the same libraries."""

import os
import subprocess

import pytest
from support.level import node
from support.paths import BUILD, ROOT


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    subprocess.run(["make", "-s", "-C", ROOT, "library"], check=True)
    program = tmp_path_factory.mktemp("host") / "host"
    xml = subprocess.check_output(["pkg-config", "--cflags", "--libs", "libxml-2.0"], text=True)
    source, headers = ROOT / "tests/support/host.cpp", ROOT / "validator/include"
    subprocess.run(
        ["c++", source, "-I", headers, *xml.split(), "-lmeshoptimizer", "-o", program], check=True
    )
    return program


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda level: None, "0 errors"),
        (lambda level: level.add(node("vase", content="<entity/>")), "1 errors"),
        (lambda level: level.info.write_bytes(b"<basicInfo>\xff"), "1 errors"),
        (lambda level: level.configure({"rules": 1}), "failed"),
    ],
    ids=["sound", "against the DTD", "malformed", "a failure"],
)
def test_the_library_changes_nothing_of_its_hosts(host, level, comma_locale, change, said):
    change(level)
    done = subprocess.run(
        [host, BUILD / "libsiontower.so.1", level.media, "yard"],
        capture_output=True,
        text=True,
        env={**os.environ, **comma_locale},
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{said}\n", "")
