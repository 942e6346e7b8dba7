"""A whole class, as each course site hands it over. Every name here is invented."""

import signal
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from helpers import TIMEOUT_SECONDS, needs_java, posix_only, run_grader, start, wait_until
from mistakes import CORRECT, MISTAKES, edited, gradebook, in_python, inside, write, zipped

pytestmark = pytest.mark.usefixtures("in_tmp")

FAULTY = edited(MISTAKES["wraps at wall u"][1])  # 95 points.
# The three pieces alone: 8 points, and quick to grade.
PYTHON = {"troll_game.py": in_python()["troll_game.py"].split("class TrollGame")[0]}
WHEN = "attempt_2025-10-10-10-22-00"
LAYOUTS = {
    "by hand": (
        inside("Lab 5/ana/", FAULTY) | {"Lab 5/bo.zip": zipped(inside("p5/", PYTHON))},
        [("ana", ""), ("bo", "")],
    ),
    "gradescope": (
        inside("export/submission_12/", FAULTY)
        | inside("export/submission_13/", PYTHON)
        | {
            "export/submission_metadata.yml": "---\nsubmission_12:\n  :submitters:\n"
            "  - :name: Ana Quill\n    :sid: '77'\n"
        },
        [("Ana Quill", "77"), ("submission_13", "13")],
    ),
    "moodle": (
        inside("Ana Quill_4711_assignsubmission_file/", FAULTY)
        | {"Bo Tarn_4712_assignsubmission_file_/work.zip": zipped(PYTHON)},
        [("Ana Quill", "4711"), ("Bo Tarn", "4712")],
    ),
    "brightspace": (
        inside("123-456 - Ana Quill-Fen - Oct 10, 2025 1022 AM/", FAULTY)
        | inside("123-456 - Ana Quill-Fen - Oct 9, 2025 935 PM/", CORRECT)
        | {"124-456 - Bo Tarn - Oct 10, 2025 105 PM/work.zip": zipped(PYTHON), "index.html": ""},
        [("Ana Quill-Fen", "123-456"), ("Bo Tarn", "124-456")],
    ),
    "canvas": (
        inside("quillana_LATE_31_999_", CORRECT)
        | {"quillana_LATE_31_1000_TrollGame-1.java": FAULTY["TrollGame.java"]}
        | inside("tarnbo_32_1001_", PYTHON),
        [("quillana", "31"), ("tarnbo", "32")],
    ),
    "blackboard": (
        inside(f"Project_5_a_quill_{WHEN}_", FAULTY)
        | {f"Project_5_a_quill_{WHEN}.txt": "Name: Ana Quill (a_quill)\n"}
        | {f"Project_5_btarn_{WHEN}_work.zip": zipped(PYTHON)},
        [("Ana Quill", "a_quill"), ("btarn", "btarn")],
    ),
}


def grade_class(path, *options):
    status, output = run_grader("class", path, "--out", "marks", *options)
    assert status == 0
    return gradebook(Path("marks")), output


@needs_java
@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout(layout, as_zip):
    files, students = LAYOUTS[layout]
    write(Path(), {"all.zip": zipped(files)} if as_zip else inside("all/", files))
    rows, output = grade_class("all.zip" if as_zip else "all")
    assert [(row["student"], row["id"]) for row in rows] == students
    assert [(row["score"], row["wall"]) for row in rows] == [("95", "0"), ("8", "0")]
    assert (len(list(Path("marks/feedback").iterdir())), "nobody" in output) == (2, False)


