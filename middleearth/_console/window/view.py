"""The window's layout: the board on the left; status, events and the prompt on the right."""

import tkinter as tk
from collections.abc import Callable, Collection, Mapping
from functools import partial
from tkinter import font

from middleearth._console.scene import Scene, Square
from middleearth._console.window.board import BACKGROUND, FAINT, Board
from middleearth._console.wrapping import unwrapped, with_phrases_joined

_PANEL = "#232833"
_TEXT = "#e8e6df"
_PAST = "#838c9c"
_ACCENT = "#f0c75e"
_WIDTH, _HEIGHT = 1080, 680
_EVENTS_KEPT = 500
_HINT = "Click a marked square, use the arrow keys, or type."


class View:
    """The widgets. Their text grows and shrinks with the window."""

    def __init__(self, root: tk.Tk, title: str) -> None:
        root.title(title)
        root.geometry(f"{_WIDTH}x{_HEIGHT}")
        root.minsize(800, 480)
        root.configure(background=BACKGROUND)
        self._small = font.nametofont("TkDefaultFont").copy()
        self._large = self._small.copy()
        self._fixed = font.nametofont("TkFixedFont").copy()
        self._prompt_font = self._fixed.copy()

        self.board = Board(root)
        self.board.place(relwidth=0.56, relheight=1)
        side = self._side = tk.Frame(root, background=BACKGROUND)
        side.place(relx=0.56, rely=0.03, relwidth=0.42, relheight=0.94)
        side.bind("<Configure>", self._scale_text)

        self._status = tk.Frame(side, name="status", background=_PANEL, pady=6)
        self._status.pack(fill="x")
        self._values: dict[str, tk.Label] = {}
        self._controls = tk.Frame(side, name="controls", background=BACKGROUND)
        self._controls.pack(side="bottom", fill="x", pady=(6, 0))
        self._hint = tk.Label(self._controls, name="hint", font=self._small)
        self._hint.configure(fg=FAINT, bg=BACKGROUND, pady=6)
        self._hint.pack()
        self._buttons: list[tk.Button] = []
        self._prompt = tk.Label(side, name="prompt", font=self._prompt_font, fg=_ACCENT, bg=_PANEL)
        self._prompt.configure(height=5, justify="left", anchor="w", padx=12, pady=10)
        self._prompt.pack(side="bottom", fill="x")
        panel = tk.Frame(side, background=_PANEL)
        panel.pack(fill="both", expand=True, pady=10)
        self._scrollbar = tk.Scrollbar(panel, name="scrollbar", takefocus=False)
        self._keeps_start_in_view = False
        self._events = tk.Text(panel, name="events", font=self._fixed, fg=_TEXT, bg=_PANEL)
        self._events.configure(wrap="word", state="disabled", padx=12, pady=8, spacing1=2)
        self._events.configure(borderwidth=0, highlightthickness=0, takefocus=False)
        self._events.tag_configure("past", foreground=_PAST)
        self._events.configure(yscrollcommand=self._set_scrollbar)
        self._events.pack(fill="both", expand=True)
        self._events.bind("<Configure>", lambda _: self._scroll())
        self._scrollbar.configure(command=self._events.yview)

    def draw(self, scene: Scene, choices: Collection[Square] = ()) -> None:
        self.board.draw(scene, choices)
        for name, value in scene.status().items():
            if name not in self._values:
                self._values[name] = self._add_status(name)
            self._values[name].configure(text=value)

    def add_event(self, text: str) -> None:
        if not text:
            return
        text = with_phrases_joined(unwrapped(text))  # The panel wraps at its own width.
        self._events.configure(state="normal")
        is_first = self._events.compare("end - 1 chars", "==", "1.0")
        self._events.insert("end", text if is_first else f"\n{text}")
        self._events.delete("1.0", f"end - {_EVENTS_KEPT} lines")
        self._events.configure(state="disabled")
        self._scroll()

    def start_long_text(self) -> None:
        """Show the next event from its first line, however much follows, until the game goes on."""
        self._events.mark_set("start", "end - 1 chars")
        self._events.mark_gravity("start", "left")
        self._keeps_start_in_view = True

    def follow_events(self) -> None:
        self._keeps_start_in_view = False
        self._scroll()

    def dim_events(self) -> None:
        """Make the events so far faint, so that the next ones stand out."""
        self._events.tag_add("past", "1.0", "end - 1 chars")
        self.follow_events()

    def set_prompt(self, text: str) -> None:
        self._prompt.configure(text=text, height=max(5, text.count("\n") + 1))
        self._fit_prompt()

    def set_controls(
        self, buttons: Mapping[str, str], on_click: Callable[[str], None], with_hint: bool = False
    ) -> None:
        """Show a button for each label, and perhaps the hint that squares can be clicked."""
        self._hint.configure(text=_HINT if with_hint else "")
        while self._buttons:
            self._buttons.pop().destroy()
        for label, line in buttons.items():
            button = tk.Button(self._controls, name=line, text=label, font=self._small)
            button.configure(command=partial(on_click, line), takefocus=False, highlightthickness=0)
            button.pack(side="left", fill="x", expand=True, padx=2)
            self._buttons.append(button)

    def _scroll(self) -> None:
        if self._keeps_start_in_view:
            self._events.yview("start + 1 chars linestart")  # After the last event's line end.
        else:
            self._events.see("end")

    def _set_scrollbar(self, first: float, last: float) -> None:
        """It appears when the text first needs it. The text only grows, so it then stays."""
        self._scrollbar.set(first, last)
        if float(last) - float(first) < 1 and self._events.winfo_ismapped():
            self._scrollbar.pack(side="right", fill="y", before=self._events)

    def _add_status(self, name: str) -> tk.Label:
        """A new label for a value, with its name under it."""
        column = len(self._values)
        self._status.columnconfigure(column, weight=1, uniform="status")
        value = tk.Label(self._status, font=self._large, fg=_TEXT, bg=_PANEL)
        value.grid(row=0, column=column)
        caption = tk.Label(self._status, text=name, font=self._small, fg=FAINT, bg=_PANEL)
        caption.grid(row=1, column=column)
        return value

    def _scale_text(self, event: "tk.Event[tk.Frame]") -> None:
        # Tk takes a negative size to mean pixels.
        pixels = max(10, min(event.width / 36, event.height / 40))
        self._small.configure(size=-round(pixels))
        self._large.configure(size=-round(pixels * 2.2), weight="bold")
        self._fixed.configure(size=-round(pixels))
        self._hint.configure(wraplength=event.width)
        self._fit_prompt()

    def _fit_prompt(self) -> None:
        """Give the menu the largest letters, up to the usual size, with which all of it shows."""
        lines = self._prompt["text"].split("\n")
        width, height = self._side.winfo_width() - 30, self._side.winfo_height() / 2
        for pixels in range(round(-self._fixed["size"] * 1.1), 0, -1):
            self._prompt_font.configure(size=-pixels)
            is_narrow = max(map(self._prompt_font.measure, lines)) <= width
            if is_narrow and self._prompt_font.metrics("linespace") * len(lines) <= height:
                return
