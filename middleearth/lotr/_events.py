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
    who: Figure
    to: Coordinate
    obstacle: MEObject | None  # None for the edge of the grid.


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
    in_range: bool


class Blow(NamedTuple):
    who: Figure
    target: Figure
    rolled: int
    outcome: Outcome
    lost: int  # The hit points that it cost the target.


class Slain(NamedTuple):
    who: Figure


class Ended(NamedTuple):
    status: int


Event = Moved | Refused | GaveUp | NoOrc | RangeChecked | Blow | Slain | Ended
