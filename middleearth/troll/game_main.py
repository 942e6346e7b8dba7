"""The Troll Game's console loop. Its lines are the course's, byte for byte."""

from middleearth._console import Console, Quit
from middleearth.troll._coach import Coach
from middleearth.troll._menus import AGAIN_MENU, move_menu, scene_of
from middleearth.troll.game import TrollGame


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
            while self._console.ask(AGAIN_MENU) == "play":
                self.game.reset_game()
                self._play_game()
        except Quit:
            pass
        finally:
            self._console.say("Thanks for playing!")

    def _play_game(self) -> None:
        coach = Coach(self.game, self._console)
        self._show_board()
        while True:
            self.game.move_player(self._ask_move(coach))
            if self.game.player_wins() or self.game.player_loses():
                break
            self._show_board()
            self._console.say("continue...")
        self._end_game()
        coach.give_verdict()

    def _ask_move(self, coach: Coach) -> str:
        """The next direction. Hints and the rules, asked for on the way, cost nothing."""
        while True:
            choice = self._console.ask(move_menu(coach.life_left()))
            if choice == "quit":
                raise Quit
            if choice == "hint":
                coach.give_hint()
            elif choice == "rules":
                coach.give_rules()
            else:
                coach.before_move(choice)
                return choice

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
        score = {"Games": self.games_played, "Wins": self.wins, "Points": self.points}
        self._console.show(scene_of(self.game, score))
