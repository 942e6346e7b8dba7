"""The grader's command line. All of the package's printing is done here."""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from middleearth._command import InputError
from middleearth._harness import gradescope
from middleearth._harness.files import write_atomically
from middleearth._harness.options import run_tool
from middleearth._harness.printing import visible
from middleearth.grader._grading import Grader
from middleearth.grader._options import make_parser
from middleearth.grader._reports import report
from middleearth.grader._reports.gradebook import Gradebook
from middleearth.grader._reports.upload import Export
from middleearth.grader._rules import Grade, NotGraded, Scale
from middleearth.grader._submissions.files import File, files_in_folder
from middleearth.grader._submissions.roster import (
    Submission,
    is_gradebook,
    open_download,
    read_roster,
)
from middleearth.grader._submissions.single import files_of_one_student


def main(argv: Sequence[str] | None = None) -> int:
    """Run with these arguments (by default, the command line's). Returns the exit status."""
    actions = {"grade": _grade, "class": _class, "zip": _zip, "starter": _starter}
    with _tuned_for_searching():
        return run_tool(make_parser(), argv, lambda options: actions[options.action](options))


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
    start, scale = time.monotonic(), _scale(options)
    files = files_of_one_student(options.path)
    if options.results:
        gradescope.write_no_results(options.results)
    with closing(Grader(options.strict, user=options.user)) as grader:
        try:
            grade = grader.grade(files)
        except NotGraded as reason:
            if options.results:
                gradescope.write_no_results(options.results, f"Not graded: {reason}.")
            raise InputError(visible(f"not graded: {reason}")) from None
    if options.results:
        tests = report.as_tests(grade, scale, options.visibility)
        seconds, preamble = time.monotonic() - start, report.preamble(grade)
        gradescope.write_results(options.results, tests, options.points, seconds, preamble)
    print(report.report(grade, scale))
    return 0 if scale.is_full_marks(grade) else 1


def _class(options: Namespace) -> int:
    scale = _scale(options)
    if options.column and not options.fill:
        raise InputError("--column needs --fill, to say which file has that column")
    export = Export(options.fill, options.column) if options.fill else None
    with open_download(options.path) as files:
        submissions, others = read_roster(_with_out_folder(files, options.path, options.out))
        for name in others:
            print(f"{visible(name)} is not a student's work, and was not graded.")
        if not submissions:
            raise InputError(f"no students found in {options.path}; for one, use `grade`")
        book, done, unmatched = Gradebook(options.out, scale), 0, []
        try:
            with closing(Grader(options.strict, many=True)) as grader:
                work = partial(_grade_or_reason, grader)
                with closing(grader.runner.map(work, submissions, options.jobs)) as grades:
                    for grade in grades:
                        book.add(submissions[done], grade)
                        done += 1
                        _show_progress(f"Graded {done} of {len(submissions)}")
        finally:
            for submission in submissions[done:]:
                book.add(submission, "the run was stopped")
            is_complete = done == len(submissions) and any(s is not None for _, s in book.scores)
            if export and is_complete:
                unmatched = export.fill(book.scores, book.unfinished / "upload.csv")
            folder, earlier = book.save(may_replace=is_complete)
            _show_progress("")
            if earlier:
                print(f"The gradebook that was there is now in {earlier}.")
            print(f"wrote {folder / 'grades.csv'} and {folder / 'feedback'}")
    print(book.summary())
    if not is_complete:
        raise InputError("nobody could be graded")
    if export:
        print(*unmatched, f"wrote {folder / 'upload.csv'}", sep="\n")
    return 0


def _grade_or_reason(grader: Grader, submission: Submission) -> Grade | str:
    try:
        return submission.problem or grader.grade(submission.files)
    except NotGraded as reason:
        return str(reason)
    except InputError:  # Such as a missing JDK, which would fail every student.
        raise
    except Exception as error:  # One unusual submission must not stop the others.
        return f"the grader failed with {error!r}"


def _with_out_folder(files: list[File], download: Path, out: Path) -> list[File]:
    """The files, with --out marked as a gradebook even if it is still empty."""
    download, out = download.resolve(), out.resolve()
    if not (out.is_dir() and out.is_relative_to(download)):
        return files
    inside = list(files_in_folder(out))
    if out == download or (inside and not is_gradebook(inside)):
        raise InputError("--out must not be a folder that holds students' work")
    return [*files, File(PurePosixPath(*out.relative_to(download).parts, "feedback"))]


def _scale(options: Namespace) -> Scale:
    scale = Scale(options.points, dict(options.weight))
    if not any(scale.weights.values()):
        raise InputError("--weight: at least one rule must have a weight above 0")
    return scale


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)


def _zip(options: Namespace) -> int:
    command = ["grader", "grade", "../submission", "--results", "../results/results.json"]
    command += [f"--points={options.points}", f"--visibility={options.visibility}"]
    command += ["--strict"] if options.strict else []
    command += [f"--weight={rule}={weight}" for rule, weight in options.weight]
    _scale(options)  # Refuse bad weights now, and not on Gradescope.
    gradescope.write_autograder(options.file, command, [gradescope.JDK], {})
    print(f"wrote {options.file}")
    return 0


def _starter(options: Namespace) -> int:
    try:
        from middleearth._starters import starter_files
    except ModuleNotFoundError:
        raise InputError("the autograder's zip has no starters; ask your instructor") from None

    files = {options.folder / name: text for name, text in starter_files(options.game).items()}
    for path in filter(os.path.lexists, files):
        raise InputError(f"{path} exists, so nothing was written")
    for path, text in files.items():
        write_atomically(path, text.encode())
        print(f"wrote {path}")
    return 0
