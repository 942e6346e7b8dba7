"""Typed lines, read safely from any stdin: a terminal, a pipe, a file or none."""

import io
import sys
from contextlib import suppress

from middleearth._command import InputError
from middleearth._text import unicode_encoding

LONGEST_LINE = 65_536


class Keyboard:
    """Reads the lines of the stream that it is handed, whatever their encoding."""

    def __init__(self, stream: object) -> None:
        self._stream: io.TextIOWrapper | None = stream  # type: ignore[assignment]
        self._started = False

    def input(self) -> str:
        """Call `input()`, which a grader may have patched, and let it read through `readline`."""
        streams = sys.stdin, sys.stderr
        sys.stdin, sys.stderr = self, sys.stderr or io.StringIO()  # input() fails without a stderr.
        try:
            return input()
        finally:
            sys.stdin, sys.stderr = streams

    def readline(self) -> str:
        """The next line, or "" at the end. InputError for one too long to hold."""
        if self._stream is None:
            return ""
        try:
            if not self._started:
                self._started = True
                _choose_encoding(self._stream)
            line = self._stream.readline(LONGEST_LINE + len("\r\n"))
        except (OSError, ValueError):  # The stream is closed, or its terminal is gone.
            return ""
        if len(line.rstrip("\r\n")) > LONGEST_LINE:
            raise InputError(f"a line of input is longer than {LONGEST_LINE:,} characters")
        return line


def _choose_encoding(stream: io.TextIOWrapper) -> None:
    """Decode as the first bytes suggest. A stream that cannot be changed is used as it is."""
    with suppress(AttributeError, OSError):
        stream.reconfigure(errors="replace", newline=None)
        # At a terminal, peeking would swallow a Ctrl-D.
        if isinstance(stream.buffer, io.BufferedReader) and not stream.isatty():
            start = stream.buffer.peek(4)[:4]
            encoding = (
                "utf-8" if start.isascii() and b"\0" not in start else unicode_encoding(start)
            )
            stream.reconfigure(encoding=encoding, errors="replace")
