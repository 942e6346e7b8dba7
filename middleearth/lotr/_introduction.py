"""The rules as the player first reads them, with a table of the world's creatures."""

from middleearth.java_random import Random
from middleearth.lotr._returns import returned
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import Exit
from middleearth.lotr.pieces import Goblin, Hobbit, Human, UrukHai
from middleearth.lotr.world import MEWorld

_INTRODUCTION = """\
THE BREAKING OF THE FELLOWSHIP

You are Boromir. The hobbits are running for the exit (X), east to the edge
and then south, and orcs roam in their way. You win if the hobbits get out,
even if you do not. You lose if they are slain.

              hit points  damage
{table}

Each turn you move to an empty square, or stay, and may then attack an orc
next to you. The hobbits move and attack after you, and the orcs last. Should
you fall, the story runs on without you. Squares are named (row,column)."""


class _ExtremeRandom(Random):
    """Gives its lowest and its highest number often, so that a few attacks show the whole range."""

    def next_int(self, bound: int) -> int:
        return (0, bound - 1, super().next_int(bound))[super().next_int(3)]


def introduction(world: MEWorld) -> tuple[str, str]:
    """The text for a transcript; and that for a person, whose table has the obstacles too."""
    kinds = {kind.DEFAULT_APPEARANCE: kind for kind in world.KINDS}  # A later kind takes over.
    table = [_table_line(kind, world) for kind in kinds.values() if issubclass(kind, Humanoid)]
    kinds |= {p.appearance: type(p) for row in world.grid for p in row if p is not None}
    obstacles = [
        f"  {symbol}  {kind.kind_name():<12} blocks the way"
        for symbol, kind in kinds.items()
        if not issubclass(kind, (Humanoid, Exit))
    ]
    return (
        _INTRODUCTION.format(table="\n".join(table)),
        _INTRODUCTION.format(table="\n".join(table + obstacles)),
    )


def _table_line(kind: type[Humanoid], world: MEWorld) -> str:
    # Only attack() knows a kind's damage, so call it on a spare creature.
    creature = kind(_ExtremeRandom(0))
    attacks = 15  # Enough for the handout's kinds, which roll one die.
    if kind not in (Human, Hobbit, Goblin, UrukHai):
        attacks = 150  # It may roll several dice, look at its world, or change it.
        creature.world = _spare_copy(world)
    hit_points = creature.hit_points
    rolls = [returned(creature.attack(), creature, "attack") for _ in range(attacks)]
    damage = f"{min(rolls)}-{max(rolls)}" if min(rolls) < max(rolls) else str(rolls[0])
    name = f"{creature.appearance}  {kind.kind_name()}"
    return f"  {name:<15}{hit_points:>3}       {damage:<5} {_note(creature)}".rstrip()


def _spare_copy(world: MEWorld) -> MEWorld:
    from copy import copy  # Imported only when needed, so that the game starts sooner.

    spare = copy(world)
    spare.random = _ExtremeRandom(0)
    spare.grid = [[copy(piece) for piece in row] for row in world.grid]
    return spare


def _note(creature: Humanoid) -> str:
    """Its NOTE, corrected if a subclass has inherited the words but changed the number."""
    if creature.NOTE == UrukHai.NOTE and creature.attack_range != UrukHai.DEFAULT_RANGE:
        return f"has a range of {creature.attack_range}"
    hides = getattr(creature, "HIDE_TERRAIN", Hobbit.HIDE_TERRAIN)
    if creature.NOTE == Hobbit.NOTE and hides != Hobbit.HIDE_TERRAIN:
        return f"hide {hides}% of the time"
    return creature.NOTE
