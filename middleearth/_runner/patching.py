"""Changing attributes and modules for a while."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

Attribute = tuple[object, str, object]  # Its owner, its name and its value.

_MISSING = object()


@contextmanager
def replaced(attributes: Collection[Attribute]) -> Iterator[None]:
    """Like unittest.mock.patch.object.

    A student's own file may hide a standard module, such as random.py or string.py. Importing
    unittest.mock can then fail, as it needs so many of them.
    """
    before = [(owner, name, getattr(owner, name, _MISSING)) for owner, name, _ in attributes]
    for owner, name, value in attributes:
        setattr(owner, name, value)
    try:
        yield
    finally:
        for owner, name, value in before:
            if value is _MISSING:
                delattr(owner, name)
            else:
                setattr(owner, name, value)


@contextmanager
def own_copies(packages: Collection[str]) -> Iterator[None]:
    """These are imported anew, and afterwards the process has its earlier ones again."""

    def remove() -> dict[str, Any]:
        names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
        return {name: sys.modules.pop(name) for name in names}

    before = remove()
    try:
        yield
    finally:
        remove()
        sys.modules.update(before)
