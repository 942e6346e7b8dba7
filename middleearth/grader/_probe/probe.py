"""Runs scripts on a Python submission, and judges nothing. client.py describes the steps.

It runs in the submission's folder. It can import the standard library, and a copy of `_runner`.
"""

import json
import os
import random
import sys
import threading
import time
import traceback
from importlib import import_module
from typing import Any

from _runner import doubts, drawing, limits, stubs  # It is copied beside this file.

FIELD, OUTPUT, ANSWER = "\x1d", "\x1f", "\x1e"
LOOP_SECONDS = 0.5
IMPORT_SECONDS = 5
MOST_TICKS_ASLEEP = 400
FOLDER = os.getcwd()
ROWS, COLS = 8, 10
SYMBOLS = {"Player": "P", "Troll": "T", "Treasure": "$", "EmptyPiece": " "}
COORDINATES = ("_cur_player_row", "_cur_player_col", "_cur_troll_row", "_cur_troll_col")


class Steps:
    """One method for each step of a script."""

    def __init__(self) -> None:
        self.method = "import troll_game"  # The student's code that is running now.
        self.module: Any = None
        self.statics: list[tuple[Any, str, object]] = []
        self.game: Any = None
        self.pieces: dict[str, Any] = {}  # The game's own piece for each symbol.

    def start_script(self) -> None:
        if self.module is None:
            self.module = import_module("troll_game")
            for owner in (self.module, getattr(self.module, "TrollGame", self.module)):
                numbers = [item for item in vars(owner).items() if isinstance(item[1], int)]
                self.statics += [(owner, name, value) for name, value in numbers]
        for owner, name, value in self.statics:
            if getattr(owner, name, None) is not value:
                setattr(owner, name, value)
        self.game = None

    def skip(self) -> None:
        """Do nothing."""

    def new(self, seed: str, other: str = "") -> None:
        self.method = "TrollGame()"
        random.seed(int(seed.lstrip("~")) + 2 ** (41 if other else 40))
        self.game = None
        self._game().__init__(*([] if seed[0] == "~" else [int(seed)]))

    def play(self, moves: str) -> None:
        self.method = "move_player"
        for move in moves:
            self.game.move_player(move)

    def place(self, *numbers: str) -> None:
        game, self.method = self._game(), "A piece's constructor"
        player_row, player_col, troll_row, troll_col = coordinates = list(map(int, numbers))
        self._find_pieces()
        board = [[self._piece("EmptyPiece", 0)] * COLS for _ in range(ROWS)]
        board[-1][-1] = self._piece("Treasure", 500)
        board[player_row][player_col] = self._piece("Player", 160)
        board[troll_row][troll_col] = self._piece("Troll", 0)
        if not self._board():
            game._game_board = []
        game._game_board[:] = board  # The game may have another name for the same list.
        for name, value in zip(COORDINATES, coordinates, strict=True):
            setattr(game, name, value)
        if getattr(game, "_rand", None) is None:
            game._rand = self._generator(1)
        self.flags("0", "0")

    def flags(self, wins: str, loses: str) -> None:
        self._game()._player_wins, self._game()._player_loses = wins == "1", loses == "1"
        for name in vars(self.game).keys() & {"player_wins", "player_loses"}:  # See _method.
            setattr(self.game, name, getattr(self.game, f"_{name}"))

    def life(self, points: str = "") -> str:
        player = self._find_pieces()["P"]
        if points:
            set_life(player, int(points))
        return f"{player.get_life_points():g}"

    def extra(self, row: str, col: str, points: str) -> None:
        player = new_piece(type(self._find_pieces()["P"]), int(points))
        self._board()[int(row)][int(col)] = set_life(player, int(points))

    def call(self, name: str, *words: str) -> str:
        values = [self._generator(int(word[5:])) if "=" in word else int(word) for word in words]
        if name == "reset_game":  # A flag that has replaced its getter is charged only once.
            members = vars(self._game())
            members.update(dict.fromkeys(members.keys() & {"player_wins", "player_loses"}, False))
        return json.dumps(as_json(self._method(name)(*values)))

    def look(self, view: str) -> str:
        game = self._game()
        wins = self._method("player_wins")() if view[0] == "g" else self._flag("player_wins")
        loses = self._method("player_loses")() if view[1] == "g" else self._flag("player_loses")
        try:
            board = text(self._method("get_game_str")()) if view[2] == "g" else draw(self._board())
        except (AttributeError, TypeError):
            if not missing_piece(self._board()):
                raise
            board = draw(self._board())
        values = [bool(wins), bool(loses), *[getattr(game, name, None) for name in COORDINATES]]
        words = [str(int(value)) if isinstance(value, int) else "?" for value in values]
        return f"{' '.join(words)}\n{board}"

    def piece(self, name: str) -> str:
        self.method = name
        piece = new_piece(self._class(name), 0)
        extends = any(parent.__name__ == "GamePiece" for parent in type(piece).__mro__)
        return json.dumps([extends, as_json(piece.get_type()), as_json(piece.show())])

    def window(self) -> str:
        return "used" if drawing.drawing_lines else ""

    def draws(self) -> str:
        rand = self.game._rand
        draw_below = rand.randrange if isinstance(rand, random.Random) else rand.next_int
        return " ".join(str(draw_below(1 << 30)) for _ in range(500))

    def _game(self) -> Any:
        """The game. If no constructor has run, one with no members yet."""
        if self.game is None:
            self.game, self.pieces = object.__new__(self.module.TrollGame), {}
        return self.game

    def _method(self, name: str) -> Any:
        self.method = name
        method = getattr(self._game(), name)
        if not callable(method) and name in vars(self.game):
            cause = f"`self.{name} = {method}` has replaced the method {name}()"
            raise TypeError(f"{cause}. Give the member another name, such as self._{name}")
        return method

    def _flag(self, getter: str) -> object:
        """The member behind a getter, also if it has taken the getter's own name."""
        return vars(self.game).get(getter, getattr(self.game, f"_{getter}", False))

    def _board(self) -> list[Any]:
        board = getattr(self.game, "_game_board", None)
        return board if isinstance(board, list) else []

    def _find_pieces(self) -> dict[str, Any]:
        rows = [row for row in self._board() if isinstance(row, list)]
        piece_of_each_class = {type(piece): piece for row in rows for piece in row}
        self.pieces |= {symbol_of(piece): piece for piece in piece_of_each_class.values()}
        return self.pieces

    def _piece(self, name: str, points: int) -> Any:
        """The game's own piece of that class, or else a new one."""
        if SYMBOLS[name] not in self.pieces:
            self.pieces[SYMBOLS[name]] = set_life(new_piece(self._class(name), points), points)
        return self.pieces[SYMBOLS[name]]

    def _class(self, name: str) -> Any:
        own = [module for module in sys.modules.values() if is_own(getattr(module, "__file__", ""))]
        classes = [vars(module)[name] for module in (self.module, *own) if name in vars(module)]
        if not classes:
            raise NameError(f"there is no class {name}")
        return classes[0]

    def _generator(self, seed: int) -> Any:
        """A generator of the kind that the game uses."""
        uses_pythons = isinstance(getattr(self.game, "_rand", None), random.Random)
        return (random if uses_pythons else import_module("java_random")).Random(seed)


