"""Both games in a real pseudo-terminal."""

import importlib.util
import os
import re
import select
import signal
import struct
import subprocess
import sys
from unittest.mock import Mock

import pytest
from helpers import (
    README_CREATURE,
    ROOT,
    SIGN_OFFS,
    TIMEOUT_SECONDS,
    command,
    play,
    run_script,
    wait_until,
)

from middleearth import lotr, troll

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
fcntl = pytest.importorskip("fcntl")

# The game's process prints this at each input(). A prompt's words do not show that it is complete.
WAITING = b"\0"
SIGNAL_WAITING = f"""\
import os, sys
sys.addaudithook(lambda event, _: event == "builtins.input" and os.write(1, {WAITING!r}))
"""
BOARD = re.compile(r"  0 1 2 3 4 5 6 7 8 9.*\n(\d(\|.){10}\|.*\n){10}")
REDRAW = re.compile(r"\x1b\[(\d+)F\x1b\[J")
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
readline = importlib.util.find_spec("readline")
RULE = "  - - - - - - - - - -"


def read_more(keyboard):
    """The next output on a terminal, or nothing once its other end is closed."""
    assert select.select([keyboard], [], [], TIMEOUT_SECONDS)[0], "gave up waiting"
    try:
        return os.read(keyboard, 65_536)
    except OSError:  # How Linux reports the end.
        return b""


class Session:
    """A game, or a script, at a terminal. Each call returns when it waits for input or ends."""

    def __init__(self, name, options, height, width, environment):
        self.height, self.width, self.raw = height, width, ""
        self.keyboard, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
        game = f"import runpy; runpy.run_module('middleearth.{name}', run_name='__main__')"
        script = game if name in SIGN_OFFS else name
        self.process = subprocess.Popen(
            [sys.executable, "-c", SIGNAL_WAITING + script, *options.split()],
            **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
            env=os.environ | {"TERM": "xterm"} | environment,
        )
        os.close(terminal)
        self.read_to_next_input()

    def read_to_next_input(self):
        """False if the game ended instead."""
        new = b""
        while WAITING not in new and (more := read_more(self.keyboard)):
            new += more
        self.raw += new.replace(WAITING, b"").decode()
        assert WAITING in new or self.process.wait(TIMEOUT_SECONDS) == 0, self.raw
        return WAITING in new

    def send(self, keys):
        if readline:  # Until it takes over, the terminal would echo keys by itself.
            wait_until(lambda: not termios.tcgetattr(self.keyboard)[3] & termios.ICANON)
        os.write(self.keyboard, keys.encode())

    def press(self, keys):
        self.send(keys)
        self.read_to_next_input()
        return self.screen

    def paste(self, text):
        """The last screen of a game that ends after it gets all this at once."""
        self.send(text)
        while self.read_to_next_input():
            pass
        assert re.search(r"playing[.!]\r\n", self.raw)
        return self.screen

    def type(self, words):
        return [self.press(f"{word}\n") for word in words.split()][-1]

    @property
    def screen(self):
        lines = []
        for line in COLOUR.sub("", self.raw).split("\r\n"):
            if redraw := REDRAW.match(line):
                del lines[-int(redraw[1]) :]
            lines.append(REDRAW.sub("", line))
        assert max(map(len, lines)) <= max(self.width, 50)
        return "\n".join(lines[-self.height :])


@pytest.fixture
def terminal():
    sessions = []

    def open_session(name, options="", height=24, width=80, **environment):
        sessions.append(Session(name, options, height, width, environment))
        return sessions[-1]

    yield open_session
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.keyboard)


def story_on(screen):
    """The words beside the last board."""
    frame = screen[[*BOARD.finditer(screen)][-1].start() :].split("\nHit points")[0]
    return " ".join(word for line in frame.split("\n") for word in line[25:].split())


