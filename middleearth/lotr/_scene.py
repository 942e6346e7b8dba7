"""The world as a picture, for a console to show."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout

from middleearth._console import Look, Scene, Square
from middleearth.lotr._events import Attack
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import MEObject, Outcome
from middleearth.lotr.mode import Mode
from middleearth.lotr.world import MEWorld


class WorldScene(Scene):
    def __init__(self, get_world: Callable[[], MEWorld]) -> None:
        self._get_world = get_world  # A function, because a game may replace its world.
        self.turn = 0
        self.latest_attacks: list[Attack] = []

    @property
    def _world(self) -> MEWorld:
        return self._get_world()

    def display(self) -> None:
        self._world.display()

    def text(self) -> str:
        with redirect_stdout(io.StringIO()) as printed:
            self._world.display()
        return printed.getvalue().removesuffix("\n")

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
        east = [(hobbits.row, column) for column in range(hobbits.column, self._world.MAX)]
        south = [(row, self._world.MAX) for row in range(hobbits.row, self._world.SIZE)]
        return east + south

    def attacks(self) -> list[tuple[Square, Square, str]]:
        marks: list[tuple[Square, Square, str]] = []
        for attack in self.latest_attacks:
            effect = f"-{attack.lost}" if attack.outcome is Outcome.HURT else "miss"
            marks.append((attack.who.at, attack.target.at, effect))
        return marks


def _look_of(piece: MEObject) -> Look:
    health = (piece.hit_points, piece.MAX_HIT_POINTS) if isinstance(piece, Humanoid) else None
    is_enemy = isinstance(piece, Humanoid) and piece.IS_ORC
    return Look(piece.appearance, piece.kind_name(), piece.COLOUR, piece.SHAPE, health, is_enemy)
