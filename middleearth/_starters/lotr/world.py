"""Part 2: the grid, and every method that changes it."""

from collections.abc import Sequence

from humanoid import Humanoid
from java_random import Random
from me_object import Exit, MEObject
from pieces import Goblin, Hobbit, Human, UrukHai


class MEWorld:
    """Middle-earth. `grid[row][column]` is an MEObject, or None for an empty square.

    The pieces may start anywhere, with any hit points, and there may be no Boromir or no orcs.
    The maps and the tests do all of that. So find the pieces on `grid`, and not by their usual
    squares, and let the hobbits choose their direction from the square that they are on.
    """

    SIZE = 10
    MIN = 0
    MAX = SIZE - 1

    KINDS: Sequence[type[MEObject]] = (Human, Hobbit, Goblin, UrukHai, Exit)
    START: Sequence[str] = ()

    def __init__(self, seed: int | None = None) -> None:
        """Put the pieces on their starting squares. This method is finished."""
        self.random = Random(seed)
        self.grid: list[list[MEObject | None]] = [[None] * self.SIZE for _ in range(self.SIZE)]
        for row, symbols in enumerate(self._starting_rows()):
            for column, symbol in enumerate(symbols):
                self.grid[row][column] = self._new_piece(symbol, row, column)

    def _starting_rows(self) -> Sequence[str]:
        """FileMEWorld overrides this method to read the rows from a file."""
        return self.START

    def _new_piece(self, symbol: str, row: int, column: int) -> MEObject | None:
        """The piece for a symbol. This method is finished."""
        for kind in self.KINDS:
            if symbol == kind.DEFAULT_APPEARANCE:
                if not issubclass(kind, Humanoid):
                    return kind()
                creature = kind(self.random, row, column)
                creature.world = self
                return creature
        return None

    def display(self) -> None:
        """Print the grid with its row and column numbers, and both heroes' `hit_points`."""
        raise NotImplementedError("Part 2: write MEWorld.display")

    # TODO: In parts 5 to 9, add a method for each of the six steps of a turn, under any name.
    #
    # - To move a creature, change two squares of the grid, and also call its update_location().
    #   Keep the same object, and keep its hit points in its `hit_points`.
    # - The exit is a piece on the grid, so its square is not None. Only the hobbits may enter it.
    # - An index of -1 is not an error in Python, so check MIN and MAX before you use a square.
    # - Add `from mode import Mode` above. At a win or a loss, call Mode.set_game_status().
    # - While Mode.debug is True, print the values that show a marker what each step did.
