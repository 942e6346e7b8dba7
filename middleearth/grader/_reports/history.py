"""What the grader has uploaded before, as the files in its --out folder show."""

import html
import re
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.files import read_text
from middleearth.grader._reports.export import Export, as_number, tables_in
from middleearth.grader._reports.gradebook import OPTIONS, UPLOADS, earlier_runs
from middleearth.grader._submissions.sites import Student

Marks = dict[str, Fraction]  # By the student's id.

_OWN_FOLDER = "Give this assignment its own --out folder"
_OPTION_NAME = re.compile(r"--(waive|weight) [^=]+|\S+")  # With its rule, but with no value.
_RULE_OF = {"troll": "chase", "lotr": "route"}  # One that only that game's gradebook has.


def runs_of(game: str, out: Path) -> list[Path]:
    """Those for this game, from the oldest. InputError if the last one was for the other game."""
    games = {run: _game_of(run / "grades.csv") for run in earlier_runs(out)}
    if [game, *filter(None, games.values())][-1] != game:
        raise InputError(f"{out} holds the marks of the other game. {_OWN_FOLDER}")
    return [run for run in games if games[run] in ("", game)]


class History:
    """The uploads among these runs. InputError if the last was for another Canvas column."""

    def __init__(self, export: Export, runs: list[Path]) -> None:
        self.marks: dict[str, list[Fraction]] = defaultdict(list)  # By id, with the last one last.
        self._reports: dict[str, list[str]] = defaultdict(list)
        self._export = export
        self._last: Path | None = None
        self._options: list[str] | None = None  # The last upload's, if they are on record.
        self._was_free_to_lower: dict[str, bool] = {}  # The run of each student's last mark.
        for run in runs:
            if not (files := list(filter(Path.is_file, (run / name for name in UPLOADS)))):
                continue
            options = _options_in(run / OPTIONS)
            may_lower = self.may_lower(options or [])
            self._last, self._options = files[-1], options
            for file in files:
                with suppress(InputError):  # It was for another assignment, or names nobody.
                    upload = export.read_upload(file)
                    scores = _scores_in(run / "grades.csv", export)
                    for id_, mark in _marks_in(upload, scores).items():
                        self.marks[id_].append(mark)
                        self._was_free_to_lower[id_] = may_lower
                    for id_, row in upload.rows.items():
                        self._reports[id_] += [cell for cell in row if cell.startswith("<pre>")]
        if self._last and export.is_for_another_column(self._last):
            raise InputError(f"{self._last} is for another column of Canvas. {_OWN_FOLDER}")

    def why_export_is_stale(self) -> str:
        """Empty if nothing shows that it is."""
        export = self._export
        if export.path.name in UPLOADS:
            return "is an upload, and not an export"
        if self._last and self._last.stat().st_mtime > export.time.timestamp():
            return "is older than the last upload"
        if self.marks and not any(map(export.has_mark, self.marks)):
            return "shows no mark for any student who has had one uploaded"
        return ""

    def options_left_out(self, options: list[str]) -> list[str]:
        """Those of the last upload that are not among these, with whatever value."""
        lines = self._options or []
        names = [name[0] for name in map(_OPTION_NAME.match, options) if name]
        return [line for line in lines if (n := _OPTION_NAME.match(line)) and n[0] not in names]

    def may_lower(self, options: list[str]) -> bool:
        """Whether these differ from the last upload's options in a way that can lower a score."""
        if self._options is None:
            return False
        added, dropped = set(options) - set(self._options), set(self._options) - set(options)
        return any(o.startswith(("--weight", "--points", "--strict")) for o in added) or any(
            o.startswith(("--weight", "--points", "--waive")) for o in dropped
        )

    def has_lowered_to(self, id_: str, score: Fraction) -> bool:
        """Whether this is the student's last uploaded mark, from a run that might lower marks."""
        return self.marks[id_][-1:] == [score] and self._was_free_to_lower[id_]

    def gave_comment(self, id_: str, cell: str) -> bool:
        return any(is_same_comment(cell, report) for report in self._reports[id_])


def is_same_comment(exported: str, uploaded: str) -> bool:
    """Moodle exports a comment without its tags, and decodes only some of its entities.

    A space at either end is a difference, because that is all that shows of an added picture.
    """

    def flattened(comment: str) -> str:
        text = comment.removeprefix("<pre>").removesuffix("</pre>")
        return re.sub(r"\s+", " ", html.unescape(re.sub("&(amp;)+", "&", text)))

    return flattened(exported) == flattened(uploaded)


def _options_in(record: Path) -> list[str] | None:
    with suppress(InputError, OSError):
        return [line.strip() for line in read_text(record).split("\n") if line.strip()]
    return None


def _game_of(gradebook: Path) -> str:
    """Empty if it is unreadable, or nobody earned a point, as after a run with the wrong --game."""
    with suppress(InputError, OSError):
        for rows in tables_in(gradebook):
            if any(as_number(row[2]) for row in rows if len(row) >= 3):
                return next((game for game, rule in _RULE_OF.items() if rule in rows[0]), "")
    return ""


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
