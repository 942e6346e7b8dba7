"""MEObject, the parent of everything on the grid. The handout gives this class to students."""

from enum import Enum


class Outcome(Enum):
    """What an attack did to its target."""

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
        """Lose hit points to an attack. An override may return None."""
        self.hit_points -= damage
        return Outcome.HURT


class Exit(MEObject):
    """The hobbits' goal, in the bottom right corner."""

    DEFAULT_APPEARANCE = "X"
    COLOUR = "yellow"
    SHAPE = "arch"
