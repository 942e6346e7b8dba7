"""A console that also draws, and takes its answers from the window's keys as well."""

import queue
import sys
import threading
import time
import tkinter as tk
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from middleearth._command import InputError
from middleearth._console.console import Console, Quit
from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Menu, Scene
from middleearth._console.terminal import Terminal
from middleearth._console.window.view import View

_TICK = 0.01  # Seconds between looks at the window while waiting.
_KEYPAD = {  # Tk's names for the keypad's directions, with Num Lock off and on.
    "Home": 7, "Up": 8,    "Prior": 9,
    "Left": 4, "Begin": 5, "Right": 6,
    "End": 1,  "Down": 2,  "Next": 3,
    "Clear": 5, **{str(key): key for key in range(1, 10)},
}  # fmt: skip


class Window(Console):
    """Prints what any console prints. Tk needs the main thread, so another one reads stdin."""

    def __init__(self, title: str, terminal: Terminal | None, delay: float) -> None:
        super().__init__(terminal, delay)
        try:
            self._root = tk.Tk(className="middleearth")
        except tk.TclError as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"--window needs a display: {cause}") from None
        self._view = View(self._root, title)
        self._keys: deque[tk.Event[tk.Misc]] = deque()
        self._lines: queue.Queue[str | InputError] = queue.Queue(maxsize=1)
        self._stop: BaseException | None = None
        self._root.bind("<Key>", self._keys.append)
        self._root.bind("<Control-c>", lambda _: self._stop_with(KeyboardInterrupt()))
        self._root.protocol("WM_DELETE_WINDOW", lambda: self._stop_with(Quit()))
        # Tk would print and then swallow a Ctrl-C that lands in one of its callbacks.
        self._root.report_callback_exception = lambda _, error, __: self._stop_with(error)
        if sys.stdin is not None:
            threading.Thread(target=_read_stdin, args=[self._lines], daemon=True).start()

    def say(self, text: str = "") -> None:
        super().say(text)
        self._view.add_event(text)

    def aside(self, text: str) -> None:
        super().aside(text)
        self._view.add_event(text)

    def introduce(self, text: str, aside: str, first: Scene) -> None:
        self._view.draw(first)
        super().introduce(text, aside, first)

    def show(self, scene: Scene) -> None:
        super().show(scene)
        self._view.draw(scene)
        self._update()

    def ask(self, menu: Menu) -> str:
        choice = super().ask(menu)
        self._view.dim_events()
        self._view.set_prompt("")
        return choice

    def pause(self) -> None:
        end = time.monotonic() + self._delay
        for _ in self._waiting(""):
            if time.monotonic() >= end:
                return

    def hold(self) -> None:
        prompt = "Press a key in the window to close it."
        super().aside(prompt)
        self._update()
        self._keys.clear()  # Those typed ahead were meant for the game.
        for _ in self._waiting(prompt):
            if self._keys:
                return

    def close(self) -> None:
        with suppress(tk.TclError):
            self._root.destroy()

    def _read_line(self, menu: Menu) -> str:
        waiting = self._waiting(menu.prompt)
        while True:
            while self._keys:
                key = self._keys.popleft()
                direction = _KEYPAD.get(key.keysym.removeprefix("KP_"), 0)
                if typed := menu.arrows.get(direction, key.char):
                    return typed
            if not self._lines.empty():
                line = self._lines.get()
                if isinstance(line, InputError):
                    raise line
                return line
            next(waiting)

    def _waiting(self, prompt: str) -> Iterator[None]:
        """Keep the window alive, showing `prompt`, for as long as the caller loops."""
        sys.stdout.flush()
        self._view.set_prompt(prompt)
        while True:
            self._update()
            yield
            time.sleep(_TICK)

    def _update(self) -> None:
        self._root.update()
        if self._stop:
            raise self._stop

    def _stop_with(self, reason: BaseException) -> None:
        self._stop = reason


def _read_stdin(lines: queue.Queue[str | InputError]) -> None:
    """Queue each line. This reads its own file: a thread left in `input()` aborts Python."""
    with suppress(OSError), open(0, encoding="utf-8", closefd=False) as stdin:
        try:
            for line in iter(Keyboard(stdin).readline, ""):
                lines.put(line)
        except InputError as error:
            lines.put(error)
