"""What stopped a game, and at which line of yours: in words, and as data for the grader."""

import os
import traceback
from collections.abc import Iterator
from types import FrameType
from typing import NamedTuple

from ..doubts import about_error, about_window
from .importing import is_yours

GIVEN_CODE = "a line of the given code"
_WITHOUT_DRAWING = (
    "To go on with the tests, draw only while a flag of yours is True, and set it under "
    '`if __name__ == "__main__":` in lotr.py'
)

Stack = list[tuple[FrameType, int]]  # Each call and its line, with the innermost one last.


class Cause(NamedTuple):
    """A crash or an endless loop."""

    what: str  # Such as "KeyError (3)".
    place: str  # Such as "line 9 of world.py". Empty for a SyntaxError, or with no line of yours.
    doubt: str = ""  # Why it may not be the game's fault.
    missing_file: str = ""  # The name of a file that the game could not open.

    def __str__(self) -> str:
        sentences = [f"{self.what} at {self.place}" if self.place else self.what]
        if self.doubt:
            sentences.append(self.doubt[0].upper() + self.doubt[1:])
        if self.doubt == about_window(self.place or GIVEN_CODE):
            sentences.append(_WITHOUT_DRAWING)
        return ". ".join(sentences)


def failure(sentence: str, cause: Cause | None) -> AssertionError:
    """An error that fails a test, and that carries its cause."""
    error = AssertionError(sentence)
    vars(error)["known_cause"] = cause
    return error


def cause_of(error: BaseException) -> Cause | None:
    """That of a crash. For a test that has failed, the one that it carries, if any."""
    if isinstance(error, AssertionError):
        return vars(error).get("known_cause")
    return crash(error)


def explain(error: BaseException) -> tuple[str, Cause | None]:
    """Why a test has failed or crashed: a sentence, and the cause if one is known."""
    cause = cause_of(error)
    return str(error) if isinstance(error, AssertionError) else f"{cause}.", cause


def crash(error: BaseException) -> Cause:
    place = "" if isinstance(error, SyntaxError) else place_of(error)
    text = "it took too much memory" if isinstance(error, MemoryError) else str(error)[:300]
    files = [e.filename for e in (error, error.__context__) if isinstance(e, FileNotFoundError)]
    missing_file = os.path.basename(str(files[0])) if files else ""
    doubt = about_error(error, place or GIVEN_CODE)
    return Cause(f"{type(error).__name__} ({text})", place, doubt, missing_file)


def place_of(error: BaseException) -> str:
    """The last line of yours on the way to an exception, or ""."""
    calls = traceback.walk_tb(error.__traceback__)
    yours = [call for call in calls if is_yours(call[0].f_code.co_filename)]
    return last_place(yours) if yours else ""


def last_place(stack: Stack) -> str:
    if not stack:
        return GIVEN_CODE
    frame, line = stack[-1]
    return f"line {line} of {os.path.basename(frame.f_code.co_filename)}"


def your_calls(frame: FrameType) -> Iterator[tuple[FrameType, int]]:
    """Just the calls in your files, from the innermost one out."""
    calls = traceback.walk_stack(frame)
    return ((call, line or 0) for call, line in calls if is_yours(call.f_code.co_filename))


def your_stack(frame: FrameType) -> Stack:
    return list(your_calls(frame))[::-1]
