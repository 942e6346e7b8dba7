import compileall
import re
import shutil
import signal
from fractions import Fraction
from py_compile import PycInvalidationMode
from unittest.mock import patch

import pytest
from helpers import ROOT, run_grader
from hypothesis import settings

from middleearth.grader._grade import Grade, Verdict
from middleearth.grader._grading import Grader
from middleearth.grader._submissions.files import read_contents
from middleearth.lotr import Mode

# A shell ignores Ctrl-C for what it starts with &, and the tests' children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _plain_surroundings(monkeypatch):
    """Run from the project's root, with none of the settings that would hide a fault."""
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    Mode.reset()


@pytest.fixture
def in_tmp(tmp_path, monkeypatch):
    """Run from an empty folder instead."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def quick_grades():
    """A game whose whole text is like "# 80%" gets that share of every rule, and is not run.

    With "# 80% -wall", it gets nothing for that rule.
    """
    real_grade = Grader.grade

    def grade(grader, files, *more):
        for source in read_contents(files).sources.values():
            if percent := re.fullmatch(rb"# (\d+)%( -\w+)?", source):
                share, lost = Fraction(int(percent[1]), 100), (percent[2] or b"")[2:].decode()
                return Grade([Verdict(r, share * (r != lost)) for r in grader.rules], [], {})
        return real_grade(grader, files, *more)

    with patch.object(Grader, "grade", grade):
        yield


@pytest.fixture(scope="session")
def _compiled_starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    run_grader("starter", folder, "--game", "lotr")
    shutil.rmtree(folder / "sample_runs")
    # A hash, unlike a time, still fits in a copy, and shows when a test has edited the file.
    compileall.compile_dir(folder, quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
    return folder


@pytest.fixture
def lotr_starter(in_tmp, _compiled_starter):
    """The Fellowship's starter in the current folder, compiled so that its tests start sooner."""
    shutil.copytree(_compiled_starter, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
