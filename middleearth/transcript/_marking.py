"""All that `check` does with its options: the build, the cases, and a second try."""

import time
from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from middleearth._harness.gradescope import Test
from middleearth._harness.printing import visible
from middleearth._harness.running import OUT_OF_TIME, Run, Runner
from middleearth.transcript import _autograder, _submission
from middleearth.transcript._cases import Case
from middleearth.transcript._checking import Result, check_cases, try_alone
from middleearth.transcript._reports import describe


class Outcome(NamedTuple):
    """What is kept of a Result. The run has lost its output, which may be large."""

    case: Case
    run: Run
    test: Test


class Marker:
    """Calls `on_result` for each case as soon as it has run; or else `on_failed_build`, once."""

    def __init__(
        self,
        options: Namespace,
        on_result: Callable[[Result], None],
        on_failed_build: Callable[[Run], None],
    ) -> None:
        self._options = options
        self._on_result, self._on_failed_build = on_result, on_failed_build
        self._start = time.monotonic()

    def seconds(self) -> float:
        return time.monotonic() - self._start

    def mark(self, cases: list[Case]) -> tuple[list[Outcome], str]:
        """The outcomes; and a note, if they come from a folder inside the submission."""
        options = self._options
        best, note = self._mark_in(options.copy, cases), ""
        # A command can name the student's folder in many ways, so both places are tried.
        for folder in _submission.inner_folders(options.copy) if options.submission else ():
            is_slow = any(run.timed_out or run.problem == OUT_OF_TIME for _, run, _ in best)
            if is_slow or all(outcome.test.passed for outcome in best):
                break
            inner = self._mark_in(folder, cases)
            # If the program runs in neither place, report the errors from the likelier one.
            is_named = f"{folder.name}/" in f"{options.command} {options.build}"
            if _merit(inner) > _merit(best) or not (any(_merit(best)) or is_named):
                name = visible(folder.relative_to(options.copy).as_posix())
                best = inner
                note = f"Your files are in {name}/, not at the top level. They were graded there."
        return best, note

    def try_failures_alone(self, outcomes: list[Outcome]) -> str:
        """Advice, if cases failed only because they ran in one folder at the same time."""
        options = self._options
        if options.copy or min(options.jobs, len(outcomes)) == 1:
            return ""
        failed = [
            case for case, run, test in outcomes if not test.passed and run.status is not None
        ]
        runner = Runner(options.timeout, user=options.user, budget=self._time_left())
        return try_alone(runner, failed, options.ignore, options.tolerance)

    def _mark_in(self, folder: Path | None, cases: list[Case]) -> list[Outcome]:
        root, outcomes = _autograder.common_folder(cases), []
        with closing(self._build_and_check(folder, cases)) as results:
            for result in results:
                test = _autograder.as_test(result, describe(result), root, self._options.visibility)
                outcomes.append(Outcome(result.case, result.run._replace(stdout=""), test))
        return outcomes

    def _build_and_check(
        self, folder: Path | None, cases: list[Case]
    ) -> Generator[Result, None, None]:
        options = self._options
        if folder and options.submission:
            _submission.prepare(folder)
        building = _autograder.built(options.build, folder, options.user, self._time_left())
        with building as (copy, build):
            if build.problem:
                self._on_failed_build(build)
                yield from (Result(case, build) for case in cases)
                return
            results = check_cases(
                cases,
                ignore=options.ignore,
                timeout=options.timeout,
                jobs=options.jobs,
                copy=copy,
                user=options.user,
                tolerance=options.tolerance,
                budget=self._time_left(),
            )
            with closing(results):
                for result in results:
                    self._on_result(result)
                    yield result

    def _time_left(self) -> float | None:
        budget: float | None = self._options.budget
        return budget and budget - self.seconds()


def _merit(outcomes: list[Outcome]) -> tuple[Fraction, int]:
    """The score; and then how often the program ended as it should."""
    score = sum((outcome.test.earned for outcome in outcomes), Fraction(0))
    return score, sum(not outcome.run.problem for outcome in outcomes)
