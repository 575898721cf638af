"""Runs test functions inside one real Blender."""

import inspect
import json
import os
import select
import socket
import subprocess
import tempfile
import textwrap
from pathlib import Path

from .paths import ROOT

LAUNCHER = ROOT / "tools/blender"


def run_blender(*arguments, env=None, bare=False):
    """A Blender of its own. A bare one does not have the add-on."""
    env = {**os.environ, "PATH": "/usr/bin" + os.pathsep + os.environ["PATH"], **(env or {})}
    program = (os.environ.get("BLENDER") or "blender").split()
    command = (
        [*program, "--factory-startup", "--python-exit-code", "1"] if bare else ["sh", LAUNCHER]
    )
    return subprocess.run([*command, "-b", *arguments], capture_output=True, text=True, env=env)


class Blender:
    """`blender(function, *arguments)` sends the function's source, and returns its result.

    The function's one view of the world is its first argument, a support.kit.Kit.
    """

    def __enter__(self):
        self._start()
        return self

    def _start(self):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        script = Path(__file__).with_name("kit.py")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.process = subprocess.Popen(
                ["sh", LAUNCHER, "-b", "-P", script, "--", str(listener.getsockname()[1])],
                stdout=self.log,
                stderr=self.log,
            )
            while not select.select([listener], [], [], 1)[0]:
                if self.process.poll() is not None:
                    self._report_end()
            with listener.accept()[0] as connection:
                self.channel = connection.makefile("rw")

    def _report_end(self):
        self.process.wait()
        self.log.seek(0)
        raise AssertionError("Blender ended:\n" + self.log.read()[-3000:])

    def __exit__(self, *unused):
        self.channel.close()
        self.process.wait()

    def reset(self, media):
        def reset(kit, media):
            kit.reset(media)

        if self.process.poll() is not None:
            self._start()
        self(reset, media)

    def __call__(self, function, *arguments):
        request = [textwrap.dedent(inspect.getsource(function)), function.__name__, arguments]
        print(json.dumps(request, default=str), file=self.channel, flush=True)
        line = self.channel.readline()
        if not line:
            self._report_end()
        failure, result = json.loads(line)
        assert not failure, failure
        return result
