"""How test_lotr.py runs your code: in silence, and never for ever."""

from __future__ import annotations

import _thread
import ast
import builtins
import itertools
import linecache
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from signal import SIG_DFL, SIGINT, signal
from types import FrameType
from typing import Any, NoReturn

from ..doubts import about_window
from ..drawing import drawing_lines, may_be_the_cause, note_drawing
from ..limits import memory_limit
from ..patching import replaced
from ..pauses import is_pause
from . import FOLDER
from .causes import Cause, Stack, crash, failure, last_place, place_of, your_calls, your_stack
from .importing import is_yours
from .streams import bytes_printed, is_called_by_a_debugger, streams

MAX_SECONDS = 1  # Of processor time, between two questions. A whole game needs about a fiftieth.
MAX_BYTES = 2**24  # A game that prints this much is in an endless loop too.

_LOOP = Cause("a loop that never ends", "")


class Stop(BaseException):
    """Ends a run from outside. `except Exception` does not catch it."""


class Run:
    """A call of `function`. input() gives what `answer` returns, and None stops the run.

    A pause is a call of input() whose result is not used. It gets Enter, and takes no answer.
    """

    has_met_pdb = False

    def __init__(self, function: Callable[[], object], answer: Callable[[], str | None]) -> None:
        self.answered_at: list[str] = []  # Where input() was called for each answer.
        self.stopped_at = ""  # Where input() was called when there was no answer.
        self.exited_at = ""  # Where sys.exit() was called.
        self.endless_loop: Cause | None = None
        self._answer = answer
        self._is_over = threading.Event()
        self._tracer = sys.gettrace()
        self._is_tracing = False
        self._quitting_keys = itertools.cycle(["-1", "3"])
        self._real_input, self._real_stdin = builtins.input, sys.stdin
        functions = [(builtins, "input", self._input), (os, "_exit", self._exit)]
        with replaced(functions), streams(lambda: self._read("", sys._getframe(2))):
            try:
                self._call_your_code(function)
            except Stop:
                pass
            except SystemExit as error:
                if isinstance(error.__context__, ImportError):  # That is why it gave up.
                    raise error.__context__ from None
                self.exited_at = place_of(error)
            except AssertionError as error:
                if is_yours(traceback.extract_tb(error.__traceback__)[-1].filename):
                    error.args = (f"An `assert` failed at {place_of(error)}. {error}".strip(),)
                raise
            except Exception as error:
                if may_be_the_cause(error):
                    raise failure(f"{crash(error)}.", crash(error)) from error
                raise

    def _call_your_code(self, function: Callable[[], object]) -> None:
        self._asked_at = time.process_time()
        handler = signal(SIGINT, self._interrupt)
        watcher = threading.Thread(target=self._watch)
        watcher.start()
        try:
            with memory_limit():
                function()
        finally:
            if self._is_tracing:
                sys.settrace(None)
            self._is_over.set()
            watcher.join()
            signal(SIGINT, handler or SIG_DFL)

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """The watcher's Ctrl-C counts only inside your code, so it cannot break the cleaning up."""
        if not self.endless_loop:
            raise KeyboardInterrupt
        if frame and any(your_calls(frame)):
            raise self._stop()

    def _is_debugged(self) -> bool:
        """PyCharm and VS Code both use pydevd."""
        return bool(self._tracer) or Run.has_met_pdb or "_pydevd_bundle" in sys.modules

    def _watch(self) -> None:
        """Press Ctrl-C in a game that takes too long: again and again, in case it catches that."""
        stacks: list[Stack] = []
        while not self._is_over.is_set() and not self._is_debugged():
            with suppress(MemoryError):  # The game may have taken it all.
                if not self._is_over.wait(0.05):
                    self._look_for_a_loop(stacks)
            if self.endless_loop:
                _thread.interrupt_main()

    def _look_for_a_loop(self, stacks: list[Stack]) -> None:
        seconds = time.process_time() - self._asked_at
        used = max(seconds / MAX_SECONDS, bytes_printed() / MAX_BYTES)
        if used > 1 / 2 and not self.endless_loop:
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            note_drawing(frame)
            stacks.append(your_stack(frame))
            if used > 1:
                self.endless_loop = _LOOP  # Even with no memory for the place.
                self.endless_loop = _loop_in(stacks)

    def _input(self, prompt: object = "") -> str:
        return self._read(prompt, sys._getframe(1))

    def _read(self, prompt: object, caller: FrameType) -> str:
        if is_called_by_a_debugger():
            Run.has_met_pdb = True
            with replaced([(sys, "stdin", self._real_stdin)]):
                return self._real_input(prompt)
        if not self.stopped_at:
            print(prompt, end="")
            if is_pause(caller, FOLDER):  # The clock runs on, so a loop of pauses is stopped.
                print()
                return ""
            place = last_place(list(itertools.islice(your_calls(caller), 1)))
            if (line := self._answer()) is not None:
                self.answered_at.append(place)
                self._asked_at = time.process_time()
                return line
            self.stopped_at = place
        elif self._is_debugged():  # A bare `except:` has caught Stop, so quit from any menu.
            return next(self._quitting_keys)
        raise self._stop()

    def _exit(self, status: int) -> NoReturn:
        self.exited_at = last_place(your_stack(sys._getframe()))
        raise self._stop()

    def _stop(self) -> Stop:
        if not self._is_debugged():  # Have Python raise Stop again in a bare `except:`.
            for frame, _ in your_stack(sys._getframe()):
                frame.f_trace = _stop_at_next_line
            self._is_tracing = True
            sys.settrace(lambda *_: None)
        return Stop()


def what_stopped(run: Run) -> str:
    """Empty if the function returned."""
    if run.stopped_at:
        return f"a call of input() at {run.stopped_at}"
    return (
        f"a call of sys.exit() at {run.exited_at}" if run.exited_at else str(run.endless_loop or "")
    )


def _loop_in(stacks: list[Stack]) -> Cause:
    """The innermost call that all these stacks share, at the `while` that holds its lines."""
    for calls in reversed(list(zip(*stacks, strict=False))):
        frames, lines = zip(*calls, strict=True)
        if len(set(frames)) == 1:
            file, seen = frames[0].f_code.co_filename, (min(lines), max(lines))
            nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
            loops = [(n.lineno, n.end_lineno or 0) for n in nodes if isinstance(n, ast.While)]
            around = [(first, last) for first, last in loops if first <= seen[0] <= seen[1] <= last]
            first, last = max(around, default=seen)
            place = last_place([(frames[0], first)])
            draws = any((file, line) in drawing_lines for line in range(first, last + 1))
            return _LOOP._replace(place=place, doubt=about_window(place) if draws else "")
    return _LOOP._replace(place=last_place([]))


def _stop_at_next_line(frame: FrameType, event: str, value: object) -> Any:
    if event == "line":
        raise Stop
    return _stop_at_next_line
