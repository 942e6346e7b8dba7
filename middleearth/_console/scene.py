"""The frozen values that a game hands to its console."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

Square = tuple[int, int]  # A row and a column.


class Look(NamedTuple):
    """How a piece appears."""

    symbol: str
    name: str
    colour: str
    shape: str


class Scene(NamedTuple):
    """One position: as it is printed, and as facts that a window can draw."""

    text: str
    rows: int
    columns: int
    pieces: Mapping[Square, Look]
    status: Mapping[str, int]  # Such as {"Turn": 3}.


class Menu(NamedTuple):
    """One question, and the choices on offer."""

    prompt: str
    choose: Callable[[str], str | None]  # The choice that a lower-case line makes, if any.
    refusal: str = ""  # Said when a line makes none.
    aside: str = ""  # Help for a player at a terminal, above the prompt.
    arrows: Mapping[int, str] = {}  # What each keypad direction types in a window.
