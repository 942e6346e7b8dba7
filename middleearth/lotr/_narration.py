"""The words for what happens: plainly for the player, and in full for debug mode."""

from collections.abc import Sequence

from middleearth.lotr._events import (
    Blow,
    Ended,
    Event,
    Figure,
    GaveUp,
    Moved,
    NoOrc,
    Outcome,
    RangeChecked,
    Refused,
    Slain,
)
from middleearth.lotr.mode import Mode

INTRODUCTION = """\
THE BREAKING OF THE FELLOWSHIP

You are Boromir. The hobbits are running for the exit (X), east to the edge
and then south, and orcs roam in their way. You win if the hobbits get out,
even if you do not. You lose if they are slain.

              hit points  damage
  B  Boromir      20       4-13
  h  hobbits      10       1-6   hide half the time
  g  goblin        6       1-8
  U  Uruk-hai     14       3-9   shoots two squares

Each turn you move to an empty square, or stay, and may then attack an orc
next to you. The hobbits move and attack after you, and the orcs last. Should
you fall, the story runs on without you. Squares are named (row,column)."""
ENDINGS = {
    Mode.WON: "Congratulations! The hobbits have escaped, and the game is won.",
    Mode.LOST: "Alas, the hobbits are slain and the game is lost. May the next go better.",
}
SIGN_OFF = "Farewell, and thanks for playing."

_MOVES_A_LINE = 5  # As many as fit in 80 columns.
_HEROES = {"B": "Boromir", "h": "the hobbits"}
_NAMES = {**_HEROES, "g": "the goblin", "U": "the Uruk-hai", "X": "the exit"}


def tell(events: Sequence[Event], otherwise: str = "") -> list[str]:
    """A sentence for each event that a player would notice, or `otherwise` if there is none."""
    sentences = [text[0].upper() + text[1:] for text in map(_plainly, events) if text]
    return sentences or [otherwise]


def tell_wandering(events: Sequence[Event]) -> list[str]:
    """One sentence for all the orcs' moves."""
    steps = [f"{move.who.symbol} to {move.to}" for move in _real_moves(events)]
    lines = [
        ", ".join(steps[at : at + _MOVES_A_LINE]) for at in range(0, len(steps), _MOVES_A_LINE)
    ]
    return ["The orcs moved: " + ",\n".join(lines) + "." if lines else "No orc moved."]


def is_worth_watching(events: Sequence[Event]) -> bool:
    """Whether anyone changed square or struck a blow."""
    return bool(_real_moves(events) or _blows(events))


def sum_up(events: Sequence[Event]) -> str:
    """A whole turn's blows, in one line however many there were."""
    blows = _blows(events)
    parts = []
    for symbol, name in (("B", "Boromir"), ("h", "hobbits")):
        dealt = sum(blow.damage for blow in blows if blow.who.symbol == symbol)
        received = [blow for blow in blows if blow.target.symbol == symbol]
        taken = sum(blow.damage for blow in received if blow.outcome is Outcome.HURT)
        hid = any(blow.outcome is Outcome.HIDDEN for blow in received)
        facts = {f"dealt {dealt}": dealt, f"took {taken}": taken, "hid": hid}
        if happened := [words for words, amount in facts.items() if amount]:
            parts.append(f"{name} {', '.join(happened)}")
    if slain := [event.who.symbol for event in events if isinstance(event, Slain)]:
        parts.append(f"{', '.join(slain)} fell")
    return f"Last turn: {'; '.join(parts) or 'nobody was hurt'}."


def debug_line(event: Event) -> str:
    """Every value behind an event, for a marker to check."""
    match event:
        case Moved(who, to) if to == who.at:
            text = f"move: {_tag(who)} stays"
        case Moved(who, to):
            text = f"move: {who.symbol} from {who.at} to {to}"
        case Refused(who, to, obstacle):
            why = f"occupied by {obstacle}" if obstacle else "off the grid"
            text = f"move: {who.symbol} from {who.at} to {to} refused: {why}"
        case GaveUp(who, draws):
            text = f"move: {_tag(who)} stays after {draws} refused draws"
        case NoOrc(who, at):
            text = f"attack: {_tag(who)} on {at} refused: no orc"
        case RangeChecked(who, target, distance, attack_range, in_range):
            text = (
                f"range: {_tag(who)} to {_tag(target)} with {target.hit_points} hp: "
                f"distance {distance}, range {attack_range}, {'in' if in_range else 'out of'} range"
            )
        case Blow(who, target, damage, outcome, left):
            text = (
                f"attack: {_tag(who)} on {_tag(target)}: rolled {damage}, "
                f"{_defence(target, outcome)}hp {target.hit_points} -> {left}"
            )
        case Slain(who):
            text = f"slain: {_tag(who)} with {who.hit_points} hp, removed from the grid"
        case Ended(status):
            text = f"status: NEUTRAL -> {'WON' if status == Mode.WON else 'LOST'}"
    return f">> {text}"


def _plainly(event: Event) -> str:
    match event:
        case Moved(who, to) if to == who.at:
            return f"{_name(who)} stayed at {to}."
        case Moved(who, to):
            return f"{_name(who)} moved to {to}."
        case Refused(who, _, None):
            return f"{_name(who)} cannot step off the grid."
        case Refused(who, to, str(obstacle)):
            return f"{_name(who)} cannot move to {to}: it is taken by {_NAMES[obstacle]}."
        case NoOrc(who, _):
            return f"{_name(who)} finds no orc in that direction."
        case Blow(who, target, _, Outcome.HIDDEN, _):
            return f"{_name(target)} hid from {_name(who)}."
        case Blow(who, target, _, Outcome.INVULNERABLE, _):
            return f"{_name(who)} could not hurt {_name(target)}."
        case Blow(who, target, damage, _, _):
            verb = "shot" if who.at.distance_to(target.at) > 1 else "hit"
            return f"{_name(who)} {verb} {_name(target)} for {damage}."
        case Slain(who):
            return f"{_name(who)} fell."
    return ""


def _name(who: Figure) -> str:
    return _HEROES.get(who.symbol) or f"{_NAMES[who.symbol]} at {who.at}"


def _tag(who: Figure) -> str:
    return f"{who.symbol} at {who.at}"


def _defence(target: Figure, outcome: Outcome) -> str:
    """Whether a hero's own way of escaping harm worked. Orcs have none."""
    if outcome is not Outcome.HURT:
        return f"{outcome.name.lower()}, "
    return {"B": "not invulnerable, ", "h": "not hidden, "}.get(target.symbol, "")


def _real_moves(events: Sequence[Event]) -> list[Moved]:
    return [event for event in events if isinstance(event, Moved) and event.to != event.who.at]


def _blows(events: Sequence[Event]) -> list[Blow]:
    return [event for event in events if isinstance(event, Blow)]
