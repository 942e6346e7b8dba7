"""The world as a picture, for a console to show."""

from middleearth._console import Look, Scene
from middleearth.lotr.world import MEWorld


def scene_of(world: MEWorld, turn: int) -> Scene:
    pieces = {}
    for row, squares in enumerate(world.grid):
        for column, piece in enumerate(squares):
            if piece is not None:
                look = Look(piece.appearance, piece.kind_name(), piece.COLOUR, piece.SHAPE)
                pieces[row, column] = look
    boromir, hobbits = world.hit_points
    status = {"Turn": turn, "Boromir's hp": boromir, "Hobbits' hp": hobbits}
    return Scene(str(world), world.SIZE, world.SIZE, pieces, status)
