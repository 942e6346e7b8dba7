"""Programs that misbehave fail their own case only, and leave nothing running."""

import signal
import subprocess
from pathlib import Path

import pytest
from helpers import TIMEOUT_SECONDS, checker, start, time_out_once, wait_until, write_case
from skips import posix_only

pytestmark = [pytest.mark.usefixtures("in_tmp"), posix_only]

# Every program holds a lock, which its children inherit. Once that is free, they are all gone.
START = """\
import fcntl, os, sys, time
lock = open("lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
open("started", "w").close()
print("ok", flush=True)
"""
GRACE = "middleearth._harness.processes._GRACE"
UNRULY = {
    "endless loop": ("os.fork() and open('looping', 'w')\nwhile True: time.sleep(1)", "timed out"),
    "stdout flood": ("while True: print('x' * 9999)", "flooded stdout"),
    "stderr flood": ("while True: print('x' * 9999, file=sys.stderr)", "flooded stderr"),
    "grandchild": ("if not os.fork(): time.sleep(999)", "left another process running"),
    "late flood": ("if not os.fork(): print('x' * 2**25)", "flooded stdout"),
    "binary": ("os.write(1, bytes(range(256)))", r"\x00\x01"),
    "crash": ("raise KeyError('the end')", "exit status 1"),
    "signal": ("os.kill(os.getpid(), 9)", "killed by signal 9"),
}


def lock_is_free():
    import fcntl

    with open("lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


@pytest.mark.parametrize("kind", UNRULY)
def test_an_unruly_program_fails_alone(kind, monkeypatch):
    time_out_once(Path("looping"), monkeypatch)
    monkeypatch.setattr(GRACE, 0 if kind == "grandchild" else TIMEOUT_SECONDS)
    script, cause = UNRULY[kind]
    write_case("a", "")
    write_case("b", START + script, output="ok\n")
    write_case("c", "")
    status, report = checker("check", ".", "--jobs", 1)
    assert (status, report[:7]) == (1, "FAIL b\n")
    assert report.endswith("2 passed, 1 failed\n")
    assert cause in report
    assert len(report) < 3000
    wait_until(lock_is_free)


@pytest.mark.parametrize("program", ["no-such-program", "./a.in"])
def test_a_program_that_cannot_start_fails_alone(program):
    write_case("a", "")
    write_case("b", "")
    Path("a.run").write_text(program)
    status, report = checker("check", ".")
    assert status == 1
    assert report.endswith("1 passed, 1 failed\n")
    assert f"could not be started: {program}" in report


def test_a_helper_that_has_ended_is_no_fault(monkeypatch):
    monkeypatch.setattr(GRACE, TIMEOUT_SECONDS)
    write_case("a", f"{START}os.fork()", output="ok\n")
    assert checker("check", ".")[0] == 0


def test_a_program_need_not_read_its_input():
    write_case("a", "", typed="x\n" * 500_000)
    assert checker("check", ".")[0] == 0


@pytest.mark.parametrize("action", ["check", "update"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interruption_stops_everything_and_changes_nothing(action, name):
    for case in "abc":
        write_case(case, f"{START}os.fork(); time.sleep(999)", output="old\n")
    options = ("--timeout", 999, "--jobs", 2)
    with start("transcript", action, ".", *options, stdin=subprocess.DEVNULL) as process:
        wait_until(Path("started").exists)
        process.send_signal(signal.Signals[name])
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (130, "")
    wait_until(lock_is_free)
    assert [path.read_text() for path in Path().glob("*.out*")] == ["old\n"] * 3
