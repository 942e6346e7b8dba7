"""The grader's command line. Nothing else in this package prints."""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from middleearth import java_random
from middleearth._command import InputError, Parser
from middleearth._harness import gradescope
from middleearth._harness.files import write_atomically
from middleearth._harness.options import (
    add_jobs,
    add_points,
    add_user,
    add_visibility,
    run_tool,
)
from middleearth._harness.printing import visible
from middleearth.grader._grading import Grader
from middleearth.grader._reports import report as _report
from middleearth.grader._reports.gradebook import Gradebook, Tally
from middleearth.grader._rules import Grade, NotGraded, Scale
from middleearth.grader._submissions.files import File, files_in_folder, files_in_zip, opener_of
from middleearth.grader._submissions.roster import Student, read_roster


def main(argv: Sequence[str] | None = None) -> int:
    """Run with these arguments (by default, the command line's). Returns the exit status."""
    actions = {"grade": _grade, "class": _class, "zip": _zip, "starter": _starter}
    with _tuned_for_searching():
        return run_tool(_parser(), argv, lambda options: actions[options.action](options))


@contextmanager
def _tuned_for_searching() -> Iterator[None]:
    """A search makes many tuples and no cycles; and a thread with an answer should not wait."""
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    gc.set_threshold(200_000)
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)


def _grade(options: Namespace) -> int:
    start, path, scale = time.monotonic(), options.path, Scale(options.points, {})
    if not path.exists():
        raise InputError(f"{path}: no such folder or zip")
    lone_file = File(PurePosixPath(path.name), opener_of(path))
    if not path.is_dir() and not lone_file.is_zip:
        raise InputError(f"{path} is neither a folder nor a zip; name the folder that it is in")
    if options.results:  # With no score in it, a failure of ours is nobody's 0.
        write_atomically(options.results, gradescope.UNFINISHED.encode())
    with closing(Grader(options.strict, user=options.user)) as grader:
        try:
            grade = grader.grade(files_in_folder(path) if path.is_dir() else [lone_file])
        except NotGraded as reason:
            raise InputError(f"not graded: {reason}") from None
    if options.results:
        tests = _report.as_tests(grade, scale, options.visibility)
        seconds, preamble = time.monotonic() - start, _report.preamble(grade)
        gradescope.write_results(options.results, tests, options.points, seconds, preamble)
    print(_report.report(grade, scale))
    return 0 if scale.is_full_marks(grade) else 1


def _class(options: Namespace) -> int:
    with _files_of_class(options.path, options.out) as files:
        students, strays = read_roster(files)
        for name in strays:
            print(f"{visible(name)} belongs to nobody, and was not graded.")
        if not students:
            raise InputError(
                f"no students found in {options.path}; for one submission, use `grade`"
            )
        book, tally = Gradebook(options.out, Scale(options.points, {})), Tally()
        try:
            with closing(Grader(options.strict, many=True)) as grader:
                work = partial(_grade_or_reason, grader)
                with closing(grader.runner.map(work, students, options.jobs)) as grades:
                    for student, grade in zip(students, grades, strict=True):
                        book.add(student, grade)
                        tally.add(student, grade)
                        _show_progress(f"Graded {len(book)} of {len(students)}")
        finally:
            is_complete = len(book) == len(students)
            for student in students[len(book) :]:
                book.add(student, "Not graded: the run was stopped.")
            folder, earlier = book.save(is_complete)
            _show_progress("")
            if earlier:
                print(f"The gradebook that was there is now in {earlier}.")
            unfinished = "" if is_complete else ", unfinished,"
            print(f"wrote {folder / 'grades.csv'}{unfinished} and {folder / 'feedback'}")
    print(tally.summary(options.points))
    return 0


def _grade_or_reason(grader: Grader, student: Student) -> Grade | str:
    try:
        return grader.grade(student.files)
    except NotGraded as reason:
        return f"Not graded: {reason}."
    except InputError:  # Such as a missing JDK, which would fail everyone alike.
        raise
    except Exception as error:  # One student's oddity must cost no other a grade.
        return f"Not graded: the grader failed with {error!r}."


@contextmanager
def _files_of_class(path: Path, out: Path) -> Iterator[Iterator[File]]:
    if path.is_dir():
        if out.resolve() == path.resolve():
            raise InputError("--out must not be the folder of submissions itself")
        own = os.path.relpath(out, path) if out.resolve().is_relative_to(path.resolve()) else ".."
        yield (
            one
            for one in files_in_folder(path)
            if not one.path.is_relative_to(Path(own).as_posix())
        )
        return
    try:
        archive = ZipFile(path)
    except BadZipFile:
        raise InputError(f"{path} is neither a folder nor a sound zip") from None
    with archive:
        yield files_in_zip(archive)


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)


def _zip(options: Namespace) -> int:
    command = ["grader", "grade", "../submission", "--results", "../results/results.json"]
    command += [f"--points={options.points}", f"--visibility={options.visibility}"]
    command += ["--strict"] if options.strict else []
    gradescope.write_autograder(options.file, command, [gradescope.JDK], {})
    print(f"wrote {options.file}")
    return 0


def _starter(options: Namespace) -> int:
    files = [
        *sorted((Path(__file__).parents[1] / "_starters/troll").glob("*.py")),
        Path(java_random.__file__),
    ]
    for file in files:
        if os.path.lexists(options.folder / file.name):
            raise InputError(f"{options.folder / file.name} exists, so nothing was written")
    for file in files:
        write_atomically(options.folder / file.name, file.read_bytes())
        print(f"wrote {options.folder / file.name}")
    return 0


def _parser() -> Parser:
    parser = Parser(
        "middleearth-grader",
        description="Judge students' Troll Games, in Java or Python, by the handout's rules.",
        epilog="Each command has its own --help. Exit status: 0 if all is well, 1 if `grade` gives "
        "less than full marks, 2 if the call is wrong or nothing could be graded.",
    )
    commands = parser.add_subparsers(required=True, dest="action")

    def add_command(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary)

    grade = add_command("grade", "grade one submission, and print its report")
    grade.add_argument("path", type=Path, metavar="PATH", help="a folder or a zip")
    grade.add_argument("--results", type=Path, metavar="FILE", help="write Gradescope's results")
    add_user(grade)

    whole_class = add_command("class", "grade a class, and write a gradebook")
    whole_class.add_argument("path", type=Path, metavar="PATH", help="a course site's download")
    whole_class.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for grades.csv and feedback/"
    )
    add_jobs(whole_class)

    zipper = add_command("zip", "make the autograder to upload to Gradescope")
    zipper.add_argument(
        "file", type=Path, nargs="?", default="autograder.zip", help="default: autograder.zip"
    )

    starter = add_command("starter", "write the Python assignment to hand out")
    starter.add_argument("folder", type=Path, metavar="DIR")

    for command in (grade, whole_class, zipper):
        add_points(command, 100, "100")
        command.add_argument(
            "--strict",
            action="store_true",
            help="give 0, as the handout does, for sources in a subfolder or a package",
        )
    for command in (grade, zipper):
        add_visibility(command)
    return parser
