import subprocess
import sys

import pytest
from support import needs
from support.blender import Blender
from support.level import Level
from support.paths import PORT, SHIPPED, writable_copy
from support.ports import WINDOWS, wine_running, write_launcher


def pytest_addoption(parser):
    parser.addoption(
        "--skip-without-tools",
        action="store_true",
        help="skip the tests whose programs are missing, such as Ogre's, rather than fail them",
    )


def pytest_configure(config):
    needs.may_skip = config.getoption("--skip-without-tools")


@pytest.fixture(scope="session")
def wine():
    with wine_running():
        yield


@pytest.fixture(scope="session", autouse=True)
def tested_port(request):
    if PORT == WINDOWS:
        request.getfixturevalue("wine")
    if PORT:
        write_launcher(PORT)


@pytest.fixture
def level(tmp_path):
    """A small level that passes, in a media folder whose path is awkward."""
    return Level(tmp_path / "mi nivel ñ" / "media")


@pytest.fixture
def media(tmp_path):
    """Where to export: nothing is there yet."""
    return tmp_path / "medios ñ"


@pytest.fixture
def shipped(tmp_path):
    """A copy of the released game's media."""
    if not SHIPPED.exists():
        pytest.skip("the game's own files are not beside the checkout")
    return writable_copy(SHIPPED / "media", tmp_path / "media")


@pytest.fixture(scope="module")
def running_blender():
    """One for each file, so that the order of the files cannot matter."""
    with Blender() as running:
        yield running


@pytest.fixture
def blender(running_blender, media):
    """Real Blender, with an empty scene."""
    running_blender.reset(media)
    return running_blender


@pytest.fixture(scope="session")
def comma_locale(tmp_path_factory):
    """The environment of a system that writes 1,5."""
    if sys.platform != "linux":
        pytest.skip("only glibc can be given a locale of its own")
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "es_ES", "-f", "UTF-8", folder / "es_ES.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "es_ES.UTF-8"}
