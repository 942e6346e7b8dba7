"""Running any program on typed text, within limits of time and size."""

import os
import subprocess
import threading
import time
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from middleearth._harness.files import SIZE_LIMIT, SIZE_LIMIT_IN_WORDS
from middleearth._harness.processes import exit_problem, leftover_problem, start_problem, started
from middleearth._text import decode

_TICK = 0.002  # Seconds between looks at a running program.
_STDERR_KEPT = 4096  # Bytes, from the end.


class Run(NamedTuple):
    """What a program did."""

    stdout: str | None  # None if there is no text to compare.
    stderr: str = ""
    problem: str = ""  # Why the run fails whatever it printed. It completes "The program ...".
    ended: bool = False  # Whether it ended by itself, so that running it again is cheap.


class Runner:
    """Runs programs, from any thread, each for at most `timeout` seconds."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Stop every program that is running, and any that starts later."""
        self._cancelled.set()

    def run(self, command: list[str], typed: str, timeout: float = float("inf")) -> Run:
        """Run a command on the typed text. Files, unlike pipes, never fill up and block."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(typed.encode())
            stdin.seek(0)
            try:
                with started(command, stdin, stdout, stderr) as process:
                    problem = self._watch(process, stdout, stderr, min(timeout, self._timeout))
                    ended = not problem
                    if ended:
                        problem = exit_problem(process.returncode) or leftover_problem(process)
            except OSError as error:
                return Run(None, problem=start_problem(command, error))
            stderr.seek(max(0, _size(stderr) - _STDERR_KEPT))
            complaints = stderr.read(_STDERR_KEPT).decode(errors="replace")
            if flood := _flood(stdout, stderr):
                return Run(None, complaints, flood)
            stdout.seek(0)
            try:
                return Run(decode(stdout.read(SIZE_LIMIT)), complaints, problem, ended)
            except UnicodeError:
                both = filter(None, ("printed binary data, not text", problem))
                return Run(None, complaints, ", and ".join(both))

    def _watch(
        self, process: subprocess.Popen[bytes], stdout: IO[bytes], stderr: IO[bytes], timeout: float
    ) -> str:
        """Wait for the program to end, or return the reason to stop it."""
        deadline = time.monotonic() + timeout
        while process.poll() is None:
            if flood := _flood(stdout, stderr):
                return flood
            if time.monotonic() > deadline:
                return f"timed out after {timeout:g} s: is there an endless loop?"
            if self._cancelled.is_set():
                return "was interrupted"
            time.sleep(_TICK)
        return ""


def _flood(stdout: IO[bytes], stderr: IO[bytes]) -> str:
    """The problem, if the program has printed too much."""
    for name, stream in (("stdout", stdout), ("stderr", stderr)):
        if _size(stream) > SIZE_LIMIT:
            return f"flooded {name}: it printed more than {SIZE_LIMIT_IN_WORDS}"
    return ""


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
