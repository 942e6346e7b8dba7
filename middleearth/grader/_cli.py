"""The grader's command line. All of the package's printing is done here."""

import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath

from middleearth._command import InputError
from middleearth._harness import gradescope
from middleearth._harness.options import ignore_interrupts, run_tool
from middleearth._harness.printing import visible
from middleearth.grader._fellowship import FellowshipGrader
from middleearth.grader._given import write_starter
from middleearth.grader._grade import Grade, NotGraded, Scale, SeveralGames
from middleearth.grader._grading import Grader
from middleearth.grader._options import make_parser
from middleearth.grader._reports import report
from middleearth.grader._reports.export import Export
from middleearth.grader._reports.gradebook import Gradebook
from middleearth.grader._reports.history import runs_of
from middleearth.grader._reports.upload import Upload
from middleearth.grader._submissions.files import FILES, File, files_in_folder
from middleearth.grader._submissions.roster import (
    TO_MARK,
    Submission,
    is_gradebook,
    open_download,
    read_roster,
)
from middleearth.grader._submissions.single import files_of_one_student
from middleearth.grader._troll import TrollGrader


def main(argv: Sequence[str] | None = None) -> int:
    """Run with these arguments (by default, the command line's). Returns the exit status."""
    return run_tool(make_parser(), argv, _act)


def _act(options: Namespace) -> int:
    if options.action == "starter":
        count = write_starter(options.game, options.folder)
        first = options.folder / ("README.md" if options.game == "lotr" else "troll_game.py")
        print(f"wrote {count} files to {options.folder}; read {first} first")
        return 0
    action = {"grade": _grade, "class": _class, "zip": _zip}[options.action]
    kind = FellowshipGrader if options.game == "lotr" else TrollGrader
    with closing(kind(options.strict, action is _class, getattr(options, "user", None))) as grader:
        return action(options, grader)


def _grade(options: Namespace, grader: Grader) -> int:
    start, scale = time.monotonic(), _scale(options, grader, options.points)
    files = files_of_one_student(options.path)
    if options.results:
        gradescope.write_no_results(options.results)
    try:
        grade = grader.grade(files)
    except NotGraded as reason:
        if options.results:
            gradescope.write_no_results(options.results, f"Not graded: {reason}.")
        advice = ". For a whole class, use `class`" if isinstance(reason, SeveralGames) else ""
        raise InputError(visible(f"not graded: {reason}{advice}")) from None
    if options.results:
        tests, notes = report.as_tests(grade, scale, options.visibility), report.preamble(grade)
        seconds = time.monotonic() - start
        gradescope.write_results(options.results, tests, scale.total, seconds, notes)
    print(report.report(grade, scale))
    return 0 if scale.is_full_marks(grade) else 1


def _class(options: Namespace, grader: Grader) -> int:
    runs = runs_of(grader.game, options.out)
    export = _export(options)
    maximum = float(export.maximum) if export and export.maximum else 100
    scale = _scale(options, grader, maximum if options.points is None else options.points)
    upload = Upload(export, runs, options, scale) if export else None
    with open_download(options.path) as files:
        submissions, others = read_roster(_with_out_folder(files, options.path, options.out))
        if not submissions:
            raise InputError(f"no students found in {options.path}; for one, use `grade`")
        if export and all(work.students[0].site != export.site for work in submissions):
            site = export.site.title()
            raise InputError(
                f"{export.path} is from {site}, but {options.path} is not its download"
            )
        for name in others:
            print(f"{visible(name)} is not a student's work, and was not graded.")
        book = Gradebook(options.out, scale, submissions)
        try:
            _grade_all(grader, submissions, book, upload, options.jobs)
        finally:
            is_complete, count = book.is_complete, len(book.added)
            while len(book.added) < len(submissions):
                book.add("the run was stopped")
            if upload and is_complete:
                upload.write(book.rows, book.unfinished)
            folder, earlier = book.save(may_replace=is_complete)
            _show_progress("")
            if count < len(submissions):
                print(f"The run was stopped: {count} of {len(submissions)} were graded.")
            if earlier:
                print(f"The gradebook that was there is now in {earlier}.")
            print(f"wrote {folder / 'grades.csv'} and {folder / 'feedback'}")
            if (folder / TO_MARK).exists():
                print(
                    f"wrote {folder / TO_MARK}, for the sections of the sheet that a person marks"
                )
    print(book.summary())
    if not is_complete:
        names = " or ".join(FILES[grader.game])
        raise InputError(f"nobody could be graded on a {names}, so there are no new marks")
    if upload:
        _finish_upload(upload, submissions, options)
    return 0


