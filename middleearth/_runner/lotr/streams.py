"""The streams that your code gets in the tests. They can do all that Python's own can."""

import io
import logging
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from ..patching import replaced

KEPT_BYTES = 250_000  # Of what one game prints.

_ESCAPE_CODE = re.compile(r"\x1b(\[[\d;?]*)?[A-Za-z]|\r")

with tempfile.TemporaryFile() as _temporary:  # The game gets the second number, and may close it.
    _FILE, _FILE_FOR_GAME = os.dup(_temporary.fileno()), os.dup(_temporary.fileno())


class _Output(io.BufferedWriter):
    def close(self) -> None:
        """It serves every game, because one may keep a stream that it saw at import."""


_OUTPUT = _Output(io.FileIO(_FILE_FOR_GAME, "w", closefd=False))


@contextmanager
def streams(read_line: Callable[[], str]) -> Iterator[None]:
    """A function in place of the keyboard, and an empty file in place of the screen."""
    os.lseek(_FILE, 0, os.SEEK_SET)
    os.ftruncate(_FILE, 0)
    log = logging.RootLogger(logging.WARNING)  # Or each game would add its handlers to the last's.
    attributes = [
        (sys, "stdin", io.TextIOWrapper(io.BufferedReader(_Keyboard(read_line)), "utf-8")),
        (sys, "stdout", _Screen()),
        (sys, "stderr", _Screen()),
        (logging, "root", log),
        (logging.Logger, "root", log),
        (logging.Logger, "manager", logging.Manager(log)),
    ]
    try:
        with replaced(attributes):
            try:
                yield
            finally:
                with suppress(AttributeError, OSError, ValueError):
                    sys.stdout.flush()  # The game may have put a stream of its own there.
    finally:
        os.dup2(_FILE, _FILE_FOR_GAME)
        _OUTPUT.flush()


def bytes_printed() -> int:
    return os.fstat(_FILE).st_size


def printed() -> str:
    """What the last game printed, without colours."""
    os.lseek(_FILE, 0, os.SEEK_SET)
    return _ESCAPE_CODE.sub("", os.read(_FILE, KEPT_BYTES).decode(errors="replace"))


class _Keyboard(io.RawIOBase):
    def __init__(self, read_line: Callable[[], str]) -> None:
        self._read_line = read_line

    def fileno(self) -> int:
        return _FILE_FOR_GAME

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = f"{self._read_line()}\n".encode()
        buffer[: len(line)] = line
        return len(line)


class _Screen(io.TextIOWrapper):
    """Keeps what the game prints, and lets through what a debugger prints."""

    def __init__(self) -> None:
        super().__init__(_OUTPUT, "utf-8", "replace", write_through=True)
        self._real = sys.stdout

    def write(self, text: str) -> int:
        if not is_called_by_a_debugger():
            return super().write(text)
        self._real.write(text)
        self._real.flush()
        return len(text)


def is_called_by_a_debugger() -> bool:
    """Whether the program stands at a breakpoint, and this call comes from there."""
    if "bdb" not in sys.modules and "_pydevd_bundle" not in sys.modules:
        return False
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name != "call_your_code":
        if frame.f_code.co_filename.endswith("bdb.py") or "pydevd" in frame.f_code.co_filename:
            return True
        frame = frame.f_back
    return False
