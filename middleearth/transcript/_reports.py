"""The words of a failure report. Whatever a program printed is shown as harmless text."""

import sys
from itertools import zip_longest
from textwrap import fill

from middleearth._harness.running import Run
from middleearth.transcript._comparing import Difference, harmless_causes
from middleearth.transcript._search import TypedLine

_WIDTH = 78
_COLUMN = 34
_LEAST_CONTEXT = 3
_MOST_CONTEXT = 22  # From one end of the tallest board, the Fellowship's, to the other.
_MOST_ROWS = 30
_STDERR_LINES = 8
_END = "(end of output)"


def describe_about(about: str) -> list[str]:
    return [fill(visible(about), _WIDTH)] if about else []


def describe_difference(difference: Difference, typed: TypedLine | None) -> list[str]:
    """Where the outputs part, the lines around that place, and the first two that differ."""
    expected, actual, position = difference
    row = actual.count("\n", 0, position)
    column = position - (actual.rfind("\n", 0, position) + 1)
    left, right = (text.split("\n", row + _MOST_ROWS + 1)[:-1] for text in (expected, actual))
    lines = [f"The first difference, in line {row + 1} of the output, {_place(typed)}"]
    if typed and typed.rest_ignored:
        lines.append("What is typed after that changes nothing: does the program stop too soon?")

    lines.append(f"{'':8}{'expected':{_COLUMN}}  actual")
    rows = _rows_around(left, row)
    shown = ([*side, _END][rows.start : rows.stop] for side in (left, right))
    for number, (want, got) in enumerate(zip_longest(*shown, fillvalue=""), rows.start + 1):
        cells = [_clip(visible(text[: _COLUMN + 1]), _COLUMN) for text in (want, got)]
        mark = " " if want == got else ">"
        lines.append(f"{mark}{number:5}  {cells[0]:{_COLUMN}}  {cells[1]}".rstrip())

    lines.append(f"Line {row + 1}, exactly:")
    for name, side in (("expected", left), ("actual", right)):
        lines.append(f"  {name:9}{_quote(side[row], column) if row < len(side) else _END}")
    if names := harmless_causes(difference):
        lines.append(f"All else matches: the outputs differ only in {' and '.join(names)}.")
    return lines


def describe_problem(run: Run) -> list[str]:
    """Why the run failed apart from its output, and the end of its stderr."""
    lines = [fill(visible(f"The program {run.problem}"), _WIDTH)] if run.problem else []
    if last := run.stderr.strip().splitlines()[-_STDERR_LINES:]:
        lines.append("The end of its stderr:")
        lines += [f"  {_clip(visible(line.expandtabs(4)), 2 * _WIDTH)}" for line in last]
    return lines


def visible(text: str) -> str:
    """The text with an escape such as \\x1b for each character that does not print."""
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in text)


def print_safely(text: str) -> None:
    """Print now, with escapes for what stdout's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _place(typed: TypedLine | None) -> str:
    if typed is None:
        return "could not be traced to a line of the input."
    if typed.number == 0:
        return "comes before anything is typed."
    return f"follows typed line {typed.number}: {_quote(typed.text)}"


def _rows_around(lines: list[str], row: int) -> range:
    """The paragraph that `row` is in, which is how boards are printed, within the limits."""
    start, stop = row, row + 1
    while start > max(0, row - _MOST_CONTEXT) and lines[start - 1]:
        start -= 1
    while stop < min(len(lines), start + _MOST_ROWS) and lines[stop]:
        stop += 1
    return range(max(0, min(start, row - _LEAST_CONTEXT)), max(stop, row + 1 + _LEAST_CONTEXT))


def _quote(line: str, column: int = 0) -> str:
    """The part of a line around `column`, in quotes, with all but ASCII escaped."""
    start = max(0, column - _WIDTH // 2) if len(line) > _WIDTH else 0
    stop = start + _WIDTH
    return f"{'...' if start else ''}{line[start:stop]!a}{'...' if line[stop:] else ''}"


def _clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
