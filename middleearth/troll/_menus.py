"""The two menus: their text, and what each typed line chooses."""

from middleearth._console import Menu, Square

_MOVE_CHOICES = {
    "u": "u", "up": "u",
    "d": "d", "down": "d",
    "l": "l", "left": "l",
    "r": "r", "right": "r",
    "h": "hint", "?": "rules",
    "x": "quit", "q": "quit",
}  # fmt: skip
_AGAIN_CHOICES = {"y": "play", "yes": "play", "x": "quit", "q": "quit", "n": "quit", "no": "quit"}

AGAIN_MENU = Menu(
    "Enter Y to play again, X to quit.",
    choose=_AGAIN_CHOICES.get,
    interactive_refusal="This game is over, so the only choices are y and x.",
    buttons={"Play again": "y", "Quit": "x"},
)


def move_menu(life_left: str, squares: dict[Square, str]) -> Menu:
    return Menu(
        "Enter your move: u, d, r, l.",
        choose=_MOVE_CHOICES.get,
        refusal="Type u, d, r or l to move, h for a hint, ? for the rules, or x to quit.",
        facts=life_left,
        arrows={8: "u", 2: "d", 4: "l", 6: "r"},
        squares=squares,
    )
