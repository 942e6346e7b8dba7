"""What the rules report. They print nothing: the narration puts these into words."""

from typing import NamedTuple

from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import MEObject, Outcome


class Figure:
    """A humanoid, with its square and hit points as they were just before the event."""

    def __init__(self, piece: Humanoid) -> None:
        self.piece = piece
        self.symbol = piece.appearance
        self.at = piece.location
        self.hit_points = piece.hit_points


class Moved(NamedTuple):
    who: Figure
    to: Coordinate  # Its own square, if it chose to stay.


class Refused(NamedTuple):
    """A move to a square that is not open."""

    who: Figure
    to: Coordinate
    obstacle: MEObject | None  # None for the edge of the grid.


class GaveUp(NamedTuple):
    """A creature drew no open square, so it stays."""

    who: Figure
    draws: int


class NoOrc(NamedTuple):
    """An attack on a square that holds no orc."""

    who: Figure
    at: Coordinate


class RangeChecked(NamedTuple):
    who: Figure
    target: Figure
    distance: int
    in_range: bool


class Attack(NamedTuple):
    """One attack."""

    who: Figure
    target: Figure
    rolled: int
    outcome: Outcome
    lost: int  # The hit points that it cost the target.


class Slain(NamedTuple):
    who: Figure


class Ended(NamedTuple):
    status: int


class Story(NamedTuple):
    """A sentence of your own. Add it to the events that a step returns, and the player sees it."""

    text: str


Event = Story | Moved | Refused | GaveUp | NoOrc | RangeChecked | Attack | Slain | Ended
