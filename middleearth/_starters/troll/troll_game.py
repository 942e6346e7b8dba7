"""The Troll Game. This is the one file that you edit, and hand in.

    python test_troll_game.py              tells you what to do next
    python troll_game_main.py --seed 123   plays your game

The handout was written for Java. Its movePlayer is move_player here, and a private name such as
initBoard starts with an underscore: _init_board. Keep every name and parameter below, since the
grader calls them. You may add private methods and members of your own.

A square is (row, column), counted from 0 at the top left.

Gradescope has Python 3.10, so use nothing newer, such as typing.override. In an f-string's braces,
use no backslash, and the other kind of quotes.
"""

from abc import ABC, abstractmethod

from java_random import Random


class GamePiece(ABC):
    """A piece and its life points. This class is finished."""

    def __init__(self, init_points: int = 0) -> None:
        self._life_points = init_points

    def update_life_points(self, amount: int) -> None:
        """Add `amount`, which may be negative. A dead piece stays as it is."""
        if self.is_alive():
            self._life_points += amount

    def get_life_points(self) -> int:
        return self._life_points

    def is_alive(self) -> bool:
        return self._life_points > 0

    @abstractmethod
    def get_type(self) -> str:
        """The name of this kind of piece."""

    @abstractmethod
    def show(self) -> str:
        """Its symbol on the board."""


class EmptyPiece(GamePiece):
    """What stands on every other square. This class is finished, and is your example."""

    def get_type(self) -> str:
        return "Empty"

    def show(self) -> str:
        return " "


# TODO: Do this first. Add three more subclasses of GamePiece here:
#
#   class      get_type()   show()
#   Player     "Player"     "P"
#   Troll      "Troll"      "T"
#   Treasure   "Treasure"   "$"


class TrollGame:
    """The board and the rules. Replace each `raise NotImplementedError` with your code."""

    INIT_PLAYER_POINTS = 160
    PLAYER_POINTS_DEC = -10  # It is negative, so add it.
    TREASURE_POINTS = 500
    ROWS = 8
    COLS = 10

    # The members. These lines only name them; __init__ gives them their values.
    _rand: Random
    _game_board: list[list[GamePiece]]  # As in self._game_board[row][col].
    _cur_player_row: int
    _cur_player_col: int
    _cur_troll_row: int
    _cur_troll_col: int
    _player_wins: bool
    _player_loses: bool

    def __init__(self, seed: int | None = None) -> None:
        """Step 1. Java's two constructors are one here.

        Set the four numbers to 0 and the two flags to False. Make the generator with Random(seed),
        which also takes None. Do not use Python's `random`: it gives other numbers for a seed.
        Last, set _game_board to what _init_board returns.
        """
        raise NotImplementedError("Step 1: write __init__")

    def _init_board(self, rows: int, cols: int, rand: Random) -> list[list[GamePiece]]:
        """Step 2. Return a new board.

        Draw _cur_troll_row and then _cur_troll_col with the two methods below. While that is the
        treasure's square, draw both again. Put a Player with INIT_PLAYER_POINTS at the top left,
        a Treasure with TREASURE_POINTS at the bottom right, a Troll on its square, and an
        EmptyPiece everywhere else. Make each row a list of its own.
        """
        raise NotImplementedError("Step 2: write _init_board")

    def _get_rand_troll_row(self, rand: Random, num_rows: int) -> int:
        """Step 3. Return a row from 1 to num_rows - 1, with exactly one draw.

        rand.next_int(n) draws a number from 0 to n - 1.
        """
        raise NotImplementedError("Step 3: write _get_rand_troll_row")

    def _get_rand_troll_col(self, rand: Random, num_cols: int) -> int:
        """Step 3. Return a column from 1 to num_cols - 1, with exactly one draw."""
        raise NotImplementedError("Step 3: write _get_rand_troll_col")

    def move_player(self, direction: str) -> None:
        """Steps 4 and 6. Play one round. Write the helpers below first, and use them here.

        1. A living player pays for the move, and goes one square "u", "d", "l" or "r". At the edge
           of the board the player pays but stays. A dead player just stays.
        2. If the troll is on the new square, the game is lost. The player leaves the board, the
           troll stays, and the round is over.
        3. If the treasure's square is reached, the game is won, even with the last life points.
           The player replaces the treasure.
        4. Now the troll steps, aiming at where the player has arrived, even after a win. If
           that step is onto the player, the troll replaces the player and the game is lost; but
           a winner is safe, and the troll then stays where it is.

        Keep the four _cur_ members up to date. You can play as soon as the player moves.
        If the troll steps on the treasure, the treasure may be lost.
        """
        raise NotImplementedError("Step 4: write move_player")

    def _player_alive(self, row: int, col: int) -> bool:
        """Step 4. Return whether the piece on that square is alive."""
        raise NotImplementedError("Step 4: write _player_alive")

    def _adjust_player_life_level(self, row: int, col: int) -> None:
        """Step 4. Make the piece on that square pay for one move."""
        raise NotImplementedError("Step 4: write _adjust_player_life_level")

    def _player_found_treasure(self, row: int, col: int) -> bool:
        """Step 4. Return whether that is the bottom right square."""
        raise NotImplementedError("Step 4: write _player_found_treasure")

    def _calc_new_troll_coordinates(
        self, player_row: int, player_col: int, troll_row: int, troll_col: int
    ) -> tuple[int, int]:
        """Step 5. Return the troll's next row and column, and change nothing.

        If the player is more rows away than columns, go one row nearer; if more columns, one
        column nearer. On a tie either is right, but the handout's examples change the column.
        """
        raise NotImplementedError("Step 5: write _calc_new_troll_coordinates")

    def _overwrite_position_with_empty(self, row: int, col: int) -> None:
        """Step 6. Put a new EmptyPiece on that square."""
        raise NotImplementedError("Step 6: write _overwrite_position_with_empty")

    def _overwrite_position(self, old_row: int, old_col: int, new_row: int, new_col: int) -> None:
        """Step 6. Move a piece onto the new square, whatever is there, and empty the old one."""
        raise NotImplementedError("Step 6: write _overwrite_position")

    def _swap_position(self, cur_row: int, cur_col: int, new_row: int, new_col: int) -> None:
        """Step 6. Let the pieces on two squares change places."""
        raise NotImplementedError("Step 6: write _swap_position")

    def player_wins(self) -> bool:
        """Step 7. Return whether this game has been won."""
        raise NotImplementedError("Step 7: write player_wins")

    def player_loses(self) -> bool:
        """Step 7. Return whether this game has been lost."""
        raise NotImplementedError("Step 7: write player_loses")

    def get_treasure_points(self) -> int:
        """Step 7. Return what the treasure is worth, also once it has left the board."""
        raise NotImplementedError("Step 7: write get_treasure_points")

    def reset_game(self) -> None:
        """Step 8. Start a new game as __init__ does, but keep the generator that you have."""
        raise NotImplementedError("Step 8: write reset_game")

    def get_game_str(self) -> str:
        """The board as text. This method is finished."""
        text = ""
        for row in self._game_board:
            text += "|" + "|".join([piece.show() for piece in row]) + "|\n"
        return text
