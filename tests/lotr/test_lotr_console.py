"""The Fellowship game's turn, menus, debug lines and --brief."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, SIGN_OFFS, play

from middleearth import lotr

WHOLE_GAME = "2 5 3 5 6 2 3 5 3 5 3 5 3 5 6 5 3 3 6 5 1 5"
COMPASS = dict(zip("nw n ne w e sw s se".split(), "78946123", strict=True))
LETTERS = {"Turn": "T", "Hit points": "w", "Move Boromir": "M", "Attack.": "A", "Cheat menu": "C"}


def outline(options, typed):
    """A letter for each turn number, display of the world and menu, in order."""
    found = re.findall(f"(?m)^({'|'.join(LETTERS)})", play(lotr, f"--seed 1 {options}", typed))
    return "".join(LETTERS[start] for start in found)


def test_introduction_comes_once_and_first_and_sign_off_last():
    output = play(lotr, "--seed 2", WHOLE_GAME)
    assert output.rfind("THE BREAKING OF THE FELLOWSHIP") == 0
    assert output.endswith(SIGN_OFFS["lotr"])


def test_turns_are_numbered_from_one():
    # The hobbits need 17 steps, and in this game an orc holds them up once.
    output = play(lotr, "--seed 2", WHOLE_GAME)
    assert output.count("The hobbits cannot move") == 1
    assert re.findall(r"(?m)^Turn (\d+)$", output) == [str(turn) for turn in range(1, 19)]


def test_each_of_six_steps_is_followed_by_a_display():
    assert outline("", "5 5") == "TwMwAwwwww" + "TwM"


def test_the_steps_come_in_the_handouts_order():
    output = play(lotr, "--seed 2", "2 5")
    assert re.findall(r"\n\n(Boromir \w+|The hobbits \w+|No orc is next|The orcs \w+)", output) == [
        *("Boromir moved", "Boromir did", "The hobbits moved"),
        *("No orc is next", "The orcs moved", "The hobbits hid"),
    ]


def test_a_win_ends_the_turn_at_once():
    assert outline("--map data/win.txt", "5 5 5 5 5 5") == "TwMwAwwwww" + "TwMwAww"
    assert "hobbits 10\nCongratulations!" in play(lotr, "--map data/win.txt", "5 5 5 5")


def test_a_loss_displays_the_world_and_consoles():
    assert "Boromir 0, hobbits 0\nAlas" in play(lotr, "--seed 3 --map data/loss.txt", "")


def test_without_boromir_the_game_runs_by_itself():
    assert re.fullmatch("TwMwAwwwww(Twwwww)+Tww", outline("--map data/boromir-falls.txt", "5 5 q"))


@pytest.mark.parametrize(
    "word", ["q", "Q", "-1", "-07", "-" + "9" * 5000], ids=lambda word: word[:3]
)
def test_quitting_from_either_menu(word):
    assert outline("", f"{word} 5") == "TwM"
    assert outline("", f"5 {word} 5") == "TwMwA"


@pytest.mark.parametrize(("word", "key"), COMPASS.items())
def test_compass_points_are_keys(word, key):
    options = "--seed 1 --map data/bow.txt"
    assert play(lotr, options, word) == play(lotr, options, key)


def test_an_impossible_order_is_asked_again_without_a_display():
    assert outline("", "8 6 2 3 5") == "TwMMMwAAwwwww" + "TwM"
    output = play(lotr, "--seed 1", "8 6 2 3")
    assert re.search("(?s)off the grid.*taken by the hobbits.*no orc in that direction", output)


def test_the_attack_menu_names_the_keys_that_hit():
    assert "Keys that hit an orc: 6 9\n" in play(lotr, "--map data/boxed-in.txt", "5")


def test_the_cheat_menu_is_hidden_stays_open_and_goes_back():
    assert outline("", "0 1 2 3 5 0 d c q") == "TwMCCCMwACCCA"
    assert not re.search("(?i)cheat|debug", play(lotr, "--seed 1", "5 5"))


def test_the_cheat_menu_shows_both_states():
    states = re.findall(r"now (\w+)", play(lotr, "", "0 1 2 d c"))
    assert states == "off off  on off  on on  off on  off off".split()


EVIDENCE = re.findall(
    r"(?m)\| `([\w-]+)` \| (\d+) \| `(.+)` \|$", (ROOT / "middleearth/lotr/README.md").read_text()
)


@pytest.mark.parametrize(("case", "turn", "evidence"), EVIDENCE)
def test_the_feature_list_points_to_real_debug_lines(case, turn, evidence):
    turns = Path(f"sample_runs/lotr/{case}.out").read_text().split("\nTurn ")
    assert re.search(f"(?m)^>> .*{re.escape(evidence)}", turns[int(turn)])


def test_the_feature_list_has_both_ends_of_every_damage_range():
    rolls = re.findall(r"(\w) at \S+ on .* rolled (\d+)", "\n".join(row[2] for row in EVIDENCE))
    assert {"".join(roll) for roll in rolls} == set("B4 B13 h1 h6 g1 g8 U3 U9".split())


def test_debug_can_start_on_and_adds_only_its_own_lines():
    output = play(lotr, "--seed 3 --map data/loss.txt --debug", "")
    assert ">> status: NEUTRAL -> LOST\n" in output
    assert re.sub(r"(?m)^>>.*\n", "", output) == play(lotr, "--seed 3 --map data/loss.txt", "")


def test_the_terminals_extra_keys_change_no_transcript():
    output = play(lotr, "--seed 2", b"?\n5\n\n")
    assert (output.count("Type 1 to 9"), output.count("did not attack")) == (1, 0)


def test_brief_displays_only_before_a_menu_and_at_the_end():
    assert outline("--brief --map data/win.txt", "5 5") == "TwM" + "TwMw"
    assert outline("--brief --map data/uruk-falls.txt", "5 5") == "TwMwA" + "TwM"
    assert re.fullmatch("T+w", outline("--brief --map data/loss.txt", ""))


def test_brief_plays_the_same_game():
    def story(output):
        return re.findall(r"(?m)^(?:Turn|The |No orc|Boromir (?!did not)).*", output)

    brief = play(lotr, "--seed 2 --brief", Path("sample_runs/lotr/brief.in").read_bytes())
    assert story(brief) == story(play(lotr, "--seed 2", WHOLE_GAME))
    assert "Congratulations!" in brief


def test_redirected_play_never_waits(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("slept"))
    assert play(lotr, "--seed 2 --delay 60", WHOLE_GAME) == play(lotr, "--seed 2", WHOLE_GAME)
