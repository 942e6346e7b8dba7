"""A few tests, in the order of the work. Run them with: python test_lotr.py

They stop at the first failure. They do not test the steps of a turn: use MARKING.md for those.
"""

import io
import unittest
from contextlib import redirect_stdout
from unittest.mock import patch

from command_processor import CommandProcessor
from humanoid import Humanoid
from java_random import Random
from lotr import Lotr
from pieces import Goblin, Hobbit, Human, UrukHai
from world import MEWorld


class FellowshipTest(unittest.TestCase):
    def check_constants(self, kind: type[Humanoid], **constants: int) -> None:
        for name, value in constants.items():
            advice = f"Part 1: {kind.__name__}.{name} should be {value}."
            self.assertEqual(getattr(kind, name, None), value, advice)

    def check_damage(self, kind: type[Humanoid], low: int, high: int) -> None:
        creature = kind(Random(1))
        damages = sorted({creature.attack() for _ in range(500)})
        advice = f"Part 1: {kind.__name__}.attack() should return {low} to {high}."
        self.assertEqual(damages, list(range(low, high + 1)), advice)

    def test_1_the_hobbits(self) -> None:
        self.check_constants(Hobbit, MAX_HIT_POINTS=10, HIDE_TERRAIN=50, EAST=6, SOUTH=2)
        self.check_damage(Hobbit, 1, 6)

    def test_2_the_hobbits_hide(self) -> None:
        hobbits = Hobbit(Random(1))
        hobbits.hit_points = 2000
        for _ in range(1000):
            hobbits.deduct_damage(2)
        advice = "Part 1: Hobbit.deduct_damage() should ignore about half of all attacks."
        self.assertTrue(800 < hobbits.hit_points < 1200, advice)

    def test_3_boromir(self) -> None:
        self.check_constants(Human, MAX_HIT_POINTS=20, DEFAULT_RANGE=1)
        self.check_damage(Human, 4, 13)

    def test_4_the_goblin(self) -> None:
        self.check_constants(Goblin, MAX_HIT_POINTS=6, DEFAULT_RANGE=1, IS_ORC=True)
        self.check_damage(Goblin, 1, 8)

    def test_5_the_uruk_hai(self) -> None:
        self.check_constants(UrukHai, MAX_HIT_POINTS=14, DEFAULT_RANGE=2, IS_ORC=True)
        self.check_damage(UrukHai, 3, 9)

    def test_6_the_display(self) -> None:
        with redirect_stdout(io.StringIO()) as printed:
            MEWorld().display()
        for text in ("B", "h", "g", "U", "X", "9", "20", "10"):
            advice = f"Part 2: show every piece, the numbers and the hit points; {text} is missing."
            self.assertTrue(text in printed.getvalue(), advice)

    def test_7_a_negative_number_quits(self) -> None:
        processor = CommandProcessor(MEWorld())
        too_many = AssertionError("Part 3: after -1, the game should read no more input.")
        with patch("builtins.input", side_effect=["-1", too_many]), redirect_stdout(io.StringIO()):
            processor.start()
        self.assertTrue(getattr(processor, "done", False), "Part 3: quitting should set `done`.")

    def test_8_the_driver(self) -> None:
        with patch.object(CommandProcessor, "start") as start:
            Lotr.main(None, 1)
        self.assertTrue(start.called, "Part 4: Lotr.main() should call start().")


if __name__ == "__main__":
    unittest.main(failfast=True)
