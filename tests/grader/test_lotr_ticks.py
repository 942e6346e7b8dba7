"""`grade --game lotr` and its autograder: the first table of the marking sheet."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, like_gradescope, run_autograder, run_grader, unpack_autograder
from mistakes import inside, write, zipped
from slips import ANSWER, SLIPS, solve

pytestmark = pytest.mark.usefixtures("in_tmp")

SHEET = (ROOT / "middleearth/_starters/lotr/MARKING.md").read_text()
LINES = re.findall(r"(?m)^\| \[ \] \| (\d) \| (.+) \| .+ \|$", SHEET)


def grade(path, *options):
    return run_grader("grade", path, "--game", "lotr", *options)


@like_gradescope
def test_the_autograder_gives_the_same_ticks_with_whole_sentences_and_no_solution(tmp_path):
    assert run_grader("zip", "--game", "lotr", "--points", 58, "--visibility", "hidden")[0] == 0
    submission = unpack_autograder("autograder.zip", tmp_path / "autograder")
    text = "".join(p.read_text() for p in submission.parent.rglob("source/**/*") if p.is_file())
    assert not re.search(r"return self\.roll|def move_orcs", text)

    own = {"test_lotr.py": "", "humanoid.py": "(", "mode/__init__.py": "(", "data/win.txt": ""}
    folder = write(submission / "hw", own | {"intro.txt": "Hello"})
    solve(
        [*SLIPS["an orc tries once"][1:], ("STAY = 5", "STAY = len(open('intro.txt').read())")],
        folder,
    )
    results = run_autograder(submission.parent)
    assert [test["name"] for test in results["tests"]] == [f"Part {n}: {line}" for n, line in LINES]
    assert (results["score"], {test["visibility"] for test in results["tests"]}) == (56, {"hidden"})
    [failed] = [test for test in results["tests"] if test["status"] == "failed"]
    assert failed["name"] == "Part 8: They try again if a square is taken"
    assert re.fullmatch(r"Test 32: With g at .{200,} but found \d+ moves\.", failed["output"])

    status, output = grade(submission)
    assert (status, re.findall(r"(?m)^\[ \] (.*)", output)) == (1, [failed["name"]])
    assert failed["output"] in " ".join(output.split())
    assert output.endswith("Ticked: 28 of 29\n")


def test_a_right_answer_in_a_zip_gets_every_tick():
    write(Path(), {"ana.zip": zipped(inside("hw/", ANSWER) | {"hw/old/world.py": "("})})
    status, output = grade("ana.zip")
    assert (status, output.count("[x] Part")) == (0, len(LINES))


def test_a_missing_file_is_named_and_the_others_still_count():
    output = grade(write(Path("ana"), {"pieces.py": ANSWER["pieces.py"]}))[1]
    assert "There is no world.py" in output and "Part 2: write MEWorld.display" in output
    assert output.endswith("Ticked: 1 of 29\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("(", "SyntaxError ('(' was never closed (world.py, line 1))"),
        ("import nothing", "(No module named 'nothing') at line 1 of world.py"),
        ("input()", "input() at line 1 of world.py"),
    ],
)
def test_code_that_cannot_be_imported_gets_no_tick_and_the_cause(line, words):
    output = grade(write(Path("ana"), ANSWER | {"world.py": line}))[1]
    assert words in " ".join(output.split()) and output.endswith("Ticked: 0 of 29\n")


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({"world.py": "import os; os.kill(os.getpid(), 9)"}, [], "the tests did not finish"),
        ({"a/world.py": "", "b/world.py": ""}, [], "cannot tell whether a or b"),
        ({"work.rar": ""}, [], "only zips can be opened"),
        ({"world.py": ""}, ["--waive", "move"], "for the Troll Game alone"),
    ],
)
def test_when_it_cannot_tell_there_are_no_ticks(files, options, words, capsys):
    assert grade(write(Path("ana"), files), *options) == (2, "")
    assert words in capsys.readouterr().err
