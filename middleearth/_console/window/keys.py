"""Turning a window's keys and clicks into the lines that a player would type."""

from middleearth._console.scene import Menu

_KEYPAD = {  # Tk's names for the keypad's directions, with Num Lock off and on.
    "Home": 7, "Up": 8,    "Prior": 9,
    "Left": 4, "Begin": 5, "Right": 6,
    "End": 1,  "Down": 2,  "Next": 3,
    "Clear": 5, **{str(key): key for key in range(1, 10)},
}  # fmt: skip


class Typing:
    """One answer to a menu. A key is a whole line, unless a longer answer starts with it."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self.so_far = ""

    def press(self, name: str, character: str) -> str:
        """The line that a key completes, or "" if it completes none."""
        name = name.removeprefix("KP_")
        if name in ("Return", "Enter"):
            return self.so_far or self._menu.default
        if name in ("BackSpace", "Escape"):
            self.so_far = ""
            return ""
        if _KEYPAD.get(name) in self._menu.arrows and not (self.so_far and character):
            return self._menu.arrows[_KEYPAD[name]]
        line = self.so_far + character.strip().lower()
        if any(word.startswith(line) and word != line for word in self._menu.words):
            self.so_far = line
            return ""
        return line
