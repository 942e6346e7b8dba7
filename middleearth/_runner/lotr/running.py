"""How test_lotr.py runs your code: in silence, with the keys that a test types."""

import builtins
import itertools
import os
import sys
import traceback
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from .. import doubts, limits
from ..drawing import may_be_the_cause
from ..patching import replaced
from ..pauses import is_pause
from . import FOLDER
from .causes import GIVEN_CODE, Cause, crash, failure, last_place, place_of, your_calls, your_stack
from .importing import is_yours
from .stopping import Stop, Watcher
from .streams import is_called_by_a_debugger, streams


class Run:
    """One call of your code. input() gives what `answer` returns, and None stops the run.

    A pause is a call of input() whose result is not used. It gets Enter, and takes no answer.
    """

    def __init__(self, answer: Callable[[], str | None] = lambda: None) -> None:
        self.answered_at: list[str] = []  # Where input() was called for each answer.
        self.stopped_at = ""  # Where input() was called when there was no answer.
        self.exited_at = ""  # Where sys.exit() was called.
        self.endless_loop: Cause | None = None
        self._answer = answer
        self._watcher = Watcher()
        self._quitting_keys = itertools.cycle(["-1", "3"])
        self._real_input, self._real_stdin = builtins.input, sys.stdin

    def call(self, function: Callable[[], object]) -> "Run":
        functions = [(builtins, "input", self._input), (os, "_exit", self._exit)]
        with replaced(functions), streams(lambda: self._read("", sys._getframe(1))):
            self._call(function)
        self.endless_loop = self._watcher.endless_loop
        return self

    def stop(self) -> NoReturn:
        """End the run from inside it."""
        raise self._watcher.stop()

    def _call(self, function: Callable[[], object]) -> None:
        if limits.is_limited and len(limits.game_threads()) > limits.MOST_THREADS:
            cause = Cause("Earlier games have left their threads running", "", doubts.ABOUT_LIMITS)
            raise failure(f"{cause}.", cause)
        try:
            self._watcher.call_your_code(function)
        except Stop:
            pass
        except SystemExit as error:
            if error.__context__ and doubts.is_the_real_cause(error.__context__):
                raise error.__context__ from None
            self.exited_at = place_of(error) or GIVEN_CODE
        except AssertionError as error:
            if is_yours(traceback.extract_tb(error.__traceback__)[-1].filename):
                cause = Cause("An `assert` failed", place_of(error))
                raise failure(f"{cause}. {error}".strip(), cause) from error
            raise
        except Exception as error:
            if may_be_the_cause(error):
                cause = crash(error)
                raise failure(f"{cause}.", cause) from error
            raise

    def _input(self, prompt: object = "") -> str:
        return self._read(prompt, sys._getframe())

    def _read(self, prompt: object, call: FrameType) -> str:
        if is_called_by_a_debugger():
            Watcher.has_met_pdb = True
            with replaced([(sys, "stdin", self._real_stdin)]):
                return self._real_input(prompt)
        if not self.stopped_at:
            print(prompt, end="")
            if is_pause(call, FOLDER):  # The clock runs on, so a loop of pauses is stopped.
                print()
                return ""
            place = last_place(list(itertools.islice(your_calls(call), 1)))
            if (line := self._answer()) is not None:
                self.answered_at.append(place)
                self._watcher.restart_clock()
                return line
            self.stopped_at = place
        elif self._watcher.is_debugged():  # A bare `except:` has caught Stop, so quit any menu.
            return next(self._quitting_keys)
        raise self._watcher.stop()

    def _exit(self, status: int) -> NoReturn:
        self.exited_at = last_place(your_stack(sys._getframe()))
        self.stop()


def what_stopped(run: Run) -> str:
    """Empty if the function returned."""
    if run.endless_loop:
        return str(run.endless_loop)
    if run.stopped_at:
        return f"a call of input() at {run.stopped_at}"
    return f"a call of sys.exit() at {run.exited_at}" if run.exited_at else ""