def test_no_student_costs_another_anything():
    def moodle(name, number, files):
        return inside(f"all/{name}_{number}_assignsubmission_file/", files)

    write(Path(), moodle("Ana Quill", 1, PYTHON) | moodle("Ana Quill", 2, {"a.zip": b"PK cut"}))
    write(Path(), moodle("Zoe\u0308 \xc5s", 3, PYTHON) | moodle("=1+1", 4, PYTHON))
    write(Path(), moodle("Climber", 5, {"a.zip": zipped(inside("../../../", PYTHON))}))
    write(Path(), moodle("Looper", 6, in_python(("self.reset_game()", "while True: pass"))))
    write(Path(), moodle("Halter", 7, {"troll_game.py": "import os; os._exit(0)"}))
    write(Path(), moodle("Bomber", 8, {"a.zip": b""}) | {"all/notes.txt": ""})
    with (
        ZipFile(
            next(Path("all").glob("Bomber*/a.zip")), "w", ZIP_DEFLATED, compresslevel=1
        ) as bomb,
        bomb.open("troll_game.py", "w", force_zip64=True) as entry,
    ):
        for _ in range(2048):
            entry.write(bytes(2**20))
    Path("all/Empty_9_assignsubmission_file").mkdir()

    rows, output = grade_class("all", "--points", 50)
    assert [(row["student"], row["score"]) for row in rows] == [
        *[("'=1+1", "4"), ("Ana Quill", "4"), ("Ana Quill", "0"), ("Bomber", "0")],
        *[
            ("Climber", "4"),
            ("Empty", "0"),
            ("Halter", ""),
            ("Looper", "42.5"),
            ("Zo\xeb \xc5s", "4"),
        ],
    ]
    for at, words in ((2, "damaged"), (3, "too large"), (5, "empty"), (6, "Not graded")):
        assert words in rows[at]["note"]
    assert Path("marks/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,id,score,pieces,")
    assert len(list(Path("marks/feedback").iterdir())) == 9
    assert "notes.txt belongs to nobody" in output
    assert "Halter: Not graded" in output
    assert "lowest 0, median 4, highest 42.5" in output
    assert "\n  deal               5\n" in output
    assert sorted(path.name for path in Path().iterdir()) == ["all", "marks"]


@needs_java
def test_a_report_is_the_same_alone_and_at_any_jobs():
    submissions = {
        "lucky": edited(MISTAKES["ignores the seed"][1], MISTAKES["cannot leave one square"][1]),
        "broken": edited([("return playerWins;", "return caf\xe9;")]),
        "python": in_python(("Random(seed)", "Random()"), (" and row > 0", "")),
    }
    for name, files in submissions.items():
        write(Path("all", name), files)
    alone = {name: run_grader("grade", f"all/{name}")[1] for name in submissions}
    for jobs in (1, 3):
        grade_class("all", "--jobs", jobs)
        for name, report in alone.items():
            assert (
                Path(f"marks/feedback/{name}_report.txt").read_text("utf-8")
                == f"{name}\n\n{report}"
            )


def test_an_earlier_gradebook_is_kept_whole():
    write(Path(), inside("all/ana/", PYTHON) | {"marks/grades.csv": "mine", "marks/feedback/x": ""})
    rows, output = grade_class("all")
    assert (len(rows), Path("marks/earlier-1/grades.csv").read_text()) == (1, "mine")
    assert Path("marks/earlier-1/feedback/x").exists()
    assert "earlier-1" in output


@posix_only
@pytest.mark.parametrize("exists", [False, True])
def test_ctrl_c_keeps_the_rows_that_are_done(exists):
    blocked = {"troll_game.py": "import threading; threading.Event().wait()"}
    write(Path(), inside("all/ana/", PYTHON) | inside("all/bo/", blocked))
    if exists:
        write(Path(), {"marks/grades.csv": "mine"})
    with start("grader", "class", "all", "--out", "marks") as process:
        wait_until(Path("marks/unfinished-1/feedback/ana_report.txt").exists)
        process.send_signal(signal.SIGINT)
        assert (process.wait(TIMEOUT_SECONDS), process.stderr.read()) == (130, "")
    rows = gradebook(Path("marks/unfinished-1" if exists else "marks"))
    assert [(row["student"], row["score"]) for row in rows] == [("ana", "8"), ("bo", "")]
    assert not exists or Path("marks/grades.csv").read_text() == "mine"


@pytest.mark.parametrize("at_terminal", [False, True])
def test_only_a_terminal_shows_progress(at_terminal, monkeypatch, capsys):
    write(Path(), inside("all/ana/", PYTHON) | inside("all/bo/", PYTHON))
    monkeypatch.setattr("sys.stderr.isatty", lambda: at_terminal)
    assert run_grader("class", "all", "--out", "marks")[0] == 0
    shown = capsys.readouterr().err
    assert "1 of 2" in shown if at_terminal else shown == ""


@posix_only
def test_a_link_and_a_file_beside_the_class_are_named():
    write(Path("all"), inside("lab/ana/", PYTHON) | inside("lab/bo/", PYTHON) | {"read me": ""})
    Path("all/lab/cy").symlink_to("ana")
    rows, output = grade_class("all")
    assert [row["student"] for row in rows] == ["ana", "bo"]
    assert output.startswith("read me belongs to nobody, and was not graded.\ncy belongs to nobody")
