"""Runs the builds for other systems: Windows' under Wine, and ARM Linux's under qemu."""

import contextlib
import os
import shlex
import shutil
import subprocess

from .paths import BUILD, PORT, launcher_of

WINDOWS, ARM = "windows-x64", "linux-arm64"
WINDOWS_PYTHON = BUILD / "cross-tools/windows-python"
IS_WINDOWS = PORT == WINDOWS or os.name == "nt"
IS_EMULATED = PORT in (WINDOWS, ARM)


def on_drive(path):
    """Wine's name for one of this machine's paths."""
    return f"Z:{path}"


WINE = {
    "WINEPREFIX": str(BUILD / "wine"),
    "WINEPATH": ";".join(map(on_drive, (BUILD / WINDOWS / "relay", WINDOWS_PYTHON))),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
}
RUNNERS = {
    # Debian's Wine has no preloader, so a heap at a random address can be where Windows must go.
    WINDOWS: ["env", *map("=".join, WINE.items()), "setarch", "-R", "wine"],
    ARM: ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
}

PYTHONS = {
    WINDOWS: [*RUNNERS[WINDOWS], WINDOWS_PYTHON / "python.exe"],
    ARM: [*RUNNERS[ARM], BUILD / "cross-tools/arm-python/bin/python3.10"],
    "linux-x64": [BUILD / "cross-tools/linux/bin/python3.10"],
}


def released(pattern):
    return max(BUILD.glob(f"dist/{pattern}"), key=os.path.getmtime)


def command_for(port, name):
    """Runs a copy of one of the port's programs, from a folder whose name is awkward."""
    built = BUILD / port / (name + ".exe" * (port == WINDOWS))
    copy = built.with_name("programas de diseño") / built.name
    copy.parent.mkdir(exist_ok=True)
    if not copy.exists() or copy.stat().st_mtime != built.stat().st_mtime:
        shutil.copy2(built, copy)
    return [*RUNNERS.get(port, []), str(copy)]


@contextlib.contextmanager
def wine_running():
    """Without a server that stays, each program would start Windows anew and hand it its pipes."""
    quietly = {
        "env": {**os.environ, **WINE},
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL),
    }
    os.makedirs(WINE["WINEPREFIX"], exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], **quietly)
    try:
        subprocess.run([*RUNNERS[WINDOWS], "wineboot"], check=True, timeout=600, **quietly)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)
        subprocess.run(["wineserver", "--wait"], **quietly)


def write_launcher(port):
    """A script that stands for the port's stvalidate."""
    launcher = launcher_of(port)
    launcher.parent.mkdir(exist_ok=True)
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(command_for(port, "stvalidate"))} "$@"\n')
    launcher.chmod(0o755)
    return launcher
