"""What holds in every game, on any seed, map and input."""

import re
from itertools import product

from helpers import play_in, world_of
from hypothesis import given
from hypothesis import strategies as st

from middleearth._console import Console
from middleearth.lotr import Mode

SQUARES = [square for square in product(range(10), repeat=2) if square != (9, 9)]
seeds = st.integers(-(2**63), 2**63 - 1)
keys = st.lists(st.sampled_from("12346789555"), min_size=20, max_size=150).map(" ".join)


@st.composite
def maps(draw, heroes=("hB", "hB", "h")):
    orcs = st.text("gU", max_size=8) | st.text("gU", min_size=30, max_size=97)
    symbols = draw(st.sampled_from(heroes)) + draw(orcs)
    placed = dict(zip(draw(st.permutations(SQUARES)), symbols, strict=False))
    return ["".join(placed.get((row, column), ".") for column in range(10)) for row in range(10)]


class Inspector(Console):
    """Checks the world each time it is displayed."""

    def __init__(self, world):
        super().__init__()
        self.world = world
        self.hit_points = {piece: piece.hit_points for row in world.grid for piece in row if piece}
        self.exit = world.grid[9][9]
        del self.hit_points[self.exit]
        self.displays = 0

    def show(self):
        self.displays += 1
        grid = self.world.grid
        assert [len(row) for row in grid] == [10] * 10
        living = [piece for piece in self.hit_points if piece.hit_points > 0]
        expected = {(9, 9): self.exit} | {(piece.row, piece.column): piece for piece in living}
        assert {
            (r, c): piece for r, row in enumerate(grid) for c, piece in enumerate(row) if piece
        } == expected
        assert len(expected) == len(living) + (Mode.check_game_status() != Mode.WON)
        for piece, before in self.hit_points.items():
            assert piece.hit_points <= before
            self.hit_points[piece] = piece.hit_points


@given(seeds, maps(), keys, st.sampled_from(["", "0 2 3"]))
def test_pieces_are_never_doubled_lost_misplaced_or_healed(seed, rows, typed, cheat):
    inspector = Inspector(world_of(*rows, seed=seed))
    play_in(inspector.world, f"{cheat} {typed}", inspector)
    assert inspector.displays


@given(seeds, maps(heroes=["h"]))
def test_a_game_without_boromir_ends(seed, rows):
    play_in(world_of(*rows, seed=seed), "")
    assert Mode.check_game_status() in (Mode.WON, Mode.LOST)


@given(seeds, maps(heroes=["hB"]), keys)
def test_debug_changes_nothing_but_its_own_lines(seed, rows, typed):
    def from_the_last_cheat_menu(toggles):
        return play_in(world_of(*rows, seed=seed), f"0 {toggles} 3 5 {typed}").split("go back")[-1]

    debug = from_the_last_cheat_menu("1")
    assert ">>" in debug
    assert re.sub(r"(?m)^>>.*\n", "", debug) == from_the_last_cheat_menu("1 1")


@given(seeds, maps(), keys)
def test_output_is_plain_ascii_within_80_columns(seed, rows, typed):
    for line in play_in(world_of(*rows, seed=seed), f"0 1 3 {typed}").split("\n"):
        assert re.fullmatch("([ -~]{0,79}[!-~])?", line)
