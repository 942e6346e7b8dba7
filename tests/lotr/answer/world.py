"""Part 2: the grid, and every method that changes it."""

from humanoid import Humanoid
from java_random import Random
from me_object import Exit
from mode import Mode
from pieces import Goblin, Hobbit, Human, UrukHai


def debug(message):
    if Mode.debug:
        print(">>", message)


class MEWorld:
    """Middle-earth. `grid[row][column]` is an MEObject, or None for an empty square."""

    SIZE = 10
    MIN = 0
    MAX = SIZE - 1
    MAX_TRIES = 20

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
        for row, symbols in enumerate(self._starting_rows()):
            for column, symbol in enumerate(symbols):
                self.grid[row][column] = self._new_piece(symbol, row, column)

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
        """Print the grid with its row and column numbers, and both heroes' hit points."""
        print("  " + " ".join([str(column) for column in range(self.SIZE)]))
        for row in range(self.SIZE):
            line = str(row) + "|"
            for piece in self.grid[row]:
                line += (piece.appearance if piece else " ") + "|"
            print(line)
        print(f"Hit points: Boromir {self.hit_points(Human)}, hobbits {self.hit_points(Hobbit)}")

    def creatures(self):
        """Every creature on the grid, in reading order."""
        return [piece for row in self.grid for piece in row if isinstance(piece, Humanoid)]

    def orcs(self):
        return [creature for creature in self.creatures() if creature.IS_ORC]

    def heroes(self):
        return [creature for creature in self.creatures() if not creature.IS_ORC]

    def find(self, kind):
        """The hero of that kind, or None if it is dead."""
        for hero in self.heroes():
            if isinstance(hero, kind):
                return hero
        return None

    def hit_points(self, kind):
        hero = self.find(kind)
        return hero.hit_points if hero else 0

    def move_boromir(self, key):
        """Returns False if he cannot go there."""
        boromir = self.find(Human)
        return self.try_move(boromir, boromir.position_to_location(key))

    def boromir_attacks(self, key):
        """Returns False if no orc is there."""
        boromir = self.find(Human)
        for orc in self.orcs():
            if orc.location == boromir.position_to_location(key):
                self.strike(boromir, orc)
                return True
        return False

    def move_hobbits(self):
        hobbits = self.find(Hobbit)
        square = hobbits.move()
        if square == (self.MAX, self.MAX):
            self.place(hobbits, square)
            Mode.set_game_status(Mode.WON)
            debug("status: WON")
        else:
            self.try_move(hobbits, square)

    def hobbits_attack(self):
        self.attack_one(self.find(Hobbit), self.orcs())

    def move_orcs(self):
        for orc in self.orcs():
            for _ in range(self.MAX_TRIES):
                if self.try_move(orc, orc.move()):
                    break

    def orcs_attack(self):
        for orc in self.orcs():
            self.attack_one(orc, self.heroes())
        if self.find(Hobbit) is None:
            Mode.set_game_status(Mode.LOST)
            debug("status: LOST")

    def try_move(self, creature, square):
        """Move to an empty square, or stay on the same one. Returns False for any other."""
        if not (self.MIN <= square.row <= self.MAX and self.MIN <= square.column <= self.MAX):
            debug(f"{creature.appearance} cannot go to {square}: off the grid")
            return False
        if self.grid[square.row][square.column] not in (None, creature):
            debug(f"{creature.appearance} cannot go to {square}: occupied")
            return False
        self.place(creature, square)
        return True

    def place(self, creature, square):
        debug(f"move: {creature.appearance} from {creature.location} to {square}")
        self.grid[creature.row][creature.column] = None
        self.grid[square.row][square.column] = creature
        creature.update_location(square.row, square.column)

    def attack_one(self, attacker, targets):
        """Strike the first target that is in range, if there is one."""
        for target in targets:
            if attacker.location.distance_to(target.location) <= attacker.attack_range:
                self.strike(attacker, target)
                return

    def strike(self, attacker, target):
        damage = attacker.attack()
        before = target.hit_points
        debug(f"attack: {attacker.appearance} at {attacker.location} on {target.appearance}")
        target.deduct_damage(damage)
        debug(f"rolled {damage}, hp {before} -> {target.hit_points}")
        if not target.is_alive:
            debug(f"slain: {target.appearance} at {target.location}")
            self.grid[target.row][target.column] = None
