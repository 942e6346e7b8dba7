"""A second Troll Game, written apart from the real one, that makes any one mistake on request.

python tests/transcript/faulty_troll.py TIE_BREAK MISTAKE --seed N
"""

import sys

from middleearth.java_random import Random

MISTAKES = [
    # The deal
    "deals the column first",
    "deals from row and column 0",
    "never deals the last row",
    "never deals the last column",
    # The player's step
    "up and down are swapped",
    "left and right are swapped",
    *(f"ignores {move}" for move in "udlr"),
    "the board wraps around",
    *(f"wraps at wall {move}" for move in "udlr"),
    *(f"crashes at wall {move}" for move in "udlr"),
    *(f"wall {move} loses" for move in "udlr"),
    "stops short of the last row",
    "stops short of the last column",
    # Life
    "hitting a wall is free",
    "hitting a wall costs double",
    "a dead player moves",
    "alive at 0",
    "starts with 150",
    "dying loses at once",
    "rests when the player is dead",
    # The troll's step
    "aims at the old square",
    "closes the smaller distance",
    "compares signed distances",
    "always closes rows first",
    "always closes columns first",
    "steps diagonally",
    "stands still on a tie",
    "never goes down",
    "never goes right",
    "rests when the player hits a wall",
    "leaves a trail",
    # Losing
    "stepping onto the troll is survived",
    "the troll steps aside when stepped on",
    "the player is drawn over the troll",
    "the troll swaps with its catch",
    "being caught is survived",
    "being caught at a wall is survived",
    "next to the troll is caught",
    # Winning
    "the treasure is swapped",
    "the treasure hides the winner",
    "a win scores 0",
    "rests in the winning round",
    "a win needs life left",
    "the last row wins",
    "the last column wins",
    "the treasure's points add up",
    "the treasure is empty after a win",
    # The next game
    "a reset keeps the position",
    "a reset keeps the win",
    "a reset keeps the loss",
    "a reset keeps the life",
    "a reset keeps the troll",
    "a reset seeds a new generator",
    "a reset makes another generator",
]
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
CORNER = (7, 9)


class OpenQuestion(Exception):
    """The game has come to something that the handout does not settle."""