def stories_in(raw):
    """The words beside all boards, and on pages that have no board."""
    lines = REDRAW.sub("", COLOUR.sub("", raw)).split("\r\n")
    return " ".join(" ".join(re.sub(r"^(  0 1.{17}|\d\|.{20})", "", n) for n in lines).split())


def started(terminal, options):
    session = terminal("lotr", f"--delay 0 {options}")
    session.press("\n")
    return session


def test_the_rules_wait_to_be_read(terminal):
    screen = terminal("lotr", "--seed 2").screen
    assert screen.startswith("THE BREAKING")
    assert "--brief" in screen
    assert screen.endswith("--seed 2.\nPress Enter to go on.\n")


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ("--seed 2", "2 5 3 5 6 2 3 5 3 5 3 5 3 5 6 5 3 3 6 5 1 5"),
        ("--seed 1 --map data/boxed-in.txt --debug", "5 5 " * 20),
        ("--seed 3 --map data/loss.txt --debug --brief", ""),
    ],
)
@pytest.mark.parametrize("delay", [0, 0.001])
def test_every_word_of_the_story_is_on_screen_at_some_prompt(terminal, options, typed, delay):
    session, keys = started(terminal, f"{options} --delay {delay}"), iter(typed.split())
    stories = [story_on(session.screen) if typed else stories_in(session.raw)]
    while not session.screen.endswith(SIGN_OFFS["lotr"]):
        waits = re.search(r"Enter (for more|to watch)\.\n\Z", session.screen)
        seen = len(session.raw)
        session.press("\n" if waits else f"{next(keys)}\n")
        if "Press Enter to watch" in session.raw or not typed:  # Now it scrolls.
            stories.append(stories_in(session.raw[seen:]))
        else:
            stories.append(story_on(session.screen))
    transcript = play(lotr, options, typed).split("(row,column).")[1]
    told = re.findall(r"(?m)^(?:Turn|The |No orc|Boromir|>>|Congrat|Alas).*", transcript)
    unread = " ".join(stories)
    for sentence in filter(lambda line: "out of range" not in line, told):
        assert sentence in unread
        unread = unread.split(sentence, 1)[1]


@pytest.mark.parametrize(("height", "width"), [(17, 69), (12, 80)], ids=["under", "beside"])
def test_a_page_of_the_story_has_the_board_of_its_own_time(terminal, height, width):
    options = "--seed 1 --map data/boromir-falls.txt --debug --delay 0"
    session = terminal("lotr", options, height, width)
    session.press("\n")  # The rules take two pages.
    session.press("\n")
    screen = session.type("5 5")
    assert re.search(r"Boromir 20, hobbits 10\n.*Enter for more.\n\Z", screen)  # He dies later.


def test_boromirs_fall_waits_and_the_end_sums_up(terminal):
    session = started(terminal, "--seed 1 --map data/boromir-falls.txt")
    story = story_on(session.type("5 5"))
    assert re.search("Boromir fell.*has fallen!.*now plays itself", story)
    assert session.screen.endswith("Press Enter to watch.\n")
    assert session.press("\n").endswith(SIGN_OFFS["lotr"])
    # The attacks did 9, 3, 4 and 6.
    assert "After 3 turns: Boromir dealt 0 damage, took 22, and fell." in story_on(session.screen)


def test_the_menus_show_only_what_can_be_done(terminal):
    session = started(terminal, "--seed 1 --map data/uruk-falls.txt")
    assert re.findall(
        r"\b\d [a-z]+\b", session.screen.split("a direction.")[1].split("q or")[0]
    ) == [*("5 stay", "2 s", "3 se")]
    assert "Nearby: U at (0,1) has 14 hp\nAttack" in session.type("5")
    assert "did not attack" not in session.press("\n")


def test_enter_passes_when_there_is_nothing_to_attack(terminal):
    session = started(terminal, "--seed 2")
    assert session.type("2").endswith("Nothing to attack. Press Enter to pass.\n")
    assert story_on(session.press("\n")).startswith("Boromir did not attack.")


