"""Reading a map file, as any editor or spreadsheet saves it. data/README.md has the format."""

import csv
import os
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._text import decode, without_invisibles
from middleearth.lotr._grid import EXIT_SYMBOL, SIZE

_LARGEST_FILE = 64 * 1024
_SEPARATORS = ",;\t"
_SYMBOLS = {"b": "B", "h": "h", "g": "g", "u": "U", "x": EXIT_SYMBOL, ".": ".", "": " "}


class _Line(NamedTuple):
    number: int
    squares: list[str]  # As written, with "" for a space, and without those at the end.


class _Fault(Exception):
    """What is wrong with a map, and where."""

    def __init__(self, cause: str, line: int = 0, column: int = 0) -> None:
        place = (f", line {line}" if line else "") + (f", column {column}" if column else "")
        super().__init__(f"{place}: {cause}")


def read_map(path: str | os.PathLike[str]) -> list[str]:
    """The ten rows of the map in a file. InputError names a fault in it."""
    try:
        lines = _split(_read_text(path))
        above, rows = lines[:-SIZE], lines[-SIZE:]
        _check_shape(above, rows)
        _check_pieces(rows)
    except _Fault as fault:
        raise InputError(f"{path}{fault}") from None
    return ["".join(_SYMBOLS[one.lower()] for one in row.squares) for row in rows]


def _read_text(path: str | os.PathLike[str]) -> str:
    if os.path.isdir(path):
        raise _Fault("this is a folder, not a map file")
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise _Fault(f"cannot be read: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise _Fault(f"too large for a map: over {_LARGEST_FILE // 1024} KiB")
    try:
        return without_invisibles(decode(data)).replace("\N{HORIZONTAL ELLIPSIS}", "...")
    except UnicodeError:
        raise _Fault("this is a binary file; save the map as plain text or CSV") from None


def _split(text: str) -> list[_Line]:
    """The lines up to the last that is not blank, cut into squares."""
    texts = text.split("\n")
    while texts and not texts[-1].strip(_SEPARATORS + '" '):
        texts.pop()
    # The bottom row ends in the exit, so it shows if a spreadsheet put separators between squares.
    bottom = texts[-1].rstrip() if texts else ""
    separator = max(_SEPARATORS, key=bottom.count)
    is_sheet = bottom.count(separator) >= SIZE // 2
    lines = []
    for number, line in enumerate(texts, start=1):
        if is_sheet:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            squares = [cell.strip() for cell in cells]
        else:
            squares = [character.strip(" ") for character in line.rstrip()]
        while squares and not squares[-1]:
            squares.pop()
        lines.append(_Line(number, squares))
    return lines


def _check_shape(above: list[_Line], rows: list[_Line]) -> None:
    if len(rows) < SIZE:
        raise _Fault(f"too few rows: found {len(rows)}, and a map has {SIZE}")
    # A short row lost its trailing spaces, unless it ends in a dot and the map has no spaces.
    has_spaces = any("" in row.squares for row in rows)
    for number, squares in [rows[-1], *rows[:-1]]:  # Text below the map would upset every row.
        for column, square in enumerate(squares, start=1):
            if square.lower() not in _SYMBOLS:
                raise _Fault(
                    f"unknown symbol {square[:20]!a}; the file's last {SIZE} lines are the map, "
                    "and hold only B, h, g, U, X, dots and spaces",
                    number,
                    column,
                )
        if len(squares) > SIZE:
            raise _Fault(f"too many columns: a row has {SIZE}", number, SIZE + 1)
        if len(squares) < SIZE and squares[-1:] == ["."] and not has_spaces:
            raise _Fault(f"too few columns: found {len(squares)}, and a row has {SIZE}", number)
    for number, squares in above:
        if squares and all(square.lower() in _SYMBOLS for square in squares):
            raise _Fault(f"too many rows: a map has {SIZE} (if this is a title, add #)", number)


def _check_pieces(rows: list[_Line]) -> None:
    places: dict[str, tuple[int, int]] = {}
    for number, squares in rows:
        for column, square in enumerate(squares, start=1):
            symbol = _SYMBOLS[square.lower()]
            if symbol in places and symbol in ("B", "h", EXIT_SYMBOL):
                first = places[symbol][0]
                raise _Fault(f"a second {symbol}; the first is on line {first}", number, column)
            places[symbol] = (number, column)
    if "h" not in places:
        raise _Fault("the hobbits (h) are missing")
    if EXIT_SYMBOL not in places:
        raise _Fault("the exit (X) is missing from the bottom right corner")
    if places[EXIT_SYMBOL] != (rows[-1].number, SIZE):
        cause = f"the exit (X) belongs in the bottom right corner, in column {SIZE} of {SIZE}"
        raise _Fault(cause, *places[EXIT_SYMBOL])
