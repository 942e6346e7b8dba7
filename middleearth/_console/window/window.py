"""A console that also draws, and takes its answers from the window's keys and clicks as well."""

import queue
import signal
import sys
import threading
import time
import tkinter as tk
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from middleearth._command import InputError
from middleearth._console.console import Console, Quit, normalize_answer
from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Menu
from middleearth._console.window.keys import Typing
from middleearth._console.window.view import View

_TICK = 0.01  # Seconds between looks at the window while waiting.
_CLOSE = "close"

Gesture: TypeAlias = "tk.Event[tk.Misc] | str"  # A key or a click; or what a button types.


class Window(Console):
    """Prints the plain transcript. Tk needs the main thread, so another one reads stdin."""

    def __init__(self, title: str, delay: float, at_terminal: bool) -> None:
        try:
            self._root = tk.Tk(className="middleearth")
        except tk.TclError as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"--window needs a display: {cause}") from None
        self._delay = delay
        self._at_terminal = at_terminal
        self._view = View(self._root, title)
        self._gestures: deque[Gesture] = deque()
        self._lines: queue.Queue[str | InputError] = queue.Queue(maxsize=1)
        self._stop: BaseException | None = None
        self._root.bind("<Key>", self._gestures.append)
        self._view.board.bind("<Button-1>", self._gestures.append)
        self._root.bind("<Control-c>", lambda _: self._stop_with(KeyboardInterrupt()))
        self._root.protocol("WM_DELETE_WINDOW", lambda: self._stop_with(Quit()))
        self._root.createcommand("::tk::mac::Quit", lambda: self._stop_with(Quit()))  # Cmd-Q.
        # Tk would print and then swallow what one of its callbacks raises.
        self._root.report_callback_exception = lambda _, error, __: self._stop_with(error)
        on_main_thread = threading.current_thread() is threading.main_thread()
        if on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
        if sys.stdin is not None:
            threading.Thread(target=_read_stdin, args=[self._lines], daemon=True).start()

    def say(self, text: str = "", reworded: str = "") -> None:
        print(reworded if reworded and self._at_terminal else text)
        self._view.add_event(reworded or text)

    def interactive_only(self, text: str = "") -> None:
        if self._at_terminal:
            print(text)
        self._view.add_event(text)

    def explain(self, text: str, tips: str = "", reworded: str = "") -> None:
        self._view.start_long_text()
        super().explain(text, tips, reworded)

    def ask(self, menu: Menu) -> str:
        choice = super().ask(menu)
        self._view.dim_events()
        self._view.set_prompt("")
        self._view.set_controls({}, self._gestures.append)
        return choice

    def pause(self) -> None:
        end = time.monotonic() + self._delay * (2 if self._scene.attacks() else 1)
        self._view.follow_events()
        self._view.draw(self._scene)
        for _ in self._waiting():
            if time.monotonic() >= end:
                return

    def hold(self) -> None:
        prompt = "Press a key in the window to close it."
        if self._at_terminal:
            print(prompt)
        self._view.follow_events()
        self._view.draw(self._scene)
        self._update()
        self._gestures.clear()  # Keys pressed early were meant for the game.
        self._view.set_prompt(prompt)
        self._view.set_controls({"Close": _CLOSE}, self._gestures.append)
        for _ in self._waiting():
            gesture = self._gestures.pop() if self._gestures else ""
            is_key = not isinstance(gesture, str) and gesture.type == tk.EventType.KeyPress
            if is_key or gesture == _CLOSE:
                return
            if self._at_terminal and self._line_from_stdin():
                return

    def close(self) -> None:
        if signal.getsignal(signal.SIGINT) == self._interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        with suppress(tk.TclError):
            self._root.destroy()

    def _ask_once(self, menu: Menu, is_retry: bool) -> str | None:
        if is_retry:
            self._view.follow_events()
        if is_retry and menu.refusal:
            self.say(menu.refusal)
        elif is_retry:
            self.interactive_only(menu.interactive_refusal)
        print(menu.prompt)
        prompt, typing = menu.interactive_prompt, Typing(menu)
        self._view.draw(self._scene, menu.squares)
        self._view.set_prompt(prompt)
        self._view.set_controls(menu.buttons, self._gestures.append, with_hint=bool(menu.squares))
        waiting = self._waiting()
        while True:
            if self._gestures:
                line = self._line_from(self._gestures.popleft(), menu, typing)
                unfinished = f"\n{typing.so_far}_  Type on, or press Enter."
                self._view.set_prompt(prompt + unfinished if typing.so_far else prompt)
                if line:
                    return menu.choose_interactively(line)
                continue
            next(waiting)
            line = "" if self._gestures else self._line_from_stdin()
            if line and not self._at_terminal:
                return menu.choose(line)
            if line == "?" and menu.rules:
                self._view.start_long_text()
                self.interactive_only(menu.rules)
            elif line:
                return menu.choose_interactively(line)

    def _line_from(self, gesture: Gesture, menu: Menu, typing: Typing) -> str:
        if isinstance(gesture, str):
            return gesture if gesture in menu.buttons.values() else ""
        if gesture.type == tk.EventType.ButtonPress:
            square = self._view.board.square_at(gesture.x, gesture.y)
            line = menu.squares.get(square) or menu.other_squares.get(square, "")
            if not line:
                self._view.follow_events()
                self._view.add_event(menu.click_refusal)
            return line
        line = typing.press(gesture.keysym, gesture.char)
        if line == "?" and menu.rules:
            self._view.start_long_text()
            self._view.add_event(menu.rules)
            return ""
        return line

    def _line_from_stdin(self) -> str:
        line = "" if self._lines.empty() else self._lines.get()
        if isinstance(line, InputError):
            raise line
        return normalize_answer(line, self._at_terminal)

    def _waiting(self) -> Iterator[None]:
        """Keep the window alive for as long as the caller loops."""
        sys.stdout.flush()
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

    def _interrupt(self, *_: object) -> None:
        """Ctrl-C, noted as well as raised: Tk drops one that lands as a callback starts."""
        self._stop = KeyboardInterrupt()
        raise self._stop


def _read_stdin(lines: queue.Queue[str | InputError]) -> None:
    """Queue each line. This reads its own file: a thread left in `input()` aborts Python."""
    with suppress(OSError), open(0, encoding="utf-8", closefd=False) as stdin:
        try:
            for line in iter(Keyboard(stdin).readline, ""):
                lines.put(line)
        except InputError as error:
            lines.put(error)
