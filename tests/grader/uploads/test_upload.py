"""`class --fill`: which scores go back to a site. Every name here is invented."""

import csv
import html
import io
import os
import re
import shlex
import shutil
from contextlib import redirect_stderr
from pathlib import Path

import pytest
from helpers import SAVED_AS, failing_move, files_in, grade_class, inside, run_grader, write, zipped
from students.troll.mistakes import PIECES_ONLY, in_python

pytestmark = pytest.mark.usefixtures("in_tmp", "quick_grades")

CANVAS = (
    "Student,ID,Section,Quiz (7),Troll (8),Current Score\r\n"
    "    Points Possible,,,10,50,(read only)\r\n"
    '"Quill, Ana",31,A,007,{},70.00\r\n'
    '"Tarn, Bo",32,A,EX,{},\r\n'
    '"Ode, Cy",33,A,,55,\r\n'
)
HEADING = "Student,ID,Section,Troll (8)\r\nPoints Possible,,,50\r\n"
MOODLE = (
    "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),"
    "Last modified (grade),Feedback comments\n"
    "Participant 11,Ana Quill,Submitted,Team Red,,50.00,Monday,-,\n"
    "Participant 12,Bo Tarn,Submitted,Blue,,50.00,Monday,-,\n"
    "Participant 13,Cy Ode,Submitted,Team Red,,50.00,Monday,-,<p>See me</p>\n"
)
GERMAN = "\ufeffID;Name;Bewertung;Ge\xe4ndert\r\nTeilnehmer/in 4711;Zo\xeb;;-\r\n"
IN_2100 = 4_102_444_800  # So an export is newer than every upload.


def canvas_work(**percents):
    ids = {"ana": 31, "bo": 32, "cy": 33, "di": 34}
    files = {f"{name}_{ids[name]}_999_troll_game.py": f"# {p}%" for name, p in percents.items()}
    write(Path("all"), files)


def fill(export, *options, column="Troll", time=IN_2100):
    """The upload's text, and what was printed."""
    write(Path(), {"export.csv": export})
    os.utime("export.csv", (time, time))
    _, output = grade_class("all", "--fill", "export.csv", "--column", column, *options)
    return Path("marks/upload.csv").read_bytes().decode(), output


def cells(upload, column):
    rows = list(csv.DictReader(io.StringIO(upload)))
    return {row["Full name"].split()[0]: row[column] for row in rows}


def test_the_upload_holds_only_the_marks_that_are_set():
    write(Path("all"), inside("quillana_31_999_", PIECES_ONLY) | {"odecy_33_998_a.rar": ""})
    write(Path("all"), inside("valedi_34_997_", PIECES_ONLY))
    upload, output = fill(CANVAS.format("", ""))
    assert upload == f'{HEADING}"Quill, Ana",31,A,4\r\n'
    assert output.splitlines()[-5:-1] == [
        "Graded, but not in the export: valedi 34",
        "In the export, but not in the download: Tarn, Bo",
        "If this is group work, give no 0 to those who are not in the download: Canvas's download "
        "holds one member, and a mark for any member goes to the whole group.",
        "Students in the upload: 1",
    ]


@pytest.mark.parametrize("mark", ["EX", "45", "0", "39.5", "complete"])
def test_a_persons_mark_is_kept_and_the_graders_own_is_changed(mark):
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=100, bo=100)
    upload, output = fill(CANVAS.format("40.00", mark))
    assert upload == f'{HEADING}"Quill, Ana",31,A,50\r\n'
    assert "Changed from 40.00 to 50: Quill, Ana\n" in output
    moved = "(The grader's score has moved from 40 to 50 since its last upload.)"
    assert f"Kept {mark}, not the grader's 50: Tarn, Bo {moved}\n" in output
    assert fill(CANVAS.format("40.00", mark), "--not-imported")[0] == upload
    assert '"Tarn, Bo",32,A,50' in fill(CANVAS.format("50", ""))[0]  # The cell was cleared.


def test_a_persons_mark_stays_theirs_after_the_grader_has_agreed_with_it():
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("40", ""))
    canvas_work(ana=20)
    assert "Kept 40, not the grader's 10: Quill" in fill(CANVAS.format("40", "40"))[1]


