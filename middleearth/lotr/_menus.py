"""The move, attack and cheat menus: their text, and what each typed line chooses."""

from collections.abc import Iterable

from middleearth._console import Menu
from middleearth.lotr._grid import KEYPAD
from middleearth.lotr.mode import Mode

QUIT = "q"
OPEN_CHEATS = "0"
TOGGLE_DEBUG = "1"
TOGGLE_CHEAT = "2"
GO_BACK = "3"

_KEYS = {str(key) for key in KEYPAD}
_COMPASS = {"nw": "7", "n": "8", "ne": "9", "w": "4", "e": "6", "sw": "1", "s": "2", "se": "3"}
_CHEATS = {
    "1": TOGGLE_DEBUG, "d": TOGGLE_DEBUG,
    "2": TOGGLE_CHEAT, "c": TOGGLE_CHEAT,
    "3": GO_BACK, "q": GO_BACK,
}  # fmt: skip


def move_menu(open_keys: Iterable[int], last_turn: str) -> Menu:
    return _keypad_menu(f"Move Boromir. Open: {_listed(open_keys)}", "stay", last_turn)


def attack_menu(orc_keys: Iterable[int]) -> Menu:
    return _keypad_menu(f"Attack. Keys that hit an orc: {_listed(orc_keys)}", "pass")


def cheat_menu() -> Menu:
    return Menu(
        "Cheat menu\n"
        f"  1 d  toggle debug mode (now {'on' if Mode.debug else 'off'})\n"
        f"  2 c  toggle cheat mode (now {'on' if Mode.cheat else 'off'})\n"
        "  3 q  go back",
        choose=_CHEATS.get,
        refusal="Type 1, 2 or 3, or d, c or q.",
    )


def _keypad_menu(heading: str, centre: str, aside: str = "") -> Menu:
    return Menu(
        f"{heading}\n"
        "  7 nw   8 n      9 ne\n"
        f"  4 w    5 {centre}   6 e\n"
        "  1 sw   2 s      3 se     q or -1 quits",
        choose=_choose_key,
        refusal="Type 1 to 9, a direction such as n or se, or q or a negative number to quit.",
        aside=aside,
        arrows={key: str(key) for key in KEYPAD},
    )


def _choose_key(line: str) -> str | None:
    if line in _KEYS or line in (OPEN_CHEATS, QUIT):
        return line
    if _is_negative_number(line):
        return QUIT
    return _COMPASS.get(line)


def _is_negative_number(line: str) -> bool:
    digits = line[1:].lstrip("0")
    return line.startswith("-") and digits.isascii() and digits.isdigit()


def _listed(keys: Iterable[int]) -> str:
    return " ".join(str(key) for key in keys) or "none"
