"""Other people's test sets, as they come; and the checker as a library."""

import os
from pathlib import Path

import pytest
from helpers import checker, needs_java, write_case

from middleearth import transcript

pytestmark = pytest.mark.usefixtures("in_tmp")

SHOUT = 'python -c "print(input().upper())"'


def write(**files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("secret/01.in", "secret/01.ans"),
        ("A.IN", "a.Ans"),
        ("T1.IN", "T1.OUT"),
        ("input7.txt", "output7.txt"),
        ("Input_07.txt", "OUTPUT_07.TXT"),
        ("t1/input.txt", "t1/EXPECTED.TXT"),
    ],
)
def test_a_layout_works_as_it_is(typed, answer):
    write(**{typed: "hi", answer: "HI"})
    for path in (".", typed, answer):
        assert checker("check", path, "--command", SHOUT) == (0, "1 passed, 0 failed\n")
    write(**{answer: "HO"})
    assert checker("check", ".", "--command", SHOUT)[0] == 1


def test_an_input_without_its_answer_is_not_passed_over(capsys):
    write(**{"input1.txt": "", "output1.txt": "", "input2.txt": ""})
    assert checker("check", ".", "--command", SHOUT)[0] == 2
    assert "output2.txt is missing" in capsys.readouterr().err


def test_a_programs_data_is_no_case():
    write(**{"a.in": "hi", "a.out": "HI", "data/input.txt": "a map"})
    assert checker("check", ".", "--command", SHOUT) == (0, "1 passed, 0 failed\n")


def test_cases_come_in_natural_order():
    names = ["g2/t2", "g2/t10", "g10/t1"]
    write(**{f"{name}.{end}": "" for name in names for end in ("in", "out")})
    assert [case.name for case in transcript.find_cases(["."], ["go"])] == names


def test_a_pattern_is_expanded_and_its_folder_is_listed_once(monkeypatch):
    write(**{f"{number}.{end}": "" for number in range(50) for end in ("in", "out")})
    listed, listdir = [], os.listdir
    monkeypatch.setattr("os.listdir", lambda path: listed.append(path) or listdir(path))
    assert (len(transcript.find_cases(["*.in"], ["go"])), len(listed)) == (50, 1)


@pytest.mark.parametrize("files", [{"a.actual.out": ""}, {"a.v2.out": "", "a.run": "go"}])
def test_a_stray_output_is_no_right_answer(files, capsys):
    write(**{"a.in": "hi", "a.out": "HI"}, **files)
    assert checker("check", ".", "--command", SHOUT) == (2, "")
    assert "would count as a right answer" in capsys.readouterr().err


def test_a_second_answer_to_a_bare_pair_counts_and_is_named(capsys):
    write(**{"a.in": "hi", "a.out": "HO", "a.other.out": "HI"})
    assert checker("check", ".", "--command", SHOUT)[0] == 0
    assert "a.other.out counts as a right answer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("script", "args", "omitted"),
    [
        ("python -u -m game -s 3 --fair", "-s 3 --fair", ""),
        ("uv run python3.12 -m game --seed 3", "--seed 3", ""),
        ("java -cp out -Xmx1g Main -s 3", "-s 3", ""),
        ("./game -s 3", "-s 3", ""),
        ("py game.py easy --seed 3", "--seed 3", "omits easy"),
    ],
)
def test_args_drops_nothing_in_silence(script, args, omitted):
    write(**{"a.in": "", "a.out": "", "a.run": script})
    [case] = transcript.find_cases(["."], ["go", "{args}"])
    assert case.command == ["go", *args.split()]
    assert [warning[-10:] for warning in case.warnings] == ([omitted] if omitted else [])


@pytest.mark.parametrize(
    ("printed", "status"),
    [("Choice:You have 1 2", 0), (" Choice:\tYou  have 1 2 ", 0), ("Choice: You have 12", 1)],
)
def test_ignoring_spaces(printed, status):
    write_case("a", f"print({printed!r})", output="Choice: You have 1 2\n")
    assert checker("check", ".", "--ignore", "spaces")[0] == status


@pytest.mark.parametrize("python", ["py", "py -3", "python3"])
def test_python_is_this_one_and_speaks_utf_8(python, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write(**{"a.in": "\u732b\xe9", "a.out": "2 \u732b\xc9"})
    command = f'{python} -c "word = input(); print(len(word), word.upper())"'
    assert checker("check", ".", "--command", command)[0] == 0


@needs_java
def test_java_speaks_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    main = "System.out.println(new java.util.Scanner(System.in).next().toUpperCase());"
    write(**{"a.in": "caf\xe9", "a.out": "CAF\xc9"})
    write(**{"A.java": f"class A {{ public static void main(String[] a) {{ {main} }} }}"})
    assert checker("check", ".", "--build", "javac A.java", "--command", "java A")[0] == 0


def test_results_are_data_and_nothing_is_printed(capsys):
    write_case("a", "print(input()); print(input())", "one\ntwo\n", "one\n2\n")
    write_case("b", "")
    bad, good = transcript.check_cases(transcript.find_cases(["."]), timeout=60)
    assert (bad.passed, good.passed, bad.run.stdout, bad.run.status) == (
        False,
        True,
        "one\ntwo\n",
        0,
    )
    assert (bad.difference.actual_line, bad.typed_line.text) == (2, "two")
    assert "follows typed line 2" in transcript.describe(bad)
    assert capsys.readouterr() == ("", "")


def test_no_case_is_dropped_from_a_long_run(monkeypatch):
    monkeypatch.setattr("middleearth.transcript._checking.check_case", lambda _, case, __: case)
    assert list(transcript.check_cases(range(1000), jobs=3)) == list(range(1000))
