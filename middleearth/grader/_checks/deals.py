"""The first board of a game: the rules deal, deal-treasure and seed."""

from functools import cache

from middleearth.grader._checks import board as _board
from middleearth.grader._checks.blame import titled
from middleearth.grader._checks.board import (
    HANDOUT_SYMBOLS,
    START,
    TREASURE,
    Board,
    Square,
    Symbols,
)
from middleearth.grader._checks.search import Position
from middleearth.grader._probe.client import Probe
from middleearth.grader._rules import Crash, Fault
from middleearth.java_random import Random

# Enough for each of the 63 first draws to come up many times. Those with ~ use no seed.
SEEDS = [*map(str, [*range(1, 800), 0, -1, 1239, 991123344]), *(f"~{n}" for n in range(1, 200))]


class Deals:
    def __init__(self, probe: Probe, pieces_are_right: bool) -> None:
        answers = probe.ask([f"play {seed} ." for seed in SEEDS], lambda at: (_kind(SEEDS[at]), 0))
        states = {seed: one for seed, one in zip(SEEDS, answers, strict=True) if one is not None}
        self.symbols = _symbols(
            [one for one in states.values() if isinstance(one, str)], pieces_are_right
        )
        self.boards = {
            seed: _board.read_board(state, self.symbols) if isinstance(state, str) else state
            for seed, state in states.items()
        }
        self.starts = playable(self.boards, moves="")
        self.faults: dict[str, Fault] = {}
        self.kept: set[str] = set()
        self._judge_seed()
        self._judge_boards()

    def _judge_seed(self) -> None:
        for start in self.starts:
            wanted = first_draw(start.seed)
            if wanted == start.troll:
                self.kept.add("seed")
            elif wanted and wanted != TREASURE:
                sentence = (
                    f"The troll should start on {_board.name(wanted)}, not on "
                    f"{_board.name(start.troll)}. Its row is 1 plus a draw below 7, and then its "
                    "column is 1 plus a draw below 9. Draw from Java's Random, made with the seed; "
                    "in Python that is java_random.Random, as Python's own gives other numbers."
                )
                self.faults["seed"] = deal_fault(sentence, start.seed, "", start.board)
                return

    def _judge_boards(self) -> None:
        good = {seed for seed, board in self.boards.items() if not problem_with(board)}
        constructors_that_work = {seed[0] == "~" for seed in good}
        for seed, board in self.boards.items():
            if seed in good:
                self.kept.add("deal-treasure" if first_draw(seed) == TREASURE else "deal")
                continue
            # Without the course's draws, any odd board among good ones may be that first draw.
            may_be_it = first_draw(seed) == TREASURE or seed[0] == "~" or "seed" in self.faults
            is_it = may_be_it and (seed[0] == "~") in constructors_that_work and is_clash(board)
            fault = deal_fault(problem_with(board), seed, "", board)
            self.faults.setdefault("deal-treasure" if is_it else "deal", fault)


def playable(boards: dict[str, Board | Crash], moves: str) -> list[Position]:
    """The games that can be played on: the sound deals, or else those with a player and a troll."""
    starts = [
        Position(seed, moves, board, board.players[0], board.trolls[0])
        for seed, board in boards.items()
        if isinstance(board, Board) and len(board.players) == len(board.trolls) == 1
        if board.is_legible and not (board.wins or board.loses)
    ]
    return [start for start in starts if not problem_with(start.board)] or starts


def distinct(starts: list[Position]) -> list[Position]:
    """The first game for each board."""
    firsts: dict[str, Position] = {}
    for start in starts:
        firsts.setdefault(start.board.state, start)
    return list(firsts.values())


def problem_with(board: Board | Crash) -> str:
    """What keeps this from being the first board of a game, if anything."""
    if isinstance(board, Crash):
        return "A new game could not be set up and shown."
    if not board.is_legible:
        return "The board should have 8 rows of 10 squares between | marks, with a piece in each."
    if board.players != (START,):
        return "The player should be on (0,0), and only there."
    if board.trolls == (TREASURE,):
        return "The troll starts on the treasure. When that square is drawn, draw again."
    if len(board.trolls) != 1:
        return f"There should be one troll, but the board shows {len(board.trolls)}."
    if board.treasures != (TREASURE,):
        return "The treasure should be on (7,9), and only there."
    return "A new game should be neither won nor lost." if board.wins or board.loses else ""


def is_clash(board: Board | Crash) -> bool:
    """Whether drawing the treasure's square for the troll could have led to this."""
    return isinstance(board, Crash) or (
        board.players == (START,) and board.trolls in ((), (TREASURE,))
    )


def deal_fault(sentence: str, seed: str, moves: str, board: Board | Crash) -> Fault:
    if isinstance(board, Crash):
        return Fault(sentence, seed, moves, crash=board)
    troll = None if moves else first_draw(seed)
    if troll in (None, TREASURE):  # Then any other square is right.
        troll = next((one for one in board.trolls if one not in (START, TREASURE)), (3, 4))
    shown = (titled("shown", board.wins, board.loses), board.text)
    return Fault(sentence, seed, moves, (shown, ("right", _board.draw(START, troll or START))))


@cache
def first_draw(seed: str) -> Square | None:
    if seed[0] == "~":
        return None
    random = Random(int(seed))
    return 1 + random.next_int(_board.ROWS - 1), 1 + random.next_int(_board.COLS - 1)


def _kind(seed: str) -> tuple[bool, bool]:
    return seed[0] == "~", first_draw(seed) == TREASURE


def _symbols(states: list[str], pieces_are_right: bool) -> Symbols:
    learnt = next(filter(None, map(_board.learn_symbols, states[:20])), HANDOUT_SYMBOLS)
    only_misplaced = pieces_are_right and set(learnt) == set(HANDOUT_SYMBOLS)
    return HANDOUT_SYMBOLS if only_misplaced else learnt
