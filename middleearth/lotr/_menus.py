"""The move, attack and cheat menus: their text, and what each typed line chooses."""

from middleearth._console import Menu, Square
from middleearth.lotr._keypad import KEYPAD, STAY
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.mode import Mode
from middleearth.lotr.world import MEWorld

QUIT = "q"
OPEN_CHEATS = "0"
TOGGLE_DEBUG = "1"
TOGGLE_CHEAT = "2"
GO_BACK = "3"

_KEYS = {str(key) for key in KEYPAD}
_COMPASS = {"nw": "7", "n": "8", "ne": "9", "w": "4", "e": "6", "sw": "1", "s": "2", "se": "3"}
_DIRECTION_WORDS = {
    "northwest": "7", "north": "8", "northeast": "9",
    "west": "4", "east": "6",
    "southwest": "1", "south": "2", "southeast": "3",
}  # fmt: skip
_QUIT_WORDS = {"quit": QUIT, "exit": QUIT}
_CHEATS = {
    "1": TOGGLE_DEBUG, "d": TOGGLE_DEBUG,
    "2": TOGGLE_CHEAT, "c": TOGGLE_CHEAT,
    "3": GO_BACK, "q": GO_BACK,
}  # fmt: skip
_HELP = "? shows the rules"
_KEY_HELP = """\
Type a key from the menu, which is laid out like a keypad, or a direction such
as n or se. 5 stays or passes, and q or a negative number quits."""


def move_menu(world: MEWorld, boromir: Humanoid, rules: str) -> Menu:
    keys = world.open_keys(boromir)
    return _keypad_menu(
        prompt=_keypad(f"Move Boromir. Open: {_listed(keys)}", "stay", list(KEYPAD)),
        interactive_prompt=_keypad(
            "Move Boromir: type a number or a direction.", "stay", keys, _HELP
        ),
        facts=_orcs_within(2, world, boromir),  # One step, and then the length of his sword.
        boromir=boromir,
        keys=keys,
        button="Stay",
        click_refusal="Boromir can move only to a square next to him.",
        rules=rules,
    )


def attack_menu(world: MEWorld, boromir: Humanoid, rules: str) -> Menu:
    keys = list(world.adjacent_orcs(boromir))
    keypad = _keypad("Attack: type a number or a direction.", "pass", keys, _HELP)
    return _keypad_menu(
        prompt=_keypad(f"Attack. Keys that hit an orc: {_listed(keys)}", "pass", list(KEYPAD)),
        interactive_prompt=keypad if keys else "Nothing to attack. Press Enter to pass.",
        facts=_orcs_within(1, world, boromir),
        boromir=boromir,
        keys=keys,
        button="Do not attack" if keys else "Nothing to attack: go on",
        click_refusal="Boromir can attack only an orc next to him.",
        rules=rules,
        default="" if keys else str(STAY),
    )


def cheat_menu(extra_labels: list[str]) -> Menu:
    """An extra entry is numbered from 4, and its choice is its label."""
    extras = {str(number): label for number, label in enumerate(extra_labels, start=4)}
    lines = [
        "Cheat menu",
        f"  1 d  toggle debug mode (now {'on' if Mode.debug else 'off'})",
        f"  2 c  toggle cheat mode (now {'on' if Mode.cheat else 'off'})",
        "  3 q  go back",
        *(f"  {number:5}{label}" for number, label in extras.items()),
    ]
    numbers = f"1 to {3 + len(extras)}" if extras else "1, 2 or 3"
    return Menu(
        "\n".join(lines),
        choose=(_CHEATS | extras).get,
        refusal=f"Type {numbers}, or d, c or q.",
        extras=_QUIT_WORDS,
        words=list(_QUIT_WORDS),
    )


def _keypad_menu(
    prompt: str,
    interactive_prompt: str,
    facts: str,
    boromir: Humanoid,
    keys: list[int],
    button: str,
    click_refusal: str,
    rules: str,
    default: str = "",
) -> Menu:
    return Menu(
        prompt,
        choose=_choose_key,
        refusal="Type 1 to 9, a direction such as n or se, or q or a negative number to quit.",
        interactive_prompt=interactive_prompt,
        facts=facts,
        rules=f"{rules}\n\n{_KEY_HELP}",
        default=default,
        extras=_DIRECTION_WORDS | _QUIT_WORDS,
        words=[*_COMPASS, *_DIRECTION_WORDS, "exit", "-1"],
        arrows={key: str(key) for key in KEYPAD},
        squares=_squares(boromir, [STAY, *keys]),
        other_squares=_squares(boromir, list(KEYPAD)),
        click_refusal=click_refusal,
        buttons={button: str(STAY)},
    )


def _keypad(heading: str, centre: str, keys: list[int], extra: str = "") -> str:
    """The heading over a keypad, which has a dot in place of each key that is not on offer."""
    label = {STAY: f"{STAY} {centre}"}
    for direction, key in _COMPASS.items():
        label[int(key)] = f"{key} {direction}" if int(key) in keys else "."
    lines = [
        heading,
        f"  {label[7]:7}{label[8]:9}{label[9]}",
        f"  {label[4]:7}{label[5]:9}{label[6]:9}{extra}".rstrip(),
        f"  {label[1]:7}{label[2]:9}{label[3]:9}q or -1 quits",
    ]
    return "\n".join(lines)


def _squares(boromir: Humanoid, keys: list[int]) -> dict[Square, str]:
    """The square that each key points to. His own square stays or passes."""
    return {boromir.position_to_location(key): str(key) for key in keys}


def _orcs_within(distance: int, world: MEWorld, boromir: Humanoid) -> str:
    orcs = []
    for orc in world.orcs:
        if orc.location.distance_to(boromir.location) <= distance:
            orcs.append(f"{orc.appearance} at {orc.location} has {orc.hit_points} hp")
    return f"Nearby: {', '.join(orcs)}" if orcs else ""


def _choose_key(line: str) -> str | None:
    if line in _KEYS or line in (OPEN_CHEATS, QUIT):
        return line
    if _is_negative_number(line):
        return QUIT
    return _COMPASS.get(line)


def _is_negative_number(line: str) -> bool:
    digits = line[1:].lstrip("0")
    return line.startswith("-") and digits.isascii() and digits.isdigit()


def _listed(keys: list[int]) -> str:
    return " ".join(str(key) for key in keys) or "none"
