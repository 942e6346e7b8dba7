"""Tests of the rules, in the order of the work. Run them with: python test_lotr.py

They stop at the first failure, and they read no words that your game prints. Most place a few
pieces, type some keys, and look at the grid. A piece has 100 hit points unless the test says less.
"""

from _runner.lotr.importing import your_folder

# isort: split
import unittest
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from _runner.lotr.playing import (
    DAMAGE,
    Display,
    Game,
    Piece,
    call,
    deaths,
    from_other_squares,
    turns,
    your_code,
)
from _runner.lotr.running import Run, what_stopped
from coordinate import Coordinate
from java_random import Random

DATA = Path(__file__).parent / "data"
STEPS = {key: (index // 3 - 1, index % 3 - 1) for index, key in enumerate("789456123")}
CHEAT = "0 2 3"


def step(square: Coordinate, key: str) -> Coordinate:
    return Coordinate(square.row + STEPS[key][0], square.column + STEPS[key][1])


def around(square: Coordinate, distance: int, *taken: Piece) -> list[Coordinate]:
    """The squares of the grid that are that near, but for the exit and those that are taken."""
    rows = range(max(square.row - distance, 0), min(square.row + distance, 9) + 1)
    columns = range(max(square.column - distance, 0), min(square.column + distance, 9) + 1)
    closed = [(9, 9), *(piece.start for piece in taken)]
    return [Coordinate(r, c) for r in rows for c in columns if (r, c) not in closed]


def usual_pieces(boromir: int = 100, hobbits: int = 100) -> list[Piece]:
    """As in data/input.txt, with these hit points for the heroes."""
    orcs = [
        Piece("U", 2, 3),
        Piece("g", 4, 6),
        Piece("g", 6, 1),
        Piece("g", 6, 9),
        Piece("U", 8, 4),
    ]
    return [Piece("B", 0, 0, boromir), Piece("h", 0, 1, hobbits), *orcs]


class FellowshipTest(unittest.TestCase):
    longMessage = False  # A failure shows only the sentence that is given here.

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        stack.enter_context(your_folder())
        your_code()  # If that fails, no test runs, and the cause is told once.

    def setUp(self) -> None:
        self.code = your_code()

    def check_constants(self, kind: str, **constants: int) -> None:
        for name, value in constants.items():
            found = getattr(getattr(self.code.pieces, kind), name, None)
            self.assertEqual(found, value, f"Part 1: {kind}.{name} should be {value}, not {found}.")

    def check_damage(self, kind: str, low: int, high: int) -> None:
        creature = call(f"{kind}()", lambda: getattr(self.code.pieces, kind)(Random(1)))
        damages = call(f"{kind}.attack()", lambda: {creature.attack() for _ in range(500)})
        advice = f"Part 1: {kind}.attack() should return {low} to {high}."
        self.assertTrue(damages == set(range(low, high + 1)), f"{advice} It returned {damages}.")

    def check_variety(self, game: Game, damages: set[int], symbol: str) -> None:
        low, high = DAMAGE[symbol]
        expected = f"damage from {low} to {high} in this game and the others like it"
        game.expect(len(damages - {0}) > 3, expected, f"only {sorted(damages)}")

    # Parts 1 to 4: the classes.

    def test_01_the_hobbits(self) -> None:
        self.check_constants("Hobbit", MAX_HIT_POINTS=10, HIDE_TERRAIN=50, EAST=6, SOUTH=2)
        self.check_damage("Hobbit", 1, 6)

    def test_02_the_hobbits_hide(self) -> None:
        hobbits = call("Hobbit()", lambda: self.code.pieces.Hobbit(Random(1)))
        hobbits.hit_points = 20_000
        call("Hobbit.deduct_damage()", lambda: [hobbits.deduct_damage(2) for _ in range(10_000)])
        advice = "Part 1: Hobbit.deduct_damage() should ignore about half of all attacks."
        self.assertTrue(9_400 < hobbits.hit_points < 10_600, advice)

    def test_03_boromir(self) -> None:
        self.check_constants("Human", MAX_HIT_POINTS=20, DEFAULT_RANGE=1)
        self.check_damage("Human", 4, 13)

    def test_04_the_goblin(self) -> None:
        self.check_constants("Goblin", MAX_HIT_POINTS=6, DEFAULT_RANGE=1, IS_ORC=True)
        self.check_damage("Goblin", 1, 8)

    def test_05_the_uruk_hai(self) -> None:
        self.check_constants("UrukHai", MAX_HIT_POINTS=14, DEFAULT_RANGE=2, IS_ORC=True)
        self.check_damage("UrukHai", 3, 9)

    def test_06_the_display(self) -> None:
        usual = Display(*usual_pieces(20, 10))
        for text in ("B", "h", "g", "U", "X", "9", "20", "10"):
            expected = "every piece, the numbers and the hit points"
            usual.expect(text in usual.printed, expected, f"no {text}")
        for hero, left, pieces in (
            ("B", "17", usual_pieces(17, 10)),
            ("h", "7", usual_pieces(20, 7)),
        ):
            hurt = Display(*pieces)
            is_shown = hurt.printed.count(left) > usual.printed.count(left)
            hurt.expect(is_shown, f"the {left} in the `hit_points` of the {hero}", "another number")
        with from_other_squares():
            heroes = Piece("B", 5, 4), Piece("h", 0, 4)
            first, right, below = (
                Display(*heroes, Piece("g", *s)) for s in ((3, 2), (3, 7), (7, 2))
            )
        # In any layout, a move along a row changes fewer lines than a move to another row.
        is_upright = first.lines_unlike(right) <= first.lines_unlike(below)
        first.expect(is_upright, "each row of the grid on a line", "rows and columns swapped")

    def test_07_a_negative_number_quits(self) -> None:
        def check(key: str, boromir: Piece, hobbits: Piece, *orcs: Piece) -> None:
            game = Game(key, boromir, hobbits, *orcs)
            game.expect_end(True)
            game.expect(game.typed == [key], "a question", "none")
            done = getattr(game.processor, "done", None)
            game.expect(bool(done), "quitting to set `done` to True", str(done))
            game.expect_at(hobbits, hobbits.start)

        for key in ("-1", "-7"):
            check(key, *usual_pieces())
        with from_other_squares():
            check("-1", Piece("B", 5, 4), Piece("h", 0, 4))

    def test_08_the_driver(self) -> None:
        def symbols(world: Any) -> list[list[str]]:
            return [[getattr(piece, "appearance", ".") for piece in row] for row in world.grid]

        def check(map_file: str | None, same_as: str) -> None:
            processor = self.code.command_processor.CommandProcessor
            with patch.object(processor, "start", autospec=True) as start:
                run = Run(lambda: self.code.lotr.Lotr.main(map_file, 1), lambda: None)
            cause = f" There is {what_stopped(run)}." if what_stopped(run) else ""
            advice = f"Part 4: Lotr.main() should call start() once, and ask nothing first.{cause}"
            self.assertEqual(start.call_count, 1, advice)
            found = symbols(start.call_args[0][0].world)
            expected = symbols(self.code.file_world.FileMEWorld(DATA / same_as))
            advice = f"Part 4: Lotr.main({map_file!r}, 1) should start as {same_as} shows."
            self.assertTrue(found == expected, advice)

        check(None, "input.txt")
        check(str(DATA / "win.txt"), "win.txt")
        try:
            Run(lambda: self.code.lotr.Lotr.main("no-such-map.txt", 1), lambda: None)
        except (ValueError, NameError) as error:
            self.fail(f"Part 4: for a wrong map, print the message and stop. It raised: {error}")

    # Part 5: Boromir's move, and the cheat menu.

    def test_09_boromir_moves_or_stays(self) -> None:
        self.check_two_turns(*usual_pieces())
        with from_other_squares():
            self.check_two_turns(Piece("B", 5, 4), Piece("h", 0, 4))
        boromir, hobbits = Piece("B", 5, 4, hit_points=7), Piece("h", 0, 1)
        for key in STEPS:
            game = Game(key, boromir, hobbits)
            game.expect_at(boromir, step(boromir.start, key))
            game.expect_damage(boromir, 0, 0)
            game.expect_status("NEUTRAL")
        Game("6 5 2", boromir, hobbits).expect_at(boromir, Coordinate(6, 5))

    def check_two_turns(self, boromir: Piece, *others: Piece) -> None:
        Game("2", boromir, *others).expect_at(boromir, step(boromir.start, "2"))
        game = Game("5 5 2", boromir, *others)
        game.expect_end(False)
        self.check_pass(game, boromir, boromir.start)

    def check_pass(self, game: Game, boromir: Piece, square: Coordinate) -> None:
        """The keys were a move to `square` or a stay there, then 5, and then another move."""
        expected = "5 to pass at the attack menu, and the next question to be Boromir's move"
        game.expect(boromir.square != square, expected, f"him still at {square}", of_keys=True)

    def test_10_boromir_stays_on_the_grid(self) -> None:
        for row, column in ((0, 0), (9, 0), (0, 9), (9, 7), (1, 1), (8, 1), (1, 8)):
            boromir = Piece("B", row, column)
            for key in STEPS:
                square = step(boromir.start, key)
                square = square if square in around(square, 0) else boromir.start
                game = Game(key, boromir, Piece("h", 0, 4))
                game.expect_at(boromir, square)
                game.expect_end(False)

    def test_11_boromir_moves_only_to_an_empty_square(self) -> None:
        boromir = Piece("B", 8, 8)
        others = [Piece("h", 7, 9), Piece("g", 8, 7), Piece("U", 9, 8), Piece("X", 9, 9)]
        Game("8", boromir, *others).expect_at(boromir, Coordinate(7, 8))
        for key in "9423":
            Game(key, boromir, *others).expect_at(boromir, boromir.start)

    def test_12_a_line_that_is_no_choice_is_asked_again(self) -> None:
        boromir = Piece("B", 5, 4)
        for line in ("x", "10"):
            Game(f"{line} 6", boromir, Piece("h", 0, 1)).expect_at(boromir, Coordinate(5, 5))

    def test_13_the_cheat_menu_stays_open_until_3(self) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
        for keys in ("", "1", "1 1", "2", "2 2", "1 2", "4 x 2"):
            game = Game(f"0 {keys} 3", boromir, hobbits)
            has_moved = any(piece.square != piece.start for piece in (boromir, hobbits))
            expected = "the cheat menu to " + ("stay open until 3" if keys else "open at 0")
            found = "it closed early" if keys else "a move"
            game.expect(not has_moved, expected, found, of_keys=True)
            for name, key in (("debug", "1"), ("cheat", "2")):
                is_on, found = keys.count(key) == 1, getattr(game, name)
                game.expect(found == is_on, f"Mode.{name} to be {is_on}", str(found))
            Game(f"0 {keys} 3 6", boromir, hobbits).expect_at(boromir, Coordinate(5, 5))

    # Part 6: Boromir's attack.

    def test_14_the_attack_menu_follows_the_move(self) -> None:
        boromir, hobbits, orc = Piece("B", 5, 4), Piece("h", 0, 1), Piece("g", 5, 6)
        for game in turns("6", boromir, hobbits, orc, count=5):
            game.expect_at(hobbits, hobbits.start)
            game.expect_at(orc, orc.start)
        Game("6 6", boromir, hobbits, orc).expect_hurt(orc)
        self.check_pass(Game("6 5 4", boromir, hobbits, orc), boromir, Coordinate(5, 5))
        for line in ("-1", "x", "10"):  # It may quit or ask again, but it must not crash.
            Game(f"6 {line}", boromir, hobbits, orc).expect_damage(orc, 0, 0)

    def test_15_boromir_attacks_where_the_key_points(self) -> None:
        boromir, damages = Piece("B", 5, 4, hit_points=500), set()
        for symbol in "gU":
            orcs = {key: Piece(symbol, *step(boromir.start, key)) for key in "12346789"}
            for key in STEPS:
                pieces = boromir, Piece("h", 0, 8), *orcs.values()
                for game in turns(f"5 {key}", *pieces, count=3, rolls_of="B"):
                    game.expect_at(boromir, boromir.start)
                    for orc_key, orc in orcs.items():
                        game.expect_damage(orc, *(DAMAGE["B"] if orc_key == key else (0, 0)))
                        game.expect_attack(boromir, orc)
                        damages.add(orc.damage)
        self.check_variety(game, damages, "B")

    def test_16_boromir_hurts_only_an_orc_next_to_him(self) -> None:
        orc = Piece("g", 1, 0)
        Game("5 2", Piece("B", 0, 0), Piece("h", 0, 4), orc, one_turn=True).expect_hurt(orc)
        for boromir, others in (
            (Piece("B", 0, 0), [Piece("h", 0, 1), Piece("g", 9, 0), Piece("U", 0, 9)]),
            (Piece("B", 9, 8), [Piece("h", 0, 1), Piece("g", 9, 6), Piece("X", 9, 9)]),
        ):
            for key in STEPS:
                game = Game(f"5 {key}", boromir, *others, one_turn=True)
                for other in others:
                    game.expect_damage(other, 0, 0)

    def test_17_the_cheat_menu_also_opens_from_the_attack_menu(self) -> None:
        orc = Piece("g", 5, 5)
        game = Game("5 0 1 3 6", Piece("B", 5, 4), Piece("h", 0, 1), orc)
        game.expect(game.debug, "Mode.debug to be True", "False")
        game.expect_hurt(orc)

    def test_18_a_dead_goblin_is_removed(self) -> None:
        self.check_death_by_boromir(Piece("g", 5, 5, hit_points=6))

    def test_19_a_dead_uruk_hai_is_removed(self) -> None:
        self.check_death_by_boromir(Piece("U", 5, 5, hit_points=6))

    def check_death_by_boromir(self, orc: Piece) -> None:
        boromir = Piece("B", 5, 4)
        for game in deaths(orc, "5 6", boromir, Piece("h", 0, 1), count=100):
            game.expect_gone_if_dead(orc)
            game.expect_status("NEUTRAL")
            if not orc.is_on_grid:
                game.expect_damage(boromir, 0, 0, ", since the orc is dead")

    # Part 7: the hobbits.

    def test_20_the_hobbits_go_east_and_then_south(self) -> None:
        route = [Coordinate(0, column) for column in range(1, 10)]
        route += [Coordinate(row, 9) for row in range(1, 9)]
        hobbits = Piece("h", 0, 1)
        game = Game("5 " * 20, Piece("B", 0, 0), hobbits)
        found = " ".join(map(str, hobbits.path))
        game.expect(hobbits.path[:11] == route[:11], "the hobbits to go by (0,9) to (2,9)", found)
        for index, next_square in enumerate(route[1:]):
            hobbits = Piece("h", *route[index], hit_points=7)
            with from_other_squares():
                game = Game("5 5", Piece("B", 9, 0), hobbits, one_turn=True)
                game.expect_at(hobbits, next_square)
            game.expect_damage(hobbits, 0, 0)
            game.expect_status("NEUTRAL")

    def test_21_the_hobbits_move_only_to_an_empty_square(self) -> None:
        for hobbits, square in ((Piece("h", 0, 4), (0, 5)), (Piece("h", 4, 9), (5, 9))):
            game = Game("5 5", Piece("B", 9, 0), hobbits, one_turn=True)
            game.expect_at(hobbits, Coordinate(*square))
            Game("5 5", Piece("B", *square), hobbits).expect_at(hobbits, hobbits.start)
            for symbol in "gU":
                for game in turns(
                    "5 5", Piece("B", 9, 0), hobbits, Piece(symbol, *square), count=5
                ):
                    game.expect_at(hobbits, hobbits.start)

    def test_22_the_hobbits_move_after_boromirs_attack(self) -> None:
        hobbits = Piece("h", 0, 4)
        game = Game("5 8", Piece("B", 1, 5), hobbits, Piece("g", 0, 5, hit_points=1))
        game.expect_at(hobbits, Coordinate(0, 5))

    def test_23_at_the_exit_the_game_is_won_at_once(self) -> None:
        boromir, hobbits, orc = Piece("B", 7, 8), Piece("h", 8, 9), Piece("U", 8, 8)
        for game in turns("5 5", boromir, hobbits, orc, count=10):
            game.expect_status("WON")
            if hobbits.is_on_grid:
                game.expect_at(hobbits, Coordinate(9, 9))
            game.expect_at(orc, orc.start)
            for piece in (boromir, hobbits, orc):
                game.expect_damage(piece, 0, 0, ", since the game is over")

    def test_24_the_hobbits_attack_an_orc_next_to_their_new_square(self) -> None:
        damages = set()
        for hobbits, key, far in ((Piece("h", 0, 3), "6", (9, 4)), (Piece("h", 4, 9), "2", (5, 0))):
            new = step(hobbits.start, key)
            for square in [*around(new, 2, hobbits, Piece("h", *new)), Coordinate(*far)]:
                for orc in (Piece("g", *square), Piece("U", *square)):
                    distance = square.distance_to(new)
                    low, high = DAMAGE["h"] if distance == 1 else (0, 0)
                    for game in turns("5 5", Piece("B", 9, 0), hobbits, orc, count=2, rolls_of="h"):
                        game.expect_damage(orc, low, high, f", at {distance} from {new}")
                        game.expect_attack(hobbits, orc)
                        damages.add(orc.damage)
        self.check_variety(game, damages, "h")

    def test_25_the_hobbits_attack_just_one_orc(self) -> None:
        boromir, orcs = Piece("B", 0, 5), [Piece("g", 1, 3), Piece("U", 1, 4), Piece("g", 1, 5)]
        for game in turns("5 5", boromir, Piece("h", 0, 3), *orcs, count=30):
            hurt = [orc for orc in orcs if orc.damage]
            game.expect(len(hurt) == 1, "the hobbits to hurt one orc", f"{len(hurt)} hurt")
        Game("5 5", boromir, Piece("h", 0, 3), one_turn=True).expect_damage(boromir, 0, 0)

    def test_26_an_orc_that_the_hobbits_kill_is_removed(self) -> None:
        hobbits = Piece("h", 0, 3)
        for orc in (Piece("g", 1, 4, hit_points=3), Piece("U", 1, 4, hit_points=3)):
            for game in deaths(orc, "5 5", Piece("B", 9, 0), hobbits):
                game.expect_gone_if_dead(orc)
                if not orc.is_on_grid:
                    game.expect_damage(hobbits, 0, 0, ", since the orc is dead")

    # Part 8: the orcs' moves.

    def test_27_an_orc_moves_once_and_all_nine_squares_are_as_likely(self) -> None:
        orcs = [Piece("g", 3, 2, 5), Piece("U", 3, 6, 5), Piece("U", 7, 2, 5), Piece("g", 7, 6, 5)]
        ends: Counter[tuple[str, str]] = Counter()
        for game in turns("5 5", Piece("B", 9, 0), Piece("h", 0, 8), *orcs, count=270):
            for orc in orcs:
                game.expect_at(orc, *around(orc.start, 1))
                game.expect_damage(orc, 0, 0)
                ends.update((orc.symbol, k) for k in STEPS if step(orc.start, k) == orc.square)
        for symbol in "gU":
            for key in STEPS:
                verb = "stay" if key == "5" else f"go where the key {key} points"
                expected = f"a {symbol} to {verb} in about 60 of its 540 turns"
                game.expect(25 <= ends[symbol, key] <= 100, expected, str(ends[symbol, key]))

    def test_28_the_orcs_move_in_every_turn(self) -> None:
        orcs = [Piece("g", 5, 2), Piece("U", 5, 6)]
        game = Game("5 " * 30, Piece("B", 9, 0, 500), Piece("h", 0, 0, 500), *orcs)
        for orc in orcs:
            moves = len(orc.path) - 1
            game.expect(moves > 4, f"{orc} to move in most turns", f"that it moved in {moves}")
            for index, new in enumerate(orc.path[1:]):
                old = orc.path[index]
                game.expect(old.distance_to(new) == 1, "steps of one square", f"{old} to {new}")

    def test_29_the_orcs_stay_on_the_grid(self) -> None:
        orcs = [Piece("g", 0, 0), Piece("U", 0, 9), Piece("U", 9, 0), Piece("g", 9, 8)]
        orcs += [Piece("g", 4, 1), Piece("U", 4, 8), Piece("g", 8, 4)]
        ends = set()
        for game in turns("5 5", Piece("B", 4, 4), Piece("h", 0, 4), *orcs, count=130):
            for orc in orcs:
                game.expect_at(orc, *around(orc.start, 1))
                ends.add(orc.square)
        for orc in orcs:
            for square in around(orc.start, 1):
                game.expect(square in ends, f"{orc} at {square} in some of 130 games", "none")

    def test_30_the_orcs_move_only_to_empty_squares(self) -> None:
        others = [Piece("B", 8, 9), Piece("h", 7, 9), Piece("X", 9, 9)]
        orcs = [Piece("g", 7, 8), Piece("U", 8, 7), Piece("g", 8, 8), Piece("U", 9, 8)]
        has_moved = False
        for game in turns("5 5", *others, *orcs):
            for piece in others:
                game.expect_at(piece, piece.start)
            for orc in orcs:
                game.expect_at(orc, *around(orc.start, 1))
                has_moved |= orc.square != orc.start
        game.expect(has_moved, "an orc to move in some games like this", "none")
        boxed_in = [Piece("h", 0, 8), Piece("g", 0, 9), Piece("B", 1, 8), Piece("U", 1, 9)]
        for game in turns("5 5", *boxed_in, count=5):
            game.expect_end(False)

    def test_31_the_orcs_move_in_reading_order(self) -> None:
        pairs = [(Piece("U", 3, 2), Piece("g", 3, 3)), (Piece("g", 7, 6), Piece("U", 8, 5))]
        has_followed = False
        for game in turns("5 5", Piece("B", 9, 0), Piece("h", 0, 8), *pairs[0], *pairs[1]):
            for first, second in pairs:
                expected = f"{first} to move before {second} has left"
                game.expect(first.square != second.start, expected, "it on that orc's square")
                has_followed |= second.square == first.start
        game.expect(has_followed, "an orc on a square that another has left", "none in 100 games")

    def test_32_an_orc_tries_again_if_a_square_is_taken(self) -> None:
        orc = Piece("g", 4, 8)
        others = [Piece("B", 3, 7), Piece("h", 2, 9), Piece("g", 4, 9)]
        others += [Piece("g", 5, column) for column in (7, 8, 9)]
        moves = 0
        for game in turns("5 5", orc, *others, count=600):
            game.expect_at(orc, *around(orc.start, 1))
            moves += orc.square != orc.start
            if moves > 176:  # With one try it would move in about 133 games, and with two in 222.
                return
        game.expect(False, f"{orc} to move in a third of 600 games or more", f"{moves} moves")

    # Part 9: the orcs' attacks, and what follows from them.

    def test_33_a_goblin_attacks_from_one_square_away(self) -> None:
        self.check_range("g", 1)

    def test_34_an_uruk_hai_attacks_from_up_to_two_squares_away(self) -> None:
        self.check_range("U", 2)

    def check_range(self, symbol: str, reach: int) -> None:
        """Place the orc all around each hero, and where an index of -1 would find it."""
        boromir, hobbits, damages = Piece("B", 5, 4), Piece("h", 0, 8), set()
        for square in around(boromir.start, reach + 1, boromir):
            orc = Piece(symbol, *square)
            for game in turns("5 5", boromir, hobbits, orc, count=4, rolls_of=symbol):
                distance = orc.square.distance_to(boromir.square)
                low, high = DAMAGE[symbol] if distance <= reach else (0, 0)
                game.expect_damage(boromir, low, high, f" to the {symbol}, now at {orc.square}")
                game.expect_attack(orc, boromir)
                damages.add(boromir.damage)
        self.check_variety(game, damages, symbol)

        for row, column, orc_row, orc_column in ((9, 4, 0, 4), (4, 9, 4, 0), (0, 4, 9, 4)):
            boromir, orc = Piece("B", row, column), Piece(symbol, orc_row, orc_column)
            for game in turns("5 5", boromir, hobbits, orc, count=10):
                game.expect_damage(boromir, 0, 0)

        hobbits, hurt_from = Piece("h", 4, 9), set()
        for square in around(Coordinate(5, 9), reach + 1, hobbits, Piece("h", 5, 9)):
            orc = Piece(symbol, *square)
            for game in turns("5 5", Piece("B", 9, 0), hobbits, orc, count=8, rolls_of=symbol):
                distance = orc.square.distance_to(hobbits.square)
                if hobbits.damage:
                    low, high = DAMAGE[symbol] if distance <= reach else (0, 0)
                    game.expect_damage(hobbits, low, high, f" to the {symbol}, now at {orc.square}")
                    game.expect_attack(orc, hobbits)
                    hurt_from.add(distance)
        expected = f"the hobbits to be hurt from a distance of {reach} in some games like this"
        game.expect(reach in hurt_from, expected, "none")

    def test_35_every_orc_attacks_in_every_turn(self) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 8)
        orcs = [Piece("U", *step(boromir.start, key)) for key in "1379"]
        one = {boromir.damage for _ in turns("5 5", boromir, hobbits, orcs[0], count=40)}
        low, high = min({3, *one} - {0}), max({9, *one})  # A wrong range fails test 34 instead.
        for game in turns("5 5", boromir, hobbits, *orcs, count=20):
            game.expect_damage(boromir, 4 * low, 4 * high, " to four Uruk-hai")
            for orc in orcs:
                game.expect_damage(orc, 0, 0)
        boromir = Piece("B", 9, 0, hit_points=500)  # In this crowd, an orc is always in range.
        orcs = [Piece("U", *square) for square in around(boromir.start, 2, boromir)]
        Game("5 5", boromir, hobbits, *orcs)  # The same pieces get the same random numbers.
        first_turn = boromir.damage
        game = Game("5 5 5 5", boromir, hobbits, *orcs)
        expected = f"more than the {first_turn} damage of the first turn"
        game.expect(boromir.damage > first_turn, expected, str(boromir.damage))

    def test_36_an_orc_attacks_just_one_hero(self) -> None:
        boromir, hobbits = Piece("B", 1, 4), Piece("h", 0, 3)
        for orc in (Piece("g", 0, 5), Piece("U", 0, 5)):
            has_attacked = False
            for game in turns("5 5", boromir, hobbits, orc, count=50):
                found = f"that B lost {boromir.damage} and h lost {hobbits.damage}"
                game.expect(not (boromir.damage and hobbits.damage), "one hero hurt at most", found)
                has_attacked |= bool(boromir.damage or hobbits.damage)
            game.expect(has_attacked, "a hero hurt in some games like this", "none")

    def test_37_half_of_the_attacks_on_the_hobbits_miss(self) -> None:
        self.check_hiding("")

    def check_hiding(self, first_keys: str) -> None:
        hobbits, hits = Piece("h", 0, 3), 0
        pieces = Piece("B", 9, 0), hobbits, Piece("U", 1, 4)
        for game in turns(f"{first_keys} 5 5", *pieces, count=200):
            game.expect_status("NEUTRAL")
            hits += hobbits.damage > 0
        game.expect(68 <= hits <= 132, "the hobbits hurt in about 100 of 200 games", str(hits))

    def test_38_cheat_mode_shields_boromir_until_it_is_off(self) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 8)
        orcs = [Piece("U", 5, 5), Piece("g", 4, 4), Piece("g", 5, 3)]
        for game in turns(f"{CHEAT} 5 6", boromir, hobbits, *orcs, count=20):
            game.expect_damage(boromir, 0, 0, " in cheat mode")
            game.expect_hurt(orcs[0])
        self.check_hiding(CHEAT)
        for keys in (f"{CHEAT} {CHEAT}", "0 1 3"):
            Game(f"{keys} 5 5", boromir, hobbits, orcs[0]).expect_hurt(boromir)

    def test_39_dead_hobbits_are_removed(self) -> None:
        hobbits = Piece("h", 0, 3, hit_points=5)
        for game in deaths(hobbits, "5 5", Piece("B", 9, 0), Piece("U", 1, 4), count=150):
            game.expect_gone_if_dead(hobbits)

    def test_40_without_the_hobbits_the_game_is_lost(self) -> None:
        hobbits, orcs = Piece("h", 0, 3, hit_points=5), [Piece("U", 1, 3), Piece("g", 1, 5)]
        for debug in ("", "0 1 3"):
            for game in deaths(hobbits, f"{debug} 5 5", Piece("B", 9, 0), *orcs):
                game.expect_status("LOST" if hobbits.damage >= hobbits.hit_points else "NEUTRAL")

    def test_41_a_dead_boromir_is_removed_and_no_menu_follows(self) -> None:
        boromir, hobbits = Piece("B", 1, 1, hit_points=5), Piece("h", 6, 9)
        for debug in ("", "0 1 3"):
            for game in deaths(boromir, f"{debug} 5 5", hobbits, Piece("U", 2, 2)):
                game.expect_gone_if_dead(boromir)
                game.expect_status("NEUTRAL" if boromir.is_on_grid else "WON")

    def test_42_without_boromir_every_other_step_goes_on(self) -> None:
        hobbits, orcs = Piece("h", 0, 3, hit_points=9), [Piece("U", 1, 4), Piece("U", 0, 5)]
        seen = set()
        for game in turns("", hobbits, *orcs, count=30):
            game.expect_status("LOST" if hobbits.damage >= 9 else "WON")
            game.expect(any(orc.damage for orc in orcs), "an orc hurt by the hobbits", "none")
            if hobbits.damage:
                seen.add("attack")
            if any(orc.square != orc.start for orc in orcs):
                seen.add("move")
        for verb in ("move", "attack"):
            game.expect(verb in seen, f"the orcs to {verb} in some of 30 games", "none")


if __name__ == "__main__":
    unittest.main(failfast=True)
