"""Talking to the process that plays a submission.

A line of requests, joined by semicolons, gets one frame of answers: a line "@answers BYTES", and
then each answer and U+001E. U+001F parts its fields. Every request starts a new game.

    play SEED MOVES      the state: W or -, L or -, and the board
    replay SEED MOVES    the state before the last move, and after it
    points SEED MOVES    the treasure's points
    life SEED MOVES      the life points of the piece at (0,0)
    draws SEED MOVES     the next numbers of the game's generator
    piece NAME           whether it extends GamePiece, its type, and its symbol
    call SEED CHANGE HELPER ARGUMENT...
                         as JSON: the result, and the board and the life before and after
    load                 nothing

MOVES is a dot and then letters of "udlr", with n for a reset and t to put the troll on (0,0).
~SEED uses the constructor that takes none. A crash is ! and the fields of a Crash.
After !!, the process has ended.
"""

import math
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from middleearth._harness.processes import kill_group
from middleearth._harness.running import Runner
from middleearth.grader._rules import Crash, NotGraded

FIELD = "\x1f"
# Seconds, for one process. Only a machine in trouble, or a blocked call, needs them.
PATIENCE = 300
_MOST_LOOPS = 25
_MOST_LOOPS_OF_A_KIND = 2

Answer = str | Crash | None  # None if it was not asked, since the like of it has looped.


class Program(NamedTuple):
    """A submission that is ready to be played."""

    command: list[str]
    folder: Path
    spell: Callable[[str], str]  # A helper's name in its language, from "swap_position".
    environment: dict[str, str] | None = None


class Channel:
    """A process that answers each line with a frame. It starts when it is first needed."""

    def __init__(self, runner: Runner, program: Program) -> None:
        self._runner = runner
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None
        self._stack = ExitStack()
        self._deadline = math.inf

    def exchange(self, line: str) -> str:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        self._deadline = time.monotonic() + PATIENCE
        try:
            with suppress(OSError):
                process.stdin.write(f"{line}\n".encode())
                process.stdin.flush()
                while heading := process.stdout.readline(1000):  # A JVM may print warnings too.
                    if heading.startswith(b"@answers "):
                        size = int(heading.split()[1])
                        if len(frame := process.stdout.read(size)) == size:
                            return frame.decode(errors="replace")
        finally:
            self._deadline = math.inf
        self.close()
        raise NotGraded(
            f"the process that plays it stopped, or was silent for {PATIENCE} seconds. "
            "The machine may be short of memory, or the submission may halt or block it"
        )

    def close(self) -> None:
        self._process = None
        with suppress(OSError):
            self._stack.close()

    def _start(self) -> subprocess.Popen[bytes]:
        command, folder, _, environment = self._program
        streams = (subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL)
        try:
            starting = self._runner.start(command, folder, streams, environment=environment)
            self._process = self._stack.enter_context(starting)
        except OSError as error:
            raise NotGraded(f"{command[0]} could not be started: {error.strerror}") from None
        threading.Thread(target=self._watch, args=[self._process], daemon=True).start()
        return self._process

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        while self._process is process:
            if time.monotonic() > self._deadline:
                kill_group(process)
            time.sleep(1)


class Probe(Channel):
    """Asks about a submission, and starts it again after each endless loop."""

    def __init__(self, runner: Runner, program: Program) -> None:
        super().__init__(runner, program)
        self.spell = program.spell
        self._loops: set[tuple[Hashable, Hashable]] = set()

    def ask_one(self, request: str) -> Answer:
        return self.ask([request], lambda _: (request, None))[0]

    def ask(
        self, requests: Sequence[str], kind_of: Callable[[int], tuple[Hashable, Hashable]]
    ) -> list[Answer]:
        """The answers. A loop is slow to find, so the like of one is not asked again.

        `kind_of` takes a request's index, and gives a broad kind and a detail within it.
        """
        answers: list[Answer] = [None] * len(requests)
        waiting = list(range(len(requests)))
        while waiting and len(self._loops) < _MOST_LOOPS:
            if self._loops:
                counts = Counter(kind for kind, _ in self._loops)
                waiting = [at for at in waiting if kind_of(at) not in self._loops]
                waiting = [at for at in waiting if counts[kind_of(at)[0]] < _MOST_LOOPS_OF_A_KIND]
                if not waiting:
                    break
            texts = self.exchange(";".join([requests[at] for at in waiting])).split("\x1e")[:-1]
            for at, text in zip(waiting, texts, strict=False):
                answers[at] = Crash(*text.lstrip("!").split(FIELD)) if text[:1] == "!" else text
            if texts[-1].startswith("!!"):
                self._loops.add(kind_of(waiting[len(texts) - 1]))
                self.close()
            del waiting[: len(texts)]
        return answers
