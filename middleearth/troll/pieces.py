"""What can stand on a square of the board."""

from abc import ABC, abstractmethod


class GamePiece(ABC):
    """A piece and its life points. Each subclass says what it is and how it looks."""

    def __init__(self, init_points: int = 0) -> None:
        self._life_points = init_points

    def update_life_points(self, amount: int) -> None:
        """Add `amount`, which may be negative. A dead piece stays as it is."""
        if self.is_alive():
            self._life_points += amount

    def get_life_points(self) -> int:
        return self._life_points

    def is_alive(self) -> bool:
        return self._life_points > 0

    @abstractmethod
    def get_type(self) -> str:
        """The name of this kind of piece."""

    @abstractmethod
    def show(self) -> str:
        """Its symbol on the board."""


class Player(GamePiece):
    def get_type(self) -> str:
        return "Player"

    def show(self) -> str:
        return "P"


class Troll(GamePiece):
    def get_type(self) -> str:
        return "Troll"

    def show(self) -> str:
        return "T"


class Treasure(GamePiece):
    def get_type(self) -> str:
        return "Treasure"

    def show(self) -> str:
        return "$"


class EmptyPiece(GamePiece):
    def get_type(self) -> str:
        return "Empty"

    def show(self) -> str:
        return " "
