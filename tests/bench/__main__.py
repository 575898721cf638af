"""`make bench`, or `make bench ONLY=check`. docs/performance.md has the method."""

import sys
import tempfile
from pathlib import Path

from . import command_line, in_blender, shapes

PARTS = {
    "check": command_line.compare,
    "scale": command_line.scale,
    "export": in_blender.compare,
    "workspace": in_blender.workspace,
    "shapes": shapes.grow,
}

for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name](Path(folder))
    print(flush=True)
