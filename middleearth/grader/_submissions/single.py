"""Which files the PATH of `grade` stands for."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from middleearth._command import InputError

from .files import FILES, GAMES, File, file_at, files_in_folder
from .names import right_name
from .roster import Submission, open_download, read_roster
from .sites import parse_name


def files_of_one_student(path: Path) -> list[File]:
    """A source file comes with those beside it, which may hold the game's other classes."""
    named = file_at(path, PurePosixPath(path.name))
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    name = right_name(path.name, GAMES) if path.is_file() else ""
    if name in FILES["lotr"]:
        return _without_other_copies(named, list(files_in_folder(path.parent)))
    if path.is_dir() or named.is_zip or named.problem:
        submissions = _submissions_named_by_a_site(path)
        if len(submissions) > 1:
            raise InputError(f"{path} holds a whole class; grade it with the `class` command")
        if not path.is_dir():
            return [named]
        files = list(files_in_folder(path))
        has_a_game = any(file.path.name in GAMES for file in files)
        return submissions[0].files if submissions and not has_a_game else files

    beside = [f for f in files_in_folder(path.parent, recursive=False) if f.path != named.path]
    if entry := parse_name(path.name, is_file=True):
        entries = [(parse_name(file.path.name, is_file=True), file) for file in (*beside, named)]
        same = [(e, file) for e, file in entries if e and e._replace(file=entry.file) == entry]
        renamed = {e.file: file._replace(path=PurePosixPath(e.file)) for e, file in same if e.file}
        return list(renamed.values())
    if name:
        sources = [file for file in beside if file.path.suffix == Path(name).suffix]
        return _without_other_copies(named, [named, *sources])
    if path.suffix not in (".java", ".py"):
        raise InputError(f"{path} is not a folder, a zip or a source file")
    return [named]


def _without_other_copies(named: File, files: list[File]) -> list[File]:
    """If the user names world (1).py, that is the one to grade, even beside a world.py."""
    if named.path.name in GAMES:
        return files
    name = right_name(named.path.name, GAMES)
    return [f for f in files if f.path == named.path or not right_name(str(f.path), [name])]


def _submissions_named_by_a_site(path: Path) -> list[Submission]:
    with suppress(InputError), open_download(path) as files:
        return [found for found in read_roster(files)[0] if found.students[0].site]
    return []
