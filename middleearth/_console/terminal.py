"""The console for a person at a terminal: the story beside the board, and nothing lost unread."""

import os
import sys
import time
from contextlib import suppress
from itertools import zip_longest
from textwrap import wrap

from middleearth._console.console import Console, Quit, tidy
from middleearth._console.scene import Menu
from middleearth._text import unwrapped

_COLOURS = {
    "red": "31", "green": "32", "yellow": "33", "purple": "35", "blue": "36", "orange": "38;5;208",
}  # fmt: skip
_MENU_ROOM = 6  # Lines under a board: the usual menu, and the cursor.
_GAP = 3  # Columns between the board and the story.


class Terminal(Console):
    """Saves up the story since the player's last choice, and prints it with the next board."""

    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._has_escapes = _takes_escape_codes()
        self._story: list[str] = []
        self._boards: list[list[str]] = []  # For each line of the story, the board at that time.
        self._coloured: dict[str, str] = {}  # Every symbol seen so far, in its colour.
        self._replaceable = 0  # The lines of a frame that the next one may be drawn over.
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives input() its arrow keys and history.
        with suppress(AttributeError, OSError):
            sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]

    def say(self, text: str = "") -> None:
        board = self._board()
        width = max(20, _screen_size()[0] - max(map(len, board[:-1])) - _GAP - 1)
        for line in unwrapped(text).split("\n"):
            if line:
                self._story += wrap(line, width, subsequent_indent="  ", break_on_hyphens=False)
            elif self._story:
                self._story.append("")
        self._boards += [board] * (len(self._story) - len(self._boards))

    def transcript_only(self, text: str) -> None:
        pass

    def interactive_only(self, text: str = "") -> None:
        self.say(text)

    def announce(self, text: str) -> None:
        self.say()
        self.say(text)
        self._draw("Press Enter to watch.")
        self._read_line()
        self._forget_story()

    def explain(self, text: str, tips: str = "") -> None:
        text = f"{text}\n{tips}".rstrip()
        print(text)
        frame = max(len(self._board()), len(self._story) + 1) + 1
        if len(text.split("\n")) + frame + _MENU_ROOM > _screen_size()[1]:
            print("Press Enter to go on.", flush=True)
            self._read_line()

    def show(self) -> None:
        """The board is drawn when there is time to look at it: at a pause or a prompt."""

    def ask(self, menu: Menu) -> str:
        choice = super().ask(menu)
        self._forget_story()
        return choice

    def pause(self) -> None:
        if self._delay:
            self._draw()
            time.sleep(self._delay)

    def hold(self) -> None:
        self._draw()
        self._forget_story()

    def close(self) -> None:
        print(*self._story, sep="\n")

    def _answer(self, menu: Menu, refusal: str) -> str:
        facts = "\n".join(wrap(menu.facts, _screen_size()[0] - 1, break_on_hyphens=False))
        prompt = "\n".join(filter(None, [refusal, facts, menu.friendly_prompt or menu.prompt]))
        while True:
            self._draw(prompt)
            line = tidy(self._read_line()) or menu.default
            if line == "?" and menu.rules:
                self.explain(menu.rules)
            elif line:
                return line

    def _read_line(self) -> str:
        self._replaceable = 0
        try:
            return input()  # Straight from the terminal, or readline would stand aside.
        except (EOFError, KeyboardInterrupt) as stop:
            self._forget_story()  # It is on the screen already.
            raise Quit if isinstance(stop, EOFError) else stop from None

    def _forget_story(self) -> None:
        self._story, self._boards = [], []

    def _draw(self, prompt: str = "") -> None:
        """Print the board, the story and the prompt. A story too long for that comes in pages."""
        below = max(_MENU_ROOM, prompt.count("\n") + 2)
        room = max(_screen_size()[1] - below - 1, len(self._board()) - 1)
        while len(self._story) > room:
            blanks = [at for at, line in enumerate(self._story[: room + 1]) if not line]
            end = blanks[-1] if blanks and blanks[-1] > room // 3 else room
            self._print_frame(self._boards[end - 1], self._story[:end], "Press Enter for more.")
            self._read_line()
            rest = end + 1 if end in blanks else end
            del self._story[:rest], self._boards[:rest]
        self._print_frame(self._board(), self._story, prompt)

    def _print_frame(self, position: list[str], story: list[str], prompt: str) -> None:
        *board, caption = position
        width = max(len(line) for line in board) + _GAP
        lines = [""]
        for squares, words in zip_longest(board, story, fillvalue=""):
            coloured = "|".join(self._coloured.get(one, one) for one in squares.split("|"))
            lines.append(f"{coloured}{' ' * (width - len(squares))}{words}".rstrip())
        lines += [caption, prompt] if prompt else [caption]
        if self._replaceable and self._has_escapes:
            print(f"\x1b[{self._replaceable}F\x1b[J", end="")  # Go up, and clear from there.
        print(*lines, sep="\n", flush=True)
        self._replaceable = len(lines)

    def _board(self) -> list[str]:
        """The scene's lines, without the rules between its rows unless there is room for them."""
        for look in self._scene.pieces().values() if self._has_escapes else ():
            colour = _COLOURS.get(look.colour, "37")
            self._coloured[look.symbol] = f"\x1b[1;{colour}m{look.symbol}\x1b[0m"
        lines = self._scene.text().split("\n")
        if len(lines) + _MENU_ROOM < _screen_size()[1]:
            return lines
        return [line for line in lines if set(line) != {"-", " "}]


def _screen_size() -> tuple[int, int]:
    """Columns and lines."""
    columns, lines = os.get_terminal_size(sys.stdout.fileno())
    return columns or 80, lines or 24  # Some terminals say 0.


def _takes_escape_codes() -> bool:
    """Whether colour and redrawing are wanted and work. On Windows, this also switches them on."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        screen = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        escape_codes = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(
            kernel.GetConsoleMode(screen, ctypes.byref(mode))
            and kernel.SetConsoleMode(screen, mode.value | escape_codes)
        )
    return True
