"""The course's classes, against the handout's numbers."""

from collections import Counter

import pytest

from middleearth.java_random import Random
from middleearth.lotr import Coordinate, Goblin, Hobbit, Human, Humanoid, MEObject, Mode, UrukHai


def test_a_plain_object():
    thing = MEObject()
    assert (thing.appearance, thing.hit_points, MEObject.DEAD) == (" ", 6, 0)
    thing.deduct_damage(5)
    assert thing.is_alive
    thing.deduct_damage(1)
    assert not thing.is_alive


def test_a_plain_humanoid():
    humanoid = Humanoid(Random(1), 3, 4)
    assert isinstance(humanoid, MEObject)
    assert humanoid.attack() == 2
    assert humanoid.attack_range == 1
    assert not humanoid.has_moved
    humanoid.update_location(5, 6)
    assert (humanoid.row, humanoid.column) == (5, 6)


@pytest.mark.parametrize(
    ("kind", "symbol", "hit_points", "attack_range", "low", "high"),
    [
        (Human, "B", 20, 1, 4, 13),
        (Hobbit, "h", 10, 1, 1, 6),
        (Goblin, "g", 6, 1, 1, 8),
        (UrukHai, "U", 14, 2, 3, 9),
    ],
)
def test_each_kind(kind, symbol, hit_points, attack_range, low, high):
    creature = kind(Random(1))
    assert kind.__bases__ == (Humanoid,)
    assert {"attack", "DEFAULT_APPEARANCE"} <= vars(kind).keys()
    assert (creature.appearance, creature.hit_points, creature.attack_range) == (
        symbol,
        hit_points,
        attack_range,
    )
    assert {creature.attack() for _ in range(2000)} == set(range(low, high + 1))


def test_hobbits_hide_from_half_of_the_attacks():
    hobbits = Hobbit(Random(1))
    for _ in range(10_000):
        hobbits.deduct_damage(1)
    assert 10 - hobbits.hit_points == pytest.approx(5000, abs=200)


def test_the_nine_moves_are_equally_likely():
    goblin = Goblin(Random(1), 4, 4)
    counts = Counter(goblin.move() for _ in range(18_000))
    assert set(counts) == {(row, column) for row in (3, 4, 5) for column in (3, 4, 5)}
    assert all(count == pytest.approx(2000, abs=170) for count in counts.values())
    assert goblin.location == Coordinate(4, 4)


def test_keys_lie_as_on_a_keypad():
    human = Human(Random(1), 1, 1)
    squares = [human.position_to_location(key) for key in (7, 8, 9, 4, 5, 6, 1, 2, 3)]
    assert squares == [(row, column) for row in range(3) for column in range(3)]
    with pytest.raises(ValueError, match="1 to 9"):
        human.position_to_location(0)


def test_cheat_mode_shields_boromir_alone():
    human, hobbits = Human(Random(1)), Hobbit(Random(1))
    Mode.cheat = True
    for _ in range(20):
        human.deduct_damage(1)
        hobbits.deduct_damage(1)
    assert human.hit_points == 20
    assert hobbits.hit_points < 10
    Mode.cheat = False
    human.deduct_damage(3)
    assert human.hit_points == 17


def test_mode():
    assert (Mode.NEUTRAL, Mode.WON, Mode.LOST) == (0, 1, 2)
    Mode.debug = Mode.cheat = True
    Mode.set_game_status(Mode.LOST)
    with pytest.raises(ValueError, match="status"):
        Mode.set_game_status(3)
    assert Mode.check_game_status() == Mode.LOST
    Mode.reset()
    assert not Mode.debug
    assert not Mode.cheat
    assert Mode.check_game_status() == Mode.NEUTRAL
