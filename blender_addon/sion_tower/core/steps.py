"""Work that can pause, so that the live check never holds the viewport for long."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
# It yields how much of it is done, from 0 to 1.
Steps = Generator[float, None, Result]


def finish(steps: Steps[Result], progress: Callable[[float], None] = lambda part: None) -> Result:
    while True:
        try:
            progress(next(steps))
        except StopIteration as end:
            result: Result = end.value
            return result
