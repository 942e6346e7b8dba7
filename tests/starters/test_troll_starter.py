"""The Python assignment, untouched and solved."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from helpers import ROOT, STRAYS, bare_python, checker, run_grader, write
from students.troll.mistakes import in_python

from middleearth import troll

pytestmark = pytest.mark.usefixtures("in_tmp")


@pytest.fixture(autouse=True)
def _handed_out(in_tmp):
    assert re.fullmatch(
        r"wrote \d+ files to \.; read troll_game.py first\n", run_grader("starter", ".")[1]
    )


def test_untouched_it_says_what_to_do_next():
    status, output = bare_python("test_troll_game.py")
    assert (status, output.count("FAIL:")) == (1, 1)
    assert "Add the class Player to troll_game.py" in output
    assert "FAILED (failures=1, errors=12)" in bare_python("-m", "unittest")[1]
    assert bare_python("troll_game_main.py") == (
        1,
        "troll_game.py is not finished. Step 1: write __init__.\n",
    )


def test_untouched_it_earns_nothing():
    report = run_grader("grade", ".")[1]
    assert report.endswith("Score: 0 of 100\n")
    assert "There is no class Player yet" in report


@pytest.mark.parametrize("ties", [">", ">="], ids=["column", "row"])
def test_solved_it_passes_its_tests_and_prints_the_ports_transcripts(ties):
    write(Path(), in_python(("troll_row) > abs", f"troll_row) {ties} abs")))
    assert bare_python("test_troll_game.py")[0] == 0
    assert run_grader("grade", ".")[0] == 0
    cases = [ROOT / "sample_runs/grading"]
    if ties == ">":
        cases += (ROOT / "sample_runs/troll").glob("handout-*.in")
    assert checker("check", *cases, "--command", "python troll_game_main.py {args}")[0] == 0


@pytest.mark.parametrize("name", ["GamePiece", "EmptyPiece", "TrollGame"])
def test_the_skeletons_signatures_and_constants_are_the_ports(name):
    def members(source):
        [body] = [node.body for node in ast.parse(source).body if getattr(node, "name", "") == name]
        for node in body:
            if isinstance(node, ast.FunctionDef):
                node.args.kwonlyargs = node.args.kw_defaults = []  # The port's own options.
                yield f"{node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}"
            elif isinstance(node, ast.Assign):
                yield ast.unparse(node)

    skeleton = set(members(Path("troll_game.py").read_text()))
    assert skeleton <= set(members(inspect.getsource(getattr(troll, name))))
    assert len(skeleton) == {"GamePiece": 6, "EmptyPiece": 2, "TrollGame": 22}[name]


def test_nothing_is_overwritten(capsys):
    Path("test_troll_game.py").unlink()
    Path("troll_game.py").write_text("my work")
    assert run_grader("starter", ".") == (2, "")
    assert re.search(r"\w+.py exists, so nothing was written", capsys.readouterr().err)
    assert Path("troll_game.py").read_text() == "my work"
    assert not Path("test_troll_game.py").exists()


LONGER = "abs(player_row - troll_row) > abs(player_col - troll_col)"
DOWN = "troll_row + (1 if player_row > troll_row else -1), troll_col"


@pytest.mark.parametrize(
    "edit",
    [
        (DOWN, f"[{DOWN}]"),
        ("class Player(GamePiece):", "class Player(GamePiece):\n    def __init__(self, n):\n"
         "        super().__init__(n)\n"),
        (LONGER, LONGER.replace(") >", ") + (troll_row + player_col) % 2 >")),
        (LONGER, LONGER.replace(") >", ") + (troll_row < troll_col) >")),
        (LONGER, LONGER.replace(") >", ") + self._rand.next_int(2) >")),
    ],
)  # fmt: skip
def test_what_scores_100_passes_the_starters_tests(edit):
    write(Path(), in_python(edit, ("if step == (row, col)", "if tuple(step) == (row, col)")))
    assert run_grader("grade", ".")[0] == 0
    assert bare_python("test_troll_game.py")[0] == 0


@pytest.mark.parametrize(
    "edit",
    [
        ("return self._player_wins", "return self.player_wins"),
        ("return self._player_wins", "return True"),
        ("return self._player_loses", "return self.player_loses"),
        ("return self._player_loses", "return True"),
        ("return self._player_wins", "return self._player_loses"),
        (" and col > 0", ""),
        ("row -= 1", "row += 1"),
        ("self._player_wins = True", "pass"),
        ("_player_loses = False", "_player_loses = getattr(self, '_player_loses', False)"),
    ],
)
def test_the_starters_tests_catch_a_likely_slip(edit):
    write(Path(), in_python(edit))
    status, output = bare_python("test_troll_game.py")
    assert status == 1
    assert re.search(r"AssertionError: .* : Steps? \d", output, re.DOTALL)


def test_the_game_can_be_played_before_the_getters_are_written():
    unwritten = "raise NotImplementedError('Step 7')"
    write(Path(), in_python(*((f"return self._player_{f}", unwritten) for f in ("wins", "loses"))))
    status, output = bare_python("troll_game_main.py", "--seed", "9", typed="d\nr\n")
    assert status == 0
    assert "continue..." in output
    assert "Player loses!" in output


TROLLS_SQUARE = "self._cur_troll_row, self._cur_troll_col = step"
PLAYERS_SQUARE = "self._cur_player_row, self._cur_player_col = row, col"


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("Player(self.INIT_PLAYER_POINTS)", "Player()", "Step 2: make the Player with"),
        (TROLLS_SQUARE, "pass", "update _cur_troll_row"),
        (TROLLS_SQUARE, "self._cur_troll_row = step[0]", "update _cur_troll_row"),
        (TROLLS_SQUARE, "self._cur_troll_col = step[1]", "update _cur_troll_row"),
        (PLAYERS_SQUARE, "self._cur_player_row = row", "update _cur_player_row"),
        (PLAYERS_SQUARE, "self._cur_player_col = col", "update _cur_player_row"),
    ],
)
def test_a_slip_is_reported_under_the_step_that_made_it(old, new, advice):
    write(Path(), in_python((old, new)))
    output = bare_python("test_troll_game.py")[1]
    assert re.search(f"(?s)AssertionError: .*{advice}", output)


@pytest.mark.parametrize("runner", ["test_troll_game.py", "-m unittest"])
@pytest.mark.parametrize("stray", STRAYS)
def test_a_stray_line_at_import_gets_a_sentence(stray, runner):
    write(Path(), {"troll_game.py": f"{in_python()['troll_game.py']}\n{stray}\n"})
    status, output = bare_python(*runner.split(), typed="a key\n")
    assert status == 1
    assert re.search(STRAYS[stray].format("troll_game"), output)


def test_it_has_the_runner_as_it_is_and_nothing_for_the_fellowship():
    assert [path.name for path in Path().glob("_*")] == ["_runner"]
    assert [path.name for path in Path("_runner").iterdir() if path.is_dir()] == ["troll"]
    for path in Path("_runner").rglob("*.py"):
        assert path.read_text() == (ROOT / "middleearth" / path).read_text()


def test_a_wall_that_erases_the_player_gets_no_hint_about_an_index():
    move = "self._swap_position(old_row, old_col, row, col)"
    erase = "if (row, col) == (old_row, old_col): self._overwrite_position_with_empty(row, col)"
    text = in_python()["troll_game.py"]
    indent = re.search(rf"( +){re.escape(move)}", text)[1]
    write(Path(), in_python((move, f"{move}\n{indent}{erase}")))
    output = bare_python("test_troll_game.py", "-k=test_09")[1]
    assert "no P is left on the board" in output
    assert "-1 is a legal index" not in output
    write(Path(), in_python((" and row > 0", "")))
    assert "-1 is a legal index" in bare_python("test_troll_game.py", "-k=test_09")[1]
