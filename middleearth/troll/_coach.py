"""What the course's game does not say: the rules, hints, and where a game was lost."""

from middleearth._console import Console
from middleearth.troll.game import TrollGame

_RULES = """\
Get to the treasure ($) before the troll (T) gets to you (P). After each of
your moves the troll takes a step, along the longer of its two distances to
you. A move costs {cost} life points, even into a wall, and at 0 you are stuck.
{budget}
  u d l r  go up, down, left or right
  h        name the moves that still win
  x        quit"""


class Coach:
    """Watches one game, from its first move."""

    def __init__(self, game: TrollGame, console: Console) -> None:
        self._game = game
        self._console = console
        self._moves = 0
        self._verdict = "No play could have won that board."

    def life_left(self) -> str:
        return f"Life left: {self._game.life}"

    def give_rules(self) -> None:
        game = self._game
        cost = -game.PLAYER_POINTS_DEC
        shortest_way = (game.ROWS - 1) + (game.COLS - 1)
        budget = f"You start with {game.INIT_PLAYER_POINTS}."
        if shortest_way * cost == game.INIT_PLAYER_POINTS:
            budget = "You start with just enough for the shortest way."
        self._console.say(_RULES.format(cost=cost, budget=budget))
        self._console.say(self.life_left())

    def give_hint(self) -> None:
        winning = self._game.winning_moves
        if winning:
            self._console.say(f"Hint: {' or '.join(winning)}")
        else:
            self._console.say("Hint: none")
            self._console.say("No play wins from here.")

    def before_move(self, move: str) -> None:
        """Remember the move that throws the game away."""
        self._moves += 1
        winning = self._game.winning_moves
        if winning and move not in winning:
            better = " or ".join(winning)
            self._verdict = f"Move {self._moves} ({move}) lost the game; {better} could win."

    def give_verdict(self) -> None:
        if self._game.player_loses():
            self._console.aside(self._verdict)
