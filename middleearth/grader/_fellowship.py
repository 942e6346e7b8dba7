"""The Fellowship: the first table of its marking sheet, and the games that a person reads."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from middleearth._command import InputError
from middleearth._harness.printing import visible
from middleearth._harness.running import Run, scratch_folder
from middleearth._runner.versions import THIS_PYTHON
from middleearth.grader._given import COPY_IN_ZIP, fellowship_files
from middleearth.grader._grade import Grade, Note, NotGraded, Rule, zero
from middleearth.grader._grading import DRAWING, Grader
from middleearth.grader._submissions import python
from middleearth.grader._submissions.fellowship import choose_work, with_given_files
from middleearth.grader._submissions.files import FILES, Contents, write_files
from middleearth.grader._ticks import Failure, grade_of

_SHEET_LINE = re.compile(r"(?m)^\| \[ \] \| \d \| `(.+)` \| (.+) \| ([\d, ]+) \|$")
_SHEET_GAME = re.compile(r"(?m)^Run `python (lotr\.py.*?)`, and type `(.+?)`.*\n\n((?:\|.*\n)+)")
_SCRIPTS = Path(__file__).parent / "_probe"


class FellowshipGrader(Grader):
    game = "lotr"
    packages = ("python3-tk",)
    remarks = ("This score is only the first table of the marking sheet. A person marks the rest.",)
    reads_every_file = True  # A game may read its introduction from one.

    def __init__(self, strict: bool, many: bool = False, user: str | None = None) -> None:
        super().__init__(strict, many, user)
        if strict:
            raise InputError("--strict is for the Troll Game, whose handout asks for it")
        self._starter = fellowship_files()
        lines = _SHEET_LINE.findall(self._starter["MARKING.md"])
        self.rules = {rule: Rule(1, summary) for rule, summary, _ in lines}
        self._tests = {rule: numbers.split(", ") for rule, _, numbers in lines}
        self._games = _SHEET_GAME.findall(self._starter["MARKING.md"])

    def autograder_files(self) -> dict[str, bytes]:
        return super().autograder_files() | {COPY_IN_ZIP: json.dumps(self._starter).encode()}

    def _judge(self, contents: Contents, notes: list[Note], to_mark: Sequence[Path]) -> Grade:
        work = choose_work(contents, notes)
        if contents.doubts() and not set(FILES["lotr"]) <= set(map(str, work)):
            raise NotGraded(contents.doubts())  # The rest may be in there.
        files = with_given_files(work, self._starter, notes)
        for start in to_mark:
            write_files(files, Path(f"{start}program"))
        with scratch_folder() as scratch:
            notes += map(Note, write_files(files, scratch / "game")[:3])
            self.runner.give_to_user(scratch)
            failures, has_drawn = self._run_tests(scratch)
            games = self._play_games(scratch) if to_mark else ""
        for start in to_mark:
            Path(f"{start}games.txt").write_text(games, "utf-8")
        if doubts := [failure.doubt for failure in failures.values() if failure and failure.doubt]:
            raise NotGraded(doubts[0])
        if has_drawn and any(failures.values()):
            notes.append(DRAWING)
        if failure := failures.get("import"):
            return zero(
                self.rules,
                failure.as_fault(f"The code cannot be imported in {THIS_PYTHON}."),
                notes,
                {},
            )
        results = {
            rule: {n: failures.get(n, Failure("It did not run.")) for n in numbers}
            for rule, numbers in self._tests.items()
        }
        return grade_of(results, notes)

    def _run_tests(self, scratch: Path) -> tuple[dict[str, Failure | None], bool]:
        """By its number, why each test failed, or None. And whether the game drew."""
        results = scratch / "results.json"
        run = self._run("run_tests.py", str(results), scratch)
        try:
            failures, has_drawn = json.loads(results.read_bytes())
        except (OSError, ValueError):
            problem = f"the program {run.problem or 'ended them early'}"
            raise NotGraded(f"the tests did not finish: {problem}") from None
        return {n: fields and Failure(**fields) for n, fields in failures.items()}, has_drawn

    def _play_games(self, scratch: Path) -> str:
        run = self._run("play_games.py", json.dumps(self._games), scratch)
        ending = f"\n[Cut short: the program {run.problem}.]\n" if run.problem else ""
        return visible(run.stdout + ending, allowed="\n\t")

    def _run(self, script: str, argument: str, scratch: Path) -> Run:
        copy = shutil.copy(_SCRIPTS / script, scratch)
        command, folder, environment = python.program(copy, scratch / "game")
        return self.runner.run([*command, argument], folder=folder, environment=environment)
