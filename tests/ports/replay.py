"""replay.py ADDONS CALLS RESULTS: makes recorded calls to the extension, without Blender."""

import importlib
import os
import pickle
import sys
import types
from array import array
from pathlib import Path

addons, calls, results = map(Path, sys.argv[1:])
# The package's own __init__ needs bpy.
sys.modules["sion_tower"] = types.ModuleType("sion_tower")
sys.modules["sion_tower"].__path__ = [str(addons.absolute() / "sion_tower")]
extension = importlib.import_module("sion_tower.core.extension")


def exact(value):
    """Every bit of a result, but for the drive that Windows puts before a path."""
    if isinstance(value, tuple):
        return b"(%s)" % b",".join(map(exact, value))
    if isinstance(value, array | bytes):
        return bytes(value)
    if isinstance(value, str) and os.name == "nt":
        value = value.replace("Z:/", "/").replace("//./nul/", "/dev/null/")
    return ascii(value).encode()


def outcome(command, arguments):
    try:
        return command, exact(extension.run(command, arguments))
    except RuntimeError as failure:
        return command, exact(str(failure))


outcomes = [outcome(*pickle.loads(call)) for call in pickle.loads(calls.read_bytes())]
results.write_bytes(pickle.dumps(outcomes))
