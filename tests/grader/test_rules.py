"""Every legal variation scores 100, and every mistake loses its own rule, on a real JDK."""

import re

import faulty_troll
import pytest
from helpers import ROOT, needs_java, run_grader
from mistakes import (
    LEGAL,
    LOOPS,
    MISTAKES,
    edited,
    gradebook,
    in_python,
    lost_rules,
    write,
)

POINTS = {
    "pieces": 8, "helpers": 10, "deal": 8, "deal-treasure": 2, "seed": 5, "move": 10, "wall": 5,
    "life": 10, "chase": 12, "caught": 6, "onto-troll": 4, "win": 6, "points": 3, "board": 5,
    "reset": 6,
}  # fmt: skip
ALL = {name: ("", edits) for name, edits in LEGAL.items()} | MISTAKES | LOOPS
PAIRS = [
    ("ignores l", "being caught is survived"),
    ("up and down are swapped", "wraps at wall r"),
    ("hitting a wall is free", "always closes rows first"),
    ("leaves a trail", "stepping onto the troll is survived"),
    ("the troll shows as t", "the winning move loses too"),
    ("deals the column first", "a reset makes another generator"),
    ("deals the column first", "deals the troll onto the treasure"),
    ("swapPosition does not swap", "the last board is not updated"),
    ("never awards points", "a reset keeps the life"),
    ("starts with 150", "wall u loses"),
    ("rests when the player hits a wall", "hitting a wall costs double"),
    ("ties by the generator", "hitting a wall costs double"),
    ("ties by the generator", "aims at the old square"),
    ("ties by the direction", "being caught at a wall is survived"),
    ("ties by the direction", "hitting a wall costs double"),
    ("rests when the player hits a wall", "wall d loses"),
    ("ignores l", "a reset keeps the position"),
    ("ties by Math.random", "the troll swaps with its catch"),
    ("left and right are swapped", "the troll swaps with its catch"),
    ("pays before it checks for life", "the troll swaps with its catch"),
    ("pays before it checks for life", "deals the column first"),
    ("starts with 150", "never deals the last column"),
    ("150 points, and dying loses", "closes the smaller distance"),
    ("150 points, and dying loses", "leaves a trail"),
]
CASES = [(name,) for name in ALL] + PAIRS


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each case's score and report. As one class, they share a compiler."""
    folder = tmp_path_factory.mktemp("rules")
    for number, names in enumerate(CASES):
        write(folder / "class" / str(number), edited(*(ALL[name][1] for name in names)))
    assert run_grader("class", folder / "class", "--out", folder)[0] == 0
    return {
        names: (int(row["score"]), (folder / f"feedback/{row['student']}_report.txt").read_text())
        for names, row in zip(CASES, gradebook(folder), strict=True)
    }


@needs_java
@pytest.mark.parametrize("names", CASES, ids=" + ".join)
def test_a_submission_loses_just_the_rules_of_its_mistakes(results, names):
    rules = {rule for name in names for rule in ALL[name][0].split()}
    score, report = results[names]
    assert lost_rules(report) == rules, report
    assert score == 100 - sum(1 if one == "helpers" else POINTS[one.rstrip("?")] for one in rules)
    assert max(map(len, report.split("\n"))) <= 80
    assert len(names) > 1 or len(report.splitlines()) <= 34


def test_each_mistake_that_the_transcripts_catch_is_here():
    assert set(faulty_troll.MISTAKES) <= set(ALL)


@needs_java
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wraps at wall u", r"should be on \(0,0\), but is on \(7,0\).\n    Seed 1, moves: u\n"),
        ("cannot leave one square", r"moved to \(4,2\), but stayed on \(4,3\).*moves:( \w){8}\n"),
        ("deals the troll onto the treasure", "Seed 18, before any move"),
        (
            "crashes at wall l",
            r"ArrayIndexOutOfBoundsException: .*-1.*at TrollGame.java:\d+:  gameB",
        ),
        (
            "recurses at a wall",
            r"StackOverflowError\n.*at TrollGame.java:40:  if \(wall\) movePlayer",
        ),
        ("loops at one wall", "movePlayer never returned"),
        ("exits on a loss", "System.exit must not be called"),
        (
            "starts with 150",
            "Move 16 should begin with 10.*\nNot reached win +0/6  Mend life first",
        ),
        ("the winning move loses too", "before the last move +shown: won and lost +right: won"),
        ("a reset keeps the loss", r"neither won nor lost.*moves:( \w)+ \(reset\)\n"),
        ("a renamed helper", "playerFoundTreasure is missing"),
    ],
)
def test_a_report_leads_to_the_bug(results, name, words):
    report = results[name,][1]
    assert re.search(words, report, re.DOTALL), report
    assert "Probe" not in report


@pytest.mark.parametrize("tie_break", ["column", "row"])
def test_this_projects_own_game_keeps_every_rule(tmp_path, tie_break):
    files = {"middleearth/__init__.py": "", "middleearth/troll/__init__.py": ""}
    for name in ("java_random", "troll/game", "troll/pieces", "troll/_solver"):
        files[f"middleearth/{name}.py"] = (ROOT / f"middleearth/{name}.py").read_text()
    files["troll_game.py"] = (
        "from middleearth.troll.game import *\n"
        f"TrollGame.__init__.__kwdefaults__['tie_break'] = {tie_break!r}"
    )
    assert run_grader("grade", write(tmp_path, files))[0] == 0


OWN_RANDOM = [("from java_random import", "from random import"), ("next_int", "randrange")]
PAY = "self._adjust_player_life_level(row, col)\n            "
DEAL = "self._game_board = self._init"
UNREACHED = " ".join(f"{rule}?" for rule in list(POINTS)[2:])
IN_PYTHON = {
    "own random": (OWN_RANDOM, "seed", "Python's own gives other numbers"),
    "wraps": ([(" and row > 0", "")], "wall", r"should be on \(0,0\)"),
    "crashes": (
        [(" and col < self.COLS - 1", "")],
        "wall",
        r"IndexError.*\n +at troll_game.py:144",
    ),
    "loops": (
        [(PAY, f"{PAY}while direction == 'l' and col == 0: pass\n{' ' * 12}")],
        "wall",
        "never",
    ),
    "prints": ([(PAY, f"{PAY}print(row); __import__('time').sleep(1)\n{' ' * 12}")], "", "100 of"),
    "exits": (
        [("self._player_loses = True\n        self._o", "exit()\n        self._o")],
        "caught",
        "",
    ),
    "reseeds": ([(DEAL, f"self._rand = Random(self._rand.seed); {DEAL}")], "reset", "same|always"),
    "look alike": ([('return "T"', 'return "P"')], f"pieces {UNREACHED}", "Mend pieces"),
}


@pytest.mark.parametrize(("edits", "rules", "words"), IN_PYTHON.values(), ids=IN_PYTHON)
def test_python_submissions(tmp_path, edits, rules, words):
    report = run_grader("grade", write(tmp_path, in_python(*edits)))[1]
    assert lost_rules(report) == set(rules.split()), report
    assert re.search(words, report), report
