"""Fellowship submissions: which folder holds the work, and a copy of it beside the given files."""

import re
import sys
from pathlib import PurePosixPath

from middleearth._text import decode
from middleearth.grader._given import RUNNER
from middleearth.grader._grade import Note, SeveralGames

from .files import FILES, Contents, Sources
from .names import misnamed_files, right_name, with_right_name
from .python import importable

_OWN = FILES["lotr"]
_TESTS = ("test_lotr.py", RUNNER)
_NOT_CODE = re.compile(rb'(?s)""".*?"""|' rb"'''.*?'''|#[^\n]*")  # Docstrings and comments.
_OUTLINE = re.compile(rb":\s*raise NotImplementedError\(\s*.Part")  # As a block's first statement.


def choose_work(contents: Contents, notes: list[Note]) -> Sources:
    """What the folder holds in which the most of the student's four files have been written."""
    files = dict(sorted(contents.sources.items()))
    folders: dict[PurePosixPath, dict[str, bytes]] = {}
    for path, data in files.items():
        name = right_name(path.name, _OWN)
        if name or path.suffix == ".py":
            files[path] = importable(data)
        if name and not _is_written(folders.setdefault(path.parent, {}).get(name, b"")):
            folders[path.parent][name] = files[path]

    def merit(folder: PurePosixPath) -> tuple[int, int, int]:
        return len(_written(folders[folder])), len(folders[folder]), -len(folder.parts)

    best, *others = sorted(folders, key=merit, reverse=True)
    own = folders[best]
    others = [other for other in others if folders[other] != own]
    if others and merit(others[0]) == merit(best):
        raise SeveralGames(f"the grader cannot tell whether {best} or {others[0]} is the work")
    if others:
        graded, *left_out = (f"{f}/" if f.parts else "the top folder" for f in (best, *others[:3]))
        notes.append(
            Note(f"The files in {graded} were graded, and not those in {', '.join(left_out)}.")
        )
    work = {p.relative_to(best): data for p, data in files.items() if best in p.parents}
    for name in _OWN:  # A renamed file also stays, as the others may import it by that name.
        top = {path: data for path, data in work.items() if len(path.parts) == 1}
        work |= with_right_name(top, [name], _is_written, notes)
    # An outline does not count as a file of the right name.
    notes += map(
        Note, misnamed_files(_OWN, [n for n in contents.names if n not in _OWN] + _written(own))
    )
    if missing := [name for name in _OWN if name not in own]:
        notes.append(
            Note(f"There is no {' or '.join(missing)}, so the starter's outline was used.")
        )
    return work


def with_given_files(work: Sources, starter: dict[str, str], notes: list[Note]) -> Sources:
    """The student's files, and the starter's own in place of any copy of a given one."""
    files = {PurePosixPath(name): text.encode() for name, text in starter.items()}
    given = {path for path in files if path.name not in _OWN and path.suffix != ".md"}
    modules = {path.parts[0].removesuffix(".py") for path in given if path.suffix == ".py"}
    edited = []  # The tests are not named, since only the other given files can change a game.
    for path, data in work.items():
        if path not in given and not (path.parts[0] in modules and path.suffix == ".py"):
            files[path] = data
        elif path.parts[0] not in _TESTS:
            is_same = decode(data).split() == starter.get(str(path), "").split()
            edited += [] if is_same else [str(path)]
        if path.suffix == ".py" and str(path.with_suffix("")) in sys.stdlib_module_names:
            notes.append(Note(f"{path} hides Python's own module of that name from the game."))
    if edited:
        notes.append(
            Note(f"Replaced by the given file, from which it differs: {', '.join(edited[:8])}.")
        )
    return files


def _written(files: dict[str, bytes]) -> list[str]:
    return [name for name, data in files.items() if _is_written(data)]


def _is_written(source: bytes) -> bool:
    """Whether it is more than an outline, of whichever version of the starter."""
    code = _NOT_CODE.sub(b"", source)
    takes_classes_from_others = b"import " in code and b"class " not in code
    return (b"def " in code or takes_classes_from_others) and not _OUTLINE.search(code)
