"""Where a game draws. A fault there may be the stand-in's, and not the game's."""

import sys
import threading
import time
import traceback
from types import FrameType

from .source import is_pythons

drawing_lines: set[tuple[str, int]] = set()  # Each file and line that has called the stand-in.
_last_drawn_at = 0.0  # In processor time.


def may_be_the_cause(error: BaseException) -> bool:
    """Whether it is inside tkinter or turtle, or on a line that has called the stand-in."""
    calls = list(traceback.walk_tb(error.__traceback__))
    if not calls or isinstance(error, ImportError):
        return False
    frame, line = calls[-1]
    is_inside = any(_is_in_a_library(frame) for frame, _ in calls)
    return is_inside or (frame.f_code.co_filename, line) in drawing_lines


def is_still_drawing(start: float) -> bool:
    """Whether the game has drawn in the later half of the processor time since `start`."""
    return _last_drawn_at > (start + time.process_time()) / 2


def look_at_game() -> FrameType:
    """The game's innermost call, for a thread that watches it. That may be inside turtle."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    note_drawing(frame)
    return frame


def note_drawing(frame: FrameType | None) -> None:
    """If this call is inside tkinter, turtle or the stand-in, note the line that it came from."""
    global _last_drawn_at
    caller = frame
    while caller and (_is_the_stand_in(caller) or _is_in_a_library(caller)):
        if caller.f_code.co_name == "__del__":  # That can run during any line.
            return
        caller = caller.f_back
    if caller and caller is not frame:
        drawing_lines.add((caller.f_code.co_filename, caller.f_lineno))
        _last_drawn_at = time.process_time()


def _is_the_stand_in(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == f"{__package__}.window"


def _is_in_a_library(frame: FrameType) -> bool:
    """A student's own turtle.py is not one."""
    name, file = (frame.f_globals.get(key) or "" for key in ("__name__", "__file__"))
    return is_pythons(file) and name.partition(".")[0] in ("tkinter", "turtle")
