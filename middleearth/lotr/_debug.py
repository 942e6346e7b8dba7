"""Debug mode's lines: every value behind an event, for a marker to check."""

from middleearth.lotr._events import (
    Blow,
    Event,
    Figure,
    GaveUp,
    Moved,
    NoOrc,
    RangeChecked,
    Refused,
    Slain,
)
from middleearth.lotr.me_object import Outcome
from middleearth.lotr.mode import Mode


def debug_line(event: Event) -> str:
    return f">> {_values(event)}"


def _values(event: Event) -> str:
    if isinstance(event, Moved):
        if event.to == event.who.at:
            return f"move: {_tag(event.who)} stays"
        return f"move: {event.who.symbol} from {event.who.at} to {event.to}"
    if isinstance(event, Refused):
        why = f"occupied by {event.obstacle.appearance}" if event.obstacle else "off the grid"
        return f"move: {event.who.symbol} from {event.who.at} to {event.to} refused: {why}"
    if isinstance(event, GaveUp):
        return f"move: {_tag(event.who)} stays after {event.draws} refused draws"
    if isinstance(event, NoOrc):
        return f"attack: {_tag(event.who)} on {event.at} refused: no orc"
    if isinstance(event, RangeChecked):
        verdict = "in range" if event.in_range else "out of range"
        return (
            f"range: {_tag(event.who)} to {_tag(event.target)} with {event.target.hit_points} hp: "
            f"distance {event.distance}, range {event.who.piece.attack_range}, {verdict}"
        )
    if isinstance(event, Blow):
        before = event.target.hit_points
        return (
            f"attack: {_tag(event.who)} on {_tag(event.target)}: rolled {event.rolled}, "
            f"{_defence(event)}hp {before} -> {before - event.lost}"
        )
    if isinstance(event, Slain):
        return f"slain: {_tag(event.who)} with {event.who.hit_points} hp, removed from the grid"
    return f"status: NEUTRAL -> {'WON' if event.status == Mode.WON else 'LOST'}"


def _tag(who: Figure) -> str:
    return f"{who.symbol} at {who.at}"


def _defence(blow: Blow) -> str:
    """Whether the target's way of escaping harm worked, if it has one."""
    defence = blow.target.piece.DEFENCE
    if blow.outcome is not Outcome.HURT:
        return f"{defence or blow.outcome.value}, "
    return f"not {defence}, " if defence else ""
