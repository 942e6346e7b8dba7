"""Hints and fair boards, against brute-force play of the real game."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from middleearth.troll import TrollGame

SEED_OF_DEAL = {TrollGame(seed).rows: seed for seed in range(1000)}


def after(game, move):
    game = copy.copy(game)
    game._game_board = [row[:] for row in game._game_board]
    row, col = game._cur_player_row, game._cur_player_col
    game._game_board[row][col] = copy.copy(game._game_board[row][col])
    game.move_player(move)
    return game


def can_win(game, known):
    """Try all four moves from every position, and hold each position's hint against them."""
    if game.player_wins() or game.player_loses() or game.life == 0:
        assert game.winning_moves == ()
        return game.player_wins()
    position = (game._player_square, game._troll_square, game.life)
    if position not in known:
        known[position] = tuple(move for move in "udlr" if can_win(after(game, move), known))
        assert game.winning_moves == known[position]
    return bool(known[position])


@pytest.mark.parametrize(("tie_break", "winnable"), [("column", 18), ("row", 12)])
def test_hints_are_exact_on_every_deal(tie_break, winnable):
    games = [TrollGame(seed, tie_break=tie_break) for seed in SEED_OF_DEAL.values()]
    known = {}
    assert len(games) == 62
    assert sum(can_win(game, known) for game in games) == winnable


@given(st.integers(), st.sampled_from(["column", "row"]), st.randoms())
def test_any_hint_wins_a_fair_board(seed, tie_break, chooser):
    game = TrollGame(seed, tie_break=tie_break, fair=True)
    for _ in range(2):
        while game.winning_moves:
            game.move_player(chooser.choice(game.winning_moves))
        assert game.player_wins()
        game.reset_game()


@given(st.integers())
def test_fair_takes_the_first_deal_that_can_be_won(seed):
    game = TrollGame(seed)
    while not game.winning_moves:
        game.reset_game()
    assert TrollGame(seed, fair=True).rows == game.rows


def test_down_the_side_and_along_the_bottom_wins_whatever_can_be_won():
    for seed in SEED_OF_DEAL.values():
        game = TrollGame(seed)
        can_be_won = bool(game.winning_moves)
        for move in "d" * 7 + "r" * 9:
            game.move_player(move)
        assert game.player_wins() == can_be_won
