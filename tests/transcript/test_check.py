"""`check`: finding cases, reading their files, and its options."""

import json
import sys
from pathlib import Path

import pytest
from helpers import SAVED_AS, checker, write_case

from middleearth.transcript._words import split_command

pytestmark = pytest.mark.usefixtures("in_tmp")

ECHO = "import sys; print(sys.stdin.read(), end='')"
PASSED = (0, "1 passed, 0 failed\n")


def write_two_behaviours():
    write_case("game", "import sys; print(*sys.argv[1:], sep='\\n')", output="--level\n1\nx\n")
    Path("game.run").write_text("python game.py --level 1 x")
    Path("game.other.run").write_text("python game.py --level 2 y")
    Path("game.other.out").write_text("--level\n2\ny\n")


def test_results_keep_their_order_and_a_failure_exits_1():
    write_case("a", "import time; time.sleep(0.3)", output="slow\n")
    write_case("b", ECHO, "hi\n", "hi\n")
    write_case("c", "", output="quick\n")
    status, report = checker("check", ".", "--jobs", 3)
    headings = [line for line in report.split("\n") if line[:1].strip()]
    assert (status, headings) == (1, ["FAIL a", "FAIL c", "1 passed, 2 failed"])


def test_jobs_run_side_by_side():
    for name, other in ("ab", "ba"):
        script = (
            f"import os\nopen('{name}.here', 'w')\nwhile not os.path.exists('{other}.here'): pass"
        )
        write_case(name, script)
    assert checker("check", ".", "--jobs", 2) == (0, "2 passed, 0 failed\n")


def test_the_default_folder_is_searched_to_any_depth():
    Path("sample_runs/deep").mkdir(parents=True)
    write_case("sample_runs/deep/a", "")
    Path("sample_runs/deep/._a.in").write_bytes(b"\0 left by macOS")
    assert checker("check") == PASSED


@pytest.mark.parametrize(
    ("paths", "count"),
    [
        (".", 2),
        ("game", 2),
        ("game.in", 2),
        ("game.run", 1),
        ("game.other.out", 1),
        ("game.other", 1),
        (". game.run", 2),
    ],
)
def test_ways_to_name_cases(paths, count):
    write_two_behaviours()
    assert checker("check", *paths.split()) == (0, f"{count} passed, 0 failed\n")


@pytest.mark.parametrize("path", [".", "game.run", "game.other.out"])
@pytest.mark.parametrize("args", ["{args}", "--level 2 y"])
def test_a_command_may_match_any_output(path, args):
    write_two_behaviours()
    assert checker("check", path, "--command", f"python game.py {args}") == PASSED


def test_a_command_is_reported_against_the_output_it_followed_longest():
    write_two_behaviours()
    status, report = checker("check", ".", "--command", "python game.py --level 2 z")
    assert status == 1
    assert "Compared with game.other.out" in report


def test_bare_pairs_work_with_a_command():
    for name in ("test.1.in", "test.1.out", "test.2.in", "test.2.out"):
        Path(name).write_text(name[:6])
    assert checker("check", ".", "--command", f'python -c "{ECHO}" {{args}}') == (
        0,
        "2 passed, 0 failed\n",
    )


@pytest.mark.parametrize(
    ("name", "output"),
    [("trailing-space", "a \t\nb\n"), ("blank-lines", "\na\n \nb\n\n"), ("case", "A\nb\n")],
)
def test_each_ignore_covers_its_own_difference_only(name, output):
    write_case("a", ECHO, "a\nb\n", output)
    others = {"trailing-space", "blank-lines", "case"} - {name}
    assert checker("check", ".", "--ignore", name) == PASSED
    status, report = checker("check", ".", "--ignore", ",".join(others))
    assert status == 1
    assert f"differ only in {name}." in report


@pytest.mark.parametrize("form", SAVED_AS)
def test_all_three_files_and_the_output_however_they_are_saved(form):
    output = SAVED_AS[form]("one\ntwo\n")
    script = f"import os; assert os.read(0, 99) == b'a\\nb\\n'; os.write(1, {output})"
    write_case("a", script, "a\nb\n", "one\ntwo\n")
    assert checker("check", ".") == PASSED
    for path in map(Path, ("a.run", "a.in", "a.out")):
        path.write_bytes(SAVED_AS[form](path.read_text()))
    assert checker("check", ".") == PASSED


