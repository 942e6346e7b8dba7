"""Debug mode's lines: every value behind an event, for a marker to check."""

from middleearth._console import Console
from middleearth.lotr._events import (
    Attack,
    Ended,
    Event,
    Figure,
    GaveUp,
    Moved,
    NoOrc,
    RangeChecked,
    Refused,
    Slain,
    Story,
)
from middleearth.lotr.me_object import Outcome
from middleearth.lotr.mode import Mode


def print_debug_lines(events: list[Event], console: Console) -> None:
    """A transcript gets every line. A person gets one line for all that are out of range."""
    misses = [event for event in events if isinstance(event, RangeChecked) and not event.in_range]
    if misses:
        closest = min(misses, key=lambda miss: miss.distance - miss.who.piece.attack_range)
        more = f" (and {len(misses) - 1} more)" if misses[1:] else ""
        console.interactive_only(f">> {_values(closest)}{more}")
    for event in events:
        if event in misses:
            console.transcript_only(f">> {_values(event)}")
        elif not isinstance(event, Story):
            console.say(f">> {_values(event)}")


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
    if isinstance(event, Attack):
        before = event.target.hit_points
        return (
            f"attack: {_tag(event.who)} on {_tag(event.target)}: rolled {event.rolled}, "
            f"{_defence(event)}hp {before} -> {before - event.lost}"
        )
    if isinstance(event, Slain):
        return f"slain: {_tag(event.who)} with {event.who.hit_points} hp, removed from the grid"
    assert isinstance(event, Ended)
    return f"status: NEUTRAL -> {'WON' if event.status == Mode.WON else 'LOST'}"


def _tag(who: Figure) -> str:
    return f"{who.symbol} at {who.at}"


def _defence(attack: Attack) -> str:
    """Whether the target's way of escaping harm worked, if it has one."""
    defence = attack.target.piece.DEFENCE
    if attack.outcome is not Outcome.HURT:
        return f"{defence or attack.outcome.value}, "
    return f"not {defence}, " if defence else ""
