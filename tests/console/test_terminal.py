"""Both games in a real pseudo-terminal."""

import os
import re
import select
import struct
import subprocess
from unittest.mock import Mock

import pytest
from helpers import PATIENCE, SIGN_OFFS, command, play

from middleearth import lotr

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
fcntl = pytest.importorskip("fcntl")

PROMPT = re.compile(r"(to begin\.|quits|u, d, r, l\.|X to quit\.|[tT]hanks for playing.)\r\n\Z")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
RULE = "  - - - - - - - - - -"


class Session:
    """A game at an 80-column terminal. Each call waits for the next prompt."""

    def __init__(self, name, options, height, environment):
        self.height, self.raw = height, ""
        self.keyboard, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", height, 80, 0, 0))
        self.process = subprocess.Popen(
            command(name, *options.split()),
            **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
            env=os.environ | {"TERM": "xterm"} | environment,
        )
        os.close(terminal)
        self.press("")

    def press(self, keys):
        os.write(self.keyboard, keys.encode())
        new = ""
        while not PROMPT.search(new):
            assert select.select([self.keyboard], [], [], PATIENCE)[0], new
            new += os.read(self.keyboard, 65_536).decode()
        self.raw += new
        return self.screen

    def type(self, words):
        return [self.press(f"{word}\n") for word in words.split()][-1]

    @property
    def screen(self):
        lines = COLOUR.sub("", self.raw).split("\r\n")
        assert max(map(len, lines)) <= 80
        return "\n".join(lines[-self.height :])


@pytest.fixture
def terminal():
    sessions = []

    def open_session(name, options="", height=24, **environment):
        sessions.append(Session(name, options, height, environment))
        return sessions[-1]

    yield open_session
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.keyboard)


def test_the_rules_wait_to_be_read(terminal):
    screen = terminal("lotr", "--seed 2").screen
    assert screen.startswith("THE BREAKING")
    assert screen.endswith("--seed 2.\nPress Enter to begin.\n")


def test_every_menu_has_its_whole_board_in_view(terminal):
    session = terminal("lotr", "--seed 2 --delay 0")
    screens = [session.press("\n"), *map(session.type, "2 5 3 5 6 2 3 5".split())]
    for screen in screens:
        assert re.search(
            r"  0 1 2 3 4 5 6 7 8 9\n(\d\|.*\n){10}Hit points.*\n(.+\n){4,5}\Z", screen
        )
    assert "Last turn: hobbits hid.\nMove" in screens[2]
    assert "Last turn: Boromir took 6.\nMove" in screens[4]


def test_a_tall_terminal_keeps_the_rule_lines_and_needs_no_enter(terminal):
    screen = terminal("lotr", height=60).screen
    assert screen.startswith("THE BREAKING")
    assert screen.count(RULE) == 11


@pytest.mark.parametrize(("height", "rules"), [(29, 0), (30, 11)])
def test_rule_lines_go_only_when_they_do_not_fit(terminal, height, rules):
    session = terminal("lotr", "--seed 2 --delay 0", height)
    session.press("\n")
    assert session.type("2 5").split("Turn 2\n")[1].count(RULE) == rules


@pytest.mark.parametrize(("name", "symbols"), [("lotr", "BhgUX"), ("troll", "PT$")])
def test_each_kind_of_piece_has_its_own_colour(terminal, name, symbols):
    colours = dict(re.findall(r"\|\x1b\[([0-9;]+)m(.)\x1b\[0m", terminal(name, height=60).raw))
    assert sorted(colours.values()) == sorted(symbols)


@pytest.mark.parametrize("setting", [{"NO_COLOR": "1", "FORCE_COLOR": "1"}, {"TERM": "dumb"}])
def test_colour_can_be_turned_off(terminal, setting):
    assert "\x1b" not in terminal("troll", **setting).raw


def test_the_seed_shown_plays_the_same_game(terminal):
    screen = terminal("troll").screen
    assert terminal("troll", re.search(r"--seed \d+", screen)[0]).screen == screen


@pytest.mark.parametrize("name", SIGN_OFFS)
def test_one_ctrl_d_signs_off(terminal, name):
    session = terminal(name)
    assert session.press("\x04").endswith(SIGN_OFFS[name])
    assert session.process.wait(PATIENCE) == 0


def test_the_troll_game_helps_a_newcomer(terminal):
    session = terminal("troll", "--seed 123")
    assert re.match(r"(?s)Welcome.*cannot be won.*--fair.*\? .* h .*Life left: 160", session.screen)
    assert "Life left: 150\nEnter your move" in session.type("r")
    assert "quit\nLife left: 150\n" in session.type("?")
    assert "Move 2 (u) lost the game; d or r could win." in session.type("u r r")


def test_a_winner_is_told_no_verdict(terminal):
    screen = terminal("troll", "--seed 123").type(" ".join("rdddddddrrrrrrrr"))
    assert "Player wins!" in screen
    assert "could" not in screen


def test_a_board_that_could_never_be_won_says_so(terminal):
    assert "No play could have won" in terminal("troll", "--seed 1239").type("d d d d")


def test_the_game_waits_after_each_computer_step_that_did_something(monkeypatch):
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._has_room", lambda lines: True)
    monkeypatch.setattr("time.sleep", sleep := Mock())
    play(lotr, "--map data/open.txt", "5 5")  # The hobbits move, and nothing else happens.
    play(lotr, "--seed 2 --delay 2", "2 5")  # The hobbits move; the orcs move and attack.
    assert [call.args[0] for call in sleep.call_args_list] == [0.3, 2, 2, 2]


@pytest.mark.parametrize("redirected", ["stdin", "stdout"])
def test_half_a_terminal_is_none(redirected):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"x\n")
    streams = {"stdin": terminal, "stdout": terminal, redirected: subprocess.PIPE}
    with subprocess.Popen(command("troll"), **streams) as process:
        output = process.communicate(timeout=PATIENCE)[0] or os.read(keyboard, 65_536)
    os.close(keyboard)
    os.close(terminal)
    assert b"Troll Game" in output
    assert not re.search(rb"\x1b|--seed|Life", output)
