"""Where one step leads. The game and the solver both move by these functions."""

Square = tuple[int, int]

ROWS = 8
COLS = 10
START = (0, 0)
TREASURE = (ROWS - 1, COLS - 1)
DIRECTIONS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
TIE_BREAKS = ("column", "row")


def player_step(player: Square, direction: str) -> Square:
    """The next square in that direction, or the same one at the edge of the board."""
    down, right = DIRECTIONS[direction]
    row, col = player[0] + down, player[1] + right
    return (row, col) if 0 <= row < ROWS and 0 <= col < COLS else player


def troll_step(player: Square, troll: Square, tie_break: str) -> Square:
    """The square that shortens the longer of the troll's two distances to the player."""
    row, col = troll
    down, right = player[0] - row, player[1] - col
    if abs(down) > abs(right) or (abs(down) == abs(right) and tie_break == "row"):
        return row + _sign(down), col
    return row, col + _sign(right)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
