"""The checker's options, and their help."""

from argparse import SUPPRESS, ArgumentTypeError
from pathlib import Path

from middleearth._command import Parser, number_between
from middleearth._harness.options import add_jobs, add_points, add_user, add_visibility, cores
from middleearth.transcript._comparing import IGNORABLE
from middleearth.transcript._words import split_command


def make_parser() -> Parser:
    parser = Parser(
        "middleearth-transcript",
        description="Replay typed input against a program and compare what it prints. A case is "
        "three files: NAME.run (# lines on what it shows, then a command), NAME.in (the lines "
        "typed) and NAME.out (stdout). "
        "NAME.TAG.run and NAME.TAG.out add another correct behaviour.",
        epilog="Each command has its own --help. Exit status: 0 if all is well, 1 if a case fails, "
        "2 if the arguments are wrong or cases are absent or incomplete.",
    )
    commands = parser.add_subparsers(required=True, dest="action")

    def add_command(name: str, summary: str) -> Parser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.add_argument(
            "--timeout",
            type=number_between(float, 0.001, 86_400),
            default=10,
            metavar="SECONDS",
            help="how long one replay may run (default: 10)",
        )
        return command

    check = add_command("check", "replay cases, and report where each failure begins")
    update = add_command("update", "bring each expected output up to date with its program")
    record = add_command("record", "run a program, and keep what you type and see as a case")
    zipper = add_command("zip", "make a Gradescope autograder that checks cases")

    for command in (check, update, zipper):
        _add_cases(command, needs_command=command is zipper)
    for command in (check, zipper):
        _add_marking(command, budget=480 if command is zipper else None)
    add_jobs(check, cores())
    add_jobs(update, None, "one, or with --copy one for each core")
    for command in (check, update, record):
        command.add_argument(
            "--copy", type=_folder, metavar="DIR", help="run each time in a fresh copy of DIR"
        )

    check.add_argument(
        "--gradescope", type=Path, metavar="FILE", help="also write Gradescope's results there"
    )
    add_user(check)
    # For the autograder alone: the folder of --copy is a student's upload.
    check.add_argument("--submission", action="store_true", help=SUPPRESS)

    record.usage = "%(prog)s [options] PATH/NAME -- COMMAND ..."
    record.add_argument("name", type=Path, metavar="PATH/NAME", help="where the files go")
    record.add_argument("words", nargs="+", metavar="COMMAND", help="the program to run")
    record.add_argument("--force", action="store_true", help="replace a case of that name")
    record.add_argument(
        "--exit", type=number_between(int, 0, 255), default=0, metavar="N", help="its exit status"
    )

    zipper.add_argument(
        "--out", type=Path, default="autograder.zip", metavar="FILE", help="default: autograder.zip"
    )
    zipper.add_argument(
        "--add",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a file or folder to put into each submission, such as a driver; may be repeated",
    )
    zipper.add_argument(
        "--install",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="an Ubuntu package that is needed, beyond Python, Java, C, C++ and Node",
    )
    return parser


def _add_cases(parser: Parser, needs_command: bool) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path("sample_runs")],
        metavar="PATH",
        help="a case, one of its files, or a folder of cases (default: sample_runs)",
    )
    parser.add_argument(
        "--command",
        type=_command_words,
        required=needs_command,
        help='run this program instead, as in "java Driver {args}", and accept any output of the '
        "case; {args} is the words of NAME.run from its program's first option on",
    )
    parser.add_argument(
        "--build", metavar="SCRIPT", help='a shell command to run first, as in "javac *.java"'
    )


def _add_marking(parser: Parser, budget: int | None) -> None:
    parser.add_argument(
        "--ignore",
        type=_ignorables,
        action="extend",
        default=[],
        metavar="LIST",
        help=f"differences to accept: any of {', '.join(IGNORABLE)}, joined by commas",
    )
    parser.add_argument(
        "--tolerance",
        type=number_between(float, 0, 1_000_000),
        metavar="X",
        help="accept a number within X of the expected one, absolutely or relatively",
    )
    parser.add_argument(
        "--budget",
        type=number_between(float, 1, 86_400),
        default=budget,
        metavar="SECONDS",
        help=f"the time limit for the build and all cases (default: {budget or 'no limit'})",
    )
    add_points(parser, None, "what the cases' `# points:` lines say, or 1 for each")
    add_visibility(parser)


def _command_words(text: str) -> list[str]:
    try:
        words = split_command(text)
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


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise ArgumentTypeError(f"{text} is not a folder")
    return Path(text)
