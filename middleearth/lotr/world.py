"""The grid, and the six steps of a turn that change it."""

from collections.abc import Sequence

from middleearth.java_random import Random
from middleearth.lotr import _grid
from middleearth.lotr._events import (
    Blow,
    Ended,
    Event,
    Figure,
    GaveUp,
    ImpossibleOrder,
    Moved,
    NoOrc,
    RangeChecked,
    Refused,
    Slain,
)
from middleearth.lotr._grid import EXIT, EXIT_SYMBOL, KEYPAD, STAY
from middleearth.lotr.coordinate import Coordinate
from middleearth.lotr.mode import Mode
from middleearth.lotr.pieces import Goblin, Hobbit, Human, Humanoid, MEObject, UrukHai

_KINDS = {kind.DEFAULT_APPEARANCE: kind for kind in (Human, Hobbit, Goblin, UrukHai)}
_HEADER = "  0 1 2 3 4 5 6 7 8 9"
_RULE = "\n  - - - - - - - - - -\n"
_MOST_DRAWS = 20  # An orc that finds no open square in this many draws stays where it is.


class MEWorld:
    """Middle-earth. Each step changes the grid and returns the events that tell how."""

    SIZE = _grid.SIZE
    MIN = 0
    MAX = SIZE - 1

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)
        self.grid: list[list[MEObject | None]] = [[None] * self.SIZE for _ in range(self.SIZE)]
        self.grid[EXIT.row][EXIT.column] = MEObject(EXIT_SYMBOL)
        self._living: list[Humanoid] = [
            _KINDS[symbol](self.random, row, column)
            for row, symbols in enumerate(self._starting_rows())
            for column, symbol in enumerate(symbols)
            if symbol in _KINDS
        ]
        for humanoid in self._living:
            self.grid[humanoid.row][humanoid.column] = humanoid

    def _starting_rows(self) -> Sequence[str]:
        return (
            "Bh........",
            "..........",
            "...U......",
            "..........",
            "......g...",
            "..........",
            ".g.......g",
            "..........",
            "....U.....",
            ".........X",
        )

    # What is where.

    @property
    def boromir(self) -> Humanoid | None:
        """Boromir, while he is on the grid."""
        return self._find(Human.DEFAULT_APPEARANCE)

    @property
    def hobbits(self) -> Humanoid | None:
        """The hobbits, while they are on the grid."""
        return self._find(Hobbit.DEFAULT_APPEARANCE)

    @property
    def orcs(self) -> list[Humanoid]:
        """The living orcs, in reading order."""
        return sorted((one for one in self._living if one.IS_ORC), key=lambda orc: orc.location)

    @property
    def rows(self) -> tuple[str, ...]:
        """The grid's symbols, one string for each row."""
        return tuple("".join([one.appearance if one else " " for one in row]) for row in self.grid)

    @property
    def hit_points(self) -> tuple[int, int]:
        """Boromir's and the hobbits', with 0 for the slain or absent."""
        boromir, hobbits = self.boromir, self.hobbits
        return boromir.hit_points if boromir else 0, hobbits.hit_points if hobbits else 0

    def open_keys(self, mover: Humanoid) -> list[int]:
        """The keys that lead to an empty square."""
        return [key for key in sorted(KEYPAD) if self._is_open(mover.position_to_location(key))]

    def adjacent_orcs(self, hero: Humanoid) -> dict[int, Humanoid]:
        """The orcs next to a hero, by the key that points at each."""
        orc_at = {orc.location: orc for orc in self.orcs}
        around = {key: hero.position_to_location(key) for key in sorted(KEYPAD)}
        return {key: orc_at[square] for key, square in around.items() if square in orc_at}

    def __str__(self) -> str:
        rows = [f"{number}|{'|'.join(row)}|" for number, row in enumerate(self.rows)]
        boromir, hobbits = self.hit_points
        return _RULE.join([_HEADER, *rows, f"Hit points: Boromir {boromir}, hobbits {hobbits}"])

    # The six steps, in the order of a turn. A step whose actor is gone does nothing.

    def move_boromir(self, key: int) -> list[Event]:
        """Step where the key points. ImpossibleOrder if that square is not open."""
        if not (boromir := self.boromir):
            return []
        square = boromir.position_to_location(key)
        if key != STAY and not self._is_open(square):
            raise ImpossibleOrder(self._refusal(boromir, square))
        return [self._move(boromir, square)]

    def boromir_attacks(self, key: int) -> list[Event]:
        """Strike where the key points, or pass on 5. ImpossibleOrder if no orc is there."""
        if not (boromir := self.boromir) or key == STAY:
            return []
        if not (orc := self.adjacent_orcs(boromir).get(key)):
            raise ImpossibleOrder(NoOrc(_figure(boromir), boromir.position_to_location(key)))
        return [_check_range(boromir, orc), *self._strike(boromir, orc)]

    def move_hobbits(self) -> list[Event]:
        """Go one square along the route if it is open. Reaching the exit wins."""
        if not (hobbits := self.hobbits):
            return []
        square = hobbits.move()
        if square == EXIT:
            return [self._move(hobbits, square), _end_game(Mode.WON)]
        if self._is_open(square):
            return [self._move(hobbits, square)]
        return [self._refusal(hobbits, square)]

    def hobbits_attack(self) -> list[Event]:
        """Strike the weakest adjacent orc, the first in reading order on a tie."""
        if not (hobbits := self.hobbits):
            return []
        return self._attack_first(hobbits, sorted(self.orcs, key=lambda orc: orc.hit_points))

    def move_orcs(self) -> list[Event]:
        """Move each orc once, in reading order."""
        for orc in self.orcs:
            orc.has_moved = False
        events: list[Event] = []
        while waiting := [orc for orc in self.orcs if not orc.has_moved]:
            events += self._wander(waiting[0])
            waiting[0].has_moved = True
        return events

    def orcs_attack(self) -> list[Event]:
        """Let each orc strike the nearest hero, Boromir on a tie. Slaying the hobbits loses."""
        events: list[Event] = []
        for orc in self.orcs:
            heroes = [hero for hero in (self.boromir, self.hobbits) if hero]
            heroes.sort(key=lambda hero: hero.location.distance_to(orc.location))
            events += self._attack_first(orc, heroes)
            if not self.hobbits:
                return [*events, _end_game(Mode.LOST)]
        return events

    # What the steps are made of.

    def _find(self, symbol: str) -> Humanoid | None:
        return next((one for one in self._living if one.appearance == symbol), None)

    def _in_bounds(self, square: Coordinate) -> bool:
        return self.MIN <= square.row <= self.MAX and self.MIN <= square.column <= self.MAX

    def _is_open(self, square: Coordinate) -> bool:
        return self._in_bounds(square) and self.grid[square.row][square.column] is None

    def _refusal(self, mover: Humanoid, square: Coordinate) -> Refused:
        obstacle = self.grid[square.row][square.column] if self._in_bounds(square) else None
        return Refused(_figure(mover), square, obstacle.appearance if obstacle else None)

    def _move(self, mover: Humanoid, square: Coordinate) -> Moved:
        event = Moved(_figure(mover), square)
        self.grid[mover.row][mover.column] = None
        self.grid[square.row][square.column] = mover
        mover.update_location(square.row, square.column)
        return event

    def _wander(self, orc: Humanoid) -> list[Event]:
        """Draw squares until one is open or is the orc's own."""
        refusals: list[Event] = []
        for _ in range(_MOST_DRAWS):
            square = orc.move()
            if square == orc.location or self._is_open(square):
                return [*refusals, self._move(orc, square)]
            refusals.append(self._refusal(orc, square))
        return [*refusals, GaveUp(_figure(orc), _MOST_DRAWS)]

    def _attack_first(self, attacker: Humanoid, targets: list[Humanoid]) -> list[Event]:
        """Strike the first of the targets that is in range, if any is."""
        checks = [_check_range(attacker, target) for target in targets]
        for target, check in zip(targets, checks, strict=True):
            if check.in_range:
                return [*checks, *self._strike(attacker, target)]
        return [*checks]

    def _strike(self, attacker: Humanoid, target: Humanoid) -> list[Event]:
        before = _figure(target)
        damage = attacker.attack()
        outcome = target.deduct_damage(damage)
        blow = Blow(_figure(attacker), before, damage, outcome, target.hit_points)
        if target.is_alive:
            return [blow]
        self.grid[target.row][target.column] = None
        self._living.remove(target)
        return [blow, Slain(_figure(target))]


def _figure(humanoid: Humanoid) -> Figure:
    return Figure(humanoid.appearance, humanoid.location, humanoid.hit_points)


def _check_range(attacker: Humanoid, target: Humanoid) -> RangeChecked:
    distance, reach = attacker.location.distance_to(target.location), attacker.attack_range
    return RangeChecked(_figure(attacker), _figure(target), distance, reach, distance <= reach)


def _end_game(status: int) -> Ended:
    Mode.set_game_status(status)
    return Ended(status)
