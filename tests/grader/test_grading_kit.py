"""The kit from end to end: the zip, a Gradescope-shaped folder, and a real JDK."""

import json
import os
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from helpers import ROOT, posix_only

KIT = ROOT / "sample_runs/grading"
GRADESCOPES_LIMIT = 600

pytestmark = [posix_only, pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")]


@pytest.fixture
def submission(tmp_path):
    """A correct submission in an autograder folder, with the zip unpacked beside it."""
    subprocess.run([sys.executable, KIT / "make_zip.py", tmp_path / "kit.zip"], check=True)
    with ZipFile(tmp_path / "kit.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, tmp_path / "source"), entry.external_attr >> 16)
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    return shutil.copytree(ROOT / "tests/java", tmp_path / "submission")


def edit(submission, old, new):
    source = (submission / "TrollGame.java").read_text()
    assert old in source
    (submission / "TrollGame.java").write_text(source.replace(old, new))


def grade(submission):
    """The score, and all that the student is told."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    root = submission.parent
    done = subprocess.run(
        ["./run_autograder"],
        cwd=root,
        env=environment,
        capture_output=True,
        timeout=GRADESCOPES_LIMIT,
    )
    assert done.stderr == b""
    results = json.loads((root / "results/results.json").read_text())
    parts = results["tests"] or [results]
    assert {part["output_format"] for part in parts} == {"text"}
    told = "\n".join(part["output"] for part in parts if not part["score"])
    return sum(part["score"] for part in parts), told


def test_the_zip_has_its_scripts_at_the_root_and_no_solution(submission):
    source = submission.parent / "source"
    for script in ("setup.sh", "run_autograder"):
        assert os.access(source / script, os.X_OK)
        assert subprocess.call(["bash", "-n", source / script]) == 0
    assert not (source / "middleearth/troll").exists()


def test_a_correct_submission_as_students_hand_it_in(submission):
    (submission / "TrollGameMain.java").write_text("not even Java")
    (submission / "Driver.java").write_text("class Driver {}")
    (submission / "MyTests.java").write_text("import org.junit.Test;\nclass MyTests {}")
    (submission / "._Player.java").write_bytes(b"\0 left by macOS")
    for name, encoding in (("Player.java", "cp1252"), ("Treasure.java", "utf-8-sig")):
        path = submission / name
        path.write_text(f"// Caf\xe9\n{path.read_text()}", encoding=encoding)
    assert grade(submission) == (100, "")


def test_the_other_tie_break_is_correct_too(submission):
    edit(submission, "ROW_ON_A_TIE = false", "ROW_ON_A_TIE = true")
    assert grade(submission) == (100, "")


def test_a_mistake_costs_its_own_case(submission):
    edit(submission, "Math.min(row + 1, ROWS - 1)", "(row + 1) % ROWS")
    score, told = grade(submission)
    assert score == 96
    assert "At the bottom edge" in told
    assert "follows typed line 8: 'd'" in told


def test_a_compile_error_scores_0(submission):
    edit(submission, "return won;", "return won")
    score, told = grade(submission)
    assert score == 0
    assert "does not compile" in told
    assert "TrollGame.java:" in told


def test_a_nested_folder_scores_0(submission):
    inner = submission.rename(submission.with_name("Project5"))
    submission.mkdir()
    inner.rename(submission / "Project5")
    score, told = grade(submission)
    assert score == 0
    assert "is in Project5/. The .java files must be at the top level" in told


def test_missing_sources_score_0(submission):
    (submission / "TrollGame.java").unlink()
    score, told = grade(submission)
    assert score == 0
    assert "TrollGame.java is missing" in told


def test_grading_a_folder_locally_leaves_it_as_it_was(submission):
    before = sorted(submission.iterdir())
    done = subprocess.run(
        [sys.executable, KIT / "grade.py", submission], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "25 passed, 0 failed\nScore: 100 of 100\n")
    assert sorted(submission.iterdir()) == before
