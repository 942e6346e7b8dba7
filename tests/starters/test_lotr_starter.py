"""The Fellowship's starter, untouched and solved, and its marking sheet."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, STRAYS, bare_python, play, run_grader, write
from skips import posix_only
from students.lotr.slips import (
    ATTACK_MENU_ONLY_BESIDE_AN_ORC,
    BROKEN_PROMISES,
    EXTRA_QUESTIONS,
    FAIR,
    LATER,
    LAUNCHES,
    OTHER_RIGHT_WAYS,
    SHEET,
    SHOW,
    SLIPS,
    UNWRITTEN_BEFORE,
    UPDATE,
    WITHOUT_A_STEP,
    solve,
)
from students.lotr.unseen_slips import ANSWER_2, SEEN, UNSEEN

from middleearth import lotr

TESTED = re.findall(r"(?m)^\| \[ \] \| (\d) \| `.+` \| .+ \| (.+) \|$", SHEET)


@pytest.fixture
def starter(in_tmp):
    status, output = run_grader("starter", ".", "--game", "lotr")
    count = sum(path.is_file() for path in Path().rglob("*"))
    assert (status, output) == (0, f"wrote {count} files to .; read README.md first\n")


def test_untouched_it_says_what_to_do_next_and_passes_no_test(starter):
    assert "Part 1: Hobbit.MAX_HIT_POINTS should be 10, not 6." in bare_python("test_lotr.py")[1]
    assert re.match(r"[FE]{42}\n", bare_python("-m", "unittest")[1])
    assert bare_python("lotr.py") == (1, "The game is not finished. Part 4: write Lotr.main.\n")


def test_it_holds_no_answers_and_does_not_point_to_them(starter):
    text = "".join(path.read_text() for path in Path().rglob("*") if path.is_file())
    text = text.replace("python -m middleearth.grader grade", "")  # The marker's command.
    assert not re.search(r"middleearth|return self\.roll|def move_orcs", text)


def test_its_worlds_have_the_ports_positions(lotr_starter):
    script = (
        "from file_world import *\n"
        "for world in MEWorld(), FileMEWorld('data/input.txt'):\n"
        "    for row in world.grid: print(*(p.appearance if p else ' ' for p in row), sep='')"
    )
    assert bare_python("-c", script) == (0, ("\n".join(lotr.MEWorld().rows) + "\n") * 2)


def test_a_sample_run_is_the_recorded_game_with_the_typed_lines(starter):
    text = Path("sample_runs/win.txt").read_text()
    assert "# python lotr.py --seed 1 --map data/win.txt\n" in text
    recorded = ROOT / "sample_runs/lotr/win.out"
    assert re.sub(r"(?m)^> .*\n", "", text.split("\n\n", 1)[1]) == recorded.read_text()
    assert re.findall(r"(?m)^> (.*)", text) == recorded.with_suffix(".in").read_text().split()


def test_the_ports_own_creatures_pass_its_tests(lotr_starter):
    pieces = (ROOT / "middleearth/lotr/pieces.py").read_text()
    Path("pieces.py").write_text(pieces.replace("middleearth.lotr.", ""))
    output = bare_python("test_lotr.py")[1]
    assert output.startswith(".....E")
    assert "Part 2: write MEWorld.display" in output


def run_tests(numbers):
    return bare_python("-m", "unittest", *(f"-k=test_{number:02}_" for number in numbers))


@pytest.mark.parametrize("edits", OTHER_RIGHT_WAYS.values(), ids=OTHER_RIGHT_WAYS)
def test_a_right_answer_passes_in_silence(lotr_starter, edits):
    solve(edits)
    status, output = bare_python("test_lotr.py")
    assert re.fullmatch(r"\.{42}\n-+\nRan 42 tests in \S+\n\nOK\n", output)
    assert status == 0


@pytest.mark.parametrize("part", UNWRITTEN_BEFORE)
def test_a_part_passes_before_the_later_parts_are_written(lotr_starter, part):
    solve([edit for later, edits in UNWRITTEN_BEFORE.items() if later >= part for edit in edits])
    numbers = [n for p, tests in TESTED if int(p) == part - 1 for n in tests.split(", ")]
    status, output = run_tests(map(int, numbers))
    assert status == 0, output
    assert f"Ran {len(numbers)} test" in output, output


@pytest.mark.parametrize("step", WITHOUT_A_STEP)
def test_without_a_step_no_test_of_a_rule_that_needs_it_passes(lotr_starter, step):
    rules, *edits = WITHOUT_A_STEP[step]
    solve(edits)
    tests_of = dict(re.findall(r"(?m)^\| \[ \] \| \d \| `(.+)` \| .+ \| (.+) \|$", SHEET))
    numbers = [int(number) for rule in rules.split() for number in tests_of[rule].split(", ")]
    # Test 02 plays no game, and test 42 leaves a missing step to that step's own tests.
    numbers = [number for number in numbers if number not in (2, 42)]
    assert run_tests(numbers)[1].startswith("F" * len(numbers) + "\n")


ALL_SLIPS = SLIPS | {name: (number, *edits) for name, (number, _, *edits) in LATER.items()}


@pytest.mark.parametrize("slip", ALL_SLIPS)
def test_a_slip_fails_its_test_with_one_sentence(lotr_starter, slip):
    number, *edits = ALL_SLIPS[slip]
    solve(edits)
    status, output = run_tests([number])
    sentence = (
        r"(?m)^AssertionError: (?:The input.+)?With .+ at .+, after (?:typing .+|display\(\)), "
    )
    sentence += r"expected .+, but found .+\.$"
    assert status == 1, output
    assert len(re.findall(sentence, output)) == 1, output
    assert "Farewell" not in output, output


def test_an_endless_loop_is_stopped_in_a_background_job_too(lotr_starter):
    solve(SLIPS["an endless loop that prints"][1:])
    ignore = "import signal, unittest; signal.signal(signal.SIGINT, signal.SIG_IGN)"
    output = bare_python("-c", f"{ignore}; unittest.main('test_lotr')", "-k=test_09")[1]
    assert "but found a loop that never ends" in output


def test_a_game_that_has_printed_too_much_is_stopped_before_its_time_is_up(lotr_starter):
    """It would fill the disk. Here it has no time limit, and crashes if it is let go on."""
    flood = "print('-' * 2**25); from time import process_time\n"
    solve([(UPDATE, f"{flood}        while process_time() < 30: pass\n        1 / 0")])
    script = (
        "import unittest; from _runner.lotr import stopping; stopping.MAX_SECONDS = 999\n"
        "unittest.main('test_lotr')"
    )
    assert "but found a loop that never ends" in bare_python("-c", script, "-k=test_09")[1]


@posix_only
def test_a_python_inside_the_folder_is_not_the_students_code(lotr_starter):
    Path(".conda").symlink_to(sys.base_prefix)
    solve([(UPDATE, "while True: pass")])
    environment = os.environ | {"PYTHONHOME": os.path.abspath(".conda")}
    command = [sys.executable, "-S", "-m", "unittest", "-k=test_09", "-k=test_10"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    place = f"never ends at line {line_of('while True: pass', 'world.py')} of world.py"
    assert done.stderr.count(place) == 2  # Stopping the first must not disable unittest's own code.


def test_a_changed_given_file_is_named_first_and_the_tests_do_not_end_in_ok(lotr_starter):
    solve()
    for name in ("mode.py", "humanoid.py"):
        Path(name).write_bytes(Path(name).read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert bare_python("test_lotr.py", "-k=test_01")[0] == 0
    with open("humanoid.py", "a") as file:
        file.write("\n    def is_orc(self): return self.IS_ORC\n")
    status, output = bare_python("test_lotr.py", "-k=test_01")
    assert output.startswith("You have changed humanoid.py. The grader uses the original")
    assert status == 1
    assert "Ran 1 test" in output


def line_of(text, file):
    return Path(file).read_text().split(text)[0].count("\n") + 1


def test_an_endless_loop_is_placed_at_its_while_and_not_in_what_it_calls(lotr_starter):
    solve(
        [(UPDATE, "while creature.is_alive:\n            self.orcs()\n            self.heroes()")]
    )
    line = line_of("while creature", "world.py")
    assert f"a loop that never ends at line {line} of world.py." in run_tests([9])[1]


def test_an_endless_loop_in_a_creature_is_stopped_too(lotr_starter):
    solve([("return self.roll(4, 13)", "while True: pass")])
    place = f"never ends at line {line_of('while True', 'pieces.py')} of pieces.py."
    assert f"Human.attack() should return, but there is a loop that {place}" in run_tests([3])[1]


def test_a_crash_in_given_code_is_placed_at_the_students_line(lotr_starter):
    solve(SLIPS["-1 crashes the attack menu"][1:])
    assert f"at line {line_of('if orc.location ==', 'world.py')} of world.py." in run_tests([14])[1]


@pytest.mark.parametrize("name", BROKEN_PROMISES)
def test_the_first_test_that_fails_names_what_the_tests_rely_on(lotr_starter, name):
    number, words, edits = BROKEN_PROMISES[name]
    solve(edits)
    output = bare_python("test_lotr.py")[1]
    assert f"FAIL: test_{number:02}_" in output, output
    assert words in output, output


@pytest.mark.parametrize("name", EXTRA_QUESTIONS)
def test_an_extra_question_is_reported_with_its_file_and_line(lotr_starter, name):
    what_it_did, *edit = EXTRA_QUESTIONS[name]
    solve([edit])
    file = "lotr.py" if name == "in the driver" else "command_processor.py"
    words = f"input() at line {line_of('EXTRA', file)} of {file} {what_it_did}".strip()
    output = bare_python("test_lotr.py", *(["-k=test_41"] if "death" in name else []))[1]
    rule = " If that is no menu, remove it: the game may ask only for menu choices. With "
    assert (f"AssertionError: The {words}.{rule}" if what_it_did else f"{words}.") in output


@pytest.mark.parametrize(
    ("slip", "number", "words"),
    [
        (
            SLIPS["menus after Boromir's death"],
            41,
            r"Error: The input.* left waiting. With .* no menu after Boromir's death",
        ),
        (FAIR["the hobbits never enter the exit"], 23, r"at \(9,9\), but found it at \(8,9\)"),
        (("", ("Mode.set_game_status(Mode.WON)", "pass")), 23, r"WON, with the hobbits at \(9,9\)"),
        (FAIR["the cheat menu opens only once"], 13, "to open each time that 0 is typed"),
        (FAIR["5 is taken for an occupied square"], 9, "5 to keep Boromir where he is"),
    ],
)
def test_a_message_names_the_cause_that_is_known(lotr_starter, slip, number, words):
    solve(slip[1:])
    output = run_tests([number])[1]
    assert re.search(words, output), output
    assert "no menu, remove" not in output, output


@pytest.mark.parametrize(
    ("when", "ending"),
    [("orc.roll(1, 3) > 1", r"\nOK\n"), ("True", r"but found that an orc did so in each of \d+\.")],
    ids=["often", "always"],
)
def test_an_orc_that_walks_over_boromir_is_tested_in_games_where_it_has_not(
    lotr_starter, when, ending
):
    move = "if self.try_move(orc, orc.move()):"
    trample = f"""boromir = self.find(Human)
                if boromir and orc.location.distance_to(boromir.location) == 1 and {when}:
                    self.place(orc, boromir.location)
                    break
                {move}"""
    solve([(move, trample)])
    output = run_tests([33])[1]
    assert re.search(ending, output), output


def test_every_game_calls_the_students_display_of_the_students_own_class(lotr_starter):
    count = f"assert type(self) is MEWorld; self.shown = True\n        {SHOW}"
    solve([(SHOW, count), ("steps = []", "steps = []; assert self.world.shown")])
    assert run_tests([18, 26, 39])[0] == 0


@pytest.mark.parametrize(
    "reading",
    [
        "key = input(); return key",
        "key = input(); return (lambda: key)()",
        "a = ''; key = input(); b = a; return b + key",
        "self.key = input(); return self.key",
        "return (key := input())",
        "return __import__('getpass').fallback_getpass('')",
        "for line in __import__('sys').stdin: return line",
    ],
)
def test_a_line_that_is_used_is_no_pause(lotr_starter, reading):
    method = f"def read(self):\n        {reading}\n\n    def cheat_menu(self):"
    solve([('int(input("> "))', "int(self.read())"), ("def cheat_menu(self):", method)])
    assert run_tests([7, 9])[0] == 0


@pytest.mark.parametrize("file", ["state.py", "extras/state.py"])
def test_a_file_that_the_student_adds_starts_afresh_too(lotr_starter, file):
    statement = "from extras import state" if "/" in file else "import state"
    write(Path(), {file: "games = []"})
    check = "state.games.append(1); assert state.games == [1]"
    solve([("STAY = 5", f"{statement}\nSTAY = 5"), ("turn = 0", f"turn = 0; {check}")])
    assert run_tests([7, 9])[0] == 0


@pytest.mark.parametrize("runner", ["test_lotr.py", "-m unittest -f"])
@pytest.mark.parametrize("stray", STRAYS)
def test_a_stray_line_at_import_gets_a_sentence(lotr_starter, stray, runner):
    solve([("STAY = 5", f"{stray}\nSTAY = 5")])
    status, output = bare_python(*runner.split(), typed="a key\n")
    assert status == 1
    assert re.search(STRAYS[stray].format("command_processor"), output)


def test_pdb_stops_at_a_breakpoint_with_no_time_limit(lotr_starter):
    solve([("turn = 0", "turn = 0; breakpoint()"), ("except ValueError:", "except:")])
    work = "from time import process_time as now; end = now() + 1.2\nwhile now() < end: pass\n"
    typed = f"p 6 * 7\nself.world.display()\n{work}\n" + "c\n" * 99
    status, output = bare_python("-m", "unittest", "-k=test_12", typed=typed)
    assert status == 0, output
    assert "42\n" in output, output
    assert output.count("Hit points: Boromir 100") == 1, output


def test_a_debugger_can_sleep_and_keeps_its_tracer(lotr_starter):
    solve([("except ValueError:", "except:")])
    script = (
        "import sys, time, unittest; slept = []; time.sleep = slept.append\n"
        "sys.settrace(lambda *_: None); sys.settrace = None\n"
        "tests = unittest.main('test_lotr', exit=False); time.sleep(3)\n"
        "print(tests.result.wasSuccessful(), slept)"
    )
    assert "True [3]\n" in bare_python("-c", script, "-k=test_09", "-k=test_13")[1]


def test_the_sheet_names_every_test_once_and_in_order():
    tests = (ROOT / "middleearth/_starters/lotr/test_lotr.py").read_text()
    named = ", ".join(numbers for _, numbers in TESTED).split(", ")
    named.insert(1, named.pop(named.index("02")))  # It is for part 1, but its rule is `hide`.
    assert named == re.findall(r"def test_(\d+)", tests)


@pytest.mark.parametrize(("options", "keys", "table"), LAUNCHES, ids=range(len(LAUNCHES)))
def test_each_line_for_a_person_shows_in_95_of_100_games(options, keys, table):
    games = [play(lotr, f"--seed {n * 7919} {options}", keys) for n in range(100)]
    for example in re.findall(r"`(.+)` \|", table):
        assert sum(example in game for game in games) >= 95, example


@pytest.mark.parametrize(("options", "keys", "table"), LAUNCHES, ids=range(len(LAUNCHES)))
def test_the_keys_also_suit_a_game_that_skips_the_attack_menu(lotr_starter, options, keys, table):
    solve([("def attack_menu(self):", ATTACK_MENU_ONLY_BESIDE_AN_ORC)])
    script = (
        "import io, sys, lotr, mode\n"
        "for n in range(100):\n"
        f"    sys.stdin = io.StringIO('\\n'.join({[*keys.split(), '-1']})); mode.Mode.reset()\n"
        f"    lotr.Lotr.main({options.removeprefix(' --map ') or None!r}, n * 7919); print('\\f')"
    )
    status, output = bare_python("-c", script)
    games = output.split("\f")[:-1]
    assert (status, len(games)) == (0, 100)
    for example in re.findall(r"`(.+)` \|", table):
        assert sum(example in game for game in games) >= 95, example
    if "open.txt" in options:
        assert sum(">>" not in game.split("Turn ")[-1] for game in games) >= 95


def test_the_sheet_was_read():
    by_eye = sum(table.count("[ ]") for _, _, table in LAUNCHES)
    assert (len(LAUNCHES), len(TESTED) + by_eye) == (5, SHEET.split("## 3")[0].count("[ ]"))


def test_a_second_run_in_one_process_sees_edits_and_the_process_is_left_as_it_was(starter):
    solve([("self.roll(4, 13)", "self.roll(4, 9)")])
    script = """
