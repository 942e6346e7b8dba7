"""A small model of the handout, which shares no code with the grader.

It plays random games through a submission's public methods, and says only whether any of them
breaks a rule. It does not say which rule.
"""

import random
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import JAVA, JAVAC, write

from middleearth import java_random

# Both drivers read lines of "SEED MOVES", in which n is a reset, and print each state on a line.
PYTHON_DRIVER = """
import sys
from troll_game import TrollGame
for line in sys.stdin:
    seed, moves = line.split()
    game = TrollGame() if seed == "none" else TrollGame(int(seed))
    for move in "." + moves:
        if move == "n":
            game.reset_game()
        elif move != "." and not (game.player_wins() or game.player_loses()):
            game.move_player(move)
        board = "".join(game.get_game_str().splitlines())
        print(bool(game.player_wins()), bool(game.player_loses()), game.get_treasure_points(), board)
"""
JAVA_DRIVER = """
public class Drive {
    public static void main(String[] args) {
        StringBuilder out = new StringBuilder();
        for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNext(); ) {
            String seed = in.next();
            TrollGame game = seed.equals("none") ? new TrollGame() : new TrollGame(Integer.parseInt(seed));
            for (char move : ("." + in.next()).toCharArray()) {
                if (move == 'n') game.resetGame();
                else if (move != '.' && !game.playerWins() && !game.playerLoses()) game.movePlayer("" + move);
                out.append(game.playerWins() + " " + game.playerLoses() + " " + game.getTreasurePoints() + " ");
                out.append(String.join("", game.getGameStr().split("\\\\R"))).append("\\n");
            }
        }
        System.out.print(out);
    }
}
"""
END = (7, 9)
ROUTES = ["d" * 7 + "r" * 9, "r" * 9 + "d" * 7] * 2 + [
    "d" * 6 + "r" * 9 + "u",
    "r" * 8 + "d" * 7 + "l",
]
WAYS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


@cache
def games():
    """Two games for each of many seeds. Most run along the edges, where the troll is slowest."""
    chooser = random.Random(0)

    def route():
        moves = list(chooser.choice(ROUTES))
        if chooser.random() < 0.3:
            chooser.shuffle(moves)
        for _ in range(chooser.choice([0, 0, 1, 1, 2, 5])):
            moves.insert(chooser.randrange(17), chooser.choice("udlr") * chooser.choice([1, 1, 4]))
        return "".join(moves)[:16] + "".join(chooser.choices("udlr", k=3))

    return [(seed, f"{route()}n{route()}") for seed in [*range(1200), *["none"] * 20]]


def sort_submission(files):
    """One of "no program" if it does not compile, "harmless", or what it gets wrong."""
    try:
        lines, has_crashed = drive(files, games())
    except subprocess.CalledProcessError:
        return "no program"
    except subprocess.TimeoutExpired:
        return "loops"
    states = map(read_state, lines)
    wrong = (f"{seed} {moves}" for seed, moves in games() if not is_right(seed, moves, states))
    return "crashes" if has_crashed else next(wrong, "harmless")


def drive(files, seeds_and_moves):
    """A line for each state of these games, and whether the program crashed."""
    with TemporaryDirectory() as name:
        folder = write(Path(name), files)
        if "TrollGame.java" in files:
            write(folder, {"Drive.java": JAVA_DRIVER})
            build = f"{JAVAC} Drive.java".split()
            command = f"{JAVA} -Xmx256m -cp . Drive".split()
        else:
            write(folder, {"java_random.py": Path(java_random.__file__).read_text()})
            build = [sys.executable, "-c", "import troll_game"]
            command = [sys.executable, "-c", PYTHON_DRIVER]
        subprocess.run(build, cwd=folder, capture_output=True, check=True)
        typed = "".join(f"{seed} {moves}\n" for seed, moves in seeds_and_moves)
        done = subprocess.run(
            command, cwd=folder, input=typed, capture_output=True, text=True, timeout=60
        )
    return done.stdout.splitlines(), bool(done.returncode)


@cache
def read_state(line):
    wins, loses, points, board = line.split(" ", 3)
    rows = [row.split("|") for row in board[1:-1].split("||")]
    pieces = {"P": [], "T": [], "$": [], "is_8_by_10": [len(row) for row in rows] == [10] * 8}
    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            pieces.get(symbol, []).append((row, col))
    return wins.lower() == "true", loses.lower() == "true", points, pieces


def is_right(seed, moves, states):
    before = None
    for move in f".{moves}":
        wins, loses, points, now = state = next(states)
        if not now["is_8_by_10"] or (points != "500" and (wins or move in ".n")):
            return False
        if move in ".n":
            life, is_over = 160, False
            if wins or loses or (now["P"], now["$"], len(now["T"])) != ([(0, 0)], [END], 1):
                return False
            if move == "." and seed != "none":
                rand = java_random.Random(seed)
                drawn = (1 + rand.next_int(7), 1 + rand.next_int(9))
                if drawn[0] < 7 and drawn[1] < 9 and now["T"] != [drawn]:
                    return False
        elif not is_over:
            if not is_right_round(before, move, life, state):
                return False
            life, is_over = life - 10, wins or loses
        before = now
    return True


def is_right_round(before, move, life, state):
    wins, loses, _, now = state
    [old], [troll] = before["P"], before["T"]
    player = (old[0] + WAYS[move][0], old[1] + WAYS[move][1])
    if life <= 0 or not (0 <= player[0] < 8 and 0 <= player[1] < 10):
        player = old
    if player == troll == END:
        return wins or loses
    if player == troll:
        return (wins, loses, now["P"], now["T"]) == (False, True, [], [troll])
    rows, cols = player[0] - troll[0], player[1] - troll[1]
    steps = [(troll[0] + (rows > 0) - (rows < 0), troll[1])] if abs(rows) >= abs(cols) else []
    steps += [(troll[0], troll[1] + (cols > 0) - (cols < 0))] if abs(cols) >= abs(rows) else []
    if player == END:
        troll_is_right = END in steps or (len(now["T"]) == 1 and now["T"][0] in steps)
        treasure_is_gone = not now["$"] or before["$"] != [END]
        return (
            (wins, loses, now["P"]) == (True, False, [END]) and troll_is_right and treasure_is_gone
        )
    if wins or (before["$"] == [END] and now["T"] != [END] and now["$"] != [END]):
        return False
    if loses:
        return life <= 10 or (player in steps and (now["P"], now["T"]) == ([], [player]))
    steps += [troll] if player == old or life <= 10 else []
    return now["P"] == [player] and len(now["T"]) == 1 and now["T"][0] in steps
