"""The Breaking of the Fellowship, from James Tam's CPSC 219 at the University of Calgary."""

from middleearth.lotr._events import Event, Story
from middleearth.lotr.command_processor import CommandProcessor
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.driver import Lotr
from middleearth.lotr.file_world import FileMEWorld
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import Exit, MEObject, Outcome
from middleearth.lotr.mode import Mode
from middleearth.lotr.pieces import Goblin, Hobbit, Human, UrukHai
from middleearth.lotr.world import ImpossibleOrder, MEWorld

main = Lotr.main

__all__ = [
    "CommandProcessor",
    "Coordinate",
    "Event",
    "Exit",
    "FileMEWorld",
    "Goblin",
    "Hobbit",
    "Human",
    "Humanoid",
    "ImpossibleOrder",
    "Lotr",
    "MEObject",
    "MEWorld",
    "Mode",
    "Outcome",
    "Story",
    "UrukHai",
    "main",
]