import pathlib, sys, time, unittest
def passes():
    return unittest.main("test_lotr", exit=False).result.wasSuccessful()
before = time.sleep, list(sys.meta_path), sys.stdout
first, pieces = passes(), pathlib.Path("pieces.py")
pathlib.Path("dice.py").write_text("MOST = 13")
pieces.write_text("import dice\\n" + pieces.read_text().replace("(4, 9)", "(4, dice.MOST)"))
second = passes()
print(first, second, before == (time.sleep, sys.meta_path, sys.stdout), "world" in sys.modules)
"""
    assert "False True True False\n" in bare_python("-c", script, "-k=test_03")[1]


@pytest.mark.parametrize(
    ("old", "number", "file"),
    [("turn = 0", 7, "command_processor.py"), ("return self.roll(4, 13)", 3, "pieces.py")],
)
def test_a_bare_assert_gets_its_file_and_line(lotr_starter, old, number, file):
    solve([(old, f"assert 1 > 2; {old}")])
    place = f"line {line_of('assert 1', file)} of {file}"
    assert f"AssertionError: An `assert` failed at {place}.\n" in run_tests([number])[1]


def test_code_that_does_not_import_gets_its_cause_once(lotr_starter):
    solve([("STAY = 5", "STAY = five")])
    status, output = bare_python("-m", "unittest")
    assert (status, output.count("NameError")) == (1, 1)


def test_it_shows_just_four_names_that_start_with_an_underscore(starter):
    assert sorted(map(str, Path().glob("_*"))) == ["_keypad.py", "_maps.py", "_runner", "_text.py"]


def test_each_slip_of_the_second_answer_applies(in_tmp):
    for _, *edits in (SEEN | UNSEEN).values():
        solve(edits, answer=ANSWER_2)
        assert {name: Path(name).read_text() for name in ANSWER_2} != ANSWER_2