def test_the_rules_a_wrong_key_and_the_cheat_menu_lose_no_board(terminal):
    session = started(terminal, "--seed 2")
    story = story_on(session.type("2 5"))
    assert re.search("(?s)THE BREAKING.*negative number quits", session.type("?"))
    assert story_on(session.press("\n")) == story_on(session.type("what")) == story
    assert "Type 1 to 9" in session.screen
    assert BOARD.search(session.type("0 1 1 2 2 3"))


@pytest.mark.skipif(not readline, reason="needs readline")
def test_left_and_backspace_edit_and_up_recalls_no_move(terminal):
    session = terminal("troll", "--seed 123")
    assert "1. You went down" in session.press("dwnx\x7f\x1b[D\x1b[Do\n")
    assert "2. You" not in session.press("\x1b[A\n")


@pytest.mark.skipif(not readline, reason="needs readline")
def test_pythons_own_history_is_neither_played_nor_changed(terminal):
    script = (
        "import readline as r; from middleearth.troll import main; r.add_history('r')\n"
        "main(['--seed', '123']); print(r.get_current_history_length(), r.get_history_item(1))"
    )
    session = terminal(script)
    assert "1. You" not in session.press("\x1b[A\n")
    assert session.type("d x").endswith("playing!\n1 r\n")


def test_a_new_creature_shows_in_a_colour_of_its_own(terminal):
    session = terminal(README_CREATURE, height=60)
    colours = dict(re.findall(r"\|\x1b\[([0-9;]+)m(.)\x1b\[0m", session.raw))
    assert sorted(colours.values()) == sorted("BhgwX")


def test_a_tall_terminal_keeps_the_rule_lines_and_needs_no_enter(terminal):
    screen = terminal("lotr", height=60).screen
    assert screen.startswith("THE BREAKING")
    assert screen.count(RULE) == 11


@pytest.mark.parametrize(("height", "rules"), [(29, 0), (30, 11)])
def test_rule_lines_go_only_when_they_do_not_fit(terminal, height, rules):
    session = terminal("lotr", "--seed 2 --delay 0", height)
    session.press("\n")
    assert session.type("2 5").split("  0 1 2")[-1].count(RULE) == rules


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
    assert session.process.wait(TIMEOUT_SECONDS) == 0


def test_the_troll_game_helps_a_newcomer(terminal):
    session = terminal("troll", "--seed 123")
    first = " ".join(re.sub(r"(?m)^\|.{20}", "", session.screen).split())
    assert re.search(r"Welcome.*treasure \(\$\).*troll \(T\).*you \(P\).*\?.* h .*x to quit", first)
    assert "Life left: 160" in first and "cannot be won" not in first
    assert "Life left: 150\nEnter your move" in session.type("r")
    assert re.search("(?s)Get to the treasure.*Life left: 150\nEnter your", session.type("?"))
    assert "Move 2 (u) lost the game; d or r could win." in session.type("u r r")
    assert "continue" not in session.raw


def test_a_fair_player_is_not_told_to_use_fair(terminal):
    assert "--fair" not in terminal("troll", "--fair").screen


def test_a_dead_player_is_told_so(terminal):
    session = terminal("troll", "--seed 4")
    moves = (ROOT / "sample_runs/troll/life-runs-out.in").read_text().split()
    assert "dead" not in session.type(" ".join(moves[:15]))
    assert "You are dead" in session.type(moves[15])


def test_a_winner_is_told_no_verdict(terminal):
    screen = terminal("troll", "--seed 123").type(" ".join("rdddddddrrrrrrrr"))
    assert "Player wins!" in screen
    assert "could" not in screen


@pytest.mark.parametrize(
    ("seed", "moves", "sentence"),
    [
        (123, "rdddddddrrrrrrrr", "16. You went right, and reached the treasure."),
        (1239, "dddd", "4. You went down, and the troll caught you."),
        (9, "dr", "2. You went right, and ran into the troll."),
    ],
)
def test_the_last_move_says_how_the_game_ended_and_the_score_is_one_line(
    terminal, seed, moves, sentence
):
    screen = terminal("troll", f"--seed {seed}").type(" ".join(moves))
    assert f"|   {sentence}\n" in screen
    assert re.search(r"\|   Games: 1, wins: (0, points: 0|1, points: 500)\n", screen)


