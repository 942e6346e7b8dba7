"""A stand-in for the window of tkinter and turtle. It answers only the usual calls rightly."""

from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

_TK_ANSWERS = {  # By the second word of a command.
    "bbox": (0, 0, 600, 600),
    "coords": (0, 0, 600, 600),
    "names": tuple(f"Tk{name}Font" for name in ("Default", "Text", "Fixed", "Menu", "Heading")),
    "toplevel": ".",
}
_USUAL_TK_ANSWER = "600"  # As a width in pixels, it is large enough to divide into squares.


def _nothing(*_: object, **__: object) -> int:
    return 0


class NoWindow:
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