def test_windows_ansi_files():
    write_case("a", "import sys; sys.stdout.buffer.write('caf\\xe9'.encode())")
    Path("a.out").write_bytes(b"caf\xe9\r\n")
    assert checker("check", ".") == PASSED


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (
            "# It's a note\n\n  go 'a b' \"c d\" e\\ f  # another\n# more\n",
            ["go", "a b", "c d", "e f"],
        ),
        (r"""go 'a|b' \; f(1) "x\"y" '' """, ["go", "a|b", ";", "f(1)", 'x"y', ""]),
        ("go a#b '#c' \\\n  d", ["go", "a#b", "#c", "d"]),
        ("go 'one\n# two' $HOME *", ["go", "one\n# two", "$HOME", "*"]),
    ],
)
def test_commands_split_as_in_a_shell(script, words):
    assert split_command(script, is_script=True) == words


def test_on_windows_a_command_keeps_its_backslashes(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        words = split_command(r'"C:\My Java\java" -cp out\classes')
        script = split_command(r"py ..\games\_a.py a\ b", is_script=True)
    assert script == ["py", r"..\games\_a.py", "a b"]
    assert words == [r"C:\My Java\java", "-cp", r"out\classes"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.in", None, "has no a.in"),
        ("a.out", None, "a.out is missing"),
        ("a.run", None, "a.run is missing"),
        ("a.tag.run", "python a.py", "a.tag.out is missing"),
        ("b.run.txt", "", "must end in .run"),
        ("a.run", "python b.py && ./p", "&& does not work in it; write sh -c"),
        ("a.run", "echo hi | tr a-z A-Z", "| does not work"),
        ("a.run", "python a.py >log", "> does not work"),
        ("a.run", "# points: many\npython a.py", "points must be a number"),
        ("a.run", "# visibility: hiden\npython a.py", "visibility must be one of"),
        ("a.run", "# Only a note", "a.run: there is no command"),
        ("a.run", "A title\npython a.py", "more than one command"),
        ("a.run", "python 'a.py", "No closing quotation"),
        ("a.run", "python a.py \u2013seed 1", "long dash"),
        ("a.out", "\0\0\0", "a.out is a binary file"),
    ],
)
def test_a_broken_case_is_named(name, content, cause, capsys):
    write_case("a", "")
    if content is None:
        Path(name).unlink()
    else:
        Path(name).write_text(content, encoding="utf-8")
    status, output = checker("check", ".")
    assert status == 2
    assert "FAIL" not in output
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required"),
        ("check .", "NAME.in with NAME.ans, or input1.txt"),
        ("update .", "no cases found"),
        ("check", "sample_runs: no such case or folder"),
        ("check --ignore colour", "'colour' is not one of"),
        ("check --jobs 0", "--jobs"),
        ("check --timeout nan", "--timeout"),
        ("check --command={args}", "must start with a program"),
        ("check --command=", "there is no command"),
        ("record a", "COMMAND"),
        ("check --copy nowhere", "nowhere is not a folder"),
        ("check --command=a;b", "sh -c"),
        ("zip .", "--command"),
    ],
)
def test_a_wrong_call_exits_2(arguments, cause, capsys):
    assert checker(*arguments.split()) == (2, "")
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "each", "visibility"),
    [("", 1, "visible"), ("--points 5 --visibility hidden", 2.5, "hidden")],
)
def test_gradescope_results(options, each, visibility):
    write_case("bad", "print('<b>')")
    write_case("good", "")
    assert checker("check", ".", "--gradescope", "new/results.json", *options.split())[0] == 1
    results = json.loads(Path("new/results.json").read_text())
    assert results["execution_time"] >= 0
    assert "'<b>'" in results["tests"][0].pop("output")
    common = {"max_score": each, "output_format": "text", "visibility": visibility}
    assert results["tests"] == [
        {"name": "bad", "score": 0, "status": "failed", **common},
        {"name": "good", "score": each, "status": "passed", "output": "About good.", **common},
    ]


def test_gradescope_results_for_a_program_that_cannot_start():
    write_case("a", "")
    checker("check", ".", "--command", "no-such-program", "--gradescope", "results.json")
    [test] = json.loads(Path("results.json").read_text())["tests"]
    assert test["score"] == 0
    assert "could not be started: no-such-program" in test["output"]
