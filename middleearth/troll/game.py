"""The rules of the Troll Game, in the methods of the course's skeleton."""

import math
from functools import cached_property

from middleearth.java_random import Random
from middleearth.troll._solver import NoBoard, Solver, Square
from middleearth.troll.pieces import EmptyPiece, GamePiece, Player, Treasure, Troll

DIRECTIONS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


class TrollGame:
    """The board and its state. A subclass may change any of the five numbers below.

    `tie_break` is what the troll changes when its two distances are equal: "column" or "row".
    With `fair`, only boards that can be won are dealt; ValueError if there are none.
    """

    INIT_PLAYER_POINTS = 160
    PLAYER_POINTS_DEC = -10
    TREASURE_POINTS = 500
    ROWS = 8
    COLS = 10

    # Step 1: the constructors.

    def __init__(
        self, seed: int | None = None, *, tie_break: str = "column", fair: bool = False
    ) -> None:
        if tie_break not in ("column", "row"):
            raise ValueError(f"tie_break must be 'column' or 'row', not {tie_break!r}")
        if (self.ROWS, self.COLS) == (2, 2):
            raise NoBoard("a 2 by 2 board has no square for the troll")
        self._tie_break = tie_break
        self._fair = fair
        self._rand = Random(seed)
        self.reset_game()

    # Steps 2 and 3: the deal.

    def _init_board(self, rows: int, cols: int, rand: Random) -> list[list[GamePiece]]:
        """A new board, with the troll on a random square."""
        while True:
            self._cur_troll_row = self._get_rand_troll_row(rand, rows)
            self._cur_troll_col = self._get_rand_troll_col(rand, cols)
            if self._troll_square != (rows - 1, cols - 1):  # Never on the treasure.
                break
        self._treasure = Treasure(self.TREASURE_POINTS)
        board: list[list[GamePiece]] = [[EmptyPiece() for _ in range(cols)] for _ in range(rows)]
        board[0][0] = Player(self.INIT_PLAYER_POINTS)
        board[rows - 1][cols - 1] = self._treasure
        board[self._cur_troll_row][self._cur_troll_col] = Troll()
        return board

    def _get_rand_troll_row(self, rand: Random, num_rows: int) -> int:
        """Any row but the first."""
        return 1 + rand.next_int(num_rows - 1)

    def _get_rand_troll_col(self, rand: Random, num_cols: int) -> int:
        """Any column but the first."""
        return 1 + rand.next_int(num_cols - 1)

    # Step 4: a round.

    def move_player(self, direction: str) -> None:
        """Play one round: the player goes "u", "d", "l" or "r", and then the troll steps."""
        if direction not in DIRECTIONS:
            raise ValueError(f"direction must be 'u', 'd', 'l' or 'r', not {direction!r}")
        if self._player_wins or self._player_loses:
            return
        if self._player_alive(self._cur_player_row, self._cur_player_col):
            self._adjust_player_life_level(self._cur_player_row, self._cur_player_col)
            row, col = self._square_beyond(self._player_square, direction)
            self._put_player(row, col)
        if not self._player_loses:
            self._move_troll()

    def _player_alive(self, row: int, col: int) -> bool:
        return self._game_board[row][col].is_alive()

    def _adjust_player_life_level(self, row: int, col: int) -> None:
        self._game_board[row][col].update_life_points(self.PLAYER_POINTS_DEC)

    def _player_found_treasure(self, row: int, col: int) -> bool:
        return row == self.ROWS - 1 and col == self.COLS - 1

    def _square_beyond(self, square: Square, direction: str) -> Square:
        """The next square in that direction, or the same one at the edge of the board."""
        down, right = DIRECTIONS[direction]
        row, col = square[0] + down, square[1] + right
        if 0 <= row < self.ROWS and 0 <= col < self.COLS:
            return row, col
        return square

    # Step 5: the troll's step.

    def _calc_new_troll_coordinates(
        self, player_row: int, player_col: int, troll_row: int, troll_col: int
    ) -> tuple[int, int]:
        """The square that shortens the longer of the troll's two distances to the player."""
        row_distance = abs(player_row - troll_row)
        col_distance = abs(player_col - troll_col)
        if row_distance == col_distance:
            changes_row = self._tie_break == "row"
        else:
            changes_row = row_distance > col_distance
        if changes_row:
            return _one_toward(player_row, troll_row), troll_col
        return troll_row, _one_toward(player_col, troll_col)

    # Step 6: moving the pieces, winning and losing.

    def _put_player(self, row: int, col: int) -> None:
        """Move the player to a square, which may win or lose the game."""
        old_row, old_col = self._player_square
        if (row, col) == self._troll_square:
            self._overwrite_position_with_empty(old_row, old_col)
            self._player_loses = True
        elif self._player_found_treasure(row, col):
            self._overwrite_position(old_row, old_col, row, col)
            self._player_wins = True
        else:
            self._swap_position(old_row, old_col, row, col)
        self._cur_player_row, self._cur_player_col = row, col

    def _move_troll(self) -> None:
        """Step toward the player, and catch one who is not safe on the treasure."""
        old_row, old_col = self._troll_square
        row, col = self._calc_new_troll_coordinates(
            self._cur_player_row, self._cur_player_col, old_row, old_col
        )
        if (row, col) == self._player_square:
            if self._player_wins:
                return
            self._player_loses = True
        self._overwrite_position(old_row, old_col, row, col)
        if self._troll_square == self._treasure_square and (row, col) != self._treasure_square:
            self._game_board[old_row][old_col] = self._treasure  # The troll has stepped off it.
        self._cur_troll_row, self._cur_troll_col = row, col

    def _overwrite_position_with_empty(self, row: int, col: int) -> None:
        self._game_board[row][col] = EmptyPiece()

    def _overwrite_position(self, old_row: int, old_col: int, new_row: int, new_col: int) -> None:
        """Move a piece onto another, which leaves the board."""
        piece = self._game_board[old_row][old_col]
        self._overwrite_position_with_empty(old_row, old_col)
        self._game_board[new_row][new_col] = piece

    def _swap_position(self, cur_row: int, cur_col: int, new_row: int, new_col: int) -> None:
        piece = self._game_board[cur_row][cur_col]
        self._game_board[cur_row][cur_col] = self._game_board[new_row][new_col]
        self._game_board[new_row][new_col] = piece

    # Step 7: the results.

    def player_wins(self) -> bool:
        return self._player_wins

    def player_loses(self) -> bool:
        return self._player_loses

    def get_treasure_points(self) -> int:
        return self._treasure.get_life_points()

    def get_game_str(self) -> str:
        """The board as text, with a newline after every row."""
        return "".join(f"|{'|'.join(row)}|\n" for row in self.rows)

    # Step 8: a new game.

    def reset_game(self) -> None:
        """Start a new game, dealt by the same generator."""
        self._cur_player_row = 0
        self._cur_player_col = 0
        self._player_wins = False
        self._player_loses = False
        if self._fair:
            self._game_board = self._init_fair_board()
        else:
            self._game_board = self._init_board(self.ROWS, self.COLS, self._rand)

    # Beyond the course: fair boards, and what hints and the window need to know.

    @property
    def rows(self) -> tuple[str, ...]:
        """The board's symbols, one string for each row."""
        rows = []
        for pieces in self._game_board:
            rows.append("".join([piece.show() for piece in pieces]))
        return tuple(rows)

    @property
    def seed(self) -> int:
        """The seed that deals these games again."""
        return self._rand.seed

    @property
    def fair(self) -> bool:
        """Whether only boards that can be won are dealt."""
        return self._fair

    @property
    def life(self) -> int:
        """The player's life points: none, once caught."""
        if self._player_loses:
            return 0
        return self._game_board[self._cur_player_row][self._cur_player_col].get_life_points()

    @property
    def winning_moves(self) -> tuple[str, ...]:
        """The moves after which this game can still be won."""
        if self._player_wins or self._player_loses:
            return ()
        return self._solve(self._safe_solver(), self._player_square, self.life)

    @property
    def _player_square(self) -> Square:
        return self._cur_player_row, self._cur_player_col

    @property
    def _troll_square(self) -> Square:
        return self._cur_troll_row, self._cur_troll_col

    @property
    def _treasure_square(self) -> Square:
        return self.ROWS - 1, self.COLS - 1

    def _init_fair_board(self) -> list[list[GamePiece]]:
        """The next board that can be won."""
        solver = self._safe_solver()
        for _ in range(100 * self.ROWS * self.COLS):  # By then, every square has come up often.
            board = self._init_board(self.ROWS, self.COLS, self._rand)
            if self._solve(solver, (0, 0), self.INIT_PLAYER_POINTS):
                return board
        size = f"{self.ROWS} by {self.COLS}"
        raise NoBoard(f"no {size} board can be won with {self.INIT_PLAYER_POINTS} life points")

    @cached_property
    def _solver(self) -> Solver:
        """It remembers its answers from game to game."""
        return self._new_solver()

    def _new_solver(self) -> Solver:
        return Solver(self._square_beyond, self._calc_new_troll_coordinates, self._treasure_square)

    def _safe_solver(self) -> Solver:
        """A subclass's troll may count its steps or draw numbers, so try it on a copy."""
        if type(self)._calc_new_troll_coordinates is TrollGame._calc_new_troll_coordinates:
            return self._solver
        from copy import deepcopy  # Imported only when needed, so that the game starts sooner.

        return deepcopy(self)._new_solver()

    def _solve(self, solver: Solver, player: Square, life: int) -> tuple[str, ...]:
        if life <= 0:
            return ()
        cost = -self.PLAYER_POINTS_DEC
        moves_left = math.ceil(life / cost) if cost > 0 else math.inf
        return solver.winning_moves(player, self._troll_square, moves_left)


def _one_toward(goal: int, start: int) -> int:
    """The row or column next to `start` on the way to `goal`."""
    if goal > start:
        return start + 1
    if goal < start:
        return start - 1
    return start
