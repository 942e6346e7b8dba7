"""What starting either game takes: the common options, and the right kind of console."""

import os
import sys
from contextlib import suppress

from middleearth._command import InputError, Parser, number_between
from middleearth._console.console import Console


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


def open_console(title: str, window: bool, delay: float = 0, brief: bool = False) -> Console:
    """The console to play on. Close it afterwards."""
    # Each kind is imported only when it is wanted, so that a replay starts sooner.
    if window:
        try:
            from middleearth._console.window.window import Window
        except ImportError as error:
            raise InputError(f"--window needs tkinter, which is missing ({error})") from None
        return Window(title, delay, _at_terminal())
    if _at_terminal():
        from middleearth._console.terminal import Terminal

        return Terminal(delay, brief)
    return Console()


def tell_seed(seed: int) -> None:
    """A redirected game's output has no seed in it, so a person who watches gets it on stderr."""
    with suppress(AttributeError, OSError, ValueError):  # There may be no stderr.
        if sys.stderr.isatty() and not _at_terminal():
            print(f"To play this game again, add --seed {seed}.", file=sys.stderr, flush=True)


def _at_terminal() -> bool:
    try:
        os.get_terminal_size(sys.stdout.fileno())  # Windows calls NUL a terminal, but of no size.
        return os.isatty(sys.stdin.fileno())
    except (AttributeError, OSError, ValueError):  # A stream is missing, closed or no terminal.
        return False
