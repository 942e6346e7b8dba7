"""Everything that stands on the grid: MEObject, its child Humanoid, and the four kinds."""

from middleearth.java_random import Random
from middleearth.lotr._events import Outcome
from middleearth.lotr._grid import EXIT, KEYPAD
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.mode import Mode


class MEObject:
    """Anything with a symbol and hit points."""

    DEFAULT_APPEARANCE = " "
    DEFAULT_HIT_POINTS = 6
    DEAD = 0

    def __init__(
        self, appearance: str = DEFAULT_APPEARANCE, hit_points: int = DEFAULT_HIT_POINTS
    ) -> None:
        self.appearance = appearance
        self.hit_points = hit_points

    @property
    def is_alive(self) -> bool:
        return self.hit_points > self.DEAD

    def deduct_damage(self, damage: int) -> Outcome:
        """Take a blow, and say what became of it."""
        self.hit_points -= damage
        return Outcome.HURT


class Humanoid(MEObject):
    """A creature that moves and fights, drawing its luck from the world's generator."""

    MAX_HIT_POINTS = MEObject.DEFAULT_HIT_POINTS
    DEFAULT_RANGE = 1
    ATTACK_DAMAGE = 2
    IS_ORC = False

    def __init__(self, random: Random, row: int = 0, column: int = 0) -> None:
        super().__init__(self.DEFAULT_APPEARANCE, self.MAX_HIT_POINTS)
        self.row = row
        self.column = column
        self.attack_range = self.DEFAULT_RANGE
        self.has_moved = False
        self._random = random

    @property
    def location(self) -> Coordinate:
        return Coordinate(self.row, self.column)

    def attack(self) -> int:
        """The damage of one blow."""
        return self.ATTACK_DAMAGE

    def move(self) -> Coordinate:
        """The square it would like to go to, which may be its own. The world decides."""
        return self.position_to_location(self._roll(1, 9))

    def position_to_location(self, key: int) -> Coordinate:
        """The square that a keypad key points to from here, on the grid or not."""
        if key not in KEYPAD:
            raise ValueError(f"key must be from 1 to 9, not {key!r}")
        down, right = KEYPAD[key]
        return Coordinate(self.row + down, self.column + right)

    def update_location(self, row: int, column: int) -> None:
        self.row = row
        self.column = column

    def _roll(self, low: int, high: int) -> int:
        """A random number from `low` to `high`, both included."""
        return low + self._random.next_int(high - low + 1)


class Human(Humanoid):
    """Boromir, whom the player steers."""

    DEFAULT_APPEARANCE = "B"
    MAX_HIT_POINTS = 20

    def attack(self) -> int:
        return self._roll(4, 13)

    def deduct_damage(self, damage: int) -> Outcome:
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

    def attack(self) -> int:
        return self._roll(1, 6)

    def deduct_damage(self, damage: int) -> Outcome:
        if self._roll(0, 99) < self.HIDE_TERRAIN:
            return Outcome.HIDDEN
        return super().deduct_damage(damage)

    def move(self) -> Coordinate:
        return self.position_to_location(self.EAST if self.column < EXIT.column else self.SOUTH)


class Goblin(Humanoid):
    """The lesser orc."""

    DEFAULT_APPEARANCE = "g"
    IS_ORC = True

    def attack(self) -> int:
        return self._roll(1, 8)


class UrukHai(Humanoid):
    """The greater orc, whose bow shoots over anything in between."""

    DEFAULT_APPEARANCE = "U"
    MAX_HIT_POINTS = 14
    DEFAULT_RANGE = 2
    IS_ORC = True

    def attack(self) -> int:
        return self._roll(3, 9)
