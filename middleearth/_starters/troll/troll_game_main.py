"""Plays your TrollGame at the console. This file is finished."""

import argparse

from troll_game import TrollGame


class TrollGameMain:
    """Plays game after game, and keeps the score."""

    def __init__(self, game: TrollGame) -> None:
        self.game = game
        self.games_played = 0
        self.wins = 0
        self.points = 0

    def run(self) -> None:
        print("Welcome to the Troll Game.")
        while self.play_game() and ask("Enter Y to play again, X to quit.", ["y"]) == "y":
            self.game.reset_game()
        print("Thanks for playing!")

    def play_game(self) -> bool:
        """Play one game. Returns False if the player quits before it is decided."""
        print(self.game.get_game_str())
        while True:
            move = ask("Enter your move: u, d, r, l.", ["u", "d", "r", "l"])
            if move == "x":
                return False
            self.game.move_player(move)
            print(self.game.get_game_str())
            if self.has_lost() or self.has_won():
                self.end_game()
                return True
            print("continue...")

    def has_won(self) -> bool:
        try:
            return self.game.player_wins()
        except NotImplementedError:  # So you can play before Step 7 is done.
            return self.game._player_wins

    def has_lost(self) -> bool:
        try:
            return self.game.player_loses()
        except NotImplementedError:
            return self.game._player_loses

    def end_game(self) -> None:
        self.games_played += 1
        if self.has_lost():
            print("Player loses!")
        else:
            print("Player wins!")
            self.wins += 1
            self.points += self.game.get_treasure_points()
        print(
            f"Total games played: {self.games_played}, "
            f"player wins: {self.wins} player points: {self.points}"
        )


def ask(prompt: str, choices: list[str]) -> str:
    """One of the choices; or "x" to quit, which the end of the input and Ctrl-C also mean."""
    while True:
        print(prompt)
        try:
            answer = input().strip().lower()
        except (EOFError, KeyboardInterrupt):
            return "x"
        if answer in choices or answer == "x":
            return answer


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the Troll Game.")
    parser.add_argument("--seed", type=int, help="the same seed deals the same boards")
    seed = parser.parse_args().seed
    try:
        TrollGameMain(TrollGame(seed)).run()
    except NotImplementedError as unfinished:
        raise SystemExit(f"troll_game.py is not finished. {unfinished}.") from None


if __name__ == "__main__":
    main()
