"""Listing the files of a folder or a zip, and reading and writing a submission's sources."""

import errno
import io
import os
import re
import struct
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from middleearth.grader._grade import NotGraded

FILES = {  # By which each assignment's work is known.
    "troll": ("TrollGame.java", "troll_game.py"),
    "lotr": ("pieces.py", "world.py", "command_processor.py", "lotr.py"),
}
GAMES = (*FILES["troll"], *FILES["lotr"])
MIB = 2**20
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_MAX_FILES = 5000
_MAX_ZIP_DEPTH = 3
ZIPS = (".zip", ".jar")
_OTHER_ARCHIVES = (".tar", ".gz", ".tgz", ".bz2", ".xz", ".rar", ".7z")
_TYPED_INTO_A_SITE = ("_text.html", "_link.html", "onlinetext.html")
_IGNORED = "__macosx __pycache__ venv site-packages node_modules thumbs.db desktop.ini".split()
_UNICODE_PATH_FIELD = 0x7075
_DISK_IS_FULL = (errno.ENOSPC, errno.EDQUOT)

Sources = dict[PurePosixPath, bytes]


class File(NamedTuple):
    path: PurePosixPath  # A zip counts as a folder here, as in work.zip/TrollGame.java.
    open: Callable[[], IO[bytes]] | None = None  # None for a folder.
    problem: str = ""  # Why it cannot be opened, if that is already known.

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.path.suffix.lower() in ZIPS

    @property
    def may_hold_a_game(self) -> bool:
        is_candidate = self.path.name in GAMES or self.is_zip or bool(self.problem)
        return is_candidate and not is_ignored(self.path)

    @property
    def may_hold_code(self) -> bool:
        name = self.path.name.lower().removesuffix(".txt")  # Notepad adds that.
        return self.may_hold_a_game or name.endswith((".java", ".py"))

    def read(self, limit: int) -> bytes:
        """NotGraded if the file cannot be read, or has more than `limit` bytes."""
        if self.problem or not self.open:
            raise NotGraded(f"{self.path} {self.problem or 'is a folder'}")
        try:
            with self.open() as stream:
                data = stream.read(limit + 1)
        except ZIP_ERRORS:
            raise NotGraded(f"{self.path} is damaged or has a password") from None
        except OSError as error:
            raise NotGraded(f"{self.path} cannot be read: {error.strerror}") from None
        if len(data) > limit:
            limits = "1 MiB for a source, 10 MiB for all sources, and 50 MiB for all zips"
            raise NotGraded(f"{self.path} is too large: the limits are {limits}")
        return data


class Contents(NamedTuple):
    """What one submission holds, including what its zips hold."""

    sources: Sources
    paths: list[PurePosixPath]  # Of all files.
    unopened: dict[File, str]  # For each file that could not be opened, the reason.

    @property
    def names(self) -> list[str]:
        return [path.name for path in self.paths]

    def doubts(self, needed: Collection[str] = ()) -> str:
        """The reasons for those that may hold code, or that have one of these names."""
        files = [f for f in self.unopened if f.may_hold_code or f.path.name in needed]
        return "; ".join(self.unopened[file] for file in files[:3])


def is_ignored(path: str | PurePosixPath) -> bool:
    return any(part[0] == "." or part.lower() in _IGNORED for part in PurePosixPath(path).parts)


def file_at(path: Path, name: PurePosixPath) -> File:
    return File(name, lambda: path.open("rb"), _problem_in_name(name))


def files_in_folder(folder: Path, prefix: str = "", recursive: bool = True) -> Iterator[File]:
    """A link is listed but never followed, so that nothing outside the folder is read."""
    for path in sorted(folder.iterdir()):
        name = PurePosixPath(prefix, os.fsencode(path.name).decode(errors="backslashreplace"))
        try:
            if path.is_symlink():
                yield File(name, problem="is a link, and links are not followed")
            elif path.is_file():
                yield file_at(path, name)
            elif path.is_dir() and recursive:
                inside = [] if is_ignored(name) else list(files_in_folder(path, str(name)))
                yield from (File(name), *inside)
        except OSError as error:
            yield File(name, problem=f"cannot be read: {error.strerror}")


