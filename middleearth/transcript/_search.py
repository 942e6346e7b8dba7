"""Which typed line a difference follows, found by replaying ever shorter starts of the input.

A program that runs out of input says goodbye or crashes, which can look just like the real
output. So a start only counts if it also gives that output with nonsense typed after it.
Each step halves the range, so a thousand lines take about 23 replays.
"""

from bisect import bisect_left
from typing import NamedTuple

from middleearth._harness.running import Run, Runner
from middleearth.transcript._cases import Case
from middleearth.transcript._comparing import Difference, comparable

# Some programs loop when their input is cut short, and each such replay is slow.
_MOST_TIMEOUTS = 2
_ENDINGS = ("", "~not an answer~\n")


class TypedLine(NamedTuple):
    """The line that a difference follows. Number 0 is the time before any was read."""

    number: int
    text: str
    rest_ignored: bool  # Whether the lines after it change nothing at all.


def find_typed_line(
    runner: Runner, case: Case, run: Run, difference: Difference
) -> TypedLine | None:
    """The line, or None if the program does not repeat itself or keeps timing out."""
    lines = case.typed().split("\n")[:-1]
    printed = comparable(run.stdout, difference.ignoring)
    timeouts = 0

    def replay(count: int, ending: str) -> Run:
        nonlocal timeouts
        typed = "".join(f"{line}\n" for line in lines[:count]) + ending
        again = runner.run(case.command, typed)
        timeouts += again.timed_out
        if timeouts > _MOST_TIMEOUTS:
            raise TimeoutError
        return again

    def has_difference(again: Run) -> bool:
        if difference.position >= len(printed):  # It stopped short: did it stop alike?
            return again == run
        wanted = printed[: difference.position + 1]
        return comparable(again.stdout, difference.ignoring).startswith(wanted)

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
