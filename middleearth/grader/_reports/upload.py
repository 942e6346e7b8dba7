"""The upload: a list of writes for a site, so it holds only the rows that are to change."""

import csv
import html
import io
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._reports.export import Export, Table, as_number
from middleearth.grader._reports.gradebook import MARKS_ONLY, UPLOAD, Row
from middleearth.grader._reports.history import History, is_same_comment

_LATE = " (The work is late. If the site's policy for late or missing work set this, clear it.)"


class Upload:
    """Decides which cells of an export to set. Make it before the gradebook in `out` is moved."""

    def __init__(self, export: Export, comments: str | None, out: Path) -> None:
        self._export = export
        self._comment_column: int | None = None
        if comments is not None:
            if export.site != "moodle":
                raise InputError("--comments works only with a Moodle worksheet")
            choices = export.header[export.column + 1 :]
            self._comment_column = export.find(comments, choices, "--comments")
        self.history = History(export, out)
        self.files: list[str] = []  # The names of those that were written.
        self._rows: Table = []
        self._marks_only: Table = []  # Moodle would write a comment's cell even if it were blank.
        self._to_check: list[str] = []

    def write(self, results: list[Row], folder: Path) -> None:
        """Writes nothing if no graded student has a row."""
        export = self._export
        found: dict[str, list[Row]] = defaultdict(list)
        for result in results:
            for id_ in (ids := export.ids_of(result.student)):
                found[id_].append(result)
            if not ids and result.score is not None:
                name = f"{result.student.name} {result.student.id}".strip()
                self._to_check.append(f"Graded, but not in the export: {name}")
        if all(result.score is None for several in found.values() for result in several):
            return
        for id_ in export.rows:
            if len(found[id_]) != 1:
                count = "two submissions, so no mark" if found[id_] else "no submission"
                self._note(f"In the export, with {count}", id_)
            elif (score := found[id_][0].score) is not None:
                self._add(id_, score, found[id_][0])
        columns = sorted({*export.needed, *filter(None, [self._comment_column])})
        self._save(folder / UPLOAD, self._rows, columns)
        if self._marks_only:
            self._save(folder / MARKS_ONLY, self._marks_only, export.needed)

    def summary(self) -> str:
        """All that a person should check before importing."""
        count = f"Students in the upload: {len(self._rows) + len(self._marks_only)}"
        return "\n".join([*map(visible, sorted(self._to_check)), count])

    def _add(self, id_: str, score: Fraction, result: Row) -> None:
        export, old = self._export, self._export.mark_of(id_)
        if export.is_draft(id_):
            self._note("Graded, but still a draft", id_)
        if export.is_locked(id_):
            self._note("Left out, as the grade is locked or overridden", id_)
            return
        mark = ""  # With this, Moodle leaves the mark as it is.
        if export.takes_marks and as_number(old) != export.as_shown(score):
            mark = number(score)
            if self.history.gave_mark(id_):
                self._note(f"Changed from {old} to {mark}", id_)
            elif old not in ("", "-"):
                self._note(f"Kept {old}, not the grader's {mark}", id_, _LATE * result.is_late)
                return
        self._add_row(id_, mark, f"<pre>{html.escape(result.report)}</pre>")

    def _add_row(self, id_: str, mark: str, report: str) -> None:
        row, column = self._export.row_with(id_, mark), self._comment_column
        if column is None:
            self._rows += [row] if mark else []
            return
        comment, row[column] = self._export.unstripped[id_][column], report
        if comment and not self.history.gave_comment(id_, comment):
            self._note("Kept the comment that a person wrote", id_)
            self._marks_only += [row] if mark else []
        elif mark or not is_same_comment(comment, report):
            self._rows.append(row)

    def _note(self, text: str, id_: str, advice: str = "") -> None:
        self._to_check.append(f"{text}: {self._export.name_of(id_)}{advice}")

    def _save(self, path: Path, rows: Table, columns: list[int]) -> None:
        table = io.StringIO()
        for row in (self._export.header, *self._export.heading_rows, *rows):
            csv.writer(table).writerow([row[column] for column in columns])
        write_atomically(path, table.getvalue().encode())
        self.files.append(path.name)
