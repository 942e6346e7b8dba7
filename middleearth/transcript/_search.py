"""Which typed line a difference follows, found by replaying ever shorter starts of the input.

A program that runs out of input says goodbye or crashes, which can look just like the real
output. So a start only counts if it also gives that output with nonsense typed after it.
"""

import time
from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from middleearth._harness.running import Run, Runner
from middleearth.transcript._cases import Case
from middleearth.transcript._comparing import Difference, comparable

_SEARCH_SECONDS = 5.0
_ENDINGS = ("", "~not an answer~\n")


class TypedLine(NamedTuple):
    """The line that a difference follows. Number 0 is the time before any was read."""

    number: int
    text: str
    rest_ignored: bool  # Whether the lines after it change nothing at all.


def find_typed_line(
    runner: Runner, case: Case, run: Run, difference: Difference, ignore: Collection[str]
) -> TypedLine | None:
    """The line, or None if the program does not repeat itself or is too slow to search."""
    lines = case.typed().split("\n")[:-1]
    deadline = time.monotonic() + _SEARCH_SECONDS

    def replay(count: int, ending: str) -> Run:
        typed = "".join(f"{line}\n" for line in lines[:count]) + ending
        again = runner.run(case.command, typed, timeout=deadline - time.monotonic())
        if time.monotonic() > deadline:
            raise TimeoutError
        return again

    def has_difference(again: Run) -> bool:
        if difference.position == len(difference.actual):  # It stopped short: did it stop alike?
            return again == run
        wanted = difference.actual[: difference.position + 1]
        return comparable(again.stdout or "", ignore).startswith(wanted)

    def is_enough(count: int) -> bool:
        return all(has_difference(replay(count, ending)) for ending in _ENDINGS)

    try:
        if not has_difference(replay(len(lines), "")):
            return None
        count = bisect_left(range(len(lines)), True, key=is_enough)
        ignored = count < len(lines) and all(replay(count, end) == run for end in _ENDINGS)
    except TimeoutError:
        return None
    return TypedLine(count, lines[count - 1] if count else "", ignored)
