"""The window's picture of a grid and its pieces. It knows neither game."""

import math
import tkinter as tk
from collections.abc import Collection
from itertools import count
from tkinter import font

from middleearth._console.scene import Look, Scene, Square
from middleearth._console.window.shapes import COLOURS, SHAPES

BACKGROUND = "#171a21"
FAINT = "#9aa3b2"
_SQUARES = ("#2b3340", "#313a49")
_OPEN = "#3d5673"
_GOOD, _BAD, _FLASH = COLOURS["green"], COLOURS["red"], "#fff3c4"
_LEGEND_LINE = 0.65  # Its height, in squares.


class Board(tk.Canvas):
    """The numbered grid, with a legend under it, as large as the space allows."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, name="board", background=BACKGROUND, highlightthickness=0)
        self._scene: Scene | None = None
        self._choices: Collection[Square] = ()
        self._legend: dict[str, Look] = {}  # Every kind seen so far, by its symbol.
        self._side = 1  # Of a square, in pixels.
        self._origin = (0.0, 0.0)  # The centre of the top left square.
        self._family = font.nametofont("TkDefaultFont").actual("family")
        self.bind("<Configure>", lambda _: self.draw(self._scene, self._choices))

    def draw(self, scene: Scene | None, choices: Collection[Square]) -> None:
        """Draw the scene again, marking the squares that can be clicked."""
        self._scene, self._choices = scene, choices
        if not scene:
            return
        self.delete("all")
        rows, columns = scene.size()
        pieces = scene.pieces()
        for look in pieces.values():
            self._legend.setdefault(look.symbol, look)
        for extra_lines in count():  # Until the legend fits.
            self._fit(rows + extra_lines * _LEGEND_LINE, columns)
            legend = self._legend_lines(columns)
            if len(legend) <= 1 + extra_lines:
                break
        self._draw_grid(rows, columns)
        self._draw_choices(pieces)
        if len(route := scene.route()) > 1:
            points = [self.centre(*square) for square in route]
            self.create_line(points, fill=_GOOD, width=2, dash=(3, 7), tags="route")
        for (row, column), look in pieces.items():
            if look.health:
                self._draw_piece(row - 0.05, column, look, 0.82, f"{row},{column}")
                self._draw_health(row, column, *look.health)
            else:
                self._draw_piece(row, column, look, 1, f"{row},{column}")
        self._draw_legend(legend, rows, columns)
        if ending := scene.ending():
            self._draw_ending(rows, columns, pieces, *ending)
        self._draw_attacks(scene.attacks())

    def centre(self, row: float, column: float) -> tuple[float, float]:
        return self._origin[0] + column * self._side, self._origin[1] + row * self._side

    def square_at(self, x: int, y: int) -> Square:
        return round((y - self._origin[1]) / self._side), round((x - self._origin[0]) / self._side)

    def _fit(self, rows: float, columns: int) -> None:
        """Make the squares as large as the window allows, with a margin for numbers and legend."""
        width, height = self.winfo_width(), self.winfo_height()
        side = self._side = max(1, int(min(width / (columns + 1.3), height / (rows + 2))))
        self._origin = (width - side * (columns - 1.3)) // 2, (height - side * (rows - 0.6)) // 2

    def _draw_grid(self, rows: int, columns: int) -> None:
        for column in range(columns):
            self._text(-0.75, column, str(column), FAINT)
        for row in range(rows):
            self._text(row, -0.75, str(row), FAINT)
            for column in range(columns):
                shade = _SQUARES[(row + column) % 2]
                self.create_rectangle(self._box(row, column, 0.5), fill=shade, width=0)

    def _draw_choices(self, pieces: dict[Square, Look]) -> None:
        for square in self._choices:
            box = self._box(*square, 0.46)
            if square in pieces and pieces[square].is_enemy:
                self.create_rectangle(box, outline=_BAD, width=3, tags="target")
            else:
                self.create_rectangle(box, fill=_OPEN, width=0, tags="open")

    def _draw_piece(self, row: float, column: float, look: Look, scale: float, tag: str) -> None:
        shape = SHAPES.get(look.shape, SHAPES["square"])
        outline = [self.centre(row + y * scale / 2, column + x * scale / 2) for x, y in shape]
        self.create_polygon(outline, fill=COLOURS.get(look.colour, FAINT), tags=tag)
        self._text(row, column, look.symbol, BACKGROUND, 0.38 * scale, tag)

    def _draw_health(self, row: int, column: int, left: int, full: int) -> None:
        share = min(1, max(0, left / max(1, full)))
        start = self.centre(row + 0.34, column - 0.38)
        self.create_rectangle(start, self.centre(row + 0.43, column + 0.38), fill=BACKGROUND)
        end = self.centre(row + 0.43, column - 0.38 + 0.76 * share)
        colour = _GOOD if share > 0.4 else _BAD
        self.create_rectangle(start, end, fill=colour, width=0, tags=f"health {row},{column}:hp")

    def _draw_attacks(self, attacks: list[tuple[Square, Square, str]]) -> None:
        """An arrow for each attack, and on each target what the attacks did."""
        effects: dict[Square, list[str]] = {}
        for start, end, effect in attacks:
            effects.setdefault(end, []).append(effect)
            gap = 0.25 / max(1, math.dist(start, end))
            down, right = (end[0] - start[0]) * gap, (end[1] - start[1]) * gap
            tail = self.centre(start[0] + down, start[1] + right)
            head = self.centre(end[0] - down, end[1] - right)
            self.create_line(tail, head, fill=_FLASH, width=4, arrow="last", tags="attack")
        for (row, column), words in effects.items():
            label = self._text(row - 0.45, column, " ".join(words), BACKGROUND, 0.28, "effect")
            self.create_rectangle(self.bbox(label), fill=_FLASH, outline=_FLASH, width=3)
            self.tag_raise(label)

    def _legend_lines(self, columns: int) -> list[dict[str, float]]:
        """For each line, the symbols that fit on it, and how many squares each entry is wide."""
        lines: list[dict[str, float]] = [{}]
        for symbol, look in self._legend.items():
            label = self._text(0, 0, _capitalized(look.name), FAINT)
            left, _, right, _ = self.bbox(label)
            self.delete(label)
            width = 0.8 + (right - left) / self._side  # With its picture, and a gap.
            if lines[-1] and sum(lines[-1].values()) + width > columns:
                lines.append({})
            lines[-1][symbol] = width
        return lines

    def _draw_legend(self, lines: list[dict[str, float]], rows: int, columns: int) -> None:
        for number, line in enumerate(lines):
            row, column = rows + 0.1 + number * _LEGEND_LINE, -0.2
            for symbol, width in line.items():
                look = self._legend[symbol]
                self._draw_piece(row, column, look, 0.6, "legend")
                label = self._text(row, column + 0.36, _capitalized(look.name), FAINT)
                self.itemconfigure(label, anchor="w", tags="label")
                column += width + max(0, columns - sum(line.values())) / len(line)

    def _draw_ending(
        self, rows: int, columns: int, pieces: dict[Square, Look], won: bool, headline: str
    ) -> None:
        """A frame, and a banner across the two rows where it hides the fewest pieces."""
        colour = _GOOD if won else _BAD
        corners = self.centre(-0.5, -0.5), self.centre(rows - 0.5, columns - 0.5)
        self.create_rectangle(*corners, outline=colour, width=5)
        centre_first = sorted((row + 0.5 for row in range(rows)), key=lambda y: abs(y - rows / 2))
        middle = min(centre_first[:-1], key=lambda y: sum(abs(y - row) < 1 for row, _ in pieces))
        band = self.centre(middle - 0.7, -0.5), self.centre(middle + 0.7, columns - 0.5)
        self.create_rectangle(*band, fill=colour, width=0)
        self._text(middle, columns / 2 - 0.5, headline, BACKGROUND, 0.06 * columns, "ending")

    def _box(self, row: int, column: int, half: float) -> tuple[float, float, float, float]:
        return *self.centre(row - half, column - half), *self.centre(row + half, column + half)

    def _text(
        self, row: float, column: float, text: str, colour: str, size: float = 0.25, tag: str = ""
    ) -> int:
        letters = (self._family, -math.ceil(self._side * size), "bold" if tag else "normal")
        return self.create_text(
            self.centre(row, column), text=text, font=letters, fill=colour, tags=tag
        )


def _capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]
