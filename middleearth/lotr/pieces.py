"""Everything that stands on the grid: MEObject, its child Humanoid, and their kinds."""

from enum import Enum

from middleearth.java_random import Random
from middleearth.lotr._grid import EXIT, KEYPAD
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.mode import Mode


class Outcome(Enum):
    """What became of a blow."""

    HURT = "hurt"
    HIDDEN = "hidden"
    INVULNERABLE = "invulnerable"


class MEObject:
    """Anything with a symbol and hit points. A subclass describes itself in these constants."""

    DEFAULT_APPEARANCE = " "
    DEFAULT_HIT_POINTS = 6
    DEAD = 0

    NAME = ""  # If this is empty, the class's name is used.
    COLOUR = "grey"
    SHAPE = "square"

    def __init__(self, appearance: str | None = None, hit_points: int | None = None) -> None:
        self.appearance = self.DEFAULT_APPEARANCE if appearance is None else appearance
        self.hit_points = self.DEFAULT_HIT_POINTS if hit_points is None else hit_points

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.appearance!r}, {self.hit_points} hp>"

    @classmethod
    def kind_name(cls) -> str:
        """What this kind is called, as in "goblin"."""
        if cls is MEObject:
            return "obstacle"
        return cls.NAME or cls.__name__.lower()

    def story_name(self) -> str:
        """What it is called in a sentence, as in "the goblin"."""
        return f"the {self.kind_name()}"

    @property
    def is_alive(self) -> bool:
        return self.hit_points > self.DEAD

    def deduct_damage(self, damage: int) -> Outcome | None:
        """Take a blow, and say what became of it. An override need not say."""
        self.hit_points -= damage
        return Outcome.HURT


class Exit(MEObject):
    """The hobbits' goal, in the bottom right corner."""

    DEFAULT_APPEARANCE = "X"
    COLOUR = "yellow"
    SHAPE = "arch"


class Humanoid(MEObject):
    """A creature that moves and fights, drawing its luck from the world's generator."""

    MAX_HIT_POINTS = MEObject.DEFAULT_HIT_POINTS
    DEFAULT_RANGE = 1
    ATTACK_DAMAGE = 2
    IS_ORC = False  # Orcs fight all who are not orcs.

    COLOUR = "orange"
    SHAPE = "diamond"
    NOTE = ""  # Its last column in the introduction.
    DEFENCE = ""  # How it escapes a blow, as one word for debug lines.
    DEFENCE_STORY = "{attacker} could not hurt {target}."

    def __init__(self, random: Random, row: int = 0, column: int = 0) -> None:
        super().__init__(self.DEFAULT_APPEARANCE, self.MAX_HIT_POINTS)
        self.row = row
        self.column = column
        self.attack_range = self.DEFAULT_RANGE
        self.has_moved = False
        self._random = random

    def __repr__(self) -> str:
        kind = type(self).__name__
        return f"<{kind} {self.appearance!r} at {self.location}, {self.hit_points} hp>"

    @property
    def location(self) -> Coordinate:
        return Coordinate(self.row, self.column)

    def attack(self) -> int:
        """The damage of one blow."""
        return self.ATTACK_DAMAGE

    def move(self) -> Coordinate:
        """The square it would like to go to, which may be its own. The world decides."""
        return self.position_to_location(self.roll(1, 9))

    def position_to_location(self, key: int) -> Coordinate:
        """The square that a keypad key points to from here, on the grid or not."""
        if key not in KEYPAD:
            raise ValueError(f"key must be from 1 to 9, not {key!r}")
        down, right = KEYPAD[key]
        return Coordinate(self.row + down, self.column + right)

    def update_location(self, row: int, column: int) -> None:
        self.row = row
        self.column = column

    def roll(self, low: int, high: int) -> int:
        """A random number from `low` to `high`, both included."""
        return low + self._random.next_int(high - low + 1)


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
        if self.column < EXIT.column:
            return self.position_to_location(self.EAST)
        return self.position_to_location(self.SOUTH)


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
