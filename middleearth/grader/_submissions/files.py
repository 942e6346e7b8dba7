"""The files of a folder or a zip. Nothing is unpacked: a file is read, within limits, if needed."""

import io
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from middleearth._text import decode
from middleearth.grader._rules import NotGraded, Refused

MIB = 2**20
_LARGEST_SOURCE = 1 * MIB
_LARGEST_ZIPS = 50 * MIB  # All those of one submission together.
_LARGEST_SOURCES = 10 * MIB
_MOST_FILES = 5000
_DEEPEST_ZIP = 3
_ZIPS = (".zip", ".jar")
_CLUTTER = (
    "__macosx",
    "__pycache__",
    "venv",
    "site-packages",
    "node_modules",
    "thumbs.db",
    "desktop.ini",
)
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, NotImplementedError)


class File(NamedTuple):
    path: PurePosixPath  # A zip counts as a folder here, as in work.zip/TrollGame.java.
    open: Callable[[], IO[bytes]] | None  # None for a folder.
    size: int = 0

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.path.suffix.lower() in _ZIPS

    @property
    def folders(self) -> list[str]:
        """Those that it is in. A zip is none."""
        return [part for part in self.path.parts[:-1] if not part.lower().endswith(_ZIPS)]

    def read(self, limit: int) -> bytes:
        assert self.open
        try:
            with self.open() as stream:
                data = stream.read(limit + 1)
        except _BROKEN_ZIP as error:
            raise Refused(f"{self.path} is damaged or locked, and cannot be read.") from error
        except OSError as error:
            raise NotGraded(f"{self.path} cannot be read: {error.strerror}") from None
        if len(data) > limit:
            raise Refused(
                f"{self.path} is too large. A source file may have 1 MiB, and zips 50 MiB."
            )
        return data

    def text(self) -> str:
        data = self.read(_LARGEST_SOURCE)
        if b"\0" not in data and not _is_utf_8(data):
            # In Shift-JIS and GBK, the second byte of a character can look like a backslash.
            data = re.sub(rb"(?<=[\x80-\xff])\\", b"_", data)
        return decode(data).rstrip("\x1a")


def opener_of(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


def files_in_folder(folder: Path) -> Iterator[File]:
    """A link is listed but never followed, so that nothing outside the folder is read."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for name in (*folders, *sorted(name for name in names if not _is_clutter(name))):
            path = Path(parent, name)
            listed = _tidy(path.relative_to(folder).as_posix())
            if path.is_symlink():
                yield File(listed, partial(_refuse_link, listed))
            elif path.is_file():
                yield File(listed, opener_of(path), path.stat().st_size)
            else:
                yield File(listed, None)


def _refuse_link(path: PurePosixPath) -> IO[bytes]:
    raise Refused(f"{path} is a link, and links are not followed.")


def files_in_zip(archive: ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        path = _tidy(_name_of(entry))
        if path.parts and not any(map(_is_clutter, path.parts)):
            is_folder = entry.filename.endswith(("/", "\\"))
            yield File(
                path, None if is_folder else partial(_open_entry, archive, entry), entry.file_size
            )


def with_zips_opened(files: Iterable[File]) -> tuple[list[File], list[str]]:
    """One submission's files, with each zip's in its place; and why any zip was left shut."""
    found, troubles, room = [], [], _LARGEST_ZIPS
    waiting = [(file, 0) for file in files if file.open]
    for file, depth in waiting:
        if len(waiting) > _MOST_FILES:
            raise Refused(f"There are over {_MOST_FILES:,} files. Hand in just the sources.")
        if not file.is_zip:
            found.append(file)
        elif depth == _DEEPEST_ZIP:
            troubles.append(f"{file.path} is inside {depth} other zips, so it was not opened.")
        else:
            try:
                data = file.read(room)
                room -= len(data)
                if data.count(b"PK\1\2") > 10 * _MOST_FILES:  # Even listing them would be slow.
                    raise Refused(f"{file.path} holds far too many files.")
                inside = [one for one in files_in_zip(ZipFile(io.BytesIO(data))) if one.open]
                waiting += [(one._replace(path=file.path / one.path), depth + 1) for one in inside]
            except Refused as reason:
                troubles.append(str(reason))
            except _BROKEN_ZIP:
                troubles.append(f"{file.path} is damaged, or is no zip file.")
    sizes = [file.size for file in found if file.path.suffix in (".java", ".py")]
    if sum(min(size, _LARGEST_SOURCE) for size in sizes) > _LARGEST_SOURCES:
        raise Refused("The source files are too large: together they may have 10 MiB.")
    return found, troubles


def _open_entry(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others cannot be read in part.
        raise Refused(f"{entry.filename} is compressed in an unusual way. Make an ordinary zip.")
    return archive.open(entry)


def _name_of(entry: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and some Windows tools use backslashes."""
    name = entry.filename
    if not entry.flag_bits & 0x800 and _is_utf_8(name.encode("cp437", "replace")):
        name = name.encode("cp437", "replace").decode()
    return name.replace("\\", "/")


def _tidy(name: str) -> PurePosixPath:
    """The name without anything that leads out of its folder."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return PurePosixPath(*(part for part in name.split("/") if part not in ("", ".", "..")))


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
