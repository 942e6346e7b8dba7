"""A second answer, as a beginner writes one: nested loops over the grid, and state in flags."""

from humanoid import Humanoid
from mode import Mode


class Hobbit(Humanoid):
    DEFAULT_APPEARANCE = "h"
    MAX_HIT_POINTS = 10
    HIDE_TERRAIN = 50
    EAST = 6
    SOUTH = 2

    def attack(self):
        return self.roll(1, 6)

    def deduct_damage(self, damage):
        hidden = self.roll(1, 100) <= self.HIDE_TERRAIN
        if not hidden:
            self.hit_points = self.hit_points - damage


class Human(Humanoid):
    DEFAULT_APPEARANCE = "B"
    MAX_HIT_POINTS = 20

    def attack(self):
        return self.roll(4, 13)

    def deduct_damage(self, damage):
        if Mode.cheat:
            damage = 0
        self.hit_points = self.hit_points - damage


class Goblin(Humanoid):
    DEFAULT_APPEARANCE = "g"
    IS_ORC = True

    def attack(self):
        return self.roll(1, 8)


class UrukHai(Humanoid):
    DEFAULT_APPEARANCE = "U"
    IS_ORC = True
    MAX_HIT_POINTS = 14
    DEFAULT_RANGE = 2

    def attack(self):
        return self.roll(3, 9)
