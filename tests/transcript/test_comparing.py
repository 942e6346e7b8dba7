"""What holds for the comparison of any two outputs, and for the reading of any command."""

import shlex
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from skips import posix_only

from middleearth.transcript._comparing import IGNORABLE, IN_TEXT, first_difference
from middleearth.transcript._typed import without_typed
from middleearth.transcript._words import split_command

LINES = st.lists(st.text("aB1.| \t", max_size=6), max_size=5)
IGNORED = st.sets(st.sampled_from(IN_TEXT))
CHANGES = {
    "case": str.swapcase,
    "blank-lines": lambda text: text.replace("\n", "\n \n"),
    "trailing-space": lambda text: text.replace("\n", " \t\n"),
    "spaces": lambda text: text.replace(" ", "  ").replace("|", " | "),
}


def text_of(lines):
    return "".join(f"{line}\n" for line in lines)


def difference(expected, actual, ignore=(), tolerance=None):
    return first_difference(Path(), expected, actual, ignore, tolerance)


@given(LINES, LINES)
def test_with_nothing_ignored_the_first_unequal_line_is_found(expected, actual):
    found = difference(text_of(expected), text_of(actual))
    assert (found is None) == (expected == actual)
    if found:
        index = found.actual_line - 1
        assert expected[:index] == actual[:index]
        assert expected[index : index + 1] != actual[index : index + 1]


@given(LINES, IGNORED)
def test_a_change_that_is_ignored_is_no_difference(lines, ignore):
    changed = text_of(lines)
    for name in sorted(ignore):
        changed = CHANGES[name](changed)
    assert difference(text_of(lines), changed, ignore) is None


@given(LINES, LINES, IGNORED, st.sampled_from([None, 5]))
def test_an_extra_word_is_always_a_difference_in_its_own_line(before, after, ignore, tolerance):
    actual = text_of([*before, "extra", *after])
    found = difference(text_of(before + after), actual, ignore, tolerance)
    assert found.actual_line == len(before) + 1


@given(st.integers(-(10**6), 10**6), st.integers(-3000, 3000))
def test_tolerance_is_absolute_or_relative(expected, error):
    """The numbers are in thousandths, and the tolerance is 0.002."""
    is_close = abs(error) <= 2 or 1000 * abs(error) <= 2 * abs(expected)
    outputs = (f"x = {number / 1000} m" for number in (expected, expected + error))
    assert (difference(*outputs, tolerance=0.002) is None) == is_close


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        ("It is 3.", "It is 3.04.", True),
        ("1.0", "1.1", True),
        ("1000", "1.05e3", True),
        ("-0.0", "0", True),
        ("Sum: 3", "Total: 3", False),
        ("x100", "x101", False),
        ("1 2", "1", False),
        ("1", "nan", False),
        ("1.2.30", "1.2.31", False),
    ],
)
def test_a_tolerance_of_a_tenth(expected, actual, matches):
    assert (difference(expected, actual, tolerance=0.1) is None) == matches


@pytest.mark.parametrize(
    ("expected", "actual", "matches"),
    [
        ("1.50 0.00", "1.50 -0.00", True),
        ("at 0.5", "at .5", True),
        ("Sum: 1.50 0.00", "Sum:1.501   -0.00", True),
        ("x=-5", "x = - 5.001", True),
        ("1.50 0.00", "1.50 -0.02", False),
        ("1 2", "12", False),
    ],
)
def test_a_tolerance_with_spaces_ignored(expected, actual, matches):
    assert (difference(expected, actual, ["spaces"], 0.01) is None) == matches


# Each is a piece of the answer, what the program prints in its place, and what is typed there.
ALIKE = [
    [" 0.00", " -0.00", "+0"], [" 0.5", " .5", "0.504"], ["1", "1.0", "1E0"], [" ", "\t ", ""],
    ["at", "AT"], ["\u0130", "i\u0307"], ["-", "- "], ["."], ["?"], ["\n", "\n\n", " \n"],
]  # fmt: skip
PRINTED = [(one, other, "") for alike in ALIKE for one, other in product(alike, repeat=2)]
PIECES = st.sampled_from(PRINTED) | st.sampled_from([(k, "", k) for k in ("\n", "1\n", "at\n")])
OPTIONS = [frozenset(names) for count in range(6) for names in combinations(IGNORABLE, count)]


@settings(max_examples=150)
@given(st.lists(PIECES, min_size=2, max_size=8))
@example([("1 0.00?", "1 -0.00?", ""), ("at\n", "", "at\n"), ("1", "1", "")])
@example([("1E0", "1e0", ""), ("\n", "", "\n"), ("1e0?", "1e0?", ""), ("\n", "", "\n")])
def test_ignoring_more_never_turns_a_pass_into_a_failure(pieces):
    answer, actual, typed = map("".join, zip(*pieces, strict=True))

    def passes(ignore, tolerance):
        readings = (
            without_typed(answer, typed, actual, ignore, tolerance) if "typed" in ignore else []
        )
        return any(not difference(text, actual, ignore, tolerance) for text in [answer, *readings])

    tolerances = [None, 0, 0.01, 1]
    passing = {(names, n) for names in OPTIONS for n in range(4) if passes(names, tolerances[n])}
    for names, n in passing:
        assert {(names | {name}, n) for name in IGNORABLE} | {(names, min(n + 1, 3))} <= passing


@posix_only
@given(st.lists(st.text("a '\"#\\|;$(\n\u2013", max_size=5), min_size=1, max_size=4))
def test_a_command_that_record_writes_is_read_back(words):
    script = f"# It's a game.\n{shlex.join(words)} # Really.\n"
    assert split_command(script, is_script=True) == words
