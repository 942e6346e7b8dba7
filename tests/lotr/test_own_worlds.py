"""A student's own world and command processor."""

import copy
import re
import subprocess

import pytest
from helpers import examples_in, lotr_with, play, play_in, run_script, world_of

from middleearth import lotr
from middleearth.lotr import (
    CommandProcessor,
    FileMEWorld,
    Goblin,
    Hobbit,
    Human,
    MEObject,
    MEWorld,
    Mode,
    Story,
    UrukHai,
)


class Wall(MEObject):
    DEFAULT_APPEARANCE = "#"


def world_class(**members):
    return type("OwnWorld", (MEWorld,), members)


def test_the_example_of_a_larger_world_a_trap_and_a_cheat():
    output = run_script(examples_in(".")[1], "--seed", 1, typed="0 9 4 3 2")
    assert "  3 q  go back\n  4    heal Boromir\nType 1 to 4, or d, c or q." in output
    assert "Boromir feels better." in output
    assert "Boromir moved to (1,0).\nBoromir sinks up to his knees.\n" in output
    assert "Hit points: Boromir 30," in output


def test_the_example_of_a_bot_wins_some_games_and_loses_some():
    assert 20 < int(run_script(examples_in(".")[2]).split()[0]) < 90


@pytest.mark.parametrize("number", [0, 1])
def test_the_examples_pass_on_the_exit_status(number):
    with pytest.raises(subprocess.CalledProcessError, match="status 2"):
        run_script(examples_in(".")[number], "--map", "nowhere")


def test_the_game_calls_an_overridden_display():
    world = world_class(display=lambda self: print("FOG"))(1)
    output = play_in(world, "5 5")
    assert output.count("FOG\n") == 8
    assert "|" not in output  # Seven a turn, and then one.


@pytest.mark.parametrize("parent", [MEWorld, FileMEWorld])
def test_map_makes_a_file_world_of_any_class(parent):
    worlds = []

    class Spy(CommandProcessor):
        def start(self):
            worlds.append(self.world)

    own = type("Own", (parent,), {})
    play(lotr_with(world_class=own, processor_class=Spy), "--map data/win.txt", "")
    assert isinstance(worlds[0], FileMEWorld) and isinstance(worlds[0], own)
    assert worlds[0].hobbits.location == (7, 9)


def test_map_replaces_the_file_that_a_class_chooses():
    class Fixed(FileMEWorld):
        def __init__(self, seed):
            super().__init__("data/open.txt", seed)

    options = "--seed 1 --map data/win.txt"
    assert play(lotr_with(world_class=Fixed), options, "5") == play(lotr, options, "5")


def test_a_new_world_is_neutral():
    Mode.set_game_status(Mode.WON)
    MEWorld()
    assert Mode.check_game_status() == Mode.NEUTRAL


@pytest.mark.parametrize("size", [3, 6, 12])
def test_size_is_enough(size, tmp_path):
    own = world_class(SIZE=size)
    assert (own.MAX, "".join(own().rows).count("X"), own().rows[-1][-1]) == (size - 1, 1, "X")
    rows = [".h".ljust(size, "."), *["." * size] * (size - 2), "X".rjust(size, ".")]
    (tmp_path / "map").write_text("\n".join(rows))
    output = play(lotr_with(world_class=own), f"--map {tmp_path / 'map'}", "")
    route = [(0, n) for n in range(2, size)] + [(n, size - 1) for n in range(1, size)]
    assert re.findall(r"hobbits moved to (.*)\.", output) == [f"({r},{c})" for r, c in route]
    assert "Congratulations" in output


def test_the_numbers_of_a_large_grid_line_up():
    assert str(world_class(SIZE=12)()).split("\n")[:4] == [
        "                       1 1",
        "   0 1 2 3 4 5 6 7 8 9 0 1",
        "   - - - - - - - - - - - -",
        " 0|B|h| | | | | | | | | | |",
    ]


@pytest.mark.parametrize("step", ["move_hobbits", "hobbits_attack", "move_orcs", "orcs_attack"])
def test_a_step_can_add_a_sentence(step):
    def with_rain(self):
        return [*getattr(MEWorld, step)(self), Story("It rains.")]

    assert play_in(world_class(**{step: with_rain})(1), "0 1 3 5 5").count("\nIt rains.\n") == 1


