"""The board as a picture, for a console to show."""

from collections.abc import Callable

from middleearth._console import Look, Scene, Square
from middleearth.troll.game import DIRECTIONS, TrollGame
from middleearth.troll.pieces import GamePiece


class BoardScene(Scene):
    """Each argument is a function, so that the scene always shows the present game and score."""

    def __init__(self, game: Callable[[], TrollGame], score: Callable[[], dict[str, int]]) -> None:
        self._game = game
        self._score = score

    def text(self) -> str:
        return self._game().get_game_str()

    def size(self) -> tuple[int, int]:
        return self._game().ROWS, self._game().COLS

    def pieces(self) -> dict[Square, Look]:
        looks = {}
        for row, pieces in enumerate(self._game()._game_board):
            for col, piece in enumerate(pieces):
                if piece.show().strip():
                    looks[row, col] = self._look_of(piece)
        return looks

    def status(self) -> dict[str, int]:
        return {"Life": self._game().life} | self._score()

    def ending(self) -> tuple[bool, str] | None:
        if self._game().player_wins():
            return True, "The treasure is yours!"
        if self._game().player_loses():
            return False, "The troll got you"
        return None

    def _look_of(self, piece: GamePiece) -> Look:
        symbol, kind = piece.show(), piece.get_type()
        if kind == "Player":
            health = piece.get_life_points(), self._game().INIT_PLAYER_POINTS
            return Look(symbol, "you", "blue", "circle", health)
        if kind == "Troll":
            return Look(symbol, kind, "red", "horns", is_enemy=True)
        if kind == "Treasure":
            return Look(symbol, kind, "yellow", "gem")
        return Look(symbol, kind, "orange", "diamond")


def clickable_squares(game: TrollGame) -> dict[Square, str]:
    """The move that leads to each square next to the player. A dead one can only wait."""
    row, col = game._player_square
    if game.life <= 0:
        return {(row, col): "d"}
    squares = {}
    for move, (down, right) in DIRECTIONS.items():
        if 0 <= row + down < game.ROWS and 0 <= col + right < game.COLS:
            squares[row + down, col + right] = move
    return squares
