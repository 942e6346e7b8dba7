"""Beyond the course: the rules, hints, the moves in words, and where a game was lost."""

from middleearth._console import Console
from middleearth.troll._scene import square_of
from middleearth.troll.game import TrollGame

_RULES = """\
Get to the treasure ($) before the troll (T) gets to you (P). After each of
your moves the troll takes a step, along the longer of its two distances to
you. A move costs {cost} life points, even into a wall, and at 0 you are stuck.
{budget}
  u d l r  go up, down, left or right
  h        name the moves that still win
  x        quit"""
_WORDS = {"u": "up", "d": "down", "l": "left", "r": "right"}


def welcome(game: TrollGame, console: Console) -> None:
    if game.fair:
        console.interactive_only("Every board that you are dealt can be won.")
    else:
        console.interactive_only(
            "Most boards cannot be won by any play, unless you start with --fair."
        )
    console.interactive_only("Type ? for the rules, or h for a hint.")
    console.interactive_only(f"To get these boards again, add --seed {game.seed}.")


class Coach:
    """Watches one game, from its first move."""

    def __init__(self, game: TrollGame, console: Console) -> None:
        self._game = game
        self._console = console
        self._moves = 0
        self._player = square_of("P", game)
        self._was_alive = True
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
        self._console.explain(_RULES.format(cost=cost, budget=budget))
        self._console.transcript_only(self.life_left())

    def give_hint(self) -> None:
        winning = self._game.winning_moves
        if winning:
            self._console.say(f"Hint: {' or '.join(winning)}")
        else:
            self._console.say("Hint: none")
            self._console.say("No play wins from here.")

    def before_move(self, move: str) -> None:
        """Remember the move after which the game cannot be won."""
        self._moves += 1
        winning = self._game.winning_moves
        if winning and move not in winning:
            better = " or ".join(winning)
            self._verdict = f"Move {self._moves} ({move}) lost the game; {better} could win."

    def after_move(self, move: str) -> None:
        """Put the round into words."""
        player, troll = square_of("P", self._game), square_of("T", self._game)
        if not self._was_alive:
            mine = "You cannot move"
        elif (player or troll) == self._player:  # A player who is caught is under the troll.
            mine = "You hit the wall"
        else:
            mine = f"You went {_WORDS[move]}"
        if player is None:
            self._console.interactive_only(f"{self._moves}. {mine}, and met the troll.")
        elif troll is not None:
            distance = abs(player[0] - troll[0]) + abs(player[1] - troll[1])
            away = "next to you" if distance == 1 else f"{distance} steps away"
            self._console.interactive_only(f"{self._moves}. {mine}. The troll is {away}.")
        self._player = player
        self._was_alive = self._game.life > 0
        if player and not self._was_alive and not self._game.player_wins():
            self._console.interactive_only(
                "You are dead: no life is left. Any move just lets the troll come."
            )

    def give_verdict(self) -> None:
        if self._game.player_loses():
            self._console.interactive_only(self._verdict)
