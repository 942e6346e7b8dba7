"""A whole class, as each course site hands it over. Every name here is invented."""

import os
import re
import signal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from helpers import grade_class, gradebook, inside, run_grader, write, zipped
from skips import needs_java, posix_only
from students.troll.mistakes import MISTAKES, PIECES_ONLY, edited, in_python

from middleearth.grader._reports.gradebook import Gradebook

pytestmark = pytest.mark.usefixtures("in_tmp")


def test_no_student_costs_another_anything():
    def moodle(name, number, files):
        return inside(f"all/{name}_{number}_assignsubmission_file/", files)

    write(
        Path(), moodle("Ana Quill", 1, PIECES_ONLY) | moodle("Ana Quill", 2, {"a.zip": b"PK cut"})
    )
    write(Path(), moodle("Zoe\u0308 \xc5s", 3, PIECES_ONLY) | moodle("=1+1", 4, PIECES_ONLY))
    write(Path(), moodle("Climber", 5, {"a.zip": zipped(inside("../../../", PIECES_ONLY))}))
    pay = "self._adjust_player_life_level(row, col)"
    loop = (pay, f"{pay}\n{' ' * 12}while direction == 'l' and col == 0: pass")
    write(Path(), moodle("Looper", 6, in_python(loop)))
    write(Path(), moodle("Halter", 7, {"troll_game.py": "import os; os._exit(0)"}))
    write(Path(), moodle("Bomber", 8, {"a.zip": b""}) | {"all/notes.txt": ""})
    with (
        ZipFile(
            next(Path("all").glob("Bomber*/a.zip")), "w", ZIP_DEFLATED, compresslevel=1
        ) as bomb,
        bomb.open("troll_game.py", "w", force_zip64=True) as entry,
    ):
        for _ in range(64):
            entry.write(bytes(2**20))
    Path("all/Empty_9_assignsubmission_file").mkdir()

    rows, output = grade_class("all", "--points", 50)
    assert [(row["student"], row["score"]) for row in rows] == [
        *[("'=1+1", "4"), ("Ana Quill", "4"), ("Ana Quill", ""), ("Bomber", "")],
        *[
            ("Climber", "4"),
            ("Empty", "0"),
            ("Halter", ""),
            ("Looper", "47.5"),
            ("Zo\xeb \xc5s", "4"),
        ],
    ]
    for index, words in ((2, "damaged"), (3, "too large"), (5, "empty"), (6, "Not graded")):
        assert words in rows[index]["note"]
    assert Path("marks/grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,id,score,pieces,")
    assert len(list(Path("marks/feedback").iterdir())) == 9
    assert "notes.txt is not a student's work" in output
    assert "Halter: Not graded" in output
    assert "lowest 0, median 4, highest 47.5" in output
    assert "\n  deal               4\n" in output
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
    write(
        Path(),
        inside("all/ana/", PIECES_ONLY) | {"marks/grades.csv": "mine", "marks/feedback/x": ""},
    )
    rows, output = grade_class("all")
    assert (len(rows), Path("marks/earlier-1/grades.csv").read_text()) == (1, "mine")
    assert Path("marks/earlier-1/feedback/x").exists()
    assert "earlier-1" in output


@posix_only
@pytest.mark.parametrize("exists", [False, True])
def test_ctrl_c_keeps_the_rows_that_are_done(exists, monkeypatch, capsys):
    blocked = {"troll_game.py": "import threading; threading.Event().wait()"}
    write(Path(), inside("all/ana/", PIECES_ONLY) | inside("all/bo/", blocked))
    if exists:
        write(Path(), {"marks/grades.csv": "mine"})
    save = Gradebook.save

    def press_ctrl_c(*_):
        signal.raise_signal(signal.SIGINT)

    def save_with_a_second_ctrl_c(book, may_replace):
        press_ctrl_c()
        return save(book, may_replace)

    monkeypatch.setattr("middleearth.grader._cli._show_progress", press_ctrl_c)
    monkeypatch.setattr(Gradebook, "save", save_with_a_second_ctrl_c)
    status, output = run_grader("class", "all", "--out", "marks")
    assert (status, capsys.readouterr().err) == (130, "")
    assert output.startswith("The run was stopped: 1 of 2 were graded.\n")
    rows = gradebook(Path("marks/unfinished-1" if exists else "marks"))
    assert [(row["student"], row["score"]) for row in rows] == [("ana", "8"), ("bo", "")]
    assert not exists or Path("marks/grades.csv").read_text() == "mine"


