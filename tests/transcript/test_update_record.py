"""`update` and `record` write cases, and never lose one."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import TIMEOUT_SECONDS, checker, play, read_until, run, start, write, write_case
from skips import posix_only

from middleearth import troll

pytestmark = pytest.mark.usefixtures("in_tmp")

TROLL = ("--", "python", "-m", "middleearth.troll", "--seed", "123")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_update_writes_what_is_missing_or_changed_and_names_it():
    write_case("changed", "print('new')", output="old\n")
    write_case("missing", "print('new')", output=None)
    write_case("same", "print('new')")
    Path("same.out").write_bytes("new\r\n".encode("utf-16"))
    before = files()
    assert checker("update", ".") == (
        0,
        "wrote changed.out\nwrote missing.out\nThe old files are in .middleearth-backup/run-1/\n"
        "2 written, 1 unchanged, 0 failed\n",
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
    assert re.search("(?s)printed something different.*no seed", done.stdout)
    assert not re.search("--copy|Scanner|game", done.stdout + Path("a.run").read_text())
    assert done.stdout.startswith(Path("a.out").read_text())


def test_record_keeps_the_input_but_not_the_output_of_a_crash():
    done = run("transcript", "record", "a", "--", "python", "-c", "input(); 1 / 0", typed=b"hi\n")
    assert (done.returncode, files().keys(), files()["a.typed"]) == (1, {"a.typed"}, b"hi\n")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("print('name', chr(0))", "NUL byte in line 1"),
        ("while True: print('x' * 9999)", "more than 16 MiB"),
    ],
)
def test_record_keeps_no_output_that_is_not_a_transcript(script, cause):
    done = run("transcript", "record", "a", "--", "python", "-c", script)
    assert (done.returncode, files().keys()) == (1, {"a.typed"})
    assert cause in done.stdout[-300:]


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
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (130, "")
    assert before.items() <= files().items()
    assert Path(f"{name}.in").read_text() == "r\nd\n"
    assert checker("check", name)[0] == 0


def test_update_with_a_command_writes_from_a_model_solution():
    for name in ("pairs/1.in", "texts/input2.txt"):
        Path(name).parent.mkdir()
        Path(name).write_text("hi\n")
        assert checker("update", name[:5], "--command", 'python -c "print(input() * 2)"')[0] == 0
    assert Path("pairs/1.out").read_text() == Path("texts/output2.txt").read_text() == "hihi\n"


@posix_only
def test_update_keeps_a_mode():
    write_case("a", "print('new')", output="old")
    Path("a.out").chmod(0o640)
    assert checker("update", ".")[0] == 0
    assert (Path("a.out").read_text(), Path("a.out").stat().st_mode & 0o777) == ("new\n", 0o640)


@posix_only
def test_record_writes_through_no_link():
    Path("notes").write_text("mine")
    Path("a.out").symlink_to("notes")
    done = run("transcript", "record", "--force", "a", *TROLL, typed=b"x\n")
    assert done.returncode == 2
    assert "a.out is a link" in done.stderr
    assert Path("notes").read_text() == "mine"


def test_each_replay_has_its_own_copy():
    Path("game").mkdir()
    Path("game/saved").write_text("0")
    Path("game/play.py").write_text(
        "open('saved', 'a').write(input()); print(open('saved').read())"
    )
    for name in "1234":
        Path(f"{name}.in").write_text(name)
    options = (".", "--command", "python play.py", "--copy", "game", "--jobs", 4)
    assert checker("update", *options)[0] == checker("check", *options)[0] == 0
    assert [Path(f"{name}.out").read_text() for name in "1234"] == ["01\n", "02\n", "03\n", "04\n"]
    done = run("transcript", "record", "--copy", "game", "5", "--", "python", "play.py", typed=b"5")
    assert (done.returncode, Path("game/saved").read_text()) == (0, "0")


def test_record_with_force_leaves_no_old_behaviour_in_force():
    write_case("a", "")
    write_case("a.2", "")  # A case of its own, since it has an input.
    for name in ("a.row.run", "a.row.out"):
        Path(name).write_text("old")
    done = run("transcript", "record", "a", "--force", *TROLL, typed=b"x\n")
    assert "removed a.row.out" in done.stdout
    assert [*Path().glob("a.row*")] == []
    assert Path("a.2.out").exists()


def test_record_keeps_the_game_when_nobody_reads_its_output():
    with start("transcript", "record", "a", *TROLL) as process:
        read_until(process, "Enter your move")
        process.stdout.close()
        process.stdin.write("r\nd\nx\n")
        process.stdin.close()
        process.wait(TIMEOUT_SECONDS)
    assert Path("a.out").read_text() == play(troll, "--seed 123", "r d x")


@posix_only
def test_record_keeps_the_game_when_its_terminal_is_closed():
    keyboard, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with start("transcript", "record", "a", *TROLL, **streams) as process:
        os.close(terminal)
        os.write(keyboard, b"r\n")
        seen = b""
        while b"continue" not in seen:
            seen += os.read(keyboard, 999)
        process.send_signal(signal.SIGHUP)
        os.close(keyboard)
        process.wait(TIMEOUT_SECONDS)
    assert Path("a.out").read_text() == play(troll, "--seed 123", "r")


@posix_only
def test_an_interrupted_game_that_cannot_end_blocks_no_other_case():
    write_case("other", "")
    script = "print(input(), 'heard'); input()"
    with start("transcript", "record", "a", "--", "python", "-c", script) as process:
        print("hi", file=process.stdin, flush=True)
        read_until(process, "heard")  # It never flushes.
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT_SECONDS) == 130
        assert "What you typed is in a.typed" in process.stdout.read()
    assert (Path("a.typed").read_text(), checker("check", ".")[0]) == ("hi\n", 0)


@posix_only
def test_record_does_not_wait_for_a_helper_that_left():
    helper = "import os, time\nwhile not os.path.exists('stop'): time.sleep(0.05)"
    script = f"import subprocess as s, sys; s.Popen([sys.executable, '-c', {helper!r}], "
    try:
        done = run(
            "transcript", "record", "a", "--", "python", "-c", f"{script}start_new_session=1)"
        )
    finally:
        Path("stop").touch()
    assert done.returncode == 0


@pytest.mark.skipif(not (shutil.which("cc") and shutil.which("stdbuf")), reason="needs cc, stdbuf")
def test_record_shows_the_prompts_of_a_c_program():
    Path("a.c").write_text('#include <stdio.h>\nint main() { printf("Name? "); getchar(); }')
    subprocess.run(["cc", "a.c", "-o", "game"], check=True)
    with start("transcript", "record", "a", "--", "./game") as process:
        assert process.stdout.read(6) == "Name? "
        process.stdin.close()
        assert process.wait(TIMEOUT_SECONDS) == 0


def test_an_error_path_can_be_a_case():
    Path("a.py").write_text("print('no'); raise SystemExit(3)")
    assert run("transcript", "record", "--exit", 3, "a", "--", "python", "a.py").returncode == 0
    assert "\n# exit: 3\n" in Path("a.run").read_text()
    assert (checker("check", ".")[0], checker("update", ".")[0]) == (0, 0)
    Path("a.py").write_text("print('no')")
    assert "ended with exit status 0, not 3" in checker("check", ".")[1]


def test_an_exit_line_with_no_number_is_still_a_comment():
    write_case("a", "")
    Path("a.run").write_text("# exit: quietly\npython a.py")
    assert checker("check", ".")[0] == 0


def test_a_set_is_recorded_and_replayed_in_one_order(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    program = ("--", "python", "-c", 'print(set("abcdefghijklmnop"))')
    assert run("transcript", "record", "a", *program).returncode == 0
    assert checker("check", "a")[0] == 0
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    assert checker("check", "a")[0] == 1


COPY = "python -c \"import shutil; shutil.copy('source.py', 'built.py')\""


@pytest.mark.parametrize("copy", [(), ("--copy", ".")])
def test_update_builds_first_and_writes_nothing_if_that_fails(copy):
    write_case("a", "", output="old\n")
    write(Path(), {"built.py": "print('stale')"})
    build = COPY.replace("python", f'"{sys.executable}"', 1)
    options = ("update", ".", "--command", "python built.py", "--build", build, *copy)
    before = files()
    status, output = checker(*options)
    assert status == 1
    assert files() == before
    assert "source.py" in output
    assert output.startswith("The program could not be built")
    write(Path(), {"source.py": "print('new')"})
    assert (checker(*options)[0], Path("a.out").read_text()) == (0, "new\n")


PROGRAMS = {"binary": b"\x7fELF\2\1\1\0\0\0", "script": b"#!/bin/sh\necho hi\n"}


@pytest.mark.parametrize("action", ["update", "check"])
@pytest.mark.parametrize("kind", PROGRAMS)
def test_a_program_is_no_answer_and_the_other_cases_go_on(kind, action, capsys):
    write(Path(), {"a.in": "", "a.out": PROGRAMS[kind], "b.in": "", "b.out": "old"})
    status, output = checker(action, ".", "--command", "python -c print(1)")
    assert (status, Path("a.out").read_bytes()) == (2, PROGRAMS[kind])
    assert re.search(f"a.out .* a {kind}", capsys.readouterr().err)
    assert ("wrote b.out" if action == "update" else "FAIL b") in output


@posix_only
def test_update_leaves_a_program_that_the_build_has_just_made():
    write(Path(), {"a.in": "", "a.run": "./a.out", "source": PROGRAMS["script"]})
    status, output = checker("update", ".", "--build", "cp source a.out; chmod +x a.out")
    assert (status, Path("a.out").read_bytes()) == (1, PROGRAMS["script"])
    assert "a script" in " ".join(output.split())


@pytest.mark.parametrize("folders", [("", ""), ("in/", "out/")])
def test_a_script_beside_the_answer_is_passed_over(folders):
    script, answer = Path(f"{folders[1]}login.expect"), Path(f"{folders[1]}login.out")
    write(Path(), {f"{folders[0]}login.in": "", script: "#!/usr/bin/expect", answer: "1"})
    assert checker("check", ".", "--command", "python -c print(1)")[0] == 0
    assert checker("update", ".", "--command", "python -c print(2)")[0] == 0
    assert (script.read_text(), answer.read_text()) == ("#!/usr/bin/expect", "2\n")


def test_a_recorded_program_may_print_a_script():
    write_case("a", "print('#!/bin/sh')", output="#!/bin/bash\n")
    assert [checker(action, ".")[0] for action in ("check", "update", "check")] == [1, 0, 0]


def test_update_names_a_read_only_answer_and_goes_on():
    for name in "ab":
        write_case(name, "print('new')", output="old\n")
    Path("a.out").chmod(0o444)
    status, output = checker("update", ".")
    assert (status, Path("a.out").read_text(), Path("b.out").read_text()) == (1, "old\n", "new\n")
    assert "a.out is read-only" in output