class Server:
    """Reads scripts and sends answers, while another thread watches for an endless loop."""

    def __init__(self) -> None:
        self.requests, self.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "wb")
        self.steps = Steps()
        self.answers: list[str] = []
        self.lock = threading.RLock()
        self.start = 0.0  # Of the script that is running, in processor time.
        self.deadline: float | None = None

    def serve(self) -> None:
        for line in self.requests:
            count, *scripts = line.strip().split(";")
            for script in scripts:
                seconds = IMPORT_SECONDS if self.steps.module is None else LOOP_SECONDS
                self.start = time.process_time()
                self.deadline = self.start + seconds
                outputs = [self.run_step("start_script")]
                if not outputs[0]:
                    outputs = [self.run_step(*step.split(",")) for step in script.split()]
                with self.lock:
                    self.answers.append(OUTPUT.join(outputs[-int(count) :]))
                    self.deadline = None
            self.send()
        os._exit(0)

    def run_step(self, name: str, *words: str) -> str:
        try:
            return getattr(self.steps, name)(*words) or ""
        except BaseException as error:
            if isinstance(error, MemoryError) or limits.is_out_of_threads(error):
                self.steps.game = error.__traceback__ = None
                self.give_up(
                    "limit", f"needed more threads or memory than fit in {limits.MEMORY_MIB} MiB"
                )
            if doubt := doubts.about_error(error, line(error)):
                self.give_up("doubt", doubt)
            if isinstance(error, SystemExit) and isinstance(error.__context__, ImportError):
                error = error.__context__
            message = text(error.msg if isinstance(error, SyntaxError) else error)
            return "!" + FIELD.join([type(error).__name__, message, self.steps.method, line(error)])

    def watch(self) -> None:
        """A loop is measured in processor time, so that a busy machine changes nothing."""
        never, now, ticks_asleep = threading.Event(), 0.0, 0
        while not never.wait(0.05):
            with self.lock:
                earlier, now = now, time.process_time()
                if self.deadline is None:
                    continue
                ticks_asleep += now - earlier < 0.002
                if threading.active_count() > limits.MOST_THREADS:
                    self.give_up("limit", f"started more than {limits.MOST_THREADS} threads")
                if ticks_asleep > MOST_TICKS_ASLEEP:
                    self.give_up("limit", "kept waiting, in a way that cannot be skipped")
                drawing.look_at_game()
                if now > self.deadline:
                    doubt = doubts.about_loop(self.start, "a loop that never ends")
                    self.give_up("doubt" if doubt else "loop", doubt)

    def give_up(self, name: str, message: str) -> None:
        """Answer with a crash, and end: nothing else can stop the submission."""
        with self.lock:
            self.answers.append("!!" + FIELD.join([name, message, self.steps.method, ""]))
            self.send()
            os._exit(0)

    def send(self) -> None:
        data = "".join(answer + ANSWER for answer in self.answers).encode(errors="replace")
        self.answers.clear()
        self.replies.write(b"\n@answers %d\n%b" % (len(data), data))
        self.replies.flush()


