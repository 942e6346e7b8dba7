"""A subclass of TrollGame with other numbers plays by them."""

import pytest

from middleearth.troll import TrollGame, TrollGameMain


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
    assert (game.player_wins(), len(game.rows), game.rows[-1][-1]) == (True, size, "P")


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
    assert (game.player_wins(), game.life) == (True, 160)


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
