"""A square of the grid. The handout gives this class to students."""

from typing import NamedTuple


class Coordinate(NamedTuple):
    """A row and a column, counted from 0 at the top left. Sorting gives reading order."""

    row: int
    column: int

    def distance_to(self, other: "Coordinate") -> int:
        """The number of steps between two squares, where a diagonal is one step."""
        return max(abs(self.row - other.row), abs(self.column - other.column))

    def __str__(self) -> str:
        return f"({self.row},{self.column})"
