"""What a game hands to its console: a Scene to show, and Menus to ask."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

Square = tuple[int, int]  # A row and a column.


class Look:
    """How a piece appears."""

    is_foe = False
    health: tuple[int, int] | None = None  # What it has, and what it had at the start.

    def __init__(self, symbol: str, name: str, colour: str, shape: str) -> None:
        self.symbol = symbol
        self.name = name
        self.colour = colour
        self.shape = shape


class Scene(ABC):
    """A game as it stands now. Each console asks only for what it can show."""

    @abstractmethod
    def text(self) -> str:
        """The board as it is printed. Its last line is a caption, which may be empty."""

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
        """The squares that a piece is bound to pass, starting with its own."""
        return []

    def blows(self) -> list[tuple[Square, Square, str]]:
        """Where each blow of the latest step came from and landed, and what it did."""
        return []


class Menu:
    """One question, and the choices on offer."""

    def __init__(self, prompt: str, choose: Callable[[str], str | None], refusal: str = "") -> None:
        self.prompt = prompt
        self.choose = choose  # Gives the choice that a lower-case line makes, if any.
        self.refusal = refusal  # Said when a line makes none.

    # A game may also set these, for a person at a terminal or a window. No transcript shows them.
    friendly_prompt = ""  # Shown in place of `prompt`.
    facts = ""  # Shown above the prompt at a terminal. A window draws them instead.
    rules = ""  # What ? shows.
    default = ""  # What Enter alone types.
    words: Sequence[str] = ()  # Answers of several keys, which a window must wait for.
    arrows: Mapping[int, str] = {}  # What each keypad direction types in a window.
    squares: Mapping[Square, str] = {}  # What a click on each square types.
