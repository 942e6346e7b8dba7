"""How test_lotr.py imports your code: anew for each game, as a new process would find it."""

import functools
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

import java_random  # noqa: F401  (It refuses an old Python with one sentence.)

FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep
_TESTS = {"test_lotr", "_importing", "_no_window", "_playing", "_running", "_streams", "_stubs"}
_STATELESS = {"coordinate", "java_random", "me_object", "_keypad", "_text"}
_GIVEN = _STATELESS | {"file_world", "humanoid", "mode", "_maps"}

# The tests need Python's own random.py, even if you have a file of that name.
sys.path.sort(key=lambda path: os.path.abspath(path) + os.sep == FOLDER)

from _stubs import free_memory, own_copies, replaced, stubbed  # noqa: E402


class _KnownModules(dict[str, ModuleSpec | None]):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return self.get(name)


_known = _KnownModules()  # There are thousands of games, so each file is compiled just once.
_renewed: set[str] = set()


@contextmanager
def your_folder() -> Iterator[None]:
    """For one run of the tests. It leaves nothing behind, since an editor may keep its process."""
    names = os.listdir(FOLDER)
    _renewed.update({name.removesuffix(".py") for name in names} - _TESTS - _STATELESS)
    _renewed.difference_update(["__main__", *sys.builtin_module_names])
    files = {name for name in _renewed if f"{name}.py" in names}
    importlib.invalidate_caches()
    paths = [(sys, "path", [FOLDER[:-1], *sys.path]), (sys, "meta_path", [_known, *sys.meta_path])]
    with own_copies(files), replaced(paths), stubbed(FOLDER):
        try:
            yield
        finally:
            fresh_modules()
            _known.clear()
            _renewed.clear()


def fresh_modules(*names: str) -> list[Any]:
    """These modules, with nothing left of an earlier game in them or in any that they import."""
    loaded = [name for name in list(sys.modules) if name.partition(".")[0] in _renewed]
    for name in list(filter(_is_from_the_folder, loaded)):
        spec: Any = sys.modules.pop(name).__spec__
        if name not in _known and spec.origin:
            spec.loader.get_code = functools.cache(spec.loader.get_code)
            _known[name] = spec
    free_memory()
    return [importlib.import_module(name) for name in names]


def _is_from_the_folder(name: str) -> bool:
    module = vars(sys.modules[name])
    places = module.get("__path__", [module.get("__file__") or ""])
    return any(place.startswith(FOLDER) for place in places)


def is_yours(path: str) -> bool:
    """Whether a file is one that you write."""
    top = path.removeprefix(FOLDER).split(os.sep)[0].removesuffix(".py")
    return top in _renewed and top not in _GIVEN and "site-packages" not in path
