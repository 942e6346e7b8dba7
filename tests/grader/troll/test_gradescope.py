"""The zip in a folder of Gradescope's shape; and the driver in sample_runs."""

import os
import shutil
import subprocess

import pytest
from helpers import (
    JAVA,
    JAVAC,
    ROOT,
    checker,
    inside,
    run,
    run_autograder,
    run_grader,
    unpack_autograder,
    write,
)
from skips import as_root, like_gradescope, needs_java
from students.troll.mistakes import CORRECT, MISTAKES, edited, in_python

KIT = ROOT / "sample_runs/grading"
JDKS = ["", *os.environ.get("OTHER_JDKS", "").split()]  # Folders that hold a javac.

pytestmark = [like_gradescope, needs_java, pytest.mark.usefixtures("in_tmp")]


@pytest.fixture
def submission(tmp_path):
    assert run_grader("zip", "--points", 50) == (0, "wrote autograder.zip\n")
    return unpack_autograder("autograder.zip", tmp_path / "autograder")


def test_the_zip_has_its_scripts_and_no_solution(submission):
    source = submission.parent / "source"
    for script in ("setup.sh", "run_autograder"):
        assert os.access(source / script, os.X_OK)
        assert subprocess.call(["bash", "-n", source / script]) == 0
    assert "openjdk-21-jdk-headless" in (source / "setup.sh").read_text()
    folders = [path.name for path in (source / "middleearth").iterdir() if path.is_dir()]
    assert sorted(folders) == ["_harness", "_runner", "grader"]


def test_a_student_can_run_the_unpacked_zip(submission, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    monkeypatch.chdir(submission.parent / "source")
    assert run("grader", "grade", write(submission, in_python())).returncode == 0
    done = run("grader", "starter", "assignment")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "has no starters" in done.stderr


@pytest.mark.parametrize("jdk", JDKS)
@pytest.mark.parametrize(
    ("edits", "score", "words"),
    [
        (MISTAKES["recurses at a wall"][1], 47.5, "StackOverflowError"),
        ([("return playerWins;", "return won;")], 0, "cannot find symbol"),
    ],
)
def test_a_java_submission(submission, jdk, edits, score, words):
    results = run_autograder(write(submission, edited(edits)).parent, jdk)
    assert results["score"] == score
    assert words in results["output"] + "".join(test["output"] for test in results["tests"])


@as_root
@pytest.mark.parametrize("folder", ["source", "results"])
def test_a_submission_can_read_neither_the_grader_nor_the_results(submission, folder):
    peek = f"import os; os.listdir({str(submission.parent / folder)!r})"
    results = run_autograder(write(submission, {"troll_game.py": peek}).parent)
    assert "PermissionError" in results["output"]
    assert (submission.parent / folder).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("option", ["--weight=wall=0", "--waive=wall"])
def test_the_zip_passes_weights_and_waivers_on(tmp_path, option):
    assert run_grader("zip", option)[0] == 0
    submission = unpack_autograder("autograder.zip", tmp_path / "autograder")
    assert run_autograder(write(submission, in_python((" and row > 0", ""))).parent)["score"] == 100


def test_a_python_submission(submission):
    assert run_autograder(write(submission, in_python()).parent)["score"] == 50


def test_the_zip_passes_strict_on(tmp_path):
    assert run_grader("zip", "--strict", "kit.zip")[0] == 0
    submission = unpack_autograder("kit.zip", tmp_path / "autograder")
    assert run_autograder(write(submission, inside("p5/", CORRECT)).parent)["score"] == 0
    for folder, score in ((submission, 0), (submission / "p5", 20)):
        report = run_grader("grade", folder, "--strict", "--points", 20)[1]
        assert report.endswith(f"Score: {score} of 20\n")


@pytest.mark.parametrize("jdk", JDKS)
def test_the_driver_prints_the_transcripts_and_asks_about_a_loss_first(tmp_path, monkeypatch, jdk):
    monkeypatch.setenv("PATH", f"{jdk}:{os.environ['PATH']}".lstrip(":"))
    shutil.copy(KIT / "Driver.java", tmp_path)
    options = ("--build", f"{JAVAC} *.java", "--command", f"{JAVA} Driver {{args}}")
    write(tmp_path, CORRECT)
    assert checker("check", KIT, *options) == (0, "25 passed, 0 failed\n")
    write(tmp_path, edited(MISTAKES["the winning move loses too"][1]))
    assert "actual   'Player loses!'" in checker("check", KIT / "win-column", *options)[1]
