"""The ways in which a beginner starts the commands."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SIGN_OFFS, play, run_grader, unpack_autograder
from skips import like_gradescope

from middleearth import troll

COMMANDS = ["lotr", "troll", "transcript", "grader"]
OLD_PYTHONS = os.environ.get("OLD_PYTHONS", "").split()  # Such as python3.8 and python3.9.

pytestmark = pytest.mark.usefixtures("in_tmp")


def call(*words, **more):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, **more)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_a_main_file_runs_from_any_folder_of_an_uninstalled_clone(name):
    script = ROOT / "middleearth" / name / "__main__.py"
    options = [] if name in SIGN_OFFS else ["--help"]
    for folder, path in ((".", script), (script.parent, script.name)):
        status, output = call(sys.executable, "-S", "-E", path, *options, cwd=folder)
        assert status == 0
        assert SIGN_OFFS.get(name, "usage") in output


def test_the_package_runs_the_command_that_it_is_given():
    package = sys.executable, "-m", "middleearth"
    assert call(*package, "troll", "--seed", "1") == (0, play(troll, "--seed 1", ""))
    status, output = call(*package, "trol")
    assert status == 2
    assert "'trol' is not one of the commands" in output


@pytest.mark.parametrize("python", OLD_PYTHONS)
def test_an_old_python_is_told_so_in_one_line(python):
    for game in SIGN_OFFS:
        run_grader("starter", game, "--game", game)
    scripts = ["lotr/lotr.py", "troll/troll_game_main.py", "troll/troll_game.py"]
    scripts += [*Path().glob("*/test_*.py"), ROOT / "tests/run.py"]
    scripts += [ROOT / "middleearth" / name / "__main__.py" for name in COMMANDS]
    for words in [[script] for script in scripts] + [["-m", f"middleearth.{n}"] for n in COMMANDS]:
        status, output = call(python, "-B", *words)
        assert status > 0, words
        assert output.count("\n") == 1, words
        assert "Python 3.10" in output, words


@like_gradescope
@pytest.mark.parametrize("python", OLD_PYTHONS)
def test_the_autograder_names_an_old_python_and_gives_no_score(python, tmp_path):
    run_grader("zip")
    root = unpack_autograder("autograder.zip", tmp_path / "autograder").parent
    Path("python3").symlink_to(shutil.which(python))
    status, output = call(root / "run_autograder", env={"PATH": f"{tmp_path}:/usr/bin:/bin"})
    assert (status, output.count("\n")) == (0, 1)
    results = (root / "results/results.json").read_text()
    assert "needs Python 3.10" in results
    assert "score" not in results
