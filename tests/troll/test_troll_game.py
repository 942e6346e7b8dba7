"""TrollGame and its pieces, against the handout's steps."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from middleearth.java_random import Random
from middleearth.troll import EmptyPiece, GamePiece, Player, Treasure, Troll, TrollGame


def where(game, symbol):
    return [
        (r, c) for r, row in enumerate(game.rows) for c, shown in enumerate(row) if shown == symbol
    ]


def game_with(player, troll, life=160):
    """A game in mid-play, set up through the members that the course's autograder uses."""
    game = TrollGame(1)
    game._overwrite_position_with_empty(game._cur_troll_row, game._cur_troll_col)
    game._overwrite_position_with_empty(0, 0)
    game._game_board[player[0]][player[1]] = Player(life)
    game._game_board[troll[0]][troll[1]] = Troll()
    game._cur_player_row, game._cur_player_col = player
    game._cur_troll_row, game._cur_troll_col = troll
    return game


def after(game, moves):
    for move in moves:
        game.move_player(move)
    return game


@pytest.mark.parametrize(
    ("kind", "name", "symbol"),
    [
        (Player, "Player", "P"),
        (Troll, "Troll", "T"),
        (Treasure, "Treasure", "$"),
        (EmptyPiece, "Empty", " "),
    ],
)
def test_pieces(kind, name, symbol):
    assert issubclass(kind, GamePiece)
    assert (kind().get_type(), kind().show(), kind().get_life_points()) == (name, symbol, 0)


def test_game_piece_is_abstract():
    with pytest.raises(TypeError):
        GamePiece()


def test_life_changes_only_while_alive():
    piece = Player(10)
    piece.update_life_points(5)
    assert piece.get_life_points() == 15
    assert piece.is_alive()
    piece.update_life_points(-15)
    piece.update_life_points(50)
    assert piece.get_life_points() == 0
    assert not piece.is_alive()


def test_the_skeleton_gains_no_public_method():
    public = {name for name, value in vars(TrollGame).items() if name[0] != "_" and callable(value)}
    assert public == {
        *("move_player", "player_wins", "player_loses"),
        *("get_treasure_points", "reset_game", "get_game_str"),
    }


@pytest.mark.parametrize(
    "helper",
    [
        *("_init_board", "_get_rand_troll_row", "_get_rand_troll_col", "_player_alive"),
        *("_adjust_player_life_level", "_player_found_treasure", "_calc_new_troll_coordinates"),
        *("_overwrite_position_with_empty", "_overwrite_position", "_swap_position"),
    ],
)
def test_each_helper_does_real_work(helper):
    with patch.object(
        TrollGame, helper, autospec=True, side_effect=getattr(TrollGame, helper)
    ) as spy:
        after(TrollGame(123), "r")
    assert spy.called


def test_a_new_board():
    game = TrollGame(1239)
    assert (game.ROWS, game.COLS, game.life, game.get_treasure_points()) == (8, 10, 160, 500)
    assert game.get_game_str() == (
        "|P| | | | | | | | | |\n"
        "| | | | | | | | | | |\n"
        "| | | | | | | | | | |\n"
        "| | | | | | | | | | |\n"
        "| | | | | | | | | | |\n"
        "| | | | | | | | | | |\n"
        "| | |T| | | | | | | |\n"
        "| | | | | | | | | |$|\n"
    )


@pytest.mark.parametrize(("seed", "troll"), [(1239, (6, 2)), (123, (1, 6)), (991123344, (6, 3))])
def test_the_courses_deals(seed, troll):
    assert where(TrollGame(seed), "T") == [troll]


def test_a_deal_on_the_treasure_is_drawn_again():
    random = Random(18)
    deals = [(1 + random.next_int(7), 1 + random.next_int(9)) for _ in range(2)]
    assert deals[0] == (7, 9)
    assert where(TrollGame(18), "T") == [deals[1]]


def test_a_reset_starts_again_with_the_same_generator():
    game = after(TrollGame(1239), "rrrrrrrrrdd")
    assert game.player_loses()
    game.reset_game()
    assert (where(game, "P"), where(game, "T"), game.life) == ([(0, 0)], [(3, 4)], 160)
    assert not game.player_loses()


@pytest.mark.parametrize(
    ("move", "square"), [("u", (2, 3)), ("d", (4, 3)), ("l", (3, 2)), ("r", (3, 4))]
)
def test_a_move_costs_ten(move, square):
    game = after(game_with((3, 3), (7, 7)), move)
    assert (where(game, "P"), game.life) == ([square], 150)