def test_a_kind_that_takes_over_a_symbol_is_listed_once_with_its_own_figures():
    class Archer(UrukHai):
        MAX_HIT_POINTS, DEFAULT_RANGE = 30, 3

        def attack(self):
            self.world.grid[0][0] = None  # The real world must not see this.
            return self.roll(1, 500) + len(self.world.orcs)

    class Shy(Hobbit):
        HIDE_TERRAIN = 90

    world = world_of("Bh", "", "", "", "U", kinds=(*MEWorld.KINDS, Archer, Shy))
    assert re.findall(r"(?m)^  ([hU]) +\S+ +(\d+) +(\S+) +(.*)", play_in(world, "")) == [
        ("h", "10", "1-6", "hide 90% of the time"),
        ("U", "30", "2-501", "has a range of 3"),
    ]
    assert world.boromir


@pytest.mark.parametrize(
    ("rows", "turns"), [(["h.#"], 50), (["h.#", *[""] * 6, "###", "###", "g.#"], 2000)]
)
def test_a_game_that_cannot_end_stops_and_says_why(rows, turns):
    output = play_in(world_of(*rows, kinds=(*MEWorld.KINDS, Wall)), "")
    assert f"cannot end: the hobbits have been stuck at (0,1) for {turns} turns." in output
    assert "it is taken by the wall" in output
    assert "Alas" not in output
    assert Mode.check_game_status() == Mode.NEUTRAL


def test_a_creature_learns_its_place_when_it_is_put_there_and_not_when_it_is_listed():
    world = world_of("h")
    world.grid[4][5] = goblin = Goblin(world.random)
    assert (goblin.location, goblin.world) == ((4, 5), world)
    goblin.update_location(9, 0)
    assert world.humanoids[1].location == (9, 0)


def test_a_row_may_be_replaced_by_a_plain_list():
    world = world_of("h", draws=[(9, 1)])
    world.grid[4] = [None] * 9 + [Goblin(world.random)]
    world.move_orcs()
    assert (world.rows[0][0], world.rows[5][9]) == ("h", "g")


def with_cheats(**cheats):
    class Cheater(CommandProcessor):
        def extra_cheats(self):
            return {label: lambda cheat=cheat: cheat(self) for label, cheat in cheats.items()}

    return lotr_with(processor_class=Cheater)


@pytest.mark.parametrize("before", ["", "2"])
@pytest.mark.parametrize(
    "cheat", [lambda game: setattr(game, "done", True), lambda _: Mode.set_game_status(Mode.WON)]
)
def test_a_cheat_can_end_the_game_at_once(cheat, before):
    output = play(with_cheats(end=cheat), "--seed 2", f"{before} 0 4 3 5 5 5")
    assert output.count("Cheat menu") == 1
    assert not re.search("Move Boromir|Attack|moved", output.split("Cheat menu")[1])


def test_a_cheat_can_go_back_to_a_saved_world():
    game = with_cheats(
        save=lambda game: setattr(game, "saved", copy.deepcopy(game.world)),
        load=lambda game: setattr(game, "world", game.saved),
    )
    loaded = play(game, "--seed 2", "0 4 3 2 5 3 5 0 5 3 3 5").split("5    load\n")[-1]
    fresh = play(lotr, "--seed 2", "3 5")
    assert loaded.replace("Turn 4", "Turn 2") == fresh[fresh.index("Move Boromir") :]


@pytest.mark.parametrize(("kind", "role"), [(Human, "boromir"), (Hobbit, "hobbits")])
def test_a_second_hero_is_an_ally_for_as_long_as_the_first_is_there(kind, role):
    world = world_of("", "", "B.h")
    world.grid[0][0] = second = kind(world.random)
    first = getattr(world, role)
    assert (first.row, world.allies) == (2, [second])
    world.grid[2][first.column] = None
    assert getattr(world, role) is second


def test_of_two_humans_at_the_start_the_b_is_steered():
    aragorn = type("Aragorn", (Human,), {"DEFAULT_APPEARANCE": "A"})
    assert world_of("ABh", kinds=(*MEWorld.KINDS, aragorn)).boromir.appearance == "B"


def test_has_moved_says_who_has_had_their_move_in_this_turn():
    world = world_of("Bh", *[""] * 6, "g")
    creatures = [world.boromir, world.hobbits, *world.orcs]
    steps = [lambda: world.move_boromir(2), world.move_hobbits, world.move_orcs]
    for number, step in [*enumerate(steps, start=1)] * 2:
        step()
        assert [c.has_moved for c in creatures] == [True] * number + [False] * (3 - number)
