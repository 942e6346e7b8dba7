"""Which moves still win, found by trying them all."""

from functools import cache

from middleearth.troll._steps import DIRECTIONS, TREASURE, Square, player_step, troll_step


@cache
def winning_moves(
    player: Square, troll: Square, moves_left: int, tie_break: str
) -> tuple[str, ...]:
    """The directions from which the best play reaches the treasure."""
    if moves_left < (TREASURE[0] - player[0]) + (TREASURE[1] - player[1]):
        return ()

    def wins_from(square: Square) -> bool:
        if square == troll:
            return False
        if square == TREASURE:
            return True
        chaser = troll_step(square, troll, tie_break)
        return chaser != square and bool(winning_moves(square, chaser, moves_left - 1, tie_break))

    return tuple(move for move in DIRECTIONS if wins_from(player_step(player, move)))
