class TrollGame:
    # A game is lost if the piece on the player's square is not alive. Helpers look at types.

    def move_player(self, direction):
        old = self._cur_player_row, self._cur_player_col
        troll = self._cur_troll_row, self._cur_troll_col
        new = self._pay(direction, *old)
        if new == troll and fault("survives stepping onto the troll"):
            return
        self._cur_player_row, self._cur_player_col = new
        if new == troll:
            self._overwrite_position_with_empty(*old)
            return
        self._place_player(old, new)
        step = self._calc_new_troll_coordinates(
            *(old if fault("aims at the old square") else new), *troll
        )
        if step != new or not fault("survives being caught"):
            self._place_troll(troll, step)
            self._cur_troll_row, self._cur_troll_col = step

    def _pay(self, direction, row, col):
        steps = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
        ignored = "d" * fault("ignores d") + "l" * fault("ignores l") + "r" * fault("ignores r")
        if direction in ignored:
            return row, col
        new = row + steps[direction][0], col + steps[direction][1]
        if new[0] < 0 and fault("wraps at the top"):
            new = 7, col
        is_wall = new[0] not in range(8) or new[1] not in range(10)
        if not (is_wall and fault("a wall is free")):
            self._adjust_player_life_level(row, col)
        return (row, col) if is_wall else new

    def _player_alive(self, row, col):
        piece = self._game_board[row][col]
        return piece.get_type() == "Player" and piece.is_alive()

    def player_wins(self):
        is_there = self._game_board[7][9].get_type() == "Player"
        return is_there and (self._player_alive(7, 9) or not fault("a win needs life"))

    def player_loses(self):
        square = self._cur_player_row, self._cur_player_col
        return square != (7, 9) and not self._player_alive(*square)

    def reset_game(self):
        if not fault("a reset keeps the square"):
            self._cur_player_row = self._cur_player_col = 0
        if fault("a reset makes a generator"):
            self._rand = Random(5)
        self._start()
