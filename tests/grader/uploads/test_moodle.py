"""Worksheets in the forms that a real Moodle 4.5 exported. The names in them are invented."""

import csv
import html
import os
import re
from pathlib import Path

import pytest
from helpers import grade_class, write

from middleearth.grader._reports.history import is_same_comment

pytestmark = pytest.mark.usefixtures("in_tmp", "quick_grades")

NAMED = '\ufeffIdentifier,"Full name","Email address",Status'
END = '"Grade can be changed","Last modified (submission)","Last modified (grade)"'
END += ',"Feedback comments"'
HEADER = f'{NAMED},Grade,"Maximum grade",{END}'
ANA = '"Participant 11","Ana Quill",ana@example.invalid,"Submitted for grading -  - "'
BO = '"Participant 12","Bo Tarn",bo@example.invalid,"Submitted for grading - Graded -  - "'
DATE = '"Monday, 28 December 2026, 5:43 AM"'
UNMARKED = f"Yes,{DATE},-,"
COMMENTS = ("--comments", "Feedback comments")


def submit(folder, percent):
    write(Path("all"), {f"{folder}_assignsubmission_file/troll_game.py": f"# {percent}%"})


def fill(*lines, options=COMMENTS, column="Grade"):
    """The rows of upload.csv, and what was printed."""
    write(Path(), {"export.csv": "\r\n".join(lines)})
    os.utime("export.csv", (0, 1_798_523_040))
    for upload in Path().glob("marks/**/upload*"):  # So that the export is the newer.
        os.utime(upload, (0, 0))
    output = grade_class("all", "--fill", "export.csv", "--column", column, *options)[1]
    return rows_of("upload.csv"), output


