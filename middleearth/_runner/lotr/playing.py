"""How test_lotr.py plays one game of yours, and words what it finds."""

import random
from collections.abc import Callable
from typing import Any

from coordinate import Coordinate

from .causes import Cause, cause_of, failure
from .importing import fresh_modules
from .placing import Piece, PlacedWorld
from .progress import Progress, Step
from .questions import Question, about_questions
from .running import Run
from .streams import printed

__unittest = True  # With this, unittest leaves this file out of its tracebacks.


class Game:
    """One game, played until it ends or asks for a key after the last one.

    `keys` has a word for each typed line. "Enter" stands for an empty one.
    `of` is the step under test. Once that is done, a crash or an end only cuts the game short,
        since another test is there for it; and no later damage of that turn is counted.
    `excused` is a crash that was seen after that step in a game like this.
    `until` stops the game as soon as it is true, before whatever may go wrong next.
    `one_turn` stops it at the first question after the hobbits or an orc have moved.
    `number` gives other random numbers.
    `rolls_of` has the symbols whose attack() is taken as it is. Any other is kept within its
        right range, so that a wrong range fails only its own tests.
    `mode` is "debug" or "cheat", to turn that on without the cheat menu.
    `boromir_from` is a square to place him on, if his first key is to bring him to his start.
    """

    def __init__(
        self,
        keys: str,
        *pieces: Piece,
        of: Step | None = None,
        excused: Cause | None = None,
        until: Callable[[], bool] | None = None,
        one_turn: bool = False,
        number: int = 0,
        rolls_of: str = "",
        mode: str = "",
        boromir_from: Coordinate | None = None,
    ) -> None:
        for piece in pieces:
            piece.put_at(boromir_from if boromir_from and piece.symbol == "B" else piece.start)
        self.typed: list[str] = []
        self.crash: Cause | None = None  # One that has only cut the game short.
        self.is_cut_short = False
        self.processor: Any = None
        self._pieces, self._keys, self._mode_to_set = pieces, keys.split(), mode
        self._step, self._until, self._one_turn = of, until, one_turn
        self._setting = ", ".join(f"{p.symbol} at {p.square} ({p.hit_points} hp)" for p in pieces)
        self._progress = Progress(self._on_begin)
        self._moments: list[tuple[bool, bool]] = []  # For each Question, its last two fields.
        self._is_damage_settled = False
        self._placed: PlacedWorld | None = None
        self._run = Run(self._next_key)

        seed = random.Random(f"{number} {keys} {self._setting}").getrandbits(32)
        try:
            self._run.call(lambda: self._start(seed, rolls_of))
        except Exception as error:
            self._forgive_or_raise(error, excused)
        if loop := self._run.endless_loop:
            raise failure(self._sentence("a question or the end of the game", str(loop)), loop)
        if not self._run.stopped_at:
            self._look()
            self.is_cut_short |= self._is_step_done()
        self.has_ended = not (self._run.stopped_at or self.is_cut_short)

    def expect(
        self, is_so: bool, expected: str, found: str, of_keys: bool = False, no_menu: bool = False
    ) -> None:
        """With `of_keys`, it says who took each key. With `no_menu`, no question was expected."""
        if is_so:
            return
        first, later = about_questions(self._questions(), no_menu, of_keys)
        sentences = [first, self._sentence(expected, found), later]
        bad_moves = {piece.bad_move: piece for piece in self._pieces if piece.bad_move}
        if bad_moves and found not in bad_moves:
            words, piece = next(iter(bad_moves.items()))
            sentences.append(f"For {piece}, the test also found {words}.")
        if self.crash:
            sentences.append(f"Later in that turn, the game crashed with {self.crash}.")
        raise AssertionError(" ".join(filter(None, sentences)))

    def expect_at(self, piece: Piece, *squares: Coordinate) -> None:
        """On one of these squares."""
        if not (piece.is_on_grid and piece.square in squares):
            found = f"it at {piece.square}" if piece.is_on_grid else "it gone"
            expected = f"{piece} at {' or '.join(map(str, squares))}"
            self.expect(False, expected, found, of_keys=piece.symbol == "B")

    def expect_whole(self, piece: Piece) -> None:
        self.expect(not piece.bad_move, f"{piece} to stay one piece on one square", piece.bad_move)

    def expect_damage(self, piece: Piece, low: int, high: int, why: str = "") -> None:
        expected = f"{piece} to lose {f'{low} to {high}' if high else 'no'} hit points{why}"
        self.expect(low <= piece.damage <= high, expected, f"that it lost {piece.damage}")

    def expect_hurt(self, piece: Piece) -> None:
        self.expect(piece.damage > 0, f"{piece} to lose hit points", f"that it lost {piece.damage}")

    def expect_attack(self, attacker: Piece, target: Piece) -> None:
        """Any damage must come from attack(), and not from a roll of the world's own."""
        expected = f"the {target.damage} damage to {target} to come from attack() of {attacker}"
        results = self.attacks_by(attacker.symbol)
        found = f"that it returned {results}" if results else "no call of it"
        # An attack() that is given its target may deal the damage itself, and return None.
        is_from_attack = target.damage in results or None in results
        self.expect(is_from_attack or not target.damage, expected, found)

    def expect_gone_if_dead(self, piece: Piece) -> None:
        expected = f"{piece} to be on the grid just while it has more than 0 hit points"
        left = piece.hit_points - piece.damages[-1]
        found = f"it {'there' if piece.is_on_grid else 'gone'} with {left}"
        self.expect(piece.is_on_grid == (left > 0), expected, found)

    def expect_status(self, status: str, why: str = "") -> None:
        """A game that is WON or LOST must have ended, and a NEUTRAL one must not."""
        is_over = status != "NEUTRAL"
        expected = f"the status Mode.{status}{why}"
        self.expect(self.status == status, expected, f"Mode.{self.status}", no_menu=is_over)
        self.expect_end(is_over)

    def expect_end(self, should_end: bool) -> None:
        expected = "the end of the game" if should_end else "the game to go on"
        found = "its end" if self.has_ended else "another question"
        self.expect(self.has_ended == should_end, expected, found, True, no_menu=should_end)

    def expect_no_menu(self, why: str) -> None:
        self.expect(not self._run.stopped_at, f"no menu {why}", "a question", no_menu=True)

    def attacks_by(self, symbols: str) -> list[object]:
        """What attack() has returned for those kinds of creature."""
        return [result for symbol in symbols for result in self._progress.attacks.get(symbol, [])]

    def _sentence(self, expected: str, found: str) -> str:
        typed = " ".join(self.typed) or "nothing"
        setting = self._setting + (f", and {self._mode_to_set} mode on" * bool(self._mode_to_set))
        return f"With {setting}, after typing {typed}, expected {expected}, but found {found}."

    def _questions(self) -> list[Question]:
        places = [*self._run.answered_at, *filter(None, [self._run.stopped_at])]
        asked = zip(places, [*self.typed, None], self._moments, strict=False)
        return [Question(place, key, *moment) for place, key, moment in asked]

    def _forgive_or_raise(self, error: Exception, excused: Cause | None) -> None:
        cause = cause_of(error)
        if cause and self._placed and not cause.doubt and not isinstance(error, MemoryError):
            is_excused = excused and (cause.place or cause.what) == (excused.place or excused.what)
            if is_excused or self._is_step_done() or self._has_seen_enough():
                self.crash, self.is_cut_short = cause, True
                return
        if isinstance(error, AssertionError | NotImplementedError):
            raise error
        raise failure(self._sentence("no error", str(cause)), cause) from error

    def _start(self, seed: int, rolls_of: str) -> None:
        random.seed(seed)
        world, self._commands, mode = fresh_modules("world", "command_processor", "mode")
        self._mode = mode.Mode
        self._placed = PlacedWorld(world.MEWorld, self._pieces, seed)
        self._progress.watch_world(world.MEWorld, self._on_display)
        kinds = {
            p.symbol: type(real) for p, real in self._placed.objects.items() if p.symbol != "X"
        }
        for symbol, kind in kinds.items():
            self._progress.watch_creature(kind, symbol, is_clamped=symbol not in rolls_of)
        self._play(self._placed.world)

    def _play(self, world: Any) -> None:
        self.processor = self._commands.CommandProcessor(world)
        self.processor.start()

    def _next_key(self) -> str | None:
        if self._mode_to_set and not self.typed:
            setattr(self._mode, self._mode_to_set, True)
        self._look()
        is_over = self.status != "NEUTRAL" or getattr(self.processor, "done", False)
        is_after_turn = bool(is_over) or self._progress.doing > Step.BOROMIRS_ATTACK
        self._moments.append((not self._progress.has_displayed, is_after_turn))
        have_moved = any(piece.has_moved for piece in self._pieces if piece.symbol != "B")
        if len(self.typed) == len(self._keys) or (self._one_turn and have_moved):
            return None
        self.typed.append(self._keys[len(self.typed)])
        is_last = len(self.typed) == len(self._keys)  # A test of an attack types that key last.
        self._progress.take_key(Step.BOROMIRS_ATTACK if is_last else Step.BOROMIRS_MOVE)
        self._is_damage_settled = False
        return "" if self.typed[-1] == "Enter" else self.typed[-1]

    def _on_begin(self, step: Step) -> None:
        if self._placed and self._step and step > self._step and not self._is_damage_settled:
            self._placed.measure_damage()
            self._is_damage_settled = True

    def _on_display(self) -> None:
        if self._has_seen_enough():
            self.is_cut_short = True
            self._run.stop()

    def _has_seen_enough(self) -> bool:
        if self._until:
            self._look()
        return bool(self._until and self._until())

    def _is_step_done(self) -> bool:
        return self._step is not None and self._progress.done >= self._step

    def _look(self) -> None:
        if not self._placed:
            raise AssertionError(self._sentence("a world", "that the game stops while it is made"))
        self.debug, self.cheat = self._mode.debug, self._mode.cheat
        self.status = ("NEUTRAL", "WON", "LOST")[self._mode.check_game_status()]
        self._placed.find_pieces()
        if not self._is_damage_settled:
            self._placed.measure_damage()


class Display(Game):
    """Just one call of display(), with these pieces."""

    def __init__(self, *pieces: Piece) -> None:
        super().__init__("", *pieces)
        self.printed = printed()

    def lines_unlike(self, other: "Display") -> int:
        pairs = zip(self.printed.splitlines(), other.printed.splitlines(), strict=False)
        return sum(line != other_line for line, other_line in pairs)

    def _play(self, world: Any) -> None:
        world.display()

    def _sentence(self, expected: str, found: str) -> str:
        return f"With {self._setting}, after display(), expected {expected}, but found {found}."
