"""A game that keeps the rules keeps its marks, at home and in the grader."""

import importlib.util
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import bare_python, run_grader, write
from students.lotr.slips import QUICK
from students.python.habits import GRAPHICS, HABITS, fellowship, troll_game, with_habits
from students.troll.mistakes import PIECES_ONLY, in_python

pytestmark = pytest.mark.usefixtures("in_tmp")

TESTS = {"lotr": "test_lotr.py", "troll": "test_troll_game.py"}
needs_tk = pytest.mark.skipif(not importlib.util.find_spec("_tkinter"), reason="needs tkinter")


# These display, quit, move, attack, win, lose, and play on without Boromir.
A_FEW = [f"-k=test_{number:02}" for number in (6, 7, 8, 9, 17, 23, 42)]


def check_full_marks(game, files, in_the_grader=False):
    """The grader runs all of the Fellowship's tests, which takes long, so that is asked for."""
    if game == "troll" or in_the_grader:
        status, report = run_grader("grade", write(Path("work"), files), "--game", game)
        assert status == 0, report
    run_grader("starter", ".", "--game", game)
    write(Path(), files)
    status, output = bare_python(TESTS[game], *(A_FEW if game == "lotr" else []))
    assert status == 0, output[-2000:]
    assert "\nOK\n" in output, output[-2000:]


@pytest.mark.parametrize("group", HABITS)
@pytest.mark.parametrize("game", TESTS)
def test_no_habit_costs_a_mark(game, group):
    check_full_marks(game, with_habits(game, group), in_the_grader=group == "the system")


@needs_tk
@pytest.mark.parametrize("kind", GRAPHICS)
def test_graphics_need_no_screen_and_wait_for_nothing(kind, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    check_full_marks("lotr", fellowship(GRAPHICS[kind], "draw(self.grid)"))


@needs_tk
def test_a_troll_games_window_does_not_open_either(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    check_full_marks("troll", troll_game("import tkinter; root = tkinter.Tk()", "root.mainloop()"))


ROOT_WINDOW = "import tkinter, turtle; root = tkinter.Tk()"
# Right on a screen, and more than the stand-in can do.
TOO_MUCH = {
    "on the line": "width, height, outline = turtle.Turtle().shapesize()",
    "inside tkinter": "root.nametowidget(root.winfo_parent() or '.')",
    "a loop": "while root.winfo_exists(): root.update()",
}


@needs_tk
@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_failure_of_the_stand_in_gives_no_score_and_a_way_on(kind, capsys):
    files = fellowship(ROOT_WINDOW, TOO_MUCH[kind])
    line = files["world.py"].split(TOO_MUCH[kind])[0].count("\n") + 1
    words = (
        f"window was a stand-in, which may be what failed at line {line} of world.py, so a person"
    )
    assert run_grader("grade", write(Path("work"), files), "--game", "lotr") == (2, "")
    assert words in capsys.readouterr().err
    run_grader("starter", ".", "--game", "lotr")
    write(Path(), files)
    output = bare_python("test_lotr.py")[1]
    assert words in output
    assert "draw only while a flag of yours is True" in output

    files = fellowship(f"{ROOT_WINDOW}; DRAWS = False", f"if DRAWS:\n            {TOO_MUCH[kind]}")
    files["lotr.py"] = files["lotr.py"].replace(
        "    parser =", "    import world; world.DRAWS = True\n    parser ="
    )
    write(Path(), files)
    assert bare_python("-m", "unittest", "-k=test_0")[0] == 0


@needs_tk
@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_troll_game_gets_no_score_for_the_stand_ins_failure_either(kind, capsys):
    work = write(Path("work"), troll_game(ROOT_WINDOW, TOO_MUCH[kind]))
    assert run_grader("grade", work) == (2, "")
    assert "the window was a stand-in, which may be what failed at" in capsys.readouterr().err


@needs_tk
@pytest.mark.parametrize("top", [ROOT_WINDOW, "import tkinter"])
@pytest.mark.parametrize("game", TESTS)
def test_any_other_fault_is_the_students_with_a_note_if_the_game_drew(game, top):
    files = (fellowship if game == "lotr" else troll_game)(top, "1 / 0")
    status, report = run_grader("grade", write(Path("work"), files), "--game", game)
    assert status == 1
    assert ("Note: The game draws" in report) == (top == ROOT_WINDOW)


def test_a_students_own_turtle_file_is_no_stand_in():
    files = fellowship("import turtle", "turtle.draw()") | {"turtle.py": "def draw(): 1 / 0"}
    assert run_grader("grade", write(Path("work"), files), "--game", "lotr")[0] == 1


@pytest.mark.parametrize("game", TESTS)
def test_tkinter_is_found_where_the_markers_python_finds_it(game, tmp_path, monkeypatch):
    """As with Homebrew, whose sitecustomize adds a folder to the path."""
    write(tmp_path / "brew", {"_tkinter.py": "FROM_BREW = True", "more.py": ""})
    monkeypatch.syspath_prepend(tmp_path / "brew")
    monkeypatch.delitem(sys.modules, "_tkinter", raising=False)
    top = "import _tkinter, importlib.util as u; _tkinter.FROM_BREW; assert not u.find_spec('more')"
    [(file, text)] = (QUICK if game == "lotr" else PIECES_ONLY).items()
    report = run_grader("grade", write(Path("work"), {file: f"{top}\n{text}"}), "--game", game)[1]
    assert "\nok  " in f"\n{report}"
    assert run_grader("zip", "--game", game)[0] == 0
    assert b"python3-tk" in ZipFile("autograder.zip").read("setup.sh")


@needs_tk
def test_a_line_where_tkinter_only_frees_a_variable_does_not_draw():
    files = fellowship(ROOT_WINDOW, "text = tkinter.StringVar()\n        text = None; 1 / 0")
    assert run_grader("grade", write(Path("work"), files), "--game", "lotr")[0] == 1


@needs_tk
@pytest.mark.parametrize(("loop", "is_blank"), [("pass", False), ("refresh()", True)])
def test_an_endless_loop_gives_a_blank_only_if_it_draws(loop, is_blank):
    top = f"{ROOT_WINDOW}\ndef refresh(): root.update()"
    shown = f"refresh()\n        while True: {loop}"
    at_a_win = in_python(("self._player_wins = True", shown.replace("\n", "\n    ")))
    write(Path("troll"), {"troll_game.py": f"{top}\n{at_a_win['troll_game.py']}"})
    status = run_grader("grade", "troll")[0]
    run_grader("starter", ".", "--game", "lotr")
    write(Path(), fellowship(top, shown))
    output = bare_python("test_lotr.py", "-k=test_06")[1]
    assert (status == 2) == (is_blank)
    assert ("stand-in" in output) == (is_blank)
    assert "never ends" in output
