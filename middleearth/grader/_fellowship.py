"""The Fellowship: the first table of its marking sheet, ticked by the starter's own tests."""

import json
import re
import shutil
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path, PurePosixPath

from middleearth._harness.files import write_atomically
from middleearth._harness.gradescope import Test
from middleearth._harness.printing import visible
from middleearth._harness.running import Runner, scratch_folder
from middleearth.grader._rules import NotGraded, SeveralGames
from middleearth.grader._submissions import python
from middleearth.grader._submissions.files import File, Sources, read_contents

_STUDENTS_FILES = ("pieces.py", "world.py", "command_processor.py", "lotr.py")
_SHEET_LINE = re.compile(r"(?m)^\| \[ \] \| (\d) \| (.+) \| ([\d, ]+) \|$")
_SCRIPT = Path(__file__).parent / "_probe" / "run_tests.py"
_TIMEOUT_SECONDS = 400  # The tests need a few. Gradescope allows 600.


def tick_sheet(
    files: Iterable[File], starter: Mapping[str, str], user: str | None, visibility: str
) -> tuple[list[Test], str]:
    """A result for each line of the sheet, and the notes. NotGraded if the tests do not finish."""
    contents = read_contents(files, every_file=True)  # A game may read its introduction from one.
    own = _in_students_folder(contents.sources)
    missing = [name for name in _STUDENTS_FILES if PurePosixPath(name) not in own]
    if missing and contents.unopened:  # The real work may be in there.
        raise NotGraded("; ".join(contents.unopened[:3]))
    notes = [f"{reason}, so it was left out." for reason in contents.unopened[:3]]
    notes += [f"There is no {name}, so the starter's outline was used." for name in missing]
    sentences = _run_tests(own, starter, Runner(_TIMEOUT_SECONDS, user=user))
    tests = []
    for part, feature, numbers in _SHEET_LINE.findall(starter["MARKING.md"]):
        results = {n: sentences.get(n, "It did not run.") for n in numbers.split(", ")}
        output = "\n".join(
            f"Test {n}: {visible(text[:5000])}" for n, text in results.items() if text
        )
        earned = Fraction(0 if output else 1)
        name = f"Part {part}: {feature}"
        tests.append(Test(name, not output, earned, Fraction(1), output, visibility))
    return tests, "\n".join(f"Note: {visible(note)}" for note in notes)


def _in_students_folder(sources: Sources) -> Sources:
    """What the folder holds that has the most of the student's files, or the top one of those."""
    folders = [path.parent for path in sources if path.name in _STUDENTS_FILES]
    rank = {folder: (-folders.count(folder), len(folder.parts)) for folder in folders}
    best, *others = [f for f in rank if rank[f] == min(rank.values())] or [PurePosixPath()]
    if others:
        raise SeveralGames(f"the grader cannot tell whether {best} or {others[0]} is the work")
    return {p.relative_to(best): data for p, data in sources.items() if p.is_relative_to(best)}


def _run_tests(own: Sources, starter: Mapping[str, str], runner: Runner) -> dict[str, str]:
    """Why each test failed, by its number. The student's copies of the given files are left out."""
    files = {PurePosixPath(name): text.encode() for name, text in starter.items()}
    given = {
        path.stem for path in files if path.suffix == ".py" and path.name not in _STUDENTS_FILES
    }
    for path, data in own.items():
        if path.name in _STUDENTS_FILES or not (
            path in files or path.parts[0].split(".")[0] in given
        ):
            files[path] = data
    with scratch_folder() as scratch:
        for path, data in files.items():
            write_atomically(scratch / "game" / path, data)
        results = scratch / "results.json"
        command, folder, environment = python.program(
            shutil.copy(_SCRIPT, scratch), scratch / "game"
        )
        runner.give_to_user(scratch)
        run = runner.run([*command, str(results)], folder=folder, environment=environment)
        try:
            return dict(json.loads(results.read_bytes()))
        except (OSError, ValueError):
            problem = f"the program {run.problem or 'ended them early'}"
            raise NotGraded(f"the tests did not finish: {problem}") from None
