"""The console for a person at a terminal: the story beside the board, in pages if it is long."""

import os
import re
import signal
import sys
import threading
import time
from contextlib import ExitStack, suppress
from itertools import zip_longest

from middleearth._console.console import Console, Quit, normalize_answer
from middleearth._console.history import empty_history
from middleearth._console.layout import NO_BOARD, Board, end_of_page, lines_to_drop, side_menu, wrap
from middleearth._console.scene import Menu
from middleearth._console.wrapping import unwrapped

_COLOURS = {
    "red": "31", "green": "32", "yellow": "33", "purple": "35", "blue": "36", "orange": "38;5;208",
}  # fmt: skip
_MENU_ROOM = 6  # Lines under a board: the usual menu, and the cursor.
_USUAL_HEIGHT = 24  # On a shorter screen, a menu that does not fit under the board goes beside it.
_MENU_WIDTH = 45
_LEAST_WIDTH, _LEAST_HEIGHT = 80, 12
_SIGN_OFF_LINES = 3
_QUIT_WORDS = ("q", "x", "-1", "quit", "exit")


class Terminal(Console):
    """Collects the story since the player's last choice, and prints it beside the next board.

    With `brief`, the only boards left on the screen are those at a menu, and the last one.
    """

    def __init__(self, delay: float, brief: bool) -> None:
        self._delay = delay
        self._brief = brief
        self._has_escapes = _takes_escape_codes()
        self._waits_between_pages = True
        self._story: list[str] = []
        self._boards: list[Board] = []  # For each line of the story, the board at that time.
        self._shown = 0  # How many lines of the story are on the screen.
        self._read = 0  # How many of those were there at a question, and so have been read.
        self._tallest = 0  # The most lines that a board with a menu under it has needed.
        self._has_named_size = False
        self._signs_off_beside = False
        self._coloured: dict[str, str] = {}  # Every symbol seen so far, in its colour.
        self._replaceable = 0  # How many lines the next frame may be drawn over.
        self._typed_ahead = ""  # A line typed at "Press Enter", for the next question.
        self._undo = ExitStack()
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGCONT, self._keep_the_screen)
            self._undo.callback(signal.signal, signal.SIGCONT, handler or signal.SIG_DFL)
        with suppress(AttributeError, OSError):
            sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]

    def say(self, text: str = "", reworded: str = "") -> None:
        text, board = reworded or text, self._board()
        if text or self._story:
            self._story += wrap(unwrapped(text), _screen_size()[0] - board.width, indent="  ")
        self._boards += [board] * (len(self._story) - len(self._boards))

    def transcript_only(self, text: str) -> None:
        pass

    def interactive_only(self, text: str = "") -> None:
        self.say(text)

    def announce(self, text: str) -> None:
        self.say()
        self.say(text)
        self._draw("Press Enter to watch.", with_board=not self._brief)
        self._wait_for_enter()
        self._forget_story()

    def stop_waiting(self) -> None:
        self._waits_between_pages = False
        if self._typed_ahead in _QUIT_WORDS:  # No question will come to take it.
            raise Quit

    def explain(self, text: str, tips: str = "", reworded: str = "") -> None:
        columns, height = _screen_size()
        paragraphs = f"{unwrapped(reworded or text)}\n{tips}".rstrip()
        lines = wrap(paragraphs, min(columns, 80))
        while len(lines) > (page := max(height - 2, 10)):
            print(*lines[:page], "Press Enter for more.", sep="\n", flush=True)
            self._wait_for_enter()
            del lines[:page]
        print(*lines, sep="\n")
        frame = max(len(self._board().rows), len(self._story)) + 2
        if len(lines) + frame + _MENU_ROOM > height:
            print("Press Enter to go on.", flush=True)
            self._wait_for_enter()

    def show(self) -> None:
        """The board is drawn when there is time to look at it: at a pause or a prompt."""

    def ask(self, menu: Menu) -> str:
        self._waits_between_pages = True
        choice = super().ask(menu)
        self._forget_story()
        return choice

    def pause(self) -> None:
        if self._delay and (self._has_escapes or not self._brief):
            self._draw()
            time.sleep(self._delay)

    def hold(self) -> None:
        board = self._board()
        is_short = self._is_short(board, _SIGN_OFF_LINES + 1)
        self._signs_off_beside = is_short and _has_room_beside(board)
        if self._signs_off_beside:  # The last frame is drawn by close().
            self._make_room_beside(board, len(board.caption) + _SIGN_OFF_LINES)
        else:
            self._draw()
            self._forget_story()

    def close(self) -> None:
        self._undo.close()
        if self._signs_off_beside:
            self._waits_between_pages = False
            self._draw()
        else:
            print(*self._story[self._shown :], sep="\n")

    def _keep_the_screen(self, *_: object) -> None:
        """After Ctrl-Z and `fg`, the lines above the cursor are the shell's."""
        self._replaceable = 0

    def _ask_once(self, menu: Menu, is_retry: bool) -> str | None:
        refusal = menu.interactive_refusal if is_retry else ""
        prompt = "\n".join(filter(None, [refusal, menu.facts, menu.interactive_prompt]))
        while True:
            self._draw(prompt)
            self._read = self._shown
            if self._typed_ahead:
                print(f"You typed {self._typed_ahead!a}.")
            line, self._typed_ahead = self._next_line() or menu.default, ""
            if line == "?" and menu.rules:
                self.explain(menu.rules)
            elif line:
                return menu.choose_interactively(line)

    def _wait_for_enter(self) -> None:
        """Only some screens wait here, so a line that is not blank must still reach the game."""
        self._typed_ahead = self._next_line()

    def _next_line(self) -> str:
        self._replaceable = 0
        return self._typed_ahead or normalize_answer(self._read_line(), interactive=True)

    def _read_line(self) -> str:
        try:
            with empty_history():
                return input()  # Not through the Keyboard, or readline would not edit the line.
        except EOFError:
            raise Quit from None

    def _forget_story(self) -> None:
        self._story, self._boards, self._shown, self._read = [], [], 0, 0

    def _draw(self, prompt: str = "", with_board: bool = True) -> None:
        """Print the board, the story and the prompt. A story too long for that comes in pages."""
        columns, height = _screen_size()
        board = self._board()
        if self._is_short(board, len(wrap(prompt, columns)) + 1):
            is_too_small = columns < _LEAST_WIDTH or height < _LEAST_HEIGHT
            if is_too_small and prompt and not self._has_named_size:
                self._has_named_size = True
                prompt += f"\nThe game needs a terminal of {_LEAST_WIDTH}x{_LEAST_HEIGHT} or more."
            if with_board and _has_room_beside(board):
                self._make_room_beside(board, len(side_menu(board, prompt, columns)))
                self._print_beside(board, self._story, prompt)
                return
        while True:
            below = len(wrap(prompt, columns)) + 1
            room = max(height - max(_MENU_ROOM, below) - len(board.caption), len(board.rows), 1)
            if len(self._story) <= room:
                break
            end = end_of_page(self._story, room)
            page_board = NO_BOARD if self._brief else self._boards[end - 1]
            if self._waits_between_pages:
                self._print_frame(page_board, self._story[:end], "Press Enter for more.")
                self._wait_for_enter()
            else:
                self._print_frame(page_board, self._story[:end], "")
                self._replaceable = 0
            rest = end if self._story[end] else end + 1
            del self._story[:rest], self._boards[:rest]
            self._shown = 0
        self._print_frame(board if with_board else NO_BOARD, self._story, prompt)

    def _is_short(self, board: Board, below: int) -> bool:
        """Whether a menu has failed to fit under the board. So it does not jump back and forth."""
        self._tallest = max(self._tallest, len(board.rows) + len(board.caption) + below)
        return _screen_size()[1] < min(self._tallest, _USUAL_HEIGHT)

    def _make_room_beside(self, board: Board, lines: int) -> None:
        """Show the start of the story in pages, until that many lines are free after the rest."""
        height = max(_screen_size()[1] - 1, len(board.rows))
        room, page = max(height - lines, 0), max(height - len(board.caption) - 1, 1)
        while len(self._story) > room:
            end = lines_to_drop(self._story, room, page)
            if end > self._read:
                story = self._story[: page if self._waits_between_pages else end]
                prompt = "Press Enter for more." if self._waits_between_pages else ""
                self._print_beside(self._boards[len(story) - 1], story, prompt)
                self._replaceable, self._read = 0, len(story)
                if prompt:
                    self._wait_for_enter()
            del self._story[:end], self._boards[:end]
            self._shown = self._read = max(self._read - end, 0)

    def _print_beside(self, board: Board, story: list[str], prompt: str) -> None:
        menu = side_menu(board, prompt, _screen_size()[0])
        gap = [""] * (len(board.rows) - len(story) - len(menu))
        self._print_frame(Board(board.rows, []), [*story, *gap, *menu], "")
        self._shown = len(story)

    def _print_frame(self, board: Board, story: list[str], prompt: str) -> None:
        lines = [""]
        for row, words in zip_longest(board.rows, story, fillvalue=""):
            coloured = "|".join(self._coloured.get(square, square) for square in row.split("|"))
            lines.append(f"{coloured}{' ' * (board.width - len(row))}{words}".rstrip())
        for text in [*board.caption, prompt] if prompt else board.caption:
            lines += wrap(text, _screen_size()[0])
        if self._replaceable and self._has_escapes:
            print(f"\x1b[{self._replaceable}F\x1b[J", end="")  # Go up, and clear from there.
        print(*lines, sep="\n", flush=True)
        self._replaceable, self._shown = len(lines), len(story)

    def _board(self) -> Board:
        """The scene's text. The lines of dashes between its rows go if the screen is too short."""
        for look in self._scene.pieces().values() if self._has_escapes else ():
            colour = _COLOURS.get(look.colour, "37")
            self._coloured[look.symbol] = f"\x1b[1;{colour}m{look.symbol}\x1b[0m"
        lines = self._scene.text().split("\n")
        if len(lines) + _MENU_ROOM >= _screen_size()[1]:
            lines = [line for line in lines if set(line) != {"-", " "}]
        end = len(lines)
        while end and not re.fullmatch(r".*\|.\|.*|[- ]+", lines[end - 1]):  # Squares, or dashes.
            end -= 1
        return Board(lines[:end], lines[end:])


def _has_room_beside(board: Board) -> bool:
    return _screen_size()[0] >= board.width + _MENU_WIDTH


def _screen_size() -> tuple[int, int]:
    """Columns and lines."""
    columns, lines = os.get_terminal_size(sys.stdout.fileno())
    return columns or 80, lines or 24  # Some terminals report 0.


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
