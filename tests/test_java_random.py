import pytest

from middleearth.java_random import Random


@pytest.mark.parametrize(
    ("seed", "bound", "from_openjdk"),
    [
        (42, 10, [0, 3, 8, 4, 0]),
        (42, 8, [5, 0, 5, 0, 2]),
        (-1, 10, [3, 5, 9, 9, 4]),
        (42, 2**30 + 1, [117392763, 102948884, 662969970, 595021505, 196118093]),
    ],
)
def test_numbers_are_javas(seed, bound, from_openjdk):
    random = Random(seed)
    assert [random.next_int(bound) for _ in range(5)] == from_openjdk


@pytest.mark.parametrize("bound", [0, -1, 2**31])
def test_bound_is_a_positive_java_int(bound):
    with pytest.raises(ValueError, match="bound"):
        Random(1).next_int(bound)


def test_fresh_seeds_are_short_and_can_be_replayed():
    randoms = [Random() for _ in range(20)]
    assert len({random.seed for random in randoms}) > 1
    for random in randoms:
        assert 0 <= random.seed < 1_000_000
        assert random.next_int(10**9) == Random(random.seed).next_int(10**9)
