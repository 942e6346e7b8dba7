"""The fifteen rules, and a grade as data."""

from fractions import Fraction
from typing import NamedTuple


class Rule(NamedTuple):
    points: int
    words: str


RULES = {
    "pieces": Rule(8, "Player, Troll and Treasure are GamePieces"),
    "helpers": Rule(10, "Each of the ten helpers does its step"),
    "deal": Rule(8, "Both constructors set up a new board"),
    "deal-treasure": Rule(2, "The troll never starts on the treasure"),
    "seed": Rule(5, "A seed gives the course's board"),
    "move": Rule(10, "The player goes one square each way"),
    "wall": Rule(5, "A wall keeps the player in place"),
    "life": Rule(10, "160 life points last exactly 16 moves"),
    "chase": Rule(12, "The troll shortens its longer distance"),
    "caught": Rule(6, "Being caught loses, and nothing sooner"),
    "onto-troll": Rule(4, "Stepping onto the troll loses; it stays"),
    "win": Rule(6, "Reaching the treasure is a win and no loss"),
    "points": Rule(3, "The treasure is worth 500, also once won"),
    "board": Rule(5, "Each piece shows once, where it is"),
    "reset": Rule(6, "A reset deals afresh from the same generator"),
}


class Crash(NamedTuple):
    """An exception; or, with the name "loop", a call that never returned."""

    name: str
    message: str
    calling: str  # The method that the probe had called.
    place: str  # Such as TrollGame.java:57, if it was in the student's code.


class Fault(NamedTuple):
    """What went wrong, and the game that shows it."""

    sentence: str
    seed: str = ""  # With ~ in front, the constructor that takes none.
    moves: str = ""  # Letters of "udlr", and n for a reset.
    boards: tuple[tuple[str, str], ...] = ()  # Each with its title.
    crash: Crash | None = None


class Verdict(NamedTuple):
    rule: str
    points: int
    faults: tuple[Fault, ...] = ()
    mend_first: str = ""  # If play never reached this rule, the broken one that is to blame.


class Grade(NamedTuple):
    verdicts: list[Verdict]
    notes: list[str]
    sources: dict[str, str]  # The student's files, by name.
    refusal: Fault | None = None  # Why nothing could be played, so that every rule scores 0.

    @property
    def points(self) -> int:
        """Out of 100."""
        return sum(verdict.points for verdict in self.verdicts)


class Refused(Exception):
    """The submission scores 0. The message tells the student why."""


class NotGraded(Exception):
    """The grader or the machine failed, so there is no score at all."""


def scaled(points: int, out_of: float) -> float:
    return float(points * Fraction(str(out_of)) / 100)
