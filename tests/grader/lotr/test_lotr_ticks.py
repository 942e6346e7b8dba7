"""`grade --game lotr` and its autograder: the first table of the marking sheet."""

import json
import re
import venv
from pathlib import Path

import pytest
from helpers import (
    grade_class,
    inside,
    lost_rules,
    run_autograder,
    run_grader,
    unpack_autograder,
    write,
    zipped,
)
from skips import as_root, like_gradescope, posix_only
from students.lotr.slips import ANSWER, FAIR, QUICK, SHEET, SLIPS, TOGETHER, WRONG_RANGES, solve
from students.lotr.unseen_slips import ANSWER_2
from students.troll.mistakes import in_python

from middleearth.grader._ticks import Failure, grade_of

pytestmark = pytest.mark.usefixtures("in_tmp")

LINES = re.findall(r"(?m)^\| \[ \] \| \d \| `(.+)` \| (.+) \| .+ \|$", SHEET)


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
    assert [test["name"] for test in results["tests"]] == [": ".join(line) for line in LINES]
    assert (results["score"], {test["visibility"] for test in results["tests"]}) == (56, {"hidden"})
    [failed] = [test for test in results["tests"] if test["status"] == "failed"]
    assert failed["name"] == "orc-retry: They try again if a square is taken"
    sentence = " ".join(failed["output"].split())
    assert re.fullmatch(r"Test 32: With g at .{200,} but found \d+ moves\.", sentence)
    assert "python3-tk" in (submission.parent / "source/setup.sh").read_text()

    status, output = grade(submission, "--points", 29)
    assert status == 1
    assert lost_rules(output) == {"orc-retry"}
    assert "first." not in output
    assert sentence in " ".join(output.split())
    assert output.endswith("Score: 28 of 29\n")


def test_a_right_answer_in_a_zip_gets_every_tick():
    write(Path(), {"ana.zip": zipped(inside("hw/", ANSWER_2) | {"hw/old/world.py": "("})})
    status, output = grade("ana.zip")
    assert (status, ticks_in(output), len(LINES)) == (0, 29, 29)


@pytest.mark.parametrize(
    "names",
    [  # A whole run takes some seconds, so slips that edit other lines share one.
        ("Boromir rolls 4 to 14", "the hobbits roll 0 to 5"),
        ("Boromir rolls 0 to 3", "the orcs roll too little and too much"),
        ("the world adds 1 to each roll",),
    ],
)
def test_a_wrong_range_costs_just_the_rules_that_name_it(names):
    solve([edit for name in names for edit in WRONG_RANGES[name][1:]])
    rules = {rule for name in names for rule in WRONG_RANGES[name][0].split()}
    assert lost_rules(grade(".")[1]) == rules


def test_of_several_broken_rules_the_report_says_which_to_fix_first():
    solve(SLIPS["a move leaves a copy behind"][1:])
    assert "One bug can break several rules, so fix move first." in grade(".")[1]


@pytest.mark.parametrize("names", TOGETHER, ids=" + ".join)
def test_a_slip_costs_its_own_rule(names):
    solve([edit for name in names for edit in FAIR[name][1:]])
    report, rules = grade(".")[1], {rule for name in names for rule in FAIR[name][0].split()}
    assert lost_rules(report) == rules, report
    assert "Score: " in report, report


def test_an_error_is_told_once_with_the_rules_that_it_breaks_and_fixing_its_line_helps():
    rules, *edits = FAIR["the orcs' attacks are not written yet"]
    first, *others = rules.split()
    solve(edits)
    report = " ".join(grade(".", "--results", "results.json")[1].split())
    assert report.count("NotImplementedError") == report.count("Test ") == 1
    assert f"The same error breaks {', '.join(others)}." in report
    line = int(
        re.search(r"One error breaks 8 rules, so fix line (\d+) of world.py first", report)[1]
    )
    lines = Path("world.py").read_text().split("\n")
    assert "\n".join(lines[: line - 1] + lines[line:]) == ANSWER["world.py"]
    output = json.loads(Path("results.json").read_text())["tests"][-1]["output"]
    assert f"line {line} of world.py, which is told under {first}" in " ".join(output.split())


def test_a_missing_file_is_named_and_the_others_still_count():
    output = report_on(QUICK)
    assert "There is no world.py or" in output and "Part 2: write MEWorld.display" in output
    assert output.endswith("Score: 3.45 of 100")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("(", "SyntaxError ('(' was never closed (world.py, line 1))"),
        ("from mode import nothing", "mode.py)) at line 1 of world.py"),
        ("print(input())", "input() at line 1 of world.py"),
        ("# coding: hex", "'hex' is not a text encoding"),
    ],
)
def test_code_that_cannot_be_imported_gets_no_tick_and_the_cause(line, words):
    output = grade(write(Path("ana"), ANSWER | {"world.py": line}))[1]
    assert (" ".join(output.split()).count(words), output[-16:]) == (1, "Score: 0 of 100\n")


