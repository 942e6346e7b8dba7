"""The rules `pieces` and `helpers`: the three classes and the ten private methods, one by one."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from middleearth.grader._grade import Crash, Fault, Verdict
from middleearth.grader._probe.client import Probe

from .board import (
    COLS,
    ROWS,
    START,
    TREASURE,
    Square,
    draw,
    name,
    read_board,
    split_board,
    troll_steps,
)
from .deals import first_draw
from .getters import read_result, show
from .play import GETTERS, Game

_PLAYER, _TROLL, _EMPTY = (2, 5), (6, 1), (4, 7)
_PIECES = {_PLAYER: "P", _TROLL: "T", TREASURE: "$"}


def check_pieces(probe: Probe) -> Fault | None:
    for kind, symbol in (("Player", "P"), ("Troll", "T"), ("Treasure", "$")):
        [output] = probe.run(f"piece,{kind}")
        if isinstance(output, Crash):
            if output.name in ("ClassNotFoundException", "NameError") and not output.line:
                return Fault(f"There is no class {kind} yet. Use EmptyPiece as an example.")
            return Fault(
                f"A {kind} could not be made, or one of its methods crashed.", crash=output
            )
        facts: Any = read_result(output)
        if not facts[0]:
            return Fault(f"{kind} should extend GamePiece.")
        for method, wanted, result in (("get_type", kind, facts[1]), ("show", symbol, facts[2])):
            if result != wanted:
                problem = f"should return {show(wanted, probe)}, not {show(result, probe)}"
                return Fault(f"{kind}.{probe.spell(method)}() {problem}.")
    return None


class _Failed(Exception):
    """A helper failed its check. The argument is the Fault."""


class _Helper:
    """Calls one helper, each time in a new game with the pieces placed as in _PIECES."""

    def __init__(self, game: Game, python_name: str) -> None:
        self._game = game
        self._name = game.probe.spell(python_name)

    def call(self, *arguments: int | str, setup: str = "life,160") -> Any:
        """The result. The Player's life points afterwards are then in `life`."""
        words = [str(argument) for argument in arguments]
        self._call = f"{self._name}({', '.join(word.split('=')[0] for word in words)})"
        place = "place,{},{},{},{}".format(*_PLAYER, *_TROLL)
        look = self._game._replace(wrong_getters=GETTERS).look  # The members themselves.
        script = f"{self._game.new} {place} {setup} call,{self._name},{','.join(words)} {look}"
        output, seen, self.life = self._game.probe.run(f"{script} life", 3)
        if isinstance(output, Crash):
            if not output.line and output.name != "loop":
                raise _Failed(Fault(f"{self._name} is missing, or has other parameters."))
            raise _Failed(Fault(f"{self._call} did not finish.", crash=output))
        self._board = seen.partition("\n")[2] if isinstance(seen, str) else ""
        return read_result(output)

    def check(self, is_right: object, problem: str) -> None:
        if not is_right:
            raise _Failed(Fault(f"{self._call} should {problem}."))

    def check_result(self, result: object, wanted: list[Any], when: str = "") -> None:
        choices = " or ".join(show(value, self._game.probe) for value in wanted)
        self.check(result in wanted, f"return {choices}{when}, not {self.show(result)}")

    def check_board(self, changes: dict[Square, str], action: str) -> None:
        expected = draw(_PIECES | changes)
        if self._board != expected:
            yours, missing_piece = split_board(self._board)
            boards = ("before", draw(_PIECES)), ("yours", yours), ("expected", expected)
            problem = f"{self._call} should {action}. {missing_piece}"
            raise _Failed(Fault(problem, boards=() if missing_piece else boards))

    def show(self, value: object) -> str:
        return show(value, self._game.probe)


def _init_board(helper: _Helper) -> None:
    def board_for(seed: int, setup: str) -> object:
        board = helper.call(ROWS, COLS, f"rand={seed}", setup=setup)
        is_board = isinstance(board, str)
        helper.check(is_board, f"return the new board, not {helper.show(board)}")
        text, missing_piece = split_board(board)
        is_readable, players, trolls, treasures = read_board(text)
        helper.check(is_readable, f"return 8 rows of 10 pieces. {missing_piece}".rstrip(". "))
        helper.check(players == (START,), "put one Player on the board, on (0,0)")
        helper.check(len(trolls) == 1, "put exactly one Troll on the board")
        helper.check(treasures == (TREASURE,), "put one Treasure on the board, on (7,9)")
        return board

    _check_use_of_rand(helper, board_for, 4)


