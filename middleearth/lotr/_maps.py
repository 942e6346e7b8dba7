"""Reading a map file, as an editor or a spreadsheet saves it."""

import os
from collections.abc import Sequence

from middleearth._text import decode, without_invisibles
from middleearth.lotr.me_object import Exit, MEObject
from middleearth.lotr.pieces import Hobbit, Human

_LARGEST_FILE = 64 * 1024
_SEPARATORS = ",;\t"
_NO_EXIT = "the exit (X) is missing from the bottom right corner"

Kinds = dict[str, type[MEObject]]  # Each kind, by the ways to write its symbol.


class MapError(ValueError):
    """A map cannot be used. The message names the file and the cause."""


class _Line:
    def __init__(self, number: int, squares: list[str]) -> None:
        self.number = number
        self.squares = squares  # As written, with "" for a space, and without those at the end.


class _Fault(Exception):
    """What is wrong with a map, and where."""

    def __init__(self, cause: str, line: int = 0, column: int = 0) -> None:
        place = ""
        if line:
            place += f", line {line}"
        if column:
            place += f", column {column}"
        super().__init__(f"{place}: {cause}")


def read_map(
    path: str | os.PathLike[str], allowed: Sequence[type[MEObject]], size: int
) -> list[str]:
    """The rows of the map in a file. MapError if it is not a map with `size` rows and columns."""
    # The other letter case is accepted too, unless it is the symbol of another kind.
    kinds = {kind.DEFAULT_APPEARANCE.swapcase(): kind for kind in allowed}
    kinds.update({kind.DEFAULT_APPEARANCE: kind for kind in allowed})
    try:
        text = _read_text(path)
        lines = _split(text, size)
        if _lacks_only_the_exit(text, lines, size):
            raise _Fault(_NO_EXIT)
        above, rows = _above_and_rows(lines, kinds, size)
        _check_count(above, rows, size)
        _check_rows(rows, kinds, allowed, size)
        _check_above(above, kinds, size)
        _check_pieces(rows, kinds, size)
    except _Fault as fault:
        raise MapError(f"{path}{fault}") from None
    symbols = {written: kind.DEFAULT_APPEARANCE for written, kind in kinds.items()}
    return ["".join(symbols.get(square, " ") for square in row.squares) for row in rows]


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
    text = decode(data)
    if "\0" in text:
        raise _Fault("this is a binary file; save the map as plain text or CSV")
    return without_invisibles(text).replace("\N{HORIZONTAL ELLIPSIS}", "...")


def _split(text: str, size: int) -> list[_Line]:
    """The lines up to the end of the map, cut into squares."""
    import csv  # Only now, so that a game without a map starts sooner.

    texts = text.split("\n")
    while texts and _is_past_the_map(texts[-1]):
        texts.pop()
    # The bottom row ends in the exit, so it shows if a spreadsheet put separators between squares.
    bottom = texts[-1].rstrip() if texts else ""
    separator = max(_SEPARATORS, key=bottom.count)
    is_sheet = bottom.count(separator) >= size // 2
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


def _is_past_the_map(text: str) -> bool:
    """A blank line or a comment. The bottom row ends in the exit, whatever it starts with."""
    text = text.strip(_SEPARATORS + '" ')
    return not text or (text.startswith("#") and not text.endswith(("X", "x")))


def _lacks_only_the_exit(text: str, lines: list[_Line], size: int) -> bool:
    """Without its exit, the bottom row of a map of spaces is blank, and was cut off as such."""
    written = text.removesuffix("\n").split("\n")
    has_exit = any(line.squares[-1:] in (["X"], ["x"]) for line in lines)
    has_dots = bool(lines) and "." in lines[-1].squares
    return len(written) >= size and len(written) > len(lines) and not has_exit and not has_dots


def _is_square(written: str, kinds: Kinds) -> bool:
    return written in kinds or written in ("", ".")


