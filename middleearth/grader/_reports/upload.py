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
from middleearth.grader._reports.export import Export, Table, as_number
from middleearth.grader._reports.gradebook import MARKS_ONLY, OPTIONS, UPLOAD, Row
from middleearth.grader._reports.history import History, is_same_comment

_LATE = " (The work is late. If the site's policy for late or missing work set this, clear it.)"
_MOVED = " (The grader's score has moved from {} to {} since its last upload.)"
_EARLIER = (
    " (An earlier upload had this mark. If the last one was not imported, run again with "
    "--not-imported, or type the new mark on the site.)"
)
_FALLEN = " (To lower the mark, clear it on the site, export again, and run again.)"
_GROUPS = (
    "If this is group work, give no 0 to those who are not in the download: Canvas's download "
    "holds one member, and a mark for any member goes to the whole group."
)


class Upload:
    """Decides which cells of an export to set. Make it before the gradebook is moved.

    InputError if this run might undo a person's marks, or the options of the last upload.
    """

    def __init__(self, export: Export, runs: list[Path], options: Namespace) -> None:
        self._export = export
        self._namesakes = Counter(map(export.name_of, export.rows))
        self._not_imported = options.not_imported
        self._comment_column: int | None = None
        if options.comments is not None:
            if export.site != "moodle":
                raise InputError("--comments works only with a Moodle worksheet")
            choices = export.header[export.column + 1 :]
            self._comment_column = export.find(options.comments, choices, "--comments")
        self._history = History(export, runs)
        self._options = _lasting_options(options)
        self._refuse_if_unsafe(options.drop_options)
        self._may_lower = self._history.may_lower(self._options)
        self.is_written = False
        self.files: list[str] = []  # The names of those that have students.
        self._rows: Table = []
        self._marks_only: Table = []  # Moodle would write a comment's cell even if it were blank.
        self._to_check: list[str] = []
        self._lacks_someone = False

    def _refuse_if_unsafe(self, may_drop_options: bool) -> None:
        problems = []
        if not self._not_imported and (reason := self._history.why_export_is_stale()):
            problems.append(
                f"{self._export.path} {reason}, so it may lack marks that a person has given. "
                "Export again. If nothing has been imported since this export, add --not-imported"
            )
        if not may_drop_options and (left_out := self._history.options_left_out(self._options)):
            problems.append(
                f"the last upload was made with {' '.join(left_out)}. Repeat that, or the marks "
                "and reports may change. To leave it out on purpose, add --drop-options"
            )
        if problems:
            raise InputError(".\nAlso, ".join(problems))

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
            elif (score := found[id_][0].score) is not None:
                self._add(id_, score, found[id_][0])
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

    def _add(self, id_: str, score: Fraction, result: Row) -> None:
        export = self._export
        if export.is_draft(id_):
            self._note("Graded, but still a draft", id_)
        if export.is_locked(id_):
            self._note("Left out, as the grade is locked or overridden", id_)
            return
        is_late = result.is_late or export.is_late(id_)
        mark = number(score) if export.takes_marks else ""  # Moodle skips a blank one.
        if mark and self._would_lower_by_itself(id_, score):
            text = f"Kept {export.mark_of(id_)}, though the grader's score has fallen to {mark}"
            self._note(text, id_, _FALLEN + " (The work is late.)" * is_late)
            return
        if mark and export.has_mark(id_) and not self._may_replace(id_, score, is_late):
            if not export.shows(id_, score):
                return
            mark = ""
        if mark == "0" and export.site == "moodle":
            self._note("A 0, which some versions of Moodle skip, so check it after the import", id_)
        if mark and is_late:
            self._note(f"Late, and marked {mark} before any penalty", id_)
        self._add_row(id_, mark, f"<pre>{html.escape(result.report)}</pre>")

    def _would_lower_by_itself(self, id_: str, score: Fraction) -> bool:
        """Whether the site shows a higher mark of the grader's, and no new option explains that.

        The marker may have repaired the work in an earlier download, or used another Python.
        """
        shown = [mark for mark in self._history.marks[id_] if self._export.shows(id_, mark)]
        is_meant = self._may_lower or self._history.has_lowered_to(id_, score)
        return bool(shown) and score < shown[-1] and not is_meant

    def _may_replace(self, id_: str, score: Fraction, is_late: bool) -> bool:
        """Whether to send the score in place of the site's mark. It notes any change or doubt."""
        export, old, uploads = self._export, self._export.mark_of(id_), self._history.marks[id_]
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


def _lasting_options(options: Namespace) -> list[str]:
    """Those that a later run must repeat to give the same marks and reports."""
    words = [f"--waive {rule}" for rule in options.waive]
    words += [f"--weight {rule}={number(weight)}" for rule, weight in options.weight]
    words += ["--strict"] if options.strict else []
    words += [f"--points {number(options.points)}"] if options.points is not None else []
    return words + ([f'--comments "{options.comments}"'] if options.comments else [])
