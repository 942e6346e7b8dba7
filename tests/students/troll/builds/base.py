class TrollGame:
    INIT_PLAYER_POINTS = 150 if fault("starts with 150") else 160

    def __init__(self, seed=None):
        self._rand = Random(seed)
        self._cur_player_row = self._cur_player_col = 0
        self._player_wins = self._player_loses = False
        if seed is not None or not fault("no board without a seed"):
            self._start()

    def _start(self):
        self._game_board = self._init_board(8, 10, self._rand)

    def move_player(self, direction):
        old = self._cur_player_row, self._cur_player_col
        troll = self._cur_troll_row, self._cur_troll_col
        new = self._cur_player_row, self._cur_player_col = self._pay(direction, *old)
        step = self._calc_new_troll_coordinates(
            *(old if fault("aims at the old square") else new), *troll
        )
        if new == troll:
            self._player_loses = not fault("survives stepping onto the troll")
            self._overwrite_position_with_empty(*old)
            return
        self._place_player(old, new)
        if self._player_found_treasure(*new):
            self._player_wins = self._player_alive(*new) or not fault("a win needs life")
        elif step == new:
            self._player_loses = not fault("survives being caught")
        self._place_troll(troll, step)
        self._cur_troll_row, self._cur_troll_col = step

    def _pay(self, direction, row, col):
        if not (self._player_alive(row, col) or fault("a dead player moves")):
            return row, col
        new_row = row - (direction == "u") + (direction == "d" and not fault("ignores d"))
        new_col = col + (direction == "r" and not fault("ignores r"))
        new_col -= direction == "l" and not fault("ignores l")
        if new_row < 0 and fault("wraps at the top"):
            new_row = 7
        if new_col < 0 and fault("crashes at the left"):
            self._game_board[row][new_col - 10].show()
        is_wall = not (0 <= new_row < 8 and 0 <= new_col < 10)
        if not (is_wall and fault("a wall is free")):
            self._adjust_player_life_level(row, col)
        return (row, col) if is_wall else (new_row, new_col)

    def _place_player(self, old, new):
        if new == (7, 9) and not fault("swaps the treasure"):
            self._overwrite_position(*old, *new)
        else:
            self._swap_position(*old, *new)

    def _place_troll(self, old, new):
        self._overwrite_position(*old, *new)
        if fault("leaves a trail"):
            self._game_board[old[0]][old[1]] = Troll()

    def player_wins(self):
        return self._player_wins

    def player_loses(self):
        return self._player_loses

    def get_treasure_points(self):
        return self._game_board[7][9].get_life_points() if fault("a win scores 0") else 500

    def reset_game(self):
        if not fault("a reset keeps the square"):
            self._cur_player_row = self._cur_player_col = 0
        if fault("a reset makes a generator"):
            self._rand = Random(5)
        self._player_wins = False
        self._player_loses &= fault("a reset keeps the loss")
        self._start()

    def get_game_str(self):
        return "".join([f"|{'|'.join([p.show() for p in row])}|\n" for row in self._game_board])

    def _init_board(self, rows, cols, rand):
        self._cur_troll_row, self._cur_troll_col = troll = self._draw_troll(rows, cols, rand)
        return self._board_with(troll)

    def _draw_troll(self, rows, cols, rand):
        col = self._get_rand_troll_col(rand, cols) if fault("draws the column first") else 0
        square = self._get_rand_troll_row(rand, rows), col or self._get_rand_troll_col(rand, cols)
        again = square == (7, 9) and not fault("deals onto the treasure")
        return self._draw_troll(rows, cols, rand) if again else square

    def _board_with(self, troll):
        board = [[EmptyPiece()] * 10 for _ in range(8)]
        board[0][0], board[7][9] = Player(self.INIT_PLAYER_POINTS), Treasure(500)
        board[troll[0]][troll[1]] = Troll()
        return board

    def _get_rand_troll_row(self, rand, num_rows):
        return 1 + rand.next_int(num_rows - 1)

    def _get_rand_troll_col(self, rand, num_cols):
        return 1 + rand.next_int(num_cols - 1)

    def _player_alive(self, row, col):
        return self._game_board[row][col].is_alive()

    def _adjust_player_life_level(self, row, col):
        self._game_board[row][col].update_life_points(-10)

    def _player_found_treasure(self, row, col):
        return (row, col) == (7, 9)

    def _calc_new_troll_coordinates(self, player_row, player_col, troll_row, troll_col):
        down, right = player_row - troll_row, player_col - troll_col
        if down and (abs(down) >= abs(right) or fault("closes rows first")):
            return troll_row + (1 if down > 0 else -1), troll_col
        return troll_row, troll_col + (right > 0) - (right < 0)

    def _overwrite_position_with_empty(self, row, col):
        self._game_board[row][col] = EmptyPiece if fault("leaves no piece behind") else EmptyPiece()

    def _overwrite_position(self, old_row, old_col, new_row, new_col):
        piece = self._game_board[old_row][old_col]
        self._overwrite_position_with_empty(old_row, old_col)
        self._game_board[new_row][new_col] = piece

    def _swap_position(self, cur_row, cur_col, new_row, new_col):
        other = self._game_board[new_row][new_col]
        self._game_board[new_row][new_col] = self._game_board[cur_row][cur_col]
        self._game_board[cur_row][cur_col] = other
