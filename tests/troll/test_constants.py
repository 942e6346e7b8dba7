"""A subclass of TrollGame with other numbers plays by them."""

import subprocess

import pytest
from helpers import examples_in, run_script

from middleearth.troll import TrollGame, TrollGameMain, main


def game_class(**constants):
    return type("OtherGame", (TrollGame,), constants)


def follow_hints(game):
    moves = 0
    while game.winning_moves:
        game.move_player(next(move for move in "drul" if move in game.winning_moves))
        moves += 1
    return moves


@pytest.mark.parametrize(("size", "life"), [(5, 80), (12, 220)])
def test_another_size_is_won_in_its_own_corner(size, life):
    game = game_class(ROWS=size, COLS=size, INIT_PLAYER_POINTS=life)(1, fair=True)
    assert follow_hints(game) == 2 * (size - 1)
    assert game.player_wins()
    assert len(game.rows) == size
    assert game.rows[-1][-1] == "P"


def test_a_small_board_has_its_own_walls():
    game = game_class(ROWS=5, COLS=5, _calc_new_troll_coordinates=lambda *values: values[3:])(1)
    for move in "d" * 7:
        game.move_player(move)
    assert game.rows[4][0] == "P"


def test_the_usual_corner_is_an_empty_square_of_a_larger_board():
    assert not game_class(ROWS=12, COLS=12)(1)._player_found_treasure(7, 9)


def test_moves_may_be_free():
    game = game_class(PLAYER_POINTS_DEC=0)(123)
    assert {"d", "r"} <= set(game.winning_moves)
    for move in "rdddddddrrrrrrrr":
        game.move_player(move)
    assert game.player_wins()
    assert game.life == 160


def test_the_last_move_may_cost_more_than_is_left():
    assert follow_hints(game_class(INIT_PLAYER_POINTS=151)(123)) == 16


def test_fair_is_refused_when_no_board_can_be_won():
    with pytest.raises(ValueError, match="no 8 by 10 board can be won with 150"):
        game_class(INIT_PLAYER_POINTS=150)(1, fair=True)


def test_the_rules_give_the_games_own_numbers(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", iter("?x").__next__)
    TrollGameMain(game_class(PLAYER_POINTS_DEC=-5)()).run()
    output = capsys.readouterr().out
    assert "costs 5 life points" in output
    assert "You start with 160." in output


def test_the_example_takes_every_option_and_passes_on_the_status():
    [example] = examples_in("troll")
    options = ("--seed", 5, "--fair", "--tie-break", "row")
    output = run_script(example, *options, typed="r r")
    boards = [board.strip().split("\n")[-6:] for board in output.split("\n\n")[:3]]
    assert boards[2][0].startswith("| | |P|") and boards[2][5].endswith("$|")
    assert boards[0][1:] == boards[2][1:]  # The troll has not moved.
    with pytest.raises(subprocess.CalledProcessError, match="status 2"):
        run_script(example, "--seed", "x")


def test_main_names_a_game_that_cannot_be_fair(capsys):
    assert main(["--fair"], game_class=game_class(INIT_PLAYER_POINTS=150)) == 2
    assert "no 8 by 10 board can be won" in capsys.readouterr().err


class Resting(TrollGame):
    calls = 0

    def _calc_new_troll_coordinates(self, *squares):
        self.calls += 1
        rests = self.calls % 3 == 0 or self._rand.next_int(4) == 0
        return squares[2:] if rests else super()._calc_new_troll_coordinates(*squares)


def test_hints_and_the_coach_do_not_change_a_troll_with_state(monkeypatch):
    alone, coached = Resting(123), Resting(123)
    for move in "ddddd":
        alone.move_player(move)
    monkeypatch.setattr("builtins.input", iter("hdhddhddx").__next__)
    TrollGameMain(coached).run()
    assert (coached.calls, coached.rows) == (5, alone.rows)
    assert Resting(123, fair=True).calls == 0


def test_a_board_with_no_square_for_the_troll_is_refused():
    with pytest.raises(ValueError, match="no square for the troll"):
        game_class(ROWS=2, COLS=2)()
