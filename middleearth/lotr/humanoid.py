"""Humanoid, the parent of every creature. The handout gives this class to students."""

from typing import TYPE_CHECKING

from middleearth.java_random import Random
from middleearth.lotr._keypad import KEYPAD
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.me_object import MEObject

if TYPE_CHECKING:
    from middleearth.lotr.world import MEWorld


class Humanoid(MEObject):
    """A creature that moves and fights. Its random numbers come from the world's generator."""

    MAX_HIT_POINTS = MEObject.DEFAULT_HIT_POINTS
    DEFAULT_RANGE = 1
    ATTACK_DAMAGE = 2
    IS_ORC = False  # Orcs fight all who are not orcs.

    COLOUR = "orange"
    SHAPE = "diamond"
    NOTE = ""  # A few words about it for the introduction.
    DEFENCE = ""  # How it avoids damage, as one word for debug lines.
    DEFENCE_STORY = "{attacker} could not hurt {target}."

    world: "MEWorld"  # Set by the world when the creature is put on its grid.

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
        """The damage of one attack."""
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