def _finish_upload(upload: Upload, submissions: list[Submission], options: Namespace) -> None:
    if not upload.is_written:
        problem = f"no graded student has a row in {options.fill}, so there is no upload"
        if all(work.students[0].name.startswith("anon_") for work in submissions):
            problem += (
                ". The download is anonymous, so its names do not say whose work each is. "
                "Download it again when Canvas shows the students' names"
            )
        raise InputError(problem)
    print(upload.summary())
    files = " and ".join(str(options.out / name) for name in upload.files)
    ending = ": import both" if upload.files[1:] else ""
    print(f"wrote {files}{ending}" if files else "There is nothing to import.")


def _grade_all(
    grader: Grader, submissions: list[Submission], book: Gradebook, upload: Upload | None, jobs: int
) -> None:
    def grade_one(work: Submission, to_mark: list[Path]) -> Grade:
        grade = grader.grade(work.files, to_mark)
        if upload and upload.may_fall_by_strict(work.students, grade):
            with suppress(NotGraded):  # Then the mark is kept.
                return grade._replace(without_strict=grader.without_strict().grade(work.files))
        return grade

    def grade_or_reason(index: int) -> Grade | str:
        work = submissions[index]
        try:
            return work.problem or grade_one(work, book.to_mark(index))
        except NotGraded as reason:
            return str(reason)
        except InputError:  # Such as a missing JDK, which would fail every student.
            raise
        except Exception as error:  # One unusual submission must not stop the others.
            return f"the grader failed with {error!r}"

    try:
        with closing(grader.runner.map(grade_or_reason, range(len(submissions)), jobs)) as grades:
            for grade in grades:
                book.add(grade)
                _show_progress(f"Graded {len(book.added)} of {len(submissions)}")
    finally:
        ignore_interrupts()  # All that is left is to save.


def _export(options: Namespace) -> Export | None:
    if not options.fill:
        if options.column or options.comments or options.not_imported or options.drop_options:
            raise InputError("--column, --comments, --not-imported and --drop-options need --fill")
        return None
    export = Export(options.fill, options.column)
    for warning in export.warnings(options.points):
        print(f"warning: {warning}", file=sys.stderr)
    return export


def _with_out_folder(files: list[File], download: Path, out: Path) -> list[File]:
    """The files, with --out marked as a gradebook even if it is still empty."""
    download, out = download.resolve(), out.resolve()
    if not (out.is_dir() and out.is_relative_to(download)):
        return files
    inside = list(files_in_folder(out))
    if out == download or (inside and not is_gradebook(inside)):
        raise InputError("--out must not be a folder that holds students' work")
    return [*files, File(PurePosixPath(*out.relative_to(download).parts, "feedback"))]


def _scale(options: Namespace, grader: Grader, total: float) -> Scale:
    for rule in (*dict(options.weight), *options.waive):
        if rule not in grader.rules:
            raise InputError(f"{rule!r} is not one of the rules: {', '.join(grader.rules)}")
    scale = Scale(grader.rules, total, dict(options.weight), options.waive, options.strict)
    if not any(scale.weights.values()):
        raise InputError("--weight: at least one rule must have a weight above 0")
    return scale


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:30}\r", end="", file=sys.stderr, flush=True)


def _zip(options: Namespace, grader: Grader) -> int:
    command = ["grader", "grade", "../submission", "--results", "../results/results.json"]
    command += [f"--game={grader.game}"]
    command += [f"--points={options.points}", f"--visibility={options.visibility}"]
    command += ["--strict"] if options.strict else []
    command += [f"--weight={rule}={weight}" for rule, weight in options.weight]
    command += [f"--waive={rule}" for rule in options.waive]
    _scale(options, grader, options.points)  # Refuse bad weights now, and not on Gradescope.
    gradescope.write_autograder(options.file, command, grader.packages, grader.autograder_files())
    print(f"wrote {options.file}")
    return 0
