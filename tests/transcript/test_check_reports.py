"""What a failure report says, and above all which typed line it names."""

import os
import re
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, checker, lines, run, write_case

pytestmark = pytest.mark.usefixtures("in_tmp")

WORDS = "one two three four five six seven"
EXPECTED = f"Hello\n{lines(WORDS.upper())}Bye\n"
SHOUTER = """\
import sys
print("Hello")
for word in sys.stdin:
    word = word.strip()
    {fault}
    print(word.upper())
{ending}
"""


def report_on(fault="", ending="print('Bye')", output=EXPECTED):
    write_case("a", SHOUTER.format(fault=fault, ending=ending), lines(WORDS), output)
    status, report = checker("check", ".")
    assert status == 1
    return report


@pytest.mark.parametrize(("number", "word"), [(1, "one"), (4, "four"), (7, "seven")])
def test_a_fault_at_the_first_a_middle_and_the_last_line(number, word):
    report = report_on(f"if word == '{word}': word = 'oops'")
    assert "About a." in report
    assert f"follows typed line {number}: '{word}'\n" in report
    assert f"expected '{word.upper()}'\n    actual   'OOPS'" in report


def test_a_fault_in_the_greeting():
    assert "comes before anything is typed" in report_on(output=EXPECTED.replace("Hello", "Hi"))


def test_a_fault_in_the_sign_off():
    assert "follows typed line 7" in report_on(ending="print('Ciao')")


@pytest.mark.parametrize(
    "ending", ["print('Bye')", "", "raise EOFError"], ids=["sign-off", "silent", "crash"]
)
@pytest.mark.parametrize("stop", ["break", "sys.exit()", "1 / 0"])
def test_quitting_early_is_not_mistaken_for_the_ending_of_a_cut_input(stop, ending):
    assert "follows typed line 4: 'four'" in report_on(f"if word == 'four': {stop}", ending)


def test_a_program_that_stops_reading_is_told_so():
    report = report_on("if word == 'four': print('FOUR'); break")
    assert "follows typed line 4: 'four'\n  What is typed after that changes nothing" in report


def test_a_prompt_without_a_newline():
    script = "for prompt in 'A? ', 'Oops? ', 'C? ': input(prompt)"
    write_case("a", script, "1\n2\n3\n", "A? B? C? ")
    assert "follows typed line 1: '1'" in checker("check", ".")[1]


def test_no_line_is_named_for_a_program_that_does_not_repeat_itself():
    fault = "if word == 'two': open('runs', 'a').write('.'); word = str(len(open('runs').read()))"
    assert "could not be traced" in report_on(fault)


def test_no_line_is_named_when_the_search_runs_out_of_time(monkeypatch):
    monkeypatch.setattr("middleearth.transcript._search._SEARCH_SECONDS", 0)
    assert "could not be traced" in report_on("word = 'oops'")


def test_a_crash_shows_the_difference_and_then_stderr():
    report = report_on("if word == 'two': 1 / 0")
    assert re.search(
        r"(?s)first difference.*\(end of output\).*exit status 1.*ZeroDivision", report
    )


@pytest.mark.parametrize("row", [0, 5, 9])
def test_a_whole_board_fits_in_two_screens(row):
    for suffix in (".run", ".in", ".out"):
        shutil.copy(ROOT / f"sample_runs/lotr/whole-game{suffix}", f"a{suffix}")
    text = Path("a.out").read_text()
    at = text.index(f"\n{row}|", text.index("Turn 3"))
    Path("a.out").write_text(f"{text[: at + 3]}?{text[at + 4 :]}")
    report = checker("check", ".")[1]
    assert "follows typed line 4: '5'" in report
    assert re.findall(r"(?m)^  [ >] +\d+  (\d)\|", report) == list("0123456789")
    assert report.count("\n") <= 48
    assert max(map(len, report.split("\n"))) <= 80


def test_invisible_differences_show_and_control_characters_do_not_act():
    script = r"import sys; print('a\x1b[2J\t '); sys.exit('\x1b]0;title\x07' + 'x' * 9999 + '\x1b')"
    write_case("a", script, output="a\xa0\n")
    report = checker("check", ".")[1]
    assert r"'a\xa0'" in report
    assert r"'a\x1b[2J\t '" in report
    assert report.replace("\n", "").isprintable()
    assert len(report) < 1000


def test_a_long_line_is_quoted_around_its_difference():
    write_case("a", "print('x' * 9999 + 'A' + 'x' * 9999)", output=f"{'x' * 9999}B{'x' * 9999}")
    report = checker("check", ".")[1]
    assert re.search(r"\.\.\.'x+Bx+'\.\.\.\n.*\.\.\.'x+Ax+'\.\.\.", report)
    assert len(report) < 1000


def test_a_report_survives_an_ascii_stdout():
    write_case("a", "", output="\u732b\n")
    done = run("transcript", "check", ".", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, "")
    assert r"\u732b" in done.stdout
