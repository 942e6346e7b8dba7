"""How test_lotr.py plays your game: it places pieces, types keys, and looks at the grid."""

import inspect
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar

from coordinate import Coordinate

from ..doubts import ABOUT_LIMITS
from .causes import crash, failure
from .importing import fresh_modules
from .running import Run, what_stopped
from .streams import printed

__unittest = True  # With this, unittest leaves this file out of its tracebacks.

Result = TypeVar("Result")

DAMAGE = {"B": (4, 13), "h": (1, 6), "g": (1, 8), "U": (3, 9)}

_MODULES = ("pieces", "world", "command_processor", "lotr", "file_world")


def your_code() -> SimpleNamespace:
    """Your modules by name, imported anew."""
    modules: list[Any] = fresh_modules()  # With no names, it only drops those of the last game.
    try:
        run = Run(lambda: modules.extend(fresh_modules(*_MODULES)), lambda: None)
    except MemoryError as error:  # Before the game has begun, that is no sign of a runaway.
        cause = crash(error)._replace(doubt=ABOUT_LIMITS)
        raise failure(f"{cause}.", cause) from error
    if found := what_stopped(run):
        raise failure(
            f"Importing your files should only define things, but there is {found}. "
            'Remove it, or put it in a method or under `if __name__ == "__main__":`.',
            run.endless_loop,
        )
    return SimpleNamespace(**dict(zip(_MODULES, modules, strict=True)))


def call(name: str, function: Callable[[], Result]) -> Result:
    """What `function` returns. It uses your method `name`, which must not ask anything."""
    results: list[Result] = []
    run = Run(lambda: results.append(function()), lambda: None)
    if found := what_stopped(run):
        raise failure(f"{name} should return, but there is {found}.", run.endless_loop)
    return results[0]


@contextmanager
def from_other_squares() -> Iterator[None]:
    """For a check that has just passed with the usual starting positions."""
    try:
        yield
    except AssertionError as error:
        advice = (
            "It works from the usual squares. Pieces may start anywhere, so find them on `grid`."
        )
        error.args = (f"{error} {advice}",)
        raise


class Piece:
    """A piece to place. After a game, it also says what became of it."""

    def __init__(self, symbol: str, row: int, column: int, hit_points: int = 100) -> None:
        self.symbol = symbol
        self.start = Coordinate(row, column)
        self.hit_points = hit_points
        self.path = [self.start]  # The squares on which it was seen, in order.
        self.is_on_grid = True
        self.damage = 0

    @property
    def square(self) -> Coordinate:
        return self.path[-1]

    def __str__(self) -> str:
        return f"the {self.symbol} from {self.start}"


