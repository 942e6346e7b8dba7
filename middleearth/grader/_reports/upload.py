"""The upload: a list of writes for a site, so it holds only the marks that are to change."""

import csv
import html
import io
import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text, write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._reports.export import Export, as_number, tables_in
from middleearth.grader._reports.gradebook import Row, earlier_runs
from middleearth.grader._submissions.sites import Student


class Upload:
    """Decides which cells of an export to set. Make it before the gradebook in `out` is moved."""

    def __init__(self, export: Export, comments: str | None, out: Path) -> None:
        self._export = export
        runs = earlier_runs(out)
        self._own_marks = _own_marks(export, runs)
        self._comment_column: int | None = None
        if comments is not None:
            if export.site != "moodle":
                raise InputError("--comments works only with a Moodle worksheet")
            choices = export.header[export.column + 1 :]
            self._comment_column = export.find(comments, choices, "--comments")
            files = [file for run in runs for file in run.glob("feedback/*_report.txt")]
            self._own_reports = {_words(read_text(file).partition("\n")[2]) for file in files}

    def write(self, results: list[Row], path: Path) -> list[str] | None:
        """Returns the lines for a person to check; or None if no graded student has a row."""
        export, lines = self._export, []
        found: dict[str, list[Row]] = defaultdict(list)
        for result in results:
            for id_ in (ids := export.ids_of(result.student)):
                found[id_].append(result)
            if not ids and result.score is not None:
                name = f"{result.student.name} {result.student.id}".strip()
                lines.append(f"Graded, but not in the export: {name}")
        if all(result.score is None for several in found.values() for result in several):
            return None
        rows = []
        for id_, old in export.rows.items():
            if len(found[id_]) != 1:
                count = "two submissions, so no mark" if found[id_] else "no submission"
                lines.append(f"In the export, with {count}: {export.name_of(id_)}")
            elif (new := self._new_row(id_, found[id_][0], lines)) != old:
                rows.append(new)
        columns = sorted({*export.needed, *filter(None, [self._comment_column])})
        table = io.StringIO()
        for row in (export.header, *export.heading_rows, *rows):
            csv.writer(table).writerow([row[column] for column in columns])
        write_atomically(path, table.getvalue().encode())
        return [*map(visible, sorted(lines)), f"Students in the upload: {len(rows)}"]

    def _new_row(self, id_: str, result: Row, lines: list[str]) -> list[str]:
        """The student's row as it should be. This adds a line for each thing to check."""
        row, name = list(self._export.rows[id_]), self._export.name_of(id_)
        cell = row[self._export.column]
        if result.score is None:
            return row
        if as_number(cell) != result.score:
            score = number(result.score)
            if cell not in ("", "-"):
                if as_number(cell) not in self._own_marks[id_]:
                    lines.append(f"Kept {cell}, not the grader's {score}: {name}")
                    return row
                lines.append(f"Changed from {cell} to {score}: {name}")
            row[self._export.column] = score
        if self._comment_column:
            comment = _words(
                html.unescape(re.sub(r"</?(pre|p|br)\b.*?>", " ", row[self._comment_column]))
            )
            if comment and comment not in self._own_reports:
                lines.append(f"Kept the comment that a person wrote: {name}")
            elif comment != _words(result.report):
                row[self._comment_column] = f"<pre>{html.escape(result.report)}</pre>"
        return row


def _own_marks(export: Export, runs: list[Path]) -> dict[str, set[Fraction]]:
    """For each student, the marks that may be on the site because the grader gave them.

    Once a run is seen to have been imported, an older mark of the grader's is not among them:
    if the site has that one, a person has put it back.
    """
    ever: dict[str, set[Fraction]] = defaultdict(set)
    own: dict[str, set[Fraction]] = defaultdict(set)
    on_site = _marks_in(export)
    for run in runs:
        given = _scores_in(run / "grades.csv", export)
        if (run / "upload.csv").exists():  # A score that was not uploaded met a person's mark.
            uploaded = {}
            with suppress(InputError):  # It was for another assignment, or names nobody.
                uploaded = _marks_in(Export(run / "upload.csv", export.header[export.column]))
            given = {id_: s for id_, s in given.items() if s == uploaded.get(id_) or s in ever[id_]}
        was_imported = any(s == on_site[id_] and s not in ever[id_] for id_, s in given.items())
        for id_, score in given.items():
            own[id_] = {score} if was_imported else own[id_] | {score}
            ever[id_].add(score)
    return own


def _marks_in(export: Export) -> dict[str, Fraction | None]:
    return {id_: as_number(row[export.column]) for id_, row in export.rows.items()}


def _scores_in(gradebook: Path, export: Export) -> dict[str, Fraction]:
    scores: dict[str, Fraction] = {}
    for rows in tables_in(gradebook) if gradebook.is_file() else ():
        for name, id_, cell, *_ in [row for row in rows if len(row) >= 3]:
            if (score := as_number(cell)) is not None:
                scores |= dict.fromkeys(export.ids_of(Student(name, id_, export.site)), score)
    return scores


def _words(text: str) -> str:
    return " ".join(text.split())
