"""`class --game lotr`: the gradebook, the upload, and what a person marks."""

import re
import sys
from pathlib import Path

import pytest
from helpers import bare_python, grade_class, gradebook, inside, run_grader, write, zipped
from students.downloads import FORMS
from students.lotr.slips import ANSWER, EXTRA_QUESTIONS, LAUNCHES, QUICK, SHEET, solve
from students.troll.mistakes import PIECES_ONLY, in_python

pytestmark = pytest.mark.usefixtures("in_tmp")

CANVAS = (
    "Student,ID,Section,Ring (8)\nPoints Possible,,,58\nAna,31,A,\nBo,32,A,\nCy,33,A,\nDi,34,A,\n"
)
FILL = ("--fill", "export.csv", "--column", "Ring")


def test_a_canvas_download_gives_marks_reports_and_games_to_read():
    needs_a_package = ANSWER | {"world.py": "import pygame"}
    files = inside("ana_31_999_", ANSWER) | {"bo_32_998_hw.zip": zipped(inside("hw/", QUICK))}
    files |= inside("cy_33_997_", needs_a_package) | inside("di_34_996_", PIECES_ONLY)
    write(Path(), {"all.zip": zipped(files), "export.csv": CANVAS})
    rows, output = grade_class("all.zip", "--game", "lotr", *FILL, "--waive", "hide")
    assert [row["score"] for row in rows] == ["58", "4", "", ""]
    assert list(rows[0])[3:-2] == re.findall(r"(?m)^\| \[ \] \| \d \| `(.+)` \|", SHEET)
    assert Path("marks/upload.csv").read_text().endswith("Ana,31,A,58\nBo,32,A,4\n")
    assert "di: Not graded: this looks like a Troll Game, which needs --game troll" in output
    assert Path("marks/feedback/ana_31_report.txt").read_text().endswith("Score: 58 of 58\n")
    assert Path("marks/to-mark/cy_33_program/world.py").read_text() == "import pygame"

    games = Path("marks/to-mark/ana_31_games.txt").read_text().split("===== Game ")[1:]
    for game, (options, keys, table) in zip(games, LAUNCHES, strict=True):
        typed = re.findall(r"(?m)^> (.*)", game)
        assert f"python lotr.py{options}" in game and typed and typed == keys.split()[: len(typed)]
        assert all(example in game for example in re.findall(r"`(.+)` \|", table))
        looks = re.findall(r"(?m)^\| \[ \] \| (.+?) \|", table)
        assert game.split("\n\n")[0].split("\n===== Look for: ")[1:] == looks
    assert "with another --seed" in Path("marks/to-mark/ana_31_games.txt").read_text()[:200]
    status, output = bare_python("marks/to-mark/ana_31_program/lotr.py", typed="-1\n")
    assert status == 0
    assert output.endswith("thanks for playing.\n")


def test_the_summary_names_whoever_lost_points_and_has_a_note():
    outlines = dict.fromkeys(ANSWER, "") | {"world.py": "class MEWorld: pass", "lotr.py": ""}
    plain = outlines | QUICK
    works = {
        "ana": outlines | {"pieces (1).py": QUICK["pieces.py"]},
        "bo": plain | {"mode.py": "MINE = 1"},
        "cy": plain | {"old/pieces.py": "def old(): 1"},
        "di": plain | {"pieces.py": "(", "mode.py": ""},
        "ed": ANSWER | {"world.py": ANSWER["world.py"].replace("TRIES = 20", "TRIES = 1")},
    }
    for name, files in works.items():
        write(Path("all", name), files)
    output = grade_class("all", "--game", "lotr", "--points", 58, "--weight", "classes=30")[1]
    named = dict(re.findall(r"(?m)^([a-z]+): (.*)", output))
    assert list(named) == ["ana", "bo", "cy", "di"]
    assert named["ana"].endswith(
        " pieces (1).py was graded as pieces.py, which was still the outline."
    )
    assert "differs: mode.py" in named["bo"]
    assert "differs: mode.py" in named["di"]
    assert "and not old/pieces.py" in named["cy"]


def test_the_summary_names_whoever_has_less_than_half_with_the_first_failure():
    Path("all/ana").mkdir(parents=True)
    solve([EXTRA_QUESTIONS["a name"][1:]], Path("all/ana"))
    write(Path("all/bo"), QUICK)
    named = dict(re.findall(r"(?m)^([a-z]+): (.*)", grade_class("all", "--game", "lotr")[1]))
    assert re.match(
        r"Scored [\d.]+ The first failure is in quit: .*input\(\) at line 22", named["ana"]
    )
    assert re.match(r"Scored 3.45. The first failure is in display: .*Part 2: write", named["bo"])


