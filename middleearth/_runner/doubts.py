"""Why a crash or a loop may not be the game's fault. With such a doubt, there is no score."""

import glob
import os
from contextlib import suppress

from . import drawing, limits
from .versions import THIS_PYTHON, where_it_may_run

ABOUT_LIMITS = (
    "the game met a limit of the grader, on memory, threads or time, so a person must run the game"
)

_ELSEWHERE = {  # What the code may be for, and the advice.
    "newer": ("a newer Python", f"This is {THIS_PYTHON}, so try a newer one"),
    "older": ("an older Python", f"This is {THIS_PYTHON}, so try Python 3.10"),
    "windows": ("Windows", "Try it there"),
    "unix": ("Linux or macOS", "Try it there"),
}


def about_error(error: BaseException, place: str) -> str:
    """The doubt, or "" if there is none."""
    causes = [error]
    if error.__context__ and is_the_real_cause(error.__context__):
        causes.append(error.__context__)
    for cause in causes:
        if where := where_it_may_run(cause):
            return _about_version(cause, place, where)
        if isinstance(cause, ImportError) and _is_missing_module(cause):
            return (
                f"the game needs a module that is not there ({cause}). It gets only its own files "
                "and the standard library, with tkinter if this Python has that"
            )
        if isinstance(cause, FileNotFoundError) and (file := _found_on_windows(cause)):
            return (
                f"the code at {place} opens {cause.filename}, which this system does not take for "
                f"{file}, as Windows would. Correct that name, with / between folders"
            )
    is_out_of_memory = isinstance(error, MemoryError)
    if limits.is_out_of_threads(error) or (is_out_of_memory and limits.game_threads()):
        return ABOUT_LIMITS
    return about_window(place) if drawing.may_be_the_cause(error) else ""


def is_the_real_cause(error: BaseException) -> bool:
    """For an error that a game has caught, before it gave up."""
    is_misspelt = isinstance(error, FileNotFoundError) and _found_on_windows(error)
    return isinstance(error, ImportError) or bool(is_misspelt)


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


def _about_version(error: BaseException, place: str, where: str) -> str:
    words = str(error).partition(" (")[0]  # That is followed by a path.
    if isinstance(error, SyntaxError):
        place = f"line {error.lineno} of {os.path.basename(error.filename or '')}"
    system, advice = _ELSEWHERE[where]
    name = type(error).__name__
    return f"the code at {place} may be for {system} ({name}: {words[:200]}). {advice}"


def _is_missing_module(error: ImportError) -> bool:
    """Python may have _tkinter, but not the library that it needs. tkinter.tk is just a typo."""
    is_whole = isinstance(error, ModuleNotFoundError) and "." not in (error.name or "")
    return is_whole or error.name == "_tkinter"


def _found_on_windows(error: FileNotFoundError) -> str:
    """The file that is meant, if letter case does not count and a backslash ends a folder."""
    with suppress(TypeError, ValueError):  # There is no name, or it is on another drive.
        path = os.path.relpath(os.fspath(error.filename).replace("\\", "/"))
        letters = (f"[{c.lower()}{c.upper()}]" if c.isalpha() else glob.escape(c) for c in path)
        return min(glob.glob("".join(letters)), default="")
    return ""
