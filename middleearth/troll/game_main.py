"""The Troll Game's console loop. Its lines are the course's, byte for byte."""

from middleearth._console import Console, Quit
from middleearth.troll._coach import Coach, rules, welcome
from middleearth.troll._menus import again_menu, move_menu
from middleearth.troll._scene import BoardScene, clickable_squares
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
        self._console.begin(BoardScene(lambda: self.game, self._score))
        try:
            self._console.say("Welcome to the Troll Game.")
            welcome(self.game, self._console)
            self._play_game()
            while self._console.ask(again_menu(rules(self.game))) == "play":
                self.game.reset_game()
                self._play_game()
        except Quit:
            pass
        finally:
            self._console.say("Thanks for playing!")

    def _play_game(self) -> None:
        coach = Coach(lambda: self.game, self._console)
        self._console.show()
        while True:
            move = self._ask_move(coach)
            coach.before_move(move)
            self.game.move_player(move)
            coach.after_move(move)
            if self.game.player_wins() or self.game.player_loses():
                break
            self._console.show()
            self._console.transcript_only("continue...")
        self._end_game()
        coach.give_verdict()

    def _ask_move(self, coach: Coach) -> str:
        """The next direction. Hints, the rules and another board cost nothing."""
        while True:
            menu = move_menu(coach.life_left(), clickable_squares(self.game), coach.offers_deal())
            choice = self._console.ask(menu)
            if choice == "quit":
                raise Quit
            if choice == "hint":
                coach.give_hint()
            elif choice == "rules":
                coach.give_rules()
            elif choice == "deal":
                coach.deal()
                self._console.show()
            else:
                return choice

    def _end_game(self) -> None:
        self.games_played += 1
        if self.game.player_wins():
            self.wins += 1
            self.points += self.game.get_treasure_points()
        self._console.show()
        self._console.say("Player wins!" if self.game.player_wins() else "Player loses!")
        self._console.say(
            f"Total games played: {self.games_played}, "
            f"player wins: {self.wins} player points: {self.points}",
            reworded=f"Games: {self.games_played}, wins: {self.wins}, points: {self.points}",
        )

    def _score(self) -> dict[str, int]:
        return {"Games": self.games_played, "Wins": self.wins, "Points": self.points}
