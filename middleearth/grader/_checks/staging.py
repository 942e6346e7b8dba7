"""Staged rounds: the grader places the pieces itself, so no earlier round can spoil one."""

from functools import cache

from .board import LAST_MOVE, MOVES, SQUARES, START, TREASURE, square_beyond
from .play import Game, Round, first_of_each_kind, run_rounds
from .rounds import Expected, Position, expect, is_worse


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
    # A game's own members also start at (0,0), so the twins of rounds from there show nothing.
    has_left_start = any(round_.expected.start.player != START for round_ in sample)
    return has_left_start or _works_elsewhere(game, comparable)


def _works_elsewhere(game: Game, from_start: list[Round]) -> bool:
    """Whether the skeleton's members follow the player, or the rounds pass as much when shifted."""
    if any(round_.ruling.after and round_.ruling.after.stored_player for round_ in from_start):
        return True
    originals, shifted = [], []
    for round_ in from_start:
        move, (row, col) = round_.expected.move, round_.expected.start.troll
        player = {"u": (0, 3), "l": (3, 0)}.get(move, (3, 3))  # A wall stays a wall.
        troll = row + player[0], col + player[1]
        if troll in SQUARES and troll != TREASURE:
            originals.append(round_)
            shifted.append(expect(Position(player, troll), move, moves_left=2))
    pairs = zip(originals, stage(game, shifted), strict=True)
    return all(set(r.ruling.passed) <= set(s.ruling.passed) for r, s in pairs if s.ruling.after)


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
