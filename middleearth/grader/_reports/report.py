"""A grade in words: for the student, and for Gradescope."""

import re
from fractions import Fraction
from itertools import zip_longest
from textwrap import indent, wrap

from middleearth._harness.gradescope import Test
from middleearth._harness.printing import clip, visible
from middleearth.grader._rules import RULES, Crash, Fault, Grade, Verdict, scaled

_WIDTH = 76
_BOARD_WIDTH = 23
_NOT_MOVES = {"n": "(reset)", "t": "(the grader puts the troll on (0,0), as it lets nobody by)"}


def report(grade: Grade, out_of: float) -> str:
    lines = [preamble(grade)] if grade.notes or grade.refusal else []
    for verdict in [] if grade.refusal else grade.verdicts:
        rule = RULES[verdict.rule]
        score = f"{number(scaled(verdict.points, out_of))}/{number(scaled(rule.points, out_of))}"
        status = "Not reached" if verdict.mend_first else "BROKEN" if verdict.faults else "ok"
        words = f"Mend {verdict.mend_first} first" if verdict.mend_first else rule.words
        lines.append(f"{status:12}{verdict.rule:14}{score:>5}  {words}")
        if verdict.faults:
            lines.append(indent(_details(verdict, grade), "    "))
    return "\n".join([*lines, f"Score: {number(scaled(grade.points, out_of))} of {number(out_of)}"])


def preamble(grade: Grade) -> str:
    """The notes, and the reason for a 0 if nothing could be played."""
    lines = [line for note in grade.notes for line in _wrapped(f"Note: {note}")]
    if grade.refusal:
        sentence, *compilers_words = grade.refusal.sentence.split("\n")
        lines += _wrapped(sentence) + [f"  {clip(line, 2 * _WIDTH)}" for line in compilers_words]
        lines += _crash(grade.refusal.crash, grade) if grade.refusal.crash else []
    return "\n".join(lines)


def as_tests(grade: Grade, visibility: str) -> list[Test]:
    tests = []
    for verdict in grade.verdicts:
        rule, output = RULES[verdict.rule], _details(verdict, grade)
        if verdict.mend_first:
            output = f"Not reached: mend {verdict.mend_first} first."
        elif grade.refusal:
            output = "Not reached: the game could not be started."
        earned, weight = Fraction(verdict.points), Fraction(rule.points)
        name = f"{verdict.rule}: {rule.words}"
        tests.append(Test(name, earned == weight, earned, weight, output, visibility))
    return tests


def number(value: float) -> str:
    return f"{value:.10g}"


def _details(verdict: Verdict, grade: Grade) -> str:
    lines = []
    for fault in verdict.faults:
        lines += _wrapped(fault.sentence)
        if fault.crash:
            lines += _crash(fault.crash, grade)
        lines += _game(fault) + _side_by_side(fault.boards)
    return "\n".join(lines)


def _crash(crash: Crash, grade: Grade) -> list[str]:
    if crash.name == "loop":
        return _wrapped(f"{crash.calling} never returned: is there an endless loop?")
    lines = _wrapped(f"{crash.name}: {crash.message[:300]}".removesuffix(": "))
    if crash.place:
        file, _, line = crash.place.rpartition(":")
        code = grade.sources.get(file, "").split("\n")[int(line) - 1 : int(line)]
        lines.append(clip(f"  at {crash.place}:  {''.join(code).strip()}", _WIDTH))
    return lines


def _game(fault: Fault) -> list[str]:
    if not fault.seed:
        return []
    start = "With no seed" if fault.seed[0] == "~" else f"Seed {fault.seed}"
    moves = " ".join(_NOT_MOVES.get(move, move) for move in fault.moves)
    return _wrapped(f"{start}, moves: {moves}" if moves else f"{start}, before any move.")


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