def text(value: object) -> str:
    return str(value)[:1000].replace(FIELD, "?").replace(OUTPUT, "?").replace(ANSWER, "?")


def new_piece(kind: Any, points: int) -> Any:
    try:
        return kind(points)
    except TypeError:
        return kind()


def set_life(piece: Any, points: int) -> Any:
    """Through the piece's methods. They leave a dead piece alone, so its numbers are set."""
    if piece.get_life_points() != points:
        piece.update_life_points(points - piece.get_life_points())
    for name, value in list(vars(piece).items()) if piece.get_life_points() != points else ():
        if type(value) in (int, float):
            setattr(piece, name, points)
    if piece.get_life_points() != points:
        raise ValueError("the life cannot be set")
    return piece


def symbol_of(piece: Any) -> str:
    """The handout's symbol for a piece's class. Only one of another class is asked for its own."""
    name = type(piece).__name__
    return SYMBOLS.get(name) or (text(piece.show())[:1] if is_piece(piece) else "?")


def is_piece(value: object) -> bool:
    return hasattr(value, "show") and not isinstance(value, type)


def missing_piece(board: list[Any]) -> str:
    """The line on the first square that holds no piece, if there is one."""
    for row, values in enumerate(board[:ROWS]):
        for col, value in enumerate(values[:COLS] if isinstance(values, list) else []):
            if isinstance(value, type):
                return f"? {row} {col} the class {value.__name__}, not an instance: add ()"
            if not is_piece(value):
                found = f"the string {value[:20]!r}" if isinstance(value, str) else repr(value)[:40]
                return f"? {row} {col} {text(found)}, which is not a piece"
    return ""


def draw(board: list[Any]) -> str:
    rows = [row[:20] for row in board[:20] if isinstance(row, list)]
    lines = "".join([f"|{'|'.join(map(symbol_of, row))}|\n" for row in rows])
    return lines + missing_piece(board) if "?" in lines else lines


def as_json(value: object) -> object:
    """A result in a form that JSON can hold. A board becomes its text."""
    if isinstance(value, list) and value and isinstance(value[0], list):
        return draw(value)
    if isinstance(value, (list, tuple)):
        return [as_json(item) for item in value[:20]]
    is_plain = value is None or isinstance(value, (int, float, str))
    return value if is_plain else {"class": type(value).__name__}


def is_own(file: str | None) -> bool:
    return str(file).startswith(FOLDER) and not str(file).endswith("java_random.py")


def line(error: BaseException) -> str:
    """The innermost line that the student wrote."""
    lines = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno or 0))
    for file, number in reversed(lines):
        if is_own(file):
            return f"{file[len(FOLDER) + 1 :].replace(os.sep, '/')}:{number}"
    return ""


def main() -> None:
    server = Server()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    limits.turn_on()
    threading.Thread(target=server.watch, name=limits.WATCHER, daemon=True).start()

    # All of a submission's random numbers follow from the seed, so that its score is repeatable.
    reseed: Any = random.Random.seed

    def seed(generator: random.Random, a: object = None) -> None:
        reseed(generator, random.random() if a is None else a)

    vars(os)["urandom"] = random.randbytes
    random.Random.seed = seed  # type: ignore[assignment, method-assign]
    sys.path[0] = FOLDER
    for file in os.listdir(FOLDER):  # A student's module may have the name of one imported above.
        sys.modules.pop(file.removesuffix(".py"), None)
    with stubs.stubbed(FOLDER), limits.memory_limit():
        server.serve()


if __name__ == "__main__":
    main()
