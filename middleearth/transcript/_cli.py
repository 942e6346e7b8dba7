"""The checker's command line."""

import os
import signal
import sys
import threading
import time
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from middleearth._command import InputError, Parser, number_between, run_command
from middleearth.transcript._cases import SUFFIXES, find_cases
from middleearth.transcript._checking import check_case, replay_all, update_case
from middleearth.transcript._comparing import IGNORABLE
from middleearth.transcript._gradescope import VISIBILITIES, write_results
from middleearth.transcript._recording import record
from middleearth.transcript._words import split_option


def main(argv: Sequence[str] | None = None) -> int:
    """Run with these arguments (by default, the command line's). Returns the exit status."""
    argv = sys.argv[1:] if argv is None else argv

    def act(options: Namespace) -> int:
        if "--" in argv:  # Some versions of argparse drop a second "--" from the command.
            options.words = list(argv[argv.index("--") + 1 :])
        status: int = options.action(options)
        return status

    with _ending_like_ctrl_c():
        return run_command(_parser(), argv, act)


def _check(options: Namespace) -> int:
    start = time.monotonic()
    cases = find_cases(options.paths, options.command)
    replay = partial(check_case, ignore=options.ignore)
    results = replay_all(cases, replay, options.timeout, options.jobs)
    if options.gradescope:
        seconds = time.monotonic() - start
        write_results(options.gradescope, results, seconds, options.points, options.visibility)
    failed = sum(not result.passed for result in results)
    print(f"{len(results) - failed} passed, {failed} failed")
    return 1 if failed else 0


def _update(options: Namespace) -> int:
    cases = find_cases(options.paths, need_outputs=False)
    results = replay_all(cases, update_case, options.timeout, options.jobs)
    failed = sum(not result.passed for result in results)
    written = sum(result.passed and bool(result.report) for result in results)
    print(f"{written} written, {len(results) - written - failed} unchanged, {failed} failed")
    return 1 if failed else 0


def _record(options: Namespace) -> int:
    stem: Path = options.name
    if stem.is_dir():
        raise InputError(f"{stem} is a folder; add a name for the case, as in {stem / 'win'}")
    stem = stem.with_suffix("") if stem.suffix in SUFFIXES else stem
    return record(stem, options.words, options.force, options.timeout)


def _parser() -> Parser:
    parser = Parser(
        "middleearth-transcript",
        description="Replay typed input against a program and compare what it prints. A case is "
        "three files: NAME.run (# lines on what it shows, then a command), NAME.in (the lines "
        "typed) and NAME.out (stdout). "
        "NAME.TAG.run and NAME.TAG.out add another correct behaviour.",
        epilog="Each command has its own --help. Exit status: 0 if all is well, 1 if a case fails, "
        "2 if the arguments are wrong or cases are absent or incomplete.",
    )
    commands = parser.add_subparsers(required=True, metavar="{check,update,record}")

    def add_command(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary)

    check = add_command("check", "replay cases, and report where each failure begins")
    check.set_defaults(action=_check)
    _add_case_options(check)
    _add_check_options(check)

    update = add_command("update", "bring each .out file up to date with its .run")
    update.set_defaults(action=_update)
    _add_case_options(update)

    recorder = add_command("record", "play a program, and keep the game as a case")
    recorder.set_defaults(action=_record)
    recorder.usage = "%(prog)s [--force] [--timeout SECONDS] PATH/NAME -- COMMAND ..."
    recorder.add_argument("name", type=Path, metavar="PATH/NAME", help="where the files go")
    recorder.add_argument("words", nargs="+", metavar="COMMAND", help="the program to play")
    recorder.add_argument("--force", action="store_true", help="replace a case of that name")

    for command in (check, update, recorder):
        command.add_argument(
            "--timeout",
            type=number_between(float, 0.001, 86_400),
            default=10,
            metavar="SECONDS",
            help="how long one replay may run (default: 10)",
        )
    return parser


def _add_case_options(parser: Parser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path("sample_runs")],
        metavar="PATH",
        help="a case, one of its files, or a folder of cases (default: sample_runs)",
    )
    parser.add_argument(
        "--jobs",
        type=number_between(int, 1, 256),
        default=_cores(),
        metavar="N",
        help="how many cases run at once (default: one for each core)",
    )


def _add_check_options(parser: Parser) -> None:
    parser.add_argument(
        "--command",
        type=_command_words,
        help='run this program instead, as in "java Driver {args}", and accept any output of the '
        "case; {args} is the words of NAME.run from its first --option on",
    )
    parser.add_argument(
        "--ignore",
        type=_ignorables,
        action="extend",
        default=[],
        metavar="LIST",
        help=f"differences to accept: any of {', '.join(IGNORABLE)}, joined by commas",
    )
    parser.add_argument(
        "--gradescope", type=Path, metavar="FILE", help="also write Gradescope's results there"
    )
    parser.add_argument(
        "--points",
        type=number_between(float, 0, 1_000_000),
        metavar="N",
        help="the total score in those results (default: 1 for each case)",
    )
    parser.add_argument(
        "--visibility",
        choices=VISIBILITIES,
        default="visible",
        help="when students see each result (default: visible)",
    )


def _cores() -> int:
    if sys.platform == "linux":  # A container may be allowed fewer than the machine has.
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _command_words(text: str) -> list[str]:
    try:
        words = split_option(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    if words[0] == "{args}":
        raise ArgumentTypeError("must start with a program")
    return words


def _ignorables(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in IGNORABLE:
            raise ArgumentTypeError(f"{name!r} is not one of {', '.join(IGNORABLE)}")
    return names


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, so that they too leave nothing running."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP")]
    unhandled = [
        one for one in numbers if on_main_thread and signal.getsignal(one) == signal.SIG_DFL
    ]
    for number in unhandled:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
