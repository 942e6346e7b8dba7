"""Staged rounds: the grader places the pieces itself, so no earlier round can spoil one."""

from functools import cache

from .board import LAST_MOVE, MOVES, SQUARES, TREASURE, name, square_beyond
from .play import Game, Round, examples, passed_rules, run_rounds
from .rounds import Expected, Position, Ruling, arrived, expect


def _place(position: Position) -> str:
    return "place,{},{},{},{}".format(*position.player, *position.troll)


def _run_staged(game: Game, tries: list[tuple[Expected, str]]) -> list[Round]:
    """Run the rounds, and read each board from its member instead of the getter."""
    return run_rounds(game._replace(view=f"{game.view[:2]}m"), tries)


def stage(game: Game, originals: list[Expected]) -> list[Round]:
    """The same positions and moves, each in a new game with full life."""
    tries = []
    for (player, troll, _), move, *_ in [] if game.cannot_place else originals:
        start = Position(player, troll, troll != TREASURE)
        tries.append((expect(start, move, 2), f"{game.new} {_place(start)} life,160 play,{move}"))
    return _run_staged(game, tries)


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
    working = [r for r in staged if r.expected.rule in r.ruling.passed and not r.ruling.crash]
    plain = [r.expected for r in examples(working, 1) if not r.expected.ending]
    step = next((expected for expected in plain if expected.rule == "move"), None)
    if step is None:
        return []
    endings = examples([r for r in staged if r.expected.ending and not r.ruling.broken], 1)
    # Each pair is a round that is repeated to use up the life, and the round that is then tried.
    pairs = [(expected, step) for expected in plain] + [(step, r.expected) for r in endings]
    rounds: list[Round] = []
    for moves_left in (1, 0):
        if "life" not in passed_rules(working + rounds):  # Or the 16th move has ended the game.
            tries = []
            for first, (start, move, *_) in pairs:
                earlier = f"{_place(first.start)} play,{first.move} " * (LAST_MOVE - moves_left)
                script = f"{game.new} {earlier}{_place(start)} play,{move}"
                tries.append((expect(start, move, moves_left), script))
            rounds += _run_staged(game, tries)
    return [as_life_fault(round_) for round_ in rounds]


def as_life_fault(round_: Round) -> Round:
    """A move that works in a new game, but not after other moves, shows that life ended early."""
    expected, _, ruling = round_
    if not (ruling.broken and expected.rule == "move" and ruling.after):
        return round_
    if arrived(ruling.after, expected.goal):
        return round_
    problem = f"Life should last for 16 moves, but the player did not reach {name(expected.goal)}."
    return round_._replace(ruling=Ruling((), "life", problem, after=ruling.after))
