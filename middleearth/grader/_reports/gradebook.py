"""A class's results on disk: grades.csv, and a report for each student in feedback/."""

import csv
import io
import re
import statistics
import unicodedata
from collections import Counter
from contextlib import ExitStack
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import natural_order, next_folder, write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._grade import Grade, Scale, rounded
from middleearth.grader._reports.report import cause_of_refusal, first_failure, report
from middleearth.grader._submissions.roster import TO_MARK, Submission
from middleearth.grader._submissions.sites import Student

UPLOAD, MARKS_ONLY = UPLOADS = ("upload.csv", "upload-marks-only.csv")
OPTIONS = "upload-options.txt"
_OUTPUTS = ("grades.csv", "feedback", TO_MARK, *UPLOADS, OPTIONS)
_BANDS = ((100, 100), (90, 99), (80, 89), (70, 79), (50, 69), (1, 49), (0, 0))  # Per cent.
_NOT_STARTED = "(did not start)"


class Row(NamedTuple):
    """One student's result."""

    student: Student
    grade: Grade | None  # Without its sources. None if the work was not graded.
    score: Fraction | None
    cells: list[str]  # For grades.csv.
    report: str
    broken: list[str]  # The rules.
    problem: str  # Why the marker should look at it.
    is_late: bool
    stem: str  # What the names of its files start with.


