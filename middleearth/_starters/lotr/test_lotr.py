"""Tests of the rules, in the order of the work. Run them with: python test_lotr.py

They stop at the first failure, and they read no words that your game prints. Most place a few
pieces, type some keys, and look at the grid. A piece has 100 hit points unless the test says less.

A mistake should fail only its own rule. So `of` names the step that a game tests, and what goes
wrong in a later step is left to that step's tests. A check under `unless_broken(9)` needs what
test 09 is about, and counts only once that passes.
"""

from _runner.lotr.case import GameCase, from_other_squares

# isort: split
import unittest
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import combinations, pairwise, permutations, product
from pathlib import Path
from typing import Any
from unittest.mock import patch

from _runner.lotr.calling import call
from _runner.lotr.placing import EXIT, STEPS, Piece, around, step
from _runner.lotr.playing import Display, Game
from _runner.lotr.progress import DAMAGE, Step
from _runner.lotr.running import Run, what_stopped
from coordinate import Coordinate
from java_random import Random

DATA = Path(__file__).parent / "data"
MOVE, ATTACK = Step.BOROMIRS_MOVE, Step.BOROMIRS_ATTACK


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


class FellowshipTest(GameCase):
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
        with self.unless_broken(9):
            game = Game("5 5 -1", Piece("B", 5, 4), Piece("h", 0, 1), of=MOVE)
            game.expect_end(not game.is_cut_short)

    def test_08_the_driver(self) -> None:
        def symbols(world: Any) -> list[list[str]]:
            return [[getattr(piece, "appearance", ".") for piece in row] for row in world.grid]

        def check(map_file: str | None, same_as: str) -> None:
            processor = self.code.command_processor.CommandProcessor
            with patch.object(processor, "start", autospec=True) as start:
                run = Run().call(lambda: self.code.lotr.Lotr.main(map_file, 1))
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
            Run().call(lambda: self.code.lotr.Lotr.main("no-such-map.txt", 1))
        except (ValueError, NameError) as error:
            self.fail(f"Part 4: for a wrong map, print the message and stop. It raised: {error}")

    # Part 5: Boromir's move, and the cheat menu.

    def test_09_boromir_moves_or_stays(self) -> None:
        self.check_two_turns(Piece("B", 0, 0), Piece("h", 0, 1))
        with from_other_squares():
            self.check_two_turns(Piece("B", 5, 4), Piece("h", 0, 4))
        boromir, hobbits = Piece("B", 5, 4, hit_points=7), Piece("h", 0, 1)
        for key in STEPS:
            game = Game(key, boromir, hobbits, of=MOVE)
            game.expect_at(boromir, step(boromir.start, key))
            game.expect_whole(boromir)
            game.expect_damage(boromir, 0, 0)
            game.expect_end(False)
        if error := self.error_of_staying():
            raise error
        game = Game("4 5 2", boromir, hobbits, of=MOVE)
        if not game.is_cut_short:
            game.expect_whole(boromir)
            game.expect_at(boromir, Coordinate(6, 3))

    def check_two_turns(self, boromir: Piece, hobbits: Piece) -> None:
        game = Game("3", boromir, hobbits, of=MOVE)
        game.expect_whole(boromir)
        game.expect_at(boromir, step(boromir.start, "3"))
        self.check_pass(Game("5 5 3", boromir, hobbits, of=MOVE), boromir, boromir.start)

    def check_pass(self, game: Game, boromir: Piece, square: Coordinate) -> None:
        """The keys were a move to `square` or a stay there, then 5, and then another move."""
        game.expect_end(False)
        expected = "5 to pass at the attack menu, and the next question to be Boromir's move"
        has_passed = boromir.square != square or game.is_cut_short
        game.expect(has_passed, expected, f"him still at {square}", of_keys=True)

    def test_10_boromir_stays_on_the_grid(self) -> None:
        hobbits, has_moved = Piece("h", 0, 4), False
        for row, column in ((0, 0), (9, 0), (0, 9), (9, 7), (1, 1), (8, 1), (1, 8)):
            boromir = Piece("B", row, column)
            for key in "12346789":
                game = Game(key, boromir, hobbits, of=MOVE)
                square = step(boromir.start, key)
                with self.unless_broken(9):
                    game.expect_at(boromir, *around(square, 0) or [boromir.start])
                game.expect_at(boromir, *around(boromir.start, 1))
                game.expect_end(False)
                has_moved |= boromir.has_moved
        game.expect(has_moved, "Boromir to move in some games like this", "none")
        with self.unless_broken(9, 16):  # The second key is another try, or else an attack.
            for boromir, key in ((Piece("B", 0, 0), "8"), (Piece("B", 9, 0), "2")):
                Game(f"{key} {key}", boromir, hobbits, of=MOVE).expect_at(boromir, boromir.start)
            self.check_move_after_8(Piece("B", 0, 0), hobbits)

    def check_move_after_8(self, boromir: Piece, hobbits: Piece) -> None:
        """He cannot go north. The menu may ask again or not, so the 3 is tried in two places."""
        square = step(boromir.start, "3")
        games = (Game(keys, boromir, hobbits, of=MOVE) for keys in ("8 5 3", "8 5 5 3"))
        expected = f"the 3 to bring Boromir to {square}"
        self.expect_in_some(games, expected, lambda g: g.is_cut_short or boromir.square == square)

    def test_11_boromir_moves_only_to_an_empty_square(self) -> None:
        for boromir, others in (
            (Piece("B", 1, 4), [Piece("h", 0, 4), Piece("g", 2, 3), Piece("U", 1, 5)]),
            (Piece("B", 8, 8), [Piece("h", 0, 4), Piece("X", *EXIT)]),
        ):
            taken, has_moved = [other.start for other in others], False
            for key in "12346789":
                game = Game(key, boromir, *others, of=MOVE)
                found = f"him at {boromir.square}"
                game.expect(boromir.square not in taken, "Boromir on a square of his own", found)
                has_moved |= boromir.has_moved
                if step(boromir.start, key) in taken:
                    with self.unless_broken(9, 16, 30):  # With another try, or else an attack.
                        game = Game(f"{key} {key}", boromir, *others, of=MOVE, one_turn=True)
                        game.expect_at(boromir, boromir.start)
            game.expect(has_moved, "Boromir to move in some games like this", "none")
        with self.unless_broken(9, 16):
            self.check_move_after_8(Piece("B", 1, 4), Piece("h", 0, 4))

    def test_12_a_line_that_is_no_choice_is_asked_again(self) -> None:
        boromir, hobbits, orc = Piece("B", 5, 4), Piece("h", 0, 1), Piece("g", 5, 5)
        for lines in ("x", "10", "12", "x x 10 10"):
            game = Game(lines, boromir, hobbits)
            game.expect_at(boromir, boromir.start)
            game.expect_at(hobbits, hobbits.start)
            game = Game(f"{lines} 6", boromir, hobbits, of=MOVE)
            game.expect(boromir.has_moved, "the 6 to move Boromir", "no move", of_keys=True)
        game = Game("Enter", boromir, hobbits, of=MOVE)  # That may also mean "stay".
        game.expect_at(boromir, boromir.start)
        game.expect_end(False)
        with self.unless_broken(13):
            for lines in ("x", "4", "4 x x"):
                self.check_cheat_menu(f"{lines} 2", f"ask again after {lines}")
            Game("0 Enter", boromir, hobbits, of=MOVE).expect_end(False)
        with self.unless_broken(15):  # The attack menu may also let him pass, but must not crash.
            for line in ("x", "10", "Enter"):
                self.turn(line, boromir, hobbits, orc, of=ATTACK).expect_damage(orc, 0, 0)

    def test_13_the_cheat_menu_stays_open_until_3(self) -> None:
        self.check_cheat_menu("", "open at 0")
        for keys in ("1", "1 1", "2", "2 2", "1 2"):
            self.check_cheat_menu(keys, "stay open until 3")
        for keys in ("3 0 1", "1 3 0 2 1", "2 3 0 2 3 0 2"):
            self.check_cheat_menu(keys, "open each time that 0 is typed")

    def check_cheat_menu(self, keys: str, should: str) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
        game = Game(f"0 {keys} 3", boromir, hobbits)
        has_moved = boromir.has_moved or hobbits.has_moved
        found = "it closed early" if keys and "0" not in keys else "a move"
        game.expect(not has_moved, f"the cheat menu to {should}", found, of_keys=True)
        for name, key in (("debug", "1"), ("cheat", "2")):
            is_on, found = keys.count(key) % 2 == 1, getattr(game, name)
            game.expect(found == is_on, f"Mode.{name} to be {is_on}", str(found))
        with self.unless_broken(9):
            Game(f"0 {keys} 3 6", boromir, hobbits, of=MOVE).expect_at(boromir, Coordinate(5, 5))

    # Part 6: Boromir's attack.

    def test_14_the_attack_menu_follows_the_move(self) -> None:
        boromir, hobbits, orc = Piece("B", 5, 4), Piece("h", 0, 1), Piece("g", 5, 6)
        near = Piece("g", 5, 5)
        self.turn("6", boromir, hobbits, near, of=ATTACK).expect_hurt(near)
        # It may quit or ask again, but it must not crash.
        self.turn("-1", boromir, hobbits, near, of=ATTACK).expect_damage(near, 0, 0)
        with self.unless_broken(9):
            Game("6 6", boromir, hobbits, orc, of=ATTACK).expect_hurt(orc)
            game = Game("6 5 4", boromir, hobbits, orc, of=ATTACK)
            self.check_pass(game, boromir, Coordinate(5, 5))

    def test_15_boromir_attacks_where_the_key_points(self) -> None:
        boromir, hobbits, damages = Piece("B", 5, 4), Piece("h", 0, 1), set()
        for symbol, keys in (("g", "2468"), ("U", "2468"), ("g", "1379"), ("U", "1379")):
            orcs = {key: Piece(symbol, *step(boromir.start, key)) for key in keys}
            for key in STEPS:
                pieces = boromir, hobbits, *orcs.values()
                count = 4 if key in orcs else 1
                for game in self.turns(key, *pieces, count=count, of=ATTACK, rolls_of="B"):
                    for orc_key, orc in orcs.items():
                        game.expect_damage(orc, *(DAMAGE["B"] if orc_key == key else (0, 0)))
                        game.expect_attack(boromir, orc)
                        damages.add(orc.damage)
        self.check_variety(game, damages, "B")
        crowd = [Piece("g", *step(boromir.start, key)) for key in "23689"]
        self.expect_again("5 6", crowd, boromir, hobbits, of=ATTACK, expected="an orc hurt")

    def test_16_boromir_hurts_only_an_orc_next_to_him(self) -> None:
        for boromir, near, others in (
            (Piece("B", 0, 0), "2", [Piece("h", 0, 1), Piece("g", 9, 0), Piece("U", 0, 9)]),
            (Piece("B", 9, 8), "4", [Piece("h", 0, 1), Piece("g", 9, 6), Piece("X", *EXIT)]),
            (Piece("B", 4, 9), "8", [Piece("h", 0, 1), Piece("U", 4, 0)]),
            (Piece("B", 1, 7), "8", [Piece("h", 0, 1)]),
        ):
            orc = Piece("g", *step(boromir.start, near))
            for key in STEPS:
                game = self.turn(key, boromir, orc, *others, of=ATTACK)
                if key == near:
                    game.expect_hurt(orc)
                for other in (boromir, *others):
                    game.expect_damage(other, 0, 0)

    def test_17_the_cheat_menu_also_opens_from_the_attack_menu(self) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
        closes_early = Game("0 2 3", boromir, hobbits, of=MOVE).cheat and boromir.has_moved
        keys = "0 2" if closes_early else "0 2 3"  # That is for test 13 to tell.
        orcs = {key: Piece("g", *step(boromir.start, key)) for key in "236"}
        game = self.turn(f"{keys} 6", boromir, hobbits, *orcs.values(), of=ATTACK)
        for key in "23":
            game.expect_damage(orcs[key], 0, 0, f", since the {key} is for the cheat menu")
        with self.unless_broken(13):
            game.expect(game.cheat, "Mode.cheat to be True", "False")
        is_hurt = orcs["6"].damage > 0 or (game.attacks_by("B") and not self.passes(15))
        expected = "the attack menu to come back, and the 6 to hurt an orc"
        game.expect(bool(is_hurt), expected, "none hurt", of_keys=True)

    def test_18_a_dead_goblin_is_removed(self) -> None:
        self.check_death(Piece("g", 5, 5), 6, "6", Piece("B", 5, 4, 500), Piece("h", 0, 1))

    def test_19_a_dead_uruk_hai_is_removed(self) -> None:
        self.check_death(Piece("U", 5, 5), 6, "6", Piece("B", 5, 4, 500), Piece("h", 0, 1))

    def check_death(self, orc: Piece, hit_points: int, key: str, *heroes: Piece) -> None:
        """The first hero attacks. The turn is played out, since the orc must not act again."""
        its_attack = ATTACK if heroes[0].symbol == "B" else Step.HOBBITS_ATTACK
        usual_crash = self.turn(key, orc, *heroes, of=its_attack).crash
        orc.hit_points = hit_points
        for game in self.deaths(orc, key, *heroes, excused=usual_crash):
            game.expect_gone_if_dead(orc)
            if orc.is_dead:
                game.expect_damage(heroes[0], 0, 0, ", since the orc is dead")
                with self.unless_broken(23, 40):
                    game.expect_status("NEUTRAL")
        with self.unless_broken(9, 16, 21, 24, 27, 29, 30):  # A crowd, and later turns.
            taken = [hero.start for hero in heroes]
            crowd = [Piece(orc.symbol, *square, 1) for square in around(orc.start, 1, *taken)]
            for number in range(5):
                game = Game(f"5 {key} " * 3, *heroes, *crowd, of=Step.HOBBITS_ATTACK, number=number)
                for one in crowd:
                    game.expect_gone_if_dead(one)

    # Part 7: the hobbits.

    def test_20_the_hobbits_go_east_and_then_south(self) -> None:
        route = [Coordinate(0, column) for column in range(1, 10)]
        route += [Coordinate(row, 9) for row in range(1, 9)]
        boromir, walkers = Piece("B", 0, 0), Piece("h", 0, 1)
        with self.unless_broken(9):
            of = Step.HOBBITS_MOVE
            game = Game("5 " * 22, boromir, walkers, of=of, until=lambda: len(walkers.path) > 10)
            game.expect_whole(walkers)
            is_right = walkers.path == route[: len(walkers.path) if game.is_cut_short else 11]
            found = " ".join(map(str, walkers.path))
            game.expect(is_right, "the hobbits to go by (0,9) to (2,9)", found)
        for index, next_square in enumerate(route[1:]):
            hobbits = Piece("h", *route[index], hit_points=7)
            with from_other_squares() if len(walkers.path) > 10 else nullcontext():
                game = self.turn("5", Piece("B", 7, 2), hobbits, of=Step.HOBBITS_MOVE)
                game.expect_at(hobbits, next_square)
            game.expect_whole(hobbits)
            game.expect_damage(hobbits, 0, 0)

    def test_21_the_hobbits_move_only_to_an_empty_square(self) -> None:
        self.check_blocking(Piece("h", 0, 4))
        with self.unless_broken(20):
            self.check_blocking(Piece("h", 4, 9))
        with self.unless_broken(9, 20):
            hobbits = Piece("h", 0, 4)
            game = Game("5 5 2 5", Piece("B", 0, 5), hobbits, of=Step.HOBBITS_MOVE)
            has_gone_on = hobbits.path[1:2] == [(0, 5)] or game.is_cut_short
            expected = "the hobbits to go on to (0,5) once Boromir has left it"
            game.expect(has_gone_on, expected, f"them at {hobbits.square}")

    def check_blocking(self, hobbits: Piece) -> None:
        away, of = Piece("B", 7, 2), Step.HOBBITS_MOVE
        free = self.turn("5", away, hobbits, of=of)
        free.expect(hobbits.has_moved, "the hobbits to move", "them at their start")
        ahead = hobbits.square
        for others in (
            [Piece("B", *ahead)],
            [away, Piece("g", *ahead)],
            [away, Piece("U", *ahead)],
        ):
            game = self.turn("5", hobbits, *others, of=of, excused=free.crash)
            game.expect(not hobbits.has_moved, "the hobbits to wait", f"them at {hobbits.square}")
            with self.unless_broken(30):
                game.expect_at(hobbits, hobbits.start)

    def test_22_the_hobbits_move_after_boromirs_attack(self) -> None:
        hobbits, orc = Piece("h", 0, 4), Piece("g", 0, 5, hit_points=1)
        game = self.turn("5", Piece("B", 7, 2), hobbits, of=Step.HOBBITS_MOVE)
        game.expect(hobbits.has_moved, "the hobbits to move", "them at their start")
        with self.unless_broken(15, 18, 20):
            game = self.turn("8", Piece("B", 1, 5), hobbits, orc, of=Step.HOBBITS_MOVE)
            game.expect_at(hobbits, orc.start)

    def test_23_at_the_exit_the_game_is_won_at_once(self) -> None:
        boromir, hobbits, orc = Piece("B", 7, 8), Piece("h", 8, 9), Piece("U", 8, 8)
        for game in self.turns("5", boromir, hobbits, orc, count=10):
            if hobbits.is_on_grid:
                game.expect_at(hobbits, EXIT)
            where = f"at {EXIT}" if hobbits.is_on_grid else "gone from the grid"
            game.expect_status("WON", f", with the hobbits {where}")
            game.expect_at(orc, orc.start)
            for piece in (boromir, hobbits, orc):
                game.expect_damage(piece, 0, 0, ", since the game is over")
        with self.unless_broken(20):
            for hobbits in (Piece("h", 0, 8), Piece("h", 7, 9)):
                game = self.turn("5", Piece("B", 7, 2), hobbits, of=Step.HOBBITS_MOVE)
                expected = f"no win with the hobbits at {hobbits.square}"
                game.expect(game.status != "WON", expected, "Mode.WON")

    def test_24_the_hobbits_attack_an_orc_next_to_their_new_square(self) -> None:
        boromir, hobbits, of = Piece("B", 7, 2), Piece("h", 0, 3), Step.HOBBITS_ATTACK
        self.check_hobbits_range(hobbits, Coordinate(9, 4))
        with self.unless_broken(20, 23):
            self.check_hobbits_range(Piece("h", 4, 9), Coordinate(5, 0))
            way_out = Piece("X", *EXIT)
            game = self.turn("5", boromir, Piece("h", 7, 9), way_out, Piece("g", 4, 4), of=of)
            game.expect_damage(way_out, 0, 0)
            orc = Piece("g", 9, 8)
            self.turn("5", boromir, Piece("h", 7, 9), orc, of=of).expect_hurt(orc)
        with self.unless_broken(20, 21):
            orc = Piece("g", 0, 4)
            self.turn("5", boromir, hobbits, orc, of=of).expect_hurt(orc)
        orcs = [Piece("g", 2, column) for column in (4, 5, 6)] + [Piece("g", 1, 4)]
        self.expect_again("5 5", orcs, boromir, hobbits, of=of, expected="an orc hurt")

    def check_hobbits_range(self, hobbits: Piece, far: Coordinate) -> None:
        """Place an orc all around their new square, and where an index of -1 would find it."""
        boromir, of, damages = Piece("B", 7, 2), Step.HOBBITS_ATTACK, set()
        self.turn("5", boromir, hobbits, of=Step.HOBBITS_MOVE)
        new = hobbits.square
        for square in [*around(new, 2, hobbits.start, new), far]:
            distance = square.distance_to(new)
            count, (low, high) = (4, DAMAGE["h"]) if distance == 1 else (1, (0, 0))
            for orc in (Piece("g", *square), Piece("U", *square)):
                for game in self.turns(
                    "5", boromir, hobbits, orc, count=count, of=of, rolls_of="h"
                ):
                    game.expect_damage(orc, low, high, f", at {distance} from {new}")
                    game.expect_attack(hobbits, orc)
                    damages.add(orc.damage)
        self.check_variety(game, damages, "h")

    def test_25_the_hobbits_attack_just_one_orc(self) -> None:
        boromir, hobbits, orc = Piece("B", 1, 3), Piece("h", 0, 3), Piece("g", 1, 4)
        self.turn("5", boromir, hobbits, orc, of=Step.HOBBITS_ATTACK).expect_hurt(orc)
        game = self.turn("5", boromir, hobbits, Piece("g", 5, 4), of=Step.HOBBITS_ATTACK)
        game.expect_damage(boromir, 0, 0)
        with self.unless_broken(20):
            self.check_one_target(hobbits, [(0, 5), (1, 3), (1, 4), (1, 5)])
        with self.unless_broken(20, 23):
            self.check_one_target(Piece("h", 4, 9), [(4, 8), (5, 8), (6, 8), (6, 9)])

    def check_one_target(self, hobbits: Piece, squares: list[tuple[int, int]]) -> None:
        """With orcs on each two of these squares, and on all of them."""
        for some in (*combinations(squares, 2), squares):
            for symbols in ("gUgU", "gggg", "UUUU"):
                orcs = [Piece(symbols[index], *square) for index, square in enumerate(some)]
                game = self.turn("5", Piece("B", 7, 2), hobbits, *orcs, of=Step.HOBBITS_ATTACK)
                hurt = sum(orc.damage > 0 for orc in orcs)
                game.expect(hurt == 1, "the hobbits to hurt one orc", f"{hurt} hurt")

    def test_26_an_orc_that_the_hobbits_kill_is_removed(self) -> None:
        heroes = Piece("h", 0, 3, 500), Piece("B", 7, 2)
        for orc, number in ((Piece("g", 1, 4), 18), (Piece("U", 1, 4), 19)):
            self.turn("5", *heroes, orc, of=Step.HOBBITS_ATTACK).expect_hurt(orc)
            with self.unless_broken(number):
                self.check_death(orc, 3, "5", *heroes)

    # Part 8: the orcs' moves.

    def test_27_an_orc_moves_once_and_all_nine_squares_are_as_likely(self) -> None:
        squares = [(2, 1), (2, 4), (2, 7), (5, 1), (5, 4), (5, 7), (8, 4), (8, 7)]
        orcs = [Piece("gU"[index % 2], *square) for index, square in enumerate(squares)]
        heroes = Piece("B", 8, 1), Piece("h", 0, 1)
        ends: Counter[tuple[str, str]] = Counter()
        for game in self.turns("5", *heroes, *orcs, count=135, of=Step.ORCS_MOVE):
            for orc in orcs:
                game.expect_whole(orc)
                game.expect_at(orc, *around(orc.start, 1))
                ends.update((orc.symbol, k) for k in STEPS if step(orc.start, k) == orc.square)
        for symbol in "gU":
            for key in STEPS:
                verb = "stay" if key == "5" else f"go where the key {key} points"
                expected = f"a {symbol} to {verb} in about 60 of its 540 turns"
                game.expect(25 <= ends[symbol, key] <= 100, expected, str(ends[symbol, key]))

    def test_28_the_orcs_move_in_every_turn(self) -> None:
        boromir, hobbits = Piece("B", 9, 0, 500), Piece("h", 0, 0, 500)
        orcs = [Piece("g", 4, 3), Piece("U", 5, 6)]

        def seven_turns(number: int) -> Game:
            keys, of, pieces = "5 " * 14, Step.ORCS_MOVE, (boromir, hobbits, *orcs)
            game = Game(keys, *pieces, of=of, number=number, until=lambda: len(hobbits.path) > 8)
            for orc in orcs:
                for old, new in pairwise(orc.path):
                    game.expect(old.distance_to(new) == 1, "steps of one square", f"{old} to {new}")
            return game

        games = self.turns("5", boromir, hobbits, *orcs, count=10, of=Step.ORCS_MOVE)
        self.expect_in_some(games, "an orc to move", lambda _: any(o.has_moved for o in orcs))
        with self.unless_broken(9, 29):
            self.expect_in_some(
                map(seven_turns, range(15)),
                "each orc to move in six of the seven turns",
                lambda game: game.crash or all(len(orc.path) > 6 for orc in orcs),
            )
        with self.unless_broken(18):
            orc = Piece("g", 7, 7)
            games = self.after_a_kill(Piece("B", 5, 4), orc, of=Step.ORCS_MOVE)
            self.expect_in_some(games, f"{orc} to move", lambda _: orc.has_moved)

    def after_a_kill(self, boromir: Piece, orc: Piece, **options: Any) -> Iterator[Game]:
        """Boromir kills a goblin that comes before this orc in reading order."""
        goblin = Piece("g", *step(boromir.start, "8"), hit_points=1)
        return self.turns("8", boromir, Piece("h", 0, 1), goblin, orc, count=20, **options)

    def test_29_the_orcs_stay_on_the_grid(self) -> None:
        orcs = [Piece("g", 0, 0), Piece("U", 0, 9), Piece("U", 9, 0), Piece("g", 9, 7)]
        orcs += [Piece("g", 4, 1), Piece("U", 4, 8), Piece("g", 8, 4)]
        heroes, ends = (Piece("B", 4, 4), Piece("h", 0, 4)), set()
        for game in self.turns("5", *heroes, *orcs, count=130, of=Step.ORCS_MOVE):
            for orc in orcs:
                with self.unless_broken(27):
                    game.expect_at(orc, *around(orc.start, 1))
                # An index of -1 leads to the other side.
                expected, found = f"{orc} on its own side of the grid", f"it at {orc.square}"
                game.expect(orc.square.distance_to(orc.start) < 8, expected, found)
                ends.add(orc.square)
        game.expect(len(ends) > len(orcs), "an orc to move in some games like this", "none")
        with self.unless_broken(27):
            for orc in orcs:
                for square in around(orc.start, 1, orc.start):
                    game.expect(square in ends, f"{orc} at {square} in some of 130 games", "none")

    def test_30_the_orcs_move_only_to_empty_squares(self) -> None:
        crowd = [Piece("g", 1, 3), Piece("U", 1, 4), Piece("g", 1, 5), Piece("U", 2, 4)]
        for standing, orcs in (
            ([Piece("B", 2, 3)], crowd),
            ([Piece("B", 7, 7), Piece("X", *EXIT)], [Piece("g", 8, 8)]),
        ):
            hobbits, has_moved = Piece("h", 0, 3), False
            for game in self.turns("5", hobbits, *standing, *orcs, count=60, of=Step.ORCS_MOVE):
                for piece in standing:
                    game.expect_at(piece, piece.start)
                for piece in (hobbits, *orcs):
                    game.expect(piece.is_on_grid, f"{piece} on the grid", "it gone")
                has_moved |= any(orc.has_moved for orc in orcs)
            game.expect(has_moved, "an orc to move in some games like this", "none")
        with self.unless_broken(9, 27, 29):
            for game, pieces in self.crowded_games(5):
                for piece in pieces:
                    game.expect(piece.is_on_grid, f"{piece} on the grid", "it gone")

    def crowded_games(self, count: int) -> Iterator[tuple[Game, list[Piece]]]:
        """Boromir steps among eight orcs, and stays for two more turns."""
        squares = [*around(Coordinate(5, 5), 1, Coordinate(5, 4), Coordinate(5, 5)), (5, 7)]
        orcs = [Piece("gU"[index % 2], *square) for index, square in enumerate(squares)]
        pieces = [Piece("B", 5, 4, 500), Piece("h", 0, 1, 500), *orcs]
        for number in range(count):
            yield Game("6 5 5 5 5 5", *pieces, of=Step.ORCS_MOVE, number=number), pieces

    def test_31_the_orcs_move_in_reading_order(self) -> None:
        pairs = [(Piece("U", 2, 2), Piece("g", 2, 3)), (Piece("g", 5, 6), Piece("U", 6, 5))]
        pairs += [(Piece("g", 2, 6), Piece("g", 2, 7)), (Piece("U", 6, 1), Piece("U", 6, 2))]
        pieces = Piece("B", 9, 0), Piece("h", 0, 4), *(orc for pair in pairs for orc in pair)
        has_followed = False
        for game in self.turns("5", *pieces, count=60, of=Step.ORCS_MOVE):
            for first, second in pairs:
                with self.unless_broken(27):
                    expected = f"{first} to move before {second} has left"
                    game.expect(first.square != second.start, expected, "it on that orc's square")
                has_followed |= second.square == first.start
        game.expect(has_followed, "an orc on a square that another has left", "none in 60 games")
        with self.unless_broken(9, 27, 28, 29):  # The order changes as they move.
            for game, (_, _, *orcs) in self.crowded_games(25):
                for first, second in permutations(orcs, 2):
                    for (old, new), taken in zip(pairwise(first.trail), second.trail, strict=False):
                        expected = f"an orc at {old} to move before the one at {taken} has left"
                        is_late = old and taken and old < taken == new
                        game.expect(not is_late, expected, "it on that orc's square")

    def test_32_an_orc_tries_again_if_a_square_is_taken(self) -> None:
        errors = [error for symbol in "gU" if (error := self.error_of(self.check_tries, symbol))]
        if len(errors) == 2 or (errors and self.passes(27)):  # One kind may not move at all.
            raise errors[0]
        with self.unless_broken(29):  # The first of these has nowhere to go, and must give up.
            orcs = [Piece("g", 0, 0), Piece("U", 0, 1), Piece("U", 1, 0), Piece("g", 1, 1)]
            self.turn("5", Piece("B", 7, 2), Piece("h", 0, 5), *orcs, of=Step.ORCS_MOVE)

    def check_tries(self, symbol: str) -> None:
        """Three squares are free. With one try it moves in 33 of 100 games, and with two in 52."""
        orc, others = Piece(symbol, 4, 4), [Piece("B", 4, 3), Piece("h", 0, 1), Piece("g", 4, 5)]
        others += [Piece("g", 5, column) for column in (3, 4, 5)]
        moves = 0
        for count, game in enumerate(self.turns("5", orc, *others, count=600, of=Step.ORCS_MOVE)):
            moves += orc.has_moved or not orc.is_on_grid
            if moves > 10 + 0.42 * count:
                return
            if count == 599:
                game.expect(False, f"{orc} to move in half of 600 games or more", f"{moves} moves")

    # Part 9: the orcs' attacks, and what follows from them.

    def test_33_a_goblin_attacks_from_one_square_away(self) -> None:
        self.check_range("g", 1)

    def test_34_an_uruk_hai_attacks_from_up_to_two_squares_away(self) -> None:
        self.check_range("U", 2)

    def check_range(self, symbol: str, reach: int) -> None:
        """Place the orc all around each hero, and where an index of -1 would find it."""
        boromir, damages = Piece("B", 5, 4), set[int]()
        for square in around(boromir.start, reach + 1, boromir.start):
            game = self.check_attacks(boromir, Piece(symbol, *square), reach, 3, damages)
        self.check_variety(game, damages, symbol)

        with self.unless_broken(2):
            self.check_range_to_hobbits(symbol, reach)
        with self.unless_broken(29):  # On each edge, and by the exit.
            for own, beside, across in (
                ((0, 6), (0, 7), (9, 6)),
                ((9, 6), (9, 7), (0, 6)),
                ((5, 0), (6, 0), (5, 9)),
                ((5, 9), (6, 9), (5, 0)),
                ((4, 4), (8, 8), (9, 8)),
            ):
                boromir = Piece("B", *own)
                self.check_attacks(boromir, Piece(symbol, *beside), reach, 10, damages)
                self.check_attacks(boromir, Piece(symbol, *across), reach, 5, damages)

    def check_attacks(
        self, boromir: Piece, orc: Piece, reach: int, count: int, damages: set[int]
    ) -> Game:
        """The orc must hurt him just if it has ended within reach. Returns the last game."""
        hobbits, way_out = Piece("h", 0, 1), Piece("X", *EXIT)
        pieces = boromir, hobbits, way_out, orc
        for game in self.turns("5", *pieces, count=count, rolls_of=orc.symbol):
            is_near = orc.square.distance_to(boromir.square) <= reach
            low, high = DAMAGE[orc.symbol] if is_near else (0, 0)
            game.expect_damage(boromir, low, high, f" to the {orc.symbol}, now at {orc.square}")
            game.expect_attack(orc, boromir)
            game.expect_damage(way_out, 0, 0)
            damages.add(boromir.damage)
        return game

    def check_range_to_hobbits(self, symbol: str, reach: int) -> None:
        boromir, hobbits, hurt_from = Piece("B", 7, 2), Piece("h", 0, 4), set()
        squares = around(Coordinate(0, 5), reach + 1)
        for orc in [Piece(symbol, *square) for square in squares if square.row > 0]:
            for game in self.turns("5", boromir, hobbits, orc, count=8 // reach, rolls_of=symbol):
                distance = orc.square.distance_to(hobbits.square)
                if hobbits.damage:
                    low, high = DAMAGE[symbol] if distance <= reach else (0, 0)
                    game.expect_damage(hobbits, low, high, f" to the {symbol}, now at {orc.square}")
                    game.expect_attack(orc, hobbits)
                    hurt_from.add(distance)
        expected = f"the hobbits to be hurt from a distance of {reach} in some games like this"
        game.expect(reach in hurt_from, expected, "none")

    def test_35_every_orc_attacks_in_every_turn(self) -> None:
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
        for symbol in self.attackers():
            orcs = [Piece(symbol, *step(boromir.start, key)) for key in "2468"]
            self.expect_in_some(
                self.turns("5", boromir, hobbits, *orcs, count=60),
                "attacks by two orcs in one turn",
                lambda game: len(game.attacks_by("gU")) > 1 or boromir.damage > 9,
            )
            with self.unless_broken(33 if symbol == "g" else 34):
                self.check_crowd(symbol * 4)
            orc = Piece(symbol, 4, 4)
            self.expect_again("5 5", [boromir], hobbits, orc, of=None, expected="Boromir hurt")
            with self.unless_broken(18):
                games = self.after_a_kill(boromir, Piece(symbol, 5, 5))
                self.expect_in_some(
                    games, "the other orc to hurt Boromir", lambda _: boromir.damage
                )
        with self.unless_broken(33, 34):
            self.check_crowd("gUgU")

    def check_crowd(self, symbols: str) -> None:
        """Each of these four orcs that stays next to Boromir must attack, and hurt no orc."""
        boromir, hobbits = Piece("B", 5, 4), Piece("h", 0, 1)
        for keys in ("2468", "1379"):
            orcs = [Piece(symbols[n], *step(boromir.start, key)) for n, key in enumerate(keys)]
            for game in self.turns("5", boromir, hobbits, *orcs, count=8):
                near = sum(o.is_on_grid and o.square.distance_to(boromir.start) == 1 for o in orcs)
                expected = f"an attack by each of the {near} orcs next to Boromir"
                results = game.attacks_by("gU")
                game.expect(len(results) >= near, expected, f"only {len(results)}")
                least = sum(sorted(n for n in results if isinstance(n, int))[:near])
                found = f"that he lost only {boromir.damage} hit points"
                game.expect(boromir.damage >= least, expected, found)
                for orc in orcs:
                    game.expect_damage(orc, 0, 0)

    def test_36_an_orc_attacks_just_one_hero(self) -> None:
        hobbits = Piece("h", 0, 3)
        for symbol, square in product(self.attackers(), ((0, 5), (1, 3), (1, 5), (2, 4))):
            boromir = Piece("B", *square)
            for game in self.turns("5", boromir, hobbits, Piece(symbol, 1, 4), count=15):
                found = f"that B lost {boromir.damage} and h lost {hobbits.damage}"
                game.expect(not (boromir.damage and hobbits.damage), "one hero hurt at most", found)

    def test_37_half_of_the_attacks_on_the_hobbits_miss(self) -> None:
        self.check_hiding(110)

    def check_hiding(self, count: int, **options: str) -> None:
        """It counts only the games in which the orc has stayed next to them."""
        boromir, hobbits, kinds = Piece("B", 7, 2), Piece("h", 0, 3), self.attackers()
        hits: list[bool] = []
        for orc in (Piece(kinds[0], 1, 4), Piece(kinds[-1], 1, 4)):
            for game in self.turns("5", boromir, hobbits, orc, count=count, **options):
                if orc.square.distance_to(hobbits.square) == 1:
                    hits.append(hobbits.damage > 0)
                last = game
        is_half = abs(sum(hits) - len(hits) / 2) < 2.2 * len(hits) ** 0.5  # All but 1 in 100,000.
        expected = f"the hobbits hurt in about half of {len(hits)} games with an orc next to them"
        last.expect(is_half, expected, str(sum(hits)))

    def test_38_cheat_mode_shields_boromir_until_it_is_off(self) -> None:
        boromir, hobbits, kinds = Piece("B", 5, 4), Piece("h", 0, 1), self.attackers()
        orcs = [Piece(kinds[0], 5, 5), Piece(kinds[-1], 4, 4), Piece(kinds[-1], 5, 3)]
        pieces = boromir, hobbits, *orcs

        def check_hurt(first: str) -> None:
            games = self.turns("5", *pieces, count=10, first=first)
            self.expect_in_some(games, "Boromir hurt with cheat mode off", lambda _: boromir.damage)

        check_hurt("")
        cheat: dict[str, Any] = {"first": "0 2 3"} if self.passes(13) else {"mode": "cheat"}
        for game in self.turns("5", *pieces, count=20, **cheat):
            game.expect_damage(boromir, 0, 0, " in cheat mode")
        with self.unless_broken(9, 13, 30):
            for number in range(5):
                game = Game("0 2 3 5 5 5 5", *pieces, number=number)
                game.expect_damage(boromir, 0, 0, " in cheat mode")
        with self.unless_broken(13):
            check_hurt("0 2 3 0 2 3")
            check_hurt("0 1 3")
        with self.unless_broken(15):
            self.turn("6", *pieces, of=ATTACK, **cheat).expect_hurt(orcs[0])
        with self.unless_broken(37):
            self.check_hiding(35, **cheat)

    def test_39_dead_hobbits_are_removed(self) -> None:
        hobbits, orc = Piece("h", 0, 3, hit_points=5), Piece(self.attackers()[0], 1, 4)
        others = Piece("B", 7, 2), orc
        # What follows their removal is for test 40.
        for game in self.deaths(hobbits, "5", *others, until=lambda: not hobbits.is_on_grid):
            game.expect_gone_if_dead(hobbits)

    def test_40_without_the_hobbits_the_game_is_lost(self) -> None:
        hobbits, kinds = Piece("h", 0, 3, hit_points=5), self.attackers()
        others = Piece("B", 7, 2), Piece(kinds[0], 1, 3), Piece(kinds[-1], 1, 5)
        for mode in ("", "debug"):
            for game in self.deaths(hobbits, "5", *others, mode=mode):
                why = f", as the hobbits have {hobbits.hit_points - hobbits.damage} hit points"
                is_borderline = hobbits.damage == hobbits.hit_points
                with self.unless_broken(39) if is_borderline else nullcontext():
                    game.expect_status("LOST" if hobbits.is_dead else "NEUTRAL", why)

    def test_41_a_dead_boromir_is_removed_and_no_menu_follows(self) -> None:
        boromir, orc = Piece("B", 4, 3, hit_points=5), Piece(self.attackers()[0], 4, 4)
        hobbits = Piece("h", 0, 1)

        def check(mode: str) -> None:
            options: dict[str, Any] = {"mode": mode, "until": lambda: len(hobbits.path) > 3}
            for game in self.deaths(boromir, "5", hobbits, orc, **options):
                game.expect_gone_if_dead(boromir)
                if boromir.is_dead:
                    game.expect_no_menu("after Boromir's death")
                if not hobbits.is_dead:
                    game.expect_status("NEUTRAL")

        check("")
        with self.unless_broken(38):
            check("debug")
        with self.unless_broken(20, 23, 24):
            for game in self.deaths(boromir, "5", Piece("h", 6, 9), orc):
                game.expect_status("WON" if boromir.is_dead else "NEUTRAL")
        with self.unless_broken(20, 26, 27, 29, 30, 33, 34, 35):
            boromir = Piece("B", 5, 5, hit_points=1)
            orcs = self.orcs_around(boromir)
            for game in self.five_turns(boromir, hobbits, *orcs):
                if len(hobbits.path) > 2:
                    at_death = boromir.damages[hobbits.trail.index(hobbits.path[2])]
                    expected = "no attack on Boromir in the turns after his death"
                    game.expect(
                        boromir.damage <= at_death, expected, "that he lost more hit points"
                    )
                for one in orcs:
                    game.expect_gone_if_dead(one)

    def orcs_around(self, boromir: Piece) -> list[Piece]:
        kinds = self.attackers() * 4
        return [Piece(kinds[n], *step(boromir.start, key)) for n, key in enumerate("8462")]

    def five_turns(self, boromir: Piece, hobbits: Piece, *orcs: Piece) -> Iterator[Game]:
        """If he dies in the first turn, these games go on until the hobbits' fifth move."""
        pieces = boromir, hobbits, *orcs
        return self.turns("5", *pieces, count=12, until=lambda: len(hobbits.path) > 5)

    def test_42_without_boromir_every_other_step_goes_on(self) -> None:
        hobbits, orcs = Piece("h", 0, 3), [Piece("U", 1, 4), Piece("g", 1, 5)]

        def games() -> Iterator[Game]:
            return self.turns("", hobbits, *orcs, count=30, until=lambda: len(hobbits.path) > 2)

        game = next(games())
        game.expect_no_menu("without Boromir")
        if not hobbits.is_dead:  # Orcs that stand still can block them, and kill them.
            game.expect_status("NEUTRAL")
        with self.unless_broken(24):
            game.expect(any(orc.damage for orc in orcs), "an orc hurt by the hobbits", "none")
        with self.unless_broken(27):
            self.expect_in_some(games(), "an orc to move", lambda _: orcs[0].has_moved)
        with self.unless_broken(33, 34, 37):
            self.expect_in_some(games(), "the hobbits hurt", lambda _: hobbits.damage)
        with self.unless_broken(33, 34, 37, 40):
            hobbits.hit_points = 1
            for game in games():
                game.expect_status("LOST" if hobbits.is_dead else "NEUTRAL")
        with self.unless_broken(20, 21, 24, 27, 29, 30, 33, 34, 35, 37):
            # In the turn of his death, no orc can reach them.
            boromir, walkers = Piece("B", 2, 7, hit_points=1), Piece("h", 0, 1)
            later = self.five_turns(boromir, walkers, *self.orcs_around(boromir))
            self.expect_in_some(later, "the hobbits hurt after his death", lambda _: walkers.damage)


if __name__ == "__main__":
    unittest.main(failfast=True)
