"""The board as a picture, for a console to show."""

from collections.abc import Callable

from middleearth._console import Look, Scene, Square
from middleearth.troll.game import DIRECTIONS, TrollGame


class BoardScene(Scene):
    def __init__(self, game: TrollGame, score: Callable[[], dict[str, int]]) -> None:
        self._game = game
        self._score = score

    def text(self) -> str:
        return self._game.get_game_str()

    def size(self) -> tuple[int, int]:
        return self._game.ROWS, self._game.COLS

    def pieces(self) -> dict[Square, Look]:
        player = Look(
            "P", "you", "blue", "circle", (self._game.life, self._game.INIT_PLAYER_POINTS)
        )
        troll = Look("T", "troll", "red", "horns", is_enemy=True)
        treasure = Look("$", "treasure", "yellow", "gem")
        pieces = {}
        for look in (player, troll, treasure):
            square = square_of(look.symbol, self._game)
            if square:
                pieces[square] = look
        return pieces

    def status(self) -> dict[str, int]:
        return {"Life": self._game.life} | self._score()

    def ending(self) -> tuple[bool, str] | None:
        if self._game.player_wins():
            return True, "The treasure is yours!"
        if self._game.player_loses():
            return False, "The troll got you"
        return None


def square_of(symbol: str, game: TrollGame) -> Square | None:
    for row, symbols in enumerate(game.rows):
        if symbol in symbols:
            return row, symbols.index(symbol)
    return None


def clickable_squares(game: TrollGame) -> dict[Square, str]:
    """The move that leads to each square next to the player. A dead one can only wait."""
    row, col = square_of("P", game) or (0, 0)
    if game.life <= 0:
        return {(row, col): "d"}
    squares = {}
    for move, (down, right) in DIRECTIONS.items():
        if 0 <= row + down < game.ROWS and 0 <= col + right < game.COLS:
            squares[row + down, col + right] = move
    return squares