def _draw(helper: _Helper, size: int) -> None:
    def draw_for(seed: int, setup: str) -> object:
        result = helper.call(f"rand={seed}", size, setup=setup)
        is_in_range = type(result) is int and 1 <= result < size
        helper.check(is_in_range, f"return 1 to {size - 1}, but it returned {helper.show(result)}")
        return result

    _check_use_of_rand(helper, draw_for, 20)


def _check_use_of_rand(
    helper: _Helper, result_for: Callable[[int, str], object], count: int
) -> None:
    """The result must follow from the argument, whatever the game's own generator has drawn."""
    seeds = [123_456_789 * n % 2**31 for n in range(1, count + 1)]  # Small seeds start alike.
    seeds = [seed for seed in seeds if first_draw(str(seed)) != TREASURE]  # That is another rule.
    # A right game deals only when all four of its members for rows and columns are 0.
    results = [result_for(seed, "place,0,0,0,0") for seed in seeds]
    again = [result_for(seed, "place,0,0,0,0 draws") for seed in seeds[:4]]
    is_used = again == results[:4] and len(set(results)) > 1
    helper.check(is_used, "take its random numbers from its parameter `rand`")


def _player_alive(helper: _Helper) -> None:
    for life in (160, 10, 0, -10):
        result = helper.call(*_PLAYER, setup=f"life,{life}")
        helper.check_result(result, [life > 0], f" for a Player with {life} life points")
    for life in (0, 160):
        result = helper.call(*_EMPTY, setup=f"life,{160 - life} extra,4,7,{life}")
        helper.check(
            result == (life > 0), "look at the piece on the row and column in its parameters"
        )


def _adjust_life(helper: _Helper) -> None:
    helper.call(*_PLAYER)
    found = f", not to {helper.life}" if isinstance(helper.life, str) else ""
    helper.check(helper.life == "150", f"take that piece's life from 160 to 150{found}")


def _found_treasure(helper: _Helper) -> None:
    for square in (TREASURE, START, _EMPTY, (7, 0), (7, 8), (6, 9), (0, 9)):
        helper.check_result(helper.call(*square), [square == TREASURE])


def _troll_step(helper: _Helper) -> None:
    for player in (START, (7, 3), (3, 9), (4, 4)):
        for troll in ((6, 2), (2, 6), (3, 3), (4, 9), (5, 4)):
            steps = [list(square) for square in troll_steps(player, troll)]
            helper.check_result(helper.call(*player, *troll), steps)


def _overwrite_with_empty(helper: _Helper) -> None:
    for square in _PIECES:
        helper.call(*square)
        helper.check_board({square: " "}, f"put an EmptyPiece on {name(square)}")


def _overwrite(helper: _Helper) -> None:
    for old, new in ((_TROLL, _EMPTY), (_TROLL, _PLAYER), (_PLAYER, TREASURE)):
        helper.call(*old, *new)
        action = f"move the piece on {name(old)} to {name(new)}, and leave an EmptyPiece behind"
        helper.check_board({old: " ", new: _PIECES[old]}, action)


def _swap(helper: _Helper) -> None:
    for first, second in ((_PLAYER, _EMPTY), (_PLAYER, TREASURE)):
        helper.call(*first, *second)
        swapped = {first: _PIECES.get(second, " "), second: _PIECES[first]}
        helper.check_board(swapped, f"swap the pieces on {name(first, second)}")


_CHECKS: dict[str, Callable[[_Helper], None]] = {
    "_init_board": _init_board,
    "_get_rand_troll_row": partial(_draw, size=ROWS),
    "_get_rand_troll_col": partial(_draw, size=COLS),
    "_player_alive": _player_alive,
    "_adjust_player_life_level": _adjust_life,
    "_player_found_treasure": _found_treasure,
    "_calc_new_troll_coordinates": _troll_step,
    "_overwrite_position_with_empty": _overwrite_with_empty,
    "_overwrite_position": _overwrite,
    "_swap_position": _swap,
}


def check_helpers(game: Game) -> Verdict:
    """Each helper earns a tenth of the rule."""
    faults = []
    for python_name, check in _CHECKS.items():
        try:
            check(_Helper(game, python_name))
        except _Failed as failure:
            faults.append(failure.args[0])
    return Verdict("helpers", 1 - Fraction(len(faults), len(_CHECKS)), tuple(faults))
