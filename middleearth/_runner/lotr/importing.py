"""How test_lotr.py imports your code: anew for each game, as a new process would find it."""

import functools
import gc
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from typing import Any

from .. import limits
from ..patching import own_copies, replaced
from ..source import is_in_game, is_pythons
from ..stubs import stubbed
from . import FOLDER

_TESTS = {"test_lotr", "_runner"}
_STATELESS = {"coordinate", "java_random", "me_object", "_keypad", "_text"}
_GIVEN = _STATELESS | {"file_world", "humanoid", "mode", "_maps"}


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
    _free_memory()
    return [importlib.import_module(name) for name in names]


def _free_memory() -> None:
    """Earlier games must not count towards the limit, and Python collects them only late."""
    if sys.platform == "linux" and limits.is_limited:
        with suppress(OSError), open("/proc/self/statm", "rb") as sizes:
            used = int(sizes.read().split()[5]) * os.sysconf("SC_PAGE_SIZE")
            if used > limits.MEMORY_MIB * 2**20 / 2:
                gc.collect()


def _is_from_the_folder(name: str) -> bool:
    module = vars(sys.modules[name])
    places = module.get("__path__", [module.get("__file__") or ""])
    return any(is_in_game(place, FOLDER) for place in places)


def is_yours(path: str) -> bool:
    """Whether a file is one that you write."""
    top = path.removeprefix(FOLDER).split(os.sep)[0].removesuffix(".py")
    return top in _renewed and top not in _GIVEN and not is_pythons(path)
