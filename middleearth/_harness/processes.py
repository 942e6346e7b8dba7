"""Starting a program so that it can be stopped whole, and judging how it ended."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_GRACE = 0.5  # Seconds that a program's helpers get to end after it does.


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


def leftover_problem(process: subprocess.Popen[bytes]) -> str:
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
