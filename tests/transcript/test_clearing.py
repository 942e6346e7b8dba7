"""A verdict does not depend on the terminal."""

import shutil
from pathlib import Path

import pytest
from helpers import checker, write_case
from skips import posix_only

pytestmark = pytest.mark.usefixtures("in_tmp")

CLEARS = "import os; print('Menu', flush=True); os.system('clear'); print('Hi', input())"
XTERM, LINUX, VT100 = "\x1b[H\x1b[2J\x1b[3J", "\x1b[H\x1b[J\x1b[3J", "\x1b[H\x1b[J"
OLDER = ["\x1b[3J\x1b[H\x1b[2J", "\x1b[3;J\x1b[H\x1b[2J", "\x1b[H\x1b[2J"]
VT52, RESET = "\x1bH\x1bJ", "\x1bc"
STORED = [XTERM, LINUX, VT100, *OLDER, VT52, RESET, "\f", ""]


@pytest.mark.skipif(not shutil.which("clear"), reason="needs clear")
@pytest.mark.parametrize("term", [None, "dumb", "xterm", "linux", "adm3a", "no-such-terminal"])
def test_clear_passes_under_any_terminal_with_an_answer_from_any(term, monkeypatch):
    monkeypatch.setenv("TERM", term) if term else monkeypatch.delenv("TERM", raising=False)
    for number, codes in enumerate(STORED):
        write_case(f"a{number}", CLEARS, "Ann\n", f"Menu\n{codes}Hi Ann\n")
    checked = "import subprocess; subprocess.run('clear', check=True)"
    write_case("checked", checked, "", XTERM)
    assert checker("check", ".") == (0, "11 passed, 0 failed\n")


@pytest.mark.parametrize("stored", STORED)
def test_the_form_feed_of_cls_passes_and_update_leaves_the_answer(stored):
    write_case("a", "print('Menu'); print(chr(12) + 'Hi')", "", f"Menu\n{stored}Hi\n")
    assert (checker("check", ".")[0], checker("update", ".")[0]) == (0, 0)
    assert Path("a.out").read_text() == f"Menu\n{stored}Hi\n"


@pytest.mark.parametrize("printed", ["Ho Ann", "\nHi Ann", "\x1b[31mHi Ann", "\x1b[HHi Ann"])
def test_any_other_difference_fails_and_is_traced_to_its_typed_line(printed):
    script = f"print({XTERM + 'Menu'!r}); assert input() == 'Ann'; print({XTERM + printed!r})"
    write_case("a", script, "Ann\n", f"{LINUX}Menu\n{LINUX}Hi Ann\n")
    status, report = checker("check", ".")
    assert status == 1
    assert "in line 2 of the output, follows typed line 1" in report


@posix_only
def test_a_program_that_reads_a_file_can_be_given_dev_stdin():
    write_case("a", "print(open('/dev/stdin').read().upper(), end='')", "ann\n", "ANN\n")
    assert checker("check", ".")[0] == 0
