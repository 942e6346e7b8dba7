"""How test_lotr.py imports your files, and calls one of your methods, outside a game."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

from ..doubts import ABOUT_LIMITS
from .causes import crash, failure
from .importing import fresh_modules
from .running import Run, what_stopped

__unittest = True  # With this, unittest leaves this file out of its tracebacks.

Result = TypeVar("Result")

_MODULES = ("pieces", "world", "command_processor", "lotr", "file_world")


def your_code() -> SimpleNamespace:
    """Your modules by name, imported anew."""
    modules: list[Any] = fresh_modules()  # With no names, it only drops those of the last game.
    try:
        run = Run().call(lambda: modules.extend(fresh_modules(*_MODULES)))
    except MemoryError as error:  # Before the game has begun, that is no sign of a runaway.
        cause = crash(error)._replace(doubt=ABOUT_LIMITS)
        raise failure(f"{cause}.", cause) from error
    if found := what_stopped(run):
        raise failure(
            f"Importing your files should only define things, but there is {found}. "
            'Remove it, or put it in a method or under `if __name__ == "__main__":`.',
            run.endless_loop,
        )
    return SimpleNamespace(**dict(zip(_MODULES, modules, strict=True)))


def call(name: str, function: Callable[[], Result]) -> Result:
    """What `function` returns. It uses your method `name`, which must not ask anything."""
    results: list[Result] = []
    run = Run().call(lambda: results.append(function()))
    if found := what_stopped(run):
        raise failure(f"{name} should return, but there is {found}.", run.endless_loop)
    return results[0]
