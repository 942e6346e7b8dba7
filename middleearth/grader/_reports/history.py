"""Which marks and comments on a site are the grader's, judged from its earlier uploads."""

import html
import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth.grader._reports.export import Export, as_number, tables_in
from middleearth.grader._reports.gradebook import UPLOADS, earlier_runs
from middleearth.grader._submissions.sites import Student

Marks = dict[str, Fraction]  # By the student's id.


class History:
    """What the runs in `out` have uploaded. Make it before their files are moved."""

    def __init__(self, export: Export, out: Path) -> None:
        self.is_newer_than_export = False
        self._reports: dict[str, list[str]] = defaultdict(list)  # By the student's id.
        uploads = []
        for run in earlier_runs(out):
            for file in filter(Path.is_file, (run / name for name in UPLOADS)):
                self.is_newer_than_export |= file.stat().st_mtime > export.time.timestamp()
                with suppress(InputError):  # It was for another assignment, or names nobody.
                    upload = export.read_upload(file)
                    uploads.append(_marks_in(upload, _scores_in(run / "grades.csv", export)))
                    for id_, row in upload.rows.items():
                        self._reports[id_] += [cell for cell in row if cell.startswith("<pre>")]
        self._own = _students_with_own_mark(export, uploads)

    def gave_mark(self, id_: str) -> bool:
        return id_ in self._own

    def gave_comment(self, id_: str, cell: str) -> bool:
        return any(is_same_comment(cell, report) for report in self._reports[id_])


def is_same_comment(exported: str, uploaded: str) -> bool:
    """Moodle exports a comment without its tags, and decodes only some of its entities.

    A space at either end is a difference, because that is all that shows of an added picture.
    """

    def flattened(comment: str) -> str:
        text = comment.removeprefix("<pre>").removesuffix("</pre>")
        return re.sub(r"\s+", " ", html.unescape(html.unescape(text)))

    return flattened(exported) == flattened(uploaded)


def _students_with_own_mark(export: Export, uploads: list[Marks]) -> set[str]:
    """Those whose mark is from an upload, unless a later upload is seen to have replaced it."""
    own: set[str] = set()
    replaced: set[str] = set()  # If one of these has an older mark, a person has put it back.
    for marks in reversed(uploads):
        on_site = {
            id_
            for id_, mark in marks.items()
            if export.as_shown(mark) == as_number(export.mark_of(id_))
        }
        arrived = on_site - replaced
        if arrived:  # So this upload was imported.
            own |= arrived
            replaced |= marks.keys()
    return own


def _marks_in(upload: Export, scores: Marks) -> Marks:
    """Those of a run's scores that it uploaded. A mark that a person edited is not among them."""
    cells = {id_: upload.mark_of(id_) for id_ in upload.rows}
    # An older format also holds marks that it copied from the export, with zeros as in 40.00.
    marks = {id_: as_number(cell) for id_, cell in cells.items() if not re.search("[.,].*0$", cell)}
    return {id_: score for id_, score in scores.items() if marks.get(id_) == score}


def _scores_in(gradebook: Path, export: Export) -> Marks:
    scores: Marks = {}
    for rows in tables_in(gradebook) if gradebook.is_file() else ():
        for name, id_, cell, *_ in [row for row in rows if len(row) >= 3]:
            if (score := as_number(cell)) is not None:
                scores |= dict.fromkeys(export.ids_of(Student(name, id_, export.site)), score)
    return scores
