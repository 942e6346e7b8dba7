"""`--ignore typed`: answers that were copied from a terminal."""

import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import checker, write_case
from hypothesis import given, settings
from hypothesis import strategies as st

from middleearth.transcript._comparing import first_difference
from middleearth.transcript._typed import _Search, without_typed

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


def passes(answer, typed, actual, ignore=(), tolerance=None):
    texts = without_typed(answer, typed, actual, ignore, tolerance)
    return any(not first_difference(Path(), text, actual, ignore, tolerance) for text in texts)


@settings(max_examples=300)
@given(STEPS, st.sampled_from(["blank-lines", "spaces", "trailing-space"]))
def test_ignoring_more_never_fails_a_right_program(steps, ignored):
    def joined(*kinds):
        return "".join(text + "\n" * (kind != "prints") for kind, text in steps if kind in kinds)

    steps += [("reads", ""), ("ends", "Bye")]
    screen = joined("prints", "ends", "reads")
    assert passes(screen, joined("reads"), joined("prints", "ends"), [ignored], 0.1)


@pytest.mark.parametrize("ignore", [(), ("blank-lines",)])
def test_every_key_must_be_taken_out(ignore):
    assert passes("7\nMax: 7\n", "7\n7\n", "Max: ", ignore)
    assert not passes("7\nMax: 7\n", "7\n7\n", "7\nMax: \n", ignore)


def test_an_enter_joins_only_one_pair_of_lines():
    assert passes("a\nb\nc\n", "\n", "ab\nc\n", ["blank-lines"])
    assert not passes("a\nb\nc\n", "\n", "abc\n", ["blank-lines"])


def test_the_advice_is_a_condition_as_the_checker_cannot_know():
    write_case("a", "input(); print('Max: ')", "7\n", "Max: 7\n")
    report = " ".join(checker("check", ".")[1].split())
    assert "If the answer was copied from a terminal, it holds the typed lines" in report
    assert "If a program printed the answer, the difference is real." in report


ROWS = "".join(f"row {number}\n" for number in range(10))


@pytest.mark.parametrize("turns", [20, 21, 500])
@pytest.mark.parametrize("prompt", ["Press Enter", "", "\nGo on? "])
@pytest.mark.parametrize("ignore", [(), ("blank-lines",)])
def test_any_number_of_bare_enters(turns, prompt, ignore):
    answer, actual = f"{ROWS}{prompt}\n" * turns + "Bye\n", f"{ROWS}{prompt}" * turns + "Bye\n"
    assert passes(answer, "\n" * turns, actual, ignore, 0.001)
    assert not passes(answer, "\n" * turns, actual.replace("Bye", "By"), ignore, 0.001)


@pytest.mark.parametrize("wrong", ["row 5 ", "row 55", "row"])
def test_among_bare_enters_the_report_shows_the_line_that_differs(wrong):
    answer, turn = f"{ROWS}Press Enter\n" * 30, f"{ROWS}Press Enter"
    actual = turn * 25 + turn.replace("row 5", wrong) + turn * 4
    [text] = without_typed(answer, "\n" * 30, actual, (), None)
    line = first_difference(Path(), text, actual).expected_line
    assert (line, text.split("\n")[line - 1]) == (256, "row 5")


def test_a_search_that_gives_up_says_so_and_shows_no_difference(monkeypatch):
    monkeypatch.setattr("middleearth.transcript._typed._SPARE_STEPS", 100)
    write_case("a", "print(chr(10) * 50 + 'By')", "\n" * 50, "\n" * 101 + "Bye\n")
    status, report = checker("check", ".", "--ignore", "typed")
    assert status == 1
    assert "could not be judged" in report
    assert "expected" not in report
    assert "--ignore" not in checker("check", ".")[1]


@pytest.mark.parametrize(
    ("options", "most_steps", "words"),
    [((), 25, "The first difference"), (("--ignore", "typed"), 100, "The time ran out")],
    ids=["for the advice", "for the verdict"],
)
def test_the_search_ends_with_the_budget(options, most_steps, words, monkeypatch):
    """The clock stands still, but for a second at each step of the search."""
    steps, step = [], _Search.next_readings
    monkeypatch.setattr(_Search, "next_readings", lambda *both: steps.append(1) or step(*both))
    clock = SimpleNamespace(monotonic=lambda: len(steps), sleep=time.sleep)
    monkeypatch.setattr("middleearth._harness.running.time", clock)
    write_case("a", "print('? ' * 200)", "7\n" * 200, "? 7\n" * 200 + "\n")
    status, report = checker("check", ".", "--budget", 100, *options)
    assert status == 1
    assert words in report
    assert "--ignore typed" not in report
    assert len(steps) == most_steps
    assert checker("check", ".", "--ignore", "typed")[0] == 0


@pytest.mark.parametrize(
    ("prompt", "ignore", "tolerance"),
    [("SUM 1.0? ", ["case"], None), ("Sum  1.0?", ["spaces"], None), ("Sum 1.01? ", [], 0.1)],
)
def test_a_prompt_may_differ_as_the_options_allow(prompt, ignore, tolerance):
    """A printed line ends in the next key, so only the search can find the second prompt."""
    answer, actual = "Sum 1.0? 7\nMax: 7\nMore? 7\nBye\n", f"{prompt}Max: 7\nMore? Bye\n"
    assert passes(answer, "7\n7\n", actual, ignore, tolerance)
    assert not passes(answer, "7\n7\n", actual)


def test_two_readings_that_differ_only_in_their_prompts_are_both_tried():
    """The first line is a prompt and Enter, or else a blank line that is left out."""
    assert passes(" \n \nb\n", "\n \n", " b\n", ["blank-lines"])
