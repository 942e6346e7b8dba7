"""What the rules report. They print nothing: the narration puts these into words."""

from enum import Enum, auto
from typing import NamedTuple

from middleearth.lotr.coordinate import Coordinate


class Outcome(Enum):
    """What became of a blow."""

    HURT = auto()
    HIDDEN = auto()
    INVULNERABLE = auto()


class Figure(NamedTuple):
    """A humanoid as it was just before the event."""

    symbol: str
    at: Coordinate
    hit_points: int


class Moved(NamedTuple):
    who: Figure
    to: Coordinate  # Its own square, if it chose to stay.


class Refused(NamedTuple):
    who: Figure
    to: Coordinate
    obstacle: str | None  # The symbol in the way, or None for the edge of the grid.


class GaveUp(NamedTuple):
    who: Figure
    draws: int


class NoOrc(NamedTuple):
    who: Figure
    at: Coordinate


class RangeChecked(NamedTuple):
    who: Figure
    target: Figure
    distance: int
    attack_range: int
    in_range: bool


class Blow(NamedTuple):
    who: Figure
    target: Figure
    damage: int
    outcome: Outcome
    hit_points_left: int


class Slain(NamedTuple):
    who: Figure


class Ended(NamedTuple):
    status: int


Event = Moved | Refused | GaveUp | NoOrc | RangeChecked | Blow | Slain | Ended


class ImpossibleOrder(ValueError):
    """Boromir cannot do as he was told. Nothing has changed, and `reason` says why."""

    def __init__(self, reason: Refused | NoOrc) -> None:
        super().__init__(reason)
        self.reason = reason
