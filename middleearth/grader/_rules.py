"""The Troll Game's rules, and which of them a game has broken."""

from middleearth.grader._grade import Fault, Rule

RULES = {
    "pieces": Rule(8, "Player, Troll and Treasure are GamePieces"),
    "helpers": Rule(10, "Each of the ten helpers does its step"),
    "deal": Rule(8, "Both constructors set up a new board"),
    "deal-treasure": Rule(2, "The troll never starts on the treasure"),
    "seed": Rule(5, "A seed gives the course's board"),
    "move": Rule(10, "The player goes one square each way"),
    "wall": Rule(5, "A wall keeps the player in place"),
    "life": Rule(10, "160 life points last exactly 16 moves"),
    "chase": Rule(12, "The troll shortens its longer distance"),
    "caught": Rule(6, "Being caught loses, and nothing sooner"),
    "onto-troll": Rule(4, "Stepping onto the troll loses; it stays"),
    "win": Rule(6, "Reaching the treasure is a win and no loss"),
    "points": Rule(3, "The treasure is worth 500, also once won"),
    "board": Rule(5, "Each piece shows once, where it is"),
    "reset": Rule(6, "A reset deals again from the same generator"),
}


class Findings:
    """What the checks found. Each rule has passed, is broken, or is not tested."""

    def __init__(self) -> None:
        self.faults: dict[str, Fault] = {}  # The first one found for each broken rule.
        self._tested: set[str] = set()

    def add_pass(self, *rules: str) -> None:
        """A fault outweighs any number of passes, whichever comes first."""
        self._tested.update(rules)

    def add_fault(self, rule: str, fault: Fault) -> None:
        self._tested.add(rule)
        self.faults.setdefault(rule, fault)

    def add_all(self, other: "Findings") -> None:
        self._tested |= other._tested
        self.faults = other.faults | self.faults

    def is_tested(self, rule: str) -> bool:
        return rule in self._tested

    def is_broken(self, rule: str) -> bool:
        return rule in self.faults
