"""The golden transcripts, replayed against real processes by the checker itself."""

import subprocess
import sys
from pathlib import Path

import pytest
from helpers import TIMEOUT_SECONDS, checker
from skips import posix_only


@pytest.mark.parametrize("folder", ["lotr", "troll", "grading"])
def test_sample_runs(folder):
    path = Path("sample_runs", folder)
    status, report = checker("check", path, "--timeout", TIMEOUT_SECONDS)
    assert status == 0, report
    assert report == f"{len(list(path.glob('*.run')))} passed, 0 failed\n"


@posix_only
def test_a_case_needs_no_tool():
    case = "sample_runs/lotr/win"
    script = f'python() {{ "$0" "$@"; }}; . ./{case}.run < {case}.in | diff - {case}.out'
    assert subprocess.call(["sh", "-c", script, sys.executable], timeout=TIMEOUT_SECONDS) == 0
