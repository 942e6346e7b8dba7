"""Why a crash or a loop may not be the game's fault. With such a doubt, there is no score."""

import os

from . import drawing, limits
from .versions import THIS_PYTHON, may_need_a_newer_python

ABOUT_LIMITS = (
    "the game met a limit of the grader, on memory, threads or time, so a person must run the game"
)


def about_error(error: BaseException, place: str) -> str:
    """The doubt, or "" if there is none."""
    causes = [error]
    if isinstance(error.__context__, ImportError):  # The game has caught that, and given up.
        causes.append(error.__context__)
    for cause in causes:
        if isinstance(cause, ImportError) and _is_missing_module(cause):
            return (
                f"the game needs a module that is not there ({cause}). It gets only its own files "
                "and the standard library, with tkinter if this Python has that. This is "
                f"{THIS_PYTHON}, so if the module is in a newer one, try that"
            )
        if may_need_a_newer_python(cause):
            return _about_version(cause, place)
    is_out_of_memory = isinstance(error, MemoryError)
    if limits.is_out_of_threads(error) or (is_out_of_memory and limits.game_threads()):
        return ABOUT_LIMITS
    return about_window(place) if drawing.may_be_the_cause(error) else ""


def about_loop(start: float, place: str) -> str:
    """The doubt about code that has run since that processor time, or ""."""
    if drawing.is_still_drawing(start):
        return about_window(place)
    return ABOUT_LIMITS if limits.game_threads() else ""  # They may have used the time.


def about_window(place: str) -> str:
    return (
        f"the window was a stand-in, which may be what failed at {place}, "
        "so a person must run the game"
    )


def _about_version(error: BaseException, place: str) -> str:
    words = str(error).partition(" (")[0]  # That is followed by a path.
    if isinstance(error, SyntaxError):
        place = f"line {error.lineno} of {os.path.basename(error.filename or '')}"
    return (
        f"the code at {place} may be for a newer Python ({type(error).__name__}: {words[:200]}). "
        f"This is {THIS_PYTHON}, so try a newer one"
    )


def _is_missing_module(error: ImportError) -> bool:
    """Python may have _tkinter, but not the library that it needs."""
    return isinstance(error, ModuleNotFoundError) or error.name == "_tkinter"
