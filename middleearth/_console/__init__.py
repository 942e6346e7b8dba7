"""What the games' menus talk to: a plain console, a terminal or a window."""

from middleearth._console.console import Console, Quit
from middleearth._console.launch import game_parser, open_console, tell_seed
from middleearth._console.scene import Look, Menu, Scene, Square

__all__ = [
    "Console",
    "Look",
    "Menu",
    "Quit",
    "Scene",
    "Square",
    "game_parser",
    "open_console",
    "tell_seed",
]
