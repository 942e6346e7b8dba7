"""The board that a submission shows, read from its text; and the handout's geometry."""

from collections import Counter
from functools import lru_cache
from itertools import chain

Square = tuple[int, int]
Symbols = tuple[str, str, str, str]  # For the player, the troll, the treasure and an empty square.

ROWS, COLS = 8, 10
SQUARES = [(row, col) for row in range(ROWS) for col in range(COLS)]
START, TREASURE = (0, 0), (ROWS - 1, COLS - 1)
MOVES = {"d": (1, 0), "r": (0, 1), "u": (-1, 0), "l": (0, -1)}
LAST_MOVE = 16
HANDOUT_SYMBOLS: Symbols = ("P", "T", "$", "")


class Board:
    """A state as the probe gives it: the two flags, and then the board's text."""

    __slots__ = ("is_legible", "loses", "players", "state", "treasures", "trolls", "wins")

    def __init__(self, state: str, symbols: Symbols) -> None:
        self.state = state
        self.wins, self.loses = state[0] == "W", state[1] == "L"
        squares = _squares(self.text)
        self.is_legible = bool(squares) and set(squares) <= set(symbols)  # And so 8 by 10.
        self.players, self.trolls, self.treasures = (_find(one, squares) for one in symbols[:3])

    @property
    def text(self) -> str:
        return self.state[2:]


# Most boards recur, within a submission and across a class, and so do most rulings on them.
read_board = lru_cache(maxsize=8192)(Board)


def _find(symbol: str, squares: list[str]) -> tuple[Square, ...]:
    if squares.count(symbol) == 1:
        return (SQUARES[squares.index(symbol)],)
    return tuple(SQUARES[at] for at, one in enumerate(squares) if one == symbol)


def learn_symbols(state: str) -> Symbols | None:
    """The symbols of a first board, if it has a piece in each corner and one more."""
    squares = _squares(state[2:])
    counts = Counter(squares)
    if sorted(counts.values()) != [1, 1, 1, ROWS * COLS - 3]:
        return None
    empty = counts.most_common(1)[0][0]
    others = set(counts) - {squares[0], squares[-1], empty}
    return (squares[0], others.pop(), squares[-1], empty) if len(others) == 1 else None


def _squares(text: str) -> list[str]:
    """Each square's symbol in reading order, or none at all if this is no 8 by 10 board."""
    rows = [line.split("|")[1:-1] for line in text.replace(" ", "").split("\n") if "|" in line]
    return list(chain(*rows)) if list(map(len, rows)) == [COLS] * ROWS else []


def draw(player: Square | None, troll: Square) -> str:
    """A right board."""
    symbols = {TREASURE: "$", player: "P", troll: "T"}
    rows = ["|".join(symbols.get((row, col), " ") for col in range(COLS)) for row in range(ROWS)]
    return "".join(f"|{row}|\n" for row in rows)


def square_beyond(square: Square, move: str) -> Square:
    row, col = square[0] + MOVES[move][0], square[1] + MOVES[move][1]
    return (row, col) if 0 <= row < ROWS and 0 <= col < COLS else square


def troll_steps(player: Square, troll: Square) -> tuple[Square, ...]:
    """Where the troll may step: to one square, or to either of two on a tie."""
    down, right = player[0] - troll[0], player[1] - troll[1]
    steps = []
    if right and abs(right) >= abs(down):
        steps.append((troll[0], troll[1] + right // abs(right)))
    if down and abs(down) >= abs(right):
        steps.append((troll[0] + down // abs(down), troll[1]))
    return tuple(steps) or (troll,)


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def name(square: Square) -> str:
    return f"({square[0]},{square[1]})"