@pytest.mark.parametrize(
    ("files", "options", "words"),
    [
        ({"world.py": "import os; os.kill(os.getpid(), 9)"}, [], "the tests did not finish"),
        ({"a/world.py": "", "b/world.py": "#"}, [], "cannot tell whether a or b"),
        ({"world (1).py": "def a(): 1", "world 2.py": "def a(): 2"}, [], "2.py is world.py"),
        ({"work.rar": ""}, [], "only zips can be opened"),
        ({"world.py": ""}, ["--strict"], "is for the Troll Game"),
        ({"world.py": ""}, ["--waive", "chase"], "'chase' is not one of the rules: classes,"),
        ({"world.py": "import pygame"}, [], "No module named 'pygame'"),
        ({"world.py": "try: import pygame\nexcept ImportError: exit()"}, [], "named 'pygame'"),
        ({"world.py": "import sys; sys.path.clear(); import tkinter"}, [], "named 'tkinter'"),
        ({"world.py": "class MEWorld:\n def __init__(*_): import rich"}, [], "named 'rich'"),
        (QUICK | {"rest.rar": ""}, [], "rest.rar is an archive"),
        (QUICK | {"rest.zip": "damaged"}, [], "rest.zip is damaged"),
        (ANSWER | {"world.py": "(", "final.rar": ""}, [], "final.rar is an archive"),
        (
            ANSWER | {"world.py": "open('map.png')", "map.png": "." * 2**21},
            [],
            "map.png is too large",
        ),
        (inside("a/", QUICK) | {"b/pieces.py": f"{QUICK['pieces.py']}#"}, [], "whether a or b"),
        (in_python() | QUICK, [], "a Troll Game, which needs --game troll"),
    ],
)
def test_when_it_cannot_tell_there_are_no_ticks(files, options, words, capsys):
    assert grade(write(Path("ana"), files), *options) == (2, "")
    assert words in capsys.readouterr().err


def report_on(files):
    return " ".join(grade(write(Path("ana"), files))[1].split())


def ticks_in(report):
    return len(re.findall(r"\bok +\S+ +3.45/", report))


