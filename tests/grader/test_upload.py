"""`class --fill`: scores go back into a site's own export. Every name here is invented."""

from pathlib import Path

import pytest
from helpers import grade_class, run_grader
from mistakes import PIECES_ONLY, inside, write

pytestmark = pytest.mark.usefixtures("in_tmp")

CANVAS = (
    "Student,ID,Section,Quiz (7),Troll (8),Current Score\r\n"
    "    Points Possible,,,10,100,(read only)\r\n"
    '"Quill, Ana",31,A,007,{},70.00\r\n'
    '"Tarn, Bo",32,A,EX,{},\r\n'
    '"Ode, Cy",33,A,,55,\r\n'
)
MOODLE = "\ufeffID;Name;Bewertung;Ge\xe4ndert\r\nTeilnehmer/in 4711;Zo\xeb;{};-\r\n"


def test_canvas_and_then_late_work():
    write(Path("all"), inside("quillana_31_999_", PIECES_ONLY) | {"odecy_33_998_a.rar": ""})
    write(Path("all"), inside("valedi_34_997_", PIECES_ONLY))
    write(Path(), {"export.csv": CANVAS.format("", "")})
    _, output = grade_class("all", "--fill", "export.csv", "--column", "Troll")
    assert Path("marks/upload.csv").read_bytes() == CANVAS.format("8", "").encode()
    assert output.splitlines()[-3:-1] == [
        "In the export, with no submission: Tarn, Bo",
        "Graded, but not in the export: valedi 34",
    ]
    write(Path("late"), {"tarnbo_LATE_32_1000_troll_game.py": ""})
    grade_class("late", "--fill", "marks/upload.csv", "--column", "Troll (8)")
    assert Path("marks/upload.csv").read_bytes() == CANVAS.format("8", "0").encode()
    assert Path("marks/earlier-1/upload.csv").exists()


def test_a_translated_moodle_worksheet_with_semicolons():
    write(Path("all"), inside("Zoe_4711_assignsubmission_file/", PIECES_ONLY))
    write(Path(), {"export.csv": MOODLE.format("")})
    grade_class("all", "--fill", "export.csv", "--column", "Bewertung", "--points", 10)
    assert Path("marks/upload.csv").read_bytes() == MOODLE.format("0,8").encode()


def test_another_sites_number_matches_nobody():
    write(Path("all"), inside("Ana_31_assignsubmission_file/", PIECES_ONLY))
    write(Path(), {"export.csv": CANVAS.format("", "")})
    _, output = grade_class("all", "--fill", "export.csv", "--column", "Troll")
    assert Path("marks/upload.csv").read_bytes() == Path("export.csv").read_bytes()
    assert "Graded, but not in the export: Ana 31" in output


@pytest.mark.parametrize(
    ("export", "column", "words"),
    [
        (CANVAS, "Current Score", "export.csv:\n  Quiz (7)\n  Troll (8)\n"),
        ("Identifier,Full name,Grade\nParticipant 1,Ana,\n", "Full name", "export.csv:\n  Grade\n"),
        ("student,id,score\nana,,8\n", "score", "not a Canvas gradebook export or a Moodle"),
        ("", "score", "not a Canvas"),
    ],
)
def test_a_wrong_column_or_file_is_refused_before_grading(export, column, words, capsys):
    write(Path(), inside("all/ana/", PIECES_ONLY) | {"export.csv": export})
    options = ("--out", "marks", "--fill", "export.csv", "--column", column)
    assert run_grader("class", "all", *options) == (2, "")
    assert words in capsys.readouterr().err
    assert not Path("marks").exists()
