"""`update` and `record` write cases, and never lose one."""

import os
import signal
from pathlib import Path

import pytest
from helpers import PATIENCE, checker, play, posix_only, read_until, run, start, write_case

from middleearth import troll

pytestmark = pytest.mark.usefixtures("in_tmp")

TROLL = ("--", "python", "-m", "middleearth.troll", "--seed", "123")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_update_writes_what_is_missing_or_changed_and_names_it():
    write_case("changed", "print('new')", output="old\n")
    write_case("missing", "print('new')", output=None)
    write_case("same", "print('new')")
    Path("same.out").write_bytes("new\r\n".encode("utf-16"))
    before = files()
    assert checker("update", ".") == (
        0,
        "wrote changed.out\nwrote missing.out\n2 written, 1 unchanged, 0 failed\n",
    )
    assert files() == before | {"changed.out": b"new\n", "missing.out": b"new\n"}


def test_update_writes_nothing_from_a_failed_run():
    write_case("a", "print('new'); exit(3)", output="old\n")
    before = files()
    status, report = checker("update", ".")
    assert (status, files()) == (1, before)
    assert "exit status 3" in report


def test_an_interrupted_write_leaves_the_old_file(monkeypatch):
    def write_half(path, data):
        path.write_text("ha")
        raise KeyboardInterrupt

    write_case("a", "print('half')", output="old\n")
    before = files()
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert (checker("update", ".")[0], files()) == (130, before)


def test_record_makes_a_case_that_passes():
    done = run("transcript", "record", "new/game", *TROLL, typed=b"r\nd\nx\n")
    expected = play(troll, "--seed 123", "r d x")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(expected)
    assert Path("new/game.run").read_text().endswith("\npython -m middleearth.troll --seed 123\n")
    assert Path("new/game.in").read_text() == "r\nd\nx\n"
    assert Path("new/game.out").read_text() == expected
    assert checker("check", "new")[0] == 0


def test_record_keeps_every_word_of_the_command():
    script = "import sys\n# It's fine.\nprint(sys.argv[1:])"
    assert (
        run("transcript", "record", "a", "--", "python", "-c", script, "--", "b c").returncode == 0
    )
    assert Path("a.out").read_text() == "['--', 'b c']\n"
    assert checker("check", "a")[0] == 0


def test_record_survives_a_name_that_stdout_cannot_print():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = run("transcript", "record", "caf\xe9", *TROLL, env=environment)
    assert (done.returncode, done.stderr, len(files())) == (0, "", 3)


def test_record_overwrites_only_with_force():
    write_case("a", "", "old\n", "old\n")
    before = files()
    done = run("transcript", "record", "a", *TROLL, typed=b"x\n")
    assert (done.returncode, done.stdout, files()) == (2, "", before)
    assert "--force" in done.stderr
    assert run("transcript", "record", "a", "--force", *TROLL, typed=b"x\n").returncode == 0
    assert Path("a.in").read_text() == "x\n"
    assert checker("check", "a")[0] == 0


def test_record_says_when_a_program_does_not_repeat_itself():
    done = run("transcript", "record", "a", "--", "python", "-c", "import os; print(os.urandom(9))")
    assert done.returncode == 1
    assert "does not repeat itself" in done.stdout
    assert done.stdout.startswith(Path("a.out").read_text())


def test_record_keeps_the_input_but_not_the_output_of_a_crash():
    done = run("transcript", "record", "a", "--", "python", "-c", "input(); 1 / 0", typed=b"hi\n")
    assert (done.returncode, files().keys(), files()["a.in"]) == (1, {"a.run", "a.in"}, b"hi\n")


@pytest.mark.parametrize(
    ("script", "cause"),
    [("print(chr(0))", "binary data"), ("while True: print('x' * 9999)", "more than 16 MiB")],
)
def test_record_keeps_no_output_that_is_not_a_transcript(script, cause):
    done = run("transcript", "record", "a", "--", "python", "-c", script)
    assert (done.returncode, files().keys()) == (1, {"a.run", "a.in"})
    assert cause in done.stdout[-200:]


def test_record_names_a_program_that_cannot_start():
    done = run("transcript", "record", "a", "--", "no-such-program")
    assert (done.returncode, files()) == (2, {})
    assert "could not be started: no-such-program" in done.stderr


@posix_only
@pytest.mark.parametrize(("exists", "name"), [(False, "a"), (True, "a-2")])
def test_ctrl_c_loses_neither_what_was_typed_nor_an_older_case(exists, name):
    if exists:
        write_case("a", "", "old\n", "old\n")
    before = files()
    with start("transcript", "record", "--force", "a", *TROLL) as process:
        print("r\nd", file=process.stdin, flush=True)
        read_until(process, "continue...")
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "")
    assert before.items() <= files().items()
    assert Path(f"{name}.in").read_text() == "r\nd\n"
    assert checker("check", name)[0] == 0