class Game:
    def __init__(self, seed, tie_break, mistake):
        self.seed, self.tie_break, self.mistake = seed, tie_break, mistake
        self.random = Random(seed)
        self.treasures_taken = 0
        self.deal()

    def does(self, *mistakes):
        return self.mistake in mistakes

    def unsettled(self, question):
        if not self.mistake:
            raise OpenQuestion(question)

    def deal(self):
        first = 0 if self.does("deals from row and column 0") else 1
        rows = 8 - first - self.does("never deals the last row")
        cols = 10 - first - self.does("never deals the last column")
        if self.does("deals the column first"):
            col, row = self.random.next_int(cols), self.random.next_int(rows)
        else:
            row, col = self.random.next_int(rows), self.random.next_int(cols)
        self.troll = (first + row, first + col)
        if self.troll == CORNER:
            self.unsettled("the deal is the treasure's square")
        self.player, self.won, self.lost, self.litter = (0, 0), False, False, {}
        self.life = 150 if self.does("starts with 150") else 160

    def reset(self):
        before = dict(vars(self))
        if self.does("a reset seeds a new generator", "a reset makes another generator"):
            self.random = Random(self.seed + self.does("a reset makes another generator"))
        self.deal()
        kept = {
            "position": "player",
            "win": "won",
            "loss": "lost",
            "life": "life",
            "troll": "troll",
        }
        for word, name in kept.items():
            if self.does(f"a reset keeps the {word}"):
                setattr(self, name, before[name])

    def is_alive(self):
        return self.life > -self.does("alive at 0") or self.does("a dead player moves")

    def move_player(self, move):
        """Step and pay. Returns whether the player hit a wall."""
        down, right = (0, 0) if self.does(f"ignores {move}") else STEPS[move]
        row = self.player[0] + (-down if self.does("up and down are swapped") else down)
        col = self.player[1] + (-right if self.does("left and right are swapped") else right)
        rows = 8 - self.does("stops short of the last row")
        cols = 10 - self.does("stops short of the last column")
        wall = not (0 <= row < rows and 0 <= col < cols)
        if wall and self.does(f"crashes at wall {move}"):
            raise IndexError(move)
        if not wall or self.does("the board wraps around", f"wraps at wall {move}"):
            self.player = (row % 8, col % 10)
        self.lost |= wall and self.does(f"wall {move} loses")
        costs = {"hitting a wall is free": 0, "hitting a wall costs double": 20}
        self.life -= costs.get(self.mistake, 10) if wall else 10
        return wall

    def troll_step(self, target):
        down, right = target[0] - self.troll[0], target[1] - self.troll[1]
        tie = abs(down) == abs(right)
        by_row = self.tie_break == "row" if tie else abs(down) > abs(right)
        by_row = {
            "closes the smaller distance": not right or (down and (by_row if tie else not by_row)),
            "compares signed distances": self.tie_break == "row" if down == right else down < right,
            "always closes rows first": down != 0,
            "always closes columns first": right == 0,
        }.get(self.mistake, by_row)
        if tie and self.does("stands still on a tie"):
            return self.troll
        down = (down > 0 and not self.does("never goes down")) - (down < 0)
        right = (right > 0 and not self.does("never goes right")) - (right < 0)
        if not self.does("steps diagonally"):
            down, right = (down, 0) if by_row else (0, right)
        return self.troll[0] + down, self.troll[1] + right

    def play_round(self, move):
        old_player, old_troll, was_alive = self.player, self.troll, self.is_alive()
        wall = was_alive and self.move_player(move)
        self.lost |= self.does("dying loses at once") and not self.is_alive()
        if self.player == self.troll:
            self.lost |= not self.does("stepping onto the troll is survived")
            if self.does("the troll steps aside when stepped on"):
                self.troll = old_player
            return
        self.won |= {
            "the last row wins": self.player[0] == 7,
            "the last column wins": self.player[1] == 9,
            "a win needs life left": self.player == CORNER and self.is_alive(),
        }.get(self.mistake, self.player == CORNER)
        rests = {
            "rests when the player hits a wall": wall,
            "rests when the player is dead": not was_alive,
            "rests in the winning round": self.won,
        }
        if not rests.get(self.mistake):
            self.troll = self.troll_step(
                old_player if self.does("aims at the old square") else self.player
            )
        if self.troll == CORNER:
            self.unsettled("the troll comes to the treasure's square")
        gap = abs(self.troll[0] - self.player[0]) + abs(self.troll[1] - self.player[1])
        escapes = self.does("being caught is survived") or (
            wall and self.does("being caught at a wall is survived")
        )
        self.lost |= (
            gap <= self.does("next to the troll is caught") and not self.won and not escapes
        )
        if self.does("leaves a trail"):
            self.litter[old_troll] = "T"
        if self.lost and self.does("the troll swaps with its catch"):
            self.litter[old_troll] = "P"
        if self.won and self.does("the treasure is swapped"):
            self.litter[old_player] = "$"

    def take_treasure(self):
        self.treasures_taken += 1
        return {
            "a win scores 0": 0,
            "the treasure's points add up": 500 * self.treasures_taken,
            "the treasure is empty after a win": 500 * (self.treasures_taken == 1),
        }.get(self.mistake, 500)

    def __str__(self):
        pieces = {CORNER: "$", **self.litter, self.player: "P", self.troll: "T"}
        if self.does("the player is drawn over the troll"):
            pieces[self.player] = "P"
        if self.does("the treasure hides the winner"):
            pieces[CORNER] = "$"
        rows = ("|".join(pieces.get((row, col), " ") for col in range(10)) for row in range(8))
        return "".join(f"|{row}|\n" for row in rows)


def transcript(typed, seed, tie_break, mistake=None):
    """All that the course's driver prints for this game."""
    game, lines = Game(seed, tie_break, mistake), ["Welcome to the Troll Game."]
    games = wins = points = 0
    playing = True
    lines.append(str(game))
    for word in [*typed.split(), "x"]:
        lines.append(
            "Enter your move: u, d, r, l." if playing else "Enter Y to play again, X to quit."
        )
        if word == "x":
            break
        if playing:
            if word not in STEPS:
                continue
            try:
                game.play_round(word)
            except IndexError:
                return "\n".join([*lines, ""])
            playing = not (game.won or game.lost)
            lines += [
                str(game),
                "continue..." if playing else f"Player {'wins' if game.won else 'loses'}!",
            ]
            if not playing:
                games, wins = games + 1, wins + game.won
                points += game.take_treasure() if game.won else 0
                lines.append(
                    f"Total games played: {games}, player wins: {wins} player points: {points}"
                )
        elif word == "y":
            game.reset()
            playing = True
            lines.append(str(game))
    return "\n".join([*lines, "Thanks for playing!\n"])


if __name__ == "__main__":
    tie_break, mistake, _, seed = sys.argv[1:]
    print(transcript(sys.stdin.read(), int(seed), tie_break, mistake), end="")
