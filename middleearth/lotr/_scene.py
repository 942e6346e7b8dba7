"""The world as a picture, for a console to show."""

from middleearth._console import Look, Scene, Square
from middleearth.lotr._events import Blow
from middleearth.lotr._grid import EXIT
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import MEObject, Outcome
from middleearth.lotr.mode import Mode
from middleearth.lotr.world import MEWorld


class WorldScene(Scene):
    def __init__(self, world: MEWorld) -> None:
        self._world = world
        self.turn = 0
        self.latest_blows: list[Blow] = []

    def text(self) -> str:
        return str(self._world)

    def size(self) -> tuple[int, int]:
        return self._world.SIZE, self._world.SIZE

    def pieces(self) -> dict[Square, Look]:
        looks = {}
        for row, pieces in enumerate(self._world.grid):
            for column, piece in enumerate(pieces):
                if piece is not None:
                    looks[row, column] = _look_of(piece)
        return looks

    def status(self) -> dict[str, int]:
        boromir, hobbits = self._world.hit_points
        return {"Turn": self.turn, "Boromir's hp": boromir, "Hobbits' hp": hobbits}

    def ending(self) -> tuple[bool, str] | None:
        if Mode.check_game_status() == Mode.WON:
            return True, "The hobbits are safe!"
        if Mode.check_game_status() == Mode.LOST:
            return False, "The hobbits are slain"
        return None

    def route(self) -> list[Square]:
        hobbits = self._world.hobbits
        if hobbits is None:
            return []
        east = [(hobbits.row, column) for column in range(hobbits.column, EXIT.column)]
        south = [(row, EXIT.column) for row in range(hobbits.row, EXIT.row + 1)]
        return east + south

    def blows(self) -> list[tuple[Square, Square, str]]:
        marks: list[tuple[Square, Square, str]] = []
        for blow in self.latest_blows:
            effect = f"-{blow.lost}" if blow.outcome is Outcome.HURT else "miss"
            marks.append((blow.who.at, blow.target.at, effect))
        return marks


def _look_of(piece: MEObject) -> Look:
    look = Look(piece.appearance, piece.kind_name(), piece.COLOUR, piece.SHAPE)
    if isinstance(piece, Humanoid):
        look.is_foe = piece.IS_ORC
        look.health = (piece.hit_points, piece.MAX_HIT_POINTS)
    return look
