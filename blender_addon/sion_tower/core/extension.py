"""The C extension, which native.py has a typed function for each command of."""

from collections.abc import Callable
from typing import Any

from . import binary, records

_native = binary.load()
_native.records = records


class Language:
    """Blender does not say when its language changes, so it is asked before each command."""

    is_spanish: Callable[[], bool] = bool
    _spoke_spanish: bool | None = None  # the extension outlasts a reload of this module

    @classmethod
    def follow(cls) -> None:
        if (is_spanish := cls.is_spanish()) != cls._spoke_spanish:
            cls._spoke_spanish = _native.run("speak_spanish", (is_spanish,))


def run(command: str, arguments: tuple[object, ...]) -> Any:
    Language.follow()
    return _native.run(command, arguments)


class RunningCheck:
    """native.check, on a thread of the extension's."""

    def __init__(self, snapshot: records.Snapshot, options: records.Options) -> None:
        Language.follow()
        self._job = _native.start("check", (snapshot, options))

    def is_done(self) -> bool:
        return _native.is_done(self._job)

    def result(self) -> records.Check:
        """Waits for it."""
        return _native.finish(self._job)
