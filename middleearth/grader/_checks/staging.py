"""Staged rounds: the grader places the pieces itself, so no earlier round can spoil one."""

from functools import cache

from .board import LAST_MOVE, MOVES, SQUARES, START, TREASURE, square_beyond
from .play import Game, Round, first_of_each_kind, run_rounds
from .rounds import Expected, Position, arrived, expect, is_worse


@cache
def place(position: Position) -> str:
    return "place,{},{},{},{}".format(*position.player, *position.troll)


def stage(game: Game, originals: list[Expected]) -> list[Round]:
    """The same positions and moves, each in a new game with full life."""
    rounds = []
    for original in originals if game.can_place else []:
        player, troll = original.start.player, original.start.troll
        start = Position(player, troll, has_treasure=troll != TREASURE)
        setup = f"{game.new} {place(start)} life,160"
        expected = expect(start, original.move, moves_left=2)
        rounds.append(Round(expected, setup, game.seed, "", is_staged=True))
    return run_rounds(game, rounds)


def staging_works(game: Game, played: list[Round]) -> bool:
    """False if a round goes worse when staged: the game then keeps squares in other members."""
    if not game.can_place:
        return False
    comparable = [
        round_
        for round_ in reversed(played)
        if round_.ruling.passed and len(round_.expected.steps) == 1  # A tie may go either way.
        if not round_.expected.out_of_life or round_.expected.ending == "win"
    ]
    sample = first_of_each_kind(comparable, 3)
    twins = stage(game, [round_.expected for round_ in sample])
    if any(is_worse(twin.ruling, r.ruling) for twin, r in zip(twins, sample, strict=True)):
        return False
    # A game's own members also start at (0,0), so the twins of first moves show nothing.
    has_left_start = any(round_.expected.start.player != START for round_ in sample)
    return has_left_start or _moves_from_elsewhere(game, sample)


def _moves_from_elsewhere(game: Game, first_rounds: list[Round]) -> bool:
    """False if a first move works without the skeleton's members, and fails from another square."""
    for round_ in first_rounds:
        after = round_.ruling.after
        if "move" in round_.ruling.passed and after and not after.stored_player:
            [other] = stage(game, [expect(Position((3, 3), (7, 0)), round_.expected.move, 2)])
            return not other.ruling.after or arrived(other.ruling.after, other.expected.goal)
    return True


@cache
def every_square() -> list[Expected]:
    """Each square and move, with the troll on or beside the goal, and on three other squares."""
    rounds: list[Expected] = []
    for player in SQUARES[:-1]:
        for move in MOVES:
            goal = square_beyond(player, move)
            far = [SQUARES[(len(rounds) + offset) * 7 % 79] for offset in (2, 19, 41)]
            near = [goal, *(square_beyond(goal, way) for way in MOVES)]
            trolls = [t for t in dict.fromkeys(far + near) if t not in (player, TREASURE)]
            rounds += [expect(Position(player, troll), move, 2) for troll in trolls]
    return rounds


def stage_last_moves(game: Game, staged: list[Round]) -> list[Round]:
    """The 16th and 17th moves. Real moves use up the life, since a game may count them itself."""
    staged = [round_ for round_ in staged if not round_.ruling.crash]
    working = [round_ for round_ in staged if round_.expected.rule in round_.ruling.passed]
    plain = [r.expected for r in first_of_each_kind(working) if not r.expected.ending]
    step = next((expected for expected in plain if expected.rule == "move"), None)
    if step is None:
        return []
    endings = first_of_each_kind([r for r in staged if r.expected.ending in r.ruling.passed])

    def after(count: int, first: Expected, last: Expected) -> Round:
        """`first` is repeated to use up the life, and then `last` is tried."""
        earlier = f"{place(first.start)} play,{first.move} " * count
        expected = expect(last.start, last.move, LAST_MOVE - count)
        setup = f"{game.new} {earlier}{place(last.start)}"
        return Round(expected, setup, game.seed, first.move * count, is_staged=True)

    rounds: list[Round] = []
    for count in (LAST_MOVE - 1, LAST_MOVE):
        tried = run_rounds(game, [after(count, first, step) for first in plain])
        ruling_after = {first: round_.ruling for first, round_ in zip(plain, tried, strict=True)}
        if step in ruling_after and ruling_after[step].passed:
            tried += run_rounds(game, [after(count, step, r.expected) for r in endings])
        rounds += tried
        plain = [first for first in plain if ruling_after[first].next]  # No life may end the game.
    return rounds
