"""Catching a forgotten `return` in a student's own creature."""

from typing import TypeVar

from middleearth._command import InputError
from middleearth.lotr.humanoid import Humanoid

Value = TypeVar("Value")


def returned(value: Value | None, creature: Humanoid, method: str) -> Value:
    """The value that the creature's method returned. InputError if it returned nothing."""
    if value is None:
        name = f"{type(creature).__name__}.{method}()"
        raise InputError(f"{name} returned None. Is a return statement missing?")
    return value
