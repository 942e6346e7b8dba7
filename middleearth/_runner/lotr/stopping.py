"""Stopping your code from outside, even if it loops for ever or catches every exception."""

import _thread
import ast
import gc
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from signal import SIG_DFL, SIGINT, signal
from sys import setrecursionlimit  # The real one, which the game does not get.
from types import FrameType, FunctionType
from typing import Any, NoReturn

from .. import doubts, limits
from ..drawing import look_at_game
from ..source import is_on_line, tree_of
from ..stubs import threads_to_end
from .causes import Cause, Stack, last_place, your_calls, your_stack
from .streams import bytes_printed

MAX_SECONDS = 1  # Of processor time, between two questions. A whole game needs about a fiftieth.
MAX_BYTES = 2**24  # A game that prints this much is in an endless loop too.

_LOOP = Cause("a loop that never ends", "")


class Stop(BaseException):
    """Ends a run from outside. `except Exception` does not catch it."""


class Watcher:
    """Watches one call from another thread, unless a debugger is at work."""

    has_met_pdb = False

    def __init__(self) -> None:
        self.endless_loop: Cause | None = None
        self._is_over = threading.Event()
        self._tracer = sys.gettrace()
        self._is_tracing = False

    def call_your_code(self, function: Callable[[], object]) -> None:
        self.restart_clock()
        handler, depth = signal(SIGINT, self._interrupt), sys.getrecursionlimit()
        thread = threading.Thread(target=self._watch, name=limits.WATCHER)
        thread.start()
        try:
            with limits.memory_limit():
                function()
        finally:
            if self._is_tracing:
                sys.settrace(None)
            self._is_over.set()
            thread.join()
            signal(SIGINT, handler or SIG_DFL)
            setrecursionlimit(depth)
            threads_to_end.update(limits.game_threads())

    def restart_clock(self) -> None:
        self._start = time.process_time()

    def is_debugged(self) -> bool:
        """PyCharm and VS Code both use pydevd."""
        return bool(self._tracer) or Watcher.has_met_pdb or "_pydevd_bundle" in sys.modules

    def stop(self) -> Stop:
        """The exception to raise. Python will raise it again in a bare `except:`."""
        if not self.is_debugged():
            for frame, _ in your_calls(sys._getframe()):
                if frame.f_trace is _stop_at_next_line:  # Then all outer ones have it too.
                    break
                frame.f_trace = _stop_at_next_line
            self._is_tracing = True
            sys.settrace(lambda *_: None)
        return Stop()

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """The watcher's Ctrl-C counts only inside your code, so it cannot break the cleaning up."""
        if not self.endless_loop:
            raise KeyboardInterrupt
        if frame and any(your_calls(frame)):
            raise self.stop()

    def _watch(self) -> None:
        """Press Ctrl-C in a game that takes too long: again and again, in case it catches that."""
        stacks: list[Stack] = []
        while not self._is_over.is_set() and not self.is_debugged():
            with suppress(MemoryError):  # The game may have taken it all.
                if not self._is_over.wait(0.05):
                    self._look_for_a_loop(stacks)
            if self.endless_loop:
                _thread.interrupt_main()

    def _look_for_a_loop(self, stacks: list[Stack]) -> None:
        seconds = time.process_time() - self._start
        used = max(seconds / MAX_SECONDS, bytes_printed() / MAX_BYTES)
        if used > 1 / 2 and not self.endless_loop:
            stacks.append(your_stack(look_at_game()))
            if used > 1:
                loop = _LOOP  # Even with no memory for the place.
                with suppress(MemoryError):
                    place = _place_of_loop(stacks)
                    loop = loop._replace(place=place, doubt=doubts.about_loop(self._start, place))
                self.endless_loop = loop
                _disable_functions([call for stack in stacks for call in stack], self.stop)
                setrecursionlimit(sys.getrecursionlimit() + 100)  # Room for the calls that stop it.


def _place_of_loop(stacks: list[Stack]) -> str:
    """The innermost call that all these stacks share, at the `while` that holds its lines."""
    for calls in reversed(list(zip(*stacks, strict=False))):
        frames, lines = zip(*calls, strict=True)
        if len(set(frames)) == 1:
            nodes = ast.walk(tree_of(frames[0].f_code.co_filename))
            loops = [node for node in nodes if isinstance(node, ast.While)]
            around = [loop.lineno for loop in loops if all(is_on_line(loop, n) for n in lines)]
            return last_place([(frames[0], max(around, default=min(lines)))])
    return last_place([])


def _stop_at_next_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise Stop
    return _stop_at_next_line


def _disable_functions(stack: Stack, stop: Callable[[], Stop]) -> None:
    """A recursion that catches Stop would go down again. The next game imports them anew."""
    for function in gc.get_referrers(*{frame.f_code for frame, _ in stack}):
        if isinstance(function, FunctionType):
            function.__code__ = _raise.__code__.replace(co_freevars=function.__code__.co_freevars)
            function.__kwdefaults__ = {"_stop": stop}


def _raise(*_: object, _stop: Callable[[], Stop], **__: object) -> NoReturn:
    raise _stop()
