"""A grade in words: for the student, and for Gradescope."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from textwrap import indent, wrap

from middleearth._harness.gradescope import Test
from middleearth._harness.printing import clip, number, visible
from middleearth.grader._grade import Crash, Fault, Grade, Scale, rounded

_WIDTH = 76
_BOARD_WIDTH = 23
_NO_SCREEN = "the grader has no screen, so TrollGame must not open a window."


def report(grade: Grade, scale: Scale) -> str:
    lines = [top] if (top := preamble(grade)) else []
    scores = {
        v.rule: f"{number(rounded(scale.earned(v)))}/{number(rounded(scale.points(v.rule)))}"
        for v in grade.verdicts
    }
    width = max(5, *map(len, scores.values()))
    for verdict in grade.verdicts:
        rule, _, faults, blocked_by = verdict
        if grade.refusal and rule not in scale.waived:
            continue
        status = "Not tested" if blocked_by else "BROKEN" if faults else "ok"
        summary = f"Fix {blocked_by} first" if blocked_by else scale.rules[rule].summary
        if rule in scale.waived:
            status, summary = "Waived", scale.rules[rule].summary
        start = f"{status:11}{rule:14}{scores[rule]:>{width}}  "
        lines += wrap(summary, _WIDTH + 4, initial_indent=start, subsequent_indent=" " * len(start))
        if own := [fault for fault in faults if not fault.told_under]:
            lines.append(indent(_details(own, grade), "    "))
    return "\n".join([*lines, f"Score: {number(scale.score(grade))} of {number(scale.total)}"])


def preamble(grade: Grade) -> str:
    """The remarks, the notes, and the reason for a 0 if nothing could be run."""
    texts = [*grade.remarks, *(f"Note: {note.text}" for note in grade.notes)]
    lines = [line for text in texts for line in _wrapped(text)]
    if grade.refusal:
        sentence, *compiler_lines = grade.refusal.problem.split("\n")
        lines += _wrapped(sentence) + [f"  {clip(line, 2 * _WIDTH)}" for line in compiler_lines]
        lines += _crash(grade.refusal.crash, grade) if grade.refusal.crash else []
    return "\n".join(lines)


def cause_of_refusal(refusal: Fault) -> str:
    """In one line, why nothing could be run."""
    lines = refusal.problem.split("\n")[:2]
    if refusal.crash and refusal.crash.name != "loop":
        lines.append(clip(f"{refusal.crash.name}: {refusal.crash.message}", 2 * _WIDTH))
    return " ".join(lines)


def first_failure(grade: Grade, scale: Scale) -> str:
    """In one line, the first fault in a rule that is not waived."""
    for verdict in grade.verdicts:
        if verdict.faults and verdict.rule not in scale.waived:
            fault = verdict.faults[0]
            words = [fault.problem, *(_crash(fault.crash, grade) if fault.crash else [])]
            text = " ".join(_plain(" ".join(words)).split())
            return f"The first failure is in {verdict.rule}: {clip(text, 5 * _WIDTH)}"
    return ""


def as_tests(grade: Grade, scale: Scale, visibility: str) -> list[Test]:
    tests = []
    for verdict in grade.verdicts:
        output = _details(verdict.faults, grade)
        if verdict.blocked_by:
            output = f"Not tested: fix {verdict.blocked_by} first.\n{output}".strip()
        elif grade.refusal:
            output = "Not tested: the game could not be started."
        if verdict.rule in scale.waived:
            output = f"Waived: everyone gets these points.\n{output}".strip()
        name = f"{verdict.rule}: {scale.rules[verdict.rule].summary}"
        share, weight = scale.share(verdict), scale.weights[verdict.rule]
        tests.append(Test(name, share == 1, share * weight, weight, output, visibility))
    return tests


def _details(faults: Iterable[Fault], grade: Grade) -> str:
    lines = []
    for fault in faults:
        lines += _wrapped(fault.problem)
        if fault.crash:
            lines += _crash(fault.crash, grade)
        lines += _wrapped(fault.example) + _side_by_side(fault.boards)
        if fault.also_breaks:
            lines += _wrapped(f"The same error breaks {', '.join(fault.also_breaks)}.")
    return "\n".join(lines)


def _crash(crash: Crash, grade: Grade) -> list[str]:
    if crash.name == "loop":
        return _wrapped(f"{crash.method} never returned: is there an endless loop?")
    message = _NO_SCREEN if crash.name == "HeadlessException" else crash.message[:300]
    lines = _wrapped(f"{crash.name}: {message}".removesuffix(": "))
    if crash.line:
        file, _, line = crash.line.rpartition(":")
        code = grade.sources.get(file, "").split("\n")[int(line) - 1 : int(line)]
        lines.append(clip(f"  at {crash.line}:  {''.join(code).strip()}", _WIDTH))
    return lines


def _side_by_side(boards: tuple[tuple[str, str], ...]) -> list[str]:
    columns = [[title, *_plain(text).rstrip().split("\n")[:12]] for title, text in boards]
    return [
        "  ".join(f"{clip(cell, _BOARD_WIDTH):{_BOARD_WIDTH}}" for cell in row).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]


def _wrapped(text: str) -> list[str]:
    return wrap(visible(_plain(text)), _WIDTH, break_on_hyphens=False)


def _plain(text: str) -> str:
    """Without carriage returns, or the addresses of objects, which differ from run to run."""
    return re.sub(r"\r| at 0x[0-9a-fA-F]+", "", text)
