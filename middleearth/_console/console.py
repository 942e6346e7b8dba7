"""The plain console, whose output is the transcript. Terminal and Window extend it."""

import sys

from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Menu, Scene
from middleearth._text import without_invisibles


class Quit(Exception):
    """The player has left: by choice, by ending the input, or by closing the window."""


class Console:
    """`print()` and `input()`. The methods that do nothing here are for a watching person."""

    _scene: Scene
    _keyboard: Keyboard

    def begin(self, scene: Scene) -> None:
        """Get ready for a game. This comes before all else."""
        self._scene = scene
        self._keyboard = Keyboard(sys.stdin)

    def say(self, text: str = "") -> None:
        """Tell what happened."""
        print(text)

    def transcript_only(self, text: str) -> None:
        """Print a line that the transcript needs and a person does not."""
        print(text)

    def interactive_only(self, text: str = "") -> None:
        """Tell a person something that is no part of the transcript."""

    def announce(self, text: str) -> None:
        """An aside that must not be missed."""
        self.interactive_only(text)

    def explain(self, text: str, tips: str = "") -> None:
        """Give a long text, such as the rules."""
        self.say(text)
        if tips:
            self.interactive_only(tips)

    def show(self) -> None:
        """Display the position."""
        print(self._scene.text())

    def ask(self, menu: Menu) -> str:
        """The player's choice, asked for until a line makes one. Quit if none can come."""
        refusal = ""
        while True:
            choice = menu.choose(self._answer(menu, refusal))
            if choice:
                return choice
            refusal = menu.refusal

    def pause(self) -> None:
        """Give a person time to see what changed."""

    def hold(self) -> None:
        """Keep the last position in view."""

    def close(self) -> None:
        """Finish, once the game has said its last."""

    def _answer(self, menu: Menu, refusal: str) -> str:
        """Say why the last line was refused, if it was, and get another that is not blank."""
        if refusal:
            self.say(refusal)
        print(menu.prompt, flush=True)
        line = ""
        while not line:
            line = tidy(self._read_line())
        return line

    def _read_line(self) -> str:
        try:
            return self._keyboard.input()
        except EOFError:
            raise Quit from None


def tidy(line: str) -> str:
    return without_invisibles(line).strip().lower()