def test_an_older_mark_that_a_person_has_put_back_is_kept():
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=20, bo=100)
    fill(CANVAS.format("40", "40"))
    upload, output = fill(CANVAS.format("40", "50"))
    assert upload == HEADING
    assert "Kept 40, though the grader's score has fallen to 10" in output


def test_an_earlier_releases_gradebook_and_upload_still_work(capsys):
    old = {
        "grades.csv": "student,id,score\nana,31,44.3182\n",
        "upload.csv": CANVAS.format(44.3182, 7),
    }
    write(Path("marks"), old)
    canvas_work(ana=100, bo=100)
    options = ("--out", "marks", "--fill", "marks/upload.csv", "--column", "Troll (8)")
    assert run_grader("class", "all", *options) == (2, "")
    assert "is an upload, and not an export" in capsys.readouterr().err
    upload, output = fill(CANVAS.format("44.32", 7))
    assert upload == f'{HEADING}"Quill, Ana",31,A,50\r\n'
    assert "Kept 7" in output
    assert Path("marks/earlier-1/upload.csv").exists()
    assert "Changed from 44.32 to 50" in output


def test_points_that_differ_from_the_export_are_obeyed_with_a_warning(capsys):
    canvas_work(ana=80)
    assert fill(CANVAS.format("", ""), "--points", 50)[0].endswith(",40\r\n")
    assert capsys.readouterr().err == ""
    assert fill(CANVAS.format("40", ""), "--points", 7.777)[0].endswith(",6.22\r\n")
    assert "out of 7.777, but the export's maximum is 50" in capsys.readouterr().err


RESAVED = {
    "title": lambda text: f"Marks for Project 5,,,\n\n{text}",
    "sep": lambda text: "sep=;\n" + text.replace(",", ";").replace("; ", ", "),
    "tabs": lambda text: text.replace(",", "\t").replace("\t ", ", "),
    "lower case": lambda text: text.split("\n")[0].lower() + text[text.index("\n") :],
    "upper case": lambda text: text.split("\n")[0].upper() + text[text.index("\n") :],
    "padded": lambda text: text.replace(",", " , ", 5),
    "total": lambda text: f"{text}Total,,,17,55\n",
    "decimal ids": lambda text: text.replace(",31,", ",31.0,"),
    **SAVED_AS,
}


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize(
    ("export", "column", "file"),
    [
        (CANVAS.format("", "").replace("\r", ""), "Troll", "ana_31_999_"),
        (MOODLE, "Grade", "Team Red_12_assignsubmission_file/"),
    ],
    ids=["canvas", "moodle"],
)
def test_an_export_gives_the_same_upload_however_it_is_saved(export, column, file, form):
    write(Path("all"), {f"{file}troll_game.py": "# 80%"})
    upload = fill(export, column=column)[0]
    assert ",40" in upload
    assert fill(RESAVED[form](export), "--not-imported", column=column)[0] == upload


def test_canvas_with_split_names_and_manual_posting():
    canvas_work(ana=80)
    rows = [
        ["LastName,FirstName,ID,SIS Login ID,Section", "Quiz (7)", "Troll (8)"],
        [",,,,", "", "Manual Posting"],
        ["Points Possible,,,,", "10", '"20,00"'],
        ["Quill,Ana,31,aq,A", "7", ""],
    ]
    upload = fill("\n".join(map(",".join, rows)))[0]
    assert upload == "\r\n".join(f"{row[0]},{row[2]}" for row in rows) + "16\r\n"


def test_a_translated_moodle_worksheet_gets_a_point_and_a_warning_for_no_maximum(capsys):
    write(Path("all"), inside("Zoe_4711_assignsubmission_file/", PIECES_ONLY))
    upload = fill(GERMAN, "--points", 10, column="Bewertung")[0]
    start = "ID,Name,Bewertung,Ge\xe4ndert\r\nTeilnehmer/in 4711,Zo\xeb,0.8,"
    assert upload == f"{start}2100-01-01 00:00:00 +0000\r\n"
    fill(GERMAN, "--not-imported", "--drop-options", column="Bewertung")
    assert "gives no maximum, so scores are out of 100" in capsys.readouterr().err


def test_another_code_page_gets_one_line(capsys):
    canvas_work(ana=80)
    fill(CANVAS.format("", "").replace("Ana", "\u0410\u043d\u044f").encode("cp1251"))
    assert capsys.readouterr().err.count("save it as CSV UTF-8\n") == 1


