"""What starting either game takes: the common options, and the right kind of console."""

import os
import sys

from middleearth._command import InputError, Parser, number_between
from middleearth._console.console import Console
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


def open_console(title: str, window: bool, delay: float = 0) -> Console:
    """The console to play on. Close it afterwards."""
    terminal = Terminal() if _at_terminal() else None
    if not window:
        return Console(terminal, delay)
    try:
        from middleearth._console.window.window import Window  # Only now: tkinter is slow.
    except ImportError as error:
        raise InputError(f"--window needs tkinter, which is missing ({error})") from None
    return Window(title, terminal, delay)


def _at_terminal() -> bool:
    try:
        return os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except (AttributeError, ValueError):  # A stream is missing, closed, or no real file.
        return False
