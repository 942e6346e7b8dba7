"""Formatting text and numbers for a report. Untrusted text must not control the terminal."""

from typing import SupportsFloat

_IN_NAMES = "".join(map(chr, [0xA0, *range(0x2000, 0x200E), 0x202F, 0x3000]))  # Spaces, joiners.


def visible(text: str, allowed: str = _IN_NAMES) -> str:
    """The text with an escape such as \\x1b for each character that does not print."""
    return "".join(c if c.isprintable() or c in allowed else ascii(c)[1:-1] for c in text)


def clip(text: str, width: int) -> str:
    """One line of a program's, cut to `width`. Even an unusual space is made visible."""
    text = visible(text[: width + 1].expandtabs(4), allowed="")
    return text if len(text) <= width else text[: width - 3] + "..."


def number(value: SupportsFloat) -> str:
    """A score with up to four decimal places, and no zeros at the end."""
    return f"{round(float(value), 4):.12g}"
