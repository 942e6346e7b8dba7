"""Sorting the files of a download into submissions: whose each is, and which attempt counts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from middleearth._command import InputError
from middleearth._harness.files import common_start, natural_order
from middleearth._text import decode
from middleearth.grader._grade import NotGraded

from .files import GAMES, MIB, ZIP_ERRORS, File, files_in_folder, files_in_zip, is_ignored
from .sites import Entry, Student, parse_gradescope_metadata, parse_name, parse_receipt, parse_time

TO_MARK = "to-mark"  # In an --out folder, for copies of the students' programs.
_METADATA = "submission_metadata.yml"

FilesByTopName = dict[str, list[File]]  # For each name at the top level, the files at or under it.


class Submission(NamedTuple):
    students: list[Student]  # More than one for a group.
    files: list[File]
    time: str = ""  # When it was handed in, if the site says.
    notes: tuple[str, ...] = ()
    problem: str = ""  # Why it cannot be graded.
    is_late: bool = False


@contextmanager
def open_download(path: Path) -> Iterator[list[File]]:
    if path.is_dir():
        yield list(files_in_folder(path))
        return
    try:
        archive = ZipFile(path)
    except ZIP_ERRORS:
        raise InputError(f"{path} is neither a folder nor a valid zip") from None
    with archive:
        yield list(files_in_zip(archive))


def read_roster(files: Iterable[File]) -> tuple[list[Submission], list[str]]:
    """The submissions, and the name of everything else at the top level."""
    tops = _by_top_name(files)
    others = [top for top in tops if is_ignored(top) or is_gradebook(tops[top])]
    tops = {top: tops[top] for top in sorted(tops.keys() - others, key=natural_order)}
    if wrapper := _wrapper_among(tops):
        submissions, inside = read_roster(_inside(tops[wrapper]))
        return submissions, others + [top for top in tops if top != wrapper] + inside

    metadata = parse_gradescope_metadata(_text_of(tops.get(_METADATA, [])))
    attempts: dict[Student, list[tuple[Entry, list[File]]]] = {}
    submissions = []
    for top, its_files in tops.items():
        if entry := parse_name(top, _is_file(its_files)):
            attempts.setdefault(entry.student, []).append((entry, its_files))
        elif _is_file(its_files) and (top in GAMES or not its_files[0].may_hold_a_game):
            others.append(top)
        else:
            name = re.sub(r"(\.tar)?\.\w+$", "", top) if _is_file(its_files) else top
            students, time = metadata.get(name, ([], ""))
            number = name.removeprefix("submission_") if name.startswith("submission_") else ""
            students = students or [Student(name, number)]
            submissions.append(Submission(students, _inside(its_files) or its_files, time))
    # Blackboard puts the assignment's title before each username, and both may hold underscores.
    start = common_start([s.id for s in attempts if s.site == "blackboard"])
    title = start[: start.rfind("_") + 1]
    return submissions + [_last_attempt(entries, title) for entries in attempts.values()], others


def is_gradebook(files: list[File]) -> bool:
    """Whether these are the files of an earlier --out folder."""
    has_reports = any("feedback" in file.path.parts for file in files)
    files = [file for file in files if TO_MARK not in file.path.parts]
    return has_reports and not any(_is_work(file.path.parts[0], [file]) for file in files)


def _last_attempt(entries: list[tuple[Entry, list[File]]], title: str) -> Submission:
    student = entries[0][0].student
    if student.site == "blackboard":
        username = student.id.removeprefix(title)
        student = student._replace(name=username, id=username)
    times = {entry.time: parse_time(entry.time) for entry, _ in entries}
    last = max(times, key=times.__getitem__)
    files: dict[PurePosixPath, File] = {}  # Of two files with one name, the later one counts.
    for entry, its_files in entries:
        if student.site == "blackboard" and not entry.file:
            student = parse_receipt(_text_of(its_files), student)
        elif entry.time == last and _is_file(its_files):
            path = PurePosixPath(entry.file or its_files[0].path)
            files[path] = its_files[0]._replace(path=path)
        elif entry.time == last:
            files |= {file.path: file for file in _inside(its_files) or its_files}
    if len(times) > 1 and not all(times.values()):
        problem = f"the grader cannot tell which attempt is the last: {'; '.join(times)}"
        return Submission([student], list(files.values()), problem=problem)
    notes = [f"This is the last of {len(times)} attempts."] if len(times) > 1 else []
    is_late = any(entry.is_late for entry, _ in entries)
    notes += ["The site marks it as late."] if is_late else []
    time = times[last] or last
    return Submission([student], list(files.values()), time, tuple(notes), is_late=is_late)


def _wrapper_among(tops: FilesByTopName) -> str | None:
    """The only folder, if it holds a class and not just one student's work."""
    holders = [top for top in tops if not _is_file(tops[top]) or _is_work(top, tops[top])]
    if len(holders) != 1 or parse_name(holders[0], _is_file(tops[holders[0]])):
        return None
    inside = _by_top_name(_inside(tops[holders[0]]))
    from_a_site = any(top == _METADATA or parse_name(top, _is_file(inside[top])) for top in inside)
    has_several = sum(_is_work(top, inside[top]) for top in inside) > 1
    return holders[0] if inside.keys().isdisjoint(GAMES) and (from_a_site or has_several) else None


def _is_work(top: str, files: list[File]) -> bool:
    return any(file.may_hold_a_game for file in files) or bool(parse_name(top, _is_file(files)))


def _by_top_name(files: Iterable[File]) -> FilesByTopName:
    tops: FilesByTopName = {}
    for file in files:
        tops.setdefault(file.path.parts[0], []).append(file)
    return tops


def _inside(files: list[File]) -> list[File]:
    """The files of a folder, named without that folder."""
    inner = [file for file in files if file.path.parts[1:]]
    return [file._replace(path=PurePosixPath(*file.path.parts[1:])) for file in inner]


def _is_file(files: list[File]) -> bool:
    return len(files[0].path.parts) == 1 and files[0].open is not None


def _text_of(files: list[File]) -> str:
    with suppress(NotGraded):
        return "".join(decode(file.read(64 * MIB)) + "\n" for file in files)
    return ""
