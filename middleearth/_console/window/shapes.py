"""The colours and outlines that a piece may have in the window."""

import math

COLOURS = {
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


SHAPES = {  # Outlines in a square that runs from -1 to 1, with y downward.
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
