"""Running any program once, and cleaning up after it whatever it does."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from middleearth._text import decode
from middleearth.transcript._files import SIZE_LIMIT, SIZE_LIMIT_IN_WORDS

_TICK = 0.002  # Seconds between looks at a running program.
_GRACE = 0.5  # Seconds that a program's helpers get to end after it does.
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
                    problem = problem or exit_problem(process.returncode) or _leftovers(process)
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


@contextmanager
def started(
    command: list[str], stdin: IO[bytes] | int, stdout: IO[bytes] | int, stderr: IO[bytes] | None
) -> Iterator[subprocess.Popen[bytes]]:
    """The running command, in a process group of its own that is killed afterwards."""
    program = sys.executable if command[0] in ("python", "python3") else command[0]
    process = subprocess.Popen(
        [program, *command[1:]],
        bufsize=0,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        start_new_session=True,
    )
    try:
        yield process
    finally:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError, PermissionError):  # The group has already ended.
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def start_problem(command: list[str], error: OSError) -> str:
    return f"could not be started: {command[0]}: {error.strerror}"


def exit_problem(status: int) -> str:
    """What is wrong with an exit status, if anything."""
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with exit status {status}" if status else ""


def _flood(stdout: IO[bytes], stderr: IO[bytes]) -> str:
    """The problem, if the program has printed too much."""
    for name, stream in (("stdout", stdout), ("stderr", stderr)):
        if _size(stream) > SIZE_LIMIT:
            return f"flooded {name}: it printed more than {SIZE_LIMIT_IN_WORDS}"
    return ""


def _leftovers(process: subprocess.Popen[bytes]) -> str:
    """The problem, if something that an ended program started goes on running."""
    deadline = time.monotonic() + _GRACE
    while _group_is_running(process.pid):
        if time.monotonic() > deadline:
            return "left another process running when it ended"
        time.sleep(_GRACE / 20)
    return ""


def _group_is_running(group: int) -> bool:
    if sys.platform == "win32":
        return False
    try:
        os.killpg(group, 0)
    except OSError:
        return False
    if sys.platform != "linux":
        return True
    # A container may never collect the ended members of a group, so ask for each one's state.
    for status in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, its_group = (status / "stat").read_bytes().rpartition(b")")[2].split()[:3]
            if int(its_group) == group and state != b"Z":
                return True
    return False


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