class Game:
    """One game, played until it ends or asks for a key after the last one.

    With `one_turn`, it also stops at the first question after the hobbits or an orc have moved.
    Each `number` has other random numbers. What attack() returns is kept within its right range,
    so that a wrong range fails only its own tests: those with that symbol in `rolls_of`.
    """

    def __init__(
        self, keys: str, *pieces: Piece, one_turn: bool = False, number: int = 0, rolls_of: str = ""
    ) -> None:
        placed = [f"{p.symbol} at {p.start} ({p.hit_points} hp)" for p in pieces]
        self._placed = ", ".join(placed)
        self._keys = keys.split()
        self._one_turn = one_turn
        self._rolls_of = rolls_of
        self.typed: list[str] = []
        self._run: Run | None = None

        seed = random.Random(f"{number} {self._placed}").getrandbits(32)
        try:
            run = Run(lambda: self._start(pieces, seed, is_shown=number == 0), self._next_key)
        except (AssertionError, NotImplementedError):
            raise
        except Exception as error:
            raise failure(self._sentence("no error", str(crash(error))), crash(error)) from error
        if loop := run.endless_loop:
            raise failure(self._sentence("a question or the end of the game", str(loop)), loop)
        self._run = run
        self.has_ended = not run.stopped_at
        if self.has_ended:
            self._look()

    def expect(self, is_so: bool, expected: str, found: str, of_keys: bool = False) -> None:
        """With `of_keys`, a failure may be due to an extra question, so it says who took each."""
        if not is_so:
            raise AssertionError(self._sentence(expected, found) + self._questions(of_keys))

    def expect_at(self, piece: Piece, *squares: Coordinate) -> None:
        """On one of these squares."""
        if not (piece.is_on_grid and piece.square in squares):
            found = f"it at {piece.square}" if piece.is_on_grid else "it gone"
            expected = f"{piece} at {' or '.join(map(str, squares))}"
            self.expect(False, expected, found, of_keys=piece.symbol == "B")

    def expect_damage(self, piece: Piece, low: int, high: int, why: str = "") -> None:
        expected = f"{piece} to lose {f'{low} to {high}' if high else 'no'} hit points{why}"
        self.expect(low <= piece.damage <= high, expected, f"that it lost {piece.damage}")

    def expect_hurt(self, piece: Piece) -> None:
        self.expect(piece.damage > 0, f"{piece} to lose hit points", f"that it lost {piece.damage}")

    def expect_attack(self, attacker: Piece, target: Piece) -> None:
        """Any damage must come from attack(), and not from a roll of the world's own."""
        expected = f"the {target.damage} damage to {target} to come from attack() of {attacker}"
        results = self._attacks[attacker.symbol]
        found = f"that it returned {results}" if results else "no call of it"
        # An attack() that is given its target may deal the damage itself, and return None.
        is_from_attack = target.damage in results or None in results
        self.expect(is_from_attack or not target.damage, expected, found)

    def expect_gone_if_dead(self, piece: Piece) -> None:
        left = piece.hit_points - piece.damage
        expected = f"{piece} to be on the grid just while it has more than 0 hit points"
        found = f"it {'there' if piece.is_on_grid else 'gone'} with {left}"
        self.expect(piece.is_on_grid == (left > 0), expected, found)

    def expect_status(self, status: str) -> None:
        """A game that is WON or LOST must have ended, and a NEUTRAL one must ask a question."""
        self.expect(self._status == status, f"the status Mode.{status}", f"Mode.{self._status}")
        self.expect_end(status != "NEUTRAL")

    def expect_end(self, should_end: bool) -> None:
        words = {True: "the end of the game", False: "another question"}
        self.expect(
            self.has_ended == should_end, words[should_end], words[self.has_ended], of_keys=True
        )

    def _sentence(self, expected: str, found: str) -> str:
        typed = " ".join(self.typed) or "nothing"
        return f"With {self._placed}, after typing {typed}, expected {expected}, but found {found}."

    def _questions(self, always: bool) -> str:
        """Which input() took each key. Left out if the game has come back to its first question."""
        if not (run := self._run):
            return ""
        is_as_usual = not run.stopped_at or run.stopped_at in run.answered_at[:1]
        if is_as_usual and not always:
            return ""
        keys_at = defaultdict(list)
        for place, key in zip(run.answered_at, self.typed, strict=True):
            keys_at[place].append(key)
        words = {place: [f"took {' '.join(keys)}"] for place, keys in keys_at.items()}
        if run.stopped_at:
            words.setdefault(run.stopped_at, []).append("was left waiting")
        return "".join(f" The input() at {at} {', and '.join(did)}." for at, did in words.items())

    def _start(self, pieces: tuple[Piece, ...], seed: int, is_shown: bool) -> None:
        rows = [["."] * 10 for _ in range(10)]
        rows[9][9] = "X"
        for piece in pieces:
            rows[piece.start.row][piece.start.column] = piece.symbol

        world, self._commands, mode = fresh_modules("world", "command_processor", "mode")
        self._mode = mode.Mode
        random.seed(seed)

        class PlacedWorld(world.MEWorld):  # type: ignore[name-defined, misc]
            START = tuple("".join(row) for row in rows)

            def display(self, *values: Any, **options: Any) -> None:
                if is_shown:  # Printing is most of a turn's work, and once is enough.
                    super().display(*values, **options)

        self._world = PlacedWorld(seed)
        self._pieces: dict[Piece, Any] = {}  # The object in your grid for each Piece.
        for piece in pieces:
            piece.path = [piece.start]
            self._pieces[piece] = self._world.grid[piece.start.row][piece.start.column]
            self._pieces[piece].hit_points = piece.hit_points
        kinds = {type(real) for piece, real in self._pieces.items() if piece.symbol != "X"}
        self._attacks = {k.DEFAULT_APPEARANCE: _results_of_attack(k, self._rolls_of) for k in kinds}
        self._play()

    def _play(self) -> None:
        self.processor = self._commands.CommandProcessor(self._world)
        self.processor.start()

    def _next_key(self) -> str | None:
        self._look()
        have_moved = any(p.square != p.start for p in self._pieces if p.symbol != "B")
        if len(self.typed) == len(self._keys) or (self._one_turn and have_moved):
            return None
        self.typed.append(self._keys[len(self.typed)])
        return self.typed[-1]

    def _look(self) -> None:
        self.debug, self.cheat = self._mode.debug, self._mode.cheat
        self._status = ("NEUTRAL", "WON", "LOST")[self._mode.check_game_status()]
        found = [
            (real, Coordinate(row, column))
            for row, squares in enumerate(self._world.grid)
            for column, real in enumerate(squares)
            if real is not None
        ]
        placed = set(map(id, self._pieces.values()))  # A class may have an __eq__ of its own.
        for real, square in found:
            if real.appearance != "X" and id(real) not in placed:
                expected = "each piece to stay the same object, and so keep its hit points"
                self.expect(False, expected, f"a new {real.appearance} at {square}")
        for piece, real in self._pieces.items():
            squares = [square for other, square in found if other is real]
            if len(squares) > 1:
                advice = "A move must empty the old square, and call the piece's update_location()"
                found_twice = f"it at {squares[0]} and {squares[1]}. {advice}"
                self.expect(False, f"{piece} on one square", found_twice)
            piece.is_on_grid = bool(squares)
            piece.path += [square for square in squares if square != piece.square]
            piece.damage = piece.hit_points - real.hit_points