def _is_comment(line: _Line, kinds: Kinds) -> bool:
    """A line such as #...#..... is a row, in which somebody has tried to draw walls."""
    if all(_is_square(square, kinds) or square == "#" for square in line.squares):
        return line.squares[:1] == ["#"] and "#" not in kinds and "." not in line.squares
    return "".join(line.squares).startswith("#")


def _above_and_rows(lines: list[_Line], kinds: Kinds, size: int) -> tuple[list[_Line], list[_Line]]:
    """The rows are the last lines but for comments. None comes before a comment at the top."""
    rows: list[_Line] = []
    for line in lines:
        if not _is_comment(line, kinds):
            rows.append(line)
        elif not any(_is_row(row, kinds) for row in rows):
            rows.clear()
    rows = rows[-size:]
    return [line for line in lines if not rows or line.number < rows[0].number], rows


def _is_row(line: _Line, kinds: Kinds) -> bool:
    return bool(line.squares) and all(_is_square(square, kinds) for square in line.squares)


def _check_above(above: list[_Line], kinds: Kinds, size: int) -> None:
    for line in above:
        if _is_row(line, kinds):
            cause = f"too many rows: a map has {size} (if this is a title, add #)"
            raise _Fault(cause, line.number)


def _check_count(above: list[_Line], rows: list[_Line], size: int) -> None:
    """A blank line between a title and rows that are written out in dots is a gap, not a row."""
    has_title = any(line.squares for line in above)
    written = [row for row in rows if row.squares]
    is_dotted = all(len(row.squares) == size and "" not in row.squares for row in written)
    if len(rows) < size:
        gap = rows.index(written[0]) if written and is_dotted else 0
        raise _Fault(f"too few rows: found {len(rows) - gap}, and a map has {size}")
    if has_title and is_dotted and written in (rows[1:], rows[2:]):
        raise _Fault(
            f"too few rows: found {len(written)} under this blank line, and a map has {size}; "
            "write an empty row as dots",
            written[0].number - 1,
        )


def _check_rows(
    rows: list[_Line], kinds: Kinds, allowed: Sequence[type[MEObject]], size: int
) -> None:
    # A short row lost its trailing spaces, unless it ends in a dot and the map has no spaces.
    has_spaces = any("" in row.squares for row in rows)
    for row in [rows[-1], *rows[:-1]]:  # Text below the map would shift every row.
        for column, square in enumerate(row.squares, start=1):
            if not _is_square(square, kinds):
                symbols = ", ".join(kind.DEFAULT_APPEARANCE for kind in allowed)
                cause = (
                    f"unknown symbol {square[:20]!a}; the file's last {size} lines are the map, "
                    f"and hold only {symbols}, dots and spaces"
                )
                raise _Fault(cause, row.number, column)
        width = len(row.squares)
        if width > size:
            raise _Fault(f"too many columns: a row has {size}", row.number, size + 1)
        if 0 < width < size and row.squares[-1] == "." and not has_spaces:
            raise _Fault(f"too few columns: found {width}, and a row has {size}", row.number)


def _check_pieces(rows: list[_Line], kinds: Kinds, size: int) -> None:
    _place_of_one(Human, rows, kinds)
    if _place_of_one(Hobbit, rows, kinds) is None:
        raise _Fault("the hobbits (h) are missing")
    place = _place_of_one(Exit, rows, kinds)
    if place is None:
        raise _Fault(_NO_EXIT)
    line, column = place
    if line != rows[-1].number or column != size:
        cause = f"the exit (X) belongs in the bottom right corner, in column {size} of {size}"
        raise _Fault(cause, line, column)


def _place_of_one(kind: type[MEObject], rows: list[_Line], kinds: Kinds) -> tuple[int, int] | None:
    """The line and column of a kind that a map may hold only one of, if it is there."""
    place = None
    for row in rows:
        for column, square in enumerate(row.squares, start=1):
            if square in kinds and issubclass(kinds[square], kind):
                if place is not None:
                    cause = f"a second {kind.DEFAULT_APPEARANCE}; the first is on line {place[0]}"
                    raise _Fault(cause, row.number, column)
                place = (row.number, column)
    return place
