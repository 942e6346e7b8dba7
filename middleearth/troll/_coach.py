"""Beyond the course: the rules, hints, the moves in words, and where a game was lost."""

from collections.abc import Callable

from middleearth._console import Console
from middleearth.troll.game import TrollGame

_RULES = """\
Get to the treasure ($) before the troll (T) gets to you (P). After each of
your moves the troll takes a step, along the longer of its two distances to
you. A move costs {cost} life points, even into a wall, and at 0 you are stuck.
{budget}"""
_MOVE_KEYS = """\
  u d l r  go up, down, left or right
  h        name the moves that still win
  x        quit"""
_WORDS = {"u": "up", "d": "down", "l": "left", "r": "right"}
_MOST_DEALS = 500  # A subclass may have no board that can be won.


def welcome(game: TrollGame, console: Console) -> None:
    console.interactive_only("Get to the treasure ($) before the troll (T) gets to you (P).")
    console.interactive_only("Type ? for the rules, h for a hint, or x to quit.")
    if game.fair:
        console.interactive_only("Every board that you are dealt can be won.")
    console.interactive_only(f"To get these boards again, add --seed {game.seed}.")


def rules(game: TrollGame) -> str:
    cost = -game.PLAYER_POINTS_DEC
    shortest_way = (game.ROWS - 1) + (game.COLS - 1)
    budget = f"You start with {game.INIT_PLAYER_POINTS}."
    if shortest_way * cost == game.INIT_PLAYER_POINTS:
        budget = "You start with just enough for the shortest way."
    return _RULES.format(cost=cost, budget=budget)


class Coach:
    """Watches one game, from its first move. `game` is a function that returns it."""

    def __init__(self, game: Callable[[], TrollGame], console: Console) -> None:
        self._game = game
        self._console = console
        self._moves = 0
        self._verdict = "No play could have won that board."

    def life_left(self) -> str:
        return f"Life left: {self._game().life}"

    def offers_deal(self) -> bool:
        return self._moves == 0 and not self._game().winning_moves

    def deal(self) -> None:
        """Deal again until the board can be won."""
        for _ in range(_MOST_DEALS):
            self._game().reset_game()
            if self._game().winning_moves:
                self._console.interactive_only("This board can be won. Type h for a hint.")
                return
        self._console.interactive_only(f"None of the next {_MOST_DEALS} boards could be won.")

    def give_rules(self) -> None:
        self._console.explain(f"{rules(self._game())}\n{_MOVE_KEYS}")
        self._console.transcript_only(self.life_left())

    def give_hint(self) -> None:
        winning = self._game().winning_moves
        if winning:
            self._console.say(f"Hint: {' or '.join(winning)}")
        else:
            self._console.say("Hint: none\nNo play wins from here.", "Hint: no move wins.")

    def before_move(self, move: str) -> None:
        """Remember where the player was, and the move after which the game cannot be won."""
        game = self._game()
        self._moves += 1
        self._square_before, self._was_alive = game._player_square, game.life > 0
        self._troll_before = game._troll_square
        winning = game.winning_moves
        if winning and move not in winning:
            better = " or ".join(winning)
            self._verdict = f"Move {self._moves} ({move}) lost the game; {better} could win."

    def after_move(self, move: str) -> None:
        """Put the round into words."""
        game = self._game()
        player, troll = game._player_square, game._troll_square
        if not self._was_alive:
            mine = "You cannot move"
        elif player == self._square_before:
            mine = "You hit the wall"
        else:
            mine = f"You went {_WORDS[move]}"
        distance = abs(player[0] - troll[0]) + abs(player[1] - troll[1])
        if game.player_wins():
            rest = ", and reached the treasure."
        elif player == self._troll_before:
            rest = ", and ran into the troll."
        elif player == troll:
            rest = ", and the troll caught you."
        elif distance == 1:
            rest = ". The troll is next to you."
        else:
            rest = f". The troll is {distance} steps away."
        self._console.interactive_only(f"{self._moves}. {mine}{rest}")
        if game.life <= 0 and not (game.player_wins() or game.player_loses()):
            self._console.interactive_only(
                "You are dead: no life is left. Any move just lets the troll come."
            )

    def give_verdict(self) -> None:
        if self._game().player_loses():
            self._console.interactive_only(self._verdict)
