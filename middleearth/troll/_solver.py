"""Which moves still win, found by trying them all."""

from collections.abc import Callable

Square = tuple[int, int]


class NoBoard(ValueError):
    """A game has no board that it may deal."""


class Solver:
    """Plays ahead with a game's own two methods, so that it cannot disagree with the game."""

    def __init__(
        self,
        player_step: Callable[[Square, str], Square],
        troll_step: Callable[[int, int, int, int], Square],
        treasure: Square,
    ) -> None:
        self._player_step = player_step
        self._troll_step = troll_step
        self._treasure = treasure
        self._solved: dict[tuple[Square, Square, float], tuple[str, ...]] = {}

    def winning_moves(self, player: Square, troll: Square, moves_left: float) -> tuple[str, ...]:
        """The directions from which the best play reaches the treasure."""
        position = (player, troll, moves_left)
        if position not in self._solved:
            winning = []
            for move in "udlr":
                if self._can_win(self._player_step(player, move), troll, moves_left - 1):
                    winning.append(move)
            self._solved[position] = tuple(winning)
        return self._solved[position]

    def _can_win(self, player: Square, troll: Square, moves_left: float) -> bool:
        """Whether some play wins, when the player has just stepped and the troll is next."""
        to_try = [(player, troll, moves_left)]
        tried: dict[tuple[Square, Square], float] = {}  # With the most moves that were left there.
        while to_try:
            player, troll, moves_left = to_try.pop()
            distance = (self._treasure[0] - player[0]) + (self._treasure[1] - player[1])
            if player == troll or distance > moves_left:
                continue
            if player == self._treasure:
                return True
            troll = self._troll_step(player[0], player[1], troll[0], troll[1])
            if troll == player or tried.get((player, troll), -1) >= moves_left:
                continue
            tried[player, troll] = moves_left
            for move in "ulrd":  # The last is tried first.
                to_try.append((self._player_step(player, move), troll, moves_left - 1))
        return False
