"""A second correct submission. It works out the whole round first, and then changes the board."""

from abc import ABC, abstractmethod

from java_random import Random


class GamePiece(ABC):
    def __init__(self, init_points=0):
        self._life_points = init_points

    def update_life_points(self, amount):
        if self.is_alive():
            self._life_points += amount

    def get_life_points(self):
        return self._life_points

    def is_alive(self):
        return self._life_points > 0

    @abstractmethod
    def get_type(self): ...

    @abstractmethod
    def show(self): ...


class EmptyPiece(GamePiece):
    def get_type(self):
        return "Empty"

    def show(self):
        return " "


class Player(GamePiece):
    def get_type(self):
        return "Player"

    def show(self):
        return "P"


class Troll(GamePiece):
    def get_type(self):
        return "Troll"

    def show(self):
        return "T"


class Treasure(GamePiece):
    def get_type(self):
        return "Treasure"

    def show(self):
        return "$"


class TrollGame:
    INIT_PLAYER_POINTS = 160
    PLAYER_POINTS_DEC = -10
    TREASURE_POINTS = 500
    ROWS = 8
    COLS = 10

    def __init__(self, seed=None):
        self._cur_player_row = 0
        self._cur_player_col = 0
        self._player_wins = False
        self._player_loses = False
        self._rand = Random(seed)
        self._game_board = self._init_board(self.ROWS, self.COLS, self._rand)

    def _init_board(self, rows, cols, rand):
        self._cur_troll_row = self._get_rand_troll_row(rand, rows)
        self._cur_troll_col = self._get_rand_troll_col(rand, cols)
        if self._cur_troll_row == 7 and self._cur_troll_col == 9:
            return self._init_board(rows, cols, rand)
        self._treasure = Treasure(self.TREASURE_POINTS)
        board = []
        for row in range(rows):
            board.append([EmptyPiece() for col in range(cols)])
            if row == self._cur_troll_row:
                board[row][self._cur_troll_col] = Troll()
        board[0][0] = Player(self.INIT_PLAYER_POINTS)
        board[7][9] = self._treasure
        return board

    def _get_rand_troll_row(self, rand, num_rows):
        return 1 + rand.next_int(num_rows - 1)

    def _get_rand_troll_col(self, rand, num_cols):
        return 1 + rand.next_int(num_cols - 1)

    def move_player(self, direction):
        down, right = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}[direction]
        row, col = self._cur_player_row + down, self._cur_player_col + right
        is_inside = row >= 0 and row < self.ROWS and col >= 0 and col < self.COLS
        if not is_inside or not self._player_alive(self._cur_player_row, self._cur_player_col):
            row, col = self._cur_player_row, self._cur_player_col
        self._adjust_player_life_level(self._cur_player_row, self._cur_player_col)
        to_row, to_col = self._calc_new_troll_coordinates(
            row, col, self._cur_troll_row, self._cur_troll_col
        )
        if self._player_found_treasure(row, col):
            self._player_wins = True
            self._overwrite_position(self._cur_player_row, self._cur_player_col, row, col)
            if to_row != row or to_col != col:
                self._overwrite_position(self._cur_troll_row, self._cur_troll_col, to_row, to_col)
        elif to_row == row and to_col == col:
            self._player_loses = True
            self._overwrite_position_with_empty(self._cur_player_row, self._cur_player_col)
            self._overwrite_position(self._cur_troll_row, self._cur_troll_col, row, col)
        else:
            self._swap_position(self._cur_player_row, self._cur_player_col, row, col)
            self._overwrite_position(self._cur_troll_row, self._cur_troll_col, to_row, to_col)
        self._cur_player_row = row
        self._cur_player_col = col
        self._cur_troll_row = to_row
        self._cur_troll_col = to_col

    def _player_alive(self, row, col):
        return self._game_board[row][col].get_life_points() > 0

    def _adjust_player_life_level(self, row, col):
        self._game_board[row][col].update_life_points(self.PLAYER_POINTS_DEC)

    def _player_found_treasure(self, row, col):
        return (row, col) == (7, 9)

    def _calc_new_troll_coordinates(self, player_row, player_col, troll_row, troll_col):
        down = player_row - troll_row
        right = player_col - troll_col
        if abs(down) >= abs(right) and down != 0:
            troll_row += 1 if down > 0 else -1
        elif right != 0:
            troll_col += 1 if right > 0 else -1
        return [troll_row, troll_col]

    def _overwrite_position_with_empty(self, row, col):
        self._game_board[row][col] = EmptyPiece()

    def _overwrite_position(self, old_row, old_col, new_row, new_col):
        piece = self._game_board[old_row][old_col]
        self._game_board[old_row][old_col] = EmptyPiece()
        self._game_board[new_row][new_col] = piece

    def _swap_position(self, cur_row, cur_col, new_row, new_col):
        mover = self._game_board[cur_row][cur_col]
        self._game_board[cur_row][cur_col] = self._game_board[new_row][new_col]
        self._game_board[new_row][new_col] = mover

    def player_wins(self):
        return self._player_wins

    def player_loses(self):
        return self._player_loses

    def get_treasure_points(self):
        return self._treasure.get_life_points()

    def reset_game(self):
        self._cur_player_row = 0
        self._cur_player_col = 0
        self._player_wins = False
        self._player_loses = False
        self._game_board = self._init_board(self.ROWS, self.COLS, self._rand)

    def get_game_str(self):
        text = ""
        for row in self._game_board:
            text += "|" + "|".join([piece.show() for piece in row]) + "|\n"
        return text
