"""Every legal variation scores 100, and every mistake loses its own rule, on a real JDK."""

import os
import re

import pytest
from helpers import ROOT, gradebook, lost_rules, run_grader, write
from hypothesis import given, settings
from hypothesis import strategies as st
from skips import needs_java
from students.troll.mistakes import LEGAL, LOOPS, MISTAKES, edited, in_python

POINTS = {
    "pieces": 8, "helpers": 1, "deal": 8, "deal-treasure": 2, "seed": 5, "move": 10, "wall": 5,
    "life": 10, "chase": 12, "caught": 6, "onto-troll": 4, "win": 6, "points": 3, "board": 5,
    "reset": 6, "helpers?": 10,
}  # fmt: skip
ALL = {name: ("", edits) for name, edits in LEGAL.items()} | MISTAKES | LOOPS
COMBINATIONS = [
    ("ignores l", "being caught is survived"),
    ("ignores l", "the troll trips on one square"),
    ("up and down are swapped", "wraps at wall r"),
    ("hitting a wall is free", "always closes rows first"),
    ("leaves a trail", "stepping onto the troll is survived"),
    ("the troll shows as t", "the winning move loses too"),
    ("deals the column first", "a reset makes another generator"),
    ("deals the column first", "deals the troll onto the treasure"),
    ("swapPosition does not swap", "the last board is not updated"),
    ("never awards points", "a reset keeps the life"),
    ("rests when the player hits a wall", "hitting a wall costs double"),
    ("ties by the generator", "aims at the old square"),
    ("ties by numbers that no seed controls", "ignores l"),
    ("ties by the direction", "being caught at a wall is survived"),
    ("ignores l", "a reset keeps the position"),
    ("left and right are swapped", "the troll swaps with its catch"),
    ("150 points, and dying loses", "closes the smaller distance"),
    ("starts with 150", "wall u loses"),
    ("ties by the generator", "hitting a wall costs double"),
    ("ties by the direction", "hitting a wall costs double"),
    ("ties by Math.random", "the troll swaps with its catch"),
    ("pays before it checks for life", "deals the column first"),
    ("starts with 150", "never deals the last column"),
    ("150 points, and dying loses", "leaves a trail"),
    ("a second Random", "a reset makes another generator"),
    ("a second 2D array", "ignores u"),
    ("draws row 7 and column 9 again separately", "wraps at wall u"),
    ("keeps a reference to the Player", "aims at the old square"),
    ("makes a new Player on each move", "being caught is survived"),
    ("counts moves in a static", "steps diagonally"),
    ("counts moves in a static", "ignores l"),
    ("only a loss stops a dead player", "ignores u"),
    ("waits through TimeUnit", "crashes at wall d"),
    ("keeps the player's square in members of its own", "aims at the old square"),
    ("static flags", "ignores l", "wraps at wall r", "leaves a trail"),
    ("rests when the player hits a wall", "wall d loses"),
    ("pays before it checks for life", "the troll swaps with its catch"),
]
CASES = [(name,) for name in ALL] + COMBINATIONS
NEVER_SAID = r"Probe|Steps|Crash|None|no square|on \.|NoClassDefFound|not a method"
WORDING = {
    "wraps at wall u": r"should be on \(0,0\), but is on \(7,0\).\n    Seed 1, moves: u\n",
    "cannot leave one square": r"be on \(4,2\), but is on \(4,3\).*moves:( \w){8}\n",
    "deals the troll onto the treasure": "Seed 18, before any move",
    "crashes at wall l": r"OutOfBoundsException: .*-1.*at TrollGame.java:\d+:  gameB",
    "recurses at a wall": r"StackOverflowError\n.*at TrollGame.java:40:  if \(wall\) movePlayer",
    "loops at one wall": "movePlayer never returned",
    "exits on a loss": "System.exit must not be called",
    "starts with 150": "should have 160 life points, but has 150",
    "hitting a wall is free": "into a wall should take life from 160 to 150, not to 160",
    "the winning move loses too": "before the last move +yours: won and lost +expected: won",
    "a reset keeps the loss": r"should not count as lost.*moves:( \w)+, then a reset",
    "a renamed helper": "playerFoundTreasure is missing",
    "playerWins is a stub": r"Wins\(\) should return false in a new game, but it returns true",
    "never stores the troll's row": r"shows the troll on \(4,2\), but .*\shold\s+\(5,2\)",
    "lets nobody by, and a win loses too": r"placed the pieces, with P on \(\d,\d\) and T on \(",
    "compares directions with ==": r'with\s+equals,\s+as\s+in\s+direction.equals\("d"\)',
    "a static initializer throws": r"deal.*ArithmeticException: / by zero\n +at TrollGame.java:\d",
    "renames the board": r"Not tested helpers +0/10  Fix the given code.*variable for the",
    "the treasure hides the winner": r"should show one P, on \(7,9\), but it shows none",
    "leaves null behind": r"board .*Square \(5,2\) holds null.*Seed 1, moves: d\n",
    "never fills the board": r"deal .*Square \(0,1\) holds null",
    "opens a dialog on a loss": r"HeadlessException: the grader has no.*at TrollGame.java:\d",
    "closes the smaller distance": r"aims at the player's new square, \(1,0\).*Seed 1, moves: d\n",
    "stops short of the last row": "Not tested win +0/6  Fix move first",
}


