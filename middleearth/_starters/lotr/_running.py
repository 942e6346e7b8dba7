"""How test_lotr.py runs your code: in silence, and never for ever."""

from __future__ import annotations

import _thread
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from types import FrameType
from typing import Any
from unittest.mock import patch

# A game may pause, or clear the screen. In the tests, neither does anything.
vars(time)["sleep"] = vars(os)["system"] = lambda _: 0
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores Ctrl-C.

MAX_SECONDS = 1  # Of processor time, for one game. A whole game needs about a fiftieth of this.
NEVER_ENDS = "a loop that never ends"


class Stop(BaseException):
    """Ends a run from outside. `except Exception` does not catch it."""


class Run:
    """A call of `function`. input() gives what `answer` returns, and None stops the run."""

    def __init__(self, function: Callable[[], object], answer: Callable[[], str | None]) -> None:
        self.is_stopped = False
        self.never_ends = False
        self._answer = answer
        self._is_over = threading.Event()
        typing, no_keyboard = (
            patch("builtins.input", self._input),
            patch("sys.stdin", io.StringIO()),
        )
        with typing, no_keyboard, redirect_stdout(io.StringIO()) as printed:
            try:
                self._call(function)
            except (Stop, SystemExit):
                pass
            except KeyboardInterrupt:
                if not self.never_ends:
                    raise
        self.printed = printed.getvalue()

    def _call(self, function: Callable[[], object]) -> None:
        tracer = sys.gettrace()
        watcher = threading.Thread(target=self._watch, args=[time.process_time() + MAX_SECONDS])
        watcher.start()
        try:
            function()
        finally:
            sys.settrace(tracer)
            self._is_over.set()
            watcher.join()

    def _watch(self, deadline: float) -> None:
        """Press Ctrl-C in a game that takes too long: again and again, in case it catches that."""
        while not self._is_over.wait(0.05):
            if time.process_time() > deadline:
                self.never_ends = True
                _thread.interrupt_main()

    def _input(self, prompt: object = "") -> str:
        line = None if self.is_stopped else self._answer()
        if line is not None:
            return line
        self.is_stopped = True
        # A bare `except:` would catch Stop and ask again, so Python is to raise it there too.
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != __file__:
            frame.f_trace = _stop_at_next_line
            frame = frame.f_back
        sys.settrace(lambda *_: None)
        raise Stop


def _stop_at_next_line(frame: FrameType, event: str, value: object) -> Any:
    if event == "line":
        raise Stop
    return _stop_at_next_line
