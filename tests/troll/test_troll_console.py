"""The Troll Game's prompts, keys and score."""

import re

import pytest
from helpers import play

from middleearth import troll

MOVE = "Enter your move: u, d, r, l.\n"
AGAIN = "Enter Y to play again, X to quit.\n"
WIN = "r d d d d d d d r r r r r r r r"
LOSS = "r r r r r r r r r d d"


def test_the_courses_format():
    output = re.sub(r"(\|.*\n){8}", "BOARD\n", play(troll, "--seed 9", "d r what y x"))
    assert output == (
        f"Welcome to the Troll Game.\nBOARD\n\n{MOVE}BOARD\n\ncontinue...\n{MOVE}BOARD\n\n"
        "Player loses!\nTotal games played: 1, player wins: 0 player points: 0\n"
        f"{AGAIN}{AGAIN}BOARD\n\n{MOVE}Thanks for playing!\n"
    )


def test_the_score_runs_from_game_to_game():
    win = " ".join("dddddddrrrrrrrrr")
    output = play(troll, "--seed 9", f"{win} y {win} yes {'u ' * 16}")
    assert re.findall(r"played: (\d), player wins: (\d) player points: (\d+)", output) == [
        ("1", "1", "500"),
        ("2", "2", "1000"),
        ("3", "2", "1000"),
    ]


def test_the_handouts_win_needs_the_column_tie_break():
    assert "Player wins!" in play(troll, "--seed 123", WIN)
    assert "Player loses!" in play(troll, "--seed 123 --tie-break row", WIN)


def test_whole_words_move():
    assert play(troll, "--seed 1", "down right up left") == play(troll, "--seed 1", "d r u l")


@pytest.mark.parametrize("typed", ["x", "q", *(f"{LOSS} {word}" for word in ("x", "q", "n", "no"))])
def test_quitting_reads_no_further(typed):
    assert play(troll, "--seed 1239", f"{typed} y d") == play(troll, "--seed 1239", typed)


@pytest.mark.parametrize(
    ("moves", "hint"),
    [("", "d or r"), ("r d d d d d d d", "r"), ("u", "none")],
)
def test_hints(moves, hint):
    assert f"{MOVE}Hint: {hint}\n" in play(troll, "--seed 123", f"{moves} h")


def test_rules_say_the_life_left():
    assert f"Life left: 140\n{MOVE}" in play(troll, "--seed 123", "r d ?")


def test_hints_and_rules_cost_no_move_and_no_draw():
    def boards(typed):
        return re.findall(r"(?m)^\|.*", play(troll, "--seed 123", typed))

    assert boards(f"{WIN.replace(' ', ' h ? ')} y") == boards(f"{WIN} y")


def test_the_words_for_a_person_change_no_transcript():
    assert play(troll, "--seed 1239", "n quit exit") == play(troll, "--seed 1239", "a b c")
