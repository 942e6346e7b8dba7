"""What the grader has uploaded before, as the files in its --out folder show."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth.grader._grade import Rule, Scale
from middleearth.grader._reports import lasting_options
from middleearth.grader._reports.export import Export, as_number, tables_in
from middleearth.grader._reports.gradebook import OPTIONS, UPLOADS, earlier_runs
from middleearth.grader._submissions.sites import Student

Marks = dict[str, Fraction]  # By the student's id.

_OWN_FOLDER = "Give this assignment its own --out folder"
_RULE_OF = {"troll": "chase", "lotr": "route"}  # One that only that game's gradebook has.


class Uploaded(NamedTuple):
    """One mark of one student."""

    mark: Fraction
    scale: Scale | None  # None if the folder does not show it.


def runs_of(game: str, out: Path) -> list[Path]:
    """Those for this game, from the oldest. InputError if the last one was for the other game."""
    games = {run: _game_of(run / "grades.csv") for run in earlier_runs(out)}
    if [game, *filter(None, games.values())][-1] != game:
        raise InputError(f"{out} holds the marks of the other game. {_OWN_FOLDER}")
    return [run for run in games if games[run] in ("", game)]


class History:
    """The uploads among these runs. InputError if the last was for another Canvas column."""

    def __init__(self, export: Export, runs: list[Path], rules: Mapping[str, Rule]) -> None:
        self.uploads: dict[str, list[Uploaded]] = defaultdict(list)  # By id, from the oldest.
        self.options: list[str] = []  # The last upload's.
        self.maximum: Fraction | None = None  # The site's, at the last upload that shows it.
        self.total = 100.0  # What that upload's marks were out of.
        self._reports: dict[str, list[str]] = defaultdict(list)
        self._export, self._rules = export, rules
        self._last: Path | None = None
        gradebook = None
        for run in runs:
            # A save that was cut short leaves an upload one folder after its grades.
            gradebook = run / "grades.csv" if (run / "grades.csv").is_file() else gradebook
            for file in filter(Path.is_file, (run / name for name in UPLOADS)):
                options = lasting_options.read(run / OPTIONS)
                self._last, self.options = file, options or []
                with suppress(InputError):  # It was for another assignment, or names nobody.
                    scores = _scores_in(gradebook, export) if gradebook else {}
                    self._add(export.read_upload(file), scores, options)
        if self._last and export.is_for_another_column(self._last):
            raise InputError(f"{self._last} is for another column of Canvas. {_OWN_FOLDER}")

    def _add(self, upload: Export, scores: Marks, options: list[str] | None) -> None:
        total = float(upload.maximum or 100)
        scale = None if options is None else lasting_options.scale_of(options, self._rules, total)
        self.maximum, self.total = upload.maximum, scale.total if scale else total
        for id_, mark in _marks_in(upload, scores).items():
            self.uploads[id_].append(Uploaded(mark, scale))
        for id_, row in upload.rows.items():
            self._reports[id_] += [cell for cell in row if cell.startswith("<pre>")]

    def why_export_is_stale(self) -> str:
        """Empty if nothing shows that it is."""
        export = self._export
        if export.path.name in UPLOADS:
            return "is an upload, and not an export"
        if self._last and self._last.stat().st_mtime > export.time.timestamp():
            return "is older than the last upload"
        if self.uploads and not any(map(export.has_mark, self.uploads)):
            return "shows no mark for any student who has had one uploaded"
        return ""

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
    for rows in tables_in(gradebook):
        for name, id_, cell, *_ in [row for row in rows if len(row) >= 3]:
            if (score := as_number(cell)) is not None:
                scores |= dict.fromkeys(export.ids_of(Student(name, id_, export.site)), score)
    return scores
