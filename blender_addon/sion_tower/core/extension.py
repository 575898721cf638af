"""The C extension, which native.py has a typed function for each command of."""

from typing import Any

from . import binary, records

_native = binary.load()
_native.records = records


def run(command: str, arguments: tuple[object, ...]) -> Any:
    return _native.run(command, arguments)


class RunningCheck:
    """native.check, on a thread of the extension's."""

    def __init__(self, model: records.Model, options: records.Options) -> None:
        self._job = _native.start("check", (model, options))

    def is_done(self) -> bool:
        return _native.is_done(self._job)

    def result(self) -> records.Check:
        """Waits for it."""
        return _native.finish(self._job)
