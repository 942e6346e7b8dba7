"""A row of the grid, which makes `world.grid[4][4] = Goblin(world.random)` enough."""

from collections.abc import Callable
from typing import Any

from middleearth.lotr.me_object import MEObject


class Row(list[MEObject | None]):
    """A list of empty squares that calls `on_change` with its number after each assignment."""

    def __init__(self, number: int, size: int, on_change: Callable[[int], None]) -> None:
        super().__init__([None] * size)
        self._number = number
        self._on_change = on_change

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        self._on_change(self._number)
