"""A student's own creatures, and pieces put on the grid or taken off it by hand."""

import re
from pathlib import Path

import pytest
from helpers import README_CREATURE, play_in, run_script, world_of

from middleearth.lotr import (
    CommandProcessor,
    FileMEWorld,
    Goblin,
    Human,
    Humanoid,
    ImpossibleOrder,
    MEObject,
    MEWorld,
    Mode,
    Outcome,
    main,
)


class Warg(Humanoid):
    DEFAULT_APPEARANCE = "w"
    IS_ORC = True

    def attack(self):
        return self.roll(2, 5)


class Elf(Humanoid):
    DEFAULT_APPEARANCE = "e"
    IS_ORC = False

    def attack(self):
        return 3


class Rock(MEObject):
    DEFAULT_APPEARANCE = "O"


class Giant(Goblin):
    DEFAULT_APPEARANCE = "G"


KINDS = (*MEWorld.KINDS, Warg, Elf, Rock, Giant)


class WildFileWorld(FileMEWorld):
    KINDS = KINDS


def test_the_example_on_the_fellowships_page(tmp_path):
    output = run_script(README_CREATURE, "--seed", 3, typed="5 " * 12)
    assert "\n  w  warg          8       2-5\n" in output
    assert "The orcs moved: w to (1,0), w to (3,3)" in output  # Each is a step nearer to Boromir.
    assert re.search(r"The warg at \(\d,\d\) hit Boromir for [2-5]\.", output)

    (tmp_path / "map").write_text(Path("data/input.txt").read_text().replace("g", "W"))
    assert "\n6| |w| | | | | | | |w|" in run_script(README_CREATURE, "--map", tmp_path / "map")


def test_a_new_orc_moves_fights_and_is_narrated():
    world = world_of("Bw", *[""] * 7, "h", kinds=KINDS, draws=[(9, 1), (4, 3), (10, 9)])
    output = play_in(world, "5 5 5 3")
    assert "The orcs moved: w to (1,1)." in output
    assert "The warg at (1,1) fell." in output
    assert "The warg at (1,1) hit Boromir for 5." in output


def test_a_creature_that_is_no_orc_is_an_ally():
    world = world_of("e.g", *[""] * 7, "h.......B", kinds=KINDS, draws=[(9, 5), (9, 4), (8, 7)])
    output = play_in(world, "5 5")
    assert "The elf at (0,0) moved to (0,1)." in output
    assert "The elf at (0,1) hit the goblin at (0,2) for 3." in output
    assert "The goblin at (0,2) hit the elf at (0,1) for 8.\nThe elf at (0,1) fell." in output


def test_the_introduction_lists_each_kind_of_creature():
    output = play_in(world_of("Bh", kinds=KINDS), "")
    table = re.findall(r"(?m)^  (\S)  (\S+) +(\d+) +(\S+)", output)
    assert table == [
        *[("B", "Boromir", "20", "4-13"), ("h", "hobbits", "10", "1-6")],
        *[("g", "goblin", "6", "1-8"), ("U", "Uruk-hai", "14", "3-9")],
        *[("w", "warg", "6", "2-5"), ("e", "elf", "6", "3"), ("G", "giant", "6", "1-8")],
    ]