@pytest.mark.parametrize("word", ["?", "help"])
def test_the_rules_can_be_read_after_a_game_too(terminal, word):
    screen = terminal("troll", "--seed 1239").type(f"d d d d {word}")
    assert re.search(r"(?s)the longer of its two.*y  play again", screen)


def test_boromir_is_told_that_the_exit_is_for_the_hobbits(terminal):
    session = started(terminal, "--seed 1 --map data/blocked.txt")
    assert "(9,9): only the hobbits may use the exit." in story_on(session.type("2"))


def test_an_obstacle_is_in_the_introduction_but_not_in_a_transcript(terminal):
    script = (
        "from middleearth.lotr import *\n"
        "class Wall(MEObject): DEFAULT_APPEARANCE = '#'\n"
        "class Walled(MEWorld): KINDS = (*MEWorld.KINDS, Wall)\n"
        "main(['--seed=2'], world_class=Walled)"
    )
    assert "\n  #  wall         blocks the way\n" in terminal(script, height=40).screen
    assert run_script(script) == play(lotr, "--seed 2", "")


def test_a_board_that_could_never_be_won_says_so(terminal):
    assert "No play could have won" in terminal("troll", "--seed 1239").type("d d d d")


def test_the_game_waits_after_each_computer_step_that_did_something(monkeypatch):
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._screen_size", lambda: (80, 99))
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
        output = process.communicate(timeout=TIMEOUT_SECONDS)[0] or b""
    while b"playing!" not in output:
        output += read_more(keyboard)
    os.close(keyboard)
    os.close(terminal)
    assert b"Troll Game" in output
    assert not re.search(rb"\x1b|--seed|Life", output)


@pytest.mark.parametrize("options", ["", "--debug", "--delay 0.001"])
def test_after_boromirs_death_the_game_needs_no_more_keys(terminal, options):
    session = started(terminal, f"--seed 2 {options}")
    keys = iter((ROOT / "sample_runs/lotr/whole-game.in").read_text().splitlines(keepends=True))
    while not session.screen.endswith("Press Enter to watch.\n"):
        session.press("\n" if "Enter for more" in session.screen[-30:] else next(keys))
    assert session.press("\n").endswith(SIGN_OFFS["lotr"])


@pytest.mark.parametrize(
    ("options", "typed", "prompt"),
    [
        ("", [], "go on"),
        ("--seed 1 --map data/boromir-falls.txt", ["", "5", "5"], "watch"),
        ("--seed 1 --map data/boxed-in.txt --debug", ["", "5", "5"], "more"),
    ],
)
def test_q_quits_at_every_press_enter(terminal, options, typed, prompt):
    session = terminal("lotr", f"--delay 0 {options}")
    for line in typed:
        session.press(f"{line}\n")
    assert session.screen.endswith(f"{prompt}.\n")
    seen = len(session.raw)
    session.paste("q\n")
    assert not re.search("is won|is lost|Boromir (moved|stayed)", session.raw[seen:])


def test_q_quits_a_game_that_has_no_menu(terminal):
    assert "Turn" not in terminal("lotr", "--map data/loss.txt").paste("q\n")


def test_help_gives_the_rules_and_a_typo_after_a_game_gets_a_reason(terminal):
    assert "THE BREAKING" in started(terminal, "").type("help")
    session = terminal("troll", "--seed 1239")
    assert "Get to the treasure" in session.type("help")
    assert "the only choices are y and x" in session.type("d d d d yy")


