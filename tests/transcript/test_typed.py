"""`--ignore typed`: answers that were copied from a terminal."""

from pathlib import Path

import pytest
from helpers import checker, write_case
from hypothesis import given, settings
from hypothesis import strategies as st

from middleearth.transcript._comparing import first_difference
from middleearth.transcript._typed import without_typed

pytestmark = pytest.mark.usefixtures("in_tmp")

GREETER = "name = input('Name? '); input('Age? '); print('Hello', name); print(name)"
COPIED = "Name? Ann\nAge? 7\nHello Ann\nAnn\n"


@pytest.mark.parametrize(
    ("script", "answer", "options", "passes"),
    [
        (GREETER, COPIED, "", True),
        (GREETER, "Name? Age? Hello Ann\nAnn\n", "", True),
        (GREETER, COPIED.replace("\n", "\r\n").rstrip(), "", True),
        (GREETER, COPIED.replace("Hello Ann", "HELLO Ann\n"), "case,blank-lines", True),
        (GREETER.removesuffix("print(name)"), COPIED, "", False),
        (GREETER.replace("'Hello', name", "'Hello '"), COPIED, "", False),
        (GREETER.replace("Hello", "Hi"), COPIED, "", False),
        (GREETER, COPIED.replace("7", "8"), "", False),
        (GREETER, "Name? 7\nAge? Ann\nHello Ann\nAnn\n", "", False),
        (f"{GREETER}; exit(3)", COPIED, "", False),
    ],
)  # fmt: skip
def test_the_option_is_named_just_when_it_makes_the_case_pass(script, answer, options, passes):
    write_case("a", script, "Ann\n7\n", answer)
    options = ("--ignore", options) if options else ()
    assert checker("check", ".", "--ignore", "typed", *options)[0] == (0 if passes else 1)
    status, report = checker("check", ".", *options)
    assert ("--ignore typed" in " ".join(report.split())) == (passes and status == 1)


def test_the_report_shows_the_real_difference():
    write_case("a", GREETER.replace("Hello", "Hi"), "Ann\n7\n", COPIED)
    report = checker("check", ".", "--ignore", "typed")[1]
    assert "expected 'Name? Age? Hello Ann'\n    actual   'Name? Age? Hi Ann'" in report


TEXTS = st.sampled_from(["", "5", "a", "> ", "5 5"])
# What a program does in turn: it prints a text, ends a line, or reads a line.
STEPS = st.lists(st.tuples(st.sampled_from(["prints", "ends", "reads"]), TEXTS), max_size=12)


@settings(max_examples=300)
@given(STEPS, st.data())
def test_any_session_passes_and_any_missing_line_is_missed(steps, data):
    def joined(*kinds):
        return "".join(text + "\n" * (kind != "prints") for kind, text in steps if kind in kinds)

    def passes(actual):
        answers = without_typed(screen, joined("reads"), actual, (), None)
        return any(not first_difference(Path(), answer, actual) for answer in [screen, *answers])

    steps.append(("ends", "Bye"))
    screen, printed = joined("prints", "ends", "reads"), joined("prints", "ends")
    assert passes(printed)
    lines = printed.splitlines(keepends=True)
    del lines[data.draw(st.integers(0, len(lines) - 1))]
    assert not passes("".join(lines))
