"""What the names and the metadata in each course site's download say about a student."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(\.zip$|(?P<file>.*))")
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) - (?P<name>.+?) - (?P<time>(?=(?:[^-\d]*-?\d+(?!\d)){3}).+?)"  # 3 numbers.
    r"(\.zip| - (?P<file>.+))?"
)
_CANVAS_END = r"_(\d{3,}_(?P<file>.+)|(text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[a-zA-Z\d]+){_CANVAS_END}")
_CANVAS = re.compile(rf"(?P<name>\S*?)_(?P<late>LATE_|late_)?(?P<id>\d+){_CANVAS_END}")
_CANVAS_COPY = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w+$)")
_TIME_FORMATS = ["%Y-%m-%d-%H-%M-%S"] + [
    f"{day} %Y {clock}"
    for day in ("%b %d", "%B %d", "%d %b", "%d %B")
    for clock in ("%I%M %p", "%H%M")
]


class Student(NamedTuple):
    name: str
    id: str = ""
    site: str = ""  # The site that gave the id. Another site numbers its users differently.


class Entry(NamedTuple):
    """What the name of a file or folder at the top of a download says."""

    student: Student
    file: str = ""  # The name that the student gave the file, if it is one of the student's.
    time: str = ""  # When it was handed in, as the site writes it.
    is_late: bool = False


def parse_name(name: str, is_file: bool) -> Entry | None:
    """None if no site names things this way."""
    patterns = [("moodle", _MOODLE), ("blackboard", _BLACKBOARD), ("brightspace", _BRIGHTSPACE)]
    for site, pattern in patterns + [("canvas", _ANONYMOUS), ("canvas", _CANVAS)] * is_file:
        if match := pattern.fullmatch(name):
            part = {"name": "", "id": "", "time": "", "late": ""} | match.groupdict("")
            file = _CANVAS_COPY.sub("", part["file"]) if site == "canvas" else part["file"]
            student = Student(part["name"] or part["id"], part["id"], site)
            return Entry(student, file, part["time"], bool(part["late"]))
    return None


def parse_time(text: str) -> str:
    """A time as "2025-10-09 09:15:00", which sorts. "" unless its month is a number or English."""
    text = re.sub(r"[,:.]", "", text).replace("Sept ", "Sep ")
    text = re.sub(r" (\d{3})\b", r" 0\1", text)  # Or strptime would read 105 as 10:05.
    for time_format in _TIME_FORMATS:
        with suppress(ValueError):
            return str(datetime.strptime(text, time_format))
    return ""


def parse_receipt(text: str, student: Student) -> Student:
    """The student in Blackboard's line `Name: Ana Quill (aquill)`. Its label may be translated."""
    line = re.match(r"[^:\uff1a]*[:\uff1a] *(.+) \((.+)\) *$", text.partition("\n")[0])
    return student._replace(name=line[1], id=line[2]) if line else student


def parse_gradescope_metadata(text: str) -> dict[str, tuple[list[Student], str]]:
    """The students and the time of each folder. The file is YAML, as Ruby writes it."""
    folders = {}
    for folder, number, block in re.findall(r"(?m)^(submission_(\d+)):\n((?: .*\n|\n)*)", text):
        submitters = "".join(re.findall(r"(?m)^  :submitters:\n((?:  [- ] .*\n)*)", block))
        students = [
            Student(_yaml_value("name", item) or folder, _yaml_value("sid", item) or number)
            for item in re.split(r"(?m)^  - ", submitters)[1:]
        ]
        time = "".join(re.findall(r"(?m)^  :created_at: '?([^'\n]*)", block))
        folders[folder] = students, re.sub(r"\.\d+", "", time)
    return folders


def _yaml_value(key: str, item: str) -> str:
    match = re.search(rf"(?m)^ *:{key}:(.*(\n {{6}}.*)*)", item)  # A long value is wrapped.
    value = " ".join(match[1].split()) if match else ""
    if value.startswith("'"):
        return value[1:-1].replace("''", "'")
    if value.startswith('"'):
        return value[1:-1].encode("ascii", "backslashreplace").decode("unicode_escape", "replace")
    return value
