"""The upload: a list of writes for a site, so it holds only the rows that are to change."""

import csv
import html
import io
import re
from argparse import Namespace
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._grade import Grade, Scale
from middleearth.grader._reports import lasting_options
from middleearth.grader._reports.export import Export, Table, as_number
from middleearth.grader._reports.gradebook import MARKS_ONLY, OPTIONS, UPLOAD, Row
from middleearth.grader._reports.history import History, Uploaded, is_same_comment
from middleearth.grader._submissions.sites import Student

_LATE = " (The work is late. If the site's policy for late or missing work set this, clear it.)"
_MOVED = " (The grader's score has moved from {} to {} since its last upload.)"
_EARLIER = (
    " (An earlier upload had this mark. If the last one was not imported, run again with "
    "--not-imported, or type the new mark on the site.)"
)
_FALLEN = " (To lower the mark, clear it on the site, export again, and run again.)"
_RESCALED = " (That is on the scale of that upload. On the new one, the score is {}.)"
_NO_SCALE = " (The folder does not show the scale of that upload.)"
_CLEARED = (
    " (That is right if the mark was cleared, or never imported. If this is a copy of an old "
    "export, do not import: export again.)"
)
_GROUPS = (
    "If this is group work, give no 0 to those who are not in the download: Canvas's download "
    "holds one member, and a mark for any member goes to the whole group."
)


