"""A round as an example for the student: how to get there, and its boards."""

from middleearth.grader._grade import Fault

from .board import TREASURE, State, draw, name, titled, troll_steps
from .play import Game, Round, kind_of, play


def best_examples(
    game: Game, faulty: list[Round], first_boards: dict[str, State]
) -> dict[str, Round]:
    """For each broken rule, the round that is easiest to repeat and to follow."""

    def drawbacks(round_: Round) -> tuple[bool, bool]:
        # A student may take the troll's step for a tie-break, if it is a tie from the old square.
        start = round_.expected.start
        is_tie = round_.ruling.broken == "chase" and len(troll_steps(start.player, start.troll)) > 1
        return round_.is_staged == game.is_repeatable, is_tie

    def symptoms(round_: Round) -> object:
        ruling = round_.ruling
        return kind_of(round_.expected), ruling.broken, ruling.proves, ruling.crash

    def first_for_each_rule(rounds: list[Round]) -> dict[str, Round]:
        return {round_.ruling.broken: round_ for round_ in sorted(rounds, key=drawbacks)[::-1]}

    best = first_for_each_rule(faulty)
    staged = {rule for rule in best if best[rule].is_staged and game.is_repeatable}
    if staged and not all(round_.is_staged for round_ in faulty):
        # Another fault stopped the games. One that goes on past that may show this one too.
        wanted = {symptoms(round_) for round_ in faulty if round_.ruling.broken in staged}
        found = [r for r in play(game, first_boards, past_faults=True) if symptoms(r) in wanted]
        best |= first_for_each_rule(found)
    return best


def before_any_move(game: Game, seed: str) -> str:
    if seed.startswith("~"):
        return "With no seed, before any move."
    return f"Seed {seed}, before any move." if game.is_repeatable else ""


def in_words(game: Game, round_: Round, then: str = "") -> str:
    """It gives a seed only if the same moves will show the same thing again."""
    start, move = round_.expected.start, round_.expected.move
    moves = " ".join(round_.moves + move)
    if round_.is_staged:
        count = len(round_.moves)
        who = f"After {count} moves {round_.moves[0]}, the grader" if count else "The grader"
        squares = f"with P on {name(start.player)} and T on {name(start.troll)}"
        return f"{who} placed the pieces, {squares}, and played: {move}{then}"
    if round_.seed.startswith("~") or not game.is_repeatable:
        return f"This game is different each time. In one run, the moves were: {moves}{then}"
    after = round_.ruling.after
    is_hidden = after and after.missing_piece and (then or not _is_missing_piece(round_))
    failing = dict.fromkeys([*game.wrong_getters, *(["get_game_str"] if is_hidden else [])])
    getters = " and ".join(f"{game.probe.spell(getter)}()" for getter in failing)
    members = f" (with the member variables read in place of {getters})" if getters else ""
    return f"Seed {round_.seed}{members}, moves: {moves}{then}"


def _is_missing_piece(round_: Round) -> bool:
    """Whether that is the round's fault. The given getGameStr fails on such a board."""
    after = round_.ruling.after
    return bool(after and after.missing_piece and after.missing_piece in round_.ruling.problem)


def fault_in(game: Game, round_: Round) -> Fault:
    """A round's fault with its boards: before the move, as the game has it, and as it should be."""
    expected, ruling = round_.expected, round_.ruling
    start, steps, ending = expected.start, expected.steps, expected.ending
    treasure = {TREASURE: "$"} if start.has_treasure else {}
    boards = [("before the last move", draw(treasure | {start.player: "P", start.troll: "T"}))]
    if ruling.after and not ruling.crash and not _is_missing_piece(round_):
        own_steps = [square for square in steps if square in ruling.after.trolls]
        right = titled("expected", ending == "win", ending in ("caught", "onto-troll"))
        boards.append((titled("yours", ruling.after.wins, ruling.after.loses), ruling.after.text))
        boards.append((right, draw(treasure | {expected.goal: "P", (own_steps or steps)[0]: "T"})))
    return Fault(ruling.problem, in_words(game, round_), tuple(boards), ruling.crash)
