"""Judge students' Troll Games, in Java or Python, by the handout's rules."""

from middleearth.grader._cli import main

__all__ = ["main"]
