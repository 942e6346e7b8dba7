"""The window's picture of a grid and its pieces. It knows neither game."""

import math
import tkinter as tk
from tkinter import font

from middleearth._console.scene import Look, Scene

BACKGROUND = "#171a21"
FAINT = "#9aa3b2"
_SQUARES = ("#2b3340", "#313a49")
_COLOURS = {
    "blue": "#6db9f7",
    "green": "#8fd67c",
    "orange": "#f5a25d",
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
    "diamond": [(0, -0.88), (0.8, 0), (0, 0.88), (-0.8, 0)],
    "square": [(-0.66, -0.66), (0.66, -0.66), (0.66, 0.66), (-0.66, 0.66)],
    "gem": [(-0.45, -0.66), (0.45, -0.66), (0.85, -0.15), (0, 0.88), (-0.85, -0.15)],
    "horns": [(0.3, -0.5), (0.8, -0.88), *_arc(-20, 200, 0.68, y=0.1), (-0.8, -0.88), (-0.3, -0.5)],
    "shield": [(-0.7, -0.62), (0, -0.82), (0.7, -0.62), *_arc(0, 50, 0.7, y=0.02), (0, 0.88),
               *_arc(130, 180, 0.7, y=0.02)],
    "triangle": [(0, -0.88), (0.86, 0.66), (-0.86, 0.66)],
}  # fmt: skip


class Board(tk.Canvas):
    """The numbered grid, with a legend under it, as large as the space allows."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, name="board", background=BACKGROUND, highlightthickness=0)
        self._legend: dict[str, Look] = {}  # Every kind seen so far, by its symbol.
        self._scene: Scene | None = None
        self._family = font.nametofont("TkDefaultFont").actual("family")
        self.bind("<Configure>", lambda _: self.draw(self._scene))

    def draw(self, scene: Scene | None) -> None:
        self._scene = scene
        if not scene:
            return
        self.delete("all")
        width, height = self.winfo_width(), self.winfo_height()
        across, down = scene.columns, scene.rows
        size = max(1, int(min(width / (across + 1.3), height / (down + 2))))
        left = (width - size * (across - 1.3)) // 2  # The centre of the top left square.
        top = (height - size * (down - 0.6)) // 2
        for column in range(across):
            self._label(left + column * size, top - 0.75 * size, str(column), size)
        for row in range(down):
            self._label(left - 0.75 * size, top + row * size, str(row), size)
            for column in range(across):
                x, y, half = left + column * size, top + row * size, size / 2
                shade = _SQUARES[(row + column) % 2]
                self.create_rectangle(x - half, y - half, x + half, y + half, fill=shade, width=0)
                if look := scene.pieces.get((row, column)):
                    self._legend[look.symbol] = look
                    self._piece(x, y, look, size, tag=f"{row},{column}")
        for index, look in enumerate(self._legend.values()):
            x = left + (index * across / len(self._legend) - 0.2) * size
            y = top + (down + 0.1) * size
            self._piece(x, y, look, size * 0.6, tag="legend")
            self.itemconfigure(self._label(x + 0.36 * size, y, look.name, size), anchor="w")

    def _piece(self, x: float, y: float, look: Look, size: float, tag: str) -> None:
        shape = _SHAPES.get(look.shape, _SHAPES["square"])
        outline = [(x + dx * size / 2, y + dy * size / 2) for dx, dy in shape]
        self.create_polygon(outline, fill=_COLOURS.get(look.colour, FAINT), tags=tag)
        letters = (self._family, -math.ceil(size * 0.38), "bold")
        self.create_text(x, y, text=look.symbol, font=letters, fill=BACKGROUND, tags=tag)

    def _label(self, x: float, y: float, text: str, size: float) -> int:
        letters = (self._family, -math.ceil(size * 0.25))
        return self.create_text(x, y, text=text, font=letters, fill=FAINT)
