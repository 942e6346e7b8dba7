"""The Troll Game's console loop. Its lines are the course's, byte for byte."""

from middleearth._console import Console, Menu, Quit, Scene
from middleearth.troll.game import TrollGame

_MOVE_MENU = Menu(
    "Enter your move: u, d, r, l.",
    choose={
        **{word: word[0] for word in ("u", "up", "d", "down", "l", "left", "r", "right")},
        **{"h": "hint", "?": "rules", "x": "quit", "q": "quit"},
    }.get,
    refusal="Type u, d, r or l to move, h for a hint, ? for the rules, or x to quit.",
    arrows={8: "u", 2: "d", 4: "l", 6: "r"},
)
_AGAIN_MENU = Menu(
    "Enter Y to play again, X to quit.",
    choose={"y": "play", "yes": "play", **dict.fromkeys(("x", "q", "n", "no"), "quit")}.get,
)
_RULES = """\
Get to the treasure ($) before the troll (T) gets to you (P). After each of
your moves the troll takes a step, along the longer of its two distances to
you. A move costs 10 life points, even into a wall, and at 0 you are stuck.
You start with just enough for the shortest way.
  u d l r  go up, down, left or right
  h        name the moves that still win
  x        quit"""


class TrollGameMain:
    """Plays game after game, and keeps the score."""

    def __init__(self, game: TrollGame | None = None, *, _console: Console | None = None) -> None:
        self.game = game or TrollGame()
        self.games_played = 0
        self.wins = 0
        self.points = 0
        self._console = _console or Console()

    def run(self) -> None:
        """Play until the player leaves."""
        try:
            self._console.say("Welcome to the Troll Game.")
            self._console.aside(
                "Most boards cannot be won by any play, unless you start with --fair.\n"
                "Type ? for the rules, or h for a hint."
            )
            self._console.aside(f"To get these boards again, add --seed {self.game.seed}.")
            self._play_game()
            while self._console.ask(_AGAIN_MENU) == "play":
                self.game.reset_game()
                self._play_game()
        except Quit:
            pass
        finally:
            self._console.say("Thanks for playing!")

    def _play_game(self) -> None:
        self._show_board()
        verdict = "No play could have won that board."
        moves = 0
        while True:
            move, winning = self._ask_move(), self.game.winning_moves
            moves += 1
            if winning and move not in winning:
                verdict = f"Move {moves} ({move}) lost the game; {' or '.join(winning)} could win."
            self.game.move_player(move)
            if self.game.player_wins() or self.game.player_loses():
                break
            self._show_board()
            self._console.say("continue...")
        self._end_game()
        if self.game.player_loses():
            self._console.aside(verdict)

    def _ask_move(self) -> str:
        """The next direction. Hints and the rules, asked for on the way, cost nothing."""
        life = f"Life left: {self.game.life}"
        choice = ""
        while True:
            aside = "" if choice == "rules" else life  # The rules have just said it.
            match choice := self._console.ask(_MOVE_MENU._replace(aside=aside)):
                case "quit":
                    raise Quit
                case "hint":
                    self._console.say(f"Hint: {' or '.join(self.game.winning_moves) or 'none'}")
                    if not self.game.winning_moves:
                        self._console.say("No play wins from here.")
                case "rules":
                    self._console.say(_RULES)
                    self._console.say(life)
                case move:
                    return move

    def _end_game(self) -> None:
        self.games_played += 1
        if self.game.player_wins():
            self.wins += 1
            self.points += self.game.get_treasure_points()
        self._show_board()
        self._console.say("Player wins!" if self.game.player_wins() else "Player loses!")
        self._console.say(
            f"Total games played: {self.games_played}, "
            f"player wins: {self.wins} player points: {self.points}"
        )

    def _show_board(self) -> None:
        status = (
            ("Life", self.game.life),
            ("Games", self.games_played),
            ("Wins", self.wins),
            ("Points", self.points),
        )
        self._console.show(Scene(self.game.get_game_str(), self.game.rows, status))
