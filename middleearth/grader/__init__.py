"""Hand out the Troll Game and the Fellowship, and judge students' work by the handouts' rules."""

from middleearth.grader._cli import main

__all__ = ["main"]
