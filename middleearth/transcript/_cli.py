"""The checker's command line. All of the package's printing is done here."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import get_terminal_size
from textwrap import indent

from middleearth._command import INTERRUPTED, InputError
from middleearth._harness.gradescope import scale_for, write_no_results, write_results
from middleearth._harness.options import run_tool
from middleearth._harness.printing import number, visible
from middleearth._harness.running import OUT_OF_TIME, Run, Runner
from middleearth.transcript import _autograder
from middleearth.transcript._backup import Backup
from middleearth.transcript._cases import Case, collect_cases
from middleearth.transcript._checking import Result, update_each
from middleearth.transcript._marking import Marker
from middleearth.transcript._names import SUFFIXES
from middleearth.transcript._options import make_parser
from middleearth.transcript._recording import record
from middleearth.transcript._reports import WIDTH, describe, describe_problem, fitted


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
    if options.submission and not options.copy:
        raise InputError("--submission needs --copy DIR")
    marker = Marker(options, _print_if_failed, _print_problem)
    cases, problems = _cases(options)
    if options.gradescope:
        write_no_results(options.gradescope)
    outcomes, folder_note = marker.mark(cases)
    tests = [outcome.test for outcome in outcomes]
    not_run = [outcome.test for outcome in outcomes if outcome.run.problem == OUT_OF_TIME]
    failed = sum(not test.passed for test in tests)
    if advice := marker.try_failures_alone(outcomes):
        _print(advice)
    note = _out_of_time([test.name for test in not_run])
    _print(f"{visible(note)}\n{len(cases) - failed} passed, {failed} failed".lstrip())
    if problems:  # A score would be out of too few cases.
        raise InputError(problems)
    if options.gradescope:
        names = [test.name for test in not_run if test.visibility == "visible"]
        hidden = len(not_run) - len(names)
        note = _out_of_time(names + ([f"{hidden} hidden"] if hidden else []))
        notes = f"{folder_note}\n{note}".strip()
        write_results(options.gradescope, tests, options.points, marker.seconds(), notes)
    if options.points is not None or any(case.points != 1 for case in cases):
        scale = scale_for(tests, options.points)
        earned, total = sum(test.earned for test in tests), sum(test.weight for test in tests)
        print(f"Score: {number(earned * scale)} of {number(total * scale)}")
    return 1 if failed else 0


def _out_of_time(names: list[str]) -> str:
    return f"The time ran out, so these cases were not run: {', '.join(names)}" if names else ""


def _update(options: Namespace) -> int:
    cases, problems = _cases(options)
    written = failed = 0
    with _autograder.built(options.build, options.copy) as (copy, build), _backup() as backup:
        if build.problem:
            _print_problem(build)
            print("Nothing was written.")
            return 1
        runner = Runner(options.timeout, copy)
        with closing(update_each(runner, cases, options.jobs, backup)) as results:
            for result in results:
                failed += not result.passed
                _print_if_failed(result, "\nNothing was written.")
                if result.written:
                    written += 1
                    _print_file("wrote", result.written)
    print(f"{written} written, {len(cases) - written - failed} unchanged, {failed} failed")
    if problems:
        raise InputError(problems)
    return 1 if failed else 0


def _record(options: Namespace) -> int:
    stem: Path = options.name
    if stem.is_dir():
        raise InputError(f"{stem} is a folder; add a name for the case, as in {stem / 'win'}")
    stem = stem.with_suffix("") if stem.suffix in SUFFIXES else stem
    runner = Runner(options.timeout, options.copy)
    with _backup() as backup:
        recording = record(runner, stem, options.words, options.force, options.exit, backup)
        print()
        for file in recording.written:
            _print_file("wrote", file)
        for file in recording.removed:
            _print_file("removed", file)
    result = recording.result
    if recording.unfinished:
        if recording.interrupted:
            print("The run was cut short, so what you typed was replayed to give it an ending.")
        _print_problem(result.run)
        _print_file("No case was made. What you typed is in", recording.unfinished)
        print("To use those lines again, with any that you add, record with < that file.")
    elif not result.passed:
        if result.difference:
            print("The replay printed something different, so this case fails.")
        _print_if_failed(result)
    if recording.interrupted:
        return INTERRUPTED
    return 0 if result.passed else 1


@contextmanager
def _backup() -> Iterator[Backup]:
    """At the end, also after Ctrl-C, it says where the old files are."""
    backup = Backup()
    try:
        yield backup
    finally:
        folders = dict.fromkeys(f"{copy.parent.as_posix()}/" for copy in backup.copies.values())
        if folders:
            print(f"The old files are in {visible(', '.join(folders))}")


def _zip(options: Namespace) -> int:
    passed_on = {
        "--command": shlex.join(options.command),
        "--build": options.build,
        "--ignore": ",".join(options.ignore) or None,
        "--timeout": options.timeout,
        "--tolerance": options.tolerance,
        "--budget": options.budget,
        "--points": options.points,
        "--visibility": options.visibility,
    }
    given = {name: str(value) for name, value in passed_on.items() if value is not None}
    _autograder.write_zip(options.out, _cases(options)[0], given, options.add, options.install)
    _print_file("wrote", options.out)
    return 0


def _cases(options: Namespace) -> tuple[list[Case], str]:
    """The cases that can run, and what is wrong with the others. A zip must have them all."""
    cases, problems = collect_cases(options.paths, options.command, options.action != "update")
    message = "\n".join(map(visible, problems))
    if message and (not cases or options.action == "zip"):
        raise InputError(message)
    for case in cases:
        for warning in case.warnings:
            print(f"warning: {visible(warning)}", file=sys.stderr)
    return cases, message


def _print_if_failed(result: Result, ending: str = "") -> None:
    if not result.passed:
        report = describe(result, width=_width() - 2) + ending
        _print(f"FAIL {visible(result.case.name)}\n{indent(report, '  ')}\n")


def _print_problem(run: Run) -> None:
    _print("\n".join(describe_problem(run)))


def _print(text: str) -> None:
    print(fitted(text, _width()))


def _width() -> int:
    return max(get_terminal_size().columns, 42) if sys.stdout.isatty() else WIDTH + 2


def _print_file(words: str, file: Path) -> None:
    print(f"{words} {visible(file.as_posix())}", flush=True)