@pytest.mark.parametrize("width", [50, 57, 64, 71])
def test_a_narrow_terminal_splits_no_word_and_no_move(terminal, width):
    session = terminal("lotr", "--seed 2 --delay 0 --debug", 200, width)
    screen = session.type("what 2 5 3 5 ?")  # This also checks the length of each line.
    assert "U to (3,2)" in screen
    assert not re.search(r"(?m)\b[gU]( to)?$|Uruk-$", screen)


@pytest.mark.parametrize("name", SIGN_OFFS)
@pytest.mark.parametrize("size", [(1, 1), (2, 5), (20, 24)])
def test_no_size_gives_a_traceback(name, size, monkeypatch):
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._screen_size", lambda: size)
    monkeypatch.setattr("time.sleep", Mock())
    output = play({"lotr": lotr, "troll": troll}[name], "--seed 2", "? 2 5 d d " * 9)
    assert "playing" in output.split()[-1]


def test_brief_without_colour_shows_a_board_only_at_a_menu_and_at_the_end(terminal):
    session = terminal("lotr", "--seed 2 --brief --delay 0.001", NO_COLOR="1")
    while not session.screen.endswith(SIGN_OFFS["lotr"]):
        session.press("\n" if "Press Enter" in session.screen[-30:] else "5\n")
    assert session.raw.count("Hit points:") == session.raw.count("or -1 quits") + 1


def test_a_turn_of_debug_lines_fits_on_two_pages(terminal):
    session = started(terminal, "--seed 2 --debug")
    session.type("2 5")
    if "Press Enter" in session.screen[-30:]:
        session.press("\n")
    assert session.screen.endswith("quits\n")
    assert re.search(r"out of range \(and \d+ more\)", stories_in(session.raw))


def test_a_terminal_shows_an_overridden_display(terminal):
    override = (
        "    def display(self):\n        super().display()\n        print('Rain.')\n    KINDS"
    )
    script = README_CREATURE.replace("    KINDS", override)
    screen = terminal(script, height=60).screen
    assert "hobbits 10\nRain.\nNearby" in screen


def test_n_deals_a_board_that_can_be_won_and_counts_no_game(terminal):
    session = terminal("troll", "--seed 1239")
    assert "This board cannot be won. Type n" in session.screen
    assert session.type("h").count("no move wins") == 1
    assert "No play" not in session.raw
    assert "cannot be won" not in session.type("n").split("This board can be won")[1]
    assert "Games: 1, wins: 1, " in session.type(" ".join("d" * 7 + "r" * 9))


def test_n_is_refused_after_the_first_move(terminal):
    assert "Type u, d, r or l" in terminal("troll", "--seed 1239").type("d n")


@pytest.mark.parametrize("word", ["quit", "EXIT"])
@pytest.mark.parametrize(
    ("name", "typed"),
    [("troll", ""), ("troll", "d d d d"), *(("lotr", keys) for keys in ("", "_", "_ 5", "_ 0"))],
)
def test_quit_and_exit_work_at_every_prompt(terminal, name, typed, word):
    session = terminal(name, "--seed 1239")
    for line in typed.split():
        session.press(f"{line.strip('_')}\n")
    assert session.paste(f"{word}\n").endswith(SIGN_OFFS[name])


def test_a_direction_may_be_written_out(terminal):
    session = started(terminal, "--map data/open.txt")
    session.type("southeast 5 south 5 north 5 west")
    assert re.findall(r"Boromir moved to (\S+)\.", session.raw)[-1] == "(1,0)"


def test_a_move_typed_at_press_enter_is_played(terminal):
    screen = terminal("lotr", "--seed 2 --delay 0").paste("2\nq\n")
    assert re.search(r"(?s)You typed '2'\..*Boromir moved to \(1,0\)", screen)


