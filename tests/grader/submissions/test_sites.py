"""Each course site's download, read into rows. Every name here is invented."""

import struct
import zlib
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest
from helpers import grade_class, inside, write, zipped
from hypothesis import given
from hypothesis import strategies as st
from students.downloads import ATTEMPT, FORMS
from students.troll.mistakes import PIECES_ONLY

from middleearth.grader._grading import Grader
from middleearth.grader._submissions.roster import open_download, read_roster

pytestmark = pytest.mark.usefixtures("in_tmp")

WORK, OLD = PIECES_ONLY, {"troll_game.py": ""}  # They score 8 and 0.
GAME = WORK["troll_game.py"]
METADATA = r"""---
submission_12:
  :submitters:
  - :name: 'D''Arcy #2'
    :sid: '77'
    :email: d@example.edu
  - :name: "\U00020BB7 Zoë"
    :sid:
  - :name: Niccolo'
    :sid: A9
  :created_at: 2025-10-10 10:22:00.000000000 Z
  :history:
  - :submitters:
    - :name: Former Partner
    :created_at: 2025-10-01 08:00:00.000000000 Z
"""
# The files; and for each row, the student, the id, the score and the time.
DOWNLOADS = {
    "by hand": (
        inside("Lab 5/ana/", WORK) | {"Lab 5/bo.zip": zipped(inside("p5/", WORK))},
        [("ana", "", "8", ""), ("bo", "", "8", "")],
    ),
    "gradescope": (
        inside("export/submission_12/", WORK)
        | inside("export/submission_13/", OLD)
        | {"export/submission_metadata.yml": METADATA},
        [
            ("D'Arcy #2", "77", "8", "2025-10-10 10:22:00 Z"),
            ("Niccolo'", "A9", "8", "2025-10-10 10:22:00 Z"),
            ("submission_13", "13", "0", ""),
            ("\U00020bb7 Zo\xeb", "12", "8", "2025-10-10 10:22:00 Z"),
        ],
    ),
    "moodle": (
        inside("Ana Quill_4711_assignsubmission_file/", WORK)
        | {"Bo Tarn_4712_assignsubmission_file_/work.zip": zipped(WORK)}
        | {"Cy Ode_4713_assignsubmission_onlinetext/onlinetext.html": ""}
        | inside("Default group_assignsubmission_file_", WORK),
        [
            *[("Ana Quill", "4711", "8", ""), ("Bo Tarn", "4712", "8", "")],
            *[("Cy Ode", "4713", "", ""), ("Default group", "", "8", "")],
        ],
    ),
    "brightspace": (
        inside("1-9 - Ana Quill-Fen - Oct 10, 2025 1022 AM/", OLD)
        | inside("1-9 - Ana Quill-Fen - Oct 10, 2025 105 PM/", WORK)
        | inside("2-9 - Bo - 9 October, 2025 915 AM/", OLD)
        | inside("2-9 - Bo - 13 October 2025 310 PM/", WORK)
        | inside("3-9 - Cy - 9 octobre 2025 0915/", WORK)
        | inside("3-9 - Cy - 13 octobre 2025 1510/", WORK)
        | inside("4-9 - Di - 9 octobre 2025 0915/", WORK)
        | {"index.html": ""},
        [
            ("Ana Quill-Fen", "1-9", "8", "2025-10-10 13:05:00"),
            ("Bo", "2-9", "8", "2025-10-13 15:10:00"),
            ("Cy", "3-9", "", ""),
            ("Di", "4-9", "8", "9 octobre 2025 0915"),
        ],
    ),
    "brightspace, flat": (
        inside("1-9 - Ana - Mar 29, 2018 1205 PM - ", WORK)
        | inside("1-9 - Ana - Mar 29, 2018 1205 AM - ", OLD)
        | {"2-9 - Team 2 - Bo - Mar 9, 2018 105 PM - Lab 5 - v2.zip": zipped(WORK)}
        | {"2-9 - Team 2 - Bo - Mar 8, 2018 105 PM - Lab 5.zip": zipped(OLD)},
        [
            ("Ana", "1-9", "8", "2018-03-29 12:05:00"),
            ("Team 2 - Bo", "2-9", "8", "2018-03-09 13:05:00"),
        ],
    ),
    "canvas": (
        inside("quillana_LATE_31_999_", OLD)
        | {"quillana_LATE_31_1000_troll_game-1.py": GAME}
        | {"tarnbo_32_1001_troll_game-0f8fad5b-d9cb-469f-a165-70867728950e.py": GAME}
        | inside("LATE_anon_aB3xZ_5551_", WORK)
        | inside("anon_12345_5552_", OLD)
        | {"odecy_33_text.html": "", "valedi_34_link.html": ""},
        [
            *[("anon_12345", "", "0", ""), ("anon_aB3xZ", "", "8", ""), ("odecy", "33", "", "")],
            *[("quillana", "31", "8", ""), ("tarnbo", "32", "8", ""), ("valedi", "34", "", "")],
        ],
    ),
    "blackboard": (
        inside(f"Project_5_a_quill_{ATTEMPT}_", WORK)
        | inside("Project_5_a_quill_attempt_2025-09-30-23-00-00_", OLD)
        | {f"Project_5_a_quill_{ATTEMPT}.txt": "Naam: Ana (Annie) Quill (a_quill)\r\n"}
        | {f"Project_5_btarn_{ATTEMPT}_work.zip": zipped(WORK)},
        [
            ("Ana (Annie) Quill", "a_quill", "8", "2025-10-10 10:22:00"),
            ("btarn", "btarn", "8", "2025-10-10 10:22:00"),
        ],
    ),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("site", DOWNLOADS)
def test_each_download(site, as_zip):
    files, expected = DOWNLOADS[site]
    write(Path(), {"all.zip": zipped(files)} if as_zip else inside("all/", files))
    rows, _ = grade_class("all.zip" if as_zip else "all")
    assert [(r["student"], r["id"], r["score"], r["submitted"]) for r in rows] == expected
    assert list(rows[0])[-2:] == ["note", "submitted"]
    assert len(list(Path("marks/feedback").iterdir())) == len(expected)


def test_a_groups_work_is_graded_once(monkeypatch):
    calls, grade = [], Grader.grade
    monkeypatch.setattr(Grader, "grade", lambda *args: calls.append(args) or grade(*args))
    rows, _ = grade_class(write(Path("all"), DOWNLOADS["gradescope"][0]))
    assert (len(rows), len(calls)) == (4, 2)


def test_attempts_that_cannot_be_ordered_are_listed():
    note = grade_class(write(Path("all"), DOWNLOADS["brightspace"][0]))[0][2]["note"]
    assert "cannot tell which attempt is the last: 9 octobre 2025 0915; 13 octobre" in note


def test_a_zip_may_hold_its_names_in_the_unicode_path_field():
    names = ["\u674e\u660e", "\u738b\u82b3"]
    with ZipFile("all.zip", "w") as archive:
        for name, stored in zip(names, ["__/troll_game.py", "__\\troll_game.py"], strict=True):
            entry = ZipInfo()
            entry.filename = stored
            field = struct.pack("<BL", 1, zlib.crc32(stored.encode()))
            field += f"{name}/troll_game.py".encode()
            entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(entry, GAME)
    assert [row["student"] for row in grade_class("all.zip")[0]] == names


@pytest.mark.parametrize(
    "form", ["{}/troll_game.py", "{}\\troll_game.py", "{}_3_999_troll_game.py"]
)
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("big5", ["\u8a31\u529f", "\u8a31\u5317", "\u8a31\u660e"]),
        ("shift_jis", ["\u80fd\u767b", "\u80fd\u7f8e"]),
        ("cp850", ["Jos\xe9", "Ren\xe9"]),
    ],
)
def test_a_backslash_inside_a_character_merges_no_students(encoding, names, form):
    stored = [form.format(name).encode(encoding) for name in names]
    placeholders = [str(number).encode() * len(name) for number, name in enumerate(stored)]
    data = zipped({placeholder.decode(): GAME for placeholder in placeholders})
    for placeholder, name in zip(placeholders, stored, strict=True):
        data = data.replace(placeholder, name)
    write(Path(), {"all.zip": data})
    assert [row["score"] for row in grade_class("all.zip")[0]] == ["8"] * len(names)


