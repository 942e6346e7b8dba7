"""Stubs for what a game does to a terminal or a screen, so that tests need neither.

The starters' tests and the grader all run a student's code inside `stubbed`.
"""

import atexit
import builtins
import dis
import gc
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from middleearth._no_window import NoWindow, TurtleLoader, doubt, may_be_the_cause

if sys.platform == "linux":
    import resource

MEMORY_MIB = 400
is_memory_limited = False  # The grader sets it. At home, the process may be a large editor's.

_MISSING = object()
_F_STRING = re.compile(r"""(?i)(?<![\w'"])(f|fr|rf)['"].*\{""")
_DONE = subprocess.CompletedProcess("", 0, "", "")

Attribute = tuple[object, str, object]  # Its owner, its name and its value.


def _nothing(*_: object, **__: object) -> int:
    return 0


_STUBS: list[tuple[object, str, Callable[..., object]]] = [
    (time, "sleep", _nothing),
    (os, "system", _nothing),  # With these four, games clear the screen.
    (subprocess, "call", _nothing),
    (subprocess, "check_call", _nothing),
    (subprocess, "run", lambda *_, **__: _DONE),
    (os, "get_terminal_size", lambda *_: os.terminal_size((80, 24))),
    (os, "getlogin", lambda: "player"),  # The real one needs a terminal.
    (signal, "signal", _nothing),
    (sys, "setrecursionlimit", _nothing),  # An endless recursion must end soon, and with no crash.
    (atexit, "register", lambda function, *_, **__: function),
]


@contextmanager
def stubbed(folder: str) -> Iterator[None]:
    """Code in this folder does not pause or clear the screen, and no window opens."""

    def stub_for_the_game(real: Callable[..., object], stub: Callable[..., object]) -> object:
        def call(*values: object, **options: object) -> object:
            caller = sys._getframe(1).f_code.co_filename  # A debugger must really sleep.
            is_game = caller.startswith(folder) and "site-packages" not in caller
            return (stub if is_game else real)(*values, **options)

        return call

    def input_without_pauses(prompt: object = "") -> str:
        return "" if is_pause(sys._getframe(1), folder) else real_input(prompt)

    real_input = builtins.input
    attributes: list[Attribute] = [
        *((o, name, stub_for_the_game(getattr(o, name), stub)) for o, name, stub in _STUBS),
        (builtins, "input", input_without_pauses),
        (builtins, "exit", sys.exit),  # The real ones close stdin, and -S leaves them out.
        (builtins, "quit", sys.exit),
        (sys, "argv", sys.argv[:1]),
        (sys, "meta_path", [TurtleLoader, *sys.meta_path]),
    ]
    # The grader runs Python with -S, and then Homebrew's does not find this module by itself.
    path = [*filter(None, [os.environ.get("TKINTER_FOLDER")]), *sys.path]
    with suppress(ImportError), replaced([(sys, "path", path)]):
        import _tkinter  # If this fails, a game with graphics gets the same error.

        attributes.append((_tkinter, "create", lambda *_: NoWindow(_tkinter)))
    with replaced(attributes), own_copies({"tkinter", "turtle"}):
        yield


@contextmanager
def memory_limit() -> Iterator[None]:
    """The code inside gets a MemoryError if the process grows too large. Only on Linux."""
    if sys.platform != "linux" or not is_memory_limited:
        yield
        return
    usual, highest = resource.getrlimit(resource.RLIMIT_DATA)
    limit = min(size for size in (MEMORY_MIB * 2**20, usual) if size != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, highest))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (usual, highest))


def free_memory() -> None:
    """Earlier games must not count towards the limit, and Python collects them only late."""
    if sys.platform == "linux" and is_memory_limited:
        with suppress(OSError), open("/proc/self/statm", "rb") as sizes:
            if int(sizes.read().split()[5]) * resource.getpagesize() > MEMORY_MIB * 2**20 / 2:
                gc.collect()


def doubt_about(error: BaseException, place: str) -> str:
    """Why an error may not be the game's, or else "". The grader knows these sentences."""
    if type(error) is SyntaxError and sys.version_info < (3, 12):
        place = f"line {error.lineno} of {os.path.basename(error.filename or '')}"
        if str(error.msg).startswith("f-string") or _F_STRING.search(error.text or ""):
            return (
                f"The f-string at {place} may need Python 3.12, "
                f"and this is Python 3.{sys.version_info.minor}, so a person must run the game"
            )
    return doubt(place) if may_be_the_cause(error) else ""


def is_pause(caller: FrameType, folder: str) -> bool:
    """Whether this is code in the folder, which will not use the line that it is reading."""
    fate = _fate_of_result(caller.f_code, caller.f_lasti)
    if fate == "returned" and caller.f_back:
        return is_pause(caller.f_back, folder)
    return fate == "dropped" and caller.f_code.co_filename.startswith(folder)


@lru_cache
def _fate_of_result(code: CodeType, offset: int) -> str:
    """What the bytecode does with the result of a call: "dropped", "returned" or "used"."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    if any(step.opname == "PRECALL" and step.offset == offset for step in steps):
        offset = next(step.offset for step in steps if step.offset > offset)  # Only in Python 3.11.
    after = next(step for step in steps if step.offset > offset)
    if after.opname == "STORE_FAST":  # As in `key = input()`, if nothing reads `key`.
        reads = [step.argval for step in steps if "LOAD_FAST" in step.opname]
        pairs = [name for read in reads if isinstance(read, tuple) for name in read]
        return "used" if after.argval in reads + pairs else "dropped"
    return {"POP_TOP": "dropped", "RETURN_VALUE": "returned"}.get(after.opname, "used")


@contextmanager
def replaced(attributes: Collection[Attribute]) -> Iterator[None]:
    """Like unittest.mock.patch.object, but quick enough for thousands of games."""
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