@pytest.mark.parametrize("debug", ["", "--debug"])
@pytest.mark.parametrize("height", [12, 17, 24, 30, 60])
@pytest.mark.parametrize("name", ["whole-game", "menus", "cheat"])
def test_a_pasted_sample_run_plays_the_recorded_game(terminal, name, height, debug):
    case = ROOT / "sample_runs/lotr" / name
    options = case.with_suffix(".run").read_text().split("middleearth.lotr")[1]
    session = terminal("lotr", f"{options} --delay 0 {debug}", height)
    session.paste(case.with_suffix(".in").read_text() + "\n" * 50)  # For the pages at the end.
    step = r"Boromir (?:moved to|stayed at|hit|did not|fell)[^.]*\.|for \d+\.|is won|is lost"
    recorded = re.findall(step, case.with_suffix(".out").read_text())
    unread = stories_in(session.raw)
    assert recorded
    for sentence in recorded:
        assert sentence in unread
        unread = unread.split(sentence, 1)[1]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("delay", [0, 0.001])
def test_no_page_holds_only_a_turns_heading(terminal, seed, delay):
    session = started(terminal, f"--seed {seed} --map data/melee.txt --debug --delay {delay}")
    for _ in range(12):
        session.press("\n" if "Press Enter" in session.screen[-30:] else "5\n")
        if re.search(r"watch|playing\.", session.screen[-30:]):
            break
        assert not re.fullmatch(r"Turn \d+", story_on(session.screen))


def test_nothing_is_drawn_over_the_shells_output_after_ctrl_z(monkeypatch):
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._screen_size", lambda: (80, 99))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("time.sleep", Mock())
    assert REDRAW.search(play(lotr, "--seed 2", "2 5"))
    monkeypatch.setattr("time.sleep", lambda _: signal.raise_signal(signal.SIGCONT))
    assert not REDRAW.search(play(lotr, "--seed 2", "2 5"))
    assert signal.getsignal(signal.SIGCONT) == signal.SIG_DFL


@pytest.mark.parametrize("stopped", ["time.sleep", "middleearth.lotr.MEWorld.orcs_attack"])
def test_ctrl_c_while_the_computer_moves_tells_the_story_once(stopped, monkeypatch, capsys):
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._screen_size", lambda: (80, 99))
    monkeypatch.setattr("builtins.input", Mock(side_effect=["2", "5"]))
    monkeypatch.setattr("time.sleep", Mock())
    monkeypatch.setattr(stopped, Mock(side_effect=KeyboardInterrupt))
    assert lotr.main(["--seed", "2"]) == 130
    last_frame = capsys.readouterr().out.split("  0 1 2 3")[-1]
    assert last_frame.count("The hobbits moved") == 1
    assert last_frame.endswith(f"--seed 2.\n{SIGN_OFFS['lotr']}")