@pytest.mark.parametrize("at_terminal", [False, True])
def test_only_a_terminal_shows_progress(at_terminal, monkeypatch, capsys):
    write(Path(), inside("all/ana/", PIECES_ONLY) | inside("all/bo/", PIECES_ONLY))
    monkeypatch.setattr("sys.stderr.isatty", lambda: at_terminal)
    assert run_grader("class", "all", "--out", "marks")[0] == 0
    shown = capsys.readouterr().err
    assert "1 of 2" in shown if at_terminal else shown == ""


@posix_only
def test_work_that_cannot_be_opened_gets_a_blank_score_and_the_cause(monkeypatch):
    files = (
        inside("ana/", PIECES_ONLY) | inside("bo/", PIECES_ONLY) | {"di.tar.gz": "", "ed/a.rar": ""}
    )
    files |= inside("flo/", PIECES_ONLY | {"pictures.7z": ""}) | {"gus_7_link.html": ""}
    write(Path("all"), inside("lab/", files) | {"read me": ""})
    Path("all/lab/cy").symlink_to("ana")
    iterdir = Path.iterdir

    def refuse_bo(folder):  # Root may read any folder, whatever its mode.
        if folder.name == "bo":
            raise PermissionError(13, os.strerror(13))
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refuse_bo)
    rows, output = grade_class("all")
    assert [(row["student"], row["score"]) for row in rows] == [
        *[("ana", "8"), ("bo", ""), ("cy", ""), ("di", "")],
        *[("ed", ""), ("flo", "8"), ("gus", "")],
    ]
    causes = ["Permission denied", "link", "only zips", "a.rar", "pictures.7z", "text or a link"]
    assert all(cause in row["note"] for cause, row in zip(causes, rows[1:], strict=True))
    assert output.startswith("read me is not a student's work")


def test_two_students_under_one_name_get_no_score():
    section = inside("A/ana/", PIECES_ONLY) | inside("A/bo/src/", in_python())
    rows, _ = grade_class(write(Path("all"), section | inside("cy/", PIECES_ONLY)))
    assert [(row["student"], row["score"]) for row in rows] == [("A", ""), ("cy", "8")]
    assert "ana/troll_game.py or bo/src/troll_game.py" in rows[0]["note"]


def test_an_out_folder_in_the_class_is_no_student_and_hides_none(capsys):
    write(Path("all"), inside("ana/", PIECES_ONLY) | {"bo/essay.pdf": ""})
    Path("all/first").mkdir()
    for out in ("all/first", "all/second/try", "all/first"):
        assert run_grader("class", "all", "--out", out)[0] == 0
        assert [row["student"] for row in gradebook(Path(out))] == ["ana", "bo"]
    for out in ("all", "all/ana", "all/bo"):
        assert run_grader("class", "all", "--out", out) == (2, "")
        assert "holds students' work" in capsys.readouterr().err


def test_if_nobody_is_graded_the_old_gradebook_stays(capsys):
    write(Path(), {"all/ana.rar": "", "all/bo.rar": "", "marks/grades.csv": "mine"})
    assert run_grader("class", "all", "--out", "marks")[0] == 2
    assert "nobody could be graded" in capsys.readouterr().err
    assert Path("marks/grades.csv").read_text() == "mine"
    assert len(gradebook(Path("marks/unfinished-1"))) == 2


def test_weights_change_the_columns_and_not_the_total():
    write(Path("all"), inside("ana/", PIECES_ONLY))
    [row], _ = grade_class("all", "--weight", "pieces=90", "--weight", "deal-treasure=0")
    assert (row["score"], row["pieces"]) == ("50", "50")  # 90 of 90 + 92 - 2.


