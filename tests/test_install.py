"""Installed from a wheel or a git URL, all the commands work outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import ROOT, SIGN_OFFS, run


def call(*words, **more):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(action, *words):
    call(sys.executable, "-m", "pip", action, "--no-index", "--no-build-isolation", *words)


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git and a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_commands(source, tmp_path, monkeypatch):
    site = tmp_path / "site"
    pip("install", "--no-compile", "--target", site, source(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(tmp_path)
    assert str(site) in call(
        sys.executable, "-c", "import middleearth; print(middleearth.__file__)"
    )
    for name, sign_off in SIGN_OFFS.items():
        assert run(name).stdout.endswith(sign_off)
        assert call(site / "bin" / f"middleearth-{name}").endswith(sign_off)
    assert "record" in call(site / "bin/middleearth-transcript", "--help")

    grader = site / "bin/middleearth-grader"
    call(grader, "starter", "class/ann")
    shutil.copy(ROOT / "tests/students/troll/solutions/python/troll_game.py", "class/ann")
    assert call(grader, "grade", "class/ann").endswith("Score: 100 of 100\n")
    language = "java" if shutil.which("javac") else "python"
    shutil.copytree(
        ROOT / "tests/students/troll/solutions" / language, "class/bo", copy_function=shutil.copy
    )
    assert "lowest 100" in call(grader, "class", "class", "--out", "marks")
    call(grader, "starter", "fellowship", "--game", "lotr")
    assert Path("fellowship/data/input.txt").read_text() == (ROOT / "data/input.txt").read_text()
    assert "Congratulations" in Path("fellowship/sample_runs/whole-game.txt").read_text()
    call(grader, "zip")
    assert "middleearth/grader/_probe/Probe.java" in ZipFile("autograder.zip").namelist()


def test_the_package_names_its_commands():
    output = call(sys.executable, "-m", "middleearth")
    assert all(
        f"middleearth.{name} " in output for name in ("lotr", "troll", "transcript", "grader")
    )


@pytest.mark.parametrize(
    ("name", "strangers"),
    [
        ("lotr", "troll transcript"),
        ("troll", "lotr transcript"),
        ("transcript", "lotr troll grader"),
        ("grader", "lotr troll transcript"),
    ],
)
def test_a_command_imports_neither_the_others_nor_tkinter(name, strangers):
    script = f"import sys, middleearth.{name}; print(*sys.modules)"
    unwanted = {"tkinter", *(f"middleearth.{other}" for other in strangers.split())}
    assert not unwanted & set(call(sys.executable, "-c", script).split())
