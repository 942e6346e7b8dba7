"""One round: what the handout asks of it, and the first thing that is wrong with the answer."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from middleearth.grader._checks.board import (
    TREASURE,
    Board,
    Square,
    distance,
    square_beyond,
    troll_steps,
)


class Sign(Enum):
    """What was seen. Which rule is to blame can depend on other rounds; see _blame.py."""

    CRASH = "The round did not finish."
    ASTRAY = "The player should be on {goal}, but is on {player}."
    STUCK = "The player should have moved to {goal}, but stayed on {player}."
    VANISHED = "The player should be on {goal}, but is nowhere on the board."
    BAD_STEP = "The troll should have stepped to {steps}, but is on {troll}."
    NO_CATCH = "The troll should catch the player on {goal}, but the game was not lost."
    LOST_NEAR = "The game was lost, though the troll cannot reach the player on {goal} yet."
    LOST_FAR = "The game was lost, though the troll is far from the player on {goal}."
    SURVIVED = "The player stepped onto the troll on {goal}. That should lose, and not win."
    TROLL_LEFT = "The player stepped onto the troll, which should stay on {goal}, but it moved."
    NO_WIN = "The player reached the treasure, but the game was not won."
    WON_AND_LOST = "The player reached the treasure, but the game counts as lost too."
    FALSE_WIN = "The game was won, though the player is on {goal} and not on the treasure."
    LAST_BOARD = "The game ended rightly, but its last board is wrong."
    LAST_STEP = "The game was won, but the last board should have the troll on {steps}."
    BAD_BOARD = "The board should be 8 by 10, and show each piece just once, where it is."


LOST_EARLY = (Sign.LOST_NEAR, Sign.LOST_FAR)
RULE_OF_KIND = {
    "step": "move",
    "wall": "wall",
    "dead": "life",
    "onto-troll": "onto-troll",
    "treasure": "win",
}


class Task(NamedTuple):
    """What should happen. It follows from the position and the move, never from the answer."""

    kind: str  # "step", "wall", "dead", "onto-troll" or "treasure".
    goal: Square  # Where the player belongs.
    steps: tuple[Square, ...]  # Where the troll may step.
    catch: bool  # Whether that step catches the player.

    @property
    def rule(self) -> str:
        """The rule that a crash breaks."""
        return "caught" if self.catch else RULE_OF_KIND[self.kind]


class Ruling(NamedTuple):
    sign: Sign | None
    player: Square | None  # Where each is now, if the board shows it.
    troll: Square | None
    kept: tuple[str, ...] = ()  # The rules that this round tried and found to hold.
    goes_on: bool = False


@lru_cache(maxsize=16_384)
def task_for(player: Square, troll: Square, move: str, is_dead: bool) -> Task:
    goal = player if is_dead else square_beyond(player, move)
    steps = troll_steps(goal, troll)
    if goal == troll:
        return Task("onto-troll", goal, steps, False)
    if goal == TREASURE and not is_dead:
        return Task("treasure", goal, steps, False)
    kind = "dead" if is_dead else "wall" if goal == player else "step"
    return Task(kind, goal, steps, goal in steps)


@lru_cache(maxsize=16_384)
def judge(
    task: Task, player: Square, troll: Square, is_spent: bool, before: Board, after: Board
) -> Ruling:
    """Judge a round that began on these squares. `is_spent` if no life is left after it."""
    may_rest = task.kind == "wall" or is_spent
    steps = (*task.steps, troll) if may_rest else task.steps
    new_player = _follow(player, (task.goal,), before.players, after.players)
    new_troll = _follow(troll, steps, before.trolls, after.trolls)
    ends_rightly = (after.wins, after.loses) == (
        task.kind == "treasure",
        task.kind == "onto-troll" or task.catch,
    ) and (after.wins or after.loses)

    def ruling(sign: Sign | None, *kept: str, goes_on: bool = False) -> Ruling:
        return Ruling(sign, new_player, new_troll, kept, goes_on)

    def shows(players: tuple[Square, ...], trolls: tuple[Square, ...]) -> bool:
        return (
            _shows(players, player, before.players, after.players)
            and _shows(trolls, troll, before.trolls, after.trolls)
            and _shows_treasure(before, after, troll, (*players, *trolls))
        )

    def last_board(rule: str) -> Ruling:
        return ruling(None if shows((), (task.goal,)) else Sign.LAST_BOARD, rule)

    if not after.is_legible:
        return ruling(Sign.BAD_BOARD)
    if task.kind == "onto-troll" and task.goal == TREASURE and (after.wins or after.loses):
        return ruling(None)  # The handout can be read either way.
    if new_player not in (None, task.goal) and not ends_rightly:
        # After a leap, as from index -1 in Python, the game itself may not know where it is.
        leapt = new_player is not None and distance(new_player, player) > 1
        is_over = after.wins or after.loses or task.kind == "dead" or leapt
        sign = Sign.STUCK if new_player == player else Sign.ASTRAY
        return ruling(sign, goes_on=not is_over and new_troll is not None)

    if task.kind == "onto-troll":
        if not ends_rightly:
            return ruling(Sign.SURVIVED)
        return last_board("onto-troll") if new_troll in (None, troll) else ruling(Sign.TROLL_LEFT)

    if task.kind == "treasure":
        if not ends_rightly:
            return ruling(Sign.WON_AND_LOST if after.wins else Sign.NO_WIN)
        # A troll that would step onto the winner may stay, make way or go under.
        may_be_anywhere = task.goal in task.steps
        if not shows((task.goal,), (new_troll,) if new_troll else ()) or not (
            new_troll or may_be_anywhere
        ):
            return ruling(Sign.LAST_BOARD, "win")
        return ruling(None if may_be_anywhere or new_troll in task.steps else Sign.LAST_STEP, "win")

    if after.wins:
        return ruling(Sign.FALSE_WIN)
    if after.loses and is_spent:
        return ruling(None)
    if after.loses and task.catch:
        return last_board("caught")
    if after.loses:
        is_near = distance(task.steps[0], task.goal) <= 1
        return ruling(Sign.LOST_NEAR if is_near else Sign.LOST_FAR)
    if new_troll == task.goal or (task.catch and new_troll not in steps):
        return ruling(Sign.NO_CATCH, goes_on=new_player is not None and new_troll is not None)
    if new_player is None or new_troll is None:
        return ruling(Sign.BAD_BOARD if new_player else Sign.VANISHED)

    kept = ["move"] if task.kind == "step" else ["wall"] if task.kind == "wall" else []
    if shows((new_player,), (new_troll,)):
        kept.append("board")
    if new_troll not in steps:
        return ruling(Sign.BAD_STEP, *kept, goes_on=True)
    if new_troll != troll:
        kept.append("chase")
    return ruling(None if "board" in kept else Sign.BAD_BOARD, *kept, goes_on=True)


def is_littered(task: Task, player: Square, troll: Square, before: Board) -> bool:
    """Whether a piece that an earlier round left behind lies where this one is played."""
    litter = {*before.players, *before.trolls, *before.treasures} - {player, troll, TREASURE}
    return not litter.isdisjoint((task.goal, *task.steps))


def _follow(
    old: Square, likely: tuple[Square, ...], before: tuple[Square, ...], after: tuple[Square, ...]
) -> Square | None:
    """Where a piece has gone, even on a board where it leaves copies. None if that is unclear."""
    if len(after) == 1 and len(before) == 1:
        return after[0]
    fresh = [square for square in after if square not in before]
    for squares in ([one for one in likely if one in fresh], fresh):
        if squares:
            return squares[0]
    known = [square for square in likely if square in after] or [one for one in after if one == old]
    return known[0] if len(known) == 1 else None


def _shows(
    wanted: tuple[Square, ...], old: Square, before: tuple[Square, ...], after: tuple[Square, ...]
) -> bool:
    """Whether a piece is just where it is wanted. Copies from earlier rounds do not count again."""
    return after == wanted or set(wanted) <= set(after) <= {*wanted, *(set(before) - {old})}


def _shows_treasure(before: Board, after: Board, troll: Square, taken: tuple[Square, ...]) -> bool:
    if TREASURE not in before.treasures or troll == TREASURE or TREASURE in after.trolls:
        return True  # Once the troll has trodden on it, the handout does not say.
    wanted = () if TREASURE in taken else (TREASURE,)
    return _shows(wanted, TREASURE, before.treasures, after.treasures)
