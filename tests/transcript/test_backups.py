"""`update` and `record --force` keep each file that they replace."""

import os
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import checker, files_in, run, write, write_case
from skips import posix_only

from middleearth import transcript
from middleearth._command import InputError
from middleearth.transcript import _backup

pytestmark = pytest.mark.usefixtures("in_tmp")

TOP = Path(".middleearth-backup")
DOUBLE = ("--command", 'python -c "print(2 * int(input()))"')
SILENT = ("--command", "python -c pass")


def record(script="print('new')"):
    return run("transcript", "record", "--force", "a", "--", "python", "-c", script, typed=b"x\n")


def test_a_programs_data_that_is_taken_for_an_answer_can_be_copied_back():
    data = "ann 17:00\r\n".encode("utf-16")
    write(Path("c"), {"1.in": "1", "1.out": "2", "clock_in.txt": "7", "clock_out.txt": data})
    assert checker("update", "c", *DOUBLE) == (
        0,
        "wrote c/clock_out.txt\nThe old files are in c/.middleearth-backup/run-1/\n"
        "1 written, 1 unchanged, 0 failed\n",
    )
    kept = {path.name: path.read_bytes() for path in ("c" / TOP / "run-1").iterdir()}
    assert kept == {"clock_out.txt": data}


def test_a_later_run_overwrites_no_copy():
    for old in ("first", "second"):
        write_case("a", "print('new')", output=old)
        [result] = transcript.update_cases(transcript.find_cases("."), timeout=60)
        assert result.backup.read_text() == old
    assert [(TOP / f"run-{n}/a.out").read_text() for n in (1, 2)] == ["first", "second"]


def test_several_folders_are_named_in_one_line():
    write(Path(), {"a/1.in": "1", "a/1.out": "old a", "b/1.in": "1", "b/1.out": "old b"})
    line = "The old files are in a/.middleearth-backup/run-1/, b/.middleearth-backup/run-1/"
    assert line in checker("update", ".", *DOUBLE)[1].splitlines()


def test_a_run_that_replaces_nothing_makes_no_folder():
    write(Path(), {"1.in": "1", "1.out": "2", "2.in": "2"})
    assert "old files" not in checker("update", ".", *DOUBLE)[1] + record().stdout
    assert not TOP.exists()


def test_record_keeps_the_whole_old_case_and_no_copy_is_a_case_or_goes_into_a_zip():
    write_case("a", "", "old input", "old output")
    write(Path(), {"a.row.run": "old run", "a.row.out": "old row"})
    before = {path.name: path.read_bytes() for path in Path().glob("a.*") if path.suffix != ".py"}
    assert "\nThe old files are in .middleearth-backup/run-1/\n" in record().stdout
    assert {path.name: path.read_bytes() for path in (TOP / "run-1").iterdir()} == before
    assert checker("check", ".") == (0, "1 passed, 0 failed\n")
    assert checker("zip", ".", "--add", ".", *DOUBLE)[0] == 0
    with ZipFile("autograder.zip") as archive:
        assert not [name for name in archive.namelist() if TOP.name in name]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_passes_over_the_copies():
    write(Path(), {"1.in": "1", "1.out": "old"})
    checker("update", ".", *DOUBLE)
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "status", "-s"], text=True) == "?? 1.in\n?? 1.out\n"


@pytest.mark.parametrize("obstacle", ["file", pytest.param("link", marks=posix_only), "full disk"])
def test_without_a_copy_nothing_is_replaced(obstacle, monkeypatch):
    def copy_half(_, copy):
        copy.write_text("o")
        raise OSError(28, "No space left on device")

    write_case("a", "print('new')", output="old")
    if obstacle == "file":
        TOP.touch()
    elif obstacle == "link":
        os.symlink(write(Path("notes"), {"mine": ""}), TOP)
    else:
        monkeypatch.setattr(shutil, "copyfile", copy_half)
    before = files_in(".")
    status, output = checker("update", ".")
    assert (status, files_in(".")) == (1, before)
    assert TOP.name in output


@pytest.mark.parametrize("failing", ["a.in", "a.run", "a.out"])
def test_a_case_is_replaced_whole_or_not_at_all(failing, monkeypatch):
    def write_or_fail(file, data):
        if file.name == failing:
            raise InputError(f"cannot write {file}")
        file.write_bytes(data)

    write(Path(), {"a.in": "old input", "a.out": "old output", "a.row.out": "old row"})
    before = files_in(".")
    monkeypatch.setattr(_backup, "write_atomically", write_or_fail)
    played = b"typed", transcript.Run("new", status=0)
    monkeypatch.setattr("middleearth.transcript._recording._play", lambda *_: played)
    assert checker("record", "--force", "a", "go")[0] == 1
    assert files_in(".") == before | {"a.typed": b"typed"}


def test_no_output_replaces_no_text_until_the_answer_is_deleted():
    write(Path(), {"1.in": "1", "1.out": "2", "2.in": "2", "2.out": "\n"})
    status, output = checker("update", ".", *SILENT)
    assert (status, Path("1.out").read_text(), Path("2.out").read_text()) == (1, "2", "")
    assert output.startswith("FAIL 1\n")
    assert "1.out has text. If no output is right, delete that file" in " ".join(output.split())
    Path("1.out").unlink()
    assert (checker("update", ".", *SILENT)[0], Path("1.out").read_text()) == (0, "")


def test_nor_does_it_in_a_recording():
    write_case("a", "", "old input", "old output")
    before = files_in(".")
    assert "delete that file" in " ".join(record("pass").stdout.split())
    assert files_in(".") == before | {"a.typed": b"x\n"}
    Path("a.out").unlink()
    assert record("pass").returncode == 0