def test_a_map_may_hold_the_kinds_of_its_world_and_no_others(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("hWogG\n" + "\n" * 8 + "         X")
    assert [type(piece) for piece in WildFileWorld(path).grid[0][1:5]] == [
        Warg,
        Rock,
        Goblin,
        Giant,
    ]
    with pytest.raises(ValueError, match="unknown symbol 'W'"):
        FileMEWorld(path)


def test_a_symbol_with_no_kind_is_not_dropped():
    with pytest.raises(ValueError, match="KINDS has the symbol 'w'"):
        world_of("hw")


@pytest.mark.parametrize(
    ("lost", "story"),
    [(2, "Boromir hit the armoured at (0,1) for 2."), (0, "Boromir could not hurt the armoured")],
)
def test_deduct_damage_need_return_nothing(lost, story):
    class Armoured(Warg):
        def deduct_damage(self, damage):
            self.hit_points -= lost

    assert story in play_in(world_of("Bw", "", "h", kinds=(*KINDS, Armoured)), "5 6")


def test_a_kind_words_its_own_defence():
    class Wraith(Warg):
        DEFENCE = "faded"
        DEFENCE_STORY = "{target} faded before {attacker}."

        def deduct_damage(self, damage):
            return Outcome.HIDDEN

    output = play_in(world_of("Bw", "", "h", kinds=(*KINDS, Wraith)), "0 1 3 5 6")
    assert ", faded, hp 6 -> 6\nThe wraith at (0,1) faded before Boromir." in output


def test_an_orc_put_on_the_grid_moves_from_where_it_was_put():
    world = world_of("", "", "h.B", draws=[(9, 1), (8, 2)])
    world.grid[0][3] = goblin = Goblin(world.random)
    world.move_orcs()
    world.orcs_attack()
    assert (world.grid[1][3], world.grid[0][3], world.hit_points) == (goblin, None, (17, 10))


def test_an_orc_taken_off_the_grid_is_gone():
    world = world_of("Bg", "h", draws=[])
    world.grid[0][1] = None
    assert (world.move_orcs(), world.orcs_attack(), world.rows[0].strip()) == ([], [], "B")


def test_hobbits_taken_off_the_grid_lose_the_game():
    world = world_of("h")
    world.grid[0][0] = None
    assert "Alas" in play_in(world, "")


def test_a_plain_object_is_in_the_way():
    world = world_of("B", "", "h")
    world.grid[0][1] = MEObject("#")
    output = play_in(world, "0 1 3 6")
    assert "occupied by #\nBoromir cannot move to (0,1): it is taken by the obstacle." in output


def test_the_scan_meets_an_orc_twice_and_moves_it_once():
    draws = [(9, 1)]
    world = world_of("g.h", draws=draws)
    world.move_orcs()
    assert world.grid[1][0].has_moved
    assert draws == []


def test_a_subclass_of_human_is_steered():
    class Aragorn(Human):
        DEFAULT_APPEARANCE = "A"
        NAME = "Aragorn"

    assert "Aragorn moved to (1,0)." in play_in(world_of("Ah", kinds=(*KINDS, Aragorn)), "2")


def test_an_impossible_order_says_why():
    with pytest.raises(ImpossibleOrder, match=r"\(0,1\) is not open"):
        MEWorld().move_boromir(6)


def test_pieces_have_a_readable_repr():
    world = MEWorld()
    assert repr([world.grid[2][3], world.grid[9][9]]) == (
        "[<UrukHai 'U' at (2,3), 14 hp>, <Exit 'X', 6 hp>]"
    )


def test_the_world_displays_itself(capsys):
    MEWorld().display()
    assert capsys.readouterr().out == f"{MEWorld()}\n"


def test_quitting_leaves_the_game_done_and_undecided(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "q")
    game = CommandProcessor()
    game.start()
    assert game.done
    assert game.main_selection == "q"
    assert Mode.check_game_status() == Mode.NEUTRAL


@pytest.mark.parametrize("step", ["hobbits_attack", "move_orcs"])
def test_a_world_may_end_the_game_in_any_step(step):
    world = MEWorld(1)
    setattr(world, step, lambda: Mode.set_game_status(Mode.WON) or [])
    output = play_in(world, "5 5")
    assert "Congratulations" in output
    assert "in range to attack" not in output


@pytest.mark.parametrize("method", ["attack", "move"])
def test_a_forgotten_return_is_reported_with_the_name_of_its_class(method, monkeypatch, capsys):
    warg = type("Warg", (Goblin,), {method: lambda self: None})
    world = world_of("Bg.h", kinds=(*MEWorld.KINDS, warg))
    with pytest.raises(ValueError, match=rf"^Warg\.{method}\(\) returned None"):
        world.orcs_attack()
        world.move_orcs()

    monkeypatch.setattr("builtins.input", lambda: "5")
    assert main([], world_class=type(world)) == 2
    assert f"Warg.{method}() returned None" in capsys.readouterr().err
