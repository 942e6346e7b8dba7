"""How test_lotr.py puts pieces into your world, and follows what becomes of them."""

from collections.abc import Iterable
from typing import Any

from coordinate import Coordinate

STEPS = {key: (index // 3 - 1, index % 3 - 1) for index, key in enumerate("789456123")}
EXIT = Coordinate(9, 9)


class Piece:
    """A piece to place. After a game, it also says what became of it."""

    def __init__(self, symbol: str, row: int, column: int, hit_points: int = 100) -> None:
        self.symbol = symbol
        self.start = Coordinate(row, column)
        self.hit_points = hit_points
        self.put_at(self.start)

    def put_at(self, square: Coordinate) -> None:
        """Forget the last game."""
        self.path = [square]  # The squares on which it was seen, in order.
        self.trail: list[Coordinate | None] = []  # Where it was at each look, if on the grid.
        self.damages: list[int] = []  # How much it had lost at each look.
        self.is_on_grid = True
        self.damage = 0
        self.hits = 0  # In how many turns it was hurt.
        self.bad_move = ""  # In words, if a move has copied it or replaced it.

    @property
    def square(self) -> Coordinate:
        return self.path[-1]

    @property
    def has_moved(self) -> bool:
        return len(self.path) > 1

    @property
    def is_dead(self) -> bool:
        return self.damage >= self.hit_points

    def __str__(self) -> str:
        return f"the {self.symbol} from {self.path[0]}"


def step(square: Coordinate, key: str) -> Coordinate:
    return Coordinate(square.row + STEPS[key][0], square.column + STEPS[key][1])


def around(square: Coordinate, distance: int, *taken: Coordinate) -> list[Coordinate]:
    """The squares of the grid that are that near, but for the exit and those that are taken."""
    rows = range(max(square.row - distance, 0), min(square.row + distance, 9) + 1)
    columns = range(max(square.column - distance, 0), min(square.column + distance, 9) + 1)
    return [Coordinate(r, c) for r in rows for c in columns if (r, c) not in (EXIT, *taken)]


class PlacedWorld:
    """A world of your class, whose START holds just these pieces and the exit."""

    def __init__(self, world_class: Any, pieces: Iterable[Piece], seed: int) -> None:
        symbols = {EXIT: "X"} | {piece.square: piece.symbol for piece in pieces}
        rows = ([symbols.get(Coordinate(r, c), ".") for c in range(10)] for r in range(10))
        world_class.START = tuple(map("".join, rows))
        self.world = world_class(seed)
        # The object in your grid for each Piece.
        self.objects = {p: self.world.grid[p.square.row][p.square.column] for p in pieces}
        for piece, real in self.objects.items():
            real.hit_points = piece.hit_points
            if piece.hit_points > getattr(real, "MAX_HIT_POINTS", piece.hit_points):
                type(real).MAX_HIT_POINTS = piece.hit_points  # No real game has more than that.

    def find_pieces(self) -> None:
        squares: dict[Piece, list[Coordinate]] = {piece: [] for piece in self.objects}
        by_id = {id(real): piece for piece, real in self.objects.items()}  # It may have an __eq__.
        for row, line in enumerate(self.world.grid):
            for column, real in enumerate(line):
                if real is not None:
                    square = Coordinate(row, column)
                    if piece := by_id.get(id(real)) or self._replaced_by(real, square):
                        squares[piece].append(square)
        for piece, found in squares.items():
            if len(found) > 1:
                advice = "A move must empty the old square, and call the piece's update_location()"
                piece.bad_move = piece.bad_move or f"it at {found[0]} and {found[1]}. {advice}"
            piece.is_on_grid = bool(found)
            old = piece.path if len(found) > 1 else [piece.square]
            piece.path += [square for square in found if square not in old]
            piece.trail.append(piece.square if found else None)
            piece.damages.append(piece.hit_points - self.objects[piece].hit_points)

    def measure_damage(self) -> None:
        for piece, real in self.objects.items():
            damage = piece.hit_points - real.hit_points
            piece.hits += damage > piece.damage
            piece.damage = damage

    def _replaced_by(self, real: Any, square: Coordinate) -> Piece | None:
        """The nearest piece that looks like this new object. From now on, it is that object."""
        symbol = getattr(real, "appearance", "X")
        alike = [piece for piece in self.objects if piece.symbol == symbol != "X"]
        piece = min(alike, key=lambda piece: piece.square.distance_to(square), default=None)
        if piece:
            advice = "A move must keep the same object, and so its hit points"
            piece.bad_move, self.objects[piece] = f"a new {symbol} at {square}. {advice}", real
        return piece
