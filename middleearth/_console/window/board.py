"""The window's picture of a grid and its pieces. It knows neither game."""

import math
import tkinter as tk
from tkinter import font

from middleearth._console.scene import Theme

BACKGROUND = "#171a21"
FAINT = "#9aa3b2"
_SQUARES = ("#2b3340", "#313a49")
_COLOURS = {
    "blue": "#6db9f7",
    "green": "#8fd67c",
    "purple": "#c79bf2",
    "red": "#f2766b",
    "yellow": "#f0c75e",
}


def _arc(start: int, end: int, radius: float, y: float = 0) -> list[tuple[float, float]]:
    """Points on a circle around (0, y), between two angles in degrees."""
    angles = map(math.radians, range(start, end + 1, 10))
    return [(radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


_SHAPES = {  # Outlines in a square that runs from -1 to 1, with y downward.
    "arch": [*_arc(180, 360, 0.66, y=-0.16), (0.66, 0.8), (-0.66, 0.8)],
    "circle": _arc(0, 350, 0.72),
    "gem": [(-0.45, -0.66), (0.45, -0.66), (0.85, -0.15), (0, 0.88), (-0.85, -0.15)],
    "horns": [(0.3, -0.5), (0.8, -0.88), *_arc(-20, 200, 0.68, y=0.1), (-0.8, -0.88), (-0.3, -0.5)],
    "shield": [(-0.7, -0.62), (0, -0.82), (0.7, -0.62), *_arc(0, 50, 0.7, y=0.02), (0, 0.88),
               *_arc(130, 180, 0.7, y=0.02)],
    "triangle": [(0, -0.88), (0.86, 0.66), (-0.86, 0.66)],
}  # fmt: skip


class Board(tk.Canvas):
    """The numbered grid, with a legend under it, as large as the space allows."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, name="board", background=BACKGROUND, highlightthickness=0)
        self._looks = theme.looks
        self._rows: tuple[str, ...] = ()
        self._family = font.nametofont("TkDefaultFont").actual("family")
        self.bind("<Configure>", lambda _: self.draw(self._rows))

    def draw(self, rows: tuple[str, ...]) -> None:
        self._rows = rows
        if not rows:
            return
        self.delete("all")
        width, height = self.winfo_width(), self.winfo_height()
        across, down = len(rows[0]), len(rows)
        size = max(1, int(min(width / (across + 1.3), height / (down + 2))))
        left = (width - size * (across - 1.3)) // 2  # The centre of the top left square.
        top = (height - size * (down - 0.6)) // 2
        for column in range(across):
            self._label(left + column * size, top - 0.75 * size, str(column), size)
        for row, symbols in enumerate(rows):
            self._label(left - 0.75 * size, top + row * size, str(row), size)
            for column, symbol in enumerate(symbols):
                x, y, half = left + column * size, top + row * size, size / 2
                shade = _SQUARES[(row + column) % 2]
                self.create_rectangle(x - half, y - half, x + half, y + half, fill=shade, width=0)
                if symbol in self._looks:
                    self._piece(x, y, symbol, size, tag=f"{row},{column}")
        for index, (symbol, look) in enumerate(self._looks.items()):
            x = left + (index * across / len(self._looks) - 0.2) * size
            y = top + (down + 0.1) * size
            self._piece(x, y, symbol, size * 0.6, tag="legend")
            self.itemconfigure(self._label(x + 0.36 * size, y, look.name, size), anchor="w")

    def _piece(self, x: float, y: float, symbol: str, size: float, tag: str) -> None:
        look = self._looks[symbol]
        outline = [(x + dx * size / 2, y + dy * size / 2) for dx, dy in _SHAPES[look.shape]]
        self.create_polygon(outline, fill=_COLOURS[look.colour], tags=tag)
        letters = (self._family, -math.ceil(size * 0.38), "bold")
        self.create_text(x, y, text=symbol, font=letters, fill=BACKGROUND, tags=tag)

    def _label(self, x: float, y: float, text: str, size: float) -> int:
        letters = (self._family, -math.ceil(size * 0.25))
        return self.create_text(x, y, text=text, font=letters, fill=FAINT)
