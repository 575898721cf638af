"""Loads the C extension that was built for this system. One zip holds them all.

A process never loads one path twice, so each build has its hash in its name.
"""

import filecmp
import importlib.util
import os
import platform
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_PROCESSORS = {"x86_64": "x64", "win-amd64": "x64", "aarch64": "arm64", "win-arm64": "arm64"}


def platform_name() -> str:
    """As Blender's manifests name it, such as windows-x64."""
    # On Windows, platform.machine() is the computer's even if Blender is emulated.
    processor = sysconfig.get_platform() if sys.platform == "win32" else platform.machine()
    return f"{_SYSTEMS.get(sys.platform, sys.platform)}-{_PROCESSORS.get(processor, processor)}"


def _copy_of(path: Path) -> Path:
    """Windows cannot remove a file that is loaded, and an update removes the add-on's folder."""
    copy = Path(tempfile.gettempdir(), f"sion_tower{path.name}")
    if not (copy.exists() and filecmp.cmp(path, copy, shallow=False)):
        os.replace(shutil.copyfile(path, f"{copy}.{os.getpid()}"), copy)
    return copy


def load() -> Any:
    binaries = Path(__file__).parents[1] / "binaries"
    builds = list((binaries / platform_name()).glob("_native.*"))
    if len(builds) > 1:  # as when one zip is unpacked over another by hand
        raise ImportError(
            f"{binaries.parent} holds parts of two versions: remove it, and install again"
        )
    for path in builds:
        loaded = _copy_of(path) if sys.platform == "win32" else path
        spec = importlib.util.spec_from_file_location(f"{__package__}._native", loaded)
        if spec and spec.loader:
            module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            return module
    held = ", ".join(sorted(folder.name for folder in binaries.glob("*"))) or "no system"
    raise ImportError(
        f"this copy of Sion Tower Level Tools was built for {held}, not for {platform_name()}"
    )
