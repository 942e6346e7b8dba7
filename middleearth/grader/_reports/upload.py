"""Filling scores into a site's own export, since that is the only file that it will import."""

import csv
import io
import re
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text, write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._submissions.sites import Student


class Export:
    """Canvas's gradebook export, or Moodle's offline grading worksheet."""

    def __init__(self, path: Path, column: str) -> None:
        """InputError if the file is neither, or if scores cannot go into that column."""
        text = read_text(path)
        self._encoding = "utf-8-sig" if path.read_bytes().startswith(b"\xef\xbb\xbf") else "utf-8"
        self._delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            self._rows = list(csv.reader(io.StringIO(text), delimiter=self._delimiter))
        except csv.Error as error:
            raise InputError(f"{path} cannot be read as CSV: {error}") from None
        header, *rows = [row for row in self._rows if any(row)] or [[]]
        if header[:2] == ["Student", "ID"]:
            self._site = "canvas"
            self._students = [(row[1], row[0], row) for row in rows if any(row[1:2])]
            choices = [name for name in header if re.search(r" \(\d+\)$", name)]
        elif rows and all(row[1:] and re.fullmatch(r"\D+\d+", row[0]) for row in rows):
            self._site = "moodle"
            self._students = [(re.sub(r"\D", "", row[0]), " ".join(row[:2]), row) for row in rows]
            choices = ["Grade"] if "Grade" in header else header[1:]  # It may be translated.
        else:
            raise InputError(f"{path} is not a Canvas gradebook export or a Moodle worksheet")
        matches = [name for name in choices if column in (name, re.sub(r" \(\d+\)$", "", name))]
        if len(matches) != 1:
            listed = "".join(f"\n  {visible(name)}" for name in choices) or " (there are none)"
            raise InputError(f"--column must name one of these columns of {path}:{listed}")
        self._column = header.index(matches[0])

    def fill(self, scores: list[tuple[Student, Fraction | None]], path: Path) -> list[str]:
        """Write a copy with these scores in it. Returns a line for each student with no match."""
        by_id = {student.id: score for student, score in scores if student.site == self._site}
        lines = []
        for id_, name, row in self._students:
            if id_ not in by_id:
                lines.append(f"In the export, with no submission: {name}")
            elif (score := by_id[id_]) is not None:
                row += [""] * (self._column + 1 - len(row))
                point = "," if self._delimiter == ";" else "."  # As spreadsheets pair them.
                row[self._column] = number(score).replace(".", point)
        ids = {id_ for id_, _, _ in self._students}
        for student, score in scores:
            if score is not None and not (student.site == self._site and student.id in ids):
                lines.append(f"Graded, but not in the export: {student.name} {student.id}".strip())
        table = io.StringIO()
        csv.writer(table, delimiter=self._delimiter).writerows(self._rows)
        write_atomically(path, table.getvalue().encode(self._encoding))
        return [visible(line) for line in lines]
