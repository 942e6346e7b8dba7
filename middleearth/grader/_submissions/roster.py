"""Whose each file is, in a class as a course site hands it over."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from middleearth._harness.files import natural_order
from middleearth._text import decode
from middleearth.grader._grading import GAMES
from middleearth.grader._rules import Refused
from middleearth.grader._submissions.files import MIB, File

# Each matches a name at the top level. `file` is the name that the student gave it.
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_BRIGHTSPACE = re.compile(r"(?P<id>\d+-\d+) - (?P<name>.+) - (?P<when>.+)")
_CANVAS = re.compile(
    r"(?P<name>[^\s]+?)_(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<when>\d{3,})_(?P<file>.+)"
)
_BLACKBOARD = re.compile(r"(?P<id>.+_.+)_attempt_(?P<when>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_SITES_OWN = ("index.html", "submission_metadata.yml")


class Student(NamedTuple):
    name: str
    id: str
    files: list[File]
    notes: list[str]


class _Part(NamedTuple):
    """One file or folder at the top level, and what its name says."""

    name: str
    id: str
    files: list[File]
    when: str = ""  # Sorts a student's attempts. Only the last is graded.
    is_late: bool = False


def read_roster(files: Iterable[File]) -> tuple[list[Student], list[str]]:
    """The students in order of name, and the names of the files that belong to nobody."""
    tops = _by_top_name(files)
    strays = []
    while wrapper := _wrapper_among(tops):
        strays += [top for top in tops if top != wrapper]
        tops = _by_top_name(_inside(tops[wrapper]))
    names = _names_from_gradescope(tops.get("submission_metadata.yml", []))
    title = _blackboard_title(tops)
    parts: dict[tuple[str, str], list[_Part]] = {}
    for top in sorted(tops, key=natural_order):
        if part := _part_from_a_site(top, tops[top], title):
            parts.setdefault((part.name, part.id), []).append(part)
        elif tops[top][0].is_zip or not _is_one_file(tops[top]):
            name = top.rpartition(".")[0] if _is_one_file(tops[top]) else top
            number = re.fullmatch(r"submission_(\d+)", name)
            name, id = names.get(name, (name, number[1] if number else ""))
            parts[top, "/"] = [_Part(name, id, _inside(tops[top]) or tops[top])]
        elif top not in _SITES_OWN:
            strays.append(top)
    students = [_student(one) for one in parts.values()]
    return sorted(students, key=lambda one: (natural_order(one.name), one.id)), strays


def _part_from_a_site(top: str, files: list[File], title: str) -> _Part | None:
    is_file = _is_one_file(files)

    def named(name: str | None) -> list[File]:
        return [files[0]._replace(path=PurePosixPath(name or top))] if is_file else _inside(files)

    if match := _MOODLE.fullmatch(top):
        return _Part(
            match["name"], match["id"], named(None if match["file"] == ".zip" else match["file"])
        )
    if match := _BLACKBOARD.fullmatch(top):
        username = match["id"].removeprefix(title)
        return _Part(username, username, named(match["file"] or "receipt"), match["when"])
    if (match := _BRIGHTSPACE.fullmatch(top)) and not is_file:
        return _Part(match["name"], match["id"], _inside(files), _sortable_date(match["when"]))
    if (match := _CANVAS.fullmatch(top)) and is_file:
        name = re.sub(r"-\d+(?=\.\w+$)", "", match["file"])  # Resubmitted, as TrollGame-1.java.
        return _Part(match["name"], match["id"], named(name), is_late=bool(match["late"]))
    return None


def _student(parts: list[_Part]) -> Student:
    name, id = parts[0].name, parts[0].id
    attempts = {part.when for part in parts}
    parts = [part for part in parts if part.when == max(attempts)]
    notes = [f"The last of {len(attempts)} attempts was graded."] if len(attempts) > 1 else []
    if any(part.is_late for part in parts):
        notes.append("The site marks it as late.")
    files = {file.path: file for part in parts for file in part.files}  # A later one replaces.
    if receipt := files.pop(PurePosixPath("receipt"), None):
        line = re.search(r"Name: *(.+?) *\(", _text_of([receipt]))
        name = line[1] if line else name
    return Student(name, id, list(files.values()), notes)


def _by_top_name(files: Iterable[File]) -> dict[str, list[File]]:
    tops: dict[str, list[File]] = {}
    for file in files:
        tops.setdefault(file.path.parts[0], []).append(file)
    return tops


def _inside(files: list[File]) -> list[File]:
    return [
        one._replace(path=PurePosixPath(*one.path.parts[1:])) for one in files if one.path.parts[1:]
    ]


def _is_one_file(files: list[File]) -> bool:
    return len(files[0].path.parts) == 1 and files[0].open is not None


def _wrapper_among(tops: dict[str, list[File]]) -> str | None:
    """The only folder, if it holds a class and is no lone student's."""
    holders = [top for top in tops if not _is_one_file(tops[top]) or _holds_work(top, tops[top])]
    if len(holders) != 1 or _part_from_a_site(holders[0], tops[holders[0]], ""):
        return None
    inside = _by_top_name(_inside(tops[holders[0]]))
    if any(name in inside for name in GAMES):
        return None
    from_a_site = any(
        top in _SITES_OWN or _part_from_a_site(top, inside[top], "") for top in inside
    )
    students = sum(_holds_work(top, inside[top]) for top in inside)
    return holders[0] if from_a_site or students > 1 else None


def _holds_work(top: str, files: list[File]) -> bool:
    has_a_game = any(file.is_zip or file.path.name in GAMES for file in files)
    return has_a_game or bool(_part_from_a_site(top, files, ""))


def _blackboard_title(tops: Iterable[str]) -> str:
    """What all the names start with, since a title and a username may both hold underscores."""
    starts = [match["id"] for top in tops if (match := _BLACKBOARD.fullmatch(top))]
    title = starts[0] if starts else ""
    while not all(start.startswith(title) for start in starts):
        title = title[:-1]
    return title[: title.rfind("_") + 1]


def _sortable_date(text: str) -> str:
    with suppress(ValueError):
        *day, time, half = text.replace(":", "").split()
        return datetime.strptime(
            f"{' '.join(day)} {time:0>4} {half}", "%b %d, %Y %I%M %p"
        ).isoformat()
    return text


def _names_from_gradescope(files: list[File]) -> dict[str, tuple[str, str]]:
    """The name and the student number for each folder, from the export's metadata."""
    names = {}
    for folder, block in re.findall(r"(?m)^(submission_\d+):\n((?:[ -].*\n)*)", _text_of(files)):
        name, sid = (re.search(rf":{key}: *['\"]?(.*?)['\"]?\n", block) for key in ("name", "sid"))
        if name:
            names[folder] = name[1], (sid and sid[1]) or folder.removeprefix("submission_")
    return names


def _text_of(files: list[File]) -> str:
    with suppress(Refused):
        return "".join(decode(file.read(64 * MIB)) for file in files if file.open)
    return ""
