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
    """The text in a file, with \\n for every line ending. UnicodeError if it is binary."""
    text = decode_anything(data)
    if "\0" in text:
        raise UnicodeError("binary data")
    return text


def decode_anything(data: bytes) -> str:
    """Text for any bytes. One that is not Unicode is read as Windows ANSI, and spoils no other."""
    encoding = encoding_of(data)
    if encoding == "utf-8-sig":
        text = data.decode(encoding, "surrogateescape")  # Such a byte becomes U+DC00 plus itself.
        if not text.isascii():
            ansi = {0xDC00 + byte: _ansi_character(byte) for byte in range(128, 256)}
            text = text.translate(ansi)
    else:
        text = data.decode(encoding, "replace")
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text


def _ansi_character(byte: int) -> str:
    return bytes([byte]).decode("cp1252", "ignore") or chr(byte)


def without_invisibles(text: str) -> str:
    """The text as its author sees it, with a plain space for each non-breaking one."""
    return text.translate(_INVISIBLE).replace("\N{NO-BREAK SPACE}", " ")


def unwrapped(text: str) -> str:
    """The text with each paragraph on one line, to be wrapped anew. Indented lines stay apart."""
    return re.sub(r"(?<=\S)\n(?=\S)", " ", text)  # A line break with no space on either side.