def with_stderr_at_a_terminal(words, typed):
    """A command's stdout, and what it left on the terminal."""
    screen, terminal = os.openpty()
    done = subprocess.run(
        words, input=typed, stdout=subprocess.PIPE, stderr=terminal, timeout=TIMEOUT_SECONDS
    )
    os.write(terminal, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += read_more(screen)
    os.close(screen)
    os.close(terminal)
    return done.stdout.decode(), shown[:-1].decode()


@pytest.mark.parametrize(("name", "typed"), [("lotr", b"2\n5\nq\n"), ("troll", b"d\nx\n")])
@pytest.mark.parametrize("is_recorded", [False, True])
def test_a_redirected_game_gives_its_seed_to_a_terminal(name, typed, is_recorded, in_tmp):
    record = command("transcript", "record", "case", "--") if is_recorded else []
    output, shown = with_stderr_at_a_terminal([*record, *command(name)], typed)
    [seed] = re.findall(r"To play this game again, add --seed (-?\d+)\.", shown)
    again, shown = with_stderr_at_a_terminal(command(name, "--seed", seed), typed)
    assert output.startswith(again)
    assert "seed" not in again
    assert shown == ""


def test_record_passes_on_all_of_stderr_at_a_terminal_but_javas_notice(in_tmp):
    errors = "Picked up JAVA_TOOL_OPTIONS: -Dx\n" + "oops\n" * 300
    program = [sys.executable, "-c", f"import sys; sys.stderr.write({errors!r})"]
    words = [*command("transcript", "record", "case", "--"), *program]
    assert with_stderr_at_a_terminal(words, b"")[1].split() == ["oops"] * 300


def screens_of(monkeypatch, capsys, options, keys, size):
    """The screen at each question and at the end, in this process. Every page gets an Enter."""
    monkeypatch.setattr("middleearth._console.launch._at_terminal", lambda: True)
    monkeypatch.setattr("middleearth._console.terminal._screen_size", lambda: size)
    monkeypatch.setattr("time.sleep", Mock())
    monkeypatch.setenv("TERM", "xterm")
    session = Session.__new__(Session)
    session.width, session.height, session.raw = *size, ""
    screens, keys = [], iter(keys.split())

    def look():
        session.raw += capsys.readouterr().out.replace("\n", "\r\n")
        screens.append(session.screen)
        return screens[-1]

    def type_a_line():
        line = (
            ""
            if re.search(r"Enter (for more|to go on|to watch)\.\n\Z", look())
            else next(keys, "q")
        )
        session.raw += f"{line}\r\n"
        return line

    monkeypatch.setattr("builtins.input", type_a_line)
    assert lotr.main(options.split()) == 0
    look()
    return screens


@pytest.mark.parametrize("height", [12, 13, 15, 17, 18, 20, 23])
@pytest.mark.parametrize(
    ("options", "keys"),
    [
        ("--seed 2", "what 0 1 1 3 8 2 5 3 5 6 2 3 5 3 5 3 5 3 5 6 5 3 3 6 5 1 5"),
        ("--seed 1 --map data/surrounded.txt --debug", "x 5 x 8 " + "5 " * 60),
        ("--seed 5 --map data/melee.txt --brief --delay 0", "5 " * 60),
        ("--seed -9223372036854775808 --map data/loss.txt", ""),
    ],
)
def test_a_short_terminal_keeps_the_board_the_hit_points_and_the_menu_in_view(
    monkeypatch, capsys, options, keys, height
):
    *screens, last = screens_of(monkeypatch, capsys, options, keys, (80, height))
    questions = [s for s in screens if re.search(r"(quits|go back|to pass\.)\n\Z", s)]
    assert len(questions) > 1 or not keys
    for screen in questions:
        frame = screen[[*BOARD.finditer(screen)][-1].start() :]
        assert re.search(r"Hit points: Boromir \d+, hobbits \d+\n", frame)
        assert re.search("Move Boromir|Attack|Cheat menu|Nothing to attack", frame)
    assert BOARD.search(last) and re.search("Congratulations|Alas", last), last
    assert "needs a terminal" not in "".join(screens)


@pytest.mark.parametrize("height", [12, 15])
@pytest.mark.parametrize("options", ["--seed 2", "--seed 2 --debug"])
def test_a_short_terminal_loses_no_word_of_the_story(monkeypatch, capsys, options, height):
    keys = "2 5 3 5 6 2 3 5 3 5"
    screens = screens_of(monkeypatch, capsys, options, keys, (80, height))
    seen = " ".join(" ".join(line[25:] for s in screens for line in s.split("\n")).split())
    told = re.findall(
        r"(?m)^(?:The |No orc|Boromir|>>).*", play(lotr, options, keys).split("Turn 1")[1]
    )
    assert [line for line in told if line not in seen and "out of range" not in line] == []


@pytest.mark.parametrize(
    ("size", "times"), [((80, 11), 1), ((60, 15), 1), ((75, 15), 1), ((60, 24), 0)]
)
def test_a_small_terminal_is_told_once_and_still_plays(monkeypatch, capsys, size, times):
    screens = screens_of(monkeypatch, capsys, "--seed 2", "2 5 3 5", size)
    assert sum(s.endswith("needs a terminal of 80x12 or more.\n") for s in screens) == times
    assert "Turn 3" in "".join(screens) and screens[-1].endswith(SIGN_OFFS["lotr"])
