"""Every position that a submission can reach, breadth first, so that short games come first."""

from collections.abc import Iterable
from typing import NamedTuple

from middleearth.grader._checks.board import LAST_MOVE, MOVES, Board, Square, Symbols, read_board
from middleearth.grader._checks.rounds import Ruling, Sign, Task, is_littered, judge, task_for
from middleearth.grader._probe.client import FIELD, Probe
from middleearth.grader._rules import Crash

_SAMPLE = 30


class Position(NamedTuple):
    """Where a game stands, and how to get there."""

    seed: str
    moves: str
    board: Board
    player: Square
    troll: Square
    played: int = 0  # Moves since the deal.
    walls: int = 0  # How many of them went into a wall.
    was_stuck: bool = False  # If so, nobody knows how much life is left.


Try = tuple[Position, str, Task]


class Round(NamedTuple):
    start: Position
    move: str
    task: Task
    ruling: Ruling
    after: Board | Crash

    @property
    def number(self) -> int:
        return self.start.played + 1


def search(probe: Probe, symbols: Symbols, deals: Iterable[Position], briskly: bool) -> list[Round]:
    """The rounds that follow from the deals. `briskly` tries only steps toward the treasure."""
    rounds: list[Round] = []
    seen: set[tuple[Square, Square, int]] = set()
    frontier = list(deals)
    while frontier:
        is_dead = frontier[0].played >= LAST_MOVE
        tries = [
            (start, move, task_for(start.player, start.troll, move, is_dead))
            for start in frontier
            for move in ("dr" if briskly else MOVES)
        ]
        if briskly:
            tries = [one for one in tries if one[2].kind != "wall"]
        played = _play(probe, symbols, tries)
        rounds += played
        frontier = _new_positions(played, seen)
    return rounds


def _new_positions(rounds: list[Round], seen: set[tuple[Square, Square, int]]) -> list[Position]:
    """Where the rounds lead, once for each number of moves, by the way with the fewest mishaps.

    A game with one wall in it is never merged with a clean one, which may have more life left:
    after the same number of moves, their players are on squares of opposite colours.
    """
    best: dict[tuple[Square, Square, int], Position] = {}
    for start, move, task, (sign, player, troll, _, goes_on), board in rounds:
        if not (goes_on and player and troll and isinstance(board, Board)):
            continue
        number = start.played + 1
        key = (player, troll, min(number, LAST_MOVE + 1))  # Death is the same ever after.
        was_stuck, walls = (
            start.was_stuck or sign is Sign.STUCK,
            start.walls + (task.kind == "wall"),
        )
        rival = best.get(key)
        if key not in seen and (not rival or (was_stuck, walls) < (rival.was_stuck, rival.walls)):
            moves = start.moves + move
            best[key] = Position(start.seed, moves, board, player, troll, number, walls, was_stuck)
    seen.update(best)
    return list(best.values())


def _play(probe: Probe, symbols: Symbols, tries: list[Try]) -> list[Round]:
    """Judge each try from the board that its game showed before.

    A game whose luck cannot be replayed may show another by now. So a sample of the faults is
    played again, with the board before it; and if any differs, all the tries are.
    """
    rounds = _ask(probe, symbols, "play", tries)
    faulty = [one for one in rounds if one.ruling.sign and isinstance(one.after, Board)]
    sample = faulty[:: 1 + len(faulty) // _SAMPLE]
    again = _ask(probe, symbols, "replay", [one[:3] for one in sample])
    if [(one.start, one.ruling) for one in again] == [(one.start, one.ruling) for one in sample]:
        return rounds
    return _ask(probe, symbols, "replay", tries)


def _ask(probe: Probe, symbols: Symbols, verb: str, tries: list[Try]) -> list[Round]:
    answers = probe.ask(
        [f"{verb} {start.seed} .{start.moves}{move}" for start, move, _ in tries],
        lambda at: ((tries[at][2].rule, tries[at][1]), tries[at][0].player),
    )
    rounds = []
    for (start, move, task), answer in zip(tries, answers, strict=True):
        after: Board | Crash
        if answer is None:
            continue
        if isinstance(answer, Crash):
            after, ruling = answer, Ruling(Sign.CRASH, None, None)
        else:
            if verb == "replay":
                before, answer = answer.split(FIELD)
                if before != start.board.state:
                    start = _moved_to(read_board(before, symbols), start)
                    task = task_for(start.player, start.troll, move, start.played >= LAST_MOVE)
                if before != start.board.state:
                    continue
            after, is_spent = read_board(answer, symbols), start.played + 1 >= LAST_MOVE
            ruling = judge(task, start.player, start.troll, is_spent, start.board, after)
        if ruling.sign and is_littered(task, start.player, start.troll, start.board):
            # The mistake that left the litter explains this.
            ruling = ruling._replace(sign=None, goes_on=ruling.goes_on and "chase" in ruling.kept)
        rounds.append(Round(start, move, task, ruling, after))
    return rounds


def _moved_to(board: Board, start: Position) -> Position:
    """The position on that board; or the old one, if no game can go on from it."""
    if board.wins or board.loses or not len(board.players) == len(board.trolls) == 1:
        return start
    return start._replace(board=board, player=board.players[0], troll=board.trolls[0])
