"""The Fellowship: the first table of its marking sheet, ticked by the starter's own tests."""

import json
import re
import shutil
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from middleearth._harness.gradescope import Test
from middleearth._harness.printing import visible
from middleearth._harness.running import Runner, scratch_folder
from middleearth.grader._rules import NotGraded
from middleearth.grader._submissions import python
from middleearth.grader._submissions.fellowship import choose_work, with_given_files, write_files
from middleearth.grader._submissions.files import FILES, File, Sources, read_contents

_SHEET_LINE = re.compile(r"(?m)^\| \[ \] \| (\d) \| (.+) \| ([\d, ]+) \|$")
_SCRIPT = Path(__file__).parent / "_probe" / "run_tests.py"
_TIMEOUT_SECONDS = 400  # The tests need a few. Gradescope allows 600.


def tick_sheet(
    files: Iterable[File], starter: dict[str, str], user: str | None, visibility: str
) -> tuple[list[Test], str]:
    """A result for each line of the sheet, and the notes. NotGraded if the tests do not finish."""
    contents = read_contents(files, every_file=True)  # A game may read its introduction from one.
    notes = [f"{reason}, so it was left out." for reason in contents.unopened[:3]]
    work = choose_work(contents, notes)
    if contents.unopened and not set(FILES["lotr"]) <= set(map(str, work)):
        raise NotGraded("; ".join(contents.unopened[:3]))  # The real work may be in there.
    runner = Runner(_TIMEOUT_SECONDS, user=user)
    sentences = _run_tests(with_given_files(work, starter, notes), runner, notes)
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


def _run_tests(files: Sources, runner: Runner, notes: list[str]) -> dict[str, str]:
    """Why each test failed, by its number."""
    with scratch_folder() as scratch:
        notes += write_files(files, scratch / "game")[:3]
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
