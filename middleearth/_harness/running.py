"""Running other people's programs, within limits of time and size."""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from middleearth._command import InputError
from middleearth._harness import processes
from middleearth._harness.files import BACKUPS, SIZE_LIMIT, SIZE_LIMIT_IN_WORDS, copy_file

OUT_OF_TIME = "was not run to its end: the time for all cases together was used up"
_FLOOD_KEPT = 65_536  # Bytes.
_TICK = 0.002  # Seconds between looks at a running program.
_STDERR_KEPT = 8192  # Bytes, from each end.

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Run(NamedTuple):
    """What a program did."""

    stdout: str
    stderr: str = ""
    problem: str = ""  # Why the run fails whatever it printed. It follows "The program".
    status: int | None = None  # Its exit status, if it ended by itself.
    timed_out: bool = False


class Runner:
    """Runs programs from any thread. `timeout` limits each run, and `budget` all of them."""

    def __init__(
        self,
        timeout: float,
        copy: Path | None = None,
        user: str | None = None,
        budget: float | None = None,
    ) -> None:
        self._timeout = timeout
        self._start, self._budget = time.monotonic(), math.inf if budget is None else budget
        self.copy = copy
        self._identity = _identity_of(user) if user else {}
        self._running: set[subprocess.Popen[bytes]] = set()
        self._cancelled = threading.Event()

    def has_time(self) -> bool:
        return time.monotonic() < self._start + self._budget

    def has_time_to_spare(self) -> bool:
        """Whether a run may be repeated to explain a failure: only early in the budget."""
        return time.monotonic() < self._start + self._budget / 4

    def run(
        self,
        command: list[str],
        typed: str = "",
        exit_status: int = 0,
        unbuffered: bool = False,
        folder: Path | None = None,
        environment: dict[str, str] | None = None,
    ) -> Run:
        """Run a command on the typed text. It should end with `exit_status`."""
        if not self.has_time():
            return Run("", problem=OUT_OF_TIME)
        file = tempfile.TemporaryFile  # Files, unlike pipes, never fill up and block.
        with self.fresh_folder() as copy, file() as stdin, file() as stdout, file() as stderr:
            stdin.write(typed.encode())
            stdin.seek(0)
            folder, streams = folder or copy, (stdin, stdout, stderr)
            if self._identity and sys.platform != "win32":  # The program may open /dev/stdin.
                for stream in streams:
                    os.fchown(stream.fileno(), self._identity["user"], self._identity["group"])
            try:
                with self.start(command, folder, streams, unbuffered, environment) as process:
                    run = self._watch(process, stdout, stderr, exit_status)
            except OSError as error:
                return Run("", problem=processes.start_problem(command, error))
            errors = _both_ends(stderr)
            if folder:  # Its name is new each time, and a report must be repeatable.
                errors = errors.replace(f"{folder}{os.sep}", "")
            flood = _flood(stdout, stderr)
            stdout.seek(0)
            printed = processes.decode_output(stdout.read(_FLOOD_KEPT if flood else SIZE_LIMIT))
            return run._replace(stdout=printed, stderr=errors, problem=flood or run.problem)

    @contextmanager
    def start(
        self,
        command: list[str],
        folder: Path | None,
        streams: tuple[IO[bytes] | int, IO[bytes] | int, IO[bytes] | int],
        unbuffered: bool = False,
        environment: dict[str, str] | None = None,
    ) -> Iterator[subprocess.Popen[bytes]]:
        """The running command, in a process group of its own that is killed afterwards."""
        with subprocess.Popen(
            processes.real_command(command, folder, unbuffered),
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            cwd=folder,
            env=environment or processes.real_environment(unbuffered),
            bufsize=0 if unbuffered else -1,
            start_new_session=True,
            **self._identity,
        ) as process:
            try:
                self._running.add(process)
                if self._cancelled.is_set():
                    raise KeyboardInterrupt
                yield process
            finally:
                self._running.discard(process)
                processes.kill_group(process)

    @contextmanager
    def fresh_folder(self) -> Iterator[Path | None]:
        """A copy of the folder for one run, or None if programs run in the current one."""
        if self.copy is None:
            yield None
            return
        with scratch_folder() as scratch:
            try:
                # Another user must not be handed what a link points to.
                shutil.copytree(
                    self.copy,
                    scratch / "copy",
                    symlinks=bool(self._identity),
                    copy_function=copy_file,
                    ignore=shutil.ignore_patterns("middleearth-scratch-*", BACKUPS),
                    ignore_dangling_symlinks=True,
                )
            except shutil.Error as error:
                raise InputError(f"cannot copy {self.copy}: {error.args[0][0][2]}") from None
            self.give_to_user(scratch)
            yield scratch / "copy"

    def give_to_user(self, folder: Path) -> None:
        """Let the user who runs the programs own a folder."""
        if self._identity and sys.platform != "win32":
            for path in (folder, *folder.rglob("*")):
                os.lchown(path, self._identity["user"], self._identity["group"])

    def map(
        self, work: Callable[[Item], Outcome], items: Iterable[Item], jobs: int
    ) -> Generator[Outcome, None, None]:
        """Work on several items at once, in order. When the caller stops, so do the programs."""
        queued: deque[Future[Outcome]] = deque()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for item in items:
                    queued.append(pool.submit(work, item))
                    if len(queued) > 8 * jobs:  # So memory does not grow with their number.
                        yield _result_of(queued.popleft())
                while queued:
                    yield _result_of(queued.popleft())
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                self._cancelled.set()
                for process in list(self._running):
                    processes.kill_group(process)

    def _watch(
        self, process: subprocess.Popen[bytes], stdout: IO[bytes], stderr: IO[bytes], status: int
    ) -> Run:
        """Wait for the program to end, or for a reason to stop it."""
        deadline = time.monotonic() + self._timeout
        while process.poll() is None:
            if _flood(stdout, stderr):
                return Run("")
            if not self.has_time():
                return Run("", problem=OUT_OF_TIME)
            if time.monotonic() > deadline:
                return Run("", problem=f"timed out after {self._timeout:g} s", timed_out=True)
            time.sleep(_TICK)
        problem = processes.exit_problem(process.returncode, status)
        return Run("", "", problem or processes.leftover_problem(process), process.returncode)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix="middleearth-scratch-", ignore_cleanup_errors=True
    ) as name:
        yield Path(name).resolve()