@pytest.mark.parametrize(
    ("folder", "worksheet", "marked"),
    [
        ("Team Red_12", MOODLE, "Ana Cy"),
        ("Team Red_12", MOODLE.replace("Group,Grade", "Gruppe,Note"), "Ana Cy"),
        ("Team Red_12", MOODLE.replace("Team Red", "Team_Red:"), "Ana Cy"),
        ("Team Red-Cy Ode_13", MOODLE, "Cy"),
    ],
)
def test_a_moodle_teams_members_get_its_score_and_nobody_else(folder, worksheet, marked):
    write(Path("all"), {f"{folder}_assignsubmission_file/troll_game.py": "# 80%"})
    column = "Note" if "Note" in worksheet else "Grade"
    upload = fill(worksheet, column=column)[0]
    assert cells(upload, column) == dict.fromkeys(marked.split(), "40")
    assert upload.split("\r")[0].endswith(f"name,{column},Maximum grade,Last modified (grade)")


@pytest.mark.parametrize(
    ("file", "export", "column"),
    [("Green_12_assignsubmission_file/", MOODLE, "Grade"), ("di_34_999_", CANVAS, "Troll")],
)
def test_if_no_graded_student_has_a_row_there_is_no_upload(file, export, column, capsys):
    write(Path(), {f"all/{file}troll_game.py": "# 80%", "export.csv": export})
    options = ("--out", "marks", "--fill", "export.csv", "--column", column)
    assert run_grader("class", "all", *options)[0] == 2
    assert "no graded student has a row" in capsys.readouterr().err
    assert sorted(path.name for path in Path("marks").iterdir()) == ["feedback", "grades.csv"]


def test_reports_become_comments_and_a_persons_comment_is_kept():
    def worksheet_after(upload, change=str):
        rows = list(csv.reader(io.StringIO(MOODLE)))
        rows[1][4] = cells(upload, "Grade")["Ana"]
        rows[1][-1] = change(cells(upload, "Feedback comments")["Ana"])
        csv.writer(table := io.StringIO()).writerows(rows)
        return table.getvalue()

    def fill_comments(worksheet, files):
        write(Path("all/Team Red_12_assignsubmission_file"), files)
        return fill(worksheet, "--comments", "Feedback comments", column="Grade")

    upload, output = fill_comments(MOODLE, in_python(("row -= 1", "row -= 1 < '<b>'")))
    report = Path("marks/feedback/Team_Red_12_report.txt").read_text().split("\n\n", 1)[1].rstrip()
    assert "'<b>'" in report and "| | |" in report
    comments = cells(upload, "Feedback comments")
    assert comments == {"Ana": f"<pre>{html.escape(report)}</pre>"}
    assert cells(Path("marks/upload-marks-only.csv").read_text(), "Grade").keys() == {"Cy"}
    assert "Kept the comment that a person wrote: Cy Ode" in output

    again = fill_comments(worksheet_after(upload), in_python())[0]
    assert cells(again, "Feedback comments")["Ana"].endswith("Score: 50 of 50</pre>")
    edited = worksheet_after(again, lambda comment: comment.replace("</pre>", " Good try!</pre>"))
    upload, output = fill_comments(edited, {})
    assert cells(upload, "Grade") == {}
    assert "was edited, or is not from this folder: Ana" in output


def test_a_run_with_no_upload_does_not_claim_a_mark_that_is_equal():
    canvas_work(ana=80, bo=80)
    grade_class("all")
    canvas_work(ana=40)
    assert "Kept 40.00, not the grader's 20: Quill" in fill(CANVAS.format("40.00", ""))[1]


@pytest.mark.parametrize("file", ["grades.csv", "upload.csv"])
def test_a_penalty_that_was_typed_into_a_file_is_a_persons_mark(file):
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    path = Path("marks", file)
    path.write_bytes(path.read_bytes().replace(b",40", b",35"))
    assert "Kept 35.00, not the grader's 40: Quill" in fill(CANVAS.format("35.00", ""))[1]


def test_a_run_with_no_upload_freezes_no_marks():
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=100, bo=100)
    grade_class("all")
    assert "Changed from 40.00 to 50: Tarn" in fill(CANVAS.format("50.00", "40.00"))[1]


def test_a_renamed_canvas_assignment_keeps_its_history():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=100)
    renamed = CANVAS.format("40.00", "").replace("Troll", "Project 5")
    assert "Changed from 40.00 to 50" in fill(renamed, column="Project 5")[1]


