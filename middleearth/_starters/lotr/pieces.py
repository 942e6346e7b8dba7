"""Part 1: the four kinds of creature. Read humanoid.py and me_object.py first.

Keep the names of the classes, and their symbols. In a method, `self.roll(1, 6)` gives a random
number from 1 to 6, both included. Use it in place of Python's `random`, so that --seed works.
"""

from humanoid import Humanoid


class Hobbit(Humanoid):
    """All the hobbits, as one piece.

    TODO: Add these constants:
        MAX_HIT_POINTS  10
        HIDE_TERRAIN    50, the chance in per cent that an attack misses them
        EAST, SOUTH     the keypad keys for those directions: 6 and 2
    TODO: Override attack() and deduct_damage(). To follow their route, you may override move().
    """

    DEFAULT_APPEARANCE = "h"


class Human(Humanoid):
    """Boromir.

    TODO: Add the constant MAX_HIT_POINTS, which is 20, and override attack().
    TODO: In part 9, make him lose no hit points while Mode.cheat is True. Mode is in mode.py.
    """

    DEFAULT_APPEARANCE = "B"


class Goblin(Humanoid):
    """The weaker orc. It has the hit points and the range of any Humanoid.

    TODO: Set IS_ORC to True, and override attack().
    """

    DEFAULT_APPEARANCE = "g"


class UrukHai(Humanoid):
    """The stronger orc, which has a bow.

    TODO: Add the constants MAX_HIT_POINTS, which is 14, and DEFAULT_RANGE.
    TODO: Set IS_ORC to True, and override attack().
    """

    DEFAULT_APPEARANCE = "U"
