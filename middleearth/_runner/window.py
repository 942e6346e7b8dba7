"""A stand-in for the window of tkinter and turtle. It answers only the usual calls rightly."""

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

from .drawing import note_drawing

_TK_ANSWERS = {  # By the second word of a command.
    "bbox": (0, 0, 600, 600),
    "coords": (0, 0, 600, 600),
    "names": tuple(f"Tk{name}Font" for name in ("Default", "Text", "Fixed", "Menu", "Heading")),
    "toplevel": ".",
}
_USUAL_TK_ANSWER = "600"  # As a width in pixels, it is large enough to divide into squares.


def _nothing(*_: object, **__: object) -> int:
    note_drawing(sys._getframe())
    return 0


class NoWindow:
    """In place of the Tcl interpreter, which does all the work of tkinter."""

    def __init__(self, real: Any) -> None:
        methods = [name for name in dir(real.TkappType) if not hasattr(self, name)]
        vars(self).update(dict.fromkeys(methods, _nothing))
        self._variables = {"tk_version": real.TK_VERSION, "tcl_version": real.TCL_VERSION}
        self._cells: dict[str, tuple[str, ...]] = {}  # The parent, row and column of each widget.

    def getvar(self, name: str) -> object:
        note_drawing(sys._getframe())
        return self._variables.get(name, "")

    def call(self, *words: Any) -> object:
        note_drawing(sys._getframe())
        match words[0] if isinstance(words[0], tuple) else words:
            case [_, "create", _, *rest]:  # An item's id is how many coordinates it has.
                options = [n for n, word in enumerate(rest) if isinstance(word, str)]
                return min(options, default=len(rest)) or _USUAL_TK_ANSWER
            case [_, "coords", int(count)]:
                return (0,) * count
            case ["after", "info", _]:
                return ("script", "timer")
            case ["grid", "configure", widget, *rest]:
                self._cells[widget] = _cell(widget.rpartition(".")[0] or ".", rest)
            case ["grid", "slaves", parent, *rest] if rest:
                wanted = _cell(parent, rest)
                return tuple(name for name, cell in reversed(self._cells.items()) if cell == wanted)
            case ["destroy", widget]:
                self._cells.pop(widget, None)
            case [_, str(verb), *_]:
                return _TK_ANSWERS.get(verb, _USUAL_TK_ANSWER)
        return _USUAL_TK_ANSWER

    def splitlist(self, value: object) -> object:
        return value if isinstance(value, tuple) else ()

    getint, getdouble, getboolean = int, float, bool


def _cell(parent: str, options: list[Any]) -> tuple[str, ...]:
    values = dict(zip(options[::2], options[1::2], strict=False))
    return parent, str(values.get("-row")), str(values.get("-column"))


class TurtleLoader(SourceFileLoader):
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
            speed = _nothing  # TNavigator's own takes another keyword.
            screen = property(lambda _: turtle.Screen(), lambda *_: None)

            def __init__(self, *_: object, **__: object) -> None:
                super().__init__()
                note_drawing(sys._getframe())

            def getscreen(self) -> object:
                return self.screen

            def clone(self) -> object:
                return turtle.deepcopy(self)

        for name in set(dir(turtle.RawTurtle)) - set(dir(Turtle)):
            setattr(Turtle, name, _nothing)
        turtle.Turtle = turtle.Pen = turtle.RawTurtle = turtle.RawPen = Turtle
        turtle._Screen.bye = _nothing  # Or the next game would find the window closed.
