"""A student who follows the handout's steps in order, from the untouched skeleton on."""

import re
from itertools import pairwise

import pytest
from helpers import ROOT, gradebook, run_grader, write
from skips import needs_java
from students.troll.mistakes import solution

# The methods that each step adds. `move_player` first moves only the player.
STEPS = {
    "skeleton": "",
    "pieces": "",
    "constructors": "__init__ TrollGame",
    "board": "_init_board _get_rand_troll_row _get_rand_troll_col",
    "helpers": "_player_alive _adjust_player_life_level _player_found_treasure "
    "_calc_new_troll_coordinates _overwrite_position_with_empty _overwrite_position _swap_position",
    "the player's move": "move_player",
    "the troll's move": "",
    "getters": "player_wins player_loses get_treasure_points",
    "reset": "reset_game",
}


def is_written(method, done):
    names = " ".join(STEPS[step] for step in done).replace("_", "").lower().split()
    return method.replace("_", "").lower() in [*names, "getgamestr"]


def java_after(done):
    """The course's skeleton has these stubs, and no Player, Troll or Treasure."""
    files = solution("java")

    def stub(match):
        heading, kind, method = match[1], match[2] or "void", match[3]
        results = {"void": "", "boolean": "return true;", "int": "return 1000;"}
        result = "return -1000;" if "Points" in method else results.get(kind, "return null;")
        return match[0] if is_written(method, done) else f"{heading} {{ {result} }}\n"

    method = r"(?ms)^(    p\w+ (?:(\S+) )?(\w+)\([^)\n]*\)) \{(?:[^\n]*\}\n|.*?^    \}\n)"
    game = re.sub(method, stub, files["TrollGame.java"])
    if "the troll's move" not in done:
        game = game.replace("// The troll's turn.", "if (true) return;")
    kept = files if "pieces" in done else ["GamePiece.java", "EmptyPiece.java"]
    return {name: files[name] for name in kept} | {"TrollGame.java": game}


def python_after(done):
    starter = (ROOT / "middleearth/_starters/troll/troll_game.py").read_text()
    solved = solution("python-2")["troll_game.py"]
    if "pieces" not in done:
        return {"troll_game.py": starter}

    def stub(match):
        unfinished = f"{match[1]}        raise NotImplementedError\n"
        return match[0] if is_written(match[2], done) else unfinished

    pieces, game = solved.split("class TrollGame")
    game = re.sub(r"(?m)^(    def (\w+).*\n)(?:        .*\n)+", stub, game)
    if "the troll's move" not in done:
        step = r"self._calc_new_troll_coordinates\(\n[^)]*\)"
        game = re.sub(step, "self._cur_troll_row, self._cur_troll_col", game)
    return {"troll_game.py": f"{pieces}class TrollGame{game}"}


@pytest.mark.parametrize("after", [pytest.param(java_after, marks=needs_java), python_after])
def test_the_score_rises_with_the_steps(tmp_path, after):
    for count in range(len(STEPS)):
        write(tmp_path / "class" / str(count), after(list(STEPS)[: count + 1]))
    assert run_grader("class", tmp_path / "class", "--out", tmp_path)[0] == 0
    scores = dict(zip(STEPS, (int(row["score"]) for row in gradebook(tmp_path)), strict=True))
    for earlier, later in pairwise(STEPS):
        assert scores[later] >= scores[earlier] + (later != "constructors"), scores
    # After Step 6, only win, caught, points and reset are missing.
    assert (scores["skeleton"], scores["the troll's move"], scores["reset"]) == (0, 79, 100)


@needs_java
def test_the_java_skeletons_report_says_what_to_do_next(tmp_path):
    report = run_grader("grade", write(tmp_path, java_after(["skeleton"])))[1]
    assert re.match(r"BROKEN +pieces.*\n +There is no class Player yet", report)
    assert re.search(r"Not tested helpers +0/10  Fix pieces first", report)
    assert not re.search("None|Exception", report), report


@pytest.mark.parametrize("after", [pytest.param(java_after, marks=needs_java), python_after])
def test_an_unwritten_reset_is_shown_by_a_plain_game(tmp_path, after):
    reports = [run_grader("grade", write(tmp_path, after(list(STEPS)[:n])))[1] for n in (-1, -3)]
    assert "Seed 1, moves: d, then a reset." in reports[0]
    assert "grader placed" not in "".join(reports)
