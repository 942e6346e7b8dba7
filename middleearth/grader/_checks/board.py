"""The handout's board, and the state of a submission's game as its probe describes it."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

Square = tuple[int, int]

ROWS, COLS = 8, 10
SQUARES = [(row, col) for row in range(ROWS) for col in range(COLS)]
START, TREASURE = (0, 0), (ROWS - 1, COLS - 1)
MOVES = {"d": (1, 0), "r": (0, 1), "u": (-1, 0), "l": (0, -1)}
LAST_MOVE = 16


class State(NamedTuple):
    """What a game shows, and what its members hold."""

    text: str  # The board.
    is_readable: bool  # Whether that is 8 by 10, with a known piece on every square.
    players: tuple[Square, ...]  # Every square that shows a P.
    trolls: tuple[Square, ...]
    treasures: tuple[Square, ...]
    wins: bool
    loses: bool
    stored_player: Square | None  # The player's row and column, as the members hold them.
    stored_troll: Square | None
    missing_piece: str  # A sentence on a square that holds no piece, if there is one.

    @property
    def wrong_members(self) -> str:
        """A sentence on a row and column that differ from the board, if any do."""
        for piece, shown, stored in (
            ("player", self.players, self.stored_player),
            ("troll", self.trolls, self.stored_troll),
        ):
            if shown and stored and shown != (stored,):
                return (
                    f"The board shows the {piece} on {name(*shown)}, but the member variables for "
                    f"its row and column hold {name(stored)}."
                )
        return ""


@lru_cache(maxsize=8192)
def read_state(output: str) -> State:
    """The state in the output of a `look` step."""
    heading, _, text = output.partition("\n")
    numbers = [int(word) if word.lstrip("-").isdigit() else None for word in heading.split()]
    wins, loses, *coordinates = numbers
    player, troll = (
        None if row is None or col is None else (row, col)
        for row, col in (coordinates[:2], coordinates[2:])
    )
    text, missing_piece = split_board(text)
    return State(text, *read_board(text), bool(wins), bool(loses), player, troll, missing_piece)


def split_board(output: str) -> tuple[str, str]:
    """The board itself; and a sentence on a square that holds no piece, if there is one."""
    if match := re.search(r"(?m)^\? (\d+) (\d+) (.*)", output):
        return output[: match.start()], "Square ({},{}) holds {}.".format(*match.groups())
    return output, ""


@lru_cache(maxsize=8192)
def read_board(
    text: str,
) -> tuple[bool, tuple[Square, ...], tuple[Square, ...], tuple[Square, ...]]:
    """Whether a board is readable, and the squares of its players, trolls and treasures."""
    rows = [line.split("|")[1:-1] for line in text.replace(" ", "").split("\n") if "|" in line]
    if list(map(len, rows)) != [COLS] * ROWS:
        return False, (), (), ()
    pieces = {
        square: symbol for square, symbol in zip(SQUARES, chain(*rows), strict=True) if symbol
    }
    players, trolls, treasures = (
        tuple(square for square in pieces if pieces[square] == symbol) for symbol in "PT$"
    )
    return set(pieces.values()) <= set("PT$"), players, trolls, treasures


def draw(pieces: dict[Square, str]) -> str:
    """The text of a board with these symbols on it."""
    rows = ["|".join(pieces.get((row, col), " ") for col in range(COLS)) for row in range(ROWS)]
    return "".join(f"|{row}|\n" for row in rows)


def titled(title: str, wins: bool, loses: bool) -> str:
    """A board's title with the result, as in "yours: lost"."""
    result = " and ".join(word for word, is_set in (("won", wins), ("lost", loses)) if is_set)
    return f"{title}: {result}" if result else title


def square_beyond(square: Square, move: str) -> Square:
    """The next square in that direction, or the same one at the edge."""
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


def name(*squares: Square, joined_by: str = "and") -> str:
    """Squares in words, as in "(1,2) and (3,4)"."""
    return f" {joined_by} ".join(f"({row},{col})" for row, col in squares[:4])
