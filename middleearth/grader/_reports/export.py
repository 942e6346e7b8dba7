"""Reading a site's export: Canvas's gradebook, or Moodle's offline grading worksheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timezone
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text
from middleearth._harness.printing import number, visible
from middleearth._text import unicode_encoding
from middleearth.grader._grade import rounded
from middleearth.grader._submissions.sites import Student

Table = list[list[str]]

_HEADERS = (
    "Student,LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section,"
    "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments"
).split(",")
_POSSIBLE = ["points", "possible"]
_ASSIGNMENT_NUMBER = re.compile(r" \(\d+\)$")  # As in Canvas's "Troll Game (8)".
_PARTICIPANT = re.compile(r"[^\W\d]\D*(\d+)")  # "Participant 4711", in any language.
_DATE = re.compile(r"-|.{0,40}\d{4}.{0,40}")  # A dash, or a few words with a year among them.
_CHANGEABLE = "Grade can be changed"


class Export:
    """InputError if the file is from neither site, or if scores cannot go into that column."""

    def __init__(self, path: Path, column: str | None) -> None:
        self.path = path
        self.time = datetime.fromtimestamp(path.stat().st_mtime, timezone.utc)
        self.site, (header, *rows) = _table_in(path)
        # A spreadsheet may have changed the letter case, and the sites need their own.
        usual = {name.casefold(): name for name in _HEADERS}
        self.header = [usual.get(name.casefold(), name) for name in _stripped(header)]
        rows = [row + [""] * (len(header) - len(row)) for row in rows]
        self.rows: dict[str, list[str]] = {}  # By the student's id.
        self.heading_rows: Table = []  # What Canvas has between the header and the students.
        self.takes_marks = True
        self._decimals = 2
        self._date_columns: list[int] = []  # Moodle's "Last modified (grade)", if it is there.
        if self.site == "canvas":
            self._read_canvas(list(map(_stripped, rows)), column)
        else:
            self._read_moodle(rows, column)

    def _read_canvas(self, rows: Table, column: str | None) -> None:
        self.column = self.find(column, [n for n in self.header if _ASSIGNMENT_NUMBER.search(n)])
        id_column = self.header.index("ID")
        last = self.header.index("Section") if "Section" in self.header else id_column
        self.needed = [*range(last + 1), self.column]
        self._name_columns = slice(id_column)
        for row in rows:
            row[id_column] = re.sub(r"[.,]0+$", "", row[id_column])
            if row[id_column].isdigit():
                self.rows[row[id_column]] = row
            elif not self.rows:
                self.heading_rows.append(row)
        maxima = [row for row in self.heading_rows if row[0].lower().split() == _POSSIBLE]
        self.maximum = as_number(maxima[0][self.column]) if maxima else None

    def _read_moodle(self, rows: Table, column: str | None) -> None:
        self.column = self.find(column, ["Grade"] if "Grade" in self.header else self.header[1:])
        self.unstripped = {m[1]: r for r in rows if (m := _PARTICIPANT.fullmatch(r[0].strip()))}
        self.rows = {id_: _stripped(row) for id_, row in self.unstripped.items()}
        rows = list(self.rows.values())
        # With anonymous marking, the status comes in place of the name: "Submitted - Graded".
        is_anonymous = self.header[1] == "Status" or all(" - " in row[1] for row in rows)
        self._name_columns = slice(0, 1) if is_anonymous else slice(1, 2)
        # In any language, "Maximum grade" comes next, and "Last modified (grade)" is the last date.
        later = list(range(self.column + 1, len(self.header)))
        dates = [index for index in later if self.header[index].endswith((")", "\uff09"))]
        dates = dates or [i for i in later if all(_DATE.fullmatch(row[i]) for row in rows)]
        self._date_columns = dates[-1:]
        self.needed = sorted({0, 1, self.column, *later[:1], *self._date_columns})
        name, cell = (self.header[later[0]], rows[0][later[0]]) if later else ("", "")
        self.maximum = as_number(cell)
        if self.maximum is not None:
            # A spreadsheet drops the zeros at a number's end, so the longest one counts.
            numbers = [cell, *(row[self.column] for row in rows)]
            self._decimals = max(len(n.replace(",", ".").partition(".")[2]) for n in numbers)
        # There is no maximum if there is no grade, nor for a scale, such as "Fail   Pass".
        self.takes_marks = name not in (_CHANGEABLE, "Scale") and "   " not in cell

    def warnings(self, points: float | None) -> Iterator[str]:
        """What may not go as the marker expects, given the value of --points."""
        data, maximum = self.path.read_bytes(), float(self.maximum or 0)
        try:
            data.decode(unicode_encoding(data))
        except UnicodeError:
            yield f"{self.path} is not Unicode, so letters may be misread; save it as CSV UTF-8"
        if not self.takes_marks:
            yield (
                f"{self.path} is for an assignment with a scale or with no grade, so Moodle "
                "imports no mark. With --comments, the reports still go back"
            )
        elif points is None and not maximum:
            yield f"{self.path} gives no maximum, so scores are out of 100; set it with --points"
        elif points is not None and maximum and points != maximum:
            ours, theirs = number(points), number(maximum)
            yield f"scores are out of {ours}, but the export's maximum is {theirs}"

    def read_upload(self, path: Path) -> "Export":
        """An earlier upload, though the assignment's name or Moodle's language has changed."""
        header, column = _table_in(path)[1][0], self.header[self.column]
        if self.site == "canvas":
            ending = column[column.rindex(" (") :]
            column = next((name for name in header if name.endswith(ending)), column)
        elif column not in header:
            column = header[2]
        return Export(path, column)

    def is_for_another_column(self, upload: Path) -> bool:
        """Canvas keeps the number at the end of a column's name when that is renamed."""
        if self.site != "canvas":
            return False
        try:
            numbers = re.findall(r" \(\d+\)", read_text(upload).partition("\n")[0])
        except InputError:  # It was saved as a workbook, say, and so shows nothing.
            return False
        return bool(numbers) and not self.header[self.column].endswith(tuple(numbers))

    def find(self, wanted: str | None, choices: list[str], option: str = "--column") -> int:
        """The number of the column that an option names."""
        wanted = (wanted or "").strip()
        names = [(name, _ASSIGNMENT_NUMBER.sub("", name)) for name in choices]
        matches = [pair[0] for pair in names if wanted in pair]
        matches = matches or [p[0] for p in names if wanted.casefold() in map(str.casefold, p)]
        if len(matches) != 1:
            listed = "".join(f"\n  {visible(name)}" for name in choices) or " (there are none)"
            raise InputError(f"{option} must name one of these columns of {self.path}:{listed}")
        index = self.header.index(matches[0])
        if matches[0].islower() or matches[0].isupper():
            self.header[index] = wanted + matches[0][len(wanted) :]
        return index

    def name_of(self, id_: str) -> str:
        return ", ".join(self.rows[id_][self._name_columns])

    def mark_of(self, id_: str) -> str:
        return self.rows[id_][self.column]

    def has_mark(self, id_: str) -> bool:
        return self.mark_of(id_) not in ("", "-")

    def shows(self, id_: str, score: Fraction) -> bool:
        """Whether the student's mark may be this score. With no decimals shown, 49 may be 48.5."""
        return as_number(self.mark_of(id_)) == rounded(score, self._decimals)

    def is_locked(self, id_: str) -> bool:
        return (_CHANGEABLE, "No") in zip(self.header, self.rows[id_], strict=False)

    def is_draft(self, id_: str) -> bool:
        return any(cell.startswith("Draft (not") for cell in self.rows[id_][: self.column])

    def is_late(self, id_: str) -> bool:
        return any(re.search(r" - .* late\b", cell) for cell in self.rows[id_][1 : self.column])

    def row_with(self, id_: str, mark: str) -> list[str]:
        """A row to upload. Moodle skips it if the live grade is newer than its date."""
        row = list(self.rows[id_])
        row[self.column] = mark
        # Moodle exports that date in the teacher's language and time zone, but cannot read them.
        for column in self._date_columns:
            row[column] = f"{self.time:%Y-%m-%d %H:%M:%S %z}"
        return row

    def ids_of(self, student: Student) -> list[str]:
        """The rows that a submission is for: its student's, or those of a Moodle team."""
        if student.site != self.site:
            return []
        if self.site == "moodle":
            # A translated worksheet may have its groups in any column before the grade.
            groups = range(2, 2 if "Grade" in self.header else self.column)
            name = _as_in_a_file_name(student.name)
            for column in [self.header.index("Group")] if "Group" in self.header else groups:
                teams = {row[column] for row in self.rows.values()}
                if same := [team for team in teams if _as_in_a_file_name(team) == name]:
                    return [id_ for id_, row in self.rows.items() if [row[column]] == same]
            # In team work, the number is a participant's only in a folder for one member.
            is_listed_team_work = "Group" in self.header and student.id in self.rows
            if is_listed_team_work and _as_in_a_file_name(self.name_of(student.id)) not in name:
                return []
        return [student.id] if student.id in self.rows else []


