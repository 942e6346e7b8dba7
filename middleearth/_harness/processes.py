"""Starting a program, killing it with its child processes, and judging how it ended."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from middleearth._text import decode

_GRACE = 2.0  # Seconds that a program's child processes get to end after it does.
_WIDE = re.compile(rb"\xff\xfe|(\0\0)?\xfe\xff|([^\0]\0){2}|(\0[^\0]){2}")  # UTF-16 or UTF-32.
JAVA_IN_UTF_8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdin", "stdout", "stderr")]


def real_command(command: list[str], folder: Path | None, unbuffered: bool) -> list[str] | str:
    """The command to start. Any name for Python means the Python that is running now."""
    program, *arguments = command
    if sys.platform == "win32" and command[:-1] == ["cmd", "/c"]:
        return f'cmd /s /c "{command[-1]}"'  # In a list, its quotes would get backslashes.
    if program == "py" and arguments and re.fullmatch(r"-3[.\d]*", arguments[0]):
        del arguments[0]  # A version for Windows's launcher, such as -3.12.
    if program in ("python", "python3", "py"):
        return [sys.executable, *arguments]
    if folder and os.path.dirname(program):
        program = os.path.join(folder, program)  # Windows would look in our own folder.
    if os.path.dirname(program) and (interpreter := _windows_shebang(program)):
        return [*interpreter, program, *arguments]
    if unbuffered and sys.platform != "win32" and shutil.which("stdbuf") and shutil.which(program):
        return ["stdbuf", "-o0", program, *arguments]  # This makes C's printf write at once.
    return [program, *arguments]


def _windows_shebang(script: str) -> list[str]:
    """The words of a #! line that ends in CR LF. Linux would take the CR for part of a name."""
    with suppress(OSError), open(script, "rb") as file:
        if os.access(script, os.X_OK) and (line := re.match(rb"#!(.*)\r\n", file.readline(256))):
            return os.fsdecode(line[1]).strip().split(maxsplit=1)
    return []


def real_environment(unbuffered: bool) -> dict[str, str]:
    """Python, java and javac use UTF-8, even in a script. Python's sets keep one order.

    `clear` and `tput` print the same codes under any terminal, or none.
    """
    java = " ".join([*JAVA_IN_UTF_8, os.environ.get("JAVA_TOOL_OPTIONS", "")]).strip()
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "JAVA_TOOL_OPTIONS": java}
    environment["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED") or "0"
    environment["TERM"] = "xterm-256color"
    return environment | {"PYTHONUNBUFFERED": "1"} if unbuffered else environment


def without_java_notice(output: bytes) -> bytes:
    return re.sub(rb"Picked up JAVA_TOOL_OPTIONS: .*\n", b"", output)


def decode_output(output: bytes) -> str:
    """A stray NUL near the start must not make it UTF-16."""
    output = without_java_notice(output)
    return decode(output, "" if _WIDE.match(output) else "utf-8-sig")


def kill_group(process: subprocess.Popen[bytes]) -> None:
    """Kill a program that was started in a group of its own, and all that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # The group has already ended.
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    process.kill()


def start_problem(command: list[str], error: OSError) -> str:
    return f"could not be started: {command[0]}: {error.strerror}"


def exit_problem(status: int, expected: int) -> str:
    """What is wrong with an exit status, if anything."""
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    instead = f", not {expected}" if expected else ""
    return f"ended with exit status {status}{instead}" if status != expected else ""


def leftover_problem(process: subprocess.Popen[bytes]) -> str:
    """The problem, if something that an ended program started goes on running."""
    deadline = time.monotonic() + _GRACE
    while _group_is_running(process.pid):
        if time.monotonic() > deadline:
            return "left another process running when it ended"
        time.sleep(0.02)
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
    # A container may never reap the ended members of a group, so ask for each one's state.
    for status in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, its_group = (status / "stat").read_bytes().rpartition(b")")[2].split()[:3]
            if int(its_group) == group and state != b"Z":
                return True
    return False
