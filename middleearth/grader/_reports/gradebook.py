"""A class's results on disk: grades.csv, and a report for each student in feedback/."""

import csv
import io
import re
import statistics
from collections import Counter
from itertools import count
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import write_atomically
from middleearth._harness.printing import number, visible
from middleearth.grader._reports.report import report
from middleearth.grader._rules import RULES, Grade, Scale
from middleearth.grader._submissions.roster import Student

_PARTS = ("grades.csv", "feedback")
_BANDS = ((100, 100), (90, 99), (80, 89), (70, 79), (50, 69), (1, 49), (0, 0))  # Per cent.


class Gradebook:
    """Gathers results in a folder of its own, so that an existing gradebook stays whole."""

    def __init__(self, folder: Path, scale: Scale) -> None:
        self._folder = folder
        self._scale = scale
        self._draft = _free_folder(folder, "unfinished")
        (self._draft / "feedback").mkdir(parents=True)
        self._rows: list[list[str]] = []
        self._taken: set[str] = set()

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, student: Student, grade: Grade | str) -> None:
        """Add a grade; or the reason why there is none, with the scores left blank."""
        if isinstance(grade, str):
            scores, notes, text = [""] * (1 + len(RULES)), [grade], grade
        else:
            points = [self._scale.points(v.rule, v.earned) for v in grade.verdicts]
            scores = [number(value) for value in (self._scale.score(grade), *points)]
            refusal = [" ".join(grade.refusal.problem.split("\n")[:2])] if grade.refusal else []
            notes, text = refusal + grade.notes, report(grade, self._scale)
        heading = visible(f"{student.name} ({student.id})" if student.id else student.name)
        write_atomically(self._report_file(student), f"{heading}\n\n{text}\n".encode())
        note = " ".join(notes + student.notes)
        self._rows.append([_as_text(student.name), _as_text(student.id), *scores, _as_text(note)])

    def save(self, is_complete: bool) -> tuple[Path, Path | None]:
        """Where the gradebook is; and where an earlier one was moved to make room, if one was."""
        table = io.StringIO()
        csv.writer(table).writerows([["student", "id", "score", *RULES, "note"], *self._rows])
        # The byte order mark tells Excel that this is UTF-8.
        write_atomically(self._draft / "grades.csv", table.getvalue().encode("utf-8-sig"))
        existing = [self._folder / name for name in _PARTS if (self._folder / name).exists()]
        if existing and not is_complete:
            return self._draft, None
        earlier = _free_folder(self._folder, "earlier") if existing else None
        try:
            if earlier:
                earlier.mkdir()
                for path in existing:
                    path.rename(earlier / path.name)
            for name in _PARTS:
                (self._draft / name).rename(self._folder / name)
        except OSError as error:  # On Windows, Excel holds on to a file that it has open.
            cause = f"cannot move {error.filename}: {error.strerror}"
            raise InputError(f"{cause}. The new grades are in {self._draft}") from None
        self._draft.rmdir()
        return self._folder, earlier

    def _report_file(self, student: Student) -> Path:
        """A name that any system allows, and that no other student has in any letter case."""
        stem = re.sub(r"[^\w.-]+", "_", f"{student.name[:50]} {student.id[:20]}").strip("_.-")
        names = (f"{stem}{f'-{n}' if n > 1 else ''}_report.txt" for n in count(1))
        name = next(one for one in names if one.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return self._draft / "feedback" / name


class Tally:
    """The spread of a class's scores, and how many broke each rule."""

    def __init__(self) -> None:
        self._scores: list[int] = []  # Out of 100.
        self._broke: Counter[str] = Counter()
        self._troubles: list[str] = []

    def add(self, student: Student, grade: Grade | str) -> None:
        if isinstance(grade, str):
            self._troubles.append(visible(f"{student.name}: {grade}"))
            return
        self._scores.append(int(Scale(100, {}).score(grade)))
        self._broke.update(verdict.rule for verdict in grade.verdicts if verdict.faults)
        self._broke["(did not start)"] += bool(grade.refusal)

    def summary(self, out_of: float) -> str:
        lines = [f"Students graded: {len(self._scores)}"]
        if self._scores:
            ends = (min(self._scores), statistics.median(self._scores), max(self._scores))
            low, middle, high = (number(score * out_of / 100) for score in ends)
            lines.append(
                f"Scores out of {number(out_of)}: lowest {low}, median {middle}, highest {high}"
            )
            for least, most in _BANDS:
                band = f"{least}-{most}%" if least < most else f"{least}%"
                lines.append(f"  {band:16}{sum(least <= one <= most for one in self._scores):4}")
            lines.append("Students who broke each rule:")
            lines += [f"  {rule:16}{self._broke[rule]:4}" for rule in (*RULES, "(did not start)")]
        return "\n".join(lines + self._troubles)


def _free_folder(parent: Path, name: str) -> Path:
    return next(path for n in count(1) if not (path := parent / f"{name}-{n}").exists())


def _as_text(text: str) -> str:
    """Excel would take a cell that starts with one of these for a formula."""
    text = visible(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
