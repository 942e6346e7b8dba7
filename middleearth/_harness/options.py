"""What the checker's and the grader's command lines have in common."""

import io
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Sequence

from middleearth._command import Parser, number_between, run_command
from middleearth._harness.gradescope import VISIBILITIES

_INTERRUPTS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def add_jobs(parser: Parser, default: int | None, in_words: str = "one for each core") -> None:
    parser.add_argument(
        "--jobs",
        type=number_between(int, 1, 256),
        default=default,
        metavar="N",
        help=f"how many run at once (default: {in_words})",
    )


def add_points(parser: Parser, default: float | None, in_words: str) -> None:
    parser.add_argument(
        "--points",
        type=number_between(float, 0, 1_000_000),
        default=default,
        metavar="N",
        help=f"the total score (default: {in_words})",
    )


def add_visibility(parser: Parser) -> None:
    parser.add_argument(
        "--visibility",
        choices=VISIBILITIES,
        default="visible",
        help="when Gradescope shows students each result (default: visible)",
    )


def add_user(parser: Parser) -> None:
    parser.add_argument("--user", metavar="NAME", help="as root, run programs as this user")


def cores() -> int:
    if sys.platform == "linux":  # A container may be allowed fewer than the machine has.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_tool(parser: Parser, argv: Sequence[str] | None, action: Callable[[Namespace], int]) -> int:
    """Like run_command. `kill` and a closed terminal act as Ctrl-C, so nothing is left running."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    defaults = {
        number: signal.getsignal(number)
        for number in _INTERRUPTS
        if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
        and threading.current_thread() is threading.main_thread()
    }
    for number in defaults:
        signal.signal(number, _interrupt_once)
    try:
        return run_command(parser, argv, action)
    finally:
        for number, handler in defaults.items():
            signal.signal(number, handler)


def ignore_interrupts() -> None:
    """From now until the tool ends, so that nothing cuts short the saving of results."""
    for number in _INTERRUPTS:
        if signal.getsignal(number) is _interrupt_once:
            signal.signal(number, lambda *_: None)


def _interrupt_once(*_: object) -> None:
    ignore_interrupts()
    raise KeyboardInterrupt
