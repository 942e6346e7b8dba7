"""The part of a report that shows two outputs row by row."""

from itertools import zip_longest
from unicodedata import east_asian_width

from middleearth._harness.printing import clip, visible
from middleearth.transcript._comparing import Difference, columns_of_difference, normalize

_MARGIN = 8  # For the mark and the row's number.
_USUAL_COLUMN = 34


def rows(
    expected: list[str], actual: list[str], first: int, difference: Difference, width: int
) -> list[str]:
    """Side by side where both fit. `first` is the number of the first row."""
    room = width - _MARGIN
    most = (room - 2) // 2
    lengths = [len(clip(line, most + 1)) for line in expected + actual]
    column = max([min(_USUAL_COLUMN, most), *(length for length in lengths if length <= most)])
    lines = [f"{'':{_MARGIN}}{'expected':{column}}  actual"]
    for number, pair in enumerate(zip_longest(expected, actual, fillvalue=""), first):
        is_same = len(set(normalize(*pair, difference.ignoring, difference.tolerance))) == 1
        differs = number >= difference.actual_line and not is_same
        want, got = (clip(line, room) for line in pair)
        fits = max(len(want), len(got)) <= column
        if differs and (not fits or want.split() == got.split()):
            texts = _one_above_the_other(pair, difference, room)
        else:
            texts = [f"{want:{column}}  {got}" if fits else got]
        lines.append(f"{'>' if differs else ' '}{number:5}  {texts[0]}".rstrip())
        lines += [f"{'':{_MARGIN}}{text}" for text in texts[1:]]
    return lines


def _one_above_the_other(pair: tuple[str, str], difference: Difference, room: int) -> list[str]:
    """The part of each line around the difference, in quotes, and a pointer under that."""
    room -= len("expected ''")
    columns = columns_of_difference(*pair, difference.ignoring, difference.tolerance)
    heads, tails = [], []
    for line, column in zip(pair, columns, strict=True):
        heads.append(visible(line[:column][-room:], allowed=""))
        tails.append(visible(line[column : column + room], allowed=""))
    left = min(max(map(len, heads)), max(room // 2, room - max(map(len, tails))))
    lines = []
    for name, head, tail in zip(("expected", "actual"), heads, tails, strict=True):
        head = head if len(head) <= left else f"...{head[3 - left :]}"
        start = f"{name:9}{'':{left - len(head)}}'{head}"
        lines.append(f"{start}{clip(tail, room - left)}'")
    cells = sum(2 if east_asian_width(character) in "WF" else 1 for character in start)
    return [*lines, f"{'':{cells}}^"]
