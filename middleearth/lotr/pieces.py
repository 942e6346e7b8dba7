"""The four kinds of creature that the student writes."""

from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import Exit, MEObject, Outcome
from middleearth.lotr.mode import Mode

# The given classes can be imported from here too.
__all__ = ["Exit", "Goblin", "Hobbit", "Human", "Humanoid", "MEObject", "Outcome", "UrukHai"]


class Human(Humanoid):
    """Boromir, whom the player steers."""

    DEFAULT_APPEARANCE = "B"
    MAX_HIT_POINTS = 20

    NAME = "Boromir"
    COLOUR = "blue"
    SHAPE = "shield"
    DEFENCE = "invulnerable"

    def story_name(self) -> str:
        return self.kind_name()

    def attack(self) -> int:
        return self.roll(4, 13)

    def deduct_damage(self, damage: int) -> Outcome | None:
        if Mode.cheat:
            return Outcome.INVULNERABLE
        return super().deduct_damage(damage)


class Hobbit(Humanoid):
    """All the hobbits, as one piece. They keep to their route and are good at hiding."""

    DEFAULT_APPEARANCE = "h"
    MAX_HIT_POINTS = 10
    HIDE_TERRAIN = 50  # Per cent.
    EAST = 6
    SOUTH = 2

    NAME = "hobbits"
    COLOUR = "green"
    SHAPE = "circle"
    NOTE = "hide half the time"
    DEFENCE = "hidden"
    DEFENCE_STORY = "{target} hid from {attacker}."

    def attack(self) -> int:
        return self.roll(1, 6)

    def deduct_damage(self, damage: int) -> Outcome | None:
        if self.roll(0, 99) < self.HIDE_TERRAIN:
            return Outcome.HIDDEN
        return super().deduct_damage(damage)

    def move(self) -> Coordinate:
        last_column = self.world.MAX if hasattr(self, "world") else 9
        return self.position_to_location(self.EAST if self.column < last_column else self.SOUTH)


class Goblin(Humanoid):
    """The lesser orc."""

    DEFAULT_APPEARANCE = "g"
    IS_ORC = True

    COLOUR = "purple"
    SHAPE = "triangle"

    def attack(self) -> int:
        return self.roll(1, 8)


class UrukHai(Humanoid):
    """The greater orc, whose bow shoots over anything in between."""

    DEFAULT_APPEARANCE = "U"
    MAX_HIT_POINTS = 14
    DEFAULT_RANGE = 2
    IS_ORC = True

    NAME = "Uruk-hai"
    COLOUR = "red"
    SHAPE = "horns"
    NOTE = "shoots two squares"

    def attack(self) -> int:
        return self.roll(3, 9)