class Upload:
    """Decides which cells of an export to set. Make it before the gradebook is moved.

    InputError if this run might undo a person's marks, or the options of the last upload.
    """

    def __init__(self, export: Export, runs: list[Path], options: Namespace, scale: Scale) -> None:
        self._export, self._scale = export, scale
        self._namesakes = Counter(map(export.name_of, export.rows))
        self._not_imported = options.not_imported
        self._comment_column: int | None = None
        if options.comments is not None:
            if export.site != "moodle":
                raise InputError("--comments works only with a Moodle worksheet")
            choices = export.header[export.column + 1 :]
            self._comment_column = export.find(options.comments, choices, "--comments")
        self._history = History(export, runs, scale.rules)
        self._options = lasting_options.as_lines(options)
        self._refuse_if_unsafe(options)
        self.is_written = False
        self.files: list[str] = []  # The names of those that have students.
        self._rows: Table = []
        self._marks_only: Table = []  # Moodle would write a comment's cell even if it were blank.
        self._to_check: list[str] = []
        self._lacks_someone = False

    def _refuse_if_unsafe(self, options: Namespace) -> None:
        problems, history, maximum = [], self._history, self._export.maximum
        if not self._not_imported and (reason := history.why_export_is_stale()):
            problems.append(
                f"{self._export.path} {reason}, so it may lack marks that a person has given. "
                "Export again. If nothing has been imported since this export, add --not-imported"
            )
        left_out = lasting_options.left_out(history.options, self._options)
        if left_out and not options.drop_options:
            problems.append(
                f"the last upload was made with {' '.join(left_out)}. Repeat that, or the marks "
                "and reports may change. To leave it out on purpose, add --drop-options"
            )
        if options.points is None and maximum and maximum < (history.maximum or 0):
            problems.append(
                f"the site's maximum has fallen from {number(history.maximum or 0)} to "
                f"{number(maximum)} since the last upload. Add --points {number(maximum)} to "
                f"rescale the grader's marks, or --points {number(history.total)} to keep them"
            )
        if problems:
            raise InputError(".\nAlso, ".join(problems))

    def may_fall_by_strict(self, students: list[Student], grade: Grade) -> bool:
        """Whether the work must also be graded without --strict, to compare it with an upload."""
        if not self._scale.is_strict:
            return False
        ids = [id_ for student in students for id_ in self._export.ids_of(student)]
        uploads = filter(None, (self._upload_above(id_, grade) for id_ in ids))
        return any(u.scale and not u.scale.is_strict for u in uploads)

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
            if not found[id_]:
                self._lacks_someone = True
                self._note("In the export, but not in the download", id_)
            elif len(found[id_]) > 1:
                self._note("In the export, with two submissions, so no mark", id_)
            elif grade := found[id_][0].grade:
                self._add(id_, grade, found[id_][0])
        columns = sorted({*export.needed, *filter(None, [self._comment_column])})
        self._save(folder / UPLOAD, self._rows, columns)
        if self._marks_only:
            self._save(folder / MARKS_ONLY, self._marks_only, export.needed)
        write_atomically(folder / OPTIONS, "".join(f"{o}\n" for o in self._options).encode())
        self.is_written = True

    def summary(self) -> str:
        """All that a person should check before importing."""
        count = f"Students in the upload: {len(self._rows) + len(self._marks_only)}"
        lines = sorted(map(visible, self._to_check))
        if self._export.site == "canvas" and self._lacks_someone:
            lines.append(_GROUPS)
        return "\n".join([*lines, count])

    def _add(self, id_: str, grade: Grade, result: Row) -> None:
        export, score = self._export, self._scale.score(grade)
        if export.is_draft(id_):
            self._note("Graded, but still a draft", id_)
        if export.is_locked(id_):
            self._note("Left out, as the grade is locked or overridden", id_)
            return
        is_late = result.is_late or export.is_late(id_)
        mark = number(score) if export.takes_marks else ""  # Moodle skips a blank one.
        if mark and (above := self._upload_above(id_, grade)):
            fallen = number((above.scale or self._scale).score(grade))
            text = f"Kept {export.mark_of(id_)}, though the grader's score has fallen to {fallen}"
            why = _RESCALED.format(mark) * (fallen != mark) if above.scale else _NO_SCALE
            self._note(text, id_, why + _FALLEN + " (The work is late.)" * is_late)
            return
        if mark and not export.has_mark(id_) and self._history.uploads[id_]:
            self._note(
                f"Sent {mark}, as the export no longer shows the uploaded mark", id_, _CLEARED
            )
        if mark and export.has_mark(id_) and not self._may_replace(id_, score, is_late):
            if not export.shows(id_, score):
                return
            mark = ""
        if mark == "0" and export.site == "moodle":
            self._note("A 0, which some versions of Moodle skip, so check it after the import", id_)
        if mark and is_late:
            self._note(f"Late, and marked {mark} before any penalty", id_)
        self._add_row(id_, mark, f"<pre>{html.escape(result.report)}</pre>")

    def _upload_above(self, id_: str, grade: Grade) -> Uploaded | None:
        """The last upload that the site shows, if the work now gets less on that one's scale.

        That never lowers a mark: the marker may have repaired the work, or used another Python.
        """
        for upload in reversed(self._history.uploads[id_]):
            if self._export.shows(id_, upload.mark):
                return upload if (upload.scale or self._scale).score(grade) < upload.mark else None
        return None

    def _may_replace(self, id_: str, score: Fraction, is_late: bool) -> bool:
        """Whether to send the score in place of the site's mark. It notes any change or doubt."""
        export, old = self._export, self._export.mark_of(id_)
        uploads = [upload.mark for upload in self._history.uploads[id_]]
        shown = {uploaded for uploaded in uploads if export.shows(id_, uploaded)}
        is_last = bool(uploads) and uploads[-1] in shown
        is_earlier = bool(shown - set(uploads[-1:]))  # With few decimals, it may be both.
        has_moved = bool(uploads) and score != uploads[-1]
        if not is_last and score in shown and score == as_number(old):
            return True  # That changes nothing on the site, and makes it the last upload.
        if (is_last and has_moved) or (is_earlier and self._not_imported):
            self._note(f"Changed from {old} to {number(score)}", id_)
            return True
        is_equal = export.shows(id_, score)
        if is_earlier or not is_equal:
            text = f"Kept {old}, {'which may not be' if is_equal else 'not'} the grader's"
            moved = _MOVED.format(number(uploads[-1]), number(score)) if has_moved else ""
            advice = _EARLIER * is_earlier + _LATE * is_late
            self._note(f"{text} {number(score)}", id_, moved + advice)
        return False

    def _add_row(self, id_: str, mark: str, report: str) -> None:
        row, column = self._export.row_with(id_, mark), self._comment_column
        if column is None:
            self._rows += [row] if mark else []
            return
        comment, row[column] = self._export.unstripped[id_][column], report
        if comment and not self._history.gave_comment(id_, comment):
            if not (scores := re.findall(r"Score: [\d.]+ of [\d.]*\d", comment)):
                self._note("Kept the comment that a person wrote", id_)
            elif not is_same_comment(comment, report):
                advice = f' (It says "{scores[0]}".)'
                self._note("Kept a report that was edited, or is not from this folder", id_, advice)
            self._marks_only += [row] if mark else []
        elif mark or not is_same_comment(comment, report):
            self._rows.append(row)

    def _note(self, text: str, id_: str, advice: str = "") -> None:
        name = self._export.name_of(id_)
        name += f" ({id_})" if self._namesakes[name] > 1 else ""
        self._to_check.append(f"{text}: {name}{advice}")

    def _save(self, path: Path, rows: Table, columns: list[int]) -> None:
        table = io.StringIO()
        for row in (self._export.header, *self._export.heading_rows, *rows):
            csv.writer(table).writerow([row[column] for column in columns])
        write_atomically(path, table.getvalue().encode())
        self.files += [path.name] if rows else []
