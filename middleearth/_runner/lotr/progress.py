"""How far a turn of your game has come, as its calls of display() and of the pieces show."""

import inspect
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

DAMAGE = {"B": (4, 13), "h": (1, 6), "g": (1, 8), "U": (3, 9)}


class Step(IntEnum):
    QUESTION = 0
    BOROMIRS_MOVE = 1
    BOROMIRS_ATTACK = 2
    HOBBITS_MOVE = 3
    HOBBITS_ATTACK = 4
    ORCS_MOVE = 5
    ORCS_ATTACK = 6


_MOVES = {"h": Step.HOBBITS_MOVE, "g": Step.ORCS_MOVE, "U": Step.ORCS_MOVE}


class Progress:
    """A step is done once the world is displayed after it, or once a later one has begun."""

    def __init__(self, on_begin: Callable[[Step], None]) -> None:
        self.doing = self.done = Step.QUESTION
        self.has_displayed = False
        self.attacks: dict[str, list[object]] = {}  # By symbol, what attack() has returned.
        self._on_begin = on_begin

    def watch_world(self, world_class: Any, on_display: Callable[[], None]) -> None:
        def displayed(result: object) -> object:
            self.has_displayed, self.done = True, self.doing
            if self.doing == Step.HOBBITS_MOVE:  # With no orc near, their attack calls nothing.
                self.doing = Step.HOBBITS_ATTACK
            return result

        _wrap(world_class, "display", on_display, displayed)

    def watch_creature(self, kind: Any, symbol: str, is_clamped: bool) -> None:
        low, high = DAMAGE[symbol]
        results = self.attacks[symbol] = []

        def attacked(result: object) -> object:
            if isinstance(result, int) and is_clamped:
                result = min(max(result, low), high)
            results.append(result)
            return result

        if move := _MOVES.get(symbol):
            _wrap(kind, "move", partial(self._begin, move))
            _wrap(kind, "update_location", partial(self._begin, move))
        if move == Step.ORCS_MOVE:
            _wrap(kind, "roll", partial(self._begin, move))
        attack = Step(move + 1) if move else Step.BOROMIRS_ATTACK
        _wrap(kind, "attack", partial(self._begin, attack), attacked)

    def take_key(self, step: Step) -> None:
        self.doing, self.done = step, Step.QUESTION

    def _begin(self, step: Step) -> None:
        self.doing, self.done = max(self.doing, step), max(self.done, Step(step - 1))
        self._on_begin(step)


def _wrap(
    kind: Any,
    name: str,
    before: Callable[[], None],
    after: Callable[[object], object] = lambda result: result,
) -> None:
    """Have a method of the class call these two. Each game has classes of its own."""
    real: Any = getattr(kind, name, None)

    def wrapper(*values: object, **options: object) -> object:
        before()
        return after(real(*values, **options))

    if callable(real):
        takes_self = inspect.isfunction(inspect.getattr_static(kind, name))
        setattr(kind, name, wrapper if takes_self else staticmethod(wrapper))
