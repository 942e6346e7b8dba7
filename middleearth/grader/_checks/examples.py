"""A round as an example for the student: how to get there, and its boards."""

from middleearth.grader._rules import Fault

from .board import TREASURE, draw, name, titled
from .play import Game, Round


def before_any_move(game: Game, seed: str) -> str:
    if seed.startswith("~"):
        return "With no seed, before any move."
    return f"Seed {seed}, before any move." if game.is_repeatable else ""


def in_words(game: Game, round_: Round, then: str = "") -> str:
    """It gives a seed only if the same moves will show the same thing again."""
    start, move = round_.expected.start, round_.expected.move
    moves = " ".join(round_.moves + move)
    if round_.is_staged:
        earlier = f" after {len(round_.moves)} moves {round_.moves[0]}" if round_.moves else ""
        squares = f"with P on {name(start.player)} and T on {name(start.troll)}"
        return f"The grader placed the pieces{earlier}, {squares}, and played: {move}{then}"
    if round_.seed.startswith("~") or not game.is_repeatable:
        return f"In a game that no seed repeats, the moves were: {moves}{then}"
    getters = " and ".join(f"{game.probe.spell(getter)}()" for getter in game.wrong_getters)
    members = f" (reading the members in place of {getters})" if getters else ""
    return f"Seed {round_.seed}{members}, moves: {moves}{then}"


def fault_in(game: Game, round_: Round) -> Fault:
    """A round's fault with its boards: before the move, as the game has it, and as it should be."""
    expected, ruling = round_.expected, round_.ruling
    start, steps, ending = expected.start, expected.steps, expected.ending
    treasure = {TREASURE: "$"} if start.has_treasure else {}
    boards = [("before the last move", draw(treasure | {start.player: "P", start.troll: "T"}))]
    if ruling.after and not ruling.crash:
        own_steps = [square for square in steps if square in ruling.after.trolls]
        right = titled("expected", ending == "win", ending in ("caught", "onto-troll"))
        boards.append((titled("yours", ruling.after.wins, ruling.after.loses), ruling.after.text))
        boards.append((right, draw(treasure | {expected.goal: "P", (own_steps or steps)[0]: "T"})))
    return Fault(ruling.problem, in_words(game, round_), tuple(boards), ruling.crash)