def _result_of(future: Future[Outcome]) -> Outcome:
    while not wait([future], timeout=0.2).done:  # On Windows, Ctrl-C cannot stop an endless wait.
        pass
    return future.result()


def _identity_of(user: str) -> dict[str, Any]:
    if sys.platform == "win32" or os.geteuid() != 0:
        raise InputError("--user works only for root, as on Gradescope")
    import pwd

    try:
        entry = pwd.getpwnam(user)
    except KeyError:
        raise InputError(f"there is no user {user}") from None
    return {"user": entry.pw_uid, "group": entry.pw_gid, "extra_groups": []}


def _both_ends(stream: IO[bytes]) -> str:
    stream.seek(0)
    start = stream.read(_STDERR_KEPT)
    stream.seek(max(len(start), _size(stream) - _STDERR_KEPT))
    gap = b"\n...\n" if stream.tell() > len(start) else b""
    return processes.decode_output(start + gap + stream.read(_STDERR_KEPT))


def _flood(stdout: IO[bytes], stderr: IO[bytes]) -> str:
    """The problem, if the program has printed too much."""
    for name, stream in (("stdout", stdout), ("stderr", stderr)):
        if _size(stream) > SIZE_LIMIT:
            return f"flooded {name}: it printed more than {SIZE_LIMIT_IN_WORDS}"
    return ""


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
