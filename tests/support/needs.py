"""What a test needs, and not every system has."""

import os
import shutil

import pytest

from .ports import IS_WINDOWS

needs_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such thing")
needs_posix_program = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no such thing")
may_skip = False  # --skip-without-tools sets it


def need(program):
    if not shutil.which(program):
        (pytest.skip if may_skip else pytest.fail)(f"{program} is not installed")
