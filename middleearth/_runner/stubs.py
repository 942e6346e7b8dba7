"""Stubs for what a game does to a terminal or a screen, so that tests need neither.

The starters' tests and the grader all run a student's code inside `stubbed`.
"""

import atexit
import builtins
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from weakref import WeakSet

from .patching import Attribute, own_copies, replaced
from .pauses import is_pause
from .source import is_in_game
from .window import NoWindow, TurtleLoader

threads_to_end = WeakSet[threading.Thread]()  # Those whose game is over.

_REAL_SLEEP = time.sleep
_DONE = subprocess.CompletedProcess("", 0, "", "")


def _nothing(*_: object, **__: object) -> int:
    return 0


def _sleep(*_: object) -> None:
    """In another thread, let the game run. Once it is over, end as a daemon does at exit."""
    thread = threading.current_thread()
    if thread in threads_to_end:
        raise SystemExit
    if thread is not threading.main_thread():
        _REAL_SLEEP(0)


_STUBS: list[tuple[object, str, Callable[..., object]]] = [
    (time, "sleep", _sleep),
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
            return (stub if is_in_game(caller, folder) else real)(*values, **options)

        return call

    def input_without_pauses(prompt: object = "") -> str:
        return "" if is_pause(sys._getframe(), folder) else real_input(prompt)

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