@pytest.fixture(scope="module")
def results(request, tmp_path_factory):
    """The score and report of each case that this run selects. As a class, they share a javac."""
    parameters = [
        item.callspec.params for item in request.session.items if hasattr(item, "callspec")
    ]
    cases = list(
        dict.fromkeys(values["case"] for values in parameters if values.get("case") in CASES)
    )
    folder = tmp_path_factory.mktemp("rules")
    for number, case in enumerate(cases):
        write(folder / "class" / str(number), edited(*(ALL[name][1] for name in case)))
    assert run_grader("class", folder / "class", "--out", folder)[0] == 0
    return {
        case: (row["score"], (folder / f"feedback/{row['student']}_report.txt").read_text())
        for case, row in zip(cases, gradebook(folder), strict=True)
    }


@needs_java
@pytest.mark.parametrize(
    "case",
    CASES,
    ids=" + ".join,
)
def test_a_submission_loses_just_the_rules_of_its_mistakes(results, case):
    rules = [rule for name in case for rule in ALL[name][0].split()]
    score, report = results[case]
    assert lost_rules(report) == set(rules), report
    assert score == str(100 - sum(POINTS.get(rule) or POINTS[rule[:-1]] for rule in rules)), report
    assert max(map(len, report.split("\n"))) <= 80
    assert not re.search(NEVER_SAID, report), report
    assert len(case) > 1 or len(report.splitlines()) <= 36


@needs_java
@pytest.mark.parametrize("case", [(name,) for name in WORDING], ids=" ".join)
def test_a_report_leads_to_the_bug(results, case):
    report = results[case][1]
    assert re.search(WORDING[case[0]], report, re.DOTALL), report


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


@settings(max_examples=4)
@given(choices=st.lists(st.booleans(), min_size=13, max_size=13))
def test_any_legal_tie_break_scores_100(tmp_path_factory, choices):
    """Row or column is chosen by a table, from the squares of both pieces."""
    longer = "abs(player_row - troll_row) > abs(player_col - troll_col)"
    by_row = f"{choices}[(player_row + 2 * player_col + 3 * troll_row + 5 * troll_col) % 13]"
    files = in_python((longer, longer.replace(") >", f") + {by_row} >")))
    status, report = run_grader("grade", write(tmp_path_factory.mktemp("ties"), files))
    assert status == 0, report


