"""The grid, and the six steps of a turn that change it."""

from collections.abc import Sequence

from middleearth.java_random import Random
from middleearth.lotr._events import (
    Attack,
    Ended,
    Event,
    Figure,
    GaveUp,
    Moved,
    NoOrc,
    RangeChecked,
    Refused,
    Slain,
)
from middleearth.lotr._keypad import KEYPAD, STAY
from middleearth.lotr._returns import returned
from middleearth.lotr._row import Row
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.humanoid import Humanoid
from middleearth.lotr.me_object import Exit, MEObject, Outcome
from middleearth.lotr.mode import Mode
from middleearth.lotr.pieces import Goblin, Hobbit, Human, UrukHai

_MAX_DRAWS = 20  # An orc that finds no open square in this many draws stays where it is.


class ImpossibleOrder(ValueError):
    """Boromir cannot do as he was told, so nothing has changed."""

    def __init__(self, message: str, reason: Refused | NoOrc) -> None:
        super().__init__(message)
        self.reason = reason


class MEWorld:
    """Middle-earth. Whatever is on `grid` is in the game, and nothing else is.

    Each step changes the grid and returns the events that tell how.
    """

    SIZE = 10
    MIN = 0
    MAX = SIZE - 1

    KINDS: Sequence[type[MEObject]] = (Human, Hobbit, Goblin, UrukHai, Exit)
    START: Sequence[str] = (
        "Bh........",
        "..........",
        "...U......",
        "..........",
        "......g...",
        "..........",
        ".g.......g",
        "..........",
        "....U.....",
        "..........",
    )

    _boromir: Humanoid | None = None
    _hobbits: Humanoid | None = None

    def __init_subclass__(cls) -> None:
        """Python calls this for each subclass, so one that sets SIZE gets the right MAX."""
        super().__init_subclass__()
        if "SIZE" in vars(cls):
            cls.MAX = cls.SIZE - 1

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)
        self.grid: list[list[MEObject | None]] = []
        self.set_up(self._starting_rows())

    def set_up(self, rows: Sequence[str]) -> None:
        """Start a game: with a piece for each symbol in `rows` that fits, and with the exit."""
        Mode.set_game_status(Mode.NEUTRAL)
        self.grid = [Row(row, self.SIZE, self._locate_row) for row in range(self.SIZE)]
        for row, symbols in enumerate(rows[: self.SIZE]):
            for column, symbol in enumerate(symbols[: self.SIZE]):
                if symbol not in ". ":
                    self.grid[row][column] = self._new_piece(symbol, row, column)
        self.grid[self.MAX][self.MAX] = self._new_piece(Exit.DEFAULT_APPEARANCE, self.MAX, self.MAX)
        self._boromir, self._hobbits = self.boromir, self.hobbits  # Before any others are added.

    def display(self) -> None:
        """Print the numbered grid and the heroes' hit points."""
        print(self)

    def __str__(self) -> str:
        width = len(str(self.MAX))
        numbers = [str(number).rjust(width) for number in range(self.SIZE)]
        margin = " " * (width + 1)
        # A square is one character wide, so a column's number is written downward.
        headings = [margin + " ".join(digits) for digits in zip(*numbers, strict=True)]
        lines = ["\n".join(headings)]
        for number, symbols in zip(numbers, self.rows, strict=True):
            lines.append(f"{number}|{'|'.join(symbols)}|")
        boromir, hobbits = self.hit_points
        lines.append(f"Hit points: Boromir {boromir}, hobbits {hobbits}")
        return f"\n{margin}{' '.join('-' * self.SIZE)}\n".join(lines)

    # What is where.

    @property
    def humanoids(self) -> list[Humanoid]:
        """Every creature, in reading order."""
        return [piece for row in self.grid for piece in row if isinstance(piece, Humanoid)]

    @property
    def boromir(self) -> Humanoid | None:
        """Boromir, while he is on the grid."""
        self._boromir = _hero(Human, self._boromir, self.humanoids)
        return self._boromir

    @property
    def hobbits(self) -> Humanoid | None:
        """The hobbits, while they are on the grid."""
        self._hobbits = _hero(Hobbit, self._hobbits, self.humanoids)
        return self._hobbits

    @property
    def orcs(self) -> list[Humanoid]:
        """The orcs, in reading order."""
        return [creature for creature in self.humanoids if creature.IS_ORC]

    @property
    def allies(self) -> list[Humanoid]:
        """Any other creatures. They wander and fight just after the hobbits."""
        heroes = self.boromir, self.hobbits
        return [other for other in self.humanoids if not other.IS_ORC and other not in heroes]

    @property
    def rows(self) -> tuple[str, ...]:
        """The grid's symbols, one string for each row."""
        rows = []
        for pieces in self.grid:
            rows.append("".join([piece.appearance if piece else " " for piece in pieces]))
        return tuple(rows)

    @property
    def hit_points(self) -> tuple[int, int]:
        """Boromir's and the hobbits', with 0 for one that is dead or absent."""
        boromir, hobbits = self.boromir, self.hobbits
        return boromir.hit_points if boromir else 0, hobbits.hit_points if hobbits else 0

    def open_keys(self, mover: Humanoid) -> list[int]:
        """The keys that lead to an empty square."""
        return [key for key in sorted(KEYPAD) if self._is_open(mover.position_to_location(key))]

    def adjacent_orcs(self, hero: Humanoid) -> dict[int, Humanoid]:
        """The orcs next to a hero, by the key that points at each."""
        orc_at = {orc.location: orc for orc in self.orcs}
        adjacent = {}
        for key in sorted(KEYPAD):
            square = hero.position_to_location(key)
            if square in orc_at:
                adjacent[key] = orc_at[square]
        return adjacent

    # The six steps, in the order of a turn. A step whose actor is gone does nothing.

    def move_boromir(self, key: int) -> list[Event]:
        """Step where the key points. ImpossibleOrder if that square is not open."""
        self._locate_all()
        boromir = self.boromir
        if boromir is None:
            return []
        square = boromir.position_to_location(key)
        if key != STAY and not self._is_open(square):
            raise ImpossibleOrder(f"{square} is not open", self._refusal(boromir, square))
        for creature in self.humanoids:  # A new turn has begun.
            creature.has_moved = creature is boromir
        return [self._move(boromir, square)]

    def boromir_attacks(self, key: int) -> list[Event]:
        """Strike where the key points, or pass on 5. ImpossibleOrder if no orc is there."""
        self._locate_all()
        boromir = self.boromir
        if boromir is None or key == STAY:
            return []
        orcs = self.adjacent_orcs(boromir)
        if key not in orcs:
            square = boromir.position_to_location(key)
            raise ImpossibleOrder(f"no orc is at {square}", NoOrc(Figure(boromir), square))
        return self._attack_first(boromir, [orcs[key]])

    def move_hobbits(self) -> list[Event]:
        """Go one square along the route if it is open. Reaching the exit wins."""
        self._locate_all()
        hobbits = self.hobbits
        if hobbits is None:
            return []
        square = returned(hobbits.move(), hobbits, "move")
        hobbits.has_moved = True
        if square == (self.MAX, self.MAX):
            return [self._move(hobbits, square), _end_game(Mode.WON)]
        events: list[Event] = []
        if square == hobbits.location or self._is_open(square):
            events.append(self._move(hobbits, square))
        else:
            events.append(self._refusal(hobbits, square))
        for ally in self.allies:
            events += self._wander(ally)
        return events

    def hobbits_attack(self) -> list[Event]:
        """Strike the weakest orc in range, the first in reading order on a tie."""
        self._locate_all()
        events: list[Event] = []
        for attacker in [self.hobbits, *self.allies]:
            if attacker is not None:
                weakest_first = sorted(self.orcs, key=lambda orc: orc.hit_points)
                events += self._attack_first(attacker, weakest_first)
        return events

    def move_orcs(self) -> list[Event]:
        """Scan the grid from the top left. An orc that goes right or down is met again."""
        self._locate_all()
        for orc in self.orcs:
            orc.has_moved = False
        events: list[Event] = []
        for row in range(self.SIZE):
            for column in range(self.SIZE):
                piece = self.grid[row][column]
                if isinstance(piece, Humanoid) and piece.IS_ORC and not piece.has_moved:
                    events += self._wander(piece)
        return events

    def orcs_attack(self) -> list[Event]:
        """Let each orc strike the nearest hero, Boromir on a tie. Without hobbits, all is lost."""
        self._locate_all()
        hobbits = self.hobbits
        if hobbits is None:
            return [_end_game(Mode.LOST)]
        events: list[Event] = []
        heroes = [hero for hero in [self.boromir, hobbits, *self.allies] if hero is not None]
        for orc in self.orcs:
            living = [hero for hero in heroes if hero.is_alive]
            living.sort(key=lambda hero: hero.location.distance_to(orc.location))
            events += self._attack_first(orc, living)
            if not hobbits.is_alive:
                return [*events, _end_game(Mode.LOST)]
        return events

    # What the steps are made of.

    def _starting_rows(self) -> Sequence[str]:
        return self.START

    def _new_piece(self, symbol: str, row: int, column: int) -> MEObject:
        for kind in reversed(self.KINDS):  # So a kind that is added can take over a symbol.
            if symbol == kind.DEFAULT_APPEARANCE:
                return kind(self.random, row, column) if issubclass(kind, Humanoid) else kind()
        raise ValueError(f"no class in {type(self).__name__}.KINDS has the symbol {symbol!r}")

    def _locate_row(self, row: int) -> None:
        """Tell each creature in a row where it stands, and in which world."""
        for column, piece in enumerate(self.grid[row]):
            if isinstance(piece, Humanoid):
                piece.update_location(row, column)
                piece.world = self

    def _locate_all(self) -> None:
        """Each step starts with this, in case a row or the grid was replaced by a plain list."""
        for row in range(self.SIZE):
            self._locate_row(row)

    def _in_bounds(self, square: Coordinate) -> bool:
        return self.MIN <= square.row <= self.MAX and self.MIN <= square.column <= self.MAX

    def _is_open(self, square: Coordinate) -> bool:
        return self._in_bounds(square) and self.grid[square.row][square.column] is None

    def _refusal(self, mover: Humanoid, square: Coordinate) -> Refused:
        obstacle = self.grid[square.row][square.column] if self._in_bounds(square) else None
        return Refused(Figure(mover), square, obstacle)

    def _move(self, mover: Humanoid, square: Coordinate) -> Moved:
        event = Moved(Figure(mover), square)
        self.grid[mover.row][mover.column] = None
        self.grid[square.row][square.column] = mover
        mover.update_location(square.row, square.column)
        return event

    def _wander(self, mover: Humanoid) -> list[Event]:
        """Draw squares until one is open or is the mover's own."""
        events: list[Event] = []
        for _ in range(_MAX_DRAWS):
            square = returned(mover.move(), mover, "move")
            if square == mover.location or self._is_open(square):
                events.append(self._move(mover, square))
                break
            events.append(self._refusal(mover, square))
        else:
            events.append(GaveUp(Figure(mover), _MAX_DRAWS))
        mover.has_moved = True
        return events

    def _attack_first(self, attacker: Humanoid, targets: list[Humanoid]) -> list[Event]:
        """Strike the first of the targets that is in range, if any is."""
        events: list[Event] = []
        chosen = None
        for target in targets:
            distance = attacker.location.distance_to(target.location)
            in_range = distance <= attacker.attack_range
            events.append(RangeChecked(Figure(attacker), Figure(target), distance, in_range))
            if in_range and chosen is None:
                chosen = target
        if chosen is not None:
            events += self._strike(attacker, chosen)
        return events

    def _strike(self, attacker: Humanoid, target: Humanoid) -> list[Event]:
        before = Figure(target)
        damage = returned(attacker.attack(), attacker, "attack")
        outcome = target.deduct_damage(damage)
        lost = before.hit_points - target.hit_points
        if outcome is None:
            outcome = Outcome.HURT if lost > 0 else Outcome.INVULNERABLE
        attack = Attack(Figure(attacker), before, damage, outcome, lost)
        if target.is_alive:
            return [attack]
        self.grid[target.row][target.column] = None
        return [attack, Slain(Figure(target))]


def _hero(
    kind: type[Humanoid], so_far: Humanoid | None, on_grid: list[Humanoid]
) -> Humanoid | None:
    """A hero keeps the role while on the grid. Then it goes to another of the kind, if any."""
    others = [
        creature for creature in on_grid if isinstance(creature, kind) and not creature.IS_ORC
    ]
    if so_far in others:
        return so_far
    with_its_symbol = [other for other in others if other.appearance == kind.DEFAULT_APPEARANCE]
    return (with_its_symbol or others)[0] if others else None


def _end_game(status: int) -> Ended:
    Mode.set_game_status(status)
    return Ended(status)
