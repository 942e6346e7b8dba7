"""`check` and `update`: replay cases in parallel, and give each one's result as data."""

import os
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.options import cores
from middleearth._harness.running import OUT_OF_TIME, Run, Runner
from middleearth.transcript._backup import Backup
from middleearth.transcript._cases import Case, read_answer
from middleearth.transcript._causes import (
    changed_since,
    new_scanner,
    package_line,
    passing_alone,
    snapshot,
)
from middleearth.transcript._comparing import (
    IGNORABLE,
    Difference,
    first_difference,
    without_clearing,
)
from middleearth.transcript._guard import Guard, refuse_to_empty
from middleearth.transcript._search import TypedLine, find_typed_line
from middleearth.transcript._typed import OutOfTime, TooManyReadings, without_typed

NOT_SAVED = "ran, but its output was not saved"
_COPIED = (
    "If the answer was copied from a terminal, it holds the typed lines too, and the case passes "
    "with --ignore typed. If a program printed the answer, the difference is real."
)
_UNDECIDED = (
    "could not be judged: the answer has too many lines that may be either typed or printed. "
    "Take the typed lines out of it, and leave out --ignore typed"
)


class Result(NamedTuple):
    """How one case went."""

    case: Case
    run: Run
    difference: Difference | None = None  # From the right output that the program followed longest.
    typed_line: TypedLine | None = None
    written: Path | None = None  # The file that `update_cases` wrote.
    cause: str = ""  # Advice on a failure, if there is evidence for it.
    backup: Path | None = None  # The copy of what `written` held before.

    @property
    def passed(self) -> bool:
        return not self.run.problem and self.difference is None


def check_cases(
    cases: Iterable[Case],
    *,
    ignore: Collection[str] = (),
    timeout: float = 10,
    jobs: int | None = None,
    copy: str | os.PathLike[str] | None = None,
    user: str | None = None,
    tolerance: float | None = None,
    budget: float | None = None,
) -> Generator[Result, None, None]:
    """Each case's result, in order. The keywords are the options of `check`."""
    if unknown := set(ignore) - set(IGNORABLE):
        raise ValueError(f"{min(unknown)!r} is not one of {', '.join(IGNORABLE)}")
    runner = Runner(timeout, Path(copy) if copy else None, user, budget)
    check = partial(check_case, runner, ignore=ignore, tolerance=tolerance)
    return runner.map(check, cases, jobs or cores())


def update_cases(
    cases: Iterable[Case],
    *,
    timeout: float = 10,
    jobs: int | None = None,
    copy: str | os.PathLike[str] | None = None,
) -> Iterator[Result]:
    """Write each case's output, if its program ends normally and prints something new.

    All is written before this returns. An answer is copied before it is replaced.
    """
    runner = Runner(timeout, Path(copy) if copy else None)
    return iter(list(update_each(runner, cases, jobs, Backup())))


def update_each(
    runner: Runner, cases: Iterable[Case], jobs: int | None, backup: Backup
) -> Generator[Result, None, None]:
    def run(case: Case) -> Result:
        return Result(case, require_text(runner.run(case.command, case.typed(), case.exit_status)))

    cases = list(cases)
    guard = Guard(cases)
    # Cases that share a file would write wrong answers if they ran in one folder at the same time.
    jobs = jobs or (cores() if runner.copy else 1)
    with closing(runner.map(run, cases, jobs)) as results:
        for result in results:  # A file is written here, just before the caller learns of it.
            yield result if result.run.problem else _save(result.case, result.run, guard, backup)


def check_case(
    runner: Runner, case: Case, ignore: Collection[str] = (), tolerance: float | None = None
) -> Result:
    run = runner.run(case.command, case.typed(), case.exit_status)
    if run.problem == OUT_OF_TIME:
        return Result(case, run)
    if run.timed_out and runner.has_time_to_spare():
        # Its output may have been lost in its buffers. The first run is not unbuffered, because
        # that would change the order in which a program and its child processes print.
        run = run._replace(stdout=runner.run(case.command, case.typed(), unbuffered=True).stdout)
    try:
        difference = _closest_difference(case, run, ignore, tolerance, runner.has_time)
    except OutOfTime:
        return Result(case, run._replace(problem=OUT_OF_TIME))
    except TooManyReadings:
        return Result(case, run._replace(problem=run.problem or _UNDECIDED))
    if run.problem and (cause := package_line(runner, run)):
        return Result(case, run, difference, cause=cause)
    if difference and run.status is not None and runner.has_time_to_spare():
        line = find_typed_line(runner, case, run, difference)
        cause = new_scanner(runner, case, run) if line and line.rest_ignored else ""
        more = [*ignore, "typed"]
        if "typed" not in ignore and _passes(case, run, more, tolerance, runner.has_time_to_spare):
            cause = _COPIED
        return Result(case, run, difference, line, cause=cause)
    return Result(case, run, difference)


def try_alone(
    runner: Runner, failed: Iterable[Case], ignore: Collection[str], tolerance: float | None
) -> str:
    """What to say of cases that failed beside others, if some pass alone: twice, so not by luck."""

    def passes(case: Case) -> bool:
        run = runner.run(case.command, case.typed(), case.exit_status)
        return _passes(case, run, ignore, tolerance, runner.has_time)

    once = list(filter(passes, failed))
    before = snapshot() if once else {}
    names = [case.name for case in once if passes(case)]
    return passing_alone(names, changed_since(before)) if names else ""


def require_text(run: Run) -> Run:
    """The run, with a problem if its output cannot be saved as text."""
    if "\0" in run.stdout and not run.problem:
        line = run.stdout.count("\n", 0, run.stdout.index("\0")) + 1
        return run._replace(problem=f"printed a NUL byte in line {line}, which no text file holds")
    return run


def _passes(
    case: Case,
    run: Run,
    ignore: Collection[str],
    tolerance: float | None,
    has_time: Callable[[], bool],
) -> bool:
    with suppress(OutOfTime, TooManyReadings):
        return not run.problem and not _closest_difference(case, run, ignore, tolerance, has_time)
    return False


def _closest_difference(
    case: Case,
    run: Run,
    ignore: Collection[str] = (),
    tolerance: float | None = None,
    has_time: Callable[[], bool] = lambda: True,
) -> Difference | None:
    differences, actual = [], without_clearing(run.stdout)
    for file in case.output_files:
        answers = [without_clearing(read_answer(case, file))]
        if "typed" in ignore and first_difference(file, answers[0], actual, ignore, tolerance):
            answers += without_typed(answers[0], case.typed(), actual, ignore, tolerance, has_time)
        for answer in reversed(answers):  # Of two that fit as far, the report shows the first.
            difference = first_difference(file, answer, actual, ignore, tolerance)
            if difference is None:
                return None
            differences.append(difference)
    return max(differences, key=lambda difference: difference.position)


def _save(case: Case, run: Run, guard: Guard, backup: Backup) -> Result:
    """Write the output if it is new, but only in place of an answer that may be written."""
    file = case.output_files[0]
    try:
        guard.check_is_no_input(file)
        with suppress(FileNotFoundError):
            if file.is_file() and _closest_difference(case, run) is None:
                return Result(case, run)
        guard.check_may_write(file, case.input_file)
        refuse_to_empty(file, run.stdout)
        backup.replace({file: run.stdout.encode()})
    except (InputError, OSError) as error:
        return Result(case, run._replace(problem=f"{NOT_SAVED}: {error}"))
    return Result(case, run, written=file, backup=backup.copies.get(file))
