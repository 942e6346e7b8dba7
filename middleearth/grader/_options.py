"""The grader's options, and their help."""

from pathlib import Path

from middleearth._command import Parser, number_between
from middleearth._harness.options import add_jobs, add_points, add_user, add_visibility, cores


def make_parser() -> Parser:
    parser = Parser(
        "middleearth-grader",
        description="Hand out and grade two assignments: the Troll Game, in Java or Python, and "
        "with --game lotr, the Fellowship.",
        epilog="Each command has its own --help. Exit status: 0 if all is well, 1 if `grade` gives "
        "less than full marks, 2 if the call is wrong or nothing could be graded.",
    )
    commands = parser.add_subparsers(required=True, dest="action")

    def add_command(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary)

    grade = add_command("grade", "grade one submission, and print its report")
    grade.add_argument("path", type=Path, metavar="PATH", help="a folder, a zip or a source file")
    grade.add_argument("--results", type=Path, metavar="FILE", help="write Gradescope's results")
    add_user(grade)

    whole_class = add_command("class", "grade a class, and write a gradebook")
    whole_class.add_argument("path", type=Path, metavar="PATH", help="a course site's download")
    whole_class.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for grades.csv and feedback/"
    )
    whole_class.add_argument(
        "--fill", type=Path, metavar="EXPORT", help="a site's CSV export: write DIR/upload.csv"
    )
    whole_class.add_argument("--column", metavar="NAME", help="its column for the scores")
    whole_class.add_argument("--comments", metavar="NAME", help="its column for reports (Moodle)")
    for flag, meaning in (
        ("--not-imported", "the last upload was not imported: also replace older uploaded marks"),
        ("--drop-options", "go on without an option that the last upload was made with"),
    ):
        whole_class.add_argument(flag, action="store_true", help=meaning)
    add_points(whole_class, None, "the export's maximum, or else 100")
    add_jobs(whole_class, cores())

    zipper = add_command("zip", "make the autograder to upload to Gradescope")
    zipper.add_argument(
        "file", type=Path, nargs="?", default="autograder.zip", help="default: autograder.zip"
    )

    starter = add_command("starter", "write a Python assignment to hand out")
    starter.add_argument("folder", type=Path, metavar="DIR")
    for command in (grade, whole_class, zipper, starter):
        command.add_argument(
            "--game",
            choices=("troll", "lotr"),
            default="troll",
            help="the assignment: the Troll Game (the default), or the Fellowship",
        )

    for command in (grade, whole_class, zipper):
        command.add_argument(
            "--strict",
            action="store_true",
            help="give a Troll Game 0, as its handout does, if it is renamed, or is in a subfolder "
            "or a package",
        )
        command.add_argument(
            "--weight",
            type=_weight,
            action="append",
            default=[],
            metavar="RULE=N",
            help="change a rule's weight, and so every other rule's share; may be repeated",
        )
        command.add_argument(
            "--waive",
            action="append",
            default=[],
            metavar="RULE",
            help="give everyone a rule's points; may be repeated",
        )
    for command in (grade, zipper):
        add_points(command, 100, "100")
        add_visibility(command)
    return parser


def _weight(text: str) -> tuple[str, float]:
    rule, _, weight = text.partition("=")
    return rule, number_between(float, 0, 1_000_000)(weight)
