"""Running rounds on a submission, and playing its games through the public methods."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from middleearth.grader._probe.client import Probe

from .board import LAST_MOVE, MOVES, START, State
from .rounds import Expected, Position, Ruling, expect, judge

RESULT_GETTERS = ("player_wins", "player_loses")
GETTERS = (*RESULT_GETTERS, "get_game_str")
_NO_RULING = Ruling()


class Game(NamedTuple):
    """A submission's probe, and what is known to work on it."""

    probe: Probe
    seed: str = ""  # One that gives a good board, if any does. Empty if no constructor returns.
    wrong_getters: tuple[str, ...] = ()  # Their members are read in their place.
    can_place: bool = False  # Whether the probe can put pieces on the board, and set their life.
    is_repeatable: bool = False  # Whether a seed and some moves always give the same game.

    @property
    def new(self) -> str:
        """The step that makes a game."""
        return f"new,{self.seed}" if self.seed else "skip"

    @property
    def look(self) -> str:
        """The step that shows its state."""
        return "look," + "".join("m" if name in self.wrong_getters else "g" for name in GETTERS)


class Round(NamedTuple):
    """A move of the player and the step of the troll."""

    expected: Expected
    setup: str  # The steps that lead to its start.
    seed: str
    moves: str  # The moves before this one.
    is_staged: bool
    ruling: Ruling = _NO_RULING  # Until it is run, and if it is skipped after an endless loop.

    @property
    def script(self) -> str:
        return f"{self.setup} play,{self.expected.move}"


def played_round(expected: Expected, seed: str, moves: str = "", first: str = "skip") -> Round:
    return Round(expected, f"new,{seed} {first} play,{moves}", seed, moves, is_staged=False)


def kind_of(expected: Expected) -> tuple[str, str, str]:
    """Rounds of one kind test the same part of a game."""
    return expected.rule, expected.ending, expected.move


def run_rounds(game: Game, rounds: list[Round], as_if_read: bool = False) -> list[Round]:
    """The same rounds, with their rulings."""
    look, how = game.look, ",read" if as_if_read else ""
    scripts = [
        f"{r.setup} {'skip' if r.is_staged else look} play,{r.expected.move}{how} {look}"
        for r in rounds
    ]
    answers = game.probe.run_all(scripts, lambda i: kind_of(rounds[i].expected), 3)
    rulings = {index: judge(rounds[index].expected, answers[index]) for index in answers}
    return [
        Round(r.expected, r.setup, r.seed, r.moves, r.is_staged, rulings.get(index, _NO_RULING))
        for index, r in enumerate(rounds)
    ]


def play(
    game: Game,
    first_boards: dict[str, State],
    every_position: bool = False,
    past_faults: bool = False,
    first: str = "skip",
) -> list[Round]:
    """Play from each first board, shortest games first. Each starts with the step `first`.

    A game stops at its first fault; or, with `past_faults`, when it cannot be followed. Once it
    cannot be won, it goes on only with the first three rounds of each kind on a square, unless
    `every_position` is true.
    """
    games: dict[Position, tuple[str, str]] = {}  # A seed and moves that lead to each position.
    for seed, state in first_boards.items():
        games.setdefault(Position(START, state.trolls[0]), (seed, ""))
    rounds: list[Round] = []
    tried: Counter[str] = Counter()
    moves_left, seen_when_dead = LAST_MOVE, set[Position]()
    while games:
        tries = []
        for start, (seed, moves) in games.items():
            for expected, key in _four_moves(start, min(moves_left, 2)):  # More are the same as 2.
                tried[key] += 1
                if every_position or sum(expected.goal) > len(moves) or tried[key] <= 3:
                    tries.append(played_round(expected, seed, moves, first))
        latest, games = run_rounds(game, tries), {}
        for round_ in latest:
            ruling = round_.ruling
            goes_on = past_faults or not ruling.broken
            if goes_on and ruling.next and ruling.next not in seen_when_dead:
                games.setdefault(ruling.next, (round_.seed, round_.moves + round_.expected.move))
        rounds += latest
        moves_left = max(0, moves_left - 1)
        seen_when_dead.update(games if moves_left == 0 else ())
    return rounds


@cache
def _four_moves(start: Position, moves_left: int) -> list[tuple[Expected, str]]:
    """What each should do, and a name that it shares with rounds of its kind on that square."""
    rounds = [expect(start, move, moves_left) for move in MOVES]
    return [(e, f"{start.player} {kind_of(e)} {e.out_of_life}") for e in rounds]


def passed_rules(rounds: list[Round]) -> set[str]:
    passed = {rule for rules in {round_.ruling.passed for round_ in rounds} for rule in rules}
    # A game in which the player never moves would pass these three by doing nothing.
    return passed if "move" in passed else passed - {"wall", "life", "board"}


def first_of_each_kind(rounds: list[Round], count: int = 1) -> list[Round]:
    """The first round, or the first `count` rounds, of each kind and outcome."""
    found: Counter[object] = Counter()
    chosen = []
    for round_ in rounds:
        key = kind_of(round_.expected), round_.ruling.broken
        found[key] += 1
        if found[key] <= count:
            chosen.append(round_)
    return chosen
