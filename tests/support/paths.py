import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
STVALIDATE = BUILD / "stvalidate"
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


def snapshot(folder):
    return {
        str(it.relative_to(folder)): it.read_bytes() for it in folder.rglob("*") if it.is_file()
    }
