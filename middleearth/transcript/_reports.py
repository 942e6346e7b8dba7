"""The words of a failure report. Whatever a program printed is shown as harmless text."""

import shlex
from itertools import zip_longest
from textwrap import fill

from middleearth._harness.files import with_final_newline
from middleearth._harness.printing import clip, visible
from middleearth._harness.running import Run
from middleearth.transcript._checking import Result
from middleearth.transcript._comparing import (
    Difference,
    column_of_difference,
    harmless_causes,
    normalize,
)
from middleearth.transcript._search import TypedLine

NEW_SCANNER = "The program makes a new Scanner for each line, and the first takes all the input."
_WIDTH = 78
_COLUMN = 34
_MIN_CONTEXT = 3
_MAX_CONTEXT = 22  # From one end of the tallest board, the Fellowship's, to the other.
_MAX_ROWS = 30
_MAX_TYPED = 200
_STDERR_LINES = 6  # From each end.
_END = "(end of output)"


def describe(result: Result) -> str:
    """What the case shows; and if it failed, why, and how to see that again."""
    if result.passed:
        return result.case.about
    lines = [fill(visible(result.case.about), _WIDTH)] if result.case.about else []
    lines.append(f"Command: {clip(shlex.join(result.case.command), 4 * _WIDTH)}")
    lines += _describe_typing(result)
    never_started = result.run.status is None and not result.run.stdout and not result.run.timed_out
    if result.difference and not never_started:
        lines += _describe_difference(result.difference, result.typed_line)
    stopped_early = result.typed_line and result.typed_line.rest_ignored
    is_java = "java" in " ".join(result.case.command).lower()
    if "NoSuchElementException" in result.run.stderr or (stopped_early and is_java):
        lines.append(fill(f"A likely cause: {NEW_SCANNER}", _WIDTH))
    return "\n".join(lines + describe_problem(result.run))


def describe_problem(run: Run) -> list[str]:
    """Why the run failed apart from its output, and both ends of its stderr."""
    lines = [fill(visible(f"The program {run.problem}"), _WIDTH)] if run.problem else []
    if stderr := run.stderr.strip().splitlines():
        if len(stderr) > 2 * _STDERR_LINES + 1:
            stderr[_STDERR_LINES:-_STDERR_LINES] = ["..."]
        lines.append("Its stderr:")
        lines += [f"  {clip(line, 2 * _WIDTH)}" for line in stderr]
    return lines


def _describe_typing(result: Result) -> list[str]:
    typed = result.case.typed().split("\n")[:-1]
    if result.typed_line:
        del typed[result.typed_line.number :]
    words = [clip(repr(line), 4 * _WIDTH) for line in typed[:_MAX_TYPED]]
    if len(typed) > _MAX_TYPED:
        words.append(f"and {len(typed) - _MAX_TYPED:,} more")
    lines = ["Typed, a line each:"]
    for word in words:  # Wrapping inside the quotes would change what is to be typed.
        if len(f"{lines[-1]} {word}") > _WIDTH:
            lines.append(" ")
        lines[-1] += f" {word}"
    return lines if typed else []


def _describe_difference(difference: Difference, typed: TypedLine | None) -> list[str]:
    """Where the outputs first differ, the lines around that place, and the two exact lines."""
    ignoring, number = difference.ignoring, difference.actual_line
    without = f", ignoring {', '.join(ignoring)}" if ignoring else ""
    lines = [
        f"Compared with {visible(difference.file.name)}{without}.",
        f"The first difference, in line {number} of the output, {_place(typed)}",
    ]
    if typed and typed.rest_ignored:
        lines.append("What is typed after that changes nothing: does the program stop too soon?")

    before, after = _lines_around(difference.expected, difference.expected_line)
    actual_before, actual_after = _lines_around(difference.actual, number)
    above = min(max(_MIN_CONTEXT, _up_to_a_blank(before[::-1])), len(before), len(actual_before))
    below = max(_MIN_CONTEXT, min(_up_to_a_blank(after[1:]), _MAX_ROWS - above - 1))
    left = before[len(before) - above :] + after[: below + 1]
    right = actual_before[len(actual_before) - above :] + actual_after[: below + 1]
    lines.append(f"{'':8}{'expected':{_COLUMN}}  actual")
    for row, (want, got) in enumerate(zip_longest(left, right, fillvalue=""), number - above):
        is_same = len(set(normalize(want, got, ignoring, difference.tolerance))) == 1
        mark = " " if row < number or is_same else ">"
        lines.append(
            f"{mark}{row:5}  {clip(want, _COLUMN):{_COLUMN}}  {clip(got, _COLUMN)}".rstrip()
        )

    lines.append(f"Line {number}, exactly:")
    for name, line, other in (("expected", after, actual_after), ("actual", actual_after, after)):
        column = column_of_difference(line[0], other[0], ignoring)
        lines.append(f"  {name:9}{_END if line == [_END] else _quote(line[0], column)}")
    if names := harmless_causes(difference):
        lines.append(f"All else matches: the outputs differ only in {' and '.join(names)}.")
    return lines


def _lines_around(output: str, number: int) -> tuple[list[str], list[str]]:
    """Some lines before that one; and that one with some after it."""
    lines = [*with_final_newline(output).split("\n", number + _MAX_ROWS)[:-1], _END]
    return lines[: number - 1][-_MAX_CONTEXT:], lines[number - 1 :]


def _up_to_a_blank(lines: list[str]) -> int:
    """The rest of a paragraph, which is how boards are printed."""
    return lines.index("") if "" in lines else len(lines)


def _place(typed: TypedLine | None) -> str:
    if typed is None:
        return "could not be traced to a line of the input."
    if typed.number == 0:
        return "comes before anything is typed."
    return f"follows typed line {typed.number}: {_quote(typed.text)}"


def _quote(line: str, column: int = 0) -> str:
    """The part of a line around `column`, in quotes, with all but ASCII escaped."""
    start = max(0, column - _WIDTH // 2) if len(line) > _WIDTH else 0
    stop = start + _WIDTH
    return f"{'...' if start else ''}{line[start:stop]!a}{'...' if line[stop:] else ''}"
