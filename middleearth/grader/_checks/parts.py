"""The two rules that look inside a submission: pieces and helpers."""

import json
from collections.abc import Callable, Collection
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

from middleearth.grader._checks.board import (
    COLS,
    ROWS,
    SQUARES,
    START,
    TREASURE,
    Square,
    name,
    troll_steps,
)
from middleearth.grader._probe.client import FIELD, Probe
from middleearth.grader._rules import Crash, Fault

_SYMBOLS = {"Player": "P", "Troll": "T", "Treasure": "$"}
_MIDDLE = (2, 5)


def piece_fault(probe: Probe) -> Fault | None:
    for kind, symbol in _SYMBOLS.items():
        answer = probe.ask_one(f"piece {kind}")
        if not isinstance(answer, str):
            return Fault(
                f"A {kind} could not be made and asked for its type and symbol.", crash=answer
            )
        extends, its_type, its_symbol = answer.split(FIELD)
        if extends != "yes":
            return Fault(f"{kind} does not extend GamePiece.")
        if its_type != kind:
            return Fault(f"The type of a {kind} should be {kind!r}, but is {its_type!r}.")
        if its_symbol != symbol:
            return Fault(f"A {kind} should show as {symbol!r}, but shows as {its_symbol!r}.")
    return None


def two_look_alike(probe: Probe) -> bool:
    """If so, no board can be read."""
    answers = [probe.ask_one(f"piece {kind}") for kind in _SYMBOLS]
    symbols = [one.split(FIELD)[2].strip() for one in answers if isinstance(one, str)]
    return len({"", *symbols}) <= len(symbols)


class Call(NamedTuple):
    """A helper's call on a new game, and what came of it."""

    arguments: tuple[int | str, ...]
    result: Any
    board_before: Any
    life_before: Any
    board: Any
    life: Any


class Trial(NamedTuple):
    """Some calls of a helper, and how to judge one."""

    helper: str
    arguments: list[tuple[int | str, ...]]
    judge: Callable[[Call], str]  # What is wrong, if anything.
    shows_in: str  # The rules that this mistake would break in play.
    life_changes: tuple[int, ...] = (0,)


def helper_faults(probe: Probe, seeds: list[str], broken: Collection[str]) -> list[Fault]:
    """A fault for each helper that fails, unless a rule has already been lost for that mistake."""
    faults: dict[str, Fault] = {}
    excused = set()
    for trial in _trials():
        if trial.helper in faults or trial.helper in excused:
            continue
        helper = probe.spell(trial.helper)
        calls, crash = _make_calls(probe, seeds, trial, helper)
        fault = _fault_in(trial, helper, calls, crash)
        # A helper that does nothing at all is never excused: that would be a point for nothing.
        if fault and _does_something(calls) and set(trial.shows_in.split()) & set(broken):
            excused.add(trial.helper)
        elif fault:
            faults[trial.helper] = fault
    return list(faults.values())


def _fault_in(trial: Trial, helper: str, calls: list[Call], crash: Crash | None) -> Fault | None:
    for call in calls:
        if problem := trial.judge(call):
            return Fault(f"{helper}({', '.join(map(str, call.arguments))}) {problem}.")
    if crash and not crash.place and crash.name != "loop":
        return Fault(f"{helper} is missing, or its parameters are not the skeleton's.")
    if crash or not calls:
        return Fault(f"{helper} did not finish.", crash=crash)
    if not _does_something(calls):
        return Fault(f"{helper} always gives the same answer.")
    return None


def _does_something(calls: list[Call]) -> bool:
    changes = any((one.board, one.life) != (one.board_before, one.life_before) for one in calls)
    makes_a_board = any(_pieces(one.result) for one in calls)
    return changes or makes_a_board or len({str(one.result) for one in calls}) > 1


def _make_calls(
    probe: Probe, seeds: list[str], trial: Trial, helper: str
) -> tuple[list[Call], Crash | None]:
    cases = [(change, one) for change in trial.life_changes for one in trial.arguments]
    requests = [
        f"call {seed} {change} {helper} {' '.join(map(str, arguments))}"
        for seed, (change, arguments) in zip(cycle(seeds), cases)
    ]
    answers = probe.ask(requests, lambda _: (helper, None))
    calls = [
        Call(arguments, *map(json.loads, answer.split(FIELD)))
        for (_, arguments), answer in zip(cases, answers, strict=True)
        if isinstance(answer, str)
    ]
    return calls, next((one for one in answers if isinstance(one, Crash)), None)


