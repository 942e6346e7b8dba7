"""The words that tell a player what happens."""

from collections.abc import Sequence

from middleearth.lotr._events import Attack, Event, Figure, Moved, NoOrc, Refused, Slain, Story
from middleearth.lotr.me_object import Exit, Outcome
from middleearth.lotr.pieces import Hobbit, Human

WON = "Congratulations! The hobbits have escaped, and the game is won."
LOST = "Alas, the hobbits are slain and the game is lost. May the next go better."
FALLEN = "Boromir has fallen! The hobbits must go on alone, and the game now plays itself."
NO_BOROMIR = "There is no Boromir here, so the game plays itself."
TRY_BRIEF = "With --brief, you are asked to attack only when an orc is next to you."
ENDLESS = "The game is stopped, because it cannot end: {reason}."
SIGN_OFF = "Farewell, and thanks for playing."

_MOVES_A_LINE = 5  # As many as fit in 80 columns.


def tell(events: Sequence[Event]) -> list[str]:
    """A sentence for each event that a player would notice."""
    sentences = []
    for event in events:
        text = _sentence(event)
        if text:
            sentences.append(text[0].upper() + text[1:])
    return sentences


def reword_refusal(event: Event) -> str:
    """Clearer words for a person, where a transcript has to keep its own. Or else ""."""
    if isinstance(event, Refused) and isinstance(event.obstacle, Exit):
        return f"Boromir cannot move to {event.to}: only the hobbits may use the exit."
    return ""


def tell_wandering(events: Sequence[Event]) -> list[str]:
    """One sentence for all the orcs' moves."""
    steps = [f"{move.who.symbol} to {move.to}" for move in _real_moves(events)]
    if not steps:
        return ["No orc moved.", *_stories(events)]
    lines = []
    for start in range(0, len(steps), _MOVES_A_LINE):
        lines.append(", ".join(steps[start : start + _MOVES_A_LINE]))
    return ["The orcs moved: " + ",\n".join(lines) + ".", *_stories(events)]


def is_worth_watching(events: Sequence[Event]) -> bool:
    """Whether anyone changed square or attacked, or there is a Story."""
    return bool(_real_moves(events) or attacks_in(events) or _stories(events))


def attacks_in(events: Sequence[Event]) -> list[Attack]:
    return [event for event in events if isinstance(event, Attack)]


def summarize(turns: int, attacks: list[Attack], orcs_left: int) -> str:
    """A whole game, in a few lines."""
    lines = [f"After {_counted(turns, 'turn')}:"]
    for kind, name in ((Human, "Boromir"), (Hobbit, "The hobbits")):
        dealt = sum(attack.lost for attack in attacks if isinstance(attack.who.piece, kind))
        received = [attack for attack in attacks if isinstance(attack.target.piece, kind)]
        taken = sum(attack.lost for attack in received)
        escaped = sum(attack.outcome is not Outcome.HURT for attack in received)
        line = f"  {name} dealt {dealt} damage, took {taken}"
        if escaped:
            line += f", escaped {_counted(escaped, 'blow')}"
        if any(not attack.target.piece.is_alive for attack in received):
            line += ", and fell"
        if dealt or received:
            lines.append(f"{line}.")
    orcs_hit = {attack.target.piece for attack in attacks if attack.target.piece.IS_ORC}
    slain = sum(not orc.is_alive for orc in orcs_hit)
    if slain or orcs_left:
        lines.append(f"  Orcs slain: {slain} of {slain + orcs_left}.")
    if len(lines) == 1:
        lines.append("  Not a blow was struck.")
    return "\n".join(lines)


def _counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def _sentence(event: Event) -> str:
    if isinstance(event, Story):
        return event.text
    if isinstance(event, Moved):
        verb = "stayed at" if event.to == event.who.at else "moved to"
        return f"{_name(event.who)} {verb} {event.to}."
    if isinstance(event, Refused) and _is_hero(event.who):  # The others just draw again.
        if event.obstacle is None:
            return f"{_name(event.who)} cannot step off the grid."
        obstacle = event.obstacle.story_name()
        return f"{_name(event.who)} cannot move to {event.to}: it is taken by {obstacle}."
    if isinstance(event, NoOrc):
        return f"{_name(event.who)} finds no orc in that direction."
    if isinstance(event, Attack):
        attacker, target = _name(event.who), _name(event.target)
        if event.outcome is not Outcome.HURT:
            return event.target.piece.DEFENCE_STORY.format(attacker=attacker, target=target)
        verb = "shot" if event.who.at.distance_to(event.target.at) > 1 else "hit"
        return f"{attacker} {verb} {target} for {event.lost}."
    if isinstance(event, Slain):
        return f"{_name(event.who)} fell."
    return ""


def _is_hero(who: Figure) -> bool:
    return isinstance(who.piece, (Human, Hobbit))


def _name(who: Figure) -> str:
    """There is only one of each hero. The others are told apart by their squares."""
    if _is_hero(who):
        return who.piece.story_name()
    return f"{who.piece.story_name()} at {who.at}"


def _stories(events: Sequence[Event]) -> list[str]:
    return tell([event for event in events if isinstance(event, Story)])


def _real_moves(events: Sequence[Event]) -> list[Moved]:
    return [event for event in events if isinstance(event, Moved) and event.to != event.who.at]
