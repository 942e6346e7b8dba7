"""The two menus, and the board as a picture."""

from middleearth._console import Look, Menu, Scene
from middleearth.troll.game import TrollGame

_MOVE_CHOICES = {
    "u": "u", "up": "u",
    "d": "d", "down": "d",
    "l": "l", "left": "l",
    "r": "r", "right": "r",
    "h": "hint", "?": "rules",
    "x": "quit", "q": "quit",
}  # fmt: skip
_AGAIN_CHOICES = {"y": "play", "yes": "play", "x": "quit", "q": "quit", "n": "quit", "no": "quit"}
_LOOKS = {
    "P": Look("P", "you", "blue", "circle"),
    "T": Look("T", "troll", "red", "horns"),
    "$": Look("$", "treasure", "yellow", "gem"),
}

AGAIN_MENU = Menu("Enter Y to play again, X to quit.", choose=_AGAIN_CHOICES.get)


def move_menu(aside: str) -> Menu:
    return Menu(
        "Enter your move: u, d, r, l.",
        choose=_MOVE_CHOICES.get,
        refusal="Type u, d, r or l to move, h for a hint, ? for the rules, or x to quit.",
        aside=aside,
        arrows={8: "u", 2: "d", 4: "l", 6: "r"},
    )


def scene_of(game: TrollGame, score: dict[str, int]) -> Scene:
    pieces = {}
    for row, symbols in enumerate(game.rows):
        for col, symbol in enumerate(symbols):
            if symbol in _LOOKS:
                pieces[row, col] = _LOOKS[symbol]
    status = {"Life": game.life}
    status.update(score)
    return Scene(game.get_game_str(), game.ROWS, game.COLS, pieces, status)