def as_number(cell: str) -> Fraction | None:
    """A mark with either decimal sign, to two places. None for anything else, such as EX."""
    is_number = re.fullmatch(r"[0-9]+([.,][0-9]+)?", cell)
    return rounded(Fraction(cell.replace(",", "."))) if is_number else None


def tables_in(path: Path) -> Iterator[Table]:
    """A CSV file's rows that are not empty, as read with each of the usual separators."""
    text = read_text(path)
    for separator in ",;\t":
        # In any other file spaces count: Moodle exports a comment with only a picture as spaces.
        is_padded = f"{separator} " in text.partition("\n")[0]
        try:
            file = io.StringIO(text)
            rows = list(csv.reader(file, delimiter=separator, skipinitialspace=is_padded))
        except csv.Error as error:
            raise InputError(f"{path} cannot be read as CSV: {error}") from None
        yield [row for row in rows if "".join(row).strip()]


def _stripped(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row]


def _table_in(path: Path) -> tuple[str, Table]:
    """The site, and the rows from the header on. A title above that is left out."""
    for rows in tables_in(path):
        for index, row in enumerate(rows):
            names = [cell.lower() for cell in _stripped(row)]
            if names[:2] == ["student", "id"] or names[:3] == ["lastname", "firstname", "id"]:
                return "canvas", rows[index:]
            if names[0] in ("orgdefinedid", "username"):
                cause = "looks like Brightspace's export; --fill takes only Canvas's and Moodle's"
                raise InputError(f"{path} {cause}")
            below = "".join(first[0].strip() for first in rows[index + 1 : index + 2])
            if sum(map(bool, names)) >= 3 and _PARTICIPANT.fullmatch(below):
                return "moodle", rows[index:]
    raise InputError(f"{path} is not a Canvas gradebook export or a Moodle worksheet")


def _as_in_a_file_name(name: str) -> str:
    """Moodle leaves some characters out of a folder's name. It makes & into "amp;"."""
    name = re.sub(r"""amp;|lt;|gt;|[&<>"`|':\\/]""", "", unicodedata.normalize("NFC", name))
    return " ".join(name.replace("_", " ").split())
