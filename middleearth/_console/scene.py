"""What a game hands to its console: a Scene to show, and Menus to ask."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

Square = tuple[int, int]  # A row and a column.


class Look:
    """How a piece appears. `health` is the points that it has, and those that it started with."""

    def __init__(
        self,
        symbol: str,
        name: str,
        colour: str,
        shape: str,
        health: tuple[int, int] | None = None,
        is_enemy: bool = False,
    ) -> None:
        self.symbol = symbol
        self.name = name
        self.colour = colour
        self.shape = shape
        self.health = health
        self.is_enemy = is_enemy


class Scene(ABC):
    """A game as it stands now. Each console asks only for what it can show."""

    def display(self) -> None:
        print(self.text())

    @abstractmethod
    def text(self) -> str:
        """The board as it is printed, with | between its squares."""

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """The number of rows and of columns."""

    @abstractmethod
    def pieces(self) -> dict[Square, Look]: ...

    @abstractmethod
    def status(self) -> dict[str, int]:
        """Such as {"Turn": 3}."""

    @abstractmethod
    def ending(self) -> tuple[bool, str] | None:
        """Once the game is over, whether it was won, and a headline."""

    def route(self) -> list[Square]:
        """The squares that a piece is going to pass, starting with its own."""
        return []

    def attacks(self) -> list[tuple[Square, Square, str]]:
        """For each attack of the latest step: its source, its target, and what it did."""
        return []


class Menu:
    """One question, and its choices. The keyword arguments never show in a transcript."""

    def __init__(
        self,
        prompt: str,
        choose: Callable[[str], str | None],
        refusal: str = "",
        *,
        interactive_prompt: str = "",
        interactive_refusal: str = "",
        facts: str = "",
        rules: str = "",
        default: str = "",
        extras: Mapping[str, str] | None = None,
        words: Sequence[str] = (),
        arrows: Mapping[int, str] | None = None,
        squares: Mapping[Square, str] | None = None,
        other_squares: Mapping[Square, str] | None = None,
        click_refusal: str = "",
        buttons: Mapping[str, str] | None = None,
    ) -> None:
        self.prompt = prompt
        self.choose = choose  # Returns the choice for a line in lower case, or None.
        self.refusal = refusal  # Printed after a line that is not a choice.
        self.interactive_prompt = interactive_prompt or prompt
        self.interactive_refusal = interactive_refusal or refusal
        self.facts = facts  # Shown above the prompt at a terminal. A window draws them instead.
        self.rules = rules  # What ? shows.
        self.default = default  # What Enter alone types.
        self.extras = extras or {}  # More lines that a person may type, with the choice for each.
        self.words = words  # Answers of several keys, which a window must wait for.
        self.arrows = arrows or {}  # What each keypad direction types in a window.
        self.squares = squares or {}  # What a click on each marked square types.
        self.other_squares = other_squares or {}  # The same, for orders that the game refuses.
        self.click_refusal = click_refusal or self.interactive_refusal  # For any other click.
        self.buttons = buttons or {}  # What a click on each labelled button types.

    def choose_interactively(self, line: str) -> str | None:
        return self.extras.get(line) or self.choose(line)
