"""Real git repositories."""

import os
import re
import subprocess

from .level import stvalidate
from .paths import STVALIDATE
from .ports import IS_EMULATED, IS_WINDOWS

GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{
        f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    },
}


class Repository:
    def __init__(self, top):
        self.top, self.env = top, {**os.environ, **GIT}
        self.hook = top / ".git/hooks/pre-commit"

    def run(self, *command, check=True):
        return subprocess.run(
            command, cwd=self.top, env=self.env, capture_output=True, text=True, check=check
        )

    def git(self, *arguments):
        return self.run("git", *arguments)

    def commit(self, *options):
        """What the hook said against it, or None."""
        done = self.run("git", "commit", "--allow-empty", "-m", "change", *options, check=False)
        return done.stderr if done.returncode else None

    def install(self, *options):
        done = stvalidate("hook", "install", *options, cwd=self.top / "media/levels", env=GIT)
        # This machine's git cannot run another system's program, except through its launcher.
        for hook in re.findall("^installed (.*)", done.stdout, re.M) if IS_EMULATED else ():
            path = self.top / hook
            path.write_text(re.sub("(?m)^program=.*", f"program='{STVALIDATE}'", path.read_text()))
            path.chmod(0o755)
        return done

    def uninstall(self):
        done = stvalidate("hook", "uninstall", cwd=self.top, env=GIT)
        # Windows has no executable bit to keep.
        for hook in self.hook.parent.glob("pre-*commit") if IS_WINDOWS else ():
            hook.chmod(0o755)
        return done
