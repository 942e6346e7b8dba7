"""The Breaking of the Fellowship, from James Tam's CPSC 219 at the University of Calgary."""

from middleearth.lotr.command_processor import CommandProcessor
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.driver import Lotr
from middleearth.lotr.file_world import FileMEWorld
from middleearth.lotr.mode import Mode
from middleearth.lotr.pieces import Goblin, Hobbit, Human, Humanoid, MEObject, UrukHai
from middleearth.lotr.world import MEWorld

main = Lotr.main

__all__ = [
    "CommandProcessor",
    "Coordinate",
    "FileMEWorld",
    "Goblin",
    "Hobbit",
    "Human",
    "Humanoid",
    "Lotr",
    "MEObject",
    "MEWorld",
    "Mode",
    "UrukHai",
    "main",
]