OWN_RANDOM = [("from java_random import", "from random import"), ("next_int", "randrange")]
PAY = "self._adjust_player_life_level(row, col)\n            "
DEAL = "self._game_board = self._init"
LOSE = "self._player_loses = True\n        self._o"
NEXT = f"\n{' ' * 12}"
IN_PYTHON = {
    "own random": (OWN_RANDOM, "seed", "java_random.Random"),
    "wraps": ([(" and row > 0", "")], "wall", r"should be on \(0,0\)"),
    "crashes": (
        [(" and col < self.COLS - 1", "")],
        "wall",
        r"IndexError.*\n +at troll_game.py:144",
    ),
    "loops": ([(PAY, f"{PAY}while direction == 'l' and col == 0: pass{NEXT}")], "wall", "never"),
    "prints": ([(PAY, f"{PAY}print(row); __import__('time').sleep(1){NEXT}")], "", "100 of"),
    "exits": ([(LOSE, "exit()\n        self._o")], "caught", r"SystemExit.*\n.*exit\(\)"),
    "reseeds": ([(DEAL, f"self._rand = Random(self._rand.seed); {DEAL}")], "reset", "generator"),
    "look alike": ([('return "T"', 'return "P"')], "pieces", r"Troll.show\(\) should return 'T'"),
    "returns the method": (
        [("return self._player_wins", "return self.player_wins")],
        "win",
        r"should return False in a new game, but it returns\s+a\s+method.\s+It"
        r"\s+should\s+return\s+the\s+member\s+variable\s+_player_wins",
    ),
    "clears the screen": ([(PAY, f"{PAY}__import__('os').system('sleep 9'){NEXT}")], "", "100 of"),
    "clears it with subprocess": (
        [(PAY, f"{PAY}__import__('subprocess').run('sleep 9', shell=True){NEXT}")],
        "",
        "100 of",
    ),
    "a win replaces the getter": (
        [("self._player_wins = True", "self.player_wins = True")],
        "win",
        r"`self.player_wins = True` has replaced the method",
    ),
    "a flag always has its getter's name": (
        [("self._player_loses", "self.player_loses")],
        "caught",
        r"`self.player_loses = False` has replaced the method",
    ),
    "pieces with other names": (
        [(f"{name}(", f"{name}Piece(") for name in ("Player", "Troll", "Treasure")],
        "pieces",
        "Score: 92",
    ),
    "a first move crashes on a member that was never set": (
        [("self._cur_player_row = self._cur_player_col = 0", "self._cur_player_row = 0")],
        "move",
        r"The move crashed.\n.*no attribute '_cur_player_col'",
    ),
    "an EmptyPiece with no ()": (
        [("[col] = EmptyPiece()", "[col] = EmptyPiece")],
        "board helpers",
        r"(?s)board .*holds the class EmptyPiece, not an instance: add \(\).*Score: 93",
    ),
    "a space for an empty square, and no player_loses yet": (
        [("[col] = EmptyPiece()", "[col] = ' '"), ("return self._player_loses", "raise OSError")],
        "board helpers caught",
        r"(?s)board .*Square \(5,2\) holds the string ' '.*Score: 87",
    ),
    "no piece is left only after a loss": (
        [
            (
                "self._overwrite_position_with_empty(old_row, old_col)\n            ret",
                "self._game_board[old_row][old_col] = 0\n            ret",
            )
        ],
        "board",
        r"(?s)holds 0, which is not a piece.*Score: 95",
    ),
    "one list for every row": (
        [
            (
                "[[EmptyPiece() for _ in range(cols)] for _ in range(rows)]",
                "[[EmptyPiece()] * cols] * rows",
            )
        ],
        "deal helpers deal-treasure? seed?",
        r"(?s)Seed 1, before any move.*one right board\n(?:[^\n]*\n){5}[^\n]*  \| \| \|T\| ",
    ),
    "flags on the class": (
        [("self._player_wins", "TrollGame._player_wins"), (" and row > 0", "")],
        "wall",
        "Score: 95",
    ),
}


@pytest.mark.parametrize(("edits", "rules", "words"), IN_PYTHON.values(), ids=IN_PYTHON)
def test_python_submissions(tmp_path, edits, rules, words):
    report = run_grader("grade", write(tmp_path, in_python(*edits)))[1]
    assert lost_rules(report) == set(rules.split()), report
    assert re.search(words, report), report
    assert not re.search(NEVER_SAID, report), report


@needs_java
def test_a_dialog_gives_the_same_report_with_and_without_a_display(tmp_path, monkeypatch):
    write(tmp_path, edited(MISTAKES["opens a dialog on a loss"][1]))
    monkeypatch.setenv("DISPLAY", os.environ.get("DISPLAY", ":9999"))
    with_display = run_grader("grade", tmp_path)
    monkeypatch.delenv("DISPLAY")
    assert run_grader("grade", tmp_path) == with_display
    assert with_display[1].endswith("Score: 94 of 100\n")


def test_a_chase_example_is_no_tie_from_the_old_square(tmp_path):
    far = "abs(player_row - troll_row) > abs(player_col - troll_col)"
    report = run_grader("grade", write(tmp_path, in_python((far, f"{far} + 1"))))[1]
    rows = [line[4:25] for line in report.split("before the last move")[1].split("\n")[1:9]]
    (p_row, p_col), (t_row, t_col) = (
        next((row, line.index(symbol) // 2) for row, line in enumerate(rows) if symbol in line)
        for symbol in "PT"
    )
    assert abs(p_row - t_row) != abs(p_col - t_col), report


@pytest.mark.parametrize(
    "edits",
    [
        [
            (
                "self._overwrite_position(troll[0], troll[1], step[0], step[1])",
                "self._game_board[step[0]][step[1]] = Troll()",
            ),
            ('== "l"', '== "L"'),
        ],
        [("return self._player_wins", "pass"), (" and row > 0", "")],
    ],
    ids=["behind a fault in every round", "beside a wrong getter"],
)
def test_the_pieces_are_not_placed_if_a_plain_game_shows_the_fault(tmp_path, edits):
    report = run_grader("grade", write(tmp_path, in_python(*edits)))[1]
    assert "Seed 1" in report and "grader placed" not in report, report