def files_in_zip(archive: ZipFile, prefix: str = "") -> Iterator[File]:
    for entry in archive.infolist():
        *folders, last = _name_of(entry).replace("\\", "/").split("/")
        if parts := [part for part in (*folders, last) if part not in ("", ".", "..")]:
            name = PurePosixPath(prefix, *parts)
            problem = _problem_in_name(name)
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Only these read in parts.
                problem = "is compressed in an unusual way, so make an ordinary zip"
            yield File(name, partial(archive.open, entry), problem) if last else File(name)


def read_contents(files: Iterable[File], every_file: bool = False) -> Contents:
    """Only Java and Python files count as sources, unless `every_file` is true."""
    contents = Contents({}, [], {})
    zip_room, room = 50 * MIB, {True: 10 * MIB, False: 10 * MIB}  # For code, and for other files.
    queue = [(file, 0) for file in _without_venvs(list(files))]
    for file, depth in queue:
        if len(queue) > _MAX_FILES:
            raise NotGraded(f"there are over {_MAX_FILES:,} files, so hand in just the sources")
        if is_ignored(file.path) or not (file.open or file.problem):
            continue
        try:
            if file.is_zip and depth == _MAX_ZIP_DEPTH:
                raise NotGraded(f"{file.path} is inside {depth} other zips")
            if file.is_zip:
                zip_room -= len(data := file.read(zip_room))
                queue += [(inner, depth + 1) for inner in _without_venvs(_unzip(file, data))]
                continue
            contents.paths.append(file.path)
            if (is_code := file.may_hold_code) or every_file:
                room[is_code] -= len(data := file.read(min(room[is_code], MIB)))
                if contents.sources.setdefault(file.path, data) != data:
                    del contents.sources[file.path]
                    raise NotGraded(f"two different files are both named {file.path}")
        except NotGraded as reason:
            contents.unopened[file] = str(reason)
    return contents


def write_files(files: Sources, folder: Path) -> list[str]:
    """Returns a note for each file whose name this system refuses, or takes for another's."""
    notes = []
    for name, data in files.items():
        path = folder / name
        try:
            path.resolve().relative_to(folder.resolve())  # On Windows, a name may hold a drive.
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in _DISK_IS_FULL:
                raise
            notes.append(f"{str(name)[:80]} cannot be written on this system, so it was left out.")
    return notes


def _without_venvs(files: list[File]) -> list[File]:
    """A virtual environment of any name has links and programs, which are not the student's."""
    tops = [file.path.parent for file in files if file.path.name == "pyvenv.cfg"]
    folders = {top / name for top in tops for name in ("bin", "Scripts", "lib64")}
    return [file for file in files if folders.isdisjoint([file.path, *file.path.parents])]


def _unzip(file: File, data: bytes) -> list[File]:
    if data.count(b"PK\1\2") > 10 * _MAX_FILES:  # Even listing them would be slow.
        raise NotGraded(f"{file.path} holds far too many files")
    try:
        inside = files_in_zip(ZipFile(io.BytesIO(data)), str(file.path))
        return [inner for inner in inside if inner.open and not is_ignored(inner.path)]
    except ZIP_ERRORS:
        raise NotGraded(f"{file.path} is damaged, or is not a zip file") from None


def _problem_in_name(name: PurePosixPath) -> str:
    if name.suffix.lower() in _OTHER_ARCHIVES:
        return "is an archive, but only zips can be opened"
    return "is a text or a link, not a file" if name.name.endswith(_TYPED_INTO_A_SITE) else ""


def _name_of(entry: ZipInfo) -> str:
    """The same on every Python: only from 3.12 does zipfile read the Unicode path field."""
    if entry.flag_bits & 0x800:  # The flag for UTF-8.
        return entry.orig_filename
    name, extra = entry.orig_filename.encode("cp437"), entry.extra
    while len(extra) >= 4:
        field, size = struct.unpack("<HH", extra[:4])
        if field == _UNICODE_PATH_FIELD and extra[5:9] == struct.pack("<L", zlib.crc32(name)):
            return extra[9 : 4 + size].decode(errors="backslashreplace")
        extra = extra[4 + size :]
    with suppress(UnicodeError):  # macOS writes UTF-8 without the flag.
        return name.decode()
    # In Big5 and Shift-JIS, a character's second byte can be a backslash. Take one for the end of
    # a folder's name only if a letter follows, and no slash is used for that.
    second_byte = r"(?<=[^\0-\x7f])\\" + ("" if b"/" in name else "(?![A-Za-z])")
    return re.sub(second_byte, "\N{FULLWIDTH REVERSE SOLIDUS}", entry.orig_filename)
