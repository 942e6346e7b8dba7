"""The words of a failure report. Whatever a program printed is shown as harmless text."""

import shlex
from textwrap import TextWrapper

from middleearth._harness.files import with_final_newline
from middleearth._harness.printing import clip, visible
from middleearth._harness.running import Run
from middleearth.transcript._checking import Result
from middleearth.transcript._comparing import Difference, columns_of_difference, harmless_causes
from middleearth.transcript._rows import rows
from middleearth.transcript._search import TypedLine

WIDTH = 78
_MIN_CONTEXT = 3
_MAX_CONTEXT = 22  # From one end of the tallest board, the Fellowship's, to the other.
_MAX_ROWS = 30
_MAX_TYPED = 200
_STDERR_LINES = 6  # From each end.
_END = "(end of output)"


def describe(result: Result, *, width: int = WIDTH) -> str:
    """What the case shows; and if it failed, why, and how to see that again.

    No line of a failure is longer than `width`, which counts as 40 if it is less.
    """
    if result.passed:
        return result.case.about
    width = max(width, 40)
    lines = [visible(result.case.about)] if result.case.about else []
    lines.append(f"Command: {clip(shlex.join(result.case.command), 4 * WIDTH)}")
    lines += _describe_typing(result, width)
    never_started = result.run.status is None and not result.run.stdout and not result.run.timed_out
    if result.difference and not never_started:
        lines += _describe_difference(result, result.difference, width)
    if result.cause:
        lines.append(result.cause)
    return fitted("\n".join(lines + describe_problem(result.run)), width)


def fitted(text: str, width: int) -> str:
    """The text with each longer line wrapped, under its own indent."""
    lines = []
    for line in text.split("\n"):
        indent = line[: len(line) - len(line.lstrip())][:4]
        wrapper = TextWrapper(width, subsequent_indent=indent, break_on_hyphens=False)
        lines += wrapper.wrap(line) if len(line) > width else [line]
    return "\n".join(lines)


def describe_problem(run: Run) -> list[str]:
    """Why the run failed apart from its output, and both ends of its stderr."""
    lines = [visible(f"The program {run.problem}")] if run.problem else []
    if stderr := run.stderr.strip().splitlines():
        if len(stderr) > 2 * _STDERR_LINES + 1:
            stderr[_STDERR_LINES:-_STDERR_LINES] = ["..."]
        lines.append("Its stderr:")
        lines += [f"  {clip(line, 2 * WIDTH)}" for line in stderr]
    return lines


def _describe_typing(result: Result, width: int) -> list[str]:
    typed = result.case.typed().split("\n")[:-1]
    if result.typed_line:
        del typed[result.typed_line.number :]
    words = [clip(repr(line), width - 2) for line in typed[:_MAX_TYPED]]
    if len(typed) > _MAX_TYPED:
        words.append(f"and {len(typed) - _MAX_TYPED:,} more")
    lines = ["Typed, a line each:"]
    for word in words:  # Wrapping inside the quotes would change what is to be typed.
        if len(f"{lines[-1]} {word}") > width:
            lines.append(" ")
        lines[-1] += f" {word}"
    return lines if typed else []


def _describe_difference(result: Result, difference: Difference, width: int) -> list[str]:
    """Where the outputs first differ, the lines around that place, and the two exact lines."""
    ignoring, number, typed = difference.ignoring, difference.actual_line, result.typed_line
    without = f", ignoring {', '.join(ignoring)}" if ignoring else ""
    lines = [
        f"Compared with {visible(difference.file.name)}{without}.",
        f"The first difference, in line {number} of the output, {_place(typed)}",
    ]
    texts = difference.actual, difference.expected
    printed, expected = (with_final_newline(text).count("\n") for text in texts)
    is_short = printed < expected or difference.expected.startswith(difference.actual.rstrip("\n"))
    if typed and typed.rest_ignored and is_short and not (result.run.problem or result.cause):
        lines.append("What is typed after that changes nothing: does the program stop too soon?")

    before, after = _lines_around(difference.expected, difference.expected_line)
    actual_before, actual_after = _lines_around(difference.actual, number)
    above = min(max(_MIN_CONTEXT, _up_to_a_blank(before[::-1])), len(before), len(actual_before))
    below = max(_MIN_CONTEXT, min(_up_to_a_blank(after[1:]), _MAX_ROWS - above - 1))
    left = before[len(before) - above :] + after[: below + 1]
    right = actual_before[len(actual_before) - above :] + actual_after[: below + 1]
    lines += rows(left, right, number - above, difference, width)

    lines.append(f"Line {number}, exactly:")
    columns = columns_of_difference(after[0], actual_after[0], ignoring, difference.tolerance)
    for name, line, column in (
        ("expected", after, columns[0]),
        ("actual", actual_after, columns[1]),
    ):
        lines.append(f"  {name:9}{_END if line == [_END] else _quote(line[0], column, width)}")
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
        return "could not be traced\nto a line of the input."
    if typed.number == 0:
        return "comes before anything is typed."
    return f"follows typed line {typed.number}: {_quote(typed.text)}"


def _quote(line: str, column: int = 0, width: int = WIDTH) -> str:
    """The part of a line around `column`, in quotes, with all but ASCII escaped."""
    length = width - len("  expected ...''...")
    for count in range(length, 0, -1):  # An escape is longer than its character.
        start = max(0, column - count // 2) if len(line) > count else 0
        stop = start + count
        if len(ascii(line[start:stop])) <= length + len("''"):
            break
    return f"{'...' if start else ''}{line[start:stop]!a}{'...' if line[stop:] else ''}"
