"""Part 1: the four kinds of creature."""

from humanoid import Humanoid
from mode import Mode

LAST_COLUMN = 9


class Hobbit(Humanoid):
    """All the hobbits, as one piece."""

    DEFAULT_APPEARANCE = "h"
    MAX_HIT_POINTS = 10
    HIDE_TERRAIN = 50
    EAST = 6
    SOUTH = 2

    def attack(self):
        return self.roll(1, 6)

    def deduct_damage(self, damage):
        if self.roll(1, 100) > self.HIDE_TERRAIN:
            super().deduct_damage(damage)
        elif Mode.debug:
            print(">> the hobbits hide")

    def move(self):
        if self.column < LAST_COLUMN:
            return self.position_to_location(self.EAST)
        return self.position_to_location(self.SOUTH)


class Human(Humanoid):
    """Boromir."""

    DEFAULT_APPEARANCE = "B"
    MAX_HIT_POINTS = 20

    def attack(self):
        return self.roll(4, 13)

    def deduct_damage(self, damage):
        if not Mode.cheat:
            super().deduct_damage(damage)
        elif Mode.debug:
            print(">> Boromir is invulnerable")


class Goblin(Humanoid):
    """The weaker orc."""

    DEFAULT_APPEARANCE = "g"
    IS_ORC = True

    def attack(self):
        return self.roll(1, 8)


class UrukHai(Humanoid):
    """The stronger orc, which has a bow."""

    DEFAULT_APPEARANCE = "U"
    IS_ORC = True
    MAX_HIT_POINTS = 14
    DEFAULT_RANGE = 2

    def attack(self):
        return self.roll(3, 9)
