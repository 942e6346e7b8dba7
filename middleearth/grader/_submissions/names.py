"""What the names of a submission's files say about it."""

import re
from collections.abc import Iterable, Sequence

from .files import FILES


def game_of(names: list[str]) -> str:
    """The assignment that these files are for. Empty if they are for neither, or for both."""
    troll, lotr = ([name for name in FILES[game] if _similar(name, names)] for game in FILES)
    if troll:
        return "" if len(lotr) > 2 else "troll"  # It may have a pieces.py and a world.py too.
    return "lotr" if lotr else ""


def misnamed_files(wanted: Iterable[str], names: list[str]) -> list[str]:
    """A sentence for each file that is missing, while one of nearly its name is there."""
    return [
        f"There is a {min(similar)}, but it must be named exactly {name}."
        for name in wanted
        if name not in names and (similar := _similar(name, names))
    ]


def no_work_among(wanted: Sequence[str], names: list[str]) -> str:
    if not names:
        return "The submission is empty."
    listed = ", ".join(names[:8]) + (", ..." if names[8:] else "")
    misnamed = " ".join(misnamed_files(wanted, names))
    return misnamed or f"There is no {' or '.join(wanted)}, only {listed}."


def _similar(wanted: str, names: list[str]) -> list[str]:
    stem, suffix = wanted.lower().replace("_", "").split(".")
    # Any letter case; a copy's number, as in "TrollGame (1)"; and one more suffix, as in .txt.
    nearly = re.compile(rf"{stem}[-\s(\d)]*(copy)?\.({suffix}(\.\w+)?|txt)")
    return [name for name in names if nearly.fullmatch(name.lower().replace("_", ""))]
