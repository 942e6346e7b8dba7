"""How both games read and end, through real processes wherever the stream matters."""

import io
import os
import re
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from helpers import (
    SAVED_AS,
    SIGN_OFFS,
    TIMEOUT_SECONDS,
    command,
    lines,
    play,
    read_until,
    run,
    start,
)
from hypothesis import given
from hypothesis import strategies as st
from skips import posix_only

from middleearth import lotr, troll

GAMES = {"lotr": lotr, "troll": troll}
EVERY_PROMPT = {"lotr": "se 0 c q 5 2 5", "troll": "d r y r d"}
FIRST_PROMPT = {"lotr": "quits", "troll": "Enter your move"}
TYPED_AS = {
    **SAVED_AS,
    "upper case": lambda text: text.upper().encode(),
    "spaces around": lambda text: text.replace("\n", " \t\n  ").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n \n").encode(),
    "web page": lambda text: text.replace("\n", "\xa0\u200b\n").encode(),
    "joined files": lambda text: text.replace("\n", "\n\ufeff").encode(),
    "utf-16, with no zero byte at first": lambda text: f"\u200b{text}".encode("utf-16"),
    "ctrl-z": lambda text: f"{text}\x1a".encode(),
}
NOT_OPTIONS = [
    *(word.encode() for word in ("\xb2", "\u0663", "0_6", "-0", "we", "05", "+5", "5 5", "\0")),
    *(b"5" * 5000, b"-" + b"1" * 60_000 + b"x", b"x" * 65_536, b"\xc3\x28\xff"),
]


@pytest.fixture(params=GAMES, scope="module")
def name(request):
    return request.param


def clean(name):
    return play(GAMES[name], "--seed 9", EVERY_PROMPT[name])


def in_shell(name, before="", after=""):
    script = f'{before} "$@" {after}'
    words = ["sh", "-c", script, "sh", *command(name, "--seed", 9)]
    return subprocess.run(words, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)


@pytest.mark.parametrize("form", TYPED_AS)
def test_input_however_it_is_saved(name, form):
    done = run(name, "--seed", 9, typed=TYPED_AS[form](lines(EVERY_PROMPT[name])))
    assert (done.returncode, done.stdout, done.stderr) == (0, clean(name), "")


def test_what_is_no_option_is_refused_and_costs_nothing(name):
    done = run(
        name, "--seed", 9, typed=b"\n".join([*NOT_OPTIONS, lines(EVERY_PROMPT[name]).encode()])
    )
    asked_again = {"lotr": r"Type .*\n(.*\n){4}", "troll": r"Type .*\n.*\n"}[name]
    assert re.subn(asked_again, "", done.stdout) == (clean(name), len(NOT_OPTIONS))
    assert (done.returncode, done.stderr) == (0, "")


def test_end_of_input_at_every_prompt_signs_off(name):
    words = EVERY_PROMPT[name].split()
    for count in range(len(words)):
        output = play(GAMES[name], "--seed 9", " ".join(words[:count]))
        assert output.endswith(SIGN_OFFS[name])
        assert clean(name).startswith(output.removesuffix(SIGN_OFFS[name]))


@posix_only
@pytest.mark.parametrize("streams", ["</dev/null", "<&-", "0>/dev/null", "</dev/null 2>&-"])
def test_missing_streams_sign_off(name, streams):
    done = in_shell(name, after=streams)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith(SIGN_OFFS[name])


@posix_only
def test_the_prompt_is_flushed_and_ctrl_c_is_quiet(name):
    with start(name) as process:
        read_until(process, FIRST_PROMPT[name])
        process.send_signal(signal.SIGINT)
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (130, "")


def test_both_streams_may_be_the_null_device(name):
    """Windows calls that a terminal."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    assert subprocess.call(command(name), timeout=TIMEOUT_SECONDS, **streams) == 0


def test_stdout_closed_early_is_quiet(name):
    with start(name) as process:
        read_until(process, FIRST_PROMPT[name])
        process.stdout.close()
        process.stdin.write(lines(EVERY_PROMPT[name]))
        process.stdin.close()
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (141, "")


@posix_only
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named(name):
    done = in_shell(name, after="</dev/null >/dev/full")
    assert (done.returncode, done.stderr) == (
        2,
        f"middleearth-{name}: cannot write: No space left on device\n",
    )


def test_a_line_over_the_limit_is_refused(name):
    done = run(name, typed=b"x" * 65_537 + b"\n")
    assert done.returncode == 2
    assert "longer than 65,536 characters" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory limit")
@pytest.mark.parametrize(
    ("game", "rest", "cause"),
    [
        ("lotr", "</dev/zero", "longer than"),
        ("troll", "</dev/zero", "longer than"),
        ("lotr", "--map /dev/zero", "over 64 KiB"),
    ],
)
def test_endless_input_is_refused_within_512_mb(game, rest, cause):
    done = in_shell(game, before="ulimit -v 524288;", after=rest)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (troll, "--seed abc"),
        (troll, f"--seed {2**63}"),
        (troll, "--tie-break both"),
        (lotr, f"--seed {-(2**63) - 1}"),
        (lotr, "--delay -1"),
        (lotr, "--delay nan"),
        (lotr, "--fair"),
    ],
)
def test_a_bad_option_is_named(game, options, capsys):
    assert game.main(options.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert options.split()[0] in printed.err.splitlines()[-1]


@pytest.mark.parametrize("seed", [-(2**63), 2**63 - 1])
def test_any_java_long_is_a_seed(name, seed):
    assert play(GAMES[name], f"--seed {seed}", "").endswith(SIGN_OFFS[name])


def test_output_does_not_depend_on_the_surroundings(name):
    odd = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONHASHSEED": "7",
        "FORCE_COLOR": "1",
        "LINES": "5",
    }
    done = run(name, "--seed", 9, typed=lines(EVERY_PROMPT[name]).encode(), env=os.environ | odd)
    assert done.stdout == clean(name)
    assert "\x1b" not in run(name, "--help", env=os.environ | odd).stdout


def test_a_grader_can_patch_input_again_and_again(name, monkeypatch):
    expected, stdin = clean(name), sys.stdin
    for _ in range(2):
        answers = iter([*EVERY_PROMPT[name].split(), "q"])
        monkeypatch.setattr("builtins.input", answers.__next__)
        with redirect_stdout(io.StringIO()) as stdout:
            assert GAMES[name].main(["--seed", "9"]) == 0
        assert (stdout.getvalue(), sys.stdin) == (expected, stdin)


def test_a_grader_can_swap_stdin(name, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(lines(EVERY_PROMPT[name])))
    assert GAMES[name].main(["--seed", "9"]) == 0
    assert capsys.readouterr().out == clean(name)
    assert not sys.stdin.closed


PIECES = [
    b"\xff\xfe",
    b"\xfe\xff",
    b"\0\0",
    b"\r",
    *(b"%c\n" % key for key in b"0123456789udlryh?"),
]


@given(typed=st.binary() | st.lists(st.binary(max_size=4) | st.sampled_from(PIECES)).map(b"".join))
def test_any_bytes_end_in_the_sign_off(name, typed):
    output = play(GAMES[name], "--seed 9", typed)
    assert output.isascii()
    assert output.endswith(SIGN_OFFS[name])
