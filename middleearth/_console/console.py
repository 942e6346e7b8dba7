"""The plain console, whose output is the transcript. Terminal and Window extend it."""

import sys

from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Menu, Scene
from middleearth._text import without_invisibles


class Quit(Exception):
    """The player has left: by choice, by ending the input, or by closing the window."""


class Console:
    """`print()` and `input()`. The methods that do nothing here are for a terminal or a window."""

    _scene: Scene
    _keyboard: Keyboard

    def begin(self, scene: Scene) -> None:
        """Get ready for a game. This comes before all else."""
        self._scene = scene
        self._keyboard = Keyboard(sys.stdin)

    def say(self, text: str = "", reworded: str = "") -> None:
        """Tell what happened. A person reads `reworded` instead, if that is given."""
        print(text)

    def transcript_only(self, text: str) -> None:
        """Print a line that the transcript needs and a person does not."""
        print(text)

    def interactive_only(self, text: str = "") -> None:
        """Tell a person something that is not part of the transcript."""

    def announce(self, text: str) -> None:
        """Like interactive_only, but make sure that it is read."""
        self.interactive_only(text)

    def stop_waiting(self) -> None:
        """Ask for no key until the next menu: the game now plays itself."""

    def explain(self, text: str, tips: str = "", reworded: str = "") -> None:
        """Give a long text, such as the rules."""
        self.say(text, reworded)
        if tips:
            self.interactive_only(tips)

    def show(self) -> None:
        """Display the position."""
        self._scene.display()

    def ask(self, menu: Menu) -> str:
        """Ask until a line is one of the choices. Quit if the input ends."""
        choice = self._ask_once(menu, is_retry=False)
        while not choice:
            choice = self._ask_once(menu, is_retry=True)
        return choice

    def pause(self) -> None:
        """Give a person time to see what changed."""

    def hold(self) -> None:
        """Keep the last position in view."""

    def close(self) -> None:
        """Finish, after the last line of the game."""

    def _ask_once(self, menu: Menu, is_retry: bool) -> str | None:
        """What the next line chooses, if anything. On a retry, first say why the last did not."""
        if is_retry and menu.refusal:
            self.say(menu.refusal)
        print(menu.prompt, flush=True)
        line = ""
        while not line:
            line = normalize_answer(self._read_line())
        return menu.choose(line)

    def _read_line(self) -> str:
        try:
            return self._keyboard.input()
        except EOFError:
            raise Quit from None


def normalize_answer(line: str, interactive: bool = False) -> str:
    line = without_invisibles(line).strip().lower()
    return "?" if interactive and line == "help" else line
