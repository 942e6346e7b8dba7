"""The Fellowship's starter, untouched and solved, and its marking sheet."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, bare_python, play, run_grader

from middleearth import lotr

SHEET = (ROOT / "middleearth/_starters/lotr/MARKING.md").read_text()
FEATURES = re.findall(r"(?m)^\| \[ \] \| (.+) \| (\S+) \| (`.+) \| `(.+)` \|$", SHEET)


@pytest.fixture
def starter(in_tmp):
    assert run_grader("starter", ".", "--game", "lotr")[0] == 0


def test_untouched_it_says_what_to_do_next_and_passes_no_test(starter):
    assert "Part 1: Hobbit.MAX_HIT_POINTS should be 10." in bare_python("test_lotr.py")[1]
    assert "FAILED (failures=5, errors=3)" in bare_python("-m", "unittest")[1]
    assert bare_python("lotr.py") == (1, "The game is not finished. Part 4: write Lotr.main.\n")


def test_it_holds_no_answers_and_does_not_point_to_them(starter):
    text = "".join(path.read_text() for path in Path().rglob("*") if path.is_file())
    assert not re.search(r"middleearth|return self\.roll|def move_orcs", text)


def test_its_worlds_have_the_ports_positions(starter):
    script = (
        "from file_world import *\n"
        "for world in MEWorld(), FileMEWorld('data/input.txt'):\n"
        "    for row in world.grid: print(*(p.appearance if p else ' ' for p in row), sep='')"
    )
    assert bare_python("-c", script) == (0, ("\n".join(lotr.MEWorld().rows) + "\n") * 2)


def test_a_sample_run_is_the_recorded_game_with_the_typed_lines(starter):
    text = Path("sample_runs/win.txt").read_text()
    assert "# python lotr.py --seed 1 --map data/win.txt\n" in text
    recorded = ROOT / "sample_runs/lotr/win.out"
    assert re.sub(r"(?m)^> .*\n", "", text.split("\n\n", 1)[1]) == recorded.read_text()
    assert re.findall(r"(?m)^> (.*)", text) == recorded.with_suffix(".in").read_text().split()


def test_the_ports_own_creatures_pass_its_tests(starter):
    pieces = (ROOT / "middleearth/lotr/pieces.py").read_text()
    Path("pieces.py").write_text(pieces.replace("middleearth.lotr.", ""))
    output = bare_python("test_lotr.py")[1]
    assert output.startswith(".....E")
    assert "Part 2: write MEWorld.display" in output


@pytest.mark.parametrize(("feature", "map_name", "keys", "example"), FEATURES)
def test_each_line_of_the_sheet_shows_its_feature_in_most_games(feature, map_name, keys, example):
    keys = re.sub(r", then `5` (\d+) times", lambda times: " 5" * int(times[1]), keys)
    options = "" if map_name == "none" else f"--map data/{map_name}.txt"
    games = [play(lotr, f"--seed {n * 7919} {options}", keys.replace("`", "")) for n in range(10)]
    assert sum(example in game for game in games) >= 5


def test_the_sheet_was_read():
    assert len(FEATURES) == SHEET.split("| Done | Also")[0].count("[ ]") > 30