def test_a_mark_that_is_kept_for_late_work_may_be_the_sites_own():
    write(Path("all"), {"ana_LATE_31_999_troll_game.py": "# 80%"})
    canvas_work(bo=80)
    output = fill(CANVAS.format("0.00", "0.00"))[1]
    assert "Kept 0.00, not the grader's 40: Quill, Ana (The work is late. If " in output
    assert "Kept 0.00, not the grader's 40: Tarn, Bo\n" in output
    assert '"Quill, Ana",31,A,40' in fill(CANVAS.format("", "0.00"))[0]


def refusal(export, *options, column="Troll", time=IN_2100):
    """Runs `class`, which must stop before it prints or writes anything."""
    write(Path(), {"export.csv": export})
    os.utime("export.csv", (time, time))
    before = sorted(Path("marks").rglob("*"))
    options = ("--out", "marks", "--fill", "export.csv", "--column", column, *options)
    with redirect_stderr(io.StringIO()) as errors:
        assert run_grader("class", "all", *options) == (2, "")
    assert sorted(Path("marks").rglob("*")) == before
    return errors.getvalue()


@pytest.mark.parametrize("trials", [0, 1])
@pytest.mark.parametrize(
    ("marks", "time", "words"),
    [
        (("40", "35"), 0, "export.csv is older than the last upload"),
        (("", "35"), IN_2100, "export.csv shows no mark for any student who has had one uploaded"),
    ],
    ids=["old", "the first one, saved again"],
)
def test_a_stale_export_is_refused_and_both_cures_work(marks, time, words, trials, capsys):
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", "35"), time=0)
    for _ in range(trials):
        grade_class("all")
    canvas_work(ana=100)
    message = refusal(CANVAS.format(*marks), time=time)
    assert words in message and "Export again" in message and "add --not-imported" in message
    expected = f'{HEADING}"Quill, Ana",31,A,50\r\n'
    assert fill(CANVAS.format(*marks), "--not-imported", time=time)[0] == expected
    assert (fill(CANVAS.format("50", "35"))[0], capsys.readouterr().err) == (HEADING, "")


@pytest.mark.parametrize(
    ("first", "changed"),
    [
        ("--waive wall", "--waive wall --waive seed"),
        ("--weight wall=0", "--weight wall=2.5"),
        ("--strict", "--strict"),
        ("--points 50", "--points 40"),
        ('--comments "Feedback comments"', '--comments "feedback comments"'),
    ],
)
def test_an_option_of_the_last_upload_must_be_repeated_or_dropped(first, changed):
    write(Path("all"), {"Blue_12_assignsubmission_file/troll_game.py": "# 100%"})
    fill(MOODLE, *shlex.split(first), column="Grade")
    grade_class("all")  # A run with no upload changes nothing.
    marked = MOODLE.replace("Blue,,", "Blue,50.00,")
    message = refusal(marked, "--waive=chase", "--weight=chase=1", column="Grade")
    assert f"was made with {first}. " in message and "add --drop-options" in message
    fill(marked, *shlex.split(changed), column="Grade")
    fill(marked, "--drop-options", column="Grade")
    fill(marked, column="Grade")


def test_a_folder_with_no_record_of_options_refuses_nothing_and_lowers_nothing_for_them():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""), "--waive", "wall")
    Path("marks/upload-options.txt").unlink()
    output = fill(CANVAS.format("40.5", ""), "--weight", "wall=1")[1]
    assert re.search("Kept 40.5, though .*The folder does not show the scale", output)


@pytest.mark.parametrize(
    ("site", "percent", "sent", "sent_with_the_option", "is_listed"),
    [
        ("", 100, "50", "50", False),
        ("50", 100, "", "", False),
        ("50", 60, "", "", True),
        ("40", 100, "", "50", True),
        ("40", 80, "40", "40", False),
        ("45", 100, "", "", True),
        ("45", 90, "", "", False),
    ],
)
@pytest.mark.parametrize("options", [(), ("--not-imported",)])
def test_whose_mark_it_is(site, percent, sent, sent_with_the_option, is_listed, options):
    """Ana's uploads were 40, and then 50."""
    for now, marks in ((80, ("", "")), (100, ("40", "40"))):
        canvas_work(ana=now, bo=80)
        fill(CANVAS.format(*marks))
    canvas_work(ana=percent)
    upload, output = fill(CANVAS.format(site, "40"), *options)
    sent = sent_with_the_option if options else sent
    assert upload == HEADING + (f'"Quill, Ana",31,A,{sent}\r\n' if sent else "")
    assert ("Kept" in output) == (is_listed and not sent)
    assert ("--not-imported" in output) == (site == "40" and not sent)


