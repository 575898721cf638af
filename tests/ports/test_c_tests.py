import subprocess

import pytest
from support.paths import PORT, ROOT
from support.ports import command_for


@pytest.mark.skipif(not PORT, reason="TESTED_PORT names no build")
def test_the_c_tests_pass():
    done = subprocess.run(
        command_for(PORT, "unit-tests"), cwd=ROOT, capture_output=True, text=True, timeout=1200
    )
    assert done.returncode == 0 and "100%: Checks" in done.stdout, done.stdout + done.stderr
