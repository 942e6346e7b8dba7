"""Boards for a real terminal: in colour, and no taller than the screen."""

import os
import sys

from middleearth._console.scene import Scene

_ANSI_COLOURS = {
    "red": 31,
    "green": 32,
    "yellow": 33,
    "purple": 35,
    "blue": 36,
    "orange": "38;5;208",
}
_MENU_ROOM = 7  # Lines around a board: a heading, an aside, a menu of four, and the cursor.


class Terminal:
    """The screen that a player is watching."""

    def __init__(self) -> None:
        self._in_colour = _shows_colour()

    def draw(self, scene: Scene) -> str:
        """The board with its pieces coloured, and without its rule lines if they do not fit."""
        lines = scene.text.split("\n")
        if not _has_room(len(lines)):
            lines = [line for line in lines if set(line) != {"-", " "}]
        coloured = {
            look.symbol: f"\x1b[1;{_ANSI_COLOURS.get(look.colour, 37)}m{look.symbol}\x1b[0m"
            for look in scene.pieces.values()
            if self._in_colour
        }
        return "\n".join(
            "|".join(coloured.get(square, square) for square in line.split("|")) for line in lines
        )

    def fits(self, text: str, scene: Scene) -> bool:
        """Whether `text` is still on the screen once a board and its menu follow."""
        return _has_room(len(f"{text}\n\n{self.draw(scene)}".split("\n")))


def _has_room(lines: int) -> bool:
    height = os.get_terminal_size(sys.stdout.fileno()).lines or 24  # Some terminals say 0.
    return lines + _MENU_ROOM <= height


def _shows_colour() -> bool:
    """Whether colour is wanted and works. On Windows, this also switches it on."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        screen = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        escape_codes = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(
            kernel.GetConsoleMode(screen, ctypes.byref(mode))
            and kernel.SetConsoleMode(screen, mode.value | escape_codes)
        )
    return True