def _trials() -> list[Trial]:
    players = [START, (7, 3), (3, 9), (4, 4)]
    trolls = [(6, 2), (2, 6), (3, 3), (4, 9)]
    chases = [(*player, *troll) for player in players for troll in trolls]
    deal, anywhere = "deal deal-treasure seed life points reset", "move board chase caught win"
    return [
        Trial("init_board", [(ROWS, COLS, "rand")] * 3, _new_board, deal),
        Trial("get_rand_troll_row", [("rand", ROWS)] * 8, partial(_index, ROWS), deal),
        Trial("get_rand_troll_col", [("rand", COLS)] * 8, partial(_index, COLS), deal),
        Trial("player_alive", [START], _alive, "life", (0, -150, -160, -170)),
        Trial("adjust_player_life_level", [START], _adjusted, "life"),
        Trial(
            "player_found_treasure",
            [TREASURE, START, _MIDDLE, (7, 0), (7, 8), (6, 9), (0, 9)],
            _found,
            "win",
        ),
        Trial("calc_new_troll_coordinates", [*chases], _chased, "chase caught move"),
        Trial("overwrite_position_with_empty", [TREASURE, START], _emptied, anywhere),
        Trial(
            "overwrite_position", [(*START, *_MIDDLE), (*START, *TREASURE)], _overwritten, anywhere
        ),
        Trial("swap_position", [(*START, *_MIDDLE)], _swapped, anywhere),
        Trial("swap_position", [(*START, *TREASURE)], _swapped, ""),  # Play never does this.
    ]


def _new_board(call: Call) -> str:
    pieces = _pieces(call.result)
    kinds = list(pieces.values())
    # Whether the troll may land on the treasure is the business of deal-treasure.
    has_corners = pieces.get(START) == "Player" and pieces[TREASURE] in ("Treasure", "Troll")
    if has_corners and set(kinds) <= {*_SYMBOLS, "EmptyPiece"} and kinds.count("EmptyPiece") >= 77:
        return ""
    return "should return 8 by 10 pieces: a Player, a Treasure, a Troll, and EmptyPieces"


def _index(limit: int, call: Call) -> str:
    is_index = type(call.result) is int and 0 <= call.result < limit
    return "" if is_index else f"should return 0 to {limit - 1}, not {call.result}"


def _alive(call: Call) -> str:
    if call.life_before is None:
        return "could not be tried, as there is no board"
    return _returns(call, call.life_before > 0, f" with {call.life_before} life points")


def _adjusted(call: Call) -> str:
    if call.life_before is not None and call.life == call.life_before - 10:
        return ""
    return f"should take 10 life points from the Player, but {call.life_before} became {call.life}"


def _found(call: Call) -> str:
    return _returns(call, call.arguments == TREASURE)


def _returns(call: Call, wanted: bool, when: str = "") -> str:
    return "" if call.result is wanted else f"should return {str(wanted).lower()}{when}"


def _chased(call: Call) -> str:
    steps = troll_steps(*_squares_in(call))
    if isinstance(call.result, list) and tuple(call.result) in steps:
        return ""
    return f"should return {' or '.join(map(name, steps))}, not {call.result}"


def _emptied(call: Call) -> str:
    return _leaves(call, {_squares_in(call)[0]: "EmptyPiece"})


def _overwritten(call: Call) -> str:
    old, new = _squares_in(call)
    return _leaves(call, {old: "EmptyPiece", new: _pieces(call.board_before).get(old)})


def _swapped(call: Call) -> str:
    (one, other), before = _squares_in(call), _pieces(call.board_before)
    return _leaves(call, {one: before.get(other), other: before.get(one)})


def _leaves(call: Call, changes: dict[Square, str | None]) -> str:
    before, after = _pieces(call.board_before), _pieces(call.board)
    if not before:
        return "could not be tried, as there is no 8 by 10 board"
    for square, wanted in (before | changes).items():
        if after.get(square) != wanted:
            return (
                f"on a new board should leave {wanted} on {name(square)}, not {after.get(square)}"
            )
    return ""


def _squares_in(call: Call) -> list[Square]:
    numbers = [int(number) for number in call.arguments]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _pieces(board: Any) -> dict[Square, Any]:
    """The class on each square, or nothing if this is no 8 by 10 board."""
    rows = board if isinstance(board, list) else []
    if [isinstance(row, list) and len(row) for row in rows] != [COLS] * ROWS:
        return {}
    return {(row, col): rows[row][col] for row, col in SQUARES}
