"""The Python assignment, solved from the starter's docstrings."""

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
        self._rand = Random(seed)
        self.reset_game()

    def _init_board(self, rows, cols, rand):
        while True:
            self._cur_troll_row = self._get_rand_troll_row(rand, rows)
            self._cur_troll_col = self._get_rand_troll_col(rand, cols)
            if self._cur_troll_row != rows - 1 or self._cur_troll_col != cols - 1:
                break
        board = [[EmptyPiece() for _ in range(cols)] for _ in range(rows)]
        board[0][0] = Player(self.INIT_PLAYER_POINTS)
        board[rows - 1][cols - 1] = Treasure(self.TREASURE_POINTS)
        board[self._cur_troll_row][self._cur_troll_col] = Troll()
        return board

    def _get_rand_troll_row(self, rand, num_rows):
        return rand.next_int(num_rows - 1) + 1

    def _get_rand_troll_col(self, rand, num_cols):
        return rand.next_int(num_cols - 1) + 1

    def move_player(self, direction):
        old_row, old_col = self._cur_player_row, self._cur_player_col
        row, col = old_row, old_col
        if self._player_alive(row, col):
            self._adjust_player_life_level(row, col)
            if direction == "u" and row > 0:
                row -= 1
            elif direction == "d" and row < self.ROWS - 1:
                row += 1
            elif direction == "l" and col > 0:
                col -= 1
            elif direction == "r" and col < self.COLS - 1:
                col += 1
        self._cur_player_row, self._cur_player_col = row, col
        troll = (self._cur_troll_row, self._cur_troll_col)
        if (row, col) == troll:
            self._player_loses = True
            self._overwrite_position_with_empty(old_row, old_col)
            return
        if self._player_found_treasure(row, col):
            self._player_wins = True
            self._overwrite_position(old_row, old_col, row, col)
        else:
            self._swap_position(old_row, old_col, row, col)
        step = self._calc_new_troll_coordinates(row, col, troll[0], troll[1])
        if step == (row, col):
            if self._player_wins:
                return
            self._player_loses = True
        self._overwrite_position(troll[0], troll[1], step[0], step[1])
        self._cur_troll_row, self._cur_troll_col = step

    def _player_alive(self, row, col):
        return self._game_board[row][col].is_alive()

    def _adjust_player_life_level(self, row, col):
        self._game_board[row][col].update_life_points(self.PLAYER_POINTS_DEC)

    def _player_found_treasure(self, row, col):
        return row == self.ROWS - 1 and col == self.COLS - 1

    def _calc_new_troll_coordinates(self, player_row, player_col, troll_row, troll_col):
        if abs(player_row - troll_row) > abs(player_col - troll_col):
            return troll_row + (1 if player_row > troll_row else -1), troll_col
        return troll_row, troll_col + (1 if player_col > troll_col else -1)

    def _overwrite_position_with_empty(self, row, col):
        self._game_board[row][col] = EmptyPiece()

    def _overwrite_position(self, old_row, old_col, new_row, new_col):
        self._game_board[new_row][new_col] = self._game_board[old_row][old_col]
        self._overwrite_position_with_empty(old_row, old_col)

    def _swap_position(self, cur_row, cur_col, new_row, new_col):
        other = self._game_board[new_row][new_col]
        self._game_board[new_row][new_col] = self._game_board[cur_row][cur_col]
        self._game_board[cur_row][cur_col] = other

    def player_wins(self):
        return self._player_wins

    def player_loses(self):
        return self._player_loses

    def get_treasure_points(self):
        return self.TREASURE_POINTS

    def reset_game(self):
        self._cur_player_row = self._cur_player_col = 0
        self._player_wins = self._player_loses = False
        self._game_board = self._init_board(self.ROWS, self.COLS, self._rand)

    def get_game_str(self):
        text = ""
        for row in self._game_board:
            text += "|" + "|".join([piece.show() for piece in row]) + "|\n"
        return text
