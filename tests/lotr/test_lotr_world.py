"""The six steps. A scripted generator pins every draw: its bound, its order and its meaning."""

import pytest
from helpers import world_of

from middleearth.lotr import FileMEWorld, MEWorld, Mode

EMPTY = [""]


def top(world, count):
    return [row.replace(" ", ".").rstrip(".") for row in world.rows[:count]]


def keys(*numbers):
    return [(9, number - 1) for number in numbers]


@pytest.mark.parametrize("world", [MEWorld, lambda: FileMEWorld("data/input.txt")])
def test_starting_positions(world):
    squares = {(r, c): piece for r, row in enumerate(world().grid) for c, piece in enumerate(row)}
    assert len(squares) == 100
    assert {square: piece.appearance for square, piece in squares.items() if piece is not None} == {
        **{(0, 0): "B", (0, 1): "h", (2, 3): "U", (8, 4): "U"},
        **{(4, 6): "g", (6, 1): "g", (6, 9): "g", (9, 9): "X"},
    }


def test_display():
    lines = str(MEWorld()).split("\n")
    assert lines[:3] == ["  0 1 2 3 4 5 6 7 8 9", "  - - - - - - - - - -", "0|B|h| | | | | | | | |"]
    assert lines[1::2] == ["  - - - - - - - - - -"] * 11
    assert lines[20::2] == ["9| | | | | | | | | |X|", "Hit points: Boromir 20, hobbits 10"]


def test_a_moved_piece_is_the_same_object():
    world = world_of("Bh", draws=[])
    boromir = world.grid[0][0]
    world.move_boromir(3)
    world.move_boromir(5)
    assert world.grid[1][1] is boromir
    assert (world.grid[0][0], boromir.row, boromir.column) == (None, 1, 1)


@pytest.mark.parametrize("key", [6, 9, 3, 8, 4, 2], ids="edge edge edge hobbits orc exit".split())
def test_boromir_moves_only_to_empty_squares(key):
    world = world_of(*EMPTY * 7, ".........h", "........gB", draws=[])
    before = world.rows
    with pytest.raises(ValueError):
        world.move_boromir(key)
    assert world.rows == before


@pytest.mark.parametrize("key", [8, 2, 3, 6], ids="edge empty empty hobbits".split())
def test_boromir_attacks_only_orcs(key):
    with pytest.raises(ValueError):
        world_of("Bh", "", "g.U", draws=[]).boromir_attacks(key)


@pytest.mark.parametrize(
    ("orc", "draws", "left"),
    [("g", [1], "Bg"), ("g", [2], "B"), ("U", [9], "BU"), ("U", [3, 3], "B")],
)
def test_an_orc_leaves_the_grid_at_zero(orc, draws, left):
    world = world_of(f"B{orc}", "h", draws=[(10, draw) for draw in draws])
    for _ in draws:
        world.boromir_attacks(6)
    assert top(world, 1) == [left]


def test_hobbits_go_east_then_south_and_win():
    world, route = world_of(".h", draws=[]), []
    while Mode.check_game_status() == Mode.NEUTRAL:
        world.move_hobbits()
        route.append(world.hobbits.location)
    assert route == [(0, column) for column in range(2, 10)] + [(row, 9) for row in range(1, 10)]
    assert (Mode.check_game_status(), world.rows[9][9]) == (Mode.WON, "h")


@pytest.mark.parametrize("rows", [["hB"], ["hg"], [".........h", ".........U"]])
def test_blocked_hobbits_wait(rows):
    world = world_of(*rows, draws=[])
    world.move_hobbits()
    assert top(world, len(rows)) == rows


def test_hobbits_attack_the_weakest_adjacent_orc_first_in_reading_order():
    world = world_of("U.g.g", "gh", draws=[(6, 1), (6, 0)])
    world.orcs[2].hit_points = 1  # The weakest of all, but too far away.
    world.hobbits_attack()
    assert [orc.hit_points for orc in world.orcs] == [14, 4, 1, 6]
    world.orcs[3].hit_points = 3
    world.hobbits_attack()
    assert [orc.hit_points for orc in world.orcs] == [14, 4, 1, 2]


def test_orcs_move_once_a_turn_in_reading_order():
    draws = keys(2, 4) + keys(6, 5)
    world = world_of("gU......h", draws=draws)
    world.move_orcs()
    assert top(world, 2) == ["U.......h", "g"]
    world.move_orcs()
    assert (top(world, 2), draws) == ([".U......h", "g"], [])


def test_a_refused_square_is_drawn_again():
    world = world_of(*EMPTY * 8, "........hg", draws=keys(6, 4, 2, 8))
    world.move_orcs()
    assert world.orcs[0].location == (7, 9)


def test_an_orc_gives_up_after_twenty_draws():
    draws = keys(*[8] * 20)
    world = world_of("g.h", draws=draws)
    world.move_orcs()
    assert (top(world, 1), draws) == (["g.h"], [])


@pytest.mark.parametrize(("orc", "reach"), [("g", 1), ("U", 2)])
def test_an_orc_reaches_a_full_square_and_no_further(orc, reach):
    squares = {(row, column) for row in range(9) for column in range(9)} - {(4, 4)}
    for row, column in squares:
        rows = [["."] * 10 for _ in range(10)]
        rows[4][4], rows[row][column], rows[9][0] = orc, "B", "h"
        world = world_of(*map("".join, rows))
        world.orcs_attack()
        in_reach = abs(row - 4) <= reach and abs(column - 4) <= reach
        assert (world.boromir.hit_points < 20) == in_reach


@pytest.mark.parametrize(
    ("row", "draws", "hit_points"),
    [
        ("hUB", [(7, 0)], (17, 10)),
        ("hU.B", [(7, 0), (100, 50)], (20, 7)),
        ("hU.B", [(7, 0), (100, 49)], (20, 10)),
        ("Ug.Bh", [], (20, 10)),
        ("UhB", [(7, 6), (100, 99)], (20, 1)),
    ],
    ids=["tie", "nearer", "hidden", "out of range", "nearer and in the way"],
)
def test_an_orc_attacks_the_nearest_hero(row, draws, hit_points):
    world = world_of(row, draws=draws)
    world.orcs_attack()
    assert (world.hit_points, draws) == (hit_points, [])


def test_the_bow_shoots_over_a_piece():
    world = world_of("UgB......h", draws=[(7, 1), (8, 0)])
    world.orcs_attack()
    assert world.hit_points == (15, 10)


def test_cheat_mode_still_draws_the_damage():
    draws = [(8, 7)]
    world = world_of("gB.h", draws=draws)
    Mode.cheat = True
    world.orcs_attack()
    assert (world.hit_points, draws) == ((20, 10), [])


def test_when_boromir_falls_the_next_orc_turns_on_the_hobbits():
    world = world_of("gBg", "..h", draws=[(8, 7), (8, 1), (100, 99)])
    world.boromir.hit_points = 3
    world.orcs_attack()
    assert (top(world, 1), world.hit_points) == (["g.g"], (0, 8))
    assert Mode.check_game_status() == Mode.NEUTRAL


def test_slaying_the_hobbits_ends_the_orcs_attacks():
    world = world_of("gh.gB", draws=[(8, 7), (100, 50)])
    world.hobbits.hit_points = 8
    world.orcs_attack()
    assert (top(world, 1), world.hit_points) == (["g..gB"], (20, 0))
    assert Mode.check_game_status() == Mode.LOST
