class TrollGame:
    # It finds the pieces by scanning the board, and so do the getters. It uses no other member.

    def _find(self, kind):
        for row, pieces in enumerate(self._game_board):
            for col, piece in enumerate(pieces):
                if isinstance(piece, kind):
                    return row, col
        return None

    def move_player(self, direction):
        old, troll = self._find(Player), self._find(Troll)
        new = self._pay(direction, *old)
        if new == troll:
            if not fault("survives stepping onto the troll"):
                self._overwrite_position_with_empty(*old)
            return
        self._place_player(old, new)
        step = self._calc_new_troll_coordinates(
            *(old if fault("aims at the old square") else new), *troll
        )
        if step != new or not (new == (7, 9) or fault("survives being caught")):
            self._place_troll(troll, step)

    def player_wins(self):
        piece = self._game_board[7][9]
        return isinstance(piece, Player) and (piece.is_alive() or not fault("a win needs life"))

    def player_loses(self):
        return self._find(Player) is None

    def reset_game(self):
        if fault("a reset makes a generator"):
            self._rand = Random(5)
        self._start()

    def _init_board(self, rows, cols, rand):
        return self._board_with(self._draw_troll(rows, cols, rand))
