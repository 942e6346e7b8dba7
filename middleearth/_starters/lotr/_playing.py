"""How test_lotr.py plays your game: it places pieces, types keys, and looks at the grid."""

import os
import random
import traceback
from collections.abc import Iterator
from typing import Any

from _running import NEVER_ENDS, Run
from command_processor import CommandProcessor
from coordinate import Coordinate
from mode import Mode
from world import MEWorld

__unittest = True  # With this, unittest leaves this file out of its tracebacks.


class Piece:
    """A piece to place. After a game, it also says what became of it."""

    def __init__(self, symbol: str, row: int, column: int, hit_points: int = 100) -> None:
        self.symbol = symbol
        self.start = Coordinate(row, column)
        self.hit_points = hit_points
        self.path = [self.start]  # The squares on which it was seen, in order.
        self.is_on_grid = True
        self.damage = 0

    @property
    def square(self) -> Coordinate:
        return self.path[-1]

    def __str__(self) -> str:
        return f"the {self.symbol} from {self.start}"


class Game:
    """One game, played until it ends or asks for a key after the last one.

    With `one_turn`, it also stops at the first question after the hobbits or an orc have moved.
    Each `number` has other random numbers.
    """

    def __init__(self, keys: str, *pieces: Piece, one_turn: bool = False, number: int = 0) -> None:
        placed = [f"{p.symbol} at {p.start} ({p.hit_points} hp)" for p in pieces]
        self._placed = ", ".join(placed)
        self._keys = keys.split()
        self._one_turn = one_turn
        self.typed: list[str] = []

        seed = random.Random(f"{number} {self._placed}").getrandbits(32)
        random.seed(seed)
        Mode.reset()
        try:
            run = Run(lambda: self._start(pieces, seed, is_shown=number == 0), self._next_key)
        except (AssertionError, NotImplementedError):
            raise
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"line {place.lineno} of {os.path.basename(place.filename)}"
            found = f"{type(error).__name__} ({error}) at {where}"
            raise AssertionError(self._sentence("no error", found)) from error
        self.expect(not run.never_ends, "a question or the end of the game", NEVER_ENDS)
        self.has_ended = not run.is_stopped
        self._look()

    def expect(self, is_so: bool, expected: str, found: str) -> None:
        if not is_so:
            raise AssertionError(self._sentence(expected, found))

    def expect_at(self, piece: Piece, *squares: Coordinate) -> None:
        """On one of these squares."""
        if not (piece.is_on_grid and piece.square in squares):
            found = f"it at {piece.square}" if piece.is_on_grid else "it gone"
            self.expect(False, f"{piece} at {' or '.join(map(str, squares))}", found)

    def expect_damage(self, piece: Piece, low: int, high: int, why: str = "") -> None:
        expected = f"{piece} to lose {f'{low} to {high}' if high else 'no'} hit points{why}"
        self.expect(low <= piece.damage <= high, expected, f"that it lost {piece.damage}")

    def expect_gone_if_dead(self, piece: Piece) -> None:
        left = piece.hit_points - piece.damage
        expected = f"{piece} to be on the grid just while it has more than 0 hit points"
        found = f"it {'there' if piece.is_on_grid else 'gone'} with {left}"
        self.expect(piece.is_on_grid == (left > 0), expected, found)

    def expect_status(self, status: int) -> None:
        """A game that is won or lost must have ended, and any other must ask a question."""
        names = {Mode.NEUTRAL: "Mode.NEUTRAL", Mode.WON: "Mode.WON", Mode.LOST: "Mode.LOST"}
        found = Mode.check_game_status()
        self.expect(found == status, f"the status {names[status]}", names[found])
        self.expect_end(status != Mode.NEUTRAL)

    def expect_end(self, should_end: bool) -> None:
        words = {True: "the end of the game", False: "another question"}
        self.expect(self.has_ended == should_end, words[should_end], words[self.has_ended])

    def _sentence(self, expected: str, found: str) -> str:
        typed = " ".join(self.typed) or "nothing"
        return f"With {self._placed}, after typing {typed}, expected {expected}, but found {found}."

    def _start(self, pieces: tuple[Piece, ...], seed: int, is_shown: bool) -> None:
        rows = [["."] * 10 for _ in range(10)]
        rows[9][9] = "X"
        for piece in pieces:
            rows[piece.start.row][piece.start.column] = piece.symbol

        class PlacedWorld(MEWorld):
            START = tuple("".join(row) for row in rows)

            def display(self, *values: Any, **options: Any) -> None:
                if is_shown:  # Printing is most of a turn's work, and once is enough.
                    super().display(*values, **options)

        self._world = PlacedWorld(seed)
        self._pieces: dict[Piece, Any] = {}  # The object in your grid for each Piece.
        for piece in pieces:
            piece.path = [piece.start]
            self._pieces[piece] = self._world.grid[piece.start.row][piece.start.column]
            self._pieces[piece].hit_points = piece.hit_points
        self.processor = CommandProcessor(self._world)
        self.processor.start()

    def _next_key(self) -> str | None:
        self._look()
        have_moved = any(p.square != p.start for p in self._pieces if p.symbol != "B")
        if len(self.typed) == len(self._keys) or (self._one_turn and have_moved):
            return None
        self.typed.append(self._keys[len(self.typed)])
        return self.typed[-1]

    def _look(self) -> None:
        found = [
            (real, Coordinate(row, column))
            for row, squares in enumerate(self._world.grid)
            for column, real in enumerate(squares)
            if real is not None
        ]
        for real, square in found:
            if real.appearance != "X" and real not in self._pieces.values():
                expected = "each piece to stay the same object, and so keep its hit points"
                self.expect(False, expected, f"a new {real.appearance} at {square}")
        for piece, real in self._pieces.items():
            squares = [square for other, square in found if other is real]
            if len(squares) > 1:
                self.expect(False, f"{piece} on one square", f"it at {squares[0]} and {squares[1]}")
            piece.is_on_grid = bool(squares)
            piece.path += [square for square in squares if square != piece.square]
            piece.damage = piece.hit_points - real.hit_points


def turns(keys: str, *pieces: Piece, count: int = 100) -> Iterator[Game]:
    """The same turn many times, with other random numbers each time."""
    for number in range(count):
        yield Game(keys, *pieces, one_turn=True, number=number)
