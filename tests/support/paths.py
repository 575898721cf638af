import os
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
PORT = os.environ.get("TESTED_PORT")  # the build for another system that is under test, if any
ADDON_ZIP = ROOT / os.environ.get("ADDON_BUILD", BUILD) / "sion_tower.zip"
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
SHIPPED = SHARED / "siontower"
SHIPPED_IDS = (
    "level01",
    "level02",
    "level03",
    "level04",
    "credits",
    "levelselection",
    "mainmenu",
    "profileselection",
    "victory",
)


def launcher_of(port):
    return BUILD / port / "launcher/stvalidate"


STVALIDATE = launcher_of(PORT) if PORT else BUILD / ("stvalidate" + ".exe" * (os.name == "nt"))


def writable_copy(folder, to):
    copy = shutil.copytree(folder, to, copy_function=shutil.copyfile)
    for made in (copy, *filter(Path.is_dir, copy.rglob("*"))):
        made.chmod(0o755)
    return copy


TRASH = ".stvalidate-trash"


def files_in(folder, pattern="*"):
    """All below the folder, but for the trash."""
    return [it for it in folder.rglob(pattern) if it.is_file() and TRASH not in it.parts]


def snapshot(folder):
    return {str(it.relative_to(folder)): it.read_bytes() for it in files_in(folder)}


def trashed(folder):
    """The bytes of each file in its trash."""
    return [it.read_bytes() for it in (folder / TRASH).glob("*/*.kept")]
