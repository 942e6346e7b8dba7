"""Bytes to text, however an editor, a spreadsheet or PowerShell saved them."""

import codecs
import re

# Marks that nobody sees or means: zero-width spaces from web pages, the BOM in the middle
# of joined files, and the Ctrl-Z with which DOS tools end a file.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\x1a"))


def encoding_of(start: bytes) -> str:
    """The encoding of text that begins with these four or more bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in start[:4]]  # With no BOM, UTF-16 shows in its zero bytes.
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    if zeros == [True, False, True, False]:
        return "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes) -> str:
    """The text in `data`, with \\n for every line ending. UnicodeError if it is binary."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeError:
        text = data.decode("cp1252")  # What Windows calls ANSI.
    if "\0" in text:
        raise UnicodeError("binary data")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text


def without_invisibles(text: str) -> str:
    """The text as its author sees it, with a plain space for each non-breaking one."""
    return text.translate(_INVISIBLE).replace("\N{NO-BREAK SPACE}", " ")


def unwrapped(text: str) -> str:
    """The text with each paragraph on one line, to be wrapped anew. Indented lines stay apart."""
    return re.sub(r"(?<=\S)\n(?=\S)", " ", text)  # A line break with no space on either side.
