"""What the menus talk to. It prints and reads, and it alone knows if there is a terminal."""

import sys
import time

from middleearth._console.keyboard import Keyboard
from middleearth._console.scene import Menu, Scene
from middleearth._console.terminal import Terminal
from middleearth._text import without_invisibles


class Quit(Exception):
    """The player has left: by choice, by ending the input, or by closing the window."""


class Console:
    """Plain `print()` and `input()`, with some comforts when given a terminal."""

    def __init__(self, terminal: Terminal | None = None, delay: float = 0) -> None:
        self._terminal = terminal
        self._delay = delay
        self._keyboard: Keyboard | None = None

    def say(self, text: str = "") -> None:
        """Tell the player something."""
        print(text)

    def aside(self, text: str) -> None:
        """Offer help that is no part of the transcript."""
        if self._terminal:
            print(text)

    def introduce(self, text: str, aside: str, first: Scene) -> None:
        """Say the opening text, and let the player finish it before `first` scrolls it away."""
        self.say(text)
        self.aside(aside)
        if self._terminal and not self._terminal.fits(f"{text}\n{aside}", first):
            self._wait_for_enter()

    def show(self, scene: Scene) -> None:
        """Display a position."""
        print(self._terminal.draw(scene) if self._terminal else scene.text)

    def ask(self, menu: Menu) -> str:
        """The player's choice, asked for until a line makes one. Quit if none can come."""
        if menu.aside and self._terminal:
            print(menu.aside)
        while True:
            print(menu.prompt, flush=True)
            line = ""
            while not line:
                line = without_invisibles(self._read_line(menu)).strip().lower()
            if choice := menu.choose(line):
                return choice
            if menu.refusal:
                self.say(menu.refusal)

    def pause(self) -> None:
        """Give a watching player time to see what changed."""
        if self._terminal:
            sys.stdout.flush()
            time.sleep(self._delay)

    def hold(self) -> None:
        """Keep the last position in view. Printed text stays there by itself."""

    def close(self) -> None:
        """Finish, once the game has said its last."""

    def _wait_for_enter(self) -> None:
        menu = Menu("Press Enter to begin.", choose=str)
        print(menu.prompt, flush=True)
        self._read_line(menu)

    def _read_line(self, menu: Menu) -> str:
        """The next line typed in answer to `menu`."""
        self._keyboard = self._keyboard or Keyboard(sys.stdin)
        try:
            return self._keyboard.input()
        except EOFError:
            raise Quit from None