def test_an_anonymous_canvas_download_says_why_it_matches_no_row(capsys):
    write(Path(), {"all/anon_Ab3dE_999_troll_game.py": "# 80%", "export.csv": CANVAS})
    options = ("--out", "marks", "--fill", "export.csv", "--column", "Troll")
    assert run_grader("class", "all", *options)[0] == 2
    assert "The download is anonymous" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("export", "options", "words"),
    [
        (CANVAS, ["Current Score"], "export.csv:\n  Quiz (7)\n  Troll (8)\n"),
        ("Identifier,Full name,Grade\nParticipant 1,Ana,\n", ["Full name"], "csv:\n  Grade\n"),
        ("student,score\nana,8\n", ["score"], "not a Canvas gradebook export or a Moodle"),
        ("student,id,score\nana,,8\n", ["score"], "(there are none)"),
        ("", ["score"], "not a Canvas"),
        ("OrgDefinedId,Troll,End-of-Line Indicator\n#1000071,,#\n", ["Troll"], "Brightspace"),
        ("Last Name,First Name,Username,Troll\nQuill,Ana,aq1,\n", ["Troll"], "not a Canvas"),
        (CANVAS, ["Troll"], "is from Canvas, but all is not its download"),
        (CANVAS, ["Troll", "--comments", "Quiz"], "only with a Moodle"),
        (MOODLE, ["Grade", "--comments", "Status"], "\n  Feedback comments\n"),
    ],
)
def test_a_wrong_column_or_file_is_refused_before_grading(export, options, words, capsys):
    write(Path(), inside("all/Ana_31_assignsubmission_file/", PIECES_ONLY) | {"export.csv": export})
    options = ("--out", "marks", "--fill", "export.csv", "--column", *options)
    assert run_grader("class", "all", *options) == (2, "")
    assert words in capsys.readouterr().err
    assert not Path("marks").exists()


def test_an_option_that_was_tried_and_not_imported_freezes_no_mark():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    fill(CANVAS.format("40.00", ""), "--waive", "wall")
    upload, output = fill(CANVAS.format("40.00", ""), "--drop-options")
    assert upload == f'{HEADING}"Quill, Ana",31,A,40\r\n'
    assert "Kept" not in output
    assert fill(CANVAS.format("40.00", ""))[0] == HEADING
    canvas_work(ana=100)
    assert "Changed from 40.00 to 50" in fill(CANVAS.format("40.00", ""))[1]


def test_a_rounded_mark_is_not_sent_again_as_a_person_may_have_typed_it():
    for percent, mark in ((97, ""), (100, "49"), (97, "49")):
        write(Path("all"), {"Blue_12_assignsubmission_file/troll_game.py": f"# {percent}%"})
        upload, output = fill(
            MOODLE.replace("50.00", "50").replace("Blue,,", f"Blue,{mark},"), column="Grade"
        )
    assert cells(upload, "Grade") == {}
    assert "Kept 49, which may not be the grader's 48.5" in output


def test_a_kept_mark_is_set_apart_only_once_the_graders_score_has_moved():
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=100)
    output = fill(CANVAS.format("35", "35"))[1]
    assert (
        "Quill, Ana (The grader's score has moved from 40 to 50 since its last upload.)\n" in output
    )
    assert "Kept 35, not the grader's 40: Tarn, Bo\n" in output


def test_late_work_is_named_when_it_gets_a_mark():
    write(Path("all"), {"ana_LATE_31_999_troll_game.py": "# 80%"})
    canvas_work(bo=80)
    output = fill(CANVAS.format("", ""))[1]
    assert "Late, and marked 40 before any penalty: Quill, Ana\n" in output
    assert output.count("Late") == 1
    assert "Late" not in fill(CANVAS.format("40", "40"))[1]


