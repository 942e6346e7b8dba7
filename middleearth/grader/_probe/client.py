"""Talking to a probe: the process that runs a submission's game, and judges nothing.

A script is a list of steps, with spaces between them:

    new,SEED                make a game; ~SEED uses the constructor that takes no seed
    new,SEED,other          the same, with other numbers from the generators that have no seed
    play,MOVES              call movePlayer with each of these letters
    play,MOVES,read         the same, with strings that are not literals, as if they were read
    place,R,C,R,C           put the player and the troll there, and clear both result flags
    flags,WINS,LOSES        set the result flags to 0 or 1
    life,POINTS             set the life of the Player piece; with no POINTS, output it
    extra,R,C,POINTS        put a second Player on the board
    call,METHOD,ARGUMENT..  the result as JSON; an argument is a number, or rand=SEED
    look,VIEW               "WINS LOSES R C R C", and then the board on the next lines
    piece,NAME              as JSON: whether it extends GamePiece, its type, and its symbol
    draws                   the next 500 numbers of the game's generator
    window                  in Python, "used" if the game has drawn anything
    skip                    nothing

VIEW has three letters, for the two flags and the board: g reads the getter, and m the member.
A square that holds no piece is drawn as ?, also if it makes the getter fail. The board then
ends with a line such as "? 5 2 null", which says where the first such square is and what it holds.
Each script starts with the game's static variables as they were when its class was loaded.

The probe reads a line with a COUNT and some scripts, joined by semicolons. It replies with a line
"@answers SIZE" and then SIZE bytes: an answer and U+001E for each script. An answer is the outputs
of the last COUNT steps, joined by U+001F. The output of a step that crashed is ! and the fields of
a Crash, joined by U+001D. An answer that starts with !! is a crash that has ended the probe.
"""

import subprocess
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from middleearth._harness.processes import kill_group
from middleearth._harness.running import Runner
from middleearth.grader._grade import Crash, NotGraded

TIMEOUT_SECONDS = 180  # For a compilation, or for all of one game's scripts, which need a few.

Output = str | Crash


class Program(NamedTuple):
    """A command that is ready to run."""

    command: list[str]
    folder: Path
    environment: dict[str, str]


class Channel:
    """A process that replies to each line. It starts when it is first needed."""

    def __init__(self, runner: Runner, program: Program) -> None:
        self._runner = runner
        self._program = program
        self._process: subprocess.Popen[bytes] | None = None
        self._stack = ExitStack()
        self._is_out_of_time = False

    @contextmanager
    def time_limit(self) -> Iterator[None]:
        """For all the exchanges inside it together."""
        self._is_out_of_time = False
        timer = threading.Timer(TIMEOUT_SECONDS, self._time_out)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def exchange(self, line: str) -> str:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            while not self._is_out_of_time and (heading := process.stdout.readline(1000)):
                if heading.startswith(b"@answers "):  # A JVM may print warnings too.
                    size = int(heading.split()[1])
                    if len(reply := process.stdout.read(size)) == size:
                        return reply.decode(errors="replace")
        self.close()
        raise NotGraded(
            f"the game's process stopped, or needed more than {TIMEOUT_SECONDS} seconds. "
            "The machine may be short of memory, or the game may have stopped the process"
        )

    def close(self) -> None:
        self._process = None
        with suppress(OSError):
            self._stack.close()

    def _start(self) -> subprocess.Popen[bytes]:
        command, folder, environment = self._program
        streams = (subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL)
        try:
            starting = self._runner.start(command, folder, streams, environment=environment)
            self._process = self._stack.enter_context(starting)
        except OSError as error:
            raise NotGraded(f"{command[0]} could not be started: {error.strerror}") from None
        return self._process

    def _time_out(self) -> None:
        self._is_out_of_time = True
        if process := self._process:
            kill_group(process)


class Probe(Channel):
    """Runs scripts on a submission, and starts it again after each endless loop."""

    def __init__(self, runner: Runner, program: Program, is_java: bool) -> None:
        super().__init__(runner, program)
        self.is_java = is_java
        self._kinds_that_loop: set[Hashable] = set()

    def spell(self, name: str) -> str:
        """A name from the Python skeleton, such as _swap_position, in the submission's language."""
        first, *rest = name.lstrip("_").split("_")
        return first + "".join(word.title() for word in rest) if self.is_java else name

    def run(self, script: str, count: int = 1) -> list[Output]:
        """The outputs of a script's last `count` steps."""
        return last_outputs(self._exchange_scripts([script], count)[0], count)

    def run_all(
        self, scripts: Sequence[str], kind_of: Callable[[int], Hashable], count: int = 2
    ) -> dict[int, str]:
        """The answer to each script, by its index, with the outputs of its last `count` steps.

        An endless loop is slow to detect. So once a script has looped, all later ones of the same
        kind are skipped, and have no answer. `kind_of` gives the kind for an index.
        """
        answers: dict[int, str] = {}
        waiting = list(range(len(scripts)))
        while True:
            if self._kinds_that_loop:
                waiting = [i for i in waiting if kind_of(i) not in self._kinds_that_loop]
            if not waiting:
                return answers
            batch = self._exchange_scripts([scripts[index] for index in waiting], count)
            answers.update(zip(waiting, batch, strict=False))
            if batch[-1].startswith("!!"):
                self._kinds_that_loop.add(kind_of(waiting[len(batch) - 1]))
            del waiting[: len(batch)]

    def _exchange_scripts(self, scripts: list[str], count: int) -> list[str]:
        line = ";".join([str(count), *scripts])
        answers = self.exchange(line).split("\x1e")[:-1]
        if answers[-1].startswith("!!"):
            self.close()
            crash = _crash_in(answers[-1])
            if crash.name == "doubt":
                raise NotGraded(crash.message)
            if crash.name == "limit":
                raise NotGraded(f"{crash.method} met a limit of the grader: it {crash.message}")
        return answers


def last_outputs(answer: str, count: int) -> list[Output]:
    """The outputs of the last `count` steps. After an endless loop, each of them is that loop."""
    if answer.startswith("!!"):
        return [_crash_in(answer)] * count
    outputs = answer.split("\x1f")[-count:]
    return [_crash_in(output) if output.startswith("!") else output for output in outputs]


def _crash_in(output: str) -> Crash:
    return Crash(*output.lstrip("!").split("\x1d"))
