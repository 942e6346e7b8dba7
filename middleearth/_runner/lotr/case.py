"""What the tests in test_lotr.py share. Most of it keeps one mistake from failing several rules."""

import sys
import unittest
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, ClassVar

from ..given import changed_files
from . import FOLDER
from .calling import your_code
from .causes import Cause, explain, failure
from .importing import your_folder
from .placing import EXIT, STEPS, Piece, around, step
from .playing import Game
from .progress import Step

__unittest = True  # With this, unittest leaves this file out of its tracebacks.

_CHANGED = (
    "You have changed {}. The grader uses the original of each given file, so your game may fail "
    "there. Put the original back, and keep your own code in your own files."
)
_SPARE_GAMES = 30  # For when an orc has walked over a piece in every game so far.


class GameCase(unittest.TestCase):
    longMessage = False  # A failure shows only the sentence that is given here.

    # Of each check that others depend on. An exception would keep its game in memory.
    _errors: ClassVar[dict[str, tuple[str, Cause | None] | None]]
    _orcs_trample: ClassVar[bool | None]

    @classmethod
    def setUpClass(cls) -> None:
        if changed := ", ".join(changed_files(FOLDER)):
            sentence = _CHANGED.format(changed)
            print(sentence, file=sys.stderr)
            cls.addClassCleanup(cls().fail, sentence)  # The tests still run, but cannot end in OK.
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        stack.enter_context(your_folder())
        cls._errors, cls._orcs_trample = {}, None
        your_code()  # If that fails, no test runs, and the cause is told once.

    def setUp(self) -> None:
        self.code = your_code()

    def error_of(self, check: Callable[..., object], *values: object) -> Exception | None:
        """Why a check fails, if it does. It is run just once."""
        name = f"{check.__name__}{values}"
        if name not in self._errors:
            try:
                check(*values)
                self._errors[name] = None
            except Exception as error:
                self._errors[name] = explain(error)
        known = self._errors[name]
        return failure(*known) if known else None

    def passes(self, number: int) -> bool:
        [name] = [name for name in dir(self) if name.startswith(f"test_{number:02}_")]
        return not self.error_of(getattr(self, name))

    @contextmanager
    def unless_broken(self, *numbers: int) -> Iterator[None]:
        """For a check that needs what those tests are about. It counts only if they pass.

        None of those may depend on the test that has this check.
        """
        try:
            yield
        except Exception as error:
            is_out_of_memory = isinstance(error.__cause__, MemoryError)  # Then they would fail too.
            if is_out_of_memory or all(map(self.passes, numbers)):
                raise

    def turns(self, attack: str, *pieces: Piece, count: int, **options: Any) -> Iterator[Game]:
        """The same turn many times. Boromir stays at his start, and then these keys are typed.

        `first` has keys to type before his move. The other options are those of Game.
        """
        move, first = "5", options.pop("first", "")
        boromir = [piece for piece in pieces if piece.symbol == "B"]
        if boromir and self.error_of_staying():  # Then he can still step onto that square.
            free = around(boromir[0].start, 1, *(piece.start for piece in pieces))
            [move] = [key for key in STEPS if step(free[0], key) == boromir[0].start]
            options["boromir_from"] = free[0]
        # An orc that walks over a piece has failed test 30. After that, nothing else can be told.
        may_trample = not options.get("of") and self.orcs_trample()
        if may_trample:
            until = options.get("until") or bool
            options["until"] = lambda: _is_one_gone_alive(pieces) or until()
        keys = f"{first} {move} {attack}" if boromir else ""
        has_yielded = False
        for number in range(count + _SPARE_GAMES):
            game = Game(keys, *pieces, one_turn=True, number=number, **options)
            if not (may_trample and _is_one_gone_alive(pieces)):
                has_yielded = True
                yield game
            if has_yielded and number + 1 >= count:
                return
        expected = "a game like this in which no orc walks over another piece"
        game.expect(False, expected, f"that an orc did so in each of {number + 1}")

    def turn(self, attack: str, *pieces: Piece, of: Step, **options: Any) -> Game:
        return next(self.turns(attack, *pieces, count=1, of=of, **options))

    def deaths(self, victim: Piece, attack: str, *others: Piece, **options: Any) -> Iterator[Game]:
        """Like turns(), until the victim has lived, has died, and has died with just 0 left."""
        for hit_points in (victim.hit_points, 1):  # The second is for attacks that are too weak.
            victim.hit_points, left = hit_points, []
            for game in self.turns(attack, victim, *others, count=120, **options):
                left.append(hit_points - victim.damage)
                yield game
                if len(left) >= 10 and min(left) < 0 < max(left) and 0 in left:
                    return
            if min(left) <= 0:
                return
        game.expect(False, f"{victim} to lose all its hit points in some games like this", "none")

    def expect_in_some(
        self, games: Iterable[Game], expected: str, is_so: Callable[[Game], object]
    ) -> None:
        for game in games:
            if is_so(game):
                return
        game.expect(False, f"{expected} in some games like this", "none")

    def expect_again(
        self, keys: str, targets: list[Piece], *others: Piece, of: Step | None, expected: str
    ) -> None:
        """With these keys for a turn typed twice, the targets are hurt in both turns, at times."""
        games = (Game(f"{keys} {keys}", *others, *targets, of=of, number=n) for n in range(50))
        with self.unless_broken(9):
            self.expect_in_some(
                games,
                f"{expected} in two turns",
                lambda game: game.is_cut_short or sum(piece.hits for piece in targets) > 1,
            )

    def error_of_staying(self) -> Exception | None:
        """Why 5 does not do as a move, if another key does."""
        error = self.error_of(_check_move, "5")
        return error if error and not self.error_of(_check_move, "6") else None

    def attackers(self) -> str:
        """The symbols of the orcs that can hurt a hero next to them. With none, the test fails."""
        errors = {symbol: self.error_of(self._check_attack, symbol) for symbol in "Ug"}
        if errors["U"] and errors["g"]:
            raise errors["g"]
        return "".join(symbol for symbol, error in errors.items() if not error)

    def orcs_trample(self) -> bool:
        """Whether they walk over other pieces. That is tried just once."""
        if self._orcs_trample is None:
            type(self)._orcs_trample = self._try_trampling()
        return bool(self._orcs_trample)

    def _try_trampling(self) -> bool:
        orcs = [Piece("g", 4, 3), Piece("U", 4, 4), Piece("g", 4, 5), Piece("U", 5, 5)]
        pieces = Piece("B", 5, 4), Piece("h", 0, 1), *orcs
        until = partial(_is_one_gone_alive, pieces)
        with suppress(Exception):  # A crash is no sign of that.
            for _ in self.turns("5", *pieces, count=10, of=Step.ORCS_MOVE, until=until):
                gone = [piece.square for piece in pieces if not piece.is_on_grid]
                if any(orc.is_on_grid and orc.square in gone for orc in orcs):
                    return True
        return False

    def _check_attack(self, symbol: str) -> None:
        heroes = Piece("B", 1, 5), Piece("h", 0, 3)
        games = self.turns("5", *heroes, Piece(symbol, 1, 4), count=30)
        self.expect_in_some(games, "a hero hurt", lambda _: any(hero.damage for hero in heroes))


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


def _check_move(key: str) -> None:
    """After this move and no attack, the hobbits have their turn."""
    boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
    game = Game(f"{key} 5", boromir, hobbits, of=Step.HOBBITS_MOVE, one_turn=True)
    game.expect_at(boromir, step(boromir.start, key))
    expected = "5 to keep Boromir where he is, and the turn to go on"
    game.expect(hobbits.has_moved, expected, "the hobbits still at their start", of_keys=True)


def _is_one_gone_alive(pieces: tuple[Piece, ...]) -> bool:
    """From beside the exit, the hobbits may just have left by it."""
    gone = [piece for piece in pieces if not piece.is_on_grid and not piece.is_dead]
    return any(piece.symbol != "h" or piece.square.distance_to(EXIT) > 1 for piece in gone)
