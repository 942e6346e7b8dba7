"""What the checker's and the grader's command lines have in common."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from middleearth._command import Parser, number_between
from middleearth._harness.gradescope import VISIBILITIES


def add_jobs(parser: Parser) -> None:
    parser.add_argument(
        "--jobs",
        type=number_between(int, 1, 256),
        default=cores(),
        metavar="N",
        help="how many run at once (default: one for each core)",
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


@contextmanager
def ending_like_ctrl_c() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, so that they too leave nothing running."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP")]
    unhandled = [
        one for one in numbers if on_main_thread and signal.getsignal(one) == signal.SIG_DFL
    ]

    def interrupt_once(*_: object) -> None:  # A closed terminal can send its signal twice.
        for number in unhandled:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in unhandled:
        signal.signal(number, interrupt_once)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
