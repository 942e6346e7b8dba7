"""Running rounds and sorting their faults; and playing every position that a game can reach."""

from collections import Counter, defaultdict
from typing import NamedTuple

from middleearth.grader._probe.client import Probe, last_outputs
from middleearth.grader._rules import RULES, Crash, Fault

from .board import LAST_MOVE, MOVES, START, TREASURE, State, draw, read_state, titled
from .rounds import Expected, Position, Ruling, expect, judge


class Game(NamedTuple):
    """A submission's probe, and the steps that work for it."""

    probe: Probe
    new: str  # A step that makes a game: one with a good board, if any step does.
    view: str  # For each flag and for the board, whether to read the getter (g) or the member (m).
    cannot_place: Crash | None = None  # Why no piece can be placed, such as a missing class.


class Round(NamedTuple):
    """A move of the player and the step of the troll, as a submission played them."""

    expected: Expected
    script: str  # The steps that set up the round, and play its move.
    ruling: Ruling


def kind_of(expected: Expected) -> tuple[str, str, str]:
    """Rounds of one kind test the same part of a game."""
    return expected.rule, expected.ending, expected.move


def run_rounds(game: Game, tries: list[tuple[Expected, str]]) -> list[Round]:
    """Run and judge each script, except those that are skipped after an endless loop."""
    scripts = [f"{script} look,{game.view}" for _, script in tries]
    answers = game.probe.run_all(scripts, lambda i: kind_of(tries[i][0]))
    return [Round(*tries[i], judge(tries[i][0], answer)) for i, answer in answers.items()]


def play(game: Game, first_boards: dict[str, State]) -> list[Round]:
    """Try every move from every position, shortest games first. A game stops at its first fault."""
    scripts: dict[Position, str] = {}  # For each position, a script that leads there.
    for seed, state in first_boards.items():
        scripts.setdefault(Position(START, state.trolls[0]), f"new,{seed} play,")
    rounds: list[Round] = []
    moves_left, seen_when_dead, is_wrong = LAST_MOVE, set[Position](), False
    while scripts:
        left = min(moves_left, 2)  # The rules are the same for any number above 1.
        tries = [(expect(p, move, left), scripts[p] + move) for p in scripts for move in MOVES]
        latest, scripts = run_rounds(game, tries), {}
        for _, script, ruling in latest:
            if ruling.next and ruling.next not in seen_when_dead:
                scripts.setdefault(ruling.next, script)
        rounds += latest
        is_wrong = is_wrong or any(r.broken and not r.excused_by for _, _, r in latest)
        if is_wrong:  # Staged rounds will cover the board, so a few long games are enough.
            scripts = dict(list(scripts.items())[:: 1 + len(scripts) // 32])
        moves_left = max(0, moves_left - 1)
        seen_when_dead.update(scripts if moves_left == 0 else ())
    return rounds


def replay(game: Game, rounds: list[Round]) -> list[Round]:
    """The faulty rounds that go the same way again.

    A game with random numbers that no seed controls can be on another board each time.
    """
    look = f"look,{game.view}"
    same = [r for r in rounds if r.ruling.crash]  # A crash is a fault on any board.
    rounds = [r for r in rounds if not r.ruling.crash]
    scripts = [f"{script[:-1]} {look} play,{script[-1]} {look}" for _, script, _ in rounds]
    for index, answer in game.probe.run_all(scripts, lambda _: "replay", 3).items():
        expected, _, ruling = rounds[index]
        seen = last_outputs(answer, 3)[0]
        if isinstance(seen, str) and judge(expected, answer).broken == ruling.broken:
            before = read_state(seen)
            if (*before.players, *before.trolls) == expected.start[:2]:
                same.append(rounds[index])
    return same


def passed_rules(rounds: list[Round]) -> set[str]:
    passed = {rule for rules in {ruling.passed for _, _, ruling in rounds} for rule in rules}
    # A game in which the player never moves would pass these three by doing nothing.
    return passed if "move" in passed else passed - {"wall", "life", "board"}


def faulty_rounds(rounds: list[Round]) -> list[Round]:
    """The rounds that break a rule, without those that another round's fault explains."""
    faulty = [round_ for round_ in rounds if round_.ruling.broken]
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(lambda: Counter(list(RULES)))
    for _, _, ruling in faulty:
        if ruling.crash:
            counts[ruling.crash.name, ruling.crash.line][ruling.broken] += 1
    # One exception at one line is charged once, to the rule that it breaks most often.
    charged = {crash: rules.most_common(1)[0][0] for crash, rules in counts.items()}

    def is_charged(ruling: Ruling) -> bool:
        return not ruling.crash or ruling.broken == charged[ruling.crash.name, ruling.crash.line]

    proven = {ruling.proves for _, _, ruling in rounds if ruling.proves and is_charged(ruling)}
    return [r for r in faulty if is_charged(r.ruling) and proven.isdisjoint(r.ruling.excused_by)]


def examples(rounds: list[Round], count: int) -> list[Round]:
    """The first few rounds of each kind and outcome."""
    found: Counter[object] = Counter()
    chosen = []
    for round_ in rounds:
        key = kind_of(round_.expected), round_.ruling.broken
        found[key] += 1
        if found[key] <= count:
            chosen.append(round_)
    return chosen


def in_words(script: str) -> str:
    """How a student can repeat a script."""
    if "place" in script:
        earlier = script.count("play,") - 1
        after = f" after {earlier} other moves" if earlier else ""
        return f"The grader placed the pieces{after}, and played: {script[-1]}"
    seed, _, moves = script.removeprefix("new,").partition(" play,")
    start = "With no seed" if seed.startswith("~") else f"Seed {seed}"
    return f"{start}, moves: {' '.join(moves)}" if moves else f"{start}, before any move."


def fault_in(round_: Round) -> Fault:
    """A round's fault with its boards: before the move, as the game has it, and as it should be."""
    (start, _, _, goal, steps, ending, _), script, ruling = round_
    treasure = {TREASURE: "$"} if start.has_treasure else {}
    boards = [("before the last move", draw(treasure | {start.player: "P", start.troll: "T"}))]
    if ruling.after and not ruling.crash:
        own_steps = [square for square in steps if square in ruling.after.trolls]
        troll = start.troll if ending == "win" and goal in steps else (own_steps or steps)[0]
        right = titled("expected", ending == "win", ending in ("caught", "onto-troll"))
        boards.append((titled("yours", ruling.after.wins, ruling.after.loses), ruling.after.text))
        boards.append((right, draw(treasure | {goal: "P", troll: "T"})))
    return Fault(ruling.problem, in_words(script), tuple(boards), ruling.crash)
