"""Formatting text and numbers for a report. Untrusted text must not control the terminal."""

from typing import SupportsFloat


def visible(text: str) -> str:
    """The text with an escape such as \\x1b for each character that does not print."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def clip(text: str, width: int) -> str:
    """One line, made visible, and cut to `width`."""
    text = visible(text[: width + 1].expandtabs(4))
    return text if len(text) <= width else text[: width - 3] + "..."


def number(value: SupportsFloat) -> str:
    """A score with up to four decimal places, and no zeros at the end."""
    return f"{round(float(value), 4):.12g}"