def test_late_work_is_known_from_moodles_status():
    write(Path("all"), {"Team Red_12_assignsubmission_file/troll_game.py": "# 80%"})
    worksheet = MOODLE.replace("Quill,Submitted", "Quill,Submitted for grading - 2 days late -  - ")
    output = fill(worksheet, column="Grade")[1]
    assert "before any penalty: Ana Quill\n" in output
    assert output.count("Late") == 1


def test_two_students_of_one_name_are_told_apart():
    write(Path("all"), {f"ana_{id_}_999_work.rar": "" for id_ in (34, 35)})
    canvas_work(bo=80, cy=80)
    output = fill(CANVAS.format("", "1").replace("Tarn, Bo", "Ode, Cy"))[1]
    for words in ("Ode, Cy (32)\n", "Ode, Cy (33)\n", "Quill, Ana\n", "ana_34: Not", "ana_35: Not"):
        assert words in output


@pytest.mark.parametrize(("percent", "is_named"), [(80, False), (100, True)])
def test_a_report_from_another_folder_is_kept_and_called_neither_a_persons_nor_older(
    percent, is_named
):
    def grade(percent, worksheet):
        write(Path("all"), {"Blue_12_assignsubmission_file/troll_game.py": f"# {percent}%"})
        return fill(worksheet, "--comments", "Feedback comments", column="Grade")

    report = cells(grade(percent, MOODLE)[0], "Feedback comments")["Bo"]
    Path("marks").rename("another markers folder")
    upload, output = grade(
        80, MOODLE.replace("Blue,,50.00,Monday,-,", f'Blue,,50.00,Monday,-,"{report}"')
    )
    assert cells(upload, "Grade") == {}
    assert "person" not in output
    assert " older" not in output
    assert ('not from this folder: Bo Tarn (It says "Score: 50 of 50".)' in output) == is_named


def fellowship_work(percent):
    Path("all").rename("troll")
    write(Path("all"), {"ana_31_999_lotr.py": f"# {percent}%"})


@pytest.mark.parametrize("more", [(), ("--drop-options", "--not-imported")])
def test_a_folder_serves_one_game_and_one_column(more, capsys):
    canvas_work(ana=80)
    fill(CANVAS.format("", ""), "--waive", "life")
    grade_class("all")
    message = refusal(CANVAS.format("41", ""), *more, column="Quiz")
    assert "another column of Canvas. Give this assignment its own --out folder" in message
    fellowship_work(50)
    message = refusal(CANVAS.format("41", ""), "--game", "lotr", *more)
    assert "the other game. Give this assignment its own --out folder" in message
    assert run_grader("class", "all", "--out", "marks", "--game", "lotr") == (2, "")


def test_a_run_with_the_wrong_game_does_not_claim_the_folder():
    write(Path("all"), {"ana/lotr.py": "# 80%"})
    write(Path("empty"), {"ana/essay.txt": "", "bo/essay.txt": ""})
    assert run_grader("class", "empty", "--out", "marks")[0] == 2
    assert grade_class("all", "--game", "lotr")[0][0]["score"] == "80"


@pytest.mark.parametrize("then_a_trial", [False, True])
def test_a_folder_that_a_release_has_mixed_opens_for_its_last_assignment(then_a_trial):
    def move_in(name):
        Path("marks").rename(name)

    canvas_work(ana=80)
    fill(CANVAS.format("", ""), "--waive", "life")
    move_in("earlier-1")
    fellowship_work(50)
    fill(CANVAS.format("", "").replace("007", ""), "--game", "lotr", column="Quiz")
    if then_a_trial:
        move_in("earlier-2")
        grade_class("troll")
    for folder in Path().glob("earlier-*"):
        folder.rename("marks" / folder)
    export = CANVAS.format("41", "").replace("007", "5")
    if then_a_trial:
        Path("all").rename("lotr")
        Path("troll").rename("all")
        assert "was made with --waive life" in refusal(export)
    else:
        write(Path("all"), {"ana_31_999_lotr.py": "# 100%"})
        assert "Changed from 5 to 10" in fill(export, "--game", "lotr", column="Quiz")[1]


def test_a_gradebook_that_was_saved_as_a_workbook_stops_no_run():
    canvas_work(ana=80)
    write(Path("marks"), {"grades.csv": b"PK\3\4\x14\0\6\0\x08\0\0\0!\0"})
    assert grade_class("all")[0][0]["score"] == "80"
    assert Path("marks/earlier-1/grades.csv").read_bytes().startswith(b"PK")