def test_a_troll_game_is_not_named_for_its_subfolder_or_with_full_marks():
    write(Path("all"), inside("ana/hw/", in_python(("row -= 1", "row -= 2"))) | {"bo/a.txt": ""})
    write(Path("all"), {"cy/troll_game (1).py": in_python()["troll_game.py"]})
    rows, output = grade_class("all")
    assert "graded anyway" in rows[0]["note"]
    assert rows[0]["score"] != "100"
    assert "ana:" not in output
    assert "cy:" not in output
    assert "graded as" in rows[2]["note"]


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_download(form):
    files = {}
    for number, name in enumerate(["Ana", "Bo"], 1):
        for file, text in {
            "pieces.py": "from mine import *",
            "mine.py": QUICK["pieces.py"],
        }.items():
            files[f"Lab/{form.format(name=name, word=name, id=number, file=file)}"] = text
    write(Path(), {"all.zip": zipped(files)})
    rows, _ = grade_class("all.zip", "--game", "lotr", "--points", 29)
    assert [row["score"] for row in rows] == ["1", "1"]


UNRULY = {
    "while True: pass": "Cut short: there is a loop that never ends at line 2 of lotr.py",
    "while True: print('x' * 999)": "Cut short: there is a loop that never ends at line 2",
    "print('\\x1b[31mred\\x07'); 1 / 0": "red\\x07\n[Cut short: the game crashed with ZeroDivision",
    "print('x' * 10**6)": "Cut short: the game printed over 250,000 bytes",
    "while True: input('Go on? ')": "Cut short: there is a loop that never ends at line 2",
    "input('Enter')\n print(input('? ') * 3)": "Enter\n? 0\n000\n",
    "while input('? '): pass": "? -1\n? \n[The keys ran out here, at line 2 of lotr.py",
    "import os; os.kill(os.getpid(), 9)": "Cut short: the program was killed",
    "exit('Not finished')": "Not finished",
}


def test_a_game_that_goes_wrong_is_cut_short_and_changes_no_score():
    for number, line in enumerate(UNRULY):
        write(Path(f"all/{number}"), QUICK | {"lotr.py": f"if __name__ == '__main__':\n {line}"})
    rows, _ = grade_class("all", "--game", "lotr", "--points", 29)
    assert [row["score"] for row in rows] == ["1"] * len(UNRULY)
    for number, words in enumerate(UNRULY.values()):
        games = Path(f"marks/to-mark/{number}_games.txt").read_text()
        assert words in games, words
        assert len(games) < 1_300_000, words


def test_nothing_is_written_outside_a_students_own_folder(tmp_path):
    climbers = {"../up.txt": "", "../../../up.txt": "", f"{tmp_path}/up.txt": "", "..\\up.txt": ""}
    write(Path("all"), {f"{name}/a.zip": zipped(QUICK | climbers) for name in ("ana", "!", "?")})
    grade_class("all", "--game", "lotr")
    places = {path.parts[:3] for path in Path().rglob("*up.txt")}
    assert places == {("marks", "to-mark", f"{stem}_program") for stem in ("ana", "", "-2")}


def test_a_second_run_keeps_a_markers_notes_and_takes_them_for_no_student():
    write(Path("all"), inside("ana/", QUICK) | inside("bo/", QUICK))
    for _ in range(2):
        assert run_grader("class", "all", "--out", "all/marks", "--game", "lotr")[0] == 0
        write(Path("all/marks/to-mark"), {"ana_program/MARKING.md": "[x]"})
    assert [row["student"] for row in gradebook(Path("all/marks"))] == ["ana", "bo"]
    assert Path("all/marks/earlier-1/to-mark/ana_program/MARKING.md").read_text() == "[x]"


@pytest.mark.parametrize(
    ("game", "work", "words"),
    [
        ("troll", ANSWER, "needs --game lotr"),
        ("lotr", PIECES_ONLY, "needs --game troll"),
        ("troll", {"main.c": ""}, "There is no TrollGame.java"),
        ("lotr", {"main.c": ""}, "There is no pieces.py"),
    ],
)
def test_the_wrong_command_marks_nobody(game, work, words, capsys):
    write(Path("all"), inside("ana_31_999_", work) | {"bo_32_998_essay.pdf": ""})
    write(Path(), {"export.csv": CANVAS, "marks/grades.csv": "mine"})
    status, output = run_grader("class", "all", "--out", "marks", "--game", game, *FILL)
    assert status == 2
    assert words in output
    assert list(Path().rglob("upload*")) == []
    assert "nobody could be graded" in capsys.readouterr().err
    assert Path("marks/grades.csv").read_text() == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")
def test_a_game_that_takes_all_memory_is_stopped_and_loses_only_that_rule():
    # With no limit it would stop at 1 GB, which it never touches, and break no rule.
    loop = "while Mode.debug and Mode.cheat and len(HELD) < 1000: HELD.append(bytes(10**6))"
    start = "STAY = 5\nHELD = [bytes(2 * 10**6)]"
    Path("all/ana").mkdir(parents=True)
    edits = [("STAY = 5", start), ("not Mode.cheat\n", f"not Mode.cheat\n                {loop}\n")]
    solve(edits, Path("all/ana"))
    rows, _ = grade_class("all", "--game", "lotr", "--points", 29)
    assert (rows[0]["score"], rows[0]["cheat-menu"]) == ("28", "0")
    for file in ("feedback/ana_report.txt", "to-mark/ana_games.txt"):
        assert "took too much memory" in " ".join(Path("marks", file).read_text().split())
