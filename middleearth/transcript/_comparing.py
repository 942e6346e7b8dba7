"""Where two outputs first differ."""

import re
from bisect import bisect_left
from collections.abc import Collection
from typing import NamedTuple

from middleearth._harness.files import with_final_newline

IGNORABLE = ("trailing-space", "blank-lines", "case")


class Difference(NamedTuple):
    """Two outputs in their compared form, and the position of the first character that differs."""

    expected: str
    actual: str
    position: int


def comparable(output: str, ignore: Collection[str] = ()) -> str:
    """The output without what is to be ignored."""
    output = with_final_newline(output)
    if "trailing-space" in ignore:
        output = re.sub(r"(?m)(?<![^\S\n])[^\S\n]+$", "", output)
    if "blank-lines" in ignore:
        output = re.sub(r"(?m)^\s*\n", "", output)
    return output.casefold() if "case" in ignore else output


def first_difference(expected: str, actual: str, ignore: Collection[str] = ()) -> Difference | None:
    expected, actual = comparable(expected, ignore), comparable(actual, ignore)
    if expected == actual:
        return None
    position = bisect_left(
        range(len(actual)), True, key=lambda i: expected[: i + 1] != actual[: i + 1]
    )
    return Difference(expected, actual, position)


def harmless_causes(difference: Difference) -> list[str]:
    """What must be ignored for the outputs to match, if ignoring can make them."""
    expected, actual, _ = difference

    def match(names: Collection[str]) -> bool:
        return comparable(expected, names) == comparable(actual, names)

    if not match(IGNORABLE):
        return []
    return [name for name in IGNORABLE if not match(set(IGNORABLE) - {name})]
