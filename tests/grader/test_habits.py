"""A game that keeps the rules keeps its marks, at home and in the grader."""

import importlib.util
from pathlib import Path

import pytest
from habits import GRAPHICS, HABITS, fellowship, troll_game, with_habits
from helpers import bare_python, run_grader
from mistakes import write

pytestmark = pytest.mark.usefixtures("in_tmp")

TESTS = {"lotr": "test_lotr.py", "troll": "test_troll_game.py"}
needs_tk = pytest.mark.skipif(not importlib.util.find_spec("_tkinter"), reason="needs tkinter")


def check_full_marks(game, files):
    status, report = run_grader("grade", write(Path("work"), files), "--game", game)
    assert status == 0, report
    run_grader("starter", ".", "--game", game)
    write(Path(), files)
    status, output = bare_python(TESTS[game])
    assert (status, "\nOK\n" in output) == (0, True), output[-2000:]


@pytest.mark.parametrize("group", HABITS)
@pytest.mark.parametrize("game", TESTS)
def test_no_habit_costs_a_mark(game, group):
    check_full_marks(game, with_habits(game, group))


@needs_tk
@pytest.mark.parametrize("kind", GRAPHICS)
def test_graphics_need_no_screen_and_wait_for_nothing(kind, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    check_full_marks("lotr", fellowship(GRAPHICS[kind], "draw(self.grid)"))


@needs_tk
def test_a_troll_games_window_does_not_open_either(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    check_full_marks("troll", troll_game("import tkinter; root = tkinter.Tk()", "root.mainloop()"))
