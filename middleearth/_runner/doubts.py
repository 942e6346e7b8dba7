"""Which errors may not be the game's fault."""

import os
import re
import sys

from .drawing import may_be_the_cause

_F_STRING = re.compile(r"""(?i)(?<![\w'"])(f|fr|rf)['"].*\{""")


def doubt_about(error: BaseException, place: str) -> str:
    """Why an error may not be the game's, or else "". With a doubt, the grader gives no score."""
    for cause in (error, error.__context__):  # A game may give up with an error of its own.
        if isinstance(cause, ImportError) and _is_missing_module(cause):
            return (
                f"the game needs a module that is not there ({cause}). It gets only its "
                "own files and the standard library, with tkinter if this Python has that"
            )
    if type(error) is SyntaxError and sys.version_info < (3, 12):
        place = f"line {error.lineno} of {os.path.basename(error.filename or '')}"
        if str(error.msg).startswith("f-string") or _F_STRING.search(error.text or ""):
            return (
                f"the f-string at {place} may need Python 3.12, "
                f"and this is Python 3.{sys.version_info.minor}, so a person must run the game"
            )
    return about_window(place) if may_be_the_cause(error) else ""


def about_window(place: str) -> str:
    return (
        f"the window was a stand-in, which may be what failed at {place}, "
        "so a person must run the game"
    )


def _is_missing_module(error: ImportError) -> bool:
    """Python may have _tkinter, but not the library that it needs."""
    return isinstance(error, ModuleNotFoundError) or error.name == "_tkinter"