def test_a_waived_rule_is_given_to_everyone_and_no_mark_falls():
    write(Path("all"), inside("ana/", in_python((" and row > 0", ""))) | {"bo/troll_game.py": "("})
    rows, _ = grade_class("all", "--points", 50, "--waive", "chase", "--waive", "seed")
    assert [(row["score"], row["chase"]) for row in rows] == [("47.5", "6"), ("8.5", "6")]
    assert "\nWaived     chase             6/6" in Path("marks/feedback/bo_report.txt").read_text()
    assert run_grader("grade", "all/ana", "--waive", "wall")[0] == 0


def test_a_score_has_at_most_two_decimals():
    write(Path("all"), inside("ana/", PIECES_ONLY))
    [row], _ = grade_class("all", "--weight", "chase=0")
    assert (row["score"], row["pieces"]) == ("9.09", "9.09")  # 8 of 88.


def test_the_summary_names_each_game_that_did_not_start_with_the_cause():
    game, name = PIECES_ONLY["troll_game.py"], "\u5c71\u7530\u3000A\xa0B"
    files = {f"{name}/TrollGame.txt": game, "bo/troll_game.py": "from java_random import nothing"}
    files |= {
        "cy/troll_game.py": game,
        "cy/troll_game_FIXED.py": f"{game}#",
        "cy/troll_game_main.py": "",
    }
    files |= {"di/a/troll_game.py": game, "di/b/troll_game.py": ""}
    rows, output = grade_class(write(Path("all"), files))
    assert f"\n{name}: Did not start: There is a TrollGame.txt, but it must be named" in output
    assert re.search("\nbo: Did not start: .*cannot import name 'nothing'", output)
    assert rows[1]["note"].endswith("troll_game.py was graded, and not troll_game_FIXED.py.")
    assert rows[3]["student"] == name
    assert "`class`" not in output + str(rows)


@posix_only
@pytest.mark.usefixtures("quick_grades")
def test_ctrl_c_at_any_line_loses_and_doubles_no_row():
    write(Path("all"), {"ana/troll_game.py": "# 80%", "bo/troll_game.py": "# 20%"})
    watched = ("_class", "_grade_all", "add", "save", "write_atomically")

    def trace(frame, event, _):
        nonlocal lines_left
        lines_left -= event == "line"
        if event == "line" and lines_left == 0:
            signal.raise_signal(signal.SIGINT)
        is_ours = frame.f_globals.get("__name__", "").startswith("middleearth.")  # Not WeakSet.add.
        return trace if is_ours and frame.f_code.co_name in watched else None

    lines_left, seen = 0, []
    while lines_left <= 0:
        lines_left, out = len(seen) + 1, Path(f"marks-{len(seen)}")
        sys.settrace(trace)
        try:
            assert run_grader("class", "all", "--out", out)[0] in (0, 130)
        finally:
            sys.settrace(None)
        rows = gradebook(out) if (out / "grades.csv").exists() else []
        assert [row["student"] for row in rows] in ([], ["ana", "bo"])
        assert len(list(out.glob("feedback/*"))) == len(rows)
        seen.append(sum(bool(row["score"]) for row in rows))
    assert seen == sorted(seen)
    assert set(seen) == {0, 1, 2}


@pytest.mark.usefixtures("quick_grades")
def test_the_summary_names_those_under_half_and_lists_only_the_rules_that_were_broken():
    files = inside("ana/", PIECES_ONLY) | inside("bo/", in_python((" and row > 0", "")))
    output = grade_class(write(Path("all"), files | {"cy/troll_game.py": "# 50%"}))[1]
    table = output.split("Students who broke each rule:\n")[1].split("ana: ")[0]
    assert table.split() == ["deal", "1", "wall", "1"]
    assert re.search(r"\nana: Scored 8. The first failure is in deal: .*TrollGame.*\n$", output)
    assert "broke each rule" not in grade_class(write(Path("right"), inside("di/", in_python())))[1]