@pytest.mark.parametrize(
    "files",
    [
        inside("mywork/", QUICK),
        {"work.zip": zipped(QUICK)},
        inside("a/", QUICK) | {"b.zip": zipped(QUICK)},
    ],
)
def test_outlines_at_the_top_do_not_win_over_the_work(files):
    run_grader("starter", "ana", "--game", "lotr")
    for name in ANSWER:  # As an editor on Windows saves them, with the student's name.
        path = Path("ana", name)
        path.write_bytes(b"# Ana\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    report = report_on(files)
    assert ticks_in(report) == 1
    assert "graded, and not" not in report


@pytest.mark.parametrize(
    "leftover",
    [
        '# raise NotImplementedError("Part 3: write it")',
        '"""Was: raise NotImplementedError("Part 3")"""',
        'def done():\n    return\n    raise NotImplementedError("Part 3")',
    ],
)
def test_what_is_left_of_an_outline_does_not_make_an_older_copy_win(leftover):
    newer = {"pieces.py": f"{QUICK['pieces.py']}\n{leftover}"}
    older = {"pieces.py": QUICK["pieces.py"].replace("(4, 13)", "(4, 9)")}
    report = report_on(newer | inside("old/", older))
    assert ticks_in(report) == 1
    assert "and not old/pieces.py" in report


def test_of_two_folders_with_as_much_written_the_one_with_more_files_counts():
    older = {"pieces.py": QUICK["pieces.py"].replace("(4, 13)", "(4, 9)")}
    report = report_on(older | inside("hw/", QUICK | {"world.py": "class MEWorld: pass"}))
    assert ticks_in(report) == 1
    assert "hw/pieces.py was graded, and not pieces.py." in report


@pytest.mark.parametrize("test", ["(1, 6)", "(4, 13)", "(3, 9)"])
def test_a_rule_needs_all_of_its_tests(test):
    report = report_on({"pieces.py": QUICK["pieces.py"].replace(test, "(1, 2)")})
    assert report.endswith("Score: 0 of 100")


@pytest.mark.parametrize(("work", "ticks"), [(QUICK, 1), ({"pieces.py": "("}, 0)])
@pytest.mark.parametrize(
    "others",
    [{"report.pdf": "." * 2**21}, {f"art/{number}.png": "." * 2**20 for number in range(11)}],
    ids=["a report", "pictures"],
)
def test_a_file_that_cannot_hold_code_leaves_the_score_as_it_is(work, ticks, others):
    report = report_on(work | others)
    assert "is too large" in report
    assert ticks_in(report) == ticks
    assert "Score: " in report


@posix_only
@pytest.mark.parametrize("folder", ["ana/env", "ana"])
def test_a_virtual_environment_is_passed_over(folder):
    venv.create(folder, symlinks=True)
    report = report_on(QUICK)
    assert ticks_in(report) == 1
    assert "link" not in report


@pytest.mark.parametrize("files", [QUICK, {"pieces.py": "("}])
def test_the_report_says_that_it_is_only_the_first_table(files):
    assert report_on(files).startswith("This score is only the first table of the marking sheet.")


def test_a_given_file_is_named_only_if_it_was_edited():
    run_grader("starter", "ana", "--game", "lotr")
    saved_again = {"humanoid.py": Path("ana/humanoid.py").read_text().replace("\n", "\r\n")}
    tests = dict.fromkeys(
        ["test_lotr.py", "_stubs.py", "_maps.py", "_runner/stubs.py", "_runner/old.py"], "("
    )
    report = report_on(QUICK | saved_again | tests | {"mode.py": "(", "MARKING.md": "[x]"})
    assert "Note: Replaced by the given file, from which it differs: mode.py. " in report
    assert (ticks_in(report), report.count("Note:")) == (1, 1)


@pytest.mark.parametrize("name", ["Pieces.py", "pieces (1).py", "pieces.py.txt"])
@pytest.mark.parametrize("has_outlines", [False, True])
def test_a_renamed_file_is_graded_with_a_note(name, has_outlines):
    if has_outlines and name == "Pieces.py" and Path(__file__.upper()).exists():
        pytest.skip("this file system ignores letter case")
    if has_outlines:
        run_grader("starter", "ana", "--game", "lotr")
    report = report_on({name: QUICK["pieces.py"]})
    assert f"Note: {name} was graded as pieces.py" in report
    assert ticks_in(report) == 1
    assert "must be named" not in report


def test_a_renamed_file_can_still_be_imported_by_its_own_name():
    report = report_on({"pieces2.py": QUICK["pieces.py"], "lotr.py": "import pieces2"})
    assert ticks_in(report) == 1


def test_a_renamed_file_counts_when_the_folder_is_chosen():
    older = {"old/pieces.py": QUICK["pieces.py"].replace("(4, 13)", "(4, 9)")}
    newer = {"pieces (1).py": QUICK["pieces.py"], "lotr (1).py": ANSWER["lotr.py"]}
    assert ticks_in(report_on(older | newer)) == 1


@pytest.mark.parametrize("folders", [("backup/", "fellowship/"), ("", "hw/fellowship/")])
def test_right_names_beat_renamed_ones(folders):
    older = {f"{folders[0]}pieces_1.py": QUICK["pieces.py"].replace("(4, 13)", "(4, 9)")}
    report = report_on(older | inside(folders[1], QUICK))
    assert ticks_in(report) == 1
    assert f"{folders[1]}pieces.py was graded, and not {folders[0]}pieces_1.py." in report


def test_one_renamed_file_does_not_let_an_older_folder_win():
    older = {"pieces.py": QUICK["pieces.py"].replace("(4, 13)", "(4, 9)"), "lotr.py": "def a(): 1"}
    assert ticks_in(report_on(inside("old/", older) | QUICK | {"lotr (1).py": "def b(): 1"})) == 1


def test_a_written_file_that_is_left_out_is_named_also_in_the_summary():
    names = [
        "my_pieces_FIXED.py",
        "new/pieces.py",
        "pieces (1).py",
        "pieces.py.bak",
        "pieces.py.txt",
    ]
    write(Path("all/ana"), QUICK | dict.fromkeys(names, QUICK["pieces.py"] + "# Repaired."))
    copies = dict.fromkeys(names, QUICK["pieces.py"])
    write(Path("all/bo"), QUICK | copies | {"test_pieces.py": "def test(): 1"})
    output = grade_class("all", "--game", "lotr")[1]
    report = " ".join(Path("marks/feedback/ana_report.txt").read_text().split())
    assert f"pieces.py was graded, and not {', '.join(names)}." in report
    assert re.findall(r"(?m)^(\w+): .*was graded, and not", output) == ["ana"]


def test_a_file_that_the_game_imports_is_not_left_out():
    files = {"pieces.py": "from all_pieces import *", "all_pieces.py": "from my_pieces import *"}
    assert "graded, and not" not in report_on(files | {"my_pieces.py": QUICK["pieces.py"]})


def test_two_errors_with_no_line_of_the_students_are_told_apart():
    solve([("def display(self):", "def display(self, turn):"), ("class Lotr:", "class LOTR:")])
    report = " ".join(grade(".")[1].split())
    assert "missing 1 required positional argument: 'turn'" in report
    assert "has no attribute 'Lotr'" in report
    assert "given code" not in report


def test_two_errors_on_one_line_are_told_apart():
    results = {
        rule: {"01": Failure(what, what, "line 1 of world.py")}
        for rule, what in (("a", "KeyError (1)"), ("b", "TypeError ()"), ("c", "KeyError (1)"))
    }
    faults = [verdict.faults[0] for verdict in grade_of(results, []).verdicts]
    assert [fault.told_under for fault in faults] == ["", "", "a"]


@pytest.mark.parametrize("right", [QUICK["pieces.py"], "from mine import *"], ids=["own", "shim"])
def test_a_copy_replaces_no_file_that_is_written(right):
    copies = {"pieces (1).py": "def old(", "pieces2.py": "def old("}
    report = report_on({"pieces.py": right, "mine.py": QUICK["pieces.py"]} | copies)
    assert ticks_in(report) == 1
    assert "graded as" not in report


@pytest.mark.parametrize("name", ["world.py.bak", "world.txt"])
@pytest.mark.parametrize("outline", [{}, {"world.py": 'raise NotImplementedError("Part 2")'}])
def test_a_file_that_may_be_something_else_is_only_named(name, outline):
    report = report_on(QUICK | outline | {name: ANSWER["world.py"]})
    assert f"There is a {name}, but it must be named exactly world.py." in report


@pytest.mark.parametrize("name", ["random", "string"])
def test_a_file_that_hides_a_standard_module_gets_its_file_and_line(name):
    report = report_on({"pieces.py": f"import {name}", f"{name}.py": "\n1 / 0"})
    assert f"{name}.py hides Python's own module" in report
    assert f"(division by zero) at line 2 of {name}.py" in report


@pytest.mark.parametrize("name", ["x" * 300 + ".py", "data", "pieces.py/inner.py"])
def test_a_file_that_cannot_be_written_is_left_out_with_a_note(name):
    report = report_on({"work.zip": zipped(QUICK | {name: ""})})
    assert f"{name[:80]} cannot be written on this system" in report.replace("x x", "xx")
    assert ticks_in(report) == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("assert False", "Test 01: An `assert` failed at line 19 of pieces.py."),
        ("raise __import__('unittest').SkipTest", "Test 01: It did not run."),
    ],
)
def test_only_a_test_that_passed_earns_its_tick(line, words):
    heading = "def attack(self):"
    pieces = QUICK["pieces.py"].replace(heading, f"{heading}\n        {line}", 1)
    report = report_on({"pieces.py": pieces})
    assert ticks_in(report) == 0
    assert words in report