@pytest.mark.parametrize(
    ("move", "square"), [("u", (0, 4)), ("d", (7, 4)), ("l", (4, 0)), ("r", (4, 9))]
)
def test_a_wall_costs_ten_and_the_troll_comes_on(move, square):
    game = after(game_with(square, (4, 4)), move)
    assert (where(game, "P"), game.life) == ([square], 150)
    assert where(game, "T") != [(4, 4)]


@pytest.mark.parametrize(
    ("player", "troll", "by_column", "by_row"),
    [
        ((0, 0), (6, 2), (5, 2), (5, 2)),
        ((7, 3), (1, 2), (2, 2), (2, 2)),
        ((0, 0), (2, 6), (2, 5), (2, 5)),
        ((3, 9), (2, 2), (2, 3), (2, 3)),
        ((0, 0), (3, 3), (3, 2), (2, 3)),
        ((3, 3), (3, 3), (3, 3), (3, 3)),
    ],
)
def test_the_troll_closes_the_larger_distance(player, troll, by_column, by_row):
    assert TrollGame()._calc_new_troll_coordinates(*player, *troll) == by_column
    assert TrollGame(tie_break="row")._calc_new_troll_coordinates(*player, *troll) == by_row


def test_the_troll_catches_the_player():
    game = after(game_with((2, 2), (2, 4)), "r")
    assert game.player_loses()
    assert where(game, "T") == [(2, 3)]
    assert where(game, "P") == []


@pytest.mark.parametrize(("player", "troll"), [((2, 2), (2, 3)), ((7, 8), (7, 9))])
def test_stepping_onto_the_troll_loses(player, troll):
    game = after(game_with(player, troll), "r")
    assert game.player_loses()
    assert not game.player_wins()
    assert (where(game, "T"), where(game, "P")) == ([troll], [])


def test_a_dead_player_stays_while_the_troll_comes():
    game = after(game_with((0, 0), (4, 1), life=10), "rd")
    assert where(game, "P") == [(0, 1)]
    assert where(game, "T") == [(2, 1)]
    assert not game.player_loses()
    assert after(game, "dd").player_loses()


def test_the_last_life_point_can_win():
    game = after(TrollGame(123), "rdddddddrrrrrrrr")
    assert game.player_wins()
    assert game.life == 0
    assert game.get_treasure_points() == 500
    assert (where(game, "P"), where(game, "T"), where(game, "$")) == ([(7, 9)], [(6, 9)], [])


def test_the_player_reaches_the_treasure_before_a_troll_in_the_same_round():
    game = after(game_with((7, 8), (6, 9)), "r")
    assert game.player_wins()
    assert not game.player_loses()
    assert where(game, "T") == [(6, 9)]


def test_the_treasure_is_back_when_the_troll_leaves():
    game = after(game_with((7, 4), (7, 9)), "l")
    assert (where(game, "T"), where(game, "$")) == ([(7, 8)], [(7, 9)])


@pytest.mark.parametrize("move", ["", "U", "up", "ud"])
def test_a_wrong_direction_changes_nothing(move):
    game = TrollGame(123)
    with pytest.raises(ValueError, match="direction"):
        game.move_player(move)
    assert (game.rows, game.life) == (TrollGame(123).rows, 160)


def test_a_wrong_tie_break_is_refused():
    with pytest.raises(ValueError, match="tie_break"):
        TrollGame(tie_break="diagonal")


@given(st.integers(), st.sampled_from(["column", "row"]), st.text("udlr", min_size=35, max_size=35))
def test_any_game_keeps_its_pieces_and_ends(seed, tie_break, moves):
    game = TrollGame(seed, tie_break=tie_break)
    for move in moves:
        rows, life, was_over = game.rows, game.life, game.player_wins() or game.player_loses()
        game.move_player(move)
        player, troll = (
            (game._cur_player_row, game._cur_player_col),
            (game._cur_troll_row, game._cur_troll_col),
        )
        assert where(game, "T") == [troll]
        assert where(game, "P") == ([] if game.player_loses() else [player])
        assert where(game, "$") == ([] if (7, 9) in (player, troll) else [(7, 9)])
        assert game.life <= life
        assert game.rows == rows or not was_over
    assert game.player_wins() != game.player_loses()
