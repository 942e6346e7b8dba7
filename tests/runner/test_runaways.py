"""Threads, recursions and loops: the grader stops them, and its limits cost no student a mark."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import command, run_grader, write
from students.lotr.slips import ANSWER, solve
from students.python.habits import fellowship, troll_game
from students.troll.mistakes import in_python

pytestmark = [
    pytest.mark.usefixtures("in_tmp"),
    pytest.mark.skipif(sys.platform != "linux", reason="these run under Linux's cap on memory"),
]

PYTHONS = [sys.executable, *filter(None, map(os.environ.get, ("OLDEST_PYTHON", "NEWEST_PYTHON")))]
TICKS = "import threading, time\ndef tick():\n    while True: time.sleep(1)\n"


def capped(*words):
    cap = ["sh", "-c", 'ulimit -d 2000000; ulimit -t 60; exec "$@"', "sh"]
    done = subprocess.run([*cap, *map(str, words)], capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def with_a_thread(target):
    start = f"turn = 0; threading.Thread(target={target}, daemon=True).start()"
    solve([("STAY = 5", f"{TICKS}STAY = 5"), ("turn = 0", start)])
    return capped(*command("grader", "grade", ".", "--game", "lotr"))


def test_a_thread_that_sleeps_ends_with_its_game():
    status, report = with_a_thread("tick")
    assert (status, report[-10:]) == (0, "100 of 100")


def test_threads_that_cannot_be_ended_give_a_blank():
    status, report = with_a_thread("threading.Event().wait")
    assert status == 2
    assert "met a limit of the grader" in report


def test_a_troll_game_is_not_blamed_for_the_time_that_its_thread_takes():
    top = "import threading\ndef spin():\n    while True: pass\n"
    top += "threading.Thread(target=spin, daemon=True).start()"
    write(Path(), troll_game(top, "threading.Event().wait(5)"))
    status, report = capped(*command("grader", "grade", "."))
    assert status == 2
    assert "met a limit of the grader" in report


def test_a_fellowship_that_needs_too_much_memory_to_import_gets_a_blank():
    write(Path(), ANSWER | {"lotr.py": "cache = bytearray(2**29)"})
    status, report = capped(*command("grader", "grade", ".", "--game", "lotr"))
    assert status == 2
    assert "met a limit of the grader" in report


AGAIN = """def closure():
    def again():
        try: again()
        except: again()
    return again
again = closure()
def in_a_loop():
    while True:
        try: in_a_loop()
        except: pass"""


@pytest.mark.parametrize(
    ("python", "call"), [*((python, "again()") for python in PYTHONS), (PYTHONS[-1], "in_a_loop()")]
)
def test_a_recursion_that_catches_everything_is_an_endless_loop(python, call):
    run_grader("starter", ".", "--game", "lotr")
    write(Path(), fellowship(AGAIN, call))
    status, output = capped(python, "-m", "unittest", "-k=test_06", "-k=test_03")
    assert status == 1
    assert "Ran 2 tests" in output
    assert "FAILED (failures=1)" in output
    assert re.search(r"a loop that never ends at line [348] of world.py", output)


def test_such_a_recursion_is_an_endless_loop_in_a_troll_game_too():
    game = in_python(("self._player_wins = True", "again()"))["troll_game.py"]
    write(Path(), {"troll_game.py": f"{AGAIN}\n{game}"})
    report = capped(*command("grader", "grade", "."))[1]
    assert "never returned" in report
    assert re.findall(r"BROKEN (\S+)", report) == ["win"]