WORDS = ["Ana", "ana", " ", "_", " - ", "12", "'", "\xe9", "e\u0301", "\u674e", "LATE", "(2)"]
FILES = ["troll_game.py", "a - b.zip", "x_1_234_y.py", "work.tar.gz", "essay.pdf"]


@given(
    form=st.sampled_from(FORMS),
    students=st.lists(
        st.tuples(
            st.lists(st.sampled_from(WORDS), max_size=4).map("".join),
            st.sets(st.sampled_from(FILES), min_size=1),
        ),
        min_size=2,
        max_size=5,
    ),
    strays=st.sets(st.sampled_from(["index.html", ".DS_Store", "__MACOSX/x", "notes.txt"])),
    as_zip=st.booleans(),
)
def test_nothing_is_lost_and_nobody_is_merged(tmp_path_factory, form, students, strays, as_zip):
    files = {}  # Each holds the number of its student.
    for number, (name, its_files) in enumerate(students):
        word = "".join(filter(str.isalpha, name)).lower()
        for file in its_files:
            files[form.format(name=f"A{name}z", word=word, id=number, file=file)] = str(number)
    folder = tmp_path_factory.mktemp("class")
    everything = files | dict.fromkeys(strays, "")
    write(folder, {"all.zip": zipped(everything)} if as_zip else inside("all/", everything))
    with open_download(folder / ("all.zip" if as_zip else "all")) as listed:
        submissions, others = read_roster(listed)
        owners = []
        for submission in submissions:
            owners.append([])
            for file in filter(lambda file: file.open, submission.files):
                with file.open() as stream:
                    owners[-1].append(int(stream.read()))
    assert sorted(others) == sorted(stray.split("/")[0] for stray in strays)
    assert sorted(owners) == [[number] * len(s[1]) for number, s in enumerate(students)]
