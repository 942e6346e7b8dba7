class TrollGame:
    # Both squares are in members of its own.

    def _init_board(self, rows, cols, rand):
        if not (hasattr(self, "hero") and fault("a reset keeps the square")):
            self.hero = 0, 0
        self.villain = self._draw_troll(rows, cols, rand)
        return self._board_with(self.villain)

    def move_player(self, direction):
        old, self.hero = self.hero, self._pay(direction, *self.hero)
        if self.hero == self.villain:
            self._overwrite_position_with_empty(*old)
            self._player_loses = not fault("survives stepping onto the troll")
            return
        self._place_player(old, self.hero)
        if self._player_found_treasure(*self.hero):
            self._player_wins = self._player_alive(*self.hero) or not fault("a win needs life")
        aim = old if fault("aims at the old square") else self.hero
        step = self._calc_new_troll_coordinates(*aim, *self.villain)
        self._place_troll(self.villain, step)
        self.villain = step
        self._player_loses = step == self.hero and not fault("survives being caught")
