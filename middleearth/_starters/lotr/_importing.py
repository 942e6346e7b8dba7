"""How test_lotr.py imports your code: anew for each game, as a new process would find it."""

import functools
import os
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from typing import Any

import java_random  # noqa: F401  (It refuses an old Python with one sentence.)

_FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
_TESTS = {"test_lotr", "_importing", "_playing", "_running"}
_STATELESS = {"coordinate", "java_random", "me_object", "_keypad", "_text"}
_GIVEN = _STATELESS | {"file_world", "humanoid", "mode", "_maps"}
_RENEWED = {name.removesuffix(".py") for name in os.listdir(_FOLDER)} - _TESTS - _STATELESS


class _KnownModules(dict[str, ModuleSpec | None]):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return self.get(name)


# There are thousands of games, so each file is found, read and compiled just once.
_known = _KnownModules()
sys.meta_path.insert(0, _known)
setattr(SourceFileLoader, "get_code", functools.cache(SourceFileLoader.get_code))  # noqa: B010


def fresh_modules(*names: str) -> list[Any]:
    """These modules, with nothing left of an earlier game in them or in any that they import."""
    for name in [name for name in list(sys.modules) if name.partition(".")[0] in _RENEWED]:
        if (getattr(sys.modules[name], "__file__", None) or _FOLDER).startswith(_FOLDER):
            _known[name] = sys.modules.pop(name).__spec__
    return [import_module(name) for name in names]


def is_yours(path: str) -> bool:
    """Whether a file is one that you write."""
    top = path.removeprefix(_FOLDER).split(os.sep)[0].removesuffix(".py")
    return top in _RENEWED and top not in _GIVEN and "site-packages" not in path
