"""Plays a submission's TrollGame for the referee, and judges nothing. _probe.py has the protocol.

It runs alone, in the submission's folder, with nothing but the standard library to import.
"""

import builtins
import importlib
import inspect
import json
import os
import random
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import Any

FIELD, ANSWER = "\x1f", "\x1e"
LOOP_SECONDS = 0.5
IMPORT_SECONDS = 5
FOLDER = os.getcwd()


class Probe:
    def __init__(self) -> None:
        self.requests, self.referee = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "wb")
        self.answers: list[str] = []
        self.lock = threading.RLock()
        self.deadline: float | None = None
        self.calling = ""
        self.module: Any = None
        self.game: Any = None

    def serve(self) -> None:
        for line in self.requests:
            for request in line.strip().split(";"):
                verb, *words = request.split(" ")
                limit = IMPORT_SECONDS if self.module is None else LOOP_SECONDS
                self.deadline = time.process_time() + limit
                answer = self.answer_or_crash(verb, words)
                with self.lock:
                    self.answers.append(answer)
                    self.deadline = None
            self.send()
        os._exit(0)

    def watch(self) -> None:
        """A loop is measured in processor time, so that a busy machine changes nothing."""
        never = threading.Event()
        while not never.wait(0.05):
            with self.lock:
                if self.deadline is not None and time.process_time() > self.deadline:
                    self.give_up("loop", "")

    def answer_or_crash(self, verb: str, words: list[str]) -> str:
        try:
            self.calling = "import troll_game"
            self.module = self.module or importlib.import_module("troll_game")
            return "" if verb == "load" else str(getattr(self, verb)(*words))
        except MemoryError:
            self.game = None
            self.give_up("MemoryError", "it kept making objects")
            raise
        except BaseException as error:
            message = error.msg if isinstance(error, SyntaxError) else error
            fields = [type(error).__name__, text(message), self.calling, place(error)]
            return "!" + FIELD.join(fields)

    def play(self, seed: str, moves: str) -> str:
        self.start(seed, moves)
        return self.state()

    def replay(self, seed: str, moves: str) -> str:
        self.start(seed, moves[:-1])
        before = self.state()
        self.move(moves[-1])
        return before + FIELD + self.state()

    def points(self, seed: str, moves: str) -> str:
        self.start(seed, moves)
        return text(self.invoke("get_treasure_points"))

    def life(self, seed: str, moves: str) -> str:
        self.start(seed, moves)
        return shape(self.life_points())

    def draws(self, seed: str, moves: str) -> str:
        self.start(seed, moves)
        for value in vars(self.game).values():
            if hasattr(value, "next_int"):
                return " ".join(str(value.next_int(1 << 30)) for _ in range(500))
            if isinstance(value, random.Random):
                return " ".join(str(value.getrandbits(30)) for _ in range(500))
        return ""

    def piece(self, name: str) -> str:
        self.calling = name
        own = [one for one in sys.modules.values() if FOLDER in str(getattr(one, "__file__", ""))]
        kinds = [getattr(one, name) for one in (self.module, *own) if hasattr(one, name)]
        if not kinds:
            raise NameError(f"there is no class {name}")
        parameters = inspect.signature(kinds[0]).parameters.values()
        piece = kinds[0](*(0 for one in parameters if one.default is one.empty and one.kind <= 1))
        extends = any(parent.__name__ == "GamePiece" for parent in kinds[0].__mro__)
        return FIELD.join(["yes" if extends else "no", text(piece.get_type()), text(piece.show())])

    def call(self, seed: str, change: str, name: str, *words: str) -> str:
        self.start(seed, "")
        if int(change) and self.life_points() is not None:
            self.board()[0][0].update_life_points(int(change))
        generators = [one for one in vars(self.game).values() if isinstance(one, random.Random)]
        rand = generators[0] if generators else importlib.import_module("java_random").Random()
        before = [shape(self.board()), shape(self.life_points())]
        result = self.invoke(name, *(rand if word == "rand" else int(word) for word in words))
        return FIELD.join([shape(result), *before, shape(self.board()), shape(self.life_points())])

    def start(self, seed: str, moves: str) -> None:
        self.calling = "TrollGame()"
        random.seed(int(seed.lstrip("~")) + 2**40)
        self.game = self.module.TrollGame(*([] if seed[0] == "~" else [int(seed)]))
        for move in moves:
            self.move(move)

    def move(self, move: str) -> None:
        if move == "n":
            self.invoke("reset_game")
        elif move == "t":
            board, row, col = self.board(), self.game._cur_troll_row, self.game._cur_troll_col
            board[0][0], board[row][col] = board[row][col], board[0][0]
            self.game._cur_troll_row = self.game._cur_troll_col = 0
        elif move != ".":
            self.invoke("move_player", move)

    def state(self) -> str:
        wins = "W" if self.invoke("player_wins") else "-"
        loses = "L" if self.invoke("player_loses") else "-"
        return wins + loses + text(self.invoke("get_game_str"))

    def board(self) -> Any:
        return getattr(self.game, "_game_board", None)

    def life_points(self) -> object:
        with suppress(TypeError, LookupError, AttributeError):
            return self.board()[0][0].get_life_points()
        return None

    def invoke(self, name: str, *values: object) -> object:
        self.calling = name
        return getattr(self.game, name)(*values)

    def give_up(self, name: str, message: str) -> None:
        """Answer with a crash, and end: nothing else can stop the submission."""
        with self.lock:
            self.answers.append("!!" + FIELD.join([name, message, self.calling, ""]))
            self.send()
            os._exit(0)

    def send(self) -> None:
        data = "".join(answer + ANSWER for answer in self.answers).encode(errors="replace")
        self.answers.clear()
        self.referee.write(b"\n@answers %d\n%b" % (len(data), data))
        self.referee.flush()


def text(value: object) -> str:
    return str(value)[:1000].replace(FIELD, "?").replace(ANSWER, "?")


def shape(value: object) -> str:
    """A value as JSON, with each piece as the name of its class."""
    if isinstance(value, (list, tuple)):
        return f"[{','.join(shape(item) for item in value[:20])}]"
    return json.dumps(value if value is None or isinstance(value, int) else type(value).__name__)


def place(error: BaseException) -> str:
    """The innermost line that the student wrote."""
    frames = [
        (one.f_code.co_filename, line) for one, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 0))
    for file, line in reversed(frames):
        if file.startswith(FOLDER) and not file.endswith("java_random.py"):
            return f"{os.path.relpath(file, FOLDER).replace(os.sep, '/')}:{line}"
    return ""


def main() -> None:
    probe = Probe()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20, 400 * 2**20))
    # Whatever luck a submission asks for follows from the seed, so that its score is repeatable.
    reseed: Any = random.Random.seed

    def seed(generator: random.Random, a: object = None) -> None:
        reseed(generator, random.random() if a is None else a)

    vars(os)["urandom"], vars(time)["sleep"] = random.randbytes, lambda _: None
    random.Random.seed = seed  # type: ignore[assignment, method-assign]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # Python leaves them out with -S.
    sys.path[0] = FOLDER
    threading.Thread(target=probe.watch, daemon=True).start()
    probe.serve()


if __name__ == "__main__":
    main()
