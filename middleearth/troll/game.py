"""The rules of the Troll Game, in the methods of the course's skeleton."""

from middleearth.java_random import Random
from middleearth.troll import _solver, _steps
from middleearth.troll._steps import START, TREASURE, Square
from middleearth.troll.pieces import EmptyPiece, GamePiece, Player, Treasure, Troll


class TrollGame:
    """The board and its state.

    `tie_break` is what the troll changes when its two distances are equal: "column" or "row".
    With `fair`, only boards that can be won are dealt.
    """

    INIT_PLAYER_POINTS = 160
    PLAYER_POINTS_DEC = -10
    TREASURE_POINTS = 500
    ROWS = _steps.ROWS
    COLS = _steps.COLS

    def __init__(
        self, seed: int | None = None, *, tie_break: str = "column", fair: bool = False
    ) -> None:
        if tie_break not in _steps.TIE_BREAKS:
            raise ValueError(f"tie_break must be 'column' or 'row', not {tie_break!r}")
        self._tie_break = tie_break
        self._fair = fair
        self._rand = Random(seed)
        self.reset_game()

    def reset_game(self) -> None:
        """Start a new game, dealt by the same generator."""
        self._cur_player_row, self._cur_player_col = START
        self._player_wins = False
        self._player_loses = False
        self._game_board = self._init_board(self.ROWS, self.COLS, self._rand)

    def move_player(self, direction: str) -> None:
        """Play one round: the player goes "u", "d", "l" or "r", and then the troll steps."""
        if direction not in _steps.DIRECTIONS:
            raise ValueError(f"direction must be 'u', 'd', 'l' or 'r', not {direction!r}")
        if self._player_wins or self._player_loses:
            return
        if self._player_alive(*self._player_square):
            self._adjust_player_life_level(*self._player_square)
            self._put_player(_steps.player_step(self._player_square, direction))
        if not self._player_loses:
            self._move_troll()

    def player_wins(self) -> bool:
        return self._player_wins

    def player_loses(self) -> bool:
        return self._player_loses

    def get_treasure_points(self) -> int:
        return self._treasure.get_life_points()

    def get_game_str(self) -> str:
        """The board as text, with a newline after every row."""
        return "".join(f"|{'|'.join(row)}|\n" for row in self.rows)

    @property
    def rows(self) -> tuple[str, ...]:
        """The board's symbols, one string for each row."""
        return tuple("".join([piece.show() for piece in row]) for row in self._game_board)

    @property
    def seed(self) -> int:
        """The seed that deals these games again."""
        return self._rand.seed

    @property
    def life(self) -> int:
        """The player's life points: none, once caught."""
        row, col = self._player_square
        return 0 if self._player_loses else self._game_board[row][col].get_life_points()

    @property
    def winning_moves(self) -> tuple[str, ...]:
        """The moves after which this game can still be won."""
        if self._player_wins or self._player_loses:
            return ()
        return self._solve(self._player_square, self.life)

    # The skeleton's helpers. The course's autograder calls them, so their names are fixed.

    def _init_board(self, rows: int, cols: int, rand: Random) -> list[list[GamePiece]]:
        """A new board, with the troll on a random square."""
        while True:
            self._cur_troll_row = self._get_rand_troll_row(rand, rows)
            self._cur_troll_col = self._get_rand_troll_col(rand, cols)
            if self._troll_square == (rows - 1, cols - 1):
                continue
            if not self._fair or self._solve(START, self.INIT_PLAYER_POINTS):
                break
        self._treasure = Treasure(self.TREASURE_POINTS)
        board: list[list[GamePiece]] = [[EmptyPiece() for _ in range(cols)] for _ in range(rows)]
        board[0][0] = Player(self.INIT_PLAYER_POINTS)
        board[-1][-1] = self._treasure
        board[self._cur_troll_row][self._cur_troll_col] = Troll()
        return board

    def _get_rand_troll_row(self, rand: Random, num_rows: int) -> int:
        """Any row but the first."""
        return 1 + rand.next_int(num_rows - 1)

    def _get_rand_troll_col(self, rand: Random, num_cols: int) -> int:
        """Any column but the first."""
        return 1 + rand.next_int(num_cols - 1)

    def _player_alive(self, row: int, col: int) -> bool:
        return self._game_board[row][col].is_alive()

    def _adjust_player_life_level(self, row: int, col: int) -> None:
        self._game_board[row][col].update_life_points(self.PLAYER_POINTS_DEC)

    def _player_found_treasure(self, row: int, col: int) -> bool:
        return (row, col) == TREASURE

    def _calc_new_troll_coordinates(
        self, player_row: int, player_col: int, troll_row: int, troll_col: int
    ) -> Square:
        """The row and column that the troll steps to."""
        return _steps.troll_step((player_row, player_col), (troll_row, troll_col), self._tie_break)

    def _overwrite_position_with_empty(self, row: int, col: int) -> None:
        self._game_board[row][col] = EmptyPiece()

    def _overwrite_position(self, old_row: int, old_col: int, new_row: int, new_col: int) -> None:
        """Move a piece onto another, which leaves the board."""
        piece = self._game_board[old_row][old_col]
        self._overwrite_position_with_empty(old_row, old_col)
        self._game_board[new_row][new_col] = piece

    def _swap_position(self, cur_row: int, cur_col: int, new_row: int, new_col: int) -> None:
        here, there = self._game_board[cur_row], self._game_board[new_row]
        here[cur_col], there[new_col] = there[new_col], here[cur_col]

    # Helpers of our own.

    @property
    def _player_square(self) -> Square:
        return self._cur_player_row, self._cur_player_col

    @property
    def _troll_square(self) -> Square:
        return self._cur_troll_row, self._cur_troll_col

    def _put_player(self, square: Square) -> None:
        """Move the player to `square`, which may win or lose the game."""
        if square == self._troll_square:
            self._overwrite_position_with_empty(*self._player_square)
            self._player_loses = True
        elif self._player_found_treasure(*square):
            self._overwrite_position(*self._player_square, *square)
            self._player_wins = True
        else:
            self._swap_position(*self._player_square, *square)
        self._cur_player_row, self._cur_player_col = square

    def _move_troll(self) -> None:
        """Step toward the player, and catch one who is not safe on the treasure."""
        square = self._calc_new_troll_coordinates(*self._player_square, *self._troll_square)
        if square == self._player_square:
            if self._player_wins:
                return
            self._player_loses = True
        self._overwrite_position(*self._troll_square, *square)
        if self._troll_square == TREASURE:
            self._game_board[-1][-1] = self._treasure
        self._cur_troll_row, self._cur_troll_col = square

    def _solve(self, player: Square, life: int) -> tuple[str, ...]:
        moves_left = life // -self.PLAYER_POINTS_DEC
        return _solver.winning_moves(player, self._troll_square, moves_left, self._tie_break)
