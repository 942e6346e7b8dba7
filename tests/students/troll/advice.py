"""Whether "Fix X first" is true: generated games, each graded again with that fault removed.

The benchmark takes a large sample of these, and test_fix_first.py a small one.
"""

import random
import re
from typing import NamedTuple

from helpers import gradebook, lost_rules, write
from students.troll.mistakes import in_python

from middleearth import grader

UNWRITTEN = "\n        raise NotImplementedError"
MOVE = "def move_player(self, direction):"
STEP = "def _calc_new_troll_coordinates(self, player_row, player_col, troll_row, troll_col):"
PAY = "self._adjust_player_life_level(row, col)"

# Each of these keeps some rule from being tested, at least in one of the two builds.
BLOCKING = {
    "one list for every row": ("[[EmptyPiece() for _ in range(cols)] for _ in range(rows)]", "[[EmptyPiece()] * cols] * rows"),
    "returns no board": ("        return board\n", ""),
    "deals no troll": ("_cur_troll_col] = Troll()", "_cur_troll_col] = EmptyPiece()"),
    "has no Treasure": ("class Treasure(", "class Gold("),
    "move_player is unwritten": (MOVE, MOVE + UNWRITTEN),
    "ignores every direction": ("old_row, old_col = self", "direction = ''\n        old_row, old_col = self"),
    "stops short of the last row": ("row < self.ROWS - 1", "row < self.ROWS - 2"),
    "ignores r": ('direction == "r"', 'direction == "R"'),
    "the troll flees": ("1 if player_row > troll_row else -1), troll_col\n        return troll_row, troll_col + (1 if player_col >", "1 if player_row < troll_row else -1), troll_col\n        return troll_row, troll_col + (1 if player_col <"),
    "the troll's step is unwritten": (STEP, STEP + UNWRITTEN),
    "every move wins": ("return row == self.ROWS - 1 and col == self.COLS - 1", "return True"),
    "every move loses": ("if step == (row, col):", "if step:"),
    "every move meets the troll": ("if (row, col) == troll:", "if troll:"),
    "a move costs 100": ("PLAYER_POINTS_DEC = -10", "PLAYER_POINTS_DEC = -100"),
}  # fmt: skip
OTHERS = {
    "player_wins is unwritten": ("return self._player_wins", "raise NotImplementedError"),
    "player_loses is unwritten": ("return self._player_loses", "raise NotImplementedError"),
    "leaves None behind": ("[col] = EmptyPiece()", "[col] = None"),
    "leaves a trail": ("        self._overwrite_position(troll[0], troll[1], step[0], step[1])", "        self._game_board[step[0]][step[1]] = Troll()"),
    "wraps at the top": (" and row > 0", ""),
    "crashes at the right": (" and col < self.COLS - 1", ""),
    "ignores l": ('direction == "l"', 'direction == "L"'),
    "aims at the old square": ("coordinates(row, col, troll[0]", "coordinates(old_row, old_col, troll[0]"),
    "a move is free": (f"            {PAY}\n", ""),
    "the troll shows as t": ('return "T"', 'return "t"'),
    "deals onto the treasure": ("if self._cur_troll_row != rows - 1 or", "if True or"),
    "scores 0": ("return self.TREASURE_POINTS", "return 0"),
}  # fmt: skip
FAULTS = BLOCKING | OTHERS


class Game(NamedTuple):
    has_own_members: bool  # Then it cannot be staged.
    faults: frozenset[str]

    def files(self):
        edits = [FAULTS[name] for name in FAULTS if name in self.faults]
        return in_python(*edits, *[("_cur_player", "_hero")] * self.has_own_members)


class Step(NamedTuple):
    """One piece of advice, and what came of following it."""

    game: Game
    rule: str  # The one that was not tested.
    advice: str
    verdict: str


def advice_in(report):
    return dict(re.findall(r"(?m)^Not tested (\S+) .*Fix (\S+) first", report))


def follow(seed, count, folder):
    """Each game has a blocking fault and one or two more of any kind."""
    chooser, graded = random.Random(seed), {}

    def grade(games):
        games, out = [g for g in dict.fromkeys(games) if g not in graded], folder / str(len(graded))
        for number, game in enumerate(games):
            write(out / "class" / str(number), game.files())
        if games:
            assert grader.main(["class", str(out / "class"), "--out", str(out)]) == 0
            for game, row in zip(games, gradebook(out), strict=True):
                report = (out / f"feedback/{row['student']}_report.txt").read_text()
                graded[game] = float(row["score"]), report

    def alone(game, fault):
        return game._replace(faults=frozenset([fault]))

    def fixed(game, rule):
        """Without the faults that break that rule when each is alone."""
        named = {f for f in game.faults if rule in lost_rules(graded[alone(game, f)][1])}
        return game._replace(faults=game.faults - named)

    games = []
    for _ in range(count):
        faults = [
            chooser.choice(list(BLOCKING)),
            *chooser.sample(list(FAULTS), chooser.randint(1, 2)),
        ]
        games.append(Game(chooser.random() < 0.4, frozenset(faults)))
    grade(games)
    waits = [(game, *pair) for game in games for pair in advice_in(graded[game][1]).items()]
    grade(alone(game, fault) for game, _, _ in waits for fault in sorted(game.faults))
    grade(fixed(game, advice) for game, _, advice in waits)

    def verdict(game, rule, advice):
        score, report = graded[fixed(game, advice)]
        if fixed(game, advice) == game:
            return "names no fault"
        if score < graded[game][0]:
            return "the score falls"
        waits_for = advice_in(report).get(rule)
        return {None: "is tested", advice: "still waits"}.get(waits_for, "waits for another")

    return [Step(*wait, verdict(*wait)) for wait in waits]