def test_an_upload_that_was_saved_as_a_workbook_stops_no_run_and_changes_no_mark():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    write(Path("marks"), {"upload.csv": b"PK\3\4\x14\0\6\0\x08\0\0\0!\0"})
    canvas_work(ana=100, bo=100)
    upload, output = fill(CANVAS.format("40", ""))
    assert upload == f'{HEADING}"Tarn, Bo",32,A,50\r\n'
    assert "Kept 40" in output


def test_a_routine_run_lowers_no_mark_and_clearing_it_does():
    canvas_work(ana=100, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=12)  # The marker's repair is not in the new download.
    for options in ((), ("--not-imported",), ()):
        upload, output = fill(CANVAS.format("50.00", "40.00"), *options)
        assert upload == HEADING
        assert (
            "Kept 50.00, though the grader's score has fallen to 6: Quill, Ana "
            "(To lower the mark, clear it on the site, export again, and run again.)\n"
        ) in output
    assert fill(CANVAS.format("", "40.00"))[0] == f'{HEADING}"Quill, Ana",31,A,6\r\n'


@pytest.mark.parametrize(
    ("before", "now", "uploaded", "rescaled"),
    [
        ("", "--weight wall=105", "47.5", "23.75"),
        ("", "--points 40", "47.5", "38"),
        ("", "--points 50", "47.5", ""),
        ("", "--points 100", "47.5", "95"),
        ("", "--strict", "47.5", ""),
        ("", "--waive wall", "47.5", "50"),
        ("--weight wall=0", "--weight wall=105", "50", "23.75"),
        ("--weight wall=0", "--drop-options", "50", "47.5"),
        ("--weight wall=0.33333", "--drop-options", "49.83", "47.5"),
        ("--points 100", "--drop-options", "95", "47.5"),
        ("--waive wall", "--drop-options", "50", "47.5"),
        ("--strict", "--drop-options", "47.5", ""),
    ],
)
def test_a_mark_follows_the_scale_unless_the_work_does_worse(before, now, uploaded, rescaled):
    """Both lose `wall`, or 5 points of 100. Then the marker's repair of Ana's work is gone."""
    write(Path("all"), {f"{s}_999_troll_game.py": "# 100% -wall" for s in ("ana_31", "bo_32")})
    assert fill(CANVAS.format("", ""), *before.split())[0].count(f"A,{uploaded}\r") == 2
    grade_class("all", "--weight", "chase=1")  # A run with no upload does not count.
    canvas_work(ana=90)
    upload, output = fill(CANVAS.format(uploaded, uploaded), *now.split())
    assert upload == HEADING + f'"Tarn, Bo",32,A,{rescaled}\r\n' * bool(rescaled)
    assert re.search(f"Kept {uploaded}, though the grader's score has fallen to .*: Quill", output)


def test_each_student_is_compared_on_the_scale_of_their_own_last_upload():
    canvas_work(ana=100, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=20)
    output = fill(CANVAS.format("50", "40"), "--points", 40)[1]
    assert "fallen to 10: Quill, Ana (That is on the scale of that upload. On the new" in output
    canvas_work(ana=90, bo=90)  # That is 45 of 50, and 36 of 40.
    assert fill(CANVAS.format("50", "32"), "--points", 40)[0] == f'{HEADING}"Tarn, Bo",32,A,36\r\n'
    canvas_work(ana=100)
    assert '"Quill, Ana",31,A,40' in fill(CANVAS.format("50", "36"), "--points", 40)[0]


def test_a_new_strict_lowers_a_mark_only_if_the_work_is_as_good_as_it_was():
    def hand_in(name, files):
        write(Path("all"), {f"{name}_999_work.zip": zipped(files)})

    hand_in("ana_31", inside("hw/", PIECES_ONLY))
    hand_in("bo_32", inside("hw/", PIECES_ONLY))
    fill(CANVAS.format("", ""))
    hand_in("bo_32", {"hw/troll_game.py": "("})
    upload, output = fill(CANVAS.format("4", "4"), "--strict")
    assert upload == f'{HEADING}"Quill, Ana",31,A,0\r\n'
    assert "Kept 4, though the grader's score has fallen to 0: Tarn" in output

    hand_in("ana_31", PIECES_ONLY)  # The marker moves it up, just once.
    assert ",31,A,4" in fill(CANVAS.format("0", "4"), "--strict")[0]
    hand_in("ana_31", inside("hw/", PIECES_ONLY))
    assert fill(CANVAS.format("4", "4"), "--strict", "--points", 50)[0] == HEADING


