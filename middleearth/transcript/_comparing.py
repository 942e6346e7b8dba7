"""Where two outputs first differ."""

import re
from bisect import bisect_left
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from middleearth._harness.files import common_start, with_final_newline

IN_TEXT = ("trailing-space", "spaces", "blank-lines", "case")
IGNORABLE = (*IN_TEXT, "typed")  # That one needs the input too: see _typed.py.
# One space that has no letter or digit on its left, or none on its right.
_SPACE_BESIDE_A_WORD = re.compile(r"(?<!\w) | (?!\w)")
# What `clear` prints, for each kind of terminal; and the form feed of `cls`.
_CLEAR = re.compile(r"(\x1b\[3;?J)?\x1b\[H\x1b\[2?J(\x1b\[3J)?|\x1bH\x1bJ|\x1bc|\f")
_NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?")


class Difference(NamedTuple):
    """Two outputs as they were printed, and where they first differ. Lines count from 1."""

    file: Path
    expected: str
    actual: str
    expected_line: int
    actual_line: int
    position: int  # In the outputs' compared form.
    ignoring: tuple[str, ...]
    tolerance: float | None = None


def without_clearing(output: str) -> str:
    """An answer may have been saved under any terminal, so these codes are never compared."""
    return _CLEAR.sub("", output)


def normalize(
    expected: str, actual: str, ignore: Collection[str], tolerance: float | None
) -> tuple[str, str]:
    """Both without what is ignored. A number that is close enough becomes the expected one."""
    if tolerance is None:
        return _without_ignored(expected, ignore), _without_ignored(actual, ignore)
    if "spaces" in ignore:  # Without its spaces, "1 -0.0" no longer shows that the - is a sign.
        others = set(ignore) - {"spaces"}
        wanted, got = _without_ignored(expected, others), _without_ignored(actual, others)
        pairs = zip(chain(wanted.split("\n"), repeat("")), got.split("\n"), strict=False)
        actual = "\n".join(
            a if a == b or _is_close(a, b, ignore, tolerance) else b for a, b in pairs
        )
    expected, actual = _without_ignored(expected, ignore), _without_ignored(actual, ignore)
    return expected, _snapped(expected, actual, tolerance)


def _is_close(expected: str, actual: str, ignore: Collection[str], tolerance: float) -> bool:
    """Whether two lines have the same words, and numbers that are close as they were printed."""
    words = {_normalize_line(_NUMBER.sub("0", line), ignore) for line in (expected, actual)}
    numbers = [" ".join(_NUMBER.findall(line)) for line in (expected, actual)]
    return len(words) == 1 and _snapped(numbers[0], numbers[1], tolerance) == numbers[0]


def _snapped(expected: str, actual: str, tolerance: float) -> str:
    expected_numbers = iter(_NUMBER.findall(expected))

    def snap(match: re.Match[str]) -> str:
        wanted: str = next(expected_numbers, match[0])
        with suppress(ArithmeticError):  # It has a million digits.
            allowed = Decimal(str(tolerance)) * max(Decimal(1), abs(Decimal(wanted)))
            if abs(Decimal(match[0]) - Decimal(wanted)) <= allowed:
                return wanted
        return match[0]

    return _NUMBER.sub(snap, actual)


def _without_ignored(output: str, ignore: Collection[str]) -> str:
    if not ignore:
        return output
    *lines, unfinished = output.split("\n")
    kept = [line for line in lines if line.strip() or "blank-lines" not in ignore]
    return "\n".join(_normalize_line(line, ignore) for line in [*kept, unfinished])


def _normalize_line(line: str, ignore: Collection[str]) -> str:
    line = line.casefold() if "case" in ignore else line
    if "spaces" in ignore:  # Only a space between two words stays, or "1 2" would match "12".
        line = _SPACE_BESIDE_A_WORD.sub("", " ".join(line.split()))
    return line.rstrip() if "trailing-space" in ignore else line


def first_difference(
    file: Path,
    expected: str,
    actual: str,
    ignore: Collection[str] = (),
    tolerance: float | None = None,
) -> Difference | None:
    want, got = normalize(
        with_final_newline(expected), with_final_newline(actual), ignore, tolerance
    )
    if want == got:
        return None
    position = len(common_start([want, got]))
    row = got.count("\n", 0, position)
    lines = [_printed_line(text, row, ignore) for text in (expected, actual)]
    return Difference(
        file, expected, actual, lines[0], lines[1], position, tuple(ignore), tolerance
    )


def _printed_line(output: str, row: int, ignore: Collection[str]) -> int:
    """The number of the line that is at index `row` once blank lines are dropped, if they are."""
    if "blank-lines" not in ignore:
        return row + 1
    lines = with_final_newline(output).split("\n")
    numbers = [number for number, line in enumerate(lines, start=1) if line.strip()]
    return numbers[row] if row < len(numbers) else len(lines)


def columns_of_difference(
    expected: str, actual: str, ignore: Collection[str], tolerance: float | None
) -> tuple[int, int]:
    """Where each of two lines stops agreeing with the other."""
    left = right = 0
    if tolerance is not None:  # Start after the last number up to which they agree.
        for want, got in zip(_NUMBER.finditer(expected), _NUMBER.finditer(actual), strict=False):
            parts = expected[left : want.end()], actual[right : got.end()]
            if len(set(normalize(*parts, ignore, tolerance))) > 1:
                break
            left, right = want.end(), got.end()
    expected, actual = expected[left:], actual[right:]
    return left + _column(expected, actual, ignore), right + _column(actual, expected, ignore)


def _column(line: str, other: str, ignore: Collection[str]) -> int:
    wanted = _normalize_line(other, ignore)

    def differs(column: int) -> bool:
        return not wanted.startswith(_normalize_line(line[: column + 1], ignore))

    return bisect_left(range(len(line)), True, key=differs)


def harmless_causes(difference: Difference) -> list[str]:
    """What else must be ignored for the outputs to match, if ignoring can make them."""

    def match(names: Collection[str]) -> bool:
        return not first_difference(
            difference.file, difference.expected, difference.actual, names, difference.tolerance
        )

    needed = list(IN_TEXT)
    if not match(needed):
        return []
    for name in reversed(IN_TEXT):
        if name not in difference.ignoring and match(set(needed) - {name}):
            needed.remove(name)
    return [name for name in needed if name not in difference.ignoring]