@like_gradescope
@as_root
def test_on_gradescope_the_tests_run_as_nobody(tmp_path):
    options = ("--game=lotr", "--weight=classes=2", "--waive=hide", "--points=30")
    assert run_grader("zip", *options)[0] == 0
    submission = unpack_autograder("autograder.zip", tmp_path / "autograder")
    write(submission, {"pieces.py": f"{QUICK['pieces.py']}\nimport os; assert os.getuid() != 0"})
    assert run_autograder(submission.parent)["score"] == 3


def test_one_of_the_files_stands_for_its_folder():
    write(Path("ana"), QUICK | {"lotr.py": "open('texts/intro.txt')", "texts/intro.txt": ""})
    assert ticks_in(grade("ana/lotr.py")[1]) == 1


def test_a_fellowship_is_not_graded_as_a_troll_game(capsys):
    assert run_grader("grade", write(Path("ana"), ANSWER)) == (2, "")
    assert "a Fellowship, which needs --game lotr" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("encoding", "end"), [("cp1252", ""), ("utf-16", ""), ("utf-8-sig", ""), ("utf-8", "\x1a")]
)
def test_a_file_counts_however_it_was_saved(encoding, end):
    run_grader("starter", "ana", "--game", "lotr")
    text = f"{QUICK['pieces.py']}\nassert ord('\xe9') == 233\n{end}"
    assert ticks_in(report_on({"mywork/pieces.py": text.encode(encoding)})) == 1


@pytest.mark.parametrize(
    "words", ["No module named 'x'", "The window was big, so a person must run the game", "map.png"]
)
@pytest.mark.parametrize(("game", "file"), [("lotr", "pieces.py"), ("troll", "troll_game.py")])
def test_the_words_of_a_students_own_error_decide_nothing(game, file, words):
    write(Path("ana"), {file: f"raise ValueError({words!r})", "map.png": "." * 2**21})
    assert run_grader("grade", "ana", "--game", game)[1].endswith("Score: 0 of 100\n")
