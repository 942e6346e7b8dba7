"""Which typed line a difference follows, found by a binary search over prefixes of the input.

A program that runs out of input says goodbye or crashes, which can look like the real output.
So a prefix counts only if it also gives that output when nonsense is typed after it.
"""

from bisect import bisect_left
from typing import NamedTuple

from middleearth._harness.running import Run, Runner
from middleearth.transcript._cases import Case
from middleearth.transcript._comparing import Difference, normalize, without_clearing

# Some programs loop when their input is cut short, and each such replay is slow.
_MAX_TIMEOUTS = 2
_ENDINGS = ("", "~not an answer~\n")


class TypedLine(NamedTuple):
    """The line that a difference follows. Number 0 is the time before any was read."""

    number: int
    text: str
    rest_ignored: bool  # Whether the lines after it change nothing at all.


def find_typed_line(
    runner: Runner, case: Case, run: Run, difference: Difference
) -> TypedLine | None:
    """The line, or None if the output changes from run to run, or the program keeps timing out."""
    lines = case.typed().split("\n")[:-1]
    timeouts = 0

    def normalized(output: str) -> str:
        output = without_clearing(output)
        return normalize(difference.expected, output, difference.ignoring, difference.tolerance)[1]

    printed = normalized(run.stdout)

    def replay(count: int, ending: str) -> Run:
        nonlocal timeouts
        typed = "".join(f"{line}\n" for line in lines[:count]) + ending
        again = runner.run(case.command, typed, case.exit_status)
        timeouts += again.timed_out
        if timeouts > _MAX_TIMEOUTS:
            raise TimeoutError
        return again

    def has_difference(again: Run) -> bool:
        if difference.position >= len(printed):  # The output was too short.
            return again == run
        wanted = printed[: difference.position + 1]
        return normalized(again.stdout).startswith(wanted)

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