class Display(Game):
    """Just one call of display(), with these pieces."""

    def __init__(self, *pieces: Piece) -> None:
        super().__init__("", *pieces)
        self.printed = printed()

    def lines_unlike(self, other: "Display") -> int:
        pairs = zip(self.printed.splitlines(), other.printed.splitlines(), strict=False)
        return sum(line != other_line for line, other_line in pairs)

    def _play(self) -> None:
        self._world.display()

    def _sentence(self, expected: str, found: str) -> str:
        return f"With {self._placed}, after display(), expected {expected}, but found {found}."


def _results_of_attack(kind: Any, rolls_of: str) -> list[object]:
    """A list that gets what each later call of the class's attack() returns."""
    results: list[object] = []
    real, symbol = kind.attack, kind.DEFAULT_APPEARANCE
    low, high = DAMAGE[symbol]

    def attack(*values: object, **options: object) -> object:
        result = real(*values, **options)
        if isinstance(result, int) and symbol not in rolls_of:
            result = min(max(result, low), high)
        results.append(result)
        return result

    takes_self = inspect.isfunction(inspect.getattr_static(kind, "attack"))
    kind.attack = attack if takes_self else staticmethod(attack)
    return results


def turns(keys: str, *pieces: Piece, count: int = 100, rolls_of: str = "") -> Iterator[Game]:
    """The same turn many times, with other random numbers each time."""
    for number in range(count):
        yield Game(keys, *pieces, one_turn=True, number=number, rolls_of=rolls_of)


def deaths(victim: Piece, keys: str, *others: Piece, count: int = 50) -> Iterator[Game]:
    """Like turns(), but the victim must lose all its hit points in at least one of them."""
    has_died = False
    for hit_points in (victim.hit_points, 1):  # The second is for attacks that are too weak.
        victim.hit_points = hit_points
        for game in turns(keys, victim, *others, count=count):
            has_died |= victim.damage >= hit_points
            yield game
        if has_died:
            return
    game.expect(False, f"{victim} to lose all its hit points in some games like this", "none")
