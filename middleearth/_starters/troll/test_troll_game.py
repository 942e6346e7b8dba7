"""Tests for your TrollGame, in the order in which to write it: python test_troll_game.py

That stops at the first failure. The grader tries far more than these do, so play your game too,
and add tests of your own.
"""

import unittest

import troll_game
from java_random import Random
from troll_game import GamePiece, TrollGame

WINNING_MOVES = "dddddddrrrrrrrrr"  # With seed 123, if the troll changes column on a tie.
OTHER_WINNING_MOVES = "rrrrrrrrrddddddd"  # With seed 991123344, if it changes row.


def after(seed: int, moves: str) -> TrollGame:
    game = TrollGame(seed)
    for move in moves:
        game.move_player(move)
    return game


def squares_of(symbol: str, game: TrollGame) -> list[tuple[int, int]]:
    """Where the board shows a symbol."""
    squares = []
    for row, line in enumerate(game.get_game_str().splitlines()):
        for col, shown in enumerate(line.split("|")[1:-1]):
            if shown == symbol:
                squares.append((row, col))
    return squares


class TrollGameTest(unittest.TestCase):
    def test_01_pieces(self) -> None:
        for name, symbol in (("Player", "P"), ("Troll", "T"), ("Treasure", "$")):
            if not hasattr(troll_game, name):
                self.fail(f"Add the class {name} to troll_game.py. EmptyPiece shows how.")
            piece = getattr(troll_game, name)()
            self.assertIsInstance(piece, GamePiece, f"{name} must extend GamePiece.")
            self.assertEqual(piece.get_type(), name, f"Check {name}.get_type.")
            self.assertEqual(piece.show(), symbol, f"Check {name}.show.")

    def test_02_a_new_board(self) -> None:
        game = TrollGame()
        self.assertEqual(squares_of("P", game), [(0, 0)], "Step 2: the player starts at (0, 0).")
        self.assertEqual(squares_of("$", game), [(7, 9)], "Step 2: the treasure is at (7, 9).")
        self.assertEqual(len(squares_of("T", game)), 1, "Step 2: there is one troll.")
        self.assertEqual(len(squares_of(" ", game)), 77, "Step 2: all other squares are empty.")

    def test_03_a_seed_places_the_troll(self) -> None:
        game = TrollGame(123)
        rand = Random(1)
        rows = {game._get_rand_troll_row(rand, 8) for _ in range(200)}
        self.assertEqual(rows, {1, 2, 3, 4, 5, 6, 7}, "Step 3: draw a row from 1 to 7.")
        advice = "Steps 1 to 3: use Random(seed), and draw the row and then the column."
        self.assertEqual(squares_of("T", game), [(1, 6)], advice)

    def test_04_life(self) -> None:
        game = TrollGame(123)
        for _ in range(16):
            self.assertTrue(game._player_alive(0, 0), "Step 4: 160 points pay for 16 moves.")
            game._adjust_player_life_level(0, 0)
        self.assertFalse(game._player_alive(0, 0), "Step 4: a player with 0 points is dead.")

    def test_05_finding_the_treasure(self) -> None:
        game = TrollGame(123)
        self.assertTrue(game._player_found_treasure(7, 9), "Step 4: it is at (7, 9).")
        self.assertFalse(game._player_found_treasure(7, 8), "Step 4: it is only at (7, 9).")

    def test_06_the_trolls_step(self) -> None:
        step = TrollGame(123)._calc_new_troll_coordinates
        self.assertEqual(step(0, 0, 6, 2), (5, 2), "Step 5: 6 rows is further than 2 columns.")
        self.assertEqual(step(3, 9, 2, 2), (2, 3), "Step 5: 7 columns is further than 1 row.")
        self.assertIn(step(0, 0, 3, 3), [(3, 2), (2, 3)], "Step 5: on a tie, change just one.")

    def test_07_moving_pieces(self) -> None:
        game = TrollGame(123)
        game._swap_position(0, 0, 7, 9)
        self.assertEqual(squares_of("$", game), [(0, 0)], "Step 6: a swap moves both pieces.")
        game._overwrite_position(7, 9, 0, 0)
        self.assertEqual(squares_of("P", game), [(0, 0)], "Step 6: the old square is emptied.")
        game._overwrite_position_with_empty(0, 0)
        self.assertEqual(squares_of("P", game), [], "Step 6: put an EmptyPiece there.")

    def test_08_a_round(self) -> None:
        game = after(123, "r")
        self.assertEqual(squares_of("P", game), [(0, 1)], "Step 4: r goes one column right.")
        self.assertEqual(squares_of("T", game), [(1, 5)], "Step 4: then the troll steps.")

    def test_09_a_wall(self) -> None:
        advice = "Step 4: at the edge the player stays. Beware that index -1 is no error in Python."
        self.assertEqual(squares_of("P", after(123, "u")), [(0, 0)], advice)

    def test_10_losing(self) -> None:
        game = after(9, "dr")
        self.assertTrue(game.player_loses(), "Steps 6 and 7: meeting the troll loses.")
        self.assertEqual(squares_of("P", game), [], "Step 6: the loser leaves the board.")

    def test_11_winning(self) -> None:
        game = TrollGame(123)
        if game._calc_new_troll_coordinates(0, 0, 3, 3) == (3, 2):
            game = after(123, WINNING_MOVES)
        else:
            game = after(991123344, OTHER_WINNING_MOVES)
        self.assertTrue(game.player_wins(), "Steps 6 and 7: the 16th move reaches the treasure.")
        self.assertFalse(game.player_loses(), "Step 6: a winner has not lost.")
        self.assertEqual(game.get_treasure_points(), 500, "Step 7: it is still worth 500.")

    def test_12_a_reset(self) -> None:
        game = after(1239, "r")
        game.reset_game()
        self.assertEqual(squares_of("P", game), [(0, 0)], "Step 8: make a new board.")
        game.move_player("d")
        self.assertEqual(squares_of("P", game), [(1, 0)], "Step 8: reset the _cur_ members too.")


if __name__ == "__main__":
    unittest.main(failfast=True)
