"""Bytes to text, however an editor, a spreadsheet or PowerShell saved them."""

import codecs
import re

# Characters that nobody sees or intends: zero-width spaces from web pages, a BOM in the middle
# of joined files, and the Ctrl-Z with which DOS tools end a file.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\x1a"))


def decode(data: bytes, encoding: str = "") -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows ANSI bytes, with \\n for every line ending."""
    text = data.decode(encoding or unicode_encoding(data), errors="ansi")
    return re.sub(r"\r\r\n|\r\n?", "\n", text)


def unicode_encoding(data: bytes) -> str:
    from json import detect_encoding  # Imported only when needed, so that a game starts sooner.

    return detect_encoding(data)


def _as_ansi(error: UnicodeError) -> tuple[str, int]:
    """The codec error handler that reads a byte as Windows ANSI if it is not valid Unicode."""
    assert isinstance(error, UnicodeDecodeError)
    byte = error.object[error.start]
    return bytes([byte]).decode("cp1252", "ignore") or chr(byte), error.start + 1


codecs.register_error("ansi", _as_ansi)


def without_invisibles(text: str) -> str:
    """The text as its author sees it, with a plain space for each non-breaking one."""
    return text.translate(_INVISIBLE).replace("\N{NO-BREAK SPACE}", " ")
