"""What a failure report says, and above all which typed line it names."""

import os
import re
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, checker, lines, run, time_out_once, write_case
from hypothesis import given
from hypothesis import strategies as st

from middleearth.transcript import Case, Result, Run, TypedLine, describe, main
from middleearth.transcript._comparing import first_difference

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


def test_the_search_is_bounded_by_replays():
    script = "import sys; open('runs', 'a').write('.'); print(*sys.stdin, sep='', end='')"
    typed = lines(" ".join(map(str, range(1, 1001))))
    write_case("a", script, typed, typed.replace("\n700\n", "\nx\n"))
    assert "follows typed line 700" in checker("check", ".")[1]
    assert len(Path("runs").read_text()) <= 24


def test_a_program_that_floods_when_its_input_ends_is_still_traced():
    fault = "if word == 'four': word = 'oops'"
    ending = "while word != 'seven': print('?' * 2**20)"
    assert "follows typed line 4" in report_on(fault, f"word = globals().get('word')\n{ending}")


def test_prompts_that_share_a_line():
    script = "input('Name: '); int(input('Amount: ')); input('More? ')"
    write_case("a", script, "Ann\n2.50\nno\n", "Name: Amount: More? ")
    assert "follows typed line 2: '2.50'" in checker("check", ".")[1]


def test_a_report_has_the_command_and_what_was_typed():
    report = report_on("if word == 'three': word = 'oops'")
    assert "  Command: python a.py\n  Typed, a line each: 'one' 'two' 'three'\n" in report


def test_a_report_shows_the_text_as_it_was_printed():
    write_case("a", r"print('\n\nChoice:  A\nTotal: 12')", output="choice:a\ntotal: 1 2\n")
    report = checker("check", ".", "--ignore", "spaces,case,blank-lines")[1]
    assert re.search(r"3  choice:a +Choice:  A\n  > +4  total: 1 2 +Total: 12\n", report)
    assert "'Total: 12'" in report


def test_both_ends_of_stderr_show():
    write_case("a", r"exit('java.lang.StackOverflowError\n' + '\tat f\n' * 9999 + 'the end')")
    assert re.search(r"(?s)StackOverflowError.*\.\.\..*the end", checker("check", ".")[1])


@pytest.mark.parametrize("byte", [r"\x00", r"\xff", r"\x81"])
def test_one_odd_byte_is_shown_where_it_is(byte):
    script = rf"import os; os.write(1, b'caf\xc3\xa9\nab{byte}c\n')"
    write_case("a", script, output="caf\xe9\nabc\n")
    report = checker("check", ".")[1]
    assert re.search("1  caf\xe9 +caf\xe9\n", report)
    assert f"Line 2, exactly:\n    expected 'abc'\n    actual   'ab{byte}c'" in report


def test_what_was_printed_before_an_endless_loop_is_shown(monkeypatch):
    write_case("a", "print('so far'); open('looping', 'w')\nwhile True: pass", output="done\n")
    time_out_once(Path("looping"), monkeypatch)
    report = checker("check", ".")[1]
    assert re.search(r"(?s)actual   'so far'.*timed out", report)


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
    index = text.index(f"\n{row}|", text.index("Turn 3"))
    Path("a.out").write_text(f"{text[: index + 3]}?{text[index + 4 :]}")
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


PROMPT = "Please enter a whole number between 1 and 100, or q to quit: "


def result_of(expected, actual):
    difference = first_difference(Path("a.out"), expected, actual)
    return Result(Case("a", ["go"], Path(os.devnull), []), Run(actual, status=0), difference)


def test_every_row_with_a_long_prompt_shows_its_difference():
    expected = f"|P| |\n{PROMPT}Too low\n{PROMPT}Right\n{PROMPT}Bye\n"
    actual = f"| |P|\n{PROMPT}Too high\n{PROMPT}Wrong\n{PROMPT}Bye\n"
    report = describe(result_of(expected, actual))
    assert re.search(r"> +1  \|P\| \| +\| \|P\|\n", report)
    assert re.search(r"> +2  expected .*Too low'\n +actual .*Too high'\n +\^\n", report)
    assert re.search(r"> +3  expected .*Right'\n +actual .*Wrong'\n", report)
    assert f"     4  {PROMPT}Bye\n" in report
    wide = describe(result_of(expected, actual), width=160)
    assert f">    2  {PROMPT}Too low   {PROMPT}Too high\n" in wide


@given(
    start=st.text("ab \t\xe9", max_size=200),
    ends=st.lists(st.text("ab", max_size=99), min_size=2, max_size=2),
    odd=st.sampled_from("Z "),
    width=st.integers(40, 200),
)
def test_a_row_that_differs_shows_where_within_the_width(start, ends, odd, width):
    result = result_of(f"1\n{start}{odd}{ends[0]}\n", f"2\n{start}Y{ends[1]}\n")
    table = describe(result, width=width).split("actual\n", 1)[1].split("\nLine 1")[0].split("\n")
    assert max(map(len, table)) <= width
    if "expected" in table[1]:
        column = table[3].index("^")
        assert (table[1][column], table[2][column]) == (odd, "Y")
    else:
        assert "Y" in table[1] and odd in table[1]


def test_a_row_that_differs_only_in_spaces_is_quoted():
    assert ">    2  expected 'b '\n        actual   'b'\n" in describe(
        result_of("1\nb \n", "2\nb\n")
    )


def test_the_pointer_skips_numbers_within_the_tolerance():
    write_case("a", "print('1.001 ' * 40 + 'dogs')", output="1 " * 40 + "cats")
    report = checker("check", ".", "--tolerance", 0.01)[1]
    assert re.search(r"expected .*1 cats'\n +actual .*1.001 dogs'\n +\^", report)


@pytest.mark.parametrize("at_terminal", [False, True])
def test_only_a_terminal_sets_the_width(at_terminal, monkeypatch, capsys):
    write_case("a", f"print('{PROMPT}Wrong')", output=f"{PROMPT}Right")
    monkeypatch.setenv("COLUMNS", "160")
    monkeypatch.setattr("sys.stdout.isatty", lambda: at_terminal)
    main(["check", ".", "--gradescope", "results.json", "--timeout", "60"])
    side_by_side = f"Right  {PROMPT}Wrong"
    assert (side_by_side in capsys.readouterr().out) == at_terminal
    assert side_by_side not in Path("results.json").read_text()


LONG = st.builds(
    str.__mul__, st.text("ab '\t\xe9\u732b\x1b\U0001f600", max_size=6), st.integers(0, 90)
)


@given(texts=st.lists(LONG, min_size=8, max_size=8), width=st.integers(40, 120))
def test_no_line_of_a_report_is_too_wide(tmp_path_factory, texts, width):
    typed, about, word, expected, actual, stderr, problem, cause = texts
    file = tmp_path_factory.mktemp("case") / "a.in"
    file.write_text(f"{typed}\n", encoding="utf-8")
    difference = first_difference(Path(f"{'a' * 99}.out"), f"1{expected}", f"2{actual}")
    case, run = Case("a", ["go", word], file, [], about), Run(actual, stderr, problem, 1)
    result = Result(case, run, difference, TypedLine(1, typed, True), cause=cause)
    assert max(map(len, describe(result, width=width).split("\n"))) <= width


def test_a_long_name_and_a_long_typed_line_stay_within_80_characters():
    write_case("a" * 120, "print(input())", "word " * 200, "other")
    assert max(map(len, checker("check", ".")[1].split("\n"))) <= 80
