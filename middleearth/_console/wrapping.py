"""Preparing text to be wrapped at the width of a terminal or a window."""

import re

NO_BREAK = "\xa0"  # A space at which no line is broken.


def unwrapped(text: str) -> str:
    """The text with each paragraph on one line, to be wrapped again. Indented lines stay apart."""
    return re.sub(r"(?<=\S)\n(?=\S)", " ", text)  # A line break with no space on either side.


def with_phrases_joined(text: str) -> str:
    """The text with no-break spaces in each phrase such as "U to (7,3)"."""
    return re.sub(r"\b\w (to|at) \(\S+", lambda phrase: phrase[0].replace(" ", NO_BREAK), text)