class Gradebook:
    """Writes the results in a new folder, so that an existing gradebook is never half replaced."""

    def __init__(self, folder: Path, scale: Scale, submissions: list[Submission]) -> None:
        self.unfinished = next_folder(folder, "unfinished")
        (self.unfinished / "feedback").mkdir(parents=True)
        self.added: list[list[Row]] = []  # For each submission, a row for each of its students.
        self._folder = folder
        self._scale = scale
        self._submissions = submissions
        self._holds_work = False
        taken = set[str]()
        self._stems = [[_free_stem(s, taken) for s in work.students] for work in submissions]

    def to_mark(self, index: int) -> list[Path]:
        """For each student of a submission, the start of the paths of what a person marks."""
        return [self.unfinished / TO_MARK / f"{stem}_" for stem in self._stems[index]]

    @property
    def is_complete(self) -> bool:
        """Whether every submission has been added, and some work was really graded."""
        return len(self.added) == len(self._submissions) and self._holds_work

    @property
    def rows(self) -> list[Row]:
        rows = [row for several in self.added for row in several]
        return sorted(rows, key=lambda row: (natural_order(row.cells[0]), row.cells[1]))

    def add(self, grade: Grade | str) -> None:
        """Add the next grade, or the reason why there is none. Ctrl-C cannot leave it half done."""
        submission, stems = self._submissions[len(self.added)], self._stems[len(self.added)]
        if isinstance(grade, str):
            text = problem = f"Not graded: {grade}."
            score, cells, notes, broken = None, [""] * (1 + len(self._scale.rules)), [text], []
        else:
            score, text = self._scale.score(grade), report(grade, self._scale)
            cells = [
                number(score),
                *(number(rounded(self._scale.earned(v))) for v in grade.verdicts),
            ]
            notes = [note.text for note in grade.notes]
            self._holds_work |= grade.holds_work
            broken = [verdict.rule for verdict in grade.verdicts if verdict.faults]
            doubts = [note.text for note in grade.notes if note.may_cost_points]
            has_costly_error = any(f.also_breaks for v in grade.verdicts for f in v.faults)
            if not grade.refusal and (score < self._scale.total / 2 or has_costly_error):
                doubts.insert(0, first_failure(grade, self._scale))
            has_lost = doubts and not self._scale.is_full_marks(grade)
            problem = " ".join([f"Scored {number(score)}.", *doubts]) if has_lost else ""
            if grade.refusal:
                notes.insert(0, cause_of_refusal(grade.refusal))
                broken, problem = [_NOT_STARTED], " ".join(["Did not start:", notes[0], *doubts])
        if len(submission.students) > 1:
            notes.append(f"Group work by {', '.join(s.name for s in submission.students)}.")
        cells += [" ".join([*notes, *submission.notes]), submission.time]
        rows, is_late = [], submission.is_late
        kept = None if isinstance(grade, str) else grade._replace(sources={})
        for student, stem in zip(submission.students, stems, strict=True):
            its_cells = [unicodedata.normalize("NFC", student.name), student.id, *cells]
            rows.append(Row(student, kept, score, its_cells, text, broken, problem, is_late, stem))
        self.added.append(rows)

    def save(self, may_replace: bool) -> tuple[Path, Path | None]:
        """Where the gradebook is now; and where an earlier one was moved, if there was one."""
        table = io.StringIO()
        csv.writer(table).writerow(
            ["student", "id", "score", *self._scale.rules, "note", "submitted"]
        )
        csv.writer(table).writerows(map(_excel_safe, row.cells) for row in self.rows)
        # The byte order mark tells Excel that this is UTF-8.
        write_atomically(self.unfinished / "grades.csv", table.getvalue().encode("utf-8-sig"))
        for row in self.rows:
            name, id_ = row.cells[:2]
            heading = visible(f"{name} ({id_})" if id_ else name)
            file = self.unfinished / "feedback" / f"{row.stem}_report.txt"
            write_atomically(file, f"{heading}\n\n{row.report}\n".encode())
        existing = [self._folder / name for name in _OUTPUTS if (self._folder / name).exists()]
        if existing and not may_replace:
            return self.unfinished, None
        earlier = next_folder(self._folder, "earlier")
        new = [self.unfinished / name for name in _OUTPUTS if (self.unfinished / name).exists()]
        try:
            with ExitStack() as undo:
                if existing:
                    earlier.mkdir()
                    undo.callback(earlier.rmdir)
                for paths, target in ((existing, earlier), (new, self._folder)):
                    for path in paths:
                        undo.callback(path.rename(target / path.name).rename, path)
                undo.pop_all()
        except OSError as error:  # On Windows, Excel locks a file that it has open.
            for name in (*UPLOADS, OPTIONS):  # If one were imported, no later run would know.
                (self.unfinished / name).unlink(missing_ok=True)
            raise InputError(
                f"cannot move {error.filename}: {error.strerror}. If it is open in a program such "
                "as Excel, close it and run again. The gradebook is as it was"
            ) from None
        self.unfinished.rmdir()
        return self._folder, earlier if existing else None

    def summary(self) -> str:
        """The spread of the scores, how many broke each rule, and who needs a look."""
        scores = sorted(row.score for row in self.rows if row.score is not None)
        lines = [f"Students graded: {len(scores)}"]
        if scores:
            total = self._scale.total
            low, middle, high = map(
                number, (scores[0], rounded(statistics.median(scores)), scores[-1])
            )
            lines += [
                f"Scores out of {number(total)}: lowest {low}, median {middle}, highest {high}"
            ]
            percents = [int(100 * score / Fraction(str(total or 1))) for score in scores]
            for least, most in _BANDS:
                band = f"{least}-{most}%" if least < most else f"{least}%"
                lines.append(f"  {band:16}{sum(least <= p <= most for p in percents):4}")
            broken = Counter(rule for row in self.rows for rule in row.broken)
            lines += ["Students who broke each rule:"] if broken else []
            rules = (rule for rule in (*self._scale.rules, _NOT_STARTED) if broken[rule])
            lines += [f"  {rule:16}{broken[rule]:4}" for rule in rules]
        namesakes = Counter(row.cells[0] for row in self.rows)
        for row in filter(lambda row: row.problem, self.rows):
            name = row.cells[0] if namesakes[row.cells[0]] == 1 else row.stem  # As its report has.
            lines.append(visible(f"{name}: {row.problem}"))
        return "\n".join(lines)


def earlier_runs(folder: Path) -> list[Path]:
    """The folders that hold the gradebooks so far, from the oldest to the newest."""
    return [*sorted(folder.glob("earlier-*"), key=lambda path: natural_order(path.name)), folder]


def _free_stem(student: Student, taken: set[str]) -> str:
    """A name that every system allows, and that no other student has in any letter case."""
    text = f"{unicodedata.normalize('NFC', student.name)[:50]} {student.id[:20]}"
    stem = re.sub(r"[^\w.-]+", "_", text).strip("_.-")
    names = (f"{stem}{f'-{n}' if n > 1 else ''}" for n in count(1))
    free = next(name for name in names if name.casefold() not in taken)
    taken.add(free.casefold())
    return free


def _excel_safe(text: str) -> str:
    """Excel would take a cell that starts with one of these characters for a formula."""
    text = visible(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
