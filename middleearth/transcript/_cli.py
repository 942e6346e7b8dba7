"""The checker's command line. Nothing else in this package prints."""

import shlex
import sys
import time
from argparse import Namespace
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from textwrap import indent

from middleearth._command import INTERRUPTED, InputError
from middleearth._harness.gradescope import write_no_results, write_results
from middleearth._harness.options import run_tool
from middleearth._harness.printing import visible
from middleearth._harness.running import Runner
from middleearth.transcript import _autograder
from middleearth.transcript._cases import Case, find_cases
from middleearth.transcript._checking import Result, check_cases, update_cases
from middleearth.transcript._finding import SUFFIXES
from middleearth.transcript._options import make_parser
from middleearth.transcript._recording import record
from middleearth.transcript._reports import describe, describe_problem

_NOT_REPEATED = """\
The program does not repeat itself, so this case fails. The likely causes:
- It draws random numbers with no seed.
- It saved a file, and read that in the replay. Use --copy DIR.
- It makes a new Scanner for each read, and the first swallows all of a replay's input."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run with these arguments (by default, the command line's). Returns the exit status."""
    argv = sys.argv[1:] if argv is None else argv

    def act(options: Namespace) -> int:
        if "--" in argv:  # Some versions of argparse drop a second "--" from the command.
            options.words = list(argv[argv.index("--") + 1 :])
        actions = {"check": _check, "update": _update, "record": _record, "zip": _zip}
        return actions[options.action](options)

    return run_tool(make_parser(), argv, act)


def _check(options: Namespace) -> int:
    start = time.monotonic()
    cases = _cases(options)
    root = _autograder.common_folder(cases) if options.gradescope else ""
    tests, failed = [], 0
    if options.gradescope:
        write_no_results(options.gradescope)
    with closing(_build_and_check(cases, options)) as results:
        for result in results:
            report = describe(result)
            failed += not result.passed
            _print_if_failed(result, report)
            if options.gradescope:
                test = _autograder.as_test(
                    result.case, result.passed, report, root, options.visibility
                )
                tests.append(test)
    if options.gradescope:
        write_results(options.gradescope, tests, options.points, time.monotonic() - start)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


def _build_and_check(cases: list[Case], options: Namespace) -> Generator[Result, None, None]:
    copier = Runner(options.timeout, options.copy if options.build else None, options.user)
    with copier.fresh_folder() as built:
        run = _autograder.build(options.build, built, options.user) if options.build else None
        if run and run.problem:
            yield from (Result(case, run) for case in cases)
            return
        yield from check_cases(
            cases,
            ignore=options.ignore,
            timeout=options.timeout,
            jobs=options.jobs,
            copy=built or options.copy,
            user=options.user,
        )


def _update(options: Namespace) -> int:
    cases = _cases(options, need_outputs=False)
    written = failed = 0
    results = update_cases(cases, timeout=options.timeout, jobs=options.jobs, copy=options.copy)
    with closing(results):
        for result in results:
            failed += not result.passed
            _print_if_failed(result, f"{describe(result)}\nNothing was written.")
            if result.written:
                written += 1
                _print_file("wrote", result.written)
    print(f"{written} written, {len(cases) - written - failed} unchanged, {failed} failed")
    return 1 if failed else 0


def _record(options: Namespace) -> int:
    stem: Path = options.name
    if stem.is_dir():
        raise InputError(f"{stem} is a folder; add a name for the case, as in {stem / 'win'}")
    stem = stem.with_suffix("") if stem.suffix in SUFFIXES else stem
    recording = record(Runner(options.timeout, options.copy), stem, options.words, options.force)
    result = recording.result
    print()
    for file in recording.written:
        _print_file("wrote", file)
    for file in recording.removed:
        _print_file("removed", file)
    if recording.unfinished:
        if recording.interrupted:
            print("The game was cut short, so what you typed was replayed to give it an ending.")
        print("\n".join(describe_problem(result.run)))
        _print_file("No case was made. What you typed is in", recording.unfinished)
        print("Add any lines that the game needs to end, and record again with < that file.")
    elif not result.passed:
        _print_if_failed(result, describe(result))
        if result.difference:
            print(_NOT_REPEATED)
    if recording.interrupted:
        return INTERRUPTED
    return 0 if result.passed else 1


def _zip(options: Namespace) -> int:
    passed_on = {
        "--command": shlex.join(options.command),
        "--build": options.build,
        "--ignore": ",".join(options.ignore) or None,
        "--timeout": options.timeout,
        "--points": options.points,
        "--visibility": options.visibility,
    }
    given = {name: str(value) for name, value in passed_on.items() if value is not None}
    _autograder.write_zip(options.out, _cases(options), given, options.add, options.install)
    _print_file("wrote", options.out)
    return 0


def _cases(options: Namespace, need_outputs: bool = True) -> list[Case]:
    cases = find_cases(options.paths, options.command, need_outputs=need_outputs)
    for case in cases:
        for warning in case.warnings:
            print(f"warning: {visible(warning)}", file=sys.stderr)
    return cases


def _print_if_failed(result: Result, report: str) -> None:
    if not result.passed:
        print(f"FAIL {visible(result.case.name)}\n{indent(report, '  ')}\n")


def _print_file(words: str, file: Path) -> None:
    print(f"{words} {visible(file.as_posix())}")
