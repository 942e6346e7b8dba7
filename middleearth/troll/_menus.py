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
_QUIT_WORDS = {"quit": "quit", "exit": "quit"}
_MOVE_PROMPT = "Enter your move: u, d, r, l."
_CANNOT_BE_WON = "This board cannot be won. Type n for one that can."


def again_menu(rules: str) -> Menu:
    return Menu(
        "Enter Y to play again, X to quit.",
        choose=_AGAIN_CHOICES.get,
        interactive_refusal="This game is over, so the only choices are y and x.",
        rules=f"{rules}\n  y  play again\n  x  quit",
        extras=_QUIT_WORDS,
        words=["exit"],
        buttons={"Play again": "y", "Quit": "x"},
    )


def move_menu(life_left: str, squares: dict[Square, str], offers_deal: bool) -> Menu:
    """With `offers_deal`, a person may also ask for a board that can be won."""
    return Menu(
        _MOVE_PROMPT,
        choose=_MOVE_CHOICES.get,
        refusal="Type u, d, r or l to move, h for a hint, ? for the rules, or x to quit.",
        interactive_prompt=f"{_CANNOT_BE_WON}\n{_MOVE_PROMPT}" if offers_deal else "",
        facts=life_left,
        extras=_QUIT_WORDS | ({"n": "deal"} if offers_deal else {}),
        words=["exit"],
        arrows={8: "u", 2: "d", 4: "l", 6: "r"},
        squares=squares,
        click_refusal="Click a marked square. You go one square, and never diagonally.",
        buttons={"Deal a board that can be won": "n"} if offers_deal else {},
    )
