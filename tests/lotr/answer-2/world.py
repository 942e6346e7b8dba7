"""The grid. Each step has its own loops, and shares little with the others."""

from humanoid import Humanoid
from java_random import Random
from me_object import Exit
from mode import Mode
from pieces import Goblin, Hobbit, Human, UrukHai

DOWN = {1: 1, 2: 1, 3: 1, 4: 0, 5: 0, 6: 0, 7: -1, 8: -1, 9: -1}
RIGHT = {1: -1, 2: 0, 3: 1, 4: -1, 5: 0, 6: 1, 7: -1, 8: 0, 9: 1}


class MEWorld:
    SIZE = 10
    MIN = 0
    MAX = SIZE - 1

    KINDS = (Human, Hobbit, Goblin, UrukHai, Exit)
    START = (
        "Bh........",
        "..........",
        "...U......",
        "..........",
        "......g...",
        "..........",
        ".g.......g",
        "..........",
        "....U.....",
        ".........X",
    )

    def __init__(self, seed=None):
        self.random = Random(seed)
        self.grid = [[None] * self.SIZE for _ in range(self.SIZE)]
        self.boromir = None
        self.hobbits = None
        for row, symbols in enumerate(self._starting_rows()):
            for column, symbol in enumerate(symbols):
                self.grid[row][column] = self._new_piece(symbol, row, column)
                if symbol == "B":
                    self.boromir = self.grid[row][column]
                if symbol == "h":
                    self.hobbits = self.grid[row][column]
        self.boromir_alive = self.boromir is not None
        self.hobbits_alive = True

    def _starting_rows(self):
        return self.START

    def _new_piece(self, symbol, row, column):
        for kind in self.KINDS:
            if symbol == kind.DEFAULT_APPEARANCE:
                if not issubclass(kind, Humanoid):
                    return kind()
                creature = kind(self.random, row, column)
                creature.world = self
                return creature
        return None

    def display(self):
        print("  0 1 2 3 4 5 6 7 8 9")
        for r in range(10):
            line = str(r)
            for c in range(10):
                if self.grid[r][c] is None:
                    line += " ."
                else:
                    line += " " + self.grid[r][c].appearance
            print(line)
        if self.boromir_alive:
            print("Boromir:", self.boromir.hit_points)
        print("Hobbits:", self.hobbits.hit_points)

    def move_boromir(self, key):
        if key == 5:
            return True
        new_row = self.boromir.row + DOWN[key]
        new_col = self.boromir.column + RIGHT[key]
        if new_row < 0 or new_row > 9 or new_col < 0 or new_col > 9:
            print("That is off the map.")
            return False
        if self.grid[new_row][new_col] is not None:
            print("Someone is there.")
            return False
        self.grid[self.boromir.row][self.boromir.column] = None
        self.grid[new_row][new_col] = self.boromir
        self.boromir.update_location(new_row, new_col)
        return True

    def boromir_attack(self, key):
        r = self.boromir.row + DOWN[key]
        c = self.boromir.column + RIGHT[key]
        if r < 0 or r > 9 or c < 0 or c > 9:
            return
        target = self.grid[r][c]
        if isinstance(target, (Goblin, UrukHai)):
            target.deduct_damage(self.boromir.attack())
            if target.hit_points <= 0:
                self.grid[r][c] = None

    def move_hobbits(self):
        row = self.hobbits.row
        col = self.hobbits.column
        if col < 9:
            col += 1
        else:
            row += 1
        at_exit = row == 9 and col == 9
        if at_exit or self.grid[row][col] is None:
            self.grid[self.hobbits.row][self.hobbits.column] = None
            self.grid[row][col] = self.hobbits
            self.hobbits.update_location(row, col)
        if at_exit:
            Mode.set_game_status(Mode.WON)

    def hobbits_attack(self):
        attacked = False
        for r in range(self.hobbits.row - 1, self.hobbits.row + 2):
            for c in range(self.hobbits.column - 1, self.hobbits.column + 2):
                if not attacked and 0 <= r <= 9 and 0 <= c <= 9:
                    orc = self.grid[r][c]
                    if isinstance(orc, (Goblin, UrukHai)):
                        attacked = True
                        orc.deduct_damage(self.hobbits.attack())
                        if orc.hit_points <= 0:
                            self.grid[r][c] = None

    def move_orcs(self):
        for r in range(10):
            for c in range(10):
                orc = self.grid[r][c]
                if isinstance(orc, (Goblin, UrukHai)) and not orc.has_moved:
                    orc.has_moved = True
                    self.move_orc(orc, r, c)
        for r in range(10):
            for c in range(10):
                if isinstance(self.grid[r][c], Humanoid):
                    self.grid[r][c].has_moved = False

    def move_orc(self, orc, r, c):
        tries = 0
        moved = False
        while not moved and tries < 10:
            tries += 1
            key = orc.roll(1, 9)
            to_row = r + DOWN[key]
            to_col = c + RIGHT[key]
            inside = to_row >= 0 and to_row < 10 and to_col >= 0 and to_col < 10
            if key == 5:
                moved = True
            elif inside and self.grid[to_row][to_col] is None:
                self.grid[to_row][to_col] = orc
                self.grid[r][c] = None
                orc.update_location(to_row, to_col)
                moved = True

    def orcs_attack(self):
        for r in range(10):
            for c in range(10):
                if isinstance(self.grid[r][c], (Goblin, UrukHai)):
                    self.orc_attack(self.grid[r][c], r, c)
        if not self.hobbits_alive:
            Mode.set_game_status(Mode.LOST)

    def orc_attack(self, orc, row, col):
        reach = orc.attack_range
        victim = None
        for r in range(row - reach, row + reach + 1):
            for c in range(col - reach, col + reach + 1):
                on_map = 0 <= r < 10 and 0 <= c < 10
                if on_map and isinstance(self.grid[r][c], (Human, Hobbit)):
                    victim = self.grid[r][c]
        if victim is not None:
            victim.deduct_damage(orc.attack())
            if victim is self.boromir and victim.hit_points <= 0:
                self.grid[victim.row][victim.column] = None
                self.boromir_alive = False
            if victim is self.hobbits and victim.hit_points <= 0:
                self.hobbits_alive = False
                self.grid[victim.row][victim.column] = None