@pytest.mark.parametrize(("points", "marks"), [(20, {"Ana": "20", "Bo": "20"}), (50, {"Bo": "50"})])
def test_a_lower_maximum_is_refused_and_both_cures_work(points, marks):
    write(Path("all"), {"Team Red_11_assignsubmission_file/troll_game.py": "# 100%"})
    worksheet = MOODLE.rpartition("Participant 13")[0]
    fill(worksheet, column="Grade")
    worksheet = worksheet.replace("Red,,", "Red,50,")
    fill(worksheet, column="Grade")  # An upload that names nobody shows no maximum.
    write(Path("all"), {"Blue_12_assignsubmission_file/troll_game.py": "# 100%"})
    worksheet = worksheet.replace("50.00", "20.00")
    cures = "Add --points 20 to rescale the grader's marks, or --points 50 to keep them"
    assert cures in refusal(worksheet, "--not-imported", "--drop-options", column="Grade")
    assert cells(fill(worksheet, "--points", points, column="Grade")[0], "Grade") == marks


def test_a_higher_maximum_rescales_the_marks():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    assert fill(CANVAS.format("40", "").replace(",50,", ",100,"))[0].endswith(",31,A,80\r\n")


def test_a_mark_that_is_sent_again_is_named():
    canvas_work(ana=80, bo=80)
    assert "no longer shows" not in fill(CANVAS.format("", ""))[1]
    output = fill(CANVAS.format("", "40"))[1]
    assert "Sent 40, as the export no longer shows the uploaded mark: Quill, Ana (" in output
    assert "Tarn" not in output


@pytest.mark.parametrize("move", range(8))  # Four names move out, and four move in.
def test_after_a_failed_move_the_next_run_gives_what_it_would_have(move, capsys):
    def saved():
        return {n: data for n, data in files_in("marks").items() if not n.startswith("unfinished")}

    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    canvas_work(ana=100)
    before = saved()
    shutil.copytree("marks", "as it was")
    expected = fill(CANVAS.format("40", "40")), saved()
    shutil.rmtree("marks")
    Path("as it was").rename("marks")
    with failing_move(move):
        options = ("--out", "marks", "--fill", "export.csv", "--column", "Troll")
        assert run_grader("class", "all", *options) == (2, "")
    assert "close it and run again" in capsys.readouterr().err
    assert (saved(), list(Path("marks").glob("*/upload*"))) == (before, [])
    assert (fill(CANVAS.format("40", "40")), saved()) == expected


def test_an_upload_that_a_release_has_parted_from_its_grades_is_still_the_graders():
    canvas_work(ana=80)
    fill(CANVAS.format("", ""))
    for folder, pattern in (("earlier-1", "[gf]*"), ("earlier-2", "upload*")):
        Path("marks", folder).mkdir()
        for path in Path("marks").glob(pattern):
            path.rename(Path("marks", folder, path.name))
    canvas_work(ana=100)
    assert "Changed from 40 to 50" in fill(CANVAS.format("40", ""))[1]


def test_an_option_lowers_marks_once_also_if_its_upload_was_not_imported():
    canvas_work(ana=80, bo=80)
    fill(CANVAS.format("", ""))
    fill(CANVAS.format("40", "40"), "--points", 40)
    canvas_work(bo=10)
    output = fill(CANVAS.format("40", "40"), "--points", 40)[1]
    assert output.count("--not-imported") == 1
    assert "fallen to 5: Tarn" in output
    upload = fill(CANVAS.format("40", "40"), "--points", 40, "--not-imported")[0]
    assert upload == f'{HEADING}"Quill, Ana",31,A,32\r\n'


def test_a_kept_mark_is_called_late_on_moodle_too():
    write(Path("all"), {"Blue_12_assignsubmission_file/troll_game.py": "# 80%"})
    late = MOODLE.replace("Submitted,Blue,,", "Submitted for grading - 2 days late -  - ,Blue,9,")
    output = fill(late, column="Grade")[1]
    assert "Kept 9, not the grader's 40: Bo Tarn (The work is late." in output
    assert "In the export, but not in the download: Ana Quill\n" in output
