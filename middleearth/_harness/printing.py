"""Printing what strangers wrote, without harm to the terminal or a crash."""

import sys
from typing import SupportsFloat


def visible(text: str) -> str:
    """The text with an escape such as \\x1b for each character that does not print."""
    return "".join(one if one.isprintable() else ascii(one)[1:-1] for one in text)


def clip(text: str, width: int) -> str:
    """One line, made visible, and cut to `width`."""
    text = visible(text[: width + 1].expandtabs(4))
    return text if len(text) <= width else text[: width - 3] + "..."


def print_safely(text: str) -> None:
    """Print now, with escapes for what stdout's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def number(value: SupportsFloat) -> str:
    """A score with up to four decimal places, and no zeros at the end."""
    return f"{round(float(value), 4):.12g}"