def rows_of(name):
    with open(f"marks/{name}", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("picture", ['"   "', "   "], ids=["from Moodle", "from a spreadsheet"])
def test_a_comment_of_spaces_is_a_persons(picture):
    submit("Ana Quill_11", 80)
    assert fill(HEADER, f"{ANA},,50.00,Yes,{DATE},{DATE},{picture}")[0] == []
    assert rows_of("upload-marks-only.csv") == [
        {
            "Identifier": "Participant 11",
            "Full name": "Ana Quill",
            "Grade": "40",
            "Maximum grade": "50.00",
            "Last modified (grade)": "2026-12-29 05:44:00 +0000",
        }
    ]


@pytest.mark.parametrize("dates", ["Ge\xe4ndert (Abgabe),Ge\xe4ndert (Note)", "Abgabe,Bewertet"])
def test_a_translated_worksheet_gets_the_exports_time_and_sends_no_comment_back(dates):
    submit("Ana Quill_11", 97)
    date = '"Montag, 28. Dezember 2026, 00:47"'
    header = f"ID,Name,Status,Bewertung,Bestwertung,\xc4nderbar,{dates},Kommentar"
    row = f'Teilnehmer/in11,Ana,"Abgegeben -  - ",,"50,00",Ja,{date},{date},Gut'
    [row], _ = fill(header, row, options=(), column="Bewertung")
    assert list(row.values())[2:] == ["48.5", "50,00", "2026-12-29 05:44:00 +0000"]
    assert list(row)[-1] == dates.split(",")[1]


def test_marks_are_compared_with_the_decimals_that_moodle_shows():
    submit("Ana Quill_11", 97)
    assert fill(HEADER, f"{ANA},,50,{UNMARKED}", options=())[0][0]["Grade"] == "48.5"
    rows, output = fill(HEADER, f"{ANA},49,50,{UNMARKED}", options=())
    assert rows == []
    assert "Kept" not in output
    submit("Ana Quill_11", 100)
    assert "Changed from 49 to 50" in fill(HEADER, f"{ANA},49,50,{UNMARKED}", options=())[1]


def test_a_change_too_small_for_moodle_to_show_is_sent():
    submit("Ana Quill_11", 97)
    fill(HEADER, f"{ANA},,10,{UNMARKED}", options=())
    submit("Ana Quill_11", 100)
    assert fill(HEADER, f"{ANA},10,10,{UNMARKED}", options=())[0][0]["Grade"] == "10"


def test_a_spreadsheet_may_drop_the_zeros_of_the_maximum():
    submit("Ana Quill_11", 97)
    fill(HEADER, f"{ANA},,50.00,{UNMARKED}", options=())
    assert "Kept" not in fill(HEADER, f"{ANA},48.5,50,{UNMARKED}", options=())[1]
    submit("Ana Quill_11", 100)
    assert "Changed from 48.5 to 50" in fill(HEADER, f"{ANA},48.5,50,{UNMARKED}", options=())[1]


def test_a_zero_is_listed():
    submit("Ana Quill_11", 0)
    submit("Bo Tarn_12", 20)
    output = fill(HEADER, f"{ANA},,50.00,{UNMARKED}", f"{BO},,50.00,{UNMARKED}")[1]
    assert re.findall("A 0, .*check it after the import: (.*)", output) == ["Ana Quill"]


def test_a_report_for_a_persons_equal_mark_does_not_claim_it():
    submit("Ana Quill_11", 80)
    [row], _ = fill(HEADER, f"{ANA},40.00,50.00,{UNMARKED}")
    assert (row["Grade"], row["Feedback comments"][-21:]) == ("", "Score: 40 of 50</pre>")
    submit("Ana Quill_11", 40)
    assert "Kept 40.00, not the grader's 20" in fill(HEADER, f"{ANA},40.00,50.00,{UNMARKED}")[1]


def test_an_anonymous_student_is_called_by_the_number():
    submit("Participant_61", 80)
    header = f'Identifier,Status,Grade,"Maximum grade",{END}'
    row = f'"Participant 61","Submitted for grading - Graded -  - ",30.00,50.00,{UNMARKED}'
    assert "Kept 30.00, not the grader's 40: Participant 61\n" in fill(header, row)[1]


def test_a_team_with_an_ampersand_in_its_name():
    submit("Bo amp; Lars_5", 80)
    rows = [f'{student},"Bo & Lars",,50.00,{UNMARKED}' for student in (ANA, BO)]
    rows, _ = fill(f'{NAMED},Group,Grade,"Maximum grade",{END}', *rows)
    assert [row["Grade"] for row in rows] == ["40", "40"]


@pytest.mark.parametrize(
    ("columns", "cells"), [("Grade,Scale", 'Pass,"Fail   Pass   Merit"'), ("Grade", "")]
)
def test_with_a_scale_or_no_grade_only_the_reports_go_back(columns, cells, capsys):
    submit("Ana Quill_11", 80)
    [row], _ = fill(f"{NAMED},{columns},{END}", f"{ANA},{cells},{UNMARKED}")
    assert (row["Grade"], row["Feedback comments"][-15:]) == ("", "80 of 100</pre>")
    warning = capsys.readouterr().err
    assert "imports no mark" in warning and "--points" not in warning


def test_a_draft_is_graded_and_listed():
    submit("Ana Quill_11", 80)
    draft = ANA.replace("Submitted for grading", "Draft (not submitted)")
    [row], output = fill(HEADER, f"{draft},,50.00,{UNMARKED}")
    assert row["Grade"] == "40"
    assert "Graded, but still a draft: Ana Quill\n" in output


def test_a_report_is_recognised_as_moodle_exports_it():
    report = 'the course\'s board\n    if row < 0 && d == "u": x = "&lt;&amp;amp;"'
    exported = 'the course&#x27;s board       if row < 0 && d == "u": x = "&lt;&amp;amp;"'
    uploaded = f"<pre>{html.escape(report)}</pre>"
    assert is_same_comment(exported, uploaded)
    for edited in (f"{exported}Come to office hours.   ", f"{exported}   ", f"   {exported}"):
        assert not is_same_comment(edited, uploaded)


def test_an_out_folder_in_upload_format_2_carries_on():
    """That format sent back every exported cell of a row that it changed, such as Bo's mark."""
    columns = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"
    report = '"<pre>ok  pieces\nScore: 40 of 50</pre>"'
    old = {
        "earlier-1/grades.csv": "\ufeffstudent,id,score\r\nAna Quill,11,40\r\nBo Tarn,12,40\r\n",
        "earlier-1/upload.csv": f"{columns}\r\nParticipant 11,Ana Quill,40,50.00,-,{report}\r\n"
        f"Participant 12,Bo Tarn,40.00,50.00,{DATE},{report}\r\n",
        "grades.csv": "\ufeffstudent,id,score\r\nAna Quill,11,45\r\nBo Tarn,12,40\r\n",
        "upload.csv": f"{columns}\r\nParticipant 11,Ana Quill,45,50.00,{DATE},See me.\r\n",
    }
    write(Path("marks"), old)
    submit("Ana Quill_11", 100)
    submit("Bo Tarn_12", 100)
    exported = '"ok  pieces   Score: 40 of 50"'
    ana, bo = f"{ANA},45.00,50.00,{UNMARKED}See me.", f"{BO},{{}},50.00,{UNMARKED}{exported}"
    rows, output = fill(HEADER, ana, bo.format("40.00"))
    assert (rows, rows_of("upload-marks-only.csv")[0]["Grade"]) == ([], "50")
    assert "Kept 40.00, not the grader's 50: Bo Tarn" in output
    [row], _ = fill(HEADER, ana, bo.format(""))
    assert row["Feedback comments"].endswith("Score: 50 of 50</pre>")
