"""Stubs for what a game does to a terminal or a screen, so that tests need neither.

The starters' tests and the grader all run a student's code inside `stubbed`.
"""

import atexit
import builtins
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

_MISSING = object()
_DONE = subprocess.CompletedProcess("", 0, "", "")
_TK_ANSWERS = {  # By the second word of a command.
    "bbox": (0, 0, 600, 600),
    "coords": (0, 0, 600, 600),
    "names": tuple(f"Tk{name}Font" for name in ("Default", "Text", "Fixed", "Menu", "Heading")),
    "toplevel": ".",
}
_USUAL_TK_ANSWER = "600"  # As a width in pixels, it is large enough to divide into squares.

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

    attributes: list[Attribute] = [
        *((o, name, stub_for_the_game(getattr(o, name), stub)) for o, name, stub in _STUBS),
        (builtins, "exit", sys.exit),  # The real ones close stdin, and -S leaves them out.
        (builtins, "quit", sys.exit),
        (sys, "argv", sys.argv[:1]),
        (sys, "meta_path", [_TurtleLoader, *sys.meta_path]),
    ]
    with suppress(ImportError):  # Then a game with graphics gets the same error.
        import _tkinter

        attributes.append((_tkinter, "create", lambda *_: _NoWindow(_tkinter)))
    with replaced(attributes), own_copies({"tkinter", "turtle"}):
        yield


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


class _NoWindow:
    """In place of the Tcl interpreter, which does all the work of tkinter."""

    def __init__(self, real: Any) -> None:
        methods = [name for name in dir(real.TkappType) if not hasattr(self, name)]
        vars(self).update(dict.fromkeys(methods, _nothing))
        self._variables = {"tk_version": real.TK_VERSION, "tcl_version": real.TCL_VERSION}

    def getvar(self, name: str) -> object:
        return self._variables.get(name, "")

    def call(self, *words: Any) -> object:
        command = words[0] if isinstance(words[0], tuple) else words
        return _TK_ANSWERS.get("".join(map(str, command[1:2])), _USUAL_TK_ANSWER)

    def splitlist(self, value: object) -> object:
        return value if isinstance(value, tuple) else ()

    getint, getdouble, getboolean = int, float, bool


class _TurtleLoader(SourceFileLoader):
    """Gives turtles that move and do not draw. Real ones are slow even with no window."""

    @classmethod
    def find_spec(cls, name: str, *_: object) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "turtle" else None
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, turtle: Any) -> None:
        super().exec_module(turtle)
        if not hasattr(turtle, "TNavigator"):  # A student's own turtle.py.
            return

        class Turtle(turtle.TNavigator):  # type: ignore[misc]
            _pen = _screen = None
            screen = property(lambda _: turtle.Screen(), lambda *_: None)

            def __init__(self, *_: object, **__: object) -> None:
                super().__init__()

            def getscreen(self) -> object:
                return self.screen

            def clone(self) -> object:
                return turtle.deepcopy(self)

        for name in set(dir(turtle.RawTurtle)) - set(dir(Turtle)):
            setattr(Turtle, name, _nothing)
        turtle.Turtle = turtle.Pen = turtle.RawTurtle = turtle.RawPen = Turtle
        turtle._Screen.bye = _nothing  # Or the next game would find the window closed.
