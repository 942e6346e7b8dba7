"""From the files that a student handed in to a grade: what both assignments share."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from middleearth._harness.running import Runner
from middleearth.grader._given import runner_files
from middleearth.grader._grade import Fault, Grade, Note, NotGraded, Refused, Rule, zero
from middleearth.grader._submissions.files import FILES, Contents, File, read_contents
from middleearth.grader._submissions.names import game_of, no_work_among, right_name

_TITLES = {"troll": "a Troll Game", "lotr": "a Fellowship"}
_TIMEOUT_SECONDS = 400  # For javac, or for the Fellowship's tests. Gradescope allows 600.
DRAWING = Note(
    "The game draws, and its window was a stand-in, so it may behave otherwise on a screen."
)


class Grader(ABC):
    """Grades one assignment's submissions, from any thread. Close it afterwards."""

    game: str  # As --game names it.
    rules: Mapping[str, Rule]
    packages: Sequence[str]  # What its autograder installs.
    remarks: tuple[str, ...] = ()  # For the top of every report.
    reads_every_file = False  # And not just the sources.

    def __init__(self, strict: bool, many: bool = False, user: str | None = None) -> None:
        self.runner = Runner(_TIMEOUT_SECONDS, user=user)
        self._strict = strict

    def without_strict(self) -> "Grader":
        """It shares this one's processes, so close only this one."""
        other = copy.copy(self)
        other._strict = False
        return other

    def autograder_files(self) -> dict[str, bytes]:
        return {f"middleearth/{name}": text.encode() for name, text in runner_files().items()}

    def close(self) -> None:  # noqa: B027  (Most have nothing to close.)
        pass

    def grade(self, files: Iterable[File], to_mark: Sequence[Path] = ()) -> Grade:
        """NotGraded if the work cannot be opened, or if the grader or the machine fails.

        What a person needs for marking goes into files whose paths start with each of `to_mark`.
        """
        contents = read_contents(files, self.reads_every_file)
        if (game := game_of(contents.names) or self.game) != self.game:
            raise NotGraded(f"this looks like {_TITLES[game]}, which needs --game {game}")
        notes = [Note(f"{why}, so it was left out.") for why in contents.unopened.values()][:3]
        holds_work = any(right_name(path.name, FILES[game]) for path in contents.sources)
        try:
            if not holds_work:
                raise Refused(no_work_among(FILES[game], contents.names))
            grade = self._judge(contents, notes, to_mark)
        except Refused as reason:
            grade = zero(self.rules, Fault(str(reason)), notes, {})._replace(holds_work=holds_work)
        except OSError as error:
            raise NotGraded(f"the machine failed: {error.strerror}") from None
        faults = [grade.refusal, *(fault for verdict in grade.verdicts for fault in verdict.faults)]
        doubts = contents.doubts({fault.missing_file for fault in faults if fault})
        if doubts and not any(verdict.earned for verdict in grade.verdicts):
            raise NotGraded(doubts)  # The real work may be in there.
        return grade._replace(remarks=self.remarks + grade.remarks)

    @abstractmethod
    def _judge(self, contents: Contents, notes: list[Note], to_mark: Sequence[Path]) -> Grade:
        """For a submission that has some of the assignment's files. Refused if it scores 0."""
