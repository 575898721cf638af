"""What a test needs, and not every system has."""

import os
import shutil

import pytest

from .paths import PORT

needs_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")
needs_posix_program = pytest.mark.skipif(
    os.name == "nt" or (PORT or "").startswith("windows"), reason="Windows has no such thing"
)
may_skip = False  # --skip-without-tools sets it


def need(program):
    if not shutil.which(program):
        (pytest.skip if may_skip else pytest.fail)(f"{program} is not installed")
