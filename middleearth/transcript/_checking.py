"""`check` and `update`: replay many cases side by side, and say how each one went."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from textwrap import indent
from typing import NamedTuple

from middleearth._command import InputError
from middleearth._harness.files import read_text, write_whole
from middleearth._harness.running import Runner
from middleearth.transcript import _reports
from middleearth.transcript._cases import Case
from middleearth.transcript._comparing import first_difference
from middleearth.transcript._search import find_typed_line

_BATCH = 256  # Cases queued at once, so that memory does not grow with their number.


class Result(NamedTuple):
    case: Case
    passed: bool
    report: str  # Why it failed; or, from `update`, the file that was written.


def check_case(runner: Runner, case: Case, ignore: Collection[str]) -> Result:
    """Pass if the program runs cleanly and prints one of the case's outputs."""
    outputs = [read_text(file) for file in case.output_files]
    run = runner.run(case.command, case.typed())
    lines = []
    if run.stdout is not None:
        differences = [first_difference(output, run.stdout, ignore) for output in outputs]
        if all(differences):
            closest = max(filter(None, differences), key=lambda difference: difference.position)
            typed = find_typed_line(runner, case, run, closest, ignore) if run.ended else None
            file = case.output_files[differences.index(closest)]
            without = f", ignoring {', '.join(ignore)}" if ignore else ""
            lines.append(f"Compared with {_reports.visible(file.name)}{without}.")
            lines += _reports.describe_difference(closest, typed)
    if lines or run.problem:
        return _failure(case, lines + _reports.describe_problem(run))
    return Result(case, True, "")


def update_case(runner: Runner, case: Case) -> Result:
    """Write the case's `.out` if the program runs cleanly and prints something else."""
    run = runner.run(case.command, case.typed())
    if run.problem or run.stdout is None:
        return _failure(case, [*_reports.describe_problem(run), "Nothing was written."])
    [file] = case.output_files
    with suppress(FileNotFoundError, InputError):  # A missing or unreadable one is replaced.
        if not first_difference(read_text(file), run.stdout):
            return Result(case, True, "")
    write_whole(file, run.stdout.encode())
    return Result(case, True, file.as_posix())


def replay_all(
    cases: list[Case], replay: Callable[[Runner, Case], Result], timeout: float, jobs: int
) -> list[Result]:
    """Each case's result, in order. Failures and written files are printed as they come."""
    runner = Runner(timeout)
    results = []
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for start in range(0, len(cases), _BATCH):
                for result in pool.map(partial(replay, runner), cases[start : start + _BATCH]):
                    print_result(result)
                    results.append(result)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            runner.cancel()
    return results


def print_result(result: Result) -> None:
    if not result.passed:
        name = _reports.visible(result.case.name)
        _reports.print_safely(f"FAIL {name}\n{indent(result.report, '  ')}\n")
    elif result.report:
        _reports.print_safely(f"wrote {_reports.visible(result.report)}")


def _failure(case: Case, lines: list[str]) -> Result:
    return Result(case, False, "\n".join(_reports.describe_about(case.about) + lines))
