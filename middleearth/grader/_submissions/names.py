"""What the names of a submission's files say about it."""

import re
from collections.abc import Iterable

from .files import GAMES


def misnamed_files(wanted: Iterable[str], names: list[str]) -> list[str]:
    """A sentence for each file that is missing, while one of nearly its name is there."""
    sentences = []
    for name in wanted:
        stem, suffix = name.lower().split(".")
        # Any letter case; a copy's number, as in "TrollGame (1)"; and one more suffix, as in .txt.
        nearly = rf"{stem.replace('_', '')}[-\s(\d)]*(copy)?\.({suffix}(\.\w+)?|txt)"
        similar = sorted(n for n in names if re.fullmatch(nearly, n.lower().replace("_", "")))
        if similar and name not in names:
            sentences.append(f"There is a {similar[0]}, but it must be named exactly {name}.")
    return sentences


def no_game_among(names: list[str]) -> str:
    if not names:
        return "The submission is empty."
    listed = ", ".join(names[:8]) + (", ..." if names[8:] else "")
    return f"There is no {' or '.join(GAMES)}, only {listed}."
