import signal

import pytest
from helpers import ROOT
from hypothesis import settings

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
