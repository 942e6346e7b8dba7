"""A class's results on disk: grades.csv, and a report for each student in feedback/."""

import csv
import io
import re
import statistics
import unicodedata
from collections import Counter
from fractions import Fraction
from itertools import count
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import natural_order, write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._reports.report import report
from middleearth.grader._rules import RULES, Grade, Scale
from middleearth.grader._submissions.roster import Submission
from middleearth.grader._submissions.sites import Student

_OUTPUTS = ("grades.csv", "feedback", "upload.csv")
_BANDS = ((100, 100), (90, 99), (80, 89), (70, 79), (50, 69), (1, 49), (0, 0))  # Per cent.
_NOT_STARTED = "(did not start)"


class Gradebook:
    """Collects results in a new folder, so that an existing gradebook is never half replaced."""

    def __init__(self, folder: Path, scale: Scale) -> None:
        self.unfinished = _free_folder(folder, "unfinished")
        (self.unfinished / "feedback").mkdir(parents=True)
        self.scores: list[tuple[Student, Fraction | None]] = []  # None if not graded.
        self._folder = folder
        self._scale = scale
        self._rows: list[list[str]] = []
        self._report_names: set[str] = set()
        self._broken: Counter[str] = Counter()  # How many students broke each rule.
        self._not_graded: list[str] = []

    def add(self, submission: Submission, grade: Grade | str) -> None:
        """Add a row for each student: with a grade, or with the reason why there is none."""
        for student in submission.students:
            name = unicodedata.normalize("NFC", student.name)
            if isinstance(grade, str):
                text = f"Not graded: {grade}."
                score, cells, notes = None, [""] * (1 + len(RULES)), [text]
                self._not_graded.append(visible(f"{name}: {text}"))
            else:
                score, text = self._scale.score(grade), report(grade, self._scale)
                points = [self._scale.points(v.rule, v.earned) for v in grade.verdicts]
                cells = [number(value) for value in (score, *points)]
                notes = grade.refusal.problem.split("\n")[:2] if grade.refusal else []
                notes += grade.notes
                self._broken.update(verdict.rule for verdict in grade.verdicts if verdict.faults)
                self._broken[_NOT_STARTED] += bool(grade.refusal)
            if len(submission.students) > 1:
                notes.append(f"Group work by {', '.join(s.name for s in submission.students)}.")
            heading = visible(f"{name} ({student.id})" if student.id else name)
            write_atomically(self._report_file(name, student.id), f"{heading}\n\n{text}\n".encode())
            row = [name, student.id, *cells, " ".join([*notes, *submission.notes]), submission.time]
            self._rows.append([_excel_safe(cell) for cell in row])
            self.scores.append((student, score))

    def save(self, may_replace: bool) -> tuple[Path, Path | None]:
        """Where the gradebook is now; and where an earlier one was moved, if there was one."""
        table = io.StringIO()
        rows = sorted(self._rows, key=lambda row: (natural_order(row[0]), row[1]))
        csv.writer(table).writerows(
            [["student", "id", "score", *RULES, "note", "submitted"], *rows]
        )
        # The byte order mark tells Excel that this is UTF-8.
        write_atomically(self.unfinished / "grades.csv", table.getvalue().encode("utf-8-sig"))
        existing = [self._folder / name for name in _OUTPUTS if (self._folder / name).exists()]
        if existing and not may_replace:
            return self.unfinished, None
        earlier = _free_folder(self._folder, "earlier")
        try:
            for path in existing:
                earlier.mkdir(exist_ok=True)
                path.rename(earlier / path.name)
            for path in list(self.unfinished.iterdir()):
                path.rename(self._folder / path.name)
        except OSError as error:  # On Windows, Excel locks a file that it has open.
            cause = f"cannot move {error.filename}: {error.strerror}"
            raise InputError(f"{cause}. The new grades are in {self.unfinished}") from None
        self.unfinished.rmdir()
        return self._folder, earlier if existing else None

    def summary(self) -> str:
        """The spread of the scores, how many broke each rule, and who was not graded."""
        scores = sorted(score for _, score in self.scores if score is not None)
        lines = [f"Students graded: {len(scores)}"]
        if scores:
            total = self._scale.total
            low, middle, high = map(number, (scores[0], statistics.median(scores), scores[-1]))
            lines += [
                f"Scores out of {number(total)}: lowest {low}, median {middle}, highest {high}"
            ]
            percents = [int(100 * score / Fraction(str(total or 1))) for score in scores]
            for least, most in _BANDS:
                band = f"{least}-{most}%" if least < most else f"{least}%"
                lines.append(f"  {band:16}{sum(least <= p <= most for p in percents):4}")
            lines.append("Students who broke each rule:")
            lines += [f"  {rule:16}{self._broken[rule]:4}" for rule in (*RULES, _NOT_STARTED)]
        return "\n".join(lines + self._not_graded)

    def _report_file(self, name: str, id_: str) -> Path:
        """A name that every system allows, and that no other student has in any letter case."""
        stem = re.sub(r"[^\w.-]+", "_", f"{name[:50]} {id_[:20]}").strip("_.-")
        names = (f"{stem}{f'-{n}' if n > 1 else ''}_report.txt" for n in count(1))
        free = next(name for name in names if name.casefold() not in self._report_names)
        self._report_names.add(free.casefold())
        return self.unfinished / "feedback" / free


def _free_folder(parent: Path, name: str) -> Path:
    return next(path for n in count(1) if not (path := parent / f"{name}-{n}").exists())


def _excel_safe(text: str) -> str:
    """Excel would take a cell that starts with one of these characters for a formula."""
    text = visible(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
