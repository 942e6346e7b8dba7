"""Tests for your TrollGame, in the order in which to write it: python test_troll_game.py

That stops at the first failure. The grader tries far more than these do, so play your game too,
and add tests of your own.
"""

import unittest
from typing import Any

from _runner.stubs import stubbed
from _runner.troll.importing import FOLDER, only_definitions
from java_random import Random

with only_definitions():
    import troll_game
    from troll_game import TrollGame


def find_class(name: str) -> Any:
    """A class of troll_game.py, or of a module that it imports. None if there is none."""
    for owner in [troll_game, *vars(troll_game).values()]:
        if hasattr(owner, name):
            return getattr(owner, name)
    return None


def after(seed: int, moves: str) -> TrollGame:
    game = TrollGame(seed)
    for move in moves:
        play(game, move)
    return game


def play(game: TrollGame, move: str) -> None:
    if not is_over(game):
        game.move_player(move)
    if not is_over(game) and len(squares_of("T", game)) != 1:
        raise AssertionError(
            "Step 4: the troll has gone, or is on two squares. "
            "After each of its steps, update _cur_troll_row and _cur_troll_col."
        )


def is_over(game: TrollGame) -> bool:
    return squares_of("P", game) in ([], [(7, 9)])


def lost_game() -> TrollGame:
    """The player walks toward the troll until they meet."""
    game = TrollGame(123)
    for _ in range(7):
        if not is_over(game):
            is_below = squares_of("T", game)[0][0] > squares_of("P", game)[0][0]
            play(game, "d" if is_below else "r")
    return game


def won_game() -> TrollGame:
    """Which boards can be won depends on how your troll breaks a tie, so try many."""
    for seed in range(1, 300):
        for moves in ("dddddddrrrrrrrrr", "rrrrrrrrrddddddd"):
            game = after(seed, moves)
            if game.player_wins() and not game.player_loses():
                return game
    game = TrollGame(123)  # This troll lets nobody pass, so start next to the treasure.
    game._swap_position(0, 0, 7, 8)
    game._cur_player_row, game._cur_player_col = 7, 8
    game.move_player("r")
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
    def run(self, result: Any = None) -> Any:
        with stubbed(FOLDER):  # In a test, your game does not pause or clear the screen.
            return super().run(result)

    def test_01_pieces(self) -> None:
        for name, symbol in (("Player", "P"), ("Troll", "T"), ("Treasure", "$")):
            kind = find_class(name)
            if kind is None:
                self.fail(f"Add the class {name} to troll_game.py. EmptyPiece shows how.")
            try:
                piece = kind(10)  # Life points.
            except TypeError:
                piece = kind()
            parents = [parent.__name__ for parent in kind.__mro__]
            self.assertIn("GamePiece", parents, f"{name} must extend GamePiece.")
            self.assertEqual(piece.get_type(), name, f"Check {name}.get_type.")
            self.assertEqual(piece.show(), symbol, f"Check {name}.show.")

    def test_02_a_new_board(self) -> None:
        game = TrollGame()
        self.assertEqual(squares_of("P", game), [(0, 0)], "Step 2: the player starts at (0, 0).")
        self.assertEqual(squares_of("$", game), [(7, 9)], "Step 2: the treasure is at (7, 9).")
        self.assertEqual(len(squares_of("T", game)), 1, "Step 2: there is one troll.")
        self.assertEqual(len(squares_of(" ", game)), 77, "Step 2: all other squares are empty.")
        life = game._game_board[0][0].get_life_points()
        self.assertEqual(life, 160, "Step 2: make the Player with INIT_PLAYER_POINTS.")

    def test_03_a_seed_places_the_troll(self) -> None:
        game = TrollGame(123)
        rand = Random(1)
        rows = {game._get_rand_troll_row(rand, 8) for _ in range(200)}
        self.assertEqual(rows | {7}, set(range(1, 8)), "Step 3: draw a row from 1 to 7.")
        cols = {game._get_rand_troll_col(rand, 10) for _ in range(200)}
        self.assertEqual(cols | {9}, set(range(1, 10)), "Step 3: draw a column from 1 to 9.")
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
        def step(*squares: int) -> tuple[int, ...]:
            return tuple(TrollGame(123)._calc_new_troll_coordinates(*squares))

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
        advice = "Step 4: after each move, update _cur_player_row and _cur_player_col."
        self.assertEqual(squares_of("P", after(123, "drd")), [(2, 1)], advice)
        self.assertEqual(squares_of("P", after(123, "rdr")), [(1, 2)], advice)

    def test_09_the_four_directions_and_a_wall(self) -> None:
        for moves, square in (("d", (1, 0)), ("du", (0, 0)), ("rl", (0, 0))):
            advice = f"Step 4: check the move {moves[-1]}."
            self.assertEqual(squares_of("P", after(123, moves)), [square], advice)
        for move in "ul":
            squares = squares_of("P", after(123, move))
            advice = "Step 4: at the edge the player stays. "
            if not squares:
                self.fail(f"{advice}After the move {move} into a wall, no P is left on the board.")
            if squares in ([(7, 0)], [(0, 9)]):
                advice += "Take care: -1 is a legal index in Python."
            self.assertEqual(squares, [(0, 0)], advice)

    def test_10_a_game_that_is_not_over(self) -> None:
        advice = "Step 7: return the member, whose name starts with _. It is False at first."
        for game in (TrollGame(123), after(123, "r")):
            self.assertFalse(game.player_wins(), advice)
            self.assertFalse(game.player_loses(), advice)
            self.assertEqual(game.get_treasure_points(), 500, "Steps 2 and 7: it is worth 500.")

    def test_11_losing(self) -> None:
        game = lost_game()
        self.assertTrue(game.player_loses(), "Steps 6 and 7: meeting the troll loses.")
        self.assertFalse(game.player_wins(), "Step 6: a loser has not won.")
        self.assertEqual(squares_of("P", game), [], "Step 6: the loser leaves the board.")

    def test_12_winning(self) -> None:
        game = won_game()
        self.assertTrue(game.player_wins(), "Steps 6 and 7: reaching the treasure wins.")
        self.assertFalse(game.player_loses(), "Step 6: a winner has not lost.")
        self.assertEqual(game.get_treasure_points(), 500, "Step 7: it is still worth 500.")

    def test_13_a_reset(self) -> None:
        for game in (lost_game(), won_game()):
            game.reset_game()
            self.assertEqual(squares_of("P", game), [(0, 0)], "Step 8: make a new board.")
            self.assertFalse(game.player_wins() or game.player_loses(), "Step 8: reset both flags.")
            game.move_player("d")
            if not game.player_loses():
                self.assertEqual(
                    squares_of("P", game), [(1, 0)], "Step 8: reset the _cur_ members."
                )


if __name__ == "__main__":
    unittest.main(failfast=True)
