"""What starting either game takes: the common options, and the right kind of console."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr

from middleearth._command import InputError, Parser, number_between
from middleearth._console.console import Console
from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Theme
from middleearth._console.terminal import Terminal


def game_parser(name: str, description: str, keys: str) -> Parser:
    """A parser with the options that both games take."""
    parser = Parser(name, description=description, epilog=keys)
    parser.add_argument(
        "--seed",
        type=number_between(int, -(2**63), 2**63 - 1),
        metavar="N",
        help="the same whole number and the same moves give the same game (default: a new one)",
    )
    parser.add_argument("--window", action="store_true", help="also draw the game in a window")
    return parser


@contextmanager
def open_console(theme: Theme, window: bool, delay: float = 0) -> Iterator[Console]:
    """The console to play on. While it is open, `input()` reads through a Keyboard."""
    terminal = Terminal(theme) if _at_terminal() else None
    if window:
        try:
            from middleearth._console.window.window import (
                Window,
            )  # Only now: tkinter is slow to import.
        except ImportError as error:
            raise InputError(f"--window needs tkinter, which is missing ({error})") from None
        with closing(Window(theme, terminal, delay)) as console:
            yield console
        return
    stdin, sys.stdin = sys.stdin, Keyboard(sys.stdin)
    try:
        with redirect_stderr(sys.stderr or io.StringIO()):  # input() insists on a stderr.
            yield Console(terminal, delay)
    finally:
        sys.stdin = stdin


def _at_terminal() -> bool:
    try:
        return os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except (AttributeError, ValueError):  # A stream is missing, closed, or no real file.
        return False
