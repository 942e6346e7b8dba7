"""What all the commands share: how they read options, and how they end without a traceback."""

import argparse
import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_CLOSED = 141


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause."""


class Parser(argparse.ArgumentParser):
    """Takes options by their whole names only, and prints the same plain help everywhere."""

    def __init__(
        self, prog: str, description: str | None = None, epilog: str | None = None, **_: object
    ) -> None:
        # With a fixed width, argparse also skips a slow import that would measure the terminal.
        layout = partial(argparse.HelpFormatter, width=78)
        super().__init__(
            prog, None, description, epilog, formatter_class=layout, allow_abbrev=False
        )
        self.color = False  # Python 3.14 and later would obey FORCE_COLOR.


def run_command(
    parser: Parser,
    argv: Sequence[str] | None,
    action: Callable[[argparse.Namespace], int],
) -> int:
    """The exit status of calling `action` with the parsed options."""
    if sys.stdout is None:
        return OUTPUT_CLOSED
    try:
        try:
            return action(parser.parse_args(argv))
        finally:
            sys.stdout.flush()
    except SystemExit as stop:  # How argparse ends after --help or a bad option.
        return BAD_INPUT if stop.code else 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except InputError as error:
        cause = str(error)
    except OSError as error:
        if error.filename:
            cause = f"{error.filename}: {error.strerror}"
        else:
            _abandon_stdout()
            if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows says EINVAL.
                return OUTPUT_CLOSED
            cause = f"cannot write: {error.strerror}"
    print(f"{parser.prog}: {cause}", file=sys.stderr)
    return BAD_INPUT


def _abandon_stdout() -> None:
    """Point stdout at nothing, or Python would fail again when it flushes on exit."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def number_between(
    convert: Callable[[str], float], low: float, high: float
) -> Callable[[str], float]:
    """An argparse `type` that takes an int or a float from `low` to `high`."""

    def parse(text: str) -> float:
        try:
            if low <= (number := convert(text)) <= high:
                return number
        except ValueError:
            pass
        kind = "a whole number" if convert is int else "a number"
        raise argparse.ArgumentTypeError(f"must be {kind} from {low} to {high}")

    return parse
